"""Chooses each lock's kind, colour and keys.

Keys that are used up can't strand the player, since each door's own key lies no later than the
door: wherever the player has got to, they have been offered a key for every door that they met.
That holds only for locks of one door. Behind several, a key may lie past a door that the player
left shut, so such a lock never uses its key up.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from levelmill.content.locks import LockKind
from levelmill.model.level import Level
from levelmill.model.records import Lock
from levelmill.model.rng import Rng
from levelmill.steps.locks.applying import add_lock, add_lock_area, opener
from levelmill.steps.locks.key_names import names_and_colors
from levelmill.steps.locks.key_placement import PendingObject
from levelmill.steps.locks.placement import Gate, LockPlan
from levelmill.steps.locks.sites import LockSites

_SHARED_KEY_CHANCE = 0.25
_KEPT_KEY_COLOR = "gold"


class LockAssigner:
    """Takes the progress gates first, in order, and then the treasure gates."""

    def __init__(
        self,
        sites: LockSites,
        plan: LockPlan,
        kinds: Sequence[LockKind],
        rng: Rng,
        storeys: Sequence[Level] = (),
    ) -> None:
        """Keys are carried between storeys, so none is named like one of the other `storeys`."""
        self.openers: list[PendingObject] = []
        self.kept_keys: list[int] = []  # the locks whose kind uses keys up, but which could not
        self._level: Level = sites.spaces.level
        self._sites, self._plan, self._kinds, self._rng = sites, plan, kinds, rng
        self._chain: list[tuple[LockKind, Lock]] = []
        self._uses: Counter[str] = Counter()
        self._earlier = {gift for thing in self._level.objects for gift in thing.gives}
        self._earlier.update(need for lock in self._level.locks for need in lock.needs)
        others = (lock for each in storeys for lock in each.locks if not lock.consumes)
        self._earlier.update(need for lock in others for need in lock.needs)

    def lock(self, gate: Gate) -> Lock:
        if shared := self._key_to_share(gate):
            kind, ahead = shared
            color = ahead.data.get("color", "")
            return add_lock(self._level, kind, gate.role, gate.doors, ahead.needs, color)
        kind = self._choose_kind(gate)
        if kind.consumes and len(gate.doors) > 1:
            kind = replace(kind, consumes=False, colors=kind.colors or (_KEPT_KEY_COLOR,))
            self.kept_keys.append(len(self._level.locks))
        needs, color = self._needs(kind, gate)
        lock = add_lock(self._level, kind, gate.role, gate.doors, needs, color)
        for gift in needs:
            self.openers.append(opener(kind, color, gift, self._plan.rooms_for_key(gate)))
        if kind.area:
            spaces = (space for space, depth in gate.beyond.items() if depth <= kind.area_depth)
            rooms = [room.id for space in spaces for room in self._sites.rooms_in.get(space, ())]
            add_lock_area(self._level, lock, kind.area, rooms)
        if gate.role == "progress":
            self._chain.append((kind, lock))
        return lock

    def _key_to_share(self, gate: Gate) -> tuple[LockKind, Lock] | None:
        """Now and then, the key to the next zone also opens a treasure room before it."""
        may_share = gate.role == "treasure" and not self._plan.single_doors
        if may_share and self._plan.shares_keys and gate.zone < len(self._chain):
            kind, _ = ahead = self._chain[gate.zone]
            is_plain = "treasure" in kind.roles and not kind.consumes and not kind.area
            if is_plain and self._rng.chance(_SHARED_KEY_CHANCE):
                return ahead
        return None

    def _choose_kind(self, gate: Gate) -> LockKind:
        """A kind grows rarer with each use, so that a level mixes them."""
        allowed = [kind for kind in self._kinds if gate.role in kind.roles]
        kinds = [kind for kind in allowed if self._suits(kind, gate)] or allowed
        weights = [kind.weight / (1 + 7 * self._uses[kind.kind]) for kind in kinds]
        kind = self._rng.weighted(kinds, weights)
        self._uses[kind.kind] += 1
        return kind

    def _suits(self, kind: LockKind, gate: Gate) -> bool:
        if not kind.consumes:
            return kind.least_count <= max(self._plan.side_rooms(gate), 1)
        return len(gate.doors) == 1 and kind.opener not in self._needs_passed(gate)

    def _needs_passed(self, gate: Gate) -> set[str]:
        """What a treasure room may not ask for: the keys of the progress locks before it."""
        passed = self._chain[: gate.zone] if gate.role == "treasure" else []
        return {need for _, lock in passed for need in lock.needs}

    def _needs(self, kind: LockKind, gate: Gate) -> tuple[list[str], str]:
        max_count = min(kind.most_count or 0, self._plan.side_rooms(gate))
        pieces = self._rng.between(kind.least_count, max(max_count, kind.least_count))
        taken = self._earlier | self._needs_passed(gate)
        # Keys that are used up fit each other's locks; no other key does.
        rivals = [lock for lock in self._level.locks if not (lock.consumes and kind.consumes)]
        taken.update(need for lock in rivals for need in lock.needs)
        options = (
            (_numbered_keys(name, pieces, kind), color, name) for name, color in self._names(kind)
        )
        return next((n, c) for n, c, name in options if taken.isdisjoint([*n, name, f"{name}_a"]))

    def _names(self, kind: LockKind) -> Iterator[tuple[str, str]]:
        """Colours that the level lacks come first."""
        used = Counter(lock.data.get("color") for lock in self._level.locks)
        return names_and_colors(kind, sorted(kind.colors, key=used.__getitem__))


def _numbered_keys(name: str, pieces: int, kind: LockKind) -> list[str]:
    if pieces == 1 or kind.consumes:
        return [name] * pieces
    return [f"{name}_{letter}" for letter in "abcdefghijkl"[:pieces]]
