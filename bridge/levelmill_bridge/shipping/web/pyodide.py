"""Pyodide, which is CPython for WebAssembly: the pinned release, as python.mjs loads it."""

import io
import json
import tarfile
from pathlib import Path

from levelmill_bridge.shipping.parts import notices
from levelmill_bridge.shipping.parts.bytecode import compiled
from levelmill_bridge.shipping.parts.cache import fetched
from levelmill_bridge.shipping.parts.files import Files, unzipped, zipped
from levelmill_bridge.shipping.web import npm

# Its Python must be systems.PYTHON, and its ABI that of the wasm wheels in pins.json.
VERSION = "314.0.8"
_SHA512 = (
    "ef85aad645ce0be08213301fc6e4403bbd359c070230b8dff0daf0bd6a6ef12e"
    "35755317c1798b434e5d601f85e1ee3a01d9c6a34a2aed81d2554a47b286ab2d"
)
_PROGRAM = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_STDLIB, _PACKAGE_INDEX = "python_stdlib.zip", "pyodide-lock.json"

NOTICE = notices.notice(
    f"Pyodide {VERSION}",
    [
        b"Under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
        b"Its source, with that of the libraries in it: https://github.com/pyodide/pyodide\n"
        b"It holds Python, Copyright (c) 2001 Python Software Foundation; All Rights Reserved,\n"
        b"under the PSF License Agreement: https://docs.python.org/3/license.html"
    ],
)

# Bytecode loads many times faster than source but is larger, so only what every start needs is.
_AT_START = """
    __future__ _colorize _compat_pickle _opcode_metadata _py_warnings _pyodide
    _weakrefset annotationlib ast asyncio base64 bisect bz2 codeop collections compression
    concurrent contextlib contextvars copy copyreg csv ctypes dataclasses datetime decimal difflib
    dis enum fnmatch functools glob hashlib heapq hmac importlib inspect json keyword linecache
    locale logging lzma numbers opcode operator pathlib pickle platform pyodide queue random re
    reprlib secrets selectors shutil signal socket ssl string struct subprocess sysconfig tempfile
    textwrap threading token tokenize tomllib traceback types typing uuid warnings weakref zipfile
"""


def pyodide_files() -> Files:
    [tarball] = fetched({f"pyodide-{VERSION}.tgz": _SHA512}, _download, "sha512")
    with tarfile.open(tarball) as archive:
        files = {
            Path(member.name).name: content.read()
            for member in archive
            if (content := archive.extractfile(member))
        }
    stdlib, at_start = unzipped(io.BytesIO(files[_STDLIB])), _AT_START.split()
    needed = {name for name in stdlib if Path(name.partition("/")[0]).stem in at_start}
    stdlib |= compiled({name: stdlib.pop(name) for name in needed})
    # With no packages listed, Pyodide has none to fetch.
    index = json.loads(files[_PACKAGE_INDEX]) | {"packages": {}}
    return {name: files[name] for name in _PROGRAM} | {
        _STDLIB: zipped(stdlib, compress=False),  # the whole archive compresses better
        _PACKAGE_INDEX: json.dumps(index).encode(),
    }


def _download(_names: list[str], folder: Path) -> None:
    npm.download("pyodide", VERSION, folder)
