"""Pieces for tests, built with no importer."""

import random

import numpy as np

from levelmill.analysis.proof import prove
from levelmill.layouts.citadel import fill_citadel
from levelmill.layouts.dungeon import grow_dungeon
from levelmill.layouts.prefabs.feasibility import checked_library
from levelmill.layouts.prefabs.painting import paint_level
from levelmill.model.generator import Job
from levelmill.model.geometry import STEP, Rect, bounds_of, cells_of
from levelmill.model.layer import Layer
from levelmill.model.pieces import Connector, Piece, PieceObject, PieceSet, Requirement
from levelmill.model.rng import Rng

ALL_TURNS = (0, 1, 2, 3)
FACINGS = {"n": "north", "e": "east", "s": "south", "w": "west"}


def piece(name, picture, connector_type="", **fields):
    """Rows are parted by spaces, and _ is no cell. N, E, S and W are shut connectors, and n, e, s
    and w open ones. P is a portal point and b a barrel."""
    letters = np.array([list(row) for row in picture.split()])
    connectors = tuple(
        Connector(bounds_of(letters == mark), facing, connector_type, f"Door{mark}")
        for letter, facing in FACINGS.items()
        for mark in (letter, letter.upper())
        if (letters == mark).any()
    )
    return from_masks(
        name,
        letters != "_",
        np.isin(letters, list(".Pbnesw")),
        connectors,
        portals=tuple(cells_of(letters == "P")),
        objects=tuple(map(barrel, cells_of(letters == "b"))),
        **fields,
    )


def barrel(cell):
    return PieceObject("barrel", Rect(*cell, 1, 1), blocks=True)


def from_masks(name, occupied, walkable, connectors, **fields):
    ground, walls = Layer(*occupied.shape[::-1]), Layer(*occupied.shape[::-1])
    ground.paint(occupied, "floor")
    walls.paint(occupied & ~walkable, "wall.brick")
    layers = {"ground": ground, "walls": walls}
    return Piece(name, f"{name}.tscn", occupied, walkable, connectors, layers, **fields)


def set_of(*pieces, **rules):
    return PieceSet("test.toml", pieces, **rules)


def dungeon_of(piece_set, rooms, seed=0, **options):
    job = Job(Rng(seed), str(seed), None)
    assembly = grow_dungeon(checked_library(piece_set, job), rooms, job, **options)
    return _proved(paint_level(assembly, assembly.bounds))


def citadel_of(piece_set, width, height, seed=0, candidates=16):
    job = Job(Rng(seed), str(seed), None)
    assembly = fill_citadel(
        checked_library(piece_set, job), np.ones((height, width), bool), candidates, job
    )
    return _proved(paint_level(assembly, Rect(0, 0, width, height)))


def _proved(level):
    prove(level)
    return level


def random_set(seed):
    """Odd shapes with thick walls, obstacles, gaps, and connectors that overlap or lead nowhere."""
    dice = random.Random(seed)
    kinds = ["spawn"] * dice.randint(0, 2) + ["end_cap"] * dice.randint(0, 2)
    kinds += ["corridor"] * dice.randint(0, 2) + ["room"] * dice.randint(3, 6) + ["boss"]
    required = Requirement("boss", 1, dice.choice([1, None]), dice.randint(0, 4))
    return set_of(
        *(_random_piece(f"{kind}{number}", kind, dice) for number, kind in enumerate(kinds)),
        walls=dice.choice(["share", "abut"]),
        mating=dice.choice(["equal", "overlap"]),
        least_overlap=dice.choice([1, 1, 2]),
        wall_height=dice.choice([1, 1, 2, 3]),
        required=dice.choice([(), (required,)]),
    )


def _random_piece(name, kind, dice):
    width, height = dice.randint(4, 12), dice.randint(4, 12)
    occupied = np.ones((height, width), bool)
    if dice.random() < 0.5:
        occupied[: dice.randint(0, height - 4), : dice.randint(0, width - 4)] = False
    padded = np.pad(occupied, 1)
    shifts = [padded[y : y + height, x : x + width] for x in range(3) for y in range(3)]
    walkable = np.logical_and.reduce(shifts)
    if height > 6 and dice.random() < 0.3:
        walkable[1] = False
    for _ in range(dice.randint(0, 4)):
        x, y = dice.choice(cells_of(occupied))
        walkable[y, x] = not walkable[y, x]
    connectors = [_random_connector(occupied, dice) for _ in range(dice.randint(3, 8))]
    for connector in connectors:
        walkable[connector.rect.slices] = dice.random() < 0.5
    floor = cells_of(walkable) or [(0, 0)]
    return from_masks(
        name,
        occupied,
        walkable,
        tuple(connectors),
        kind=kind,
        weight=dice.choice([0.5, 1, 3]),
        most_count=dice.choice([None, None, None, 3]),
        turns=dice.choice([(0,), (0, 2), ALL_TURNS]),
        mirror=dice.random() < 0.5,
        portals=tuple(dice.choices(floor, k=dice.randint(0, 1))),
        objects=tuple(map(barrel, dice.choices(floor, k=dice.randint(0, 3)))),
    )


def _random_connector(occupied, dice):
    facing = dice.choice(list(STEP))
    (dx, dy), cells = STEP[facing], set(cells_of(occupied))
    edge = sorted((x, y) for x, y in cells if (x + dx, y + dy) not in cells)
    x, y = dice.choice(edge)
    width = dice.choice([1, 2, 2, 3])
    rect = Rect(x, y, width, 1) if dy else Rect(x, y, 1, width)
    rect = rect if set(rect.cells()) <= set(edge) else Rect(x, y, 1, 1)
    return Connector(rect, facing, dice.choice(["", "", "", "iron"]))
