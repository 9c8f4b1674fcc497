"""Finds the pieces that join two placed rooms, which closes a loop on no grid.

For each kind of port, a table holds where the other ports of every mate would lie. So the pieces
that span a gap are looked up, and not searched for.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly, PlacedRoom
from levelmill.layouts.prefabs.attaching import Fit, fits_at
from levelmill.layouts.prefabs.library import Mate, PrefabLibrary
from levelmill.layouts.prefabs.variants import Port, Profile
from levelmill.model.geometry import OPPOSITE, Direction, Rect
from levelmill.model.rng import Rng

_MAX_SLIDING = 40

_Spans: TypeAlias = dict[tuple[int, int, Direction], list[Mate]]


def bridges(
    assembly: PartialAssembly, near: PlacedRoom, far: PlacedRoom, rng: Rng
) -> Iterator[Fit]:
    """Each has a door to both rooms, and to no other."""
    targets = assembly.openings([far])
    for opening in assembly.openings([near]):
        for fit in fits_at(assembly, opening, _mates(assembly, opening, targets, rng), loops=True):
            if joints := [joint for joint in fit.joints if joint.host.room is far]:
                yield fit._replace(joints=[fit.joints[0], *joints])


def leading_to(assembly: PartialAssembly, opening: Opening, far: PlacedRoom) -> Iterator[Mate]:
    """Every mate from which one more piece could reach that room, if nothing is in the way."""
    library, (room, port) = assembly.library, opening
    targets = assembly.openings([far]) if library.rules.mating == "equal" else []
    for mates in library.mates(port.profile).values() if targets else ():
        for mate in mates:
            x, y = room.x + port.x + mate.dx, room.y + port.y + mate.dy
            onward = (each for each in mate.variant.ports if not each.bit & mate.port.rivals)
            if any(any(_spanning(library, each, x, y, targets)) for each in onward):
                yield mate


def _mates(
    assembly: PartialAssembly, opening: Opening, targets: list[Opening], rng: Rng
) -> Iterator[Mate]:
    library, (room, port) = assembly.library, opening
    if library.rules.mating == "equal":
        return _spanning(library, port, room.x, room.y, targets)
    # Ports that slide have too many positions for a table. Many of those that reach will meet.
    x, y = room.x + port.x, room.y + port.y
    fronts = [
        (other.x + cell_x + gap_x - x, other.y + cell_y + gap_y - y)
        for other, its in targets
        for gap_x, gap_y in [library.gap(its.profile)]
        for cell_x, cell_y in [its.cell(its.profile.width // 2)]
    ]
    reaching = [
        mate
        for mates in library.mates(port.profile).values()
        for mate in mates
        if any(map(Rect(mate.dx, mate.dy, mate.variant.width, mate.variant.height).holds, fronts))
    ]
    return iter(rng.shuffled(reaching)[:_MAX_SLIDING])


def _spanning(
    library: PrefabLibrary, port: Port, x: int, y: int, targets: list[Opening]
) -> Iterator[Mate]:
    """The mates of this port, of a room at (x, y), that would meet one of the targets."""
    spans = _spans(library, port.profile)
    for other, its_port in targets:
        gap_x, gap_y = library.gap(its_port.profile)
        dx = other.x + its_port.x + gap_x - x - port.x
        dy = other.y + its_port.y + gap_y - y - port.y
        yield from spans.get((dx, dy, OPPOSITE[its_port.profile.facing]), ())


@lru_cache(maxsize=64)
def _spans(library: PrefabLibrary, host: Profile) -> _Spans:
    """By the offset from the host's port to another port of the mate, and that one's facing."""
    spans: _Spans = {}
    for mates in library.mates(host).values():
        for mate in mates:
            for port in mate.variant.ports:
                if not port.bit & mate.port.rivals:
                    key = mate.dx + port.x, mate.dy + port.y, port.profile.facing
                    spans.setdefault(key, []).append(mate)
    return spans
