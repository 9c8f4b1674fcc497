"""Copies the part of a planned region that lies in a chunk."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from levelmill.layouts.world.grid import CORE
from levelmill.layouts.world.planning import Region
from levelmill.model.geometry import Mask, Point, Rect
from levelmill.model.level import Level
from levelmill.model.pinning import cloned


class Cut:
    def __init__(self, region: Region, chunk: Level, offset: Point) -> None:
        """`offset` leads from the region's cells to the chunk's."""
        self._region, self._chunk, self._offset = region, chunk, offset
        self._source = _overlap(CORE, Rect(-offset[0], -offset[1], *chunk.size))

    def copy_cells(self, ways: Mask) -> None:
        level, chunk = self._region.level, self._chunk
        source, target = self._source.slices, self._clipped(self._source).slices
        chunk.walkable[target], ways[target] = level.walkable[source], self._region.ways[source]
        for name, layer in level.layers.items():
            own, cells = chunk.layer(name), layer.cells[source]
            indices = np.zeros(len(layer.legend), np.uint8)
            for index in np.flatnonzero(np.bincount(cells.ravel())).tolist():
                own.paint([], layer.legend[index])
                indices[index] = own.legend.index(layer.legend[index])
            own.cells[target] = indices[cells]

    def copy_records(self) -> None:
        """Each goes to the chunk that holds its first cell, or its door's. Areas are shared out."""
        level, chunk, holds = self._region.level, self._chunk, self._source.holds
        for thing in level.objects:
            if holds(thing.cell):
                x, y, width, height = self._clipped(thing.rect)
                place = {"cell": (x, y), "size": (width, height)}
                chunk.objects.append(replace(cloned(thing), id=len(chunk.objects), **place))
        for actor in level.actors:
            if holds(actor.cell):
                chunk.add_actor(actor.kind, self._moved(actor.cell), roam=self._inside(actor.roam))
        for area in level.areas:
            if rects := self._inside(area.rects):
                chunk.add_area(area.name, *rects, data=cloned(area.data))
        for building in level.buildings:
            if holds((door := level.doors[building.door]).cells[0]):
                cells = [self._moved(cell) for cell in door.cells if holds(cell)]
                front = chunk.add_door(door.rooms, cells, kind=door.kind, facing=door.facing)
                own = replace(cloned(building), id=len(chunk.buildings), door=front.id)
                own.rects = self._inside(building.rects)
                own.data["lot"] = list(self._clipped(Rect(*own.data["lot"])))
                chunk.buildings.append(own)

    def _moved(self, cell: Point) -> Point:
        return cell[0] + self._offset[0], cell[1] + self._offset[1]

    def _clipped(self, rect: Rect) -> Rect:
        x, y, width, height = _overlap(rect, self._source)
        return Rect(*self._moved((x, y)), width, height)

    def _inside(self, rects: Iterable[Rect]) -> list[Rect]:
        return [self._clipped(rect) for rect in rects if rect.overlaps(self._source)]


def _overlap(first: Rect, second: Rect) -> Rect:
    x, y = max(first.x, second.x), max(first.y, second.y)
    return Rect(x, y, min(first.right, second.right) - x, min(first.bottom, second.bottom) - y)
