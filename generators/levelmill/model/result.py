"""What every recipe returns, be it a level or something else."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import msgspec

FORMAT = 1
DEFAULT_KEYED_BY = ("floor",)  # left out of the header, since the first release stored none


class Result(ABC):
    type: ClassVar[str]

    def __init__(self) -> None:
        self.recipe = ""
        self.seed = ""
        self.version = 0
        self.params: dict[str, Any] = {}
        self.warnings: list[str] = []
        # The parameters that, if it has them, say where in a game it is.
        self.keyed_by: tuple[str, ...] = DEFAULT_KEYED_BY

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The JSON view: dictionaries, lists, text and numbers alone."""

    def to_json(self) -> bytes:
        return msgspec.json.encode(self.to_dict()) + b"\n"

    def to_wire(self) -> dict[str, Any]:
        """What is packed for the socket and for saving. Grids may be bytes here."""
        return self.to_dict()

    def header(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "type": self.type,
            "recipe": self.recipe,
            "seed": self.seed,
            "version": self.version,
            "params": plain(self.params),
            "warnings": list(self.warnings),
            **({} if self.keyed_by == DEFAULT_KEYED_BY else {"keyed_by": list(self.keyed_by)}),
        }


def plain(value: object) -> Any:
    """`value` as JSON would give it back: records become dictionaries and tuples lists."""
    return msgspec.json.decode(_ENCODER.encode(value))


def _from_numpy(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A result can't hold a {type(value).__name__}.")


_ENCODER = msgspec.json.Encoder(enc_hook=_from_numpy)
