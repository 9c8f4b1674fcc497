"""The doors that two placed rooms can have between them."""

from collections.abc import Iterator
from typing import NamedTuple

from levelmill.layouts.graph.templates import Form, Run
from levelmill.layouts.prefabs.variants import Port, common_lanes
from levelmill.model.geometry import Rect
from levelmill.model.pieces import PieceSet
from levelmill.model.rng import Rng


class Spot(NamedTuple):
    form: Form
    x: int
    y: int

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.form.width, self.form.height)


class Doorway(NamedTuple):
    host: Port
    guest: Port
    shift: int  # from the host's first lane to the guest's
    lanes: int  # the host's
    rect: Rect  # round all that is dug

    def from_the_guest(self) -> "Doorway":
        lanes = self.lanes >> self.shift if self.shift >= 0 else self.lanes << -self.shift
        return Doorway(self.guest, self.host, -self.shift, lanes, self.rect)

    def touches(self, other: "Doorway") -> bool:
        (x, y, width, height), its = self.rect, other.rect
        across, down = (
            max(x - its.right, its.x - x - width),
            max(y - its.bottom, its.y - y - height),
        )
        return max(across, down) <= 0 and min(across, down) < 0


def doorways_between(host: Spot, guest: Spot, rules: PieceSet, rng: Rng) -> Iterator[Doorway]:
    """Those through drawn connectors come first."""
    for near in host.form.runs:
        for far in guest.form.runs:
            if near.mate is far.sort:
                dx, dy = guest.x + far.x - host.x - near.x, guest.y + far.y - host.y - near.y
                off, along = (dx, dy) if near.is_upright else (dy, dx)
                if not off and -far.places < along < near.places:
                    shift = near.lane + along - far.lane
                    for lanes in _lanes(near, far, along, rules, rng):
                        rect = _dug(host, near.port, far.port, shift, lanes, rules)
                        yield Doorway(near.port, far.port, shift, lanes, rect)


def _lanes(near: Run, far: Run, along: int, rules: PieceSet, rng: Rng) -> Iterator[int]:
    host, guest, shift = near.port.profile, far.port.profile, near.lane + along - far.lane
    if not (near.is_free or far.is_free):
        if lanes := common_lanes(host, guest, shift, rules):
            yield lanes
        return
    first, last = max(along, 0), min(along + far.places, near.places) - 1
    # The mean of two draws keeps most doors near the middle of the shared wall.
    wished = (rng.between(first, last) + rng.between(first, last) + rng.below(2)) // 2
    common = host.lanes & (guest.lanes << shift if shift >= 0 else guest.lanes >> -shift)
    for place in dict.fromkeys((wished, first, last)):
        yield ((1 << near.width) - 1) << near.lane + place & common


def _dug(host: Spot, port: Port, mate: Port, shift: int, lanes: int, rules: PieceSet) -> Rect:
    first, end = (lanes & -lanes).bit_length() - 1, lanes.bit_length()
    inward = max(port.depths[first:end]) - 1
    outward = max(mate.depths[first - shift : end - shift]) - (rules.walls == "share")
    x, y = port.cell(first)
    before = inward if port.profile.facing in ("south", "east") else outward
    if port.profile.facing in ("north", "south"):
        return Rect(host.x + x, host.y + y - before, end - first, inward + outward + 1)
    return Rect(host.x + x - before, host.y + y, inward + outward + 1, end - first)
