"""Conditions such as `loops >= 2 and dead_ends < rooms / 3`.

Python's parser reads the text. Nothing is compiled or run: each node that a condition may hold
is turned into a small function here, and any other node is refused.
"""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any, TypeAlias

from levelmill.model.errors import ParameterError, shorten, unknown_name
from levelmill.sweeps.measures import families_for, names_for

Measures: TypeAlias = Mapping[str, float]

_MAX_LETTERS = 400  # which also bounds how deep a condition nests
_SPELLINGS = {
    "≥|=>": ">=",
    "≤|=<": "<=",
    "≠|<>": "!=",
    "(?<![<>!=])=(?!=)": "==",
    "&&": " and ",
    r"\|\|": " or ",
    r"\s+": " ",
}
_NAME = re.compile(r"(?<![\w.])[^\W\d][\w.]*")
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda top, bottom: top / bottom if bottom else top and top * math.inf,
}


class Condition:
    """Compares the measures of a result of the type `makes`. An absent measure is 0."""

    def __init__(self, text: str, makes: str = "level") -> None:
        self.text = text.strip()
        self.names: list[str] = []
        self._holds = self._test(self._parse())
        if not self.names:
            raise self._error("It names no measure.")
        for name in self.names:
            family, _, kind = name.partition(".")
            if name not in names_for(makes) and not (kind and family in families_for(makes)):
                known = [f"{each}.{kind}" for each in families_for(makes) if kind]
                raise self._error(unknown_name("measure", name, known or names_for(makes)))

    def holds(self, measures: Measures) -> bool:
        return self._holds(measures)

    def _parse(self) -> ast.expr:
        if len(self.text) > _MAX_LETTERS:
            raise self._error(f"It is longer than {_MAX_LETTERS} letters. Split it in two.")
        text = self.text.casefold()
        for written, meant in _SPELLINGS.items():
            text = re.sub(written, meant, text)
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(_NAME.sub(self._numbered, text).strip(), mode="eval").body
        except (SyntaxError, ValueError, MemoryError, RecursionError):
            raise self._not_understood() from None

    def _numbered(self, word: re.Match[str]) -> str:
        """A kind may be called what Python's names may not, as in `objects.class`."""
        if word[0] in ("and", "or", "not"):
            return word[0]
        if word[0] not in self.names:
            self.names.append(word[0])
        return f"m{self.names.index(word[0])}"

    def _test(self, node: ast.expr) -> Callable[[Measures], bool]:
        match node:
            case ast.BoolOp(join, parts):
                tests = list(map(self._test, parts))
                combine = all if isinstance(join, ast.And) else any
                return lambda measures: combine(test(measures) for test in tests)
            case ast.UnaryOp(ast.Not(), part):
                test = self._test(part)
                return lambda measures: not test(measures)
            case ast.Compare(first, signs, rest) if _COMPARISONS.keys() >= set(map(type, signs)):
                sides = pairwise(map(self._number, [first, *rest]))
                links = list(zip((_COMPARISONS[type(sign)] for sign in signs), sides, strict=True))
                return lambda measures: all(
                    compare(left(measures), right(measures)) for compare, (left, right) in links
                )
        raise self._not_understood()

    def _number(self, node: ast.expr) -> Callable[[Measures], float]:
        match node:
            case ast.Constant(int() | float() as number) if abs(number) < 2**63:
                return lambda measures: float(number)
            case ast.Name(numbered) if re.fullmatch(r"m\d+", numbered):
                name = self.names[int(numbered[1:])]
                return lambda measures: float(measures.get(name, 0))
            case ast.UnaryOp(ast.USub(), part):
                value = self._number(part)
                return lambda measures: -value(measures)
            case ast.BinOp(first, sign, second) if type(sign) in _ARITHMETIC:
                left, right = self._number(first), self._number(second)
                return lambda measures: _ARITHMETIC[type(sign)](left(measures), right(measures))
        raise self._not_understood()

    def _not_understood(self) -> ParameterError:
        return self._error(
            'A condition compares measures and numbers, as in "loops >= 2 and rooms < 9.5", and '
            "may use + - * / and or not. In a shell, put it in double quotes."
        )

    def _error(self, why: str) -> ParameterError:
        return ParameterError(f"Can't use the condition '{shorten(self.text)}'. {why}")
