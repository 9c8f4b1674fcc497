"""What lies flat on a dungeon's floor."""

from ..canvas import Canvas
from ..furniture.paints import art
from ..palette import SLATE

LITTER = {
    "bones": """
        .wwwv........ wwwwvu....... wkwkvu....... wwvvu......v. .v.u......wvu .........wu..
        .......vwu... ..v...v.u.... ..wwvu.......
    """,
    "bones-2": """
        v........... wv....v.v.v. .wv..wvwvwvu ..wv..u.u.u. ...wv....... ...u...wwv.. ......wkwku.
        .......vvu..
    """,
    "rubble": """
        ..665....... .66543....65 .54432....43 ..332....... .......654.. 65....65543. 43.....332..
    """,
    "rubble-2": "......65... .654..43... 65543...... .332....65. ....64.6543 ....32..32.",
    "gold": """
        .....zy..... ...zzywyx... ..zyyzyyxx.. .zywyUyzyxx. zyzyyyzyxyxx .xyxxyxxyxx. ..........zy
        zy..........
    """,
    "candles": """
        ....z...... ....y...... ....w...z.. z...w...y.. y...v...w.. w...v...v.. v..vvu..vu.
        vu.........
    """,
    "scuff_marks": """
        ....66666... ..66.....5.. .6....66.... 6...66..5... 6..6........ 5..6...66... ...5..6.....
        ......5.....
    """,
    "gold-2": "..zy....... .zwyx...zy. zyyzyx..... yEyyxxx.... .xxyxx..zyx ........yxx",
}
COBWEB = """
    ......6...... .6...565...6. ..6.5.6.5.6.. ...6..6..6... ..5.6.5.6.5.. .5...666...5.
    6666566656666 .5...666...5. ..5.6.5.6.5.. ...6..6..6... ..6.5.6.5.6.. .6...565...6.
    ......6......
"""


def pictures() -> dict[str, Canvas]:
    web = art(COBWEB)  # too fine for an outline
    litter = {name: _centred(art(text)) for name, text in LITTER.items()}
    return litter | {"cobweb": Canvas().paste(web, 1, 1)}


def _centred(thing: Canvas) -> Canvas:
    x, y = (16 - thing.width) // 2, (16 - thing.height) // 2
    return Canvas().paste(thing, x, y).outlined(SLATE[1])
