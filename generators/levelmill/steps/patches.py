"""Patches of other ground in any level."""

from typing import Annotated

import numpy as np

from levelmill.model.errors import ParameterError
from levelmill.model.generator import WALKING, Job, Params, about, step
from levelmill.model.level import Level
from levelmill.model.pieces import GROUND
from levelmill.steps.choosing import ground_to_use
from levelmill.terrain.masks import smoothed
from levelmill.terrain.noise import noise
from levelmill.terrain.patches import paint_patches
from levelmill.terrain.tiling import WAYS


class PatchesParams(Params):
    name: Annotated[str, about("The ground to paint, such as 'water' or 'grass.heath'.")] = "dirt"
    share: Annotated[float, about("About how much of the ground they cover.", 0, 1)] = 0.15
    scale: Annotated[int, about("Cells from one patch to the next.", 2, 2048)] = 12
    on: Annotated[
        tuple[str, ...], about("The ground to cover, such as 'grass'; empty for all but paths.")
    ] = ()
    blocks: Annotated[
        bool | None, about("Whether they can't be walked. Unset, that holds for water.")
    ] = None
    least_width: Annotated[int, about("Cells across the thinnest part of one.", 1, 16)] = 2

    def __post_init__(self) -> None:
        if not self.name:
            raise ParameterError("The step 'patches' needs a 'name' to paint.")


@step(version=1, needs=[WALKING])
def patches(level: Level, params: PatchesParams, job: Job) -> None:
    """Paints patches of other ground by noise, such as ponds. They close no way."""
    ground = level.layer(GROUND)
    if params.on:
        free = ground_to_use(level, params.on)
    else:
        free = ~np.array([name.startswith(WAYS) for name in ground.legend])[ground.cells]
    for placement in level.placements:
        free[placement.rect.slices] &= not placement.has_art
    values = noise(job.rng, level.bounds, params.scale, 2)
    ranked = np.sort(values[free & level.walkable])
    if count := round(params.share * len(ranked)):
        where = smoothed(values <= ranked[count - 1], params.least_width) & free
        blocks = params.name.startswith("water") if params.blocks is None else params.blocks
        paint_patches(level, job, where, params.name, blocks=blocks, least_width=params.least_width)
