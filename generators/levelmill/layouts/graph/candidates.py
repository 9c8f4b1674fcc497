"""Gives each of a plan's rooms and corridors its pieces, or says why it can have none."""

from collections import Counter

from levelmill.content.plans import PlanLink, PlanRoom, RoomPlan
from levelmill.layouts.graph.network import Edge, Network, Node
from levelmill.layouts.graph.pools import Pool
from levelmill.layouts.graph.stock import Stock
from levelmill.layouts.prefabs.kit import Part
from levelmill.model.errors import GenerationError, listed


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
