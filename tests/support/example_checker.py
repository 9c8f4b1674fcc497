"""Judges a level against its sample. It shares no code with levelmill.

A grid here is a dictionary from cells to whatever tells their tiles apart.
"""

import base64
import struct
from collections import Counter, defaultdict


def grid_of_text(text):
    return {(x, y): mark for y, row in enumerate(text.splitlines()) for x, mark in enumerate(row)}


def names_of(view):
    ground = view["layers"]["ground"]
    rows = enumerate(ground["cells"])
    return {(x, y): ground["legend"][at] for y, row in rows for x, at in enumerate(row)}


def tiles_in(data):
    """Of a TileMapLayer's tile_map_data, in base64."""
    rows = struct.iter_unpack("<hhHHHH", base64.b64decode(data)[2:])
    return {(x, y): tuple(tile) for x, y, *tile in rows}


def stacked(layers):
    stacks = defaultdict(tuple)
    for layer in layers:
        for cell, tile in layer.items():
            stacks[cell] += (tile,)
    return dict(stacks)


def art_of(view):
    return stacked(tiles_in(chunk[2]) for sheet in view["art"] for chunk in sheet["chunks"])


def windows(grid, width, height):
    steps = [(dx, dy) for dy in range(height) for dx in range(width)]
    found = (tuple(grid.get((x + dx, y + dy)) for dx, dy in steps) for x, y in grid)
    return {(width, *each) for each in found if None not in each}


def pairs(*grids):
    return {each for grid in grids for size in ((2, 1), (1, 2)) for each in windows(grid, *size)}


def regions(cells):
    left, count = set(cells), 0
    while left:
        count += 1
        queue = [left.pop()]
        for x, y in queue:
            beside = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            left -= beside
            queue += beside
    return count


def check_example(view, made, samples, is_floor, *, shares=True):
    """`made` is the level's grid, and `is_floor` takes one of its values."""
    width, height = view["size"]
    assert len(made) == width * height
    assert not pairs(made) - pairs(*samples)
    floor = {cell for cell, tile in made.items() if is_floor(tile)}
    assert floor == {(x, y) for x, y in made if view["walkable"][y][x]}
    assert regions(floor) == 1
    assert len({tuple(view["start"]), tuple(view["exit"])} & floor) == 2
    if shares:
        counts = Counter(tile for sample in samples for tile in sample.values())
        usual = sum(count for tile, count in counts.items() if is_floor(tile)) / counts.total()
        assert abs(len(floor) / len(made) - usual) <= 0.15
