"""Open country: rivers, bridges, cliffs, the biomes' grounds, and what stands on them."""

from collections.abc import Callable, Sequence

from . import ground
from .canvas import Canvas, picture
from .folders import SKIN_ART
from .outdoor_walls import CRAG, CRAG_SPOTS
from .palette import BLUE, EARTH, GOLD, GREEN, INK, PLUM, RED, SAND, SHADOW, SLATE, WHITE, WOOD
from .shapes import (
    BLOB_PATTERNS,
    EAST,
    NORTH,
    SIDE_PATTERNS,
    SIDES,
    SOUTH,
    WEST,
    Pattern,
    Side,
    depth,
    is_lit,
    wobble,
)
from .terrain import Terrain, Tile, Variant, blob, flat
from .textures import COLUMNS, ROWS, repeated, ripple, roll, scatter
from .town.land import fir

_BELOW = frozenset((SOUTH, Side.BOTTOM_LEFT_CORNER, Side.BOTTOM_RIGHT_CORNER))


def terrains() -> list[Terrain]:
    water, grass = ground.water(), ground.grass()

    def river(pattern: Pattern, variant: int) -> Canvas:
        smooth = depth(pattern, radius=14)
        inside = smooth + wobble(pattern, variant) * 1.2 - 1.2
        tile = grass[variant][0].copy().paint(inside > -1, GREEN[3]).paint(inside > 0, EARTH[1])
        tile.paint(inside > 1.1, BLUE[5]).paint(inside > 2.2, BLUE[4])
        tile.paint((inside > 1.1) & is_lit(smooth), BLUE[2])
        return tile.paint(inside > 3.6, water[variant][0])

    def patch(name: str, middles: Sequence[Variant]) -> Terrain:
        def draw(pattern: Pattern, variant: int) -> Canvas:
            inside = depth(pattern, radius=14) + wobble(pattern, variant) * 1.5
            is_own = inside + (COLUMNS * 5 + ROWS * 3 + variant) % 4 > 4
            return grass[variant][0].copy().paint(is_own, middles[variant][0])

        return Terrain(name, blob(draw, middles), background="grass")

    rims = [Tile(_rim(pattern), pattern) for pattern in BLOB_PATTERNS]
    stakes = [Tile(_palisade(pattern), pattern) for pattern in SIDE_PATTERNS]
    return [
        Terrain("water.river", blob(river, water), background="grass", solid=True),
        Terrain("road.bridge", _spans(_planks, _rails), background="water"),
        Terrain("path.ramp", _spans(_steps, _kerbs), background="grass"),
        patch("grass.heath", _heath()),
        patch("grass.marsh", _marsh()),
        patch("dirt.scree", _scree()),
        flat("grass.flowers", _flowers()),
        flat("dirt.crops.wheat", [(_wheat(seed), 1) for seed in range(2)]),
        Terrain("wall.cliff", blob(_face), solid=True),
        Terrain("wall.cliff.rim", rims, solid=True),
        Terrain("wall.palisade", stakes, solid=True, sides_only=True),
        flat("wall.forest.tree.pine", [(fir(drop), 1) for drop in (0, 2, 4)]),
    ]


def sheets() -> dict[str, Canvas]:
    pictures = {
        "tent": _tent(SAND[3], SAND[1]),
        "tent-2": _tent(RED[3], RED[2]),
        "campfire": _campfire(),
        "cave_mouth": _cave_mouth(),
        "haystack": _haystack(),
        "reeds": _reeds(0),
        "reeds-2": _reeds(1),
        "standing_stone": _standing_stone(),
        "stump": _stump(),
        "well": _well(),
    }
    return {f"{SKIN_ART}/country/{name}.png": each for name, each in pictures.items()}


def _spans(deck: Callable[[int], Canvas], side: Callable[[], Canvas]) -> list[Tile]:
    """Both are drawn for a way from north to south, with `side` on its west."""

    def draw(pattern: Pattern, variant: int) -> Canvas:
        open_sides = set(SIDES) - pattern
        is_upright = len(open_sides & {EAST, WEST}) >= len(open_sides & {NORTH, SOUTH})
        first, second = (WEST, EAST) if is_upright else (NORTH, SOUTH)
        tile = deck(variant)
        if first in open_sides:
            tile.paste(side())
        if second in open_sides:
            tile.paste(side().mirrored())
        return tile if is_upright else tile.transposed()

    return blob(draw)


def _planks(seed: int) -> Canvas:
    tile = Canvas(fill=WOOD[3]).paint(ROWS % 4 == 0, WOOD[4]).paint(ROWS % 4 == 3, WOOD[1])
    for row in range(4):
        tile.rect(roll(12, "plank", seed, row), row * 4 + 1, 3, 1, WOOD[2])
    return tile


def _rails() -> Canvas:
    rail = Canvas().rect(0, 0, 4, 16, WOOD[0]).rect(1, 0, 2, 16, WOOD[4]).rect(1, 0, 1, 16, WOOD[5])
    return rail.rect(0, 5, 5, 6, WOOD[0]).bevel(1, 6, 3, 4, WOOD[2:5])


def _steps(seed: int) -> Canvas:
    tile = Canvas(fill=SAND[0]).paint(ROWS % 8 < 1, SAND[2]).paint(ROWS % 8 > 4, EARTH[3])
    return scatter(tile, WOOD[5], 4, "steps", seed).paint(ROWS % 8 == 7, EARTH[1])


def _kerbs() -> Canvas:
    return Canvas().paint(COLUMNS < 3, _rock(0)).rect(3, 0, 1, 16, EARTH[0])


def _rock(shade: int) -> Canvas:
    shades = (WOOD[0], *EARTH, SAND[0])[1 - shade :]
    return repeated(
        picture(CRAG, dict(zip("dml", shades[1:], strict=False))), CRAG_SPOTS, shades[0]
    )


def _face(pattern: Pattern, variant: int) -> Canvas:
    ragged = (wobble(pattern, variant) * 0.7 + ripple() * 0.5 - 0.6).clip(max=0.4)
    body = depth(pattern, radius=7, lift=2) + ragged
    tile = Canvas().paint(depth(pattern, radius=7) > 0.5, SHADOW).paint(body > 0, WOOD[0])
    return tile.paint(body > 1, _rock(1)).paint(body > 3.5, _rock(0))


def _rim(pattern: Pattern) -> Canvas:
    """The edge of a terrace, which the ground shows through. To the south it tops a face."""
    ragged = (ripple() * 0.7 - 0.4).clip(max=0.4)
    below = frozenset(s for s in _BELOW if s is SOUTH or Side((s.value[0], 0)) in pattern)
    body = depth(pattern | below, radius=8) + ragged
    smooth = depth(pattern, radius=12, lift=4)
    top = smooth + ragged - 5.5
    tile = Canvas().paint((body > 0) & (top < 0), WOOD[0]).paint((body > 1) & (top < 0), _rock(0))
    tile.paint((top >= -1) & (top < 0) & (body > 1), EARTH[0])
    tile.paint((top >= 0) & (top < 1.2), GREEN[2])
    return tile.paint((top >= 1.2) & (top < 2.6), GREEN[5])


def _palisade(pattern: Pattern) -> Canvas:
    key = {"k": WOOD[0], "l": WOOD[4], "m": WOOD[3], "d": WOOD[1], "t": WOOD[5]}
    stake = picture("..k.. .ktk. kttmk " + "klmdk " * 9 + "kmddk .kkk.", key)
    tile = Canvas(24, 32).rect(9, 20, 9, 4, SHADOW)
    spots = [(10, 2), (10, 6)] * (NORTH in pattern) + [(2, 9), (6, 10)] * (WEST in pattern)
    spots += [(10, 9), *[(14, 10), (18, 9)] * (EAST in pattern), *[(10, 14)] * (SOUTH in pattern)]
    for x, y in spots:
        tile.paste(stake, x, y)
    return tile


def _strewn(colour: tuple[int, int, int, int], *marks: tuple[Canvas, int]) -> list[Canvas]:
    tiles = [Canvas(fill=colour) for _ in range(6)]
    for seed, tile in enumerate(tiles):
        for index, (mark, count) in enumerate(marks):
            scatter(tile, mark, count, "country", seed, index, *colour)
    return tiles


def _heath() -> list[Variant]:
    key = {"g": GREEN[4], "s": SAND[1], "p": PLUM[2], "P": PLUM[1], "d": GREEN[3]}
    tiles = _strewn(GREEN[5], (picture("g.g .g.", key), 2), (picture("s.s .s.", key), 2))
    for seed in (4, 5):
        scatter(tiles[seed], picture(".p.p. pPpPp .PdP. ..d..", key), 1, "heather", seed)
    return [(tile, 1) for tile in tiles]


def _marsh() -> list[Variant]:
    key = {"d": GREEN[2], "g": GREEN[4], "b": BLUE[3], "l": BLUE[4]}
    tiles = _strewn(GREEN[3], (picture("d.d.d .ddd.", key), 2), (picture("g g", key), 2))
    for seed in (4, 5):
        puddle = picture("..dddd... .dbbbbdd. dbllbbbbd .dbbbbdd. ..dddd...", key)
        scatter(tiles[seed], puddle, 1, "puddle", seed)
    return [(tile, 1) for tile in tiles]


def _scree() -> list[Variant]:
    key = {"l": SLATE[6], "m": SLATE[5], "k": EARTH[2], "s": SAND[0]}
    tiles = _strewn(EARTH[3], (picture("lm kk", key), 2), (picture("ss", key), 3))
    for seed in (4, 5):
        scatter(tiles[seed], picture(".ll. lmmm .kkk", key), 1, "scree", seed)
    return [(tile, 1) for tile in tiles]


def _flowers() -> list[Variant]:
    tiles = [tile.copy() for tile, _ in ground.grass()[:5]]
    for seed, petal in enumerate((WHITE, GOLD[2], RED[4], PLUM[2], WHITE)):
        flower = picture(".p. pyp .p. .d.", {"p": petal, "y": GOLD[1], "d": GREEN[2]})
        scatter(scatter(tiles[seed], flower, 1 + seed % 2, "flowers", seed), petal, 2, seed)
    return [*((tile, 1) for tile in tiles), (ground.grass()[0][0], 2)]


def _wheat(seed: int) -> Canvas:
    tile = Canvas(fill=GOLD[1]).paint(ROWS % 8 == 7, WOOD[3])
    for index in range(10):
        x, y = index % 5 * 3 + roll(2, seed, index), index // 5 * 8 + roll(2, index, seed)
        tile.rect(x, y, 1, 3, GOLD[2]).rect(x + 1, y + 2, 1, 4, GOLD[0])
    return tile


def _tent(light: tuple[int, int, int, int], dark: tuple[int, int, int, int]) -> Canvas:
    tent = Canvas(32, 32)
    for row in range(24):
        half = 1 + row * 14 // 24
        tent.rect(16 - half, 4 + row, half, 1, light).rect(16, 4 + row, half, 1, dark)
        if row > 10:
            tent.rect(16 - (row - 8) // 3, 4 + row, (row - 8) // 3 * 2, 1, SLATE[0])
    tent.rect(15, 1, 2, 4, WOOD[2])
    return Canvas(32, 32).ellipse(1, 24, 31, 8, SHADOW).paste(tent.outlined())


def _campfire() -> Canvas:
    key = {"r": RED[3], "o": GOLD[1], "y": GOLD[2], "w": WOOD[1], "l": SLATE[5], "k": SLATE[1]}
    fire = """
        ......r....... .....rr..r.... .....ror.r.... ....rooorr.... ...rroyoor....
        ...royyyorr... .lkroyyyyorkl. lkwwroyyorwwkl lk.wwwwwwww.kl .llkwwkkwwkll. ..kllkllkllk..
    """
    return Canvas().ellipse(0, 9, 16, 7, SHADOW).paste(picture(fire, key), 1, 3)


def _cave_mouth() -> Canvas:
    mouth = Canvas(32, 32).ellipse(0, 2, 32, 56, WOOD[0]).ellipse(1, 3, 30, 54, EARTH[3])
    mouth.ellipse(3, 6, 26, 50, EARTH[0]).ellipse(5, 9, 22, 46, INK)
    return mouth.rect(7, 30, 18, 2, SLATE[0])


def _haystack() -> Canvas:
    hay = Canvas(20, 20).ellipse(1, 1, 18, 30, GOLD[0]).ellipse(1, 1, 15, 28, GOLD[1])
    hay = hay.cropped(0, 0, 20, 17).cropped(0, 0, 20, 20)
    for x, y in ((6, 4), (10, 3), (4, 10), (8, 8), (12, 11), (7, 13)):
        hay.rect(x, y, 1, 3, GOLD[2])
    return Canvas(20, 20).ellipse(1, 13, 19, 7, SHADOW).paste(hay.outlined(WOOD[1]))


def _reeds(seed: int) -> Canvas:
    reeds = Canvas()
    for index, x in enumerate((3, 6, 9, 12)):
        top = 2 + roll(6, "reed", seed, index)
        reeds.rect(x, top, 1, 14 - top, GREEN[1 + index % 2]).rect(x + 1, 10, 1, 4, GREEN[5])
        if (index + seed) % 3:
            reeds.rect(x, top, 2, 3, WOOD[1])
    return reeds


def _standing_stone() -> Canvas:
    stone = Canvas(16, 26).ellipse(3, 1, 10, 12, SLATE[3]).rect(3, 7, 10, 16, SLATE[3])
    stone.ellipse(3, 1, 8, 12, SLATE[5]).rect(3, 7, 7, 16, SLATE[5]).rect(4, 5, 1, 12, SLATE[6])
    stone.rect(7, 9, 1, 5, SLATE[3]).rect(3, 20, 5, 3, GREEN[3])
    return Canvas(16, 26).ellipse(2, 20, 14, 6, SHADOW).paste(stone.outlined())


def _stump() -> Canvas:
    stump = (
        Canvas().ellipse(2, 8, 12, 6, WOOD[1]).rect(3, 6, 10, 5, WOOD[1]).rect(4, 8, 2, 4, WOOD[2])
    )
    stump.ellipse(3, 3, 10, 6, WOOD[5]).ellipse(5, 4, 6, 4, WOOD[3]).rect(7, 5, 2, 2, WOOD[5])
    return Canvas().ellipse(2, 10, 14, 6, SHADOW).paste(stump.outlined(WOOD[0]))


def _well() -> Canvas:
    well = Canvas(32, 40).ellipse(3, 25, 26, 12, SLATE[3]).rect(3, 24, 26, 7, SLATE[3])
    for x in range(5, 27, 6):
        well.rect(x, 31, 4, 2, SLATE[4]).rect(x + 2, 34, 3, 1, SLATE[2])
    well.ellipse(3, 18, 26, 12, SLATE[6]).ellipse(7, 20, 18, 8, BLUE[0]).rect(12, 25, 6, 1, BLUE[2])
    well.rect(4, 9, 2, 15, WOOD[2]).rect(26, 9, 2, 15, WOOD[1]).rect(6, 13, 20, 2, WOOD[3])
    well.rect(15, 15, 1, 5, SAND[1])
    for row in range(9):
        well.rect(6 - row // 2, 2 + row, 20 + row // 2 * 2, 1, RED[3 if row % 3 < 2 else 1])
    return Canvas(32, 40).ellipse(3, 30, 29, 10, SHADOW).paste(well.outlined())
