"""The stated limits. Each is refused by name, before the work that it guards."""

from typing import NamedTuple

from levelmill.model.errors import LimitError

_MIB = 1024 * 1024


class Limit(NamedTuple):
    max: int
    counts: str

    def check(self, amount: int, subject: str) -> None:
        if amount > self.max:
            raise LimitError(
                f"{subject} is over the limit of {self.max:,} {self.counts}: it has {amount:,}."
            )


SIDE = Limit(2048, "cells a side")
ROOMS = Limit(5_000, "rooms")
OBJECTS = Limit(100_000, "objects")
ACTORS = Limit(100_000, "actors")
LAYER_NAMES = Limit(255, "names a layer")
NESTING = Limit(32, "levels of nesting")
VALUES = Limit(16_000_000, "values")
CONTAINERS = Limit(2_000_000, "lists and maps")
PARTS = Limit(100_000, "parts")
REQUEST_BYTES = Limit(16 * _MIB, "bytes (16 MiB) a request")
RESULT_BYTES = Limit(256 * _MIB, "bytes (256 MiB) a reply or saved level")
CONTENT_BYTES = Limit(64 * _MIB, "bytes (64 MiB) a content file")


def check_size(width: int, height: int) -> None:
    """For a layout whose parameters `width` and `height` are the level's size."""
    SIDE.check(width, "The parameter 'width'")
    SIDE.check(height, "The parameter 'height'")
