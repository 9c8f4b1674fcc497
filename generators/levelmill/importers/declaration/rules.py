"""What a set declares about how its rooms were drawn."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from levelmill.importers.declaration import values
from levelmill.importers.declaration.settings import Settings
from levelmill.importers.drawing import Mark, MarkShape
from levelmill.model.geometry import Direction, Point

OutlineMode = Literal["auto", "tiles", "bounds", "floor"]


class PropertyRule(NamedTuple):
    """A property that must be set: to `value`, or with None to anything but false, 0 or nothing."""

    name: str
    value: object = None

    def is_in(self, properties: Mapping[str, Any]) -> bool:
        found = property_of(properties, self.name)
        if self.value is None:
            return bool(found) and str(found).casefold() != "false"
        if isinstance(self.value, str):
            return found is not None and values.fits(str(found), [self.value])
        return bool(found == self.value)


class MarkRule(NamedTuple):
    """Picks the marks that meet every condition given."""

    names: tuple[str, ...] = ()  # each a mark's name, type or class
    layers: tuple[str, ...] = ()
    shapes: tuple[MarkShape, ...] = ()
    properties: tuple[PropertyRule, ...] = ()
    type: str = ""  # what a connector or a slot gets, if it has none of its own
    width: int | None = 1  # of a connector that is marked by a point; None to fill its opening
    int_values: tuple[int | str, ...] = ()  # for doors in an IntGrid, where it picks no mark
    merges: bool | None = (
        None  # whether one-cell doors that touch are one; None to judge by the set
    )

    def picks(self, mark: Mark) -> bool:
        is_named = values.fits(mark.name, self.names) or values.fits(mark.type, self.names)
        return (
            (is_named or not self.names)
            and not self.int_values
            and (not self.layers or values.fits(mark.parent, self.layers))
            and (not self.shapes or mark.shape in self.shapes)
            and all(wanted.is_in(mark.properties) for wanted in self.properties)
        )


class GapRule(NamedTuple):
    """Open cells in the outline are doors: all, or those on the sides that a room's name lists."""

    letters: Mapping[str, Direction] | None = None
    least_width: int = 1
    type: str = ""
    to_floor: bool = False  # only those that lead straight to the main floor


class MiddleRule(NamedTuple):
    """A door in the middle of these sides, for rooms that are painted shut and not marked."""

    sides: tuple[Direction, ...]
    width: int = 1
    type: str = ""


DoorRule: TypeAlias = MarkRule | GapRule | MiddleRule


class TileRule(NamedTuple):
    """Picks the tiles that meet every condition given. For walls, it picks shapes as well."""

    layers: tuple[str, ...] = ()
    int_values: tuple[int | str, ...] = ()  # of an IntGrid, by number or by name
    physics: bool | None = None
    properties: tuple[PropertyRule, ...] = ()
    names: tuple[str, ...] = ()  # each a tile's class, scene or IntGrid name, or a shape's name
    tiles: tuple[str, ...] = ()  # as `tile_name` gives them


class TileLists(NamedTuple):
    """What single tiles mean, by name, whatever the rules say."""

    solid: tuple[str, ...] = ()
    floor: tuple[str, ...] = ()
    door: tuple[str, ...] = ()


class Corrections(NamedTuple):
    """Cells of one room, as its editor numbers them, that the rules read wrongly."""

    add_walls: tuple[Point, ...] = ()
    remove_walls: tuple[Point, ...] = ()
    add_doors: tuple[Point, ...] = ()
    remove_doors: tuple[Point, ...] = ()


class ImportRules(Struct, frozen=True):
    """Those of the whole set, or of one source."""

    take: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    doors: tuple[DoorRule, ...] = ()
    solid: tuple[TileRule, ...] = ()
    floor: tuple[TileRule, ...] = ()
    # In a side view. With no rule, each goes by the usual words for it.
    ladders: tuple[TileRule, ...] = ()
    platforms: tuple[TileRule, ...] = ()
    hazards: tuple[TileRule, ...] = ()
    springs: tuple[TileRule, ...] = ()
    outline: OutlineMode | MarkRule = "auto"
    backdrop: tuple[str, ...] = ()  # the layers and tiles that fill a map around its room
    cell_size: int = 0  # in pixels, for scenes with no tiles; 0 to have it chosen
    start: tuple[MarkRule, ...] = ()
    portals: tuple[MarkRule, ...] = ()
    spawn_areas: tuple[MarkRule, ...] = ()
    slots: tuple[MarkRule, ...] = ()
    hide: tuple[MarkRule, ...] = ()  # not drawn, though they mean nothing else
    fields: Mapping[str, str] = {}  # a setting's name, and the property that gives it
    kinds: Mapping[str, str] = {}  # the author's word for a kind, and ours
    defaults: Settings = {}
    tiles: TileLists = TileLists()
    corrections: Corrections = Corrections()

    @property
    def mark_rules(self) -> list[MarkRule]:
        """Those that give a mark a meaning, other than being solid."""
        picking = *self.doors, *self.start, *self.portals, *self.spawn_areas, *self.slots
        return [each for each in (*picking, self.outline) if isinstance(each, MarkRule)]


def property_of(properties: Mapping[str, Any], name: str) -> Any:
    """Found however its name is capitalised or spaced."""
    wanted = values.plain(name)
    return next((value for key, value in properties.items() if values.plain(key) == wanted), None)
