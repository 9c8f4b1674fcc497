"""Gives each of a plan's rooms and corridors its pieces, or says why it can have none."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from levelmill.content.plans import Names, PlanLink, PlanRoom, PlanShape, RoomPlan
from levelmill.content.table.columns import name_of
from levelmill.layouts.graph.free_doors import with_free_doors
from levelmill.layouts.graph.outlines import corridor_shapes, piece_of
from levelmill.layouts.graph.room_graph import Edge, Network, Node
from levelmill.layouts.graph.templates import Form, Pool
from levelmill.layouts.prefabs.library import Kit, Part
from levelmill.layouts.prefabs.params import words_of
from levelmill.model.errors import ContentError, GenerationError, listed, unknown_name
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


def has_corridor(plan: RoomPlan, link: PlanLink) -> bool:
    return plan.corridors if link.corridor is None else bool(link.corridor)


def network_of(plan: RoomPlan, stock: Stock) -> Network:
    """The rooms come first, in the plan's order. Each link is one edge, or two in a row."""
    links = Counter(name for link in plan.links for name in link.rooms)
    depths = plan.depths()
    nodes = [_room(room, stock, depths[room.name], links[room.name]) for room in plan.rooms]
    _check_counts(nodes)
    number = {room.name: place for place, room in enumerate(plan.rooms)}
    edges: list[Edge] = []
    for link in plan.links:
        first, second = (number[name] for name in link.rooms)
        if has_corridor(plan, link):
            edges += [(first, len(nodes)), (len(nodes), second)]
            nodes.append(_corridor(link, stock, nodes[first], nodes[second]))
        elif nodes[first].pool.mates.isdisjoint(nodes[second].pool.sorts):
            raise _no_common_door(nodes[first], nodes[second])
        else:
            edges.append((first, second))
    return Network(nodes, edges)


def _room(room: PlanRoom, stock: Stock, depth: int, links: int) -> Node:
    title = f"the room '{room.name}'"
    parts = [stock.shapes[name] for name in room.shapes]
    parts += stock.named(room.pieces, title) if room.pieces else []
    parts = list(dict.fromkeys(parts)) or stock.ordinary(depth, links)
    if not parts:
        raise GenerationError(f"The set has no ordinary piece for {title}. Name its 'pieces'.")
    roomy = [part for part in parts if stock.most_doors(part) >= links]
    if not roomy:
        best = max(parts, key=stock.most_doors)
        raise GenerationError(
            f"The room '{room.name}' has {links} links, but none of its pieces has that many "
            f"doors: '{best.piece.name}' has most, with {stock.most_doors(best)}. Remove a link, "
            "allow a larger piece, or set 'doors' to free."
        )
    return Node(room.name, title, stock.pool(_by_weight(roomy)))


def _corridor(link: PlanLink, stock: Stock, first: Node, second: Node) -> Node:
    title = f"the corridor on {link.title}"
    words = link.corridor if isinstance(link.corridor, tuple) else ()
    parts = stock.named(words, title) if words else stock.corridors()
    parts = [part for part in parts if stock.most_doors(part) > 1]
    if not parts:
        raise GenerationError(
            f"There is no piece for {title}. Add one of the kind 'corridor' with two doors."
        )
    fitting = [
        part
        for part in parts
        if all(stock.pool([part]).mates & room.pool.sorts for room in (first, second))
    ]
    if not fitting:
        raise GenerationError(
            f"No corridor has a door type in common with both '{first.name}' and '{second.name}'. "
            f"'{first.name}' has {_doors(first.pool)}; '{second.name}' has {_doors(second.pool)}; "
            f"the corridors have {_doors(stock.pool(parts))}."
        )
    return Node("", title, stock.pool(_by_weight(fitting)))


def _by_weight(parts: list[Part]) -> list[Part]:
    """A piece of weight 0 is used only where nothing else is allowed."""
    return [part for part in parts if part.piece.weight] or parts


def _check_counts(nodes: list[Node]) -> None:
    for pool in dict.fromkeys(node.pool for node in nodes):
        pieces = {forms[0].piece: forms[0].piece.most_count for forms in pool.pieces}
        if None not in pieces.values():
            most = sum(count or 0 for count in pieces.values())
            rooms = [n.name for n in nodes if all(f[0].piece in pieces for f in n.pool.pieces)]
            if len(rooms) > most:
                raise GenerationError(
                    f"Only {listed(piece.name for piece in pieces)} can be {listed(rooms)}, but "
                    f"'most_count' allows {most} in all. Raise it, or allow other pieces."
                )


def _no_common_door(first: Node, second: Node) -> GenerationError:
    return GenerationError(
        f"The rooms '{first.name}' and '{second.name}' are linked, but share no door type. "
        f"'{first.name}' has {_doors(first.pool)}; '{second.name}' has {_doors(second.pool)}. "
        "Doors meet if they face each other and have the same width and type."
    )


def _doors(pool: Pool) -> str:
    facings: dict[tuple[int, str], set[str]] = {}
    for run in (run for form in pool.forms for run in form.runs):
        facings.setdefault((run.width, run.port.profile.type), set()).add(run.port.profile.facing)
    return ", and ".join(
        f"doors {width} wide"
        + (f" of type '{door_type}'" if door_type else "")
        + (f" that face {' or '.join(sorted(ways))}" if len(ways) < 4 else "")
        for (width, door_type), ways in sorted(facings.items())
    )
