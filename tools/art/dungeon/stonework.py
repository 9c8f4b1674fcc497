"""Pillars, tombs and seats of stone, and what grows in a cave."""

from ..canvas import TILE, Canvas
from ..furniture.paints import KEY, art
from ..furniture.views import standing
from ..palette import SHADOW, SLATE

CAPITAL = "666666666665 6ww666666665 666666666665 444444444432 .3333333321. ..33333321.."
SHAFT = "..6w565432.."
JOINT = "..54434321.."
BASE = ".6666655432. 666666655543 555555544432 333333332221"
ALTAR = """
    .z..........z. .y..........y. .w..........w. 6v666USSU666v5 6u66UUyyUS66u5 6666UUyxUS6665
    6666UUUUUS6665 4444SSSSSR4432 .333SSySSR321. .544SyyySR432. .544SSySSR432. .544xyxyxx432.
    55555555554443 33333333332221
"""
THRONE = """
    .....zy..... .z..zyyx..y. .yyyyTTyxxx. .ySUUUUUUSx. .ySUUyyUUSx. .ySUUyxUUSx. .ySUUUUUUSx.
    .ySUUUUUUSx. .ySUUUUUUSx. .ySSSSSSSSx. zyRRRRRRRRyx yxUVVVVVVUyx yxUUUUUUUUyx yxSSSSSSSSyx
    xxyyyyyyyyxx xbxxxxxxxxbx xb........bx
"""
EFFIGY = """
    ..66.. .6ww5. .6665. ..54.. 666665 6w6y64 66yyy4 .66y4. .66y4. .66y4. .6654. .6454. .6454.
    .6454. 66.454
"""
GRAVESTONE = """
    ..666665.. .66555554. 6655525543 6552222543 6555255543 6555255543 6555555543 6554444543
    65555555i3 6i55555ij3 4ii4444ii2
"""
STALAGMITE = """
    ....5....... ....54...... ....54...... ...553...... ...5433..... ...5433..5.. ..55433..54.
    ..54432..54. ..544332543. .5544332443. .54443324432 554433223432 443332222322 .3222211121.
"""
TOADSTOOL = """
    ...QQQP..... .QQwQQPPP... QQQQQPPwPO.. QwQQPPPPPOO. PPPPPPPOOOO. .OOOOOOOOO.. ....vut.....
    ....vut..QP. ....vut.QwPO ....vut.PPOO ...vvutt.vt. ...uuttt.ut.
"""


def pictures() -> dict[str, Canvas]:
    column = " ".join([CAPITAL, *[SHAFT] * 4, JOINT, *[SHAFT] * 5, JOINT, SHAFT, SHAFT, BASE])
    return {
        "pillar": standing(art(column), 14),
        "altar": standing(art(ALTAR), 14),
        "throne": standing(art(THRONE), 14),
        "gravestone": standing(art(GRAVESTONE)),
        "stalagmite": standing(art(STALAGMITE), 14),
        "toadstool": standing(art(TOADSTOOL)),
        "sarcophagus": _sarcophagus(TILE, 2 * TILE, art(EFFIGY)),
        "sarcophagus-east": _sarcophagus(2 * TILE, TILE, art(EFFIGY).transposed()),
    }


def _sarcophagus(width: int, height: int, effigy: Canvas) -> Canvas:
    tomb = Canvas(width, height).rect(3, 4, width - 3, height - 4, SHADOW)
    tomb.rect(2, height - 6, width - 4, 4, SLATE[2]).rect(2, height - 6, width - 4, 1, KEY["1"])
    tomb.bevel(2, 1, width - 4, height - 6, (SLATE[3], SLATE[4], SLATE[6]))
    x, y = (width - effigy.width) // 2, 1 + (height - 6 - effigy.height) // 2
    return tomb.paste(effigy, x, y).outlined()
