"""Turns columns into joined nodes, and chooses which of them are events."""

from itertools import pairwise

from levelmill.layouts.run.acts import Act
from levelmill.layouts.run.columns import ColumnRules, MapColumn, edges
from levelmill.model.rng import Rng
from levelmill.model.run_map import NodeKind, RunNode


def joined_nodes(
    acts: list[list[MapColumn]], rules: ColumnRules, diagonals: float, rng: Rng
) -> list[RunNode]:
    nodes = [RunNode(0, 0, 0, 0, "start")]
    placed: list[tuple[MapColumn, list[RunNode]]] = []
    for act, columns in enumerate(acts):
        for column in columns:
            for row in range(column.size):
                kind: NodeKind = "shop" if column.shops >> row & 1 else "combat"
                nodes.append(RunNode(len(nodes), act, len(placed) + 1, row, kind))
            placed.append((column, nodes[-column.size :]))
    for (left, sources), (right, targets) in pairwise(placed):
        for row, target in edges(left, right, rules, diagonals, rng):
            sources[row].next.append(targets[target].id)
    nodes[0].next = [node.id for node in placed[0][1]]
    for node in placed[-1][1]:
        node.next = [len(nodes)]
    return [*nodes, RunNode(len(nodes), len(acts) - 1, len(placed) + 1, 0, "end")]


def place_events(nodes: list[RunNode], acts: tuple[Act, ...], rng: Rng) -> None:
    """Events go to the columns with the least variety, and a run opens with a fight if it can."""
    peaceful = [0] * nodes[-1].move
    peaceful[1] = len(nodes)
    for shop in (node for node in nodes if node.kind == "shop"):
        peaceful[shop.move] += 1
    for index, act in enumerate(acts):
        free = [node for node in nodes if node.act == index and node.kind == "combat"]
        for _ in range(rng.between(act.events.min, min(act.events.max, len(free)))):
            counts = [peaceful[node.move] for node in free]
            fewest = min(counts)
            node = free.pop(rng.choice([at for at, count in enumerate(counts) if count == fewest]))
            node.kind = "event"
            peaceful[node.move] += 1
