"""Turns an exception in a user's Python into an error that shows their file, line and frames."""

import os
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from types import CodeType, FrameType, TracebackType
from typing import Any, TypeVar

from levelmill.model import records
from levelmill.model.errors import LevelmillError, ScriptError, nearest_name
from levelmill.model.generator import Generator, Layout
from levelmill.model.sources import GODOT_ROOT, shown_path
from levelmill.recipes.user_code import modules

E = TypeVar("E", bound=LevelmillError)

INSTALLED_PACKAGES: set[str] = set()  # those that add generators, whose code counts as the user's

_HEADING = "Traceback (most recent call last):\n"
_PACKAGE = re.compile(rf"{modules.PACKAGE_PREFIX}\d*\.")
_MAX_FRAMES = 40
_NO_FIELD = re.compile(r"'(\w+)' object has no attribute '(\w+)'")
_NO_KEYWORD = re.compile(r"Unexpected keyword argument '(\w+)'")
_ADDED = {"add_door": "Door", "add_object": "LevelObject", "add_actor": "Actor", "add_area": "Area"}
_FIELDS = {
    name: list(kind.__struct_fields__)
    for name, kind in vars(records).items()
    if hasattr(kind, "__struct_fields__")
}


@contextmanager
def locating_script_errors(root: Path) -> Iterator[None]:
    """An exception that never passed through the user's code is left as it is."""
    try:
        yield
    except LevelmillError as error:
        if not error.file and (frames := _own_frames(error.__traceback__)):
            _located(error, frames[-1].tb_frame.f_code.co_filename, frames[-1].tb_lineno, root)
        raise
    except (Exception, SystemExit) as fault:
        frames = _own_frames(fault.__traceback__)
        if isinstance(fault, SyntaxError) and os.path.isfile(fault.filename or ""):  # noqa: PTH113
            location = fault.filename or "", fault.lineno or 0
        elif frames:
            location = frames[-1].tb_frame.f_code.co_filename, frames[-1].tb_lineno
        else:
            raise
        raise _located(
            _describe_fault(fault, frames[0] if frames else None), *location, root
        ) from fault


def at_definition(error: E, function: Callable[..., Any], root: Path | None) -> E:
    """For a fault of the function as a whole."""
    code = _code_of(function)
    return _located(error, code.co_filename, code.co_firstlineno, root) if code else error


def titled(generator: Generator) -> str:
    return f"The {'layout' if isinstance(generator, Layout) else 'step'} '{generator.name}'"


def _code_of(function: Callable[..., Any]) -> CodeType | None:
    return getattr(getattr(function, "__wrapped__", function), "__code__", None)


def _located(error: E, file: str, line: int, root: Path | None) -> E:
    error.file, error.line = shown_path(Path(file), root), line
    return error.within(f"{error.file.removeprefix(GODOT_ROOT)}, line {line}")


def _describe_fault(fault: BaseException, first: TracebackType | None) -> ScriptError:
    report = traceback.TracebackException(type(fault), fault, first, limit=-_MAX_FRAMES)
    loader = modules.modules_of.__code__.co_filename  # in a bundle, __file__ is a .pyc
    report.stack[:] = [frame for frame in report.stack if frame.filename != loader]
    text = _PACKAGE.sub("", "".join(report.format())).replace(_HEADING, "").rstrip()
    words = fault.msg if isinstance(fault, SyntaxError) else _PACKAGE.sub("", str(fault))
    cause = ": ".join(filter(None, [type(fault).__name__, words.strip().partition("\n")[0]]))
    error = ScriptError(f"{cause}{_hint(fault)}\n{text}")
    error.traceback = text
    return error


def _hint(fault: BaseException) -> str:
    """What a levelmill object has instead of a name that it lacks, and who used that name."""
    name, names = _misspelling(fault)
    if not names:
        return ""
    nearest = nearest_name(name, names)
    hint = f". Did you mean '{nearest}'?" if nearest else f". It has {', '.join(names)}."
    running = [
        value
        for frame, _ in traceback.walk_tb(fault.__traceback__)
        if _is_own(frame)
        for value in frame.f_globals.values()
        if isinstance(value, Generator) and _code_of(value.function) is frame.f_code
    ]
    return f"{hint} {titled(running[-1])} used it." if running else hint


def _misspelling(fault: BaseException) -> tuple[str, list[str]]:
    """The name that was read, set or given as a keyword, and those that would have done."""
    if isinstance(fault, AttributeError) and fault.name:
        if not type(fault.obj).__module__.startswith("levelmill."):
            return "", []
        return fault.name, [name for name in dir(fault.obj) if not name.startswith("_")]
    # A record says only in words which field it lacks.
    if isinstance(fault, AttributeError) and (found := _NO_FIELD.match(str(fault))):
        return found[2], _FIELDS.get(found[1], [])
    if isinstance(fault, TypeError) and (found := _NO_KEYWORD.match(str(fault))):
        *_, (last, _) = traceback.walk_tb(fault.__traceback__)
        called = _ADDED.get(last.f_code.co_name)
        fields = _FIELDS[called] if called else [*dict.fromkeys(chain(*_FIELDS.values()))]
        return found[1], fields if called or nearest_name(found[1], fields) else []
    return "", []


def _own_frames(entry: TracebackType | None) -> list[TracebackType]:
    frames = []
    while entry:
        if _is_own(entry.tb_frame):
            frames.append(entry)
        entry = entry.tb_next
    return frames


def _is_own(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    is_users = package.startswith(modules.PACKAGE_PREFIX) or package in INSTALLED_PACKAGES
    return is_users and not frame.f_code.co_filename.startswith("<")  # such as a dataclass's own
