from contextlib import suppress
from pathlib import Path

import click

from levelmill import ContentError, ContentFile
from levelmill.importers.outline import NO_DOOR
from levelmill.importers.set_builder import ImportedSet
from levelmill.importers.sets import examine_set, load_set
from levelmill.importers.starter import starter_declaration
from levelmill.layouts.prefabs.feasibility import diagnose
from levelmill.layouts.prefabs.library import library_for
from levelmill.model.files import typed_path, write_atomically
from levelmill.model.geometry import DIRECTIONS
from levelmill.model.overwriting import check_output
from levelmill.model.pieces import Piece
from levelmill.model.project import Project, godot_path
from levelmill.preview.picture import PICTURE
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say, say_table, warn
from levelmill_bridge.rooms import with_fresh_rooms


@click.command("import")
@click.argument("rooms", metavar="SET_OR_ROOM_FILE")
@options.project
@click.option("-o", "--output", metavar="FILE.png", help="Draw a sheet of what was understood.")
@options.force
def command(rooms: str, project: str | None, output: str | None) -> None:
    """Check a set of painted rooms, and show what was understood.

    Give a set's TOML file, or one Godot scene, Tiled map, LDtk project or text picture.
    """
    if output and (Path(output).suffix.casefold() != ".png" or output.startswith("res://")):
        raise ContentError(
            f"The sheet can't be saved as '{output}': give -o an ordinary .png path."
        )
    game = Project.at(project or _project_around(rooms))
    file = game.find_file(str(typed_path(rooms)) if rooms.startswith("~") else rooms)
    imported = with_fresh_rooms(lambda: examine_set(file))
    pieces, skipped = _usable_and_skipped(imported)
    if pieces:
        say_table(("Piece", "Kind", "Size", "Doors", "Weight", "Also"), map(_row, pieces))
    warn(_warnings(imported))
    rooms_read = len(imported.piece_set.pieces) + len(imported.skipped)
    say(f"{len(pieces)} usable, {rooms_read - len(pieces)} skipped.\n")
    if output:
        _draw(file.name, pieces, skipped, game, output)
    if not imported.piece_set.pieces:
        raise ContentError(f"{file.name} has no usable room.{_advice(file, imported)}")
    findings = diagnose(imported.piece_set)
    warn(each.message for each in findings if each.level == "warning")
    say("".join(f"{each.message}\n" for each in findings if each.level == "note"))
    if errors := [each.message for each in findings if each.level == "error"]:
        raise ContentError("\n".join(errors))


def _project_around(name: str) -> Path | None:
    """The Godot project that the file lies in."""
    path = typed_path(name.replace("\\", "/"))
    with suppress(OSError):  # finding the file reports it
        folders = path.parent.resolve().joinpath(path.name).parents if path.is_file() else ()
        return next((each for each in folders if (each / "project.godot").is_file()), None)
    return None


def _usable_and_skipped(imported: ImportedSet) -> tuple[list[Piece], list[Piece]]:
    """Those that a level can use, and those of the others that can be drawn."""
    read = imported.piece_set.pieces
    usable = {prefab.piece for prefab in library_for(imported.piece_set).prefabs} if read else set()
    unread = [each.piece for each in imported.skipped if each.piece]
    return [each for each in read if each in usable], [e for e in read if e not in usable] + unread


def _warnings(imported: ImportedSet) -> list[str]:
    """Where no room is usable, the cause is the declaration, so it is said once."""
    skipped = imported.skipped
    doorless = {str(each) for each in skipped if each.reason == NO_DOOR}
    if len(doorless) < 2 or imported.piece_set.pieces:
        return list(imported.piece_set.warnings)
    others = [each for each in imported.piece_set.warnings if each not in doorless]
    return [f"{len(doorless)} rooms are skipped: they have no door.", *others]


def _row(piece: Piece) -> list[str]:
    doors = sorted(piece.connectors, key=lambda door: DIRECTIONS.index(door.facing))
    counts = {
        "spawn area": piece.spawn_areas,
        "portal": piece.portals,
        "slot": piece.slots,
        "object": piece.objects,
    }
    extras = [
        *["art"] * bool(piece.sheets),
        *["turns"] * (piece.turns != (0,)),
        *["mirrors"] * piece.mirror,
        *["start"] * bool(piece.start),
        *(f"{len(of)} {noun}{'s' * (len(of) > 1)}" for noun, of in counts.items() if of),
    ]
    return [
        piece.name,
        ", ".join([piece.kind, *piece.tags]),
        "{}x{}".format(*piece.size),
        " ".join(f"{d.facing[0].upper()}{d.width}{':' * bool(d.type)}{d.type}" for d in doors),
        f"{piece.weight:g}",
        ", ".join(extras),
    ]


def _draw(name: str, usable: list[Piece], skipped: list[Piece], game: Project, output: str) -> None:
    from levelmill.preview.piece_sheet import draw_piece_sheet  # only this needs Pillow

    sheet = draw_piece_sheet(name, usable, skipped, game.root)
    check_output(typed_path(output), PICTURE)
    write_atomically(typed_path(output), sheet)
    click.echo(f"Wrote {output}", err=True)


def _advice(file: ContentFile, imported: ImportedSet) -> str:
    if any(each.piece and each.piece.connectors for each in imported.skipped):
        return ""
    drawn = {
        each.file: each.contents for each in load_set(file)[1] if isinstance(each.contents, tuple)
    }
    if not drawn:
        return " In a text picture, a door is a run of + in the outer wall."
    drawings = [drawing for contents in drawn.values() for drawing in contents]
    return (
        " No door was recognised. Save this guess as levelmill/rooms.toml, correct it, "
        "and import that:\n\n" + starter_declaration(list(map(godot_path, drawn)), drawings)
    )
