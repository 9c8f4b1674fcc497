"""Grows a dungeon from its spawn room to an exact count of rooms."""

from collections.abc import Iterable
from itertools import chain, islice

from levelmill.layouts.prefabs.assembly import Opening, Plan
from levelmill.layouts.prefabs.attaching import Fit, Pool, attach, choose_spawn, fits_at
from levelmill.layouts.prefabs.library import ANY, Kit, Quota
from levelmill.layouts.prefabs.occupancy import Board
from levelmill.model import limits
from levelmill.model.pieces import CORRIDOR
from levelmill.model.rng import Rng

_PATIENCE = 6  # steps in a row with no place for it, before it is put off
_DRAWS = 10  # random pieces for an opening, before it is put aside
_FITS_COMPARED = 3
_OPENINGS_COMPARED = 3
_OPENINGS_FOR_A_REQUIRED_ROOM = 48
_LONGEST_CORRIDOR = 3  # in pieces
_FEW_OPENINGS = 3
_SETBACKS = 12
_LEAST_EFFORT, _EFFORT_A_ROOM = 500, 6  # in openings tried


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


class Growth:
    """One attempt. With `tidy`, a corridor is kept only if it leads somewhere."""

    def __init__(self, kit: Kit, rooms: int, rng: Rng, *, loops: bool, tidy: bool) -> None:
        side = limits.SIDE.most
        self.plan = Plan(kit, Board(side, side))
        self._target, self._rng, self._loops, self._tidy = rooms, rng, loops, tidy
        self._any = Pool(kit, kit.rooms)
        self._through = Pool(kit, (part for part in kit.rooms if part.door_count > 1))
        self._halls = Pool(kit, (part for part in kit.rooms if part.piece.kind != CORRIDOR))
        self._wishes = wishes_for(self.plan, rooms, rng)
        self._effort_left = _LEAST_EFFORT + _EFFORT_A_ROOM * rooms
        self._frontier: list[Opening] = []
        self._put_aside: list[Opening] = []
        self._deepest = 0

    def run(self) -> bool:
        """Whether the count and every required room were reached."""
        if not self._place_spawn():
            return False
        setbacks = 0
        while len(self.plan.rooms) < self._target:
            before = len(self.plan.rooms)
            if self._step():
                self._open(before)
                continue
            setbacks += 1
            if before == 1 or setbacks > _SETBACKS + before // 100 or self._effort_left < 0:
                return False
            self._take_back(self._rng.between(1, 2 + setbacks))
        return not any(wish.missing for wish in self._wishes)

    def _place_spawn(self) -> bool:
        part = choose_spawn(self.plan.kit, self._rng)
        shape, board = self._rng.choice(part.shapes), self.plan.board
        x, y = (board.width - shape.width) // 2, (board.height - shape.height) // 2
        if not board.fits(shape, x, y):
            return False
        self.plan.add(part, shape, x, y, 0)
        self._open(0)
        return True

    def _step(self) -> bool:
        """Adds a required room if one is due, or else a room that leads to one, or else any."""
        owed = [wish for wish in self._wishes if wish.missing]
        count = len(self.plan.rooms)
        left = self._target - count
        spare = left - sum(wish.missing for wish in owed)  # too low where one room meets two
        too_shallow = max([0, *(wish.least_depth - 1 - self._deepest for wish in owed)])
        due = [wish for wish in owed if wish.due <= count or spare <= too_shallow]
        due = sorted(self._rng.shuffled(due), key=lambda wish: wish.most_depth)
        if any(self._add_required(wish, left) for wish in due):
            return True
        if any(wish.missing >= left for wish in owed):
            return False
        limit = min((wish.most_depth for wish in due), default=ANY) - 2
        if too_shallow:
            pool = self._through
        elif due:
            pool = due[0].hosts
            due[0].disappoint(count)
        else:
            return self._add_ordinary(spare)
        deepest = self._deepest_first(0, limit)
        return self._add_at_any(deepest, pool, spare) or self._add_ordinary(spare)

    def _add_required(self, wish: Wish, left: int) -> bool:
        openings = self._deepest_first(wish.least_depth - 1, wish.most_depth - 1)
        if not wish.is_finale:
            openings = self._rng.shuffled(openings)
        return self._add_at_any(filter(wish.mates_at, openings), wish.pool, left)

    def _deepest_first(self, least: int, most: int) -> list[Opening]:
        openings = [
            opening
            for opening in chain(self._frontier, self._put_aside)
            if least <= opening.room.depth <= most and opening.is_free
        ]
        return sorted(openings, key=lambda opening: -opening.room.depth)

    def _add_at_any(self, openings: Iterable[Opening], pool: Pool, spare: int) -> bool:
        roomy = islice(filter(self.plan.has_space, openings), _OPENINGS_FOR_A_REQUIRED_ROOM)
        return any(self._add(opening, pool, spare, thorough=True) for opening in roomy)

    def _add_ordinary(self, spare: int) -> bool:
        """Fills in near the middle first, which keeps the level compact and makes loops."""
        while self._frontier:
            is_scarce = len(self._frontier) <= _FEW_OPENINGS and spare > 1
            opening = self._take_central()
            if opening.is_free and self.plan.has_space(opening):
                if self._add(opening, self._through if is_scarce else self._any, spare):
                    return True
                self._put_aside.append(opening)
        while self._put_aside:
            opening = self._put_aside.pop()
            if opening.is_free and self._add(opening, self._any, spare, thorough=True):
                return True
        return False

    def _take_central(self) -> Opening:
        frontier, middle = self._frontier, self.plan.board.width // 2

        def remoteness(place: int) -> int:
            room, port = frontier[place]
            return (room.x + port.x - middle) ** 2 + 2 * (room.y + port.y - middle) ** 2

        places = [self._rng.below(len(frontier)) for _ in range(_OPENINGS_COMPARED)]
        place = min(places, key=remoteness)
        frontier[place], frontier[-1] = frontier[-1], frontier[place]
        return frontier.pop()

    def _add(
        self, opening: Opening, pool: Pool, spare: int, *, thorough: bool = False, run: int = 0
    ) -> bool:
        """Adds at most `spare` rooms. `run` counts the corridors that lead up to the opening."""
        plan = self.plan
        self._effort_left -= 1
        if thorough:
            mates = pool.everything(plan, opening, self._rng)
        else:
            mates = pool.draws(plan, opening, _DRAWS, self._rng)
        fits = fits_at(plan, opening, mates, self._loops)
        best = sorted(islice(fits, _FITS_COMPARED), key=lambda fit: fit.merit, reverse=True)
        rest = islice(fits, 4 * _DRAWS) if thorough else ()
        return any(self._keep(fit, spare, run) for fit in chain(best, rest))

    def _keep(self, fit: Fit, spare: int, run: int) -> bool:
        room = attach(self.plan, fit)
        if not self._tidy or room.part.piece.kind != CORRIDOR or len(room.neighbours) > 1:
            return True
        pool = self._any if run + 1 < min(_LONGEST_CORRIDOR, spare - 1) else self._halls
        for onward in self._rng.shuffled(self.plan.openings([room])) if spare > 1 else ():
            if self.plan.has_space(onward) and self._add(onward, pool, spare - 1, run=run + 1):
                return True
        self.plan.remove_last()
        return False

    def _open(self, first: int) -> None:
        added = self.plan.rooms[first:]
        self._frontier += self.plan.openings(added)
        self._deepest = max([self._deepest, *(room.depth for room in added)])

    def _take_back(self, count: int) -> None:
        rooms = self.plan.rooms
        while len(rooms) > 1 and (
            count > 0 or (self._tidy and rooms[-1].part.piece.kind == CORRIDOR)
        ):
            self.plan.remove_last()
            count -= 1
        self._frontier, self._put_aside, self._deepest = [], [], 0
        self._open(0)
