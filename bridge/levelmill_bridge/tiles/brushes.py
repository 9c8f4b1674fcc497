"""Compiles a skin into brushes: for each look, the tables that choose its tile in any cell.

The add-on's brush_maker.gd is its twin, and a test holds the two together.
"""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from levelmill.model.packing import unpack_plain
from levelmill_bridge.tiles.description import (
    BITS_OF_MODE,
    NO_TERRAIN,
    Look,
    SkinDescription,
    SkinError,
    Terrain,
    Tile,
    TileId,
)
from levelmill_bridge.tiles.terrains import TerrainOrder

# Brush 0 draws nothing and brush 1 the placeholder. The skin's looks follow.
EMPTY, PLACEHOLDER, FIRST_LOOK = 0, 1, 2
ROLLS = 1 << 16
_TRANSFORM_FLAGS = 4096 | 8192 | 16384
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
        self._tiles = {tile.id: tile for tile in skin.tile_set.read_tiles()}
        self._sets = [
            [tile for tile in self._tiles.values() if tile.terrain_set == number]
            for number in range(len(skin.tile_set.terrain_sets))
        ]
        self._orders = [
            TerrainOrder(tiles, BITS_OF_MODE[terrain_set.mode])
            for tiles, terrain_set in zip(self._sets, skin.tile_set.terrain_sets, strict=True)
        ]
        self._terrains = [self._terrain_if_any(look) for look in skin.looks]

    def brush_for(self, look: Look) -> Brush:
        if look.terrain is not None:
            return self._terrain_brush(look, self._skin.tile_set.find_terrain(look.terrain))
        if look.tiles is None:
            return Brush()
        if not look.tiles:
            raise SkinError("It lists no tiles.")
        return Brush(look.name, [_pattern((), 0, [self._tile(each) for each in look.tiles])])

    def _tile(self, tile_id: TileId) -> Tile:
        source, x, y, alternative = tile_id
        tile = self._tiles.get((source, x, y, alternative & ~_TRANSFORM_FLAGS))
        if tile is None:
            sources = sorted({each[0] for each in self._tiles})
            raise SkinError(
                f"Source {source} has no tile ({x}, {y}) with alternative {alternative}."
                + ("" if source in sources else f" The sources with tiles are {sources}.")
            )
        return tile._replace(id=tile_id)

    def _terrain_brush(self, look: Look, terrain: Terrain) -> Brush:
        terrain_set = self._skin.tile_set.terrain_sets[terrain.set]
        order, own, bits = self._orders[terrain.set], terrain.number, BITS_OF_MODE[terrain_set.mode]
        neighbours = [NO_TERRAIN] * FIRST_LOOK + [
            own if _joins(look, other) else each.number if each and each.set == terrain.set else -1
            for other, each in zip(self._skin.looks, self._terrains, strict=True)
        ]
        shown = [order.edge(own, neighbour) for neighbour in neighbours]
        edges = [*sorted(set(shown) - {own}, key=lambda each: (order.height(each), each)), own]
        patterns = _terrain_patterns(self._sets[terrain.set], bits, edges)
        names = dict(enumerate(terrain_set.names))
        if not patterns:
            raise SkinError(f"No tile has the terrain '{names[own]}'. Paint it on some tiles.")
        labels = [names.get(edge, "empty") for edge in edges]
        toward = [edges.index(edge) for edge in shown]
        return Brush(
            names[own], patterns, bits, labels, toward, order.height(own), look.extend_edges
        )

    def _terrain_if_any(self, look: Look) -> Terrain | None:
        try:
            return None if look.terrain is None else self._skin.tile_set.find_terrain(look.terrain)
        except SkinError:
            return None  # reported when its own brush is made


def _joins(look: Look, other: Look) -> bool:
    return any(f"{other.name}.".startswith(f"{name}.") for name in look.joins)


def _terrain_patterns(tiles: list[Tile], bits: Sequence[int], edges: list[int]) -> list[Pattern]:
    own = edges[-1]
    alike: dict[tuple[int, tuple[int, ...]], list[Tile]] = defaultdict(list)
    for tile in tiles:
        shown = [tile.bits[bit] for bit in bits]
        if tile.center == own or own in shown:
            indices = tuple(edges.index(each) if each in edges else _FOREIGN for each in shown)
            loose = tile.center == NO_TERRAIN or bits == BITS_OF_MODE[1]
            center_cost = _LOOSE_CENTER_COST if loose else _CENTER_COST
            penalty = center_cost * (tile.center != own) + _FOREIGN_COST * indices.count(_FOREIGN)
            alike[penalty, indices].append(tile)
    return [_pattern(indices, penalty, same) for (penalty, indices), same in sorted(alike.items())]


def _pattern(bits: tuple[int, ...], penalty: int, tiles: list[Tile]) -> Pattern:
    """As in Godot, a tile of probability 0 is used only where no other has its pattern."""
    likely = [tile for tile in tiles if 0 < tile.weight < math.inf] or [tiles[0]._replace(weight=1)]
    totals = list(itertools.accumulate(tile.weight for tile in likely))
    thresholds = [round(total / totals[-1] * ROLLS) for total in totals]
    return Pattern(bits, penalty, [tile.id for tile in likely], thresholds)
