"""Road markings, vegetable beds and the forest."""

from ..canvas import Canvas, picture
from ..outdoor_walls import CLUMP_SPOTS
from ..palette import GOLD, GREEN, RED, SHADOW, SLATE, WOOD, Ramp
from ..shapes import Pattern, depth, wobble
from ..terrain import Terrain, blob, flat
from ..textures import COLUMNS, ROWS, repeated, roll

# A tile is centred on its cell, so a tree that stands in it needs as much room below as above.
TREE_WIDTH, TREE_HEIGHT, TREE_FOOT = 40, 80, 46
CROWN = (
    (12, 5, 16),
    (5, 11, 16),
    (19, 11, 16),
    (11, 12, 18),
    (3, 19, 15),
    (21, 19, 15),
    (11, 21, 17),
)


def terrains() -> list[Terrain]:
    road = Canvas(fill=SLATE[2]).dot(3, 12, SLATE[1]).dot(12, 4, SLATE[1])
    stripes = Canvas(fill=SLATE[2]).paint((ROWS + 6) % 8 < 4, SLATE[6])
    autumn = (WOOD[0], WOOD[2], GOLD[0], GOLD[1])
    trees = [
        (_broadleaf(GREEN[:4], 0), 1.0),
        (_broadleaf((GREEN[0], *GREEN[2:4], GREEN[5]), 1), 0.6),
    ]
    trees += [(fir(0), 0.8), (fir(3), 0.6), (_broadleaf(autumn, 2), 0.06)]
    return [
        flat("road.line", [(road.copy().rect(3, 7, 10, 2, GOLD[2]), 1)]),
        flat("road.line.top", [(road.copy().rect(3, 0, 10, 2, GOLD[2]), 1)]),
        flat("road.crossing", [(stripes, 1)]),
        flat("road.crossing.upright", [(stripes.transposed(), 1)]),
        flat("sidewalk.threshold", [(Canvas(fill=WOOD[0]), 1)]),
        flat("dirt.crops", [(_crops(variant), 1) for variant in range(3)]),
        Terrain("wall.forest", blob(_undergrowth), solid=True),
        flat("wall.forest.tree", trees),
    ]


def _crops(variant: int) -> Canvas:
    key = {"l": GREEN[5], "g": GREEN[3], "d": GREEN[1], "r": RED[3], "o": GOLD[1]}
    plant = picture(
        (".lg.. llggd lgggd .ddd.", "l.g.g .lgg. .rgr. ..d..", "g.l.g .glg. .ooo. ..d..")[variant],
        key,
    )
    bed = Canvas(fill=WOOD[2]).paint(ROWS % 8 > 5, WOOD[1])
    bed.paint((ROWS % 8 == 0) & (COLUMNS % 5 > 0), WOOD[3])
    for x in (1, 9):
        bed.paste(plant, x, 1).paste(plant, x + 1, 9)
    return bed


def _undergrowth(pattern: Pattern, variant: int) -> Canvas:
    leaf = picture(".ll. lmmm mmm.", {"l": GREEN[2], "m": GREEN[1]})
    inside = depth(pattern, radius=8) + wobble(pattern, variant) * 1.5
    tile = Canvas().paint(inside > 0.5, GREEN[3]).paint(inside > 2, GREEN[2])
    tile.paint(inside > 4, repeated(leaf, CLUMP_SPOTS, GREEN[1]))
    return tile.paint(inside > 10, repeated(leaf, CLUMP_SPOTS[::3], GREEN[0]))


def _trunk() -> Canvas:
    tree = Canvas(TREE_WIDTH, TREE_HEIGHT).ellipse(9, TREE_FOOT - 7, 26, 10, SHADOW)
    tree.rect(17, 30, 6, TREE_FOOT - 30, WOOD[0]).rect(16, TREE_FOOT - 2, 8, 2, WOOD[0])
    return tree.rect(18, 30, 3, TREE_FOOT - 31, WOOD[1]).rect(18, 41, 1, 4, WOOD[2])


def _broadleaf(shades: Ramp, seed: int) -> Canvas:
    line, dark, middle, light = shades
    crown = Canvas(TREE_WIDTH, TREE_HEIGHT)
    for index, (left, top, size) in enumerate(CROWN):
        x, y = left + roll(3, seed, index) - 1, top + roll(3, index, seed) - 1
        crown.ellipse(x, y, size, size, dark).ellipse(x + 1, y, size - 4, size - 4, middle)
        if left + top < 33:
            crown.ellipse(x + 3, y + 1, size - 9, size - 11, light)
        crown.rect(x + 3, y + 7, 2, 1, light).rect(x + 8, y + 8, 2, 1, dark)
    return _trunk().paste(crown.outlined(line))


def fir(drop: int) -> Canvas:
    crown = Canvas(TREE_WIDTH, TREE_HEIGHT)
    for top, spread in ((24, 14), (17, 12), (10 + drop // 2, 9), (2 + drop, 6)):
        tall = 15 if spread > 6 else 12
        for row in range(tall):
            half = 1 + spread * (row + 1) // tall
            crown.rect(20 - half, top + row, 2 * half, 1, GREEN[1])
            crown.rect(20 - half, top + row, half + row % 3 - 1, 1, GREEN[2])
            crown.rect(20 - half, top + row, 1 + row % 2, 1, GREEN[3])
        for x in range(21 - spread, 20 + spread, 4):
            crown.rect(x, top + tall - 1, 2, 2, GREEN[0])
    return _trunk().paste(crown.outlined(GREEN[0]))
