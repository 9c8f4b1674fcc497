"""The demos' adventurer from the side, facing right: standing, running, jumping and climbing."""

from art.canvas import Canvas, grid, picture
from art.player import KEY

SIZE = 20
HEAD = """
    wc..LLll....
    .ccLLllll...
    ..crrrrRR...
    .mllllllllLL
    ..Hhhhsssh..
    ..Hhssksks..
    ..HSssksks..
    ...Ssssss...
"""
BACK_OF_HEAD = """
    wc..LLll....
    .ccLLllll...
    ..crrrrRR...
    LLLlllllllmm
    ..HhmhhmhH..
    ..hhhhhhhH..
    ..ShhhhhHS..
    ...HhhhHH...
"""
STAND = "...rrrrrR... ...bbrbbB... ..sbbbbbBs.. ...hhyyhH... ....nn.nn... ....mhhmhh.."
RUN = (
    ".rRrrrrrR... ..sbbbbbBss. ...bbbbbB... ...hhyyhH... .mnnn..nnn.. .h......mhh.",
    "rR.rrrrrR... ...bbbbbB... ...bsbbbBs.. ...hhyyhH... ..mnn.nn.... ..h...mhh...",
    ".rRrrrrrR... ...bbbbbB... ...bbbssB... ...hhyyhH... ....nnnn.... ....mhhh....",
)
RISE = ".s.rrrrrR.s. .Bbbrbbbbb.. ..RbbbbbB... ...hhyyhnn.. ...nn...mhh. ..mh........"
FALL = "sR.rrrrrR..s .BBbbbbbBBB. ...bbbbbB... ...hhyyhH... ...nn..nn... ..mh....mh.."
CLIMB = ".s.rrrrRR... .BbLLLlmB... ..blyylmBBs. ...mllmm.... ...mh..nn... .......mh..."
DASH = "rRrrrrrrR... .sBBbbbbBBs. ...bbbbbB... .nnhhyyhH... mn.nnn...... h.mh........"


def sheet() -> Canvas:
    """Its rows are standing, running, in the air (rising, falling, dashing) and climbing."""
    climb = _frame(CLIMB, head=BACK_OF_HEAD)
    return grid(
        [
            [_frame(STAND), _frame(STAND, nod=1)],
            [_frame(RUN[step], lift=step == 0, nod=step == 2) for step in (0, 1, 2, 1)],
            [_frame(RISE), _frame(FALL), _frame(DASH, nod=1)],
            [climb, climb.mirrored()],
        ]
    )


def _frame(body: str, lift: int = 0, nod: int = 0, head: str = HEAD) -> Canvas:
    figure = Canvas(SIZE, SIZE).paste(picture(body, KEY), 4, 13 - lift)
    return figure.paste(picture(head, KEY), 4, 5 - lift + nod).outlined()
