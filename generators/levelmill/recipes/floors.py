"""How one recipe's values change from floor to floor."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from levelmill.model.errors import RecipeError
from levelmill.recipes.parameters import Parameter

FLOOR = Parameter("floor", "int", 1, "Which floor to make.", least=1, annotation=int)
STAIRS = Parameter(
    "stairs", "bool", False, "Stairs up by the start, and down at the exit.", annotation=bool
)
LAST_FLOOR = Parameter(
    "last_floor",
    "int",
    None,
    "The floor whose stairs down lead out; by default there is none.",
    least=1,
    optional=True,
    annotation=int | None,
)


@dataclass(frozen=True)
class Floors:
    """Values for the floors from `first` to `last`, or from `first` on. A later section wins."""

    first: int
    last: int | None
    params: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.first < 1 or (self.last is not None and self.last < self.first):
            raise RecipeError(
                f"There are no {self.title}. Floors count from 1, and the lower one comes first."
            )

    @property
    def title(self) -> str:
        if self.last is None:
            return f"floors from {self.first} on"
        if self.first == self.last:
            return f"floor {self.first}"
        return f"floors {self.first}-{self.last}"

    def holds(self, floor: int) -> bool:
        return self.first <= floor <= (self.last or floor)


@dataclass(frozen=True)
class Growth:
    """What each further floor adds to a number, which stops at `cap`. It may be negative."""

    each: float
    cap: float | None = None

    def grown(self, parameter: Parameter, value: float, floors: int) -> float:
        # In decimal, so that ten times 0.1 reaches 1.
        added = float(Decimal(repr(self.each)) * floors)
        if self.each >= 0:
            stops = [stop for stop in (self.cap, parameter.most) if stop is not None]
            reached = max(value, min([value + added, *stops]))
        else:
            stops = [stop for stop in (self.cap, parameter.least) if stop is not None]
            reached = min(value, max([value + added, *stops]))
        if parameter.kind == "int":
            return value + math.trunc(reached - value)
        return round(float(reached), 9)
