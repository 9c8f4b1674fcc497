"""Fits a request to a skin's art, as the two buttons of the dock's Skin tab do."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from levelmill.model.project import Project
from levelmill.model.result import plain
from levelmill.recipes.registry import find_recipe
from levelmill.recipes.resolving import resolve


def lacking_params(
    needed: Mapping[str, Any], recipe: str, given: Mapping[str, Any], folder: Path
) -> dict[str, Any]:
    """The values to add to a request. What it gives wins, and so does a recipe's that is enough."""
    project = Project.at(folder)
    chosen = find_recipe(recipe, project)
    values = resolve(chosen, given, project.find_file)
    explicit = chosen.checked(given, project.find_file)
    own = {key: plain(values[key]) for key in needed if key in values and key not in explicit}
    fitted = {key: _fitted(value, needed[key]) for key, value in own.items()}
    return {key: value for key, value in fitted.items() if value != own[key]}


def _fitted(own: Any, needed: Any) -> Any:
    if not own:
        return needed
    if isinstance(needed, dict):
        return own | {kind: own.get(kind, {}) | prop for kind, prop in needed.items()}
    if isinstance(needed, list):
        return own + [kind for kind in needed if kind not in own]
    return max(own, needed) if isinstance(needed, int) else own
