"""A world is the same however it is asked for, and its villages and entrances can be walked to."""

from collections import deque

import numpy as np
import pytest

from levelmill import (
    LAYOUTS,
    STEPS,
    GenerationError,
    Job,
    Level,
    ParameterError,
    Pins,
    Recipe,
    Rect,
    UnplayableError,
    generate_level,
    layout,
    load_level,
    prove,
    save_level,
    step,
)
from levelmill.layouts.world import _region
from levelmill.outdoors import mark_crossings

FAR = 96 * 3_000_001


def chunk(seed, at, recipe="world", **params):
    return generate_level(recipe, seed, {"chunk": list(at), **params})


class Stitched:
    """The chunks of a square of the world's cells, as one map."""

    def __init__(self, seed, corner, side, size=32, recipe="world", **params):
        self.corner = corner
        self.names = {n: np.full((side, side), "", object) for n in ("ground", "walls", "canopy")}
        self.walkable, self.passable = np.zeros((2, side, side), bool)
        self.things, self.goals, self.start = [], [], None
        first = (at // size for at in corner)
        for at in Rect(*first, side // size, side // size).cells():
            self._add(chunk(seed, at, recipe, chunk_size=size, **params), at, size)
        self.things.sort()

    def _add(self, level, at, size):
        assert level.size == (size, size) and level.data["origin"] == [at[0] * size, at[1] * size]
        left, top = (a - b for a, b in zip(level.data["origin"], self.corner, strict=True))
        window = Rect(left, top, size, size).slices
        for name, layer in level.layers.items():
            self.names[name][window] = np.array(layer.legend, object)[layer.cells]
        self.walkable[window], self.passable[window] = level.walkable, level.passable()
        for each in (*level.objects, *level.actors):
            x, y = left + each.cell[0], top + each.cell[1]
            self.things.append((x, y, each.kind, str((each.data, getattr(each, "look", None)))))
            if each.kind == "cave_mouth":
                self.goals.append((x, y + 1))
        for building in level.buildings:
            x, y = level.doors[building.door].cells[0]
            self.things.append((left + x, top + y, building.kind, str(building.interior)))
            self.goals.append((left + x, top + y))
        if at == (0, 0):
            self.start = left + level.start[0], top + level.start[1]

    def flood(self):
        free = {(x, y) for y, x in np.argwhere(self.passable).tolist()}
        assert self.start in free
        seen, queue = {self.start}, deque([self.start])
        while queue:
            x, y = queue.popleft()
            for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if cell in free and cell not in seen:
                    seen.add(cell)
                    queue.append(cell)
        return seen


def around_start(seed, **params):
    """Whole regions, since a road may lead anywhere within its own."""
    return Stitched(seed, (-128, -128), 288, **params)


@pytest.mark.parametrize("corner", [(0, 0), (-192, -192), (2 * FAR, -2 * FAR)])
def test_the_world_is_the_same_at_any_chunk_size(corner):
    usual = Stitched(3, corner, 192)
    assert len(usual.things) > 300
    for size in (24, 64, 192):
        other = Stitched(3, corner, 192, size)
        assert all((other.names[name] == usual.names[name]).all() for name in usual.names)
        assert (other.walkable == usual.walkable).all()
        assert (other.things, other.start) == (usual.things, usual.start)
        assert size == 24 or (other.passable == usual.passable).all()


def test_a_chunk_is_the_same_in_any_order_and_whatever_was_done_to_another():
    places = [(0, 0), (1, 0), (2, 0), (-1, -2), (FAR, -FAR)]
    first = {}
    for at in places:
        level = chunk(5, at)
        first[at] = level.to_dict()
        level.walkable[:] = False
        for each in (*level.objects, *level.buildings, *level.areas):
            each.data["spoiled"] = True
    assert chunk(5, (0, 0)).to_dict() == first[0, 0]
    _region.cache_clear()
    assert {at: chunk(5, at).to_dict() for at in reversed(places)} == first


def test_an_edited_table_of_biomes_is_not_answered_from_the_cache(tmp_path):
    table = tmp_path / "biomes.csv"
    for ground in ("sand", "dirt.scree"):
        table.write_text(f"name,ground\nall,{ground}\n")
        assert ground in chunk(0, (0, 0), biomes=table).layers["ground"].legend


def test_every_door_and_cave_can_be_walked_to_from_the_start(seeds):
    bridges = 0
    for seed in seeds(2, 60):
        land = around_start(seed)
        assert len(land.goals) > 5 and set(land.goals) <= land.flood(), seed
        bridges += (land.names["ground"] == "road.bridge").sum()
    assert bridges


@pytest.mark.parametrize(
    "params",
    [
        {"door_width": 3, "wall_height": 3, "wall_width": 2, "villages": 1},
        pytest.param({"path_width": 1, "caves": 1, "places": 8}, marks=pytest.mark.full),
        pytest.param({"path_width": 6, "villages": 0, "caves": 1}, marks=pytest.mark.full),
    ],
)
def test_so_they_can_with_other_sizes(params, seeds):
    for seed in seeds(1, 8):
        land = around_start(seed, **params)
        assert land.goals and set(land.goals) <= land.flood(), seed


def test_so_they_can_in_a_world_that_is_mostly_water(tmp_path, seeds):
    table = tmp_path / "isles.csv"
    table.write_text("name,most_height,ground,walkable\nsea,70%,water.sea,no\nisle,,grass,\n")
    for seed in seeds(1, 6):
        land = around_start(seed, size=16, biomes=table)
        assert land.walkable.mean() < 0.6
        assert land.goals and set(land.goals) <= land.flood(), seed


def test_no_line_shows_between_regions(seeds):
    """Names change from one cell to the next no more often at a region's border than elsewhere."""
    on_borders, anywhere = [], []
    for seed in seeds(1, 20):
        land = around_start(seed)
        names = land.names["ground"] + land.names["walls"]
        for grid in (names, names.T):
            changes = (grid[1:] != grid[:-1]).mean(axis=1)
            on_borders += [changes[95], changes[191]]
            anywhere.append(changes.mean())
    assert np.mean(on_borders) < 1.2 * np.mean(anywhere)


def test_buildings_and_caves_can_be_entered():
    levels = [chunk(7, at, chunk_size=64) for at in Rect(-1, -1, 2, 2).cells()]
    inside = next(each.interior for level in levels for each in level.buildings)
    cave = next(t.data["to"] for level in levels for t in level.objects if t.kind == "cave_mouth")
    assert generate_level(inside.recipe, inside.seed, inside.params).rooms
    assert generate_level(cave["recipe"], cave["seed"], cave["params"]).recipe == "cavern"


def test_steps_fill_every_chunk_and_cut_no_way():
    recipe = Recipe("rocky", LAYOUTS["world"], [STEPS["scatter"]])
    params = {"scatter.role": "obstacle", "scatter.name": "boulder", "scatter.count": 25}
    land, plain = around_start(0, recipe=recipe, **params), around_start(0)
    assert (land.names["ground"] == plain.names["ground"]).all()
    assert len(land.things) > len(plain.things) + 1500
    assert set(land.goals) <= land.flood()


def corridor():
    """A road from west to east, and apart from it a lane from the north to an entrance."""
    level = Level(9, 9)
    level.walkable[6] = level.walkable[:3, 4] = True
    level.start = (2, 6)
    level.add_area("entrance", Rect(4, 2, 1, 1))
    mark_crossings(level, level.walkable)
    return level


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((5, 6), r"No open way joins the crossings at \(0, 6\) and \(8, 6\)"),
        ((8, 6), r"The crossing at \(8, 6\) is blocked"),
        ((4, 1), r"can't reach the entrance at \(4, 2\).*blocked by the rock"),
    ],
)
def test_the_proof_names_what_cuts_a_chunks_ways(cell, message, tmp_path):
    save_level(corridor(), tmp_path / "chunk.level")
    level = load_level(tmp_path / "chunk.level")
    prove(level)
    level.add_object("rock", cell, blocks=True)
    with pytest.raises(UnplayableError, match=message):
        prove(level)


@layout(keyed_by=["chunk"])
def lakes(job: Job, chunk: tuple[int, int] = (0, 0), chunk_size: int = 8) -> Level:
    level = Level(chunk_size, chunk_size)
    level.walkable[:, 4:] = chunk[0] >= 0
    level.layer("ground").paint(level.bounds, "water")
    level.layer("ground").paint(level.walkable, "grass")
    level.data["luck"] = job.rng.below(10**9)
    return level


def test_a_users_chunk_needs_no_start_and_may_be_all_water():
    recipe = Recipe("lakes", lakes, [STEPS["scatter"]], {"scatter.count": 2})
    shore, deep = chunk(0, (0, 0), recipe), chunk(0, (-1, 0), recipe)
    assert shore.start[0] >= 4 and len(shore.objects) == 2
    assert not deep.walkable.any() and not deep.objects


@pytest.mark.parametrize("pins", [Pins(), Pins().rolled("picky")])
def test_a_chunk_never_gets_another_layout(pins):
    own = chunk(0, (0, 0), Recipe("lakes", lakes)).data["luck"]

    @step
    def picky(level: Level, job: Job, one_in: int = 4) -> None:
        if job.rng.below(one_in) or (one_in == 1 and level.data["luck"] == own):
            raise GenerationError("No luck.")

    recipe = Recipe("lakes", lakes, [picky])
    assert {chunk(0, (x, 0), recipe).data["luck"] for x in range(8)} == {own}
    with pytest.raises(GenerationError, match="No luck"):
        generate_level(recipe, 0, {"picky.one_in": 1}, pins=pins)


@pytest.mark.parametrize("params", [{"chunk": [2**50, 0]}, {"chunk_size": 4}, {"chunk": [1]}])
def test_a_chunk_out_of_range_is_refused_by_name(params):
    with pytest.raises(ParameterError, match=next(iter(params))):
        generate_level("world", 0, params)
