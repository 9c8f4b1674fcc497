"""A level is proved by its own movement, and a new movement plugs in."""

import pytest

from levelmill import (
    Level,
    ParameterError,
    Recipe,
    RecipeError,
    Rect,
    UnplayableError,
    generate,
    layout,
    load_level,
    prove,
    save_level,
    step,
)
from levelmill.analysis.goals import out_of_reach
from levelmill.analysis.proof import SEARCHES
from levelmill.model.geometry import is_set
from levelmill.model.movement import ByDoors, Movement, Walking
from levelmill.model.search import bfs


class Hopping(Movement, frozen=True):
    """Eastward only, so its search is directed."""

    proof = "hops"
    length: int = 1


def search_hopping(level, goals):
    def hops(cell):
        ahead = [(cell[0] + far, cell[1]) for far in range(1, level.movement.length + 1)]
        return [each for each in ahead if is_set(level.walkable, each)]

    reached = bfs([level.start], hops)
    if missed := [goal for goal in goals if not any(map(goal.rect.holds, reached))]:
        raise out_of_reach(missed, "The gap is too wide.")


def ledges():
    """One room, cut in two by a gap."""
    level = Level(5, 1)
    level.add_room("hall", Rect(0, 0, 5, 1))
    level.walkable[0, 2], level.exit = False, (4, 0)
    return level


def test_proof_and_movement_are_one_setting():
    level = ledges()
    assert level.movement == Walking()
    with pytest.raises(UnplayableError, match="can't reach the exit"):
        prove(level)
    level.proof = "doors"
    assert level.movement == ByDoors()
    prove(level)
    level.movement = Walking()
    assert level.to_dict() == ledges().to_dict()


def test_a_misspelt_proof_is_named():
    level = ledges()
    level.proof = "door"
    with pytest.raises(ParameterError, match="Did you mean 'doors'"):
        prove(level)


def test_a_new_movement_brings_only_its_search(monkeypatch, tmp_path):
    monkeypatch.setitem(SEARCHES, Hopping, search_hopping)
    level = ledges()
    level.movement = Hopping(length=1)
    with pytest.raises(UnplayableError, match=r"can't reach the exit at \(4, 0\)\. The gap"):
        prove(level)
    level.movement = Hopping(length=2)
    save_level(level, tmp_path / "hops.level")
    loaded = load_level(tmp_path / "hops.level")
    assert loaded.movement == Hopping(length=2)
    prove(loaded)


def test_a_step_that_needs_walking_is_refused_by_name_elsewhere():
    @layout
    def hall(proof: str = "cells") -> Level:
        level = Level(3, 1)
        level.add_room("hall", level.bounds)
        level.proof = proof
        return level

    @step(needs=["walking"])
    def footprints(level):
        level.add_object("footprint", (1, 0))

    recipe = Recipe("trail", hall, [footprints])
    assert len(generate(recipe).objects) == 1
    with pytest.raises(RecipeError, match="'footprints' needs walking"):
        generate(recipe, params={"proof": "doors"})
