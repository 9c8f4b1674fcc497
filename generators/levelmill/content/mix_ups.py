"""Recognises a table that was given to another table's parameter."""

import functools
from collections.abc import Mapping

from levelmill.content.table.columns import Field, Row, fields_of, header_key
from levelmill.content.table.headers import Grid, places_in


def mix_up(row_type: type[Row], grid: Grid) -> str | None:
    """A fault if another table understands all that this one does of the header, and more."""
    if not row_type.__module__.startswith("levelmill."):
        return None
    own = {header_key(header) for field in fields_of(row_type) for header in field.headers}
    foreign = {at for at, title in enumerate(grid.header.cells) if header_key(title) not in own}
    if not foreign:
        return None
    best: tuple[int, str, list[int]] | None = None
    for parameter, fields in _tables().items():
        places = places_in(grid.header, fields)
        more = [f for f in fields if places.get(f.name) in foreign]
        if (
            set(grid.places.values()) <= set(places.values())
            and all(field.name in places for field in fields if field.required)
            and (len(more) > 1 or any(field.required or field.column.vital for field in more))
            and (best is None or len(places) > best[0])
        ):
            best = len(places), parameter, sorted(places[field.name] for field in more)
    if best is None:
        return None
    titles = ", ".join(f"'{grid.header.cells[place]}'" for place in best[2])
    return (
        f"{grid.name}, row {grid.header.number}: This looks like a table for '{best[1]}', since it "
        f"has {titles}. Set that parameter to it instead, or else remove those columns."
    )


@functools.cache
def _tables() -> Mapping[str, tuple[Field, ...]]:
    # Imported here, since each of these modules imports the reader.
    from levelmill.content import furniture, groups, loot, objects, parts, rooms

    return {
        "furnish.furniture_table": fields_of(furniture.FurnitureRow),
        "furnish.objects_table": fields_of(objects.ObjectKind),
        "furnish.groups_table": fields_of(groups.MemberRow),
        "rooms_table": fields_of(rooms.RoomKind),
        "loot.loot_table": fields_of(loot.LootRow),
        "loot.items_table": fields_of(loot.ItemKind),
        "parts_table": fields_of(parts.Part),
    }
