import tracemalloc

import numpy as np
import pytest
from scipy import ndimage

from levelmill import (
    LAYOUTS,
    STEPS,
    GenerationError,
    Job,
    Level,
    Params,
    Recipe,
    Rect,
    UnplayableError,
    generate,
    layout,
    step,
)
from levelmill.model.records import Slot
from tests.support.checker import check_level
from tests.support.checker_perils import (
    check_puzzles,
    check_traps,
    free_cells,
    hurt_cells,
    puzzles_in,
    traps_in,
)

PUZZLES, TRAPS = STEPS["puzzles"], STEPS["traps"]


def hall(height, player_width=1, slots=()):
    @layout()
    def long_hall(params: Params, job: Job) -> Level:
        level = Level(60, height + 2)
        room = level.add_room("hall", Rect(1, 1, 58, height))
        level.layer("ground").paint(level.bounds, "wall")
        level.layer("ground").paint(room.bounds, "floor")
        level.start, level.exit, level.player_width = (1, 1), (58, 1), player_width
        level.slots = [Slot(n, "pit", cell, room=0) for n, cell in enumerate(slots)]
        return level

    return long_hall


@pytest.mark.parametrize("name", ["house", "dungeon", "citadel", "cave", "maze"])
def test_traps_can_be_walked_round_and_puzzles_solved(name, seeds):
    steps = [*[STEPS["furnish"]] * (name == "house"), PUZZLES, TRAPS]
    crowded = {"traps.count": 40, "traps.least_count": 0, "traps.spacing": 0}
    recipe = Recipe("perils", LAYOUTS[name], steps, crowded | {"puzzles.count": 2})
    laid = 0
    for seed in seeds(3, 200):
        view = generate(recipe, seed, {"puzzles.least_count": 1}).to_dict()
        laid += len(traps_in(view))
        assert puzzles_in(view)
        check_level(view)
        check_traps(view)
        check_puzzles(view)
    assert laid


def test_counts_are_exact_and_every_row_appears():
    recipe = Recipe("perils", LAYOUTS["citadel"], [PUZZLES, TRAPS])
    names = set()
    for seed in range(2):
        view = generate(recipe, seed, {"traps.count": 14, "puzzles.count": 6}).to_dict()
        assert len(traps_in(view)) == 14
        assert len({shrine["room"] for shrine in puzzles_in(view)}) == 6
        names |= {thing["data"]["name"] for thing in traps_in(view) + puzzles_in(view)}
    assert len(names) == 8


def test_a_passage_with_no_way_round_gets_no_trap():
    with pytest.raises(GenerationError, match=r"Only 0 of 4 traps fit.*floor to walk around"):
        generate(Recipe("narrow", hall(2), [TRAPS]))


def test_traps_leave_a_way_as_wide_as_the_player():
    def widest_way(player_width):
        recipe = Recipe("wide", hall(5, player_width), [TRAPS])
        view = generate(recipe, 1, {"traps.count": 30, "traps.least_count": 5}).to_dict()
        safe = np.zeros(view["size"], bool)
        safe[tuple(zip(*(free_cells(view) - hurt_cells(view)), strict=True))] = True
        for side in (3, 2, 1):
            parts, _ = ndimage.label(ndimage.binary_erosion(safe, np.ones((side, side))))
            if parts[2, 2] and parts[2, 2] == parts[57, 2]:
                return side
        return 0

    assert [widest_way(width) for width in (1, 2, 3)] == [1, 2, 3]


@pytest.mark.parametrize("perils", [TRAPS, PUZZLES], ids=["traps", "puzzles"])
def test_the_proof_catches_a_later_step_that_spoils_them(perils):
    @step()
    def rubble(level: Level, params: Params, job: Job) -> None:
        thing = level.objects[-1]
        x, y = thing.cell
        if thing.kind.startswith("trap."):
            cells = [(x, row) for row in range(1, 9) if not thing.rect.holds((x, row))]
        else:
            cells = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        for cell in cells:
            level.add_object("rubble", cell, blocks=True)

    params = {"traps.count": 1, "traps.kinds": "spikes"} if perils is TRAPS else {}
    with pytest.raises(UnplayableError, match="after every step that places objects"):
        generate(Recipe("spoilt", hall(8), [perils, rubble]), 1, params)


def test_a_users_trap_goes_into_an_authors_slots(tmp_path):
    table = tmp_path / "traps.csv"
    table.write_text("Trap,Mechanism,Slot,Size,Damage\nSnake Pit,spikes,pit,1,7\n")
    recipe = Recipe("pits", hall(5, slots=[(20, 2), (40, 3)]), [TRAPS])
    view = generate(recipe, 1, {"traps.table": table, "traps.count": 2}).to_dict()
    assert sorted((t["cell"], t["kind"], t["data"]["damage"]) for t in traps_in(view)) == [
        ([20, 2], "trap.spikes.snake_pit", 7),
        ([40, 3], "trap.spikes.snake_pit", 7),
    ]


def test_a_reward_holds_only_the_chosen_treasures():
    params = {"puzzles.treasures": "ruby, money", "puzzles.count": 4, "puzzles.kinds": "hard"}
    view = generate(Recipe("rich", LAYOUTS["cave"], [PUZZLES]), 1, params).to_dict()
    items = [item for shrine in puzzles_in(view) for item in shrine["items"]]
    assert len(items) >= 8
    assert all(item["name"] == "ruby" or item["category"] == "money" for item in items)


def test_traps_take_little_more_memory_than_the_large_cave_that_they_lie_in():
    def peak(*steps):
        tracemalloc.start()
        level = generate(Recipe("large", LAYOUTS["cave"], steps), 0, {"width": 512, "height": 512})
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert bool(level.objects) == bool(steps)
        return most

    assert peak(STEPS["traps"]) < 2 * peak()
