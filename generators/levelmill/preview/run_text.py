"""A run map in characters: the map, then what waits at each node."""

from levelmill.model.errors import shorten
from levelmill.model.run_map import RunMap, RunNode
from levelmill.preview.labels import readable

_LETTERS = {"start": "@", "combat": "x", "shop": "$", "event": "?", "end": ">"}
_KEY = "@ start   x combat   $ shop   ? event   > end"
_LINES_A_ROW = 4
_STEP = 6  # characters from one column to the next


def draw_run_text(run: RunMap, width: int | None = None) -> str:
    """A map that is wider than `width` goes on below, from the column where it was cut."""
    columns = run.columns
    fitting = max(2, ((width or 100) - 5) // _STEP + 1)
    lines: list[str] = []
    for first in range(0, len(columns) - 1, fitting - 1):
        lines += [*_strip(columns[first : first + fitting]), ""]
    listed = (_summary(run, node) for node in run.nodes if node.combat or node.event)
    return "\n".join([*lines, _KEY, "", *listed, "", run_caption(run), ""])


def run_caption(run: RunMap) -> str:
    seed = "".join(filter(str.isprintable, shorten(run.seed, 40)))
    end = run.nodes[-1]
    counts = ("act", end.act + 1), ("move", end.move - 1), ("route", _count_routes(run))
    parts = (f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts)
    return shorten(f"{run.recipe}, seed {seed}, {', '.join(parts)}")


def _count_routes(run: RunMap) -> int:
    onward: dict[int, int] = {}
    for node in reversed(run.nodes):
        onward[node.id] = sum(onward[target] for target in node.next) or 1
    return onward[0]


def _strip(columns: list[list[RunNode]]) -> list[str]:
    tallest = max(map(len, columns))
    spots = {
        node.id: (index * _STEP, (2 * node.row + tallest - len(column)) * _LINES_A_ROW // 2)
        for index, column in enumerate(columns)
        for node in column
    }
    canvas = [[" "] * len(columns) * _STEP for _ in range((tallest - 1) * _LINES_A_ROW + 1)]
    heading = ""
    for index, column in enumerate(columns):
        if not index or column[0].act != columns[index - 1][0].act:
            heading = heading.ljust(index * _STEP) + f"Act {column[0].act + 1}"
        for node in column:
            x, y = spots[node.id]
            for target in node.next:
                if target in spots:
                    _draw_edge(canvas, x, y, spots[target][1])
            label = f"{_LETTERS[node.kind]}{node.id}"
            canvas[y][x : x + len(label)] = label
    return [heading, *("".join(line).rstrip() for line in canvas)]


def _draw_edge(canvas: list[list[str]], x: int, y: int, end: int) -> None:
    drop = abs(end - y)
    if not drop:
        canvas[y][x + 3 : x + 5] = "--"
    for step in range(1, drop):
        across = x + 2 + step * 3 // drop
        canvas[y + step if end > y else y - step][across] = "\\" if end > y else "/"


def _summary(run: RunMap, node: RunNode) -> str:
    line = f"{_LETTERS[node.kind]}{node.id:<3} {run.texts[node.name]}"
    if fight := node.combat:
        army = ", ".join(f"{run.texts[squad.name]} x{squad.count}" for squad in fight.army)
        line += f": {army}; reward {fight.reward}; {fight.level.recipe}"
    return readable(line)
