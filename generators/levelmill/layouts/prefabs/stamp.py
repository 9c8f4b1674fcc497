"""What a variant writes into a level, computed once: its cells, objects, slots and areas."""

from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.morphology import squares_at
from levelmill.layouts.prefabs.clearance import widest_part
from levelmill.layouts.prefabs.library import PrefabLibrary
from levelmill.layouts.prefabs.variants import Variant
from levelmill.model import limits
from levelmill.model.geometry import Mask, Point, Rect, bounds_of, cells_of, is_set
from levelmill.model.layer import Layer
from levelmill.model.level import Level
from levelmill.model.pieces import ENEMY_SPAWN, GROUND, WALLS, Piece, PieceSet, PieceSlot, wall_of
from levelmill.model.records import OUTSIDE, LevelObject, Slot

_TABLE_KINDS = ("table", "desk", "altar", "counter", "workbench")


class Stamp:
    """In the variant's frame. What the player could not reach is left out."""

    def __init__(self, variant: Variant, legends: dict[str, list[str]], rules: PieceSet) -> None:
        door_width, has_pits = rules.min_door_width, rules.side_view is not None
        piece, geometry, turned = variant.piece, variant.geometry, variant.orientation
        self.variant = variant
        self.floor, self.standing = turned.grid(geometry.floor), turned.grid(geometry.standing)
        self.bounds = bounds_of(self.floor)
        self.roomy = self.standing  # where a player as wide as a door can go, if anywhere
        if door_width > 1 and (main := widest_part(self.standing, door_width)).any():
            self.roomy = squares_at(main, door_width)
        self.center = _nearest(self.roomy, self.bounds.center)
        self.shut = {variant.point(cell): turned.facing(way) for cell, way in geometry.shut.items()}
        # An opening in the floor that is no door is a pit, which stays as it was drawn.
        is_pit = has_pits and turned.turns == 0
        self.pits = [
            c for c in map(variant.point, geometry.gaps) if is_pit and self.shut[c] == "south"
        ]
        self.shut = {cell: way for cell, way in self.shut.items() if cell not in self.pits}
        self.wall = wall_of(piece)
        self.layers = self._layers(legends)
        self.start = self.center
        if piece.start is not None:
            self.start = _nearest(self.roomy, variant.point(piece.start))
        self.portals = [
            variant.point(cell) for cell in piece.portals if is_set(geometry.floor, cell)
        ]
        self.spawn_areas = [
            variant.rect(rect) for rect in piece.spawn_areas if geometry.standing[rect.slices].any()
        ]
        frame = Rect(0, 0, *piece.size)
        self.objects = [
            thing._replace(rect=variant.rect(thing.rect), facing=turned.facing(thing.facing))
            for thing in piece.objects
            if _lies_in(thing.rect, frame) and not any(map(geometry.shut.get, thing.rect.cells()))
        ]
        self.in_room = [_touches(self.floor, thing.rect) for thing in self.objects]
        self.slots = [
            PieceSlot(slot.type, variant.rect(slot.rect), turned.facing(slot.facing))
            for slot in piece.slots
            if _lies_in(slot.rect, frame) and _touches(geometry.standing, slot.rect)
        ]
        self.slots += [
            PieceSlot("table", thing.rect, thing.facing)
            for thing in self.objects
            if thing.kind.endswith(_TABLE_KINDS) and _touches(self.standing, thing.rect)
        ]

    def _layers(self, legends: dict[str, list[str]]) -> dict[str, tuple[NDArray[np.uint8], Mask]]:
        """For each layer, the cells that it paints, and their indices in the level's legend."""
        piece, layers = self.variant.piece, {}
        for name, legend in legends.items():
            drawn = piece.layers.get(name) or Layer(*piece.size)
            names = (
                map(_mirrored, drawn.legend) if self.variant.orientation.mirror else drawn.legend
            )
            cells = np.array([legend.index(each) for each in names], np.uint8)[drawn.cells]
            cells = self.variant.orientation.grid(cells * piece.occupied)
            if name == WALLS:
                seal = legend.index(self.wall)
                for x, y in self.shut:
                    cells[y, x] = seal
            if (painted := cells > 0).any():
                layers[name] = cells[painted], painted
        return layers


class StampCache:
    """The stamps of one set, which share their legends."""

    def __init__(self, library: PrefabLibrary) -> None:
        self.legends = {GROUND: [""], WALLS: ["", "wall"]}
        self._rules = library.rules
        self._known: dict[Variant, Stamp] = {}
        for prefab in library.prefabs:
            self._add_names(prefab.variants[0].piece)

    def of(self, variant: Variant) -> Stamp:
        if variant not in self._known:
            self._add_names(variant.piece)  # it may have joined the library since
            self._known[variant] = Stamp(variant, self.legends, self._rules)
        return self._known[variant]

    def _add_names(self, piece: Piece) -> None:
        for name, layer in piece.layers.items():
            legend = self.legends.setdefault(name, [])
            names = dict.fromkeys([*layer.legend, *map(_mirrored, layer.legend)])
            legend += [each for each in names if each not in legend]
            limits.LAYER_NAMES.check(len(legend) - 1, f"The layer '{name}' of {self._rules.name}")


def _mirrored(name: str) -> str:
    for way, other in (("slope.left", "slope.right"), ("slope.right", "slope.left")):
        if name.startswith(way):
            return other + name.removeprefix(way)
    return name


def _nearest(mask: Mask, cell: Point) -> Point:
    if is_set(mask, cell):
        return cell
    return min(cells_of(mask), key=lambda at: (at[0] - cell[0]) ** 2 + (at[1] - cell[1]) ** 2)


def _touches(mask: Mask, rect: Rect) -> bool:
    """Whether a set cell lies on the rectangle or beside one of its sides."""
    x, y, width, height = rect
    wide, tall = Rect(x - 1, y, width + 2, height), Rect(x, y - 1, width, height + 2)
    return bool(mask[wide.slices].any() or mask[tall.slices].any())


def _lies_in(rect: Rect, frame: Rect) -> bool:
    return frame.holds(rect[:2]) and frame.holds((rect.right - 1, rect.bottom - 1))


def add_contents(level: Level, stamps: list[Stamp]) -> None:
    """Of the last placements. Whatever lay where a door has been dug is left out."""
    doorways = {cell for door in level.doors for cell in door.cells}
    blocked: set[Point] = set()
    for placement, each in zip(level.placements[-len(stamps) :], stamps, strict=True):
        left, top, room = placement.rect.x, placement.rect.y, placement.room
        for drawn, in_room in zip(each.objects, each.in_room, strict=True):
            kind, (x, y, width, height), facing, blocks, mount, data = drawn
            cells = _cells(left + x, top + y, width, height)
            if doorways.isdisjoint(cells) and (not blocks or blocked.isdisjoint(cells)):
                blocked.update(cells if blocks else ())
                thing = LevelObject(len(level.objects), kind, cells[0], (width, height), facing)
                thing.room, thing.blocks, thing.mount = room if in_room else OUTSIDE, blocks, mount
                thing.data = deepcopy(data) if data else {}
                level.objects.append(thing)
        for slot_type, (x, y, width, height), facing in each.slots:
            cells = _cells(left + x, top + y, width, height)
            if doorways.isdisjoint(cells):
                size = width, height
                level.slots.append(Slot(len(level.slots), slot_type, cells[0], size, facing, room))
        if each.spawn_areas:
            rects = (Rect(left + x, top + y, *size) for x, y, *size in each.spawn_areas)
            level.add_area(ENEMY_SPAWN, *rects, data={"room": room})
    limits.OBJECTS.check(len(level.objects), "The level")


def _cells(x: int, y: int, width: int, height: int) -> list[Point]:
    return [(x, y)] if width * height <= 1 else list(Rect(x, y, width, height).cells())
