"""Any result in characters."""

import functools
from typing import cast

from levelmill.content.parts import SKIN
from levelmill.model.crowd import Crowd
from levelmill.model.errors import RecipeError, shorten
from levelmill.model.level import Level
from levelmill.model.result import Result
from levelmill.model.run_map import RunMap
from levelmill.model.tasks import TaskBoard
from levelmill.preview.labels import encodable, readable
from levelmill.preview.level_text import draw_level_text
from levelmill.preview.run_text import draw_run_text


@functools.singledispatch
def draw_text(
    result: Result | list[Result], *, encoding: str = "utf-8", columns: int | None = None
) -> str:
    """A drawing that `encoding` can hold. It is squeezed if it would be wider than `columns`."""
    raise RecipeError(f"A {cast(Result, result).type} can't be drawn as text. Save it as .json.")


@draw_text.register
def _draw_crowd(crowd: Crowd, *, encoding: str = "utf-8", columns: int | None = None) -> str:
    return encodable(list_crowd(crowd), encoding)


@draw_text.register
def _draw_run(run: RunMap, *, encoding: str = "utf-8", columns: int | None = None) -> str:
    return encodable(draw_run_text(run, columns), encoding)


@draw_text.register
def _draw_board(board: TaskBoard, *, encoding: str = "utf-8", columns: int | None = None) -> str:
    lines = [f"{'*' * task.stars:5} {task.reward:>6}  {task.text}" for task in board.tasks]
    title = f"{board.recipe}, seed {board.seed}: for {board.city.recipe}, seed {board.city.seed}"
    return encodable("\n".join([title, "", "stars reward  task", *lines]) + "\n", encoding)


@draw_text.register
def _draw_level(level: Level, *, encoding: str = "utf-8", columns: int | None = None) -> str:
    return draw_level_text(level, encoding, columns)


@draw_text.register(list)
def _draw_storeys(
    storeys: list[Result], *, encoding: str = "utf-8", columns: int | None = None
) -> str:
    return "\n".join(draw_text(each, encoding=encoding, columns=columns) for each in storeys)


def list_crowd(crowd: Crowd) -> str:
    slots = list({slot: None for look in crowd.actors for slot in look.parts})
    slots += [SKIN] if any(look.skin for look in crowd.actors) else []
    rows = [["#", *(slot.upper() for slot in slots)]] if crowd.actors else []
    for index, look in enumerate(crowd.actors):
        worn = {**look.parts, SKIN: look.skin}
        rows.append([str(index), *(worn.get(slot, "") for slot in slots)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [readable("  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]
    return "\n".join([*lines, "", crowd_caption(crowd, len(crowd.actors)), ""])


def crowd_caption(crowd: Crowd, shown: int) -> str:
    count = len(crowd.actors)
    people = f"{count:,} {'person' if count == 1 else 'people'}"
    first = f"the first {shown:,} of " if shown < count else ""
    seed = "".join(filter(str.isprintable, shorten(crowd.seed, 40)))
    return f"{crowd.recipe}, seed {seed}, {first}{people} from {crowd.combinations:,} valid looks"
