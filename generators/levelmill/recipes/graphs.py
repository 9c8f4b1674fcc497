"""The layouts that start from a plan. They lie here because they join a layout with locks."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from levelmill.analysis.route import survey_route
from levelmill.content.locks import read_lock_kinds
from levelmill.content.plan_files import plan_from, read_plan
from levelmill.content.plans import RoomPlan
from levelmill.content.table.reader import sample
from levelmill.layouts.graph import Facings, fit_plan
from levelmill.layouts.graph.outlines import ShapeError
from levelmill.layouts.mission import MissionSpec, draw_mission, with_required_rooms
from levelmill.layouts.prefabs.library import rules_for_try
from levelmill.layouts.prefabs.params import PieceParams
from levelmill.model import limits
from levelmill.model.errors import GenerationError, ParameterError, listed
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, about, layout
from levelmill.model.level import Level
from levelmill.model.pieces import PieceSet
from levelmill.model.result import plain
from levelmill.recipes.art_fitting import fit_layout
from levelmill.steps.locks.from_plan import PlannedLocks
from levelmill.steps.locks.key_names import key_names

SAMPLE_PLAN = sample("keep.json")
_NO_PIECES = PieceSet("the plan", ())


class FittingParams(PieceParams):
    corridors: Annotated[bool, about("A corridor on each link that does not say otherwise.")] = (
        False
    )
    doors: Annotated[
        Literal["connectors", "free"],
        about("Where painted pieces take doors: at their connectors, or anywhere along a wall."),
    ] = "connectors"
    locks_table: Annotated[ContentFile | None, about("Your own table of lock kinds.")] = None
    effort: Annotated[int, about("Multiplies the tries before the search gives up.", 1, 100)] = 1


class GraphParams(FittingParams):
    plan: Annotated[ContentFile | None, about("The plan's JSON file. By default, a keep.")] = None
    plan_data: Annotated[
        dict[str, Any] | None, about("A plan as a dictionary, which is used instead of 'plan'.")
    ] = None

    def read(self) -> RoomPlan:
        if self.plan_data is not None:
            return plan_from(self.plan_data, "'plan_data'")
        return read_plan(self.plan or SAMPLE_PLAN)


class MissionParams(FittingParams):
    rooms: Annotated[int, about("Rooms, exactly. Corridors don't count.", 2)] = 24
    structure: Annotated[
        Literal["cycles", "tree"], about("A tree has no loops: one way leads to each room.")
    ] = "cycles"
    gates: Annotated[int, about("Locks on the main route, with keys in side branches.", 0, 200)] = 2
    loops: Annotated[int, about("Loops along the route, short cuts included.", 1, 500)] = 2
    short_cuts: Annotated[int, about("How many of the loops are a locked way back.", 0, 200)] = 1
    branches: Annotated[float, about("The share of spare rooms in side branches.", 0, 1)] = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.structure == "cycles" and self.short_cuts > self.loops:
            raise ParameterError(
                f"'short_cuts' is {self.short_cuts}, but each is a loop, and 'loops' is "
                f"{self.loops}. Lower the one, or raise the other."
            )


@layout(version=1, gives=["rooms", "doors", "route"])
def graph(params: GraphParams, job: Job) -> Level:
    """Exactly the rooms, doors, locks and keys of a plan that you draw."""
    try:
        return _level_of(params.read(), params, job)
    except ShapeError as error:
        is_file = params.plan_data is None
        raise error.within(
            (params.plan or SAMPLE_PLAN).name if is_file else "'plan_data'"
        ) from None


@layout(version=1, gives=["rooms", "doors", "route"])
def mission(params: MissionParams, job: Job) -> Level:
    """A route with gates, side branches, loops and a short cut back, and then rooms to fit it."""
    limits.ROOMS.check(params.rooms, "The parameter 'rooms'")
    loops, short_cuts = (
        (params.loops, params.short_cuts) if params.structure == "cycles" else (0, 0)
    )
    outline = MissionSpec(
        params.rooms, params.gates, loops - short_cuts, short_cuts, params.branches
    )
    kinds = read_lock_kinds(params.locks_table).values()
    keys = key_names([kind for kind in kinds if job.omissions.allows(kind.opener)])
    plan = draw_mission(outline, keys, job.rng.derive("plan"))
    piece_set = params.piece_set(job)
    plan, left_out = with_required_rooms(plan, piece_set, job.rng.derive("required"))
    if left_out:
        job.warn(f"No dead end is left for {listed(left_out)}. Raise 'rooms' or 'branches'.")
    level = _level_of(plan, params, job)
    level.data["plan"] = plain(replace(plan, corridors=params.corridors))
    return level


def _level_of(plan: RoomPlan, params: FittingParams, job: Job) -> Level:
    if params.corridors:
        plan = replace(plan, corridors=True)
    has_keys = any(room.keys for room in plan.rooms) or any(link.lock for link in plan.links)
    locks = PlannedLocks(plan, read_lock_kinds(params.locks_table).values() if has_keys else ())
    locks.check()
    piece_set = _piece_set(plan, params, job)
    is_free = params.doors == "free"
    fit = partial(fit_plan, plan, piece_set, job, free_doors=is_free, effort=params.effort)
    level = _first_fit(fit, list(locks.facings(job.props)))
    fit_layout(level, params, job)
    locks.apply(level, job.rng.derive("keys"), job.props)
    survey_route(level)
    return level


def _first_fit(fit: Callable[..., Level], choices: list[Facings]) -> Level:
    for facings in choices[:-1]:
        with suppress(GenerationError):
            return fit(facings=facings)
    try:
        return fit(facings=choices[-1])
    except GenerationError as error:
        advice = " 'props' also limits the walls that locked doors may lie in."
        raise error.saying(f"{error}{advice}") if choices[-1] else error from None


def _piece_set(plan: RoomPlan, params: FittingParams, job: Job) -> PieceSet:
    """An empty one for a plan that makes do with its own shapes."""
    words = [word for room in plan.rooms for word in room.pieces]
    words += [w for link in plan.links if isinstance(link.corridor, tuple) for w in link.corridor]
    own = {w for name, shape in plan.shapes.items() for w in (name, shape.kind, *shape.tags)}
    if plan.shapes and params.pieces is None and own.issuperset(words):
        return params.stretched(_NO_PIECES)
    piece_set = params.piece_set(job)
    for warning in piece_set.warnings:
        job.warn(warning)
    return rules_for_try(piece_set, job.is_retry)
