"""Ground seen from the side, what lies behind it, and what stands in its air."""

from collections.abc import Callable
from functools import cache

import numpy as np

from art.canvas import TILE, Canvas, picture
from art.palette import EARTH, GOLD, GREEN, INK, RED, SLATE, WHITE, WOOD, Colour, Ramp
from art.shapes import ALL_ROUND, EAST, NORTH, SIDE_PATTERNS, SOUTH, WEST, Pattern, Side, depth
from art.terrain import Terrain, Tile, blob, flat
from art.textures import COLUMNS, ROWS, Field, repeated, roll, scatter

# How much further the grass hangs down in each column.
_FRINGE = np.array([1, 2, 1, 0, 0, 1, 3, 2, 0, 1, 1, 0, 2, 2, 0, 0])
_SLOPES = {"right": (8, -8, 8, 8, -8, 8), "left": (-8, -8, 8, 8, -8, 8)}
_LEDGE = (-8, -8, 8, -8, 8, -4, -8, -4)

# From each pixel's distance to the nearest edge, and to the floor above it, and a variant.
Material = Callable[[Field, Field, int], Canvas]


@cache
def terrains() -> list[Terrain]:
    materials = {"": _earth, ".cave": _rock, ".brick": _brick}
    return [
        *(_wall(f"wall{name}", material) for name, material in materials.items()),
        *(_slope(side, name, material) for name, material in materials.items() for side in _SLOPES),
        _backdrop("backdrop", _cave_wall),
        _backdrop("backdrop.fort", _fort_wall),
        _by_sides("platform", _platform, polygon=_LEDGE),
        _by_sides("ladder", _ladder),
        _by_sides("lava", lambda pattern: _liquid(pattern, (RED[3], GOLD[0], GOLD[1], GOLD[2]))),
        _by_sides("acid", lambda pattern: _liquid(pattern, GREEN[2:])),
        flat("spikes", [(spikes(14), 1)]),
        flat("spring", [(_spring(), 1)]),
    ]


def spikes(height: int) -> Canvas:
    tile = Canvas()
    for left in (0, 5, 10):
        for row in range(height - 2):
            half = min(row * 5 // (2 * max(height - 4, 4)), 2)
            y = TILE - height + 1 + row
            tile.rect(left + 3 - half, y, half + 1, 1, WHITE if row < 7 else SLATE[6])
            tile.rect(left + 4, y, max(half - 1, 0) + (half == 1), 1, SLATE[4])
    return tile.outlined().rect(0, 14, 16, 2, INK).rect(1, 14, 14, 1, RED[2])


def _wall(name: str, material: Material) -> Terrain:
    def draw(pattern: Pattern, variant: int) -> Canvas:
        return material(depth(pattern, radius=3), _below_floor(pattern), variant)

    inside = np.full((TILE, TILE), float(TILE))
    middles = [(material(inside, inside, seed), 1.0 if seed < 6 else 0.12) for seed in range(3, 9)]
    return Terrain(name, blob(draw, middles), solid=True)


def _below_floor(pattern: Pattern) -> Field:
    """A floor's cover turns into the corner of the cell beside it, as under a slope's foot."""
    if NORTH not in pattern:
        return np.asarray(ROWS + 0.5)
    below = np.full((TILE, TILE), float(TILE))
    for side, corner, across in (
        (WEST, Side.TOP_LEFT_CORNER, COLUMNS),
        (EAST, Side.TOP_RIGHT_CORNER, TILE - 1 - COLUMNS),
    ):
        if side in pattern and corner not in pattern:
            below = np.minimum(below, ROWS + across + 1.5)
    return below


def _slope(side: str, name: str, material: Material) -> Terrain:
    across = COLUMNS if side == "right" else TILE - 1 - COLUMNS
    below = ROWS + across - TILE + 1.5
    tiles = [Tile(material(below, below, 0), ALL_ROUND)]
    return Terrain(f"slope.{side}{name}", tiles, polygon=_SLOPES[side])


def _earth(inside: Field, below: Field, variant: int) -> Canvas:
    deep = scatter(Canvas(fill=WOOD[1]), WOOD[0], 3, "crumbs", variant)
    scatter(deep, picture("ll", {"l": WOOD[2]}), 2, "clods", variant)
    if variant >= 6:
        key = {"l": EARTH[3], "m": EARTH[2], "k": WOOD[0]}
        stones = (".lll. lmmmk lmmmk .kkk.", ".ll. lmmk .kk.", "l...l .lll. l.k.l")
        scatter(deep, picture(stones[variant - 6], key), 1, "stone", variant)
    ragged = inside + (COLUMNS * 3 + ROWS * 5) // 4 % 2
    crust = scatter(Canvas(fill=WOOD[2]), WOOD[3], 7, "crust", variant)
    tile = deep.paint((ragged < 4.5) | (below + _FRINGE[::-1] < 11), crust)
    grass = below - np.roll(_FRINGE, 0) * (below > 3)
    tile.paint(grass < 6, WOOD[0]).paint(grass < 5, GREEN[2]).paint(grass < 4, GREEN[3])
    tile.paint((below < 3) & ((COLUMNS + variant * 2) % 5 < 2), GREEN[4]).paint(below < 2, GREEN[5])
    return _cut(tile.paint(inside < 1, WOOD[0]).paint((inside < 1) & (grass < 5), GREEN[1]), inside)


def _rock(inside: Field, below: Field, variant: int) -> Canvas:
    key = {"l": SLATE[4], "m": SLATE[3], "d": SLATE[2]}
    stone = picture(".lllll. lmmmmmd lmmmmmd mmmmmdd .ddddd.", key)
    face = repeated(stone, ((0, 0), (8, 1), (4, 5), (12, 6), (0, 10), (8, 11)), SLATE[1])
    tile = scatter(Canvas(fill=SLATE[2]), picture("mm", key), 2, "veins", variant)
    scatter(tile, SLATE[1], 4, "pores", variant)
    if variant >= 6:
        scatter(tile, stone, 1, "boulder", variant)
    tile.paint(np.minimum(inside, below) + (COLUMNS // 3 + ROWS // 3) % 2 * 2 < 7.5, face)
    tile.paint(below - _FRINGE % 2 < 3, SLATE[5]).paint(below < 2, SLATE[6])
    return _cut(tile.paint(inside < 1, INK), inside)


def _brick(inside: Field, below: Field, variant: int) -> Canvas:
    tile = _bricks((EARTH[0], EARTH[2], EARTH[3]), variant)
    tile.paint(inside > 8.5, _bricks((EARTH[0], EARTH[1], EARTH[1]), variant))
    tile.paint(below < 5, EARTH[0]).paint(below < 4, WOOD[5]).paint(below < 2, GOLD[2])
    tile.paint((below > 2) & (below < 4) & (COLUMNS % 8 == 7), EARTH[3])
    return _cut(tile.paint(inside < 1, INK), inside)


def _bricks(shades: Ramp, variant: int) -> Canvas:
    mortar, face, light = shades
    tile = Canvas(fill=face).paint(ROWS % 4 == 1, light)
    scatter(tile, mortar, 1, "chip", variant)
    return tile.paint((ROWS % 4 == 0) | ((COLUMNS + ROWS // 4 * 4) % 8 == 0), mortar)


def _cut(tile: Canvas, inside: Field) -> Canvas:
    return Canvas().paint(inside > 0, tile)


def _backdrop(name: str, draw: Callable[[int], Canvas]) -> Terrain:
    return flat(name, [(draw(seed), 1.0 if seed < 4 else 0.08) for seed in range(7)])


def _cave_wall(seed: int) -> Canvas:
    tile = Canvas(fill=SLATE[0])
    marks = ("..kkk kk...", "k.. .k. .kk", "mmm.. ..kkk", "kk", ".mmm. m...k .kkk.")
    key = {"k": INK, "m": SLATE[1]}
    return scatter(tile, picture(marks[seed % 5], key), seed % 4 > 0, "crack", seed)


def _fort_wall(seed: int) -> Canvas:
    tile = Canvas(fill=SLATE[1])
    tile.paint((ROWS % 8 == 0) | ((COLUMNS + ROWS // 8 * 8) % 16 == 0), SLATE[0])
    if seed >= 4:
        tile.rect(1, 1, 15, 7, SLATE[0] if seed == 4 else SLATE[2])
    return scatter(tile, SLATE[0], 2, "pits", seed)


def _by_sides(
    name: str, draw: Callable[[Pattern], Canvas], polygon: tuple[int, ...] = ()
) -> Terrain:
    tiles = [Tile(draw(pattern), pattern) for pattern in SIDE_PATTERNS]
    return Terrain(name, tiles, sides_only=True, polygon=polygon, one_way=bool(polygon))


def _platform(pattern: Pattern) -> Canvas:
    tile = Canvas().rect(0, 0, 16, 6, WOOD[0]).rect(0, 1, 16, 4, WOOD[3])
    tile.rect(0, 1, 16, 1, WOOD[5]).rect(0, 4, 16, 1, WOOD[2]).rect(7, 1, 1, 4, WOOD[1])
    tile.dot(5, 3, WOOD[1]).dot(10, 3, WOOD[1])
    key = {"k": WOOD[0], "m": WOOD[2], "l": WOOD[4]}
    end = picture("k.... k.... k.... k.... k.... kkkkk .klmk .kmk. ..k..", key)
    if WEST not in pattern:
        tile.paste(end)
    return tile if EAST in pattern else tile.paste(end.mirrored(), 11, 0)


def _ladder(pattern: Pattern) -> Canvas:
    tile = Canvas()
    for y in range(1, TILE, 4):
        tile.rect(3, y, 10, 1, WOOD[5]).rect(3, y + 1, 10, 1, WOOD[1])
    for x in (1, 11):
        tile.rect(x, 0, 4, 16, WOOD[0]).rect(x + 1, int(NORTH not in pattern), 2, 16, WOOD[3])
        tile.rect(x + 1, int(NORTH not in pattern), 1, 16, WOOD[4])
    if SOUTH not in pattern:
        tile.rect(1, 15, 4, 1, WOOD[0]).rect(11, 15, 4, 1, WOOD[0])
    return tile


def _liquid(pattern: Pattern, shades: tuple[Colour, ...]) -> Canvas:
    tile = Canvas(fill=shades[0])
    for index in range(3):
        tile.rect(roll(11, "glow", index), 5 + index * 4, 5 - index, 1, shades[1])
    if NORTH in pattern:
        return tile
    below = ROWS - (COLUMNS % 8 > 3)
    tile.paint(below < 6, shades[1]).paint(below < 3, shades[2]).paint(below < 1, shades[3])
    return Canvas().paint(below >= 0, tile)


def _spring() -> Canvas:
    key = {"r": RED[3], "p": RED[4], "R": RED[1], "l": SLATE[6], "d": SLATE[4], "m": WOOD[3]}
    coil = """
        .pppppppppppp.
        rrrrrrrrrrrrrR
        RRRRRRRRRRRRRR
        ....lllldd....
        ......dlll....
        ....llld......
        ....lllldd....
        .mmmmmmmmmmmm.
    """
    return Canvas().paste(picture(coil, key), 1, 7).outlined()
