from itertools import cycle

import pytest

import levelmill
from levelmill import GenerationError, ParameterError, UnplayableError, generate, prove
from levelmill.model.records import LevelRef
from levelmill.packs.building import write_pack
from levelmill.packs.index import PackOrder
from tests.support.checker_props import check_arrival, check_props, check_stairs, stairs_in

LARGE = {"stairs": {"size": [2, 2], "used_from": "south"}}
VARIANTS = [{}, {"props": LARGE}, {"wall_height": 3, "door_width": 2}]
OWN = {
    "caves": 'layout = "cave"\n[[steps]]\nkind = "traps"\n[[steps]]\nkind = "enemies"',
    "mazes": 'layout = "maze"\n[[steps]]\nkind = "scatter"\nrole = "actor"\ncount = 12',
    "houses": 'extends = "house"\n[[steps]]\nkind = "locks"',
    "towns": 'layout = "city"',
    "missions": 'layout = "mission"\n[[steps]]\nkind = "enemies"\n[params]\nrooms = 14',
    "wide": (
        'layout = "cave"\n[[steps]]\nkind = "route"\nplayer_width = 2\n'
        '[[steps]]\nkind = "traps"\n[[steps]]\nkind = "enemies"'
    ),
}


@pytest.fixture
def game(tmp_path):
    (tmp_path / "project.godot").touch()
    (tmp_path / "levelmill").mkdir()
    for name, text in OWN.items():
        (tmp_path / "levelmill" / f"{name}.toml").write_text(f"{text}\n[floors.2-]\n")
    return tmp_path


def follow(stairs, project=None):
    ref = LevelRef(**stairs["data"]["to"])
    return generate(ref.recipe, ref.seed, ref.params, project=project).to_dict()


def check_down_and_up(view, project=None):
    down = stairs_in(view)["stairs.down"]
    below = follow(down, project)
    up = stairs_in(below)["stairs.up"]
    assert below["params"]["floor"] == view["params"]["floor"] + 1
    check_stairs(view)
    check_stairs(below)
    check_arrival(down["data"]["arrival"], below, "stairs.up")
    check_arrival(up["data"]["arrival"], view, "stairs.down")
    return up


def test_the_depths_lead_down_and_back_up_to_safe_cells(seeds):
    for seed, more in zip(seeds(3, 200), cycle(VARIANTS)):
        view = generate("depths", seed, {"stairs": True, "floor": 1 + seed % 8, **more}).to_dict()
        check_down_and_up(view)
        if "props" in more:
            check_props(view, more["props"])


@pytest.mark.parametrize("recipe", OWN)
def test_a_games_own_floors_get_stairs_whatever_their_layout(recipe, game, seeds):
    for seed in seeds(1, 12):
        view = generate(recipe, seed, {"stairs": True}, project=game).to_dict()
        check_down_and_up(view, game)


def test_going_back_up_gives_the_same_level_with_the_values_that_were_asked_for():
    asked = {"stairs": "yes", "Rooms": 12, "loops": True, "traps": {"count": 1}}
    view = generate("depths", "crypt", asked).to_dict()
    below = follow(stairs_in(view)["stairs.down"])
    assert (below["params"]["rooms"], below["params"]["traps.count"]) == (12, 1)
    assert follow(stairs_in(below)["stairs.up"]) == view
    assert "loops" not in stairs_in(view)["stairs.down"]["data"]["to"]["params"]


def test_the_first_way_up_and_the_last_way_down_lead_out():
    params = {"stairs": True, "last_floor": 2}
    first, last = (
        stairs_in(generate("depths", 1, params | {"floor": n}).to_dict()) for n in (1, 2)
    )
    for stairs in (first["stairs.up"], last["stairs.down"]):
        assert (stairs["data"]["to"], stairs["data"]["arrival"]) == (None, None)
    assert last["stairs.up"]["data"]["to"]["params"] == params | {"floor": 1}
    with pytest.raises(ParameterError, match="'floor' is 3, but 'last_floor' is 2"):
        generate("depths", 1, params | {"floor": 3})


def test_a_floor_makes_only_its_two_neighbours():
    made = []

    @levelmill.step
    def note(level, depth: int = 1):
        made.append(depth)

    maze = levelmill.find_recipe("maze").layout
    recipe = levelmill.Recipe("tower", maze, [note], growth={"note.depth": levelmill.Growth(1)})
    generate(recipe, 1, {"stairs": True, "floor": 5})
    assert made == [5, 4, 6]


def test_stairs_to_a_floor_that_cannot_be_made_name_it(game):
    (game / "levelmill" / "bad.toml").write_text(
        'extends = "station"\n[floors.2]\nlocks.chain = 99\n'
    )
    with pytest.raises(GenerationError, match=r"stairs of floor 1 lead to floor 2.*'locks.chain'"):
        generate("bad", 1, {"stairs": True}, project=game)


def test_a_step_with_the_id_stairs_keeps_its_values(game):
    (game / "levelmill" / "old.toml").write_text(
        'layout = "cave"\n[[steps]]\nkind = "scatter"\nid = "stairs"\n[floors.1]\nstairs.count = 2'
    )
    assert len(generate("old", 1, project=game).objects) == 2


def test_the_proof_refuses_a_way_over_stairs_and_a_landing_out_of_reach():
    level = levelmill.Level(7, 3)
    level.add_room("hall", levelmill.Rect(1, 1, 5, 1))
    level.start, level.exit = (2, 1), (5, 1)
    up = level.add_object("stairs.up", (1, 1), data={"landing": [2, 1]})
    down = level.add_object("stairs.down", (5, 1), data={"landing": [4, 1]})
    prove(level)
    up.cell = (3, 1)
    with pytest.raises(UnplayableError, match=r"blocked by the stairs\.up"):
        prove(level)
    up.cell, down.data["landing"] = (1, 1), [5, 0]
    with pytest.raises(UnplayableError, match=r"landing of the stairs\.down"):
        prove(level)


@pytest.mark.parametrize(("params", "floors"), [({}, (1, 2)), ({"last_floor": 2}, None)])
def test_a_pack_holds_its_floors_and_follows_no_stairs_beyond(params, floors, game):
    made = set()
    order = PackOrder("mazes", [1], {"stairs": True, **params}, floors)
    warnings = write_pack(
        [order], game / "a.levelpack", project=game, progress=lambda name, _: made.add(name)
    )
    assert made == {"mazes, seed 1, floor 1", "mazes, seed 1, floor 2"}
    assert ["floor 3" in text for text in warnings] == ([True] if floors else [])


def test_in_a_side_view_the_player_lands_level_with_the_stairs(game):
    rows = ["#########", *["#.......#"] * 3, "+.......+", "#########"]
    files = {
        "rooms.txt": "[hall]\nturns = none\n" + "\n".join(rows) + "\n",
        "set.toml": 'rooms = ["rooms.txt"]\nproof = "doors"',
        "side.toml": 'layout = "dungeon"\n[params]\npieces = "set.toml"\nrooms = 3\n[floors.2]',
    }
    for name, text in files.items():
        (game / "levelmill" / name).write_text(text)
    view = generate("side", 1, {"stairs": True}, project=game).to_dict()
    check_down_and_up(view, game)
    assert all(each["facing"] in ("east", "west") for each in stairs_in(view).values())


def test_stairs_hold_a_level_ref_also_in_a_level_that_was_saved(tmp_path):
    level = generate("depths", 7, {"stairs": True, "rooms": 6})
    levelmill.save_level(level, tmp_path / "floor.level")
    for each in (level, levelmill.load_level(tmp_path / "floor.level")):
        to = {thing.kind: thing.data["to"] for thing in each.objects if "to" in thing.data}
        below = LevelRef("depths", "7", {"floor": 2, "rooms": 6, "stairs": True})
        assert to == {"stairs.up": None, "stairs.down": below}
        assert each.content_hash() == level.content_hash()
