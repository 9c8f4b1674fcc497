"""Guesses how a set's pieces join, how tall their walls are, and what kind of room each is."""

import re
from collections import Counter
from collections.abc import Sequence

from levelmill.importers.conversion.masks import masks_of
from levelmill.importers.conversion.words import says, spaced
from levelmill.importers.declaration.rules import property_of
from levelmill.importers.declaration.sections import Section
from levelmill.importers.furniture import furniture_cells, thicknesses
from levelmill.importers.guess.trial import Trial, most_common
from levelmill.importers.outline import THICKEST_WALL
from levelmill.model.geometry import OPPOSITE
from levelmill.model.pieces import CORRIDOR, SPAWN

_KIND_FIELD = re.compile("(room.?)?(type|category)", re.IGNORECASE)
_CORRIDOR = re.compile("hallway|corridor|passage|tunnel")
_SPAWN = re.compile(r"\b(spawn|start)(?=ing\b|room\b|\b)")
_MIN_MATED = 0.85


def guess_mating(trials: Sequence[Trial]) -> Section:
    doors = [door for each in trials for door in each.piece.connectors]
    kinds = {(door.facing, door.width) for door in doors}
    facing = [door for door in doors if any(OPPOSITE[door.facing] == side for side, _ in kinds)]
    mated = sum((OPPOSITE[door.facing], door.width) in kinds for door in facing)
    widths = Counter(door.width for door in doors)
    if mated >= _MIN_MATED * len(facing) and len(widths) <= 4:
        return {}
    narrowest = min(min(widths), 2)
    return {"mating": "overlap"} | ({"least_overlap": narrowest} if narrowest > 1 else {})


def guess_wall_height(trials: Sequence[Trial]) -> Section:
    """The usual thickness of the north walls, where that is more than the west walls'."""
    north: Counter[int] = Counter()
    west: Counter[int] = Counter()
    for drawing, rules, piece, _ in trials:
        frame = masks_of(drawing, rules, is_side_view=False).frame
        layers = [(layer.name, layer.rows[:, :2] - frame[:2]) for layer in drawing.layers]
        floor = piece.walkable | furniture_cells(piece, layers, wall_height=1)
        north.update(thicknesses(piece.occupied, floor))
        west.update(thicknesses(piece.occupied.T, floor.T))
    height, side = (max(each, key=each.__getitem__, default=1) for each in (north, west))
    return {"wall_height": height} if side < height <= THICKEST_WALL else {}


def guess_kinds(trials: Sequence[Trial]) -> Section:
    """By the field that gives a room's kind, or else by the rooms' names."""
    fields = most_common(
        key for each in trials for key in each.drawing.properties if _KIND_FIELD.fullmatch(key)
    )
    field = fields[0] if fields else "kind"
    said = [property_of(each.drawing.properties, field) for each in trials]
    kinds = most_common(each for each in said if isinstance(each, str))
    if not kinds:
        return _kinds_by_name(trials)
    ours = {kind: CORRIDOR for kind in kinds if says(kind, _CORRIDOR)}
    ours |= {kind: SPAWN for kind in kinds if says(kind, _SPAWN) and spaced(kind) != SPAWN}
    return ({"fields": {"kind": field}} if fields else {}) | ({"kinds": ours} if ours else {})


def _kinds_by_name(trials: Sequence[Trial]) -> Section:
    rooms = {}
    doors = {door.facing for each in trials for door in each.piece.connectors}
    for kind, words in ((CORRIDOR, _CORRIDOR), (SPAWN, _SPAWN)):
        for word in most_common(w for e in trials for w in words.findall(spaced(e.drawing.name))):
            fitting = [each.piece for each in trials if word in each.drawing.name.casefold()]
            # A spawn room that nothing joins would be the whole level.
            joins = all(any(OPPOSITE[d.facing] in doors for d in p.connectors) for p in fitting)
            if kind == CORRIDOR or (joins and 2 * len(fitting) <= len(trials)):
                rooms[f"*{word}*"] = {"kind": kind}
    return {"room": rooms} if rooms else {}
