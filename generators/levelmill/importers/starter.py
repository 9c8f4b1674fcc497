"""Guesses a first declaration from what the rooms hold, for an author to correct."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from levelmill.importers.conversion.masks import masks_of
from levelmill.importers.declaration.reader import read_declaration
from levelmill.importers.declaration.rules import property_of
from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import UnusableError
from levelmill.model.errors import LevelmillError
from levelmill.model.geometry import Mask

_DOOR = re.compile("door|exit|entrance|gate|connect", re.IGNORECASE)
_WALL = re.compile(r"wall|solid|collision|\bcol\b", re.IGNORECASE)
_KIND = re.compile("(room.?)?(type|category)", re.IGNORECASE)
_CORRIDOR = re.compile("hallway|corridor|passage|tunnel", re.IGNORECASE)
_LETTERS = {"LRTB": "west east north south", "WENS": "west east north south"}
_MAX_NAMES_SHOWN = 8
_TALLEST = 4


def starter_declaration(files: Sequence[str], drawings: Sequence[Drawing]) -> str:
    rooms = f"rooms = [{', '.join(map(_quoted, files))}]"
    rules = ["", "[doors]", *_doors(drawings), "", *_solid(drawings)]
    height = _guess_wall_height(drawings, "\n".join([rooms, *rules]))
    lines = [
        rooms,
        'walls = "abut"  # or "share", if two rooms have one wall between them',
        *[f"wall_height = {height}  # the rows of a wall that faces south"] * (height > 1),
        '# For side-view rooms, add proof = "doors" and mating = "overlap".',
        *rules,
        *_kinds(drawings),
    ]
    return "\n".join(lines) + "\n"


def _kinds(drawings: Sequence[Drawing]) -> list[str]:
    """Corridors are known by the field that gives a room's kind, or else by their names."""
    fields = _most_common(
        key for each in drawings for key in each.properties if _KIND.fullmatch(key)
    )
    lines = ["", "[fields]", f"kind = {_quoted(fields[0])}"] if fields else []
    field = fields[0] if fields else "kind"
    kinds = _most_common(str(property_of(each.properties, field) or "") for each in drawings)
    if not kinds:
        words = (word.lower() for each in drawings for word in _CORRIDOR.findall(each.name))
        for word in _most_common(words):
            lines += ["", f'[room."*{word}*"]', 'kind = "corridor"']
    elif corridors := [kind for kind in kinds if _CORRIDOR.search(kind)]:
        lines += ["", "[kinds]", *(f'{_quoted(kind)} = "corridor"' for kind in corridors)]
    return lines


def _doors(drawings: Sequence[Drawing]) -> list[str]:
    marks = [mark for each in drawings for mark in each.marks]
    if types := _most_common(mark.type for mark in marks if _DOOR.search(mark.type)):
        return [f"name = {_quoted(types[0])}"]
    names = _most_common(re.sub(r"[\s_]*\d+$", "", mark.name or mark.type) for mark in marks)
    if door := next(filter(_DOOR.search, names), None):
        return [f"name = {_quoted(door + '*')}"]
    for key, value in (entry for mark in marks for entry in mark.properties.items()):
        if isinstance(value, str) and _DOOR.match(value):
            return [f"property = {{ {_quoted(key)} = {_quoted(value)} }}"]
    words = {word for each in drawings for word in re.findall("[A-Za-z]{2,}", _path_of(each))}
    for letters, sides in _LETTERS.items():
        if any(set(word) <= set(letters) for word in words):
            pairs = (f'{key} = "{side}"' for key, side in zip(letters, sides.split(), strict=True))
            return [f"letters = {{ {', '.join(pairs)} }}"]
    others = [f"# Or name = one of {_listed(names)}."] if names else []
    return ["gaps = true  # every opening in the outer wall", *others]


def _solid(drawings: Sequence[Drawing]) -> list[str]:
    layers = [layer for each in drawings for layer in each.layers]
    traits = [one for layer in layers for one in layer.traits]
    if any(one.physics for one in traits):
        return ["[solid]", "physics = true"]
    if any(property_of(one.properties, "solid") for one in traits):
        return ["[solid]", 'property = "solid"']
    names = _most_common(layer.name for layer in layers)
    grids = {layer.name for layer in layers if layer.is_int_grid}
    names.sort(key=lambda name: (name not in grids, not _WALL.search(name)))
    others = [f"# The other layers: {_listed(names[1:])}."] if names[1:] else []
    return ["[solid]", f"layer = {_quoted(names[0])}", *others] if names else []


def _path_of(drawing: Drawing) -> str:
    return "/".join([*drawing.ancestors, drawing.name])


def _most_common(names: Iterable[str]) -> list[str]:
    return [name for name, _ in Counter(names).most_common() if name]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(_quoted, names[:_MAX_NAMES_SHOWN]))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # which is also how TOML quotes


def _guess_wall_height(drawings: Sequence[Drawing], declaration: str) -> int:
    """The usual thickness of the north walls, where that is more than the west walls'."""
    north: Counter[int] = Counter()
    west: Counter[int] = Counter()
    for drawing in drawings:
        with suppress(UnusableError, LevelmillError):  # the import proper reports these
            rules = read_declaration("rooms.toml", declaration).sources[0].rules
            _, occupied, walkable = masks_of(drawing, rules, is_side_view=False)
            north.update(_thicknesses(occupied, walkable))
            west.update(_thicknesses(occupied.T, walkable.T))
    height, side = (max(each, key=each.__getitem__, default=1) for each in (north, west))
    return height if side < height <= _TALLEST else 1


def _thicknesses(occupied: Mask, walkable: Mask) -> list[int]:
    """For each column with wall above its floor, the cells of that wall."""
    rows = walkable.argmax(axis=0) - occupied.argmax(axis=0)
    return [int(each) for each in rows if each > 0]
