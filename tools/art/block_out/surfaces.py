"""The pictures that repeat across floors, walls and roofs."""

from typing import NamedTuple

from .. import tile_set
from ..canvas import TILE, Canvas
from ..palette import BLUE, CLEAR, EARTH, GREEN, INK, RED, SAND, SLATE, WHITE, WOOD, Colour
from ..shapes import ALL_ROUND
from ..textures import roll, scatter


class Wall(NamedTuple):
    """Its height is a share of a storey's, and its thickness a share of a cell."""

    face: Canvas
    top: Canvas
    height: float = 1
    thickness: float = 1


def grounds() -> dict[str, Canvas]:
    tiles = {
        terrain.name: tile.picture
        for terrain in tile_set.terrains()
        if not terrain.name.startswith(("wall", "roof"))
        for tile in reversed(terrain.tiles)
        if tile.pattern == ALL_ROUND
    }
    aliases = {"floor.dirt": "dirt", "floor.grass": "grass", "path": "dirt", "road.lane": "dirt"}
    plain = {"chasm": Canvas(fill=INK), "ceiling": _speckled(SAND[3], SAND[2], 2)}
    return (
        tiles
        | {alias: tiles[name] for alias, name in aliases.items()}
        | {"road.jetty": tiles["floor.wood"], "road.bridge": tiles["floor.wood"], **plain}
    )


def walls() -> dict[str, Wall]:
    cap = Canvas(fill=SLATE[2])
    built = {
        "stone": Wall(_courses(SLATE[6], SLATE[5], 8, 8, WHITE), cap),
        "brick": Wall(_courses(RED[3], RED[2], 8, 4, RED[4]), cap),
        "wood": Wall(_boards(WOOD[5], WOOD[4]), Canvas(fill=WOOD[1])),
    }
    leaves, undergrowth = _speckled(GREEN[2], GREEN[3], 24), _speckled(GREEN[1], GREEN[2], 16)
    fence = _boards(WOOD[4], CLEAR).rect(0, 5, TILE, 2, WOOD[3]).rect(0, 12, TILE, 2, WOOD[3])
    return {
        "wall": Wall(_courses(SLATE[4], SLATE[3], 16, 8, SLATE[5]), Canvas(fill=SLATE[1])),
        **{f"wall.{name}": wall for name, wall in built.items()},
        **{f"wall.front.{name}": wall for name, wall in built.items()},
        "wall.hedge": Wall(leaves, leaves, 0.6),
        "wall.forest": Wall(undergrowth, undergrowth, 0.25),
        "wall.cliff": Wall(
            _courses(EARTH[2], EARTH[0], 16, 4, EARTH[3]), _speckled(EARTH[3], EARTH[2], 9), 0.7
        ),
        "wall.fence": Wall(fence, Canvas(fill=WOOD[3]), 0.35, 0.08),
        "wall.palisade": Wall(_boards(WOOD[2], WOOD[0]), Canvas(fill=WOOD[4]), 0.85, 0.3),
    }


def roofs() -> dict[str, Canvas]:
    shades = {"": RED[1:4], ".blue": BLUE[0:3], ".grey": SLATE[2:5], ".brown": WOOD[0:3]}
    return {
        f"roof{ending}": _courses(middle, dark, 4, 4, light)
        for ending, (dark, middle, light) in shades.items()
    }


def _speckled(ground: Colour, speck: Colour, count: int) -> Canvas:
    return scatter(Canvas(fill=ground), speck, count, "block-out")


def _courses(stone: Colour, joint: Colour, length: int, height: int, glint: Colour) -> Canvas:
    face = Canvas(fill=stone)
    for row, y in enumerate(range(0, TILE, height)):
        face.rect(0, y + height - 1, TILE, 1, joint)
        for x in range(row % 2 * length // 2, TILE, length):
            face.rect(x, y, 1, height, joint).rect(x + 1, y, roll(3, x, y), 1, glint)
    return face


def _boards(wood: Colour, seam: Colour) -> Canvas:
    face = Canvas(fill=wood)
    for x in range(3, TILE, 4):
        face.rect(x, 0, 1, TILE, seam)
    return face
