"""The container of saves and packs: compressed parts, each with a checksum, that can be read alone.

docs/reference/formats.md gives the bytes. The add-on's archive.gd is its twin.
"""

import hashlib
import itertools
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from levelmill.model import limits
from levelmill.model.errors import ContentError
from levelmill.model.files import read_bytes
from levelmill.model.packing import damaged, newer

Kind: TypeAlias = Literal[b"SAVE", b"PACK"]

FORMAT = 1
MAGIC = b"\x89LVM\r\n\x1a\n"

_HEAD = struct.Struct("<8s4sII")  # magic, kind, format, the table's length
_HEADER_BYTES = _HEAD.size + 32
_ROW = struct.Struct("<II32s")  # stored length, inflated length, checksum
_MAX_TABLE_BYTES = 16 * 1024 * 1024
_MISMATCH = "its content does not match its checksum"


class CompressedPart(NamedTuple):
    stored: bytes
    size: int

    @classmethod
    def of(cls, content: bytes) -> "CompressedPart":
        return cls(zlib.compress(content), len(content))


def archive_bytes(kind: Kind, parts: Sequence[CompressedPart]) -> bytes:
    limits.PARTS.check(len(parts), f"The {kind.decode().lower()}")
    table = b"".join(_ROW.pack(len(stored), size, _sha256(stored)) for stored, size in parts)
    head = _HEAD.pack(MAGIC, kind, FORMAT, len(table))
    return b"".join([head, _sha256(head + table), table, *(part.stored for part in parts)])


def is_archive(path: Path) -> bool:
    return _read(path, 0, len(MAGIC)) == MAGIC


class Archive:
    def __init__(self, path: Path, kind: Kind) -> None:
        self.path = path
        table = self._checked_table(kind)
        limits.PARTS.check(len(table) // _ROW.size, str(path))
        lengths, self.sizes, self._checksums = zip(*_ROW.iter_unpack(table), strict=True)
        limits.RESULT_BYTES.check(max(*lengths, *self.sizes), f"A part of {path}")
        if 0 in lengths or 0 in self.sizes:
            raise damaged(path, "a part is empty")
        self._offsets = list(itertools.accumulate(lengths, initial=_HEADER_BYTES + len(table)))
        if spare := path.stat().st_size - self._offsets[-1]:
            raise damaged(path, "bytes follow its end" if spare > 0 else "it ends too early")

    def read(self, index: int) -> bytes:
        start, end = self._offsets[index : index + 2]
        stored = _read(self.path, start, end - start)
        if _sha256(stored) != self._checksums[index]:
            raise damaged(self.path, _MISMATCH)
        inflater = zlib.decompressobj()
        try:
            content = inflater.decompress(stored, self.sizes[index] + 1)
        except zlib.error:
            content = b""
        if len(content) != self.sizes[index] or not inflater.eof:
            raise damaged(self.path, "a part does not inflate to its stated size")
        return content

    def _checked_table(self, kind: Kind) -> bytes:
        header = _read(self.path, 0, _HEADER_BYTES)
        if not header.startswith(MAGIC + kind):
            raise ContentError(f"{self.path} is not a {kind.decode().lower()}, or is damaged.")
        *_, version, length = _HEAD.unpack_from(header.ljust(_HEAD.size))
        table = _read(self.path, _HEADER_BYTES, min(length, _MAX_TABLE_BYTES))
        if len(header) + len(table) < _HEADER_BYTES + length:
            raise damaged(self.path, "it ends too early")
        if _sha256(header[: _HEAD.size] + table) != header[_HEAD.size :]:
            raise damaged(self.path, _MISMATCH)
        if version > FORMAT:
            raise newer(self.path, version, FORMAT)
        if not (version and length) or length % _ROW.size:
            raise damaged(self.path, "its table of parts is not whole")
        return table


def _read(path: Path, start: int, length: int) -> bytes:
    try:
        with path.open("rb") as file:
            file.seek(start)
            return file.read(length)
    except OSError:
        # Fails in the same way, and names the cause or a misspelling.
        return read_bytes(path, limits.RESULT_BYTES)[start : start + length]


def _sha256(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
