"""What holds a reward."""

from levelmill.model.errors import ParameterError, listed
from levelmill.model.omissions import Omissions

_HOLDERS = ("chest", "crate", "barrel", "sacks")


def reward_holder(omissions: Omissions, parameter: str = "") -> str:
    """A chest, or else the first other container that is not omitted."""
    if holder := next(filter(omissions.allows, _HOLDERS), None):
        return holder
    raise ParameterError(
        f"'omit' leaves nothing to hold a reward. Take one of {listed(_HOLDERS)} off the list, "
        + (f"or set '{parameter}' to 0." if parameter else "or leave this step out.")
    )
