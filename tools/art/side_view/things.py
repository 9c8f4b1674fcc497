"""Pickups, gates, enemies and ornaments. What looks the same from the side is borrowed."""

from art import furniture
from art.canvas import Canvas, grid, picture
from art.folders import SKIN_ART
from art.palette import BLUE, CLEAR, GOLD, GREEN, INK, PLUM, RED, SHADOW, SLATE, WHITE, WOOD
from art.perils import enemies
from art.textures import roll

from . import sky, tiles

KEY = {"k": INK, "w": WHITE, "l": SLATE[6], "m": SLATE[4], "d": SLATE[2], "r": RED[3], "R": RED[1]}
KEY |= {"g": GREEN[3], "G": GREEN[2], "e": GREEN[5], "y": GOLD[1], "Y": GOLD[2], "o": GOLD[0]}
KEY |= {"b": BLUE[4], "B": BLUE[3], "p": PLUM[2], "P": PLUM[1], "t": WOOD[4], "T": WOOD[2]}
ABILITIES = (
    ("...ww... ..wwww.. .ww..ww. ...ww... ..wwww.. .ww..ww.", BLUE[1:4]),
    ("w...w... ww..ww.. .ww..ww. .ww..ww. ww..ww.. w...w...", RED[1:4]),
    ("w...www. w....ww. w...w.w. w..w.... w.w..... ww......", GREEN[1:4]),
)
DRAWN_ORNAMENTS = {
    "grass_tuft": "..e......e. e.g..e..g.. .gg.eg.gG.g .GgGgGGgGG.",
    "grass_tuft-2": "...e.... .e.g..e. .g.g.g.. ..GgGg.g ..GGgGG.",
    "flower": ".w.... wyw... .w..r. .g.ryr gG..r. .Gg.G. .G.gG.",
    "flower-2": "..p.. .pYp. ..p.. e.g.. .gG.e ..Gg. ..G..",
    "vine": "GgGGg .Gg.G eG..g .Gg.G .G..e gG... .Ge.. .G... gG... .G... .ge.. .g...",
}
OUTLINED_ORNAMENTS = {
    "rock": "...llm.... ..lllmmd.. .llmmmmdd. lmmmmmmddd mmmmdddddd",
    "rock-2": ".llm... llmmd.. mmmddlm",
    "mushroom": "..rrrr.. .rwrrwr. rrrrrrrR RRRRRRRR ...wl... ...wl...",
    "mushroom-2": ".ppp.... pwppP... PPPPP.p. ..w..pPP ..l...l.",
    "crystal": "...w.... ..wbB... ..wbB..w w.bbB.wB bBbbB.bB .bbbBbB. .BbBBBB.",
    "crystal-2": "....w.. ...wpP. w..wpP. pP.ppP. .pPpPP. .PPpPP.",
    "stalactite": "mmmmdddmmd .mmmdd.md. .mmdd..md. ..mdd..d.. ..md...... ..md...... ...d......",
    "sign": "ttttttttt.. tTTTTTTttt. tttttttttTT tTTTTtttTT. TTTTTTTTT.. ...tT...... ...tT......",
    "gem": "..wbbb.. .wbwbbB. wbbbbBBB .bbbBBB. ..bbBB.. ...bB...",
}
HANGING = ("vine", "stalactite")


def sheets() -> dict[str, Canvas]:
    return {
        "coin": grid([[_coin(width) for width in (8, 6, 2, 6)]]),
        "checkpoint": grid([[_checkpoint(is_raised) for is_raised in (False, True)]]),
        "abilities": grid([[_ability(icon, shades)] for icon, shades in ABILITIES]),
        "gate": _gate(),
        "exit": _exit(),
        "spike_trap": grid([[_spike_trap(sunk) for sunk in (14, 9, 0)]]),
        "enemies": enemies.sheet().recoloured({SHADOW: CLEAR}),
    }


def ornaments() -> dict[str, Canvas]:
    drawn = {name: picture(text, KEY) for name, text in DRAWN_ORNAMENTS.items()}
    for name, text in OUTLINED_ORNAMENTS.items():
        inked = picture(text, KEY).inked()
        stands = name not in (*HANGING, "gem")
        drawn[name] = inked.cropped(0, int(name in HANGING), inked.width, inked.height - stands)
    for name in (*HANGING, "gem"):
        drawn[name] = Canvas().paste(
            drawn[name], (16 - drawn[name].width) // 2, 4 * (name == "gem")
        )
    for path, top_down in furniture.sheets().items():
        name = path.removeprefix(f"{SKIN_ART}/objects/").removesuffix(".png")
        if name.split("-")[0] in ("tree", "bush"):
            drawn[name] = _grounded(top_down, 1 if name.startswith("tree") else 4)
    for seed in range(3):
        drawn[f"cloud-{seed + 1}"] = sky.cloud(36 + seed * 8, WHITE, BLUE[6], seed)
    return drawn


def _grounded(top_down: Canvas, sunk: int) -> Canvas:
    bare = top_down.recoloured({SHADOW: CLEAR})
    bottom = int(bare.solid.nonzero()[0].max()) + 1
    return bare.cropped(0, 0, bare.width, bottom - sunk)


def _coin(width: int) -> Canvas:
    x = 8 - width // 2
    coin = Canvas().ellipse(x, 3, width, 10, GOLD[0]).ellipse(x, 3, width - 1, 9, GOLD[1])
    if width > 2:
        coin.rect(7, 6, 1, 4, GOLD[2]).rect(8, 6, 1, 4, GOLD[0]).dot(x + 1, 5, WHITE)
    return coin.outlined()


def _checkpoint(is_raised: bool) -> Canvas:
    post = Canvas(24, 32).rect(11, 4, 2, 25, SLATE[6]).rect(12, 4, 1, 25, SLATE[4])
    post.bevel(10, 1, 4, 4, GOLD).bevel(8, 28, 8, 4, SLATE[2:5])
    shades = GREEN[3::2] if is_raised else RED[1::2]
    top = 6 if is_raised else 19
    for row in range(8):
        length = 10 - abs(2 * row - 7) if is_raised else 2 + row // 2
        post.rect(13, top + row, length, 1, shades[row < 4])
    return post.outlined()


def _ability(icon: str, shades: tuple[tuple[int, int, int, int], ...]) -> Canvas:
    orb = Canvas().ellipse(1, 1, 14, 14, GOLD[1]).ellipse(2, 2, 12, 12, shades[0])
    return orb.ellipse(2, 2, 11, 11, shades[1]).paste(picture(icon, KEY), 4, 5).outlined()


def _spike_trap(sunk: int) -> Canvas:
    trap = Canvas().paste(tiles.spikes(14), 0, sunk).rect(0, 13, 16, 3, INK)
    trap.rect(1, 14, 14, 2, GOLD[1])
    for x in (2, 7, 12):
        trap.rect(x, 14, 2, 2, INK)
    return trap


def _gate() -> Canvas:
    """Laid out like door.png, a leaf for each cell: a hatch, and below it upright bars."""
    frames = []
    for shown in (16, 10, 5, 0):
        bars = Canvas()
        for x in (1, 6, 11):
            bars.rect(x, 0, 4, 16, INK).rect(x + 1, 0, 1, 16, SLATE[6])
            bars.rect(x + 2, 0, 1, 16, SLATE[4])
        bars.rect(0, 6, 16, 4, INK).rect(1, 7, 14, 1, WOOD[4]).rect(1, 8, 14, 1, WOOD[2])
        frames.append(bars.rect(0, shown, 16, 16, CLEAR))
    return grid([[frame.transposed() for frame in frames], frames])


def _exit() -> Canvas:
    arch = Canvas(32, 32).ellipse(3, 2, 26, 24, SLATE[4]).rect(3, 14, 26, 18, SLATE[4])
    for y in range(3, 32, 5):
        for x in range(3 + roll(3, "stone", y), 29, 6):
            arch.paint(arch.solid & Canvas(32, 32).rect(x, y, 4, 2, INK).solid, SLATE[6])
    for inset, colour in enumerate((INK, GOLD[0], GOLD[1], GOLD[2], GOLD[2], WHITE)):
        x, width = 8 + inset, 16 - 2 * inset
        arch.ellipse(x, 8 + inset * 2, width, width, colour).rect(x, 16 + inset, width, 16, colour)
    return arch.bevel(13, 1, 6, 6, RED[1:4]).outlined()
