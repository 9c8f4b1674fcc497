"""Reading users' files as they really save them, and writing without loss."""

import codecs
import os
import time
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from levelmill.model import limits
from levelmill.model.errors import ContentError, nearest_name
from levelmill.model.reads import record

_RENAME_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SAVE_AS_UTF8 = (
    "Save the file as UTF-8. In Notepad, choose File > Save As and the encoding UTF-8. "
    "In Excel, choose File > Save As and the type 'CSV UTF-8', or save the table as .xlsx."
)


@dataclass(frozen=True)
class ContentFile:
    """A parameter that names a file. `name` is what the user wrote, and what messages show."""

    name: str
    path: Path
    root: Path | None = None  # the project that it was found in
    confined: bool = False  # whether the files that it names must lie in that project

    def __post_init__(self) -> None:
        record("inputs", self.path)

    def read_bytes(self) -> bytes:
        return read_bytes(self.path, limits.CONTENT_BYTES)

    def read_text(self) -> str:
        return decode_text(self.read_bytes(), self.name)


def typed_path(path: str | os.PathLike[str]) -> Path:
    """Expands ~, which Windows' shells leave as it is. A name such as ~draft stays a name."""
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path.expanduser raises on ~draft)


def read_bytes(path: Path, limit: limits.Limit) -> bytes:
    try:
        if path.is_dir():
            raise ContentError(f"{path} is a folder, not a file.")
        limit.check(path.stat().st_size, str(path))
        return path.read_bytes()
    except FileNotFoundError:
        siblings = [each.name for each in path.parent.iterdir()] if path.parent.is_dir() else []
        nearest = nearest_name(path.name, siblings)
        hint = f" Did you mean '{nearest}'?" if nearest else ""
        raise ContentError(f"There is no file {path}.{hint}") from None
    except OSError as error:
        raise ContentError(f"Can't read {path}: {error.strerror}.") from error


def decode_text(data: bytes, name: str, encoding: str = "UTF-8") -> str:
    """UTF-8, or UTF-16 by its byte-order mark, with plain line ends and composed accents."""
    if data.startswith(_UTF16_MARKS):
        encoding = "UTF-16"
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        problem = f"{name}, line {line}: this can't be read as {encoding}."
        raise ContentError(f"{problem} {_SAVE_AS_UTF8}") from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise ContentError(f"{name} is not a text file, or is not UTF-8. {_SAVE_AS_UTF8}")
    return unicodedata.normalize("NFC", text)


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces the file whole or not at all."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            rename(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ContentError(f"Can't write {path}: {error.strerror}.") from error


def rename(source: Path, target: Path) -> None:
    """Replaces `target`. It retries, since on Windows a virus scanner briefly holds a new file."""
    for pause in _RENAME_PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)
