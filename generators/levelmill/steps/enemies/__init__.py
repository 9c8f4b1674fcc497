"""Fills a level with packs of enemies, by a budget that grows with depth."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from levelmill.analysis.depths import has_rooms
from levelmill.analysis.footing import footing_of, has_jumps, stretch_around
from levelmill.content.perils import Enemy, allowed, not_omitted, read_enemies
from levelmill.model import limits
from levelmill.model.errors import LimitError
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.geometry import Point
from levelmill.model.level import Level
from levelmill.model.records import CHECKPOINT, Actor
from levelmill.model.rng import Rng
from levelmill.steps.choosing import rooms_named
from levelmill.steps.enemies.pacing import TENSION, set_pace
from levelmill.steps.enemies.packs import Pack, boss_pack, draw_pack, guard_pack, nearest
from levelmill.steps.enemies.spawn_grid import SQUARE, SpawnGrid, Territory

_SAMPLE = 100
_SAMPLING_MARGIN = 1.4  # the sample's own error must never refuse a level that would fit


class EnemiesParams(Params):
    table: Annotated[ContentFile | None, about("Your own enemies: CSV, TSV or .xlsx.")] = None
    kinds: Annotated[tuple[str, ...], about("The names or tags to use; empty for all.")] = ()
    budget: Annotated[float, about("The cost that a room at depth 0 may hold.", 0, 1000)] = 2.0
    per_depth: Annotated[float, about("What each step of depth adds to it.", 0, 1000)] = 1.0
    share: Annotated[float, about("The share of rooms that have enemies.", 0, 1)] = 0.85
    elite_chance: Annotated[
        float, about("The chance of an elite, in a room that can afford one.", 0, 1)
    ] = 0.3
    lairs: Annotated[
        tuple[str, ...], about("The room kinds or tags that get an elite whenever they can.")
    ] = ("boss",)
    spacing: Annotated[int, about("Free cells between any two of them.", 0, 100)] = 1
    start_distance: Annotated[int, about("The least distance from the start.", 1, 1000)] = 6
    door_distance: Annotated[int, about("The least distance from any door.", 1, 100)] = 2
    paced: Annotated[
        bool, about("Rise to each guarded key and to a boss in each lair, and rest after them.")
    ] = False

    def __post_init__(self) -> None:
        allowed(read_enemies(self.table), self.kinds)


@step(version=1)
def enemies(level: Level, params: EnemiesParams, job: Job) -> None:
    """Places packs, and elites with guards, by a budget that grows with depth."""
    lairs = rooms_named(level, params.lairs) if params.share and params.elite_chance else set()
    posts = set_pace(level, rooms_named(level, params.lairs)) if params.paced else {}
    distances = params.start_distance, params.door_distance
    ground = SpawnGrid(level, params.spacing, *distances, whole=list(posts))
    ground.claim(actor.cell for actor in job.kept.actors)
    _check_expected_count(level, ground, params, job)
    earlier = (*level.actors, *job.kept.actors)
    first = number = 1 + max((actor.data.get("pack", -1) for actor in earlier), default=-1)
    packs = _packs(level, ground, ground.territories(), params, job)
    if params.paced and has_rooms(level):
        packs = _paced_packs(level, ground, posts, params, job)
    first_actor = len(level.actors)
    for territory, pack in packs:
        _add(level, pack, number, territory.depth)
        number += 1
    if has_jumps(level):
        _set_patrols(level, level.actors[first_actor:])
    _warn_of_empty_lairs(level, lairs - job.kept.rooms, params, job)
    if (
        number == first
        and not (job.kept.actors or job.omissions.omit)
        and params.share
        and params.budget + params.per_depth
    ):
        job.warn(
            "No enemy was placed. Raise the 'budget' or 'share' of the step enemies, lower its "
            "distances, or check the costs and depths in its table."
        )


def _packs(
    level: Level,
    ground: SpawnGrid,
    territories: Iterable[Territory],
    params: EnemiesParams,
    job: Job,
) -> Iterator[tuple[Territory, Pack]]:
    table = read_enemies(params.table)
    kinds = not_omitted(allowed(table, params.kinds), job.omissions)
    lairs = rooms_named(level, params.lairs) if params.share and params.elite_chance else set()
    for territory in territories:
        rng, is_lair = job.rng.derive(territory.label), territory.room in lairs
        if territory.room not in job.kept.rooms and (is_lair or rng.chance(params.share)):
            has_elite = is_lair or rng.chance(params.elite_chance)
            rows = [
                row for row in kinds if row.suits(territory.depth) and (has_elite or not row.elite)
            ]
            budget = _budget_of(territory, params)
            for pack in _spend_budget(territory, budget, ground, rows, table, params.spacing, rng):
                yield territory, pack


def _paced_packs(
    level: Level, ground: SpawnGrid, posts: Mapping[int, Point], params: EnemiesParams, job: Job
) -> Iterator[tuple[Territory, Pack]]:
    """Only lesser elites appear outside the lairs. `posts` has the cell to guard in a room."""
    table = read_enemies(params.table)
    kinds = not_omitted(allowed(table, params.kinds), job.omissions)
    if not (kinds and params.share):
        return
    elites = [row for row in kinds if row.elite] or [max(kinds, key=lambda row: row.cost)]
    boss = job.rng.derive("boss").weighted(elites, [row.weight for row in elites])
    lairs, cheapest = rooms_named(level, params.lairs), min(row.cost for row in kinds)
    for territory in ground.territories():
        rng, room = job.rng.derive(territory.label), level.rooms[territory.room]
        if room.id in job.kept.rooms or not (room.id in posts or rng.chance(params.share)):
            continue
        has_elite = room.id not in lairs and rng.chance(params.elite_chance)
        rows = [
            row
            for row in kinds
            if row.suits(territory.depth)
            and (not row.elite or (has_elite and row.cost < boss.cost))
        ]
        budget = _budget_of(territory, params) * room.data[TENSION]
        if room.id in posts:
            cells = nearest(territory.cells, posts[room.id])
            if room.id in lairs:
                pack = boss_pack(boss, table, budget, cells, params.spacing, rng)
            else:
                pack = guard_pack(rows or kinds, table, budget, cells, params.spacing, rng)
            ground.claim(member.cell for member in pack)
            budget -= sum(member.row.cost for member in pack if member.rank != "boss")
            rows = [row for row in rows if not row.elite]
            yield territory, pack
        packs = _spend_budget(territory, budget, ground, rows, table, params.spacing, rng)
        for index, pack in enumerate(packs, room.id in posts):
            # What is left over would put one of the cheapest into every room.
            if not index or sum(member.row.cost for member in pack) > cheapest:
                yield territory, pack


def _warn_of_empty_lairs(level: Level, lairs: set[int], params: EnemiesParams, job: Job) -> None:
    held = {actor.room for actor in level.actors if actor.data.get("rank") == "elite"}
    for room in (level.rooms[each] for each in sorted(lairs - held)):
        kinds = not_omitted(allowed(read_enemies(params.table), params.kinds), job.omissions)
        why = (
            "none suits its depth, its budget and its free floor"
            if any(row.elite for row in kinds)
            else "the enemies in use have none"
        )
        advice = (
            "" if params.paced else " To give it a boss always, set 'paced' in the step enemies."
        )
        job.warn(f"Room {room.id} ({room.kind}) is a lair but has no elite: {why}.{advice}")


def _budget_of(territory: Territory, params: EnemiesParams) -> float:
    return (params.budget + params.per_depth * territory.depth) * territory.fullness


def _check_expected_count(level: Level, ground: SpawnGrid, params: EnemiesParams, job: Job) -> None:
    """Refuses at once a level that is clearly over the limit, judged by a sample of its squares."""
    squares = [] if has_rooms(level) else ground.squares()
    if len(squares) < _SAMPLE * 20:
        return
    trial = ground.copy()
    sample = trial.territories(job.rng.derive("sample").shuffled(squares)[:_SAMPLE])
    found = sum(len(pack) for _, pack in _packs(level, trial, sample, params, job))
    # A sampled square has no neighbours to keep its distance from.
    crowding = (SQUARE / (SQUARE + params.spacing)) ** 2
    expected = found * len(squares) / _SAMPLE * crowding
    if expected > limits.ACTORS.max * _SAMPLING_MARGIN:
        raise LimitError(
            f"The level would be over the limit of {limits.ACTORS.max:,} actors, with about "
            f"{round(expected, -4):,.0f} enemies. Lower the 'share', 'budget' or 'per_depth' of "
            "the step enemies."
        )


def _spend_budget(
    territory: Territory,
    budget: float,
    ground: SpawnGrid,
    rows: Sequence[Enemy],
    table: Sequence[Enemy],
    spacing: int,
    rng: Rng,
) -> list[Pack]:
    """Spends a territory's budget: perhaps on one elite, then on packs."""
    elites = [row for row in rows if row.elite]
    common = [row for row in rows if not row.elite]
    packs: list[Pack] = []
    while candidates := elites or common:
        leader = rng.weighted(candidates, [row.weight for row in candidates])
        if pack := draw_pack(leader, table, budget, ground.free_in(territory), spacing, rng):
            packs.append(pack)
            ground.claim(member.cell for member in pack)
            budget -= sum(member.row.cost for member in pack)
            elites = []
        else:
            candidates.remove(leader)
    return packs


def _set_patrols(level: Level, actors: Iterable[Actor]) -> None:
    """Each keeps to its stretch of floor, short of landings and of where the player appears."""
    spare = footing_of(level).spare
    for x, y in (level.start, *(each.cell for each in level.objects if each.kind == CHECKPOINT)):
        spare[y, max(x - 2, 0) : x + 3] = False
    for actor in actors:
        actor.roam = [stretch_around(spare, actor.cell)]


def _add(level: Level, pack: Pack, number: int, depth: int) -> None:
    for row, rank, cell in pack:
        facts = {"pack": number, "rank": rank, "cost": row.cost, "depth": depth}
        facts |= {"rank": "elite", "boss": True} if rank == "boss" else {}
        level.add_actor(f"enemy.{row.name}", cell, data={**facts, "tags": list(row.tags)})
