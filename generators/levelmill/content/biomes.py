"""The table of biomes: what covers the land at each height and moisture."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from levelmill.content.table.columns import Chance, Column, Row
from levelmill.content.table.reader import read_and_warn, sample
from levelmill.model import limits
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile

_SHARE = Chance(weight_headers=())
_Share: TypeAlias = Annotated[float, Column(chance=_SHARE)]
_MAX_BIOMES = limits.Limit(100, "biomes")


@dataclass(frozen=True, kw_only=True)
class Biome(Row):
    subjects = ("biome", "biomes")

    name: Annotated[str, Column(("biome", "kind", "id"))]
    least_height: Annotated[float, Column(("least elevation",), chance=_SHARE)] = 0.0
    most_height: Annotated[float, Column(("most elevation",), chance=_SHARE)] = 1.0
    least_moisture: _Share = 0.0
    most_moisture: _Share = 1.0
    ground: Annotated[str, Column(("terrain", "tile", "floor"))] = ""
    walkable: bool = True
    wall: Annotated[str, Column(("walls",))] = ""
    cover: _Share = 1.0
    obstacles: Annotated[tuple[str, ...], Column(("obstacle", "objects"))] = ()
    ornaments: Annotated[tuple[str, ...], Column(("ornament", "decor"))] = ()
    density: _Share = 0.02

    @property
    def ground_name(self) -> str:
        return self.ground or self.name

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from self.range_faults("height", "moisture")
        if self.walkable and self.ground_name.startswith("water"):
            yield "walkable", "Water can't be walked on. Write no, or give the ground another name."
        if self.ground_name.startswith(("path", "road")):
            yield "ground", "Names that begin with 'path' or 'road' are kept for the ways."


def read_biomes(file: ContentFile | None = None) -> tuple[Biome, ...]:
    """The user's table, or else the built-in one."""
    file = file or sample("biomes.csv")
    table = read_and_warn(Biome, file)
    _MAX_BIOMES.check(len(table), file.name)
    if not any(biome.walkable for biome in table):
        raise ContentError(f"{file.name} has no biome that can be walked on. Add one.")
    return table


def base_ground(table: tuple[Biome, ...]) -> str:
    """What lies along paths and banks, and wherever no other ground fits."""
    return next(biome.ground_name for biome in reversed(table) if biome.walkable)
