"""A citadel: an area filled with prefab rooms, wall to wall, with many loops."""

from typing import Annotated

import numpy as np

from levelmill.analysis.regions import label_regions
from levelmill.layouts.prefabs.assembly import PartialAssembly
from levelmill.layouts.prefabs.errors import explain
from levelmill.layouts.prefabs.feasibility import checked_library, with_faults, without_min_counts
from levelmill.layouts.prefabs.fill_area import MaskShape, picture_mask, shape_mask
from levelmill.layouts.prefabs.filling import FillSearch, min_rooms_to_fill
from levelmill.layouts.prefabs.finishing import add_caps, join_neighbours
from levelmill.layouts.prefabs.library import PrefabLibrary, supplies
from levelmill.layouts.prefabs.painting import paint_level
from levelmill.layouts.prefabs.params import PieceParams
from levelmill.model import limits
from levelmill.model.errors import GenerationError, LimitError
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, about, layout
from levelmill.model.geometry import Mask, Rect
from levelmill.model.level import Level

_CELLS_IN_ALL_ATTEMPTS = 300_000
_MIN_ATTEMPTS, _MAX_ATTEMPTS = 6, 60
# Growth can die out early. A citadel that covers less is kept only as the best of several.
_GOOD_COVERAGE = 0.6
_SPARSE_ONES_COMPARED = 6


class CitadelParams(PieceParams):
    width: Annotated[int, about("Cells across.", 3)] = 73
    height: Annotated[int, about("Cells down.", 3)] = 49
    candidates: Annotated[
        int, about("Tries for each door, fitting or not. More make more loops.", 1, 1000)
    ] = 16
    shape: Annotated[MaskShape, about("The area to fill.")] = "rectangle"
    mask: Annotated[
        ContentFile | None, about("Instead of 'shape': a text picture or PNG, scaled to the size.")
    ] = None


@layout(version=1, gives=["rooms", "doors"])
def citadel(params: CitadelParams, job: Job) -> Level:
    """An area filled with painted rooms, with no corridors and many loops."""
    frame = Rect(0, 0, params.width, params.height)
    limits.check_size(params.width, params.height)
    library = checked_library(params.piece_set(job), job)
    area = _area(params, job)
    if min_rooms_to_fill(library, area) > limits.ROOMS.max:
        raise _too_many_rooms()
    try:
        assembly = fill_citadel(library, area, params.candidates, job)
    except GenerationError:
        if params.pieces is not None:
            raise
        assembly = fill_citadel(without_min_counts(library), area, params.candidates, job)
        _warn_of_missing(library, assembly, job)
    return paint_level(assembly, frame)


def fill_citadel(library: PrefabLibrary, area: Mask, candidates: int, job: Job) -> PartialAssembly:
    attempts = min(max(_CELLS_IN_ALL_ATTEMPTS // area.size, _MIN_ATTEMPTS), _MAX_ATTEMPTS)
    complete: list[FillSearch] = []
    failed: list[PartialAssembly] = []
    for attempt, rng in enumerate(job.attempts(attempts)):
        filling = FillSearch(library, area, candidates, rng, patience=max(1 - attempt / 5, 0))
        is_whole = filling.run(max_rooms=limits.ROOMS.max + 1)
        if len(filling.assembly.rooms) > limits.ROOMS.max:
            raise _too_many_rooms()
        if is_whole:
            join_neighbours(filling.assembly)
            add_caps(filling.assembly, rng.derive("caps"))
        if not filling.assembly.rooms or filling.assembly.unmet():
            failed = [max([*failed, filling.assembly], key=lambda assembly: len(assembly.rooms))]
            continue
        complete.append(filling)
        if filling.coverage >= _GOOD_COVERAGE or len(complete) == _SPARSE_ONES_COMPARED:
            break
    if not complete:
        raise GenerationError(with_faults(_why_not(failed[0], attempts), library))
    return max(complete, key=lambda filling: filling.coverage).assembly


def _too_many_rooms() -> LimitError:
    return LimitError(
        f"The citadel would be over the limit of {limits.ROOMS.max:,} rooms. "
        "Lower 'width' or 'height'."
    )


def _warn_of_missing(library: PrefabLibrary, assembly: PartialAssembly, job: Job) -> None:
    missing = [
        f"the {each.tag} room"
        for each in library.rules.required
        if sum(supplies(room.prefab.piece, each) for room in assembly.rooms) < each.least_count
    ]
    if missing:
        names = ", ".join(missing)
        job.warn(f"The area is too small or narrow for all required rooms. Missing: {names}.")


def _area(params: CitadelParams, job: Job) -> Mask:
    if params.mask is None:
        return shape_mask(params.shape, params.width, params.height)
    area = picture_mask(params.mask, params.width, params.height)
    components, count = label_regions(area)
    if count == 0:
        raise GenerationError(f"Nothing is left of the mask {params.mask.name} at this size.")
    if count > 1:
        job.warn(f"The mask {params.mask.name} has {count} parts. Only the largest is filled.")
    largest: Mask = components == 1 + int(np.argmax(np.bincount(components.ravel())[1:]))
    return largest


def _why_not(assembly: PartialAssembly, attempts: int) -> str:
    if assembly.rooms:
        problem = f"In {attempts} attempts, no citadel held every required room."
        return explain(assembly, problem, assembly.library.halls)
    spawn = (
        min(assembly.library.spawns, key=lambda prefab: prefab.variants[0].area).variants[0].piece
    )
    return (
        f"The area has no place for a spawn room: the smallest, '{spawn.name}', is "
        f"{spawn.size[0]}x{spawn.size[1]} cells. Raise 'width' and 'height'."
    )
