"""From a set of pieces to a kit that is known to be worth a search."""

from dataclasses import replace
from functools import lru_cache

from levelmill.layouts.prefabs.feasibility import faults_of
from levelmill.layouts.prefabs.kit import Kit, kit_for
from levelmill.layouts.prefabs.pockets import rules_for_try
from levelmill.model.errors import ContentError
from levelmill.model.generator import Job
from levelmill.model.pieces import PieceSet, Requirement

_MOST_WARNINGS = 10


def checked_kit(piece_set: PieceSet, job: Job) -> Kit:
    """Raises the set's errors, and passes its warnings on."""
    kit = kit_for(piece_set)
    if any(fault.level == "error" for fault in faults_of(kit)):
        raise ContentError(with_faults(f"The set {piece_set.name} can't make a level.", kit))
    for warning in _shortened([*piece_set.warnings, *(f.message for f in faults_of(kit))]):
        job.warn(warning)
    return kit_for(rules_for_try(piece_set, job.is_retry))


def with_faults(problem: str, kit: Kit) -> str:
    """A set's flaws are the likeliest causes of a failure, and a failure carries no warnings."""
    faults = [*(fault.message for fault in faults_of(kit)), *kit.rules.warnings]
    return "\n".join([problem, *_shortened(faults)])


@lru_cache(maxsize=8)
def without_least_counts(kit: Kit, kept: tuple[Requirement, ...] = ()) -> Kit:
    required = (r if r in kept else r._replace(least_count=0) for r in kit.rules.required)
    return kit_for(replace(kit.rules, required=tuple(required)))


def _shortened(messages: list[str]) -> list[str]:
    if (more := len(messages) - _MOST_WARNINGS) > 0:
        return [*messages[:_MOST_WARNINGS], f"`levelmill import` lists {more} more."]
    return messages
