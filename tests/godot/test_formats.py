"""Saved levels, saves and packs, in Python and in Godot alike."""

import re
import tracemalloc

import pytest

import levelmill
from levelmill.model import archive, result
from levelmill.packs import Pack
from tests.support.bad_files import MIB, SAMPLES, misshapen_files, refused_files

OPENERS = {
    ".level": levelmill.load_level,
    ".save": levelmill.load_save,
    ".levelpack": lambda path: list(Pack(path)),
}


def written(files, folder):
    paths = []
    for number, (extension, content, *_) in enumerate(files):
        paths.append(folder / f"{number}.{extension}")
        paths[-1].write_bytes(content)
    return paths


def error_in_python(path):
    try:
        OPENERS[path.suffix](path)
    except levelmill.LevelmillError as error:
        return error.message
    return ""


@pytest.fixture(scope="module")
def refused(tmp_path_factory, seeds):
    """Each file's path, and a pattern for its message."""
    folder, files = tmp_path_factory.mktemp("refused"), list(refused_files(len(seeds(8, 300))))
    causes = dict(zip(written(files, folder), (cause for *_, cause in files), strict=True))
    with (folder / "huge.level").open("wb") as huge:
        huge.truncate(256 * MIB + 1)
    return causes | {folder / "huge.level": "256 MiB", folder / "absent.save": "There is no file"}


@pytest.fixture(scope="module")
def misshapen(tmp_path_factory, request):
    tries = 4 if request.config.getoption("--full") else 0.25
    return written(misshapen_files(tries), tmp_path_factory.mktemp("misshapen"))


def wrongly_told(causes, messages):
    told = zip(causes.items(), messages, strict=True)
    return [(cause, text) for (path, cause), text in told if not _names(path, cause, text)]


def _names(path, cause, message):
    return path.name in message and re.search(cause, message)


def test_each_format_version_has_its_samples():
    versions = range(1, max(archive.FORMAT, result.FORMAT) + 1)
    assert sorted(int(folder.name) for folder in SAMPLES.iterdir()) == list(versions)


def test_python_opens_format_1():
    painted = levelmill.load_level(SAMPLES / "1" / "painted.level")
    assert (painted.seed, bool(painted.art), levelmill.prove(painted)) == ("é", True, None)
    save = levelmill.load_save(SAMPLES / "1" / "game.save")
    assert save["level"].changes["journey"]["held"] == ["lantern"]
    assert (len(save["level"].level.locks), save["values"]["places"][1]) == (1, (3, 4))
    assert [save[key].type for key in ("run", "crowd", "board")] == [
        "run_map",
        "crowd",
        "task_board",
    ]
    pack = Pack(SAMPLES / "1" / "levels.levelpack")
    assert [each.recipe for each in pack][:6] == ["maze", "maze", "depths", "crowd", "run", "tasks"]
    assert (len(pack), pack.orders[1].floors) == (16, (2, 2))


def test_godot_opens_format_1(game):
    given = {"folder": str(SAMPLES / "1")}
    game.run("formats.gd", "open_format_1", given, env={"LEVELMILL_HOST": "none"}, fast=True)


def test_python_refuses_a_bad_file_by_its_cause(refused, misshapen):
    assert wrongly_told(refused, map(error_in_python, refused)) == []
    assert sum(map(bool, map(error_in_python, misshapen))) > len(misshapen) / 3


def test_python_builds_nothing_of_a_file_that_would_fill_the_memory(refused):
    bombs = [path for path, cause in refused.items() if re.search("MiB|inflate|values", cause)]
    tracemalloc.start()
    try:
        assert len(bombs) > 10 and all(map(error_in_python, bombs))
        assert tracemalloc.get_traced_memory()[1] < 32 * MIB
    finally:
        tracemalloc.stop()


def test_godot_refuses_a_bad_file_by_its_cause_in_little_memory(game, refused, misshapen):
    given = {"paths": list(map(str, [*refused, *misshapen]))}
    found = game.run(
        "formats.gd",
        "open_bad_files",
        given,
        env={"LEVELMILL_HOST": "none"},
        fresh=True,
        seconds=900,
    )
    assert wrongly_told(refused, found["errors"][: len(refused)]) == []
    assert sum(map(bool, found["errors"][len(refused) :])) > len(misshapen) / 3
    assert found["peak"] < 48 * MIB
