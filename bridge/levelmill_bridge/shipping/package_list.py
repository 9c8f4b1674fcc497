"""levelmill/packages.txt: the packages that a game has added, for teammates and for bundles."""

import importlib
import re
import tempfile
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from levelmill import ContentError, ContentFile, __version__
from levelmill.model.errors import shorten
from levelmill.model.files import write_atomically
from levelmill.model.project import CONTENT_FOLDER
from levelmill_bridge.godot.engine import addon_of_this_python
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.cache import DownloadError
from levelmill_bridge.shipping.parts.packages import installed
from levelmill_bridge.shipping.parts.pip import run_pip
from levelmill_bridge.shipping.parts.systems import this_system
from levelmill_bridge.shipping.parts.wheels import pinned_version

FILE = "packages.txt"

_HEADING = "# The Python packages that this game's generators use, one a line."
_COMMENT = re.compile(r"(^|\s)#.*")
_NO_WHEEL = (
    "It, or a package that it needs, has no wheel for this Python and system, and could not be "
    "compiled here. Choose another version or another package."
)
_HOW = "Write a package's name, such as networkx, or with its version, such as networkx==3.6."


def listed_packages(content: Path) -> list[Requirement]:
    found = []
    for number, line in enumerate(_lines(content), 1):
        if text := _COMMENT.sub("", line).strip():
            found.append(_parsed(text, f"{CONTENT_FOLDER}/{FILE}, line {number}: "))
    return found


def missing_packages(content: Path) -> list[str]:
    """The listed ones that this Python lacks, or has in another version."""
    wanted = (
        each for each in listed_packages(content) if not each.marker or each.marker.evaluate()
    )
    return [str(each) for each in wanted if not _is_installed(each)]


def install_packages(content: Path, added: str = "") -> None:
    """Installs the missing ones, or else `added`, which is then listed with its version."""
    listed = listed_packages(content)
    new = _parsed(added.strip()) if added else None
    name = canonicalize_name(new.name) if new else ""
    if name == "levelmill":
        raise ContentError("levelmill is installed already.")
    wanted = [str(new)] if new else missing_packages(content)
    if wanted:
        _install(wanted, [each for each in listed if canonicalize_name(each.name) != name])
    if new and (package := installed(new.name)):
        new.specifier = SpecifierSet(f"=={package.version}")
        lines = [line for line in _lines(content) or [_HEADING] if _name_in(line) != name]
        write_atomically(content / FILE, "\n".join([*lines, str(new), ""]).encode())


def _install(wanted: list[str], others: list[Requirement]) -> None:
    # Without the first, a plugin could bring a stranger's levelmill from the index.
    held = [f"levelmill=={own.version if (own := installed('levelmill')) else __version__}"]
    held += [f"{each.name}{each.specifier}" for each in others]
    if addon_of_this_python():  # whose libraries go into this system's bundles as they are
        system = this_system()
        held += [f"{name}=={pinned_version(system, name)}" for name in system.libraries]
    with tempfile.TemporaryDirectory() as scratch:
        (constraints := Path(scratch, "held.txt")).write_text("\n".join(held), "utf-8")
        try:
            run_pip("install", *wanted, "--prefer-binary", "--no-compile", "-c", constraints)
        except DownloadError as error:
            cause = _NO_WHEEL if "Failed building wheel" in str(error) else error
            raise BundleError(f"{', '.join(wanted)} could not be installed. {cause}") from None
    importlib.invalidate_caches()


def _is_installed(wanted: Requirement) -> bool:
    package = installed(wanted.name)
    return package is not None and wanted.specifier.contains(package.version, prereleases=True)


def _lines(content: Path) -> list[str]:
    path = content / FILE
    return ContentFile(FILE, path).read_text().splitlines() if path.is_file() else []


def _name_in(line: str) -> str:
    text = _COMMENT.sub("", line).strip()
    return canonicalize_name(Requirement(text).name) if text else ""


def _parsed(text: str, where: str = "") -> Requirement:
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        raise ContentError(f"{where}'{shorten(text)}' is not a package. {_HOW}") from None
    # pip takes such a name for a file.
    if requirement.url or requirement.name.endswith((".whl", ".zip", ".gz")):
        raise ContentError(f"{where}'{shorten(text)}' is not a package in an index. {_HOW}")
    return requirement
