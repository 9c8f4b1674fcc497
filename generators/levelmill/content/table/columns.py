"""How a table declares itself: a frozen dataclass of `Row`, with one field for each column."""

import dataclasses
import re
import types
import typing
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

ANY = "any"  # in a cell that lists names, all of them

_SYNONYMS = {"min": "least", "minimum": "least", "max": "most", "maximum": "most"}
_SYNONYMS |= dict.fromkeys(("qty", "quantity", "amount"), "count")
_BRACKETS = re.compile(r"[(\[](?!(min|max)(imum)?\.?[)\]]).*?[)\]]", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Row:
    """A field is a str, int, float, bool or Literal, a tuple of one of them, or one `| None`.

    A field with no default is a column that every row must fill.
    """

    origin: str = dataclasses.field(default="", compare=False)  # "rooms.csv, row 4"
    subjects: ClassVar[tuple[str, ...]] = ()  # words that name its sheet, or lead its headers
    shared_headers: ClassVar[tuple[str, ...]] = ()  # of another table that may be in the same sheet

    def faults(self) -> Iterator[tuple[str, str]]:
        """What is wrong between this row's cells, as pairs of a field and a cause."""
        return iter(())

    def range_faults(self, *whats: str) -> Iterator[tuple[str, str]]:
        """For "count": whether `most_count` is below `least_count`."""
        for what in whats:
            least, most = getattr(self, f"least_{what}"), getattr(self, f"most_{what}")
            if most is not None and most < least:
                yield f"most_{what}", f"It is below the least {what}, {least}."


@dataclass(frozen=True)
class Chance:
    """Marks a float that is read as 0.25, 25%, 25 or a relative weight, and given as 0 to 1."""

    weight_headers: tuple[str, ...] = ("weight", "relative weight")
    # Weights are shares among the rows that agree in these fields. With none, the greatest is 1.
    among: str | tuple[str, ...] = ()


@dataclass(frozen=True)
class Column:
    """The details of a field: `cost: Annotated[int, Column(("price",), least=0)] = 1`."""

    aliases: tuple[str, ...] = ()
    least: float | None = None
    most: float | None = None
    unique: bool = False
    refers: str | None = None  # a key of the reader's `names`, or else a field of this table
    also: tuple[str, ...] = ()  # words allowed besides those referred to, such as "any"
    verbatim: bool = False  # text as written, where "Living Room" would become living_room
    chance: Chance | None = None
    scope: bool = False  # an empty cell means "any", which must not pass for "as above"
    vital: bool = False  # optional, but so much depends on it that an unclear blank is an error
    shorthand: bool = False  # another way to fill other fields, so a table is complete without it
    fallbacks: tuple[str, ...] = ()  # headers for want of any other, the best first


@dataclass(frozen=True)
class Field:
    name: str
    column: Column
    type: Any  # of one value: str, int, float or bool
    choices: tuple[str, ...]
    is_list: bool
    optional: bool
    default: Any

    @property
    def required(self) -> bool:
        return self.default is dataclasses.MISSING

    @property
    def is_number(self) -> bool:
        return self.type in (int, float) and not self.is_list

    @property
    def headers(self) -> tuple[str, ...]:
        weights = self.column.chance.weight_headers if self.column.chance else ()
        return self.name, *self.column.aliases, *weights


def fields_of(row_type: type[Row]) -> tuple[Field, ...]:
    hints = typing.get_type_hints(row_type, include_extras=True)
    declared = (each for each in dataclasses.fields(row_type) if each.name != "origin")
    return tuple(_field(each.name, hints[each.name], each.default) for each in declared)


def name_of(text: str) -> str:
    """The one spelling of a name: "Living Room" and "living-room" are living_room."""
    return re.sub(
        r"[\s_\-\u2010-\u2015]+", "_", unicodedata.normalize("NFKC", text).strip().casefold()
    )


def header_key(text: str) -> str:
    """Equal for "least_area", "Min. Area (cells)", "MinArea" and "Area (min)"."""
    words = [_SYNONYMS.get(word, word) for word in header_words(text)]
    return "".join(sorted(words, key=lambda word: word not in ("least", "most")))


def header_words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _BRACKETS.sub("", text))
    return re.findall(r"[^\W_]+", spaced.casefold())


def _field(name: str, hint: Any, default: Any) -> Field:
    column = Column()
    if typing.get_origin(hint) is typing.Annotated:
        hint, column = typing.get_args(hint)
    optional = typing.get_origin(hint) in (typing.Union, types.UnionType)
    if optional:
        hint = next(each for each in typing.get_args(hint) if each is not types.NoneType)
    is_list = typing.get_origin(hint) is tuple
    if is_list:
        hint = typing.get_args(hint)[0]
    choices = typing.get_args(hint) if typing.get_origin(hint) is Literal else ()
    return Field(name, column, str if choices else hint, choices, is_list, optional, default)
