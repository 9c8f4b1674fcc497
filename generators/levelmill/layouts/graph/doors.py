"""The doors that two placed rooms can have between them."""

from collections.abc import Iterator
from typing import NamedTuple

from levelmill.layouts.graph.templates import DoorRun, RoomTemplate
from levelmill.layouts.prefabs.assembly import PlacedRoom
from levelmill.layouts.prefabs.variants import Port, common_lanes, shift_bits
from levelmill.model.geometry import Point, Rect
from levelmill.model.pieces import PieceSet
from levelmill.model.rng import Rng


class PlacedNode(PlacedRoom):
    """A placed room whose id is its node. Its depth is set once the search has ended."""

    def __init__(self, node: int, template: RoomTemplate, x: int, y: int) -> None:
        super().__init__(node, template.prefab, template.variant, x, y, depth=0)
        self.template = template


class DoorFit(NamedTuple):
    host: Port
    guest: Port
    shift: int  # from the host's first lane to the guest's
    lanes: int  # the host's
    rect: Rect  # around all that is dug

    def reversed(self) -> "DoorFit":
        lanes = shift_bits(self.lanes, -self.shift)
        return DoorFit(self.guest, self.host, -self.shift, lanes, self.rect)

    def touches(self, other: "DoorFit", min_wall: Point) -> bool:
        """Or whether the wall between them would be too thin."""
        (x, y, width, height), its = self.rect, other.rect
        across, down = (
            max(x - its.right, its.x - x - width),
            max(y - its.bottom, its.y - y - height),
        )
        is_thin = (across < 0 and down < min_wall[1]) or (down < 0 and across < min_wall[0])
        return is_thin or (max(across, down) <= 0 and min(across, down) < 0)


def doors_between(
    host: PlacedNode, guest: PlacedNode, rules: PieceSet, rng: Rng
) -> Iterator[DoorFit]:
    """Those through drawn connectors come first."""
    for near in host.template.runs:
        for far in guest.template.runs:
            if near.mate_key is far.key:
                dx, dy = guest.x + far.x - host.x - near.x, guest.y + far.y - host.y - near.y
                off, along = (dx, dy) if near.is_upright else (dy, dx)
                if not off and -far.length < along < near.length:
                    shift = near.lane + along - far.lane
                    for lanes in _lanes(near, far, along, rules, rng):
                        rect = _dug(host, near.port, far.port, shift, lanes, rules)
                        yield DoorFit(near.port, far.port, shift, lanes, rect)


def _lanes(near: DoorRun, far: DoorRun, along: int, rules: PieceSet, rng: Rng) -> Iterator[int]:
    host, guest, shift = near.port.profile, far.port.profile, near.lane + along - far.lane
    if not (near.is_free or far.is_free):
        if lanes := common_lanes(host, guest, shift, rules):
            yield lanes
        return
    first, last = max(along, 0), min(along + far.length, near.length) - 1
    # The mean of two draws keeps most doors near the middle of the shared wall.
    preferred = (rng.between(first, last) + rng.between(first, last) + rng.below(2)) // 2
    common = host.lanes & shift_bits(guest.lanes, shift)
    for offset in dict.fromkeys((preferred, first, last)):
        yield ((1 << near.width) - 1) << near.lane + offset & common


def _dug(host: PlacedNode, port: Port, mate: Port, shift: int, lanes: int, rules: PieceSet) -> Rect:
    first, end = (lanes & -lanes).bit_length() - 1, lanes.bit_length()
    inward = max(port.depths[first:end]) - 1
    outward = max(mate.depths[first - shift : end - shift]) - (rules.walls == "share")
    x, y = port.cell(first)
    before = inward if port.profile.facing in ("south", "east") else outward
    if port.profile.facing in ("north", "south"):
        return Rect(host.x + x, host.y + y - before, end - first, inward + outward + 1)
    return Rect(host.x + x - before, host.y + y, inward + outward + 1, end - first)
