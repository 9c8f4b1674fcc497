"""`wall_height`, `wall_width` and `door_width` in the layouts that fit rooms together."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice, product

import numpy as np
import pytest

import levelmill
from levelmill.layouts.dungeon import DungeonParams, dungeon
from levelmill.layouts.prefabs import stretching
from levelmill.layouts.prefabs.library import library_for
from levelmill.model.art import PieceSheet, SheetStyle, TileBank
from levelmill.model.errors import ContentError, GenerationError, UnplayableError
from levelmill.recipes.recipe import Recipe
from levelmill.steps.enemies import enemies
from levelmill.steps.furnish import furnish
from levelmill.steps.locks import locks
from levelmill.steps.loot import loot
from levelmill.steps.puzzles import puzzles
from levelmill.steps.traps import traps
from tests.support.checker import check_level
from tests.support.checker_perils import check_enemies, check_puzzles, check_traps
from tests.support.checker_play import beside, cells_of, flood, grid_cells
from tests.support.checker_walls import check_wall_width
from tests.support.pieces_checker import loops_a_room
from tests.support.pieces_samples import dungeon_of, piece, random_set, set_of

SIZES = list(product((1, 2, 3, 4), repeat=2))[1:]
QUICK = [(3, 2), (4, 3)]
SHAPES = {
    "box": {"outline": [[0, 0], [5, 0], [5, 4], [0, 4]]},
    "hall": {"outline": [[0, 0], [11, 0], [11, 9], [0, 9]], "corner_gap": 2},
    "ell": {"outline": [[0, 0], [4, 0], [4, 5], [10, 5], [10, 9], [0, 9]]},
}
PLAN = {
    "shapes": SHAPES,
    "rotate": True,
    "rooms": [{"name": name} for name in "abcdefg"],
    "links": [{"rooms": list(pair)} for pair in ("ab", "bc", "cd", "da", "de", "bf", "bg")],
}
FURNISHED = Recipe("furnished", dungeon, [furnish, loot, locks, puzzles, traps, enemies])
ROOMS = """\
turns = all
mirror = yes
t = object torch hung
b = object barrel
C = object chest

[split]
##t#+#t##
#b.....C#
#.......#
+.#####.+
#.......#
#.......#
####+####

[pillars]
####+####
#.......#
#.#...#.#
+.......+
#.#...#.#
#b......#
####+####

[zigzag]
kind = corridor
#####
+...#
###.#
###.#
  #.###
  #...+
  #####

[closet]
kind = end_cap
###
#.#
#+#
"""
CASES = {
    "dungeon": ("dungeon", {}),
    "citadel": ("citadel", {}),
    "station": ("station", {}),
    "cellars": ("depths", {}),
    "crypts": ("depths", {"floor": 5}),
    "furnaces": ("depths", {"floor": 9}),
    "mission": ("mission", {"rooms": 16}),
    "corridors": ("mission", {"rooms": 14, "corridors": True}),
    "free doors": ("mission", {"rooms": 16, "doors": "free"}),
    "keep": ("graph", {}),
    "shapes": ("graph", {"plan_data": PLAN}),
    "shapes and corridors": ("graph", {"plan_data": PLAN, "corridors": True}),
    "furnished": (FURNISHED, {"rooms": 12}),
    "looted": (Recipe("looted", dungeon, [loot, locks]), {"rooms": 12}),
}
PROVED_WIDE = ("station", "crypts", "furnished", "looted")


def check_contract(view, height, width):
    """Judges the JSON view alone. Beyond the level's top edge there is no wall."""
    walkable = {cell for cell, value in grid_cells(view["walkable"]).items() if value}
    walls = view["layers"]["walls"]
    names = {cell: walls["legend"][n] for cell, n in grid_cells(walls["cells"]).items()}
    for x, y in walkable:
        if (x, y - 1) not in walkable and (face := names.get((x, y - 1), "wall")):
            for cell in ((x, y - rise) for rise in range(1, height + 1)):
                name = names.get(cell, "")
                is_alike = name.startswith("wall") or not face.startswith("wall")
                assert name and is_alike and cell not in walkable, f"a thin wall above {x, y}"
    for door in view["doors"]:
        axis = door["facing"] in ("east", "west")
        lanes = sorted({cell[axis] for cell in door["cells"]})
        assert len(lanes) >= width, f"door {door['id']} is narrow"
        for lane in lanes:
            assert any(
                set(range(at, at + width)) <= set(lanes) for at in range(lane - width, lane + 1)
            )


def check_wide_player(view, width):
    """A square as wide as the doors gets to the exit, and into every room."""
    free = {cell for cell, value in grid_cells(view["walkable"]).items() if value}
    free = free.difference(*(cells_of(thing) for thing in view["objects"] if thing["blocks"]))
    square = list(product(range(width), repeat=2))
    fits = {(x, y) for x, y in free if all((x + dx, y + dy) in free for dx, dy in square)}
    x, y = view["start"]
    starts = fits.intersection((x - dx, y - dy) for dx, dy in square)
    corners = max((flood(start, fits) for start in sorted(starts)), key=len)
    reached = {(x + dx, y + dy) for x, y in corners for dx, dy in square}
    assert tuple(view["exit"]) in reached
    rooms = {room["id"] for room in view["rooms"] if room["kind"] != "end_cap"}
    assert {view["room_at"][y][x] for x, y in reached} >= rooms


def view_of(recipe, seed, height, width, params=()):
    params = {"wall_height": height, "door_width": width, **dict(params)}
    return levelmill.generate(recipe, seed, params).to_dict()


def sizes_for(seeds):
    """Each seed with its own height and width."""
    tried = seeds(2, len(SIZES))
    sizes = QUICK if len(tried) < len(SIZES) else SIZES
    return [(seed, *sizes[seed % len(sizes)]) for seed in tried]


def test_walls_are_as_thick_and_doors_as_wide_as_asked(seeds):
    """The values change slowest, since the rooms are stretched once for each pair."""
    for (seed, height, width), (case, (recipe, params)) in product(sizes_for(seeds), CASES.items()):
        print(case, seed, height, width)
        if case in PROVED_WIDE:
            params = params | {"locks.player_width": width}
        view = view_of(recipe, f"{case} {seed}", height, width, params)
        check_level(view)
        check_contract(view, height, width)
        if recipe == "depths":
            check_enemies(view), check_traps(view), check_puzzles(view)
        if case in PROVED_WIDE or recipe in ("dungeon", "citadel", "graph", "mission"):
            check_wide_player(view, width)


def test_walls_between_rooms_side_by_side_are_as_wide_as_asked(seeds):
    for seed in seeds(1, 6):
        columns, height, width = [(6, 6, 2), (2, 3, 1), (2, 1, 1), (3, 2, 3), (4, 4, 1), (8, 8, 4)][
            seed
        ]
        for case in CASES if len(seeds(1, 6)) > 1 else ("crypts", "citadel", "shapes"):
            print(case, seed)
            recipe, params = CASES[case]
            more = {"width": 120, "height": 100} if recipe == "citadel" else {}
            view = view_of(recipe, seed, height, width, params | more | {"wall_width": columns})
            check_level(view)
            check_contract(view, height, width)
            check_wall_width(view)
            assert not any("left out" in text for text in view["warnings"])


def test_the_checker_rejects_a_level_as_it_is_drawn():
    view = view_of("dungeon", 0, 1, 1)
    check_contract(view, 1, 1)
    for height, width in ((2, 1), (1, 2)):
        with pytest.raises(AssertionError):
            check_contract(view, height, width)


@pytest.mark.parametrize("recipe", ["dungeon", "citadel"])
def test_loops_still_form(recipe):
    def loops(height, width):
        scale = {"width": (5 + width) * 12 + 1, "height": (4 + width + height) * 8 + 1}
        params = scale if recipe == "citadel" else {"rooms": 40}
        return sum(loops_a_room(view_of(recipe, n, height, width, params)) for n in range(4))

    assert loops(3, 2) > 0.7 * loops(1, 1) > 0


def test_rooms_keep_their_things_and_what_hangs_stays_on_the_face(seeds):
    for _, height, width in sizes_for(seeds):
        library = library_for(DungeonParams(wall_height=height, door_width=width).piece_set())
        for prefab in library.prefabs:
            drawn = prefab.piece
            for stretched in {variant.piece for variant in prefab.variants}:
                things = [*stretched.objects, *stretched.slots]
                assert Counter((each[0], each.rect.area) for each in things) == Counter(
                    (each[0], each.rect.area) for each in (*drawn.objects, *drawn.slots)
                ), drawn.name
                assert len(stretched.spawn_areas) == len(drawn.spawn_areas)
                assert len(stretched.portals) == len(drawn.portals)
                cells = grid_cells(stretched.walkable.tolist())
                for thing in things:
                    # A niche's one floor cell has no floor beside it.
                    near = (each for cell in thing.rect.cells() for each in (cell, *beside(cell)))
                    assert any(map(cells.get, near))


def test_a_wide_door_is_still_a_door():
    view = view_of("dungeon", 0, 3, 2)
    for door in view["doors"]:
        is_recess = any(view["rooms"][room]["kind"] == "end_cap" for room in door["rooms"])
        assert door["kind"] == ("archway" if is_recess else "door")


def test_odd_rooms_keep_the_contract_or_name_a_cause(seeds):
    made, tried = 0, seeds(4, 45)
    for seed in tried:
        height, width = SIZES[seed % len(SIZES)]
        params = DungeonParams(wall_height=height, wall_width=1 + seed % 2, door_width=width)
        rules = params.stretched(random_set(seed))
        try:
            level = dungeon_of(rules, 10, seed)
        except (ContentError, GenerationError) as error:
            assert not isinstance(error, UnplayableError), f"seed {seed}: {error}"
            continue
        check_level(level.to_dict())
        check_contract(level.to_dict(), height, width)
        check_wall_width(level.to_dict() | {"params": {"wall_width": params.wall_width}})
        made += 1
    assert made > 0.7 * len(tried)


@pytest.mark.parametrize("walls", ["share", "abut"])
def test_a_games_own_text_rooms_are_stretched(walls, seeds, tmp_path):
    (tmp_path / "rooms.txt").write_text(ROOMS)
    (tmp_path / "set.toml").write_text(f'rooms = ["rooms.txt"]\nwalls = "{walls}"\n')
    for seed, height, width in sizes_for(seeds):
        params = {"wall_height": height, "door_width": width, "rooms": 10}
        view = levelmill.generate(
            "dungeon", seed, params | {"pieces": tmp_path / "set.toml"}
        ).to_dict()
        check_level(view)
        check_contract(view, height, width)
        check_wide_player(view, width)
        params |= {"pieces": tmp_path / "set.toml", "wall_width": 2 + seed % 4}
        view = levelmill.generate("dungeon", seed, params).to_dict()
        check_contract(view, height, width)
        check_wall_width(view)
        check_wide_player(view, width)


CRAMMED = "turns = all\nb = object barrel\nC = object chest\n[store]\n##+#\n#bb#\n+.C#\n##+#"


def test_a_room_is_stretched_further_rather_than_lose_an_object(tmp_path):
    (tmp_path / "store.txt").write_text(CRAMMED)
    params = {"pieces": tmp_path / "store.txt", "rooms": 2, "door_width": 2}
    level = levelmill.generate("dungeon", 0, params)
    assert Counter(thing.kind for thing in level.objects) == {"barrel": 4, "chest": 2}


def test_an_object_that_no_stretch_has_a_place_for_is_named(tmp_path, monkeypatch):
    usual = stretching._stretches
    monkeypatch.setattr(stretching, "_stretches", lambda *given: islice(usual(*given), 2))
    (tmp_path / "tight.txt").write_text(CRAMMED)
    params = {"pieces": tmp_path / "tight.txt", "rooms": 2, "door_width": 2}
    level = levelmill.generate("dungeon", 0, params)
    assert len(level.objects) < 6
    named = r"The (barrel at \([12], 1|chest at \(2, 2)\) of 'store' .* is left out"
    assert any(re.match(named, text) for text in level.warnings), level.warnings


def test_a_corridor_that_is_all_connector_is_stretched():
    room = piece("room", "##N## #...# W...E #...# ##S##", turns=(0, 1))
    plug = piece("plug", "#n# #s#", kind="corridor", turns=(0, 1), weight=9)
    rules = DungeonParams(wall_height=3, door_width=2).stretched(set_of(room, plug, walls="abut"))
    level = dungeon_of(rules, 9)
    assert "plug" in {each.piece for each in level.placements}
    check_contract(level.to_dict(), 3, 2)


def painted(name, picture, **fields):
    drawn = piece(name, picture, **fields)
    tiles = [
        (x, y, 0, int(drawn.walkable[y, x]), 0, 0) for y, x in np.ndindex(drawn.walkable.shape)
    ]
    style = SheetStyle("tiles", TileBank((8, 8), image="res://tiles.png"), (8, 8))
    return replace(drawn, sheets=(PieceSheet(style, np.array(tiles, np.int32)),))


TALL = "##nn## ##..## #....# w....e w....e #....# ##ss##"


def test_painted_rooms_that_meet_the_values_are_used_as_they_are():
    rules = set_of(painted("tall", TALL, turns=(0, 1, 2, 3), mirror=True))
    level = dungeon_of(DungeonParams(wall_height=2, door_width=2).stretched(rules), 9)
    check_contract(level.to_dict(), 2, 2)
    assert level.art
    assert {(each.rect[2:], each.turns) for each in level.placements} == {((6, 7), 0)}


def test_a_painted_rooms_two_side_walls_make_the_width_together():
    rules = set_of(painted("thick", "###nn### ##....## ww....ee ##....## ###ss###"), walls="abut")
    level = dungeon_of(DungeonParams(wall_width=4).stretched(rules), 9)
    check_wall_width(level.to_dict() | {"params": {"wall_width": 4}})


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"wall_width": 2}, "narrower than 'wall_width'"),
        ({"wall_height": 3}, "thinner than 'wall_height'"),
        ({"door_width": 3}, "narrower than 'door_width'"),
    ],
)
def test_painted_rooms_that_miss_the_values_are_refused_by_name(values, cause):
    rules = DungeonParams(**values).stretched(set_of(painted("tall", TALL)))
    with pytest.raises(
        ContentError, match=f"'tall' \\(tall.tscn\\) has .*{cause}, and its own art"
    ):
        dungeon_of(rules, 9)
