import numpy as np
import pytest
from scipy import ndimage

from levelmill import LAYOUTS, STEPS, LevelmillError, Pins, Recipe, generate
from tests.support.checker import check_level


def names_on(level):
    ground = level.layers["ground"]
    return np.array(ground.legend)[ground.cells]


def test_every_cavern_has_five_chambers_and_four_terrains(seeds):
    kinds = set()
    for seed in seeds(6, 1000):
        level = generate("cavern", seed, {"width": 90, "height": 60})
        if seed < 100:
            check_level(level.to_dict())
        assert len(level.rooms) >= 5
        assert len({name.partition(".")[0] for name in level.layers["ground"].legend if name}) >= 4
        assert level.locks and level.actors and level.walkthrough and not level.warnings
        kinds |= {room.kind for room in level.rooms}
    assert kinds == {"chamber", "pool", "chasm", "rubble", "glade"}


def test_rooms_meet_only_through_doors_that_span_a_neck(seeds):
    for seed in seeds(4, 100):
        level = generate("cavern", seed)
        assert ndimage.label(level.room_at >= 0)[1] == len(level.rooms)
        for door in level.doors:
            (x1, y1), (x2, y2) = door.cells[0], door.cells[-1]
            dx, dy = (0, 1) if door.facing == "east" else (1, 0)
            assert 2 <= len(door.cells) <= 5
            assert not (level.walkable[y1 - dy, x1 - dx] or level.walkable[y2 + dy, x2 + dx])
        for room in level.rooms:
            assert level.room_id_at(room.center) == room.id


def test_a_bridge_joins_two_banks_over_a_chasm(seeds):
    bridges = 0
    for seed in seeds(4, 100):
        level = generate("cavern", seed)
        names = names_on(level)
        assert not level.walkable[np.isin(names, ["chasm", "water.pool"])].any()
        parts, count = ndimage.label(np.char.startswith(names, "floor.bridge"))
        for part in range(1, count + 1):
            around = ndimage.binary_dilation(parts == part) & (parts != part)
            assert ndimage.label(around & (names == "chasm"))[1] == 2
            room = level.room_at == level.room_at[parts == part][0]
            assert ndimage.label(room & (parts != part))[1] == 2
        bridges += count
    assert bridges


@pytest.mark.parametrize(
    "params",
    [
        {"least_width": 3, "locks.player_width": 3},
        {"locks.player_width": 2},
        {"wall_height": 3, "wall_width": 2, "door_width": 3, "stairs": True},
        {"width": 48, "height": 32, "floor": 9},
    ],
)
def test_a_cavern_fits_a_games_art_and_player(params, seeds):
    for seed in seeds(2, 60):
        level = generate("cavern", seed, params)
        check_level(level.to_dict())
        assert min(len(door.cells) for door in level.doors) >= params.get("door_width", 2)


def test_a_designer_chooses_the_features_and_the_ornaments():
    off = {f"cave_features.{name}": 0 for name in ("pools", "chasms", "rubble")}
    level = generate("cavern", 1, {**off, "decor": ["bush"]})
    assert set(level.layers["ground"].legend) == {"", "wall", "floor", "grass.glade"}
    assert {"bush"} == {thing.kind for thing in level.objects} & {"bush", "tree", "rubble"}


def test_a_pinned_chamber_stays_while_the_others_roll():
    def enemies_in(level, room):
        return [(actor.kind, actor.cell) for actor in level.actors if actor.room == room]

    before = generate("cavern", 3)
    room = max(actor.room for actor in before.actors)
    pins = Pins().with_room(room).rolled("enemies", "cave_features")
    after = generate("cavern", 3, pins=pins)
    assert (after.warnings, after.rooms) == ([], before.rooms)
    assert enemies_in(after, room) == enemies_in(before, room)
    assert after.actors != before.actors


@pytest.mark.parametrize(
    ("layout", "params", "cause"),
    [("house", {}, "has rooms, doors or slots already"), ("cave", {"fill": 0}, "1 of 3 chambers")],
)
def test_a_floor_with_no_chambers_to_find_is_refused_by_name(layout, params, cause):
    with pytest.raises(LevelmillError, match=cause):
        generate(Recipe("mine", LAYOUTS[layout], [STEPS["chambers"]]), 1, params)
