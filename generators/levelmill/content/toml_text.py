"""TOML as people type it, and the line that a fault lies on."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from levelmill.model.errors import LevelmillError

_PATH_HINT = " Write a path with / between its parts, or in 'single quotes'."
_MANGLED_PATH = re.compile(r"[\x08\f\n\r\t].*\.[A-Za-z]{3,4}\Z")
_ESCAPES = str.maketrans({"\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
_WORD_PROCESSOR_MARKS = str.maketrans("“”„‘’\u00a0", '"""\'\' ')


def parse_toml(text: str, failure: type[LevelmillError]) -> dict[str, Any]:
    table = _parsed(text, failure)
    if paths := list(_mangled_paths(table)):
        raise failure(
            "\n".join(
                f"'{key}' is \"{path.translate(_ESCAPES)}\", and in double quotes a backslash "
                f"begins a special character.{_PATH_HINT}"
                for key, path in paths
            )
        )
    return table


def plain_marks(text: str) -> str:
    """With a word processor's quotes and spaces made plain."""
    return text.translate(_WORD_PROCESSOR_MARKS)


def _mangled_paths(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A Windows path is valid TOML if each of its parts begins with b, f, n, r or t."""
    entries = list(table.items())
    for key, value in entries:
        if isinstance(value, dict):
            entries += value.items()
        elif isinstance(value, list):
            entries += [(key, each) for each in value]
        elif isinstance(value, str) and key != "description" and _MANGLED_PATH.search(value):
            yield key, value


def _parsed(text: str, failure: type[LevelmillError]) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise failure("This is nested too deeply to be read.") from None
    except ValueError as error:
        try:
            return tomllib.loads(plain_marks(text))
        except ValueError:
            raise failure(f"This is not valid TOML: {error}.{_hint(error, text)}") from None


def _hint(error: ValueError, text: str) -> str:
    position = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(position[1]) - 1] if position else text.rstrip().rpartition("\n")[2]
    if "\\" in line:
        return _PATH_HINT
    if re.search(r"=\s*\d+,\d", line):
        return " Write a decimal number with a point: 0.5."
    if re.search(r"=\s*[^\s\"'\d\[{]", line):
        return ' Text needs quotes, as in theme = "brick"; true and false are lower case.'
    return ""


def located(error: LevelmillError, name: str, text: str) -> LevelmillError:
    """The error, with the file's name and the line before each of its faults."""
    faults = error.message.split("\n")
    return error.saying("\n".join(f"{name}{_line_of(fault, text)}: {fault}" for fault in faults))


def lower_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.strip().casefold(): value for key, value in table.items()}


def _line_of(fault: str, text: str) -> str:
    """tomllib keeps no positions, so find the one line that sets a name the fault quotes."""
    for quoted in re.findall(r"'([^']+)'", fault.partition("Did you mean")[0]):
        name = re.escape(quoted.rpartition(".")[2])
        setting = re.compile(rf"""^\s*([\w"]+\.)?{name}"?\s*=|=\s*["']{name}["']""", re.IGNORECASE)
        lines = [at for at, line in enumerate(text.split("\n"), 1) if setting.search(line)]
        if len(lines) == 1 and not fault.startswith(f"Recipe '{quoted}'"):
            return f", line {lines[0]}"
    return ""


def spelling(key: str) -> str:
    """The one spelling of a key: Least-Depth is least_depth."""
    return key.strip().casefold().replace("-", "_").replace(" ", "_")
