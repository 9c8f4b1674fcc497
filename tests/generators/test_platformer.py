"""A platformer's level needs the jump that it was given, and strands nobody."""

from statistics import mean

import pytest

from levelmill import (
    LAYOUTS,
    STEPS,
    GenerationError,
    LevelmillError,
    Recipe,
    SideView,
    generate_level,
)
from levelmill.sweeps.measures import measure
from tests.support.platformer_checker import Player, check_platformer, needs_the_jump

GODOT_DEMO = {
    **{"tile_size": 64, "gravity": 2100, "jump_speed": 725, "run_speed": 300, "ticks": 120},
    **{"acceleration": 1800, "max_fall_speed": 700, "jump_cut": 0.6, "body": [42.5, 54.5]},
}
ROOMS = """
H = floor ladder
x = floor spikes
[hop]
############
#..........#
#..........#
+..........+
+..........+
#####xx#####
############

[ledge]
##########
#........#
#........+
#........+
#.....####
+.....####
+.....####
##########

[fork]
####+#####
#...H....#
#...H....#
+...H....+
+...H....+
##########

[attic]
mirror = true
#########
#.......#
#.......#
#..H....#
###+#####

[wall]
##########
#........#
#........#
#........#
#...##...#
#...##...#
#...##...#
+...##...+
+...##...+
##########
"""


def with_steps(*steps):
    return Recipe("side", LAYOUTS["platformer"], [STEPS[each] for each in steps])


def kinds(level, beginning):
    return [thing for thing in level.objects if thing.kind.startswith(beginning)]


@pytest.fixture
def painted(tmp_path):
    (tmp_path / "rooms.txt").write_text(ROOMS)
    return {"pieces": tmp_path / "rooms.txt", "rooms": 8}


@pytest.mark.parametrize(("height", "length"), [(3, 4), (1, 2), (2, 7), (6, 3), (6, 8)])
def test_a_level_needs_its_jump_and_strands_nobody(height, length, seeds):
    for seed in seeds(1, 30):
        params = {"jump_height": height, "jump_length": length, "rooms": 8}
        level = generate_level("platformer", seed, params)
        assert len(level.rooms) == 8
        check_platformer(level.to_dict(), height, length)
        needs_height, needs_length = needs_the_jump(level.to_dict(), height, length)
        assert needs_height
        assert needs_length or length == 2


def test_the_checker_sees_a_pit_with_no_way_out():
    level = generate_level("platformer", 0, {"rooms": 2, "setting": "surface"})
    x, y = level.start
    level.walkable[y + 1 : y + 6, x + 2] = True
    with pytest.raises(AssertionError, match="stranded"):
        check_platformer(level.to_dict())


@pytest.mark.parametrize(("direction", "sign"), [("up", -1), ("down", 1)])
def test_a_tall_body_climbs_or_descends(direction, sign, seeds):
    for seed in seeds(1, 30):
        params = {"direction": direction, "movement": {"body": [0.875, 1.75]}}
        level = generate_level("platformer", seed, params)
        assert sign * (level.exit[1] - level.start[1]) > 25
        check_platformer(level.to_dict(), tall=14)


def test_a_games_own_figures_size_the_rooms():
    level = generate_level("platformer", 0, {"movement": GODOT_DEMO, "rooms": 6})
    check_platformer(level.to_dict(), level.movement.jump_height, level.movement.jump_length)


def test_a_side_view_and_typed_names_serve_as_parameters():
    movement = SideView(**GODOT_DEMO)
    params = {"movement": movement, "features": "ladders, lava", "rooms": 2}
    level = generate_level("platformer", 0, params)
    assert level.movement == movement
    assert list(level.params["features"]) == ["ladders", "lava"]


def test_slopes_face_uphill_in_mirrored_rooms_too(seeds):
    params = {"features": ["slopes", "springs", "lava"], "direction": "up"}
    for seed in seeds(2, 20):
        level = generate_level("platformer", seed, params)
        for name, uphill in (("slope.right", 1), ("slope.left", -1)):
            slopes = level.layers["features"].mask_of(name)
            for y, x in zip(*slopes.nonzero(), strict=True):
                assert (
                    not level.walkable[y, x + uphill]
                    or level.layers["features"].cells[y, x + uphill]
                )


def test_difficulty_is_measured_follows_its_parameter_and_rises(seeds):
    def measured(difficulty):
        params = {"difficulty": difficulty, "branches": 0}
        return [generate_level("platformer", seed, params) for seed in seeds(3, 30)]

    easy, hard = measured(0.2), measured(0.9)
    assert mean(e.data["difficulty"] for e in hard) > mean(e.data["difficulty"] for e in easy) + 0.1
    assert mean(each.data["difficulty_rise"] for each in easy + hard) > 0.03
    assert measure(hard[0])["difficulty"] == hard[0].data["difficulty"]


def test_branches_end_in_rewards_and_checkpoints_lie_on_the_route():
    level = generate_level("platformer", 1, {"branches": 0.3, "rooms": 14})
    ends = {room.id for room in level.rooms if room.kind == "treasure"}
    assert ends
    assert ends <= {chest.room for chest in kinds(level, "chest") if chest.items}
    assert kinds(level, "coin")
    assert {level.rooms[each.room].on_main_route for each in kinds(level, "checkpoint")} == {True}


@pytest.mark.parametrize("ability", ["double_jump", "dash", "wall_jump"])
def test_a_gate_needs_its_ability_and_the_player_can_go_back_for_it(ability, seeds):
    for seed in seeds(1, 15):
        level = generate_level("platformer", seed, {"abilities": [ability], "rooms": 6})
        [pickup] = kinds(level, f"ability.{ability}")
        player = Player(level.to_dict(), 3, 4)
        assert not player.gets(level.start, level.exit)
        for y, left, _ in player.reach(level.start):
            assert player.gets((left, y), pickup.cell)
        assert any(ability in move.needs for move in level.route)


def test_keys_traps_and_crates_leave_the_level_playable(seeds):
    recipe = with_steps("locks", "scatter", "place", "traps", "enemies")
    params = {"direction": "down", "scatter.role": "obstacle", "scatter.count": 2, "traps.count": 2}
    for seed in seeds(1, 20):
        level = generate_level(recipe, seed, params | {"locks.kinds": ["key"]})
        check_platformer(level.to_dict())
        assert len(kinds(level, "trap.spikes")) == 2
        [door] = [
            d for d in level.doors if d.lock is not None and level.locks[d.lock].role == "progress"
        ]
        [key] = [each for each in level.objects if each.gives == level.locks[door.lock].needs]
        player = Player(level.to_dict(), 3, 4, shut=door.cells)
        assert not player.gets(level.start, level.exit)
        assert all(player.gets((left, y), key.cell) for y, left, _ in player.reach(level.start))


@pytest.mark.parametrize(
    ("recipe", "params", "message"),
    [
        (with_steps("furnish"), {"rooms": 2}, "'furnish' needs no jumping"),
        (with_steps("paths"), {"rooms": 2}, "'paths' needs walking"),
        (with_steps("traps"), {"rooms": 2, "traps.kinds": ["darts"]}, "only spikes"),
        (Recipe("maze", LAYOUTS["maze"], [STEPS["coins"]]), {}, "'coins' needs jumping"),
        ("platformer", {"rooms": 4, "abilities": ["dash"]}, "take at least 5"),
        ("platformer", {"abilities": "doublejump"}, "Did you mean 'double_jump'"),
        ("platformer", {"movement": {"margin": 5}}, "clears a ledge of 0"),
        ("platformer", {"movement": {"gravty": 5}}, "Did you mean 'gravity'"),
    ],
)
def test_what_cannot_work_is_refused_by_name(recipe, params, message):
    with pytest.raises(LevelmillError, match=message):
        generate_level(recipe, 0, params)


def test_painted_rooms_join_only_where_the_jump_leads_on(painted, seeds):
    used = set()
    for seed in seeds(3, 40):
        level = generate_level("platformer", seed, painted)
        check_platformer(level.to_dict())
        assert any(each.startswith("No jump crosses 'wall'") for each in level.warnings)
        used |= {(room.data["piece"], room.on_main_route) for room in level.rooms[1:-1]}
    assert ("attic", False) in used
    assert ("wall", True) not in used


def test_a_route_of_one_rooms_copies_is_explained(painted):
    level = generate_level("platformer", 0, painted | {"only": ["hop"], "rooms": 4})
    assert any("copies of 'hop', since no other room" in each for each in level.warnings)


def test_a_set_that_no_jump_crosses_is_refused_by_its_rooms(painted):
    with pytest.raises(GenerationError, match=r"No jump crosses 'wall'.*its east door"):
        generate_level("platformer", 0, painted | {"only": ["wall"]})


def test_a_painted_room_is_a_gate_if_only_the_ability_crosses_it(painted):
    level = generate_level("platformer", 0, painted | {"abilities": ["double_jump"]})
    assert [room.data["piece"] for room in level.rooms if "needs" in room.data] == ["wall"]
    assert not Player(level.to_dict(), 3, 4).gets(level.start, level.exit)


def test_a_level_that_needs_no_jump_is_a_failure(painted):
    with pytest.raises(GenerationError, match="needs no jump"):
        generate_level("platformer", 0, painted | {"only": ["fork"], "rooms": 2})
