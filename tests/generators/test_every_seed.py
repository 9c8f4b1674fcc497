"""A request works on every seed, or is refused on every seed by name."""

import re

import pytest

from levelmill import (
    LAYOUTS,
    STEPS,
    GenerationError,
    Job,
    Level,
    LevelmillError,
    LevelRef,
    LimitError,
    NamedStep,
    Pins,
    Recipe,
    Rect,
    UnplayableError,
    generate,
    generate_level,
    layout,
    step,
)
from levelmill.recipes.runner import generate_stages
from tests.support.platformer_checker import check_platformer

GAME = ("furnish", "loot", "locks", "puzzles", "traps")


def recipe_of(name, *steps):
    return Recipe(name, LAYOUTS[name], [STEPS.get(each, each) for each in steps])


def walls(level):
    return level.walkable.tobytes()


def count(level, kind):
    return sum(thing.kind.startswith(kind) for thing in level.objects)


def traps(level):
    return sum("hurts" in thing.data for thing in level.objects)


def hall(job):
    level = Level(9, 5)
    level.add_room("hall", Rect(1, 1, 7, 3))
    level.layer("ground").paint(level.walkable, "floor")
    level.start, level.exit = (1, 1), (7, 3)
    level.data["luck"] = job.rng.below(10**9)
    return level


@pytest.mark.parametrize(
    ("recipe", "seed", "params", "holds"),
    [
        (
            recipe_of("dungeon", "scatter"),
            4,
            {"scatter.name": "coin", "scatter.rooms": "library"},
            lambda level: count(level, "coin") == 5,
        ),
        (
            recipe_of("dungeon", "puzzles"),
            10,
            {"rooms": 8, "puzzles.count": 3},
            lambda level: sum("solution" in thing.data for thing in level.objects) == 3,
        ),
        (
            "house",
            59,
            {"residents.rooms": "study", "residents.count": 1},
            lambda level: [level.rooms[actor.room].kind for actor in level.actors] == ["study"],
        ),
        ("city", 30, {"shops": 9}, lambda town: sum(b.kind == "shop" for b in town.buildings) == 9),
        (
            "station",
            7,
            {"locks.chain": 9},
            lambda level: sum(lock.role == "progress" for lock in level.locks) == 9,
        ),
        ("depths", 8, {"rooms": 4}, lambda level: count(level, "vent") > 0),
        (recipe_of("maze", "traps"), 0, {}, lambda level: traps(level) == 4),
        (recipe_of("house", *GAME), 4, {}, lambda level: traps(level) == 4),
        (recipe_of("citadel", "furnish"), 2, {}, lambda level: count(level, "bookshelf") > 0),
        (recipe_of("dungeon", "furnish"), 3, {}, lambda level: len(level.objects) > 200),
        (
            "house",
            47,
            {"width": 20, "height": 14, "extra_doors": 3},
            lambda level: len(level.doors) == len(level.rooms) + 3,
        ),
    ],
)
def test_a_seed_whose_own_try_fails_gets_what_was_asked(recipe, seed, params, holds):
    level = generate_level(recipe, seed, params)
    assert holds(level)
    assert not any("shares its level" in warning for warning in level.warnings)


def test_a_painted_library_needs_no_further_bookshelf_where_none_fits():
    bare, furnished = (generate_level(recipe_of("citadel", *s), 2) for s in ((), ["furnish"]))
    assert walls(furnished) == walls(bare)
    assert furnished.objects[: len(bare.objects)] == bare.objects


def test_what_a_room_holds_counts_towards_required_objects_that_do_not_all_fit(tmp_path):
    @layout(gives="rooms")
    def cellar(job: Job) -> Level:
        level = hall(job)
        for x in range(2, 8):
            level.add_object("barrel", (x, 1), blocks=True)
        return level

    furniture = tmp_path / "furniture.csv"
    furniture.write_text("room,object,place,least_count\nany,barrel,anywhere,8\n")
    recipe = Recipe("cellar", cellar, [STEPS["furnish"]])
    level = generate_level(recipe, 0, {"furnish.furniture_table": furniture, "furnish.density": 0})
    assert count(level, "barrel") == 8


def test_a_board_stays_with_its_city_and_says_that_another_may_do():
    params = {"count": 10, "most_items": 2, "kinds": "valuable"}
    with pytest.raises(GenerationError, match=r"This city lacks the goods.*larger city\.$"):
        generate("tasks", 33, params)


@pytest.mark.parametrize("name", ["house", "city", "maze", "cave", "citadel"])
@pytest.mark.parametrize("side", ["width", "height"])
def test_a_size_over_the_limit_is_refused_by_its_parameter(name, side):
    with pytest.raises(LimitError, match=f"'{side}'"):
        generate(name, 0, {side: 9_999_999})


def test_a_limit_in_a_users_layout_names_the_parameter_that_was_raised():
    @layout
    def field(job: Job, across: int = 9, down: int = 9) -> Level:
        return Level(across, down)

    with pytest.raises(LimitError, match=r"Lower 'across'\.$"):
        generate(Recipe("field", field), 0, {"across": 9_999_999})


def lucky(one_in):
    @layout
    def rare(job: Job) -> Level:
        level = hall(job)
        if level.data["luck"] % one_in:
            raise GenerationError("'one_in' is too high.")
        return level

    return Recipe("rare", rare)


def test_a_request_that_few_layouts_meet_gives_each_seed_its_own_level():
    levels = [generate_level(lucky(50), seed) for seed in range(12)]
    assert len({level.data["luck"] for level in levels}) == 12


def test_a_request_on_the_edge_is_no_lottery(seeds):
    """With any fixed number of tries, some of these would work on about half of the seeds."""
    verdicts = set()
    for one_in in (150, 300, 600, 1200):
        outcomes = {bool(refusal(lucky(one_in), seed, {})) for seed in seeds(3, 8)}
        assert len(outcomes) == 1, one_in
        verdicts |= outcomes
    assert verdicts == {True, False}


def test_a_seed_with_no_layout_of_its_own_shares_one_and_says_so():
    tried = []

    @layout
    def unique(job: Job) -> Level:
        level = hall(job)
        tried.append(level.data["luck"])
        if len(tried) < 2 or level.data["luck"] != tried[1]:  # the first reference layout
            raise GenerationError("No.")
        return level

    *_, (_, level) = stages = generate_stages(Recipe("unique", unique), 0)
    assert [stage.name for stage in stages] == ["unique"]
    assert level.data["luck"] == tried[1]
    assert "shares its level" in level.warnings[0]


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("mission", {"rooms": 3}),
        ("crowd", {"count": 10**15}),
    ],
)
def test_a_failure_that_chance_had_no_part_in_is_not_retried(name, params):
    message = refusal(name, 0, params)
    assert f"'{next(iter(params))}' is" in message
    assert "layouts" not in message


def test_more_locks_than_an_exact_count_of_rooms_are_not_retried():
    with pytest.raises(GenerationError, match=r"Lower them, or add rooms\.$"):
        generate("station", 0, {"rooms": 8, "locks.chain": 7})


def test_a_count_far_out_of_reach_is_refused_after_few_layouts():
    with pytest.raises(GenerationError, match=r"Lower 'count'.*None of 1?\d layouts"):
        generate("house", 0, {"residents.count": 9999})


def test_a_layout_that_fails_the_proof_is_retried_and_at_last_refused_as_unplayable():
    @layout
    def walled(job: Job, chance: float = 0.7) -> Level:
        level = hall(job)
        level.walkable[:, 4] &= not job.rng.chance(chance)
        return level

    for seed in range(8):
        assert generate_level(Recipe("walled", walled), seed).walkable[1, 4]
    with pytest.raises(UnplayableError, match="can't reach the exit"):
        generate(Recipe("walled", walled), 0, {"chance": 1})


def test_a_refusal_of_a_level_within_a_level_does_not_multiply_the_tries():
    tried = []

    @layout
    def outer(job: Job) -> Level:
        tried.append(job)
        return job.generate(LevelRef("city", job.rng.as_seed(), {"shops": 15}))

    with pytest.raises(GenerationError, match="'shops' is 15"):
        generate(Recipe("outer", outer), 0)
    assert len(tried) <= 4


@step
def coins(level: Level, job: Job) -> None:
    job.run_step("scatter", level, name="coin", count=12)
    job.run_step("scatter", level, name="gem", count=3, rooms="library")


def test_steps_within_a_step_are_retried_and_stay_exact_beside_pinned_rooms():
    recipe = recipe_of("dungeon", NamedStep("coins", coins))
    for seed in (1, 4):
        first = generate_level(recipe, seed)
        room = next(thing.room for thing in first.objects if thing.kind == "coin")
        for roll in range(1, 5):
            pins = {"rolls": {"coins": roll}, "rooms": [{"room": room}]}
            level = generate_level(recipe, seed, pins=pins)
            assert (count(level, "coin"), count(level, "gem")) == (12, 3)
            assert level.objects != first.objects


@pytest.mark.parametrize(
    ("recipe", "rolled"),
    [(recipe_of("maze", "traps"), "traps"), (recipe_of("house", *GAME), "furnish")],
)
def test_a_seed_that_was_retried_can_be_rolled_and_pinned(recipe, rolled, seeds):
    for seed in (4 * each for each in seeds(1, 12)):  # the own tries of 0 and 4 fail
        first = generate_level(recipe, seed)
        pinned = generate_level(recipe, seed, pins=Pins().with_room(0))
        assert [t.cell for t in pinned.objects if t.room == 0] == [
            t.cell for t in first.objects if t.room == 0
        ]
        pins = Pins().with_room(0) if len(first.rooms) > 1 else Pins()
        for _ in range(2):
            pins = pins.rolled(rolled)
            level = generate_level(recipe, seed, pins=pins)
            assert walls(level) == walls(first)
            assert traps(level) == 4


def test_released_pins_keep_their_level_where_a_step_was_never_rolled():
    pins = {"rolls": {"locks": 1, "enemies": 1}, "rooms": [{"room": 0, "rolls": {"locks": 1}}]}
    level = generate_level(recipe_of("dungeon", "locks", "scatter", "enemies"), 0, pins=pins)
    assert level.content_hash().startswith("a574c3e8e063")  # as 0.1.0 made it


def test_the_stages_are_those_of_the_try_that_worked():
    recipe = recipe_of("house", *GAME)
    for pins in (None, {"rolls": {"traps": 1}}):
        stages = generate_stages(recipe, 4, pins=pins)
        assert [stage.name for stage in stages if ":" not in stage.name] == ["house", *GAME]
        assert stages[-1].result.content_hash() == generate(recipe, 4, pins=pins).content_hash()
        assert walls(stages[-len(GAME) - 1].result) == walls(stages[-1].result)


def test_tables_may_name_rooms_and_objects_that_only_some_seeds_have(tmp_path):
    furniture, loot = tmp_path / "furniture.csv", tmp_path / "loot.csv"
    furniture.write_text("room,object\ncrypt|forge|rotunda,chair\n")
    loot.write_text("room,object,item\ncrypt|forge|rotunda,barrel,ruby\n")
    params = {"rooms": 6, "furnish.furniture_table": furniture, "loot.loot_table": loot}
    level = generate_level(recipe_of("dungeon", "furnish", "loot"), 0, params)
    assert not {"crypt", "forge", "rotunda"} <= {room.kind for room in level.rooms}


def test_so_may_those_for_a_users_layout_that_does_not_list_its_kinds(tmp_path):
    @layout(gives="rooms")
    def tomb(job: Job) -> Level:
        level = hall(job)
        level.rooms[0].kind = job.rng.choice(["cell", "throne_room", "ossuary"])
        return level

    furniture = tmp_path / "furniture.csv"
    furniture.write_text("room,object\ncell|throne_room,chair\n")
    recipe = Recipe("tomb", tomb, [STEPS["furnish"], STEPS["scatter"]])
    params = {"furnish.furniture_table": furniture, "scatter.count": 1}
    for seed in range(4):
        level = generate_level(recipe, seed, params | {"scatter.rooms": "throne_room"})
        assert level.rooms[0].kind == "throne_room"
    assert "Did you mean 'ossuary'" in refusal(recipe, 0, params | {"scatter.rooms": "osuary"})


def test_a_town_names_a_building_whose_inside_cannot_be_made(tmp_path):
    folder = tmp_path / "levelmill"
    folder.mkdir()
    (folder / "rooms.csv").write_text("kind,buildings\nroom,home|shop|guild\n")
    (folder / "inside.toml").write_text('layout = "house"\nparams.rooms_table = "rooms.csv"\n')
    town = generate_level("city", 1, {"interior": "inside"}, project=tmp_path)
    assert "can't make the inside of the museum at" in town.warnings[0]


def test_furniture_leaves_room_for_a_wide_player_that_a_later_step_states(tmp_path):
    furniture = tmp_path / "furniture.csv"
    furniture.write_text("room,object,place,most_count\nany,barrel,anywhere,60\n")
    recipe = recipe_of("maze", "furnish", "loot", "route")
    params = {"width": 5, "height": 4, "corridor_width": 3, "route.player_width": 2}
    params |= {"furnish.furniture_table": furniture, "furnish.density": 1}
    level = generate_level(recipe, 0, params)
    assert level.player_width == 2
    assert count(level, "barrel") > 10


def test_every_platformer_can_be_finished_from_everywhere(seeds):
    for seed in seeds(2, 300):
        params = {"direction": ("across", "up", "down")[seed % 3], "difficulty": seed % 5 / 4}
        check_platformer(generate_level("platformer", seed, params).to_dict())


def refusal(recipe, seed, params):
    try:
        generate(recipe, seed, params)
    except LevelmillError as error:
        return error.message
    return ""


SIZES = {
    "house": [{}, {"width": 20, "height": 14}, {"width": 24, "height": 20, "shape": "l"}],
    "maze": [{}, {"width": 8, "height": 6, "corridor_width": 2}],
    "cave": [{}, {"width": 24, "height": 16}],
    "dungeon": [{}, {"rooms": 8}, {"rooms": 40, "loops": False}],
    "citadel": [{}, {"width": 37, "height": 31, "shape": "round"}],
    "graph": [{}, {"corridors": True}],
    "mission": [{}, {"rooms": 14}],
    "example": [{"width": 30, "height": 24}, {}],
    "city": [{}, {"width": 48, "height": 48}],
}
CHAINS = [
    ("furnish", "loot", "residents", "dress"),
    ("scatter", "place", "route", "signs"),
    ("puzzles", "traps", "enemies"),
    ("locks", "signs", "traps"),
    (*GAME, "enemies"),
]


def requests():
    for name, sizes in SIZES.items():
        for steps in CHAINS:
            needs = {need for each in steps for need in STEPS[each].needs} & {"rooms", "doors"}
            for number, params in enumerate(sizes if needs <= LAYOUTS[name].gives else ()):
                marks = [pytest.mark.full] if number else []
                title = f"{name}{number}-{'-'.join(steps)}"
                yield pytest.param(recipe_of(name, *steps), params, id=title, marks=marks)


@pytest.mark.parametrize(("recipe", "params"), list(requests()))
def test_a_request_works_on_every_seed_or_is_refused_on_every_seed_by_name(recipe, params, seeds):
    refusals = {seed: refusal(recipe, seed, params) for seed in seeds(2, 40)}
    if any(refusals.values()):
        names = {key.rpartition(".")[2] for key in recipe.declared}
        for seed, message in refusals.items():
            assert names & set(re.findall(r"'(?:\w+\.)?(\w+)'", message)), (seed, refusals)
