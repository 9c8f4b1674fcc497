"""What a skin's terrains have tiles for, as `LevelmillSkin.get_params` describes it."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

import msgspec

_Pattern: TypeAlias = Annotated[str, msgspec.Meta(min_length=8, max_length=8)]
_Edge: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=255)]


class Terrain(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One look. With no `tiles`, it is the same whatever lies beside it."""

    edges: tuple[str, ...] = ()  # the terrains that it can show: lowest first, itself last
    toward: dict[str, _Edge] = {}  # the edge that it shows toward each look; "" for any other
    # For each cell of geometry.RING, the digit of an edge, or "-" where there is no peering bit.
    tiles: tuple[_Pattern, ...] = ()
    dual_height: int | None = None  # on a dual grid, the highest of four cells draws their tile

    def __post_init__(self) -> None:
        if (self.tiles or self.toward) and max([0, *self.toward.values()]) >= len(self.edges):
            raise ValueError("A terrain refers to an edge that is not in its 'edges'")

    def edge_toward(self, look: str) -> int:
        return self.toward.get(look, self.toward.get("", len(self.edges) - 1))


Terrains: TypeAlias = Mapping[str, Terrain]
