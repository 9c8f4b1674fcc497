"""Side-view rooms never put rock before the exit."""

from pathlib import Path

import pytest

from levelmill import LAYOUTS, STEPS, Recipe, generate
from levelmill.analysis.regions import label_regions
from levelmill.importers.sets import read_piece_set
from levelmill.layouts.prefabs.piece_geometry import geometry_of
from levelmill.model.project import Project
from levelmill_bridge.rooms import with_fresh_rooms
from tests.support.room_scenes import WALL, layer, node, write_scene, write_tiles

POCKET_SET = Path(__file__).parent / "fixtures/corner_pocket/set.toml"
SIDE_VIEW = 'walls = "abut"\nproof = "doors"\n'
HALF = "-4, 0, 4, 0, 4, 4, -4, 4)"
COLLISIONS = {
    "full": "-4, -4, 4, -4, 4, 4, -4, 4)",
    "half": HALF,
    "one_way": HALF + "\n1:0/0/physics_layer_0/polygon_0/one_way = true",
}
DIAGONAL = ("########", "....####", "#...####", "####....", "########")


def is_joined(level):
    regions, _ = label_regions(level.walkable)
    cells = [level.start, level.exit, *(cell for door in level.doors for cell in door.cells)]
    return len({regions[y, x] for x, y in cells}) == 1


def test_a_door_that_rock_cuts_off_is_sealed(seeds):
    for seed in seeds(20, 200):
        level = generate("dungeon", seed, {"pieces": str(POCKET_SET), "rooms": 4})
        assert is_joined(level)
        assert sum("always sealed" in warning for warning in level.warnings) == 2


@pytest.mark.parametrize("portal", [".", "P"])
def test_the_exit_never_lies_in_a_closed_pocket(tmp_path, seeds, portal):
    room = f"[a]\n#########\n+.......+\n#########\n#{portal}#####{portal}#\n#########\n"
    (tmp_path / "a.txt").write_text(room)
    (tmp_path / "set.toml").write_text(SIDE_VIEW + 'rooms = ["a.txt"]')
    for seed in seeds(4, 40):
        assert is_joined(
            generate("dungeon", seed, {"pieces": str(tmp_path / "set.toml"), "rooms": 3})
        )


def test_the_main_space_is_the_largest_though_a_pocket_has_more_doors(tmp_path):
    (tmp_path / "a.txt").write_text("[a]\n#+#######\n+.#.....+\n###.....#\n#########\n")
    (tmp_path / "set.toml").write_text(SIDE_VIEW + 'rooms = ["a.txt"]')
    assert usable_doors(Project(tmp_path), "set.toml") == ["east"]


def usable_doors(project, name):
    rules = with_fresh_rooms(lambda: read_piece_set(project.find_file(f"res://{name}")))
    (piece,) = rules.pieces
    doors = zip(piece.connectors, geometry_of(piece, rules).usable, strict=True)
    return sorted(door.facing for door, is_usable in doors if is_usable)


@pytest.fixture(scope="module")
def scenes(godot, tmp_path_factory):
    """For each kind of collision, a room whose two halves touch only at a corner."""
    root = tmp_path_factory.mktemp("side")
    (root / "project.godot").write_text("config_version=5\n")
    walls = {(x, y): WALL for y, row in enumerate(DIAGONAL) for x, c in enumerate(row) if c == "#"}
    for name, points in COLLISIONS.items():
        write_tiles(root / name)
        tiles = root / name / "tiles.tres"
        tiles.write_text(tiles.read_text().replace(HALF, points))
        write_scene(root / name / "room.tscn", node("Room", parent=""), layer("Tiles", walls))
        (root / f"{name}.toml").write_text(f'{SIDE_VIEW}rooms = ["{name}"]\n[doors]\ngaps = true')
    (root / "all.toml").write_text(f"{SIDE_VIEW}rooms = {list(COLLISIONS)}\n[doors]\ngaps = true")
    with_fresh_rooms(lambda: read_piece_set(Project(root).find_file("res://all.toml")))
    return Project(root)


def test_whole_tiles_are_rock_but_slopes_and_one_way_platforms_are_not(scenes):
    doors = {name: usable_doors(scenes, f"{name}.toml") for name in COLLISIONS}
    assert doors == {"full": ["west"], "half": ["east", "west"], "one_way": ["east", "west"]}


def test_the_cells_show_the_way_between_two_slopes(scenes):
    assert is_joined(
        generate("dungeon", 1, {"pieces": "res://half.toml", "rooms": 3}, project=scenes)
    )


def test_no_key_lies_in_a_closed_pocket(tmp_path, seeds):
    room = "[a]\n#########\n+.......+\n#.......#\n#########\n#.......#\n#.......#\n#########\n"
    (tmp_path / "a.txt").write_text(room)
    (tmp_path / "set.toml").write_text(SIDE_VIEW + 'rooms = ["a.txt"]')
    params = {
        "pieces": str(tmp_path / "set.toml"),
        "rooms": 6,
        "locks.chain": 2,
        "locks.treasure": 0,
    }
    for seed in seeds(6, 60):
        level = generate(Recipe("locked", LAYOUTS["dungeon"], [STEPS["locks"]]), seed, params)
        regions, _ = label_regions(level.walkable)
        home = regions[level.start[::-1]]
        keys = [thing for thing in level.objects if thing.gives]
        assert keys and all(home in regions[key.rect.grown(1).slices] for key in keys)
