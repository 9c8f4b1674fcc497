"""Splits a text file into its pictures, each with its settings and its legend of characters."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from levelmill.content.toml_text import spelling
from levelmill.importers.declaration import values
from levelmill.importers.declaration.settings import READERS, name_of
from levelmill.model import limits
from levelmill.model.errors import ContentError, LevelmillError, shorten, unknown_name
from levelmill.model.geometry import DIRECTIONS, Direction, Point

Role = Literal["floor", "solid", "connector", "start", "portal", "spawn_area", "object", "slot"]

_DEFINABLE: tuple[Role, ...] = ("object", "slot", "connector", "floor", "solid")
_OPTIONS = {"object": (*DIRECTIONS, "flat", "hung", "open"), "slot": (*DIRECTIONS, "on-wall")}
_SIZE = re.compile(r"([1-9]\d{0,3})[x×]([1-9]\d{0,3})")
_HEADING = re.compile(r"\[([^\[\]]*\w[^\[\]]*)\]")
# A row of a picture may hold = too, but not a word after it.
_SETTING = re.compile(r"([^\W\d][\w -]*\w|\S(?=\s*=\s*[A-Za-z]{4}))\s*=\s*(.*)")
_COMMENT = re.compile(r"(^|\s)//.*")
_ODD_SPACES = str.maketrans("\u00a0\u2007\u202f\u3000", "    ", "\u200b\ufeff")


class Meaning(NamedTuple):
    role: Role
    name: str = ""  # a kind, a type or a cell's name
    options: frozenset[str] = frozenset()
    size: Point = (1, 1)  # as placed

    @property
    def is_wall(self) -> bool:
        return self.role in ("solid", "connector") or bool(self.options & {"hung", "on-wall"})

    @property
    def facing(self) -> Direction | None:
        return next((side for side in DIRECTIONS if side in self.options), None)


STANDARD_LEGEND = {
    "#": Meaning("solid"),
    ".": Meaning("floor"),
    "+": Meaning("connector"),
    "@": Meaning("start"),
    "P": Meaning("portal"),
    "e": Meaning("spawn_area"),
}


def read_meaning(definition: str) -> Meaning:
    first, *words = definition.replace(",", " ").split() or [""]
    role = values.choice("sort of mark", first, _DEFINABLE)
    if not words:
        raise ContentError(f"'{role}' needs a name after it, as in: b = object barrel")
    name, *options = [name_of(role, words[0]), *(word.casefold() for word in words[1:])]
    size = (1, 1)
    if role in _OPTIONS and options and (match := _SIZE.fullmatch(options[-1])):
        size, options = (int(match[1]), int(match[2])), options[:-1]
    for option in options:
        if option not in _OPTIONS.get(role, ()):
            raise ContentError(unknown_name(f"{role} option", option, _OPTIONS.get(role, ())))
    return Meaning(role, name, frozenset(options), size)


@dataclass
class Picture:
    name: str
    line: int = 1  # of its heading
    settings: dict[str, Any] = field(default_factory=dict)
    legend: dict[str, Meaning] = field(default_factory=lambda: dict(STANDARD_LEGEND))
    cell_names: dict[str, str] = field(default_factory=lambda: {"wall": "wall", "floor": "floor"})
    rows: list[str] = field(default_factory=list)
    first_row_line: int = 0
    fault: LevelmillError | None = None  # why it can't be read


def read_pictures(text: str, file_name: str, stem: str) -> list[Picture]:
    """A picture above any [name] is named after its file."""
    pictures = [Picture(stem)]
    lines = text.translate(_ODD_SPACES).split("\n")
    # A file whose line ends were converted twice has an empty line after each.
    is_doubled = not any(lines[1::2])
    for number, whole_line in enumerate(lines, 1):
        line = _COMMENT.sub("", whole_line).rstrip()
        try:
            if heading := _HEADING.fullmatch(line.strip()):
                limits.ROOMS.check(len(pictures), "The file")
                pictures.append(_begin(heading[1].strip(), number, pictures[0]))
            elif pictures[-1].fault:
                continue
            elif setting := _SETTING.fullmatch(line.strip()):
                _set(pictures[-1], setting[1], setting[2])
            elif line or (pictures[-1].rows and not whole_line.strip() and not is_doubled):
                _add_row(pictures[-1], line, number)
        except LevelmillError as error:
            located = error.within(f"{file_name}, line {number}")
            if heading:
                raise located from None
            pictures[-1].fault = located
            if len(pictures) == 1:  # the others take their defaults from here
                return pictures
    return pictures if pictures[0].rows else pictures[1:]


def _begin(name: str, line: int, defaults: Picture) -> Picture:
    return replace(
        Picture(name, line),
        settings=dict(defaults.settings),
        legend=dict(defaults.legend),
        cell_names=dict(defaults.cell_names),
    )


def _set(picture: Picture, key: str, value: str) -> None:
    if picture.rows:
        raise ContentError(f"'{key}' stands below a picture. Move it above, or add a [name].")
    value = value.strip().strip("\"'“”")
    if len(key) == 1:
        picture.legend[key] = read_meaning(value)
    elif (name := spelling(key)) in picture.cell_names:
        picture.cell_names[name] = name_of(name, value) or name
    elif name in READERS:
        picture.settings[name] = READERS[name](name, value)
    else:
        raise ContentError(unknown_name("key", key, [*READERS, *picture.cell_names]))


def _add_row(picture: Picture, line: str, number: int) -> None:
    drawn = line.lstrip()
    if "\t" in drawn:
        raise ContentError("A tab has no width in cells. Use spaces inside a picture.")
    row = line.expandtabs(4)
    if row:
        limits.SIDE.check(max(len(row), len(picture.rows) + 1), f"[{shorten(picture.name)}]")
    if unknown := [mark for mark in drawn if mark != " " and mark not in picture.legend]:
        raise ContentError(
            f"{unknown[0]!r} has no meaning. Define it above the picture, as in: "
            f"{unknown[0]} = object barrel"
        )
    picture.first_row_line = picture.first_row_line or number
    picture.rows.append(row)
