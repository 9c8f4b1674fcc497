"""Judges furniture and loot in a level's JSON view against clean tables, with no levelmill code."""

import csv
from collections import Counter, defaultdict

from tests.support.checker import OUTSIDE, check_level
from tests.support.checker_house import ROOMS_CSV, STEPS
from tests.support.checker_play import beside, cells_of, flood, grid_cells

SAMPLES = ROOMS_CSV.parent


def rows_of(name):
    lines = (SAMPLES / name).read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


OBJECTS = {row["kind"]: row for row in rows_of("objects.csv")}
ITEMS = {row["name"]: row for row in rows_of("items.csv")}
FURNITURE, LOOT = rows_of("furniture.csv"), rows_of("loot.csv")
GROUPS = defaultdict(Counter)
for _member in rows_of("groups.csv"):
    GROUPS[_member["group"]][_member["object"]] += not _member["optional"]


def check_furnished(view, required=True):
    check_level(view)
    home = Furnished(view)
    home.check_sizes()
    home.check_floor_things()
    home.check_hung_things()
    home.check_reach()
    home.check_groups()
    home.check_loot()
    if required:
        home.check_required()


def shifted(cells, facing, steps=1):
    dx, dy = STEPS[facing]
    return {(x + dx * steps, y + dy * steps) for x, y in cells}


def front_of(thing, steps=1):
    cells = cells_of(thing)
    return cells if thing["mount"] == "flat" else shifted(cells, thing["facing"], steps) - cells


class Furnished:
    def __init__(self, view):
        self.view, self.things = view, view["objects"]
        self.room_at = grid_cells(view["room_at"])
        self.walkable = {cell for cell, value in grid_cells(view["walkable"]).items() if value}
        self.doors = {tuple(cell) for door in view["doors"] for cell in door["cells"]}
        self.standing = {c: t for t in self.things if t["mount"] == "floor" for c in cells_of(t)}
        self.free = self.walkable - {cell for cell, t in self.standing.items() if t["blocks"]}
        self.by_room = defaultdict(list)
        for thing in self.things:
            self.by_room[thing["room"]].append(thing)

    def check_sizes(self):
        covered = Counter((t["mount"], cell) for t in self.things for cell in cells_of(t))
        assert max(covered.values(), default=1) == 1, "two objects overlap"
        for thing in self.things:
            row = OBJECTS[thing["kind"]]
            size = [int(row["width"]), int(row["depth"])]
            turned = thing["facing"] in ("east", "west")
            assert thing["size"] == size[:: -1 if turned else 1], f"{thing} has the wrong size"
            assert (thing["mount"], thing["blocks"]) == (row["mount"], row["blocks"] == "yes")

    def check_floor_things(self):
        for thing in self.things:
            if thing["mount"] != "wall":
                assert self._in_room(cells_of(thing), thing), f"{thing} clips a wall"
            if thing["mount"] != "flat" and OBJECTS[thing["kind"]]["usable"] == "yes":
                assert self._in_room(front_of(thing), thing), f"{thing} faces a wall"

    def check_hung_things(self):
        layers = self.view["layers"].values()
        for thing in (thing for thing in self.things if thing["mount"] == "wall"):
            cells = cells_of(thing)
            assert cells.isdisjoint(self.walkable | self.doors), f"{thing} is not on a wall"
            names = {layer["legend"][layer["cells"][y][x]] for layer in layers for x, y in cells}
            assert "wall.fence" not in names, f"{thing} hangs on a fence"
            assert self._in_room(front_of(thing), thing), f"{thing} faces no room"
            before = [self.standing[c]["kind"] for c in front_of(thing) if c in self.standing]
            assert all(OBJECTS[kind]["tall"] == "no" for kind in before), f"{thing} is hidden"
            if thing["kind"] == "window":
                size = "wall_height" if thing["facing"] in ("north", "south") else "wall_width"
                [(x, y)] = front_of(thing, -self.view.get(size, 1))
                is_bare = (x, y) not in self.room_at or (x, y) in self.walkable - self.doors
                is_bare = is_bare or not any(layer["cells"][y][x] for layer in layers)
                is_outside = self.room_at.get((x, y), OUTSIDE) == OUTSIDE
                assert is_bare and is_outside, f"{thing} is not on an outer wall"

    def check_reach(self):
        start = tuple(self.view["start"])
        reached = flood(start, self.free)
        assert reached == flood(start, self.walkable) & self.free, "some floor is shut off"
        by_doors = {near for cell in self.doors for near in beside(cell)} & self.walkable
        assert by_doors <= reached, "something stands in a doorway"
        for thing in self.things:
            if OBJECTS[thing["kind"]]["usable"] == "yes":
                assert front_of(thing) & reached, f"the front of {thing} is out of reach"

    def check_groups(self):
        for thing in self.things:
            cells, kind = cells_of(thing), thing["kind"]
            near = self._kinds_on({near for cell in cells for near in beside(cell)})
            if kind == "nightstand":
                assert near & {"bed", "single_bed"}, f"{thing} stands by no bed"
            elif kind == "chair":
                tables = {"dining_table", "small_table", "garden_table", "desk", "piano"}
                assert self._kinds_on(front_of(thing)) & tables, f"{thing} faces no table"
            elif kind == "television":
                seen = front_of(thing, 2) | front_of(thing, 3)
                couches = [self.standing[c] for c in seen if "couch" in self._kinds_on([c])]
                views = (front_of(couch, 2) | front_of(couch, 3) for couch in couches)
                assert any(cells <= view for view in views), f"no couch faces {thing}"

    def check_required(self):
        for room in self.view["rooms"]:
            present = Counter(thing["kind"] for thing in self.by_room[room["id"]])
            for row in FURNITURE:
                if int(row["least_count"]) and room["kind"] in row["room"].split("|"):
                    options = [GROUPS.get(n) or Counter([n]) for n in row["object"].split("|")]
                    assert any(+o <= present for o in options), f"{room} lacks {row['object']}"

    def check_loot(self):
        for thing in (thing for thing in self.things if thing["items"]):
            rooms = {"any", self.view["rooms"][thing["room"]]["kind"]}
            allowed = {
                name
                for row in LOOT
                if thing["kind"] in row["object"].split("|") and rooms & set(row["room"].split("|"))
                for name in row["item"].split("|")
            }
            volume = sum(item["volume"] for item in thing["items"])
            assert volume <= float(OBJECTS[thing["kind"]]["capacity"]) + 1e-6, f"{thing} overflows"
            for item in thing["items"]:
                assert item["name"] in allowed, f"{item} does not belong in {thing['kind']}"
                row = ITEMS[item["name"]]
                assert int(row["least_value"]) <= item["value"] <= int(row["most_value"])
                facts = row["category"], float(row["weight"]), float(row["volume"])
                assert (item["category"], item["weight"], item["volume"]) == facts

    def _in_room(self, cells, thing):
        return all(self.room_at.get(cell) == thing["room"] for cell in cells)

    def _kinds_on(self, cells):
        return {self.standing[cell]["kind"] for cell in cells if cell in self.standing}
