"""What a cave's chambers hold: pools, chasms with bridges, rubble and glades."""

from . import ground
from .canvas import Canvas, Mask, picture
from .palette import BLUE, EARTH, GREEN, INK, SLATE, WOOD
from .shapes import Pattern, depth, is_lit, wobble
from .terrain import Terrain, Variant, blob, flat
from .textures import COLUMNS, ROWS, Field, roll, scatter

_NORTH_FACE = 9  # pixels of rock that show below a chasm's far edge


def terrains() -> list[Terrain]:
    water, grass, stones = ground.water(), ground.grass(), _stones()
    dark = [(Canvas(fill=INK), 1.0), (scatter(Canvas(fill=INK), SLATE[0], 2, "depths"), 0.3)]

    def pool(pattern: Pattern, variant: int) -> Canvas:
        inside, is_shaded = _inside(pattern, variant, 10)
        tile = _floor().paint(inside > 0, EARTH[1]).paint(inside > 1.2, BLUE[4])
        tile.paint((inside > 1.2) & is_shaded, BLUE[1]).paint(inside > 2.6, BLUE[2])
        return tile.paint(inside > 4, water[variant][0])

    def glade(pattern: Pattern, variant: int) -> Canvas:
        inside, _ = _inside(pattern, variant, 12)
        ragged = inside + ((COLUMNS * 5 + ROWS * 3 + variant) % 4) / 2 - 1
        tile = _floor().paint(ragged > 0, GREEN[2]).paint(ragged > 1.8, GREEN[3])
        return tile.paint(ragged > 4, grass[variant][0])

    def rubble(pattern: Pattern, variant: int) -> Canvas:
        inside, _ = _inside(pattern, variant, 12)
        return _floor().paint(inside + (COLUMNS + ROWS) % 2 * 2 > 3, stones[variant][0])

    planks = [_planks(seed) for seed in range(3)]
    return [
        Terrain("water.pool", blob(pool, water), background="floor", solid=True),
        Terrain("chasm", blob(_chasm, dark), background="floor", solid=True),
        Terrain("grass.glade", blob(glade, grass), background="floor"),
        Terrain("floor.rubble", blob(rubble, stones), background="floor"),
        flat("floor.bridge", [(tile.transposed(), 1) for tile in planks]),
        flat("floor.bridge.upright", [(tile, 1) for tile in planks]),
    ]


def _floor() -> Canvas:
    return Canvas(fill=EARTH[2])


def _inside(pattern: Pattern, variant: int, radius: int) -> tuple[Field, Mask]:
    smooth = depth(pattern, radius=radius)
    return smooth + wobble(pattern, variant) * 1.2 - 1, is_lit(smooth)


def _chasm(pattern: Pattern, variant: int) -> Canvas:
    inside, _ = _inside(pattern, variant, 7)
    tile = _floor().paint(inside > -0.5, EARTH[3]).paint(inside > 0.5, INK)
    hole = inside > 0.5
    for column in range(tile.width):
        rim = next(
            (row for row in range(1, 8) if hole[row, column] and not hole[row - 1, column]), 0
        )
        length = _NORTH_FACE - roll(3, "face", column // 2) if rim else 0
        for step, row in enumerate(range(rim, min(rim + length, tile.height))):
            shade = (EARTH[1], EARTH[0], SLATE[0])[min((step + column % 3) // 3, 2)]
            if hole[row, column]:
                tile.dot(column, row, shade)
    return tile


def _stones() -> list[Variant]:
    key = {"l": SLATE[5], "m": SLATE[3], "k": EARTH[0]}
    marks = [(picture("lm kk", key), 4), (picture(".ll. lmmm .kkk", key), 1)]
    tiles = [scatter(Canvas(fill=EARTH[1]), EARTH[3], 5, "grit", seed) for seed in range(5)]
    for seed, tile in enumerate(tiles):
        for mark, count in marks:
            scatter(tile, mark, count, "stones", seed, count)
    return [(tile, 1) for tile in tiles]


def _planks(seed: int) -> Canvas:
    tile = Canvas(fill=WOOD[3]).paint(ROWS % 4 == 0, WOOD[4]).paint(ROWS % 4 == 3, WOOD[0])
    for row in range(4):
        tile.rect(roll(12, "plank", seed, row), row * 4 + 1, 3, 1, WOOD[2])
    return tile
