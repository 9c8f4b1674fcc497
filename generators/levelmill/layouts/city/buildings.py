"""Raises a building: its walls, roof, door and trimmings, and the request for its inside."""

from typing import NamedTuple

from levelmill.content.objects import read_objects
from levelmill.content.rooms import KEEPERS
from levelmill.content.table.columns import ANY, name_of
from levelmill.layouts.city.canvas import Canvas, Ornament
from levelmill.layouts.city.footprints import (
    MAX_DOOR_WIDTH,
    MAX_WALL_HEIGHT,
    NARROWEST_HOME,
    WALL_HEIGHT,
    Footprint,
)
from levelmill.layouts.city.lots import Lot
from levelmill.layouts.house.params import THEMES
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import GenerationError, ParameterError, RecipeError
from levelmill.model.generator import Job
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE, Building, LevelRef
from levelmill.model.result import plain
from levelmill.model.rng import Rng

INTERIOR_SCALE = 3
_CELLS_A_ROOM = 3  # as seen from outside
_ROOF_COLOURS = ("red", "red", "blue", "blue", "brown", "brown", "grey")
_ROOF_COURSES = ("", ".upper", ".ridge")  # rings of cells, from the eaves inward
_THRESHOLD = "sidewalk.threshold"
_STYLES = {"museum": ("stone", "grey"), "guild": ("brick", "blue")}
_USUAL = ArtParams()
_CELLS_A_NUMBER = 10  # no lot is narrower, so no two share a number


class Address(NamedTuple):
    number: int
    street: str
    lot: Rect


def raise_building(
    canvas: Canvas,
    kind: str,
    footprint: Footprint,
    address: Address,
    params: ArtParams,
    interior: str,
    rng: Rng,
) -> None:
    """`interior` is the recipe of its inside."""
    level = canvas.level
    theme, colour = _STYLES.get(kind) or (rng.choice(THEMES), rng.choice(_ROOF_COLOURS))
    for rect in footprint.rects:
        canvas.build(rect, f"wall.front.{theme}")
    for inset, course in enumerate(_ROOF_COURSES):
        for x, y, width, height in footprint.rects:
            roof = Rect(x, y, width, height - WALL_HEIGHT).grown(-inset)
            level.layer("walls").paint(roof, f"roof.{colour}{course}")
    canvas.pave(footprint.door, _THRESHOLD)
    # A gap in the roof would get hips of its own, unless it has a name that the roof can join.
    level.layer("walls").paint(footprint.door, _THRESHOLD if footprint.facing == "north" else "")
    door = level.add_door(
        (OUTSIDE, OUTSIDE), list(footprint.door.cells()), kind="door.front", facing=footprint.facing
    )
    values = _interior_params(kind, footprint, theme, params) | _art_params(params, interior)
    inside = LevelRef(interior, rng.derive("interior").as_seed(), values)
    number, street, lot = address
    data = {"address": f"{number} {street}", "street": street, "number": number, "lot": list(lot)}
    level.buildings.append(
        Building(len(level.buildings), kind, footprint.rects, door.id, theme, inside, data)
    )


def trim_building(canvas: Canvas, kind: str, footprint: Footprint, rng: Rng) -> None:
    """What matters most comes first, since a huge town can't afford it all."""
    x, y, width, _ = footprint.door
    canvas.add(Ornament(f"{kind}_porch", Rect(x - 1, y, width + 2, 1), "wall", footprint.facing))
    canvas.add(Ornament("doorstep", footprint.step, "flat", footprint.facing))
    window = f"{kind}_window"
    if kind == "home":
        window += rng.choice(("", "_flowers", "_shutters"))
    clearance = 3 if kind in _STYLES else 2
    for wall in footprint.walls():
        for rect in _windows(wall, footprint.door, clearance, int("shutters" in window)):
            canvas.add(Ornament(window, rect, "wall"))
    _trim_roof(canvas, kind, footprint, rng)


def _trim_roof(canvas: Canvas, kind: str, footprint: Footprint, rng: Rng) -> None:
    bar = footprint.rects[0]
    ridge = bar.y + (bar.height - WALL_HEIGHT) // 2
    if kind != "museum":
        column = rng.choice((bar.x + 1, bar.right - 2))
        canvas.add(Ornament("chimney", Rect(column, ridge, 1, 1), "wall"))
    for wall in footprint.walls():
        is_roomy = wall.width >= 7 and bar.height > 3 + WALL_HEIGHT
        if is_roomy and kind == "home" and rng.chance(0.7):
            middle = Rect(wall.x + 1, wall.y - WALL_HEIGHT, wall.width - 2, 1)
            canvas.add(Ornament("dormer", middle, "wall"))


def _windows(wall: Rect, door: Rect, clearance: int, margin: int) -> list[Rect]:
    """Every other cell: outward from the door if it is in this wall, or else about the middle."""
    if wall.overlaps(door):
        gaps = range(clearance, wall.width, 2)
        columns = [x for gap in gaps for x in (door.x - gap, door.right - 1 + gap)]
        return [
            Rect(x, wall.y, 1, 1) for x in columns if wall.x + margin <= x < wall.right - margin
        ]
    width = 2 - wall.width % 2
    columns = list(range(wall.x + 1, wall.right - width, 2)) or [wall.x]
    return [Rect(x, wall.y, width, 1) for x in columns]


def _interior_params(
    kind: str, footprint: Footprint, theme: str, params: ArtParams
) -> dict[str, object]:
    left, top, width, height = footprint.bounds
    rects = [(each.x - left, each.y - top, each.width, each.height) for each in footprint.rects]
    # Tall walls and wide doors must not cost the inside its rooms.
    rows = (params.wall_height - 1) * (height // _CELLS_A_ROOM + 1)
    columns = (params.wall_width - 1) * (width // _CELLS_A_ROOM + 1)
    margin = max(params.door_width - 2, 0) * INTERIOR_SCALE
    return {
        "building": kind,
        "width": width * INTERIOR_SCALE + columns + margin,
        "height": height * INTERIOR_SCALE + rows + margin,
        "footprint": [[cells * INTERIOR_SCALE for cells in rect] for rect in rects],
        "theme": theme,
        "door_side": footprint.facing,
    }


def _art_params(params: ArtParams, interior: str) -> dict[str, object]:
    """Only those that are set, so that an interior's recipe keeps its own values otherwise."""
    names = ("wall_height", "wall_width", "door_width", "decor", "omit")
    values = {name: getattr(params, name) for name in names}
    values = {name: value for name, value in values.items() if value != getattr(_USUAL, name)}
    for name in values.keys() & {"decor", "omit"}:
        # A house would refuse the kinds that only the town's own steps know.
        known = [ANY, *read_objects(), "resident", *KEEPERS.values()]
        values[name] = [
            each for each in values[name] if interior != "house" or name_of(each) in known
        ]
    return values | ({"props": plain(params.props)} if params.props else {})


def address_of(lot: Lot) -> Address:
    """By the distance along the street: odd on one side, even on the other."""
    street = lot.street
    along = lot.rect.y - street.rect.y if street.upright else lot.rect.x - street.rect.x
    number = along // _CELLS_A_NUMBER * 2 + (1 if lot.front in ("south", "east") else 2)
    return Address(number, street.name, lot.rect)


def check_walls_and_doors(params: ArtParams, job: Job) -> None:
    if params.door_width > MAX_DOOR_WIDTH:
        raise ParameterError(
            f"'door_width' is {params.door_width}, but a town's limit is {MAX_DOOR_WIDTH}."
        )
    if params.wall_height > MAX_WALL_HEIGHT:
        job.warn(
            f"'wall_height' is {params.wall_height}, which holds indoors. Seen from outside, the "
            f"lowest buildings have {MAX_WALL_HEIGHT} rows."
        )
    if params.door_width + 2 * params.wall_width > NARROWEST_HOME:
        job.warn(
            f"'wall_width' is {params.wall_width}, which holds indoors. Seen from outside, the "
            "walls beside a building's door may be narrower."
        )


def try_interior(level: Level, params: ArtParams, job: Job) -> None:
    """So that a wrong recipe is named now, and not when the player opens a door."""
    if not level.buildings or level.buildings[0].interior.recipe == "house":
        return
    job.possible.objects.update(params.omit, params.decor)  # the interior checks these
    try:
        job.generate(level.buildings[0].interior)
    except (ParameterError, RecipeError) as fault:
        raise ParameterError(f"'interior' can't make a building's inside. {fault}") from None
    # A game may keep some doors shut, so the town stands even if these fail.
    by_size = sorted(level.buildings, key=lambda each: -sum(rect.area for rect in each.rects))
    for building in {each.kind: each for each in by_size}.values():  # the smallest of each kind
        try:
            job.generate(building.interior)
        except (GenerationError, ParameterError) as fault:
            address = f"the {building.kind} at {building.data['address']}"
            job.warn(f"'interior' can't make the inside of {address}. {fault}")
            return
