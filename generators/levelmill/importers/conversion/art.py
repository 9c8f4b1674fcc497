"""What is drawn of a room: all that its editor shows, but for its marks."""

import re
from collections.abc import Sequence
from itertools import compress, product

import numpy as np
from msgspec.structs import replace

from levelmill.importers.conversion.marks import has_meaning
from levelmill.importers.conversion.masks import RoomMasks
from levelmill.importers.conversion.shapes import SHAPE_NODES, cells_blocked, solid_shapes
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.drawing import Drawing, Mark, TileLayer
from levelmill.importers.outline import THICKEST_WALL, moved_rect, rim_of
from levelmill.model.affine import Affine
from levelmill.model.art import PieceSheet, SceneSource, SheetStyle
from levelmill.model.geometry import Rect
from levelmill.model.pieces import Connector

# The last word of a name. These would stand in every room, and never move or die.
_ACTOR = re.compile(
    "(player|hero|enemy|enemie|mob|monster|boss|bosse|npc|actor|spawn(er)?|start)s?"
)
_WORD = re.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PICTURE_NODES = ("Sprite2D", "AnimatedSprite2D", "ColorRect", "TextureRect", "Label")


def sheets_of(drawing: Drawing, rules: ImportRules, frame: Rect) -> tuple[PieceSheet, ...]:
    """None for a room that is only a few props, which the skin has to draw."""
    drawn = (_sheet(each, each.style, rules, frame) for each in drawing.layers if each.style)
    if drawing.untiled:
        return tuple(drawn)
    sheets = tuple(each for each in drawn if not each.is_blank)
    has_tiles = any(len(each.tiles) for each in sheets)
    return sheets if has_tiles or 2 * sum(map(_area_of_sprites, sheets)) >= frame.area else ()


def scene_of(
    drawing: Drawing, rules: ImportRules, masks: RoomMasks, connectors: Sequence[Connector]
) -> SceneSource | None:
    """Lines and pictures that are marks are for the author's eyes only."""
    if drawing.scene is None:
        return None
    if in_3d := drawing.scene.in_3d:
        (x, z), metres = drawing.scene.origin, in_3d.cell_size
        return replace(
            drawing.scene, origin=(x + masks.frame.x * metres, z + masks.frame.y * metres)
        )
    grid = next((each.style.grid for each in drawing.layers if each.style), Affine(0, 0, 0, 0))
    (x, y), (right, down) = drawing.scene.origin, grid.point(*masks.frame[:2])
    guides = (mark for mark in drawing.marks if _is_guide(mark) and _is_taken(mark, rules))
    # In a room that is made of pictures, the picture of a door is more than a mark.
    doors = {path for door in connectors for path in door.nodes if drawing.untiled}
    hidden = [mark.origin for mark in guides if mark.origin not in doors]
    layers = {mark.origin for mark in drawing.marks if mark.type == "TileMapLayer"}
    painted_doors = [door.origin for door in connectors if door.origin in layers]
    barring = _in_the_way(drawing, rules, masks, connectors)
    return replace(
        drawing.scene,
        origin=(x + right - grid[4], y + down),
        hidden=(*drawing.scene.hidden, *hidden),
        disabled=(*drawing.scene.disabled, *painted_doors, *barring),
    )


def _in_the_way(
    drawing: Drawing, rules: ImportRules, masks: RoomMasks, connectors: Sequence[Connector]
) -> tuple[str, ...]:
    """The shapes in and beyond the outer wall, which would bar a door. The cells collide."""
    shapes = [mark for mark in solid_shapes(drawing, rules) if mark.type in SHAPE_NODES]
    if not shapes:
        return ()
    outer = rim_of(masks.occupied)
    for door, depth in product(connectors, range(THICKEST_WALL)):
        row = moved_rect(door.rect, door.facing, -depth)
        if masks.walkable[row.slices].all() and depth:
            continue
        outer[row.slices] = True
    inner = masks.occupied & ~outer
    blocked = ((each.origin, cells_blocked([each], masks.frame)) for each in shapes)
    return tuple(path for path, own in blocked if (own & outer).any() or not (own & inner).any())


def _sheet(layer: TileLayer, style: SheetStyle, rules: ImportRules, frame: Rect) -> PieceSheet:
    tiles = layer.rows - np.array([frame.x, frame.y, 0, 0, 0, 0], np.int32)
    sprites = tuple(each.moved(-frame.x, -frame.y) for each in layer.sprites)
    if layer.marks:
        shown = [not (_is_taken(mark, rules) or _is_actor(mark)) for mark in layer.marks]
        tiles, sprites = tiles[shown[: len(tiles)]], tuple(compress(sprites, shown))
    return PieceSheet(style, tiles, sprites, layer.order)


def _area_of_sprites(sheet: PieceSheet) -> float:
    """In cells."""
    pixels = sum(width * height for _, _, width, height in (each.box for each in sheet.sprites))
    return pixels / (sheet.style.cell_size[0] * sheet.style.cell_size[1])


def _is_taken(mark: Mark, rules: ImportRules) -> bool:
    return has_meaning(mark, rules) or any(rule.picks(mark) for rule in rules.hide)


def _is_actor(mark: Mark) -> bool:
    """By its name, class or layer, or by a tag. An object with no name or class is scenery."""
    tags = [name for name, value in mark.properties.items() if value is True]
    names = (mark.name, mark.type, mark.parent) if mark.name or mark.type else ()
    last_words = [word for name in names for word in _WORD.findall(name)[-1:]]
    return any(_ACTOR.fullmatch(word.lower()) for word in (*last_words, *tags))


def _is_guide(mark: Mark) -> bool:
    """An instanced scene, such as a door that opens, is the game's own."""
    is_picture = mark.type in _PICTURE_NODES and "scene" not in mark.properties
    return is_picture or mark.shape in ("line", "polygon")
