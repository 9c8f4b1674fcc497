import pytest

from levelmill import SideView, generate, save_level
from levelmill.model.records import Shape
from tests.support.godot import cases_in
from tests.support.manual import examples
from tests.support.side_view import drawn

PICTURES = {
    "course": r"""
        ..............................
        ..............................
        ............................E.
        .........................#####
        ...====H......................
        .......H......................
        .......H......................
        .......H...........##.........
        .S.....H../#\..^...##..*......
        #################.############
    """,
    "gate": """
        .....#....
        .....D....
        .S.k.D..E.
        ##########
    """,
    "ledge": """
        ..........
        ........E.
        .......###
        .......###
        .......###
        .......###
        .S.2...###
        ##########
    """,
}
FEATURES = ["ladders", "spikes", "drops", "lava", "slopes", "springs"]
IN_PIXELS = {
    "tile_size": 64,
    "gravity": 2100,
    "jump_speed": 725,
    "run_speed": 300,
    "acceleration": 1800,
    "max_fall_speed": 700,
    "jump_cut": 0.6,
    "body": [42.5, 54.5],
    "ticks": 120,
}
DESIGNS = [
    {"direction": "up", "difficulty": 0.9},
    {"movement": IN_PIXELS},
    {"direction": "down", "movement": {"drop_through": True}},
    {"jump_height": 4, "jump_length": 6, "movement": {"body": [0.8, 1.7], "acceleration": 40}},
]


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    folder = tmp_path_factory.mktemp("side_view")
    for name, picture in PICTURES.items():
        level = drawn(picture, SideView(drop_through=True))
        if name == "course":
            level.add_object("checkpoint", (13, 8))
            level.shapes = [Shape([(0, 0.5), (1, 0.5), (1, 1), (0, 1)], [(28, 8), (29, 8)])]
        for thing in level.objects:
            thing.kind = "ability.double_jump" if thing.kind == "double_jump" else thing.kind
        for door in level.doors:
            door.kind, door.facing = "door.locked", "east"
        level.layer("walls").paint(~level.walkable, "wall")
        save_level(level, folder / f"{name}.save")
    return {"folder": str(folder)}


@pytest.mark.parametrize("case", cases_in("side_view.gd"))
def test_side_view(game, given, case):
    game.run("side_view.gd", case, given, fast=True)


def test_enemies_find_and_follow_a_way_through_generated_levels(game, tmp_path, seeds):
    for seed in seeds(2, 16):
        params = {"rooms": 6, "features": FEATURES, **DESIGNS[seed % len(DESIGNS)]}
        save_level(generate("platformer", seed, params), tmp_path / f"{seed}.save")
    game.run("side_view.gd", "cross_levels", {"folder": str(tmp_path)}, fast=True, seconds=900)


def test_the_manuals_player_runs_jumps_and_comes_back_from_a_fall(game):
    (script,) = (code for code in examples("guides/side-view", "gdscript") if "extends" in code)
    game.run("side_view.gd", "play_example", {"script": script}, fast=True)
