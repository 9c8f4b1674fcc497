"""Makes one set of the rooms in many files, and says which it had to leave out."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from levelmill.importers.conversion.pieces import piece_of_drawing
from levelmill.importers.declaration import values
from levelmill.importers.declaration.reader import Declaration
from levelmill.importers.declaration.rules import ImportRules, MarkRule, TileRule
from levelmill.importers.declaration.settings import contradiction
from levelmill.importers.drawing import Drawing, Mark, TileTraits
from levelmill.importers.formats.text.pictures import Picture, read_pictures
from levelmill.importers.formats.text.pieces import piece_of_picture
from levelmill.importers.outline import UnusableError, check_usable
from levelmill.importers.room_files import Contents
from levelmill.model import limits
from levelmill.model.errors import LevelmillError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.pieces import CORRIDOR, END_CAP, Piece, PieceSet


class LoadedFile(NamedTuple):
    file: ContentFile
    contents: Contents
    rules: ImportRules


class Skipped(NamedTuple):
    origin: str
    reason: str
    piece: Piece | None  # as far as it was understood

    def __str__(self) -> str:
        return f"{self.origin} is skipped: {self.reason}"


class ImportedSet(NamedTuple):
    piece_set: PieceSet  # which may have no pieces
    skipped: tuple[Skipped, ...]


class _Room(NamedTuple):
    names: tuple[str, ...]  # ever longer: its own, with its parent's, and with its file's
    origin: str
    art: Picture | Drawing
    rules: ImportRules

    def fits(self, patterns: Sequence[str]) -> bool:
        endings = [f"*/{pattern}" for pattern in patterns]
        return any(values.fits(name, [*patterns, *endings]) for name in self.names)


def build_set(declaration: Declaration, loaded: list[LoadedFile]) -> ImportedSet:
    rooms = [room for each in loaded for room in _rooms_in(each)]
    limits.ROOMS.check(len(rooms), declaration.blank.name)
    warnings = [f"{declaration.blank.name}: {each}" for each in _unknown_names(declaration, rooms)]
    pieces, skipped = [], []
    for room, name in zip(rooms, _unique_names(rooms), strict=True):
        if (room.rules.take and not room.fits(room.rules.take)) or room.fits(room.rules.skip):
            continue
        outcome = _piece_of(room, name, declaration, warnings)
        if isinstance(outcome, Skipped):
            skipped.append(outcome)
        else:
            pieces.append(outcome)
    said = dict.fromkeys([*map(str, skipped), *warnings])
    piece_set = replace(declaration.blank, pieces=tuple(pieces), warnings=tuple(said))
    return ImportedSet(piece_set, tuple(skipped))


def _rooms_in(source: LoadedFile) -> Iterator[_Room]:
    file, contents, rules = source
    if isinstance(contents, str):
        for picture in read_pictures(contents, file.name, file.path.stem):
            origin = f"{file.name}, line {picture.line} [{picture.name}]"
            yield _Room((picture.name, f"{file.path.stem}/{picture.name}"), origin, picture, rules)
        return
    for drawing in contents:
        with_parent = "/".join([*drawing.ancestors[-1:], drawing.name])
        # Never the whole path, since a level must not depend on where its project lies.
        in_file = f"{file.path.stem}/{with_parent}"
        if len(contents) == 1:
            in_file = "/".join(PurePosixPath(file.name.replace("\\", "/")).parts[-2:])
        yield _Room((drawing.name, with_parent, in_file), drawing.origin, drawing, rules)


def _unique_names(rooms: list[_Room]) -> Iterator[str]:
    """Each room's shortest name that no other has. Failing that, a number tells them apart."""
    uses = Counter(name for room in rooms for name in set(room.names))
    seen: Counter[str] = Counter()
    for room in rooms:
        name = next((each for each in room.names if uses[each] == 1), room.names[0])
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _unknown_names(declaration: Declaration, rooms: list[_Room]) -> Iterator[str]:
    patterns = [pattern for pattern, _ in declaration.overrides]
    for source in declaration.sources:
        patterns += [*source.rules.take, *source.rules.skip]
    for pattern in dict.fromkeys(patterns):
        if not any(room.fits([pattern]) for room in rooms):
            yield unknown_name("room", pattern, _unique_names(rooms))
    drawings = [room.art for room in rooms if isinstance(room.art, Drawing)]
    yield from _misspellings([source.rules for source in declaration.sources], drawings)


def _piece_of(
    room: _Room, name: str, declaration: Declaration, warnings: list[str]
) -> Piece | Skipped:
    piece, notes = None, list[str]()
    try:
        if isinstance(room.art, Picture):
            settings = {**room.rules.defaults, **room.art.settings}
            piece = piece_of_picture(room.art, room.origin, settings)
        else:
            warnings += room.art.warnings
            piece = piece_of_drawing(room.art, room.rules, declaration.blank, notes)
        piece = replace(piece, name=name)
        for pattern, overrides in declaration.overrides:
            if room.fits([pattern]):
                piece = replace(piece, **overrides)
        if piece.kind == CORRIDOR and len(piece.connectors) == 1:  # it can lead nowhere
            piece = replace(piece, kind=END_CAP)
        if fault := contradiction(vars(piece)):
            raise UnusableError(fault)
        check_usable(piece)
    except (UnusableError, LevelmillError) as error:
        return Skipped(room.origin, str(error), piece)
    finally:
        warnings += [f"{room.origin}: {note}" for note in notes]
    return piece


def _misspellings(all_rules: Sequence[ImportRules], drawings: Sequence[Drawing]) -> Iterator[str]:
    """The names in the rules that no room has, which would otherwise go unnoticed."""
    marks = [mark for each in drawings for mark in each.marks]
    layers = [layer for each in drawings for layer in each.layers]
    traits = [each for layer in layers for each in layer.traits]
    described: list[Drawing | Mark | TileTraits] = [*drawings, *marks, *traits]
    mark_names = {name for mark in marks for name in (mark.name, mark.type) if name}
    layer_names = {layer.name for layer in layers} | {mark.parent for mark in marks}
    properties = {name for each in described for name in each.properties}
    for rules in all_rules if drawings else ():
        picking = (*rules.doors, *rules.start, *rules.portals, *rules.spawn_areas, *rules.slots)
        of_marks = [each for each in (*picking, rules.outline) if isinstance(each, MarkRule)]
        of_both: list[MarkRule | TileRule] = [*of_marks, *rules.solid, *rules.floor]
        wanted = [*rules.fields.values(), *(p.name for each in of_both for p in each.properties)]
        yield from _unknown("mark", (name for each in of_marks for name in each.names), mark_names)
        yield from _unknown(
            "layer", (name for each in of_both for name in each.layers), layer_names
        )
        for name in wanted:
            if values.plain(name) not in map(values.plain, properties):
                yield unknown_name("property", name, properties)


def _unknown(what: str, patterns: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for pattern in patterns:
        if not any(values.fits(name, [pattern]) for name in known):
            yield unknown_name(what, pattern, known)
