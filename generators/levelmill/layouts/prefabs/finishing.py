"""What happens to the connectors that a search leaves free. The rest stay sealed."""

from collections.abc import Callable

from levelmill.layouts.prefabs.assembly import PartialAssembly, PlacedRoom
from levelmill.layouts.prefabs.attaching import PrefabSampler, attach, fits_at
from levelmill.model.rng import Rng


def join_neighbours(
    assembly: PartialAssembly,
    may_join: Callable[[PlacedRoom, PlacedRoom], bool] = lambda _first, _second: True,
) -> None:
    """Makes a door where connectors meet, unless it is a short cut to a room that must lie deep."""
    for room in assembly.rooms:
        for joint in assembly.meetings(room.variant, room.x, room.y):
            host = joint.host.room
            is_free = joint.host.is_free and not room.ruled_out & joint.port.bit
            is_new = host is not room and host not in room.neighbours
            if is_free and is_new and host.zone == room.zone and may_join(host, room):
                depths = _depths_once_joined(host, room)
                if all(depth >= other.prefab.min_depth for other, depth in depths.items()):
                    assembly.link(joint, room)
                    for other, depth in depths.items():
                        other.depth = depth


def add_caps(assembly: PartialAssembly, rng: Rng, max_count: int | None = None) -> None:
    """Those that the set requires come even beyond `max_count`."""
    library, rooms = assembly.library, len(assembly.rooms)
    sampler = PrefabSampler(library.caps)
    quotas = [quota for quota in assembly.unmet() if quota.is_for_caps]
    for opening in rng.shuffled(assembly.openings(assembly.rooms)) if library.caps else ():
        if opening.is_free and assembly.has_space(opening):
            unmet = [PrefabSampler(q.prefabs, wanted=True) for q in quotas if assembly.lacks(q)]
            has_room = max_count is None or len(assembly.rooms) - rooms < max_count
            for each in [*unmet, *[sampler] * has_room]:
                caps = each.sample_all(assembly, opening, rng)
                if fit := next(fits_at(assembly, opening, caps, loops=False), None):
                    attach(assembly, fit)
                    break


def _depths_once_joined(first: PlacedRoom, second: PlacedRoom) -> dict[PlacedRoom, int]:
    """The rooms that a door between these two would bring nearer, and their new depths."""
    near, far = (first, second) if first.depth <= second.depth else (second, first)
    if far.depth <= near.depth + 1:
        return {}
    depths = {far: near.depth + 1}
    queue = [far]
    for room in queue:
        for other in room.neighbours:
            if other not in depths and other.depth > depths[room] + 1:
                depths[other] = depths[room] + 1
                queue.append(other)
    return depths
