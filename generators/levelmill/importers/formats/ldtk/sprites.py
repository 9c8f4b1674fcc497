"""The pictures of an LDtk level that are no tiles: its background and its entities."""

from collections.abc import Iterator
from typing import NamedTuple

from levelmill.importers.drawing import Mark
from levelmill.importers.formats.ldtk.schema import (
    BackgroundPlace,
    Entity,
    EntityDefinition,
    LdtkLevel,
    TileRect,
)
from levelmill.importers.formats.pixels import cell_of_prop
from levelmill.model.affine import Affine
from levelmill.model.art import Frame, Sprite


class _Strip(NamedTuple):
    """On one axis, a stretch of an entity's tile and where it is drawn from the entity's edge."""

    source: float
    length: float
    target: float
    scale: float = 1


def background(level: LdtkLevel, place: BackgroundPlace, image: str, cell: int) -> Sprite:
    region, corner, repeats = place.crop_rect, place.top_left_px, level.bg_pos == "Repeat"
    if repeats:
        region = region[0] - corner[0], region[1] - corner[1], level.px_wid, level.px_hei
        corner = 0, 0
    x, y = level.px_wid / 2, level.px_hei
    transform = Affine().scaled(*place.scale).moved(corner[0] - x, corner[1] - y)
    return Sprite(
        (Frame(image, region),), (x / cell, y / cell), transform, repeat=(repeats, repeats)
    )


def entity_sprites(
    entity: Entity, tile: TileRect, kind: EntityDefinition, mark: Mark, image: str, cell: int
) -> Iterator[Sprite]:
    """Several for a tile that is repeated. They are sorted among actors by the entity's bottom."""
    width, height = entity.width, entity.height
    if min(width, height, tile.w, tile.h) <= 0:
        return
    (left, top), (right, bottom) = mark.points
    center = (left + right) / 2 * cell, (top + bottom) / 2 * cell
    own_cell = cell_of_prop(center, (width, height), (cell, cell))
    for across in _strips(entity, tile, kind, axis=0):
        for down in _strips(entity, tile, kind, axis=1):
            region = tile.x + across.source, tile.y + down.source, across.length, down.length
            transform = Affine().scaled(across.scale, down.scale)
            yield Sprite(
                (Frame(image, region),),
                ((left + right) / 2, bottom),
                transform.moved(across.target - width / 2, down.target - height),
                float(kind.tile_opacity),
                own_cell,
            )


def _strips(entity: Entity, tile: TileRect, kind: EntityDefinition, axis: int) -> Iterator[_Strip]:
    size, room = (tile.w, tile.h)[axis], (entity.width, entity.height)[axis]
    mode, pivot = kind.tile_render_mode, entity.pivot[axis]
    if mode in ("Repeat", "NineSlice"):
        top, right, bottom, left = [*kind.nine_slice_borders, 0, 0, 0, 0][:4]
        borders = ((left, right), (top, bottom))[axis] if mode == "NineSlice" else (0, 0)
        yield from _repeated(size, room, *borders)
        return
    fits = entity.width / tile.w, entity.height / tile.h
    scale = {"Stretch": fits[axis], "FitInside": min(fits), "Cover": max(fits)}.get(mode, 1)
    length = min(size, room / scale) if mode in ("Cover", "FullSizeCropped") else size
    yield _Strip((size - length) * pivot, length, (room - length * scale) * pivot, scale)


def _repeated(size: int, room: float, first: int, last: int) -> Iterator[_Strip]:
    """With borders of these widths at both ends."""
    middle, end = size - first - last, round(room) - last
    if first:
        yield _Strip(0, first, 0)
    for start in range(first, end, middle) if middle > 0 else ():
        yield _Strip(first, min(middle, end - start), start)
    if last:
        yield _Strip(size - last, last, end)
