"""The spaces of side-view rooms that rock cuts off from their room's main space.

A seed's first try takes the rooms as painted, and stands unless it uses a pocket. Later tries
seal every pocket. So a pocket in one room changes only the levels that it would have spoilt.
"""

from dataclasses import replace
from functools import lru_cache

from levelmill.model.pieces import PieceSet


def rules_for_try(rules: PieceSet, is_retry: bool) -> PieceSet:
    return rules if is_retry or rules.movement.walks else _with_open_pockets(rules)


@lru_cache(maxsize=16)
def _with_open_pockets(rules: PieceSet) -> PieceSet:
    return replace(rules, seals_pockets=False)
