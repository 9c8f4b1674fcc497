"""Draws one pack: who is in it, and where each of them stands."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from levelmill.content.perils import Enemy
from levelmill.model.geometry import Point
from levelmill.model.rng import Rng

_TRIES = 6
_REACH = 3  # a pack keeps within this many spacings of its leader
_POST_CELLS = 24  # those nearest to what a pack guards


class PackMember(NamedTuple):
    row: Enemy
    rank: Literal["boss", "elite", "guard", "common"]
    cell: Point


Pack: TypeAlias = list[PackMember]


def draw_pack(
    leader: Enemy, table: Sequence[Enemy], budget: float, free: list[Point], spacing: int, rng: Rng
) -> Pack:
    """Empty if even its smallest pack is too expensive, or finds no room."""
    followers, min_count = _followers(leader, table, budget - leader.cost, rng)
    if not free or leader.cost > budget or len(followers) < min_count:
        return []
    clusters = (_cluster(rng.choice(free), free, len(followers), spacing) for _ in range(_TRIES))
    cells = next((cluster for cluster in clusters if len(cluster) > min_count), None)
    if cells is None:
        return []
    return [PackMember(leader, "elite" if leader.elite else "common", cells[0])] + [
        PackMember(row, "guard" if leader.elite else "common", cell)
        for row, cell in zip(followers, cells[1:], strict=False)
    ]


def nearest(cells: list[Point], post: Point) -> list[Point]:
    return sorted(cells, key=lambda cell: (cell[0] - post[0]) ** 2 + (cell[1] - post[1]) ** 2)


def boss_pack(
    boss: Enemy, table: Sequence[Enemy], budget: float, free: list[Point], spacing: int, rng: Rng
) -> Pack:
    """On the first of `free`, whatever the budget, with the guards that there is room for."""
    guards = _followers(boss, table, max(budget - boss.cost, boss.cost), rng)[0]
    cells = _cluster(free[0], free, len(guards), spacing + 1)
    others = (PackMember(row, "guard", cell) for row, cell in zip(guards, cells[1:], strict=False))
    return [PackMember(boss, "boss", cells[0]), *others]


def guard_pack(
    rows: Sequence[Enemy],
    table: Sequence[Enemy],
    budget: float,
    free: list[Point],
    spacing: int,
    rng: Rng,
) -> Pack:
    """On the first cells of `free`. If the budget pays for no pack, the cheapest stands alone."""
    left = list(rows)
    while left:
        leader = rng.weighted(left, [row.weight * row.cost for row in left])
        if pack := draw_pack(leader, table, budget, free[:_POST_CELLS], spacing, rng):
            return pack
        left.remove(leader)
    return [PackMember(min(rows, key=lambda row: row.cost), "common", free[0])]


def _followers(
    leader: Enemy, table: Sequence[Enemy], budget: float, rng: Rng
) -> tuple[list[Enemy], int]:
    """Those that the budget pays for, and how many there must be."""
    if leader.guards:
        options = [row for row in table if row.name in leader.guards]
        min_count, max_count = leader.least_guards, leader.most_guards or leader.least_guards
    else:
        options = [leader]
        min_count, max_count = leader.least_pack - 1, (leader.most_pack or leader.least_pack) - 1
    cheapest = min(row.cost for row in options)
    followers: list[Enemy] = []
    for _ in range(rng.between(min_count, max_count)):
        held_back = cheapest * max(min_count - len(followers) - 1, 0)
        if affordable := [row for row in options if row.cost <= budget - held_back]:
            followers.append(rng.choice(affordable))
            budget -= followers[-1].cost
    return followers, min_count


def _cluster(middle: Point, free: list[Point], others: int, spacing: int) -> list[Point]:
    """`middle`, then up to `others` cells as near to it as the spacing allows."""
    near = [cell for cell in free if _chebyshev(cell, middle) <= _REACH * (spacing + 1)]
    cells = [middle]
    for cell in nearest(near, middle):
        if len(cells) <= others and all(_chebyshev(cell, other) > spacing for other in cells):
            cells.append(cell)
    return cells


def _chebyshev(first: Point, second: Point) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))
