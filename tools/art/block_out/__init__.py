"""The 3D map's own art, derived from the 2D art: an atlas, and the boxes that it is mapped onto.

In the JSON, `regions` are rectangles of the atlas. A box is `[is_round, left, right, back, front,
bottom, top]` in pixels from the middle of its cells, and then the regions of its top, front, back
and sides, of which -1 is none.
"""

import json
from functools import cache

from ..canvas import Canvas
from ..folders import BLOCK_OUT
from . import surfaces, things
from .solids import Box

ATLAS_WIDTH = 512
INDEX_PATH = f"{BLOCK_OUT}/block_out.json"


class _Atlas:
    """Packs pictures onto shelves, each only once."""

    def __init__(self) -> None:
        self._pictures: list[Canvas] = []
        self._indices: dict[tuple[int, bytes], int] = {}

    def index_of(self, picture: Canvas | None) -> int:
        if picture is None:
            return -1
        key = (picture.width, picture.pixels.tobytes())
        if key not in self._indices:
            self._indices[key] = len(self._pictures)
            self._pictures.append(picture)
        return self._indices[key]

    def pack(self) -> tuple[Canvas, list[list[int]]]:
        regions = [[0, 0, each.width, each.height] for each in self._pictures]
        x = y = shelf = 0
        for region in sorted(regions, key=lambda region: -region[3]):
            if x + region[2] > ATLAS_WIDTH:
                x, y, shelf = 0, y + shelf, 0
            region[:2] = x, y
            x, shelf = x + region[2], max(shelf, region[3])
        sheet = Canvas(ATLAS_WIDTH, y + shelf)
        for picture, (left, top, width, height) in zip(self._pictures, regions, strict=True):
            sheet.pixels[top : top + height, left : left + width] = picture.pixels
        return sheet, regions


def sheets() -> dict[str, Canvas]:
    return {f"{BLOCK_OUT}/block_out.png": _build()[0]}


def index_text() -> str:
    return _build()[1]


@cache
def _build() -> tuple[Canvas, str]:
    atlas = _Atlas()

    def row_of(box: Box) -> list[float]:
        spans = [round(end, 2) for span in (box.x, box.y, box.z) for end in span]
        faces = map(atlas.index_of, (box.top, box.front, box.back, box.side))
        return [int(box.is_round), *(int(end) if end % 1 == 0 else end for end in spans), *faces]

    index: dict[str, object] = {
        "grounds": {name: atlas.index_of(tile) for name, tile in surfaces.grounds().items()},
        "roofs": {name: atlas.index_of(tile) for name, tile in surfaces.roofs().items()},
        "walls": {
            name: [atlas.index_of(wall.face), atlas.index_of(wall.top), wall.height, wall.thickness]
            for name, wall in surfaces.walls().items()
        },
        "things": {
            kind: [list(map(row_of, boxes)) for boxes in variants]
            for kind, variants in things.by_kind().items()
        },
    }
    sheet, index["regions"] = atlas.pack()
    return sheet, json.dumps(index, separators=(",", ":")).replace(']],"', ']],\n"') + "\n"
