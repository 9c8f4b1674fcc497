"""People who all look different, and belong to no level."""

from typing import Any

from levelmill.model.files import ContentFile
from levelmill.model.records import Appearance
from levelmill.model.result import Result, plain

_GODOT_INT_MAX = 2**63 - 1


class Crowd(Result):
    type = "crowd"

    def __init__(
        self, actors: list[Appearance], combinations: int, wardrobe: ContentFile | None = None
    ) -> None:
        super().__init__()
        self.actors = actors
        self.combinations = combinations  # the valid looks that the actors were drawn from
        self.wardrobe = wardrobe  # describes the sheets that a picture of the crowd is made of

    def to_dict(self) -> dict[str, Any]:
        return {**self.header(), "combinations": self.combinations, "actors": plain(self.actors)}

    def to_wire(self) -> dict[str, Any]:
        return {**self.to_dict(), "combinations": min(self.combinations, _GODOT_INT_MAX)}
