"""The stairs and the treasure chest."""

from .canvas import Canvas, grid, picture
from .folders import SKIN_ART
from .palette import GOLD, INK, RED, SHADOW, SLATE, WHITE, WOOD

KEY = {"k": INK, "d": WOOD[0], "b": WOOD[1], "m": WOOD[2], "l": WOOD[4], "r": RED[3]}
KEY |= {"o": GOLD[0], "g": GOLD[1], "y": GOLD[2], "w": WHITE}

SHUT_LID = """
    ..kkkkkkkkkk..
    .klyllllllglk.
    klmgmmmmmmgmbk
    kmmgmmmmmmombk
    kbbobbbbbbobbk
    kygggkyykggook
"""
OPEN_LID = """
    .kkkkkkkkkkkk.
    kyggggggggggok
    kgbbbbbbbbbbok
    kgddddddddddok
    kgdddywddddwok
    kkdgyygyrgddkk
    kgyywgyygyygok
    kygggggggggook
"""
BOX = """
    kddddkgokddddk
    klmgmkgkkmombk
    kmmgmmkkmmombk
    kbbobbbbbbobdk
    .kkkkkkkkkkkk.
"""


def sheets() -> dict[str, Canvas]:
    return {
        f"{SKIN_ART}/exit.png": _stairs(),
        f"{SKIN_ART}/objects/stairs.down.png": _stairs(),
        f"{SKIN_ART}/objects/stairs.up.png": _stairs_up(),
        f"{SKIN_ART}/chest.png": grid([[_chest(SHUT_LID), _chest(OPEN_LID)]]),
    }


def _chest(lid_text: str) -> Canvas:
    lid = picture(lid_text, KEY)
    frame = Canvas().ellipse(1, 11, 15, 5, SHADOW).paste(picture(BOX, KEY), 1, 10)
    return frame.paste(lid, 1, 10 - lid.height)


def _stairs() -> Canvas:
    """Steps that sink to the east, into the dark."""
    stairs = Canvas(fill=INK).bevel(1, 1, 14, 14, (SLATE[3], SLATE[5], SLATE[6]))
    stairs.rect(1, 3, 13, 10, INK).rect(2, 3, 11, 2, SLATE[0])
    for step, shade in enumerate((6, 5, 3, 2)):
        x, y = 1 + step * 3, 4 + step * 2
        stairs.rect(x, y, 3, 13 - y, SLATE[max(shade - 3, 0)]).rect(x, y, 2, 13 - y, SLATE[shade])
    return stairs


def _stairs_up() -> Canvas:
    """Steps that rise to the west, into the light."""
    stairs = Canvas().rect(1, 14, 15, 2, SHADOW)
    for step, shade in enumerate((6, 6, 5, 5)):
        x, y = 1 + step * 3, 1 + step * 2
        stairs.rect(x, y - 1, 5, 16 - y, INK)
        stairs.rect(x, y, 4, 14 - y, SLATE[2]).rect(x, y, 4, 7, SLATE[shade - 2])
        stairs.rect(x + 1, y, 3, 7, SLATE[shade])
    return stairs.rect(0, 0, 1, 15, INK)
