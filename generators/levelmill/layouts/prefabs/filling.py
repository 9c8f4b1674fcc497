"""Fills an area greedily and breadth first, preferring the prefab that joins most rooms."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import islice

from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly
from levelmill.layouts.prefabs.attaching import Fit, PrefabSampler, attach, choose_spawn, fits_at
from levelmill.layouts.prefabs.library import UNLIMITED, Prefab, PrefabLibrary, min_depths
from levelmill.layouts.prefabs.occupancy import Occupancy
from levelmill.model.geometry import Mask, Point, bounds_of
from levelmill.model.rng import Rng

_REQUIRED_FITS_COMPARED = 8
_SPAWN_POSITIONS_TRIED = 20_000


def size_module(library: PrefabLibrary) -> int:
    """The step that the sizes of all rooms are multiples of; 1 where there is none."""
    shared = library.rules.walls == "share"
    prefabs = [*library.spawns, *library.halls]
    return math.gcd(*(side - shared for prefab in prefabs for side in prefab.piece.size)) or 1


def _module_sizes(library: PrefabLibrary) -> Point:
    """Across and down, which differ once the rooms are stretched."""
    if not library.rules.is_stretched:
        return size_module(library), size_module(library)
    shared = library.rules.walls == "share"
    variants = [each for prefab in (*library.spawns, *library.halls) for each in prefab.variants]
    across = math.gcd(*(variant.width - shared for variant in variants))
    return across or 1, math.gcd(*(variant.height - shared for variant in variants)) or 1


def min_rooms_to_fill(library: PrefabLibrary, area: Mask) -> int:
    """How many of the largest rooms the area takes; 0 for a set that may stop short of its rim."""
    endless = [
        prefab
        for prefab in library.halls
        if prefab.piece.weight > 0 and prefab in min_depths(library)
        if prefab.max_depth == UNLIMITED and all(q.max_count == UNLIMITED for q in prefab.quotas)
    ]
    if not any(prefab.door_count > 2 for prefab in endless):
        return 0
    return int(area.sum()) // max(math.prod(prefab.variants[0].piece.size) for prefab in endless)


class FillSearch:
    """One attempt. `patience`, from 0 to 1, is how long required rooms wait for a deep port."""

    def __init__(
        self, library: PrefabLibrary, area: Mask, candidates: int, rng: Rng, patience: float
    ) -> None:
        self.assembly = PartialAssembly(library, Occupancy(area.shape[1], area.shape[0], area))
        self._area, self._candidates, self._rng = area, candidates, rng
        self._cells, self._filled = int(area.sum()), 0
        self._any = PrefabSampler(library.halls)
        # A full citadel would have no space left for a required cap.
        allowed = {*library.halls, *library.caps}
        self._required = {
            quota: PrefabSampler((each for each in quota.prefabs if each in allowed), wanted=True)
            for quota in library.quotas
            if quota.min_count
        }
        deepest = max((quota.min_depth for quota in self._required), default=0)
        self._due = {
            quota: patience
            * (quota.max_depth == UNLIMITED)
            * (0.7 if quota.min_depth == deepest > 0 else 0.6 * rng.fraction())
            / quota.min_count
            for quota in self._required
        }

    @property
    def coverage(self) -> float:
        """About the share of the area that is filled."""
        return self._filled / self._cells

    def run(self, max_rooms: int) -> bool:
        """Whether there was a place for the spawn room and every required one."""
        if not self._place_spawn():
            return False
        assembly = self.assembly
        queue = deque(self._rng.shuffled(assembly.openings(assembly.rooms)))
        while queue and len(assembly.rooms) < max_rooms:
            opening = queue.popleft()
            if opening.is_free and assembly.has_space(opening) and (fit := self._best_fit(opening)):
                room = attach(assembly, fit)
                self._filled += _own_cells(room.prefab, assembly.library)
                queue += self._rng.shuffled(assembly.openings([room]))
        return not assembly.unmet()

    def _place_spawn(self) -> bool:
        """On the grid of the set's module, centred in the area, so that the rim is even."""
        library, bounds = self.assembly.library, bounds_of(self._area)
        prefab = choose_spawn(library, self._rng)
        variant, (wide, tall) = self._rng.choice(prefab.variants), _module_sizes(library)
        across, down = bounds.width - variant.width, bounds.height - variant.height
        xs = range(bounds.x + across % wide // 2, bounds.x + across + 1, wide)
        ys = range(bounds.y + down % tall // 2, bounds.y + down + 1, tall)
        count = len(xs) * len(ys) if min(across, down) >= 0 else 0
        first = self._rng.below(count) if count else 0
        for index in range(first, first + count, 1 + count // _SPAWN_POSITIONS_TRIED):
            x, y = xs[index % len(xs)], ys[index % count // len(xs)]
            if self.assembly.occupancy.fits(variant, x, y):
                self.assembly.add(prefab, variant, x, y, 0)
                self._filled = _own_cells(prefab, library)
                return True
        return False

    def _best_fit(self, opening: Opening) -> Fit | None:
        assembly, rng = self.assembly, self._rng
        for quota, sampler in self._required.items():
            if assembly.lacks(quota) and self.coverage >= self._due[quota]:
                mates = sampler.sample_all(assembly, opening, rng)
                fits = fits_at(assembly, opening, mates, loops=True)
                if fit := _most_joined(islice(fits, _REQUIRED_FITS_COMPARED)):
                    return fit
        mates = self._any.sample(assembly, opening, self._candidates, rng)
        return _most_joined(fits_at(assembly, opening, mates, loops=True))


def _most_joined(fits: Iterable[Fit]) -> Fit | None:
    return max(fits, key=lambda fit: fit.score, default=None)


def _own_cells(prefab: Prefab, library: PrefabLibrary) -> int:
    """A shared wall counts half."""
    shared = sum(prefab.variants[0].piece.size) - 1 if library.rules.walls == "share" else 0
    return max(prefab.variants[0].area - shared, 1)
