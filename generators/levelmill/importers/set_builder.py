"""Makes one set of the rooms in many files, and says which it had to leave out."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec import structs

from levelmill.importers.conversion.connectors import OFF_OUTLINE
from levelmill.importers.conversion.door_runs import with_runs_merged
from levelmill.importers.conversion.pieces import piece_of_drawing
from levelmill.importers.conversion.tiles import names_of
from levelmill.importers.declaration import values
from levelmill.importers.declaration.reader import Declaration
from levelmill.importers.declaration.rules import Corrections, ImportRules, MarkRule, TileRule
from levelmill.importers.declaration.settings import contradiction
from levelmill.importers.drawing import Drawing, Mark, TileTraits
from levelmill.importers.formats.text.pictures import Picture, read_pictures
from levelmill.importers.formats.text.pieces import piece_of_picture
from levelmill.importers.outline import DOORS_OFF_OUTLINE, UnusableError, check_usable
from levelmill.importers.room_files import Contents
from levelmill.importers.rooms_3d import fitted_in_3d, rooms_3d_in, rules_for_3d
from levelmill.model import limits
from levelmill.model.art import Room3D
from levelmill.model.errors import LevelmillError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.pieces import CORRIDOR, END_CAP, Piece, PieceSet
from levelmill.model.project import composed


class LoadedFile(NamedTuple):
    file: ContentFile
    contents: Contents
    rules: ImportRules


class Skipped(NamedTuple):
    origin: str
    reason: str
    piece: Piece | None  # as far as it was understood

    def __str__(self) -> str:
        if self.reason.startswith(self.origin):
            return f"{self.reason} It is skipped."
        return f"{self.origin} is skipped: {self.reason}"


class ReadRoom(NamedTuple):
    name: str
    art: Picture | Drawing
    rules: ImportRules  # with its own corrections
    outcome: Piece | Skipped

    @property
    def piece(self) -> Piece | None:
        """As far as it was understood."""
        return self.outcome.piece if isinstance(self.outcome, Skipped) else self.outcome


class ImportedSet(NamedTuple):
    piece_set: PieceSet  # which may have no pieces
    rooms: tuple[ReadRoom, ...]

    @property
    def skipped(self) -> list[Skipped]:
        return [room.outcome for room in self.rooms if isinstance(room.outcome, Skipped)]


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
    taken = [
        _corrected(room._replace(names=(*room.names, name)), declaration)
        for room, name in zip(rooms, _unique_names(rooms), strict=True)
        if (not room.rules.take or room.fits(room.rules.take)) and not room.fits(room.rules.skip)
    ]
    if in_3d := rooms_3d_in(room.art for room in taken):
        declaration = declaration._replace(blank=rules_for_3d(declaration.blank))
    outcomes = [_converted(room, declaration.blank, warnings) for room in taken]
    pairs = zip(outcomes, taken, strict=True)
    pieces = iter(with_runs_merged([(o, room.rules) for o, room in pairs if isinstance(o, Piece)]))
    read = []
    for room, outcome in zip(taken, outcomes, strict=True):
        if isinstance(outcome, Piece):
            outcome = _checked(next(pieces), room, declaration, in_3d)
        read.append(ReadRoom(room.names[-1], room.art, room.rules, outcome))
    imported = ImportedSet(declaration.blank, tuple(read))
    usable = tuple(room.outcome for room in read if isinstance(room.outcome, Piece))
    said = tuple(dict.fromkeys([*map(str, imported.skipped), *warnings, *_misfits(usable)]))
    return imported._replace(piece_set=replace(declaration.blank, pieces=usable, warnings=said))


def _rooms_in(source: LoadedFile) -> Iterator[_Room]:
    file, contents, rules = source
    if isinstance(contents, str):
        for picture in read_pictures(contents, file.name, file.path.stem):
            origin = f"{file.name}, line {picture.line} [{picture.name}]"
            names = picture.name, f"{file.path.stem}/{picture.name}"
            yield _Room(tuple(map(composed, names)), origin, picture, rules)
        return
    for drawing in contents:
        with_parent = "/".join([*drawing.ancestors[-1:], drawing.name])
        # Never the whole path, since a level must not depend on where its project lies.
        in_file = f"{file.path.stem}/{with_parent}"
        if len(contents) == 1:
            in_file = "/".join(PurePosixPath(file.name.replace("\\", "/")).parts[-2:])
        own = tuple(map(composed, (drawing.name, with_parent, in_file)))
        yield _Room(own, drawing.origin, drawing, rules)


def _unique_names(rooms: list[_Room]) -> Iterator[str]:
    """Each room's shortest name that no other has. Failing that, a number tells them apart."""
    uses = Counter(name for room in rooms for name in set(room.names))
    seen: Counter[str] = Counter()
    for room in rooms:
        name = next((each for each in room.names if uses[each] == 1), room.names[0])
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _unknown_names(declaration: Declaration, rooms: list[_Room]) -> Iterator[str]:
    patterns = [override.pattern for override in declaration.overrides]
    for source in declaration.sources:
        patterns += [*source.rules.take, *source.rules.skip]
    for pattern in dict.fromkeys(patterns):
        if not any(room.fits([pattern]) for room in rooms) and pattern not in _unique_names(rooms):
            yield unknown_name("room", pattern, _unique_names(rooms))
    drawings = [room.art for room in rooms if isinstance(room.art, Drawing) and not room.art.fault]
    yield from _misspellings([source.rules for source in declaration.sources], drawings)


def _corrected(room: _Room, declaration: Declaration) -> _Room:
    own = [each.corrections for each in declaration.overrides if room.fits([each.pattern])]
    if not any(map(any, own)):
        return room
    corrections = Corrections(*(sum(cells, ()) for cells in zip(*own, strict=True)))
    return room._replace(rules=structs.replace(room.rules, corrections=corrections))


def _converted(room: _Room, blank: PieceSet, warnings: list[str]) -> Piece | Skipped:
    notes: list[str] = []
    if room.art.fault:
        return Skipped(room.origin, str(room.art.fault), None)
    try:
        if isinstance(room.art, Picture):
            settings = {**room.rules.defaults, **room.art.settings}
            piece = piece_of_picture(room.art, room.origin, settings)
        else:
            warnings += room.art.warnings
            piece = piece_of_drawing(room.art, room.rules, blank, notes)
    except (UnusableError, LevelmillError) as error:
        return Skipped(room.origin, str(error), None)
    finally:
        warnings += [f"{room.origin}: {note}" for note in notes]
    piece = replace(piece, name=room.names[-1])
    if not piece.connectors and any(note.endswith(OFF_OUTLINE) for note in notes):
        return Skipped(room.origin, DOORS_OFF_OUTLINE, piece)
    return piece


def _checked(
    piece: Piece, room: _Room, declaration: Declaration, in_3d: Sequence[Room3D]
) -> Piece | Skipped:
    for override in declaration.overrides:
        if room.fits([override.pattern]):
            piece = replace(piece, **override.settings)
    if piece.kind == CORRIDOR and len(piece.connectors) == 1:  # it can lead nowhere
        piece = replace(piece, kind=END_CAP)
    try:
        if fault := contradiction(vars(piece)):
            raise UnusableError(fault)
        check_usable(piece)
        piece = fitted_in_3d(piece, in_3d)
    except UnusableError as error:
        return Skipped(room.origin, str(error), piece)
    if isinstance(room.art, Drawing) and room.art.is_isometric:
        return replace(piece, turns=(0,), mirror=False)  # its tiles would lie on their sides
    return piece


def off_the_grid(pieces: Sequence[Piece]) -> list[Piece]:
    """Those whose cells have another size or shape than most pieces' have."""
    grids = {piece: piece.sheets[0].style.grid for piece in pieces if piece.sheets}
    usual = [grid for grid, _ in Counter(grids.values()).most_common(1)]
    return [piece for piece, grid in grids.items() if grid not in usual]


def _misfits(pieces: Sequence[Piece]) -> Iterator[str]:
    for piece in off_the_grid(pieces):
        width, height = piece.sheets[0].style.cell_size
        yield (
            f"{piece.origin} has cells of {width}x{height} pixels, unlike the other rooms, so it "
            "is drawn out of place. List it in 'skip'."
        )


def _misspellings(all_rules: Sequence[ImportRules], drawings: Sequence[Drawing]) -> Iterator[str]:
    """The names in the rules that no room has, which would otherwise go unnoticed."""
    marks = [mark for each in drawings for mark in each.marks]
    layers = [layer for each in drawings for layer in each.layers]
    traits = [each for layer in layers for each in layer.traits]
    described: list[Drawing | Mark | TileTraits] = [*drawings, *marks, *traits]
    mark_names = {name for mark in marks for name in (mark.name, mark.type) if name}
    mark_names |= {name for each in traits for name in names_of(each)}
    layer_names = {name for layer in layers for name in layer.names} | {
        mark.parent for mark in marks
    }
    properties = {name for each in described for name in each.properties}
    for rules in all_rules if drawings else ():
        of_marks = [*rules.mark_rules, *rules.hide]
        of_both: list[MarkRule | TileRule] = [*of_marks, *rules.solid, *rules.floor]
        wanted = [*rules.fields.values(), *(p.name for each in of_both for p in each.properties)]
        yield from _unknown("mark", (name for each in of_both for name in each.names), mark_names)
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
