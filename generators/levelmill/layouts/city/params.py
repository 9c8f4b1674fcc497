"""What a user can ask of a city."""

from typing import Annotated, Literal

import msgspec

from levelmill.model.art_params import ArtParams
from levelmill.model.generator import about

_BY_SIZE = "Unset, it follows the town's size."
_Count = Annotated[int, msgspec.Meta(ge=0, le=10_000)]


class CityParams(ArtParams):
    width: Annotated[int, about("Cells across, with the edges.", 20)] = 96
    height: Annotated[int, about("Cells down, with the edges.", 20)] = 76
    edges: Annotated[
        Literal["mixed", "forest", "beach", "meadow"],
        about("What lies round the town; 'mixed' is one beach and three sides of forest."),
    ] = "mixed"
    least_lot_side: Annotated[int, about("Cells across the narrowest lot.", 10, 100)] = 10
    main_street_width: Annotated[int, about("Cells of road in the main street.", 2, 16)] = 4
    street_width: Annotated[int, about("Cells of road in the other streets.", 1, 16)] = 3
    guilds: Annotated[_Count | None, about(f"Guild halls. {_BY_SIZE}")] = None
    museums: Annotated[_Count | None, about(f"Museums. {_BY_SIZE}")] = None
    shops: Annotated[_Count | None, about(f"Shops. {_BY_SIZE}")] = None
    walkers: Annotated[_Count | None, about(f"People on the sidewalks. {_BY_SIZE}")] = None
    police: Annotated[_Count | None, about(f"Officers on the beat. {_BY_SIZE}")] = None
    foliage: Annotated[float, about("How thickly trees and bushes grow in town.", 0, 1)] = 0.5
    interior: Annotated[str, about("The recipe for the inside of each building.")] = "house"
    main_street_drift: Annotated[
        float, about("How far from its usual place the main street may lie.", 0, 1)
    ] = 0.0
    block_variety: Annotated[
        float, about("How much blocks differ in length, and side streets are out of line.", 0, 1)
    ] = 0.0
