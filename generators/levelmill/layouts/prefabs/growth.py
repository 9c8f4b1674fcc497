"""Grows a dungeon from its spawn room to an exact count: a random search with backtracking."""

from collections.abc import Iterable
from itertools import chain, islice

from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly, PlacedRoom
from levelmill.layouts.prefabs.attaching import Fit, PrefabSampler, attach, choose_spawn, fits_at
from levelmill.layouts.prefabs.library import UNLIMITED, Mate, Prefab, PrefabLibrary, Quota
from levelmill.layouts.prefabs.occupancy import Occupancy
from levelmill.layouts.prefabs.variants import Variant
from levelmill.model import limits
from levelmill.model.pieces import CORRIDOR
from levelmill.model.rng import Rng

_FAILURES_PER_BACK_OFF = 6  # failed steps before a required room is postponed
_DRAWS = 10  # random pieces for an opening, before it is deferred
_FITS_COMPARED = 3
_OPENINGS_COMPARED = 3
_OPENINGS_FOR_A_REQUIRED_ROOM = 48
_LONGEST_CORRIDOR = 3  # in pieces
_FEW_OPENINGS = 3
_MAX_BACKTRACKS = 12
_MIN_EFFORT, _EFFORT_A_ROOM = 500, 6  # in openings tried


class RequiredRoom:
    """A quota that the dungeon must meet, and when the search turns to it."""

    def __init__(
        self, assembly: PartialAssembly, quota: Quota, due: int, *, is_deepest: bool
    ) -> None:
        library = assembly.library
        self.due = due  # the count of rooms from which it is tried
        self.is_deepest = is_deepest  # it takes the deepest free port
        self.min_depth, self.max_depth = quota.min_depth, quota.max_depth
        self.sampler = PrefabSampler((p for p in quota.prefabs if p in library.rooms), wanted=True)
        self._assembly, self._quota, self._failures = assembly, quota, 0

    @property
    def missing(self) -> int:
        return self._assembly.lacks(self._quota)

    @property
    def hosts(self) -> PrefabSampler:
        """The rooms that it could be joined to, which matters when its connector is a rare one."""
        library = self._assembly.library
        mates = {mate for prefab in self.sampler.prefabs for mate in library.guests(prefab)}
        return PrefabSampler(p for p in library.rooms if p in mates and p.door_count > 1)

    def mates_at(self, opening: Opening) -> bool:
        mates = self._assembly.library.mates(opening.port.profile)
        return not mates.keys().isdisjoint(self.sampler.prefabs)

    def back_off(self, count: int) -> None:
        """Placement search is expensive, so back off after repeated failures."""
        self._failures += 1
        if self._failures % _FAILURES_PER_BACK_OFF == 0:
            self.due = count + count // 2


def _required_rooms(assembly: PartialAssembly, rooms: int, rng: Rng) -> list[RequiredRoom]:
    """Shallow rooms are due at once, the deepest one last, and the others in between."""
    quotas = assembly.library.required
    deepest = max(quotas, key=lambda quota: quota.min_depth, default=None)
    required_rooms = []
    for quota in quotas:
        is_deepest = quota is deepest and quota.min_depth > 0
        if quota.max_depth < UNLIMITED:
            due = 0
        elif is_deepest:
            due = rooms - quota.min_count - rng.below(3)
        else:
            due = rng.between(rooms // 4, rooms * 3 // 4)
        required_rooms.append(RequiredRoom(assembly, quota, due, is_deepest=is_deepest))
    return required_rooms


class GrowthSearch:
    """One attempt. With `tidy`, a corridor is kept only if it leads somewhere."""

    def __init__(
        self, library: PrefabLibrary, rooms: int, rng: Rng, *, loops: bool, tidy: bool
    ) -> None:
        side = limits.SIDE.max
        self.assembly = PartialAssembly(library, Occupancy(side, side))
        self.fault = ""  # why it failed, if the assembly does not show that
        self._target, self._rng, self._loops, self._tidy = rooms, rng, loops, tidy
        self._any = PrefabSampler(library.rooms)
        self._through = PrefabSampler(prefab for prefab in library.rooms if prefab.door_count > 1)
        self._halls = PrefabSampler(library.halls)
        self._required = _required_rooms(self.assembly, rooms, rng)
        self._effort_left = _MIN_EFFORT + _EFFORT_A_ROOM * rooms
        self._frontier: list[Opening] = []
        self._deferred: list[Opening] = []
        self._deepest = 0
        self._kept = 1  # the first rooms, which backtracking leaves alone

    def run(self) -> bool:
        """Whether the count and every required room were reached."""
        if not self._begin():
            return False
        backtracks = 0
        while len(self.assembly.rooms) < self._target:
            before = len(self.assembly.rooms)
            if self._step():
                self._open(before)
                continue
            backtracks += 1
            is_spent = backtracks > _MAX_BACKTRACKS + before // 100 or self._effort_left < 0
            if before == self._kept or is_spent:
                return False
            self._backtrack(self._rng.between(1, 2 + backtracks))
        return not any(required.missing for required in self._required)

    def may_join(self, first: PlacedRoom, second: PlacedRoom) -> bool:
        """Whether two rooms whose connectors happen to meet may get a door."""
        return True

    def _begin(self) -> bool:
        prefab = choose_spawn(self.assembly.library, self._rng)
        if not self._place_spawn(prefab, self._rng.choice(prefab.variants)):
            return False
        self._open(0)
        return True

    def _place_spawn(self, prefab: Prefab, variant: Variant) -> bool:
        occupancy = self.assembly.occupancy
        x, y = (occupancy.width - variant.width) // 2, (occupancy.height - variant.height) // 2
        if not occupancy.fits(variant, x, y):
            return False
        self.assembly.add(prefab, variant, x, y, 0)
        return True

    def _step(self) -> bool:
        """Adds a required room if one is due, or else a room that leads to one, or else any."""
        unmet = [required for required in self._required if required.missing]
        count = len(self.assembly.rooms)
        left = self._target - count
        spare = left - sum(each.missing for each in unmet)  # too low where one room meets two
        too_shallow = max([0, *(required.min_depth - 1 - self._deepest for required in unmet)])
        due = [required for required in unmet if required.due <= count or spare <= too_shallow]
        due = sorted(self._rng.shuffled(due), key=lambda required: required.max_depth)
        if any(self._add_required(required, left) for required in due):
            return True
        if any(required.missing >= left for required in unmet):
            return False
        limit = min((required.max_depth for required in due), default=UNLIMITED) - 2
        if too_shallow:
            sampler = self._through
        elif due:
            sampler = due[0].hosts
            due[0].back_off(count)
        else:
            return self._add_ordinary(spare)
        deepest = self._deepest_first(0, limit)
        return self._add_at_any(deepest, sampler, spare) or self._add_ordinary(spare)

    def _add_required(self, required: RequiredRoom, left: int) -> bool:
        openings = self._deepest_first(required.min_depth - 1, required.max_depth - 1)
        if not required.is_deepest:
            openings = self._rng.shuffled(openings)
        return self._add_at_any(filter(required.mates_at, openings), required.sampler, left)

    def _deepest_first(self, min_depth: int, max_depth: int) -> list[Opening]:
        openings = [
            opening
            for opening in chain(self._frontier, self._deferred)
            if min_depth <= opening.room.depth <= max_depth and opening.is_free
        ]
        return sorted(openings, key=lambda opening: -opening.room.depth)

    def _add_at_any(self, openings: Iterable[Opening], sampler: PrefabSampler, spare: int) -> bool:
        tried = islice(filter(self.assembly.has_space, openings), _OPENINGS_FOR_A_REQUIRED_ROOM)
        return any(self._add(opening, sampler, spare, exhaustive=True) for opening in tried)

    def _add_ordinary(self, spare: int) -> bool:
        """Fills in near the middle first, which keeps the level compact and makes loops."""
        while self._frontier:
            is_scarce = len(self._frontier) <= _FEW_OPENINGS and spare > 1
            opening = self._take_central()
            if opening.is_free and self.assembly.has_space(opening):
                if self._add(opening, self._through if is_scarce else self._any, spare):
                    return True
                self._deferred.append(opening)
        while self._deferred:
            opening = self._deferred.pop()
            if opening.is_free and self._add(opening, self._any, spare, exhaustive=True):
                return True
        return False

    def _take_central(self) -> Opening:
        frontier = self._frontier
        indices = [self._rng.below(len(frontier)) for _ in range(_OPENINGS_COMPARED)]
        index = min(indices, key=lambda index: self._remoteness(frontier[index]))
        frontier[index], frontier[-1] = frontier[-1], frontier[index]
        return frontier.pop()

    def _remoteness(self, opening: Opening) -> int:
        (room, port), middle = opening, self.assembly.occupancy.width // 2
        return (room.x + port.x - middle) ** 2 + 2 * (room.y + port.y - middle) ** 2

    def _add(
        self,
        opening: Opening,
        sampler: PrefabSampler,
        spare: int,
        *,
        exhaustive: bool = False,
        run: int = 0,
    ) -> bool:
        """Adds at most `spare` rooms. `run` counts the corridors that lead up to the opening."""
        self._effort_left -= 1
        mates = self._mates(opening, sampler, exhaustive)
        fits = fits_at(self.assembly, opening, mates, self._loops)
        best = sorted(islice(fits, _FITS_COMPARED), key=self._score, reverse=True)
        rest = islice(fits, 4 * _DRAWS) if exhaustive else ()
        return any(self._keep(fit, spare, run) for fit in chain(best, rest))

    def _mates(self, opening: Opening, sampler: PrefabSampler, exhaustive: bool) -> Iterable[Mate]:
        if exhaustive:
            return sampler.sample_all(self.assembly, opening, self._rng)
        return sampler.sample(self.assembly, opening, _DRAWS, self._rng)

    def _score(self, fit: Fit) -> tuple[int, bool]:
        return fit.score

    def _keep(self, fit: Fit, spare: int, run: int) -> bool:
        assembly = self.assembly
        room = attach(assembly, fit)
        if not self._tidy or room.prefab.piece.kind != CORRIDOR or len(room.neighbours) > 1:
            return True
        sampler = self._any if run + 1 < min(_LONGEST_CORRIDOR, spare - 1) else self._halls
        for onward in self._rng.shuffled(assembly.openings([room])) if spare > 1 else ():
            if assembly.has_space(onward) and self._add(onward, sampler, spare - 1, run=run + 1):
                return True
        assembly.remove_last()
        return False

    def _open(self, first: int) -> None:
        added = self.assembly.rooms[first:]
        self._frontier += self.assembly.openings(added)
        self._deepest = max([self._deepest, *(room.depth for room in added)])

    def _backtrack(self, count: int) -> None:
        rooms = self.assembly.rooms
        while len(rooms) > self._kept and (
            count > 0 or (self._tidy and rooms[-1].prefab.piece.kind == CORRIDOR)
        ):
            self.assembly.remove_last()
            count -= 1
        self._frontier, self._deferred, self._deepest = [], [], 0
        self._open(0)
