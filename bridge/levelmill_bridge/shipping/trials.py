"""What the library made of a recipe, for a bundle to be compared with."""

import hashlib
from typing import Any

import msgspec

TRIAL_SEED = "bundle"


class Trial(msgspec.Struct):
    recipe: str
    params: dict[str, int]
    fingerprint: str


def fingerprint(result: dict[str, Any]) -> str:
    """Leaves out the warnings, which may name a file by its whole path."""
    kept = {key: value for key, value in result.items() if key not in ("warnings", "checksum")}
    return hashlib.sha256(msgspec.msgpack.encode(kept)).hexdigest()
