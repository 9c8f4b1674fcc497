"""A recipe: a layout, then steps, and values for their parameters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from levelmill.content.toml_text import spelling
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import (
    LevelmillError,
    ParameterError,
    RecipeError,
    choices_of,
    nearest_name,
)
from levelmill.model.files import ContentFile
from levelmill.model.generator import MOVEMENT_NEEDS, Layout, Step
from levelmill.model.level import Level
from levelmill.model.storeys import STOREY, STOREYS, Storeys
from levelmill.recipes.floors import FLOOR, LAST_FLOOR, STAIRS, Floors, Growth
from levelmill.recipes.parameters import Parameter, parameters_of
from levelmill.recipes.pins import Pins
from levelmill.recipes.values import value_of


class NamedStep(NamedTuple):
    """A step under an id of its own, so that a recipe can use one kind twice."""

    id: str
    step: Step


@dataclass(frozen=True)
class Recipe:
    """A bare name in `params` belongs to the layout, and `id.name` to the step with that id."""

    name: str
    layout: Layout
    steps: Sequence[Step | NamedStep] = ()
    params: Mapping[str, Any] = field(default_factory=dict)
    description: str = ""
    floors: Sequence[Floors] = ()  # these or `growth` give the recipe the parameter `floor`
    growth: Mapping[str, Growth] = field(default_factory=dict)
    pins: Pins = field(default_factory=Pins)
    file: Path | None = field(default=None, compare=False)  # the one that defines it, if a user's

    def __post_init__(self) -> None:
        given, ids = {*self.layout.gives, *MOVEMENT_NEEDS}, set()
        for step_id, step in self.named_steps:
            if step_id in ids or "." in step_id or not step_id:
                raise RecipeError(
                    f"Recipe '{self.name}' can't have a step with the id '{step_id}'. "
                    "Give each step an id of its own, without a dot."
                )
            if missing := sorted(step.needs - given):
                raise RecipeError(
                    f"Recipe '{self.name}' can't work: step '{step_id}' needs "
                    f"{' and '.join(missing)}, which neither the layout '{self.layout.name}' nor "
                    "an earlier step gives. Choose another layout, or change the steps' order."
                    + ("" if self.layout.is_built_in else f" Or declare gives={missing} for it.")
                )
            ids.add(step_id)
            given |= step.gives
        if self.has_floors and any(p.name == FLOOR.name for p in parameters_of(self.layout.params)):
            raise RecipeError(
                f"Recipe '{self.name}' can't have floors, since the layout '{self.layout.name}' "
                "has a parameter 'floor' of its own. Rename that."
            )

    def __getstate__(self) -> dict[str, Any]:
        """Without what is cached, since the annotations of parameters can't be pickled."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def has_floors(self) -> bool:
        return bool(self.floors or self.growth)

    @property
    def has_storeys(self) -> bool:
        """A game's own parameter of that name means whatever the game likes."""
        return STOREYS in self.declared and self.declared[STOREYS].annotation == Storeys

    @property
    def takes_stairs(self) -> bool:
        """A recipe that uses one of their parameters' names makes its own."""
        own = {*self.layout.params.__struct_fields__, *self.step_ids}
        return self.has_floors and own.isdisjoint([STAIRS.name, LAST_FLOOR.name])

    @property
    def keyed_by(self) -> tuple[str, ...]:
        """The parameters that key its steps' streams and its pins."""
        floor, storey = (FLOOR.name,) * self.has_floors, (STOREY,) * self.has_storeys
        return (*floor, *self.layout.keyed_by, *storey)

    @property
    def named_steps(self) -> list[NamedStep]:
        return [NamedStep(s.name, s) if isinstance(s, Step) else s for s in self.steps]

    @property
    def step_ids(self) -> list[str]:
        return [named.id for named in self.named_steps]

    @property
    def version(self) -> int:
        """The sum of its generators' versions, so that it rises when any of them does."""
        return self.layout.version + sum(named.step.version for named in self.named_steps)

    @property
    def summary(self) -> str:
        return self.description or self.layout.description

    @cached_property
    def declared(self) -> Mapping[str, Parameter]:
        """Every parameter by its full name, as its generator declares it."""
        declared = {FLOOR.name: FLOOR} if self.has_floors else {}
        declared |= {each.name: each for each in (STAIRS, LAST_FLOOR) if self.takes_stairs}
        declared |= {each.name: each for each in parameters_of(self.layout.params)}
        declared |= {name: each for name, each in self._art.items() if name not in declared}
        for step_id, step in self.named_steps:
            declared |= {f"{step_id}.{each.name}": each for each in parameters_of(step.params)}
        return {key: replace(each, name=key) for key, each in declared.items()}

    @cached_property
    def _art(self) -> Mapping[str, Parameter]:
        """Those of ArtParams, less the names that a game's own layout gives another meaning."""
        own = {each.name: each for each in parameters_of(self.layout.params)}
        shared = parameters_of(ArtParams) if self.layout.makes == Level.type else ()
        return {
            each.name: each
            for each in shared
            if own.get(each.name, each).annotation == each.annotation
        }

    def art_params(self, values: Mapping[str, Any]) -> ArtParams:
        return ArtParams(**{name: values[name] for name in self._art})

    def parameters(self) -> dict[str, Parameter]:
        """Every parameter, with this recipe's value for its first floor as its default."""
        defaults, changing = dict(self.params), set(self.growth)
        for section in self.floors:
            defaults |= section.params if section.holds(1) else {}
            changing.update(section.params)
        return {
            key: replace(
                each,
                default=defaults.get(key, each.default),
                description=each.description + (" Varies by floor." if key in changing else ""),
            )
            for key, each in self.declared.items()
        }

    def key_of(self, written: str) -> str:
        """A parameter's right name."""
        if written in self.declared:
            return written
        for key in self.declared:
            if spelling(key) == spelling(written):
                return key
        raise ParameterError(self._unknown(written, list(self.declared)))

    def flattened(self, params: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
        """TOML reads `furnish.density = 1` as a table in a table; both spellings mean the same."""
        for key, raw in params.items():
            if isinstance(raw, Mapping) and self._names_a_step(key, raw):
                yield from ((f"{key}.{inner}", value) for inner, value in raw.items())
            else:
                yield str(key), raw

    def _names_a_step(self, key: str, table: Mapping[str, Any]) -> bool:
        """A step may have the id `decor`, though the layout has such a parameter."""
        if key not in self.declared or key not in self.step_ids:
            return key not in self.declared
        if self.declared[key].kind != "data":
            return True
        own = {spelling(name) for name in self.declared}
        return key in self._art and any(spelling(f"{key}.{name}") in own for name in table)

    def checked(
        self, params: Mapping[str, Any], find_file: Callable[[str], ContentFile]
    ) -> dict[str, Any]:
        """`params` under their right names and in their declared types. Names every fault."""
        values, faults = {}, []
        for written, raw in self.flattened(params):
            try:
                key = self.key_of(written)
                values[key] = value_of(self.declared[key], key, raw, find_file)
            except LevelmillError as fault:
                faults.append(fault)
        if faults:
            raise type(faults[0])("\n".join(fault.message for fault in faults))
        return values

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "description": self.summary,
            "version": self.version,
            "makes": self.layout.makes,
            "layout": self.layout.name,
            "steps": [
                {"id": step_id, "kind": step.name, "description": step.description}
                for step_id, step in self.named_steps
            ],
            "has_floors": self.has_floors,
            "keyed_by": list(self.keyed_by),
            "pins": self.pins.to_dict(),
            "parameters": [parameter.to_dict() for parameter in self.parameters().values()],
        }

    def _unknown(self, written: str, keys: list[str]) -> str:
        problem = f"Recipe '{self.name}' has no parameter '{written}'."
        step_id, _, name = spelling(written).rpartition(".")
        # A step's parameter without its prefix is nearer than any misspelling.
        if unprefixed := [key for key in keys if key.endswith("." + spelling(written))]:
            return f"{problem} Did you mean '{unprefixed[0]}'?"
        if not step_id:
            nearest = nearest_name(written, keys)
        elif meant := nearest_name(step_id, self.step_ids):
            # Without the step's id, which would make all of its parameters look alike.
            keys = [key for key in keys if key.startswith(f"{meant}.")]
            own = nearest_name(name, [key.partition(".")[2] for key in keys])
            nearest = own and f"{meant}.{own}"
        elif name in keys:
            nearest = name
        else:
            return (
                f"{problem} It has no step '{step_id}'. Add it under [[steps]], or begin the "
                'recipe with extends = "..." and not layout = "...", which brings no steps.'
            )
        return f"{problem} " + (f"Did you mean '{nearest}'?" if nearest else choices_of(keys))
