"""Judges the JSON views of a building's storeys together. It shares no code with levelmill."""

from collections import Counter

from tests.support.checker_play import beside, cells_of, flood, grid_cells

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def by_storey(views):
    return {view["params"]["storey"]: view for view in views}


def flights_of(view):
    return [t for t in view["objects"] if t["kind"].startswith("stairs") and "storey" in t["data"]]


def row_beside(thing):
    dx, dy = STEPS[thing["facing"]]
    return {(x + dx, y + dy) for x, y in cells_of(thing)} - cells_of(thing)


def free_cells(view):
    """No way leads over stairs or traps."""
    free = {cell for cell, value in grid_cells(view["walkable"]).items() if value}
    for thing in view["objects"]:
        if thing["blocks"] or thing["kind"].startswith("stairs"):
            free -= cells_of(thing)
        free -= {tuple(cell) for cell in thing["data"].get("hurts", ())}
    return free


def check_building(views):
    storeys = by_storey(views)
    assert len({tuple(view["size"]) for view in views}) == 1, "the storeys differ in size"
    for number, view in storeys.items():
        onward = sorted(each["data"]["storey"] for each in flights_of(view))
        assert onward == [n for n in (number - 1, number + 1) if n in storeys], "stairs are missing"
        for stairs in flights_of(view):
            _check_stairs(stairs, view, storeys[stairs["data"]["storey"]])
    exits = [v for v in views if all(tuple(v["exit"]) not in cells_of(s) for s in flights_of(v))]
    assert len(exits) == 1, f"the building has {len(exits)} exits"
    _check_play(storeys)


def _check_stairs(stairs, view, other):
    [back] = [s for s in flights_of(other) if s["data"]["storey"] == view["params"]["storey"]]
    assert cells_of(back) == cells_of(stairs), "the stairs don't line up"
    assert stairs["data"]["arrival"] == back["data"]["landing"], "they arrive elsewhere"
    assert stairs["data"]["to"]["params"]["storey"] == other["params"]["storey"]
    rise = other["data"]["elevation"] - view["data"]["elevation"]
    assert stairs["kind"].split(".")[1] == {1: "up", -1: "down"}[rise], "they lead the wrong way"
    is_straight = STEPS[stairs["facing"]] == tuple(-each for each in STEPS[back["facing"]])
    assert is_straight == stairs["kind"].endswith("flight"), "a landing is on the wrong side"
    landing = tuple(stairs["data"]["landing"])
    assert landing in row_beside(stairs) <= free_cells(view), "the landing is not free"
    walkable, rooms = grid_cells(view["walkable"]), grid_cells(view["room_at"])
    assert all(walkable[c] and rooms[c] == stairs["room"] >= 0 for c in cells_of(stairs))
    things = (thing for thing in view["objects"] if thing is not stairs)
    assert all(cells_of(t).isdisjoint(cells_of(stairs)) for t in things), "something is on them"
    doors = {tuple(cell) for door in view["doors"] for cell in door["cells"]}
    assert not any(near in doors for c in cells_of(stairs) for near in beside(c)), "they bar a door"
    for actor in view["actors"]:
        apart = max(abs(a - b) for a, b in zip(actor["cell"], landing, strict=True))
        assert apart >= 3 or not actor["kind"].startswith("enemy"), "an enemy waits at the landing"
        assert tuple(actor["cell"]) not in cells_of(stairs), "someone stands on the stairs"


def _check_play(storeys):
    """Opens the doors of all storeys in every order, with one bunch of keys."""
    doors = {
        (number, door["id"]): ({tuple(cell) for cell in door["cells"]}, view["locks"][door["lock"]])
        for number, view in storeys.items()
        for door in view["doors"]
        if door["lock"] is not None
    }
    spendable = {key for _, lock in doors.values() if lock["consumes"] for key in lock["needs"]}
    free = {number: free_cells(view) for number, view in storeys.items()}
    queue, seen, floods = [frozenset()], set(), {}

    def reach_on(number, cell, opened):
        shut = frozenset(door for door in doors if door[0] == number and door not in opened)
        if (number, cell, shut) not in floods:
            cells = free[number].difference(*(doors[door][0] for door in shut))
            floods[number, cell, shut] = flood(cell, cells)
        return floods[number, cell, shut]

    for opened in queue:
        reached = {number: set() for number in storeys}
        entries = [(0, tuple(storeys[0]["start"]))]
        for number, cell in entries:
            if cell not in reached[number]:
                reached[number] |= reach_on(number, cell, opened)
                for data in (stairs["data"] for stairs in flights_of(storeys[number])):
                    if tuple(data["landing"]) in reached[number]:
                        entries.append((data["storey"], tuple(data["arrival"])))
        held = Counter(
            gift
            for number, view in storeys.items()
            for thing in view["objects"]
            if thing["gives"] and _touches(cells_of(thing), reached[number])
            for gift in thing["gives"]
        )
        for _, lock in (doors[door] for door in opened):
            held.subtract(lock["needs"] if lock["consumes"] else [])
        choices = [
            door
            for door, (cells, lock) in doors.items()
            if door not in opened
            and _touches(cells, reached[door[0]])
            and Counter(lock["needs"]) <= held
        ]
        if not choices:
            for number, view in storeys.items():
                _check_reach(view, reached[number], f"on storey {number} after {sorted(opened)}")
        certain = [door for door in choices if spendable.isdisjoint(doors[door][1]["needs"])]
        states = [opened.union(certain)] if certain else [opened | {door} for door in choices]
        queue += [state for state in states if state not in seen]
        seen.update(states)


def _check_reach(view, reached, when):
    missed = {room["id"] for room in view["rooms"]} - {view["room_at"][y][x] for x, y in reached}
    assert not missed, f"can't reach rooms {sorted(missed)} {when}"
    assert _touches({tuple(view["exit"])}, reached), f"can't reach the exit {when}"
    for thing in view["objects"]:
        if thing["items"] or thing["gives"]:
            assert _touches(cells_of(thing), reached), f"can't reach object {thing['id']} {when}"


def _touches(cells, reached):
    return any(near in reached for cell in cells for near in [cell, *beside(cell)])


def keys_from_afar(views):
    """The pairs of storeys of which the first has a lock, and only the second its key."""
    gifts = {n: {g for t in v["objects"] for g in t["gives"]} for n, v in by_storey(views).items()}
    return {
        (here, there)
        for here, view in by_storey(views).items()
        for need in {need for lock in view["locks"] for need in lock["needs"]} - gifts[here]
        for there in gifts
        if need in gifts[there]
    }
