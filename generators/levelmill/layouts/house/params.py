"""What a user can ask of a house."""

from typing import Annotated, Literal

from levelmill.model.art_params import ArtParams
from levelmill.model.files import ContentFile
from levelmill.model.generator import about
from levelmill.model.geometry import Direction, Rect
from levelmill.model.storeys import FlightLength, StairKind, Storey, Storeys

THEMES = ("wood", "brick", "stone")


class HouseParams(ArtParams):
    width: Annotated[int, about("Cells across, with the walls and the yard.", 5)] = 34
    height: Annotated[int, about("Cells down, with the walls and the yard.", 5)] = 22
    building: Annotated[
        str, about("Which rooms it has: home, shop, guild, museum, or one from your own table.")
    ] = "home"
    theme: Annotated[
        Literal["any", "wood", "brick", "stone"], about("The walls; 'any' lets the seed choose.")
    ] = "any"
    shape: Annotated[
        Literal["rectangle", "l", "t", "any"],
        about("The outline, which the seed turns. With 'any' it chooses, and sets rooms back."),
    ] = "rectangle"
    footprint: Annotated[
        tuple[Rect, ...],
        about("Instead of 'shape': joined rectangles [x, y, width, height], scaled to the size."),
    ] = ()
    door_side: Annotated[Direction, about("The side that has the front door.")] = "south"
    yard: Annotated[int, about("Cells of grass round the house.", 0, 100)] = 0
    extra_doors: Annotated[int, about("Further doors, each of which makes a loop.", 0, 5000)] = 0
    least_room_side: Annotated[int, about("Floor cells across the narrowest room.", 3, 100)] = 3
    most_aspect: Annotated[float, about("A room's greatest length over its width.", 2, 10)] = 2.25
    rooms_table: Annotated[
        ContentFile | None, about("Your own table of room kinds: CSV, TSV or .xlsx.")
    ] = None
    corridors: Annotated[
        bool, about("Plan a hall and corridors first, so that no private room is a way through.")
    ] = False
    back_door: Annotated[float, about("The chance of a second outer door.", 0, 1)] = 0.0
    household: Annotated[
        str, about("Who lives in a home: poor, family, scholar, wealthy, or 'any' of them.")
    ] = ""
    storeys: Storeys = 1
    storey: Storey = 0
    cellar: Annotated[bool, about("Add a cellar below the storeys, as storey -1.")] = False
    locked_cellar: Annotated[
        float, about("The chance that the cellar is locked, with its key on the top storey.", 0, 1)
    ] = 0.5
    stairway: StairKind = "flight"
    flight_length: FlightLength = 4

    @property
    def all_storeys(self) -> range:
        return range(-self.cellar, self.storeys)

    @property
    def way_width(self) -> int:
        """Of a corridor."""
        return max(2, self.door_width)

    @property
    def min_side(self) -> int:
        """Of a room, so that a door fits each of its walls."""
        return max(self.least_room_side, self.door_width)

    @property
    def south_wall(self) -> int:
        """Its rows. It needs a face only where there is a yard to see it from."""
        return self.wall_height if self.yard else 1

    @property
    def east_wall(self) -> int:
        """Its columns. It lies between two floors only where there is a yard."""
        return self.wall_width if self.yard else 1

    @property
    def fitting_advice(self) -> str:
        """For the end of a message that says that the house is too small."""
        names = ("wall_height", "wall_width", "door_width")
        raised = [f"'{name}'" for name in names if getattr(self, name) > 1]
        return f" A lower {' or '.join(raised)} would leave more space." if raised else ""
