"""The parameters that choose a set, and filter its pieces by tag, kind or name."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias

from levelmill.content.table.columns import name_of
from levelmill.content.table.reader import sample
from levelmill.importers.sets import BUILTIN_SET, read_piece_set
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, about
from levelmill.model.pieces import CORRIDOR, END_CAP, SPAWN, Piece, PieceSet

Names: TypeAlias = tuple[str, ...]

BUILTIN_SETS = {"modular": BUILTIN_SET, "crypt": sample("crypt/set.toml")}


class PieceParams(ArtParams, kw_only=True):
    """Of every layout that uses a set of painted rooms. They are listed after its own."""

    pieces: Annotated[
        ContentFile | None, about("Your own rooms: a set's TOML file, or one room file.")
    ] = None
    room_set: Annotated[
        Literal["modular", "crypt"], about("Which built-in rooms to use, if 'pieces' is not set.")
    ] = "modular"
    only: Annotated[
        Names, about("The tags, kinds or names of the ordinary rooms to use; empty for all.")
    ] = ()
    without: Annotated[Names, about("The tags, kinds or names of pieces to leave out.")] = ()

    def __post_init__(self) -> None:
        if self.only or self.without:
            self.piece_set()

    def piece_set(self, job: Job | None = None) -> PieceSet:
        """Tells the job what the whole set can bring."""
        whole = read_piece_set(self.pieces or BUILTIN_SETS[self.room_set])
        if job:
            note_possible(whole, job)
        return self.stretched(narrowed(whole, self.only, self.without))

    def places(self, job: Job) -> PieceSet:
        """For rooms that stand alone, and so need no spawn room or corridor besides `only`."""
        return _only(self.piece_set(job), self.only) if self.only else self.piece_set(job)

    def stretched(self, piece_set: PieceSet) -> PieceSet:
        if self.wall_height == self.wall_width == self.door_width == 1:
            return piece_set
        return _stretched(piece_set, self.wall_height, self.wall_width, self.door_width)


def note_possible(rules: PieceSet, job: Job) -> None:
    job.possible.rooms.update(piece.kind for piece in rules.pieces)
    job.possible.tags.update(tag for piece in rules.pieces for tag in piece.tags)
    job.possible.objects.update(o.kind for piece in rules.pieces for o in piece.objects)


@lru_cache(maxsize=16)  # the same object each time, so that its library is compiled once
def _stretched(rules: PieceSet, wall_height: int, wall_width: int, door_width: int) -> PieceSet:
    """Art that is tall enough gets seals as tall, even where its set does not say so."""
    has_art = any(piece.sheets for piece in rules.pieces)
    return replace(
        rules,
        min_wall_height=wall_height,
        min_wall_width=wall_width,
        min_door_width=door_width,
        wall_height=max(rules.wall_height, wall_height if has_art else 1),
        least_overlap=max(rules.least_overlap, door_width),
    )


@lru_cache(maxsize=16)  # the same object each time, so that its library is compiled once
def narrowed(whole: PieceSet, only: Names, without: Names) -> PieceSet:
    if not (only or without):
        return whole
    known = {word for piece in whole.pieces for word in words_of(piece)}
    for key, names in (("only", only), ("without", without)):
        if unknown := [name for name in names if name_of(name) not in known]:
            causes = " ".join(unknown_name("tag, kind or name", name, known) for name in unknown)
            raise ParameterError(f"'{key}' chooses pieces of the set {whole.name}. {causes}")
    unwanted = set(map(name_of, without))
    required = tuple(each for each in whole.required if name_of(each.tag) not in unwanted)
    wanted = {*(map(name_of, only) if only else known), SPAWN, CORRIDOR, END_CAP}
    wanted.update(name_of(each.tag) for each in required if each.least_count)
    pieces = tuple(
        piece
        for piece in whole.pieces
        if (piece.least_count or words_of(piece) & wanted) and not words_of(piece) & unwanted
    )
    name = f"{whole.name} (as 'only' and 'without' leave it)"
    return replace(whole, name=name, pieces=pieces, required=required)


@lru_cache(maxsize=16)  # the same object each time, so that its library is compiled once
def _only(rules: PieceSet, only: Names) -> PieceSet:
    wanted = set(map(name_of, only))
    pieces = tuple(piece for piece in rules.pieces if words_of(piece) & wanted)
    return replace(rules, pieces=pieces, required=())


def words_of(piece: Piece) -> set[str]:
    return set(map(name_of, (piece.name, piece.kind, *piece.tags)))
