"""How a layout or a step declares itself: typed parameters, a version, what it needs and gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast, overload

import msgspec

from levelmill.model.errors import GenerationError, RecipeError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.level import Level
from levelmill.model.movement import Movement, SideView
from levelmill.model.omissions import Omissions
from levelmill.model.pinning import PinnedContents
from levelmill.model.project import Project
from levelmill.model.props import OneSidedLocks, Props
from levelmill.model.records import LevelRef
from levelmill.model.result import Result
from levelmill.model.rng import Rng
from levelmill.model.signatures import Params as Params
from levelmill.model.signatures import signature_of, summary_of
from levelmill.model.terrains import Terrains

T = TypeVar("T")

EXPOSED = "__levelmill_exposed__"
# Needs that no layout declares: the rooms decide the movement, so they are checked as a step runs.
WALKING, JUMPING, NO_JUMPING = "walking", "jumping", "no jumping"
MOVEMENT_NEEDS: Mapping[str, Callable[[Movement], bool]] = {
    WALKING: lambda movement: movement.walks,
    JUMPING: lambda movement: isinstance(movement, SideView),
    NO_JUMPING: lambda movement: not isinstance(movement, SideView),
}
RunsSteps: TypeAlias = Callable[[str, Level, Mapping[str, Any], "Job"], None]


def about(description: str, least: float | None = None, most: float | None = None) -> msgspec.Meta:
    """A parameter's description and range, both ends included."""
    return msgspec.Meta(description=description, ge=least, le=most)


class LayoutRejectedError(GenerationError):
    """A step's verdict that this layout can't hold what was asked, though another might.

    The runner goes straight to the seed's next layout. After any other GenerationError it first
    lets the steps draw again, so that walls stay where chance alone was at fault.
    """


class RowId(NamedTuple):
    """What a designer's other tables may write for a row's name."""

    what: str  # such as "room"
    id: str
    name: str


@dataclass
class Possible:
    """What the layout can bring on some seed, so that a table may name what this seed lacks."""

    rooms: set[str] = field(default_factory=set)
    tags: set[str] = field(default_factory=set)
    objects: set[str] = field(default_factory=set)
    other_room_counts: bool = True
    ids: set[RowId] = field(default_factory=set)  # of the tables that have been read


@dataclass(frozen=True)
class Job:
    """What a generator is handed besides its parameters."""

    rng: Rng  # this generator's own stream, so that no other's draws can move it
    seed: str  # the request's own
    generate: Callable[[LevelRef], Level]  # makes another level, with the same project's recipes
    warnings: list[str] = field(default_factory=list)
    kept: PinnedContents = field(default_factory=PinnedContents)  # the pinned rooms
    on_stage: Callable[[str, Level], None] | None = None
    project: Project | None = None
    runs_steps: RunsSteps | None = None
    possible: Possible = field(default_factory=Possible)
    omissions: Omissions = field(default_factory=Omissions)
    is_retry: bool = False  # the seed's own try has failed, so a generator may take more care
    stream_key: tuple[str, ...] = ()  # labels for steps' streams, from the layout's `keyed_by`
    props: Props = field(default_factory=dict)  # the layout's parameter of that name
    one_sided_locks: OneSidedLocks | None = None  # so that the layout can make places for them
    terrains: Terrains = field(default_factory=dict)  # the layout's parameter of that name
    storeys: tuple[Level, ...] = ()  # of this building, those that are made already; to read only
    plan: list[Any] | None = None  # for `once`

    def file(self, name: str) -> ContentFile:
        """A file in the game's levelmill/ folder, or at a res:// path."""
        project = Project.at(self.project)
        return project.find_file(name, project.content)

    def run_step(self, kind: str, level: Level, /, **params: Any) -> None:
        """Runs a built-in step, or one of the game's, on a stream of its own."""
        if self.runs_steps is None:
            raise GenerationError("Only the Job of a recipe can run a step.")
        self.runs_steps(kind, level, params, self)

    def stage(self, name: str, level: Level) -> None:
        """Offers a layout's unfinished level to the dock's replay. It costs nothing otherwise."""
        if self.on_stage:
            self.on_stage(name, level)

    def once(self, make: Callable[[], T]) -> T:
        """What a layout plans for a whole building, which is then kept for its further storeys."""
        plan = [] if self.plan is None else self.plan
        if not plan:
            plan += [make(), list(self.warnings)]
        for warning in plan[1]:
            self.warn(warning)
        return cast(T, plan[0])

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def attempts(self, count: int) -> Iterator[Rng]:
        """A fresh stream for each try. A count limits retries, since a time would not repeat."""
        return (self.rng.derive("attempt", attempt) for attempt in range(count))


@dataclass(frozen=True)
class Generator:
    name: str
    description: str
    params: type[Params]
    version: int  # rises whenever a seed's output changes
    needs: frozenset[str]
    gives: frozenset[str]
    function: Callable[..., Any]  # as its author wrote it

    @property
    def is_built_in(self) -> bool:
        return self.function.__module__.startswith("levelmill.")


@dataclass(frozen=True)
class Step(Generator):
    run: Callable[[Level, Any, Job], None]


@dataclass(frozen=True)
class Layout(Generator):
    run: Callable[[Any, Job], Result]
    makes: str  # the result's type
    steps: tuple[str | Step, ...] = ()  # those of the recipe that a game's layout is by itself
    # The parameters that say where in a game a level is, such as `chunk`. Each value has its own
    # steps' streams and pins. The layout's own stream is shared, so that neighbours can agree.
    keyed_by: tuple[str, ...] = ()

    @property
    def is_world(self) -> bool:
        """Whether each of its levels is a chunk, which must fit those beside it."""
        return {"chunk", "chunk_size"} <= set(self.params.__struct_fields__)


_Make: TypeAlias = Callable[..., Result]
_Add: TypeAlias = Callable[..., None]
_Names: TypeAlias = Iterable[str]
F = TypeVar("F", bound=Callable[..., Any])


@overload
def layout(function: _Make, /) -> Layout: ...
@overload
def layout(
    *, version: int = 1, gives: _Names = (), steps: Iterable[str | Step] = (), keyed_by: _Names = ()
) -> Callable[[_Make], Layout]: ...
def layout(
    function: _Make | None = None,
    /,
    *,
    version: int = 1,
    gives: _Names = (),
    steps: Iterable[str | Step] = (),
    keyed_by: _Names = (),
) -> Layout | Callable[[_Make], Layout]:
    """Declares `def name(job: Job, width: int = 20) -> Level` as a layout."""

    def declare(make: _Make) -> Layout:
        params, call, returns = signature_of(make, is_step=False)
        makes = getattr(returns, "type", Level.type)
        keys, names = _listed(keyed_by), params.__struct_fields__
        if unknown := [unknown_name("parameter", key, names) for key in keys if key not in names]:
            raise RecipeError(f"In 'keyed_by' of the layout '{make.__name__}': {unknown[0]}")
        return Layout(
            *(make.__name__, summary_of(make), params, version),
            *(frozenset(), frozenset([*_listed(gives), makes]), make),
            run=lambda params, job: call({"params": params, "job": job}),
            makes=makes,
            steps=_listed(steps),
            keyed_by=keys,
        )

    return declare if function is None else declare(function)


@overload
def step(function: _Add, /) -> Step: ...
@overload
def step(*, version: int = 1, needs: _Names = (), gives: _Names = ()) -> Callable[[_Add], Step]: ...
def step(
    function: _Add | None = None, /, *, version: int = 1, needs: _Names = (), gives: _Names = ()
) -> Step | Callable[[_Add], Step]:
    """Declares `def name(level: Level, job: Job, count: int = 3) -> None` as a step."""

    def declare(add: _Add) -> Step:
        params, call, _ = signature_of(add, is_step=True)
        needed = frozenset([*_listed(needs), Level.type])

        def run(level: Level, params: Any, job: Job) -> None:
            for need, is_met in MOVEMENT_NEEDS.items():
                if need in needed and not is_met(level.movement):
                    other = "the layout 'platformer'" if need == JUMPING else "top-down rooms"
                    raise RecipeError(
                        f"The step '{add.__name__}' needs {need}, but this level's proof is "
                        f"'{level.proof}'. Remove the step, or use {other}."
                    )
            call({"level": level, "params": params, "job": job})

        return Step(
            *(add.__name__, summary_of(add), params, version),
            *(needed, frozenset(_listed(gives)), add),
            run=run,
        )

    return declare if function is None else declare(function)


def expose(function: F) -> F:
    """Lets GDScript await the function, by `Levelmill.call_python`. It stays as it is."""
    setattr(function, EXPOSED, True)
    return function


def _listed(names: Iterable[T]) -> tuple[T, ...]:
    """One name without its brackets is no list of letters."""
    return (names,) if isinstance(names, str) else tuple(names)  # type: ignore[return-value]
