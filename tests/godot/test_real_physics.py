"""Godot's own physics agrees with the side-view proof."""

import msgspec
import pytest

from levelmill import SideView, generate
from levelmill.analysis.side_view import navigator_of, survey
from tests.support.physics import play, trial_of
from tests.support.side_view import DEMO_PLAYER, TALL_PLAYER, random_terrain

JUMPS = {"cells": SideView(3, 4), "demo": DEMO_PLAYER, "tall": TALL_PLAYER}
FEATURES = ["ladders", "spikes", "drops", "lava", "slopes", "springs"]


def generated(seed, movement):
    """Every direction, feature and ability has its turn."""
    own = msgspec.to_builtins(movement)
    abilities = [
        each for each in ("double_jump", "dash", "wall_jump") if each not in movement.abilities
    ]
    params = {
        "movement": own,
        "rooms": 6,
        "direction": ("across", "up", "down")[seed % 3],
        "features": FEATURES,
        "abilities": [abilities[seed // 4 % len(abilities)]] * (seed % 4 == 1),
    }
    return generate("platformer", seed, params)


def replay(level, moves):
    return trial_of(level, navigator_of(level).position_at(level.start), moves)


def to_the_farthest_floor(seed, movement):
    level = random_terrain(seed, movement)
    floors = [each for each in navigator_of(level).reach(level.start) if each.kind == "floor"]
    level.exit = max(floors, key=lambda each: each.right).cells[0] if floors else None
    return level, survey(level).route


@pytest.mark.parametrize("jump", JUMPS)
def test_a_plain_body_replays_the_route_to_the_exit(jump, godot, tmp_path, seeds):
    levels = (generated(seed, JUMPS[jump]) for seed in seeds(2, 200))
    cases = [(level, level.route) for level in levels]
    cases += [to_the_farthest_floor(seed, JUMPS[jump]) for seed in seeds(2, 40)]
    cases = [(level, route) for level, route in cases if level.recipe or route]
    weak = replay(*cases[0])
    weak["figures"]["jump_speed"] *= 0.7
    *reports, weakened = play(godot, tmp_path, [*(replay(*case) for case in cases), weak])
    assert [
        (case[0].seed, r["fault"]) for case, r in zip(cases, reports, strict=True) if r["fault"]
    ] == []
    for (level, _), report in zip(cases, reports, strict=True):
        (x, y), physics = report["end"], level.movement.physics
        assert abs(x - level.exit[0] - 0.5) < 0.5 + physics.width / 2
        assert -0.5 < y - level.exit[1] < 1 + physics.height
    assert weakened["fault"]


@pytest.mark.parametrize(
    "jump", ["cells", *(pytest.param(each, marks=pytest.mark.full) for each in ("demo", "tall"))]
)
def test_a_random_player_finds_no_place_that_the_proof_overlooked(jump, godot, tmp_path, seeds):
    movement = JUMPS[jump]
    levels = [random_terrain(seed, movement) for seed in seeds(2, 12)]
    levels += [generated(4 * seed, movement) for seed in seeds(1, 6)]
    starts = [(level, navigator_of(level).position_at(level.start)) for level in levels]
    ticks = len(seeds(50, 200)) * movement.ticks
    trials = [trial_of(level, start, random_ticks=ticks) for level, start in starts]
    reports = play(godot, tmp_path, trials)
    assert sum(len(report["places"]) for report in reports) > 10 * len(levels)
    for level, report in zip(levels, reports, strict=True):
        possible = survey(level).possible
        for x, y in report["places"].values():
            assert any(
                each.left - 0.1 <= x <= each.right + 0.1 and abs(y - each.y) <= 0.2
                for each in possible
            ), (level.seed, x, y)
