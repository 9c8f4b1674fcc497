"""Applies `outside`, `decor` and `omit`, which mean the same whatever the layout."""

from collections.abc import Mapping, Sequence
from typing import Any

from levelmill.content.locks import read_lock_kinds
from levelmill.content.objects import read_objects
from levelmill.content.perils import (
    Enemy,
    Puzzle,
    Trap,
    kinds_placed,
    read_enemies,
    read_puzzles,
    read_traps,
)
from levelmill.content.rooms import KEEPERS
from levelmill.content.slots import read_place_rows
from levelmill.content.table.columns import ANY, name_of
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.generator import Job, Layout
from levelmill.model.level import Level
from levelmill.model.omissions import Omissions, covers
from levelmill.recipes.recipe import Recipe

# No table lists these. The default skin draws them, so a list made from a skin may have them.
_OTHER_KINDS = ("sign", "resident", "walker", "police", "road_arrow", "stairs.up", "stairs.down")


def takes_art_params(layout: Layout) -> bool:
    """A game's own layout may have parameters of these names that mean something else."""
    return layout.is_built_in and issubclass(layout.params, ArtParams)


def omissions_of(recipe: Recipe, values: Mapping[str, Any]) -> Omissions:
    if not takes_art_params(recipe.layout):
        return Omissions()
    decor = _spellings(values["decor"])
    return Omissions(_spellings(values["omit"]), None if ANY in decor else decor)


def _spellings(names: tuple[str, ...]) -> tuple[str, ...]:
    """Tables turn "Floor Lamp" into floor_lamp, while a painted room's kind stays as written."""
    return tuple(dict.fromkeys([*names, *map(name_of, names)]))


def fit_layout(level: Level, wall_height: int, job: Job) -> None:
    """Before anything is hidden, so that no key lies in an omitted chest or on a wall's top."""
    level.wall_height = wall_height
    if wall_height > 1:
        level.slots = [
            slot
            for slot in level.slots
            if slot.used_by or slot.type != "wall" or slot.facing == "south"
        ]
        for index, slot in enumerate(level.slots):
            slot.id = index
    job.omissions.apply(level, to_ornaments=True)


def check_kinds(recipe: Recipe, values: Mapping[str, Any], job: Job) -> None:
    """Names a misspelt kind. Any built-in kind passes, so that one list serves every recipe."""
    known = job.omissions.met | job.possible.objects
    for key in ("decor", "omit"):
        names = [name for name in values[key] if (key, name_of(name)) != ("decor", ANY)]
        if _unknown(names, known):
            known |= _built_in_kinds()
        if unknown := _unknown(names, known):
            causes = " ".join(unknown_name("kind", name, known) for name in unknown)
            if key == "decor" and "none" in map(name_of, unknown):
                causes = "For no ornaments, give an empty list: []."
            if all(named.step.is_built_in for named in recipe.named_steps):
                raise ParameterError(f"In '{key}': {causes}")
            job.warn(f"In '{key}': {causes}")  # a game's own step may place it on another seed


def _unknown(names: list[str], known: set[str]) -> list[str]:
    return [name for name in names if not any(covers(_spellings((name,)), k) for k in known)]


def _built_in_kinds() -> set[str]:
    # Imported here, since most requests need none of them.
    from levelmill.importers.sets import BUILTIN_SET, read_piece_set
    from levelmill.layouts.city.canvas import ORNAMENTS

    perils: list[Sequence[Trap | Puzzle | Enemy]] = [read_traps(), read_puzzles(), read_enemies()]
    return {
        *read_objects(),
        *(thing.kind for piece in read_piece_set(BUILTIN_SET).pieces for thing in piece.objects),
        *(lock.opener for lock in read_lock_kinds().values()),
        *(kind for rows in perils for row in rows for kind in kinds_placed(row)),
        *(row.name for row in read_place_rows()),
        *KEEPERS.values(),
        *ORNAMENTS,
        *_OTHER_KINDS,
    }


def fill_outside(level: Level, name: str) -> None:
    """Paints the void. It comes after the steps, which would take it for the rooms' own walls."""
    void = ~level.walkable
    for layer in level.layers.values():
        void &= layer.cells == 0
    is_wall = covers(["wall"], name) and "walls" in level.layers
    level.outside, level.outside_layer = name, "walls" if is_wall else "ground"
    level.layer(level.outside_layer).paint(void, name)
