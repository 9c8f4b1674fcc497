"""Every name that a release documents keeps working. Additions pass."""

import copy
import shutil
import sys
import types

import click
import pytest

import levelmill
from levelmill_bridge.cli import commands
from tests.released import names
from tests.released.sets import HERE, RELEASES, read

FROZEN = {release: read(release, "names.json") for release in RELEASES}
TODAY = {
    "python": names.describe_python,
    "commands": lambda _: names.describe_commands(),
    "parameters": lambda _: names.describe_parameters(),
    "protocol": lambda _: names.describe_protocol(),
    "words": lambda _: names.describe_words(),
    "paths": lambda _: names.describe_paths(),
}
FIRST = FROZEN["0.1.0"]


def faults_in(part, frozen=FIRST):
    return list(names.broken(TODAY[part](frozen[part]), frozen[part]))


@pytest.fixture(scope="module")
def describe(game):
    shutil.copy(HERE / "scripts" / "members.gd", game.folder / "tests")
    return lambda scripts: names.describe_gdscript(game, scripts)


@pytest.mark.parametrize("part", TODAY)
@pytest.mark.parametrize("release", RELEASES)
def test_no_documented_name_is_gone_or_changed(release, part):
    assert not (faults := faults_in(part, FROZEN[release])), "\n".join(faults)


@pytest.mark.parametrize("release", RELEASES)
def test_no_documented_gdscript_member_is_gone_or_changed(release, describe, godot):
    frozen = FROZEN[release]["gdscript"]
    assert not (faults := list(names.broken(describe(frozen), frozen))), "\n".join(faults)


SCRIPT = """extends Node
signal hit(damage: int)
enum Kind { A, B }
const MOST = 3
@export var speed := 2.0
var cells: Array[Vector2i]
static func find(cell: Vector2i, reach := 4) -> int:
	return 0
"""
SCRIPT_EDITS = {
    ("reach := 4", "reach := 4, wide := false"): True,
    ("cell: Vector2i,", "cell: Variant = null,"): True,
    ("A, B }", "A, B, C }\nvar added := 1"): True,
    ("extends Node", "extends RefCounted"): False,
    ("hit(damage: int)", "hit(damage: int, by: Node)"): False,
    ("signal hit", "signal struck"): False,
    ("A, B", "B, A"): False,
    ("MOST = 3", "MOST = 4"): False,
    (":= 2.0", ":= 3.0"): False,
    ("@export ", ""): False,
    ("Array[Vector2i]", "Array[Vector2]"): False,
    ("static ", ""): False,
    ("reach := 4", "reach: int"): False,
    ("reach := 4", "reach := 5"): False,
    ("-> int", "-> float"): False,
}


def test_each_kind_of_break_in_gdscript_is_noticed(describe, game, godot):
    texts = [SCRIPT, *(SCRIPT.replace(*edit) for edit in SCRIPT_EDITS)]
    for index, text in enumerate(texts):
        (game.folder / "tests" / f"edit_{index}.gd").write_text(text, "utf-8")
    found = describe(f"res://tests/edit_{index}.gd" for index in range(len(texts)))
    first, *edited = found.values()
    passes = [not any(names.broken(each, first)) for each in edited]
    assert dict(zip(SCRIPT_EDITS, passes, strict=True)) == SCRIPT_EDITS


@pytest.mark.parametrize(
    ("now", "passes"),
    [
        (lambda recipe, seed=0, *, project=None, added=1: 0, True),
        (lambda recipe="house", seed=0, project=None: 0, True),
        (lambda recipe, seed=0, *, project=None, added: 0, False),
        (lambda recipe, added=1, seed=0, *, project=None: 0, False),
        (lambda recipe, *, seed=0, project=None: 0, False),
        (lambda name, seed=0, *, project=None: 0, False),
        (lambda recipe, seed=1, *, project=None: 0, False),
        (lambda recipe, seed=0: 0, False),
    ],
)
def test_a_python_signature_may_only_grow(monkeypatch, now, passes):
    module = types.SimpleNamespace(make=lambda recipe, seed=0, *, project=None: 0)
    monkeypatch.setitem(sys.modules, "sample", module)
    before = names.describe_python({"sample": ["make"]})
    module.make = now
    assert any(names.broken(names.describe_python({"sample": ["make"]}), before)) != passes


def test_a_removed_python_member_or_another_error_code_is_noticed(monkeypatch):
    monkeypatch.delattr(levelmill.Level, "passable")
    monkeypatch.setattr(levelmill.LimitError, "code", "too_large")
    assert faults_in("python") == [
        " / levelmill / Level / members / passable is gone",
        " / levelmill / LimitError / code was limit, and is now too_large",
    ]


def test_a_removed_flag_or_a_new_required_one_is_noticed(monkeypatch):
    generate = commands.commands["generate"]
    kept = [each for each in generate.params if "--seed" not in each.opts]
    added = [click.Option(["--harmless"]), click.Option(["--needed"], required=True)]
    monkeypatch.setattr(generate, "params", kept + added)
    [gone, required] = faults_in("commands")
    assert "--seed is gone" in gone
    assert "--needed" in required


@pytest.mark.parametrize(
    ("change", "passes"),
    [
        ({"min": 4, "max": None}, True),
        ({"min": None}, True),
        ({"min": 6}, False),
        ({"max": 100}, False),
        ({"default": "65"}, False),
        ({"kind": "float"}, False),
    ],
)
def test_a_parameters_range_may_only_widen(change, passes):
    width = FIRST["parameters"]["cave"]["width"]
    assert any(names.broken(width | change, width)) != passes


def test_a_field_that_the_server_no_longer_reads_is_noticed(monkeypatch):
    monkeypatch.setattr(names, "CALLS", {"describe": {"recipe": "maze", "unread": 1}, "gone": {}})
    promised = copy.deepcopy(FIRST["protocol"]["describe"])
    promised["reads"]["unread"] = True
    frozen = {"protocol": {"describe": promised, "gone": {"result": {}}}}
    [unread, gone] = faults_in("protocol", frozen)
    assert "unread is gone" in unread
    assert "gone / result" in gone


def test_a_moved_script_a_new_uid_and_a_renamed_setting_are_noticed(tmp_path, monkeypatch):
    addon = shutil.copytree(names.ADDON, tmp_path / "addon")
    monkeypatch.setattr(names, "ADDON", addon)
    (addon / "runtime/play/sign_node.gd").rename(addon / "runtime/sign_node.gd")
    (addon / "runtime/skin/skin.gd.uid").write_text("uid://another", "utf-8")
    [moved, uid] = faults_in("paths")
    assert "sign_node.gd is gone" in moved
    assert "skin.gd / uid://" in uid
    for script in addon.rglob("*.gd"):
        script.write_bytes(script.read_bytes().replace(b"packs/use", b"packs/mode"))
    assert faults_in("words") == [" / GDScript / levelmill/packs/use is gone"]
