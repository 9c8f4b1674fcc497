"""Tells maps that are whole levels from rooms that were drawn to be joined."""

from statistics import median

from levelmill.importers.conversion.doors import WIDEST_DOORWAY
from levelmill.importers.declaration.rules import GapRule, MiddleRule
from levelmill.importers.set_builder import ImportedSet

_LEAST_AREA = 600
_ADVICE = (
    " levelmill joins rooms door to door, and does not cut a level into them. Save each room as a "
    "map of its own, with an outer wall and its doors."
)


def whole_level_warnings(imported: ImportedSet) -> list[str]:
    """For large maps whose doors could only be made up."""
    pieces = [room.piece for room in imported.rooms if room.piece]
    rules = [rule for room in imported.rooms for rule in room.rules.doors]
    is_unmarked = bool(rules) and all(isinstance(e, GapRule | MiddleRule) for e in rules)
    if not (pieces and is_unmarked) or median(e.occupied.sum() for e in pieces) < _LEAST_AREA:
        return []
    widths = {door.width for piece in pieces for door in piece.connectors}
    is_open = max(widths, default=0) > WIDEST_DOORWAY
    if len(pieces) == 1 and (is_open or not any(isinstance(each, GapRule) for each in rules)):
        said = f"{pieces[0].origin} looks like a whole level or overworld, and not a room: it is "
        return [f"{said}one large map with no doorway.{_ADVICE}"]
    is_unlike = len(widths) > len(pieces) or all((e.walkable == e.occupied).all() for e in pieces)
    if is_open and is_unlike and imported.piece_set.movement.walks:
        said = f"These {len(pieces)} maps look like whole levels, and not rooms: they are large, "
        return [f"{said}no door is marked, and their edges lie open.{_ADVICE}"]
    return []
