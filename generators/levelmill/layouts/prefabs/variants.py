"""A prefab in one of its orientations, reduced to what a search needs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from levelmill.layouts.prefabs.piece_geometry import PieceGeometry, passage_of
from levelmill.model.geometry import OPPOSITE, STEP, Direction, Mask, Point, Rect, moved
from levelmill.model.orientation import Orientation
from levelmill.model.pieces import Connector, Piece, PieceSet


class Profile(NamedTuple):
    """All that decides whether two connectors mate. Bit 0 is the top or left lane."""

    facing: Direction
    type: str
    width: int
    lanes: int
    clear_lanes: int
    is_floor: bool  # its cells stay floor, so the door must lie in its mate


@dataclass(frozen=True, eq=False, slots=True)
class Port:
    """A usable connector, in its variant's frame."""

    connector: Connector  # as drawn
    bit: int
    rivals: int  # the bits of the ports that a door here rules out, its own among them
    x: int
    y: int
    profile: Profile
    depths: tuple[int, ...]

    def cell(self, lane: int) -> Point:
        if self.profile.facing in ("north", "south"):
            return self.x + lane, self.y
        return self.x, self.y + lane

    def passage(self, lane: int) -> list[Point]:
        """The lane's cells from the outline inward, and last the floor cell that it lands on."""
        (x, y), (dx, dy) = self.cell(lane), STEP[self.profile.facing]
        return [(x - dx * depth, y - dy * depth) for depth in range(self.depths[lane] + 1)]


class Variant:
    def __init__(
        self,
        piece: Piece,
        geometry: PieceGeometry,
        orientation: Orientation,
        rivals: dict[int, int],
        placed_as: Orientation | None = None,
    ) -> None:
        """A stretched `piece` is turned already, and `placed_as` says how from the drawn one."""
        self.piece, self.geometry, self.orientation = piece, geometry, orientation
        self.placed_as = placed_as or orientation
        self.width, self.height = piece.size[:: -1 if orientation.turns % 2 else 1]
        self.ports = tuple(self._port(index, mask) for index, mask in rivals.items())

    @cached_property
    def area(self) -> int:
        return int(self.geometry.claimed.sum())

    @cached_property
    def occupied_bits(self) -> list[int]:
        """What it adds to an Occupancy's rows."""
        grid = self.orientation.grid
        return bit_rows(grid(self.geometry.claimed), grid(self.geometry.inner))

    @cached_property
    def blocking_bits(self) -> list[int]:
        """What an Occupancy must lack: any room on its inner cells, or inner cell on its walls."""
        grid = self.orientation.grid
        return bit_rows(grid(self.geometry.inner), grid(self.geometry.claimed))

    def point(self, drawn: Point) -> Point:
        return self.orientation.point(drawn, self.piece.size)

    def rect(self, drawn: Rect) -> Rect:
        return self.orientation.rect(drawn, self.piece.size)

    def _port(self, index: int, rivals: int) -> Port:
        connector, passages = self.piece.connectors[index], self.geometry.passages[index]
        x, y, _, _ = self.rect(connector.rect)
        if len(passages) > 1 and self.point(connector.rect[:2]) != (x, y):
            passages = passages[::-1]
        profile = Profile(
            self.orientation.facing(connector.facing),
            connector.type,
            len(passages),
            sum(1 << lane for lane, passage in enumerate(passages) if passage.depth),
            sum(1 << lane for lane, passage in enumerate(passages) if passage.is_clear),
            self.geometry.is_all_connector,
        )
        return Port(connector, 1 << index, rivals, x, y, profile, tuple(n.depth for n in passages))


def variants_of(piece: Piece, geometry: PieceGeometry) -> list[Variant]:
    """One for each way that the piece may lie."""
    rivals = rivals_of(piece, geometry)
    return [Variant(piece, geometry, way, rivals) for way in orientations_of(piece)]


def orientations_of(piece: Piece) -> list[Orientation]:
    return [
        Orientation(turns, mirror)
        for mirror in (False, True)[: 1 + piece.mirror]
        for turns in sorted({turns % 4 for turns in piece.turns} or {0})
    ]


def rivals_of(piece: Piece, geometry: PieceGeometry, min_wall: Point = (1, 1)) -> dict[int, int]:
    """For each usable connector, the bits of those that a door there rules out."""
    passages = {
        index: set(passage_of(piece.connectors[index], geometry.passages[index]))
        for index, usable in enumerate(geometry.usable)
        if usable
    }
    rivals = {}
    for index, cells in passages.items():
        reach = 0 if geometry.is_all_connector else 1  # two doors never touch
        near = cells | {moved(cell, way, reach) for cell in cells for way in STEP}
        for way, (dx, _) in STEP.items() if reach else ():  # nor have a thin wall between them
            apart = range(2, min_wall[not dx] + 1)
            near |= {moved(cell, way, steps) for cell in cells for steps in apart}
        rivals[index] = sum(1 << other for other, its in passages.items() if near & its)
    return rivals


def common_lanes(host: Profile, guest: Profile, shift: int, rules: PieceSet) -> int:
    """The host's lanes that a door takes when the guest's first is `shift` along; 0 for no door."""
    if host.type != guest.type or guest.facing != OPPOSITE[host.facing]:
        return 0
    if host.is_floor and guest.is_floor:
        return 0
    if rules.mating == "equal":
        mates = not shift and host.width == guest.width and host.clear_lanes & guest.clear_lanes
        return _if_wide(host.lanes & guest.lanes, rules) if mates else 0
    lanes = host.lanes & shift_bits(guest.lanes, shift)
    is_clear = host.clear_lanes & shift_bits(guest.clear_lanes, shift)
    return _if_wide(lanes, rules) if is_clear and lanes.bit_count() >= rules.least_overlap else 0


def _if_wide(lanes: int, rules: PieceSet) -> int:
    """Unless a part of the door would be narrower than `door_width`."""
    if rules.min_door_width == 1:
        return lanes
    parts = f"{lanes:b}".replace("0", " ").split()
    return lanes if all(len(part) >= rules.min_door_width for part in parts) else 0


def bit_rows(low: Mask, high: Mask) -> list[int]:
    """Each row as one integer with two bits a cell, the leftmost cell lowest."""
    bits = np.stack([low, high], axis=2).reshape(len(low), -1)
    return [int.from_bytes(row.tobytes(), "little") for row in np.packbits(bits, 1, "little")]


def shift_bits(bits: int, shift: int) -> int:
    return bits << shift if shift >= 0 else bits >> -shift
