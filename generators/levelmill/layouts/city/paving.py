"""Roads, sidewalks, their markings, lamps and parked cars."""

from typing import NamedTuple

from levelmill.layouts.city.canvas import Canvas, Ornament
from levelmill.layouts.city.streets import Street, StreetNetwork
from levelmill.model.geometry import Rect
from levelmill.model.rng import Rng

_LAMP_SPACING = 11
_CROSSING_SPACING = 12  # at least
_CROSSING_WIDTH = 2
_EXIT_DEPTH = 1
_CAR_SPACING = 14


class Crossing(NamedTuple):
    street: Street
    rect: Rect  # from the far side of one sidewalk to the far side of the other


def pave_streets(canvas: Canvas, network: StreetNetwork) -> list[Crossing]:
    for street in network.streets:
        canvas.pave(street.rect, "sidewalk")
    crossings = _pave_main_street(canvas, network)
    for street in network.streets[1:]:
        crossings += _pave_side_street(canvas, street)
    return crossings


def mark_ways_out(canvas: Canvas, main: Street) -> None:
    level, (_, y, width, height) = canvas.level, main.rect
    level.add_area("main_street", main.rect)
    level.add_area("town_exit", Rect(0, y, _EXIT_DEPTH, height), data={"side": "west"})
    east = Rect(width - _EXIT_DEPTH, y, _EXIT_DEPTH, height)
    level.add_area("town_exit", east, data={"side": "east"})
    level.start, level.exit = main.rect.center, (width - 1, y + height - main.sidewalk - 1)


def light_main_street(canvas: Canvas, main: Street, crossings: list[Crossing]) -> None:
    """Lamps stand at the kerb, clear of crossings and of the way to any door."""
    ground = canvas.level.layer("ground")
    crossed = {x for street, rect in crossings if street is main for x in range(rect.x, rect.right)}
    for y, outward in ((main.rect.y + 1, -2), (main.rect.bottom - 2, 2)):
        for x in range(4 + outward, main.rect.width - 1, _LAMP_SPACING):
            beside_lawn = ground.name_at((x, y + outward)) in ("grass", "beach")
            if beside_lawn and x not in crossed:
                canvas.add(Ornament("street_lamp", Rect(x, y, 1, 1)))


def park_cars(canvas: Canvas, network: StreetNetwork, rng: Rng) -> None:
    """At the kerb of side streets that leave room to pass, away from their junctions."""
    ground = canvas.level.layer("ground")
    for street in network.streets[1:]:
        x, y, length, breadth = street.rect
        if street.upright or breadth - 2 * street.sidewalk < 3:
            continue
        for column in range(x + rng.between(3, 8), x + length - 6, _CAR_SPACING):
            kerbs = [
                (column + along, y + down) for along in (-2, 1, 4) for down in (0, breadth - 1)
            ]
            if rng.chance(0.4) and all(ground.name_at(cell) == "sidewalk" for cell in kerbs):
                canvas.add(Ornament("car", Rect(column, y + street.sidewalk, 3, 2), facing="west"))


def _pave_main_street(canvas: Canvas, network: StreetNetwork) -> list[Crossing]:
    main = network.main
    _, top, length, breadth = main.rect
    road = Rect(0, top + main.sidewalk, length, breadth - 2 * main.sidewalk)
    canvas.pave(road, "road")
    line = "road.line" if road.height % 2 else "road.line.top"
    canvas.pave(Rect(0, road.center[1], length, 1), line)
    mouths = sorted(street.rect for street in network.streets if main.sidewalk in street.ends)
    crossings: list[Crossing] = []
    for x in [mouth.x - 1 for mouth in mouths] or [length // 2]:
        rect = Rect(x, top, _CROSSING_WIDTH, breadth)
        is_apart = not crossings or x >= crossings[-1].rect.x + _CROSSING_SPACING
        in_a_mouth = any(each.x + 1 < rect.right and x < each.right - 1 for each in mouths)
        if is_apart and not in_a_mouth:
            canvas.pave(Rect(x - 1, road.y, _CROSSING_WIDTH + 2, road.height), "road")
            canvas.pave(Rect(x, road.y, _CROSSING_WIDTH, road.height), "road.crossing")
            crossings.append(Crossing(main, rect))
    return crossings


def _pave_side_street(canvas: Canvas, street: Street) -> list[Crossing]:
    """The road breaks through the sidewalk that it meets. A dead end has the sidewalk around it."""

    def turned(rect: Rect) -> Rect:
        return Rect(rect.y, rect.x, rect.height, rect.width) if street.upright else rect

    x, y, length, breadth = turned(street.rect)
    before, after = (reach or -street.sidewalk for reach in street.ends)
    road = Rect(x - before, y + street.sidewalk, before + length + after, breadth - 2)
    canvas.pave(turned(road), "road")
    crossings = []
    for start, width in ((x - before, before), (x + length, after)):
        if width > 0:
            stripes = "road.crossing.upright" if street.upright else "road.crossing"
            canvas.pave(turned(Rect(start, road.y, width, road.height)), stripes)
            nearest = x - 1 if start < x else start
            crossings.append(Crossing(street, turned(Rect(nearest, y, 1, breadth))))
    return crossings
