"""Which items a reward may hold."""

from collections.abc import Sequence

from levelmill.content.loot import NOTHING, ItemKind
from levelmill.content.table.columns import name_of
from levelmill.content.table.reader import read_and_warn, sample
from levelmill.model.errors import ContentError, ParameterError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.records import Item
from levelmill.model.rng import Rng

_BEST_ONE_IN = 6
_MIN_BEST = 5


def read_treasures(file: ContentFile | None, names: Sequence[str]) -> list[ItemKind]:
    """The items of these names or categories. With none, the table's most valuable."""
    file = file or sample("items.csv")
    rows = read_and_warn(ItemKind, file)
    items = {row.name: row for row in rows if row.name != NOTHING}.values()
    known = {word for item in items for word in (item.name, item.category) if word}
    if unknown := [name for name in names if name_of(name) not in known]:
        causes = " ".join(unknown_name("item or category", name, known) for name in unknown)
        raise ParameterError(f"In 'treasures': {causes}")
    if not items:
        raise ContentError(f"{file.name} has no item to put into a treasure room or a puzzle.")
    if wanted := set(map(name_of, names)):
        return [item for item in items if item.name in wanted or item.category in wanted]
    ranked = sorted(items, key=lambda item: -(item.most_value or item.least_value))
    return ranked[: max(len(ranked) // _BEST_ONE_IN, _MIN_BEST)]


def treasure_of(kind: ItemKind, rng: Rng) -> Item:
    value = rng.between(kind.least_value, kind.most_value or kind.least_value)
    return Item(kind.name, kind.category, value, kind.weight, kind.volume)
