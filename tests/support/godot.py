"""Runs GDScript test cases in real Godot."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.support.godot_process import GodotProcess, environment, godot_command, post_order

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = ROOT / "tests" / "godot" / "scripts"

_SCREEN = "1920x1080"
_DEMO_DATA = "LEVELMILL_DEMO_DATA"
_BAD_OUTPUT = re.compile("leaked|still in use|SCRIPT ERROR")
_LIST_WARNINGS = """extends SceneTree
func _init():
    for each in ProjectSettings.get_property_list():
        if each.name.begins_with("debug/gdscript/warnings/") and each.type == TYPE_INT:
            print(each.name)
    quit()
"""


def cases_in(script):
    """The names of a script's test functions, for `pytest.mark.parametrize`."""
    return re.findall(r"^func (test_\w+)\(", (SCRIPTS / script).read_text("utf-8"), re.MULTILINE)


class GodotProject:
    """With a `SharedGodot`, its cases run in that. Otherwise each starts a Godot of its own."""

    def __init__(self, godot, folder, shared=None):
        self.godot, self.folder, self.shared = godot, Path(folder), shared
        self.output = ""  # what Godot printed during the last case

    @classmethod
    def copy_of_demo(cls, godot, folder):
        ignored = shutil.ignore_patterns(".godot", ".levelmill")
        shutil.copytree(ROOT / "godot_project", folder, ignore=ignored, dirs_exist_ok=True)
        project = cls(godot, folder)
        project.add_test_scripts()
        return project

    def add_test_scripts(self):
        shutil.copytree(SCRIPTS, self.folder / "tests", dirs_exist_ok=True)
        self.import_files()

    def strict_settings(self):
        """Lines for [debug] that make every warning an error. Call it before the project is set."""
        (self.folder / "project.godot").touch()
        (script := self.folder / "list.gd").write_text(_LIST_WARNINGS, "utf-8")
        warnings = re.findall(r"(?m)^debug/(.*)", self.launch("--headless", "--script", "list.gd"))
        script.unlink()
        assert len(warnings) > 40
        return [f"{warning}=2" for warning in warnings]

    def import_files(self):
        return self.launch("--headless", "--import")

    def launch(self, *arguments, env=None, screen=False, seconds=400):
        """All that Godot printed. `env` adds variables, and removes those set to None."""
        if self.shared:
            self.shared.retire()  # an import would go unnoticed by it
        start = godot_command(self.godot, _SCREEN) if screen else [self.godot]
        command = [*start, "--path", self.folder, *arguments]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as mail:
            process = GodotProcess(command, environment(env), Path(mail))
            code, output = process.end(seconds), process.new_output()
        if code is None:
            pytest.fail(f"Godot hung:\n{output[-6000:]}")
        assert code == 0, output[-6000:]
        return output

    def run(
        self,
        script,
        case,
        given=None,
        *,
        env=None,
        screen=False,
        fast=False,
        fresh=False,
        seconds=120,
    ):
        """Runs one function of a script that extends case.gd, and returns what it returned.

        Fails on a failed check, on any error or warning that the case did not claim, and on a leak.
        `fast` steps physics as quickly as the machine can, not in real time. `fresh` gives the case
        a Godot of its own, as one needs that looks at start-up, at quitting or at peak memory.
        """
        command = [*godot_command(self.godot, screen and _SCREEN), "--path", self.folder]
        command += ["--fixed-fps", "60"] if fast else []
        variables = environment(env)
        variables.pop("PYTEST_CURRENT_TEST", None)
        shared = None if fresh else self.shared
        with tempfile.TemporaryDirectory() as saves:
            order = {"script": script, "case": case, "given": given or {}, "seconds": seconds}
            order |= {"demo_data": variables.pop(_DEMO_DATA, saves), "stay": bool(shared)}
            runner = shared.take(command, variables, self.folder) if shared else None
            runner = runner or _Runner(command, variables, self.folder)
            try:
                report = runner.run(order)
                self.output = runner.process.new_output()
                assert report, f"The case never finished:\n{self.output[-6000:]}"
                assert not report["faults"], "\n".join(
                    [*report["faults"][:20], self.output[-4000:]]
                )
                assert not _BAD_OUTPUT.search(self.output), self.output[-4000:]
                if report["stays"]:
                    shared.keep(runner)
                else:
                    self.output += runner.quit()
            except BaseException:
                runner.kill()
                raise
        return report["result"]


class SharedGodot:
    """Keeps the Godot of the last case that passed, for the next one that would start the same."""

    def __init__(self):
        self._idle, self._files, self._bad_exits = None, None, []

    def take(self, command, variables, folder):
        """None unless it would do as well as a new one: Godot never reads a file a second time."""
        runner = self._idle
        fits = runner and (runner.command, runner.variables) == (command, variables)
        if fits and runner.process.is_running() and self._files == _files_in(folder):
            self._idle = None
            return runner
        self.retire()
        return None

    def keep(self, runner):
        self._idle, self._files = runner, _files_in(runner.folder)

    def retire(self):
        """A bad exit is kept for `close`, since the test now running had no part in it."""
        runner, self._idle = self._idle, None
        try:
            if runner:
                runner.quit()
        except AssertionError as error:
            self._bad_exits.append(str(error))

    def close(self):
        self.retire()
        bad_exits, self._bad_exits = self._bad_exits, []
        if bad_exits:
            pytest.fail("\n".join(bad_exits), pytrace=False)


class _Runner:
    """A Godot that runs runner.gd."""

    def __init__(self, command, variables, folder):
        self.command, self.variables, self.folder, self._cases = command, variables, folder, []
        self._mail = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = None

    def run(self, order):
        mail = Path(self._mail.name)
        self._cases.append(f"{order['script']}: {order['case']}")
        post_order(mail, order)
        if self.process:
            self.process.tell("run")
        else:
            arguments = ["--script", "res://tests/runner.gd", "--", mail]
            self.process = GodotProcess([*self.command, *arguments], self.variables, mail)
        return self.process.report(order["seconds"] + 30)

    def quit(self):
        """Returns its last output. Only now does Godot tell of most leaks."""
        self.process.tell("quit")
        code, output = self.process.end(30), self.process.new_output()
        self._mail.cleanup()
        if code != 0 or _BAD_OUTPUT.search(output):
            ending = "hung as it quit" if code is None else f"leaked or failed (exit code {code})"
            heading = f"Godot {ending} after these cases. Run each alone to find the cause."
            raise AssertionError("\n".join([heading, *self._cases, output[-4000:]]))
        return output

    def kill(self):
        if self.process:
            self.process.end()
        self._mail.cleanup()


def _files_in(folder):
    found = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = set(folders) - {".godot", "__pycache__"}
        for name in files:
            status = Path(parent, name).lstat()
            found[parent, name] = status.st_mtime_ns, status.st_size
    return found
