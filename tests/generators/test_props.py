from itertools import combinations, cycle

import pytest

import levelmill
from levelmill import GenerationError, ParameterError, UnplayableError, generate, prove
from levelmill.recipes.builtin import LAYOUTS, STEPS
from levelmill.recipes.toml_saving import save_recipe
from tests.support.checker_perils import apart
from tests.support.checker_play import cells_of
from tests.support.checker_props import check_props

SOUTH = {"used_from": "south"}
ART = {"chest": {**SOUTH, "size": [2, 1]}, "door.locked": SOUTH}
ALL = ART | dict.fromkeys(["door", "key", "switch", "vent", "puzzle", "wardrobe"], SOUTH)
ALL |= {"barrel": {"size": [2, 2]}}


def recipe(layout, *steps, **params):
    own = [STEPS[each] if isinstance(each, str) else each for each in steps]
    return levelmill.Recipe(layout, LAYOUTS[layout], own, params)


RECIPES = {
    "depths": ("depths", {"floor": 6}),
    "station": ("station", {}),
    "mission": ("mission", {}),
    "house": (recipe("house", "furnish", "loot", "locks", "residents"), {}),
}


VARIANTS = [{"props": ART}, {"props": ALL}, {"props": ART, "wall_height": 3, "door_width": 2}]


@pytest.mark.parametrize("name", RECIPES)
def test_every_seed_fits_the_art(name, seeds):
    source, params = RECIPES[name]
    behind = []
    for seed, more in zip(seeds(3, 200), cycle(VARIANTS)):
        view = generate(source, seed, params | more).to_dict()
        met_at = check_props(view, more["props"])
        assert met_at, seed
        assert not any("shares its level" in text for text in view["warnings"]), seed
        behind += [seed] * any("south" not in sides for sides in met_at.values())
    assert len(behind) <= len(seeds(3, 200)) // 50, f"locks are met from behind in seeds {behind}"


@pytest.mark.parametrize("side", ["south", "west"])
@pytest.mark.parametrize(("name", "params"), [("station", {}), ("depths", {"floor": 8})])
def test_one_sided_locks_fit_the_first_layouts_and_keep_a_dungeons_shape(name, params, side, seeds):
    props, stages, lengths = {"door.locked": {"used_from": side}}, [], []
    for seed in (tried := seeds(4, 60)):
        level = generate(
            name, seed, params | {"props": props}, progress=lambda s, _: stages.append(s)
        )
        assert all(side in sides for sides in check_props(level.to_dict(), props).values())
        lengths.append(level.size[side == "south"] / level.size[side != "south"])
    assert stages.count("dungeon") <= 1.25 * len(tried)
    assert sum(lengths) < (1.4 if side == "south" else 1.9) * len(tried), "usually 0.8 and 1.3"


@pytest.mark.parametrize("name", ["station", "house"])
def test_no_ornament_that_holds_items_is_left_empty(name, seeds):
    def chests(seed, props):
        level = generate(name, seed, {"props": props})
        return [thing for thing in level.objects if thing.kind in ("chest", "barrel")]

    empty = 0
    for seed in seeds(2, 30):
        usual = chests(seed, {})
        kept = chests(seed, {kind: {"holds_items": True} for kind in ("chest", "barrel")})
        full = [thing for thing in usual if thing.items or thing.gives]
        assert [(t.rect, t.items, t.data) for t in kept] == [
            (t.rect, t.items, t.data) for t in full
        ]
        empty += len(usual) - len(full)
    assert empty


def test_an_empty_chest_that_a_step_is_asked_for_stays():
    strewn = recipe("cave", "scatter", **{"scatter.name": "chest"})
    assert len(generate(strewn, 1, {"props": {"chest": {"holds_items": True}}}).objects) == 5


@levelmill.layout
def cellar(job: levelmill.Job, wall_height: int = 1) -> levelmill.Level:
    level = levelmill.Level(13, 9)
    level.add_room("west", levelmill.Rect(1, wall_height, 5, 4))
    level.add_room("east", levelmill.Rect(7, wall_height, 5, 4))
    level.add_door((0, 1), [(6, wall_height + 1)])
    level.layer("ground").paint(level.walkable, "floor")
    level.start = 3, wall_height + 1
    for x, kind in ((1, "chest"), (7, "barrel"), (9, "urn"), (11, "statue")):
        level.add_object(kind, (x, wall_height + 3), blocks=True)
    return level


def test_a_games_own_layout_takes_a_skins_parameters():
    skin = {"wall_height": 3, "wall_width": 2, "door_width": 2, "outside": "wall", "props": ART}
    skin |= {"omit": ["barrel", "couch"], "decor": ["chest", "barrel", "statue"]}
    level = generate(levelmill.Recipe("cellar", cellar), 1, skin)
    check_props(level.to_dict(), ART)
    assert [(t.kind, t.size) for t in level.objects] == [("chest", (2, 1)), ("statue", (1, 1))]
    assert (level.rooms[0].bounds.y, level.layers["ground"].name_at((0, 0))) == (3, "wall")
    assert [text.split()[0] for text in level.warnings] == ["'wall_width'", "'door_width'"]


def test_an_own_ornament_that_fits_nowhere_is_named():
    level = generate(levelmill.Recipe("cellar", cellar), 1, {"props": {"urn": {"size": [6, 6]}}})
    [warning] = level.warnings
    assert "urn of 'east' is left out" in warning


@pytest.mark.parametrize("layout", ["cave", "city", "citadel", "graph"])
@pytest.mark.parametrize("side", ["north", "east"])
def test_scattered_props_keep_their_count_and_spacing(layout, side, seeds):
    props = {"idol": {"used_from": side, "size": [2, 2]}}
    values = {"scatter.name": "idol", "scatter.role": "obstacle", "scatter.spacing": 3}
    for seed in seeds(1, 8):
        view = generate(recipe(layout, "scatter", **values), seed, {"props": props}).to_dict()
        check_props(view, props)
        idols = [cells_of(thing) for thing in view["objects"] if thing["kind"] == "idol"]
        assert len(idols) == 5
        assert all(apart(a, b) > 3 for one, two in combinations(idols, 2) for a in one for b in two)


def test_a_wide_player_can_use_props(seeds):
    wide = recipe("house", "route", "furnish", "locks", **{"route.player_width": 2})
    for seed in seeds(1, 20):
        check_props(generate(wide, seed, {"props": ART, "door_width": 2}).to_dict(), ART)


def test_a_moved_vent_takes_its_stretch_of_wall_along():
    level = generate("depths", 2, {"floor": 6, "props": {"vent": {**SOUTH, "size": [2, 1]}}})
    vents = {cell for t in level.objects if t.kind == "vent" for cell in t.rect.cells()}
    walls = level.layers["walls"]
    assert vents == {c for c in level.bounds.cells() if walls.name_at(c).endswith(".vent")} != set()


def test_one_sided_doors_leave_plain_openings_in_the_side_walls():
    doors = generate("house", 1, {"props": {"door": SOUTH}}).doors
    kinds = {(door.facing in ("east", "west"), door.kind.partition(".")[0]) for door in doors}
    assert kinds == {(True, "archway"), (False, "door")}


def hall():
    """A chest in the wall between two rooms, the southern one locked by the key in it."""
    level = levelmill.Level(5, 5)
    level.add_room("north", levelmill.Rect(1, 1, 3, 1))
    level.add_room("south", levelmill.Rect(1, 3, 3, 1))
    level.start, level.exit = (1, 1), (1, 3)
    level.locks.append(levelmill.Lock(0, "progress", ["key"]))
    level.add_door((0, 1), [(3, 2)], lock=0)
    return level, level.add_object("chest", (2, 2), gives=["key"], blocks=True)


def test_a_saved_level_is_proved_only_from_a_props_side(tmp_path):
    level, chest = hall()
    chest.used_from = "north"
    prove(level)
    chest.used_from = "south"
    levelmill.save_level(level, tmp_path / "hall.level")
    with pytest.raises(UnplayableError, match=r"south side of the chest.*stays locked"):
        prove(levelmill.load_level(tmp_path / "hall.level"))


def test_an_own_steps_props_are_fitted_and_its_locks_checked():
    @levelmill.step
    def stash(level):
        room = level.rooms[0].bounds
        level.add_object("chest.iron", (room.x, room.bottom - 1), blocks=True, gives=["key"])

    @levelmill.step
    def bar(level):
        level.locks.append(levelmill.Lock(0, "treasure", []))
        for door in level.doors:
            door.lock = 0

    view = generate(recipe("house", stash), 1, {"props": ART}).to_dict()
    check_props(view, ART)
    assert [thing["size"] for thing in view["objects"]] == [[2, 1]]
    with pytest.raises(GenerationError, match=r"allows 'door\.locked' only in a north wall"):
        generate(recipe("house", bar), 1, {"props": ART})


def test_a_prop_that_fits_nowhere_is_named():
    with pytest.raises(GenerationError, match=r"the chest .* can cover 5x5 cells"):
        generate(
            recipe("maze", "scatter", width=9, height=9), 1, {"props": {"chest": {"size": [5, 5]}}}
        )


@pytest.mark.parametrize(
    ("props", "cause"),
    [
        ({"chest": {"used_from": "below"}}, "below"),
        ({"chest": {"size": [0, 1]}}, ">= 1"),
        ({"chest": {"side": "south"}}, "unknown field `side`"),
        ({"door": {"size": [2, 1]}}, "door_width"),
        ({"trap.spikes": SOUTH}, "table of traps"),
    ],
)
def test_wrong_props_are_refused(props, cause):
    with pytest.raises(ParameterError, match=cause):
        generate("house", 1, {"props": props})


def test_props_are_saved_with_a_recipe(tmp_path):
    (tmp_path / "project.godot").touch()
    save_recipe("home", "house", {"props": ART}, project=tmp_path)
    saved = generate("home", 1, project=tmp_path)
    assert saved.content_hash() == generate("house", 1, {"props": ART}).content_hash()


def test_a_pinned_room_keeps_its_props():
    params = {"props": ALL, "floor": 6}
    level = generate("depths", 3, params)
    room = next(thing.room for thing in level.objects if thing.data.get("reward"))
    pins = {"rolls": {"vents": 1, "puzzles": 1}, "rooms": [{"room": room, "stable": True}]}
    rolled = generate("depths", 3, params, pins=pins)
    check_props(rolled.to_dict(), ALL)
    held = [[(t.kind, t.rect) for t in each.objects if t.room == room] for each in (level, rolled)]
    assert held[0] == held[1]


def test_a_misspelt_kind_is_pointed_out():
    [warning] = generate("house", 1, {"props": {"chets": SOUTH, "enemy": SOUTH}}).warnings
    assert "Did you mean 'chest'?" in warning


def test_a_town_passes_its_props_on_to_its_interiors():
    ref = generate("city", 1, {"props": ALL}).buildings[0].interior
    check_props(generate(ref.recipe, ref.seed, ref.params).to_dict(), ALL)
