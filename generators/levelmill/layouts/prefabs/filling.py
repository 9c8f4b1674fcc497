"""Fills an area with rooms, each chosen for how many placed rooms it joins."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import islice

from levelmill.layouts.prefabs.assembly import Opening, Plan
from levelmill.layouts.prefabs.attaching import Fit, Pool, attach, choose_spawn, fits_at
from levelmill.layouts.prefabs.library import ANY, Kit, Part, least_depths
from levelmill.layouts.prefabs.occupancy import Board
from levelmill.model.geometry import Mask, bounds_of
from levelmill.model.pieces import CORRIDOR
from levelmill.model.rng import Rng

_REQUIRED_FITS_COMPARED = 8
_SPAWN_PLACES_TRIED = 20_000


def hall_parts(kit: Kit) -> list[Part]:
    return [part for part in kit.rooms if part.piece.kind != CORRIDOR]


def size_module(kit: Kit) -> int:
    """The step that the sizes of all rooms are multiples of; 1 where there is none."""
    shared = kit.rules.walls == "share"
    parts = [*kit.spawns, *hall_parts(kit)]
    return math.gcd(*(side - shared for part in parts for side in part.piece.size)) or 1


def fewest_to_fill(kit: Kit, area: Mask) -> int:
    """How many of the largest rooms the area takes; 0 for a set that may stop short of its rim."""
    endless = [
        part
        for part in hall_parts(kit)
        if part.piece.weight > 0 and part.most_depth == ANY and part in least_depths(kit)
        if all(quota.most == ANY for quota in part.quotas)
    ]
    if not any(part.door_count > 2 for part in endless):
        return 0
    return int(area.sum()) // max(math.prod(part.piece.size) for part in endless)


class Filling:
    """One attempt. `patience`, from 0 to 1, is how long required rooms wait for a deep place."""

    def __init__(self, kit: Kit, area: Mask, candidates: int, rng: Rng, patience: float) -> None:
        self.plan = Plan(kit, Board(area.shape[1], area.shape[0], area))
        self._area, self._candidates, self._rng = area, candidates, rng
        self._cells, self._filled = int(area.sum()), 0
        halls = hall_parts(kit)
        self._any = Pool(kit, halls)
        allowed = {*halls, *kit.caps}  # a full citadel would have no space left for a required cap
        self._required = {
            quota: Pool(kit, (part for part in quota.parts if part in allowed), wanted=True)
            for quota in kit.quotas
            if quota.least
        }
        deepest = max((quota.least_depth for quota in self._required), default=0)
        self._due = {
            quota: patience
            * (quota.most_depth == ANY)
            * (0.7 if quota.least_depth == deepest > 0 else 0.6 * rng.fraction())
            / quota.least
            for quota in self._required
        }

    @property
    def coverage(self) -> float:
        """About the share of the area that is filled."""
        return self._filled / self._cells

    def run(self, most_rooms: int) -> bool:
        """Whether there was a place for the spawn room and every required one."""
        if not self._place_spawn():
            return False
        plan = self.plan
        queue = deque(self._rng.shuffled(plan.openings(plan.rooms)))
        while queue and len(plan.rooms) < most_rooms:
            opening = queue.popleft()
            if opening.is_free and plan.has_space(opening) and (fit := self._best_fit(opening)):
                room = attach(plan, fit)
                self._filled += _own_cells(room.part, plan.kit)
                queue += self._rng.shuffled(plan.openings([room]))
        return all(plan.counts[quota] >= quota.least for quota in self._required)

    def _place_spawn(self) -> bool:
        """On the grid of the set's module, centred in the area, so that the rim is even."""
        kit, bounds = self.plan.kit, bounds_of(self._area)
        part = choose_spawn(kit, self._rng)
        shape, module = self._rng.choice(part.shapes), size_module(kit)
        across, down = bounds.width - shape.width, bounds.height - shape.height
        xs = range(bounds.x + across % module // 2, bounds.x + across + 1, module)
        ys = range(bounds.y + down % module // 2, bounds.y + down + 1, module)
        count = len(xs) * len(ys) if min(across, down) >= 0 else 0
        first = self._rng.below(count) if count else 0
        for place in range(first, first + count, 1 + count // _SPAWN_PLACES_TRIED):
            x, y = xs[place % len(xs)], ys[place % count // len(xs)]
            if self.plan.board.fits(shape, x, y):
                self.plan.add(part, shape, x, y, 0)
                self._filled = _own_cells(part, kit)
                return True
        return False

    def _best_fit(self, opening: Opening) -> Fit | None:
        plan, rng = self.plan, self._rng
        for quota, pool in self._required.items():
            if plan.counts[quota] < quota.least and self.coverage >= self._due[quota]:
                fits = fits_at(plan, opening, pool.everything(plan, opening, rng), loops=True)
                if fit := _most_joined(islice(fits, _REQUIRED_FITS_COMPARED)):
                    return fit
        mates = self._any.draws(plan, opening, self._candidates, rng)
        return _most_joined(fits_at(plan, opening, mates, loops=True))


def _most_joined(fits: Iterable[Fit]) -> Fit | None:
    return max(fits, key=lambda fit: fit.merit, default=None)


def _own_cells(part: Part, kit: Kit) -> int:
    """A shared wall counts half."""
    shared = sum(part.piece.size) - 1 if kit.rules.walls == "share" else 0
    return max(part.shapes[0].area - shared, 1)
