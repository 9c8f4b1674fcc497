"""Plays side-view levels in Godot's own physics, with a plain CharacterBody2D.

The collision is built here, from the level's names and shapes, with no code of the proof's or the
add-on's.
"""

import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import msgspec
import numpy as np
from scipy import ndimage

SCRIPTS = Path(__file__).parents[1] / "godot" / "physics"
_LENGTHS = ("width", "height", "gravity", "acceleration", "air_acceleration")
_SLOPES = {"slope.right": [(0, 1), (1, 0), (1, 1)], "slope.left": [(0, 0), (1, 1), (0, 1)]}


def _named(level, *beginnings):
    mask = np.zeros_like(level.walkable)
    for layer in level.layers.values():
        mask |= np.array([name.startswith(beginnings) for name in layer.legend])[layer.cells]
    return mask


def _cells(mask):
    return np.argwhere(mask)[:, ::-1].tolist()


def _box(x, y, right, bottom):
    return [(x, y), (right, y), (right, bottom), (x, bottom)]


def _rows(mask, depth=1):
    runs, _ = ndimage.label(mask, [[0, 0, 0], [1, 1, 1], [0, 0, 0]])
    found = ndimage.find_objects(runs)
    return [_box(xs.start, ys.start, xs.stop, ys.start + depth) for ys, xs in found]


def trial_of(level, start, moves=(), random_ticks=0):
    (width, height), movement = level.size, level.movement
    cell = movement.tile_size or 16
    figures = msgspec.to_builtins(movement.physics)
    figures |= {k: v * cell for k, v in figures.items() if k in _LENGTHS or k.endswith("_speed")}
    deadly = _named(level, "hazard", "spike", "lava", "acid")
    solid, ladders = ~level.walkable & ~deadly, _named(level, "ladder")
    platforms = _named(level, "platform") | (ladders & ~np.roll(ladders, 1, 0))
    shapes = [(s.points, s.cells, s.one_way) for s in level.shapes]
    shapes += [(points, _cells(_named(level, name)), False) for name, points in _SLOPES.items()]
    polygons = {False: [], True: []}
    for points, cells, one_way in shapes:
        for x, y in cells:
            solid[y, x] = platforms[y, x] = False
            polygons[one_way].append([(x + a, y + b) for a, b in points])
    for thing in level.objects:
        solid[thing.rect.slices] |= thing.blocks
        for x, y in thing.data.get("hurts", ()):
            deadly[y, x] = True
    around = [_box(-9, -9, 0, height + 9), _box(width, -9, width + 9, height + 9)]
    return {
        "cell": cell,
        "height": height,
        "figures": figures,
        "solid": [*_rows(solid), *polygons[False], *around, _box(-9, -9, width + 9, 0)],
        "one_way": [*_rows(platforms & level.walkable, 0.25), *polygons[True]],
        "deadly": _cells(deadly),
        "ladders": _cells(ladders),
        "springs": _cells(_named(level, "spring")),
        "doors": {
            str(door.id): [_box(x, y, x + 1, y + 1) for x, y in door.cells]
            for door in level.doors
            if door.lock is not None
        },
        "start": start,
        "moves": list(_with_effects(level, moves)),
        "random_ticks": random_ticks,
    }


def _with_effects(level, moves):
    held = Counter()
    for move in moves:
        gives = level.objects[move.object].gives if move.kind == "take" else []
        held.update(gives)
        locked = [
            (door.id, level.locks[door.lock]) for door in level.doors if door.lock is not None
        ]
        opens = [
            str(door)
            for door, lock in locked
            if (door == move.door if lock.consumes else Counter(lock.needs) <= held)
        ]
        extra = {"gives": gives, "opens": opens, "is_last": move is moves[-1], "path": []}
        yield msgspec.to_builtins(move) | extra


def play(godot, folder, trials):
    """Each trial's report: its `fault`, where it came to an `end`, and the `places` stood on."""
    shutil.copytree(SCRIPTS, folder, dirs_exist_ok=True)
    (folder / "project.godot").write_text("config_version=5\n", "utf-8")
    (folder / "trials.json").write_text(json.dumps(trials), "utf-8")
    ticks = str(trials[0]["figures"]["ticks"])
    command = [godot, "--headless", "--fixed-fps", ticks, "--path", folder, "--script", "main.gd"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=3000, check=False)
    assert "ERROR" not in run.stderr, run.stderr[:2000]
    return json.loads((folder / "reports.json").read_text("utf-8"))
