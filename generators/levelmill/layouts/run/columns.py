"""Columns of nodes, and which may follow which. A set of rows is a mask: bit 0 is the top row.

With columns centred, an edge joins nodes whose heights differ by at most one row. Neighbouring
columns differ by at most one node. Every edge that is level or half a row off exists. Those a whole
row off are optional, so they are added last, where they break no rule.
"""

import functools
from itertools import product
from typing import NamedTuple

from levelmill.model.rng import Rng


class ColumnRules(NamedTuple):
    least_nodes: int
    most_nodes: int
    shop_in_each_act: bool
    no_shops_in_a_row: bool


class MapColumn(NamedTuple):
    size: int
    shops: int
    needs_shop: int  # the rows that a route can leave while it still lacks this act's shop


def all_columns(rules: ColumnRules) -> list[MapColumn]:
    return [
        MapColumn(size, shops, needs_shop)
        for size in range(rules.least_nodes, rules.most_nodes + 1)
        for shops in range(1 << size)
        for needs_shop in range(1 << size if rules.shop_in_each_act else 1)
        if not shops & needs_shop
    ]


def followers(before: MapColumn | None, rules: ColumnRules, *, opens_act: bool) -> list[MapColumn]:
    """The columns that may come next. `before` is None for the start."""
    found: list[MapColumn] = []
    for size in range(rules.least_nodes, rules.most_nodes + 1):
        if before and abs(size - before.size) > 1:
            continue
        barred = owed = 0
        if before and rules.no_shops_in_a_row:
            barred = _reached(before.shops, before.size, size)
        if rules.shop_in_each_act:
            owed = (1 << size) - 1
            if before and not opens_act:
                owed = _reached(before.needs_shop, before.size, size)
        found += _with_shops(size, barred, owed)
    return found


def edges(
    left: MapColumn, right: MapColumn, rules: ColumnRules, diagonals: float, rng: Rng
) -> list[tuple[int, int]]:
    """Pairs of rows, in order. A gap between two rows gets one diagonal at most, so none cross."""
    pairs = list(_fixed_edges(left.size, right.size))
    for row in range(left.size - 1 if left.size == right.size else 0):
        both = (row, row + 1), (row + 1, row)
        harmless = [pair for pair in both if _is_harmless(left, right, *pair, rules)]
        if harmless and rng.chance(diagonals):
            pairs.append(rng.choice(harmless))
    return sorted(pairs)


@functools.cache
def _fixed_edges(size: int, next_size: int) -> tuple[tuple[int, int], ...]:
    pairs = product(range(size), range(next_size))
    return tuple((row, to) for row, to in pairs if _reached(1 << row, size, next_size) & 1 << to)


def _reached(rows: int, size: int, next_size: int) -> int:
    """Where the edges that always exist lead from `rows`."""
    if next_size == size:
        return rows
    return (rows | (rows << 1 if next_size > size else rows >> 1)) & ((1 << next_size) - 1)


@functools.cache
def _with_shops(size: int, barred: int, owed: int) -> tuple[MapColumn, ...]:
    allowed = (shops for shops in range(1 << size) if not shops & barred)
    return tuple(MapColumn(size, shops, owed & ~shops) for shops in allowed)


def _is_harmless(
    left: MapColumn, right: MapColumn, row: int, target: int, rules: ColumnRules
) -> bool:
    here, there = 1 << row, 1 << target
    joins_shops = left.shops & here and right.shops & there
    dodges_shop = left.needs_shop & here and not (right.needs_shop | right.shops) & there
    return not (dodges_shop or (joins_shops and rules.no_shops_in_a_row))
