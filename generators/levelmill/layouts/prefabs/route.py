"""Grows a dungeon route first: from the start to the exit, then its cycles, then the side rooms.

A cycle's *arm* leaves the route at one room and joins it again at the same or a later one. It grows
from both ends, and a last room bridges the gap. A *zone* is the route up to one cycle's end, with
all that hangs on it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from levelmill.layouts.prefabs import sides
from levelmill.layouts.prefabs.assembly import Opening, PlacedRoom
from levelmill.layouts.prefabs.attaching import Fit, PrefabSampler, attach, choose_spawn, fits_at
from levelmill.layouts.prefabs.bridging import bridges, leading_to
from levelmill.layouts.prefabs.growth import GrowthSearch
from levelmill.layouts.prefabs.library import Mate, Prefab, PrefabLibrary
from levelmill.layouts.prefabs.route_spec import Cycle, RouteSpec, Stop, plan_route
from levelmill.model.errors import ParameterError, listed
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Direction, Rect
from levelmill.model.pieces import CORRIDOR, SECRET, VAULT
from levelmill.model.rng import Rng
from levelmill.model.search import bfs

_DRAWS = 8
_FITS_COMPARED, _FITS_STEERED, _FITS_TO_CLOSE = 2, 5, 8
_MAX_SETBACKS, _ARM_TRIES = 8, 10
# The attempts after which a wish gives way, so that a set that can't meet it still makes a level.
_FOR_SPEED, _FOR_LOOKS, _FOR_CYCLES, _FOR_ANY_CYCLE = 6, 8, 20, 26
_SEALED = -1  # every port's bit


class RouteSearch(GrowthSearch):
    """One attempt. `route` is the only shortest way from the start to the exit."""

    def __init__(
        self,
        library: PrefabLibrary,
        rooms: int,
        rng: Rng,
        spec: RouteSpec,
        attempt: int,
        *,
        tidy: bool,
    ) -> None:
        super().__init__(library, rooms, rng, loops=False, tidy=tidy)
        self.route: list[PlacedRoom] = []
        # Some sets only make a row, and then every room must lie on the route.
        is_row = attempt > _FOR_ANY_CYCLE and attempt % 2 == 1
        self.plan = plan_route(library, spec, rooms, rng.derive("plan"), is_row=is_row)
        self.open_cycles = 0  # those that did not close
        self._spec, self._attempt = spec, attempt
        self._is_thorough = attempt >= _FOR_SPEED
        self._start_side, self._exit_side = _sides(library, spec, self.plan.stops[-1], rng)
        stops = (*spec.finale, *spec.on_route, *spec.off_route)
        named = {prefab for stop in stops if not stop.is_stand_in for prefab in stop.prefabs}
        ordinary = [prefab for prefab in library.rooms if prefab not in named] or library.rooms
        through = [p for p in ordinary if p.door_count > 1 and p.piece.kind != SECRET]
        self._any, self._through = PrefabSampler(ordinary), PrefabSampler(through)
        self._halls = PrefabSampler(p for p in ordinary if p.piece.kind != CORRIDOR)
        self._through_halls = PrefabSampler(p for p in through if p.piece.kind != CORRIDOR)
        self._themes = rng.shuffled(spec.themes)
        self._themed: dict[tuple[PrefabSampler, str], PrefabSampler] = {}

    def run(self) -> bool:
        if not super().run():
            return False
        ends = (self.route[0], self._spec.start_side), (self.route[-1], self._spec.exit_side)
        bounds = self.assembly.bounds
        return self._attempt >= _FOR_LOOKS or all(
            sides.is_in_outer_third(room.rect, bounds, side) for room, side in ends if side
        )

    def may_join(self, first: PlacedRoom, second: PlacedRoom) -> bool:
        """Whether a door between them leaves the route the shortest way."""
        to_exit = bfs(self.route[-1:], lambda room: room.neighbours)
        through = min(first.depth + to_exit[second], second.depth + to_exit[first]) + 1
        return through >= len(self.route)

    def _begin(self) -> bool:
        if not (self._place_start() and self._lay_route()):
            return False
        for room in self.route[self.plan.finale :]:
            room.ruled_out = _SEALED
        is_exact = self.assembly.library.rules.mating == "equal"  # then a try is cheap
        tries = _ARM_TRIES * (3 if self._is_thorough and is_exact else 1)
        for cycle in self.plan.cycles:
            if not any(self._add_arm(cycle, tried) for tried in range(tries)):
                self.open_cycles += 1
                is_last = self.open_cycles == len(self.plan.cycles)
                if self._attempt < (_FOR_ANY_CYCLE if is_last else _FOR_CYCLES):
                    return False
        self._kept = len(self.assembly.rooms)
        self._open(0)
        for stop in self._spec.off_route:
            sampler, before = PrefabSampler(stop.prefabs, wanted=True), len(self.assembly.rooms)
            openings = self._rng.shuffled(self._deepest_first(stop.min_depth - 1, stop.max_depth))
            if not self._add_at_any(openings, sampler, self._target - before):
                self.fault = f"No room beside the route could be '{stop.name}'."
                return False
            self._open(before)
        self._kept = len(self.assembly.rooms)
        return True

    def _place_start(self) -> bool:
        assembly, side = self.assembly, self._start_side
        prefab = choose_spawn(assembly.library, self._rng)
        variants = prefab.variants
        if side and self._spec.outer_doors[0]:
            variants = [each for each in variants if sides.outer_ports(each, side)]
            if not variants:
                self.fault = f"'{prefab.piece.name}' has no connector to the {side} for its door."
        if not self._place_spawn(prefab, self._rng.choice(variants or prefab.variants)):
            return False
        self.route.append(assembly.rooms[0])
        if side and self._spec.outer_doors[0] and not self._add_outer_door(side):
            return False
        if side:
            sides.fence(assembly, side)
        return True

    def _lay_route(self) -> bool:
        route, stops, setbacks = self.route, self.plan.stops, 0
        while len(route) < len(stops):
            if fit := self._next_on_route(len(route)):
                route.append(attach(self.assembly, fit))
                route[-1].zone = self._zone_after(route[-2])
                continue
            setbacks += 1
            if len(route) == 1 or setbacks > _MAX_SETBACKS + len(stops) // 4:
                stop, is_last = stops[len(route)], len(route) == len(stops) - 1
                where = f" on the {self._exit_side} side" if is_last and self._exit_side else ""
                door = " with a door to the outside" if where and self._spec.outer_doors[1] else ""
                what = f"'{stop.name}'" if stop else "a room"
                self.fault = f"The route found no place for {what}{where}{door}."
                return False
            for _ in range(min(self._rng.between(1, 1 + setbacks), len(route) - 1)):
                route.pop()
                self.assembly.remove_last()
        if side := self._exit_side:
            if self._spec.outer_doors[1] and not self._add_outer_door(side):
                return False
            sides.fence(self.assembly, side)
        return True

    def _add_outer_door(self, side: Direction) -> bool:
        if sides.add_outer_door(self.assembly, self.route[-1], side):
            return True
        self.fault = self.fault or f"No door to the outside found a place on the {side} side."
        return False

    def _next_on_route(self, index: int) -> Fit | None:
        stop, host = self.plan.stops[index], self.route[-1]
        is_hub = any(index in cycle[:2] for cycle in self.plan.cycles)
        if stop:
            sampler = PrefabSampler(stop.prefabs, wanted=True)
        else:
            sampler = self._after(host, is_hub or index == len(self.plan.stops) - 1)
        openings = self._onward(host)
        if any(index - 1 == cycle.join for cycle in self.plan.cycles) and self._spec.lock_side:
            openings = self._facing(openings, OPPOSITE[self._spec.lock_side])
        heading = self._heading(index)
        if heading:
            openings.sort(key=lambda each: -sides.edge(_rect_of_port(each), heading))
        is_wanted = self._can_end if index == len(self.plan.stops) - 1 else None
        fits = self._fits(
            openings, sampler, _FITS_STEERED if heading else _FITS_COMPARED, is_wanted
        )

        def score(fit: Fit) -> tuple[object, ...]:
            doors = min(fit.mate.prefab.door_count, 4) if is_hub else 0
            return *self._score(fit), doors, sides.edge(_rect_of(fit), heading) if heading else 0

        return max(fits, key=score, default=None)

    def _heading(self, index: int) -> Direction | None:
        """Away from the start's side, and then toward the exit's; with a turn if they are one."""
        start, end, done = self._start_side, self._exit_side, index / len(self.plan.stops)
        if start and done < (0.25 if start == end else 0.45):
            return OPPOSITE[start]
        if start and start == end and done < 0.55:
            return DIRECTIONS[DIRECTIONS.index(start) - 1 - 2 * (self.route[0].variant.width % 2)]
        return end if done >= 0.45 else None

    def _can_end(self, fit: Fit) -> bool:
        """Whether it is the outermost room on the exit's side, or nearly so beside the start."""
        if not (side := self._exit_side):
            return True
        rect = _rect_of(fit)
        slack = min(rect.width, rect.height) // 2 if side == self._start_side else 0
        if sides.edge(rect, side) + slack < sides.edge(self.assembly.bounds, side):
            return False
        rivals = fit.mate.port.rivals
        return not self._spec.outer_doors[1] or bool(
            sides.outer_ports(fit.mate.variant, side, rivals)
        )

    def _add_arm(self, cycle: Cycle, tried: int) -> bool:
        """Later tries leave the route at another room, and may take some of the side rooms."""
        fork, rooms, before = cycle.fork, cycle.rooms, len(self.assembly.rooms)
        if tried >= _ARM_TRIES:
            owed = sum(each.rooms for each in self.plan.cycles if each >= cycle)
            owed += sum(each.missing for each in self._required) + len(self._spec.off_route)
            rooms += self._rng.below(min(max(self._target - before - owed, 1), 4))
        if tried >= _ARM_TRIES // 2:
            first = max([0, *(each.join + 1 for each in self.plan.cycles if each < cycle)])
            fork = max(cycle.join - self._rng.below(3), first)
        if self._grow_arm([self.route[fork], self.route[cycle.join]], rooms):
            return True
        while len(self.assembly.rooms) > before:
            self.assembly.remove_last()
        return False

    def _grow_arm(self, ends: list[PlacedRoom], rooms: int) -> bool:
        for made in range(rooms - 1):
            own, left = made % 2, rooms - 2 - made
            host, other = ends[own], ends[1 - own]
            openings = self._onward(host)
            if made == 1 and self._spec.lock_side:  # the short cut
                openings = self._facing(openings, self._spec.lock_side)
            if made:
                openings.sort(key=lambda each: _apart(_rect_of_port(each), other.rect))
            count = _FITS_COMPARED if left else _FITS_TO_CLOSE
            fits = self._fits(openings, self._after(host), count)
            if not left and self._is_thorough:
                fits = self._fits_leading_to(openings, other) or fits
            fits.sort(key=self._score, reverse=True)
            if not fits:
                return False
            if left:
                ends[own] = attach(self.assembly, fits[0])
                continue
            for fit in fits:
                if self._bridge(attach(self.assembly, fit), other):
                    return True
                self.assembly.remove_last()
        return False

    def _fits_leading_to(self, openings: list[Opening], far: PlacedRoom) -> list[Fit]:
        """For sets whose few connectors seldom meet by chance."""
        assembly, fits = self.assembly, list[Fit]()
        for opening in openings:
            mates = (
                mate
                for mate in leading_to(assembly, opening, far)
                if mate.prefab in self._through.prefabs
                and assembly.allows(mate.prefab, opening.room.depth + 1)
                and self._suits(mate.prefab, [opening.room], is_last_resort=self._is_thorough)
            )
            fits += fits_at(assembly, opening, mates, loops=False)
        return self._rng.shuffled(fits)[: 3 * _FITS_TO_CLOSE]

    def _bridge(self, first: PlacedRoom, second: PlacedRoom) -> bool:
        """With a hall if it can, since the far end of an arm is where a key belongs."""
        near, far = sorted([first, second], key=lambda room: room.depth)
        allowed = self._through if self._attempt >= _FOR_LOOKS else self._through_halls
        fits = [
            fit
            for fit in bridges(self.assembly, near, far, self._rng)
            if (prefab := fit.mate.prefab) in allowed.prefabs
            and self.assembly.allows(prefab, near.depth + 1)
            and self._suits(prefab, [near, far], is_last_resort=self._is_thorough)
        ]
        if fits:
            attach(self.assembly, max(self._rng.shuffled(fits), key=self._score))
        return bool(fits)

    def _after(self, host: PlacedRoom, wants_hall: bool = False) -> PrefabSampler:
        """What can lead on from it. Corridors don't follow each other."""
        wants_hall = wants_hall or host.prefab.piece.kind == CORRIDOR
        may_choose = self._through_halls.prefabs and self._attempt < _FOR_CYCLES
        return self._through_halls if wants_hall and may_choose else self._through

    def _onward(self, room: PlacedRoom) -> list[Opening]:
        """Its free ports, with those last that lie in a wall with a door, so that it is crossed."""
        taken = {port.profile.facing for port in room.variant.ports if port.bit & room.used}
        openings = self._rng.shuffled(
            filter(self.assembly.has_space, self.assembly.openings([room]))
        )
        return sorted(openings, key=lambda opening: opening.port.profile.facing in taken)

    def _facing(self, openings: list[Opening], way: Direction) -> list[Opening]:
        right = [opening for opening in openings if opening.port.profile.facing == way]
        return right or (openings if self._attempt >= _FOR_CYCLES else [])

    def _fits(
        self,
        openings: list[Opening],
        sampler: PrefabSampler,
        count: int,
        is_wanted: Callable[[Fit], bool] | None = None,
    ) -> list[Fit]:
        """Up to `count`. Every piece is tried only if the draws find none, and that matters."""
        is_thorough = self._is_thorough or len(sampler.prefabs) <= _DRAWS
        for exhaustive in (False, True)[: 1 + is_thorough]:
            fits = chain.from_iterable(
                fits_at(self.assembly, each, self._mates(each, sampler, exhaustive), loops=False)
                for each in openings
            )
            if found := list(islice(filter(is_wanted, fits), count)):
                return found
        return []

    def _mates(self, opening: Opening, sampler: PrefabSampler, exhaustive: bool) -> Iterable[Mate]:
        """Those of the zone's theme come first, and pieces that were used already last."""
        samplers = [sampler]
        if theme := self._theme(opening.room):
            if (sampler, theme) not in self._themed:
                themed = (prefab for prefab in sampler.prefabs if theme in prefab.piece.tags)
                self._themed[sampler, theme] = PrefabSampler(themed, wanted=True)
            samplers.insert(0, self._themed[sampler, theme])

        side = self._spec.lock_side
        is_lockable = not side or bool(self._facing([opening], OPPOSITE[side]))

        def drawn(each: PrefabSampler, *, is_last_resort: bool) -> Iterator[Mate]:
            for mate in GrowthSearch._mates(self, opening, each, exhaustive):
                if mate.prefab.piece.kind == VAULT and not is_lockable:
                    continue
                if self._suits(mate.prefab, [opening.room], is_last_resort=is_last_resort):
                    yield mate

        again = drawn(sampler, is_last_resort=True) if exhaustive and self._spec.variety else ()
        return chain(*(drawn(each, is_last_resort=False) for each in samplers), again)

    def _suits(self, prefab: Prefab, hosts: list[PlacedRoom], *, is_last_resort: bool) -> bool:
        if not self._spec.variety or (is_last_resort and self._attempt >= _FOR_CYCLES):
            return True
        if prefab.piece.kind != CORRIDOR and any(host.prefab is prefab for host in hosts):
            return False
        assembly = self.assembly
        fair_share = 2 * len(assembly.rooms) // len(assembly.library.rooms)
        return is_last_resort or assembly.uses[prefab] <= fair_share

    def _score(self, fit: Fit) -> tuple[int, bool]:
        prefab = fit.mate.prefab
        uses = self.assembly.uses[prefab] if self._spec.variety else 0
        return -uses, self._theme(fit.joints[0].host.room) in prefab.piece.tags

    def _keep(self, fit: Fit, spare: int, run: int) -> bool:
        is_kept = super()._keep(fit, spare, run)
        if is_kept and fit.mate.prefab.piece.kind == SECRET:
            self.assembly.rooms[-1].ruled_out = _SEALED
        return is_kept

    def _remoteness(self, opening: Opening) -> int:
        """Side rooms spread along the route, and seldom hang on each other."""
        return len(opening.room.neighbours) + 3 * (opening.room.id >= self._kept)

    def _zone_after(self, room: PlacedRoom) -> int:
        """That of a room which is joined to this one of the route as its next."""
        return sum(cycle.join <= room.id for cycle in self.plan.cycles)

    def _theme(self, host: PlacedRoom) -> str:
        """For a room that is joined to this one."""
        if not self._themes:
            return ""
        is_laying_route = len(self.route) < len(self.plan.stops)
        zone = self._zone_after(host) if is_laying_route else host.zone
        return self._themes[zone % len(self._themes)]


def _sides(
    library: PrefabLibrary, spec: RouteSpec, last: Stop | None, rng: Rng
) -> tuple[Direction | None, Direction | None]:
    """A door to the outside needs a side, so one that its room can face is drawn."""

    def side(
        prefabs: Sequence[Prefab], given: Direction | None, taken: Direction | None
    ) -> Direction:
        facings = {port.profile.facing for prefab in prefabs for port in prefab.ports}
        if given and given not in facings:
            raise ParameterError(
                f"'outer_door' needs a connector to the {given}, but none of "
                f"{listed(prefab.piece.name for prefab in prefabs)} has one. Add one, or let them "
                "turn, or choose another side."
            )
        ways = [way for way in DIRECTIONS if way in facings and given in (None, way)]
        return rng.choice([way for way in ways if way != taken] or ways or DIRECTIONS)

    start, end = spec.start_side, spec.exit_side
    if spec.outer_doors[0]:
        start = side(library.spawns, start, end)
    if spec.outer_doors[1]:
        end = side(last.prefabs if last else library.rooms, end, start)
    return start, end


def _rect_of(fit: Fit) -> Rect:
    return Rect(fit.x, fit.y, fit.mate.variant.width, fit.mate.variant.height)


def _rect_of_port(opening: Opening) -> Rect:
    room, port = opening
    return Rect(room.x + port.x, room.y + port.y, 1, 1)


def _apart(first: Rect, second: Rect) -> int:
    (x, y), (other_x, other_y) = first.center, second.center
    return abs(x - other_x) + abs(y - other_y)
