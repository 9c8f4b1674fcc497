"""Any result in characters."""

import functools

from levelmill.model.crowd import Crowd
from levelmill.model.errors import RecipeError
from levelmill.model.level import Level
from levelmill.model.result import Result
from levelmill.model.run_map import RunMap
from levelmill.model.tasks import TaskBoard
from levelmill.preview.crowd_text import list_crowd
from levelmill.preview.labels import encodable
from levelmill.preview.level_text import draw_level_text
from levelmill.preview.run_text import draw_run_text


@functools.singledispatch
def draw_text(result: Result, *, encoding: str = "utf-8", columns: int | None = None) -> str:
    """A drawing that `encoding` can hold. It is squeezed if it would be wider than `columns`."""
    raise RecipeError(f"A {result.type} can't be drawn as text. Save it as .json.")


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
