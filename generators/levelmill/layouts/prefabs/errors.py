"""Explains a search that failed: what blocked it most, and how far it came."""

from collections import Counter

import numpy as np

from levelmill.layouts.prefabs.assembly import Opening, Plan
from levelmill.layouts.prefabs.feasibility import named
from levelmill.layouts.prefabs.library import Part
from levelmill.layouts.prefabs.painting import bounds_of_plan
from levelmill.model import limits

_MOST_COLUMNS, _MOST_ROWS = 100, 60
_MOST_OPENINGS_JUDGED = 400
_MARKS = " #.+?"
_WALL, _FLOOR, _DOOR, _FREE = range(1, 5)


def explain(plan: Plan, problem: str, parts: list[Part]) -> str:
    """`parts` are those that the search wanted, unless a required room is missing."""
    unmet = [quota for quota in plan.unmet() if not quota.is_for_caps] or plan.unmet()
    missing = "".join(f" It has {plan.counts[q]} of {q.name}, and needs {q.least}." for q in unmet)
    blocker = _main_blocker(plan, list(unmet[0].parts) if unmet else parts)
    key = "The partial layout (+ is a door, ? a free connector):"
    return f"{problem}{missing} {blocker}\n{key}\n{draw_plan(plan)}"


def draw_plan(plan: Plan) -> str:
    bounds = bounds_of_plan(plan)
    cells = np.zeros((bounds.height, bounds.width), np.uint8)
    for room in plan.rooms:
        survey, grid = room.shape.survey, room.shape.orientation.grid
        window = cells[room.rect._replace(x=room.x - bounds.x, y=room.y - bounds.y).slices]
        window[grid(room.part.piece.occupied)] = _WALL
        window[grid(survey.floor)] = _FLOOR
    marked = [(_FREE, opening) for opening in plan.openings(plan.rooms)]
    for joint, guest in plan.links:
        marked += [(_DOOR, joint.host), (_DOOR, Opening(guest, joint.port))]
    for mark, (room, port) in marked:
        for x, y in map(port.cell, range(port.profile.width)):
            cells[room.y + y - bounds.y, room.x + x - bounds.x] = mark
    step = max(-(-bounds.width // _MOST_COLUMNS), -(-bounds.height // _MOST_ROWS))
    rows = ["".join(_MARKS[mark] for mark in row).rstrip() for row in cells[::step, ::step]]
    return "\n".join(rows + ([f"(one cell in {step} is shown)"] if step > 1 else []))


def _main_blocker(plan: Plan, parts: list[Part]) -> str:
    openings = plan.openings(plan.rooms)[-_MOST_OPENINGS_JUDGED:]
    if not openings:
        return "What blocked it most: no connector was left free. Add pieces with more connectors."
    causes = [_blocker(plan, opening, parts) for opening in openings]
    cause, count = Counter(causes).most_common(1)[0]
    room, port = openings[causes.index(cause)]
    return (
        f"What blocked it most, at {count} of {len(openings)} free connectors: {cause} "
        f"One of them is {named(room.part.piece, port.connector)}."
    )


def _blocker(plan: Plan, opening: Opening, parts: list[Part]) -> str:
    room, port = opening
    mates = plan.kit.mates(port.profile)
    if not (mated := [part for part in parts if part in mates]):
        return "none of the wanted pieces mates there. Add one that does, or let pieces turn."
    depth = room.depth + 1
    if not (deep := [part for part in mated if part.least_depth <= depth <= part.most_depth]):
        return "the depth is outside the wanted pieces' range. Widen that, or make more rooms."
    if not (allowed := [part for part in deep if plan.allows(part, depth)]):
        return "every piece that mates there has reached its most count. Raise one."
    places = [
        (mate.shape, room.x + port.x + mate.dx, room.y + port.y + mate.dy)
        for part in allowed
        for mate in mates[part]
    ]
    if not any(plan.board.holds(*place) for place in places):
        if plan.board.width == limits.SIDE.most:
            return f"the level would be over the limit of {limits.SIDE.most:,} cells a side."
        return "every piece would leave the level's area. Enlarge that, or add smaller pieces."
    if not any(plan.board.fits(*place) for place in places):
        return "every piece would overlap a placed one. Add smaller pieces, or corridors."
    return "a piece fits there, but the count of rooms or tries ran out first. Raise it."
