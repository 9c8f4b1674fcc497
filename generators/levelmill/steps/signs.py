"""Arrows on the floor that show the way along the main route."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from levelmill.analysis.route import main_route, route_cells
from levelmill.analysis.spaces import Spaces
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.geometry import OPPOSITE, STEP, Direction, Point
from levelmill.model.level import Level
from levelmill.model.stairs import landings

_DIRECTION_OF = {offset: direction for direction, offset in STEP.items()}
_MIN_APART = 3


class SignsParams(Params):
    name: Annotated[str, about("The kind of each sign, which a skin maps.")] = "sign"
    spacing: Annotated[int, about("Steps between signs on a straight stretch.", 1, 1000)] = 8


@step(version=1, needs=["route"], gives=["signs"])
def signs(level: Level, params: SignsParams, job: Job) -> None:
    """Lays an arrow before each door of the main route, at its turns and along its stretches."""
    if not job.omissions.allows(params.name):
        return
    spaces = Spaces(level)
    taken = {level.start, level.exit, *(cell for door in level.doors for cell in door.cells)}
    taken.update(landings(level))
    for thing in level.objects:
        if thing.mount != "flat" or thing.data:
            taken.update(thing.rect.cells() if thing.size != (1, 1) else [thing.cell])
    arrows = _along(spaces, taken, params.spacing) if level.movement.walks else _at_doors(spaces)
    for cell, toward in arrows:
        level.add_object(params.name, cell, facing=toward, mount="flat", data={"toward": toward})


def _along(spaces: Spaces, taken: set[Point | None], spacing: int) -> list[tuple[Point, Direction]]:
    cells = route_cells(spaces)
    headings = [_DIRECTION_OF[x - left, y - top] for (left, top), (x, y) in pairwise(cells)]
    free = [index for index in range(len(headings)) if cells[index] not in taken]
    chosen = {index for index in free if not spaces.at(cells[index + 1])}  # before a door
    turns = [index for index in free if index and headings[index] != headings[index - 1]]
    for indices, apart in ((turns, min(_MIN_APART, spacing)), (free, spacing)):
        for index in indices:
            if chosen.isdisjoint(range(index - apart + 1, index + min(apart, _MIN_APART))):
                chosen.add(index)
    return [(cells[index], headings[index]) for index in sorted(chosen)]


def _at_doors(spaces: Spaces) -> Iterator[tuple[Point, Direction]]:
    """In a side view, a path over cells would lead through the air."""
    for way in main_route(spaces):
        is_forward = spaces.of_room[way.door.rooms[0]] == way.near
        yield spaces.landing(way), way.door.facing if is_forward else OPPOSITE[way.door.facing]
