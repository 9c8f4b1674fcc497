"""The level while the town is drawn on it, with a mask of the land that is still free."""

from typing import Literal, NamedTuple

import numpy as np

from levelmill.model import limits
from levelmill.model.geometry import Direction, Point, Rect
from levelmill.model.layer import Where, index_of
from levelmill.model.level import Level

# Further steps may want to add objects, even to the largest town.
MAX_OBJECTS = limits.OBJECTS.max * 9 // 10
# Every kind of object that a town may have.
ORNAMENTS = (
    *(
        f"{kind}_{part}"
        for kind in ("home", "shop", "guild", "museum")
        for part in ("porch", "window")
    ),
    *("home_window_flowers", "home_window_shutters", "chimney", "dormer", "doorstep", "mailbox"),
    *("armor_stand", "barrel", "bench", "car", "clothesline", "crate", "fountain", "statue"),
    *("bush", "flower_bed", "rock", "street_lamp", "tree"),
    *("beach_towel", "parasol", "rowboat", "sandcastle"),
)


class Ornament(NamedTuple):
    kind: str
    rect: Rect
    mount: Literal["floor", "wall", "flat"] = "floor"
    facing: Direction = "south"


class Canvas:
    def __init__(self, level: Level, wall_height: int, wall_width: int) -> None:
        self.level, self.wall_height, self.wall_width = level, wall_height, wall_width
        self.free = np.ones_like(level.walkable)  # lawn on which something may yet stand
        self.allowance = MAX_OBJECTS  # objects that may still be added
        level.walkable[:] = True
        level.layer("ground").paint(level.bounds, "grass")

    def pave(self, where: Where, name: str) -> None:
        self.level.layer("ground").paint(where, name)
        self.free[index_of(where)] = False

    def build(self, where: Where, name: str) -> None:
        self.level.layer("walls").paint(where, name)
        self.level.walkable[index_of(where)] = self.free[index_of(where)] = False

    def keep_clear(self, rect: Rect) -> None:
        self.free[rect.slices] = False

    def is_free(self, rect: Rect) -> bool:
        return int(np.count_nonzero(self.free[rect.slices])) == rect.area

    def add(self, ornament: Ornament) -> None:
        kind, rect, mount, facing = ornament
        if self.allowance > 0:
            self.allowance -= 1
            size, blocks = (rect.width, rect.height), mount == "floor"
            cell = rect.x, rect.y
            self.level.add_object(kind, cell, size=size, facing=facing, blocks=blocks, mount=mount)
            self.free[rect.slices] = False

    def stand(self, kind: str, cell: Point, width: int = 1, clearing: Rect | None = None) -> bool:
        """Adds an object if its cells, or the `clearing` around them, are free lawn."""
        rect = Rect(*cell, width, 1)
        if fits := self.is_free(clearing or rect):
            self.add(Ornament(kind, rect))
        return fits

    def plant_tree(self, cell: Point) -> bool:
        """Only where its crown hides nothing."""
        return self.stand("tree", cell, clearing=Rect(cell[0] - 1, cell[1] - 1, 3, 2))
