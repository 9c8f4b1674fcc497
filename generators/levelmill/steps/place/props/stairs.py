"""Lays the stairs of one floor, each with a landing: a safe cell to arrive on."""

from collections.abc import Iterator

from levelmill.analysis.distances import farthest_from
from levelmill.analysis.spaces import Spaces
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Direction, Point, Rect, moved
from levelmill.model.level import Level
from levelmill.model.props import Prop, Props, prop_of
from levelmill.model.records import LevelObject
from levelmill.model.stairs import DOWN, ENEMY_DISTANCE, LANDING, UP, landing_of, stairs_of
from levelmill.model.storeys import EXIT_STOREY, STOREY, is_storey
from levelmill.steps.place.floor_masks import reachable_floor
from levelmill.steps.place.props.floor import Floor, Spot
from levelmill.steps.route import ensure_exit

# The view is from the south, so what faces south is seen best.
_SIDES: tuple[Direction, ...] = ("south", "east", "west", "north")
_LEVEL_SIDES: tuple[Direction, ...] = ("east", "west")  # in a side view


def add_stairs(level: Level) -> None:
    """On the start and the exit, from where `fit_stairs` moves them. A building has each once."""
    storey, exit_storey = (
        (level.data[STOREY], level.data[EXIT_STOREY]) if is_storey(level) else (0, 0)
    )
    ends = {UP: level.start} if storey == 0 else {}
    if storey == exit_storey:
        ensure_exit(level, Spaces(level), min_depth=len(level.rooms))
        if level.exit in (None, level.start):
            level.exit = farthest_from(level.passable(), level.start, reachable_floor(level))
        ends[DOWN] = level.exit or level.start
    for kind, cell in ends.items():
        level.add_object(kind, cell, mount="flat", data={LANDING: list(cell)})


def fit_stairs(level: Level, props: Props, floor: Floor) -> None:
    """Moves those that a step has left unsafe, or that the start or the exit has left."""
    for stairs in stairs_of(level):
        if stairs.kind not in (UP, DOWN):
            continue
        prop = prop_of(props, stairs.kind)
        with floor.lifting(stairs):
            if not _is_in_place(floor, stairs):
                _lay(floor, stairs, prop)


def _is_in_place(floor: Floor, stairs: LevelObject) -> bool:
    level, landing = floor.level, landing_of(stairs)
    is_at_end = (
        landing == level.start if stairs.kind == UP else stairs.rect.holds(level.exit or landing)
    )
    return (
        is_at_end
        and not stairs.rect.holds(landing)
        and floor.is_free(stairs.rect)
        and floor.cuts_no_way(stairs.rect)
        and _is_safe(floor, stairs, stairs.rect, landing)
    )


def _lay(floor: Floor, stairs: LevelObject, prop: Prop) -> None:
    level = floor.level
    end = level.start if stairs.kind == UP else level.exit or stairs.cell
    stairs.cell, stairs.size, stairs.room = end, (1, 1), _room_at(level, end)
    sides = _SIDES if level.movement.walks else _LEVEL_SIDES
    spots = floor.nearest(
        stairs,
        prop.size or (1, 1),
        [prop.used_from] if prop.used_from else sides,
        # Against a wall, the way up is not in the way of whoever sets out from the start.
        likes_wall=stairs.kind == UP and level.movement.walks,
    )
    for spot in spots:
        for landing in _front_cells(spot):
            if _is_safe(floor, stairs, spot.rect, landing):
                stairs.cell, stairs.size, stairs.facing = spot.rect[:2], spot.rect[2:], spot.side
                stairs.used_from, stairs.data[LANDING] = prop.used_from, list(landing)
                if stairs.kind == UP:
                    level.start = landing
                else:
                    level.exit = moved(landing, OPPOSITE[spot.side])
                return
    raise GenerationError(
        f"There is no place for '{stairs.kind}' near {end} that can be walked around, with a free "
        f"cell beside it at least {ENEMY_DISTANCE} from any enemy. Place fewer things there, or "
        "make the rooms larger."
    )


def _room_at(level: Level, cell: Point) -> int:
    """In a doorway, a room beside it."""
    if level.room_id_at(cell) >= 0 or not any(cell in door.cells for door in level.doors):
        return level.room_id_at(cell)
    return max(level.room_id_at(moved(cell, side)) for side in DIRECTIONS)


def _front_cells(spot: Spot) -> Iterator[Point]:
    cells = list(spot.rect.beside(spot.side).cells())
    middle = (len(cells) - 1) // 2
    yield from cells[middle:] + cells[:middle]


def _is_safe(floor: Floor, stairs: LevelObject, rect: Rect, landing: Point) -> bool:
    cell = Rect(*landing, 1, 1)
    near = cell.grown(ENEMY_DISTANCE - 1)
    # People have a look or a place to roam. Any other actor may be an enemy.
    enemies = (actor for actor in floor.level.actors if not (actor.look or actor.roam))
    return (
        floor.is_free(cell)
        and floor.has_stand(cell, stairs.room, without=rect)
        and not any(near.holds(actor.cell) for actor in enemies)
    )
