"""Explains why a plan fails: it is disconnected or not planar, or a loop or room won't fit."""

from collections import Counter

from levelmill.content.plans import RoomPlan
from levelmill.layouts.graph.chain_order import Chain
from levelmill.layouts.graph.planarity import tangle_in
from levelmill.layouts.graph.room_graph import RoomGraph
from levelmill.model.errors import GenerationError, listed

_MAX_ROOMS_NAMED = 30
_MAX_LINKS_NAMED = 20


def explain(graph: RoomGraph, failures: Counter[Chain], max_placed: int) -> str:
    causes: Counter[tuple[int, ...]] = Counter()
    for chain, count in failures.items():
        causes[_loop_of(graph, chain) if len(chain.anchors) > 1 else chain.anchors] += count
    cause, count = causes.most_common(1)[0]
    whole = "rooms and corridors" if graph.nodes[-1].is_corridor else "rooms"
    progress = f"At best {max_placed} of {len(graph.nodes)} {whole} were placed."
    share = f"{count:,} of {failures.total():,} setbacks"
    names = [name for node in cause if (name := graph.nodes[node].name)]
    if len(cause) > 1:
        loop = " - ".join(f"'{name}'" for name in [*names, names[0]][:_MAX_ROOMS_NAMED])
        return (
            f"The loop {loop}{' - ...' * (len(names) >= _MAX_ROOMS_NAMED)} would not close "
            f"({share}). {progress} Add a room or a corridor to it, allow its rooms more shapes "
            "or free doors, or raise 'effort'."
        )
    left_out = {
        chain.nodes[-1]: None for chain, _ in failures.most_common() if chain.anchors == cause
    }
    return (
        f"There was no space beside the room '{names[0]}' for "
        f"{listed(graph.nodes[node].name for node in left_out)} ({share}). {progress} Move a "
        "link to another room, use corridors, allow it a larger shape or its neighbours smaller "
        "ones, or raise 'effort'."
    )


def _loop_of(graph: RoomGraph, chain: Chain) -> tuple[int, ...]:
    """The chain and the shortest way back, spelt alike from wherever the search came to it."""
    first, last = chain.anchors
    steps = graph.reach([first], lambda node: node not in chain.nodes)
    back = [last]
    while back[-1] != first:
        back.append(min(graph.neighbours[back[-1]], key=lambda node: steps.get(node, len(steps))))
    loop = [*chain.nodes, *back]
    start = loop.index(min(loop))
    loop = loop[start:] + loop[:start]
    return min(tuple(loop), (loop[0], *loop[:0:-1]))


def check_shape(plan: RoomPlan) -> None:
    depths = plan.depths()
    if apart := [room.name for room in plan.rooms if room.name not in depths]:
        raise GenerationError(
            f"The plan isn't connected: no links lead from '{plan.start_name}' to "
            f"{listed(apart)}. Add a link."
        )
    names = [room.name for room in plan.rooms]
    number = {name: index for index, name in enumerate(names)}
    if tangle := tangle_in([(number[a], number[b]) for a, b in (k.rooms for k in plan.links)]):
        links = Counter(node for edge in tangle for node in edge)
        forks = [names[node] for node in sorted(links) if links[node] > 2]
        named = ", ".join(f"'{names[a]}'-'{names[b]}'" for a, b in tangle[:_MAX_LINKS_NAMED])
        raise GenerationError(
            f"The plan isn't planar: however it is drawn, two of the ways between {listed(forks)} "
            f"cross. Remove one of these links: {named}"
            + (", ..." if len(tangle) > _MAX_LINKS_NAMED else ".")
        )
