"""Which kinds a room may be, and how well each would suit it."""

from collections.abc import Sequence

from levelmill.content.rooms import RoomKind
from levelmill.layouts.house.doors import entrance_kinds
from levelmill.layouts.house.floor_plan import FloorPlan
from levelmill.model.search import bfs

# By `passage`: as a dead end, as the way to one dead end (a bedroom to its bath), and as a hub.
_PASSAGE = {
    "prefer": (-4.0, -0.5, 1.0),
    "fine": (0.0, 0.0, -0.3),
    "avoid": (0.5, -2.5, -8.0),
    "never": (0.5, 0.0, 0.0),
}
_DEPTH = {"front": -1.0, "any": 0.0, "deep": 1.0}
_DEEP = 4  # doors from the entrance
_WRONG_SIZE = 5.0
_CRAMPED_MAIN_ROOM = 7.0  # more, for the largest kind, so that it gets the largest room
_GARDEN_CORNER = 1.5
_LIKED_NEIGHBOUR = 2.5
_SHUNNED_NEIGHBOUR = 1.5


class KindScorer:
    """Kinds are indices in the table. A room's `options` hold only those that break no rule."""

    worth_trying = 3.0  # the most that better neighbours are likely to make up for

    def __init__(self, floor_plan: FloorPlan, table: Sequence[RoomKind]) -> None:
        self._floor_plan, self._table = floor_plan, table
        self._main = max(table, key=lambda kind: kind.usual)
        self._entrances = {kind.kind for kind in entrance_kinds(table)}
        indices = {kind.kind: index for index, kind in enumerate(table)}
        # A neighbour may be a kind of another building.
        self._liked = [{indices[n] for n in kind.beside if n in indices} for kind in table]
        self._shunned = [{indices[n] for n in kind.not_beside if n in indices} for kind in table]
        self.neighbours = floor_plan.neighbours()
        # In the order of a walk from the front door.
        self.depths = bfs([floor_plan.entrance], self.neighbours.__getitem__)
        self.options = [self._options_of(room) for room in range(len(floor_plan.floors))]

    def score(self, room: int, kind: int, kinds: Sequence[int]) -> float:
        """`kinds` holds every room's kind so far, or -1."""
        score, liked = self.options[room][kind], self._liked[kind]
        is_content = not liked
        for other in self.neighbours[room]:
            if kinds[other] in liked:
                is_content = True
            elif kinds[other] in self._shunned[kind]:
                score -= _SHUNNED_NEIGHBOUR
        return score if is_content else score - _LIKED_NEIGHBOUR

    def _options_of(self, room: int) -> dict[int, float]:
        floor, outer_sides = self._floor_plan.floors[room], len(self._floor_plan.outer_sides[room])
        area, traffic, is_entrance = (
            floor.area,
            self._traffic(room),
            room == self._floor_plan.entrance,
        )
        deepness = self._deepness(room)
        options, side = {}, min(floor.width, floor.height)
        for index, kind in enumerate(self._table):
            if (
                side < kind.least_side
                or (traffic and kind.passage == "never")
                or (not outer_sides and (kind.outer_wall or kind.outdoor))
                or (is_entrance and kind.kind not in self._entrances)
                or not kind.holds(area)
            ):
                continue
            is_cramped = kind is self._main and area < kind.usual
            size_penalty = _WRONG_SIZE + is_cramped * _CRAMPED_MAIN_ROOM
            options[index] = (
                _PASSAGE[kind.passage][traffic]
                + _DEPTH[kind.depth] * deepness
                + (_GARDEN_CORNER * (1 if outer_sides > 1 else -1) if kind.outdoor else 0)
                - size_penalty * abs(area - kind.usual) / max(area, kind.usual)
            )
        return options

    def _deepness(self, room: int) -> float:
        return min(self.depths[room], _DEEP) * 2 / _DEEP - 1

    def _traffic(self, room: int) -> int:
        onward = [
            other for other in self.neighbours[room] if self.depths[other] > self.depths[room]
        ]
        if not onward:
            return 0
        is_anteroom = len(onward) == 1 and len(self.neighbours[onward[0]]) == 1
        return 1 if is_anteroom and room != self._floor_plan.entrance else 2
