"""Edits project.godot in place, so that every byte outside an edit stays as it was.

Godot's own ConfigFile would drop comments, and installing must work where Godot can't be found.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from levelmill.model import limits
from levelmill.model.errors import ContentError
from levelmill.model.files import read_bytes, write_atomically

_TEXT = r'"(?:\\.|[^"\\])*"'
_GAP = re.compile(r"(?:[\0- \ufeff]+|;[^\n]*)*")
_HEADING = re.compile(r"\[([^\]\n]*)\]")
_KEY = re.compile(rf'({_TEXT}|[^="\n;]+?)\s*=\s*')
_TOKEN = re.compile(rf'{_TEXT}|;[^\n]*|[^\s"()\[\]{{}};]+|[^ \t\r]', re.DOTALL)
_LINE_END = re.compile(r"[^\n]*\n?")


class _Entry(NamedTuple):
    section: str
    key: str | None  # with its section, as in autoload/Game; None for a heading
    start: int  # of the value
    end: int


class Settings:
    """A Godot settings file. Keys are named with their section: `autoload/Game`."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self._text, self._on_disk = path, text, text
        self._newline = "\r\n" if "\r\n" in text else "\n"

    @classmethod
    def read(cls, path: Path) -> "Settings":
        data = read_bytes(path, limits.CONTENT_BYTES)
        if b"\0" in data.rstrip(b"\0"):
            raise ContentError(
                f"{path} is not UTF-8 text, so Godot can't read it. Save it as that."
            )
        if b"\r" in data.strip() and b"\n" not in data:
            raise ContentError(f"{path} has CR line ends, which Godot can't read. Use LF or CRLF.")
        return cls(path, data.decode("utf-8", "surrogateescape"))

    def save(self) -> None:
        if self._text != self._on_disk:
            write_atomically(self.path, self._text.encode("utf-8", "surrogateescape"))

    @property
    def is_blank(self) -> bool:
        return not any(self._entries())

    def value(self, key: str) -> str | None:
        """The value as it is written."""
        entry = self._find(key)
        return self._text[entry.start : entry.end] if entry else None

    def texts(self, key: str) -> list[str]:
        """Each quoted text in the value."""
        return [token[1:-1] for token in _TOKEN.findall(self.value(key) or "") if token[0] == '"']

    def set(self, key: str, value: str) -> None:
        if entry := self._find(key):
            self._splice(entry.start, entry.end, value)
            return
        section, name = key.split("/", 1) if "/" in key else ("", key)
        siblings = [entry for entry in self._entries() if entry.section == section]
        if siblings:
            line_end = _LINE_END.match(self._text, siblings[-1].end)
            self._add_lines(line_end.end() if line_end else len(self._text), f"{name}={value}")
        else:
            heading = ["", f"[{section}]", ""] if section else []
            self._add_lines(len(self._text.rstrip("\0\x1a")), *heading, f"{name}={value}")

    def append_to_list(self, key: str, text: str) -> None:
        entry = self._find(key)
        if entry is None:
            self.set(key, f'PackedStringArray("{text}")')
            return
        found = _TOKEN.finditer(self._text, entry.start, entry.end)
        tokens = [token for token in found if token[0][0] not in ";\n"]
        if tokens[-1][0] not in ")]":
            raise self._fault(entry.start, f"{key} is not a list")
        last = [token for token in tokens if token[0] not in ",)]"][-1]
        separator = ", " if last[0][0] == '"' else ""
        self._splice(last.end(), last.end(), f'{separator}"{text}"')

    def prepend_to_dictionary(self, key: str, pair: str) -> None:
        entry = self._find(key)
        found = _TOKEN.finditer(self._text, entry.start, entry.end) if entry else ()
        tokens = [token for token in found if token[0][0] not in ";\n"]
        marks = [token[0] for token in tokens]
        if "{" not in marks:
            raise self._fault(entry.start if entry else 0, f"{key} is not a dictionary")
        opening = marks.index("{")
        at = tokens[opening].end()
        self._splice(at, at, pair if marks[opening + 1] == "}" else f"{pair}, ")

    def _add_lines(self, at: int, *lines: str) -> None:
        unfinished = self._text[:at].lstrip("\ufeff")[-1:] not in ("", "\n")
        self._splice(at, at, self._newline.join([*[""] * unfinished, *lines, ""]))

    def _splice(self, start: int, end: int, text: str) -> None:
        self._text = self._text[:start] + text + self._text[end:]

    def _find(self, key: str) -> _Entry | None:
        """Of two entries with one key, Godot takes the last."""
        return {entry.key: entry for entry in self._entries()}.get(key)

    def _entries(self) -> Iterator[_Entry]:
        section, at = "", 0
        while (gap := _GAP.match(self._text, at)) and (at := gap.end()) < len(self._text):
            if heading := _HEADING.match(self._text, at):
                section, at = heading[1].strip(), heading.end()
                yield _Entry(section, None, at, at)
            elif key := _KEY.match(self._text, at):
                name, at = key[1].strip('"'), self._end_of_value(key.end())
                yield _Entry(section, f"{section}/{name}" if section else name, key.end(), at)
            else:
                raise self._fault(at, "this is no [section], setting or ; comment")

    def _end_of_value(self, start: int) -> int:
        depth, end = 0, start
        for token in _TOKEN.finditer(self._text, start):
            if token[0] == '"':
                raise self._fault(start, "a quote is never closed")
            if depth == 0 and token[0][0] in ";\n":
                break
            depth += (token[0] in "([{") - (token[0] in ")]}")
            end = token.end()
        if depth or end == start:
            raise self._fault(start, "the value is unfinished")
        return end

    def _fault(self, at: int, problem: str) -> ContentError:
        line = self._text.count("\n", 0, at) + 1
        return ContentError(f"{self.path}, line {line}: {problem}. Fix that line first.")
