"""Places the objects that a room must have, backtracking where it has to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from levelmill.model.errors import GenerationError
from levelmill.model.records import Room
from levelmill.steps.furnish.arrangement import Arrangement, PlacedGroup
from levelmill.steps.furnish.rules import Rule

_Options: TypeAlias = Callable[[Rule], Iterator[PlacedGroup]]

_TIDY_STEPS = 60
_ALL_STEPS = 10_000


def place_required(
    room: Room, arrangements: Sequence[Arrangement], rules: Sequence[Rule], held: Sequence[str]
) -> None:
    """Where space is short, the kinds that the room `held` already count, as a painted one's do."""
    rules = [rule for rule in rules if rule.row.least_count]
    unmet = _place_all(arrangements, rules)
    if unmet and held:
        for arrangement in arrangements:
            arrangement.placed.clear()
        unmet = _place_all(
            arrangements, [rest for rule in rules if (rest := _less_held(rule, held))]
        )
    if unmet:
        row, (_, _, width, height) = unmet.row, room.bounds
        names = " or ".join(f"'{name}'" for name in row.object)
        raise GenerationError(
            f"{row.origin}: room {room.id} ({room.kind}, {width}x{height} cells) has no place for "
            f"{row.least_count} of {names} that keeps its doors and the other required objects in "
            "reach. Lower that row's 'least_count', give it a 'least_area' or a smaller "
            "alternative, or make the room larger."
        )


def _place_all(arrangements: Sequence[Arrangement], rules: Sequence[Rule]) -> Rule | None:
    """Gives a rule that could not be met, if there is one."""
    if not rules:
        return None
    if len(arrangements) != 1:
        return next((rule for rule in rules if not _share_out(arrangements, rule)), None)
    [arrangement] = arrangements
    unmet = _search(arrangement, rules, arrangement.tidy_options, _TIDY_STEPS)
    return unmet and _search(arrangement, rules, arrangement.all_options, _ALL_STEPS)


def _less_held(rule: Rule, held: Sequence[str]) -> Rule | None:
    lacking = rule.row.least_count - sum(kind in rule.row.object for kind in held)
    return replace(rule, row=replace(rule.row, least_count=lacking)) if lacking > 0 else None


def _search(
    arrangement: Arrangement, rules: Sequence[Rule], options: _Options, steps: int
) -> Rule | None:
    """Depth first. If it fails, it leaves the room empty and gives the furthest rule it met."""
    choices: list[Iterator[PlacedGroup]] = []
    furthest = 0
    for _ in range(steps + sum(rule.row.least_count for rule in rules)):
        if len(choices) == len(arrangement.placed):
            unmet = (
                n for n, rule in enumerate(rules) if arrangement.count(rule) < rule.row.least_count
            )
            if (index := next(unmet, None)) is None:
                return None
            furthest = max(furthest, index)
            choices.append(options(rules[index]))
        if placement := next(choices[-1], None):
            arrangement.placed.append(placement)
        elif arrangement.placed:
            choices.pop()
            arrangement.placed.pop()
        else:
            break
    arrangement.placed.clear()
    return rules[furthest]


def _share_out(arrangements: Sequence[Arrangement], rule: Rule) -> bool:
    """A room of several patches is spacious, so each furnishing takes the first spot found."""
    lacking = rule.row.least_count - sum(each.count(rule) for each in arrangements)
    for options in (Arrangement.tidy_options, Arrangement.all_options):
        queue = list(arrangements)
        for arrangement in queue:
            if lacking <= 0:
                return True
            if placement := next(options(arrangement, rule), None):
                arrangement.placed.append(placement)
                queue.append(arrangement)
                lacking -= 1
    return lacking <= 0
