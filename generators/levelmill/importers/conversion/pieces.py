"""Turns a drawing into a piece, by the rules that its set declares."""

from collections.abc import Iterator

from levelmill.importers.conversion.art import scene_of, sheets_of
from levelmill.importers.conversion.connectors import connectors_and_floor
from levelmill.importers.conversion.door_marks import door_tiles
from levelmill.importers.conversion.marks import PickedMark, clipped, floor_cell, pick, rect_of
from levelmill.importers.conversion.masks import (
    masks_of,
    platforms_and_slopes,
)
from levelmill.importers.declaration.rules import ImportRules, property_of
from levelmill.importers.declaration.settings import READERS, Settings, name_of
from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import floor_and_walls
from levelmill.model.geometry import Mask, Point, Rect
from levelmill.model.pieces import Piece, PieceSet, PieceSlot


def piece_of_drawing(
    drawing: Drawing, rules: ImportRules, blank: PieceSet, notes: list[str]
) -> Piece:
    """Adds to `notes` each mark that it has to leave out."""
    is_side_view = not blank.movement.walks
    frame, occupied, _ = masks = masks_of(drawing, rules, is_side_view)
    connectors, walkable = connectors_and_floor(drawing, rules, masks, blank, notes)
    platforms, slopes = (
        platforms_and_slopes(drawing, rules, frame) if is_side_view else (None, None)
    )
    areas = pick(drawing, "spawn_area", rules.spawn_areas, frame)
    slots = pick(drawing, "slot", rules.slots, frame)
    in_3d: Settings = {"turns": (0, 1, 2, 3)} if drawing.scene and drawing.scene.in_3d else {}
    return Piece(
        name=drawing.name,
        origin=drawing.origin,
        occupied=occupied,
        walkable=walkable,
        connectors=connectors,
        layers=floor_and_walls(occupied, walkable),
        start=next(_cells(pick(drawing, "start", rules.start, frame), walkable, notes), None),
        portals=tuple(_cells(pick(drawing, "portal", rules.portals, frame), walkable, notes)),
        spawn_areas=tuple(rect for _, rect in _rects(areas, walkable, notes)),
        slots=tuple(_slot(*each) for each in _rects(slots, occupied, notes)),
        sheets=sheets_of(drawing, rules, frame),
        scene=scene_of(drawing, rules, masks, connectors),
        door_tiles=door_tiles(drawing, rules, frame),
        platforms=platforms,
        slopes=slopes,
        **{**in_3d, **rules.defaults, **_own_settings(drawing, rules)},
    )


def _cells(marks: Iterator[PickedMark], walkable: Mask, notes: list[str]) -> Iterator[Point]:
    for picked in marks:
        if cell := floor_cell(picked.mark, walkable):
            yield cell
        else:
            notes.append(f"{picked.origin} is left out: it is not on the room's floor.")


def _rects(
    marks: Iterator[PickedMark], on: Mask, notes: list[str]
) -> Iterator[tuple[PickedMark, Rect]]:
    for picked in marks:
        if picked.mark.shape == "point" and (cell := floor_cell(picked.mark, on)):
            yield picked, Rect(*cell, 1, 1)
        elif rect := clipped(rect_of(picked.mark), on):
            yield picked, rect
        else:
            notes.append(f"{picked.origin} is left out: it is not on the room's floor.")


def _slot(picked: PickedMark, rect: Rect) -> PieceSlot:
    """With no type it goes by its name, without the number that editors add to a copy."""
    name = name_of("slot", picked.mark.name or picked.mark.type).rstrip("0123456789_")
    return PieceSlot(picked.type or name or "slot", rect, picked.facing or "south")


def _own_settings(drawing: Drawing, rules: ImportRules) -> Settings:
    settings = {}
    for name, read in READERS.items():
        field = rules.fields.get(name, name)
        if (raw := property_of(drawing.properties, field)) not in (None, ""):
            settings[name] = read(field, raw)
    if "kind" in settings:
        settings["kind"] = rules.kinds.get(settings["kind"], settings["kind"])
    return settings
