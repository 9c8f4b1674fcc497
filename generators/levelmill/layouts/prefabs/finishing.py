"""What happens to the connectors that a search leaves free. The rest stay sealed."""

from levelmill.layouts.prefabs.assembly import Placed, Plan
from levelmill.layouts.prefabs.attaching import Pool, attach, fits_at
from levelmill.model.rng import Rng


def join_neighbours(plan: Plan) -> None:
    """Makes a door where connectors meet, unless it is a short cut to a room that must lie deep."""
    for room in plan.rooms:
        for joint in plan.meetings(room.shape, room.x, room.y):
            host = joint.host.room
            is_free = joint.host.is_free and not room.ruled_out & joint.port.bit
            if is_free and host is not room and host not in room.neighbours:
                depths = _depths_once_joined(host, room)
                if all(depth >= other.part.least_depth for other, depth in depths.items()):
                    plan.link(joint, room)
                    for other, depth in depths.items():
                        other.depth = depth


def add_caps(plan: Plan, rng: Rng) -> None:
    kit = plan.kit
    pool = Pool(kit, kit.caps)
    owed = [quota for quota in plan.unmet() if quota.is_for_caps]
    for opening in rng.shuffled(plan.openings(plan.rooms)) if kit.caps else ():
        if opening.is_free and plan.has_space(opening):
            owed = [quota for quota in owed if plan.counts[quota] < quota.least]
            for each in [*(Pool(kit, quota.parts, wanted=True) for quota in owed), pool]:
                caps = each.everything(plan, opening, rng)
                if fit := next(fits_at(plan, opening, caps, loops=False), None):
                    attach(plan, fit)
                    break


def _depths_once_joined(first: Placed, second: Placed) -> dict[Placed, int]:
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
