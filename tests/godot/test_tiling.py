"""Python chooses the tiles, or GDScript where there is no Python. They must agree."""

import itertools
import random
import struct
from collections import Counter

import msgpack
import msgspec

import levelmill
from levelmill_bridge.tiles.autotile import LayerCells, TiledLayer, draw
from levelmill_bridge.tiles.brushes import brushes_of, brushes_of_packed
from levelmill_bridge.tiles.description import BITS_OF_MODE, SkinDescription, SkinError

NAMES = ["Grass", "Water", "Dirt"]


def random_tile_set(rng, modes):
    """Terrains that lie on each other any way round, with gaps, variants and stray tiles."""
    tiles = []
    for terrain_set, mode in enumerate(modes):
        bits = BITS_OF_MODE[mode]
        for own in [0, 1, 2, rng.randrange(3)]:
            others = rng.sample([-1, 0, 1, 2], rng.choice([1, 1, 2]))
            patterns = list(itertools.product({own, *others}, repeat=len(bits)))
            for pattern in rng.choices(patterns, k=rng.choice([1, 8, 40])):
                ring = dict(zip(bits, pattern, strict=True))
                center = rng.choice([own] * 8 + [-1, others[0]])
                place = (rng.choice([0, 7]), len(tiles) % 20, len(tiles) // 20, rng.randrange(2))
                terrains = (terrain_set, center, *(ring.get(bit, -1) for bit in range(8)))
                weight = rng.choice([1, 1, 0, 0.1, 3, 131071])
                tiles.append((*place, *terrains, weight))
    return tiles


def random_rules(rng, decorates):
    """One of Better Terrain's terrains, among three and their decoration."""
    corners = not decorates and rng.random() < 0.5
    rules = [
        {
            "tile": [1, index, rng.randrange(9), rng.choice([0, 4096, 28672])],
            "weight": rng.choice([1.0, 0.0, 0.1, 0.35]),
            "accepts": [
                sorted(rng.sample([-1, 0, 1, 2], rng.randrange(3))) if rng.random() < 0.3 else None
                for _ in range(8)
            ],
        }
        for index in range(rng.choice([1, 5, 12]))
    ]
    return {"corners": corners, "decorates": decorates, "rules": rules}


def random_trial(rng):
    dual_grid = rng.random() < 0.3
    modes = [1, 1 if rng.random() < 0.8 else 0] if dual_grid else rng.choices(range(3), k=2)
    tiles = random_tile_set(rng, modes)
    terrains = ["0:0", "0:1", "0 : 2", "1:0", "1:1", "1:2", "grass ", "Water"]
    terrains += rng.choice([[], ["Moss", "2:1", "2:2", "2:3"] * 3])
    terrains += rng.choice([[]] * 8 + [["3:0"], ["Dirt"]])
    names = ["a", "a.b", "ab", "c", "d"]
    looks = [
        {
            "name": name,
            "terrain": rng.choice(terrains),
            "joins": rng.sample(names, rng.randrange(2)),
        }
        | {"extend_edges": rng.random() < 0.4}
        for name in names
    ]
    turned = [[*tile[:3], tile[3] | rng.choice([0, 4096])] for tile in rng.sample(tiles, 3)]
    turned = rng.choice([turned] * 20 + [[], [[3, 0, 0, 0]]])
    looks += [{"name": "tiles", "tiles": turned}, {"name": "nodes"}]
    sets = [{"mode": modes[0], "names": NAMES}, {"mode": modes[1], "names": ["Ice", "Fog", "Dirt"]}]
    by_rules = [random_rules(rng, decorates) for decorates in (False, False, False, True)]
    sets.append({"mode": 0, "names": ["Moss", "Mud", "Lava", "Tufts"], "by_rules": by_rules})
    rows = b"".join(struct.pack("<14if", *tile) for tile in tiles)
    size = [rng.choice([1, 2, 7, 8, 9, 16]) for _ in "xy"]
    brushes = [rng.choice([0, 0, 0, 2]), *rng.choices(range(len(looks) + 2), k=rng.randint(1, 5))]
    cells = []
    while len(cells) < size[0] * size[1]:
        cells += [rng.randrange(len(brushes))] * rng.choice([1, 2, 12])
    sheet = {"size": size, "cells": bytes(cells[: size[0] * size[1]]), "brushes": brushes}
    sheet |= {"composes": rng.random() < 0.6, "context": rng.sample(brushes, rng.random() < 0.3)}
    if rng.random() < 0.4:
        sheet |= {"origin": [rng.randint(-20, 5) for _ in "xy"], "endless": rng.random() < 0.5}
    return {
        "skin": {"tile_set": {"terrain_sets": sets, "tiles": rows}, "looks": looks},
        "sheet": {**sheet, "seed": str(rng.random()), "chunk": 8, "dual_grid": dual_grid},
    }


def compiled(skin):
    return brushes_of(msgspec.convert(skin, SkinDescription))


def test_gdscript_draws_the_same_bytes_as_python_with_any_skin(game, tmp_path, seeds):
    trials = tmp_path / "trials"
    trials.write_bytes(msgpack.packb([random_trial(random.Random(n)) for n in seeds(150, 3000)]))
    levels = [tmp_path / recipe for recipe in ("house", "city", "cave", "maze", "station")]
    for path in levels:
        levelmill.save_level(levelmill.generate(path.name, 2), path)
    game.run("tiling.gd", "draw_all", {"trials": str(trials), "levels": list(map(str, levels))})

    outcome = msgpack.unpackb(trials.read_bytes())
    default_brushes, seen = brushes_of_packed(outcome["default_skin"]), Counter()
    for number, trial in enumerate(outcome["trials"]):
        try:
            brushes = compiled(trial["skin"]) if "skin" in trial else default_brushes
            wanted = draw(msgspec.convert(trial["sheet"], LayerCells), brushes)
        except SkinError as error:
            # Of several terrains that can't be on a dual grid, each side may name another.
            assert trial["fault"].partition("needs")[0] == error.message.partition("needs")[0]
            seen["refused"] += 1
        else:
            assert not trial["fault"], number
            assert msgspec.convert(trial["drawing"], TiledLayer) == wanted, number
            seen.update({"incomplete": bool(wanted.missing), "own": "skin" not in trial})
            seen["dual"] += trial["sheet"]["dual_grid"] and bool(wanted.chunks)
            seen["composed"] += any(b"\xfe\xff" in chunk[2] for chunk in wanted.chunks)
            seen["by rules"] += any(brushes[each].rules for each in trial["sheet"]["brushes"])
    kinds = ("refused", "incomplete", "dual", "own", "composed", "by rules")
    assert min(seen[kind] for kind in kinds) >= 10, seen
