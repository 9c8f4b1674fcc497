"""Walkers and police. Each roams both sidewalks of a stretch of street, joined by a crossing."""

from levelmill.layouts.city.params import CityParams
from levelmill.layouts.city.paving import Crossing
from levelmill.model.geometry import Point, Rect
from levelmill.model.level import Level
from levelmill.model.rng import Rng

_REACH = 24  # cells from the crossing
_TRIES_FOR_A_FREE_CELL = 20
_MAX_BY_SIZE = 400


def add_people(level: Level, crossings: list[Crossing], params: CityParams, rng: Rng) -> None:
    by_size = min(len(level.buildings) + 2, _MAX_BY_SIZE)
    walkers = by_size if params.walkers is None else params.walkers
    police = by_size // 12 + 1 if params.police is None else params.police
    on_main_street = [each for each in crossings if each.street is crossings[0].street]
    taken: set[Point] = {level.start}
    for kind, count in (("police", police), ("walker", walkers)):
        stream = rng.derive(kind)
        for number in range(count):
            for _ in range(_TRIES_FOR_A_FREE_CELL):
                roam = _beat(stream.choice(crossings if number % 3 else on_main_street))
                x, y, width, height = stream.choice(roam[:2])
                cell = x + stream.below(width), y + stream.below(height)
                if cell not in taken:
                    break
            taken.add(cell)
            level.add_actor(kind, cell, roam=roam)


def _beat(crossing: Crossing) -> list[Rect]:
    """It keeps to the sidewalks' outer lines, where no lamp stands."""
    street, across = crossing.street.rect, crossing.rect
    if crossing.street.upright:
        top, bottom = max(across.y - _REACH, street.y), min(across.y + _REACH, street.bottom)
        sides = [Rect(x, top, 1, bottom - top) for x in (street.x, street.right - 1)]
    else:
        left, right = max(across.x - _REACH, street.x), min(across.x + _REACH, street.right)
        sides = [Rect(left, y, right - left, 1) for y in (street.y, street.bottom - 1)]
    return [*sides, across]
