"""Gives chambers something to be remembered by: a pool, a chasm with a bridge, rubble, a glade."""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from levelmill.analysis.fixtures import near_fixtures
from levelmill.analysis.morphology import at_least_wide, pinches, shifted, square_fits, squares_at
from levelmill.analysis.regions import label_regions, largest_region
from levelmill.model.generator import WALKING, Job, Params, about, step
from levelmill.model.geometry import RING, Mask, Point, Rect, bounds_of
from levelmill.model.level import Level
from levelmill.model.records import Room
from levelmill.model.rng import Rng

WATER, CHASM, RUBBLE, GRASS = "water.pool", "chasm", "floor.rubble", "grass.glade"
BRIDGE, UPRIGHT_BRIDGE = "floor.bridge", "floor.bridge.upright"

_TRIES = 4
_LEAST_PATCH = 12
_MAX_ELLIPSES = 8
_LEAST_BANK = 24  # floor on each side of a chasm
_MAX_CUT_OFF = 14  # a feature swallows the corners that it cuts off, up to this many cells
_LONGEST_BRIDGE = 6
_MOODS = (1, 1, 2, 5)  # each level favours some features, so that one is flooded and one overgrown


class CaveFeaturesParams(Params):
    share: Annotated[float, about("The share of rooms that get a feature.", 0, 1)] = 0.8
    pools: Annotated[float, about("How common pools are, beside the others.", 0, 1000)] = 1.0
    chasms: Annotated[float, about("How common chasms with a bridge are.", 0, 1000)] = 1.0
    rubble: Annotated[float, about("How common rockfalls are.", 0, 1000)] = 1.0
    glades: Annotated[float, about("How common glades are.", 0, 1000)] = 1.0


@step(version=1, needs=["rooms", WALKING])
def cave_features(level: Level, params: CaveFeaturesParams, job: Job) -> None:
    """Adds pools, chasms with bridges, rubble and glades, and names each room for its own."""
    # Not the step's own stream: like walls, these must stay when a designer rolls steps again.
    rng = Rng(job.seed).derive("cave_features", *level.start, *(level.exit or ()), *job.stream_key)
    asked = {"chasm": params.chasms, "pool": params.pools, "glade": params.glades}
    weights = {
        kind: weight * rng.choice(_MOODS)
        for kind, weight in (asked | {"rubble": params.rubble}).items()
        if weight
    }
    kept_clear, lane = near_fixtures(level, 2), _lane_of(level)
    areas = np.bincount(level.room_at[level.room_at >= 0], minlength=len(level.rooms)).tolist()
    rooms = sorted(level.rooms, key=lambda room: -areas[room.id] * rng.between(2, 4))
    lacking = list(weights)
    for room in rooms[: round(params.share * len(rooms))] if weights else ():
        site = _Site(level, room, kept_clear, lane, job, rng.derive("room", room.id))
        drawn = [rng.weighted(list(weights), list(weights.values())) for _ in range(3)]
        for kind in dict.fromkeys([*lacking, *drawn]) if site.free.any() else ():
            if any(_FEATURES[kind](site) for _ in range(_TRIES)):
                room.kind = kind
                lacking = [each for each in lacking if each != kind]
                break


def _lane_of(level: Level) -> int:
    """The width of the narrowest passage, which features keep too."""
    floor, lane = level.walkable, 2
    while lane < min(level.size) and (at_least_wide(floor, lane + 1) == floor).all():
        lane += 1
    return max(min([lane, *(len(door.cells) for door in level.doors)]), level.player_width)


class _Site:
    """One room. Its masks cover its bounds."""

    def __init__(
        self, level: Level, room: Room, kept_clear: Mask, lane: int, job: Job, rng: Rng
    ) -> None:
        self.level, self.room, self.lane, self.job, self.rng = level, room, lane, job, rng
        self._bounds = room.bounds
        self.floor: Mask = level.room_at[self._bounds.slices] == room.id
        self.free: Mask = self.floor & ~kept_clear[self._bounds.slices]
        self._ys, self._xs = np.ogrid[: self._bounds.height, : self._bounds.width]
        hearts = (self.inner(margin) for margin in (3, 2, 1))
        self.hearts = next((cells for cells in hearts if cells.any()), self.free)

    def inner(self, margin: int) -> Mask:
        """The free cells with this many more on every side."""
        return shifted(square_fits(self.free, 2 * margin + 1), -margin, -margin)

    def any_of(self, cells: Mask) -> Point:
        indices = np.flatnonzero(cells)
        y, x = divmod(indices.item(self.rng.below(len(indices))), cells.shape[1])
        return x, y

    def side_of(self, cell: Point) -> Mask:
        """All that lies beyond the cell, in some direction."""
        dx, dy = self.rng.choice(RING)
        beyond: Mask = (self._xs - cell[0]) * dx + (self._ys - cell[1]) * dy > 0
        return beyond

    def patch(self, heart: Point, within: Mask, percent: int) -> Mask:
        """Overlapping ellipses, over about this much of the floor."""
        cells, (x, y) = np.zeros_like(within), heart
        wanted = percent * np.count_nonzero(self.floor) // 100
        for _ in range(_MAX_ELLIPSES if within[y, x] else 0):
            across, down = self.rng.between(5, 11), self.rng.between(4, 9)
            reach = ((self._xs - x) * 2 * down) ** 2 + ((self._ys - y) * 2 * across) ** 2
            cells |= (reach <= (across * down) ** 2) & within
            if np.count_nonzero(cells) >= wanted:
                break
            x, y = self.any_of(cells)
        return largest_region(at_least_wide(cells, 2))

    def block(self, cells: Mask, name: str) -> bool:
        """Paints them, and the corners that they cut off, unless that would close a way."""
        left = self.floor & ~cells
        main = squares_at(largest_region(square_fits(left, self.lane)), self.lane)
        lost = left & ~main & at_least_wide(self.floor, self.lane)
        blocked, left = cells | lost, left & ~lost
        if np.count_nonzero(lost) > _MAX_CUT_OFF or (blocked & ~self.free).any():
            return False
        if pinches(left).any() or label_regions(left)[1] > 1:
            return False
        self.paint(blocked, name)
        window = self._bounds.slices
        self.level.walkable[window] &= ~blocked
        self.level.room_at[window][blocked] = -1
        self.floor, self.free = left, self.free & left
        self._measure_room()
        return True

    def paint(self, cells: Mask, name: str) -> None:
        whole = np.zeros_like(self.level.walkable)
        whole[self._bounds.slices] = cells
        self.level.layer("ground").paint(whole, name)

    def strew(self, kind: str, cells: Mask, count: int, *, blocks: bool) -> None:
        """A solid ornament keeps a lane's width from everything, so it can close no way."""
        if not self.job.omissions.allows(kind, is_ornament=True):
            return
        places = cells & (self.inner(self.lane) if blocks else self.free)
        for _ in range(count):
            if not places.any():
                return
            x, y = self.any_of(places)
            self.free[y, x] = False
            places[Rect(x, y, 1, 1).grown(self.lane).slices] = False
            cell = self._bounds.x + x, self._bounds.y + y
            self.level.add_object(kind, cell, blocks=blocks, mount="floor" if blocks else "flat")

    def _measure_room(self) -> None:
        left, top = self._bounds.x, self._bounds.y
        box = bounds_of(self.floor)
        self.room.bounds = Rect(left + box.x, top + box.y, box.width, box.height)
        x, y = self.room.center[0] - left, self.room.center[1] - top
        distances = np.where(
            self.floor, (self._xs - x) ** 2 + (self._ys - y) ** 2, self.floor.size**2
        )
        y, x = divmod(int(distances.argmin()), self.floor.shape[1])
        self.room.center = left + x, top + y


def _pool(site: _Site) -> bool:
    """It may lap the rock on one side, and leaves a way along the other."""
    heart = site.any_of(site.hearts)
    within = site.inner(site.lane) | (site.free & site.side_of(heart))
    water = site.patch(heart, within, site.rng.between(15, 35))
    return bool(water.sum() >= _LEAST_PATCH) and site.block(water, WATER)


def _glade(site: _Site) -> bool:
    grass = site.patch(site.any_of(site.hearts), site.free, site.rng.between(40, 75))
    if (area := int(grass.sum())) < _LEAST_PATCH:
        return False
    site.paint(grass, GRASS)
    site.strew("tree", grass, 1 + area // 70, blocks=True)
    site.strew("bush", grass, area // 30, blocks=True)
    return True


def _rubble(site: _Site) -> bool:
    stones = site.patch(site.any_of(site.hearts), site.free, site.rng.between(25, 50))
    if (area := int(stones.sum())) < _LEAST_PATCH:
        return False
    site.paint(stones, RUBBLE)
    site.strew("rubble", stones, 1 + area // 14, blocks=False)
    site.strew("bones", stones, site.rng.between(0, 2), blocks=False)
    return True


def _chasm(site: _Site) -> bool:
    """A rift from wall to wall, so that its bridge is the way across."""
    x, y = site.any_of(site.hearts)
    is_turned = site.floor[:, x].sum() < site.floor[y].sum()
    floor, (x, y) = (site.floor.T, (y, x)) if is_turned else (site.floor, (x, y))
    band = _band(floor.shape, x, y, site.lane, site.rng)
    parts, _ = label_regions(band & floor)
    rift = parts == parts[y, x]
    bridge = np.zeros_like(rift)
    bridge[:, x : x + site.lane] = rift[:, x : x + site.lane]
    span = bounds_of(bridge)
    approach = Rect(span.x, span.y - 2, site.lane, span.height + 4)
    if approach.y < 0 or (floor & ~rift | bridge)[approach.slices].sum() < approach.area:
        return False
    if span.height > _LONGEST_BRIDGE or min(rift[:, :x].sum(), rift[:, span.right :].sum()) < 4:
        return False
    banks, _ = label_regions(floor & ~rift)
    if np.sum(np.bincount(banks.ravel())[1:] >= _LEAST_BANK) < 2:
        return False
    rift, bridge = (rift.T, bridge.T) if is_turned else (rift, bridge)
    if not site.block(rift & ~bridge, CHASM):
        return False
    site.paint(bridge & site.floor, BRIDGE if is_turned else UPRIGHT_BRIDGE)
    return True


def _band(shape: tuple[int, ...], x: int, y: int, lane: int, rng: Rng) -> Mask:
    """Rows that wander west and east from (x, y), and run straight under the bridge."""
    height, width = shape
    tops, bottoms = np.full(width, y - 1), np.full(width, y + rng.between(2, 3))
    for columns in (range(x - 2, -1, -1), range(x + lane + 1, width)):
        top, depth, drift = y - 1, int(bottoms[x]) - y + 1, rng.between(-1, 1)
        for index, column in enumerate(columns):
            if index % 2 == 0:
                top += rng.choice((drift, drift, 0, -drift or 1))
                depth = min(max(depth + rng.between(-1, 1), 3), 5)
            tops[column], bottoms[column] = top, top + depth
    rows = np.arange(height)[:, None]
    return (tops <= rows) & (rows < bottoms)


_FEATURES: dict[str, Callable[[_Site], bool]] = {
    "chasm": _chasm,
    "pool": _pool,
    "glade": _glade,
    "rubble": _rubble,
}
