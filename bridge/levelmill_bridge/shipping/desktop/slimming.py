"""Leaves out of a game's runtime the large parts that its Python never mentions."""

import re
from typing import NamedTuple

from levelmill_bridge.shipping.parts.binaries import linked_from, stripped
from levelmill_bridge.shipping.parts.cpython import WINDOWS_LIBRARIES
from levelmill_bridge.shipping.parts.files import Files, matching, without


class _Part(NamedTuple):
    mention: bytes  # a regular expression
    files: tuple[str, ...]


_PARTS = {
    "openssl": _Part(
        rb"(import|from) +(ssl|http|urllib\.request|smtplib|imaplib|ftplib)\b"
        rb"|from +urllib +import[^\n]*request|pbkdf2_hmac|scrypt",
        ("*/_ssl.*", "*/_hashlib.*"),
    ),
    "sqlite": _Part(rb"\b(sqlite3|shelve|dbm)\b", ("*/_sqlite3.*",)),
    "fonts": _Part(rb"\bImageFont\b|\bfont_size\b", ("*/PIL/_imagingft.*",)),
    "colour profiles": _Part(rb"\bImageCms\b", ("*/PIL/_imagingcms.*",)),
    "webp": _Part(rb"(?i)\bwebp\b", ("*/PIL/_webp.*",)),
    "avif": _Part(rb"(?i)\bavif\b", ("*/PIL/_avif.*",)),
    "f2py": _Part(rb"\bf2py\b|from numpy import \*", ("*/numpy/f2py/*",)),
}
_NEVER_USED = (
    *("*/PIL/_imagingtk.*", "*/numpy/_core/_simd.*", "*/numpy/_core/_*_tests.*"),
    *("*/numpy/_pyinstaller/*", "*/numpy/random/_examples/*", "*/numpy/_core/lib/*"),
)
_SHARED = ("lib/l[im][bl]*", "*/pillow.libs/*", "*/PIL/.dylibs/*", "*.dll")
_FOUND_BY_PATH = ("*/numpy*/*", "lib/libpython*", *WINDOWS_LIBRARIES)


def mentioned_parts(files: Files) -> list[str]:
    code = b"\n".join(matching(files, "*.py").values())
    return [name for name, part in _PARTS.items() if re.search(part.mention, code)]


def slimmed(files: Files, parts: list[str]) -> Files:
    unused = (each for name, part in _PARTS.items() if name not in parts for each in part.files)
    files = without(files, *unused, *_NEVER_USED)
    libraries = without(matching(files, *_SHARED), *_FOUND_BY_PATH)
    users = without(matching(files, "*.so", "*.pyd", "python3*.dll"), "*/numpy*/*")
    needless = libraries.keys() - linked_from(users.values(), libraries).keys()
    return {name: stripped(content) for name, content in files.items() if name not in needless}
