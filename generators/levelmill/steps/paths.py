"""Paths between the things in any level."""

from collections.abc import Iterator
from typing import Annotated

from levelmill.model.errors import GenerationError, ParameterError, unknown_name
from levelmill.model.generator import WALKING, Job, Params, about, step
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Mask, Point, Rect, is_set
from levelmill.model.level import Level
from levelmill.model.omissions import is_listed
from levelmill.terrain.paths import PATH, WATER, lay_paths

_START, _EXIT, _ROOMS = "start", "exit", "rooms"


class PathsParams(Params):
    between: Annotated[
        tuple[str, ...],
        about("What to join: start, exit, rooms, or kinds of room, object, actor, door or area."),
    ] = (_START, _EXIT, _ROOMS)
    name: Annotated[str, about("The ground to paint.")] = PATH
    width: Annotated[int, about("Cells across a path, where there is space.", 1, 8)] = 1
    bridges: Annotated[
        tuple[str, ...], about("The ground that a 'road.bridge' may cross; empty for none.")
    ] = (WATER,)

    def __post_init__(self) -> None:
        if not self.name:
            raise ParameterError("The step 'paths' needs a 'name' to paint.")


@step(version=1, needs=[WALKING])
def paths(level: Level, params: PathsParams, job: Job) -> None:
    """Joins the start, the exit, rooms or objects by winding paths, with bridges over water."""
    things = list(_things(level, level.passable()))
    known = {_START, _EXIT, _ROOMS, *(kind for kind, _ in things)}
    known |= job.possible.rooms | job.possible.tags | job.possible.objects
    for name in params.between:
        if not any(is_listed([name], kind) for kind in known):
            raise GenerationError("In 'between': " + unknown_name("kind", name, known))
    points = [cell for kind, cell in things if is_listed(params.between, kind)]
    lay_paths(level, job, list(dict.fromkeys(points)), params.name, params.width, params.bridges)


def _things(level: Level, passable: Mask) -> Iterator[tuple[str, Point]]:
    """Each name that `between` may have, with a cell to stand on there."""
    found = [(_START, [level.start]), (_EXIT, [level.exit] if level.exit else [])]
    for room in level.rooms:
        cells = [room.center, *_beside(Rect(*room.center, 1, 1))]
        found += [(name, cells) for name in (_ROOMS, room.kind, *room.tags)]
    for thing in level.objects:
        front = thing.rect.beside(thing.used_from or thing.facing)
        found.append((thing.kind, [*front.cells(), *_beside(thing.rect)]))
    found += [(actor.kind, [actor.cell]) for actor in level.actors]
    found += [(door.kind, door.cells) for door in level.doors]
    for area in level.areas:
        found += [(area.name, [rect.center, *_beside(rect)]) for rect in area.rects[:1]]
    for name, cells in found:
        if cell := next((cell for cell in cells if is_set(passable, cell)), None):
            yield name, cell


def _beside(rect: Rect) -> list[Point]:
    return [cell for side in DIRECTIONS for cell in rect.beside(OPPOSITE[side]).cells()]
