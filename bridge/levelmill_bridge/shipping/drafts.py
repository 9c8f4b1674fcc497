"""A build is made in a draft folder, so that a failure leaves the last one whole."""

from pathlib import Path

from levelmill.model.files import rename


def swap_in(draft: Path, target: Path) -> None:
    """The old folder moves beside the draft, and back if the draft can't replace it."""
    old = draft.with_name("old")
    if target.exists():
        rename(target, old)
    try:
        rename(draft, target)
    except OSError:
        if old.exists():
            rename(old, target)
        raise
