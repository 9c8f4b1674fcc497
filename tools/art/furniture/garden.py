"""Gardens and parks, and plants in pots."""

from ..canvas import Canvas
from ..textures import roll
from .foliage import bush, fir, tree
from .model import Block, Model, Pieces
from .paints import IRON, KEY, OAK, STONE, WALNUT, art, patch, planks, swapped
from .views import all_round, standing

POT = "VVUUUUUS SRRRRRRR .VUUUSS. .VUUUSS. ..UUSS.."
PLANTS = (
    """.....mj..... .mj..mji.jj. .mjj.jji.mji ..jji.ihjji. mj.ji.hjih.. jjjiihhih.ji .iijjhhhjjih
    ...iihghiih. ..ji.hg.h... .....hg.....""",
    """.....Q...... ....mji..... ....mji..... ....jwi..mi. .mi.mji..ji. .ji.mjh.jjh. .jjimjijih..
    ..iijwh..... ....mjh..... ....jih.....""",
    """....zz...... ...zxyz.ww.. .QQ.zy.wyww. QzQP.i..ww.. .PP..i.ji... ..ij.ijih... .mjjiihhjji.
    ..jihjihih.. ....hhgh....""",
    """.....m...... .m...mj...j. .mj..mj..ji. .mj.zji..ji. ..jzmji.jih. ..jjmjijzih. ..mjijhjih..
    ..jjijhjih.. ...jiihih... ...ihhhhg...""",
)
BLOOM = art(".UU. UzUU UUUU gUUg jhij .gh.")
PARASOL = """
    ......ww...... ....UwUUwU.... ..UUwwUUwwUS.. .UVwwUVUUwwUS. UVUwwUVUUw6USS UUwwwUUUUw66SS
    SS666SSSS665SS ......64...... ......64...... ......64...... ......64...... ......64......
    ......64...... ......64......
"""
SPOUT = """
    ......ww...... ....FwGGwF.... ...F..wG..F... ..G...wF...G.. ..F.33wF33.F.. ..336EwFE633..
    .F6EEEEEEEE4F. .G366wwww643G. .w.33444433.w. .F...3653...F. .G...3653...G. .F...3653...F.
    wGw.366543.wGw .w..w3333w..w.
"""


def pieces() -> Pieces:
    return {
        "plant": [{"south": _potted(art(each), at % 2 == 1)} for at, each in enumerate(PLANTS)],
        "bench": [_bench()],
        "flower_bed": [_flower_bed(petals) for petals in ("UyV", "QwQ", "ywE", "UQw")],
        "fountain": [all_round(fountain())],
        "garden_table": [all_round(garden_table())],
        "bush": [
            {"south": bush(seed, fruit)} for seed, fruit in enumerate(("", "U", "w", "", "Q"))
        ],
        "tree": [
            {"south": each}
            for each in (
                tree(0, "ghijm"),
                tree(1, "ghijm", "U"),
                fir(0),
                tree(2, "gghij"),
                tree(3, "hijlm"),
                fir(1),
            )
        ],
    }


def _potted(leaves: Canvas, glazed: bool) -> Canvas:
    pot = swapped(art(POT), "RSUV", "ABDF") if glazed else art(POT)
    return standing(Canvas(12, leaves.height + 5).paste(pot, 2, leaves.height).paste(leaves), 10)


def _bench() -> Model:
    bench = Model(2).legs(2, (6, 14), 2, IRON).pair((4, 6), (5, 6), (2, 8), IRON)
    slats = planks(7, 26, OAK.side, 3).transposed()
    bench.add(Block((2, 30), (7, 14), (2, 4), OAK, top=slats))
    bench.box((2, 30), (5, 7), (6, 8), OAK._replace(side=KEY["e"]))
    return bench.pair((1, 3), (7, 14), (5, 6), IRON).pair((1, 3), (13, 14), (0, 5), IRON)


def _flower_bed(petals: str) -> Model:
    soil = patch(28, 10, "W")
    for index in range(120):
        soil.rect(roll(28, "x", index), roll(10, "y", index), 2, 1, KEY["hhij"[index % 4]])
    bed = Model(2).add(Block((1, 31), (2, 14), (0, 3), WALNUT, top=soil))
    for index in range(8):
        bloom = swapped(BLOOM, "Uz", petals[index % 3] + ("x" if petals[index % 3] == "y" else "z"))
        bed.put(bloom, 4 + index * 10 // 3, 6 + index % 2 * 5, 3)
    return bed


def fountain() -> Model:
    pool = Canvas(24, 20).ellipse(0, 0, 24, 20, KEY["3"]).ellipse(0, 2, 24, 18, KEY["D"])
    pool.ellipse(3, 6, 18, 11, KEY["E"]).ellipse(5, 7, 14, 8, KEY["D"])
    basin = Block((1, 31), (4, 30), (0, 4), STONE, "round", pool, planks(30, 4, STONE.dark, 5))
    return Model(2, 2).add(basin).put(art(SPOUT), 16, 20, 4)


def garden_table() -> Model:
    table = Model().box((5, 11), (9, 13), (0, 1), IRON, "round").box((7, 9), (10, 12), (1, 5), IRON)
    return table.box((2, 14), (5, 14), (5, 6), OAK, "round").put(art(PARASOL), 8, 10, 6)
