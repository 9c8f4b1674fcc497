"""Chooses slots for requests. If the required ones can be placed at all, they are."""

from collections.abc import Sequence
from functools import cache, cached_property

from levelmill.model.level import Level
from levelmill.model.records import Slot
from levelmill.model.rng import Rng
from levelmill.steps.choosing import random_order
from levelmill.steps.place.candidates import Allowed, SlotCandidates
from levelmill.steps.place.floor_masks import without_unusable
from levelmill.steps.place.requests import SlotRequest, SlotShortageError
from levelmill.steps.place.search import Outcome, search

__all__ = ["SlotRequest", "SlotShortageError", "fill", "fill_what_fits"]

_TRIES_FOR_REQUIRED = 10_000
_TRIES_OTHERWISE = 100
_WORK_OF_GIVING_UP = 3000  # so that few layouts are tried after a search this long


def fill(
    level: Level, requests: Sequence[SlotRequest], rng: Rng, allowed: Allowed | None = None
) -> list[list[Slot]]:
    """The slots for each request, now marked as used. `allowed(request, slot)` can veto one."""
    matcher = _SlotMatcher(level, requests, rng, allowed)
    min_counts = [request.least_count for request in requests]
    wanted = [rng.between(r.least_count, max(r.least_count, r.most_count or 0)) for r in requests]
    chosen = matcher.attempt(wanted, _TRIES_OTHERWISE)
    if chosen is None:
        required = matcher.attempt(min_counts, _TRIES_FOR_REQUIRED)
        if required is None:
            raise _shortage(matcher, requests)
        chosen = matcher.raised(required, wanted)
    return _marked(requests, chosen)


def fill_what_fits(
    level: Level, requests: Sequence[SlotRequest], rng: Rng, allowed: Allowed | None = None
) -> list[list[Slot]]:
    """Up to each request's least count, for a caller that has another plan for the rest."""
    matcher = _SlotMatcher(level, requests, rng, allowed)
    options = matcher.shuffled.options
    wanted = [min(r.least_count, own.bit_count()) for r, own in zip(requests, options, strict=True)]
    chosen = matcher.attempt(wanted, _TRIES_OTHERWISE)
    return _marked(requests, chosen or matcher.raised([[] for _ in requests], wanted))


def _marked(requests: Sequence[SlotRequest], chosen: list[list[Slot]]) -> list[list[Slot]]:
    for request, slots in zip(requests, chosen, strict=True):
        for slot in slots:
            slot.used_by = request.name
    return chosen


class _SlotMatcher:
    def __init__(
        self, level: Level, requests: Sequence[SlotRequest], rng: Rng, allowed: Allowed | None
    ) -> None:
        self._level, self._requests, self._rng, self._allowed = level, requests, rng, allowed
        types = {name for request in requests for name in request.all_types}
        free = [slot for slot in level.slots if slot.type in types and not slot.used_by]
        if all(request.rooms is not None for request in requests):
            rooms = {room for request in requests for room in request.rooms or ()}
            free = [slot for slot in free if slot.room in rooms]
        self._free = without_unusable(level, free)
        order = random_order(len(self._free), rng).tolist()
        self.shuffled = SlotCandidates(
            level, [self._free[each] for each in order], requests, allowed
        )
        self.gave_up = False

    @cached_property
    def _in_rows(self) -> SlotCandidates:
        """Spaced things pack far more tightly row by row than at random."""
        slots = sorted(self._free, key=lambda slot: slot.cell[::-1])
        return SlotCandidates(self._level, slots, self._requests, self._allowed)

    def attempt(self, counts: Sequence[int], tries: int) -> list[list[Slot]] | None:
        candidates = self.shuffled
        outcome = self._search(candidates, counts, _TRIES_OTHERWISE)
        if outcome.gave_up:
            candidates = self._in_rows
            outcome = self._search(candidates, counts, tries)
        self.gave_up |= outcome.gave_up and tries == _TRIES_FOR_REQUIRED
        if outcome.chosen is None:
            return None
        return [[candidates.slots[slot] for slot in slots] for slots in outcome.chosen]

    def raised(
        self, chosen: list[list[Slot]], wanted: Sequence[int], tries: int = _TRIES_OTHERWISE
    ) -> list[list[Slot]]:
        """Brings each request as near to its wanted count as it can get, by priority."""
        for request in sorted(range(len(wanted)), key=lambda each: -self._requests[each].priority):
            counts, max_count = [len(slots) for slots in chosen], wanted[request]
            while len(chosen[request]) < max_count:
                counts[request] = (len(chosen[request]) + max_count + 1) // 2
                if (better := self.attempt(counts, tries)) is None:
                    max_count = counts[request] - 1
                else:
                    chosen = better
        return chosen

    def _search(self, candidates: SlotCandidates, counts: Sequence[int], tries: int) -> Outcome:
        def pick(request: int, slots: int) -> int:
            # A type is drawn first, or the few tables would never win against the many floor cells.
            own = self._requests[request]
            types = [name for name in own.all_types if slots & candidates.of_type[name]]
            usual = [name for name in types if name in own.slot_types]
            slots &= candidates.of_type[self._rng.choice(usual or types[:1])]
            return (slots & -slots).bit_length() - 1

        return search(candidates.options, counts, cache(candidates.ruled_out), pick, tries)


def _shortage(matcher: _SlotMatcher, requests: Sequence[SlotRequest]) -> SlotShortageError:
    min_counts = [request.least_count for request in requests]
    tries = _TRIES_OTHERWISE if matcher.gave_up else _TRIES_FOR_REQUIRED
    placed = matcher.raised([[] for _ in requests], min_counts, tries)
    causes = [
        f"'{request.name}' is short of {short} {' or '.join(request.all_types)} "
        f"slot{'s' * (short > 1)}: it needs {request.least_count}, and {len(slots)} "
        f"of the {options.bit_count()} that suit it could be used."
        for request, slots, options in zip(requests, placed, matcher.shuffled.options, strict=True)
        if (short := request.least_count - len(slots))
    ]
    if matcher.gave_up:
        causes.append(f"The search for a tighter fit ended after {_TRIES_FOR_REQUIRED:,} tries.")
    causes.append("Lower 'least_count' or 'spacing', or allow more slot types, rooms or depths.")
    error = SlotShortageError(" ".join(causes)).short(sum(map(len, placed)), sum(min_counts))
    error.work = matcher.gave_up * _WORK_OF_GIVING_UP
    return error
