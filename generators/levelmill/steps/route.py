"""The step `route`, and what gameplay steps share with it: an exit to go to, and a width."""

from typing import Annotated, TypeAlias

from levelmill.analysis.morphology import at_least_wide
from levelmill.analysis.route import survey_route
from levelmill.analysis.spaces import Spaces
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.geometry import cells_of
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP
from levelmill.model.records import OPENING, Room

PlayerWidth: TypeAlias = Annotated[
    int, about("The player's width in cells. The widest that any step is given is proved.", 1, 8)
]


class RouteParams(Params):
    player_width: PlayerWidth = 1


@step(version=1, gives=["route"])
def route(level: Level, params: RouteParams, job: Job) -> None:
    """Finds each room's depth and zone, the main route and a walkthrough."""
    level.player_width = max(level.player_width, params.player_width)
    ensure_exit(level, Spaces(level))
    survey_route(level)


def lockable_doors(level: Level) -> set[int]:
    """A front door stays open: the player came in by it, and the yard belongs to the start."""
    return {
        door.id
        for door in level.doors
        if door.lock is None
        and not door.kind.startswith(("door.front", OPENING))
        and level.start not in door.cells
        and level.exit not in door.cells
    }


def ensure_exit(level: Level, spaces: Spaces, min_depth: int = 1) -> None:
    """Moves an exit that is missing, or in the first room, to the largest of the deepest rooms."""
    if spaces.exit not in (None, spaces.start):
        return
    depths = spaces.depths(spaces.start, lockable_doors(level))
    rooms = [(depths.get(spaces.of_room[r.id], 0), r) for r in level.rooms if r.kind != END_CAP]
    deepest = max((depth for depth, _ in rooms), default=0)
    if deepest:
        enough = min(max(deepest - 1, min_depth, 1), deepest)
        target = max(
            (room for depth, room in rooms if depth >= enough), key=lambda r: r.bounds.area
        )
        _move_exit(level, spaces, target)


def _move_exit(level: Level, spaces: Spaces, room: Room) -> None:
    floor = (spaces.grid == spaces.of_room[room.id]) & (level.room_at == room.id) & level.passable()
    taken = {actor.cell for actor in level.actors}
    taken.update(thing.cell for thing in level.objects if thing.mount != "flat")
    taken.update(cells_of(floor & ~at_least_wide(floor, level.player_width)))
    x, y = room.center
    level.exit = min(
        cells_of(floor), key=lambda cell: (cell in taken, (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
    )
    spaces.exit = spaces.of_room[room.id]
