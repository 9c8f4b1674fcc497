"""Replays a level of painted rooms in the order in which they were placed."""

import base64
import math
from collections.abc import Iterator
from itertools import compress

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.morphology import grown
from levelmill.model.art import ArtSheet
from levelmill.model.geometry import Mask, Rect
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP
from levelmill.model.pinning import cloned

_MAX_STAGES = 5
_HEADER_BYTES, _FIELDS_A_TILE = 2, 6  # of tile_map_data; a tile begins with its x and y


def growth_of(level: Level) -> Iterator[tuple[str, Level]]:
    rooms = sum(level.rooms[each.room].kind != END_CAP for each in level.placements)
    for count in sorted({rooms * part // (_MAX_STAGES + 1) for part in range(_MAX_STAGES + 1)}):
        if count:
            yield f"{count} of {rooms} rooms", _first_rooms(level, count)


def _first_rooms(level: Level, count: int) -> Level:
    partial = Level(*level.size)
    partial.rooms = cloned(level.rooms[:count])
    partial.placements = [each for each in level.placements if each.room < count]
    shown = np.zeros_like(level.walkable)
    for placement in partial.placements:
        shown[placement.rect.slices] = True
    # A room's rectangle may take in a corner of a later one.
    floors = (level.room_at >= 0) & (level.room_at < count)
    shown &= grown(floors) | ~grown(level.room_at >= count)
    shown &= level.room_at < count
    partial.walkable, partial.room_at[shown] = level.walkable & shown, level.room_at[shown]
    for name, layer in level.layers.items():
        partial.layer(name).legend = list(layer.legend)
        partial.layer(name).cells[shown] = layer.cells[shown]
    partial.art = [_cropped(sheet, shown) for sheet in level.art]
    partial.start, partial.movement = level.start, level.movement
    return partial


def _cropped(sheet: ArtSheet, shown: Mask) -> ArtSheet:
    chunks = []
    for column, row, text in sheet.chunks:
        data = base64.b64decode(text)
        tiles = np.frombuffer(data, "<i2", offset=_HEADER_BYTES).reshape(-1, _FIELDS_A_TILE)
        xs, ys = np.clip(tiles[:, :2], 0, np.array(shown.shape[::-1]) - 1).T
        if len(kept := tiles[shown[ys, xs]]):
            chunks.append((column, row, base64.b64encode(data[:2] + kept.tobytes()).decode()))
    cells = (
        Rect(math.floor(x) - 1, math.floor(y) - 1, 2, 2)
        for x, y in (each.position for each in sheet.sprites)
    )
    sprites = compress(sheet.sprites, (shown[cell.slices].any() for cell in cells))
    return replace(sheet, chunks=chunks, sprites=list(sprites))
