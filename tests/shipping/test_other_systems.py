"""Exports for Windows and macOS, made on Linux. Wine runs the first; nothing can run the second."""

import json
import os
import plistlib
import shutil
import subprocess
from pathlib import Path

import pytest

import levelmill
from levelmill_bridge.setup.install import install
from levelmill_bridge.shipping.bundle.building import bundle
from levelmill_bridge.shipping.parts.files import matching, read_files, under, zipped
from levelmill_bridge.shipping.parts.systems import DESKTOPS
from tests.shipping.exports import add_player, complaints_in, report_in
from tests.support.godot import ROOT, GodotProject

pytestmark = [pytest.mark.full, pytest.mark.only_on("linux"), pytest.mark.xdist_group("others")]

ASKS = [["house", "7", {"width": 40}], ["tiled", "3", {}], ["pond", "5", {}]]
MACH_O = b"\xcf\xfa\xed\xfe"
SETTINGS = """
[levelmill]
python/host.inside="embedded"
[rendering]
textures/vram_compression/import_etc2_astc=true
"""
# Takes Godot's arguments for osslsigncode, which end in: -in FILE -out FILE
SIGNER = """#!/bin/sh
shift $(($# - 3))
echo "$1" >> "$0.log"
cp "$1" "$3"
"""


@pytest.fixture(scope="module")
def project(godot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("others") / "Mon jeu é"
    folder.mkdir()
    (folder / "project.godot").touch()
    install(folder)
    add_player(folder)
    with (folder / "project.godot").open("a", encoding="utf-8") as settings:
        settings.write(SETTINGS)
    return GodotProject(godot, folder)


def export(project, platform, target, options, env=None):
    preset = {"name": "Game", "platform": platform, "runnable": True}
    preset |= {"export_filter": "all_resources", "include_filter": "", "exclude_filter": ""}
    lines = []
    for heading, values in (("preset.0", preset), ("preset.0.options", options)):
        lines += [f"[{heading}]", *(f"{key}={json.dumps(value)}" for key, value in values.items())]
    (project.folder / "export_presets.cfg").write_text("\n".join(lines), "utf-8")
    target.parent.mkdir(exist_ok=True)
    return project.launch("--headless", "--export-release", "Game", target, env=env, seconds=1500)


@pytest.fixture(scope="module")
def for_windows(project, tmp_path_factory):
    """Exported with no `levelmill bundle` before it, and signed by a stand-in."""
    folder = tmp_path_factory.mktemp("windows")
    template = subprocess.check_output([ROOT / "tools" / "get-template", "windows"], text=True)
    (folder / "osslsigncode").write_text(SIGNER, "utf-8")
    (folder / "osslsigncode").chmod(0o755)
    options = {"custom_template/release": template.strip(), "codesign/timestamp": False}
    options |= {"codesign/enable": True, "application/modify_resources": False}
    env = {"PATH": f"{folder}:{os.environ['PATH']}", "GODOT_WINDOWS_CODESIGN_IDENTITY": "me.pfx"}
    output = export(project, "Windows Desktop", folder / "Spiel für Jörg/game.exe", options, env)
    assert not complaints_in(output), output
    return folder / "Spiel für Jörg"


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    if not shutil.which("wine"):
        pytest.skip("there is no wine")
    # Wine 8's own C runtime lacks a function that numpy calls.
    overrides = "ucrtbase=n,b;mscoree,mshtml="
    own = {"WINEPREFIX": str(tmp_path_factory.mktemp("wine")), "WINEDLLOVERRIDES": overrides}
    return os.environ | own | {"WINEDEBUG": "-all", "LANG": "C.UTF-8", "LEVELMILL_PYTHON": ""}


@pytest.mark.parametrize("host", ["child", "embedded"])
def test_a_windows_export_makes_levels_with_its_python_and_leaves_no_process(
    for_windows, project, wine, tmp_path, host
):
    game = shutil.copytree(for_windows, tmp_path / for_windows.name, copy_function=os.link)
    runtime = game / "levelmill_runtime"
    for folder in (game, runtime / "embedded") if host == "embedded" else ():
        shutil.copy(runtime / "ucrtbase.dll", folder)  # Wine looks for it beside each program
    variables = wine | {"LEVELMILL_ASKS": json.dumps(ASKS), "LEVELMILL_HOST": host}
    command = ["wine", game / "game.exe", "--headless"]
    run = subprocess.run(command, env=variables, capture_output=True, timeout=900, check=True)
    report = report_in(run.stdout.decode())
    wanted = [levelmill.generate(*ask, project=project.folder).content_hash() for ask in ASKS]
    assert [answer.get("hash", answer) for answer in report["answers"]] == wanted
    assert report["called"]["python"].endswith("Spiel für Jörg\\levelmill_runtime\\python.exe")
    assert report["called"]["squares"] == [0, 1, 4]
    # It returns once the last program of this Wine has ended.
    subprocess.run(["wineserver", "--wait"], env=wine, timeout=120, check=True)


def test_signing_for_windows_covers_every_program_and_library(for_windows):
    signed = for_windows.with_name("osslsigncode.log").read_text("utf-8").splitlines()
    files = read_files(for_windows)
    code = {for_windows / name for name, content in files.items() if content.startswith(b"MZ")}
    assert {*map(Path, signed)} == code and len(code) > 40


def test_signing_for_macos_covers_both_runtimes_and_a_closed_sandbox_is_named(project, tmp_path):
    made = bundle(project.folder, DESKTOPS["macos-arm64"])
    facts = {"CFBundleExecutable": "$binary", "CFBundleIdentifier": "$bundle_identifier"}
    facts |= {"CFBundlePackageType": "APPL"}
    stand_in = {
        "Info.plist": plistlib.dumps(facts),
        "MacOS/godot_macos_release.universal": (made.folder / "python3").read_bytes(),
    }
    (tmp_path / "macos.zip").write_bytes(zipped(under("macos_template.app/Contents", stand_in)))
    options = {"custom_template/release": str(tmp_path / "macos.zip"), "codesign/codesign": 1}
    options |= {"application/bundle_identifier": "org.example.game"}
    options |= {"codesign/entitlements/app_sandbox/enabled": True}
    output = export(project, "macOS", tmp_path / "out" / "Game.app", options)
    assert "Network Server" in output
    assert "Code Signing:" not in output and "ERROR" not in output, output
    for processor in ("arm64", "x86_64"):
        built = read_files(made.folder.parents[1] / f"macos-{processor}" / made.folder.name)
        runtime = tmp_path / "out/Game.app/Contents/Resources/levelmill_runtime" / processor
        shipped = read_files(runtime)
        code = {name for name, content in built.items() if content.startswith(MACH_O)}
        assert shipped.keys() == built.keys() and len(code) > 60
        assert {name for name in built if shipped[name] != built[name]} == code
        assert b"com.apple.security.inherit" in shipped["python3"]
        assert os.access(runtime / "python3", os.X_OK)


@pytest.mark.parametrize("system", DESKTOPS.values(), ids=DESKTOPS)
def test_a_bundle_is_at_most_80_mb_and_35_zipped_and_has_no_link(system, tmp_path):
    (tmp_path / "project.godot").touch()
    made = bundle(tmp_path, system)
    files = read_files(made.folder)
    assert made.size <= 80e6 and len(zipped(files)) <= 35e6
    assert made.recipes and not made.warnings
    assert not [path for path in made.folder.rglob("*") if path.is_symlink()]
    assert len({name.lower() for name in files}) == len(files)
    assert bool(matching(files, "*.pyd")) == (system.os == "windows")
