"""Puts the locks and keys that a plan names into the level that was made from it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from levelmill.analysis.route import survey_route
from levelmill.content.locks import LockKind
from levelmill.content.plans import PlanLink, RoomPlan
from levelmill.content.table.columns import name_of
from levelmill.model.errors import GenerationError, listed, nearest_name
from levelmill.model.geometry import OPPOSITE, Direction
from levelmill.model.level import Level
from levelmill.model.props import Props
from levelmill.model.records import Door, Role
from levelmill.model.rng import Rng
from levelmill.steps.locks.applying import add_lock, add_lock_area, opener
from levelmill.steps.locks.key_names import colors_of, kind_of
from levelmill.steps.locks.key_placement import hide
from levelmill.steps.place.props.doors import lock_side


class PlannedLocks:
    def __init__(self, plan: RoomPlan, kinds: Iterable[LockKind]) -> None:
        self._plan, self._kinds = plan, list(kinds)
        self._locked = [link for link in plan.links if link.lock]
        self._keys = {room.name: [name_of(key) for key in room.keys] for room in plan.rooms}
        self._ways: dict[str, list[tuple[str, PlanLink]]] = {room.name: [] for room in plan.rooms}
        for link in plan.links:
            first, second = link.rooms
            self._ways[first].append((second, link))
            self._ways[second].append((first, link))

    def check(self) -> None:
        """Refuses a lock that can never be opened. The proof finds keys that run out."""
        reached = self._reach()
        held = Counter(key for room in reached for key in self._keys[room])
        for link in (link for link in self._locked if not reached.keys().isdisjoint(link.rooms)):
            for key in Counter(_needs(link)) - held:
                cause = self._why_missing(key, reached)
                raise GenerationError(f"The lock on {link.title} needs '{key}', but {cause}")

    def facings(self, props: Props) -> Iterator[dict[tuple[str, str], tuple[Direction, ...]]]:
        """The ways in which locked doors may lead from their near rooms, the best first."""
        side = lock_side(props, self._kinds)
        if not (side and self._locked):
            yield {}
            return
        ways = [_in_order(link, self._reach([link])) for link in self._locked]
        yield dict.fromkeys(ways, (OPPOSITE[side],))
        yield dict.fromkeys(ways, (OPPOSITE[side], side))

    def apply(self, level: Level, rng: Rng, props: Props) -> None:
        ids = {room.name: room.id for room in level.rooms}
        doors = _doors_by_link(level)
        optional, carried = self._optional(), [k for keys in self._keys.values() for k in keys]
        colors = colors_of([*map(_needs, self._locked), *([k] for k in carried)], self._kinds)
        for link in self._locked:
            needs, before = _needs(link), self._reach([link])
            kind = kind_of(needs[0], self._kinds)
            role: Role = "treasure" if link in optional else "progress"
            # Of a corridor's two doors, the one that the player comes to first.
            near, far = _in_order(link, before)
            lock = add_lock(level, kind, role, [doors[near, far]], needs, colors[needs[0]])
            if kind.area and far not in before:
                rooms = {ids[name] for name in self._around(far, kind.area_depth, before)}
                add_lock_area(level, lock, kind.area, rooms)
        keys = [
            opener(kind_of(key, self._kinds), colors[key], key, [ids[name]])
            for name, its_keys in self._keys.items()
            for key in its_keys
        ]
        if keys:
            survey_route(level)
            hide(level, keys, rng, [room.zone for room in level.rooms], props)

    def _why_missing(self, key: str, reached: Collection[str]) -> str:
        carried = Counter(each for keys in self._keys.values() for each in keys)
        if rooms := [
            name for name, keys in self._keys.items() if key in keys and name not in reached
        ]:
            return f"that lies in {listed(rooms)}, behind it or another shut lock. Move the key."
        if carried[key]:
            return f"the rooms carry only {carried[key]} of that. Add one."
        nearest = nearest_name(key, carried)
        hint = f"Did you mean '{nearest}'?" if nearest else "Add it to a room's 'keys'."
        return f"no room carries that. {hint}"

    def _reach(self, shut: Collection[PlanLink] = ()) -> dict[str, None]:
        """The rooms that a player who keeps every key gets to, in the order of getting there."""
        reached, queue = {self._plan.start_name: None}, [self._plan.start_name]
        held: Counter[str] = Counter()
        waiting: list[tuple[str, PlanLink]] = []
        for here in queue:
            held.update(self._keys[here])
            ways = self._ways[here]
            if self._keys[here]:
                ways, waiting = [*waiting, *ways], []
            for there, link in ways:
                if link.lock and (link in shut or Counter(_needs(link)) - held):
                    waiting.append((there, link))
                elif there not in reached:
                    reached[there] = None
                    queue.append(there)
        return reached

    def _optional(self) -> set[PlanLink]:
        """The locks that may all stay shut on the way to the exit, such as a short cut's."""
        goal, optional = self._plan.exit_name(), set[PlanLink]()
        for link in self._locked:
            if goal in self._reach({*optional, link}):
                optional.add(link)
        return optional

    def _around(self, first: str, depth: int, excluded: Collection[str]) -> set[str]:
        rooms = {first}
        for _ in range(min(depth - 1, len(self._ways))):
            rooms |= {t for r in rooms for t, k in self._ways[r] if not (k.lock or t in excluded)}
        return rooms


def _in_order(link: PlanLink, reached: Iterable[str]) -> tuple[str, str]:
    order = {name: index for index, name in enumerate(reached)}
    near, far = sorted(link.rooms, key=lambda name: order.get(name, len(order)))
    return near, far


def _needs(link: PlanLink) -> list[str]:
    return [name_of(key) for key in link.lock]


def _doors_by_link(level: Level) -> dict[tuple[str, str], Door]:
    """By the room that a door lies at, and the one that it leads to."""
    doors = {}
    for door in level.doors:
        rooms = [level.rooms[room] for room in door.rooms]
        for near, far in (rooms, rooms[::-1]):
            for name in far.data.get("link", [far.name]):
                doors[near.name, name] = door
    return doors
