"""Checks the sound cells of a row against each other, although others are wrong or missing."""

from collections.abc import Mapping, Sequence
from typing import Any

from levelmill.content.table.columns import Field, Row


def certain_faults(
    row_type: type[Row], sound: Mapping[str, Any], unread: Sequence[Field]
) -> list[tuple[str, str]]:
    """The row's faults that remain whatever the `unread` cells are made to hold."""
    options = {field.name: _stand_ins(field) for field in unread}
    trials = (
        {name: values[turn % len(values)] for name, values in options.items()}
        for turn in range(max(map(len, options.values())))
    )
    first, *others = (list(row_type(**sound, **trial).faults()) for trial in trials)
    return [f for f in first if f[0] not in options and all(f in other for other in others)]


def _stand_ins(field: Field) -> Sequence[Any]:
    """Each choice, or else both extremes."""
    values: Sequence[Any]
    if field.type is bool:
        values = False, True
    elif field.type is str:
        values = field.choices or ("?",)
    else:
        values = field.type(field.column.least or 0), field.type(field.column.most or 10**6)
    if field.is_list:
        return [(value,) for value in values] + ([] if field.required else [()])
    return values
