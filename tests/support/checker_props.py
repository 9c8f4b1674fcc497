"""Checks props and stairs on a level's JSON view, with no help from levelmill."""

from tests.support.checker import check_level
from tests.support.checker_perils import apart, free_cells, hurt_cells
from tests.support.checker_play import beside, cells_of, flood

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def asked_of(props, kind, key):
    names = [name for name in props if key in props[name] and f"{kind}.".startswith(f"{name}.")]
    return props[max(names, key=len)][key] if names else None


def on_side(cells, side):
    dx, dy = STEPS[side]
    return {(x + dx, y + dy) for x, y in cells} - cells


def stairs_in(view):
    return {thing["kind"]: thing for thing in view["objects"] if thing["kind"].startswith("stairs")}


def safe_cells(view):
    stairs = (cells_of(each) for each in stairs_in(view).values())
    return free_cells(view).difference(hurt_cells(view), *stairs)


def covered_from(cell, free, width):
    """What a square of this side can cover, setting out from a position on `cell`."""
    if width == 1:
        return flood(tuple(cell), free)
    square = [(dx, dy) for dx in range(width) for dy in range(width)]
    fits = {(x, y) for x, y in free if all((x + dx, y + dy) in free for dx, dy in square)}
    starts = fits & {(cell[0] - dx, cell[1] - dy) for dx, dy in square}
    reached = max((flood(start, fits) for start in sorted(starts)), key=len, default=())
    return {(x + dx, y + dy) for x, y in reached for dx, dy in square}


def stands_of(thing):
    cells = cells_of(thing)
    if thing.get("used_from"):
        return on_side(cells, thing["used_from"])
    return cells | {near for cell in cells for near in beside(cell)}


def play(view):
    """Opens what it can, off traps and stairs. Gives the cells, and where each lock was met."""
    shut = {door["id"]: door for door in view["doors"] if door["lock"] is not None}
    safe, met_at = safe_cells(view), {}
    while True:
        doors = {key: set(map(tuple, door["cells"])) for key, door in shut.items()}
        reached = covered_from(
            view["start"], safe.difference(*doors.values()), view["player_width"]
        )
        held = {key for t in view["objects"] if stands_of(t) & reached for key in t["gives"]}
        for key, cells in doors.items():
            if sides := {side for side in STEPS if on_side(cells, side) & reached}:
                met_at.setdefault(key, sides)
        opened = [
            key
            for key, door in shut.items()
            if key in met_at and held.issuperset(view["locks"][door["lock"]]["needs"])
        ]
        if not opened:
            assert not shut, f"doors {sorted(shut)} stay locked"
            return reached, met_at
        shut = {key: door for key, door in shut.items() if key not in opened}


def check_props(view, props):
    """Gives the sides from which each locked door is first met."""
    check_level(view)
    reached, met_at = play(view)
    taken = [tuple(actor["cell"]) for actor in view["actors"]]
    taken += [cell for t in view["objects"] if t["mount"] != "flat" for cell in cells_of(t)]
    for thing in view["objects"]:
        name, cells = f"{thing['kind']} at {thing['cell']}", cells_of(thing)
        side, size = (asked_of(props, thing["kind"], key) for key in ("used_from", "size"))
        assert thing.get("used_from") == side, name
        assert thing["facing"] == (side or thing["facing"]), name
        assert thing["size"] == (size or thing["size"]), name
        if side or thing["items"] or thing["gives"] or thing["kind"].startswith("puzzle."):
            assert stands_of(thing) & reached, f"can't use the {name}"
        if size and "on" not in thing["data"]:
            assert {view["walkable"][y][x] for x, y in cells} == {thing["mount"] != "wall"}, name
            carries = any(other["data"].get("on") == thing["id"] for other in view["objects"])
            assert carries or all(taken.count(cell) <= 1 for cell in cells), f"{name} overlaps"
    for door in view["doors"]:
        if side := asked_of(props, door["kind"], "used_from"):
            assert STEPS[door["facing"]][0] ** 2 == STEPS[side][0] ** 2, f"door {door['id']}"
    for move in view["walkthrough"]:
        if move["action"] == "take":
            assert tuple(move["cell"]) in stands_of(view["objects"][move["object"]])
    return met_at


def check_stairs(view):
    check_level(view)
    stairs = stairs_in(view)
    assert sorted(t["kind"] for t in view["objects"] if t["kind"] in stairs) == [
        "stairs.down",
        "stairs.up",
    ]
    assert tuple(view["exit"]) in cells_of(stairs["stairs.down"])
    assert tuple(view["start"]) in stands_of(stairs["stairs.up"]) - cells_of(stairs["stairs.up"])
    reached, _ = play(view)
    for each in stairs.values():
        assert stands_of(each) & reached
        assert cells_of(each) <= free_cells(view) - hurt_cells(view)
        others = (t for t in view["objects"] if t is not each and t["mount"] != "flat")
        assert all(cells_of(each).isdisjoint(cells_of(other)) for other in others)


def check_arrival(cell, view, kind):
    """`cell` is where a player arrives in `view` by its stairs of this kind."""
    cell, stairs = tuple(cell), stairs_in(view)
    assert cell in stands_of(stairs[kind]) & safe_cells(view)
    assert cell != tuple(view["exit"])
    things = (t for t in view["objects"] if t["mount"] != "flat" or t["data"])
    assert all(cell not in cells_of(thing) for thing in things)
    assert all(apart(cell, a["cell"]) >= (1 if a["roam"] else 3) for a in view["actors"])
    reached = covered_from(cell, safe_cells(view), view["player_width"])
    assert all(stands_of(each) & reached for each in stairs.values()), "no way back"
