"""A skin and its TileSet, as the add-on describes them. Godot alone reads Godot's files."""

import re
from typing import Annotated, NamedTuple, TypeAlias

import msgspec
import numpy as np

from levelmill.model.errors import LevelmillError, unknown_name

NO_TERRAIN = -1
# TileSet.TerrainMode, as the indices in geometry.RING that have a peering bit.
BITS_OF_MODE = (tuple(range(8)), (1, 3, 5, 7), (0, 2, 4, 6))

TileId: TypeAlias = tuple[int, int, int, int]  # source, atlas x, atlas y, alternative
_TILE_ROW = np.dtype(
    [("id", "<i4", 4), ("set", "<i4"), ("center", "<i4"), ("bits", "<i4", 8), ("weight", "<f4")]
)


class SkinError(LevelmillError):
    """A skin or a --paint names something that its TileSet does not have."""

    code = "skin"


class Tile(NamedTuple):
    id: TileId
    terrain_set: int
    center: int
    bits: tuple[int, ...]  # toward the neighbours on the level's grid, whatever the tile's shape
    weight: float


class Terrain(NamedTuple):
    set: int
    number: int


class Rule(msgspec.Struct):
    """A tile of Better Terrain's, and the terrains that it accepts toward each neighbour."""

    tile: TileId
    weight: float
    accepts: Annotated[list[list[int] | None], msgspec.Meta(min_length=8, max_length=8)]


class RuleTerrain(msgspec.Struct):
    corners: bool  # whether it matches vertices, and not whole tiles
    decorates: bool  # whether its tiles go in empty cells
    rules: list[Rule]


class TerrainSet(msgspec.Struct):
    mode: int
    names: list[str]
    by_rules: list[RuleTerrain] = []  # one for each name, if they are Better Terrain's


class TileSetDescription(msgspec.Struct):
    terrain_sets: list[TerrainSet]
    tiles: bytes

    def read_tiles(self) -> list[Tile]:
        if len(self.tiles) % _TILE_ROW.itemsize or not all(
            0 <= each.mode < len(BITS_OF_MODE) and len(each.by_rules) in (0, len(each.names))
            for each in self.terrain_sets
        ):
            raise SkinError("The TileSet's description is damaged.")
        rows = np.frombuffer(self.tiles, _TILE_ROW)
        columns = (rows[name].tolist() for name in ("id", "set", "center", "bits", "weight"))
        return [
            Tile(tuple(tile_id), terrain_set, center, tuple(bits), weight)
            for tile_id, terrain_set, center, bits, weight in zip(*columns, strict=True)
        ]

    def find_terrain(self, wanted: str) -> Terrain:
        """The terrain of this name, or the one at SET:INDEX."""
        names = {
            Terrain(set_number, number): name
            for set_number, terrain_set in enumerate(self.terrain_sets)
            for number, name in enumerate(terrain_set.names)
        }
        folded = wanted.strip().casefold()
        found = [terrain for terrain, name in names.items() if name == wanted] or [
            terrain for terrain, name in names.items() if name.strip().casefold() == folded
        ]
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(f"{each.set}:{each.number}" for each in found)
            raise SkinError(f"Several terrains are named '{wanted}'. Write {choices} instead.")
        if numbers := re.fullmatch(r"(\d{1,9})\s*:\s*(\d{1,9})", folded):
            if (terrain := Terrain(int(numbers[1]), int(numbers[2]))) in names:
                return terrain
            known = ", ".join(f"{each.set}:{each.number} ({name})" for each, name in names.items())
            raise SkinError(f"There is no terrain {wanted}. The TileSet has: {known or 'none'}.")
        raise SkinError(unknown_name("terrain", wanted, set(names.values())))


class Look(msgspec.Struct):
    """A terrain, some tiles, or neither: then the look draws no tile."""

    name: str
    terrain: str | None = None
    tiles: list[TileId] | None = None
    joins: tuple[str, ...] = ()  # the names of other looks that this terrain runs on into
    extend_edges: bool = False  # whether it runs on beyond the level, or ends there


class SkinDescription(msgspec.Struct):
    tile_set: TileSetDescription
    looks: list[Look]
