"""What a user can ask of a village."""

from typing import Annotated, Literal

from levelmill.layouts.wilds.params import BY_SIZE, Count, CountryParams
from levelmill.model.errors import ParameterError
from levelmill.model.generator import about
from levelmill.model.geometry import DIRECTIONS


class VillageParams(CountryParams):
    width: Annotated[int, about("Cells across, with the land around it.", 32)] = 80
    height: Annotated[int, about("Cells down, with the land around it.", 32)] = 60
    site: Annotated[
        Literal["any", "green", "crossroads", "crossing", "harbour"],
        about("What it has grown around. A 'crossing' is a bridge over a river."),
    ] = "any"
    homes: Annotated[Count | None, about(f"Homes. {BY_SIZE}")] = None
    shops: Annotated[Count | None, about(f"Shops. {BY_SIZE}")] = None
    guilds: Annotated[Count | None, about(f"Guild halls. {BY_SIZE}")] = None
    fields: Annotated[Count | None, about(f"Fields, orchards and paddocks. {BY_SIZE}")] = None
    walkers: Annotated[Count | None, about(f"People in the lanes. {BY_SIZE}")] = None
    interior: Annotated[str, about("The recipe for the inside of each building.")] = "house"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.site == "harbour" and len(self.exit_sides()) == len(DIRECTIONS):
            raise ParameterError("A harbour needs an edge for its sea, but 'exits' has all four.")
