"""The parameters in which a designer says what a dungeon's route must have."""

from functools import cache
from typing import Annotated, Literal

from levelmill.content.table.columns import name_of
from levelmill.importers.sets import read_piece_set
from levelmill.layouts.prefabs.library import Prefab, PrefabLibrary
from levelmill.layouts.prefabs.params import BUILTIN_SETS, Names, PieceParams, words_of
from levelmill.layouts.prefabs.route_spec import RouteSpec, Stop
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.generator import Job, about
from levelmill.model.pieces import BOSS

Side = Literal["any", "north", "east", "south", "west"]

_STAND_INS = 3


class RouteParams(PieceParams, kw_only=True):
    """With any of these, the route is laid first. A room is named by its tag, kind or name."""

    cycles: Annotated[
        int, about("Ways around that leave the route and rejoin it, if 'rooms' allows.", 0, 200)
    ] = 0
    exit_in: Annotated[str, about("The room that holds the exit.")] = ""
    exit_behind: Annotated[
        Names, about("The rooms, door to door and in order, that every way to the exit ends by.")
    ] = ()
    on_route: Annotated[Names, about("Rooms that lie on the main route.")] = ()
    off_route: Annotated[Names, about("Rooms that lie off the main route.")] = ()
    start_side: Annotated[Side, about("The side of the level that the first room lies on.")] = "any"
    exit_side: Annotated[Side, about("The side that the exit's room lies on.")] = "any"
    outer_door: Annotated[
        Literal["none", "start", "exit", "both"], about("Which ends are a door to the outside.")
    ] = "none"
    variety: Annotated[
        bool, about("Use each piece once while others fit, and never next to itself.")
    ] = False
    themes: Annotated[
        Names, about("Tags of pieces. The rooms up to each cycle's end mostly share one of them.")
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        on_route = set(map(name_of, [*self.on_route, *self.exit_behind, self.exit_in]))
        if both := [name for name in self.off_route if name_of(name) in on_route]:
            raise ParameterError(
                f"'off_route' has '{both[0]}', which 'on_route', 'exit_behind' or 'exit_in' puts "
                "on the route. Take it off one of them."
            )

    def route_spec(self, library: PrefabLibrary, job: Job) -> RouteSpec | None:
        """None if nothing is asked."""
        own = set(RouteParams.__struct_fields__).difference(PieceParams.__struct_fields__)
        if all(getattr(self, name) == getattr(_NO_WISHES, name) for name in own):
            return None
        behind = self._stops("exit_behind", self.exit_behind, library, job)
        last = self._stops("exit_in", (self.exit_in,) * bool(self.exit_in), library, job)
        finale = [*(stop for stop in behind if [stop] != last), *last]
        ends_in_finale = bool(last) or bool(finale and not finale[-1].passable().prefabs)
        passed = len(finale) - ends_in_finale
        on_route = self._stops("on_route", self.on_route, library, job)
        return RouteSpec(
            self.cycles,
            (*map(_passable, finale[:passed]), *finale[passed:]),
            ends_in_finale,
            tuple(_passable(stop) for stop in on_route if stop not in finale),
            tuple(self._stops("off_route", self.off_route, library, job)),
            None if self.start_side == "any" else self.start_side,
            None if self.exit_side == "any" else self.exit_side,
            (self.outer_door in ("start", "both"), self.outer_door in ("exit", "both")),
            self.variety,
            self._themes(library, job),
            job.one_sided_locks.side if job.one_sided_locks else None,
        )

    def _stops(self, key: str, names: Names, library: PrefabLibrary, job: Job) -> list[Stop]:
        stops = []
        for name in dict.fromkeys(map(name_of, names)):
            prefabs = tuple(p for p in library.rooms if name in words_of(p.piece) and p.max_count)
            if prefabs:
                stops.append(Stop(name, prefabs))
            elif name == BOSS and name in map(name_of, self.without):
                continue  # a recipe's own default gives way
            elif name == BOSS and library.halls:
                job.warn(f"No piece is of kind '{BOSS}', so one of the largest rooms stands in.")
                stops.append(Stop(name, _largest(library), is_stand_in=True))
            else:
                known = {word for prefab in library.rooms for word in words_of(prefab.piece)}
                raise ParameterError(
                    f"'{key}' names a room of the set {library.rules.name}. "
                    + unknown_name("tag, kind or name", name, known)
                )
        return stops

    def _themes(self, library: PrefabLibrary, job: Job) -> Names:
        """The built-in ones may be missing, so that a recipe that has them takes any set."""
        tags = {tag for prefab in library.rooms for tag in prefab.piece.tags}
        for name in self.themes:
            if name_of(name) not in job.possible.tags and name_of(name) not in _builtin_tags():
                raise ParameterError(f"In 'themes': {unknown_name('tag', name, job.possible.tags)}")
        return tuple(name for name in map(name_of, self.themes) if name in tags)


_NO_WISHES = RouteParams()


def _passable(stop: Stop) -> Stop:
    if not stop.passable().prefabs:
        raise ParameterError(
            f"The route leads through '{stop.name}', but its pieces have only one connector. Give "
            "one of them a second, or name it in 'exit_in' or 'off_route'."
        )
    return stop.passable()


def _largest(library: PrefabLibrary) -> tuple[Prefab, ...]:
    halls = [prefab for prefab in library.halls if not prefab.is_required] or library.halls
    return tuple(sorted(halls, key=lambda prefab: -prefab.variants[0].area)[:_STAND_INS])


@cache
def _builtin_tags() -> set[str]:
    pieces = (piece for file in BUILTIN_SETS.values() for piece in read_piece_set(file).pieces)
    return {tag for piece in pieces for tag in piece.tags}
