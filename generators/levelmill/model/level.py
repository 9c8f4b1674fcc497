"""The one model that every layout makes and every step adds to."""

# ruff: noqa: RUF012  (each level copies the defaults)

import copy
import hashlib
from typing import Any

import msgspec
import numpy as np

from levelmill.model import limits
from levelmill.model.art import ArtSheet
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import IntGrid, Mask, Point, Rect, bounds_of
from levelmill.model.layer import Layer
from levelmill.model.movement import Movement, SideView, Walking, movement_named
from levelmill.model.records import (
    Actor,
    Area,
    Building,
    Door,
    LevelObject,
    Lock,
    Move,
    Placement,
    Room,
    Shape,
    SideMove,
    Slot,
)
from levelmill.model.result import Result, plain
from levelmill.model.stored_fields import hashed, stored, stored_fields


class LevelFields:
    """All that a level stores besides its grids. Saving, loading and hashing read this list.

    A new field needs only a default here, which each level copies.
    Hashes depend on the order, so never move a field.
    """

    size: Point = (1, 1)
    start: Point = (0, 0)
    exit: Point | None = None
    proof: str = Walking.proof  # the name of `Level.movement`
    rooms: list[Room] = []
    doors: list[Door] = []
    locks: list[Lock] = []
    objects: list[LevelObject] = []
    actors: list[Actor] = []
    areas: list[Area] = []
    buildings: list[Building] = []
    slots: list[Slot] = []
    placements: list[Placement] = []
    art: list[ArtSheet] = []  # authors' own tiles, in drawing order
    walkthrough: list[Move] = []
    player_width: int = 1  # in cells; the proof moves a square of this side
    data: dict[str, Any] = {}
    movement_settings: dict[str, Any] = {}  # the movement's own fields
    wall_height: int = 1  # above 1, a wall shows a face to the south, and things hang only there
    outside: str = ""  # the name that fills the void, and goes on beyond the level's edge
    outside_layer: str = ""  # the layer that has it
    wall_width: int = 1  # the cells across a wall between two floors
    shapes: list[Shape] = []  # in a side view
    route: list[SideMove] = []  # in a side view: the proof's moves from the start to the exit


DEFAULTS = {name: getattr(LevelFields, name) for name in LevelFields.__annotations__}


class Level(Result, LevelFields):
    type = "level"

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        limits.SIDE.check(max(width, height), f"A level of {width}x{height} cells")
        if min(width, height) < 1:
            raise GenerationError(f"A level can't be {width}x{height} cells.")
        vars(self).update({name: copy.copy(value) for name, value in DEFAULTS.items()})
        self.size = (width, height)
        self.layers: dict[str, Layer] = {}  # drawn in this order
        self.walkable: Mask = np.zeros((height, width), bool)  # terrain alone, every door open
        self.room_at: IntGrid = np.full((height, width), -1, np.int32)

    @property
    def movement(self) -> Movement:
        return movement_named(self.proof, self.movement_settings)

    @movement.setter
    def movement(self, movement: Movement) -> None:
        self.proof, self.movement_settings = movement.proof, stored(movement)

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, *self.size)

    def layer(self, name: str) -> Layer:
        """The layer of this name, made on top of the others if it is new."""
        if name not in self.layers:
            self.layers[name] = Layer(*self.size)
        return self.layers[name]

    def add_room(self, kind: str, floor: Rect | Mask) -> Room:
        """Claims `floor` for a new room and makes it walkable."""
        if isinstance(floor, tuple):
            floor = Rect(*floor)
            room = Room(len(self.rooms), kind, floor, floor.center)
        else:
            floor = np.asarray(floor, bool)  # numpy would read ones and zeros as row numbers
            room = Room(len(self.rooms), kind, bounds_of(floor), _most_central(floor))
        cells = floor.slices if isinstance(floor, Rect) else floor
        self.room_at[cells] = room.id
        self.walkable[cells] = True
        self.rooms.append(room)
        return room

    def add_door(self, rooms: tuple[int, int], cells: list[Point], **details: Any) -> Door:
        """Makes `cells` a walkable passage. `details` are further fields of `Door`."""
        for x, y in cells:
            self.walkable[y, x] = True
            self.room_at[y, x] = -1
        self.doors.append(Door(len(self.doors), rooms, cells, **details))
        return self.doors[-1]

    def add_object(self, kind: str, cell: Point, **details: Any) -> LevelObject:
        """`details` are further fields of `LevelObject`. The room is that of `cell`."""
        limits.OBJECTS.check(len(self.objects) + 1, "The level")
        details.setdefault("room", self.room_id_at(cell))
        self.objects.append(LevelObject(len(self.objects), kind, cell, **details))
        return self.objects[-1]

    def add_actor(self, kind: str, cell: Point, **details: Any) -> Actor:
        limits.ACTORS.check(len(self.actors) + 1, "The level")
        details.setdefault("room", self.room_id_at(cell))
        self.actors.append(Actor(len(self.actors), kind, cell, **details))
        return self.actors[-1]

    def add_area(self, name: str, *rects: Rect, **details: Any) -> Area:
        self.areas.append(Area(len(self.areas), name, list(rects), **details))
        return self.areas[-1]

    def drop_spare_slots(self) -> None:
        """Nearly every cell can offer a slot, which would swell the result for nothing."""
        self.slots = [slot for slot in self.slots if slot.authored or slot.used_by]
        for index, slot in enumerate(self.slots):
            slot.id = index

    def room_id_at(self, cell: Point) -> int:
        (x, y), (width, height) = cell, self.size
        return self.room_at.item(y, x) if 0 <= x < width and 0 <= y < height else -1

    def passable(self) -> Mask:
        """Where a player can stand: walkable cells that no blocking object covers."""
        free = self.walkable.copy()
        for thing in self.objects:
            if thing.blocks:
                (x, y), (across, down) = thing.cell, thing.size
                free[y : y + down, x : x + across] = False
        return free

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.header(),
            **self._records(),
            "layers": {
                name: {"legend": list(layer.legend), "cells": layer.cells.tolist()}
                for name, layer in self.layers.items()
            },
            "walkable": self.walkable.astype(np.uint8).tolist(),
            "room_at": self.room_at.tolist(),
        }

    def to_wire(self) -> dict[str, Any]:
        records = self._records()
        wire = {
            **self.header(),
            **records,
            "layers": {
                name: {"legend": list(layer.legend), "cells": layer.cells.tobytes()}
                for name, layer in self.layers.items()
            },
            "walkable": self.walkable.astype(np.uint8).tobytes(),
            "room_at": self.room_at.astype("<i4").tobytes(),
            "records_hash": hashlib.sha256(msgspec.json.encode(hashed(records))).hexdigest(),
        }
        return {**wire, "hash": _hash_of(wire)}

    def content_hash(self) -> str:
        """Equal for equal levels, however they were asked for. GDScript gives the same."""
        return str(self.to_wire()["hash"])

    def _records(self) -> dict[str, Any]:
        records = stored_fields(self, DEFAULTS)
        if isinstance(movement := self.proof == SideView.proof and self.movement, SideView):
            records["physics"] = plain(movement.physics)
        return records


def _hash_of(wire: dict[str, Any]) -> str:
    # level.gd repeats this over its own grids, which a game may have changed.
    digest = hashlib.sha256(wire["records_hash"].encode())
    for name, layer in wire["layers"].items():
        digest.update("\n".join([name, *layer["legend"]]).encode())
        digest.update(layer["cells"])
    digest.update(wire["walkable"])
    digest.update(wire["room_at"])
    return digest.hexdigest()


def _most_central(floor: Mask) -> Point:
    center_x, center_y = bounds_of(floor).center
    if floor[center_y, center_x]:
        return center_x, center_y
    ys, xs = np.divmod(np.flatnonzero(floor), floor.shape[1])
    nearest = int(np.argmin((xs - center_x) ** 2 + (ys - center_y) ** 2))
    return int(xs[nearest]), int(ys[nearest])
