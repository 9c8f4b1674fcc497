"""Endless worlds. The cases are in scripts/world.gd."""

import re
import shutil
from pathlib import Path

import networkx
import pytest

from levelmill import generate_level
from tests.support.godot import ROOT, cases_in


@pytest.fixture(scope="module")
def game_with_a_world(game):
    source = Path(__file__).with_name("world_layouts.py")
    file = Path(shutil.copy(source, game.folder / "levelmill"))
    yield game
    file.unlink()


@pytest.mark.parametrize("case", cases_in("world.gd"))
def test_world(game_with_a_world, case):
    game_with_a_world.run("world.gd", case)


def way_to_a_cave(seed):
    """From the start to the front of the nearest cave mouth beyond a bridge, mostly on roads."""
    names, fronts = {}, []
    for corner in [(-96, -96), (0, -96), (-96, 0), (0, 0)]:
        chunk = [corner[0] // 96, corner[1] // 96]
        level = generate_level("world", seed, {"chunk": chunk, "chunk_size": 96})
        passable = level.passable()
        for x, y in level.bounds.cells():
            if passable[y, x]:
                names[corner[0] + x, corner[1] + y] = level.layers["ground"].name_at((x, y))
        mouths = [each.cell for each in level.objects if each.kind == "cave_mouth"]
        fronts += [(corner[0] + x, corner[1] + y + 1) for x, y in mouths]
    costs = {cell: 1 if name.startswith(("road", "path")) else 5 for cell, name in names.items()}
    land = networkx.Graph()
    for x, y in names:
        for beside in {(x + 1, y), (x, y + 1)} & names.keys():
            land.add_edge((x, y), beside, weight=costs[x, y] + costs[beside])
    ways = networkx.single_source_dijkstra_path(land, generate_level("world", seed).start)
    found = [ways[front] for front in fronts if front in ways]
    bridged = [way for way in found if "road.bridge" in map(names.get, way)]
    way = min(bridged, key=len, default=[])
    return way, [names[cell] for cell in way]


def test_the_gallerys_walk_leads_from_a_village_over_a_bridge_into_a_cave_and_back(game):
    scene = (ROOT / "godot_project" / "demos" / "world" / "walk.tscn").read_text("utf-8")
    way, ground = way_to_a_cave(int(re.search(r"world_seed = (\d+)", scene)[1]))
    assert 0 < len(way) < 130, "the gallery needs another seed"
    assert sum(name.startswith(("road", "path")) for name in ground) > 0.8 * len(way)
    game.run("world_walk.gd", "walk_to_a_cave_and_back", {"way": way}, fast=True)


@pytest.mark.full
def test_the_gallerys_walk_enters_and_leaves_houses_and_caves(game):
    game.run("world_walk.gd", "test_houses_and_caves_are_entered_and_left")
