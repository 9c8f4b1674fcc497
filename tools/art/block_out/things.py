"""The solid of each kind of door, object and actor. All face south."""

from pathlib import PurePosixPath

from .. import country, dungeon, furniture, gameplay, perils, props, town
from ..canvas import TILE, Canvas, picture
from ..dungeon.stonework import EFFIGY
from ..furniture import bathroom, garden, lounge, workshop
from ..furniture.model import Block, Model
from ..furniture.ornaments import VASE
from ..furniture.paints import (
    CREAM,
    CRIMSON,
    EBONY,
    FABRICS,
    IRON,
    KEY,
    MUSTARD,
    OAK,
    STEEL,
    STONE,
    WALNUT,
    Material,
    art,
    material,
    patch,
    planks,
)
from ..palette import PEACH, WOOD
from ..perils import figures
from .solids import SQUARE, STOREY, Boxes, bare, cut_out, from_model, lathed, lying, moved

MAX_VARIANTS = 3
# By kind, how high its sprite stands once it is turned.
LATHED = {
    **dict.fromkeys(("urn", "cauldron", "laundry_basket", "sacks", "rock", "toadstool"), 7),
    **dict.fromkeys(("barrel", "brazier", "bush", "plant", "mailbox"), 9),
    **dict.fromkeys(("floor_lamp", "coat_rack", "stalagmite", "haystack"), 14),
    **dict.fromkeys(("stump", "campfire", "sandcastle"), 5),
    **{"standing_stone": 19, "parasol": 19, "tent": 19, "street_lamp": 28, "tree": 36},
}
# By kind, how deep and how high its sprite stands once it is drawn out.
CUT_OUT = {
    "anvil": (6, 7),
    "armor_stand": (5, 15),
    "gravestone": (3, 8),
    "clothesline": (1, 15),
    "reeds": (0.5, 7),
    "candles": (1, 4),
    "medkit": (4, 4),
}
LYING = "rug round_rug doormat bath_mat bones rubble gold scuff_marks cobweb beach_towel doorstep"
# By kind, how far its sprite stands out from the wall, and the height of its middle.
HUNG = {
    **dict.fromkeys(("painting", "mirror", "notice_board", "tool_rack", "window"), (1, 14)),
    **dict.fromkeys(("wall_clock", "banner", "chains"), (1, 16)),
    **dict.fromkeys(("home_window", "home_window_flowers", "home_window_shutters"), (1, 13)),
    **dict.fromkeys(("shop_window", "guild_window", "museum_window"), (1, 13)),
    **{"medicine_cabinet": (3, 14), "vent": (1, 6), "torch": (3, 16), "shooter": (2, 8)},
}
CRACK = "...k. ...k. ..k.. .k... .k... ..k.. ..kk. ..k.k .k... .k... ..k.. ...k. ...k. ....k"
ENEMIES = "slime bat mushroom spider skeleton ghost imp slime_king bone_knight fire_golem"


def by_kind() -> dict[str, list[Boxes]]:
    sprites = _sprites()
    made = {kind: list(map(from_model, models)) for kind, models in _models().items()}
    for kind, height in LATHED.items():
        made[kind] = [_lathed(each, height) for each in sprites[kind]]
    for kind, (depth, height) in CUT_OUT.items():
        shapes = map(bare, sprites[kind])
        made[kind] = [cut_out(each, depth, up=height / each.height) for each in shapes]
    for kind in LYING.split():
        made[kind] = list(map(lying, sprites[kind]))
    for kind, (depth, middle) in HUNG.items():
        made[kind] = [_hung(bare(each), depth, middle) for each in sprites[kind]]
    for kind in ("home_porch", "shop_porch", "guild_porch", "museum_porch"):
        made[kind] = [_porch(bare(sprites[kind][0]))]
    made["garage_door"] = [moved(cut_out(bare(sprites["garage_door"][0]), 1, up=1.8), y=0.5)]
    made["cave_mouth"] = [moved(cut_out(bare(sprites["cave_mouth"][0]), 2), y=1)]
    made["trap.shooter"] = made.pop("shooter")
    made["wall.forest.tree"] = [made["tree"][0], made["tree"][1]]
    made["wall.forest.tree.pine"] = [made["tree"][2]]
    return made | _of_play(sprites) | _enemies()


def _sprites() -> dict[str, list[Canvas]]:
    """The variants of each, from the south."""
    found: dict[str, list[Canvas]] = {}
    for module in (furniture, dungeon, town, country, perils, gameplay, props):
        for path, sheet in module.sheets().items():
            kind, _, ending = PurePosixPath(path).stem.partition("-")
            if "perils/brazier" not in path and (not ending or ending.isdigit()):
                found.setdefault(kind, []).append(sheet)
    return {kind: variants[:MAX_VARIANTS] for kind, variants in found.items()}


def _lathed(sprite: Canvas, height: float) -> Boxes:
    shape = bare(sprite)
    return lathed(shape, up=height / shape.height, step=1 + shape.height // 12)


def _hung(shape: Canvas, depth: float, middle: float) -> Boxes:
    return moved(cut_out(shape, depth), y=depth / 2, z=middle - shape.height * SQUARE / 2)


def _porch(front: Canvas) -> Boxes:
    """Its upper part, above the door."""
    canopy = bare(front.cropped(0, 0, front.width, front.height * 7 // 10))
    across = min(1, 3 * TILE / canopy.width)
    return moved(cut_out(canopy, 6, across, min(SQUARE * across, 0.45)), y=3, z=19)


def _of_play(sprites: dict[str, list[Canvas]]) -> dict[str, list[Boxes]]:
    def first_frame(name: str, width: int = TILE, height: int = 24) -> Canvas:
        return sprites[name][0].cropped(0, 0, width, height)

    spikes = Model(2, 2)
    for x in range(3, 32, 6):
        for y in range(3, 32, 6):
            spikes.box((x, x + 1), (y, y + 1), (0, 2), STEEL)
    made = {name: cut_out(bare(first_frame(name)), 1.5) for name in ("key", "small_key", "seal")}
    made |= {name: _hung(bare(first_frame(name)), 2, 11) for name in ("switch", "airlock")}
    made |= {
        "hidden_key": cut_out(art("..w.. ..w.. wwwww ..w.. ..w.."), 1),
        "crack": _hung(art(CRACK), 0.2, 11),
        "emblem": cut_out(bare(sprites["emblem"][0]), 1),
        "sign": lying(sprites["sign"][0].transposed()),
        "road_arrow": lying(sprites["road_arrow"][0].transposed()),
        "exit": lying(first_frame("portal", 24)),
        "stairs.down": lying(sprites["stairs.down"][0].transposed()),
        "trap.spikes": from_model(spikes.box((1, 31), (1, 31), (-1, 0), IRON)),
        "trap.darts": lying(first_frame("plate", height=TILE)),
        "puzzle": cut_out(bare(first_frame("shrine")), 10),
        "puzzle.lever": cut_out(bare(first_frame("lever")), 4),
        "puzzle.brazier": _lathed(bare(sprites["brazier"][0]).cropped(0, 7, TILE, 7), 5),
        "flame": lathed(bare(first_frame("flame", height=TILE)), 0.8, step=2),
    }
    return {kind: [boxes] for kind, boxes in made.items()} | {"start": [], "dormer": []}


def _enemies() -> dict[str, list[Boxes]]:
    made = {}
    for name in ("stranger", *ENEMIES.split()):
        shape = picture(getattr(figures, name.upper()), figures.KEY)
        is_round = name in ("slime", "slime_king", "mushroom", "ghost")
        boxes = lathed(shape, up=0.8, step=2) if is_round else cut_out(shape, 5, up=0.8)
        made[f"enemy.{name}"] = [moved(boxes, z={"bat": 9, "ghost": 3}.get(name, 0))]
    return {"enemy": made.pop("enemy.stranger")} | made


def _models() -> dict[str, list[Model]]:
    """The furniture's own, and blocks for what is only a picture in 2D."""
    models = {
        kind: [piece for piece in variants[:MAX_VARIANTS] if isinstance(piece, Model)]
        for family in furniture.FAMILIES
        for kind, variants in family.pieces().items()
    }
    single = {
        "crate": workshop.crate(),
        "fountain": garden.fountain(),
        "garden_table": garden.garden_table(),
        "small_table": lounge.small_table(VASE),
        "shower": bathroom.stall(16),
        **_stonework(),
        **_joinery(),
    }
    people = {"person": [_person(cloth, at) for at, cloth in enumerate(FABRICS)]}
    return {k: v for k, v in models.items() if v} | {k: [v] for k, v in single.items()} | people


def _stonework() -> dict[str, Model]:
    pillar = Model().box((1, 15), (1, 15), (0, 2), STONE).box((1, 15), (1, 15), (23, STOREY), STONE)
    altar = Model().box((3, 13), (4, 12), (0, 6), STEEL).box((1, 15), (2, 14), (6, 8), STONE)
    throne = Model().box((2, 14), (2, 14), (0, 3), MUSTARD).box((4, 12), (5, 14), (3, 4), CRIMSON)
    throne.box((2, 14), (2, 4), (3, 15), MUSTARD).box((4, 12), (4, 5), (4, 13), CRIMSON)
    tomb = Model(1, 2).box((2, 14), (2, 30), (0, 5), STEEL)
    well = Model(2, 2).add(Block((3, 29), (3, 29), (0, 7), STONE, "round", patch(16, 16, "B")))
    return {
        "pillar": pillar.box((3, 13), (3, 13), (2, 23), STONE, "round"),
        "altar": altar.box((5, 11), (2, 14), (5, 8), CRIMSON),
        "throne": throne.pair((2, 4), (4, 14), (3, 6), MUSTARD),
        "sarcophagus": tomb.add(Block((1, 15), (1, 31), (5, 7), STEEL, top=art(EFFIGY))),
        "well": well.pair((3, 5), (15, 17), (7, 18), WALNUT).box(
            (1, 31), (8, 24), (18, 20), CRIMSON
        ),
        "chimney": Model()
        .box((4, 12), (4, 12), (0, 24), CRIMSON)
        .box((3, 13), (3, 13), (24, 25), IRON),
        "stairs.up": _steps(1, 4, STONE),
    }


def _joinery() -> dict[str, Model]:
    chest = Model().box((2, 14), (4, 13), (0, 4), WALNUT).box((2, 14), (4, 13), (4, 6), OAK)
    chest.pair((3, 5), (4, 13), (0, 6), IRON).box((7, 9), (13, 14), (3, 5), MUSTARD)
    boat = Model(2).box((3, 29), (3, 13), (0, 1), WALNUT).pair((1, 3), (4, 12), (0, 4), CREAM)
    boat.box((3, 29), (2, 3), (0, 4), CREAM).box((3, 29), (13, 14), (0, 4), CREAM)
    face = planks(16, 20, OAK.dark).frame(0, 0, 16, 20, WALNUT.side).rect(12, 10, 2, 1, KEY["z"])
    gate = Model().box((0, 16), (7, 9), (0, 1), IRON).box((0, 16), (7, 9), (9, 11), IRON)
    ladder = Model().pair((3, 4), (0, 2), (0, STOREY), WALNUT)
    for x in range(0, 16, 3):
        gate.box((x, x + 1), (7, 8), (1, 19), STEEL)
    for z in range(2, STOREY, 3):
        ladder.box((4, 12), (0, 1), (z, z + 1), OAK)
    lift = Model(2, 2).add(Block((0, 32), (0, 32), (-1, 0), MUSTARD, top=patch(26, 26, "3")))
    return {
        "chest": chest,
        "rowboat": boat.pair((9, 12), (3, 13), (2, 3), OAK),
        "door": Model().add(Block((0, 16), (7, 9), (0, 20), OAK, front=face, back=face.mirrored())),
        "door.locked": gate.box((0, 16), (7, 9), (19, 20), IRON),
        "stairs.up.flight": _steps(4, 16, OAK),
        "stairs.up.ladder": ladder,
        "stairs.up.lift": lift.pair((0, 2), (0, 2), (0, STOREY), IRON),
        "stairs.down.ladder": Model().add(
            Block((1, 15), (1, 15), (-1, 0), OAK, top=patch(10, 10, "k"))
        ),
        "stairs.down.lift": lift,
        "railing": Model().box((0, 16), (7, 9), (7, 8), WALNUT).pair((3, 5), (7, 9), (0, 7), OAK),
    }


def _steps(cells: int, count: int, made_of: Material) -> Model:
    flight, tread = Model(1, cells), cells * TILE // count
    for step in range(count):
        flight.box((0, TILE), (step * tread, (step + 1) * tread), (0, count - step), made_of)
    return flight


def _person(cloth: Material, number: int) -> Model:
    tone = (PEACH, WOOD[3], WOOD[1])[number % 3]
    skin, hair = Material(tone, tone, tone, tone), material(("aaab", "kk00", "xxyy")[number % 3])
    person = Model().pair((5, 7), (7, 9), (0, 6), EBONY).box((5, 11), (6, 10), (6, 11), cloth)
    person.pair((3, 5), (7, 9), (7, 11), cloth).pair((3, 5), (7, 9), (6, 7), skin)
    person.add(Block((6, 10), (6, 10), (11, 14), skin, front=art("k..k ....")))
    return person.box((6, 10), (6, 10), (14, 15), hair).box((6, 10), (5, 6), (12, 15), hair)
