"""Makes exploring pay."""

from typing import Annotated

from levelmill.analysis.footing import has_jumps
from levelmill.analysis.statistics import dead_ends
from levelmill.content.containers import reward_holder
from levelmill.content.loot import ItemKind
from levelmill.content.treasures import read_treasures, treasure_of
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.level import Level
from levelmill.model.omissions import is_listed
from levelmill.model.pieces import BOSS, END_CAP, SECRET
from levelmill.model.pinning import remove_objects
from levelmill.model.records import Item
from levelmill.model.rng import Rng
from levelmill.steps.choosing import check_room_names, rooms_named
from levelmill.steps.holders import Holders

_DRAWS_FOR_THE_BEST = 3


class RewardsParams(Params):
    rooms: Annotated[
        tuple[str, ...], about("The room kinds or tags that get a richer reward, dead end or not.")
    ] = (BOSS, SECRET)
    treasures: Annotated[
        tuple[str, ...],
        about("The items or categories that rewards hold; empty for the most valuable."),
    ] = ()
    items_table: Annotated[ContentFile | None, about("Your own table of items.")] = None

    def __post_init__(self) -> None:
        read_treasures(self.items_table, self.treasures)


@step(version=1, needs=["rooms", "doors"], gives=["items"])
def rewards(level: Level, params: RewardsParams, job: Job) -> None:
    """Fills every empty chest, and puts one in each dead end that holds nothing."""
    check_room_names(level, [name for name in params.rooms if name not in (BOSS, SECRET)], job)
    treasures = read_treasures(params.items_table, params.treasures)
    kind, holders = reward_holder(job.omissions), Holders(level, job.props)
    empty = [t for t in level.objects if is_listed(["chest"], t.kind) and not (t.items or t.gives)]
    chests = [thing for thing in empty if holders.is_in_reach(thing)]
    paid = {thing.room for thing in level.objects if thing.items or thing.gives}
    paid.update(thing.room for thing in chests)
    if has_jumps(level):  # its route's two ends are no detour
        paid.update(map(level.room_id_at, (level.start, level.exit or level.start)))
    rich = rooms_named(level, params.rooms)
    wanted = (rich | dead_ends(level) | rooms_named(level, [END_CAP])) - paid
    added = [holders.add(kind, level.rooms[room]) for room in sorted(wanted)]
    for thing in (*chests, *filter(None, added)):
        rng = job.rng.derive(f"cell {thing.cell}")
        thing.items = _draw(treasures, rng, is_rich=thing.room in rich)
    # A chest that can't be reached would only tease.
    if teasing := [thing.id for thing in empty if not thing.items]:
        remove_objects(level, teasing)


def _draw(treasures: list[ItemKind], rng: Rng, *, is_rich: bool) -> list[Item]:
    def best_of(draws: int) -> Item:
        items = [treasure_of(rng.choice(treasures), rng) for _ in range(draws)]
        return max(items, key=lambda item: item.value)

    if is_rich:
        return [best_of(_DRAWS_FOR_THE_BEST) for _ in range(rng.between(2, 3))]
    return [best_of(1) for _ in range(rng.between(1, 2))]
