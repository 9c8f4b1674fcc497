import tomllib
from collections.abc import Sequence
from pathlib import Path

import click

from levelmill import ContentError, ContentFile
from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import DOORS_OFF_OUTLINE, NO_DOOR
from levelmill.importers.set_builder import ImportedSet, build_set
from levelmill.importers.sets import examine_set, load_set, load_set_text
from levelmill.layouts.prefabs.feasibility import diagnose
from levelmill.layouts.prefabs.library import library_for
from levelmill.model.files import typed_path, write_atomically
from levelmill.model.geometry import DIRECTIONS
from levelmill.model.overwriting import OverwriteError, check_output, is_forced
from levelmill.model.pieces import Piece
from levelmill.model.project import Project, godot_path
from levelmill.preview.picture import PICTURE
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say, say_table, warn
from levelmill_bridge.rooms import with_fresh_rooms

_USUAL_SET = "rooms.toml"


@click.command("import")
@click.argument("rooms", metavar="[SET_OR_ROOMS]...", nargs=-1)
@options.project
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Draw a sheet of what was understood (.png), or save the guessed set (.toml).",
)
@click.option("--write", is_flag=True, help=f"Save the guessed set as levelmill/{_USUAL_SET}.")
@options.force
def command(rooms: Sequence[str], project: str | None, output: str | None, write: bool) -> None:
    """Check painted rooms, and show what was understood.

    Give a set's TOML file. Or give folders, Godot scenes, Tiled maps, LDtk projects or text
    pictures, and it guesses their set.
    """
    ending = Path(output or "").suffix.casefold()
    if output and (ending not in (".png", ".toml") or output.startswith("res://")):
        raise ContentError(
            f"'{output}' can't be saved: give -o an ordinary .png path for the sheet, or a .toml "
            "path for the set."
        )
    game = Project.at(project or (options.project_around(rooms[0]) if rooms else None))
    names = [str(typed_path(each)) if each.startswith("~") else each for each in rooms]
    files = list(map(game.find_file, names or _usual_rooms(game)))
    target = game.content / _USUAL_SET if write else None
    target = typed_path(output) if output and ending == ".toml" else target
    guess = ""
    if any(file.path.suffix.casefold() == ".toml" for file in files):
        if target or len(files) > 1:
            raise ContentError("A set is imported alone, and needs no guess to be saved.")
        file = files[0]
        imported = with_fresh_rooms(lambda: examine_set(file))
    else:
        file = ContentFile(files[0].name, game.content / _USUAL_SET, game.root)
        guess = with_fresh_rooms(lambda: _guess(files))
        imported = with_fresh_rooms(lambda: build_set(*load_set_text(file, guess)))
    pieces, skipped = _usable_and_skipped(imported)
    if pieces:
        say_table(("Piece", "Kind", "Size", "Doors", "Weight", "Also"), map(_row, pieces))
    warn(_warnings(imported))
    say(f"{len(pieces)} usable, {len(imported.rooms) - len(pieces)} skipped.\n")
    if output and ending == ".png":
        _draw(file.name, pieces, skipped, game, output)
    findings = diagnose(imported.piece_set) if imported.piece_set.pieces else []
    warn(each.message for each in findings if each.level == "warning")
    say("".join(f"{each.message}\n" for each in findings if each.level == "note"))
    if target:
        _save(guess, target, game)
    elif guess.count("=") > 1 or (guess and files[0].path.is_dir()):
        say(f"\nThat is by this guess at a set, which --write saves:\n\n{guess}")
    if guess:
        from levelmill.importers.guess.whole_levels import whole_level_warnings

        warn(whole_level_warnings(imported))
    if not imported.piece_set.pieces:
        advice = _advice(file, imported, is_guessed=bool(guess))
        raise ContentError(f"{file.name} has no usable room.{advice}")
    if errors := [each.message for each in findings if each.level == "error"]:
        raise ContentError("\n".join(errors))


def _usual_rooms(game: Project) -> list[str]:
    """The project's set, or else its folders that are named rooms, or else all of it."""
    if (game.content / _USUAL_SET).is_file():
        return [f"res://levelmill/{_USUAL_SET}"]
    patterns = ("*/" * depth + "[rR][oO][oO][mM][sS]" for depth in range(4))
    found = (each.relative_to(game.root) for glob in patterns for each in game.root.glob(glob))
    own = (each for each in found if each.parts[0][0] != "." and (game.root / each).is_dir())
    others = ("addons", "levelmill")
    return sorted(f"res://{e.as_posix()}" for e in own if e.parts[0] not in others) or ["res://"]


def _guess(files: Sequence[ContentFile]) -> str:
    from levelmill.importers.guess import guess_set  # tomlkit is slow to import

    return guess_set(files)


def _save(guess: str, path: Path, game: Project) -> None:
    if (
        path.exists()
        and not is_forced()
        and not (path.is_file() and path.read_bytes() == guess.encode())
    ):
        raise OverwriteError(
            f"{path} is there already, so it was kept. Choose another path with -o FILE.toml, or "
            "add --force to replace it."
        )
    write_atomically(path, guess.encode())
    name = godot_path(ContentFile(path.name, path, game.root))
    recipe = "platformer" if tomllib.loads(guess).get("proof") == "doors" else "dungeon"
    click.echo(f"Wrote {path}. Try it: levelmill generate {recipe} --set pieces={name}", err=True)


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


def _advice(file: ContentFile, imported: ImportedSet, is_guessed: bool) -> str:
    read = [room for room in imported.rooms if not room.art.fault]
    if not read or any(room.piece and room.piece.connectors for room in read):
        return ""
    if not any(isinstance(room.art, Drawing) for room in read):
        return " In a text picture, a door is a run of + in the outer wall."
    if any(each.reason == DOORS_OFF_OUTLINE for each in imported.skipped):
        return (
            " Doors were found, but they lie off the outline. Move them into the outer wall, or "
            "give the set an [outline] that they lie on, or `middle = true` under [doors]."
        )
    if is_guessed:
        return ""
    from levelmill.importers.guess import guess_for

    return (
        " No door was recognised. Save this guess as levelmill/rooms.toml, correct it, "
        "and import that:\n\n" + guess_for(load_set(file)[1])
    )
