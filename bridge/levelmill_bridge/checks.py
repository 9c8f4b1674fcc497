"""Checks side-view levels that were made by hand, for the command line and the dock."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from levelmill.analysis.side_view import Survey, survey
from levelmill.analysis.side_view.space import Foothold
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.drawing import Drawing
from levelmill.importers.hand_made import HandMade, level_of
from levelmill.model.errors import ContentError
from levelmill.model.geometry import Point, Rect
from levelmill.model.movement import side_view_of

_CELL = re.compile(r"\((-?\d+), (-?\d+)\)")
_OBJECT = re.compile(r" \(object \d+\)")


class Check(NamedTuple):
    made: HandMade
    found: Survey

    @property
    def faults(self) -> list[str]:
        """One for each cause of missed goals, and for each trap. Cells are the map's own."""
        found = self.found
        by_cause: dict[str, list[str]] = {}
        for name, cause in found.causes.items():
            by_cause.setdefault(cause.text, []).append(name)
        faults = [f"The player can't reach {'; '.join(n)}. {text}" for text, n in by_cause.items()]
        if more := found.missed[len(found.causes) :]:
            faults.append(f"Nor can they reach {'; '.join(goal.name for goal in more)}.")
        faults += [trap.message for trap in found.traps]
        return [self.in_map(each) for each in faults or [str(found.error or "")] if each]

    def in_map(self, text: str) -> str:
        x, y = self.made.origin
        return _CELL.sub(lambda at: f"({int(at[1]) + x}, {int(at[2]) + y})", _OBJECT.sub("", text))

    def to_dict(self) -> dict[str, Any]:
        """Positions are counted from `origin`, but those in text are the map's own."""
        made, found = self.made, self.found
        leaps = [each.leap for each in (*found.causes.values(), *(t.cause for t in found.traps))]
        marks = [(goal.rect, goal.name.partition(" at ")[0], False) for goal in found.missed]
        marks += [(Rect(*leap[1], 1, 1), "", True) for leap in dict.fromkeys(leaps) if leap]
        unreached = dict.fromkeys(found.navigator.footholds).keys() - found.possible
        return {
            "name": made.name,
            "origin": made.origin,
            "start": made.level.start,
            "exit": made.level.exit,
            "notes": made.notes,
            "fault": " ".join(self.faults),
            "faults": self.faults,
            "marks": [
                {"rect": list(rect), "label": _OBJECT.sub("", label), "is_cause": is_cause}
                for rect, label, is_cause in marks
            ],
            "reached": _stretches(found.reached),
            "possible": _stretches(found.possible),
            "unreached": _stretches([f for f in found.navigator.footholds if f in unreached]),
            "traps": [
                {"cell": trap.cell, "cells": trap.cells, "message": self.in_map(trap.message)}
                for trap in found.traps
            ],
            "route": [msgspec.structs.asdict(move) for move in found.route],
        }


def _stretches(footholds: Sequence[Foothold]) -> list[list[float]]:
    return [[round(float(at), 3) for at in (*each.support, each.y)] for each in footholds]


def check_drawings(
    drawings: Sequence[Drawing],
    figures: dict[str, Any],
    rules: ImportRules,
    start: Point | None = None,
    exit: Point | None = None,
) -> Iterator[Check | ContentError]:
    """A level that can't be read leaves the others to be checked."""
    for drawing in drawings:
        try:
            movement = side_view_of(_with_tile_size(figures, drawing))
            made = level_of(drawing, movement, rules, start, exit)
        except ContentError as error:
            if len(drawings) == 1:
                raise
            yield error
        else:
            yield Check(made, survey(made.level, exits=made.exits))


def _with_tile_size(figures: dict[str, Any], drawing: Drawing) -> dict[str, Any]:
    """A game's own figures are in pixels, and the map says how many a cell has."""
    sizes = [layer.style.cell_size for layer in drawing.layers if layer.style]
    sizes = [drawing.cell_size] if drawing.cell_size else sizes
    is_in_pixels = figures.get("gravity") or max(figures.get("body") or [0]) > 4
    if not is_in_pixels or figures.get("tile_size"):
        return figures
    if not sizes or sizes[0][0] != sizes[0][1]:
        raise ContentError(f"{drawing.origin} has no square tiles to measure by. Give 'tile_size'.")
    return {**figures, "tile_size": sizes[0][0]}
