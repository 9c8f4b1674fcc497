"""Counts and numbers the ways to take one option from each slot, without listing them.

Dynamic programming: slots are filled one by one, and the choices so far reduce to a small state, so
prefixes that share a state are counted together. Options with equal rules are one group.
"""

import bisect
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from levelmill.model.errors import LimitError

MAX_STEPS = 1_000_000


class TagRules(NamedTuple):
    """Sets of tags, one bit each. What an option needs or bans must be, or not be, on another."""

    has: int
    needs: int
    bans: int


class _Node(NamedTuple):
    """The ways to finish from one state. Branch i holds the numbers from starts[i] on."""

    ways: int
    starts: list[int]
    branches: list[tuple[list[int], "_Node"]]


_Groups: TypeAlias = dict[TagRules, list[int]]
# Of the choices so far: the tags that they have, still need and ban. A plain tuple is quicker.
_State: TypeAlias = tuple[int, int, int]
_Move: TypeAlias = tuple[list[int], _State]
_Moves: TypeAlias = dict[_State, list[_Move]]
_NOTHING = TagRules(0, 0, 0)


class Combinations:
    def __init__(self, slots: Sequence[Sequence[TagRules]], subject: str) -> None:
        self._order = _filling_order([_union(slot) for slot in slots])
        self._root = _count(_explore([slots[index] for index in self._order], subject))
        self.count = self._root.ways

    def at(self, number: int) -> list[int]:
        """The option for each slot. Every number below `count` gives another valid choice."""
        chosen, node = [0] * len(self._order), self._root
        for index in self._order:
            branch = bisect.bisect_right(node.starts, number) - 1
            number -= node.starts[branch]
            options, node = node.branches[branch]
            option, number = divmod(number, node.ways)
            chosen[index] = options[option]
        return chosen


def _filling_order(slots: Sequence[TagRules]) -> list[int]:
    """Each time, the slot that leaves the fewest tags to remember."""
    order: list[int] = []
    left = list(range(len(slots)))

    def open_tags(index: int) -> int:
        done = _union([slots[each] for each in (*order, index)])
        rest = _union([slots[each] for each in left if each != index])
        return sum(tags.bit_count() for tags in _relevant_to(rest, done))

    while left:
        order.append(min(left, key=open_tags))
        left.remove(order[-1])
    return order


def _explore(slots: Sequence[Sequence[TagRules]], subject: str) -> list[_Moves]:
    """For each slot, where each group leads from each state that can come before it."""
    unions = [_union(slot) for slot in slots]
    states: list[_State] = [_NOTHING]
    layers, steps = [], 0
    for index, slot in enumerate(slots):
        groups = _grouped(slot, _union(unions[:index] + unions[index + 1 :]))
        steps += len(states) * len(groups)
        if steps > MAX_STEPS:
            raise LimitError(
                f"Counting {subject} is over the limit of {MAX_STEPS:,} steps. "
                "Use fewer different tags in 'requires' and 'excludes', or each on fewer slots."
            )
        rest = _union(unions[index + 1 :])
        layers.append({state: _moves(state, groups, rest) for state in states})
        states = list({after: None for moves in layers[-1].values() for _, after in moves})
    return layers


def _moves(state: _State, groups: _Groups, rest: TagRules) -> list[_Move]:
    had, needed, banned = state
    asked_later, offered_later = rest.needs | rest.bans, rest.has
    moves = []
    for (has, needs, bans), options in groups.items():
        still_needed = (needed & ~has) | (needs & ~had)
        if not (has & banned or bans & had or still_needed & ~offered_later):
            after = ((had | has) & asked_later, still_needed, (banned | bans) & offered_later)
            moves.append((options, after))
    return moves


def _count(layers: Sequence[_Moves]) -> _Node:
    nodes: dict[_State, _Node] = {_NOTHING: _Node(1, [], [])}
    for layer in reversed(layers):
        later, nodes = nodes, {}
        for state, moves in layer.items():
            ways, starts, branches = 0, [], []
            for options, after in moves:
                if (node := later[after]).ways:
                    starts.append(ways)
                    branches.append((options, node))
                    ways += len(options) * node.ways
            nodes[state] = _Node(ways, starts, branches)
    return nodes[_NOTHING]


def _grouped(slot: Sequence[TagRules], others: TagRules) -> _Groups:
    groups: _Groups = {}
    for option, rules in enumerate(slot):
        # A need that no other slot can meet is kept, since it rules its option out.
        key = _relevant_to(others, rules)._replace(needs=rules.needs)
        groups.setdefault(key, []).append(option)
    return groups


def _relevant_to(others: TagRules, rules: TagRules) -> TagRules:
    asked = others.needs | others.bans
    return TagRules(rules.has & asked, rules.needs & others.has, rules.bans & others.has)


def _union(many: Sequence[TagRules]) -> TagRules:
    return TagRules(*(reduce(or_, tags) for tags in zip(_NOTHING, *many, strict=True)))
