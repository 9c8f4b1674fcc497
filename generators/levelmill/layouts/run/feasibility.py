"""Which choices still let every setting be met, by dynamic programming from the last column.

The answer is exact, so drawing a map never retries, and a refusal holds for every seed.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelmill.layouts.run.acts import Act
from levelmill.layouts.run.columns import ColumnRules, MapColumn, all_columns, followers
from levelmill.model.errors import GenerationError, ParameterError

_NEVER = -1000  # stays below 0 when all the nodes of an act are added to it


class Links:
    """For each column, the numbers of those that may follow it."""

    def __init__(self, targets: list[list[int]]) -> None:
        self.targets = targets
        # Many columns have the same followers, which are then compared only once.
        lists: dict[tuple[int, ...], int] = {}
        self._list_of = np.array([lists.setdefault(tuple(each), len(lists)) for each in targets])
        self._flat = np.concatenate(list(lists))
        self._starts = np.cumsum([0, *map(len, lists)])[:-1]

    def best_follower(self, values: NDArray[np.int16]) -> NDArray[np.int16]:
        best: NDArray[np.int16] = np.maximum.reduceat(values[self._flat], self._starts)
        return best.take(self._list_of, axis=0)


class ColumnGraph(NamedTuple):
    """Every column that the rules allow, known by its index in `columns`."""

    columns: list[MapColumn]
    sizes: list[int]
    shop_counts: list[int]
    first: list[int]
    within_act: Links
    across_acts: Links


class Feasibility(NamedTuple):
    graph: ColumnGraph
    # For each act, [moves, column, shops]: the most nodes left for events in the act's last
    # `moves` columns, if they begin with `column` and hold exactly `shops`. Below 0: no way.
    capacity: list[NDArray[np.int16]]
    is_possible: bool


@functools.lru_cache(maxsize=8)
def feasibility_of(acts: tuple[Act, ...], rules: ColumnRules) -> Feasibility:
    graph = _graph_for(rules)
    settled = np.array([not column.needs_shop for column in graph.columns])
    may_close = settled
    capacities: list[NDArray[np.int16]] = []
    for act in reversed(acts):
        capacities.insert(0, _capacity_of(act, graph, may_close))
        max_capacity = capacities[0][act.moves.min :, :, act.shops.min :].max(axis=(0, 2))
        may_close = settled & (graph.across_acts.best_follower(max_capacity) >= act.events.min)
    return Feasibility(
        graph, capacities, bool(max_capacity[graph.first].max() >= acts[0].events.min)
    )


def _capacity_of(act: Act, graph: ColumnGraph, may_close: NDArray[np.bool_]) -> NDArray[np.int16]:
    shops = np.array(graph.shop_counts)[:, None]
    others = np.array(graph.sizes)[:, None] - shops
    shops_after = np.arange(act.shops.max + 1) - shops
    capacity = np.full((act.moves.max + 1, *shops_after.shape), _NEVER, np.int16)
    after = capacity[0].copy()
    after[may_close, 0] = 0
    for moves in range(1, len(capacity)):
        later = np.take_along_axis(after, shops_after.clip(0), axis=1)
        capacity[moves] = np.where(shops_after >= 0, later + others, _NEVER)
        after = graph.within_act.best_follower(capacity[moves])
    return capacity


@functools.lru_cache(maxsize=8)
def _graph_for(rules: ColumnRules) -> ColumnGraph:
    columns = all_columns(rules)
    numbers = {column: number for number, column in enumerate(columns)}

    def after(before: MapColumn | None, *, opens_act: bool) -> list[int]:
        return [numbers[column] for column in followers(before, rules, opens_act=opens_act)]

    return ColumnGraph(
        columns,
        [column.size for column in columns],
        [column.shops.bit_count() for column in columns],
        after(None, opens_act=True),
        Links([after(column, opens_act=False) for column in columns]),
        Links([after(column, opens_act=True) for column in columns]),
    )


def check_feasible(acts: tuple[Act, ...], rules: ColumnRules) -> None:
    if rules.least_nodes > rules.most_nodes:
        raise ParameterError(
            f"'least_nodes' is {rules.least_nodes}, above 'most_nodes', which is "
            f"{rules.most_nodes}. Raise 'most_nodes' too."
        )
    for number, act in enumerate(acts, 1):
        if reason := _plain_reason(act, rules):
            raise GenerationError(f"Act {number} {reason}")
    if not feasibility_of(acts, rules).is_possible:
        raise GenerationError(_clash(acts, rules))


def _plain_reason(act: Act, rules: ColumnRules) -> str:
    """What counting alone shows."""
    moves, most_nodes = act.moves.max, rules.most_nodes
    if act.shops.min + act.events.min > moves * most_nodes:
        return (
            f"needs {act.shops.min + act.events.min} nodes for its least 'shops' and 'events', "
            f"but has at most {moves * most_nodes}: 'moves' is {act.moves} and 'most_nodes' is "
            f"{most_nodes}. Allow more moves, or ask for fewer shops or events."
        )
    if rules.shop_in_each_act and act.shops.max < rules.least_nodes:
        return (
            f"has 'shops' {act.shops}, but 'shop_in_each_act' needs at least {rules.least_nodes}, "
            "one for each route that runs side by side ('least_nodes'). Allow more shops, or turn "
            "the rule off."
        )
    apart = (moves + 1) // 2 * most_nodes
    if rules.no_shops_in_a_row and act.shops.min > apart:
        return (
            f"has 'shops' {act.shops}, but with 'no_shops_in_a_row' and 'moves' {act.moves} it "
            f"holds at most {apart}. Allow more moves, ask for fewer shops, or turn the rule off."
        )
    return ""


def _clash(acts: tuple[Act, ...], rules: ColumnRules) -> str:
    """Narrows the fault to the first few acts that fail together, and the rules behind it."""
    end = next(end for end in range(1, len(acts) + 1) if _fails(acts[:end], rules))
    begin = next(begin for begin in reversed(range(end)) if _fails(acts[begin:end], rules))
    blamed = acts[begin:end]
    if _fails(blamed, rules._replace(no_shops_in_a_row=False)):
        cause = "'shop_in_each_act': the shops that bar every route leave too few nodes for events"
    elif _fails(blamed, rules._replace(shop_in_each_act=False)):
        cause = "'no_shops_in_a_row': the shops of one act would touch those of the next"
    else:
        cause = "both 'shop_in_each_act' and 'no_shops_in_a_row'"
    settings = " and ".join(
        f"act {number} (moves {act.moves}, shops {act.shops}, events {act.events})"
        for number, act in enumerate(blamed, begin + 1)
    )
    return f"No map of {settings} can keep {cause}. Allow more moves, or turn a rule off."


def _fails(acts: tuple[Act, ...], rules: ColumnRules) -> bool:
    return not feasibility_of(acts, rules).is_possible
