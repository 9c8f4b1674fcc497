"""Finds a name among a game's own Python, the built-in generators and installed packages."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from levelmill.model.errors import ContentError, LevelmillError, RecipeError, unknown_name
from levelmill.model.generator import Layout, Step
from levelmill.model.project import Project
from levelmill.recipes.builtin import LAYOUTS, RECIPES, STEPS
from levelmill.recipes.parameters import parameters_of
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.user_code.origins import Kind, Origin, fault_of, files_of, packages
from levelmill.recipes.user_code.tracebacks import at_definition

T = TypeVar("T")


class Catalogue:
    """The project as its files are now. Make a new one for each request."""

    def __init__(self, project: Project) -> None:
        self.root, self.files = project.root, files_of(project)
        self.layouts: Section[Layout] = Section(self, ("layout",), LAYOUTS, self._checked)
        self.steps: Section[Step] = Section(self, ("step",), STEPS, self._checked)
        self.recipes: Section[Recipe] = Section(self, ("recipe", "layout"), RECIPES, self._recipe)
        self.functions: Section[Callable[..., Any]] = Section(
            self, ("function",), {}, lambda function, _origin: function
        )

    @cached_property
    def origins(self) -> list[Origin]:
        return [*self.files, *packages(self.root)]

    def nameless_faults(self) -> list[str]:
        """The files and packages that can't be loaded, and for which no recipe would say so."""
        return [
            origin.label
            for origin in self.origins
            if not any(kind in self.recipes.kinds for kind, _ in origin.claims) and fault_of(origin)
        ]

    def _recipe(self, found: Recipe | Layout, origin: Origin) -> Recipe:
        """A layout is also a recipe of its own name."""
        if isinstance(found, Recipe):
            return replace(found, file=origin.path)
        layout = self._checked(found, origin)
        try:
            steps = [self.steps.get(s) if isinstance(s, str) else s for s in layout.steps]
            return Recipe(layout.name, layout, steps, file=origin.path)
        except RecipeError as error:
            raise (
                error if error.file else at_definition(error, layout.function, self.root)
            ) from None

    def _checked(self, generator: Any, _origin: Origin) -> Any:
        try:
            parameters_of(generator.params)
        except (RecipeError, TypeError, ValueError, NameError) as fault:
            raise at_definition(RecipeError(str(fault)), generator.function, self.root) from None
        return generator


@dataclass(frozen=True)
class Section(Generic[T]):
    catalogue: Catalogue
    kinds: tuple[Kind, ...]  # an earlier kind outranks a later one of the same name
    built_in: Mapping[str, T]
    prepare: Callable[[Any, Origin], T]

    def get(self, name: str) -> T:
        if (found := self.find(name)) is None:
            raise self.unknown(name)
        return found

    def find(self, name: str) -> T | None:
        """The game's comes first, so that a new built-in name never takes one of its own."""
        files, wanted = self.catalogue.files, name.casefold()
        claimants = [each for each in files if wanted in map(str.casefold, self._claimed(each))]
        if (found := self._find_in(claimants, wanted)) is not None:
            return found
        if wanted in self.built_in:
            return self.built_in[wanted]
        for origin in self.catalogue.origins:
            if origin.label == name:  # listed by `nameless_faults`
                origin.members()
        loadable = [origin for origin in self.catalogue.origins if not fault_of(origin)]
        found = self._find_in([origin for origin in loadable if origin.path], wanted)
        return self._find_in(loadable, wanted) if found is None else found

    def names(self) -> list[str]:
        names = list(self.built_in)
        for origin in self.catalogue.origins:
            with contextlib.suppress(LevelmillError):
                names += [name for kind, name, _ in origin.members() if kind in self.kinds]
                continue
            names += self._claimed(origin)
        return list(dict.fromkeys(names))

    def unknown(self, name: str, others: Iterable[str] = ()) -> RecipeError:
        message = unknown_name(self.kinds[0], name, {*self.names(), *others})
        if self.kinds == ("function",):
            message += " A function in levelmill/*.py needs @expose to be called."
        faults = {each.label: fault for each in self.catalogue.origins if (fault := fault_of(each))}
        if faults:
            message += f" Also, {' and '.join(faults)} can't be loaded: 'levelmill list' says why."
        # A file that can't be read claims no name, though it may well define this one.
        message += "".join(
            f"\n{each}" for each in faults.values() if isinstance(each, ContentError)
        )
        return RecipeError(message)

    def _claimed(self, origin: Origin) -> list[str]:
        return [name for kind, name in origin.claims if kind in self.kinds]

    def _find_in(self, origins: list[Origin], wanted: str) -> T | None:
        members = [(*member, origin) for origin in origins for member in origin.members()]
        for kind in self.kinds:
            found: dict[int, tuple[object, Origin]] = {}
            for its_kind, name, value, origin in members:
                if (its_kind, name.casefold()) == (kind, wanted):
                    found.setdefault(id(value), (value, origin))  # once, if others import it
            if len(found) > 1:
                labels = " and ".join(origin.label for _, origin in found.values())
                raise RecipeError(
                    f"The {kind} '{wanted}' is defined twice: in {labels}. Rename one."
                )
            if found:
                return self.prepare(*found.popitem()[1])
        return None
