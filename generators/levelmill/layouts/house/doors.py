"""Decides which walls get doors: one in each cut, the front door, and any extra ones."""

from collections import Counter
from collections.abc import Sequence

from levelmill.content.rooms import RoomKind
from levelmill.layouts.algorithms.bsp import Cut, Partition
from levelmill.layouts.house.floor_plan import FailureStage, FloorPlan, FloorPlanError, Wall
from levelmill.layouts.house.outline import Outline
from levelmill.layouts.house.params import HouseParams
from levelmill.model.geometry import Direction, Rect
from levelmill.model.rng import Rng

_MIN_WALL = 3  # a door, and a cell on each side that keeps it out of the rooms' corners
_SMALL_ROOM = 30  # cells; below this a room makes a poor hub
_GRAND_ENTRANCE = 6


def wall_between(
    first: Rect, second: Rect, params: HouseParams, least: int = _MIN_WALL
) -> Rect | None:
    """The wall with `first` to its north or west and `second` opposite, if a door fits it."""
    min_wall, rows, columns = (
        max(least, params.door_width),
        params.wall_height,
        params.wall_width,
    )
    if first.right + columns == second.x:
        top, bottom = max(first.y, second.y), min(first.bottom, second.bottom)
        return Rect(first.right, top, columns, bottom - top) if bottom - top >= min_wall else None
    if first.bottom + rows == second.y:
        left, right = max(first.x, second.x), min(first.right, second.right)
        return Rect(left, first.bottom, right - left, rows) if right - left >= min_wall else None
    return None


def connect_rooms(
    partition: Partition, outline: Outline, table: Sequence[RoomKind], params: HouseParams, rng: Rng
) -> FloorPlan:
    """Gathers the doors in few rooms, which leaves many others as quiet dead ends."""
    floors, side = partition.leaves, params.door_side
    outer_sides = [outline.outer_sides(floor) for floor in floors]
    fronts = [
        room
        for room, floor in enumerate(floors)
        if side in outer_sides[room] and side in outline.open_sides(floor)
    ]
    walls_of = [_walls_along(cut, floors, params) for cut in partition.cuts]
    contacts = Counter(room for walls in walls_of for wall in walls for room in wall[:2])
    appeal = [
        contacts[room] + 3 * min(floor.area / _SMALL_ROOM, 1) + rng.fraction()
        for room, floor in enumerate(floors)
    ]
    grand = min(kind.usual for kind in entrance_kinds(table))  # a shop opens into its largest room
    entrance = max(
        _fit_for_entrance(fronts, floors, table, side),
        key=lambda room: appeal[room] + _GRAND_ENTRANCE * min(floors[room].area / grand, 1),
    )
    floor_plan, hubs = FloorPlan(floors, outer_sides, entrance, [], [], []), {entrance}
    for cut, walls in zip(reversed(partition.cuts), reversed(walls_of), strict=True):
        doorway = _best_doorway(_roomy(walls, params.door_width) or walls, hubs, appeal)
        hubs.update(
            room for room in doorway[:2] if len(cut.first if room in cut.first else cut.second) > 1
        )
        floor_plan.doorways.append(doorway)
        floor_plan.blank_walls += [wall for wall in walls if wall is not doorway]
    return floor_plan


def add_extra_doors(floor_plan: FloorPlan, count: int, rng: Rng) -> None:
    """Between rooms that don't mind being walked through, as far as those go."""

    def passages(wall: Wall) -> list[str]:
        return [floor_plan.kinds[wall.first].passage, floor_plan.kinds[wall.second].passage]

    if not count:
        return
    walls = [wall for wall in rng.shuffled(floor_plan.blank_walls) if "never" not in passages(wall)]
    if len(walls) < count:
        raise FloorPlanError(
            FailureStage.EXTRA_DOORS,
            f"'extra_doors' is {count}, but only {len(walls)} more walls can take a door. "
            "Lower it, or raise 'width' and 'height'.",
        ).short(len(walls), count)
    floor_plan.doorways += sorted(walls, key=lambda wall: passages(wall).count("avoid"))[:count]


def _walls_along(cut: Cut, floors: list[Rect], params: HouseParams) -> list[Wall]:
    reach = cut.gap.grown(1)
    firsts = [room for room in cut.first if floors[room].overlaps(reach)]
    seconds = [room for room in cut.second if floors[room].overlaps(reach)]
    return [
        Wall(first, second, cells, is_upright=cells.x == floors[first].right)
        for first in firsts
        for second in seconds
        if (cells := wall_between(floors[first], floors[second], params))
    ]


def _roomy(walls: list[Wall], door_width: int) -> list[Wall]:
    """Those in which a door keeps out of both corners."""
    return [wall for wall in walls if wall.length >= door_width + 2]


def _best_doorway(walls: list[Wall], hubs: set[int], appeal: list[float]) -> Wall:
    if not walls:
        raise FloorPlanError(
            FailureStage.DOORS, "Two wings meet where no door fits. Raise 'width' and 'height'."
        )
    return max(walls, key=lambda wall: sum(appeal[room] + 4 * (room in hubs) for room in wall[:2]))


def _fit_for_entrance(
    rooms: list[int], floors: list[Rect], table: Sequence[RoomKind], side: Direction
) -> list[int]:
    kinds = entrance_kinds(table)
    if fit := [room for room in rooms if any(kind.fits(floors[room]) for kind in kinds)]:
        return fit
    rows = " or ".join(f"'{kind.kind}' ({kind.origin})" for kind in kinds)
    raise FloorPlanError(
        FailureStage.DOORS,
        f"No room on the {side} side has a size for the entrance, {rows}. "
        "Widen that range of areas, or change 'width', 'height' or 'least_room_side'.",
    )


def entrance_kinds(table: Sequence[RoomKind]) -> list[RoomKind]:
    """Those marked so, or in a table that marks none, the indoor rooms that most suit a passage."""
    indoor = [kind for kind in table if not kind.outdoor]
    return (
        [kind for kind in table if kind.entrance]
        or [kind for kind in indoor if kind.passage in ("prefer", "fine")]
        or list(table)
    )
