"""Opens a dungeon's shops: each gets a keeper, and a stock with prices."""

from typing import Annotated

from levelmill.content.containers import reward_holder
from levelmill.content.rooms import KEEPERS
from levelmill.content.treasures import read_treasures, treasure_of
from levelmill.model.errors import GenerationError
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.level import Level
from levelmill.model.pieces import SHOP
from levelmill.model.records import LevelObject, Room
from levelmill.steps.choosing import check_room_names, rooms_named
from levelmill.steps.holders import Holders

_KEEPER = KEEPERS[SHOP]
_DISPLAYS = ("counter", "display_case", "shelf", "table", "chest")  # the endings of their kinds


class ShopsParams(Params):
    rooms: Annotated[tuple[str, ...], about("The room kinds or tags that are shops.")] = (SHOP,)
    count: Annotated[int, about("Items in each shop's stock.", 1, 100)] = 5
    treasures: Annotated[
        tuple[str, ...], about("The items or categories on sale; empty for the most valuable.")
    ] = ()
    items_table: Annotated[ContentFile | None, about("Your own table of items.")] = None
    markup: Annotated[float, about("An item's price, as a multiple of its value.", 0, 1000)] = 1.5

    def __post_init__(self) -> None:
        read_treasures(self.items_table, self.treasures)


@step(version=1, needs=["rooms"], gives=["items"])
def shops(level: Level, params: ShopsParams, job: Job) -> None:
    """Puts a keeper in each shop, and items with prices on its counters and shelves."""
    check_room_names(level, [name for name in params.rooms if name != SHOP], job)
    kinds, holders = read_treasures(params.items_table, params.treasures), Holders(level, job.props)
    for room in (level.rooms[each] for each in sorted(rooms_named(level, params.rooms))):
        rng, displays = job.rng.derive(f"room {room.id}"), _displays(level, room, holders, job)
        stock = rng.shuffled(kinds)
        for index in range(params.count):
            item, display = (
                treasure_of(stock[index % len(stock)], rng),
                displays[index % len(displays)],
            )
            item.data = {"price": round(item.value * params.markup)}
            display.items.append(item)
            display.data["for_sale"] = True
        _add_keeper(level, room, displays[0], holders)


def _displays(level: Level, room: Room, holders: Holders, job: Job) -> list[LevelObject]:
    """Counters first."""
    own = [t for t in level.objects if t.room == room.id and not (t.items or t.gives)]
    found = [
        thing
        for ending in _DISPLAYS
        for thing in own
        if f"_{thing.kind}".endswith(f"_{ending}") and holders.is_in_reach(thing)
    ]
    if found:
        return found
    if added := holders.add(reward_holder(job.omissions), room):
        return [added]
    raise GenerationError(f"Room {room.id} ({room.kind}) has no free floor for its stock.")


def _add_keeper(level: Level, room: Room, counter: LevelObject, holders: Holders) -> None:
    """In the room's slot for one, or else beside the counter."""
    slots = {
        slot.cell: slot
        for slot in level.slots
        if (slot.room, slot.type, slot.used_by) == (room.id, _KEEPER, "")
    }
    (x, y), front = counter.rect.center, counter.rect.beside(counter.used_from or counter.facing)
    passable = level.passable()
    cells = [cell for cell in slots if passable[cell[::-1]]] or holders.free_in(room)
    if not cells:
        raise GenerationError(f"Room {room.id} ({room.kind}) has no free floor for its keeper.")
    cell = min(cells, key=lambda at: (front.holds(at), (at[0] - x) ** 2 + (at[1] - y) ** 2))
    if cell in slots:
        slots[cell].used_by = _KEEPER
    level.add_actor(_KEEPER, cell)
