"""Which terrain lies on which, read off a terrain set's tiles.

Godot's painter gives a peering bit to the upper terrain only where every cell that shares the bit
has it, and leaves it to the lower one elsewhere. Its user supplies the order by painting one over
the other. Here the tiles supply it: Grass lies on Water if Grass tiles have Water at their edges.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from levelmill_bridge.tiles.description import NO_TERRAIN, Tile


class TerrainOrder:
    def __init__(self, tiles: Sequence[Tile], bits: Sequence[int]) -> None:
        edges = _edge_counts(tiles, bits)
        # A river has no corner of its own, and says less about which lies on which than a shore.
        with_corner = [e for e in tiles if len(bits) == 8 and e.center in e.bits[1::2]]
        areas = _edge_counts(with_corner, bits)
        # The terrain with the most edge tiles comes first: it stands in for any other neighbour.
        self._lies_on: dict[int, list[int]] = defaultdict(list)
        for (upper, lower), count in sorted(edges.items(), key=lambda e: (-e[1], e[0])):
            rival = areas[lower, upper], edges[lower, upper], lower
            if (areas[upper, lower], count, upper) > rival:
                self._lies_on[upper].append(lower)

    def edge(self, terrain: int, neighbour: int) -> int:
        """What a cell of `terrain` shows toward a cell of `neighbour`, which may be NO_TERRAIN."""
        lower = self._lies_on[terrain]
        if neighbour in lower:
            return neighbour
        if neighbour == terrain or not lower or terrain in self._all_below(neighbour):
            return terrain
        return NO_TERRAIN if NO_TERRAIN in lower else lower[0]

    def height(self, terrain: int) -> int:
        return -1 if terrain == NO_TERRAIN else len(self._all_below(terrain))

    def _all_below(self, terrain: int) -> list[int]:
        below = list(self._lies_on[terrain])
        for each in below:
            below += [lower for lower in self._lies_on[each] if lower not in below]
        return below


def _edge_counts(tiles: Sequence[Tile], bits: Sequence[int]) -> Counter[tuple[int, int]]:
    """For each (terrain, other), how many patterns show the terrain ending against the other."""
    counts: Counter[tuple[int, int]] = Counter()
    for center, pattern in {(tile.center, tuple(tile.bits[bit] for bit in bits)) for tile in tiles}:
        # Tiles made for a dual grid have no center. They speak for each terrain on them.
        for terrain in {center} if center != NO_TERRAIN else set(pattern) - {NO_TERRAIN}:
            counts.update((terrain, other) for other in set(pattern) - {terrain})
    return counts
