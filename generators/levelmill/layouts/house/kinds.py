"""Gives each room a kind. Counts, sizes and positions are constraints; the rest is scored."""

import math
from collections.abc import Sequence

from levelmill.content.rooms import RoomKind
from levelmill.layouts.house.floor_plan import FailureStage, FloorPlan, FloorPlanError
from levelmill.layouts.house.scoring import KindScorer
from levelmill.model.rng import Rng

_NONE = -1
_SWAP_REACH = 16  # a room is compared with this many others, so the time stays linear
_WANTED = 2.0  # for a kind that a larger house would require


def choose_kinds(
    floor_plan: FloorPlan, table: Sequence[RoomKind], rng: Rng, scorer: KindScorer | None = None
) -> None:
    matcher = _KindMatcher(floor_plan, table, scorer or KindScorer(floor_plan, table))
    for index, kind in enumerate(table):
        for _ in range(kind.least_among(len(floor_plan.floors))):
            matcher.find_room_for(index)
    for room in matcher.scorer.depths:
        if matcher.kinds[room] == _NONE:
            matcher.find_kind_for(room, rng)
    matcher.improve_by_swaps()
    floor_plan.kinds = [table[index] for index in matcher.kinds]
    floor_plan.score = matcher.score()


class _KindMatcher:
    """Bipartite matching of rooms to kinds by augmenting paths, so it fails only if it must."""

    def __init__(
        self, floor_plan: FloorPlan, table: Sequence[RoomKind], scorer: KindScorer
    ) -> None:
        self._floor_plan, self._table, self._rooms = (
            floor_plan,
            table,
            range(len(floor_plan.floors)),
        )
        self.scorer = scorer
        self.kinds = [_NONE for _ in self._rooms]
        self._counts = [0 for _ in table]
        self._max_counts = [kind.most_among(len(self._rooms)) for kind in table]
        weight = math.fsum(kind.weight for kind in table) or 1
        self._fair = [max(len(self._rooms) * kind.weight / weight, 0.01) for kind in table]

    def find_room_for(self, kind: int) -> None:
        if not self._augment_kind(kind, {kind}):
            row = self._table[kind]
            raise FloorPlanError(
                FailureStage.REQUIRED_KINDS,
                f"{row.origin}: the house needs {row.least_count} of '{row.kind}', each "
                f"{_demands(row)}, and its {len(self._rooms)} rooms leave too few like that. "
                "Ease that row, raise its 'required_from', raise 'width' and 'height', or lower "
                "'least_room_side'.",
            )

    def find_kind_for(self, room: int, rng: Rng) -> None:
        options = self.scorer.options[room]
        if free := [kind for kind in options if self._counts[kind] < self._max_counts[kind]]:
            self._assign(
                room, max(free, key=lambda kind: self._appeal(room, kind) + rng.fraction())
            )
        elif not self._augment_room(room, set()):
            floor, rows = self._floor_plan.floors[room], [self._table[kind] for kind in options]
            full = " or ".join(f"'{row.kind}' ({row.origin})" for row in rows)
            table = self._table[0].origin.rpartition(", row")[0]
            fix = f"Raise the 'most_count' of {full}" if rows else f"Add a row to {table} for it"
            raise FloorPlanError(
                FailureStage.OTHER_KINDS,
                f"No kind is left for a room of {floor.width}x{floor.height} cells with "
                f"{len(self.scorer.neighbours[room])} inner doors, "
                f"one of {len(self._rooms)} rooms. "
                f"{fix}, widen a range of areas, or change 'width' and 'height'.",
            )

    def improve_by_swaps(self) -> None:
        kinds, options = self.kinds, self.scorer.options
        for one in self._rooms:
            for other in self._rooms[one + 1 : one + _SWAP_REACH]:
                mine, theirs = kinds[one], kinds[other]
                if mine == theirs or theirs not in options[one] or mine not in options[other]:
                    continue
                gain = options[one][theirs] + options[other][mine]
                if gain - options[one][mine] - options[other][theirs] > -self.scorer.worth_trying:
                    touched = [one, other, *self.scorer.neighbours[one]]
                    touched += self.scorer.neighbours[other]
                    before = self._total(touched)
                    kinds[one], kinds[other] = theirs, mine
                    if self._total(touched) <= before:
                        kinds[one], kinds[other] = mine, theirs

    def score(self) -> float:
        counts = zip(self._counts, self._fair, strict=True)
        repeats = (count * (count - 1) / max(fair, 1) for count, fair in counts)
        return (self._total(self._rooms) - math.fsum(repeats) / 2) / len(self._rooms)

    def _total(self, rooms: Sequence[int]) -> float:
        kinds, score = self.kinds, self.scorer.score
        return math.fsum([score(room, kinds[room], kinds) for room in dict.fromkeys(rooms)])

    def _appeal(self, room: int, kind: int) -> float:
        row, count = self._table[kind], self._counts[kind]
        crowding = (2 * count + 0.3) / max(self._fair[kind], 0.3) if row.weight else 100
        wanted = _WANTED if count < row.least_count else 0
        return self.scorer.score(room, kind, self.kinds) + wanted - crowding

    def _augment_kind(self, kind: int, tried: set[int]) -> bool:
        """Finds one more room for `kind`, if need be from a kind that can find another."""
        rooms = [room for room in self._rooms if kind in self.scorer.options[room]]
        if free := [room for room in rooms if self.kinds[room] == _NONE]:
            self._assign(
                max(free, key=lambda room: self.scorer.score(room, kind, self.kinds)), kind
            )
            return True
        for room in rooms:
            if (holder := self.kinds[room]) not in tried:
                tried.add(holder)
                self._assign(room, kind)
                if self._augment_kind(holder, tried):
                    return True
                self._assign(room, holder)
        return False

    def _augment_room(self, room: int, tried: set[int]) -> bool:
        """Gives `room` a kind not yet tried, if need be by moving one of its rooms to another."""
        for kind in self.scorer.options[room]:
            if kind not in tried:
                tried.add(kind)
                holders = (other for other in self._rooms if self.kinds[other] == kind)
                has_space = self._counts[kind] < self._max_counts[kind]
                if has_space or any(self._augment_room(other, tried) for other in holders):
                    self._assign(room, kind)
                    return True
        return False

    def _assign(self, room: int, kind: int) -> None:
        if self.kinds[room] != _NONE:
            self._counts[self.kinds[room]] -= 1
        self.kinds[room] = kind
        self._counts[kind] += 1


def _demands(kind: RoomKind) -> str:
    area = f"to {kind.most_area}" if kind.most_area else "or more"
    return (
        f"of {kind.least_area} {area} cells and at least {kind.least_side} across"
        + (", on an outer wall" if kind.outer_wall or kind.outdoor else "")
        + (", with one door" if kind.passage == "never" else "")
    )
