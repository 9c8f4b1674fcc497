"""Hands the plan editor the plan that a request would use, however its file was typed."""

from collections.abc import Mapping
from typing import Any

from levelmill.content.plan_files import has_comments, read_plan
from levelmill.model.errors import LevelmillError, RecipeError
from levelmill.model.files import ContentFile
from levelmill.model.pieces import CORRIDOR, END_CAP
from levelmill.model.project import Project, godot_path
from levelmill.model.result import plain
from levelmill.recipes.graphs import GraphParams
from levelmill.recipes.registry import find_recipe
from levelmill.recipes.resolving import params_for, resolve


def describe_plan(name: str, given: Mapping[str, Any], project: Project) -> dict[str, Any]:
    recipe = find_recipe(name, project)
    params = params_for(recipe.layout, "", resolve(recipe, given, project.find_file))
    if not isinstance(params, GraphParams):
        raise RecipeError(f"Recipe '{name}' takes no plan. Choose one whose layout is 'graph'.")
    file, pieces = params.plan, params.piece_set().pieces
    rooms = [piece for piece in pieces if piece.kind not in (CORRIDOR, END_CAP)]
    groups = sorted({word for piece in rooms for word in (piece.kind, *piece.tags)})
    if file and file.path.exists() and not _is_plan(file):
        file = None  # the editor would save its draft over it, unasked
    return {
        "plan": plain(params.read()),
        "file": godot_path(file) if file else "",
        "has_comments": bool(file and file.path.is_file() and has_comments(file)),
        "groups": groups,
        "pieces": sorted({piece.name for piece in rooms} - {*groups}),
    }


def _is_plan(file: ContentFile) -> bool:
    try:
        read_plan(file)
    except LevelmillError:
        return False
    return True
