"""Bounds on what a set can make, from which connectors mate, with no regard to space."""

from functools import lru_cache

from levelmill.layouts.prefabs.kit import ANY, Kit, Part
from levelmill.model import limits
from levelmill.model.pieces import END_CAP, SPAWN


@lru_cache(maxsize=16)
def least_depths(kit: Kit) -> dict[Part, int]:
    """A depth that each part can't lie nearer than. Parts that can't be reached are left out."""
    depths = dict.fromkeys(kit.spawns, 0)
    queue = list(kit.spawns)
    for host in queue:
        if host.piece.kind == END_CAP or (host.door_count < 2 and host not in kit.spawns):
            continue
        for profile in dict.fromkeys(port.profile for s in host.shapes for port in s.ports):
            for part in kit.mates(profile):
                depth = max(depths[host] + 1, part.least_depth)
                is_allowed = depth <= part.most_depth and part.piece.kind != SPAWN
                if is_allowed and depth < depths.get(part, ANY):
                    depths[part] = depth
                    queue.append(part)
    return depths


def fewest_rooms(kit: Kit) -> tuple[int, str]:
    """A count below which the required rooms can't all appear, and the reason."""
    quotas = [quota for quota in kit.quotas if quota.least and not quota.is_for_caps]
    depths = least_depths(kit)
    bounds = [(1, "a level has a spawn room")]
    for quota in quotas:
        depth = min((depths[part] for part in quota.parts if part in depths), default=0)
        deep = f" at a depth of {depth} or more" if depth > 1 else ""
        bounds.append((depth + quota.least, f"it needs {quota.least} of {quota.name}{deep}"))
    counted: set[Part] = set()
    apart = []
    for quota in sorted(quotas, key=lambda quota: -quota.least):
        if counted.isdisjoint(quota.parts):
            counted.update(quota.parts)
            apart.append(quota)
    names = [f"{quota.least} of {quota.name}" for quota in apart]
    spawn = ["a spawn room"] if counted.isdisjoint(kit.spawns) else []
    total = len(spawn) + sum(quota.least for quota in apart)
    bounds.append((total, f"it needs {', '.join(spawn + names)}"))
    return max(bounds, key=lambda bound: bound[0])


def most_rooms(kit: Kit) -> tuple[int, str]:
    """A count that no dungeon can pass, and the reason."""
    parts = [
        part
        for part in kit.rooms
        if part in least_depths(kit)
        and (part.piece.weight > 0 or any(quota.least for quota in part.quotas))
    ]
    doors = max(part.door_count for part in kit.spawns)
    if not parts or not doors:
        return 1, "no other room can be joined to the spawn room"
    bounds = [(limits.ROOMS.most, "that is the limit")]
    if all(part.door_count < 2 for part in parts):
        bounds.append((1 + doors, "every other room has one connector, so none leads on"))
    counts = [min((quota.most for quota in part.quotas), default=ANY) for part in parts]
    spawn = any(part not in parts for part in kit.spawns)
    bounds.append((spawn + sum(counts), "every piece has a most count"))
    bounds += [
        (1 + quota.most, f"every room counts as {quota.name}, which has a most count")
        for quota in kit.quotas
        if set(parts) <= set(quota.parts)
    ]
    return min(bounds, key=lambda bound: bound[0])
