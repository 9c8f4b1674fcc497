"""The garage and the store room."""

from ..canvas import Canvas, grid
from .model import Block, Model, Pieces
from .paints import (
    CREAM,
    CRIMSON,
    EBONY,
    KEY,
    MOSS,
    MUSTARD,
    OAK,
    STEEL,
    VIOLET,
    WALNUT,
    Material,
    art,
    drawers,
    patch,
    planks,
)
from .views import all_round, standing

BARREL = """
    ...dddddd... .ddbccccbdd. dbceeeeeecbc dceddddddecc cdceeeeeeccb cdddddddccbb 4deededcdcb2
    d5665544332b deededdcdcba deededdcdcba deededdcdcba 4deededcdcb1 c5665544332a .cddcdcbcba.
    ..bcbcbbba..
"""
SACK = """
    ..uuts.. ...bb... ..uuts.. .uvuuts. uvuuutts uvuUUtts uuuUStsZ tuutttsZ .sssssZ.
"""
TOOLS = """
    ..............556..... .ccc66666666..556bbbb. .c.c5555555...445..... .ccc4.4.4.............
    ...............UUU666.
"""
CRATE_SIDE = """
    bbbbbbbbbbbb f3ffffffff3e febbbbbbbeed faccccceeebd faccceeebbcd faceeebbcccd feeebbcccccd
    e3dddddddd3d bbbbbbbbbbbb
"""
VICE = art("AAA.AAA. AED6AEA4 ADDDDDA4 .ACCCA.4 .AAAAA..")
WHEEL = art("..kkkk.. .k0110k. k016510k k015410k .k0110k. ..kkkk..")


def pieces() -> Pieces:
    return {
        "workbench": [_workbench()],
        "tool_chest": [_tool_chest()],
        "car": [_car(paint) for paint in (CRIMSON, VIOLET, MUSTARD, MOSS, CREAM)],
        "barrel": [{"south": standing(art(BARREL), 14)}],
        "crate": [all_round(crate())],
        "sacks": [{"south": standing(_sacks(), 14)}],
    }


def crate() -> Model:
    side, lid = art(CRATE_SIDE), planks(12, 7, KEY["c"])
    box = Block((2, 14), (6, 14), (0, 9), OAK, top=lid, front=side, back=side, side=side)
    return Model().add(box)


def _sacks() -> Canvas:
    near = Canvas(10, 11).paste(art(SACK), 1, 1).outlined(KEY["W"])
    return Canvas(14, 14).paste(art(SACK), 6, 1).paste(near, -1, 4)


def _workbench() -> Model:
    bench = Model(2).legs(2, (2, 13), 6, WALNUT).box((3, 29), (3, 12), (1, 2), WALNUT)
    bench.add(Block((1, 31), (2, 13), (6, 9), OAK, top=art(TOOLS)))
    return bench.put(VICE, 26, 13, 8).box((6, 13), (9, 13), (2, 5), CRIMSON)


def _tool_chest() -> Model:
    face, spanner = drawers(12, 3, CRIMSON, "w"), art("66....66 .666666. 66....66")
    body = Block((2, 14), (3, 11), (1, 11), CRIMSON, top=spanner, front=face, reveal=(0, 1, 2))
    return Model().legs(3, (3, 11), 1, EBONY).add(body)


def _car(paint: Material) -> Model:
    nose = art(".wwz...0000000000...zww. .zzy...4444444444...yzz. .......0000000000.......")
    tail = art(".VUy................yUV. .SSx.....wwwwww.....xSS. .........666666.........")
    flank = Canvas(42, 5).rect(0, 1, 42, 1, paint.top).frame(15, -1, 13, 6, paint.dark)
    flank.paste(art("66"), 17, 2).paste(art("z z"), 41, 0).paste(art("U U"))
    bonnet = Canvas(16, 40).rect(0, 32, 1, 8, paint.side).rect(15, 32, 1, 8, paint.side)
    body = Block((3, 29), (3, 45), (2, 8), paint, "soft", bonnet, nose, tail, flank)
    car = Model(2, 3).add(body).pair((1, 3), (29, 31), (7, 9), paint)
    for y in (2, 44):
        car.box((4, 28), (y, y + 2), (2, 3), STEEL)
    for y in (7, 33):
        for x in (2, 27):
            car.add(Block((x, x + 3), (y, y + 8), (0, 5), EBONY, side=WHEEL))
    return car.add(*_cabin(paint))


def _cabin(paint: Material) -> list[Block]:
    """The roof over its side windows, and a sloping screen at each end."""
    windows = patch(16, 5, "D").paste(art("..F.......F .F.......F. F.......F.."), 2, 1)
    windows.frame(0, 0, 16, 6, paint.side).rect(7, 0, 1, 5, paint.side)
    blocks = [Block((5, 27), (12, 28), (8, 13), paint, side=windows)]
    for step in range(4):
        glass = patch(22, 1, "BDEE"[step]).rect(7 - step, 0, 3, 1, KEY["G"])
        glass.dot(0, 0, paint.side).dot(21, 0, paint.side)
        riser = grid([[glass]] * 4)
        for y in (28 + step, 11 - step):
            z, edge = (8, 12 - step), patch(1, 4, "C").dot(0, 0, paint.side)
            blocks.append(Block((5, 27), (y, y + 1), z, paint, "slab", glass, riser, riser, edge))
    return blocks
