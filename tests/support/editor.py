"""Runs GDScript test cases in the real editor, which is started once for all of them.

The editor holds a new project on which `levelmill install` was run. With LEVELMILL_PICTURES set to
a folder, it gets a screen, and the cases' screenshots go there.
"""

import os
import re
import shutil
from pathlib import Path

import pytest

from levelmill_bridge.setup.install import install
from tests.support.godot import ROOT, SCRIPTS, GodotProject
from tests.support.godot_process import GodotProcess, environment, godot_command, post_order

EDITOR_SCRIPTS = ROOT / "tests" / "godot" / "editor"
_SETTINGS = """config_version=5
[application]
config/name="Tests"
[debug]
gdscript/warnings/directory_rules={"res://addons": 1, "res://addons/levelmill": 1}
gdscript/warnings/untyped_declaration=2
[editor_plugins]
enabled=PackedStringArray("res://addons/driver/plugin.cfg")
"""
_DRIVER = '[plugin]\nname="driver"\ndescription=""\nauthor=""\nversion=""\nscript="driver.gd"\n'


def editor_cases():
    """(script, function) for each `test_` function in tests/godot/editor."""
    return [
        (script.name, case)
        for script in sorted(EDITOR_SCRIPTS.glob("*.gd"))
        for case in re.findall(r"(?m)^func (test_\w+)\(", script.read_text("utf-8"))
    ]


class Editor:
    def __init__(self, godot, folder, set_up=install, env=None):
        self._env = env or {}
        self.godot, self.folder = godot, Path(folder) / "Café game"
        self._mail, self._process = Path(folder) / "mail", None
        self._mail.mkdir()
        driver = self.folder / "addons" / "driver"
        shutil.copytree(EDITOR_SCRIPTS, driver)
        shutil.copy(SCRIPTS / "case.gd", driver)
        shutil.copy(SCRIPTS / "runner.gd", driver)
        (driver / "plugin.cfg").write_text(_DRIVER, "utf-8")
        (self.folder / "project.godot").write_text(_SETTINGS, "utf-8")
        set_up(self.folder)

    def run(self, script, case, given=None, *, seconds=180):
        """As `GodotProject.run`, for a script that extends editor_case.gd."""
        if self._process is None:
            self._start()
        self._process.new_output()
        pictures = os.environ.get("LEVELMILL_PICTURES", "")
        order = {"script": script, "case": case, "given": given or {}, "pictures": pictures}
        post_order(self._mail, order)
        outcome, output = self._process.report(seconds), self._process.new_output()[-6000:]
        if outcome is None:
            self._process.end()
            self._process = None
            pytest.fail(f"The case never finished:\n{output}")
        assert not outcome["faults"], "\n".join([*outcome["faults"][:20], output])
        return outcome["result"]

    def play(self, script, case, given=None):
        """Runs a case of tests/godot/scripts as a game, in the editor's project."""
        scripts = self.folder / "tests"
        scripts.mkdir()
        try:
            for name in ("runner.gd", "case.gd", script):
                shutil.copy(SCRIPTS / name, scripts)
            return GodotProject(self.godot, self.folder).run(script, case, given, fast=True)
        finally:
            shutil.rmtree(scripts)

    def close(self):
        """Quits as a user does. The next case starts the editor again."""
        if self._process is None:
            return
        process, self._process = self._process, None
        process.new_output()
        post_order(self._mail, {"quit": True})
        code, output = process.end(60), process.new_output()
        assert code == 0, output[-4000:]
        assert not re.search("ERROR|leaked", output), output[-4000:]

    def _start(self):
        screen = os.environ.get("LEVELMILL_PICTURES") and "1600x1000"
        command = [*godot_command(self.godot, screen), "--editor", "--path", self.folder]
        if screen:
            # With a screen, the first import draws a frame for every file.
            GodotProject(self.godot, self.folder).import_files()
            command += ["--resolution", screen]
        # The user's own editor settings are neither read nor changed.
        own = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"), str(self._mail.parent))
        (self._mail / "order.json").unlink(missing_ok=True)  # left by an editor that hung
        variables = environment(own | self._env)
        self._process = GodotProcess([*command, "--", self._mail], variables, self._mail)
