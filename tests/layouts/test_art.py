"""Sealed and opened doorways get fitting tiles. A tile is named here by a letter."""

import base64

import numpy as np
import pytest

from levelmill.layouts.prefabs.art import add_art
from levelmill.model.art import PieceSheet, SheetStyle, TileBank
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.orientation import Orientation
from levelmill.model.pieces import Piece, PieceSet
from levelmill.model.records import Placement

STYLE = SheetStyle("tiles", TileBank((8, 8), image="res://tiles.png"), (8, 8))
# T is the top of a wall and F its face, J a jamb, W a west wall, E an east one, S a south one.
HALL = "TTTJ.JTTT WFFJ.JFFE W.......E W.......E W...r...E SSSSSSSSS"


def piece_of(picture):
    rows = np.array([list(row) for row in picture.split()])
    tiles = [(x, y, 0, ord(rows[y, x]), 0, 0) for y, x in np.ndindex(rows.shape)]
    sheet = PieceSheet(STYLE, np.array(tiles, np.int32))
    walkable = np.isin(rows, list(".r"))
    return Piece("piece", "piece", np.ones_like(walkable), walkable, (), {}, sheets=(sheet,))


def mended(picture, sealed=(), opened=(), way=Orientation(), others=(), **rules):  # noqa: B008
    """Places the piece, mends it, and gives its picture as it would lie unturned."""
    piece = piece_of(picture)
    rect = way.rect(Rect(0, 0, *piece.size), piece.size)._replace(x=30, y=29)

    def placed(doorways):
        turned = [(way.rect(cells, piece.size), way.facing(side)) for cells, side in doorways]
        return [(0, r._replace(x=r.x + rect.x, y=r.y + rect.y), side) for r, side in turned]

    level, piece_set = Level(50, 50), PieceSet("set", (piece, *map(piece_of, others)), **rules)
    placement = Placement(0, 0, "piece", rect, *way)
    add_art(level, piece_set, [(piece, placement)], placed(sealed), placed(opened))
    letters = {}
    for column, row, data in level.art[0].chunks:
        for x, y, _, tile, _, _ in np.frombuffer(base64.b64decode(data)[2:], "<u2").reshape(-1, 6):
            assert (x // 32, y // 32) == (column, row)
            letters[int(x) - rect.x, int(y) - rect.y] = chr(tile)
    width, height = piece.size
    rows = ((letters[way.point((x, y), piece.size)] for x in range(width)) for y in range(height))
    return " ".join(map("".join, rows))


@pytest.mark.parametrize("way", [Orientation(t, m) for t in range(4) for m in (False, True)])
def test_a_seal_continues_a_tall_wall_over_its_jambs(way):
    sealed = mended(HALL, [(Rect(4, 0, 1, 2), "north")], way=way, wall_height=2)
    assert sealed == "TTTTTTTTT WFFFFFFFE W.......E W.......E W...r...E SSSSSSSSS"


def test_a_jamb_between_two_seals_becomes_a_corner():
    seals = [(Rect(1, 0, 1, 1), "north"), (Rect(0, 1, 1, 1), "west")]
    whole = "CTTTT W...E W...E W...E WSSSS"
    assert mended("J.TTT ....E W...E W...E WSSSS", seals, others=[whole]) == whole


def test_a_seal_tile_fills_just_the_seal():
    rules = {"wall_height": 2, "seal_tile": (0, ord("X"), 0, 0)}
    assert mended(HALL, [(Rect(4, 0, 1, 2), "north")], **rules)[:19] == "TTTJXJTTT WFFJXJFFE"


def test_an_opened_doorway_takes_the_plain_floor_beside_it():
    assert mended(HALL, opened=[(Rect(4, 5, 1, 1), "south")])[-9:] == "SSSS.SSSS"


def test_a_corridor_borrows_its_end_wall_from_a_room_with_the_same_walls():
    corridor, seal = "W..E W..E W..E", [(Rect(1, 2, 2, 1), "south")]
    rooms = ["QQQQ Q..Q Q..Q QQQQ", "TTTT W..E W..E WSSE"]
    assert mended(corridor, seal, others=rooms) == "W..E W..E WSSE"
