"""`example` makes playable levels that keep a sample's rules and look like it."""

import json
import re
import shutil
from collections import Counter
from itertools import pairwise

import pytest
from click.testing import CliRunner

from levelmill import LAYOUTS, STEPS, LevelmillError, Recipe, generate
from levelmill_bridge.cli import commands
from levelmill_bridge.rooms import with_fresh_rooms
from tests.support import example_checker as checker
from tests.support import tiled_maps
from tests.support.checker import check_level
from tests.support.example_checker import check_example, grid_of_text, names_of, pairs, windows
from tests.support.example_samples import (
    CORRIDORS,
    FILES,
    HALF,
    RECIPES,
    ROOMS,
    USUAL,
    write_project,
)

GRIDS = {name: grid_of_text(text) for name, text in FILES.items()}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    write_project(folder)
    return folder


def view_of(recipe, seed, params=None, project=None):
    return json.loads(generate(recipe, seed, params, project=project).to_json())


def like(project, name, seed=1, samples=("rooms",), floor=".$", shares=True):
    """The level of one of RECIPES, once it has been checked, and its characters."""
    view = view_of(f"like_{name}", seed, project=project)
    made = names_of(view)
    check_example(view, made, [GRIDS[each] for each in samples], floor.__contains__, shares=shares)
    return view, made


def refusal(project, **params):
    with pytest.raises(LevelmillError) as caught:
        generate("example", 1, USUAL | params, project=project)
    return caught.value.message


@pytest.mark.parametrize(
    ("name", "floor"), [("rooms", ".$"), ("maze", "."), ("islands", ".s="), ("huts", ".")]
)
def test_levels_keep_the_pairs_and_shares_of_their_sample_and_differ(project, seeds, name, floor):
    params = {"sample": f"{name}.txt", "walkable": floor, "width": 36, "height": 24}
    levels = []
    for seed in seeds(2, 200):
        view = view_of("example", seed, params, project)
        check_level(view)
        check_example(view, made := names_of(view), [GRIDS[name]], floor.__contains__)
        assert set(made.values()) == set(GRIDS[name].values())
        levels.append(made)
    for one, other in pairwise(levels):
        # Any two mazes share their posts and crossings, which are half of their cells.
        least = len(one) // (16 if name == "maze" else 8)
        assert sum(one[cell] != other[cell] for cell in one) > least


def test_a_sample_of_two_tiles_gives_its_shapes_and_not_noise(project):
    view = view_of("example", 3, {"sample": "maze.txt", "width": 31, "height": 21}, project)
    assert windows(names_of(view), 2, 2) <= windows(GRIDS["maze"], 2, 2)


def test_short_corridors_do_not_become_a_level_of_long_ones(tmp_path):
    (tmp_path / "s.txt").write_text(CORRIDORS)
    made = names_of(view_of("example", 0, {"sample": tmp_path / "s.txt", "walkable": ".,+"}))
    columns = ("".join(made[x, y] for y in range(32)) for x in range(48))
    assert sum("," * 12 in column for column in columns) <= 2


def test_with_no_sample_it_has_rooms_in_which_the_steps_work(seeds):
    steps = [STEPS[name] for name in ("locks", "rewards", "enemies")]
    for seed in seeds(2, 200):
        view = view_of(Recipe("game", LAYOUTS["example"], steps), seed)
        check_level(view)
        assert len(view["rooms"]) > 2
        assert view["locks"]
        assert view["actors"]
        assert all(name.startswith(("wall", "floor", "water")) for name in names_of(view).values())


def test_fixed_cells_have_their_tiles(project):
    _, made = like(project, "fixed")
    assert made[20, 10] == "~"
    assert {made[x, y] for x in range(4, 10) for y in range(4, 7)} <= {".", "$"}
    assert {made[x, y] for x in range(12, 15) for y in range(12, 15)} == {"#"}


def test_the_border_is_as_asked_or_else_as_the_samples(project):
    def rim(made):
        return {tile for (x, y), tile in made.items() if x in (0, 29) or y in (0, 19)}

    assert rim(like(project, "border", samples=["huts"], floor=".T")[1]) == {"."}
    assert rim(like(project, "ends")[1]) == {"#"}
    assert "." in rim(names_of(view_of("example", 1, USUAL | {"border": "any"}, project)))


def test_the_start_and_the_exit_are_where_they_were_asked(project, seeds):
    for seed in seeds(1, 50):
        view, _ = like(project, "ends", seed)
        assert (view["start"], view["exit"]) == ([27, 2], [2, 17])


def test_counts_are_exact(project, seeds):
    for seed in seeds(1, 50):
        counts = Counter(like(project, "counts", seed)[1].values())
        assert (counts["$"], counts["~"]) == (7, 0)


def test_a_half_painted_map_keeps_what_is_painted(project, seeds):
    for seed in seeds(1, 50):
        _, made = like(project, "fill", seed)
        assert all(mark in ("?", made[cell]) for cell, mark in grid_of_text(HALF).items())


def test_a_plan_keeps_its_floor_and_its_rooms(project):
    view, _ = like(project, "plan", shares=False)
    house = view_of("house", 1, {"width": 30, "height": 20, "shape": "rectangle"})
    assert view["walkable"] == house["walkable"]
    assert [room["kind"] for room in view["rooms"]] == [room["kind"] for room in house["rooms"]]


def test_a_plan_that_the_rules_cannot_draw_is_followed_as_nearly_as_they_allow(project):
    params = {"sample": "huts.txt", "plan": "cave", "width": 40, "height": 30}
    level = generate("example", 2, params, project=project)
    view = json.loads(level.to_json())
    check_example(view, names_of(view), [GRIDS["huts"]], ".".__eq__, shares=False)
    assert "cells differ" in level.warnings[0]


def test_larger_patterns_are_all_the_samples(project):
    assert windows(like(project, "patterns")[1], 3, 3) <= windows(GRIDS["rooms"], 3, 3)


def test_turns_and_mirrors_add_their_pairs_and_no_others(project):
    huts = GRIDS["huts"]
    flips = [{(a * x, b * y): t for (x, y), t in huts.items()} for a in (1, -1) for b in (1, -1)]
    images = flips + [{(y, x): tile for (x, y), tile in each.items()} for each in flips]
    view = view_of("like_turns", 1, project=project)
    check_example(view, names_of(view), images, ".".__eq__)
    assert pairs(names_of(view)) - pairs(huts)


def test_forbidden_pairs_never_appear(project):
    assert (2, "~", "~") not in pairs(like(project, "forbidden")[1])
    assert (2, "~", "~") in pairs(like(project, "ends")[1])


def test_a_forbidden_square_forbids_only_itself(project, tmp_path):
    (tmp_path / "no.txt").write_text("#.#\n#.#\n#.#\n")
    params = USUAL | {"pattern_size": 3, "forbidden": tmp_path / "no.txt"}
    found = windows(names_of(view_of("example", 1, params, project)), 3, 3)
    assert (3, *"#.##.##.#") not in found
    assert (3, *"###...###") in found


def test_several_samples_all_count(project):
    _, made = like(project, "several", samples=["rooms", "huts"])
    assert {"#", "r"} <= set(made.values())


def test_tiles_that_share_a_neighbour_may_share_all(tmp_path):
    (tmp_path / "s.txt").write_text(".......\n.ab.cb.\n.......\n.cd....\n.......\n")
    params = {
        "sample": tmp_path / "s.txt",
        "walkable": ".",
        "fixed": {"a": [[5, 5]], "d": [[6, 5]]},
    }
    assert "'fixed' can't be kept" in refusal(tmp_path, **params)
    assert names_of(view_of("example", 1, USUAL | params | {"infer_pairs": True}))[6, 5] == "d"


def test_a_structure_that_the_samples_edge_cuts_off_is_warned_of(tmp_path):
    rows = ["." * 20, "abbb" + "." * 16, "." * 20, "....T....." * 2, "." * 20]
    (tmp_path / "s.txt").write_text("\n".join(rows))
    level = generate("example", 1, {"sample": tmp_path / "s.txt", "width": 20, "height": 20})
    assert "fit nowhere" in level.warnings[0]


@pytest.mark.parametrize("name", RECIPES)
def test_the_command_line_sets_all_that_a_recipe_can(project, name):
    values = USUAL | RECIPES[name]
    typed = {k: ",".join(map(str, v)) if isinstance(v, list) else v for k, v in values.items()}
    sets = [f"--set={k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in typed.items()]
    run = CliRunner().invoke(
        commands, ["generate", "example", *sets, f"--project={project}", "-o-"]
    )
    assert run.exit_code == 0, run.stderr
    assert names_of(json.loads(run.stdout)) == names_of(view_of(f"like_{name}", 0, None, project))


def test_a_tile_with_no_neighbour_is_shown(tmp_path):
    (tmp_path / "t.txt").write_text("ab\nab\n")
    message = refusal(tmp_path, sample=tmp_path / "t.txt", walkable="a")
    assert "The tile 'b' at (1, 0) of res://t.txt has no neighbour on its east." in message
    assert message.endswith("    a [b] >\n    a  b")


def test_a_sample_that_only_gives_one_hall_is_refused_and_can_be_accepted(tmp_path):
    (tmp_path / "s.txt").write_text("1--2\n|..!\n|..!\n3__4\n")
    params = {"sample": tmp_path / "s.txt", "walkable": "."}
    message = refusal(tmp_path, **params)
    assert "where the sample has 25%" in message
    assert "has no neighbour on its" in message
    share = float(re.search(r"'floor_share' to (\d\.\d+)", message)[1])
    assert generate("example", 1, USUAL | params | {"floor_share": share}).walkable.mean() > 0.8


@pytest.mark.parametrize(
    ("params", "said"),
    [
        ({"walkable": "x"}, "In 'walkable': Unknown tile 'x'. Choose from: #, $, ."),
        ({"fixed": {"~": [[5, 5]], "#": [[6, 5]]}}, "'fixed' can't be kept: at ("),
        ({"fixed": {"~": [[30, 5]]}}, "(30, 5) lies outside the level's 30x20 cells"),
        ({"fixed": {"~": [[1, 2, 3]]}}, "neither [x, y] nor"),
        ({"fixed": {"#": [[9, 0, 1, 20]]}, "start": [3, 3], "exit": [20, 3]}, "cut the floor"),
        ({"start": [0, 0], "border": "#"}, "'start' can't be kept"),
        ({"counts": {"$": [5, 2]}}, "'$' needs a count or [min, max]"),
        ({"counts": {"$": 100}, "width": 12, "height": 10}, "'counts' asks for 100 of '$'"),
        ({"fill": "huts.txt"}, "the tile at (1, 1) is not in the sample"),
        ({"sample": "twins.txt", "walkable": "~"}, "only one kind of tile"),
        ({"walkable": "$"}, "No two cells of floor lie side by side"),
        ({"width": 600, "height": 600}, "over the limit"),
        ({"maps": "cellar"}, "In 'maps': Unknown node, level or layer 'cellar'"),
    ],
)
def test_a_request_that_cannot_work_is_told_why(project, params, said):
    assert said in refusal(project, **params)


@pytest.mark.parametrize(
    "saved",
    [
        ROOMS.replace("\n", "\r\n").encode("utf-16"),
        ROOMS.replace("\n", "  \n").encode("utf-8-sig"),
        ("\n\n" + re.sub("(?m)^", "    ", ROOMS) + "\n").encode(),
    ],
)
def test_a_text_sample_is_the_same_however_it_was_saved(project, tmp_path, saved):
    (tmp_path / "s.txt").write_bytes(saved)
    made = view_of("example", 1, USUAL | {"sample": tmp_path / "s.txt"})
    assert names_of(made) == names_of(view_of("example", 1, USUAL, project))


def test_spaces_are_tiles_and_names_can_be_given(tmp_path):
    (tmp_path / "s.txt").write_text(FILES["maze"].replace(".", " "))
    params = {"sample": tmp_path / "s.txt", "width": 15, "height": 11, "names": {"#": "wall"}}
    assert set(names_of(view_of("example", 1, params)).values()) == {"wall", " "}


def test_a_tiled_maps_layers_count_together_and_its_flipped_tiles_stay(tmp_path):
    tiled_maps.write_pictures(tmp_path)
    wall, flipped = tiled_maps.WALL, tiled_maps.WALL | tiled_maps.FLIP_X
    walls = {(2, 3): wall, (3, 3): flipped, (5, 5): wall, (6, 5): flipped}
    tiled_maps.write_map(tmp_path / "s.tmj", tiled_maps.tile_layer("Walls", walls))
    view = view_of("example", 1, {"sample": tmp_path / "s.tmj", "width": 20, "height": 20})
    floor = {(x, y): (0, 0, 0, 0) for x in range(9) for y in range(1, 7)}
    above = {cell: (0, 1, 0, 4096 * (gid == flipped)) for cell, gid in walls.items()}
    made = checker.art_of(view)
    check_example(view, made, [checker.stacked([floor, above])], lambda stack: len(stack) == 1)
    assert ((0, 0, 0, 0), (0, 1, 0, 4096)) in made.values()


FLOORS = [(0, 4), (1, 4), (2, 4), (3, 4), (6, 3), (5, 3)]


@pytest.mark.full
@pytest.mark.parametrize("scene", ["sample", "sample_layers"])
def test_other_peoples_scenes(godot, samples, tmp_path, seeds, scene):
    shutil.copytree(samples / "wfc/tiny_dungeon", tmp_path / "tiny_dungeon")
    (tmp_path / "project.godot").write_text("config_version=5\n")
    text = (tmp_path / f"tiny_dungeon/{scene}.tscn").read_text("utf-8")
    if scene == "sample":
        numbers = json.loads("[{}]".format(re.search(r"Int32Array\((.*)\)", text)[1]))
        rows = zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
        sample = {(at & 0xFFFF, at >> 16): ((0, a >> 16, b & 0xFFFF, 0),) for at, a, b in rows}
    else:
        sample = checker.stacked(map(checker.tiles_in, re.findall(r'Array\("(.*)"', text)[:2]))
    params = {"sample": f"res://tiny_dungeon/{scene}.tscn", "width": 64, "height": 64}
    params["walkable"] = [f"{x}:{y}" for x, y in FLOORS]
    for seed in seeds(3, 200):
        view = with_fresh_rooms(lambda seed=seed: view_of("example", seed, params, tmp_path))
        made = checker.art_of(view)
        check_example(view, made, [sample], lambda stack: stack[0][1:3] in FLOORS)
        assert len(set(made.values())) >= 0.9 * len(set(sample.values()))


def test_other_peoples_tiled_map(samples, seeds):
    path = samples / "formats/tiled/tiled_csv.tmx"
    ids = re.search(r'(?s)"csv">(.*?)<', path.read_text("utf-8"))[1].split(",")
    cells = ((at, int(gid) - 1) for at, gid in enumerate(ids) if int(gid))
    sample = {(at % 100, at // 100): ((0, tile % 14, tile // 14, 0),) for at, tile in cells}
    for seed in seeds(3, 200):
        view = view_of("example", seed, {"sample": path, "walkable": "6:2", "empty": "skip"})
        check_example(view, checker.art_of(view), [sample], lambda stack: stack[0][1:3] == (6, 2))


def test_other_peoples_ldtk_project(samples, seeds):
    path = samples / "formats/ldtk/Typical_TopDown_example.ldtk"
    levels = json.loads(path.read_text("utf-8"))["levels"]
    layers = (each for level in levels for each in level["layerInstances"] if each["intGridCsv"])
    grids = [
        {divmod(at, e["__cWid"])[::-1]: bool(value) for at, value in enumerate(e["intGridCsv"])}
        for e in layers
    ]
    for seed in seeds(3, 200):
        view = view_of("example", seed, {"sample": path})
        made = {cell: name == "wall" for cell, name in names_of(view).items()}
        check_example(view, made, grids, lambda is_wall: not is_wall)
        assert len(checker.art_of(view)) > 0.95 * len(made)
