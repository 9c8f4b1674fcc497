"""How rewarding a level of rooms and locks is to explore. A share runs from 0 to 1."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from levelmill.analysis.distances import UNREACHED, walking_distances
from levelmill.analysis.route import downhill
from levelmill.analysis.spaces import Spaces
from levelmill.analysis.statistics import dead_ends
from levelmill.model.geometry import Point
from levelmill.model.level import Level
from levelmill.model.omissions import is_listed
from levelmill.model.pieces import BOSS, CORRIDOR, END_CAP
from levelmill.model.records import LevelObject

_LATTICE, _NEAR = 3, 15

DUNGEON_MEASURES = {
    "empty_chest_share": "Of chests, those that hold nothing",
    "bare_dead_end_share": "Of rooms with one door, those with no item and no key",
    "end_caps": "End caps",
    "boss_skippable": "1 if a way to the exit leads past every boss room",
    "twin_doors": "Doors between two rooms of one piece, corridors aside",
    "repeated_piece_share": "Of rooms and corridors, those whose piece is used more than once",
    "lattice_door_share": f"Of doors, the most that lie on one lattice of {_LATTICE} cells",
    "revisit_share": "Of the walkthrough's entries into rooms, those into a room already seen",
    "unguarded_key_share": "Of keys, those with no enemy in their room",
    "near_key_share": f"Of keys, those within {_NEAR} steps of a door that they open",
}


def dungeon_measures(level: Level) -> Iterator[tuple[str, float]]:
    chests = (thing for thing in level.objects if is_listed(["chest"], thing.kind))
    yield "empty_chest_share", _share(not (thing.items or thing.gives) for thing in chests)
    paid = {thing.room for thing in level.objects if thing.items or thing.gives}
    yield "bare_dead_end_share", _share(room not in paid for room in dead_ends(level))
    yield "end_caps", sum(room.kind == END_CAP for room in level.rooms)
    yield "boss_skippable", int(_can_skip_boss(level))
    yield from _of_pieces(level)
    lattices = Counter((x % _LATTICE, y % _LATTICE) for x, y in (min(d.cells) for d in level.doors))
    yield "lattice_door_share", max(lattices.values(), default=0) / max(len(level.doors), 1)
    entries = _rooms_entered(level)
    yield "revisit_share", (len(entries) - len(set(entries))) / max(len(entries) - 1, 1)
    needs = {need for lock in level.locks for need in lock.needs}
    keys = [thing for thing in level.objects if needs.intersection(thing.gives)]
    guarded = {actor.room for actor in level.actors if is_listed(["enemy"], actor.kind)}
    yield "unguarded_key_share", _share(key.room not in guarded for key in keys)
    yield "near_key_share", _share(_is_near_its_door(level, key) for key in keys)


def _share(facts: Iterable[bool]) -> float:
    counts = Counter(facts)
    return counts[True] / max(counts.total(), 1)


def _can_skip_boss(level: Level) -> bool:
    bosses = [room.id for room in level.rooms if BOSS in (room.kind, *room.tags)]
    if not bosses or level.exit is None:
        return False
    spaces = Spaces(level)
    lairs = {spaces.of_room[room] for room in bosses}
    doors = {way.door.id for space in lairs for way in spaces.ways.get(space, ())}
    return spaces.start not in lairs and spaces.exit in spaces.search(spaces.start, doors)


def _of_pieces(level: Level) -> Iterator[tuple[str, float]]:
    pieces = {
        each.room: each.piece for each in level.placements if level.rooms[each.room].kind != END_CAP
    }
    halls = {room: piece for room, piece in pieces.items() if level.rooms[room].kind != CORRIDOR}
    pairs = (door.rooms for door in level.doors if halls.keys() >= set(door.rooms))
    yield "twin_doors", sum(halls[first] == halls[second] for first, second in pairs)
    uses = Counter(pieces.values())
    yield "repeated_piece_share", _share(uses[piece] > 1 for piece in pieces.values())


def _rooms_entered(level: Level) -> list[int]:
    """From the start's on, by the shortest walk from each move to the next."""
    if not (level.walkthrough and level.movement.walks):
        return []
    passable, walk = level.passable(), [level.start]
    open_cells = passable.copy()
    for x, y in (cell for door in level.doors if door.lock is not None for cell in door.cells):
        open_cells[y, x] = False
    for move in level.walkthrough:
        walk += downhill(walking_distances(open_cells, move.cell), walk[-1])
        for x, y in level.doors[move.door].cells if move.door is not None else ():
            open_cells[y, x] = passable[y, x]
    rooms = (room for room in map(level.room_id_at, walk) if room >= 0)
    return [room for room, _ in groupby(rooms)]


def _is_near_its_door(level: Level, key: LevelObject) -> bool:
    """With every door open, from beside the one to beside the other."""
    locks = {lock.id for lock in level.locks if set(lock.needs).intersection(key.gives)}
    cells: list[Point] = [cell for door in level.doors if door.lock in locks for cell in door.cells]
    steps = walking_distances(level.passable(), key.cell)
    return any(UNREACHED < steps[y, x] <= _NEAR + 2 for x, y in cells)
