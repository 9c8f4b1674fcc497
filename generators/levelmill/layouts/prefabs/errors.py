"""Explains a failed search: what blocked it most often, and how far it got."""

from collections import Counter

import numpy as np

from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly
from levelmill.layouts.prefabs.feasibility import named
from levelmill.layouts.prefabs.library import Prefab
from levelmill.model import limits

_MAX_COLUMNS, _MAX_ROWS = 100, 60
_MAX_OPENINGS_JUDGED = 400
_MARKS = " #.+?"
_WALL, _FLOOR, _DOOR, _FREE = range(1, 5)


def explain(assembly: PartialAssembly, problem: str, prefabs: list[Prefab]) -> str:
    """`prefabs` are those that the search wanted, unless a required room is missing."""
    unmet = [quota for quota in assembly.unmet() if not quota.is_for_caps] or assembly.unmet()
    missing = "".join(
        f" It has {assembly.counts[q]} of {q.name}, and needs {q.min_count}." for q in unmet
    )
    blocker = _main_blocker(assembly, list(unmet[0].prefabs) if unmet else prefabs)
    key = "The partial layout (+ is a door, ? a free connector):"
    return f"{problem}{missing} {blocker}\n{key}\n{draw_assembly(assembly)}"


def draw_assembly(assembly: PartialAssembly) -> str:
    bounds = assembly.bounds
    cells = np.zeros((bounds.height, bounds.width), np.uint8)
    for room in assembly.rooms:
        geometry, grid = room.variant.geometry, room.variant.orientation.grid
        window = cells[room.rect._replace(x=room.x - bounds.x, y=room.y - bounds.y).slices]
        window[grid(room.prefab.piece.occupied)] = _WALL
        window[grid(geometry.floor)] = _FLOOR
    marked = [(_FREE, opening) for opening in assembly.openings(assembly.rooms)]
    for joint, guest in assembly.links:
        marked += [(_DOOR, joint.host), (_DOOR, Opening(guest, joint.port))]
    for mark, (room, port) in marked:
        for x, y in map(port.cell, range(port.profile.width)):
            cells[room.y + y - bounds.y, room.x + x - bounds.x] = mark
    step = max(-(-bounds.width // _MAX_COLUMNS), -(-bounds.height // _MAX_ROWS))
    rows = ["".join(_MARKS[mark] for mark in row).rstrip() for row in cells[::step, ::step]]
    return "\n".join(rows + ([f"(one cell in {step} is shown)"] if step > 1 else []))


def _main_blocker(assembly: PartialAssembly, prefabs: list[Prefab]) -> str:
    openings = assembly.openings(assembly.rooms)[-_MAX_OPENINGS_JUDGED:]
    if not openings:
        return "What blocked it most: no connector was left free. Add pieces with more connectors."
    causes = [_blocker(assembly, opening, prefabs) for opening in openings]
    cause, count = Counter(causes).most_common(1)[0]
    room, port = openings[causes.index(cause)]
    return (
        f"What blocked it most, at {count} of {len(openings)} free connectors: {cause} "
        f"One of them is {named(room.prefab.piece, port.connector)}."
    )


def _blocker(assembly: PartialAssembly, opening: Opening, prefabs: list[Prefab]) -> str:
    room, port = opening
    mates = assembly.library.mates(port.profile)
    if not (mated := [prefab for prefab in prefabs if prefab in mates]):
        return "none of the wanted pieces mates there. Add one that does, or let pieces turn."
    depth = room.depth + 1
    if not (deep := [prefab for prefab in mated if prefab.min_depth <= depth <= prefab.max_depth]):
        return "the depth is outside the wanted pieces' range. Widen that, or make more rooms."
    if not (allowed := [prefab for prefab in deep if assembly.allows(prefab, depth)]):
        return "every piece that mates there has reached its most count. Raise one."
    positions = [
        (mate.variant, room.x + port.x + mate.dx, room.y + port.y + mate.dy)
        for prefab in allowed
        for mate in mates[prefab]
    ]
    if not any(assembly.occupancy.holds(*position) for position in positions):
        if assembly.occupancy.width == limits.SIDE.max:
            return f"the level would be over the limit of {limits.SIDE.max:,} cells a side."
        return "every piece would leave the level's area. Enlarge that, or add smaller pieces."
    if not any(assembly.occupancy.fits(*position) for position in positions):
        return "every piece would overlap a placed one. Add smaller pieces, or corridors."
    return "a piece fits there, but the count of rooms or tries ran out first. Raise it."
