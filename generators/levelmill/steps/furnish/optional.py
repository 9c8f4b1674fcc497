"""Fills a room from the rows that it can do without, as far as density and space allow."""

from collections import deque
from collections.abc import Sequence

from levelmill.model.rng import Rng
from levelmill.steps.furnish.arrangement import Arrangement
from levelmill.steps.furnish.rules import Rule

_MAX_COVER = 0.5  # of a floor; a fuller room is a store


def place_optional(
    arrangements: Sequence[Arrangement], rules: Sequence[Rule], area: int, density: float, rng: Rng
) -> None:
    for arrangement in arrangements:
        for placement in list(arrangement.placed):
            arrangement.add_extras(placement)
    for rule in rules:
        max_count = min(rule.row.most_in(area), area)
        if max_count > rule.row.least_count:
            lacking = max_count - sum([each.count(rule) for each in arrangements])
            if lacking > 0 and (count := _how_many(rule, lacking, density, rng)):
                _place(
                    rng.shuffled(arrangements) if len(arrangements) > 1 else arrangements,
                    rule,
                    count,
                )


def _how_many(rule: Rule, lacking: int, density: float, rng: Rng) -> int:
    """A lower density thins out repeats sooner than it takes a row's first object away."""
    chance = rule.row.chance
    first = rng.fraction() < chance * density * (2 - density)
    if lacking == 1:
        return first
    if (
        rule.row.place or rule.furnishings[0].group.place
    ) == "rows":  # an even share leaves few gaps
        return first + int((lacking - 1) * chance * density + rng.fraction())
    return first + sum([rng.fraction() < chance * density for _ in range(lacking - 1)])


def _place(arrangements: Sequence[Arrangement], rule: Rule, count: int) -> None:
    queue = deque(arrangements)
    while queue and count:
        arrangement = queue.popleft()
        spare = arrangement.state.open.bit_count() - int(
            arrangement.patch.floor.bit_count() * (1 - _MAX_COVER)
        )
        if placement := next(arrangement.tidy_options(rule, max(spare, 0)), None):
            arrangement.placed.append(placement)
            arrangement.add_extras(placement)
            queue.append(arrangement)
            count -= 1
