"""Tile choice on small made-up TileSets, with the traps that real ones have."""

import itertools
import struct
from collections import Counter

import numpy as np
import pytest

from levelmill_bridge.tiles.autotile import LayerCells, draw
from levelmill_bridge.tiles.brushes import FIRST_LOOK, brushes_of
from levelmill_bridge.tiles.description import (
    Look,
    SkinDescription,
    SkinError,
    TerrainSet,
    TileSetDescription,
)

CORNERS, SIDES = 1, 2


def tile(x, center, bits, mode=SIDES, weight=1.0, alternative=0, source=5):
    ring = [-1] * 8
    ring[(mode == CORNERS) :: 2] = bits
    return struct.pack("<14if", source, x, 0, alternative, 0, center, *ring, weight)


def skin(tiles, *looks, mode=SIDES, names=("A", "B", "C")):
    tile_set = TileSetDescription([TerrainSet(mode, list(names))], b"".join(tiles))
    return brushes_of(SkinDescription(tile_set, [Look(name, name) for name in looks]))


def complete(center, other, mode=SIDES, first=0):
    """Tile first + n has the terrain at the bits of n: 8 for the first bit, 1 for the last."""
    patterns = itertools.product((other, center), repeat=4)
    return [tile(first + n, center, bits, mode) for n, bits in enumerate(patterns)]


def drawn(rows, brushes, seed="1", **options):
    """The drawing, and each cell's (atlas x, alternative). In `rows`, 0 is the first look."""
    cells = bytes(0 if mark == "." else 1 + int(mark) for row in rows for mark in row)
    used = [0, *range(FIRST_LOOK, len(brushes))]
    drawing = draw(LayerCells((len(rows[0]), len(rows)), cells, used, seed, **options), brushes)
    tiles = {}
    for _, _, data in drawing.chunks:
        assert data[:2] == bytes(2)
        for x, y, source, atlas_x, _, alternative in struct.iter_unpack("<hhHHHH", data[2:]):
            assert source == 5
            tiles[x, y] = atlas_x if not alternative else (atlas_x, alternative)
    return drawing, tiles


def test_walls_join_as_i_l_t_and_cross():
    _, tiles = drawn([".0..", "0000", ".0.0", "00.."], skin(complete(0, -1), "A"))
    east, south, west, north = 8, 4, 2, 1
    assert tiles[1, 1] == east + south + west + north
    assert (tiles[2, 1], tiles[1, 2]) == (east + west, north + south)
    assert (tiles[3, 1], tiles[1, 3], tiles[1, 0]) == (west + south, west + north, south)
    assert (0, 0) not in tiles


def test_a_corner_belongs_to_the_upper_terrain_only_where_all_four_cells_do():
    tiles = [*complete(1, 0, CORNERS), tile(99, 0, [0] * 4, CORNERS)]
    _, found = drawn(["000", "011", "011"], skin(tiles, "A", "B", mode=CORNERS))
    assert [found[cell] for cell in ((0, 0), (1, 1), (2, 1), (1, 2), (2, 2))] == [99, 8, 4, 1, 2]


def test_a_terrain_shows_its_usual_edge_toward_a_neighbour_that_it_has_no_tiles_for():
    tiles = [*complete(1, 0), *complete(2, 1, first=20), tile(99, 0, [0] * 4)]
    drawing, found = drawn(["0122", "...."], skin(tiles, "A", "B", "C"))
    assert [found[x, 0] for x in range(4)] == [99, 8, 28, 22]
    assert drawing.missing == []


def test_an_incomplete_terrain_gets_the_nearest_tile_and_a_report():
    brushes = skin([tile(1, 0, [0, -1, 0, -1]), tile(2, 0, [-1, 0, -1, 0])], "A")
    drawing, found = drawn(["000.0", "....0"], brushes)
    assert found == {(0, 0): 1, (1, 0): 1, (2, 0): 1, (4, 0): 2, (4, 1): 2}
    assert sorted(map(str, drawing.missing)) == [f"{way}, against empty: 1 cell" for way in "ENSW"]
    assert "'A' is missing 4" in drawing.warnings[0]


def test_variants_and_alternatives_follow_their_probability():
    full = [0] * 4
    tiles = [
        tile(1, 0, full, weight=3),
        tile(1, 0, full, alternative=2),
        tile(3, 0, full, weight=0),
    ]
    counts = Counter(drawn(["0" * 100] * 100, skin(tiles, "A"))[1].values())
    assert counts.keys() == {1, (1, 2)}
    assert counts[1] == pytest.approx(7500, abs=150)
    assert set(drawn(["00"], skin(tiles[2:], "A"))[1].values()) == {3}


def test_a_variant_depends_on_the_seed_and_its_own_cell_alone():
    brushes = skin([tile(x, 0, [0] * 4) for x in range(8)], "A")
    _, whole = drawn(["0" * 40] * 40, brushes)
    _, part = drawn([".0" * 10] * 35, brushes, chunk=8)
    assert part.items() <= whole.items()
    _, other = drawn(["0" * 40] * 40, brushes, seed="2")
    assert np.mean([whole[cell] == other[cell] for cell in whole]) < 0.2


def test_a_terrain_is_found_by_name_or_by_number_where_names_clash():
    sets = [TerrainSet(0, ["Grass", "Rock"]), TerrainSet(2, ["Rock"])]
    find = TileSetDescription(sets, b"").find_terrain
    assert (find(" grass"), find("1:0")) == ((0, 0), (1, 0))
    for wanted, cause in (("Rock", "0:1 or 1:0"), ("Gras", "mean 'Grass'"), ("2:0", r"1:0 \(Rock")):
        with pytest.raises(SkinError, match=cause):
            find(wanted)
    with pytest.raises(SkinError, match="No tile has the terrain 'B'"):
        skin(complete(0, -1), "B")
