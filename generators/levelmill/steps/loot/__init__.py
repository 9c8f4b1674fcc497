"""Fills a level's containers from tables, each room from a stream of its own."""

from collections.abc import Iterator
from typing import Annotated

from levelmill.analysis.regions import label_regions
from levelmill.analysis.unlocking import regions_using
from levelmill.content.households import household_of
from levelmill.content.loot import NOTHING, ItemKind, LootRow
from levelmill.content.loot_sheets import LootFiles
from levelmill.content.rooms import room_kinds_of
from levelmill.content.table.columns import ANY, name_of
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE, Item, LevelObject
from levelmill.model.rng import Rng
from levelmill.steps.loot.pools import ROUNDING, LootPool, LootPools, pools_of
from levelmill.steps.place.floor_masks import reachable_floor

__all__ = ["LootParams", "loot"]


class LootParams(Params):
    rolls: Annotated[int, about("How many times each container draws from its rows.", 0, 100)] = 1
    loot_table: Annotated[
        ContentFile | None, about("Your own table of which item lies in which object.")
    ] = None
    items_table: Annotated[
        ContentFile | None,
        about("Your own table of items. With a column of chances, it is the loot table too."),
    ] = None


@step(version=1, gives=["items"])
def loot(level: Level, params: LootParams, job: Job) -> None:
    """Puts items in the objects that can hold them, and better ones in stashes."""
    kinds = {*(thing.kind for thing in level.objects), *level.data.get("object_kinds", ())}
    files = LootFiles(params.items_table, params.loot_table)
    pools = pools_of(
        files,
        room_kinds_of(level) | job.possible.rooms,
        kinds | job.possible.objects,
        household_of(level),
        job.possible.ids,
    )
    for warning in (
        *pools.warnings,
        *_mismatches(level, pools),
        *_oversized_items(level, params, pools),
    ):
        job.warn(warning)
    room_kinds = {OUTSIDE: ""} | {room.id: name_of(room.kind) for room in level.rooms}
    streams: dict[int, Rng] = {}
    for thing in _in_reach(level, job):
        if pools.fills(thing.kind) and (capacity := _capacity(thing, level, pools)):
            if thing.room not in streams:
                streams[thing.room] = job.rng.derive(f"room {thing.room}")
            room, rng = room_kinds[thing.room], streams[thing.room]
            own = pools.of(thing.kind, room) * params.rolls
            _fill(thing, capacity, _drawn(own, pools, room, rng), rng)


def _in_reach(level: Level, job: Job) -> list[LevelObject]:
    """A painted room may have a barrel behind others, which must stay empty."""
    if not level.placements or not level.movement.walks:
        return level.objects
    is_wide = job.is_retry and level.player_width > 1
    regions, _ = label_regions(reachable_floor(level) if is_wide else level.passable())
    start = regions[level.start[::-1]]
    return [thing for thing in level.objects if start in regions_using(regions, thing)]


def _capacity(thing: LevelObject, level: Level, pools: LootPools) -> float:
    """A chest that another step placed holds as much as the built-in one."""
    usual = 0 if "object_kinds" in level.data else pools.usual_capacity.get(thing.kind, 0)
    return float(thing.data.get("capacity", usual))


def _mismatches(level: Level, pools: LootPools) -> Iterator[str]:
    if pools.source:
        named = (thing for thing in level.objects if thing.kind in pools.objects)
        if kinds := sorted({thing.kind for thing in named if not _capacity(thing, level, pools)}):
            yield (
                f"{pools.source} puts items in {', '.join(kinds)}, whose capacity is 0. "
                "Give that a 'capacity' in the 'objects_table' of furnish."
            )
    elif "object_kinds" in level.data:
        containers = {thing.kind for thing in level.objects if "capacity" in thing.data}
        if kinds := sorted(containers - pools.objects):
            yield (
                f"The built-in loot table has nothing for {', '.join(kinds)}. "
                "Set 'loot_table' to a table with rows for these objects."
            )


def _oversized_items(level: Level, params: LootParams, pools: LootPools) -> Iterator[str]:
    """Items too large for each container that they are listed for, which no seed would show."""
    if not (params.loot_table or params.items_table or "capacities" in level.data):
        return
    capacities = dict(level.data.get("capacities", pools.usual_capacity))
    capacities |= {t.kind: t.data["capacity"] for t in level.objects if "capacity" in t.data}
    largest: dict[str, tuple[float, str]] = {}
    for row in pools.rows:
        is_anywhere = not row.object or ANY in row.object or not pools.named.isdisjoint(row.object)
        kinds = capacities if is_anywhere else row.object
        best = max(((capacities.get(kind, 0), kind) for kind in kinds), default=(0, ""))
        for name in row.item:
            largest[name] = max(best, largest.get(name, best))
    for name, (capacity, kind) in largest.items():
        item = pools.items.get(name)
        if item and capacity and item.volume > capacity + ROUNDING:
            yield (
                f"{item.origin}: '{name}' never appears, since its volume is {item.volume:g} and "
                f"its largest container, {kind}, holds {capacity:g}. Lower its 'volume', or put it "
                "in an object with more 'capacity'."
            )


def _drawn(own: list[LootPool], pools: LootPools, room: str, rng: Rng) -> Iterator[ItemKind]:
    for pool in own:
        for row in pool.draw(rng):
            for name in _names(row, rng):
                if name in pools.named:
                    yield from _drawn(pools.of(name, room), pools, room, rng)
                elif name != NOTHING:
                    yield pools.items[name]


def _names(row: LootRow, rng: Rng) -> Iterator[str]:
    """No name comes twice until the row's others have come once."""
    left: list[str] = []
    for _ in range(rng.between(row.least_count, row.most_count or row.least_count)):
        left = left or list(row.item)
        yield left.pop(rng.below(len(left)))


def _fill(thing: LevelObject, capacity: float, kinds: Iterator[ItemKind], rng: Rng) -> None:
    """Leaves out what would not fit. The better the hiding place, the better each piece."""
    draws = 1 + bool(thing.data.get("stash")) + thing.data.get("lock_difficulty", 0)
    for item in thing.items:
        capacity -= item.volume
    for kind in kinds:
        if kind.volume <= capacity + ROUNDING:
            capacity -= kind.volume
            max_value = kind.most_value or kind.least_value
            value = max([rng.between(kind.least_value, max_value) for _ in range(draws)])
            data = {"id": kind.id} if kind.id else {}
            thing.items.append(
                Item(kind.name, kind.category, value, kind.weight, kind.volume, data)
            )
