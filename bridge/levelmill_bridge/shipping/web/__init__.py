"""The runtime for a browser: two archives, and the script that starts Python from them.

The first archive holds Pyodide, levelmill and the packages, and the second the game's own files. So
a player who comes back after a change to the recipes downloads only those again.
"""

import contextlib
import json
import re
import shutil
import subprocess
import zlib
from pathlib import Path

from levelmill.model import pictures
from levelmill_bridge.setup.probe import Command
from levelmill_bridge.shipping.order import GAME, BundleOrder, check
from levelmill_bridge.shipping.parts import notices
from levelmill_bridge.shipping.parts.bytecode import compiled, with_bytecode
from levelmill_bridge.shipping.parts.code import levelmill_files
from levelmill_bridge.shipping.parts.files import Files, matching, under, without, write_files
from levelmill_bridge.shipping.parts.packages import files_of
from levelmill_bridge.shipping.parts.systems import PYTHON
from levelmill_bridge.shipping.parts.wheels import pinned_wheels
from levelmill_bridge.shipping.web import pyodide

PYTHON_ARCHIVE, GAME_ARCHIVE, LOADER = "python.pck", "recipes.pck", "loader.js"

_HERE = Path(__file__).parent
_SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"
_OLDEST_NODE = 18
_UNUSED = (
    *(f"levelmill_bridge/{name}/*" for name in ("cli", "godot", "setup", "shipping")),
    *("numpy/f2py/*", "numpy/_pyinstaller/*", "numpy/_core/*_tests.*"),
)
_SELDOM_USED = ("openpyxl/*", "et_xmlfile/*", "tomlkit/*", "numpy/polynomial/*", "numpy/testing/*")
# LICENSES.txt has these, and no program reads them.
_PAPERS = ("*.dist-info/licenses/*", "*.dist-info/RECORD")


def build(runtime: Path, order: BundleOrder) -> None:
    """Everything but the game's files."""
    packages = files_of(order.packages, order.system)
    own = without(pinned_wheels(order.system, order.system.libraries) | levelmill_files(), *_UNUSED)
    site = compiled(without(own, *_SELDOM_USED)) | matching(own, *_SELDOM_USED)
    site |= with_bytecode(packages)
    python = pyodide.pyodide_files() | under(_SITE_PACKAGES, without(site, *_PAPERS))
    files = {
        PYTHON_ARCHIVE: archive_of(python),
        LOADER: _loader().encode(),
        notices.FILE: (pyodide.NOTICE + notices.notices(site)).encode(),
    }
    write_files(runtime, files)


def finish(runtime: Path, order: BundleOrder) -> bool:
    """Adds the game's files. Returns whether the result could be checked."""
    game = under(f"/{GAME}", order.files | _decoded_pictures(order.files))
    (runtime / GAME_ARCHIVE).write_bytes(archive_of(game))
    if command := command_for(runtime):
        check(command, order)
    else:
        order.warnings.append(
            "The bundle for the web is unchecked: your recipes were not tried in it. Install Node "
            f"{_OLDEST_NODE} or later for that, or try each of them in the exported game."
        )
    return command is not None


def command_for(runtime: Path) -> Command | None:
    """What serves this bundle as a desktop's is served. None without a Node that can run it."""
    if node := shutil.which("node"):
        with contextlib.suppress(OSError):
            said = subprocess.run(
                [node, "--version"], stdin=subprocess.DEVNULL, capture_output=True, check=False
            )
            if (major := re.match(rb"v(\d+)", said.stdout)) and int(major[1]) >= _OLDEST_NODE:
                return [node, _HERE / "node.mjs", runtime / PYTHON_ARCHIVE, runtime / GAME_ARCHIVE]
    return None


def archive_of(files: Files) -> bytes:
    """The length of an index of names and sizes, that index, and the files, as one zlib stream.

    A browser inflates and checks that by itself. Hosts take a gzip file for an encoding to undo.
    """
    names = sorted(files)
    index = json.dumps([(name, len(files[name])) for name in names]).encode()
    parts = [len(index).to_bytes(4, "little"), index, *(files[name] for name in names)]
    return zlib.compress(b"".join(parts))


def _loader() -> str:
    """A function of the options that page.js describes."""
    page, source = ((_HERE / name).read_text("utf-8") for name in ("page.js", "python.mjs"))
    return f"(options) => {{\n{page}\ninstallLevelmillPython({json.dumps(source)}, options);\n}}"


def _decoded_pictures(files: Files) -> Files:
    decoded = {name + pictures.DECODED_SUFFIX: pictures.decoded(files[name]) for name in files}
    return {name: content for name, content in decoded.items() if content}
