"""Picks a drawing's marks, and finds the cells that they lie on."""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from levelmill.importers.declaration import values
from levelmill.importers.declaration.rules import ImportRules, MarkRule, property_of
from levelmill.importers.declaration.settings import name_of
from levelmill.importers.drawing import Drawing, Mark, Position
from levelmill.model.geometry import DIRECTIONS, Direction, Mask, Point, Rect

_FACINGS: dict[str, Direction] = {
    **dict(zip(("up", "right", "down", "left"), DIRECTIONS, strict=True)),
    **{"top": "north", "bottom": "south"},
    **{side: side for side in DIRECTIONS},
}
_STANDARD = ("connector", "start", "portal", "spawnarea", "slot")
_NEARBY = ((0, 0), (0, -1), (-1, 0), (-1, -1), (0, 1), (1, 0), (1, -1), (-1, 1), (1, 1))


class PickedMark(NamedTuple):
    mark: Mark
    rule: MarkRule | None  # None for a mark of a standard type

    @property
    def origin(self) -> str:
        return self.mark.origin or self.mark.name

    @property
    def type(self) -> str:
        own = property_of(self.mark.properties, "type")
        return name_of("type", own or (self.rule.type if self.rule else ""))

    @property
    def facing(self) -> Direction | None:
        """Other people's marks may use the word for something else, so only ours must be valid."""
        word = str(property_of(self.mark.properties, "facing") or "auto").strip().casefold()
        if word not in _FACINGS and word != "auto" and self.rule is None:
            return values.choice("facing", word, DIRECTIONS)
        return _FACINGS.get(word)


def pick(
    drawing: Drawing, standard: str, rules: Iterable[MarkRule], frame: Rect
) -> Iterator[PickedMark]:
    """The marks of the standard type and those that the rules pick, placed from the frame."""
    for mark in drawing.marks:
        rule = next((each for each in rules if each.picks(mark)), None)
        is_standard = values.plain(mark.type or mark.name) == values.plain(standard)
        if mark.points and (is_standard or rule):
            points = tuple((x - frame.x, y - frame.y) for x, y in mark.points)
            yield PickedMark(replace(mark, points=points), None if is_standard else rule)


def has_meaning(mark: Mark, rules: ImportRules) -> bool:
    is_standard = values.plain(mark.type or mark.name) in _STANDARD
    return is_standard or any(rule.picks(mark) for rule in rules.mark_rules)


def is_below(mark: Mark, paths: Collection[str]) -> bool:
    """For a scene's mark: whether one of the nodes above it has one of these paths."""
    parts = mark.origin.split("/")
    return any("/".join(parts[:count]) in paths for count in range(1, len(parts)))


def middle_of(mark: Mark) -> Position:
    return sum(extent(mark, 0)) / 2, sum(extent(mark, 1)) / 2


def extent(mark: Mark, axis: int) -> tuple[float, float]:
    coordinates = [point[axis] for point in mark.points]
    return min(coordinates), max(coordinates)


def snapped(low: float, high: float) -> tuple[int, int]:
    """The first cell and the length. Something off the grid keeps its size."""
    length = max(math.floor(high - low + 0.5), 1)
    return math.floor((low + high - length) / 2 + 0.5), length


def rect_of(mark: Mark) -> Rect:
    (x, width), (y, height) = snapped(*extent(mark, 0)), snapped(*extent(mark, 1))
    return Rect(x, y, width, height)


def clipped(rect: Rect, mask: Mask) -> Rect | None:
    """The part that is on the grid, if any of it is on the mask."""
    rows, columns = rect.slices
    part = mask[rows, columns]
    return Rect(columns.start, rows.start, part.shape[1], part.shape[0]) if part.any() else None


def floor_cell(mark: Mark, walkable: Mask) -> Point | None:
    """The cell under its middle, or one beside that: feet stand on the edge of the ground."""
    x, y = map(math.floor, middle_of(mark))
    cells = ((x + dx, y + dy) for dx, dy in _NEARBY)
    return next((cell for cell in cells if walkable[Rect(*cell, 1, 1).slices].any()), None)
