"""Checks the pockets of side-view rooms: spaces that rock cuts off from the room's main space."""

from weakref import WeakKeyDictionary

from levelmill.analysis.goals import named
from levelmill.model.errors import UnplayableError
from levelmill.model.generator import LayoutRejectedError
from levelmill.model.geometry import DIRECTIONS, Mask, is_set, moved
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE

_pockets: WeakKeyDictionary[Level, Mask] = WeakKeyDictionary()


def note_pockets(level: Level, standing: Mask) -> None:
    """Rejects a layout in which a door leads only into a pocket."""
    for door in level.doors:
        beside = [moved(cell, way) for cell in door.cells for way in DIRECTIONS]
        entered = {level.room_id_at(cell) for cell in beside if is_set(standing, cell)}
        if cut_off := set(door.rooms) - entered - {OUTSIDE}:
            piece = level.placements[min(cut_off)].piece
            raise LayoutRejectedError(f"Rock cuts door {door.id} off from the rest of '{piece}'.")
    _pockets[level] = level.passable() & (level.room_at >= 0) & ~standing


def check_pockets(level: Level) -> None:
    """The proof takes a whole room for reachable, so it can't see what steps put in a pocket."""
    pockets = _pockets.get(level)
    if pockets is None:
        return
    for what, cell in (("start", level.start), ("exit", level.exit)):
        if cell and is_set(pockets, cell):
            raise UnplayableError(f"Rock cuts the {what} at {cell} off from the rest of its room.")
    in_reach = level.walkable & ~pockets
    for thing in (each for each in level.objects if each.gives or each.items):
        beside = [moved(cell, way) for cell in thing.rect.cells() for way in DIRECTIONS]
        if not any(is_set(in_reach, cell) for cell in (thing.cell, *beside)):
            raise UnplayableError(f"Rock cuts {named(thing)} off from the rest of its room.")
