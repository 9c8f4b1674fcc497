"""Takes the layers that the dock's Example tab follows, and tells it what was made of them."""

from typing import Any

import msgspec
import numpy as np

from levelmill.importers.drawing import Drawing
from levelmill.layouts.example import maps
from levelmill.layouts.example.art import art_of
from levelmill.layouts.example.constraints import forbidden_by
from levelmill.layouts.example.diagnosis import dead_ends
from levelmill.layouts.example.params import ExampleParams
from levelmill.layouts.example.rules import Rules
from levelmill.layouts.example.sample import UNKNOWN, Sample, find_maps, read_sample
from levelmill.layouts.example.tiles import EMPTY, Paint, names_in, spelling, stacks_of
from levelmill.model.errors import ParameterError
from levelmill.model.geometry import Point
from levelmill.model.project import Project
from levelmill.model.stored_fields import stored
from levelmill.recipes.builtin import RECIPES
from levelmill.recipes.resolving import params_for, resolve

_LISTS = ("walkable", "solid")


def follow_sample(
    drawings: str, given: dict[str, Any], click: Point | None, project: Project
) -> dict[str, Any]:
    """`drawings` stand for the saved scene until the next call; with none, nothing does."""
    before = dict(maps.unsaved)
    if not drawings:
        maps.unsaved.clear()
        return {"is_new": bool(before)}
    recipe = RECIPES["example"]
    params = params_for(recipe.layout, "", resolve(recipe, given, project.find_file))
    if not (isinstance(params, ExampleParams) and params.sample):
        raise ParameterError("'sample' must name the scene.")
    key = params.sample.path.resolve(), params.maps
    maps.unsaved = {key: msgspec.json.decode(drawings, type=list[Drawing])}
    found = find_maps(params)
    lists = _without_erased_tiles(params, found.sample)
    sample = read_sample(found.sample, params := msgspec.structs.replace(params, **lists))
    if click and sample.sheets[0].rect.holds(click):
        lists = _toggled(sample, click) or lists
        sample = read_sample(found.sample, params := msgspec.structs.replace(params, **lists))
    forbidden = forbidden_by(found.forbidden, sample, params)
    rules = Rules(sample, sample.grid, params.pattern_size, forbidden, params.infer_pairs)
    grid = sample.grid[sample.sheets[0].rect.slices]
    own_cells = np.arange(sample.grid.size, dtype=np.int32).reshape(sample.grid.shape)
    return {
        "is_new": maps.unsaved != before,
        "lists": lists,
        "size": grid.shape[::-1],
        "art": stored(art_of(sample, lambda _layer: own_cells[sample.sheets[0].rect.slices])),
        "solid": ((grid != UNKNOWN) & ~sample.is_floor[grid]).astype(np.uint8).tobytes(),
        "dead_ends": [
            (end.cell, end.side) for end in dead_ends(sample, rules)[:1] if not end.sheet.top
        ],
    }


def _without_erased_tiles(params: ExampleParams, drawings: list[Drawing]) -> dict[str, Any]:
    """A tile that was clicked may since have been painted over."""
    stacks = (stacks_of(each.layers, maps.painted_bounds(each)).values() for each in drawings)
    known = {name for each in stacks for stack in set(each) for name in names_in(stack)}
    return {
        key: tuple(
            name for name in getattr(params, key) if ":" not in name or spelling(name) in known
        )
        for key in _LISTS
    }


def _toggled(sample: Sample, cell: Point) -> dict[str, Any]:
    """The lists that turn this cell's topmost tile from floor to solid, or back."""
    if (number := sample.grid.item(cell[1], cell[0])) == UNKNOWN:
        return {}
    tile, (walkable, solid) = sample.tiles[number], sample.footing
    paints = {paint for each in sample.tiles for paint in each.stack}

    def name_of(paint: Paint) -> str:
        short = "{1}:{2}".format(*paint.tile)
        is_unique = all(each.label == paint.label for each in paints if short in each.names)
        return short if is_unique and short in paint.names else paint.label

    name = name_of(tile.stack[-1]) if tile.stack else EMPTY
    own = {name, *(spelling(paint.label) for paint in tile.stack[-1:])}
    if tile.is_floor:
        walkable, solid = walkable - own, solid | {name}
    else:
        floors = (each.stack for each in sample.tiles if each.is_floor)
        listed = walkable or frozenset(name_of(each[0]) if each else EMPTY for each in floors)
        walkable, solid = listed | {name}, solid - own
    return {"walkable": tuple(sorted(walkable)), "solid": tuple(sorted(solid))}
