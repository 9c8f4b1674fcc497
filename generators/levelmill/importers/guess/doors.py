"""Guesses how doors are marked: by the rules whose marks mostly lead into a room."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mode
from typing import NamedTuple

from levelmill.importers.conversion.connectors import are_joined
from levelmill.importers.conversion.tiles import names_of
from levelmill.importers.conversion.words import DOOR, DOOR_WORDS, WALL, says, spaced
from levelmill.importers.declaration.sections import Section
from levelmill.importers.drawing import Drawing
from levelmill.importers.guess.trial import Trial, most_common, pieces_by
from levelmill.importers.outline import THICKEST_WALL, moved_rect
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Direction
from levelmill.model.pieces import Connector, Piece, PieceSet

# These may also mean the way out of a whole level.
_OTHER_WORDS = (
    *("exit", "entr", "passage", "opening", "transition", "portal", "teleport", "warp", "link"),
    *("socket", "hallway", "sortie", "salida"),
)
_SIDES = re.compile(r"^(north|east|south|west|top|bottom|left|right|up|down|[nesw])$")
_OUTLINE = re.compile(r"\b(boundary|outline)\b")
_LETTERS = ("TRBL", "NESW", "URDL")  # clockwise from the north
_MAX_NAMES = 4

_Doors = dict[str, list[Connector]]  # by each room's origin


class _Tried(NamedTuple):
    rule: Section
    doors: _Doors  # those that lead to a floor
    misses: int

    @property
    def found(self) -> int:
        return sum(map(len, self.doors.values()))


def guess_outline(drawings: Sequence[Drawing]) -> Section:
    """Only if each room has one."""

    def rules_in(drawing: Drawing) -> Iterator[Section]:
        for mark in drawing.marks:
            if mark.shape == "polygon":
                yield from ({"name": n} for n in (mark.name, mark.type) if says(n, _OUTLINE))
                labels = ((k, v) for k, v in mark.properties.items() if isinstance(v, str))
                yield from ({"property": {k: v}} for k, v in labels if says(v, _OUTLINE))

    first, *others = (list(rules_in(each)) for each in drawings)
    shared = [rule for rule in first if all(rule in own for own in others)]
    return {"outline": shared[0]} if shared else {}


def guess_doors(drawings: Sequence[Drawing], table: Section, blank: PieceSet) -> Section:
    def attempt(*rules: Section) -> _Tried:
        trials = pieces_by(drawings, table | {"doors": list(rules)}, blank)
        doors = {each.drawing.origin: _leading_in(each.piece) for each in trials}
        misses = sum(_misses(each, doors[each.drawing.origin]) for each in trials)
        return _Tried(rules[0] if rules else {}, doors, misses)

    if attempt().found:  # they have the standard marks
        return {}
    chosen: list[Section] = []
    known: _Doors = {}
    for candidates, min_new in _candidates(drawings, known):
        tried = [attempt(rule | {"width": "auto"}) for rule in candidates]
        for each in sorted(tried, key=lambda each: each.misses - 2 * each.found):
            if each.found >= each.misses and _count_new(each.doors, known) >= min_new:
                plain = {key: value for key, value in each.rule.items() if key != "width"}
                chosen.append(plain if attempt(plain).doors == each.doors else each.rule)
                known |= attempt(*chosen).doors
    gaps = attempt(_letters(drawings) or {"gaps": True})
    is_lacking = bool(_unmet_sides(known)) or 2 * _rooms_with(known) <= len(drawings)
    helped = sum(bool(_count_new({room: own}, known)) for room, own in gaps.doors.items())
    if is_lacking and 3 * helped >= len(drawings):
        chosen.append(gaps.rule)
        known = attempt(*chosen).doors
    if 3 * _rooms_with(known) < len(drawings):
        sizes = [n for each in pieces_by(drawings, table, blank) for n in each.piece.size]
        is_even = 2 * sum(size % 2 for size in sizes) < len(sizes)
        return {"doors": [_middle(True, 1 + is_even)]}
    doors = [door for own in known.values() for door in own]
    unmet = _unmet_sides(known)
    # As where doors are drawn only in the north walls, and lead on by a change of scene.
    if len(drawings) > 1 and 2 * sum(OPPOSITE[door.facing] in unmet for door in doors) > len(doors):
        chosen.append(_middle(unmet, mode(door.width for door in doors)))
    return {"doors": chosen}


def _middle(sides: object, width: int) -> Section:
    return {"middle": sides} | ({"width": width} if width > 1 else {})


def _unmet_sides(doors: _Doors) -> list[Direction]:
    """Those on which many doors would need a mate, and hardly any lies."""
    counts = Counter(door.facing for own in doors.values() for door in own)
    return [side for side in DIRECTIONS if counts[OPPOSITE[side]] > 4 * counts[side]]


def _candidates(drawings: Sequence[Drawing], known: _Doors) -> Iterator[tuple[list[Section], int]]:
    """Ever less likely rules, each with the count of doors that it must add to the known ones."""
    yield [rule for word in DOOR_WORDS for rule in _by_name(drawings, word, is_sure=True)], 1
    others = [rule for word in _OTHER_WORDS for rule in _by_name(drawings, word, is_sure=False)]
    yield others, max(len(drawings) // 3, 1) if _rooms_with(known) else 1
    if not _rooms_with(known):
        yield list(_by_property(drawings)), 1
    if not _rooms_with(known):
        marks = [mark for each in drawings for mark in each.marks if not mark.collides]
        points = [mark for mark in marks if mark.shape == "point" or "Area" in mark.type]
        sides = most_common(mark.name for mark in points if says(mark.name, _SIDES))
        has_lines = any(mark.shape == "line" for mark in marks)
        yield [{"name": sides}] * bool(sides) + [{"shape": "line"}] * has_lines, 2


def _by_name(drawings: Sequence[Drawing], word: str, is_sure: bool) -> Iterator[Section]:
    def with_word(names: Sequence[str]) -> list[str]:
        found = (name for name in most_common(names) if word in spaced(name))
        return [n for n in found if (says(n, DOOR) or not is_sure) and not says(n, WALL)]

    marks = [mark for each in drawings for mark in each.marks]
    layers = [layer for each in drawings for layer in each.layers]
    tiles = [name for layer in layers for each in layer.traits for name in names_of(each)]
    classes = with_word([*(mark.type for mark in marks), *tiles])
    yield from ({"name": name} for name in classes[:_MAX_NAMES])
    if names := [*with_word([mark.name for mark in marks]), *classes]:
        is_first = all(name.casefold().startswith(word) for name in names)
        yield {"name": f"{word}*" if is_first else f"*{word}*"}
    parents = [mark.parent for mark in marks] + [n for layer in layers for n in layer.names]
    yield from [{"layer": f"*{word}*"}] * (len(with_word(parents)) > 1)
    yield from ({"layer": name} for name in with_word(parents)[:_MAX_NAMES])
    if scenes := with_word([str(mark.properties.get("scene", "")) for mark in marks]):
        yield {"property": {"scene": scenes[0] if len(scenes) == 1 else f"*{word}*"}}


def _by_property(drawings: Sequence[Drawing]) -> Iterator[Section]:
    described = [mark.properties for each in drawings for mark in each.marks]
    described += [t.properties for each in drawings for layer in each.layers for t in layer.traits]
    words = re.compile("|".join([DOOR.pattern, *_OTHER_WORDS]))
    pairs = [pair for properties in described for pair in properties.items() if pair[1]]
    labels = dict.fromkeys((k, v) for k, v in pairs if isinstance(v, str) and says(v, words))
    yield from ({"property": {key: value}} for key, value in list(labels)[:_MAX_NAMES])
    keys = most_common(key for key, _ in pairs if says(key, words))
    yield from ({"property": key} for key in keys[:_MAX_NAMES])


def _letters(drawings: Sequence[Drawing]) -> Section:
    """For rooms that are named after their open sides, as hall_LR is."""
    paths = ["/".join([*each.ancestors, each.name]) for each in drawings]
    words = [re.findall("(?<![A-Za-z])[A-Z]{1,4}(?![A-Za-z])", path) for path in paths]
    for letters in _LETTERS:
        fitting = [[word for word in own if set(word) <= set(letters)] for own in words]
        has_several = any(len(word) > 1 for own in fitting for word in own)
        if has_several and 2 * sum(map(bool, fitting)) > len(drawings):
            return {"letters": dict(zip(letters, DIRECTIONS, strict=True))}
    return {}


def _leading_in(piece: Piece) -> list[Connector]:
    def leads_in(door: Connector) -> bool:
        rows = (moved_rect(door.rect, door.facing, -depth) for depth in range(1, THICKEST_WALL + 1))
        return any(piece.walkable[row.slices].any() for row in rows)

    return [door._replace(origin="", nodes=()) for door in piece.connectors if leads_in(door)]


def _misses(trial: Trial, doors: list[Connector]) -> int:
    return trial.left_out + len(trial.piece.connectors) - len(doors)


def _count_new(doors: _Doors, known: _Doors) -> int:
    return sum(
        not any(are_joined(door, other) for other in known.get(origin, ()))
        for origin, own in doors.items()
        for door in own
    )


def _rooms_with(doors: _Doors) -> int:
    return sum(map(bool, doors.values()))
