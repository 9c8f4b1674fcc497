"""Saved levels and games' saves on disk."""

import os
from typing import Any, NamedTuple

from levelmill.model import limits
from levelmill.model.archive import Archive, is_archive
from levelmill.model.errors import ContentError
from levelmill.model.files import read_bytes, typed_path, write_atomically
from levelmill.model.level import Level
from levelmill.model.msgpack_limits import check_counts
from levelmill.model.packing import damaged, pack, unpack_plain
from levelmill.model.result import Result
from levelmill.model.unpacking import unpack_level, unpack_result

_AS_MADE = "A game saved this level. It is as it was made; load_save also gives what changed in it."
_VECTORS = ("$Vector", "$Rect", "$Color")


class SavedLevel(NamedTuple):
    """A level in a game's save."""

    level: Level  # as it was made
    changes: Any  # what the game has changed since


def save_level(level: Level, path: str | os.PathLike[str]) -> None:
    write_atomically(typed_path(path), pack(level))


def load_level(path: str | os.PathLike[str]) -> Level:
    if not is_archive(typed_path(path)):
        return unpack_level(read_bytes(typed_path(path), limits.RESULT_BYTES), os.fspath(path))
    saved = load_save(path)
    if not isinstance(saved, SavedLevel):
        raise ContentError(f"{os.fspath(path)} holds more than a level. Open it with load_save.")
    saved.level.warnings.append(_AS_MADE)
    return saved.level


def load_save(path: str | os.PathLike[str]) -> Any:
    """What a game gave to `LevelmillSave.write`. Vectors, rectangles and colours are tuples."""
    archive, subject = Archive(typed_path(path), b"SAVE"), os.fspath(path)
    limits.RESULT_BYTES.check(sum(archive.sizes), subject)
    parts = [archive.read(index) for index in range(len(archive.sizes))]
    check_counts(parts, subject)
    try:
        return _SaveReader(parts, subject).value(unpack_plain(parts[0], subject)["data"])
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise damaged(subject, f"a value in it can't be read ({error})") from error


class _SaveReader:
    def __init__(self, parts: list[bytes], subject: str) -> None:
        self._parts, self._subject = dict(enumerate(parts[1:], 1)), subject
        self._results: dict[int, Result | SavedLevel] = {}

    def value(self, plain: Any) -> Any:
        if isinstance(plain, list):
            return [self.value(each) for each in plain]
        if not isinstance(plain, dict):
            return plain
        values = {key: self.value(each) for key, each in plain.items()}
        tag = next((key for key in values if key.startswith("$")), None)
        return self._tagged(tag, values[tag]) if tag else values

    def _tagged(self, tag: str, inner: Any) -> Any:
        if tag.startswith(_VECTORS):
            return tuple(inner)
        if tag == "$Dictionary":
            keys = (tuple(key) if isinstance(key, list) else key for key in inner[::2])
            return dict(zip(keys, inner[1::2], strict=True))
        if tag == "$result":
            return self._result(inner)
        if tag.startswith("$Packed") or tag in ("$StringName", "$ref", "$item"):
            return inner
        raise ValueError(f"the tag {tag} is unknown")

    def _result(self, entry: dict[str, Any]) -> Result | SavedLevel:
        index = entry["part"]
        if index not in self._results:
            made = unpack_result(self._parts[index], self._subject)
            self._results[index] = (
                SavedLevel(made, entry["changes"]) if isinstance(made, Level) else made
            )
        return self._results[index]
