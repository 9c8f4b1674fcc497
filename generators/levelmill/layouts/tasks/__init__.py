"""A task board, made from what a city's buildings really hold."""

import typing
from typing import Annotated, Any

import msgspec

from levelmill.layouts.tasks.inventory import Inventory
from levelmill.layouts.tasks.objectives import possible_tasks, price, text_of
from levelmill.model.errors import GenerationError, ParameterError, unknown_name
from levelmill.model.generator import Job, Params, about, layout
from levelmill.model.records import LevelRef
from levelmill.model.rng import Rng, Seed, seed_text
from levelmill.model.tasks import Task, TaskBoard, TaskKind

KINDS: tuple[TaskKind, ...] = typing.get_args(TaskKind)


class TasksParams(Params):
    count: Annotated[int, about("Exactly how many tasks.", 1, 500)] = 8
    kinds: Annotated[tuple[str, ...], about("The kinds of task, which take turns.")] = KINDS
    most_items: Annotated[int, about("The most items that one task asks for.", 2, 50)] = 5
    pay: Annotated[int, about("The reward for each point of difficulty.", 1, 1_000_000)] = 10
    buildings: Annotated[
        int, about("How many buildings are looked into; more only if these hold too little.", 1)
    ] = 10
    city: Annotated[str, about("The city's recipe.")] = "city"
    city_seed: Annotated[Seed | None, about("The city's seed; by default the board's own.")] = None
    city_params: Annotated[dict[str, Any], about("The city's parameters.")] = msgspec.field(
        default_factory=dict
    )


@layout(version=1)
def tasks(params: TasksParams, job: Job) -> TaskBoard:
    """Things to fetch from a city, all of which can be done together."""
    kinds = job.rng.derive("kinds").shuffled(_checked_kinds(params))
    seed = job.seed if params.city_seed is None else seed_text(params.city_seed)
    city = LevelRef(params.city, seed, params.city_params)
    try:
        return TaskBoard(city, _board(Inventory(job.generate(city), job), kinds, params, job))
    except GenerationError as error:
        raise error.final() from None  # the player is in this city, so no other may stand in


def _board(
    inventory: Inventory, kinds: list[TaskKind], params: TasksParams, job: Job
) -> list[Task]:
    inventory.open_buildings(params.buildings)
    board: list[Task] = []
    while len(board) < params.count:
        kind = kinds[len(board) % len(kinds)]
        if task := _next_task(kind, board, inventory, params, job.rng.derive("task", len(board))):
            board.append(task)
        elif not inventory.open_buildings(params.buildings):
            kinds.remove(kind)
            _give_up_on(kind, kinds, len(board), inventory, job)
    board.sort(key=lambda task: task.difficulty)
    for number, task in enumerate(board):
        task.id = number
    return board


def _checked_kinds(params: TasksParams) -> list[TaskKind]:
    wanted = [kind.casefold() for kind in params.kinds]
    for kind in wanted:
        if kind not in KINDS:
            raise ParameterError(unknown_name("kind of task", kind, KINDS))
    return [kind for kind in KINDS if kind in wanted or not wanted]


def _next_task(
    kind: TaskKind, board: list[Task], inventory: Inventory, params: TasksParams, rng: Rng
) -> Task | None:
    """A task unlike those on the board, with items set aside for it."""
    taken = {_subject(task) for task in board}
    for task in possible_tasks(kind, inventory.free_finds(), params.most_items, rng):
        if _subject(task) not in taken:
            items = inventory.reserve(task)
            task.text = text_of(task)
            task.sources = [each.source for each in items]
            price(task, items, inventory, params.pay)
            return task
    return None


def _subject(task: Task) -> tuple[object, ...]:
    where = task.room_kind, task.object_kind
    return task.item, task.category, *where, task.least_value, task.distinct


def _give_up_on(
    kind: str, others: list[TaskKind], made: int, inventory: Inventory, job: Job
) -> None:
    if not others:
        raise GenerationError(
            f"The city's {inventory.opened} buildings hold {len(inventory.items)} items, "
            f"which are enough for only {made} tasks. {_advice(inventory)}"
        )
    job.warn(f"The city holds too little for another task of kind '{kind}'. Other kinds stand in.")


def _advice(inventory: Inventory) -> str:
    if inventory.items:
        return (
            "This city lacks the goods, and another seed's may not. Lower 'count', allow more "
            "'kinds', or use a larger city."
        )
    if inventory.containers:
        return (
            f"Their {inventory.containers} containers are empty. The interiors need the loot step, "
            "with a table that has rows for those containers."
        )
    return (
        "Their interiors have no containers. They need the furnish step, with tables that place "
        "an object whose 'capacity' is above 0."
    )
