"""Guesses how doors are marked: by the rules whose marks mostly lead into a room."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import grown
from levelmill.analysis.regions import label_regions
from levelmill.importers.conversion.connectors import are_joined
from levelmill.importers.conversion.masks import masks_of
from levelmill.importers.conversion.tiles import names_of, top_tiles
from levelmill.importers.conversion.words import DOOR, DOOR_WORDS, WALL, says, spaced
from levelmill.importers.declaration.sections import Section
from levelmill.importers.drawing import Drawing
from levelmill.importers.guess.trial import Trial, most_common, pieces_by
from levelmill.importers.outline import THICKEST_WALL, enclosed_floor, moved_rect, rim_of
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Direction, Mask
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


def guess_outline(drawings: Sequence[Drawing], table: Section, blank: PieceSet) -> Section:
    """A mark that each room has, or else their floors, where most lie deep in other tiles."""

    def rules_in(drawing: Drawing) -> Iterator[Section]:
        for mark in drawing.marks:
            if mark.shape == "polygon":
                yield from ({"name": n} for n in (mark.name, mark.type) if says(n, _OUTLINE))
                labels = ((k, v) for k, v in mark.properties.items() if isinstance(v, str))
                yield from ({"property": {k: v}} for k, v in labels if says(v, _OUTLINE))

    first, *others = (list(rules_in(each)) for each in drawings)
    shared = [rule for rule in first if all(rule in own for own in others)]
    if shared:
        return {"outline": shared[0]}
    deep = sum(_lies_deep(each.piece) for each in pieces_by(drawings, table, blank))
    return {"outline": "floor"} if 2 * deep > len(drawings) and blank.movement.walks else {}


def _lies_deep(piece: Piece) -> bool:
    floor = enclosed_floor(piece.occupied, piece.walkable)
    near = grown(rim_of(piece.occupied), THICKEST_WALL)
    return bool(20 * floor.sum() > piece.occupied.sum() and not (floor & near).any())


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
    # An opening at a map's corner is only where its author stopped painting.
    corners = sum(any(d.rect[:2] == (0, 0) for d in own) for own in gaps.doors.values())
    is_shut = gaps.found <= gaps.misses or 2 * corners > len(drawings)
    if is_shut and not _rooms_with(known) and (by_tiles := _by_tiles(drawings, table, blank)):
        return by_tiles
    if blank.movement.walks:
        sound = attempt(gaps.rule | {"to_floor": True})
        gaps = sound if 0 < sound.found + sound.misses < gaps.found + gaps.misses else gaps
    is_lacking = bool(_unmet_sides(known)) or 2 * _rooms_with(known) <= len(drawings)
    helped = sum(bool(_count_new({room: own}, known)) for room, own in gaps.doors.items())
    if is_lacking and 3 * helped >= len(drawings):
        # A mark that often lies off the outline adds nothing to the openings that it lies in.
        tried = [attempt(rule) for rule in chosen]
        chosen = [e.rule for e in tried if not e.misses or _count_new(e.doors, gaps.doors)]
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
    many = [side for side in DIRECTIONS if 5 * counts[OPPOSITE[side]] >= counts.total()]
    return [side for side in many if counts[OPPOSITE[side]] > 4 * counts[side]]


def _by_tiles(drawings: Sequence[Drawing], table: Section, blank: PieceSet) -> Section:
    """Nameless tiles that many rooms have, each in a short stretch or two of its outer wall."""
    rooms: Counter[str] = Counter()
    elsewhere: Counter[str] = Counter()
    for drawing, rules, piece, _ in pieces_by(drawings, table, blank):
        frame = masks_of(drawing, rules, not blank.movement.walks).frame
        tiles, names = top_tiles(drawing.layers, frame)
        inner = piece.occupied & ~rim_of(piece.occupied)
        for index in np.unique(tiles[tiles > 0]).tolist():
            own = tiles == index
            is_door = not (own & inner).any() and _is_few(own)
            (rooms if is_door else elsewhere)[names[index]] += 1
    least = max(len(drawings) / 5, 2)
    found = sorted(
        name for name, count in rooms.items() if count >= max(least, 4 * elsewhere[name])
    )
    rule = {"tiles": table.get("tiles", {}) | {"door": found}}
    doors = {
        e.drawing.origin: _leading_in(e.piece) for e in pieces_by(drawings, table | rule, blank)
    }
    return rule if 3 * _rooms_with(doors) > 2 * len(drawings) and not _unmet_sides(doors) else {}


def _is_few(cells: Mask) -> bool:
    """Unlike a wall's own tile, it fills no side from corner to corner."""
    sides = cells[0], cells[-1], cells[:, 0], cells[:, -1]
    return label_regions(cells)[1] <= 4 and all(each.sum() < len(each) - 2 for each in sides)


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
