"""The prefabs that each of a plan's rooms and corridors may use, or why it has none."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from levelmill.content.plans import Names, PlanLink, PlanRoom, PlanShape, RoomPlan
from levelmill.content.table.columns import name_of
from levelmill.layouts.graph.free_doors import with_free_doors
from levelmill.layouts.graph.outlines import PLAN, corridor_shapes, piece_of
from levelmill.layouts.graph.room_graph import Edge, Node, RoomGraph
from levelmill.layouts.graph.templates import Candidates, RoomTemplate
from levelmill.layouts.prefabs.library import Prefab, PrefabLibrary
from levelmill.layouts.prefabs.params import words_of
from levelmill.model.errors import ContentError, GenerationError, listed, unknown_name
from levelmill.model.pieces import CORRIDOR, END_CAP, SPAWN, Piece, PieceSet


class SourceOptions(NamedTuple):
    shapes: tuple[tuple[str, PlanShape], ...]
    rotate: bool
    mirror: bool
    piece_set: PieceSet  # an empty one where the plan's shapes are all that it uses
    free_doors: bool  # whether the set's pieces take doors anywhere along their walls
    corridors: bool


class CandidateSource:
    """All that a plan can draw on: its own shapes, and the set's prefabs."""

    def __init__(self, options: SourceOptions) -> None:
        rules = options.piece_set
        shapes = dict(options.shapes)
        if options.corridors and not any(name_of(s.kind) == CORRIDOR for s in shapes.values()):
            for shape in list(shapes.values()):
                shapes = corridor_shapes(shape) | shapes
        widths = {}
        for name, shape in shapes.items():
            is_own = (name, shape) in options.shapes
            rotate, mirror = options.rotate or not is_own, options.mirror or not is_own
            widths[piece_of(name, shape, rotate=rotate, mirror=mirror)] = shape.door_width
        usual = _usual_door_width(rules)

        def add_doors(piece: Piece) -> Piece:
            is_free = options.free_doors and piece.origin != PLAN
            return (
                with_free_doors(piece, rules, max(usual, rules.min_door_width))
                if is_free
                else piece
            )

        self.library = PrefabLibrary(replace(rules, pieces=(*rules.pieces, *widths)), add_doors)
        self.shapes = {p.piece.name: p for p in self.library.prefabs if p.piece in widths}
        self.painted = [prefab for prefab in self.library.prefabs if prefab.piece not in widths]
        self._widths = {prefab: widths.get(prefab.piece, usual) for prefab in self.library.prefabs}
        self._templates: dict[Prefab, list[RoomTemplate]] = {}
        self._candidates: dict[tuple[Prefab, ...], Candidates] = {}

    def templates(self, prefab: Prefab) -> list[RoomTemplate]:
        if prefab not in self._templates:
            rules, width = (
                self.library.rules,
                max(self._widths[prefab], self.library.rules.min_door_width),
            )
            self._templates[prefab] = [
                RoomTemplate(prefab, v, rules, width) for v in prefab.variants
            ]
        return self._templates[prefab]

    def max_doors(self, prefab: Prefab) -> int:
        return self.templates(prefab)[0].max_doors

    def candidates(self, prefabs: list[Prefab]) -> Candidates:
        if (key := tuple(prefabs)) not in self._candidates:
            self._candidates[key] = Candidates([self.templates(prefab) for prefab in prefabs])
        return self._candidates[key]

    def named(self, words: Names, title: str) -> list[Prefab]:
        """The pieces and shapes that have one of these as their name, kind or tag."""
        prefabs = [prefab for prefab in self.library.prefabs if prefab.piece.kind != END_CAP]
        known = {word for prefab in prefabs for word in words_of(prefab.piece)}
        for word in words:
            if name_of(word) not in known:
                problem = unknown_name("piece, kind or tag", word, known)
                raise ContentError(f"In {title}: {problem}")
        return [p for p in prefabs if not words_of(p.piece).isdisjoint(map(name_of, words))]

    def ordinary(self, depth: int, links: int) -> list[Prefab]:
        """For a room that names nothing: no special room, but a spawn room at the start."""
        prefabs = self.painted or list(self.shapes.values())
        spawns = [prefab for prefab in prefabs if prefab.piece.kind == SPAWN]
        if depth == 0 and (spawns := [p for p in spawns if self.max_doors(p) >= links]):
            return spawns
        rooms = [p for p in prefabs if p.piece.kind not in (SPAWN, CORRIDOR, END_CAP)]
        plain = [prefab for prefab in rooms if prefab.piece.weight and not prefab.is_required]
        return [p for p in plain if p.min_depth <= depth <= p.max_depth] or plain or rooms

    def corridors(self) -> list[Prefab]:
        return [prefab for prefab in self.library.prefabs if prefab.piece.kind == CORRIDOR]


source_for = lru_cache(maxsize=8)(CandidateSource)


def _usual_door_width(rules: PieceSet) -> int:
    if rules.mating == "overlap":
        return rules.least_overlap
    widths = Counter(each.width for piece in rules.pieces for each in piece.connectors)
    return max(widths, key=widths.__getitem__, default=1)


def has_corridor(plan: RoomPlan, link: PlanLink) -> bool:
    return plan.corridors if link.corridor is None else bool(link.corridor)


def graph_of(plan: RoomPlan, source: CandidateSource) -> RoomGraph:
    """The rooms come first, in the plan's order. Each link is one edge, or two in a row."""
    links = Counter(name for link in plan.links for name in link.rooms)
    depths = plan.depths()
    nodes = [_room(room, source, depths[room.name], links[room.name]) for room in plan.rooms]
    _check_counts(nodes)
    number = {room.name: index for index, room in enumerate(plan.rooms)}
    edges: list[Edge] = []
    for link in plan.links:
        first, second = (number[name] for name in link.rooms)
        if has_corridor(plan, link):
            edges += [(first, len(nodes)), (len(nodes), second)]
            nodes.append(_corridor(link, source, nodes[first], nodes[second]))
        elif nodes[first].candidates.mate_keys.isdisjoint(nodes[second].candidates.keys):
            raise _no_common_door(nodes[first], nodes[second])
        else:
            edges.append((first, second))
    return RoomGraph(nodes, edges)


def _room(room: PlanRoom, source: CandidateSource, depth: int, links: int) -> Node:
    title = f"the room '{room.name}'"
    prefabs = [source.shapes[name] for name in room.shapes]
    prefabs += source.named(room.pieces, title) if room.pieces else []
    prefabs = list(dict.fromkeys(prefabs)) or source.ordinary(depth, links)
    if not prefabs:
        raise GenerationError(f"The set has no ordinary piece for {title}. Name its 'pieces'.")
    roomy = [prefab for prefab in prefabs if source.max_doors(prefab) >= links]
    if not roomy:
        best = max(prefabs, key=source.max_doors)
        raise GenerationError(
            f"The room '{room.name}' has {links} links, but none of its pieces has that many "
            f"doors: '{best.piece.name}' has most, with {source.max_doors(best)}. Remove a link, "
            "allow a larger piece, or set 'doors' to free."
        )
    return Node(room.name, title, source.candidates(_by_weight(roomy)))


def _corridor(link: PlanLink, source: CandidateSource, first: Node, second: Node) -> Node:
    title = f"the corridor on {link.title}"
    words = link.corridor if isinstance(link.corridor, tuple) else ()
    prefabs = source.named(words, title) if words else source.corridors()
    prefabs = [prefab for prefab in prefabs if source.max_doors(prefab) > 1]
    if not prefabs:
        raise GenerationError(
            f"There is no piece for {title}. Add one of the kind 'corridor' with two doors."
        )
    fitting = [
        prefab
        for prefab in prefabs
        if all(
            source.candidates([prefab]).mate_keys & room.candidates.keys for room in (first, second)
        )
    ]
    if not fitting:
        raise GenerationError(
            f"No corridor has a door type in common with both '{first.name}' and '{second.name}'. "
            f"'{first.name}' has {_doors(first.candidates)}; "
            f"'{second.name}' has {_doors(second.candidates)}; "
            f"the corridors have {_doors(source.candidates(prefabs))}."
        )
    return Node("", title, source.candidates(_by_weight(fitting)))


def _by_weight(prefabs: list[Prefab]) -> list[Prefab]:
    """A piece of weight 0 is used only where nothing else is allowed."""
    return [prefab for prefab in prefabs if prefab.piece.weight] or prefabs


def _check_counts(nodes: list[Node]) -> None:
    for candidates in dict.fromkeys(node.candidates for node in nodes):
        pieces = {each.piece: each.piece.most_count for each in candidates.templates}
        if None not in pieces.values():
            max_count = sum(count or 0 for count in pieces.values())
            rooms = [
                n.name for n in nodes if all(f[0].piece in pieces for f in n.candidates.pieces)
            ]
            if len(rooms) > max_count:
                raise GenerationError(
                    f"Only {listed(piece.name for piece in pieces)} can be {listed(rooms)}, but "
                    f"'most_count' allows {max_count} in all. Raise it, or allow other pieces."
                )


def _no_common_door(first: Node, second: Node) -> GenerationError:
    return GenerationError(
        f"The rooms '{first.name}' and '{second.name}' are linked, but share no door type. "
        f"'{first.name}' has {_doors(first.candidates)}; "
        f"'{second.name}' has {_doors(second.candidates)}. "
        "Doors meet if they face each other and have the same width and type."
    )


def _doors(candidates: Candidates) -> str:
    facings: dict[tuple[int, str], set[str]] = {}
    for run in (run for template in candidates.templates for run in template.runs):
        facings.setdefault((run.width, run.port.profile.type), set()).add(run.port.profile.facing)
    return ", and ".join(
        f"doors {width} wide"
        + (f" of type '{door_type}'" if door_type else "")
        + (f" that face {' or '.join(sorted(ways))}" if len(ways) < 4 else "")
        for (width, door_type), ways in sorted(facings.items())
    )
