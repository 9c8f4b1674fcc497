"""Hands the Rooms tab what was understood of a set, and makes the corrections that it asks for."""

import io
from itertools import count
from typing import Any, Literal, NamedTuple

import numpy as np

from levelmill.importers.corrections import RoomCorrector
from levelmill.importers.guess import guess_set
from levelmill.importers.guess.whole_levels import whole_level_warnings
from levelmill.importers.set_builder import ImportedSet, ReadRoom, Skipped, build_set
from levelmill.importers.sets import examine_set, load_set, load_set_text
from levelmill.layouts.prefabs.feasibility import faults_of
from levelmill.layouts.prefabs.library import library_for
from levelmill.model.errors import ContentError, unknown_name
from levelmill.model.files import ContentFile, write_atomically
from levelmill.model.geometry import Point
from levelmill.model.pieces import Piece
from levelmill.model.project import Project, godot_path

_PICTURE_SIDE = 1024


class Click(NamedTuple):
    tool: Literal["door", "wall"]
    cell: Point
    everywhere: bool


def describe_set(source: str, room: str, click: Click | None, project: Project) -> dict[str, Any]:
    """`source` is a set, or a folder or room file, for which one is then guessed and saved."""
    file = project.find_file(source)
    if file.path.suffix.casefold() != ".toml":
        file = _set_for(file, project)
    before = file.read_text()
    # Not read again: an undo in the editor meanwhile would pass for a correction.
    text = _correct(file, room, click) if click else before
    imported = examine_set(file)
    shown = _room_named(imported, room) or next((e for e in imported.rooms if e.piece), None)
    library = library_for(imported.piece_set) if imported.piece_set.pieces else None
    usable = {prefab.piece for prefab in library.prefabs} if library else set()
    faults = [each.message for each in faults_of(library)] if library else []
    picture = _picture_of(shown.piece, project) if shown and shown.piece else {}
    if library and shown and shown.piece in usable:
        picture["usable"] = library.geometries[shown.piece].usable
    return {
        "set": godot_path(file),
        "before": before,
        "text": text,
        "rooms": [{"name": e.name, "problem": _problem_of(e, usable)} for e in imported.rooms],
        "shown": shown.name if shown else "",
        "picture": picture,
        "warnings": [*whole_level_warnings(imported), *imported.piece_set.warnings, *faults],
    }


def _set_for(place: ContentFile, project: Project) -> ContentFile:
    """The one that was made for it before, with its corrections; or else a new one."""
    stem = place.path.resolve().stem
    stem += "" if "room" in stem.casefold() else "_rooms"
    names = (f"res://levelmill/{stem}{number if number > 1 else ''}.toml" for number in count(1))
    file = next(
        e for e in map(project.find_file, names) if not e.path.exists() or _is_set_of(e, place)
    )
    if not file.path.exists():
        write_atomically(file.path, guess_set([place]).encode())
    return file


def _is_set_of(file: ContentFile, place: ContentFile) -> bool:
    try:
        return any(each.file.path.is_relative_to(place.path) for each in load_set(file)[1])
    except ContentError:
        return False


def _correct(file: ContentFile, name: str, click: Click) -> str:
    imported = examine_set(file)
    if not (room := _room_named(imported, name)):
        raise ContentError(unknown_name("room", name, [each.name for each in imported.rooms]))
    corrector = RoomCorrector(file.read_text(), load_set(file)[0], room)
    toggle = corrector.toggle_door if click.tool == "door" else corrector.toggle_wall
    toggle(click.cell, click.everywhere)
    build_set(*load_set_text(file, corrector.text))  # so that a set is never saved broken
    line_end = "\r\n" if b"\r" in file.read_bytes() else "\n"
    write_atomically(file.path, corrector.text.replace("\n", line_end).encode())
    return corrector.text


def _room_named(imported: ImportedSet, name: str) -> ReadRoom | None:
    return next((each for each in imported.rooms if each.name == name), None)


def _problem_of(room: ReadRoom, usable: set[Piece]) -> str:
    if isinstance(room.outcome, Skipped):
        return room.outcome.reason
    return "" if room.outcome in usable else "no door leads to its floor."


def _picture_of(piece: Piece, project: Project) -> dict[str, Any]:
    """Python draws tiles that come from a picture. Only Godot can draw a scene."""
    # Only this needs Pillow.
    from levelmill.preview.art_painter import ArtPainter, picture_box, picture_grid

    png = io.BytesIO()
    if art := ArtPainter(project.root).paint(
        piece, min(max(_PICTURE_SIDE // max(piece.size), 1), 32)
    ):
        art.save(png, "PNG")
    style = piece.sheets[0].style if piece.sheets else None
    return {
        "size": piece.size,
        "cells": (piece.occupied.astype(np.uint8) + piece.walkable).tobytes(),
        "doors": [{"rect": each.rect, "facing": each.facing} for each in piece.connectors],
        "usable": [False] * len(piece.connectors),
        "png": png.getvalue(),
        "grid": picture_grid(piece),
        "box": picture_box(piece),
        "scene": piece.scene and style and (piece.scene.path, piece.scene.node),
        "scene_grid": piece.scene and style and (*style.grid[:4], *piece.scene.origin),
    }
