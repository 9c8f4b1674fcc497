import json
import shutil
import sys

import pytest

from levelmill_bridge.godot.engine import addon_folder
from tests.released.sets import HERE, RELEASES, unpack_game
from tests.support.godot import GodotProject

PLUGIN = '"res://addons/levelmill/plugin.cfg"'
AUTOLOAD = 'Levelmill="*res://addons/levelmill/runtime/levelmill.gd"'
RULES = "gdscript/warnings/directory_rules"
EXEMPT = '"res://addons/levelmill": 0'
DONE = f"[autoload]\n{AUTOLOAD}\n[editor_plugins]\nenabled=[{PLUGIN}]\n"
# The marks show what installing must add: everything else stays byte for byte.
LIVED_IN = f"""\
; Engine configuration file.
;   [section] ; section goes between []

config_version=5

[application]

config/name="Café; [1] = \\"best\\""
config/description="Lines that only look like settings:
[autoload]
Levelmill=\\"*res://other.gd\\"
"

[autoload]

; Levelmill="*res://old.gd"
Game="*res://game.gd" ; ours
«{AUTOLOAD}
»
[debug]

{RULES}={{«{EXEMPT}, »
"res://addons": 1
}}

[editor_plugins]

enabled=PackedStringArray(
  "res://addons/a (1)/plugin.cfg"«, {PLUGIN}» ; a "friend's")
)

[input]

jump={{
"deadzone": 0.5,
"events": [
]
}}
"""


def before_and_after(marked):
    parts = marked.replace("»", "«").split("«")
    return "".join(parts[::2]), "".join(parts)


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A copy of the add-on that stands for the package's, for a test to change."""
    folder = shutil.copytree(addon_folder(), tmp_path / "release")
    (folder / "runtime/levelmill.gd.uid").write_text("uid://ours\n", "utf-8")
    monkeypatch.setattr("levelmill_bridge.setup.install.addon_folder", lambda: folder)
    return folder


def test_an_empty_project_gets_everything_and_a_second_run_changes_nothing(run, project, release):
    run("install", project)
    for path, (data, _) in snapshot(release).items():
        assert (project / "addons/levelmill" / path.relative_to(release)).read_bytes() == data
    assert (project / "project.godot").read_text("utf-8") == (
        f"config_version=5\n\n[autoload]\n\n{AUTOLOAD}\n\n"
        f"[editor_plugins]\n\nenabled=PackedStringArray({PLUGIN})\n\n"
        f'[debug]\n\n{RULES}={{{EXEMPT}, "res://addons": 0}}\n'
    )
    assert (project / ".levelmill/python").read_text("utf-8") == f"{sys.executable}\n"
    assert (project / ".levelmill/.gitignore").read_text("utf-8") == "*\n"
    assert (project / "levelmill/.gdignore").exists()
    first = snapshot(project)
    assert run("install", project / "project.godot").stderr == ""
    assert snapshot(project) == first


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_other_settings_are_kept_byte_for_byte(run, project, encoding, newline):
    before, after = before_and_after(LIVED_IN.replace("\n", newline))
    (project / "project.godot").write_bytes(before.encode(encoding))
    run("install", project)
    assert (project / "project.godot").read_bytes() == after.encode(encoding)


@pytest.mark.parametrize(
    "marked",
    [
        f"[editor_plugins]\nenabled=PackedStringArray(«{PLUGIN}»)\n[autoload]«\n{AUTOLOAD}\n»",
        f'[autoload]\n{AUTOLOAD}\n[editor_plugins]\nenabled = [ "a"«, {PLUGIN}», ]',
        f'[autoload]\nLevelmill="*uid://ours"\n[editor_plugins]\nenabled=[{PLUGIN}]',
        f"[autoload]\n{AUTOLOAD.replace('*', '«*»')}\n[editor_plugins]\nenabled=[{PLUGIN}]",
    ],
    ids=["empty list", "array", "uid", "not global"],
)
def test_only_what_is_missing_is_added(run, project, release, marked):
    before, after = before_and_after(f"[debug]\n{RULES}={{{EXEMPT}}}\n{marked}")
    (project / "project.godot").write_bytes(before.encode())
    run("install", project)
    assert (project / "project.godot").read_bytes() == after.encode()


@pytest.mark.parametrize(
    "rules",
    [
        f"{{«{EXEMPT}» }}",
        f'Dictionary[String, int]({{«{EXEMPT}, »"res://a": 1}})',
        '{"res://addons/levelmill/": 1}',
    ],
    ids=["none", "typed", "the game's own choice"],
)
def test_the_add_on_is_exempt_from_warnings_unless_the_game_has_a_rule_for_it(run, project, rules):
    before, after = before_and_after(f"{DONE}[debug]\n{RULES}={rules}\n")
    (project / "project.godot").write_bytes(before.encode())
    run("install", project)
    assert (project / "project.godot").read_bytes() == after.encode()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (b'[autoload]\nLevelmill="*res://mine.gd"', "autoload named Levelmill, for res://mine.gd"),
        (b'[autoload]\nLevelmill="*uid://theirs"', "autoload named Levelmill"),
        (b"config_version=4\n", "Godot 3"),
        (b'[application]\nconfig/name="open\n', "line 2: a quote is never closed"),
        (b"[input]\njump={\n", "line 2: the value is unfinished"),
        (b"[input]\n<<<<<<< HEAD\n", "line 2"),
        (b"[editor_plugins]\nenabled=3\n", "not a list"),
        ("config_version=5\n".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_refused_project_is_left_untouched(run, project, settings, cause):
    (project / "project.godot").write_bytes(settings)
    before = snapshot(project)
    assert cause in run("install", project, exits=2).stderr
    assert snapshot(project) == before


def test_a_folder_near_a_project_gets_the_projects_path(run, project):
    assert f"Did you mean {project}?" in run("install", project.parent, exits=2).stderr


def test_an_update_removes_its_own_stale_files_and_loses_none_of_the_users(run, project, release):
    addon = project / "addons/levelmill"
    (release / "old").mkdir()
    for name in ("old/gone.gd", "edited.gd", "updated.gd"):
        (release / name).write_bytes(b"one\n")
    run("install", project)
    (addon / "old/gone.gd.uid").write_bytes(b"uid://by_godot")
    (addon / "updated.gd").write_bytes(b"one\r\n")
    (addon / "edited.gd").write_bytes(b"my edit")
    (addon / "mine.gd").write_bytes(b"my file")
    shutil.rmtree(release / "old")
    for name in ("edited.gd", "updated.gd"):
        (release / name).write_bytes(b"two\n")
    [warning] = run("install", project).stderr.splitlines()
    [kept] = (project / ".levelmill").rglob("*.gd")
    assert kept.read_bytes() == b"my edit"
    assert str(kept) in warning
    assert not (addon / "old").exists()
    contents = [(addon / name).read_bytes() for name in ("edited.gd", "updated.gd", "mine.gd")]
    assert contents == [b"two\n", b"two\n", b"my file"]


def contents_of(folder):
    return {
        path.relative_to(folder).as_posix(): data for path, (data, _) in snapshot(folder).items()
    }


@pytest.mark.parametrize("older", RELEASES)
def test_a_released_game_gets_todays_add_on_and_keeps_every_file_of_its_own(
    run, tmp_path, release, older
):
    game = unpack_game(older, tmp_path / "game")
    (game / "addons/levelmill/editor/mine.gd").write_bytes(b"my file")
    (release / "editor").rename(release / "moved")
    assert run("install", game).stderr == ""
    found, wanted = contents_of(game / "addons/levelmill"), contents_of(release)
    assert found.pop("editor/mine.gd") == b"my file"
    assert json.loads(found.pop(".installed.json")).keys() == found.keys() == wanted.keys()
    assert [name for name in found if found[name] != wanted[name] and ".import" not in name] == []
    own, kept = contents_of(HERE / older / "game"), contents_of(game)
    assert set(kept["project.godot"].splitlines()) >= set(own.pop("project.godot").splitlines())
    assert kept.items() >= own.items()


def test_an_update_may_put_a_file_in_a_folders_place(run, project, release):
    (release / "tools").mkdir()
    (release / "tools/old.gd").write_bytes(b"one")
    run("install", project)
    shutil.rmtree(release / "tools")
    (release / "tools").write_bytes(b"two")
    run("install", project)
    assert (project / "addons/levelmill/tools").read_bytes() == b"two"


@pytest.mark.parametrize("manifest", ["<<<<<<< HEAD", json.dumps({"../../game.gd": ""})])
def test_a_damaged_list_of_installed_files_removes_nothing(run, project, manifest):
    run("install", project)
    (project / "game.gd").touch()
    (project / "addons/levelmill/.installed.json").write_text(manifest, "utf-8")
    run("install", project)
    assert (project / "game.gd").exists()


def test_godot_reads_the_edited_settings_as_meant(run, project, godot):
    (project / "project.godot").write_bytes(before_and_after(LIVED_IN)[0].encode())
    run("install", project)
    reader = project.parent / "reader"
    reader.mkdir()
    (reader / "project.godot").touch()
    shutil.copy(project / "project.godot", reader / "edited.cfg")
    (reader / "read.gd").write_text(
        "extends SceneTree\nfunc _init():\n\tvar file = ConfigFile.new()\n"
        '\tprint(file.load("res://edited.cfg"), file.get_section_keys("autoload"))\n'
        '\tprint(file.get_value("editor_plugins", "enabled"))\n\tquit()\n',
        "utf-8",
    )
    output = GodotProject(godot, reader).launch("--headless", "--script", "read.gd", seconds=60)
    assert '0["Game", "Levelmill"]' in output
    assert f'["res://addons/a (1)/plugin.cfg", {PLUGIN}]' in output
