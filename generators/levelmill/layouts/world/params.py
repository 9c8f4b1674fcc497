"""What a user can ask of a world."""

from typing import Annotated

from levelmill.content.biomes import read_biomes
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import ParameterError
from levelmill.model.files import ContentFile
from levelmill.model.generator import about
from levelmill.model.geometry import Point

_MAX_CHUNK = 2**40  # so that every cell is exact in JSON's numbers


class WorldParams(ArtParams):
    chunk: Annotated[Point, about("Which chunk, counted in chunks from the start's.")] = (0, 0)
    chunk_size: Annotated[
        int, about("Cells along a chunk's side. The world is the same at any size.", 8, 512)
    ] = 32
    villages: Annotated[float, about("The share of regions that have a village.", 0, 1)] = 0.35
    caves: Annotated[float, about("The share of regions that have a cave mouth.", 0, 1)] = 0.5
    places: Annotated[int, about("The most camps, ruins and the like in a region.", 0, 8)] = 2
    path_width: Annotated[int, about("Cells across a road or a path.", 1, 6)] = 2
    biomes: Annotated[ContentFile | None, about("Your own biomes: CSV, TSV or .xlsx.")] = None
    scale: Annotated[int, about("Cells from one hill to the next.", 8, 1024)] = 64
    interior: Annotated[str, about("The recipe for the inside of each building.")] = "house"
    cave: Annotated[str, about("The recipe that a 'cave_mouth' leads to.")] = "cavern"

    def __post_init__(self) -> None:
        read_biomes(self.biomes)
        if max(map(abs, self.chunk)) > _MAX_CHUNK:
            raise ParameterError(f"'chunk' may be at most {_MAX_CHUNK:,} from 0 in each direction.")
