"""A dungeon of several storeys. Each is grown by itself, then moved so that the stairs line up."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from levelmill.layouts.prefabs.library import supplies
from levelmill.layouts.prefabs.route_spec import EXIT_TAG
from levelmill.layouts.prefabs.stair_spots import StairSpot, add_stairs, stair_spots
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.geometry import Direction, Point, Rect, bounds_around
from levelmill.model.level import Level
from levelmill.model.pieces import (
    BOSS,
    CORRIDOR,
    END_CAP,
    SECRET,
    SHOP,
    SPAWN,
    VAULT,
    Piece,
    PieceSet,
)
from levelmill.model.rng import Rng
from levelmill.model.storeys import NO_FLIGHT_FITS, StairShape, Stairway, mark_storey

_TRIES = 16  # for each storey
_ROOMS_FOR_STAIRS = 3
_WRONG_FOR_STAIRS = {CORRIDOR, END_CAP, SECRET, SHOP, VAULT}


class Grown(NamedTuple):
    """A dungeon that is yet to be painted, into any frame around its bounds."""

    bounds: Rect
    paint: Callable[[Rect], Level]


class _Storey(NamedTuple):
    grown: Grown
    corner: Point  # of its bounds, in the building's cells

    @property
    def rect(self) -> Rect:
        return Rect(*self.corner, *self.grown.bounds[2:])


class Stack(NamedTuple):
    storeys: list[_Storey]
    stairways: list[Stairway]  # from each storey to the next, in the building's cells
    descends: bool

    def paint(self, storey: int) -> Level:
        whole = bounds_around([each.rect for each in self.storeys])
        (bounds, paint), (left, top) = self.storeys[storey]
        level = paint(whole._replace(x=bounds.x + whole.x - left, y=bounds.y + whole.y - top))
        for index, stairway in enumerate(self.stairways):
            if storey in (index, index + 1):
                own, goes_on = _moved(stairway, -whole.x, -whole.y), storey == index
                add_stairs(level, own, index + goes_on, is_lower=goes_on != self.descends)
        last = len(self.storeys) - 1
        if storey < last:
            level.data["portals"] = []  # so that no step moves the exit off the stairs
        mark_storey(level, storey, range(last + 1), -storey if self.descends else storey, last)
        return level


def stack_storeys(
    grow: Callable[[int, Rng], Grown],
    count: int,
    shapes: list[StairShape],
    descends: bool,
    job: Job,
) -> Stack:
    """A storey's first room holds the stairs that lead to it, and its exit's room the next ones."""
    for shape in shapes:
        stack, onward = Stack([], [], descends), dict[Direction, StairSpot]()
        for storey in range(count):
            tries = (job.rng.derive("storey", storey, attempt) for attempt in range(_TRIES))
            is_last = storey == count - 1
            added = (_add_storey(stack, grow(storey, rng), onward, shape, is_last) for rng in tries)
            if (spots := next((each for each in added if each is not None), None)) is None:
                break
            onward = spots
        else:
            if shape != shapes[0]:
                job.warn(NO_FLIGHT_FITS.format(kind=shapes[0].kind))
            return stack
    raise GenerationError(
        f"The rooms of storey {storey} have no free floor for stairs, even for a ladder. Give them "
        "more space, or set 'storeys' to 1."
    )


def _add_storey(
    stack: Stack, grown: Grown, before: dict[Direction, StairSpot], shape: StairShape, is_last: bool
) -> dict[Direction, StairSpot] | None:
    """The spots for its stairs onward. None, and nothing is added, if any stairs have no place."""
    draft = grown.paint(grown.bounds)
    ends = [draft.start] * (not before) + [draft.exit or draft.start] * is_last
    new, stairway = _Storey(grown, (0, 0)), None
    if before:
        arrivals = stair_spots(draft, [0], shape, ends, is_lower=stack.descends)
        left, top = stack.storeys[-1].corner
        options = []
        for foot in (foot for foot in arrivals if foot in before):
            there, here = _moved(before[foot].stairway, left, top), arrivals[foot].stairway
            placed = new._replace(corner=(there.rect.x - here.rect.x, there.rect.y - here.rect.y))
            area = bounds_around([each.rect for each in (*stack.storeys, placed)]).area
            options.append(((arrivals[foot].cost + before[foot].cost, area), placed, there, here))
        if not options:
            return None
        _, new, stairway, own = min(options, key=lambda option: option[0])
        add_stairs(draft, own, 0, is_lower=stack.descends)
    rooms = [] if is_last else _rooms_for_stairs(draft)
    onward = stair_spots(draft, rooms, shape, ends, is_lower=not stack.descends)
    if not (onward or is_last):
        return None
    stack.storeys.append(new)
    stack.stairways.extend([stairway] if stairway else [])
    return onward


def _rooms_for_stairs(level: Level) -> list[int]:
    """The exit's room, which a planned route insists on, and then the deepest."""
    last = level.room_id_at(level.exit or level.start)
    if last >= 0 and level.rooms[last].name:
        return [last]
    rooms = [room for room in level.rooms if _WRONG_FOR_STAIRS.isdisjoint([room.kind, *room.tags])]
    rooms = sorted(rooms or level.rooms, key=lambda room: (room.id != last, -room.data["depth"]))
    return [room.id for room in rooms[:_ROOMS_FOR_STAIRS]]


def _moved(stairway: Stairway, dx: int, dy: int) -> Stairway:
    rect = stairway.rect
    return stairway._replace(rect=rect._replace(x=rect.x + dx, y=rect.y + dy))


def deal_unique_rooms(
    rules: PieceSet, count: int, finale: Collection[str], rng: Rng
) -> dict[str, int]:
    """The storey of each kind, tag or piece that a building has once. `finale` ends its route."""
    once = [each.tag for each in rules.required if each.least_count == each.most_count == 1]
    once += [each.name for each in rules.pieces if each.least_count == each.most_count == 1]
    dealt = {name: count - 1 if name in finale else rng.below(count) for name in once}
    return dealt | {SPAWN: 0, BOSS: count - 1, EXIT_TAG: count - 1}


@lru_cache(maxsize=16)  # the same object each time, so that its library is compiled once
def without_rooms(rules: PieceSet, names: frozenset[str]) -> PieceSet:
    def is_kept(piece: Piece) -> bool:
        own_name = [piece.name] * (piece.most_count == 1)
        return names.isdisjoint([piece.kind, *piece.tags, *own_name])

    pieces = tuple(filter(is_kept, rules.pieces))
    # A room that is left out may have been the only one to meet another requirement.
    required = tuple(
        each
        for each in rules.required
        if any(supplies(piece, each) for piece in pieces)
        or not any(supplies(piece, each) for piece in rules.pieces)
    )
    return replace(rules, pieces=pieces, required=required)
