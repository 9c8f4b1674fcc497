"""Every error that a user can cause, and the wording that their messages share."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Self

_MAX_NAMES_LISTED = 12
_MISSPELLING = 0.66  # how alike two names must be; one wrong letter of three is just enough


class LevelmillError(Exception):
    """The base of every error that a user can cause. `code` is stable; the message is not."""

    code = "error"
    file = ""  # where the cause lies, if that is known: a res:// path, or an absolute one
    line = 0  # or a table's row; from 1
    traceback = ""  # if the cause lies in the user's Python

    @property
    def message(self) -> str:
        return str(self)

    def details(self) -> dict[str, object]:
        """What a client is told besides the code and the message."""
        known = {"file": self.file, "line": self.line, "traceback": self.traceback}
        return {key: value for key, value in known.items() if value}

    def within(self, context: str) -> Self:
        """The same error, with its message led by what was being done."""
        return self.saying(f"{context}: {self}")

    def saying(self, message: str) -> Self:
        """The same error, in other words."""
        self.args = (message,)
        return self


class RecipeError(LevelmillError):
    """A recipe is unknown, malformed, or joins steps that can't work together."""

    code = "recipe"


class ParameterError(LevelmillError):
    """A seed or parameter is unknown, of the wrong type or out of range."""

    code = "parameter"


class ContentError(LevelmillError):
    """A file can't be read or written, or what it holds is wrong."""

    code = "content"


class UnknownNamesError(ContentError):
    """A table refers to names that are not defined. `kinds` says of what, such as "room"."""

    def __init__(self, message: str, kinds: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.kinds = frozenset(kinds)


class UnknownRoomError(ParameterError):
    """A parameter names a kind or tag of room that the layout has not been seen to make."""


class ScriptError(LevelmillError):
    """A game's own Python, or an installed generator, raised an exception or broke a level."""

    code = "script"


class LimitError(LevelmillError):
    """A stated limit was exceeded."""

    code = "limit"


class GenerationError(LevelmillError):
    """This try does not meet the parameters. The runner retries, and raises it if none does."""

    code = "generation"
    is_final = False  # no other layout can do better, so none is tried
    share = 0.0  # about how much of a wanted count was met, if that is known
    work = 0  # spent in vain on searching or retrying; it counts against further tries

    def final(self) -> Self:
        """The same error, marked as one that no retry can fix."""
        self.is_final = True
        return self

    def short(self, found: int, wanted: int) -> Self:
        """The same error, with how near it came. A count far out of reach is refused sooner."""
        self.share = (found + 2) / (wanted + 2) if found else 0.0  # small counts vary the most
        return self


class UnplayableError(GenerationError):
    """The finished level failed the proof."""

    code = "unplayable"
    missed: Sequence[Any] = ()  # the goals out of reach, if that is the cause
    level: Any = None  # in a side view, the level that failed, whose picture shows the fault


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    by_folded = {option.casefold(): option for option in sorted(known)}
    typed = unicodedata.normalize("NFKC", name).strip().casefold()  # full-width letters too
    matches = difflib.get_close_matches(typed, by_folded, n=1, cutoff=_MISSPELLING)
    matches = matches or [option for option in by_folded if _is_part(typed, option)]
    return by_folded[matches[0]] if matches else None


def _is_part(typed: str, option: str) -> bool:
    """Whether the shorter begins the longer, or is one of its words."""
    short, long = sorted((typed, option), key=len)
    return len(short) >= 3 and (long.startswith(short) or short in re.split(r"[\W_]", long))


def unknown_name(what: str, name: str, known: Iterable[str]) -> str:
    """A sentence about an unknown name, with the nearest right one or else the choices."""
    options = sorted(known)
    problem = f"Unknown {what} '{shorten(name)}'."
    if nearest := nearest_name(name, options):
        return f"{problem} Did you mean '{nearest}'?"
    return f"{problem} {choices_of(options)}"


def choices_of(options: Sequence[str]) -> str:
    if not options:
        return "There are none to choose from."
    more = ", ..." if len(options) > _MAX_NAMES_LISTED else "."
    return f"Choose from: {', '.join(options[:_MAX_NAMES_LISTED])}{more}"


def listed(names: Iterable[str]) -> str:
    """Quoted and joined as in a sentence, and cut short if there are many."""
    quoted = [f"'{name}'" for name in names]
    if (more := len(quoted) - _MAX_NAMES_LISTED) > 0:
        quoted[_MAX_NAMES_LISTED:] = [f"{more} more"]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def shorten(text: str, max_length: int = 120) -> str:
    return text if len(text) <= max_length else text[: max_length - 3] + "..."
