"""No command replaces an input, or a file that it did not write, without --force."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from levelmill.model import files

SWEEP = ("sweep", "maze", "--seeds", 2, "-j", 1, "-o", "out")


@pytest.fixture(autouse=True)
def game(tmp_path):
    shutil.copytree(Path(__file__).parent / "fixtures/overwrites", tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.fixture
def refuse(run, game):
    """Runs a command that must fail and leave every file as it was, and gives its message."""

    def refused(*arguments):
        def contents():
            return {path: path.read_bytes() for path in game.rglob("*") if path.is_file()}

        before = contents()
        message = run(*arguments, exits=2).stderr
        assert contents() == before
        assert "--force" in message
        return message

    return refused


@pytest.mark.parametrize("spelling", ["t.png", "./t.png", "T.PNG", "soft.png", "hard.png"])
def test_import_keeps_the_rooms_tile_picture(refuse, game, spelling):
    (game / "soft.png").symlink_to("t.png")
    (game / "hard.png").hardlink_to(game / "t.png")
    assert "is an input" in refuse("import", "set.toml", "-o", spelling)


def test_generate_keeps_its_plan_and_writes_no_other_output(refuse):
    outputs = ("-o", "new.png", "-o", "vault.json")
    assert "is an input" in refuse("generate", "graph", "--set", "plan=vault.json", *outputs)


def test_a_result_that_a_games_python_opens_is_an_input(run, refuse, game):
    run("generate", "maze", "-o", "base.json")
    (game / "levelmill").mkdir()
    (game / "levelmill/mine.py").write_text(
        "from levelmill import Job, Level, step\n"
        "@step()\n"
        "def peek(level: Level, job: Job):\n"
        "    open('base.json').close()\n"
    )
    (game / "levelmill/own.toml").write_text('extends = "maze"\n[[steps]]\nkind = "peek"\n')
    assert "is an input" in refuse("generate", "own", "-o", "base.json")


@pytest.mark.parametrize("name", ["t.png", "vault.json", "notes.json", "notes.png", "notes.level"])
def test_a_users_own_file_is_replaced_only_by_force(run, refuse, game, name):
    if name.startswith("notes"):
        (game / name).write_text('{"format": 1, "type": "level"}')
    before = (game / name).read_bytes()
    assert "that levelmill wrote" in refuse("generate", "maze", "-o", name)
    run("generate", "maze", "-o", name, "--force")
    assert (game / name).read_bytes() != before


def test_a_picture_that_a_paint_program_saved_is_the_users(run, refuse):
    run("generate", "maze", "-o", "a.png")
    Image.open("a.png").copy().save("a.png", dpi=(96, 96))
    refuse("generate", "maze", "-o", "a.png")


@pytest.mark.parametrize("name", ["report.html", "seeds.csv", "contact_sheet.png"])
def test_a_sweep_keeps_a_users_file_in_its_folder(run, refuse, game, name):
    (game / "out").mkdir()
    (game / "out" / name).write_text("seed,outcome,my notes\n")
    assert name in refuse(*SWEEP)
    run(*SWEEP, "--force")
    run(*SWEEP)


def test_running_a_command_again_just_works(run, game):
    for recipe in ("maze", "run", "crowd", "maze"):
        run("generate", recipe, "-o", "a.png", "-o", "a.json", "-o", "a.level")
        run("import", "set.toml", "-o", "sheet.png")
        assert json.loads((game / "a.json").read_text())["recipe"] == recipe


def test_a_rename_outlasts_a_virus_scanner(game, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()] * 2

    def held(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    files.write_atomically(game / "a.txt", b"saved")
    assert (game / "a.txt").read_bytes() == b"saved"
