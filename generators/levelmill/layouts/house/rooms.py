"""Divides an outline into rooms of about the sizes that the table asks for."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from levelmill.content.rooms import RoomKind
from levelmill.layouts.algorithms.bsp import Cut, Partition, SplitRules
from levelmill.layouts.house.doors import wall_between
from levelmill.layouts.house.params import HouseParams
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import Rect
from levelmill.model.rng import Rng

_MIN_AREA_SHARE = 0.5  # of the usual areas


def divide_into_rooms(
    wings: list[Rect],
    table: Sequence[RoomKind],
    params: HouseParams,
    scale: float,
    compact: bool,
    rng: Rng,
) -> Partition:
    """A `scale` above 1 makes fewer and larger rooms. Any but 1 also strays further from usual.

    If `compact`, a small house has small rooms rather than few, to keep a bed and a kitchen.
    """
    unbounded = any(kind.most_area is None for kind in table)
    max_area = None if unbounded else max(kind.most_area or 0 for kind in table)
    extra = params.wall_height - 1, params.wall_width - 1
    rules = SplitRules(params.min_side, params.most_aspect, max_area, (1,), *extra)
    spaces = [(wing.width + 1) * (wing.height + 1) for wing in wings]
    space = sum(spaces)
    if compact:
        usual = sum(with_walls(kind.usual) for kind in table) // len(table)
        rooms = sum(kind.least_count for kind in table) + 1
        space = min(max(space, rooms * usual), round(space / _MIN_AREA_SHARE))
    chosen = in_suites(choose_kinds_to_fill(round(space / scale), table, rng), rng)
    spread = 15 if scale == 1 else 60  # percent
    shares = [with_walls(kind.usual) * (100 + rng.between(-spread, spread)) for kind in chosen]
    partition, rooms_of = Partition(), []
    for wing, wing_shares in zip(wings, dealt(shares, spaces), strict=True):
        rooms_of.append(partition.divide(wing, wing_shares, rules, rng))
    partition.cuts += _wing_walls(wings, rooms_of, params)
    return partition


def check_required_rooms_fit(wings: list[Rect], table: Sequence[RoomKind]) -> None:
    """Refuses at once, by its row, a kind that every house needs and this one can't hold."""
    for kind in table:
        space = sum(w.area for w in wings if min(w.width, w.height) >= kind.least_side)
        if kind.least_among(1) * kind.smallest > space:
            raise GenerationError(
                f"{kind.origin}: the house needs {kind.least_count} of '{kind.kind}', each of at "
                f"least {kind.smallest} cells and {kind.least_side} across, but has {space} cells "
                "for them. Ease that row, raise its 'required_from', or raise 'width' and 'height'."
            )


def with_walls(area: int) -> int:
    side = math.isqrt(area)
    return area + 2 * side + 1


def choose_kinds_to_fill(space: int, table: Sequence[RoomKind], rng: Rng) -> list[RoomKind]:
    """Kinds whose usual sizes add up to the space. The required ones come first."""
    chosen: list[RoomKind] = []
    counts: Counter[str] = Counter()
    required = [kind for kind in table if kind.least_count]
    while len(chosen) <= limits.ROOMS.max:
        rooms = len(chosen) + 1
        owed = (kind for kind in required if counts[kind.kind] < kind.least_among(rooms))
        kind = next(owed, None)
        is_required = kind is not None and kind.required_from <= 1
        if kind is None:
            weights = [k.weight * (counts[k.kind] < k.most_among(rooms)) for k in table]
            if not any(weights):
                break
            kind = rng.weighted(table, weights)
        if chosen and not is_required and space < with_walls(kind.usual) // 2:
            break
        chosen.append(kind)
        counts[kind.kind] += 1
        space -= with_walls(kind.usual)
    return chosen


def in_suites(
    chosen: list[RoomKind], rng: Rng, rank: Callable[[list[RoomKind]], int] = lambda _: 0
) -> list[RoomKind]:
    """Shuffles, but keeps a room by a larger one that it likes: a pantry by its kitchen."""
    suites: list[list[RoomKind]] = []
    waiting: dict[str, list[list[RoomKind]]] = {}
    for kind in sorted(chosen, key=lambda each: -each.usual):
        suite = next((waiting[host].pop() for host in kind.beside if waiting.get(host)), None)
        if suite is None:
            suites.append(suite := [])
        suite.append(kind)
        waiting.setdefault(kind.kind, []).append(suite)
    turned = (suite[:: rng.choice([1, -1])] for suite in sorted(rng.shuffled(suites), key=rank))
    return [kind for suite in turned for kind in suite]


def dealt(shares: list[int], spaces: list[int]) -> list[list[int]]:
    """A run of the shares for each wing, in proportion to its space."""
    runs: list[list[int]] = [[] for _ in spaces]
    wing, given, space, all_shares, all_space = 0, 0, spaces[0], sum(shares), sum(spaces)
    for share in shares:
        while (given + share // 2) * all_space > space * all_shares:
            wing += 1
            space += spaces[wing]
        runs[wing].append(share)
        given += share
    return runs


def _wing_walls(wings: list[Rect], rooms_of: list[range], params: HouseParams) -> list[Cut]:
    """The walls that join all wings into one house, with no loop."""
    joints, joined = [], [0]
    for here in joined:
        for there in range(len(wings)):
            for first, second in ((here, there), (there, here)):
                wall = wall_between(wings[first], wings[second], params)
                if wall and there not in joined:
                    joints.append(Cut(wall, 0, rooms_of[first], rooms_of[second]))
                    joined.append(there)
    return joints
