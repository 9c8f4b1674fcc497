"""Reads doors that were marked cell by cell as one door each."""

from collections.abc import Sequence
from dataclasses import replace

from levelmill.importers.conversion.connectors import are_joined, merged
from levelmill.importers.declaration.rules import ImportRules, MarkRule
from levelmill.importers.outline import covers
from levelmill.model.geometry import OPPOSITE
from levelmill.model.pieces import Connector, Piece

_LONGEST_SHUT_RUN = 4  # more marks along a wall are places to choose from


def with_runs_merged(rooms: Sequence[tuple[Piece, ImportRules]]) -> list[Piece]:
    """Marks that touch may also be alternatives, which the doors that they must meet reveal."""
    runs = [_runs(piece) for piece, _ in rooms]
    widths = {(run[0].facing, sum(c.width for c in run)) for own in runs for run in own}

    def is_one_door(run: list[Connector], piece: Piece, rules: ImportRules) -> bool:
        wishes = {rule.merges for rule in rules.doors if isinstance(rule, MarkRule)}
        if len(run) == 1 or None not in wishes or len(wishes) > 1:
            return True in wishes
        facing = OPPOSITE[run[0].facing]
        meets_single = (facing, 1) in widths and (facing, len(run)) not in widths
        is_open = covers(piece.walkable, merged(run).rect)
        return not meets_single and (is_open or len(run) <= _LONGEST_SHUT_RUN)

    pieces = []
    for (piece, rules), own in zip(rooms, runs, strict=True):
        whole = [run for run in own if len(run) > 1 and is_one_door(run, piece, rules)]
        kept = [each for each in piece.connectors if not any(each in run for run in whole)]
        connectors = tuple(sorted([*kept, *map(merged, whole)]))
        pieces.append(replace(piece, connectors=connectors) if whole else piece)
    return pieces


def _runs(piece: Piece) -> list[list[Connector]]:
    """Its connectors, with those of one cell that touch in one list."""
    runs: list[list[Connector]] = []
    for connector in piece.connectors:
        before = (
            run
            for run in runs
            if run[-1].width == connector.width == 1
            and run[-1].type == connector.type
            and are_joined(run[-1], connector)
        )
        if run := next(before, None):
            run.append(connector)
        else:
            runs.append([connector])
    return runs
