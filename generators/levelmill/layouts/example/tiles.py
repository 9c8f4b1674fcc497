"""What a cell of a sample holds, the names that it goes by, and whether it can be walked."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from levelmill.importers.conversion.tiles import tile_name
from levelmill.importers.conversion.words import COLLISION, WALL, says
from levelmill.importers.drawing import TileLayer, TileTraits
from levelmill.layouts.example.maps import TEXT_LAYER
from levelmill.model.art import FLIP_H
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.geometry import Point, Rect
from levelmill.model.project import folded

EMPTY = "empty"  # the name of a cell with no tile

_SPELT_OUT = {" ": "space", ",": "comma", ";": "semicolon", '"': "quote", "'": "apostrophe"}
_FLOOR_CHARACTERS = frozenset(".+@")
_USUALLY_SOLID = frozenset(("solid", "wall", "walls", "collision", "collisions", "colliders"))
_WALKABLE = re.compile(r"(?<!not )(?<!non )(?<!no )\b(walk|passable)")
_FLOOR = re.compile(r"\b(floor|ground|road|path|grass)")


class Paint(NamedTuple):
    """One layer's tile in a cell."""

    owner: str  # its tile set or IntGrid; "" in a hidden layer, which does not say
    tile: tuple[int, ...]  # source, atlas x, atlas y, alternative with its flags
    label: str  # the name that tells it from all others
    names: frozenset[str]
    physics: bool

    def is_like(self, other: "Paint") -> bool:
        owners = {self.owner, other.owner} - {""}
        return self.tile == other.tile and len(owners) < 2


Stack: TypeAlias = tuple[Paint, ...]  # from the bottom up


def stacks_of(layers: Sequence[TileLayer], frame: Rect) -> dict[Point, Stack]:
    stacks: dict[Point, Stack] = {}
    for layer in layers:
        traits = {each.tile: each for each in layer.traits}
        paints: dict[tuple[int, ...], Paint] = {}
        for x, y, source, column, row, alternative in layer.rows.tolist():
            if (tile := (source, column, row, alternative)) not in paints:
                plain = source, column, row, alternative % FLIP_H
                paints[tile] = _paint(layer, tile, traits.get(plain) or TileTraits(plain))
            if frame.holds((x, y)):
                stacks[x, y] = (*stacks.get((x, y), ()), paints[tile])
    return stacks


def _paint(layer: TileLayer, tile: tuple[int, ...], traits: TileTraits) -> Paint:
    if layer.name == TEXT_LAYER and layer.is_int_grid:
        mark = chr(tile[0])
        return Paint("", tile, mark, frozenset([mark, _SPELT_OUT.get(mark, mark)]), False)
    label = tile_name(layer, traits.tile).replace(",", ":")
    names = [label, *layer.names]
    if layer.is_int_grid:
        names.append(str(tile[0]))
    elif "scene" not in traits.properties:
        names += [f"{prefix}{tile[1]}:{tile[2]}" for prefix in ("", f"{layer.name}:")]
    for key, value in traits.properties.items():
        names.append(f"{key}={value}")
        if value and str(value).casefold() != "false":
            names += [key, value] if isinstance(value, str) else [key]
    bank = layer.style.bank if layer.style else None
    # A TileSet that is saved inside its scene has another path in every copy of it.
    owner = bank.image or bank.tile_set * ("::" not in bank.tile_set) if bank else ""
    owner = layer.name if layer.is_int_grid else owner
    return Paint(owner, tile, label, frozenset(map(spelling, names)), traits.physics)


def spelling(name: str) -> str:
    """`3,1` is `3:1`, since a comma parts the names of a list."""
    return re.sub(r"\s*[,:]\s*", ":", folded(name).strip())


def names_in(stack: Stack) -> frozenset[str]:
    return frozenset(name for paint in stack for name in paint.names) or frozenset([EMPTY])


def known_names(written: Sequence[str], known: Collection[str], key: str) -> frozenset[str]:
    """The names of tiles that a parameter lists. Characters may be written in one word."""
    return frozenset(each for name in written for each in _meanings(name or " ", known, key))


def _meanings(name: str, known: Collection[str], key: str) -> list[str]:
    is_painted = any(":" in each and len(each) > 1 for each in known)
    if name in known:
        return [name]
    if (is_painted or len(name) > 1) and spelling(name) in known:
        return [spelling(name)]
    if not is_painted and all(mark in known for mark in name):
        return list(name)
    hint = " Write a tile's column and row with a colon, as in 3:1."
    problem = unknown_name("tile", name, (each for each in known if "=" not in each[1:]))
    raise ParameterError(f"In '{key}': {problem}{hint * (is_painted and name.isdigit())}")


class Footing(NamedTuple):
    """Which tiles can be walked."""

    walkable: frozenset[str] = frozenset()  # with none, all that is not solid
    solid: frozenset[str] = frozenset()

    def allows(self, stack: Stack) -> bool:
        """The topmost tile that anything is known of decides."""
        denials = {f"{name}=false" for name in self.walkable}
        for paint in reversed(stack):
            # A tile's own name outranks that of its layer or its custom data.
            is_listed = any(":" in name[1:] for name in paint.names & self.walkable)
            if paint.names & self.solid and not is_listed:
                return False
            if paint.names & self.walkable:
                return True
            if paint.physics or paint.names & _USUALLY_SOLID or paint.names & denials:
                return False
        if not stack and EMPTY in self.solid | self.walkable:
            return EMPTY not in self.solid
        return not self.walkable


def guess_footing(counts: Mapping[Stack, int], has_gaps: bool) -> Footing | None:
    """The first usual way of marking tiles that tells some of these from the others."""
    known = {name for stack in counts for name in names_in(stack)}
    words = sorted(name for name in known if "=" not in name and ":" not in name)

    def saying(*patterns: re.Pattern[str]) -> frozenset[str]:
        return frozenset(word for word in words if any(says(word, each) for each in patterns))

    if "." in known or " " in known:
        return Footing(_FLOOR_CHARACTERS if "." in known else _FLOOR_CHARACTERS | {" "})
    grids = frozenset(
        p.label.casefold() for stack in counts for p in stack if p.label.count(":") == 1
    )
    for footing in (
        Footing(saying(_WALKABLE)),
        Footing(),
        Footing(solid=saying(WALL, COLLISION)),
        Footing(saying(_FLOOR)),
        Footing(solid=grids),
    ):
        verdicts = set(map(footing.allows, counts))
        if len(verdicts) == 2 or (has_gaps and verdicts == {False}):
            return footing
    return None


def commonest_tile(counts: Mapping[Stack, int]) -> Paint:
    tops: Counter[Paint] = Counter()
    for stack, count in counts.items():
        tops.update(dict.fromkeys(stack[-1:], count))
    return max(tops, key=tops.__getitem__)
