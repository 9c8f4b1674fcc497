"""Places to begin again from, along a side-view level's route."""

from typing import Annotated

from levelmill.analysis.difficulty import cell_at
from levelmill.analysis.footing import footing_of
from levelmill.model.generator import JUMPING, Job, Params, about, step
from levelmill.model.geometry import is_set
from levelmill.model.level import Level
from levelmill.model.records import CHECKPOINT
from levelmill.steps.place.floor_masks import occupied, thresholds


class CheckpointsParams(Params):
    jumps: Annotated[
        int, about("The jumps from each to the next, where footing allows.", 1, 1000)
    ] = 8


@step(version=1, needs=[JUMPING])
def checkpoints(level: Level, params: CheckpointsParams, job: Job) -> None:
    """Puts checkpoints where the route walks over them, on footing that no jump needs."""
    if not job.omissions.allows(CHECKPOINT):
        return
    footing = footing_of(level)
    free = footing.spare & ~occupied(level) & ~thresholds(level)
    left = sum(move.kind == "jump" for move in footing.route)
    since = number = 0
    for move in footing.route:
        since, left = since + (move.kind == "jump"), left - (move.kind == "jump")
        if move.kind == "walk" and since >= params.jumps and 2 * left >= params.jumps:
            (first, y), (last, _) = cell_at(move.start), cell_at(move.end)
            cells = [(x, y) for x in range(min(first, last), max(first, last) + 1)]
            if cells := [cell for cell in cells if is_set(free, cell)]:
                cell, since, number = cells[len(cells) // 2], 0, number + 1
                if level.room_id_at(cell) not in job.kept.rooms:
                    level.add_object(CHECKPOINT, cell, data={"number": number})
                free[cell[::-1]] = False
