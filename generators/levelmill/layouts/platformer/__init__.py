"""A side-view level, in which the fitting of rooms knows the player's jump.

fitting.py joins rooms along the course of course.py, and asks crossings.py which doors lead to
which. The rooms are a game's own (painted_rooms.py), or ours (built_rooms.py), which sketch.py and
set_pieces.py draw to the measure of the jump, and landscape.py joins into one piece of land.
"""

from typing import Annotated, Any, Literal

from levelmill.analysis.difficulty import difficulty_of
from levelmill.analysis.footing import footing_of
from levelmill.analysis.jump_range import jump_range
from levelmill.analysis.side_view import navigator_of
from levelmill.analysis.side_view import survey as survey
from levelmill.importers.sets import read_piece_set
from levelmill.layouts.mission import GOAL, START
from levelmill.layouts.platformer.built_rooms import KINDS, BuiltRooms, Style, usual_size
from levelmill.layouts.platformer.course import Course, Way
from levelmill.layouts.platformer.crossings import uncrossable
from levelmill.layouts.platformer.fitting import Fitting, Node, Supply, Wishes
from levelmill.layouts.platformer.landscape import (
    MARGIN,
    ORNAMENTS,
    add_ornaments,
    lower_skyline,
    shape_land,
)
from levelmill.layouts.platformer.painted_rooms import PaintedRooms, upright
from levelmill.layouts.platformer.set_pieces import CAVE, FORT, SURFACE
from levelmill.layouts.platformer.sketch import BUILT_IN
from levelmill.layouts.prefabs.feasibility import checked_library, named, with_faults
from levelmill.layouts.prefabs.library import PrefabLibrary, library_for
from levelmill.layouts.prefabs.painting import paint_level
from levelmill.layouts.prefabs.params import Names, narrowed, note_possible
from levelmill.layouts.prefabs.start_and_exit import Ends
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import GenerationError, ParameterError
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, about, layout
from levelmill.model.geometry import Point
from levelmill.model.level import Level
from levelmill.model.movement import SideView, side_view_of
from levelmill.model.physics import DASH, DOUBLE_JUMP, WALL_JUMP
from levelmill.model.pieces import REWARD
from levelmill.model.records import Slot

_ATTEMPTS = 3
_MAX_ROOMS_NAMED = 5
_WORK_OF_A_ROOM, _WORK_OF_A_PROOF = 8, 400  # in the unit of the retries
# A wall jump would pass the gates of the others, so it comes last.
_ORDER = (DOUBLE_JUMP, DASH, WALL_JUMP)
_ROOMS_AN_ABILITY = 3

Ability = Literal["double_jump", "dash", "wall_jump"]
Feature = Literal["ladders", "spikes", "drops", "lava", "slopes", "springs"]


class PlatformerParams(ArtParams):
    rooms: Annotated[int, about("Rooms, exactly, those of side branches too.", 1, 1000)] = 12
    jump_height: Annotated[float, about("The highest ledge in reach, in cells.", 1, 32)] = 3.0
    jump_length: Annotated[float, about("The widest gap on the flat, in cells.", 1, 48)] = 4.0
    movement: Annotated[
        dict[str, Any],
        about("More of a SideView's figures, such as 'body', or your game's gravity and speeds."),
    ] = {}  # noqa: RUF012  (msgspec copies it)
    direction: Annotated[Way, about("Where the route leads.")] = "across"
    difficulty: Annotated[
        float, about("How near to its limit the jump is used. It rises along the route.", 0, 1)
    ] = 0.5
    branches: Annotated[
        float, about("The share of rooms that lie off the route, with rewards.", 0, 0.5)
    ] = 0.2
    abilities: Annotated[
        tuple[Ability, ...], about("Each is found in a branch, and needed at a gate after it.")
    ] = ()
    setting: Annotated[
        Literal["mixed", "surface", "cave", "fort"], about("Where the built-in rooms lie.")
    ] = "mixed"
    features: Annotated[
        tuple[Feature, ...], about("What the built-in rooms may have, besides one-way platforms.")
    ] = ("ladders", "spikes", "drops")
    pieces: Annotated[
        ContentFile | None, about("Your own rooms: a set's TOML file, or one room file.")
    ] = None
    only: Annotated[
        Names, about("The tags, kinds or names of your ordinary rooms to use; empty for all.")
    ] = ()
    without: Annotated[Names, about("The tags, kinds or names of your pieces to leave out.")] = ()

    def __post_init__(self) -> None:
        innate = self.side_view().abilities
        if own := [each for each in self.abilities if each in innate]:
            raise ParameterError(
                f"'abilities' has {own[0]}, which 'movement' gives the player from the start. "
                "Take it out of one."
            )
        if self.rooms < (least := _ROOMS_AN_ABILITY * len(set(self.abilities)) + 2) > 2:
            raise ParameterError(
                f"'rooms' is {self.rooms}, but these 'abilities' take at least {least}: a start, "
                "a goal, and for each a fork, a side room and a gate."
            )
        if (self.only or self.without) and not self.pieces:
            raise ParameterError("'only' and 'without' choose among your rooms. Set 'pieces' too.")

    def side_view(self) -> SideView:
        """A set's own movement holds unless the parameters state another."""
        own = {"jump_height": self.jump_height, "jump_length": self.jump_length}
        given = side_view_of({**own, **self.movement})
        if self.pieces and given == SideView():
            return read_piece_set(self.pieces, is_side_view=True).side_view or given
        return given


@layout(version=1, gives=["rooms", "doors"])
def platformer(params: PlatformerParams, job: Job) -> Level:
    """A side-view level of jumps, made for your game's own jump and proved against it."""
    job.possible.other_room_counts = False
    movement = params.side_view()
    library = _library(params, job) if params.pieces else None
    if max(params.wall_height, params.wall_width) > 1:
        job.warn("A side view keeps no 'wall_height' or 'wall_width': its ledges follow the jump.")
    if library is None:
        _check_jump(movement)
        job.possible.rooms.update(KINDS)
        job.possible.tags.update((SURFACE, CAVE, FORT))
        job.possible.objects.update(ORNAMENTS)
    supply, nodes = _fitted(params, movement, library, job)
    assembly, goal = supply.assembly, nodes[-1]
    frame = assembly.bounds
    if library is None:
        frame = frame._replace(y=frame.y - MARGIN, height=frame.height + 2 * MARGIN)
    level = paint_level(assembly, frame, Ends(exit=goal.room.id))
    level.movement = movement
    if isinstance(supply, BuiltRooms):
        shape_land(level, assembly.rooms, supply.pits, job.rng.derive("land"))
        if WALL_JUMP not in (*params.abilities, *movement.abilities):  # which climbs any cliff
            jump = jump_range(movement, frozenset(params.abilities))
            lower_skyline(level, jump, has_springs="springs" in params.features)
    else:
        _place_ends(level, nodes[0], goal)
    # As in a plan, the names also tell the steps to leave the exit where it is.
    level.rooms[goal.room.id].name, level.rooms[0].name = GOAL, START
    if library and params.rooms > 2 and (way := _way_of(level, params.direction)):
        job.warn(f"'direction' is {params.direction}, but these rooms' doors led the route {way}.")
    if library and (repeated := _repeated(library, nodes)):
        job.warn(repeated)
    _add_prizes(level, nodes)
    _measure(level, nodes)
    if library is None:
        add_ornaments(level, job.rng.derive("ornaments"))
    return level


def _library(params: PlatformerParams, job: Job) -> PrefabLibrary:
    assert params.pieces
    whole = read_piece_set(params.pieces, is_side_view=True)
    note_possible(whole, job)
    rules = upright(narrowed(whole, params.only, params.without))
    checked_library(rules, job)
    library = library_for(rules)
    if not params.abilities:  # else such a room may be a gate
        for fault in uncrossable(library, params.side_view()):
            job.warn(fault)
    return library


def _check_jump(movement: SideView) -> None:
    jump = jump_range(movement)
    if jump.height < 1 or jump.length < jump.body_width:
        raise ParameterError(
            f"With its margin, this jump clears a ledge of {jump.height} cells and a gap of "
            f"{jump.length}, but the built-in rooms need 1 and {jump.body_width}. Raise "
            "'jump_height' or 'jump_length', or check 'tile_size' and 'margin' in 'movement'."
        )


def _fitted(
    params: PlatformerParams, movement: SideView, library: PrefabLibrary | None, job: Job
) -> tuple[Supply, list[Node]]:
    abilities = tuple(each for each in _ORDER if each in params.abilities)
    wishes = Wishes(params.rooms, int(params.rooms * params.branches + 0.5), abilities)
    size = usual_size(movement) if library is None else _usual_size_in(library)
    course = Course(params.direction, params.rooms - wishes.side_rooms, size, params.difficulty)
    failed = []
    for rng in job.attempts(_ATTEMPTS):
        supply: Supply = (
            BuiltRooms(
                movement, course, Style(params.setting, params.features, params.door_width), rng
            )
            if library is None
            else PaintedRooms(library, movement, course, rng)
        )
        fitting = Fitting(supply, course, wishes, movement, rng)
        # Our rooms are drawn to be crossed, so the final proof is enough for them.
        fitting.is_checked = bool(library or job.is_retry)
        if fitting.run():
            return supply, fitting.nodes
        failed.append(fitting)
    error = GenerationError(_failure(max(failed, key=lambda e: e.deepest), params, library))
    error.work = _WORK_OF_A_ROOM * sum(each.effort for each in failed)
    raise error


def _usual_size_in(library: PrefabLibrary) -> Point:
    sizes = [prefab.piece.size for prefab in library.prefabs]
    return sum(x for x, _ in sizes) // len(sizes), sum(y for _, y in sizes) // len(sizes)


def _failure(best: Fitting, params: PlatformerParams, library: PrefabLibrary | None) -> str:
    problem = f"'rooms' is {params.rooms}, but the best route reached {best.deepest}."
    stop, movement = best.stuck_at, params.side_view()
    if stop and stop.ability:
        return (
            f"{problem} No room makes a gate that only a {stop.ability} passes, just after a room "
            "with a door to spare for the ability's branch. Take it out of 'abilities'"
            + (", or paint such rooms." if library else ".")
        )
    if library is None:
        return f"{problem} A jump this large makes large rooms. Lower 'rooms'."
    jump = f"a jump {movement.jump_height:g} high and {movement.jump_length:g} long"
    cause = (
        f"With {jump}, no further room joins it so that the player gets in and is never stranded. "
        "Raise 'jump_height' or 'jump_length', or add rooms with two doors and footing near them."
    )
    if library.required:
        cause += f" A level needs {', '.join(quota.name for quota in library.required)}."
    lone = [
        f"No jump crosses {named(each.piece)}: it has one door, so no route leads through it."
        for each in library.prefabs
        if each.door_count < 2 and all(other.door_count < 2 for other in library.rooms)
    ]
    cause = "Give the rooms more doors." if lone else cause
    faults = [*uncrossable(library, movement), *lone]
    return with_faults("\n".join([f"{problem} {cause}", *faults[:_MAX_ROOMS_NAMED]]), library)


def _place_ends(level: Level, first: Node, goal: Node) -> None:
    """The exit is at a portal if the player can always get to one, and else hard to reach."""
    assert first.start
    level.start = _in_level(level, first, first.start)
    navigator = navigator_of(level)
    safe = [_in_level(level, goal, cell) for cell in goal.arrival.floors]
    footholds = [navigator.at(cell) for cell in safe]
    portals = ((x, y) for x, y in level.data["portals"] if navigator.at((x, y)) in footholds)
    level.exit = next(portals, None) or _far_end(level, goal, safe)


def _way_of(level: Level, wanted: Way) -> str:
    """Where the route leads, if that is not as wanted."""
    (left, top), (right, bottom) = level.start, level.exit or level.start
    vertical = "up" if bottom < top else "down"
    if wanted == "across":
        return vertical if abs(bottom - top) > 2 * abs(right - left) else ""
    return "" if vertical == wanted and bottom != top else "across"


def _repeated(library: PrefabLibrary, nodes: list[Node]) -> str:
    """Why the route is copies of one room, if the set leaves no choice."""
    through = [each for each in library.rooms if each.door_count > 1]
    if len(through) != 1 or (copies := sum(n.room.prefab is through[0] for n in nodes)) < 3:
        return ""
    return (
        f"{copies} rooms are copies of '{through[0].piece.name}', since no other room has two "
        "doors for the route to pass through. Paint more such rooms, or lower 'rooms'."
    )


def _in_level(level: Level, node: Node, cell: Point) -> Point:
    left, top, _, _ = level.placements[node.room.id].rect
    return left + cell[0], top + cell[1]


def _far_end(level: Level, node: Node, floors: list[Point]) -> Point:
    """A cell that is far from the room's entrance, on a floor that has more than a landing."""
    navigator, room = navigator_of(level), node.room.id
    x, y = level.doors[room - 1].cells[0] if room else level.start
    stretches = [
        [cell for cell in foothold.cells if level.room_id_at(cell) == room and cell != level.start]
        for foothold in filter(None, map(navigator.at, floors))
    ]
    roomy = [each[1:-1] for each in stretches if len(each) > 2] or stretches
    cells = [cell for each in roomy[: len(roomy) // 2 + 1] for cell in each] or floors
    return max(cells, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))


def _add_prizes(level: Level, nodes: list[Node]) -> None:
    """A chest in each slot for a reward, and a chest or an ability at the end of each branch."""
    slots: dict[int, list[Slot]] = {}
    for slot in level.slots:
        if slot.type == REWARD:
            slots.setdefault(slot.room, []).append(slot)
    for node in nodes:
        is_end = node.stop.role == "reward"
        ability = node.stop.ability * is_end
        own = slots.get(node.room.id, []) if node.room.prefab.piece.origin == BUILT_IN else []
        cells = [slot.cell for slot in own]
        if is_end and not own:
            floors = [_in_level(level, node, cell) for cell in node.arrival.floors]
            cells = [_far_end(level, node, floors)]
        for cell in cells:
            kind = f"ability.{ability}" if ability else "chest"
            level.add_object(kind, cell, gives=[ability] if ability else [])
        for slot in own:
            slot.used_by = kind


def _measure(level: Level, nodes: list[Node]) -> None:
    found = footing_of(level)
    if found.error:
        found.error.work = _WORK_OF_A_PROOF
        raise found.error
    measured = difficulty_of(level, found.route)
    if not measured.jumps:
        error = GenerationError(
            "The route needs no jump. Give the rooms of 'pieces' ledges or gaps, or raise 'rooms'."
        )
        error.work = _WORK_OF_A_PROOF
        raise error
    level.data |= {key: value for key, value in measured._asdict().items() if key != "by_room"}
    for node, room in zip(nodes, level.rooms, strict=True):
        room.data["difficulty"] = measured.by_room.get(room.id, 0.0)
        room.depth, room.on_main_route = node.room.depth, not node.is_aside
        if node.stop.role == "gate":
            room.data["needs"] = node.stop.ability
