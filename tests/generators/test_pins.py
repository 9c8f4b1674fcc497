"""Re-rolls keep what came before them, and pinned rooms keep what they held."""

import pytest

import levelmill
from levelmill import LAYOUTS, STEPS, Job, Level, NamedStep, Params, Pins, Recipe, generate_level
from levelmill.model.generator import LayoutRejectedError, step
from levelmill.recipes.pins import RoomPin
from tests.support.checker import check_level
from tests.support.checker_perils import check_enemies, check_puzzles, check_traps
from tests.support.godot import ROOT

_KINDS = ("furnish", "loot", "locks", "place", "scatter", "residents", "dress")
BUSY = Recipe(
    "busy",
    LAYOUTS["house"],
    [STEPS[kind] for kind in _KINDS],
    {"width": 44, "height": 30, "residents.count": 6, "scatter.count": 12, "scatter.name": "coin"}
    | {"place.name": "note", "place.least_count": 7, "place.slots": "table,wall,floor"},
)
_LINKS = ("on", "puzzle", "trap", "parts")


def held(level, room):
    """What a player sees in the room. Links between objects are followed to their cells."""

    def seen(thing):
        fields = {key: getattr(thing, key) for key in thing.__struct_fields__ if key != "id"}
        fields["data"] = {
            key: followed(value) if key in _LINKS else value for key, value in thing.data.items()
        }
        gives = fields.pop("gives", [])
        return fields, [gift.replace(f"puzzle_{thing.id}", "solved") for gift in gives]

    def followed(link):
        return [*map(followed, link)] if isinstance(link, list) else level.objects[link].cell

    return [seen(thing) for thing in (*level.objects, *level.actors) if thing.room == room]


def fullest(level, but=()):
    rooms = [room.id for room in level.rooms if room.id not in but]
    return max(rooms, key=lambda room: (len(held(level, room)), room))


def shape(level):
    return level.room_at.tolist(), level.walkable.tolist(), [door.cells for door in level.doors]


def test_rolling_a_step_changes_it_and_keeps_all_before_it():
    first = generate_level("house", 7)
    looted = generate_level("house", 7, pins={"rolls": {"loot": 1}})
    assert [(t.kind, t.cell) for t in looted.objects] == [(t.kind, t.cell) for t in first.objects]
    assert [t.items for t in looted.objects] != [t.items for t in first.objects]
    assert looted.actors == first.actors
    furnished = generate_level("house", 7, pins=Pins().rolled("furnish"))
    assert shape(furnished) == shape(first)
    assert [t.cell for t in furnished.objects] != [t.cell for t in first.objects]
    assert generate_level("house", 7, pins={"rolls": {"loot": 0}}).to_json() == first.to_json()


@pytest.mark.parametrize(("recipe", "params"), [(BUSY, {}), ("depths", {"floor": 4})])
def test_a_designers_session_keeps_each_pinned_room_exactly(recipe, params, seeds):
    steps = levelmill.find_recipe(recipe).step_ids
    for seed in seeds(1, 20):
        pins, wanted = Pins(), {}
        level = first = generate_level(recipe, seed, params)
        for turn in range(3):
            room = fullest(level, but=wanted)
            wanted[room], pins = held(level, room), pins.with_room(room)
            if turn == 1:
                again = generate_level(recipe, seed, params, pins=pins)
                assert again.content_hash() == level.content_hash(), "pinning changes nothing"
            if turn == 2:
                oldest = next(iter(wanted))
                pins = pins.without_room(oldest)
                del wanted[oldest]
            pins = pins.rolled(*steps)
            before, level = level, generate_level(recipe, seed, params, pins=pins)
            assert {room: held(level, room) for room in wanted} == wanted, seed
            assert any(held(level, each.id) != held(before, each.id) for each in level.rooms)
            assert shape(level) == shape(first)
            check_promises(level)


@pytest.mark.parametrize("stored", [(), (RoomPin(0),)], ids=["alone", "after a 0.1.0 pin"])
def test_a_new_pin_changes_nothing_where_steps_were_never_rolled(stored, seeds):
    kinds = ("furnish", "loot", "scatter", "residents")
    recipe = Recipe("calm", LAYOUTS["house"], [STEPS[kind] for kind in kinds])
    for seed in seeds(1, 20):
        pins = Pins(rooms=stored)
        for rolled in ((), ("loot",), ("scatter",)):
            pins = pins.rolled(*rolled)
            level = generate_level(recipe, seed, pins=pins)
            pins = pins.with_room(fullest(level, but=pins.pinned_rooms))
            assert generate_level(recipe, seed, pins=pins).content_hash() == level.content_hash()


def check_promises(level):
    view = level.to_dict()
    check_level(view)
    assert [thing.id for thing in level.objects] == list(range(len(level.objects)))
    for move in level.walkthrough:
        if move.action == "take":
            assert level.objects[move.object].rect.grown(1).holds(move.cell)
    if level.recipe == "depths":
        check_enemies(view), check_traps(view), check_puzzles(view)
        traps = sum("hurts" in thing.data for thing in level.objects)
        assert traps <= level.params["traps.count"]
        return
    kinds = [thing.kind for thing in level.objects]
    assert (kinds.count("coin"), kinds.count("note"), len(level.actors)) == (12, 7, 6)
    assert len({repr(actor.look) for actor in level.actors}) == 6


def test_rolling_the_loot_round_pins_moves_nobody():
    level = generate_level("house", 3)
    pins = Pins().with_room(level.actors[0].room).rolled("residents")
    level = generate_level("house", 3, pins=pins)
    pins = pins.with_room(fullest(level, but=pins.pinned_rooms)).rolled("loot")
    assert generate_level("house", 3, pins=pins).actors == level.actors


def test_locks_roll_round_a_pinned_room_unless_it_holds_their_key():
    first = generate_level("station", 5)
    key = next(thing for thing in first.objects if thing.gives)
    stuck = generate_level("station", 5, pins=Pins().with_room(key.room).rolled("locks"))
    assert stuck.doors == first.doors
    assert "'locks' stays as it was" in stuck.warnings[0]
    empty = next(room.id for room in first.rooms if room.kind == "end_cap")
    free = generate_level("station", 5, pins=Pins().with_room(empty).rolled("locks"))
    assert free.doors != first.doors
    assert held(free, empty) == held(first, empty)


@step()
def stains(level: Level, params: Params, job: Job) -> None:
    for room in level.rooms:
        cell = job.rng.choice(list(room.bounds.cells()))
        if level.room_id_at(cell) == room.id:
            level.layer("stains").paint(cell, "blood")
            level.add_object("bone", cell)


def test_a_step_that_knows_nothing_of_pins_keeps_a_pinned_room_too():
    recipe = Recipe("grim", LAYOUTS["house"], [stains])
    first = generate_level(recipe, 1)
    room = first.objects[0].room
    level = generate_level(recipe, 1, pins=Pins().with_room(room).rolled("stains"))
    assert held(level, room) == held(first, room)
    changed = level.layers["stains"].cells != first.layers["stains"].cells
    assert changed.any()
    assert not changed[level.room_at == room].any()


@step()
def fussy(level: Level, params: Params, job: Job) -> None:
    if job.rng.chance(0.7):
        raise LayoutRejectedError("No.")


def test_no_roll_moves_a_wall_even_if_its_step_rejects_layouts():
    recipe = Recipe("fussy", LAYOUTS["maze"], [NamedStep("a", fussy)])
    first = shape(generate_level(recipe, 1))
    for roll in range(1, 6):
        assert shape(generate_level(recipe, 1, pins={"rolls": {"a": roll}})) == first


def test_pins_apply_to_their_own_seed_and_floor_alone():
    pins = {"seed": 7, "floor": 2, "rolls": {"enemies": 1}}
    for seed, floor, applies in (("7", 2, True), (8, 2, False), (7, 1, False)):
        plain, rolled = (
            generate_level("depths", seed, {"floor": floor}, pins=each) for each in (None, pins)
        )
        assert (plain.actors != rolled.actors) == applies


def test_wrong_pins_are_named():
    for pins, cause in (
        ({"rolls": {"furnsh": 1}}, "Did you mean 'furnish'"),
        ({"rolls": {"loot": -1}}, "rolls"),
        ({"room": [3]}, "unknown field `room`"),
    ):
        with pytest.raises(levelmill.ParameterError, match=cause):
            generate_level("house", 7, pins=pins)
    assert "no such room" in generate_level("house", 7, pins={"rooms": [{"room": 99}]}).warnings[0]


def test_stages_replay_the_making_and_end_with_the_level():
    pins = Pins().with_room(1).rolled("furnish")
    stages = levelmill.generate_stages("house", 7, pins=pins)
    names = [stage.name for stage in stages]
    assert names[-5:] == ["house", "furnish", "loot", "residents", "dress"]
    assert [bool(stage.result.objects) for stage in stages[-5:-3]] == [False, True]
    assert stages[-1].result.to_json() == generate_level("house", 7, pins=pins).to_json()


@pytest.mark.parametrize("recipe", ["house", "city", "cave", "dungeon", "citadel"])
def test_a_layout_shows_its_own_stages_without_changing_its_level(recipe):
    stages = levelmill.generate_stages(recipe, 7)
    own = [stage.result for stage in stages if stage.name.startswith(recipe)]
    assert len({level.content_hash() for level in own}) >= 2
    assert stages[-1].result.to_json() == generate_level(recipe, 7).to_json()


def test_the_replay_of_painted_rooms_shows_more_of_their_art_at_each_stage():
    stages = levelmill.generate_stages("painted_dungeon", 7, project=ROOT / "godot_project")
    art = [[text for sheet in each.result.art for *_, text in sheet.chunks] for each in stages]
    sizes = [len("".join(texts)) for texts in art]
    assert 0 < sizes[0] < sizes[1] < sizes[-1]
