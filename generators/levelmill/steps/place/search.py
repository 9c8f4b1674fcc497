"""Backtracking over slots, pruned by bipartite matching. A set of slots is a bitmask."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

# What each request may no longer take once this request has this slot, the slot itself included.
RuledOut: TypeAlias = Callable[[int, int], Sequence[int]]
# The slot that this request tries next, out of these.
Pick: TypeAlias = Callable[[int, int], int]


class Outcome(NamedTuple):
    chosen: list[list[int]] | None
    gave_up: bool = False  # if not, a `chosen` of None proves that there is no way


class _Choice(NamedTuple):
    request: int
    slot: int
    options: list[int]  # as they were before it


def search(
    options: Sequence[int], counts: Sequence[int], ruled_out: RuledOut, pick: Pick, tries: int
) -> Outcome:
    """Keeps a slot only if a matching of the rest remains, and steps back at most `tries` times.

    Taking back the very last choice costs no try. Where no slot rules out another that is all it
    ever does, so there it can't give up.
    """
    left, needs = list(options), list(counts)
    choices: list[_Choice] = []
    is_fresh = False
    while any(needs):
        if has_matching(left, needs):
            waiting = (request for request, need in enumerate(needs) if need)
            request = min(waiting, key=lambda each: left[each].bit_count() - needs[each])
            choices.append(_Choice(request, pick(request, left[request]), left))
            gone = ruled_out(request, choices[-1].slot)
            left = [slots & ~lost for slots, lost in zip(left, gone, strict=True)]
            needs[request] -= 1
            is_fresh = True
        elif choices and tries:
            request, slot, left = choices.pop()
            left[request] &= ~(1 << slot)
            needs[request] += 1
            tries -= not is_fresh
            is_fresh = False
        else:
            return Outcome(None, gave_up=bool(choices))
    chosen: list[list[int]] = [[] for _ in counts]
    for choice in choices:
        chosen[choice.request].append(choice.slot)
    return Outcome(chosen)


def has_matching(options: Sequence[int], needs: Sequence[int]) -> bool:
    """Whether every request can have its slots with none shared, found by augmenting paths."""
    held, taken, total = [0] * len(needs), 0, sum(needs)
    for request, need in enumerate(needs):
        size = options[request].bit_count()
        if size < need:
            return False
        # A request with a slot for every need of all can always be served last.
        for _ in range(need if size < total else 0):
            if not (gained := _augment(request, options, held, taken)):
                return False
            taken |= gained
    return True


def _augment(request: int, options: Sequence[int], held: list[int], taken: int) -> int:
    """Gets the request one more slot, moving others along. Gives the free slot that was used."""
    asked_by = {request: request}
    queue = [request]
    for here in queue:
        if free := options[here] & ~taken:
            held[here] |= free & -free
            giver = here
            while giver != request:
                wanted = held[giver] & options[asked_by[giver]]
                held[giver] ^= wanted & -wanted
                giver = asked_by[giver]
                held[giver] |= wanted & -wanted
            return free & -free
        for other, slots in enumerate(held):
            if other not in asked_by and slots & options[here]:
                asked_by[other] = here
                queue.append(other)
    return 0
