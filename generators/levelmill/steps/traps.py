"""Lays traps where the player can always walk around them, or jump over them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, NamedTuple

from levelmill.analysis.footing import has_jumps, hurdle_sites
from levelmill.analysis.jump_range import jump_range
from levelmill.analysis.morphology import grown
from levelmill.analysis.traps_and_puzzles import hurt_cells
from levelmill.analysis.width import can_walk_around
from levelmill.content.perils import Trap, allowed, kind_of, not_omitted, read_traps
from levelmill.model.errors import ParameterError
from levelmill.model.generator import Job, about, step
from levelmill.model.geometry import Mask, Point, Rect, is_set, moved
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.records import Slot
from levelmill.steps.place.floor_masks import marked, thresholds
from levelmill.steps.place.slots import FLOOR, WALL
from levelmill.steps.slot_picker import SiteParams, SlotPicker, place_rows

_SLOT_OF = {"spikes": FLOOR, "darts": WALL}


class TrapsParams(SiteParams):
    count: Annotated[int, about("How many to place.", 0, 10_000)] = 4
    spacing: Annotated[int, about("Free cells between any two of them.", 0, 100)] = 3
    start_distance: Annotated[int, about("The least distance from the start.", 1, 1000)] = 5

    def __post_init__(self) -> None:
        allowed(read_traps(self.table), self.kinds)


class _Site(NamedTuple):
    slot: Slot
    hurts: list[Point]  # for darts, from the wall outward


@step(version=1)
def traps(level: Level, params: TrapsParams, job: Job) -> None:
    """Lays spikes and dart traps, none of which blocks the only route."""
    wanted = allowed(read_traps(params.table), params.kinds)
    if isinstance(movement := level.movement, SideView):
        wanted = _to_jump_over(wanted, movement)
    rows = not_omitted(wanted, job.omissions)
    if wanted and not rows:
        return
    sites = SlotPicker(level, params.avoid, job)
    safe = level.passable() & ~hurt_cells(level)
    free = safe & ~_kept_clear(level, params)
    kept = marked(level, (cell for each in job.kept.objects for cell in each.data.get("hurts", ())))
    free &= ~grown(kept, params.spacing)
    # Each row goes through the slots only once, since a place never gets better.
    searches = {row: _sites_for(row, level, sites, free, safe) for row in rows}

    def lay(row: Trap) -> bool:
        if site := next(searches[row], None):
            _add(level, row, site, job)
            sites.mark_used([site.slot.cell, *site.hurts], row.name)
            safe[_bounds(site.hurts).slices] = False
            free[_bounds(site.hurts).grown(params.spacing).slices] = False
        return site is not None

    hint = "A trap needs floor to walk around it, so none lies in a corridor."
    place_rows("traps", rows, params, job, lay, "" if has_jumps(level) else hint)
    sites.record_used()


def _to_jump_over(rows: list[Trap], movement: SideView) -> list[Trap]:
    """Spikes, no wider than the jump clears."""
    widths = [
        size
        for size in range(1, max((row.size for row in rows), default=0) + 1)
        if jump_range(movement).clears_hazard(size)
    ]
    spikes = [row for row in rows if row.mechanism == "spikes"]
    if not (spikes and widths):
        why = "this jump can't clear them" if spikes else "'kinds' allows none"
        raise ParameterError(f"In a side view the step 'traps' lays only spikes, and {why}.")
    return [replace(row, size=min(row.size, widths[-1])) for row in spikes]


def _kept_clear(level: Level, params: TrapsParams) -> Mask:
    """Whatever is there already, and the floor from which doors and objects are used."""
    used = thresholds(level) | marked(level, (move.cell for move in level.walkthrough))
    clear = marked(level, (actor.cell for actor in level.actors))
    for thing in level.objects:
        clear[thing.rect.slices] = True
        if thing.items or thing.gives or "capacity" in thing.data or "puzzle" in thing.data:
            used[thing.rect.slices] = True
        if thing.used_from:
            used[thing.rect.slices] = True
    clear[Rect(*level.start, 1, 1).grown(params.start_distance - 1).slices] = True
    return clear | grown(used, level.player_width) | grown(hurt_cells(level), params.spacing)


def _sites_for(
    row: Trap, level: Level, sites: SlotPicker, free: Mask, safe: Mask
) -> Iterator[_Site]:
    hurdles = hurdle_sites(level, (row.size, 1)) if has_jumps(level) else None
    for slot in sites.suited(row, row.slots or [_SLOT_OF[row.mechanism]]):
        is_darts = row.mechanism == "darts"
        if not is_set(free, moved(slot.cell, slot.facing) if is_darts else slot.cell):
            continue  # as most slots are, once a level has many traps
        if is_darts:
            hurts = [moved(slot.cell, slot.facing, far + 1) for far in range(row.size)]
        else:
            hurts = list(Rect(*slot.cell, row.size, row.size if hurdles is None else 1).cells())
        if all(is_set(free, cell) and level.room_id_at(cell) == slot.room for cell in hurts):
            widths = {1, level.player_width}
            if hurdles is not None:
                if (
                    is_set(hurdles, slot.cell)
                    and safe[
                        slot.cell[1], max(slot.cell[0] - 2, 0) : slot.cell[0] + row.size + 2
                    ].all()
                ):
                    yield _Site(slot, hurts)
            elif all(can_walk_around(level, safe, _bounds(hurts), each) for each in widths):
                yield _Site(slot, hurts)


def _bounds(cells: list[Point]) -> Rect:
    (left, top), (right, bottom) = min(cells), max(cells)
    return Rect(left, top, right - left + 1, bottom - top + 1)


def _add(level: Level, row: Trap, site: _Site, job: Job) -> None:
    slot, hurts = site
    kind = kind_of("trap", row.mechanism, row)
    data = {"name": row.name, "hurts": hurts, "damage": row.damage, "seconds": row.seconds}
    if row.mechanism == "spikes":
        level.add_object(kind, slot.cell, size=_bounds(hurts)[2:], mount="flat", data=data)
        return
    plate = job.rng.choice(hurts[len(hurts) // 2 :])
    trap = level.add_object(kind, plate, facing=slot.facing, mount="flat", data=data)
    mount = "floor" if level.walkable[slot.cell[1], slot.cell[0]] else "wall"
    shooter = {"facing": slot.facing, "room": slot.room, "mount": mount, "data": {"trap": trap.id}}
    level.add_object(kind_of("trap", "shooter", row), slot.cell, **shooter)
