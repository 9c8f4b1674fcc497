"""Redraws the doorways of a room whose walls are nodes, by saying what to copy over them."""

from collections.abc import Iterator, Sequence
from itertools import chain

from levelmill.importers.outline import THICKEST_WALL, covers, jambs_of, moved_rect
from levelmill.layouts.prefabs.art_repair import Change, unused_doors
from levelmill.model.geometry import STEP, Direction, Rect, bounds_around
from levelmill.model.pieces import Connector, Piece

Patch = tuple[float, float, float, float, float, float]  # as in SceneSource


def patches_for(piece: Piece, changes: Sequence[Change]) -> tuple[Patch, ...]:
    doors = {_doorway(piece, door): door for door in unused_doors(piece, changes)}
    # A door that is painted on the wall has a frame.
    walls = [_walls(piece, cells, e.facing, int(not e.nodes)) for cells, e in doors.items()]
    for cells, facing, is_shut in changes:
        if is_shut and not any(bounds_around([each, cells]) == each for each in doors):
            walls.append(_walls(piece, cells, facing, 0))
    return (*chain(*walls), *(_floor(each) for each in changes if not each.shut))


def _doorway(piece: Piece, door: Connector) -> Rect:
    """Its rows that have wall beside them."""
    rows = [door.rect]
    for depth in range(1, THICKEST_WALL + 1):
        row = moved_rect(door.rect, door.facing, -depth)
        if any(covers(piece.walkable, jamb) for jamb in jambs_of(row, door.facing)):
            break
        rows.append(row)
    return bounds_around(rows)


def _walls(piece: Piece, cells: Rect, facing: Direction, margin: int) -> Iterator[Patch]:
    """One stretch of wall from beside the doorway, or else a jamb again and again."""
    solid, dx = piece.occupied & ~piece.walkable, abs(STEP[facing][1])
    dy, (x, y, width, height) = 1 - dx, cells
    for more in (margin, 0):
        area = Rect(x - dx * more, y - dy * more, width + 2 * dx * more, height + 2 * dy * more)
        for distance in (-area[2 + dy], area[2 + dy]):
            model = area._replace(x=area.x + dx * distance, y=area.y + dy * distance)
            # With more wall beyond it, it is no corner.
            if all(covers(solid, e) for e in (model, jambs_of(model, facing)[distance > 0])):
                yield *area, dx * distance, dy * distance
                return
    for lane in range(cells[2 + dy]):
        area = Rect(x + lane, y, 1, height) if dx else Rect(x, y + lane, width, 1)
        yield *area, -dx * (lane + 1), -dy * (lane + 1)


def _floor(change: Change) -> Patch:
    """Half a cell longer at each end, since a wall's picture need not end with its cells."""
    (x, y, width, height), (dx, dy) = change.cells, STEP[change.facing]
    distance = (width if dx else height) + 1
    area = x - abs(dx) / 2, y - abs(dy) / 2, width + abs(dx), height + abs(dy)
    return *area, -dx * distance, -dy * distance
