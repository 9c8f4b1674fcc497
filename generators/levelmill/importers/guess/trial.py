"""Reads rooms by rules that are only being tried."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from levelmill.importers.conversion.door_runs import with_runs_merged
from levelmill.importers.conversion.pieces import piece_of_drawing
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.declaration.rules_toml import read_rules
from levelmill.importers.declaration.sections import Section
from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import UnusableError
from levelmill.model.errors import LevelmillError
from levelmill.model.pieces import Piece, PieceSet

_SAMPLE_SIZE = 24


class Trial(NamedTuple):
    drawing: Drawing
    rules: ImportRules
    piece: Piece
    left_out: int  # the marks that it had no place for


def sample_of(drawings: Sequence[Drawing]) -> Sequence[Drawing]:
    return drawings[:: -(-len(drawings) // _SAMPLE_SIZE)]


def rules_of(table: Section) -> ImportRules:
    return read_rules(table, ImportRules())


def pieces_by(drawings: Iterable[Drawing], table: Section, blank: PieceSet) -> list[Trial]:
    """Leaves out the rooms that fail, which the import itself reports."""
    rules, trials = rules_of(table), []
    for drawing in drawings:
        notes: list[str] = []
        with suppress(UnusableError, LevelmillError):
            piece = piece_of_drawing(drawing, rules, blank, notes)
            trials.append(Trial(drawing, rules, piece, len(notes)))
    pieces = with_runs_merged([(each.piece, rules) for each in trials])
    return [each._replace(piece=piece) for each, piece in zip(trials, pieces, strict=True)]


def most_common(names: Iterable[str]) -> list[str]:
    return [name for name, _ in Counter(names).most_common() if name]


def one_or_list(values: Sequence[object]) -> object:
    return values[0] if len(values) == 1 else list(values)
