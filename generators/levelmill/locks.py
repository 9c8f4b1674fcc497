"""Public: locks doors and hides keys, for a step of your own.

See docs/guides/python-generators.md.
"""

from levelmill.analysis.route import survey_route
from levelmill.content.locks import read_lock_kinds
from levelmill.steps.locks.applying import add_lock, opener
from levelmill.steps.locks.key_placement import hide

__all__ = ["add_lock", "hide", "opener", "read_lock_kinds", "survey_route"]
