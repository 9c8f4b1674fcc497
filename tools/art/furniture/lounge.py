"""The living room and the hall."""

from ..canvas import Canvas
from .model import Block, Model, Pieces
from .ornaments import BOOKS, CANDLE, FERN, MUG, PHOTO, VASE
from .paints import (
    CREAM,
    CRIMSON,
    EBONY,
    FABRICS,
    IRON,
    KEY,
    MUSTARD,
    OAK,
    STONE,
    WALNUT,
    Material,
    art,
    drawers,
    material,
    patch,
    planks,
)
from .views import all_round, standing

FLOOR_LAMP = """
    ..zwzzzy.. ..zwzzzy.. .zwzzzzyy. .zwzzzzyy. zwzzzzzyyx zzzzzzyyyx xyxyxyxyxx ....xb....
    ....xb.... ....xb.... ....xb.... ....xb.... ....xb.... ....xb.... ....xb.... ....xb....
    ....xb.... ...yxxb... ..yxxxbb..
"""
COAT_RACK = """
    ....3221.... ....2211.... ....USSS.... ..32222111.. .....db..... .e...db...e. ..cccdbccb..
    ..ED.db.VU.. .EDDCdbVUUS. EDwDCdbVwUUS EDDDCdbVUUUS EDwDCdbVwUUS EDDDCdbUUUSS EDwDCdb.SSS.
    DDDCBdb..... .CCB.db..... .....db..... ....cdbb.... ..cc.db.bb.. .cc..db..bb.
"""
FIRE = """
    ...kkkkkkkkkk... .kkkkkkkUkkkkkk. kkkkkUkkUUkkkkkk kkkkkUUUyUkkUkkk kkkkUUyUzyUUUkkk
    kkkRUyzyzzyyURkk kkRUyzzwwzzyURkk kRacdcbyycdcbaRk kkabbaUxxUabbakk
"""
CLOCK_FACE = """
    .cxxxxxxc. cxwwkwwxcb cxwwkwwxcb cxwwkkwxcb cxwwwwwxcb cbxxxxxbcb dddddddddc cbaaxaabcb
    cbaaxaabcb cbaaxaabcb cbaayaabcb cbayzyabcb cbaayaabcb cbaaaaabcb dddddddddc cccccccccb
"""


def pieces() -> Pieces:
    return {
        "couch": [_seat(3, cloth) for cloth in FABRICS],
        "armchair": [_seat(1, cloth) for cloth in FABRICS],
        "television": [_television()],
        "coffee_table": [_coffee_table(BOOKS), _coffee_table(FERN)],
        "small_table": [all_round(small_table(each)) for each in (VASE, FERN)],
        "fireplace": [_fireplace()],
        "piano": [_piano()],
        "grandfather_clock": [_clock()],
        "floor_lamp": [{"south": standing(art(FLOOR_LAMP), 10)}],
        "coat_rack": [{"south": standing(art(COAT_RACK))}],
    }


def _seat(places: int, cloth: Material) -> Model:
    seat, arm = Model(places), 3 if places == 1 else 4
    right, each = seat.width - 1, (seat.width - 2 - 2 * arm) // places
    frame = Material(cloth.dark, cloth.side, cloth.top, cloth.top)
    seat.legs(2, (2, 14), 1, WALNUT).box((2, right - 1), (2, 14), (1, 3), frame)
    seat.box((2, right - 1), (2, 5), (1, 8), cloth, "soft")
    left = (seat.width - each * places) // 2
    for x in range(left, left + each * places, each):
        cushion = Canvas(each, 9).rect(each - 1, 0, 1, 9, cloth.side)
        cushion.rect(0, 0, each, 1, cloth.dark).rect(1, 8, each - 2, 1, cloth.light)
        tufts = Canvas(each, 4).rect(1, 0, each - 2, 2, cloth.top).dot(each // 2, 1, cloth.side)
        seat.add(Block((x, x + each), (5, 14), (3, 4), frame, top=cushion))
        seat.add(Block((x, x + each), (4, 5), (4, 7), frame, front=tufts))
    if places > 1:
        accent = CRIMSON if cloth == MUSTARD else CREAM
        seat.pair((6, 12), (6, 11), (4, 6), accent, "soft")
    return seat.pair((1, 1 + arm), (5, 14), (1, 6), cloth, "soft")


def _television() -> Model:
    screen = patch(22, 11, "D").rect(0, 0, 22, 3, KEY["E"]).ellipse(-4, 6, 18, 10, KEY["j"])
    screen.ellipse(9, 7, 18, 10, KEY["i"]).paste(art(".ww.........zz wwww........zz"), 4, 2)
    screen.frame(0, 0, 22, 11, KEY["0"]).dot(19, 10, KEY["U"])
    face = patch(26, 4, "a").paste(drawers(8, 1, OAK, "a")).paste(drawers(8, 1, OAK, "a"), 18, 0)
    face.paste(art("444444m4 22222222"), 9, 1)
    vents = art("1111111111 .......... 1111111111")
    stand = Model(2).add(Block((2, 30), (2, 12), (0, 5), OAK, front=face))
    stand.box((12, 20), (4, 9), (5, 6), IRON)
    return stand.add(
        Block((5, 27), (4, 7), (6, 17), EBONY, front=screen, back=vents, reveal=(1, 3, 5, 8, 10))
    )


def _coffee_table(ornament: Canvas) -> Model:
    table = Model(2).legs(4, (4, 14), 3, WALNUT).box((3, 29), (4, 14), (3, 5), WALNUT)
    table.box((6, 26), (6, 12), (4, 5), OAK)
    return table.put(ornament, 11, 10, 5).put(MUG, 22, 11, 5)


def small_table(ornament: Canvas) -> Model:
    table = Model().box((4, 12), (8, 13), (0, 1), WALNUT, "round")
    table.box((7, 9), (9, 11), (1, 6), WALNUT).box((2, 14), (3, 13), (6, 8), OAK, "round")
    return table.put(ornament, 8, 9, 8)


def _fireplace() -> Model:
    bricks = patch(28, 12, "S")
    for row in range(4):
        for x in range(-(row % 2) * 3, 28, 6):
            bricks.rect(x, row * 3, 5, 2, KEY["U"]).rect(x, row * 3, 2, 1, KEY["V"])
    face, brick = bricks.copy().paste(art(FIRE), 6, 3), material("RSUV")
    fireplace = Model(2).box((1, 31), (1, 14), (0, 1), STONE)
    fireplace.add(
        Block(
            (2, 30),
            (1, 9),
            (1, 13),
            brick,
            front=face,
            back=bricks,
            side=bricks,
            reveal=(0, 7, 8, 9, 10),
        )
    )
    fireplace.box((1, 31), (1, 9), (13, 15), OAK).put(PHOTO, 16, 6, 15)
    return fireplace.put(CANDLE, 6, 6, 15).put(CANDLE, 26, 6, 15)


def _piano() -> Model:
    keys = patch(26, 5, "w").rect(0, 4, 26, 1, KEY["6"])
    for key in range(12):
        if key % 7 not in (2, 6):
            keys.rect(key * 2 + 1, 0, 1, 3, KEY["k"])
    music = art("wwww6wwww w33w6w33w wwww6wwww w33w6w3ww xxxxxxxxx")
    piano = Model(2).legs(2, (2, 14), 5, EBONY).box((2, 30), (2, 8), (0, 7), EBONY)
    piano.add(Block((2, 30), (2, 8), (7, 12), EBONY, front=music, back=planks(26, 5, KEY["k"])))
    piano.add(Block((2, 30), (8, 14), (5, 7), EBONY, top=keys))
    return (
        piano.pair((14, 15), (10, 13), (0, 1), MUSTARD).put(CANDLE, 26, 5, 12).put(VASE, 7, 5, 12)
    )


def _clock() -> Model:
    case = Block((3, 13), (3, 8), (2, 18), WALNUT, front=art(CLOCK_FACE), reveal=(2, 3, 11))
    clock = Model().box((2, 14), (3, 10), (0, 2), WALNUT).add(case)
    return clock.box((2, 14), (3, 8), (18, 19), WALNUT)
