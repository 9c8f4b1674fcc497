"""A map's tile sets: which picture, atlas cell and traits a global tile id stands for."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from levelmill.importers.formats.opener import Opener, errors_naming
from levelmill.importers.formats.tiled.classes import Classes
from levelmill.importers.formats.tiled.colors import rgb_of
from levelmill.importers.formats.tiled.schema import SetReference, SetTile, TileSet
from levelmill.importers.formats.tiled.syntax import parse, typed
from levelmill.model.affine import Vector
from levelmill.model.art import FLIP_H, FLIP_V, TRANSPOSE, Frame, TileBank
from levelmill.model.errors import ContentError, shorten
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Point
from levelmill.model.project import file_beside

ID_BITS = 0x0FFFFFFF  # the four above them are flags
# Tiled, like Godot, swaps the axes first.
FLAG_OF_BIT = {31: FLIP_H, 30: FLIP_V, 29: TRANSPOSE}


class KnownTile(NamedTuple):
    tile_set: TileSet
    bank: TileBank | None  # None without a picture
    atlas: Point
    details: SetTile
    sheet: tuple[int, int]  # tiles that agree in this can share a sheet
    frames: tuple[Frame, ...] = ()
    is_cutout: bool = False  # it is animated, or no cell of a grid over its picture

    @property
    def class_name(self) -> str:
        return self.details.type or self.details.class_name

    def fitted(self, size: Point, box: Vector, is_transposed: bool) -> tuple[Vector, Vector]:
        """Its scale in a box of this size, and where its middle lies from the box's middle."""
        across, down = box[0] / size[0], box[1] / size[1]
        if self.tile_set.fillmode == "preserve-aspect-fit":
            across = down = min(across, down)
        # A transposed tile keeps its bottom left corner.
        shift = (box[1] - box[0]) / 2 * is_transposed
        nudge = self.tile_set.tileoffset
        return (across, down), (round(nudge.x) * across + shift, round(nudge.y) * down + shift)


class _Opened(NamedTuple):
    first_id: int
    file: ContentFile
    tile_set: TileSet
    details: dict[int, SetTile]


class TileSets:
    def __init__(
        self,
        file: ContentFile,
        entries: list[dict[str, Any]],
        opener: Opener,
        classes: Classes,
        warnings: list[str],
    ) -> None:
        self.opener, self.classes, self.warnings = opener, classes, warnings
        self._sets = sorted((self._open(file, each) for each in entries), key=lambda s: -s.first_id)
        self._pictures: dict[tuple[ContentFile, str], str | None] = {}

    def find(self, gid: int) -> KnownTile:
        gid &= ID_BITS
        opened = next((each for each in self._sets if each.first_id <= gid), None)
        if opened is None:
            raise ContentError(f"It uses tile {gid}, which is in none of its tile sets.")
        tile = self._still(opened, gid - opened.first_id)
        frames = [
            replace(frame, milliseconds=each.duration)
            for each in tile.details.animation
            for frame in self._still(opened, each.tileid).frames
        ]
        # Tiled never leaves a frame that has no duration.
        frames = [each for each in frames if not each.milliseconds][:1] or frames
        return tile._replace(frames=tuple(frames), is_cutout=True) if frames else tile

    def properties_of(self, tile: KnownTile) -> dict[str, Any]:
        named = {"class": tile.class_name} if tile.class_name else {}
        return named | self.classes.members(tile.class_name, "tile") | tile.details.values

    def picture(self, beside: ContentFile, name: str) -> str | None:
        if (beside, name) not in self._pictures:
            self._pictures[beside, name] = self.opener.picture(beside, name, self.warnings)
        return self._pictures[beside, name]

    def _open(self, file: ContentFile, entry: dict[str, Any]) -> _Opened:
        reference = typed(entry, SetReference)
        if reference.source:
            file = file_beside(file, reference.source)
            with errors_naming(file, "a Tiled tile set"):
                tile_set = parse(self.opener.text(file), TileSet)
        else:
            tile_set = typed(entry, TileSet)
        if tile_set.image and not (tile_set.tilewidth and tile_set.tileheight):
            raise ContentError(f"The tiles of '{shorten(tile_set.name)}' have no size.")
        if tile_set.image and not (tile_set.columns or tile_set.imagewidth):
            width, _ = self.opener.picture_size(file, tile_set.image)
            tile_set = replace(tile_set, imagewidth=width)
        return _Opened(reference.firstgid, file, tile_set, {t.id: t for t in tile_set.tiles})

    def _still(self, opened: _Opened, local: int) -> KnownTile:
        tile_set, details = opened.tile_set, opened.details.get(local) or SetTile()
        if not tile_set.image:
            return self._of_collection(opened, details)
        row, column = divmod(local, _columns(tile_set))
        tile = KnownTile(tile_set, None, (column, row), details, (opened.first_id, 0))
        if not (image := self.picture(opened.file, tile_set.image)):
            return tile
        width, height = size = tile_set.tilewidth, tile_set.tileheight
        margin, spacing, color = (
            tile_set.margin,
            tile_set.spacing,
            rgb_of(tile_set.transparentcolor),
        )
        region = margin + column * (width + spacing), margin + row * (height + spacing), *size
        return tile._replace(
            bank=TileBank(size, "", image, margin, spacing, color),
            frames=(Frame(image, region, transparent=color),),
        )

    def _of_collection(self, opened: _Opened, details: SetTile) -> KnownTile:
        """In a collection of images, each tile is a picture or a part of one."""
        tile = KnownTile(opened.tile_set, None, (0, 0), details, (opened.first_id, -1))
        whole = details.imagewidth, details.imageheight
        if details.image and not all(whole):
            whole = self.opener.picture_size(opened.file, details.image)
        size = details.width or whole[0], details.height or whole[1]
        image = self.picture(opened.file, details.image) if details.image else ""
        if image is not None and not (image and all(size)):
            self.warnings.append(
                f"Some tiles of '{shorten(opened.tile_set.name)}' are not drawn: each needs a "
                "picture file that can be read."
            )
        if not (image and all(size)):
            return tile
        color = rgb_of(details.transparentcolor)
        return tile._replace(
            bank=TileBank(size, image=image, transparent=color),
            sheet=(opened.first_id, details.id),
            frames=(Frame(image, (details.x, details.y, *size), transparent=color),),
            is_cutout=size != whole,
        )


def _columns(tile_set: TileSet) -> int:
    """Old files don't state it."""
    usable = tile_set.imagewidth - tile_set.margin + tile_set.spacing
    return tile_set.columns or max(usable // (tile_set.tilewidth + tile_set.spacing), 1)
