"""Compiles a skin into brushes: for each look, the tables that choose its tile in any cell.

The add-on's brush_maker.gd is its twin, and a test holds the two together.
"""

import functools
import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from levelmill.model.packing import unpack_plain
from levelmill_bridge.tiles.description import (
    BITS_OF_MODE,
    NO_TERRAIN,
    Look,
    Rule,
    SkinDescription,
    SkinError,
    Terrain,
    Tile,
    TileId,
)
from levelmill_bridge.tiles.rules import Rules
from levelmill_bridge.tiles.terrains import TerrainOrder

# Brush 0 draws nothing and brush 1 the placeholder. The skin's looks follow.
EMPTY, PLACEHOLDER, FIRST_LOOK = 0, 1, 2
ROLLS = 1 << 16
_TRANSFORM_FLAGS = 4096 | 8192 | 16384
_BARE: TileId = (0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF)
_FOREIGN = -1  # in a pattern, a terrain that the brush never asks for

# A wrong side shows more than a wrong corner. A tile of the wrong terrain is the last resort,
# except among corner tiles, where authors give the center to whichever terrain covers most.
SIDE_COST, CORNER_COST = 8, 3
_FOREIGN_COST, _CENTER_COST, _LOOSE_CENTER_COST = 4, 100, 1


@dataclass
class Pattern:
    bits: tuple[int, ...]  # indices into the brush's `edges`, one for each of the brush's `bits`
    penalty: int
    tiles: list[TileId]
    thresholds: list[int]  # a roll picks the first tile whose threshold is above it


@dataclass
class Brush:
    label: str = ""
    patterns: list[Pattern] = field(default_factory=list)
    bits: tuple[int, ...] = ()  # the indices in geometry.RING that matter
    edges: list[str] = field(default_factory=list)  # what it can show, lowest first, itself last
    toward: list[int] = field(default_factory=list)  # its edge toward each brush
    height: int = 0
    extend_edges: bool = False
    rules: Rules | None = None  # Better Terrain's, which choose in place of the patterns
    composes: bool = False  # whether cells that are too thin for its tiles get composed ones

    @property
    def has_tiles(self) -> bool:
        return bool(self.patterns or self.rules)

    @property
    def has_lone_tile(self) -> bool:
        own = len(self.edges) - 1
        return any(each.penalty == 0 and own not in each.bits for each in self.patterns)


@functools.lru_cache(maxsize=8)
def brushes_of_packed(skin: bytes) -> list[Brush]:
    try:
        return brushes_of(msgspec.convert(unpack_plain(skin, "The skin"), SkinDescription))
    except msgspec.ValidationError as error:
        raise SkinError(f"The skin's description is damaged: {error}.") from None


def brushes_of(skin: SkinDescription) -> list[Brush]:
    """Raises one SkinError that names every look at fault."""
    compiler = _Compiler(skin)
    brushes = [Brush(), Brush(patterns=[Pattern((), 0, [(0, 0, 0, 0)], [ROLLS])])]
    faults = []
    for look in skin.looks:
        try:
            brushes.append(compiler.brush_for(look))
        except SkinError as fault:
            faults.append(f"The look of '{look.name}': {fault}")
    if faults:
        raise SkinError("\n".join(faults))
    return brushes


class _Compiler:
    def __init__(self, skin: SkinDescription) -> None:
        self._skin = skin
        tiles = skin.tile_set.read_tiles()  # a bare atlas's are listed again, with a terrain
        self._tiles = {tile.id: tile for tile in tiles}
        self._sets = [
            [tile for tile in tiles if tile.terrain_set == number]
            for number in range(len(skin.tile_set.terrain_sets))
        ]
        self._orders = [
            TerrainOrder(of_set, BITS_OF_MODE[terrain_set.mode])
            for of_set, terrain_set in zip(self._sets, skin.tile_set.terrain_sets, strict=True)
        ]
        self._terrains = [self._terrain_if_any(look) for look in skin.looks]

    def brush_for(self, look: Look) -> Brush:
        if look.terrain is not None:
            terrain = self._skin.tile_set.find_terrain(look.terrain)
            by_rules = self._skin.tile_set.terrain_sets[terrain.set].by_rules
            brush = (self._rule_brush if by_rules else self._terrain_brush)(look, terrain)
            if not brush.has_tiles:
                raise SkinError(f"No tile has the terrain '{brush.label}'. Paint it on some tiles.")
            return brush
        if look.tiles is None:
            return Brush()
        if not look.tiles:
            raise SkinError("It lists no tiles.")
        return Brush(look.name, [_pattern((), 0, [self._tile(each) for each in look.tiles])])

    def _tile(self, tile_id: TileId) -> tuple[TileId, float]:
        source, x, y, alternative = tile_id
        tile = self._tiles.get((source, x, y, alternative & ~_TRANSFORM_FLAGS))
        if tile is None:
            sources = sorted({each[0] for each in self._tiles})
            raise SkinError(
                f"Source {source} has no tile ({x}, {y}) with alternative {alternative}."
                + ("" if source in sources else f" The sources with tiles are {sources}.")
            )
        return tile_id, tile.weight

    def _terrain_brush(self, look: Look, terrain: Terrain) -> Brush:
        terrain_set = self._skin.tile_set.terrain_sets[terrain.set]
        order, own, bits = self._orders[terrain.set], terrain.number, BITS_OF_MODE[terrain_set.mode]
        shown = [order.edge(own, neighbour) for neighbour in self._neighbours(look, terrain)]
        edges = [*sorted(set(shown) - {own}, key=lambda each: (order.height(each), each)), own]
        patterns = _terrain_patterns(self._sets[terrain.set], bits, edges)
        names = dict(enumerate(terrain_set.names))
        labels = [names.get(edge, "empty") for edge in edges]
        toward = [edges.index(edge) for edge in shown]
        brush = Brush(
            names[own], patterns, bits, labels, toward, order.height(own), look.extend_edges
        )
        brush.composes = terrain_set.mode == 1 and len(edges) > 1 and len(patterns) > 1
        return brush

    def _rule_brush(self, look: Look, terrain: Terrain) -> Brush:
        terrain_set = self._skin.tile_set.terrain_sets[terrain.set]
        names, given = dict(enumerate(terrain_set.names)), terrain_set.by_rules[terrain.number]
        # Decorated cells count as empty.
        types = {n: n for n, each in enumerate(terrain_set.by_rules) if not each.decorates}
        neighbours = [types.get(each, NO_TERRAIN) for each in self._neighbours(look, terrain)]
        rules = Rules(given, types.get(terrain.number, NO_TERRAIN), neighbours)
        return Brush(
            label=names[terrain.number],
            bits=rules.bits,
            edges=[names.get(edge, "empty") for edge in rules.edges],
            toward=[rules.edges.index(edge) for edge in rules.shown],
            height=int(rules.has_edges),
            extend_edges=look.extend_edges,
            rules=rules if given.rules else None,
            composes=rules.has_edges and given.corners,
        )

    def _neighbours(self, look: Look, terrain: Terrain) -> list[int]:
        """Each brush's terrain in the same set, or the look's own for those that it joins."""
        in_set = (
            each.number if each and each.set == terrain.set else -1 for each in self._terrains
        )
        return [NO_TERRAIN] * FIRST_LOOK + [
            terrain.number if _joins(look, other) else number
            for other, number in zip(self._skin.looks, in_set, strict=True)
        ]

    def _terrain_if_any(self, look: Look) -> Terrain | None:
        try:
            return None if look.terrain is None else self._skin.tile_set.find_terrain(look.terrain)
        except SkinError:
            return None  # reported when its own brush is made


def _joins(look: Look, other: Look) -> bool:
    return any(f"{other.name}.".startswith(f"{name}.") for name in look.joins)


def _terrain_patterns(tiles: list[Tile], bits: Sequence[int], edges: list[int]) -> list[Pattern]:
    own = edges[-1]
    alike: dict[tuple[int, tuple[int, ...]], list[tuple[TileId, float]]] = defaultdict(list)
    for tile in tiles:
        shown = [tile.bits[bit] for bit in bits]
        if tile.center == own or own in shown:
            indices = tuple(edges.index(each) if each in edges else _FOREIGN for each in shown)
            loose = tile.center == NO_TERRAIN or bits == BITS_OF_MODE[1]
            center_cost = _LOOSE_CENTER_COST if loose else _CENTER_COST
            penalty = center_cost * (tile.center != own) + _FOREIGN_COST * indices.count(_FOREIGN)
            alike[penalty, indices].append((tile.id, tile.weight))
    return [_pattern(indices, penalty, same) for (penalty, indices), same in sorted(alike.items())]


def pattern_of(rules: list[Rule], decorates: bool) -> Pattern:
    """A decoration's probabilities leave the rest of the cells bare."""
    tiles = [(rule.tile, rule.weight) for rule in rules]
    rest = functools.reduce(operator.sub, (rule.weight for rule in rules), 1.0)
    return _pattern((), 0, [*tiles, (_BARE, rest)] if decorates else tiles)


def _pattern(bits: tuple[int, ...], penalty: int, tiles: list[tuple[TileId, float]]) -> Pattern:
    """As in Godot, a tile of probability 0 is used only where no other has its pattern."""
    likely = [tile for tile in tiles if 0 < tile[1] < math.inf] or [(tiles[0][0], 1)]
    totals = list(itertools.accumulate(weight for _, weight in likely))
    thresholds = [round(total / totals[-1] * ROLLS) for total in totals]
    return Pattern(bits, penalty, [tile_id for tile_id, _ in likely], thresholds)
