"""A map's tile sets: which picture, atlas cell and traits a global tile id stands for."""

from typing import Any, NamedTuple

from levelmill.importers.formats.opener import Opener, errors_naming
from levelmill.importers.formats.tiled.schema import SetReference, SetTile, TileSet
from levelmill.importers.formats.tiled.syntax import parse, typed
from levelmill.model.art import TileBank
from levelmill.model.errors import ContentError, shorten
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Point
from levelmill.model.project import file_beside

ID_BITS = 0x0FFFFFFF  # the four above them are flags


class KnownTile(NamedTuple):
    tile_set: TileSet
    bank: TileBank | None  # None without a picture
    atlas: Point
    details: SetTile
    sheet: tuple[int, int]  # tiles that agree in this can share a sheet

    @property
    def properties(self) -> dict[str, Any]:
        name = self.details.type or self.details.class_name
        return ({"class": name} if name else {}) | self.details.values


class _Opened(NamedTuple):
    first_id: int
    file: ContentFile
    tile_set: TileSet
    details: dict[int, SetTile]


class TileSets:
    def __init__(
        self, file: ContentFile, entries: list[dict[str, Any]], opener: Opener, warnings: list[str]
    ) -> None:
        self._opener, self._warnings = opener, warnings
        self._sets = sorted((self._open(file, each) for each in entries), key=lambda s: -s.first_id)
        self._pictures: dict[tuple[ContentFile, str], str | None] = {}

    def find(self, gid: int) -> KnownTile:
        gid &= ID_BITS
        opened = next((each for each in self._sets if each.first_id <= gid), None)
        if opened is None:
            raise ContentError(f"It uses tile {gid}, which is in none of its tile sets.")
        local, tile_set = gid - opened.first_id, opened.tile_set
        details = opened.details.get(local) or SetTile()
        if not tile_set.image:
            bank = self._own_picture(opened, details)
            return KnownTile(
                tile_set, bank, (0, 0), details, (opened.first_id, local if bank else -1)
            )
        row, column = divmod(local, _columns(tile_set))
        return KnownTile(
            tile_set, self._atlas(opened), (column, row), details, (opened.first_id, 0)
        )

    def _open(self, file: ContentFile, entry: dict[str, Any]) -> _Opened:
        reference = typed(entry, SetReference)
        if reference.source:
            file = file_beside(file, reference.source)
            with errors_naming(file, "a Tiled tile set"):
                tile_set = parse(self._opener.text(file), TileSet)
        else:
            tile_set = typed(entry, TileSet)
        if tile_set.transparentcolor:
            self._warnings.append(
                f"Tile set '{shorten(tile_set.name)}' has a transparent colour, which Godot will "
                "show. Give its picture real transparency."
            )
        return _Opened(reference.firstgid, file, tile_set, {t.id: t for t in tile_set.tiles})

    def _atlas(self, opened: _Opened) -> TileBank | None:
        tile_set = opened.tile_set
        image, size = (
            self._picture(opened, tile_set.image),
            (tile_set.tilewidth, tile_set.tileheight),
        )
        return TileBank(size, "", image, tile_set.margin, tile_set.spacing) if image else None

    def _own_picture(self, opened: _Opened, tile: SetTile) -> TileBank | None:
        """In a collection of images, each tile is a picture."""
        size = tile.imagewidth, tile.imageheight
        is_whole = tile.width in (0, size[0]) and tile.height in (0, size[1]) and all(size)
        if not tile.image or not is_whole:
            self._warnings.append(
                f"Some tiles of '{shorten(opened.tile_set.name)}' are not drawn: each needs a "
                "picture file of its own, used whole."
            )
            return None
        image = self._picture(opened, tile.image)
        return TileBank(size, image=image) if image else None

    def _picture(self, opened: _Opened, name: str) -> str | None:
        if (opened.file, name) not in self._pictures:
            self._pictures[opened.file, name] = self._opener.picture(
                opened.file, name, self._warnings
            )
        return self._pictures[opened.file, name]


def _columns(tile_set: TileSet) -> int:
    """Old files don't state it."""
    usable = tile_set.imagewidth - tile_set.margin + tile_set.spacing
    return tile_set.columns or max(usable // (tile_set.tilewidth + tile_set.spacing), 1)
