"""A Godot that runs in the background, and takes orders through files."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tools.dev_tasks.screen import has_virtual_screen, on_virtual_screen


def godot_command(godot, screen_size=None):
    """Headless, or on a virtual screen of a size such as "1600x1000"."""
    if not screen_size:
        return [godot, "--headless"]
    if not has_virtual_screen():
        pytest.skip("needs xvfb-run")
    return on_virtual_screen(godot, size=screen_size)


def environment(env=None):
    """`env` adds variables, and removes those set to None."""
    variables = {**os.environ, "LEVELMILL_PYTHON": sys.executable, **(env or {})}
    return {name: value for name, value in variables.items() if value is not None}


def post_order(mail, order):
    (mail / "report.json").unlink(missing_ok=True)
    (mail / "draft").write_text(json.dumps(order), "utf-8")
    (mail / "draft").replace(mail / "order.json")


class GodotProcess:
    """Keeps its log, order.json and report.json in the folder `mail`."""

    def __init__(self, command, variables, mail):
        self._mail, self._log, self._read_to = mail, mail / "godot.log", 0
        self._is_wrapped = command[0] == "xvfb-run"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                command,
                env=variables,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=subprocess.STDOUT,
                bufsize=0,
                start_new_session=self._is_wrapped,
            )

    def tell(self, line):
        with contextlib.suppress(OSError):  # it has ended, which the caller soon finds
            self._process.stdin.write(f"{line}\n".encode())

    def report(self, seconds):
        """None if Godot ends without one, or takes too long."""
        path, deadline = self._mail / "report.json", time.monotonic() + seconds
        while not path.exists() and self.is_running() and time.monotonic() < deadline:
            time.sleep(0.01)
        return json.loads(path.read_text("utf-8")) if path.exists() else None

    def is_running(self):
        return self._process.poll() is None

    def new_output(self):
        """What Godot has printed since the last call."""
        with self._log.open("rb") as log:
            log.seek(self._read_to)
            printed = log.read()
        self._read_to += len(printed)
        return printed.decode(errors="replace")

    def end(self, seconds=0):
        """Its exit code, or None if it did not quit within `seconds` and was killed."""
        self._process.stdin.close()
        try:
            return self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            if self.is_running() and self._is_wrapped:
                # Godot and Xvfb are its children, and a killed Xvfb would leave its lock file.
                os.killpg(self._process.pid, signal.SIGTERM)
            self._process.kill()
            self._process.wait()
