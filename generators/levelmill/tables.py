"""Public: reads a designer's table for a generator of your own.

See docs/guides/python-generators.md.
"""

from levelmill.content.table.columns import Chance, Column, Row
from levelmill.content.table.reader import Rows, read_table

__all__ = ["Chance", "Column", "Row", "Rows", "read_table"]
