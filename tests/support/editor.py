"""Runs GDScript test cases in the real editor, which is started once for all of them.

The editor holds a new project on which `levelmill install` was run. With LEVELMILL_PICTURES set to
a folder, it gets a screen, and the cases' screenshots go there.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from levelmill_bridge.setup.install import install
from tests.support.godot import ROOT, SCRIPTS, GodotProject

EDITOR_SCRIPTS = ROOT / "tests" / "godot" / "editor"
_SETTINGS = """config_version=5
[application]
config/name="Tests"
[debug]
gdscript/warnings/exclude_addons=false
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
    def __init__(self, godot, folder):
        self.godot, self.folder = godot, Path(folder) / "Café game"
        self._mail, self._log = Path(folder) / "mail", Path(folder) / "editor.log"
        self._process = None
        self._mail.mkdir()
        driver = self.folder / "addons" / "driver"
        shutil.copytree(EDITOR_SCRIPTS, driver)
        shutil.copy(SCRIPTS / "case.gd", driver)
        shutil.copy(SCRIPTS / "runner.gd", driver)
        (driver / "plugin.cfg").write_text(_DRIVER, "utf-8")
        (self.folder / "project.godot").write_text(_SETTINGS, "utf-8")
        install(self.folder)

    def run(self, script, case, given=None, *, seconds=180):
        """As `GodotProject.run`, for a script that extends editor_case.gd."""
        if self._process is None:
            self._start()
        read_to = self._log.stat().st_size
        pictures = os.environ.get("LEVELMILL_PICTURES", "")
        order = {"script": script, "case": case, "given": given or {}, "pictures": pictures}
        outcome = self._ask(order, seconds)
        output = self._log.read_bytes()[read_to:].decode(errors="replace")[-6000:]
        if outcome is None:
            self._end()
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
        read_to = self._log.stat().st_size
        self._ask({"quit": True}, 60)
        code = self._end()
        output = self._log.read_bytes()[read_to:].decode(errors="replace")
        assert code == 0, output[-4000:]
        assert not re.search("ERROR|leaked", output), output[-4000:]

    def _start(self):
        command = [self.godot, "--editor", "--path", self.folder, "--audio-driver", "Dummy"]
        if os.environ.get("LEVELMILL_PICTURES"):
            # With a screen, the first import draws a frame for every file.
            GodotProject(self.godot, self.folder).import_files()
            xvfb = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24"]
            command = [
                *xvfb,
                *command,
                "--rendering-driver",
                "opengl3",
                "--resolution",
                "1600x1000",
            ]
        else:
            command.append("--headless")
        # The user's own editor settings are neither read nor changed.
        own = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"), str(self._mail.parent))
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [*command, "--", self._mail],
                env={**os.environ, **own, "LEVELMILL_PYTHON": sys.executable},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=command[0] == "xvfb-run",
            )

    def _ask(self, order, seconds):
        """None if the editor ends, or takes too long."""
        report, deadline = self._mail / "report.json", time.monotonic() + seconds
        report.unlink(missing_ok=True)
        (self._mail / "draft").write_text(json.dumps(order), "utf-8")
        (self._mail / "draft").replace(self._mail / "order.json")
        while not report.exists():
            if self._process.poll() is not None or time.monotonic() > deadline:
                return None
            time.sleep(0.02)
        return json.loads(report.read_text("utf-8"))

    def _end(self):
        process, self._process = self._process, None
        if process.poll() is None and process.args[0] == "xvfb-run":
            os.killpg(process.pid, 9)  # Godot is only its child
        process.kill()
        return process.wait()
