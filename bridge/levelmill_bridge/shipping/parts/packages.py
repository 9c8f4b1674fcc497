"""The packages that a game's own generators use, and all that those need on another system."""

import email
import importlib.metadata
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.tags import parse_tag
from packaging.utils import canonicalize_name

from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.files import Files, digest, matching, under, without
from levelmill_bridge.shipping.parts.systems import PYTHON, System, this_system
from levelmill_bridge.shipping.parts.wheels import (
    installed_files,
    pinned_version,
    tags_for,
    wheel_files,
)

_COMPILED = ("*.so", "*.so.*", "*.pyd", "*.dll", "*.dylib")
_METADATA = ("*.dist-info/*", "*.egg-info/*")
# These name folders of this machine.
_INSTALLERS_NOTES = ("*-info/direct_url.json", "*-info/RECORD", "*-info/uv_*.json")


class Packages(NamedTuple):
    wanted: list[str]  # requirements, such as "networkx" or "noise==1.2.2"
    loose: Files  # modules outside site-packages, such as an editable package's


def files_of(packages: Packages, system: System) -> Files:
    """As they lie in site-packages. What is installed here and also runs there is copied."""
    _require_that_they_run(packages.loose, system)
    files = dict(packages.loose)
    needs: dict[str, list[str]] = {}
    seen: set[tuple[str, str]] = set()
    unread = [*map(Requirement, packages.wanted)]
    unread = [each for each in unread if not each.marker or each.marker.evaluate(system.markers)]
    while unread:
        wanted = unread.pop()
        name = canonicalize_name(wanted.name)
        if name in system.libraries:
            _require_the_pinned(wanted, system)
        if name == "levelmill" or name in system.libraries:
            continue
        if name not in needs:
            own = _package(wanted, system)
            files |= without(own, *_INSTALLERS_NOTES)
            needs[name] = _requirements_in(own)
        for extra in {"", *wanted.extras} - {extra for each, extra in seen if each == name}:
            seen.add((name, extra))
            markers = {**system.markers, "extra": extra}
            needed = map(Requirement, needs[name])
            unread += [each for each in needed if not each.marker or each.marker.evaluate(markers)]
    return files


def key_of_packages(packages: Packages) -> str:
    """Changes with any of them, and needs no download."""
    records: dict[str, str] = {}
    unread = list(packages.wanted)
    while unread:
        name = canonicalize_name(Requirement(unread.pop()).name)
        if name != "levelmill" and name not in records and (package := installed(name)):
            records[name] = f"{package.version} {package.read_text('RECORD')}"
            unread += package.requires or []
    return digest(packages.wanted, packages.loose, records)


def installed(name: str) -> importlib.metadata.Distribution | None:
    return next(iter(importlib.metadata.distributions(name=name)), None)


def _package(wanted: Requirement, system: System) -> Files:
    package = installed(wanted.name)
    if package is None:  # only the other system needs it, or a teammate has listed it
        return wheel_files(system, wanted)
    files = installed_files(package)
    origin = package.read_text("direct_url.json")
    if origin and '"editable"' in origin:  # its modules are among the loose ones
        return matching(files, *_METADATA)
    if without(files, *_METADATA) and _runs_on(package, files, system):
        return without(files, "*.egg-info/*") | _as_dist_info(package)
    if origin:  # a package of that name in the index would be a stranger's
        raise BundleError(
            f"The package {package.name} was installed from a folder or an address, and is "
            f"compiled for another system or Python than {system.name} with Python {PYTHON}. "
            "Put its wheel for those into your index or pip's find-links, and install it by name."
        )
    return wheel_files(system, Requirement(f"{package.name}=={package.version}"))


def _as_dist_info(package: importlib.metadata.Distribution) -> Files:
    """For a package that an old pip or a Linux distribution installed."""
    facts = package.read_text("PKG-INFO")
    if facts is None:
        return {}
    needs = "".join(f"Requires-Dist: {each}\n" for each in package.requires or ())
    texts = {"METADATA": needs + facts, "entry_points.txt": package.read_text("entry_points.txt")}
    folder = f"{canonicalize_name(package.name).replace('-', '_')}-{package.version}.dist-info"
    return under(folder, {name: text.encode() for name, text in texts.items() if text})


def _runs_on(package: importlib.metadata.Distribution, files: Files, system: System) -> bool:
    stated = email.message_from_string(package.read_text("WHEEL") or "").get_all("Tag")
    if stated is None:
        return not matching(files, *_COMPILED)
    return any(parse_tag(tag) & tags_for(system) for tag in stated)


def _requirements_in(files: Files) -> list[str]:
    tops = (name for name in matching(files, "*.dist-info/METADATA") if name.count("/") == 1)
    text = next((files[name] for name in tops), b"").decode(errors="replace")
    return email.message_from_string(text).get_all("Requires-Dist") or []


def _require_the_pinned(wanted: Requirement, system: System) -> None:
    version = pinned_version(system, wanted.name)
    if not wanted.specifier.contains(version):
        raise BundleError(
            f"One of your packages needs {wanted.name}{wanted.specifier}, and a bundle has "
            f"{wanted.name} {version}. Upgrade that package; 'pip show {wanted.name}' lists it."
        )


def _require_that_they_run(loose: Files, system: System) -> None:
    compiled = matching(loose, *_COMPILED)
    if system == this_system():
        tag = PYTHON.replace(".", "")
        compiled = without(matching(compiled, "*.cp*"), f"*.cp{tag}-*", f"*.cpython-{tag}-*")
    if compiled:
        raise BundleError(
            f"Your generators import {min(compiled)}, which is not compiled for Python {PYTHON} on "
            f"{system.name}. Install it from an index that has its wheel for those."
        )
