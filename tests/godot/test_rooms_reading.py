"""Godot describes room scenes, in a project without the add-on."""

import shutil

import pytest

from levelmill import ContentError, generate
from levelmill.importers.formats.godot import (
    CACHE_FOLDER,
    StaleRoomsError,
    check_scenes,
    read_scene,
)
from levelmill.importers.guess import guess_set
from levelmill.importers.sets import read_piece_set
from levelmill.model.project import Project
from levelmill_bridge.godot.engine import GodotError
from levelmill_bridge.rooms import describe_scenes, with_fresh_rooms
from tests.importers.rooms import cells, doors
from tests.support.godot import ROOT
from tests.support.room_conventions import CONVENTIONS, write_conventions
from tests.support.room_scenes import (
    ROOM,
    RUG,
    layer,
    node,
    tile_data,
    tiles_of,
    write_room,
    write_scene,
    write_tiles,
)

TELLTALE = """extends Node2D
enum Side { NORTH_SIDE, EAST_SIDE }
@export var side := Side.EAST_SIDE
@export var wide := 2
func %s() -> void:
\tFileAccess.open("res://ran.txt", FileAccess.WRITE)
"""


def write_scenes(folder):
    write_tiles(folder)
    (folder / "door.gd").write_text(TELLTALE % "_init", "utf-8")
    (folder / "autoload.gd").write_text(TELLTALE % "_enter_tree", "utf-8")
    door = node("Door", "Marker2D", 'script = ExtResource("door")', parent="")
    write_scene(folder / "door.tscn", door, door="door.gd")
    write_room(
        folder / "base.tscn",
        layer("Rugs", {(0, 0): RUG}, "position = Vector2(18, 7)", "z_index = 2"),
        layer("Notes", {(1, 1): RUG}, "visible = false"),
        node("Way", 'instance=ExtResource("door")', "position = Vector2(28, 4)", "wide = 3"),
        node("Edge", "Line2D", "position = Vector2(0, 8)", "points = PackedVector2Array(0,0,0,16)"),
        door="door.tscn",
    )
    write_scene(
        folder / "heir.tscn",
        node("Heir", 'instance=ExtResource("base")', "metadata/weight = 3", parent=""),
        node("Rugs", "", tile_data({(0, 0): RUG, (1, 0): RUG})),
        node("Extra", "Marker2D", "position = Vector2(4, 4)", parent="Way"),
        base="base.tscn",
    )
    old = ['tile_set = ExtResource("tiles")', "format = 2", "visible = false"]
    old += ['layer_0/name = "Low"', "layer_0/tile_data = PackedInt32Array(0, 0, 0, 1, 0, 0)"]
    old += ['layer_1/name = "High"', "layer_1/tile_data = PackedInt32Array(65536, 65536, 0)"]
    top = node("All", parent="")
    write_scene(folder / "old.tscn", top, node("A", "TileMap", *old), node("B", "TileMap", *old))
    halls = [(node(name), layer("Walls", tiles_of(ROOM), parent=name)) for name in ("Hall", "Den")]
    write_scene(folder / "twins.tscn", top, *halls[0], *halls[1])
    parts = [(node(n), layer(f"{n}Tiles", tiles_of(ROOM), parent=n)) for n in ("Back", "Front")]
    write_scene(folder / "grouped.tscn", top, *parts[0], *parts[1])
    write_conventions(folder)


@pytest.fixture(scope="module")
def described(godot, tmp_path_factory):
    root = tmp_path_factory.mktemp("rooms é")
    settings = 'config_version=5\n[autoload]\nTelltale="*res://rooms/autoload.gd"\n'
    (root / "project.godot").write_text(settings, "utf-8")
    write_scenes(root / "rooms")
    files = [Project(root).find_file(str(each)) for each in (root / "rooms").glob("*.tscn")]
    with_fresh_rooms(lambda: check_scenes(files))
    return root


@pytest.fixture
def project(described, tmp_path):
    return shutil.copytree(described, tmp_path / "moved")


def rooms_in(root, name):
    return read_scene(Project(root).find_file(f"res://rooms/{name}.tscn"))


def edit(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new))


def test_layers_keep_their_places_and_what_their_tiles_say(described):
    (room,) = rooms_in(described, "base")
    tiles, rugs, notes = room.layers
    assert len(tiles.rows) == 35
    assert [each.tile for each in tiles.traits if each.physics] == [(0, 1, 0, 0)]
    assert rugs.rows.tolist() == [[2, 1, 0, 2, 0, 0]]
    assert (rugs.style.offset, rugs.style.z_index) == ((2, -1), 2)
    assert rugs.traits[0].properties == {"feel": "soft"}
    assert notes.style is None


def test_other_nodes_are_marks_with_their_exported_values(described):
    way, edge = rooms_in(described, "base")[0].marks
    assert (way.name, way.type, way.points) == ("Way", "Marker2D", ((3.5, 0.5),))
    assert way.properties == {"side": "east_side", "wide": 3, "scene": "door"}
    assert (edge.shape, edge.points) == ("line", ((0, 1), (0, 3)))


def test_no_script_of_the_game_runs(described):
    assert not (described / "ran.txt").exists()


def test_an_inherited_scene_has_its_bases_nodes_and_its_own_changes(described):
    (room,) = rooms_in(described, "heir")
    assert [len(each.rows) for each in room.layers] == [35, 2, 1]
    assert [each.origin for each in room.marks] == ["Way", "Way/Extra", "Edge"]
    assert room.marks[1].points == ((4, 1),)
    assert room.properties == {"weight": 3}


def test_hidden_tile_maps_are_rooms_with_their_layers(described):
    first, second = rooms_in(described, "old")
    assert (first.name, second.name) == ("old/A", "old/B")
    assert [(each.style.name, len(each.rows)) for each in first.layers] == [("Low", 2), ("High", 1)]


def test_groups_of_layers_are_told_from_rooms(described):
    assert [room.name for room in rooms_in(described, "twins")] == ["twins/Hall", "twins/Den"]
    assert [len(room.layers) for room in rooms_in(described, "grouped")] == [2]


def set_of(root, rooms, rules=None):
    """By these rules, or else by the guess."""
    game = Project(root)
    text = f'rooms = "{rooms}"\n{rules}' if rules else guess_set([game.find_file(rooms)])
    (root / "set.toml").write_text(text, "utf-8")
    return with_fresh_rooms(lambda: read_piece_set(game.find_file("res://set.toml")))


@pytest.mark.parametrize("is_guessed", [False, True])
@pytest.mark.parametrize("name", CONVENTIONS)
def test_each_convention_gives_the_same_room(described, name, is_guessed):
    rules = None if is_guessed else CONVENTIONS[name]
    piece_set = set_of(described, f"res://rooms/{name}.tscn", rules)
    (piece,) = piece_set.pieces
    assert piece_set.warnings == ()
    assert cells(piece) == ["#######", "##....#", "#.....#", "#.....#", "#######"]
    assert [door[:3] for door in doors(piece)] == [
        ("east", 6, 2),
        ("north", 3, 0),
        ("south", 3, 4),
        ("west", 0, 2),
    ]


@pytest.mark.parametrize("name", ["untiled", "unseen"])
def test_without_tiles_all_bodies_are_solid_but_doors_and_those_that_move(described, name):
    (piece,) = read_piece_set(Project(described).find_file(f"res://rooms/{name}.toml")).pieces
    assert cells(piece) == ["####.####", *["#.......#"] * 3, "#.....#.#", "#.......#", "#########"]
    assert [door[1:3] for door in doors(piece)] == [(8, 3), (4, 0), (4, 6), (0, 3)]


def test_the_guess_writes_down_the_cell_size_that_it_chose(described):
    assert "cell_size = 2 " in guess_set([Project(described).find_file("res://rooms/untiled.tscn")])


def test_a_room_that_only_a_script_paints_is_said_to_be_so_and_a_crate_is_no_room(described):
    with pytest.raises(ContentError, match="Nothing is painted on Floor, and what a script paints"):
        read_piece_set(Project(described).find_file("res://rooms/scripted.tscn"))
    with pytest.raises(ContentError, match="no collision shapes that enclose a floor"):
        read_piece_set(Project(described).find_file("res://rooms/crate.tscn"))


@pytest.mark.full
def test_one_scene_that_cannot_be_used_never_stops_the_others(project):
    edit(project / "rooms/heir.tscn", b"[node", b"<<<[node")
    edit(project / "rooms/twins.tscn", b"tiles.tres", b"gone.tres")
    rules = 'take = ["base", "heir", "twins", "door"]\nskip = "door"\ndoors.gaps = true'
    piece_set = set_of(project, "res://rooms/*.tscn", rules)
    assert [piece.name for piece in piece_set.pieces] == ["base"]
    unloaded, incomplete = piece_set.warnings
    assert "can't load res://rooms/heir.tscn" in unloaded
    assert "needs res://rooms/gone.tres" in incomplete
    shutil.copyfile(project / "rooms/tiles.tres", project / "rooms/gone.tres")
    with pytest.raises(StaleRoomsError):
        rooms_in(project, "twins")


@pytest.mark.parametrize("changed", ["heir.tscn", "base.tscn", "tiles.tres", "door.gd"])
def test_a_change_to_anything_that_a_room_needs_makes_it_stale(project, changed):
    edit(project / "rooms" / changed, b"\n", b"\n\n")
    with pytest.raises(StaleRoomsError, match="levelmill import") as stale:
        rooms_in(project, "heir")
    assert stale.value.scenes == ["res://rooms/heir.tscn"]


def test_a_changed_room_is_read_again_with_no_manual_step(project):
    edit(project / "rooms/base.tscn", b"wide = 3", b"wide = 5")
    (room,) = with_fresh_rooms(lambda: rooms_in(project, "heir"))
    assert room.marks[0].properties["wide"] == 5


def test_a_checkout_with_windows_line_ends_has_the_same_cache(described, project):
    for pattern in ("rooms/*.t*", "rooms/*.gd", f"{CACHE_FOLDER}/rooms/*"):
        for path in project.glob(pattern):
            edit(path, b"\n", b"\r\n")
    assert rooms_in(project, "heir") == rooms_in(described, "heir")
    describe_scenes(project, ["res://rooms/heir.tscn"])
    cached = f"{CACHE_FOLDER}/rooms/heir.tscn.json"
    assert (project / cached).read_bytes() == (described / cached).read_bytes()


def test_an_exported_game_trusts_its_cache(described, project):
    shutil.rmtree(project / "rooms")
    (project / "project.godot").unlink()
    assert rooms_in(project, "heir") == rooms_in(described, "heir")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda rooms: edit(rooms / "heir.tscn", b"[node", b"<<<[node"), "can't load res://rooms"),
        (lambda rooms: (rooms / "tiles.png").unlink(), "needs res://rooms/tiles.png"),
    ],
)
def test_a_room_that_godot_cannot_load_is_named(project, damage, message):
    damage(project / "rooms")
    with pytest.raises(ContentError, match=message):
        with_fresh_rooms(lambda: rooms_in(project, "heir"))


def test_without_godot_a_stale_room_is_named(project, monkeypatch):
    edit(project / "rooms/heir.tscn", b"= 3", b"= 4")
    monkeypatch.setenv("GODOT", str(project / "nowhere"))
    with pytest.raises(GodotError, match=r"must read res://rooms/heir\.tscn"):
        with_fresh_rooms(lambda: rooms_in(project, "heir"))


def test_the_demos_committed_cache_makes_levels_without_godot(seeds):
    used = set()
    for seed in seeds(20, 1000):
        level = generate("painted_dungeon", seed, project=ROOT / "godot_project")
        assert level.warnings == []
        assert [room.kind for room in level.rooms].count("sanctum") == 1
        used |= {placement.scene.path for placement in level.placements}
    assert len(used) == len(list((ROOT / "godot_project/demos/rooms/temple").glob("*.tscn")))


def test_the_demos_committed_cache_is_what_godot_writes(game):
    cache = ROOT / "godot_project" / CACHE_FOLDER
    names = [path.relative_to(cache).as_posix() for path in cache.rglob("*.json")]
    describe_scenes(game.folder, [f"res://{name.removesuffix('.json')}" for name in names])
    assert len(names) > 5
    for name in names:
        written = (game.folder / CACHE_FOLDER / name).read_text("utf-8")
        assert written == (cache / name).read_text("utf-8"), name
