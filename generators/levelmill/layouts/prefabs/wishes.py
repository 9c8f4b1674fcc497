"""A dungeon's required rooms, and when the search turns to each."""

from levelmill.layouts.prefabs.assembly import Opening, Plan
from levelmill.layouts.prefabs.attaching import Pool
from levelmill.layouts.prefabs.kit import ANY, Quota
from levelmill.model.rng import Rng

_PATIENCE = 6  # steps in a row with no place for it, before it is put off


class Wish:
    def __init__(self, plan: Plan, quota: Quota, due: int, *, is_finale: bool) -> None:
        kit = plan.kit
        self.due = due  # the count of rooms from which it is tried
        self.is_finale = is_finale  # it takes the deepest place
        self.least_depth, self.most_depth = quota.least_depth, quota.most_depth
        self.pool = Pool(kit, (part for part in quota.parts if part in kit.rooms), wanted=True)
        self._plan, self._quota, self._disappointments = plan, quota, 0

    @property
    def missing(self) -> int:
        return max(self._quota.least - self._plan.counts[self._quota], 0)

    @property
    def hosts(self) -> Pool:
        """The rooms that it could be joined to, which matters when its connector is a rare one."""
        kit = self._plan.kit
        ports = (port for part in self.pool.parts for shape in part.shapes for port in shape.ports)
        mates = {part for port in ports for part in kit.mates(port.profile)}
        return Pool(kit, (part for part in kit.rooms if part in mates and part.door_count > 1))

    def mates_at(self, opening: Opening) -> bool:
        return not self._plan.kit.mates(opening.port.profile).keys().isdisjoint(self.pool.parts)

    def disappoint(self, count: int) -> None:
        """Looking for a place is dear, so one that finds none looks ever more seldom."""
        self._disappointments += 1
        if self._disappointments % _PATIENCE == 0:
            self.due = count + count // 2


def wishes_for(plan: Plan, rooms: int, rng: Rng) -> list[Wish]:
    """Shallow rooms are due at once, the deepest one last, and the others in between."""
    quotas = [quota for quota in plan.kit.quotas if quota.least and not quota.is_for_caps]
    deepest = max(quotas, key=lambda quota: quota.least_depth, default=None)
    wishes = []
    for quota in quotas:
        is_finale = quota is deepest and quota.least_depth > 0
        if quota.most_depth < ANY:
            due = 0
        elif is_finale:
            due = rooms - quota.least - rng.below(3)
        else:
            due = rng.between(rooms // 4, rooms * 3 // 4)
        wishes.append(Wish(plan, quota, due, is_finale=is_finale))
    return wishes
