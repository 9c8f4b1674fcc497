"""Applies the parameters for a game's art that mean the same whatever the layout."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from levelmill.analysis.morphology import in_thin_runs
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
from levelmill.model.omissions import Omissions, is_idle, is_listed
from levelmill.model.pinning import remove_objects
from levelmill.model.props import OneSidedLocks, Props, prop_of
from levelmill.model.records import Door, LevelObject
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.resolving import params_for
from levelmill.steps.locks import LocksParams, locks, one_sided_locks

# No table lists these. The default skin draws them, so a list made from a skin may have them.
_OTHER_KINDS = ("sign", "resident", "walker", "police", "road_arrow", "stairs.up", "stairs.down")
_ORNAMENT = "awaits_items"  # in an object's data, from the layout until the last step


def omissions_of(art: ArtParams) -> Omissions:
    decor = _spellings(art.decor)
    return Omissions(_spellings(art.omit), None if ANY in decor else decor)


def locks_ahead(recipe: Recipe, values: Mapping[str, Any], props: Props) -> OneSidedLocks | None:
    ids = [named.id for named in recipe.named_steps if props and named.step is locks]
    steps = [cast(LocksParams, params_for(locks, f"{step_id}.", values)) for step_id in ids]
    return one_sided_locks(steps, props)


def _spellings(names: tuple[str, ...]) -> tuple[str, ...]:
    """Tables turn "Floor Lamp" into floor_lamp, while a painted room's kind stays as written."""
    return tuple(dict.fromkeys([*names, *map(name_of, names)]))


def fit_layout(level: Level, art: ArtParams, job: Job) -> None:
    """Before anything is hidden, so that no key lies in an omitted chest or on a wall's top."""
    level.wall_height = max(level.wall_height, art.wall_height)
    level.wall_width = max(level.wall_width, art.wall_width)
    if art.wall_height > 1:
        level.slots = [
            slot
            for slot in level.slots
            if slot.used_by or slot.type != "wall" or slot.facing == "south"
        ]
        for index, slot in enumerate(level.slots):
            slot.id = index
    job.omissions.apply(level, to_ornaments=True)


def check_sizes(level: Level, layout: Layout, art: ArtParams, job: Job) -> None:
    """Only a layout can size its walls and doors. One that takes no such value is measured."""
    solid = ~level.walkable
    lanes = (_lanes(door) for door in level.doors)
    is_short: dict[str, Callable[[int], object]] = {
        "wall_height": lambda size: in_thin_runs(solid.T, size).any(),
        "wall_width": lambda size: in_thin_runs(solid, size).any(),
        "door_width": lambda size: any(count < size for count in lanes),
    }
    for name, falls_short in is_short.items():
        size = getattr(art, name)
        if size > 1 and name not in layout.params.__struct_fields__ and falls_short(size):
            job.warn(
                f"'{name}' is {size}, which the layout '{layout.name}' does not keep everywhere. "
                f"Give it a parameter `{name}: int = 1`, and build by that."
            )


def _lanes(door: Door) -> int:
    """A game's own layout need not set `facing`, so this goes by the door's longer side."""
    return max(len(set(along)) for along in zip(*door.cells, strict=True))


def warn_of_dropped(level: Level, dropped: list[LevelObject], job: Job) -> None:
    """The built-in rooms can spare an ornament, but a game's own may count on each."""
    for thing in dropped:
        room = level.rooms[thing.room] if thing.room >= 0 else None
        where = f"'{room.data.get('piece', room.kind)}'" if room else "the level"
        job.warn(
            f"A {thing.kind} of {where} is left out, since no place there has the size and the "
            "side that 'props' gives it. Give it more space."
        )


def mark_holders(level: Level, props: Props) -> None:
    """Tells the rooms' own from those that a step is asked for. A step may yet fill them."""
    for thing in level.objects if props else ():
        if is_idle(thing) and prop_of(props, thing.kind).holds_items:
            thing.data[_ORNAMENT] = True


def drop_empty_holders(level: Level, props: Props) -> None:
    """Ornaments and furniture alone, where the game would show one as a real, empty chest."""
    empty = set()
    for thing in level.objects if props else ():
        is_spare = thing.data.pop(_ORNAMENT, False) or "capacity" in thing.data
        if is_spare and not (thing.items or thing.gives) and prop_of(props, thing.kind).holds_items:
            empty.add(thing.id)
    if empty:
        remove_objects(level, empty)


def check_kinds(recipe: Recipe, art: ArtParams, job: Job) -> None:
    """Names a misspelt kind. Any built-in kind passes, so that one list serves every recipe."""
    known = job.omissions.met | job.possible.objects
    for key in ("decor", "omit"):
        names = [name for name in getattr(art, key) if (key, name_of(name)) != ("decor", ANY)]
        if _unknown(names, known):
            known |= _built_in_kinds()
        if unknown := _unknown(names, known):
            causes = " ".join(unknown_name("kind", name, known) for name in unknown)
            if key == "decor" and "none" in map(name_of, unknown):
                causes = "For no ornaments, give an empty list: []."
            generators = [recipe.layout, *(named.step for named in recipe.named_steps)]
            if all(generator.is_built_in for generator in generators):
                raise ParameterError(f"In '{key}': {causes}")
            job.warn(f"In '{key}': {causes}")  # a game's own code may place it on another seed


def _unknown(names: list[str], known: set[str]) -> list[str]:
    return [name for name in names if not any(is_listed(_spellings((name,)), k) for k in known)]


def _built_in_kinds() -> set[str]:
    # Imported here, since most requests need none of them.
    from levelmill.importers.sets import read_piece_set
    from levelmill.layouts.city.canvas import ORNAMENTS
    from levelmill.layouts.prefabs.params import BUILTIN_SETS
    from levelmill.layouts.wilds.country import ORNAMENTS as IN_THE_COUNTRY
    from levelmill.steps.secrets import HINT

    pieces = (piece for file in BUILTIN_SETS.values() for piece in read_piece_set(file).pieces)
    perils: list[Sequence[Trap | Puzzle | Enemy]] = [read_traps(), read_puzzles(), read_enemies()]
    return {
        *read_objects(),
        *(thing.kind for piece in pieces for thing in piece.objects),
        *(lock.opener for lock in read_lock_kinds().values()),
        *(kind for rows in perils for row in rows for kind in kinds_placed(row)),
        *(row.name for row in read_place_rows()),
        *KEEPERS.values(),
        *ORNAMENTS,
        *IN_THE_COUNTRY,
        *_OTHER_KINDS,
        HINT,
    }


def fill_outside(level: Level, name: str) -> None:
    """Paints the void. It comes after the steps, which would take it for the rooms' own walls."""
    void = ~level.walkable
    for layer in level.layers.values():
        void &= layer.cells == 0
    is_wall = is_listed(["wall"], name) and "walls" in level.layers
    level.outside, level.outside_layer = name, "walls" if is_wall else "ground"
    level.layer(level.outside_layer).paint(void, name)
