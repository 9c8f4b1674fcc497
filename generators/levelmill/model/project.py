"""Where a game keeps its recipes and tables, and which files a request may reach."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from levelmill.model.errors import ContentError, LevelmillError, shorten
from levelmill.model.files import ContentFile, typed_path
from levelmill.model.sources import GODOT_ROOT, note, shown_path

CONTENT_FOLDER = "levelmill"
_RECIPE_KEYS = re.compile(r"(?im)^\s*((layout|extends)\s*=|\[\[?\s*(params|steps|pins))")
_SET_KEYS = re.compile(r"(?im)^\s*((rooms|builtin)\s*=|\[\[\s*source)")


@dataclass(frozen=True)
class Project:
    root: Path  # the folder of project.godot
    confined: bool = False  # true for requests over the socket, which never leave `root`

    @classmethod
    def at(cls, folder: "str | os.PathLike[str] | Project | None") -> "Project":
        """The project in `folder`. By default, the Godot project around the working folder."""
        if isinstance(folder, Project):
            return folder
        if folder is None:
            here = Path.cwd()
            games = (each for each in (here, *here.parents) if (each / "project.godot").is_file())
            return cls(next(games, here))
        root = typed_path(folder).absolute()
        if root.name == "project.godot":
            root = root.parent
        if not root.is_dir():
            raise ContentError(f"There is no project folder {folder}.")
        return cls(root)

    @property
    def content(self) -> Path:
        return self.root / CONTENT_FOLDER

    def recipe_files(self, named: str | None = None) -> dict[str, Path]:
        """The project's recipes by name. One in a subfolder is named `folder/name`.

        With `named`, only those of that name, so that a request reads no other file.
        """
        paths = sorted(self.content.rglob("*.[tT][oO][mM][lL]"))
        names = (path.relative_to(self.content).with_suffix("").as_posix() for path in paths)
        return {
            name: path
            for name, path in zip(names, paths, strict=True)
            if (named is None or name.casefold() == named.casefold())
            and not self._is_piece_set(path)
        }

    def find_file(self, name: str, beside: Path | None = None) -> ContentFile:
        """The file that `name` means in a recipe in the folder `beside`, or else in a request."""
        if "\0" in name:
            raise ContentError(f"{shorten(repr(name))} is not a path.")
        if name.casefold().startswith("user://"):
            raise ContentError(
                f"'{shorten(name)}' is a user:// path, which only Godot can find. "
                "Put the file in the project, and name it with res://."
            )
        # Recipes written on Windows must open everywhere.
        portable = name.replace("\\", "/")
        if portable.startswith(GODOT_ROOT):
            paths = [self.root / portable.removeprefix(GODOT_ROOT)]
        elif beside is not None:
            paths = [beside / portable]
        else:
            folders = [self.content, self.root] if self.confined else [Path.cwd(), self.content]
            paths = [folder / portable for folder in folders]
        try:
            paths = [path for path in map(_as_cased_on_disk, paths) if self.allows(path)]
            found = [path for path in paths if path.exists()]
        except OSError as error:
            raise ContentError(f"Can't open '{shorten(name)}': {error.strerror}.") from error
        if not paths:
            raise ContentError(
                f"'{shorten(name)}' lies outside the game's project, where no request may reach."
            )
        return note(ContentFile(name, (found or paths)[0], self.root, self.confined))

    def _is_piece_set(self, path: Path) -> bool:
        """Sets of rooms are TOML too. A file that can't be read counts as a broken recipe."""
        try:
            text = ContentFile(path.name, path).read_text() if self.allows(path) else ""
        except LevelmillError:
            return False
        return bool(_SET_KEYS.search(text)) and not _RECIPE_KEYS.search(text)

    def allows(self, path: Path) -> bool:
        return not self.confined or path.resolve().is_relative_to(self.root.resolve())


def file_beside(file: ContentFile, name: str) -> ContentFile:
    """The file that another one names, under the same rules as that one was found by."""
    return Project(file.root or file.path.parent, file.confined).find_file(name, file.path.parent)


def godot_path(file: ContentFile) -> str:
    """The file's res:// path, or its absolute one if it lies in no project."""
    return shown_path(file.path, file.root)


def composed(name: str) -> str:
    """With each accented letter as one character. A Mac may store it as two."""
    return unicodedata.normalize("NFC", name)


def folded(name: str) -> str:
    """One spelling for the names that Windows or a Mac takes for the same."""
    return composed(name).casefold()


def _as_cased_on_disk(path: Path) -> Path:
    """A path that works on Windows or a Mac is made to work everywhere."""
    if path.exists() or path.parent == path:
        return path
    folder = _as_cased_on_disk(path.parent)
    siblings = sorted(folder.iterdir()) if folder.is_dir() else []
    same = (each for each in siblings if folded(each.name) == folded(path.name))
    return next(same, folder / path.name)
