"""Samples each act's columns: random sizes and shops, moved to the nearest feasible ones."""

from bisect import bisect

import numpy as np
from numpy.typing import NDArray

from levelmill.layouts.run.acts import Act
from levelmill.layouts.run.columns import ColumnRules, MapColumn
from levelmill.layouts.run.feasibility import ColumnGraph, feasibility_of
from levelmill.model.rng import Rng


def draw_columns(acts: tuple[Act, ...], rules: ColumnRules, rng: Rng) -> list[list[MapColumn]]:
    """The columns of each act, with their shops. The settings must be possible."""
    graph, capacities, _ = feasibility_of(acts, rules)
    drawn: list[list[MapColumn]] = []
    options = graph.first
    for act, capacity in zip(acts, capacities, strict=True):
        moves, shops = _draw_counts(act, capacity[:, options].max(axis=1), rng)
        # A shop is no use before the first fight has paid.
        earliest = min(0 if drawn else 2, moves - 1)
        due = _shop_targets(shops, earliest, moves, rules, rng)
        numbers = _draw_act(act, due, options, graph, capacity, rules, rng)
        drawn.append([graph.columns[number] for number in numbers])
        options = graph.across_acts.targets[numbers[-1]]
    return drawn


def _draw_counts(act: Act, capacity: NDArray[np.int16], rng: Rng) -> tuple[int, int]:
    fits = (capacity[act.moves.min :, act.shops.min :] >= act.events.min).tolist()
    moves, row = rng.choice([each for each in enumerate(fits, act.moves.min) if any(each[1])])
    return moves, rng.choice([shops for shops, fit in enumerate(row, act.shops.min) if fit])


def _shop_targets(shops: int, earliest: int, moves: int, rules: ColumnRules, rng: Rng) -> list[int]:
    """How many shops should stand by each move. Each gets an equal stretch of the act."""
    targets = []
    if rules.shop_in_each_act:
        # Those that bar every route stay close, since the routes between them can't cross over.
        market = rng.between(earliest, moves - 1)
        targets = [min(market + shop % 2, moves - 1) for shop in range(rules.least_nodes)]
    spare, stretch = shops - len(targets), moves - earliest
    targets += [earliest + (shop * stretch + rng.below(stretch)) // spare for shop in range(spare)]
    targets.sort()
    return [bisect(targets, move) for move in range(moves)]


def _draw_act(
    act: Act,
    due: list[int],
    options: list[int],
    graph: ColumnGraph,
    capacity: NDArray[np.int16],
    rules: ColumnRules,
    rng: Rng,
) -> list[int]:
    numbers: list[int] = []
    shops = others = 0
    for move, target_shops in enumerate(due):
        capacity_after = capacity[len(due) - move, :, due[-1] - shops].tolist()
        needed = max(0, act.events.min - others)
        size = rng.between(rules.least_nodes, rules.most_nodes)
        allowed = [number for number in options if capacity_after[number] >= needed]
        allowed = _nearest(allowed, graph.shop_counts, target_shops - shops)
        numbers.append(rng.choice(_nearest(allowed, graph.sizes, size)))
        shops += graph.shop_counts[numbers[-1]]
        others += graph.sizes[numbers[-1]] - graph.shop_counts[numbers[-1]]
        options = graph.within_act.targets[numbers[-1]]
    return numbers


def _nearest(numbers: list[int], values: list[int], target: int) -> list[int]:
    if exact := [number for number in numbers if values[number] == target]:
        return exact
    miss = min(abs(values[number] - target) for number in numbers)
    return [number for number in numbers if abs(values[number] - target) == miss]
