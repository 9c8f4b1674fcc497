"""Stamps a painted room on open ground, with one door to what lies around it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import in_thin_runs, rect_fits, shifted
from levelmill.layouts.prefabs.art import add_art
from levelmill.layouts.prefabs.library import Prefab, PrefabLibrary
from levelmill.layouts.prefabs.painting import Cells, changed_doorways
from levelmill.layouts.prefabs.stamp import Stamp, StampCache, add_contents
from levelmill.layouts.prefabs.variants import Port, Variant
from levelmill.model.errors import ContentError
from levelmill.model.geometry import Mask, Point, Rect, bounds_around, is_set, moved
from levelmill.model.level import Level
from levelmill.model.pieces import CORRIDOR, END_CAP, GROUND, WALLS, PieceSet
from levelmill.model.records import Door, Placement, Room
from levelmill.model.rng import Rng

PLACE = "place"  # the tag of a stamped room
_WIDEST_DOOR = 4  # a longer connector takes a door anywhere along it
_PROBES = 40


class Design(NamedTuple):
    """A room as it will lie, and the connector that will be its door."""

    variant: Variant
    port: Port
    # Columns of wall to add on each side, and rows below, since land lies before its outer walls.
    padding: Point

    @property
    def size(self) -> Point:
        return self.variant.width + 2 * self.padding[0], self.variant.height + self.padding[1]


class Stamped(NamedTuple):
    room: Room
    door: Door
    rect: Rect
    approach: Rect  # from the door to the first cells beyond `rect`


class Stamper:
    def __init__(self, rules: PieceSet) -> None:
        if not rules.movement.walks:
            raise ContentError(f"{rules.name} has side-view rooms, which can't stand on open land.")
        library = PrefabLibrary(rules)
        self._rules, self._stamps = rules, StampCache(library)
        designs = {prefab: list(_designs_of(prefab, rules)) for prefab in library.prefabs}
        designs = {prefab: each for prefab, each in designs.items() if each}
        rooms = {p: each for p, each in designs.items() if p.piece.kind not in (END_CAP, CORRIDOR)}
        self._designs, self._quotas = rooms or designs, library.quotas
        if not self._designs:
            raise ContentError(
                f"No room of {rules.name} has a door in its outer wall, so none could be entered. "
                "`levelmill import` shows what it understood."
            )

    @property
    def required_count(self) -> int:
        return len(self._required(Rng(0)))

    def deal(self, count: int, rng: Rng) -> list[list[Design]]:
        """For each room, the ways that it may lie. None repeats while another is unused.

        The rooms that the set requires come first. `most_count` may leave fewer than `count`.
        """
        dealt = self._required(rng)[:count]
        while len(dealt) < count and (prefab := self._next(list(self._designs), dealt, rng)):
            dealt.append(prefab)
        return [rng.shuffled(self._designs[prefab]) for prefab in dealt]

    def _required(self, rng: Rng) -> list[Prefab]:
        dealt: list[Prefab] = []
        for quota in self._quotas:
            options = [prefab for prefab in quota.prefabs if prefab in self._designs]
            for _ in range(quota.min_count - sum(each in options for each in dealt)):
                dealt += filter(None, [self._next(options, dealt, rng)])
        return dealt

    def _next(self, options: list[Prefab], dealt: list[Prefab], rng: Rng) -> Prefab | None:
        uses = Counter(dealt)
        full = [q for q in self._quotas if sum(uses[each] for each in q.prefabs) >= q.max_count]
        options = [p for p in options if p.piece.weight > 0 or p.is_required]
        options = [p for p in options if not any(quota in full for quota in p.quotas)]
        fewest = min((uses[each] for each in options), default=0)
        options = [each for each in options if uses[each] == fewest]
        weights = [each.piece.weight or 1 for each in options]
        return rng.weighted(options, weights) if options else None

    def stamp(self, level: Level, design: Design, corner: Point) -> Stamped:
        variant, stamp = design.variant, self._stamps.of(design.variant)
        piece, outer = variant.piece, Rect(*corner, *design.size)
        rect = Rect(outer.x + design.padding[0], outer.y, variant.width, variant.height)
        room = self._lay(level, stamp, rect)
        placement = Placement(len(level.placements), room.id, piece.name, rect, *variant.placed_as)
        level.data["land_around_rooms"] = True  # which the skin must draw, though they have art
        level.placements.append(placement)
        dug, outermost = self._dig(level, design.port, rect)
        facing = design.port.profile.facing
        mouth = bounds_around([Rect(*moved(cell, facing), 1, 1) for cell in outermost])
        kind = "door" if len(outermost) == self._rules.min_door_width else "archway"
        cells = [(rect.x + x, rect.y + y) for x, y in dug]
        rooms = room.id, level.room_id_at(mouth[:2])
        door = level.add_door(rooms, cells, kind=kind, facing=facing)
        add_contents(level, [stamp])
        earlier, level.art = level.art, []
        doorways = changed_doorways(placement, stamp.shut, dug)
        add_art(level, self._rules, [(piece, placement)], *doorways)
        level.art = earlier + level.art
        beyond = mouth
        while beyond.overlaps(outer):
            beyond = beyond.beside(facing)
        stamped = Stamped(room, door, outer, bounds_around([mouth, beyond]))
        if any(design.padding):
            _thicken(level, design, stamped, stamp.wall)
        return stamped

    def _lay(self, level: Level, stamp: Stamp, rect: Rect) -> Room:
        """With every connector shut."""
        piece, window = stamp.variant.piece, rect.slices
        claimed = _claimed(stamp.variant)
        for name, (cells, painted) in stamp.layers.items():
            if name != GROUND or not piece.sheets:  # the land runs on beneath a room's own tiles
                layer, legend = level.layer(name), self._stamps.legends[name]
                indices = np.zeros(len(legend), np.uint8)
                for index in np.unique(cells).tolist():
                    layer.paint([], legend[index])
                    indices[index] = layer.legend.index(legend[index])
                layer.cells[window][painted] = indices[cells]
        level.walkable[window][claimed] = stamp.floor[claimed]
        level.room_at[window][claimed] = np.where(stamp.floor, len(level.rooms), -1)[claimed]
        bounds = stamp.bounds._replace(x=rect.x + stamp.bounds.x, y=rect.y + stamp.bounds.y)
        center = rect.x + stamp.center[0], rect.y + stamp.center[1]
        tags, data = [*piece.tags, PLACE], {"piece": piece.name}
        level.rooms.append(Room(len(level.rooms), piece.kind, bounds, center, tags, data))
        return level.rooms[-1]

    def _dig(self, level: Level, port: Port, rect: Rect) -> tuple[Cells, list[Point]]:
        """The door's cells in the room's frame, and its outermost ones in the level's."""
        lanes = [lane for lane, depth in enumerate(port.depths) if depth]
        if len(lanes) > (width := max(self._rules.min_door_width, _WIDEST_DOOR)):
            clear = [lane for lane in lanes if port.profile.clear_lanes >> lane & 1]
            middle = clear[len(clear) // 2]
            lanes = sorted(sorted(lanes, key=lambda lane: abs(lane - middle))[:width])
        dug: Cells = {}
        for lane in lanes:
            *passage, (floor_x, floor_y) = port.passage(lane)
            for x, y in reversed(passage):
                dug[x, y] = port.profile.facing
                for name, layer in level.layers.items():
                    floor = layer.cells[rect.y + floor_y, rect.x + floor_x]
                    layer.cells[rect.y + y, rect.x + x] = floor if name == GROUND else 0
        return dug, [(rect.x + x, rect.y + y) for x, y in map(port.cell, lanes)]


stamper_for = lru_cache(maxsize=16)(Stamper)


def find_site(free: Mask, size: Point, others: list[Point], rng: Rng) -> Point | None:
    """The top left of a free rectangle: of a few candidates, the farthest from the `others`."""
    (width, height), (rows, columns) = size, free.shape
    if width > columns or height > rows:
        return None
    probes = [
        (rng.below(columns - width + 1), rng.below(rows - height + 1)) for _ in range(_PROBES)
    ]
    sites = [at for at in probes if free[Rect(*at, *size).slices].all()]
    if len(sites) < _PROBES // 8:  # the land is crowded, so it pays to look everywhere
        fits = np.flatnonzero(rect_fits(free, width, height))
        picks = (fits.item(rng.below(len(fits))) for _ in range(_PROBES // 4 if len(fits) else 0))
        sites = [(index % columns, index // columns) for index in picks]

    def room_around(at: Point) -> int:
        x, y = Rect(*at, *size).center
        return min(((x - a) ** 2 + (y - b) ** 2 for a, b in others), default=0)

    return max(sites, key=room_around, default=None)


def _thicken(level: Level, design: Design, stamped: Stamped, wall: str) -> None:
    columns, rows = design.padding
    own = np.pad(_claimed(design.variant), ((0, rows), (columns, columns)))
    steps = ((dx, -dy) for dx in range(-columns, columns + 1) for dy in range(rows + 1))
    added = np.zeros_like(level.walkable)
    added[stamped.rect.slices] = np.logical_or.reduce([shifted(own, *s) for s in steps]) & ~own
    added[stamped.approach.slices] = False
    level.layer(WALLS).paint(added, wall)
    level.walkable[added], level.room_at[added] = False, -1


def _claimed(variant: Variant) -> Mask:
    return variant.orientation.grid(variant.geometry.claimed)


def _designs_of(prefab: Prefab, rules: PieceSet) -> Iterator[Design]:
    """Those whose door looks straight out, past no wing of its own room."""
    for variant in prefab.variants:
        claimed, reach = _claimed(variant), range(1, max(variant.width, variant.height))
        solid = np.pad(claimed & ~variant.orientation.grid(variant.geometry.floor), 1)
        columns, rows = (
            (size - 1) * bool(not variant.piece.sheets and in_thin_runs(grid, size).any())
            for grid, size in ((solid, rules.min_wall_width), (solid.T, rules.min_wall_height))
        )
        for port in variant.ports:
            lanes = [port.cell(lane) for lane, depth in enumerate(port.depths) if depth]
            before = (moved(cell, port.profile.facing, steps) for cell in lanes for steps in reach)
            is_wide = port.profile.clear_lanes and not port.profile.is_floor
            if is_wide and not any(is_set(claimed, cell) for cell in before):
                yield Design(variant, port, (columns, rows))
