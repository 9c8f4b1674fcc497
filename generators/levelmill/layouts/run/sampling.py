"""Draws each act's columns: wishes for sizes and shops, granted as far as the outlook allows."""

from bisect import bisect

import numpy as np
from numpy.typing import NDArray

from levelmill.layouts.run.acts import Act
from levelmill.layouts.run.columns import Column, Rules
from levelmill.layouts.run.feasibility import Graph, outlook_for
from levelmill.model.rng import Rng


def draw_columns(acts: tuple[Act, ...], rules: Rules, rng: Rng) -> list[list[Column]]:
    """The columns of each act, with their shops. The settings must be possible."""
    graph, rooms, _ = outlook_for(acts, rules)
    drawn: list[list[Column]] = []
    options = graph.first
    for act, room in zip(acts, rooms, strict=True):
        moves, shops = _draw_counts(act, room[:, options].max(axis=1), rng)
        # A shop is no use before the first fight has paid.
        earliest = min(0 if drawn else 2, moves - 1)
        due = _wish_for_shops(shops, earliest, moves, rules, rng)
        numbers = _draw_act(act, due, options, graph, room, rules, rng)
        drawn.append([graph.columns[number] for number in numbers])
        options = graph.across_acts.targets[numbers[-1]]
    return drawn


def _draw_counts(act: Act, room: NDArray[np.int16], rng: Rng) -> tuple[int, int]:
    fits = (room[act.moves.least :, act.shops.least :] >= act.events.least).tolist()
    moves, row = rng.choice([each for each in enumerate(fits, act.moves.least) if any(each[1])])
    return moves, rng.choice([shops for shops, fit in enumerate(row, act.shops.least) if fit])


def _wish_for_shops(shops: int, earliest: int, moves: int, rules: Rules, rng: Rng) -> list[int]:
    """How many shops should stand by each move. Each gets an equal stretch of the act."""
    wished = []
    if rules.shop_in_each_act:
        # Those that bar every route stay close, since the routes between them can't cross over.
        market = rng.between(earliest, moves - 1)
        wished = [min(market + shop % 2, moves - 1) for shop in range(rules.least_nodes)]
    spare, stretch = shops - len(wished), moves - earliest
    wished += [earliest + (shop * stretch + rng.below(stretch)) // spare for shop in range(spare)]
    wished.sort()
    return [bisect(wished, move) for move in range(moves)]


def _draw_act(
    act: Act,
    due: list[int],
    options: list[int],
    graph: Graph,
    room: NDArray[np.int16],
    rules: Rules,
    rng: Rng,
) -> list[int]:
    numbers: list[int] = []
    shops = others = 0
    for move, wished_shops in enumerate(due):
        room_after = room[len(due) - move, :, due[-1] - shops].tolist()
        needed = max(0, act.events.least - others)
        size = rng.between(rules.least_nodes, rules.most_nodes)
        allowed = [number for number in options if room_after[number] >= needed]
        allowed = _nearest(allowed, graph.shop_counts, wished_shops - shops)
        numbers.append(rng.choice(_nearest(allowed, graph.sizes, size)))
        shops += graph.shop_counts[numbers[-1]]
        others += graph.sizes[numbers[-1]] - graph.shop_counts[numbers[-1]]
        options = graph.within_act.targets[numbers[-1]]
    return numbers


def _nearest(numbers: list[int], values: list[int], wish: int) -> list[int]:
    if granted := [number for number in numbers if values[number] == wish]:
        return granted
    miss = min(abs(values[number] - wish) for number in numbers)
    return [number for number in numbers if abs(values[number] - wish) == miss]
