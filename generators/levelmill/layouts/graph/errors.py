"""Explains a search that failed: the loop or the room that stopped it most often."""

from collections import Counter

from levelmill.layouts.graph.chain_order import Task
from levelmill.layouts.graph.network import Network
from levelmill.model.errors import listed

_MOST_ROOMS_NAMED = 30


def explain(network: Network, failures: Counter[Task], most_placed: int) -> str:
    causes: Counter[tuple[int, ...]] = Counter()
    for task, count in failures.items():
        causes[_loop_of(network, task) if len(task.anchors) > 1 else task.anchors] += count
    cause, count = causes.most_common(1)[0]
    whole = "rooms and corridors" if network.nodes[-1].is_corridor else "rooms"
    progress = f"At best {most_placed} of {len(network.nodes)} {whole} were placed."
    share = f"{count:,} of {failures.total():,} setbacks"
    names = [name for node in cause if (name := network.nodes[node].name)]
    if len(cause) > 1:
        loop = " - ".join(f"'{name}'" for name in [*names, names[0]][:_MOST_ROOMS_NAMED])
        return (
            f"The loop {loop}{' - ...' * (len(names) >= _MOST_ROOMS_NAMED)} would not close "
            f"({share}). {progress} Add a room or a corridor to it, allow its rooms more shapes "
            "or free doors, or raise 'effort'."
        )
    left_out = {task.nodes[-1]: None for task, _ in failures.most_common() if task.anchors == cause}
    return (
        f"There was no space beside the room '{names[0]}' for "
        f"{listed(network.nodes[node].name for node in left_out)} ({share}). {progress} Move a "
        "link to another room, use corridors, allow it a larger shape or its neighbours smaller "
        "ones, or raise 'effort'."
    )


def _loop_of(network: Network, task: Task) -> tuple[int, ...]:
    """The chain and the shortest way back, spelt alike from wherever the search came to it."""
    first, last = task.anchors
    steps = network.reach([first], lambda node: node not in task.nodes)
    back = [last]
    while back[-1] != first:
        back.append(min(network.neighbours[back[-1]], key=lambda node: steps.get(node, len(steps))))
    loop = [*task.nodes, *back]
    start = loop.index(min(loop))
    loop = loop[start:] + loop[:start]
    return min(tuple(loop), (loop[0], *loop[:0:-1]))
