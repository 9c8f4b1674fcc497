"""What a user can ask of open country."""

from typing import Annotated, Literal

import msgspec

from levelmill.content.biomes import read_biomes
from levelmill.content.table.columns import name_of
from levelmill.content.table.reader import sample
from levelmill.layouts.prefabs.params import Names, PieceParams
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, about
from levelmill.model.geometry import DIRECTIONS, Direction
from levelmill.model.pieces import PieceSet

PLACES = sample("wilds/set.toml")
BY_SIZE = "Unset, it follows the level's size."
Count = Annotated[int, msgspec.Meta(ge=0, le=400)]


class CountryParams(ArtParams, kw_only=True):
    """Of both `wilds` and `village`. They are listed after its own."""

    exits: Annotated[
        Names,
        about("The edges with a way out, such as west, east; empty for the seed's choice."),
    ] = ()
    path_width: Annotated[int, about("Cells across a path or a lane.", 1, 6)] = 2
    biomes: Annotated[ContentFile | None, about("Your own biomes: CSV, TSV or .xlsx.")] = None
    scale: Annotated[int, about("Cells from one hill to the next.", 8, 1024)] = 36
    border: Annotated[str, about("The wall that grows along the level's edges.")] = "wall.forest"

    def __post_init__(self) -> None:
        read_biomes(self.biomes)
        self.exit_sides()
        if not self.border:
            raise ParameterError("'border' needs the name of a wall, such as 'wall.forest'.")

    def exit_sides(self) -> list[Direction]:
        by_name: dict[str, Direction] = {side: side for side in DIRECTIONS}
        for name in self.exits:
            if name_of(name) not in by_name:
                raise ParameterError("In 'exits': " + unknown_name("edge", name, DIRECTIONS))
        return list(dict.fromkeys(by_name[name_of(name)] for name in self.exits))


class WildsParams(CountryParams):
    width: Annotated[int, about("Cells across, with the border.", 32)] = 96
    height: Annotated[int, about("Cells down, with the border.", 32)] = 64
    coast: Annotated[
        Literal["any", "none", "north", "east", "south", "west"],
        about("The edge that is sea. With 'any', the seed chooses one or none."),
    ] = "any"
    rivers: Annotated[Count | None, about(f"Rivers. {BY_SIZE}")] = None
    lakes: Annotated[Count | None, about(f"Lakes. {BY_SIZE}")] = None
    cliffs: Annotated[int, about("Terraces of high ground, one upon another.", 0, 4)] = 2
    places: Annotated[Count | None, about(f"Camps, ruins and other places. {BY_SIZE}")] = None
    pieces: Annotated[
        ContentFile | None, about("Your own places: a set's TOML file, or one room file.")
    ] = None
    only: Annotated[Names, about("The tags, kinds or names of the places; empty for all.")] = ()
    without: Annotated[Names, about("The tags, kinds or names of places to leave out.")] = ()
    cave: Annotated[str, about("The recipe that a 'cave_mouth' leads to.")] = "cavern"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.coast in self.exit_sides():
            raise ParameterError(
                f"'coast' is {self.coast}, but 'exits' has a way out there. Change one of them."
            )

    def place_set(self, job: Job) -> PieceSet:
        art = {name: getattr(self, name) for name in ("wall_height", "wall_width", "door_width")}
        asked = PieceParams(
            pieces=self.pieces or PLACES, only=self.only, without=self.without, **art
        )
        return asked.places(job)
