"""Reads the maps that `example` is given, whatever their format, as layers of tiles."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import numpy as np
from msgspec.structs import replace

from levelmill.importers.conversion.shapes import cells_blocked, solid_shapes
from levelmill.importers.conversion.words import says
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.declaration.values import fits
from levelmill.importers.drawing import Drawing, TileLayer, TileTraits, pack_tiles
from levelmill.importers.formats.godot import check_scenes
from levelmill.importers.room_files import find_room_files, read_room_file
from levelmill.model.errors import ContentError, ParameterError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Rect, cells_of
from levelmill.model.limits import Limit

TEXT_LAYER = "characters"  # each tile's source is a code point
SAMPLE_CELLS = Limit(65_536, "cells of samples")

# What the editor shows of a scene, by its path and 'maps'. Only the editor's own Python has any.
unsaved: dict[tuple[Path, tuple[str, ...]], list[Drawing]] = {}

_FORBIDDING = re.compile(r"\b(negative|forbid)")
_ODD_MARKS = str.maketrans("\u00a0\u2007\u202f\u3000", "    ", "\u200b\ufeff\ufe0f")


def is_text(drawing: Drawing) -> bool:
    return any(layer.name == TEXT_LAYER and layer.is_int_grid for layer in drawing.layers)


def files_in(file: ContentFile, more: Sequence[str] = ()) -> list[ContentFile]:
    """A folder stands for the maps in it."""
    files = find_room_files(file, file.path.name) if file.path.is_dir() else [file]
    files += [each for name in more for each in find_room_files(file, name)]
    return list({each.path.resolve(): each for each in files}.values())


def read_maps(files: Sequence[ContentFile], wanted: tuple[str, ...] = ()) -> list[Drawing]:
    """With `wanted`, the editor's unsaved tiles of those nodes stand for their scene."""
    shown = {file: unsaved.get((file.path.resolve(), wanted), []) for file in files}
    check_scenes(file for file in files if not shown[file])
    return [each for file in files for each in shown[file] or _read(file)]


def _read(file: ContentFile) -> list[Drawing]:
    contents = read_room_file(file)
    if isinstance(contents, str):
        return [_drawing_of_text(contents, file.name)]
    if fault := next((each.fault for each in contents if each.fault), ""):
        raise ContentError(fault)
    tiled = (
        replace(each, layers=tuple(e for e in each.layers if _is_on_grid(e, each)))
        for each in contents
    )
    return [_with_collision_shapes(each) for each in tiled]


def _is_on_grid(layer: TileLayer, drawing: Drawing) -> bool:
    """Not objects, pictures, or a scene's layer that is turned or has other cells."""
    odd = {PurePosixPath(path).name for path in drawing.scene.pictures} if drawing.scene else ()
    return not (layer.marks or layer.sprites or (not layer.style and layer.name in odd))


def _with_collision_shapes(drawing: Drawing) -> Drawing:
    """As a hidden layer. A scene's bodies are left out, since the nodes that they belong to are."""
    shapes = [] if drawing.scene else solid_shapes(drawing, ImportRules())
    if not (shapes and (frame := painted_bounds(drawing)).area):
        return drawing
    SAMPLE_CELLS.check(frame.area, drawing.origin)
    rows = [
        (x + frame.x, y + frame.y, 0, 0, 0, 0) for x, y in cells_of(cells_blocked(shapes, frame))
    ]
    layer = TileLayer("shapes", None, pack_tiles(rows), (TileTraits((0, 0, 0, 0), physics=True),))
    return replace(drawing, layers=(*drawing.layers, layer))


def _drawing_of_text(text: str, name: str) -> Drawing:
    """An empty line parts two maps. Spaces are tiles, unless they only indent or end lines."""
    lines = text.translate(_ODD_MARKS).strip("\n").split("\n")
    if len(lines) > 2 and not any(lines[1::2]):  # its line ends were converted twice
        lines = lines[::2]
    bare = textwrap.dedent("\n".join(line.rstrip() for line in lines)).strip("\n")
    if "\t" in bare:
        number = next(at for at, line in enumerate(lines, 1) if "\t" in line.rstrip())
        raise ContentError(f"{name}, line {number}: a tab has no width in cells. Use spaces.")
    has_spaces = " " in bare
    lines = [line.rstrip("\t") for line in lines] if has_spaces else bare.split("\n")
    width = max(map(len, lines))
    SAMPLE_CELLS.check(width * len(lines), name)
    rows = [
        (x, y, ord(mark), 0, 0, 0)
        for y, line in enumerate(lines)
        for x, mark in enumerate(line.ljust(width) if line and has_spaces else line)
    ]
    layer = TileLayer(TEXT_LAYER, None, pack_tiles(rows), is_int_grid=True)
    return Drawing(name, name, (layer,), bounds=Rect(0, 0, width, len(lines)))


def split_maps(
    drawings: Sequence[Drawing], names: Sequence[str], key: str
) -> tuple[list[Drawing], list[Drawing]]:
    """The maps or layers that have these names, and the rest. `key` is the parameter."""
    known = {name for drawing in drawings for layer in _names(drawing) for name in layer}
    for name in names:
        if not any(fits(each, [name]) for each in known):
            raise ParameterError(f"In '{key}': {unknown_name('node, level or layer', name, known)}")
    # A node's whole path means that node alone, though another may have its name.
    nodes = {_path(each, layer) for each in drawings for layer in each.layers if each.scene}
    paths = [name for name in names if PurePosixPath(name) in nodes]
    loose = [name for name in names if name not in paths]
    picked = [
        [
            str(_path(drawing, layer)) in paths or any(fits(name, loose) for name in own)
            for layer, own in zip(drawing.layers, _names(drawing), strict=True)
        ]
        for drawing in drawings
    ]
    chosen, rest = _split(drawings, picked)
    return _with_siblings_joined(chosen) if paths else chosen, rest


def split_forbidden(drawings: Sequence[Drawing]) -> tuple[list[Drawing], list[Drawing]]:
    """The nodes, levels and layers whose names say that they are forbidden, and the rest."""
    picked = [
        [any(says(name, _FORBIDDING) for name in own) for own in _names(drawing)]
        for drawing in drawings
    ]
    return _split(drawings, picked)


def _names(drawing: Drawing) -> Iterator[tuple[str, ...]]:
    """For each layer: its names, its map's, and the paths of its node and of those above it."""
    own = () if is_text(drawing) or drawing.scene else (drawing.name,)
    for layer in drawing.layers:
        node = _path(drawing, layer)
        above = [node, *(each for each in node.parents if each.name)]
        yield (*own, *layer.names, *map(str, above), *(each.name for each in above if each.name))


def _path(drawing: Drawing, layer: TileLayer) -> PurePosixPath:
    """Of its node, from the scene's root."""
    return PurePosixPath(drawing.scene.node if drawing.scene else "", layer.path or layer.name)


def _split(
    drawings: Sequence[Drawing], picked: Sequence[Sequence[bool]]
) -> tuple[list[Drawing], list[Drawing]]:
    sides: dict[bool, list[Drawing]] = {True: [], False: []}
    for drawing, marks in zip(drawings, picked, strict=True):
        for side, found in sides.items():
            pairs = zip(drawing.layers, marks, strict=True)
            if layers := tuple(layer for layer, mark in pairs if mark == side):
                found.append(replace(drawing, layers=layers))
    return sides[True], sides[False]


def _with_siblings_joined(drawings: Sequence[Drawing]) -> list[Drawing]:
    """Layers under one node are one map, even where the scene's other nodes split it into rooms."""
    joined: dict[object, Drawing] = {}
    for number, each in enumerate(drawings):
        key = (each.scene.path, _path(each, each.layers[0]).parent) if each.scene else number
        layers = (*joined[key].layers, *each.layers) if key in joined else each.layers
        joined[key] = replace(each, layers=layers)
    return list(joined.values())


def painted_bounds(drawing: Drawing) -> Rect:
    """Around its tiles, within the size that its editor states."""
    cells = np.concatenate([np.zeros((0, 2), np.int64), *(e.rows[:, :2] for e in drawing.layers)])
    if drawing.bounds:
        cells = cells[((cells >= 0) & (cells < drawing.bounds[2:])).all(axis=1)]
    if not len(cells):
        return Rect(0, 0, 0, 0)
    (left, top), (right, bottom) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
    return Rect(left, top, right - left + 1, bottom - top + 1)
