"""Turns a text picture into a piece."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.regions import label_regions
from levelmill.importers.declaration.settings import Settings
from levelmill.importers.formats.text.pictures import Meaning, Picture, Role
from levelmill.importers.outline import (
    UnusableError,
    covers,
    floor_and_walls,
    moved_rect,
    outward_facings,
)
from levelmill.model import limits
from levelmill.model.geometry import Direction, IntGrid, Mask, Point, Rect, bounds_of, cells_of
from levelmill.model.layer import Layer
from levelmill.model.pieces import Connector, Piece, PieceObject, PieceSlot

_SEEN_FIRST: tuple[Direction, ...] = ("south", "east", "west", "north")


class _Cells:
    """A picture's characters, cropped."""

    def __init__(self, picture: Picture) -> None:
        rows = "\n".join(picture.rows).rstrip().split("\n")
        if not rows[0]:
            raise UnusableError("it has no picture.")
        if not all(rows):
            raise UnusableError("its picture has an empty line. Give each picture a [name].")
        width = max(map(len, rows))
        letters = np.array([row.ljust(width) for row in rows]).view("U1").reshape(-1, width)
        self._crop = bounds_of(letters != " ")
        self._first_line = picture.first_row_line
        letters = letters[self._crop.slices]
        self.marks = [(picture.legend[each], letters == each) for each in _used(letters, picture)]
        self.occupied: Mask = letters != " "
        self.walkable = self.occupied.copy()
        for meaning, mask in self.marks:
            self.walkable[mask] = not meaning.is_wall

    def of(self, role: Role) -> list[tuple[Meaning, Mask]]:
        return [(meaning, mask) for meaning, mask in self.marks if meaning.role == role]

    def location_of(self, rect: Rect) -> str:
        return f"at line {self._first_line + rect.y}, column {self._crop.x + rect.x + 1}"


def piece_of_picture(picture: Picture, origin: str, settings: Settings) -> Piece:
    cells = _Cells(picture)
    marked = (mask for meaning, mask in cells.marks if meaning.role not in ("floor", "solid"))
    limits.OBJECTS.check(sum(int(mask.sum()) for mask in marked), "its picture")
    starts = [cell for _, mask in cells.of("start") for cell in cells_of(mask)]
    if len(starts) > 1:
        raise UnusableError(f"it has {len(starts)} starts, and may have one.")
    return Piece(
        name=picture.name,
        origin=origin,
        occupied=cells.occupied,
        walkable=cells.walkable,
        connectors=tuple(sorted(_connectors(cells), key=lambda each: (each.rect.y, each.rect.x))),
        layers=_layers(cells, picture.cell_names["wall"], picture.cell_names["floor"]),
        start=starts[0] if starts else None,
        spawn_areas=tuple(rect for _, mask in cells.of("spawn_area") for rect in _rects(mask)),
        portals=tuple(cell for _, mask in cells.of("portal") for cell in cells_of(mask)),
        slots=tuple(PieceSlot(each.name, *placement) for each, placement in _things(cells, "slot")),
        objects=tuple(_object(each, *placement) for each, placement in _things(cells, "object")),
        **settings,
    )


def _used(letters: NDArray[np.str_], picture: Picture) -> list[str]:
    return [each for each in np.unique(letters).tolist() if each in picture.legend]


def _layers(cells: _Cells, wall: str, floor: str) -> dict[str, Layer]:
    layers = floor_and_walls(cells.occupied, cells.walkable, wall, floor)
    for role, layer in (("floor", "ground"), ("solid", "walls")):
        for meaning, mask in cells.marks:
            if meaning.role == role and meaning.name:
                covered = mask | _under_marks(cells, mask) if role == "floor" else mask
                layers[layer].paint(covered, meaning.name)
    return layers


def _under_marks(cells: _Cells, floor: Mask) -> Mask:
    """A character is a mark or a floor, so a floor runs on under the marks that interrupt it."""
    marked = np.zeros_like(floor)
    for meaning, mask in cells.marks:
        marked |= mask & (meaning.role != "floor") & cells.walkable
    under = np.zeros_like(floor)
    for turned, marks, found in ((floor, marked, under), (floor.T, marked.T, under.T)):
        found |= _follows(turned, marks) & _follows(turned[:, ::-1], marks[:, ::-1])[:, ::-1]
    return under


def _follows(floor: Mask, marked: Mask) -> Mask:
    """Where the last unmarked cell so far in the row is this floor."""
    last = np.maximum.accumulate(np.where(marked, 0, np.arange(floor.shape[1])), axis=1)
    return np.take_along_axis(floor, last, axis=1)


def _connectors(cells: _Cells) -> Iterator[Connector]:
    for meaning, mask in cells.of("connector"):
        runs, _ = label_regions(mask)
        for rect in _bounds_of_each(runs):
            facings = outward_facings(rect, cells.occupied, cells.walkable)
            if len(facings) != 1:
                raise UnusableError(
                    f"its door {cells.location_of(rect)} {_door_fault(rect, cells)}"
                )
            yield Connector(rect, facings[0], meaning.name, cells.location_of(rect))


def _door_fault(door: Rect, cells: _Cells) -> str:
    spaces, _ = label_regions(np.pad(~cells.occupied, 1, constant_values=True))
    walled_in = (spaces[1:-1, 1:-1] != spaces[0, 0]) & ~cells.occupied
    if any(walled_in[moved_rect(door, side).slices].any() for side in _SEEN_FIRST):
        return "leads into spaces, which are no part of a room. Draw floor as `.`."
    return "must be a straight run in one outer wall."


def _bounds_of_each(labels: IntGrid) -> Iterator[Rect]:
    cells: dict[int, list[Point]] = {}
    for x, y in cells_of(labels > 0):
        cells.setdefault(labels[y, x], []).append((x, y))
    for xs, ys in (zip(*each, strict=True) for each in cells.values()):
        yield Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def _things(cells: _Cells, role: Role) -> Iterator[tuple[Meaning, tuple[Rect, Direction]]]:
    for meaning, mask in cells.of(role):
        left = mask.copy()
        for x, y in cells_of(mask):
            if not left[y, x]:
                continue
            rect = Rect(x, y, *meaning.size)
            if not covers(left, rect):
                raise UnusableError(
                    f"its {meaning.name} {cells.location_of(rect)} doesn't fill "
                    f"{rect.width}x{rect.height} cells."
                )
            left[rect.slices] = False
            yield meaning, (rect, _facing(meaning, rect, cells.walkable))


def _facing(meaning: Meaning, rect: Rect, walkable: Mask) -> Direction:
    """What is on a wall faces the floor beside it."""
    sides = [side for side in _SEEN_FIRST if walkable[moved_rect(rect, side).slices].any()]
    return meaning.facing or (sides[0] if meaning.is_wall and sides else "south")


def _object(meaning: Meaning, rect: Rect, facing: Direction) -> PieceObject:
    mount: Literal["floor", "wall", "flat"] = "flat" if "flat" in meaning.options else "floor"
    blocks = not meaning.options & {"flat", "hung", "open"}
    return PieceObject(meaning.name, rect, facing, blocks, "wall" if meaning.is_wall else mount)


def _rects(mask: Mask) -> Iterator[Rect]:
    """Covers the cells with rectangles, each as wide and then as tall as it can be."""
    left = mask.copy()
    for x, y in cells_of(mask):
        if left[y, x]:
            rect = Rect(x, y, 1, 1)
            while covers(left, Rect(rect.right, y, 1, 1)):
                rect = rect._replace(width=rect.width + 1)
            while covers(left, Rect(x, rect.bottom, rect.width, 1)):
                rect = rect._replace(height=rect.height + 1)
            left[rect.slices] = False
            yield rect
