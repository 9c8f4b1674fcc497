"""The bathroom and the laundry."""

from ..canvas import Canvas
from .model import Block, Model, Pieces, Views
from .paints import CHINA, KEY, art, material, patch, planks
from .views import standing, views_of

TAP = art("U.33.D 336w33 ..63..")
DUCK = art("..zz. .zzkU zzzy. .yy..")
SHOWER_HEAD = art("""
    ...22... ..2642.. .26ww42. 26666442 .222222. .wEwwEw. .DEwDEw. EDwEDwED EwDEwDEw wEDwEDwE
    .D.E.D.E
""")
SOAP = art("RVVVR RUUUR RwzwR RUUUR RRRRR")
WASHER = """
    6U6j6666333w 666666666666 wwww3333wwww www3BCCB3www ww3BEDDCB3ww ww3CDUDDC3ww www3CDDC3www
    wwww3333wwww 666666666666
"""
BASKET = """
    ....ww.UU... ..DEwwwUVU.. .fDDEw6UUSf. fcCDDw66SScf tffffffDDffe edfdfdfDEdec dfdfdfdDDecb
    edfdfdfCCdec dfdfdfdedecb .dfdfdfdedb. ..cccccbbb..
"""


def pieces() -> Pieces:
    washer = Block((2, 14), (2, 12), (0, 10), CHINA, front=art(WASHER), reveal=(0, 4, 5))
    return {
        "toilet": [_toilet()],
        "bathtub": [_bathtub()],
        "shower": [_shower()],
        "washbasin": [_washbasin()],
        "washing_machine": [Model().add(washer).put(SOAP, 6, 7, 10)],
        "laundry_basket": [{"south": standing(art(BASKET), 14)}],
    }


def _water(width: int, depth: int) -> Canvas:
    water = Canvas(width, depth).ellipse(0, 0, width, depth, KEY["4"])
    return water.ellipse(1, 1, width - 2, depth - 1, KEY["E"])


def _toilet() -> Model:
    toilet = Model().box((4, 12), (5, 13), (0, 4), CHINA, "round")
    toilet.add(Block((3, 13), (4, 15), (4, 5), CHINA, "round", top=_water(6, 6)))
    return toilet.add(Block((3, 13), (1, 4), (2, 7), CHINA, top=art("44")))


def _bathtub() -> Model:
    water = patch(26, 8, "E").rect(0, 0, 26, 2, KEY["5"]).rect(0, 2, 26, 1, KEY["D"])
    water.paste(art("..ww......... .wwGw....FFF. wwGwwG....... .GG.w..FF...."), 3, 3)
    water.pixels[::7, ::25] = KEY["w"]
    tub = Model(2).legs(4, (3, 13), 1, material("bxyz"))
    tub.add(Block((1, 31), (2, 14), (1, 6), CHINA, "soft", top=water))
    return tub.put(TAP, 8, 4, 6).put(DUCK, 23, 10, 6)


def _shower() -> Views:
    """Against a south wall, its tiles are cut low so that the tray shows."""
    return {**views_of(stall(14)), "north": views_of(stall(4))["north"]}


def stall(height: int) -> Model:
    tiles = patch(14, 14, "E").paste(planks(14, 14, KEY["F"]))
    tiles.paste(planks(14, 14, KEY["F"]).transposed())
    tray = patch(10, 9, "F").frame(0, 0, 10, 9, KEY["5"]).paste(art("42 22"), 4, 5)
    wall = Block((1, 15), (1, 3), (2, height), material("CDEF"), front=tiles, back=tiles)
    shower = Model().add(Block((1, 15), (2, 15), (0, 2), CHINA, top=tray), wall)
    return shower.put(SHOWER_HEAD, 8, 8, 5)


def _washbasin() -> Model:
    basin = Model().box((6, 10), (6, 13), (0, 4), CHINA, "round")
    basin.add(Block((1, 15), (2, 11), (4, 6), CHINA, "soft", top=_water(10, 6).dot(5, 4, KEY["B"])))
    return basin.put(TAP, 8, 5, 6)
