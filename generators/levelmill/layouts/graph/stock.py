"""All the pieces that a plan can draw on: its own shapes, and the set's pieces."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from levelmill.content.plans import Names, PlanShape
from levelmill.content.table.columns import name_of
from levelmill.layouts.graph.forms import Form
from levelmill.layouts.graph.free_doors import with_free_doors
from levelmill.layouts.graph.outlines import corridor_shapes, piece_of
from levelmill.layouts.graph.pools import Pool
from levelmill.layouts.prefabs.choosing import words_of
from levelmill.layouts.prefabs.kit import Kit, Part
from levelmill.model.errors import ContentError, unknown_name
from levelmill.model.pieces import CORRIDOR, END_CAP, SPAWN, PieceSet


class Supply(NamedTuple):
    shapes: tuple[tuple[str, PlanShape], ...]
    rotate: bool
    mirror: bool
    piece_set: PieceSet | None  # None where the plan's shapes are all that it uses
    free_doors: bool  # whether the set's pieces take doors anywhere along their walls
    corridors: bool


class Stock:
    def __init__(self, supply: Supply) -> None:
        rules = supply.piece_set or PieceSet("the plan", ())
        shapes = dict(supply.shapes)
        if supply.corridors and not any(name_of(s.kind) == CORRIDOR for s in shapes.values()):
            for shape in list(shapes.values()):
                shapes = corridor_shapes(shape) | shapes
        widths = {}
        for name, shape in shapes.items():
            is_own = (name, shape) in supply.shapes
            rotate, mirror = supply.rotate or not is_own, supply.mirror or not is_own
            widths[piece_of(name, shape, rotate=rotate, mirror=mirror)] = shape.door_width
        usual = _usual_door_width(rules)
        pieces = [
            with_free_doors(p, rules, usual) if supply.free_doors else p for p in rules.pieces
        ]
        self.kit = Kit(replace(rules, pieces=(*pieces, *widths)))
        self.shapes = {part.piece.name: part for part in self.kit.parts if part.piece in widths}
        self.painted = [part for part in self.kit.parts if part.piece not in widths]
        self._widths = {part: widths.get(part.piece, usual) for part in self.kit.parts}
        self._forms: dict[Part, list[Form]] = {}
        self._pools: dict[tuple[Part, ...], Pool] = {}

    def forms(self, part: Part) -> list[Form]:
        if part not in self._forms:
            rules, width = self.kit.rules, self._widths[part]
            self._forms[part] = [Form(part, shape, rules, width) for shape in part.shapes]
        return self._forms[part]

    def most_doors(self, part: Part) -> int:
        return self.forms(part)[0].most_doors

    def pool(self, parts: list[Part]) -> Pool:
        if (key := tuple(parts)) not in self._pools:
            self._pools[key] = Pool([self.forms(part) for part in parts])
        return self._pools[key]

    def named(self, words: Names, title: str) -> list[Part]:
        """The pieces and shapes that have one of these as their name, kind or tag."""
        parts = [part for part in self.kit.parts if part.piece.kind != END_CAP]
        known = {word for part in parts for word in words_of(part.piece)}
        for word in words:
            if name_of(word) not in known:
                problem = unknown_name("piece, kind or tag", word, known)
                raise ContentError(f"In {title}: {problem}")
        return [part for part in parts if not words_of(part.piece).isdisjoint(map(name_of, words))]

    def ordinary(self, depth: int, links: int) -> list[Part]:
        """For a room that names nothing: no special room, but a spawn room at the start."""
        parts = self.painted or list(self.shapes.values())
        spawns = [part for part in parts if part.piece.kind == SPAWN]
        if depth == 0 and (spawns := [part for part in spawns if self.most_doors(part) >= links]):
            return spawns
        rooms = [part for part in parts if part.piece.kind not in (SPAWN, CORRIDOR, END_CAP)]
        plain = [part for part in rooms if part.piece.weight and not part.is_required]
        return [p for p in plain if p.least_depth <= depth <= p.most_depth] or plain or rooms

    def corridors(self) -> list[Part]:
        return [part for part in self.kit.parts if part.piece.kind == CORRIDOR]


stock_for = lru_cache(maxsize=8)(Stock)


def _usual_door_width(rules: PieceSet) -> int:
    if rules.mating == "overlap":
        return rules.least_overlap
    widths = Counter(each.width for piece in rules.pieces for each in piece.connectors)
    return max(widths, key=widths.__getitem__, default=1)
