"""Public: puts things into slots, for a step of your own.

See docs/guides/python-generators.md.
"""

from levelmill.steps.place.matching import fill
from levelmill.steps.place.putting import put
from levelmill.steps.place.requests import SlotRequest
from levelmill.steps.place.slots import add_slots

__all__ = ["SlotRequest", "add_slots", "fill", "put"]
