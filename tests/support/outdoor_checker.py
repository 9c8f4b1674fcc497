"""Judges the cells of open country and villages, with scipy and no code from levelmill."""

from itertools import product

import numpy as np
from scipy import ndimage

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
ALL_AROUND = np.ones((3, 3), bool)


def named(level, *prefixes, layer="ground"):
    own = level.layers[layer]
    return np.array([name.startswith(prefixes) for name in own.legend])[own.cells]


def ways_of(level):
    return named(level, "path", "road")


def joined_to(cells, cell):
    parts, _ = ndimage.label(cells)
    assert parts[cell[::-1]], f"{cell} is not among them"
    return parts == parts[cell[::-1]]


def side_of(level, cell):
    (x, y), (width, height) = cell, level.size
    return {0: "north", height - 1: "south"}.get(y) or {0: "west", width - 1: "east"}.get(x)


def check_land(level):
    """Only what looks open is, and all of it can be reached."""
    assert not (level.walkable & named(level, "water")).any(), "water can be walked"
    assert not (level.walkable & named(level, "wall", "roof", layer="walls")).any()
    assert (joined_to(level.walkable, level.start) == level.walkable).all(), "land is cut off"
    ways = ways_of(level)
    assert (ways <= level.walkable).all(), "a way is blocked"
    obstacles = (t for t in level.objects if t.blocks and not (t.items or t.gives))
    assert not any(ways[thing.rect.slices].any() for thing in obstacles), "a way is blocked"
    beside = ndimage.binary_dilation(level.walkable) & ~level.walkable
    assert (beside <= (named(level, "water") | (level.layers["walls"].cells > 0))).all(), (
        "there is an invisible wall"
    )
    assert side_of(level, level.exit), "the exit is on no edge"


def check_paths_join_places(level):
    network = joined_to(ways_of(level), level.exit)
    assert network[level.start[::-1]], "no path leads from the start to the exit"
    beside = ndimage.binary_dilation(network)
    for placement in level.placements:
        [door] = [door for door in level.doors if placement.room in door.rooms]
        assert any(beside[y, x] for x, y in door.cells), f"no path leads to {placement.piece}"


def check_houses_face_lanes(level):
    network, paths = joined_to(ways_of(level), level.exit), named(level, "path")
    for building in level.buildings:
        door = level.doors[building.door]
        (x, y), (dx, dy) = door.cells[0], STEPS[door.facing]
        ahead = [(y + dy * steps, x + dx * steps) for steps in range(1, 6)]
        lane = next(at for at in ahead if not paths[at])
        assert network[lane], f"building {building.id} faces no lane"


def twin_share(levels):
    """The mean, over the levels, of the greatest IoU with another's roads on a grid of 3x3."""
    grids = []
    for level in levels:
        ways = ways_of(level)
        ways = np.pad(ways, [(0, -side % 3) for side in ways.shape])
        grids.append(ways.reshape(len(ways) // 3, 3, -1, 3).any(axis=(1, 3)))
    shares = [[(a & b).sum() / (a | b).sum() for b in grids if b is not a] for a in grids]
    return np.mean(np.max(shares, axis=1))


def _patterns(keeps):
    sides_and_corners = ("".join(bits) for bits in product("01", repeat=8))
    return [
        bits
        for bits in sides_and_corners
        if all(bits[n] <= min(bits[n - 1], bits[(n + 1) % 8]) for n in (1, 3, 5, 7)) and keeps(bits)
    ]


# As in a set of 13 tiles, and in one of lines that are one cell wide.
BLOB_TILES = _patterns(lambda bits: "1" in bits[1::2] and (bits + bits[0]).count("01") <= 1)
LINE_TILES = [*_patterns(lambda bits: "1" not in bits[1::2]), "11111111"]


def grass_over_water():
    """Grass has shores, and paths are lines on it. No tile has all three."""
    on_grass = {"": 0, "grass": 1, "path": 1, "road": 1}
    line = {"edges": ["Grass", "Dirt"], "tiles": LINE_TILES, "toward": {**on_grass, "grass": 0}}
    return {
        "grass": {"edges": ["Water", "Grass"], "tiles": BLOB_TILES, "toward": on_grass},
        "water": {
            "edges": ["Dirt", "Water"],
            "tiles": LINE_TILES,
            "toward": {"": 0, "grass": 1, "water": 1},
        },
        "path": line,
        "road": line,
    }


def check_fits_grass_over_water(level):
    ways, water = ways_of(level), named(level, "water")
    assert (ways | water | named(level, "grass")).all(), "some ground has no look"
    assert not (ndimage.binary_dilation(ways, ALL_AROUND) & water).any(), "three terrains meet"
    assert not ndimage.binary_erosion(ways, np.ones((2, 2))).any(), "a path is no line"
    land = np.pad(~water, 2, "edge")
    thin = land & ~ndimage.binary_opening(land, np.ones((2, 2)))
    assert not thin[2:-2, 2:-2].any(), "land is one cell wide"
