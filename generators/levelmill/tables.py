"""Public: reads a designer's table for a generator of your own. See docs/tables.md."""

from levelmill.content.table.columns import Chance, Column, Row
from levelmill.content.table.reader import Rows, read_table

__all__ = ["Chance", "Column", "Row", "Rows", "read_table"]
