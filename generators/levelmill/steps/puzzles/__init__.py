"""Sets puzzles: a shrine that holds a reward, and the parts that open it."""

from typing import Annotated, Any

from levelmill.content.perils import PARTS, Puzzle, allowed, kind_of, not_omitted, read_puzzles
from levelmill.content.treasures import read_treasures, treasure_of
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, about, step
from levelmill.model.level import Level
from levelmill.model.records import Item
from levelmill.model.rng import Rng
from levelmill.steps.place.putting import put
from levelmill.steps.puzzles.placement import PuzzlePlacer, PuzzleSlots
from levelmill.steps.slot_picker import SiteParams, SlotPicker, place_rows

_UNFIT_ROOMS = ("shop", "boss", "corridor", "end_cap")


class PuzzlesParams(SiteParams):
    avoid: Annotated[tuple[str, ...], about("The room kinds or tags to keep out of.")] = (
        _UNFIT_ROOMS
    )
    treasures: Annotated[
        tuple[str, ...],
        about("The items or categories that rewards hold; empty for the most valuable."),
    ] = ()
    items_table: Annotated[ContentFile | None, about("Your own table of items.")] = None

    def __post_init__(self) -> None:
        allowed(read_puzzles(self.table), self.kinds)
        read_treasures(self.items_table, self.treasures)


@step(version=1)
def puzzles(level: Level, params: PuzzlesParams, job: Job) -> None:
    """Sets puzzles of levers or braziers, each of which can be solved and pays a reward."""
    wanted = allowed(read_puzzles(params.table), params.kinds)
    rows = not_omitted(wanted, job.omissions)
    if wanted and not rows:
        return
    treasures = read_treasures(params.items_table, params.treasures)
    sites = SlotPicker(level, params.avoid, job)
    placer = PuzzlePlacer(level, sites)

    def set_up(row: Puzzle) -> bool:
        if arrangement := placer.arrange(row):
            reward = [treasure_of(job.rng.choice(treasures), job.rng) for _ in range(row.rewards)]
            _add(level, row, arrangement, reward, job.rng)
        return arrangement is not None

    place_rows("puzzles", rows, params, job, set_up)
    sites.record_used()


def _add(level: Level, row: Puzzle, arrangement: PuzzleSlots, reward: list[Item], rng: Rng) -> None:
    shrine_slot, part_slots, blocks = arrangement
    [part_name], draw_state = PARTS[row.mechanism], _MECHANISMS[row.mechanism]
    shrine = put(level, shrine_slot, kind_of("puzzle", row.mechanism, row), blocks, items=reward)
    shrine.gives = [f"puzzle_{shrine.id}"]
    kind = kind_of("puzzle", part_name, row)
    parts = [
        put(level, slot, kind, blocks, data={"puzzle": shrine.id, "part": number})
        for number, slot in enumerate(part_slots)
    ]
    shrine.data = {
        "name": row.name,
        "parts": [part.id for part in parts],
        **draw_state(row.parts, rng),
    }


def _levers(count: int, rng: Rng) -> dict[str, Any]:
    """Never from left to right, which a player would try without the clue."""
    order = rng.shuffled(range(count))
    return {"solution": order[::-1] if order == sorted(order) else order}


def _braziers(count: int, rng: Rng) -> dict[str, Any]:
    """Played backward from all lit. A move undoes itself, so the same moves solve it."""
    too_easy = [_lit_after(count, [])] + [_lit_after(count, [move]) for move in range(count)]
    plays = ([part for part in range(count) if bits >> part & 1] for bits in range(1 << count))
    solution = rng.choice([moves for moves in plays if _lit_after(count, moves) not in too_easy])
    return {"solution": solution, "lit": _lit_after(count, solution)}


def _lit_after(count: int, moves: list[int]) -> list[bool]:
    return [sum(abs(move - part) <= 1 for move in moves) % 2 == 0 for part in range(count)]


# By mechanism: what draws its opening state and `solution`.
_MECHANISMS = {"levers": _levers, "braziers": _braziers}
