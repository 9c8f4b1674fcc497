"""Opens the files of one map, and remembers them, so that a change to any is noticed."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

import msgspec

from levelmill.importers.drawing import Drawing
from levelmill.model import limits, pictures
from levelmill.model.errors import ContentError, LevelmillError, shorten
from levelmill.model.files import ContentFile, decode_text
from levelmill.model.geometry import Point
from levelmill.model.project import file_beside, godot_path
from levelmill.model.reads import record

# XML declares its own encoding. One that reads as ASCII is not UTF-16, whatever it says.
_XML_ENCODING = re.compile(rb"""(?i)\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([a-z][\w.-]*)""")
_GODOT_PICTURES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".svg", ".bmp"),
    *(".tga", ".dds", ".ktx", ".exr", ".hdr"),
)
_TEXTURE_TYPE = re.compile(r'(?m)^type="\w*Texture')


class Opener:
    def __init__(self) -> None:
        self._digests: dict[ContentFile, bytes] = {}
        self._pictures: dict[ContentFile, bool] = {}
        self._listings: dict[tuple[Path, str], list[Path]] = {}

    def text(self, file: ContentFile) -> str:
        data = file.read_bytes()
        self._digests[file] = hashlib.sha256(data).digest()
        declared = _XML_ENCODING.match(data)
        text = decode_text(data, file.name, declared[1].decode() if declared else "UTF-8").strip()
        if not text:
            raise ContentError(f"{file.name} is empty.")
        if text.startswith("version https://git-lfs"):
            raise ContentError(f"{file.name} is only a Git LFS pointer. Run `git lfs pull`.")
        return text

    def picture(self, beside: ContentFile, name: str, warnings: list[str]) -> str | None:
        """Its path for Godot. Without it a room still has its shape, so this only warns."""
        try:
            file = self._picture_file(beside, name)
        except ContentError as error:
            warnings.append(f"Its tiles are not drawn: {error}")
            return None
        if not self._exists(file):
            warnings.append(f"There is no picture '{shorten(name)}', so its tiles are not drawn.")
        elif not self._loads_in_godot(file):
            warnings.append(
                f"Godot can't load the picture '{shorten(name)}', so its tiles are not drawn. "
                f"Export it as a PNG beside it, named '{shorten(file.path.stem)}.png'."
            )
        else:
            record("pictures", file.path.resolve())
            return godot_path(file)
        return None

    def picture_size(self, beside: ContentFile, name: str) -> Point:
        """For old files, which don't state it. (0, 0) if it can't be read."""
        with suppress(LevelmillError):
            file = self._picture_file(beside, name)
            data = file.read_bytes()
            self._digests[file] = hashlib.sha256(data).digest()
            return pictures.size_of(file, data)
        return 0, 0

    def files_in(self, folder: Path, pattern: str) -> list[Path]:
        self._listings[folder, pattern] = sorted(folder.glob(pattern))
        return self._listings[folder, pattern]

    def _picture_file(self, beside: ContentFile, name: str) -> ContentFile:
        """A PNG of the same name stands in for a picture that Godot can't load."""
        file = file_beside(beside, name)
        if self._loads_in_godot(file):
            return file
        exported = file_beside(beside, name.removesuffix(file.path.suffix) + ".png")
        return exported if self._exists(exported) else file

    def _loads_in_godot(self, picture: ContentFile) -> bool:
        """An editor plugin, such as one for Aseprite, may make a texture of any file."""
        if picture.path.suffix.casefold() in _GODOT_PICTURES:
            return True
        settings = replace(picture, path=Path(f"{picture.path}.import"))
        return self._exists(settings) and bool(_TEXTURE_TYPE.search(self.text(settings)))

    def _exists(self, file: ContentFile) -> bool:
        self._pictures[file] = file.path.is_file()
        return self._pictures[file]

    def is_current(self) -> bool:
        if any(sorted(folder.glob(each)) != was for (folder, each), was in self._listings.items()):
            return False
        try:
            return all(file.path.is_file() == was for file, was in self._pictures.items()) and all(
                hashlib.sha256(file.read_bytes()).digest() == digest
                for file, digest in self._digests.items()
            )
        except LevelmillError:
            return False


Reader: TypeAlias = Callable[[ContentFile, Opener], list[Drawing]]


def read_once(file: ContentFile, reader: Reader) -> tuple[Drawing, ...]:
    """Reads the file again only when it has changed, or one that it names has."""
    cache = _cache_of(file)
    for opener, drawings in cache:
        if opener.is_current():
            return drawings
    opener = Opener()
    drawings = tuple(reader(file, opener))
    cache[:] = [(opener, drawings)]
    return drawings


@lru_cache(maxsize=limits.ROOMS.max)
def _cache_of(file: ContentFile) -> list[tuple[Opener, tuple[Drawing, ...]]]:
    return []


@contextmanager
def errors_naming(file: ContentFile, expected: str) -> Iterator[None]:
    """Makes sure that whatever is wrong with the file is said under its name."""
    try:
        yield
    except LevelmillError as error:
        if error.message.startswith(file.name):
            raise
        raise error.within(file.name) from None
    except RecursionError:
        raise ContentError(f"{file.name} is nested too deeply to be {expected}.") from None
    except (msgspec.MsgspecError, SyntaxError) as error:  # XML's errors are SyntaxErrors
        raise ContentError(
            f"{file.name} is damaged, or is not {expected}: {shorten(str(error))}."
        ) from None
