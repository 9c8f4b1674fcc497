"""Judges a JSON view's walls and doors against its parameters, with no code from levelmill."""

from tests.support.checker_house import STEPS
from tests.support.checker_play import cells_of, grid_cells


def names_at(view):
    """For each cell, its names on all layers."""
    names = {cell: [] for cell in grid_cells(view["walkable"])}
    for layer in view["layers"].values():
        for cell, index in grid_cells(layer["cells"]).items():
            names[cell] += [layer["legend"][index]] if index else []
    return names


def check_wall_height(view):
    walkable, rows = grid_cells(view["walkable"]), view["params"]["wall_height"]
    walls = {
        cell
        for cell, names in names_at(view).items()
        if not walkable[cell] and any(name.startswith(("wall", "roof")) for name in names)
    }
    for (x, y), is_floor in walkable.items():
        if is_floor and (x, y - 1) in walls:
            above = {(x, y - row) for row in range(1, rows + 1)}
            assert above <= walls, f"the wall above {x, y} is too low"


def check_wall_width(view):
    for y, row in enumerate(view["walkable"]):
        gaps = "".join(" " if is_floor else "#" for is_floor in row).strip("#").split()
        assert min(map(len, gaps), default=8) >= view["params"]["wall_width"], f"too thin: row {y}"


def check_door_width(view):
    walkable = grid_cells(view["walkable"])
    for door in view["doors"]:
        cells, (dx, dy) = set(map(tuple, door["cells"])), STEPS[door["facing"]]
        lanes, depths = ({cell[axis] for cell in cells} for axis in (abs(dx), abs(dy)))
        assert len(lanes) >= view["params"]["door_width"], f"door {door['id']} is too narrow"
        assert len(lanes) * len(depths) == len(cells), f"door {door['id']} is no rectangle"
        for x, y in cells:
            assert walkable[x, y], f"door {door['id']} is walled up"
            for flank in {(x + dy, y + dx), (x - dy, y - dx)} - cells:
                assert not walkable[flank], f"door {door['id']} has a way around it"
            for way, room in zip((-1, 1), door["rooms"], strict=True):
                end_x, end_y = end = x + way * dx, y + way * dy
                if room >= 0 and end not in cells:
                    assert view["room_at"][end_y][end_x] == room, f"door {door['id']} meets a wall"


def check_hung_on_faces(view):
    for thing in view["objects"]:
        for x, y in cells_of(thing) if thing["mount"] == "wall" else ():
            is_face = not view["walkable"][y][x] and view["room_at"][y + 1][x] == thing["room"]
            assert is_face and thing["facing"] == "south", f"the {thing['kind']} is on no face"
