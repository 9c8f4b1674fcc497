"""A side-view level is proved against the player's own jump."""

import pytest

from levelmill import (
    ContentError,
    Level,
    Lock,
    ParameterError,
    Rect,
    Shape,
    SideView,
    UnplayableError,
    draw_png,
    generate,
    load_level,
    prove,
    save_level,
)
from levelmill.analysis.side_view import navigator_of, survey
from levelmill.importers.declaration.reader import read_declaration
from tests.support.side_view import DEMO_PLAYER, TALL_PLAYER, drawn, random_terrain

JUMP = SideView(jump_height=3, jump_length=4)
LOW = SideView(jump_height=1, jump_length=2)


def fault(level, movement=LOW):
    try:
        prove(drawn(level, movement) if isinstance(level, str) else level)
    except UnplayableError as error:
        return error.message
    return ""


def ledge(movement, height, name=None):
    level = Level(14, height + int(movement.jump_height) + 5)
    level.movement, floor = movement, level.size[1] - 1
    level.walkable[:floor] = True
    if name:
        level.layer("any").paint(Rect(7, floor - height, 3, 1), name)
    else:
        level.walkable[floor - height :, 7:] = False
    level.start, level.exit = (1, floor - 1), (7, floor - 1 - height)
    return level


def gap(movement, width):
    level = Level(width + 12, int(movement.jump_height) + 5)
    level.movement, floor = movement, level.size[1] - 1
    level.walkable[:floor] = level.walkable[:, 6 : 6 + width] = True
    level.start, level.exit = (1, floor - 1), (6 + width, floor - 1)
    return level


@pytest.mark.parametrize("height", [1, 2, 3, 5, 8, 14])
def test_a_jump_in_cells_is_exact(height):
    for length in (1, 2, 3, 4, 6, 9, 16):
        movement = SideView(jump_height=height, jump_length=length)
        assert not fault(ledge(movement, height))
        assert not fault(ledge(movement, height, "platform.wood"))
        assert not fault(gap(movement, length))
        too_far = ledge(movement, height + 1), ledge(movement, height + 1, "platform")
        for level in (*too_far, gap(movement, length + 1)):
            assert "can't reach the exit" in fault(level)
            assert len(survey(level).possible) == 1


def test_a_failure_names_the_place_and_the_cure():
    assert "The ledge at (7, 6) is 4 high, and the jump 3. Lower it" in fault(ledge(JUMP, 4))
    assert "from (5, 6) to (11, 6) is 5 wide, and the jump 4. Narrow" in fault(gap(JUMP, 5))
    low = gap(JUMP, 4)
    low.walkable[:6, 4:12] = False
    assert "The ceiling at (" in fault(low)
    assert "The deadly cells at (2, 1) can't be jumped" in fault("..... S.^.E #####")
    assert not fault("..... ..... ..... S.^.E #####", JUMP)
    assert "No opening leads there" in fault("S.#.E #####")


@pytest.mark.parametrize("height", [4, 5, 9])
def test_a_wall_is_named_by_its_height(height):
    picture = "....... " * 5 + "...#... " * (height - 1) + "S..#..E #######"
    assert f"The ledge at (3, 4) is {height} high" in fault(picture, JUMP)


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        ("S...... ##.##.. ##.##.. ##.##.. ##.##.. #####.E #######", "is 4 high"),
        ("S..E #..#", "The level's top is too low"),
        ("..S.. ===== ....E #####", "set 'drop_through'"),
        ("k.S.### ###.### ###.### ###.D.E #######", "key, which the player can leave behind"),
        (".... S..E", "is in the air, with no floor"),
    ],
)
def test_a_failure_names_its_own_cause(picture, words):
    assert words in fault(picture)


def test_a_ladder_in_a_solid_cell_is_pointed_out():
    level = drawn("E.. #H# S.. ###", LOW)
    level.walkable[1, 1] = False
    assert "The ladder at (1, 1) is solid" in fault(level)


def test_the_margin_is_kept_in_hand():
    careful = SideView(jump_height=3, jump_length=4, margin=1)
    assert not fault(ledge(careful, 2))
    assert not fault(gap(careful, 3))
    assert "margin of 1" in fault(ledge(careful, 3))
    assert "margin of 1" in fault(gap(careful, 4))
    wall = ledge(careful, 3)
    wall.walkable[:-1, 8:], wall.exit = True, (12, wall.start[1])
    assert fault(wall)


def test_a_games_own_figures_are_measured():
    assert (DEMO_PLAYER.jump_height * 64, DEMO_PLAYER.jump_length * 64 - 42.5) == pytest.approx(
        (122, 205), abs=1
    )
    assert not fault(ledge(DEMO_PLAYER, 3))
    assert "and the double jump 3.8" in fault(ledge(DEMO_PLAYER, 4))
    figures = {"tile_size": 16, "gravity": 980, "jump_speed": 400, "run_speed": 300}
    template = SideView.from_pixels(**figures, gravity_first=True)
    assert (SideView(**figures).jump_height, template.jump_height) == (4.9, 5.31)


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ({"jump_height": -1}, "'jump_height' can't be -1"),
        ({"jump_length": float("nan")}, "'jump_length' can't be nan"),
        ({"jump_length": 0}, "at least the body's width"),
        ({"gravity": 980}, "'jump_speed' and 'run_speed' too"),
        ({"gravity": 980, "jump_speed": 400, "run_speed": 300}, "Give 'tile_size'"),
        ({"body": (14, 30)}, "give 'tile_size'"),
        ({"abilities": ["doublejump"]}, "Did you mean 'double_jump'"),
    ],
)
def test_wrong_figures_are_named(figures, words):
    with pytest.raises(ParameterError, match=words):
        SideView(**figures)


@pytest.mark.parametrize(
    "picture",
    [
        "S.... ..... ..... ....E #####",  # a start in the air falls
        "..... ..... S.... ..... ..... ....E #####",  # also from where nothing is level with it
        "##### S...E #####",  # a passage of the body's height
        "S.#.. #.#.. #.### #...E #####",  # a shaft of its width
        "...## ....E S..## #####",  # an opening in a wall
        "..E.. ..=.. ..=.. S.=.. #####",
        "..H.E ..H## ..H## S.H## #####",
        "##### ..H.E ##H## S.H## #####",
        "S.... ##H## ##H## ##H.E #####",
        "..... ....E ...## S.*## #####",
        "####..E ###../# ##../## S../### #######",
        "..$.. S...E ##.##",  # a coin that is caught over a pit
    ],
)
def test_these_can_be_played(picture):
    assert not fault(picture)


@pytest.mark.parametrize(
    "picture",
    [
        "##### S.^.E #####",
        "........ S.^^^^.E ########",
        "..S.. ===== ....E #####",  # nobody drops through, unless the movement says so
        "....E ..H## ...## ...## S..## #####",
        "...#E ...## S.#.. #####",  # no body passes a corner
        "...S..... ......... ........E ........#",
    ],
)
def test_these_can_not(picture):
    assert "can't reach" in fault(picture)


def test_a_level_with_no_exit_must_lead_back_to_its_start():
    assert not fault("S.... ..... ##...  #####")
    assert "no way out to the start" in fault("S.... ##... ##... #####")
    assert "is in the air, with no floor" in fault("S.... .....")


def test_a_player_may_drop_through_platforms():
    assert not fault("..S.. ===== ....E #####", SideView(1, 2, drop_through=True))


def test_short_hops_pass_under_spikes():
    picture = "^^^^^^^ ....... ....... S.....E ###.###"
    assert not fault(picture, JUMP)
    assert fault(picture, SideView(3, 4, jump_cut=1))


def test_a_tall_body_needs_headroom():
    assert "can't reach" in fault("..#.. S...E #####", TALL_PLAYER)
    assert not fault("..#.. ..... S...E #####", TALL_PLAYER)


def test_a_pit_with_no_way_out_is_a_trap_and_one_that_kills_is_none():
    pit = "....... S.....E ###.### ###.### "
    message = fault(pit + "#######")
    assert "trapped at (3, 3)" in message
    assert "is 2 high, and the jump 1" in message
    assert not fault(pit + "###.###")
    assert not fault(pit.replace("###.### ###.###", "###.### ###^###") + "#######")
    assert not fault(pit.replace("#.#", "#H#") + "#######")


def test_a_trap_counts_if_only_a_perfect_jump_gets_there():
    picture = "........ ........ ........ ...#.... ...#.... SE.#.... ####.... ####.... ########"
    assert "trapped" in fault(picture, SideView(3, 4, margin=1))
    assert not fault(picture, SideView(2, 4))


def test_a_spring_in_a_deep_pit_is_a_trap():
    assert "trapped" in fault("..... S...E ##.## ##.## ##.## ##.## ##*## #####")


@pytest.mark.parametrize(
    ("key", "picture"),
    [
        ("2", "....... ....... ......E ....### S?..### #######"),
        ("d", "......... S?......E ###....##"),
        ("w", ".... ...E ..## ..## ..## S?## ####"),
    ],
)
def test_an_ability_is_the_key_to_a_ledge(key, picture):
    assert not fault(picture.replace("?", key))
    assert "can't reach the exit" in fault(picture.replace("?", "."))
    behind = picture.replace("?", ".").replace(".E", key + "E")
    assert "which can't be had before it" in fault(behind)


def test_an_ability_that_can_be_left_behind_strands_the_player():
    picture = "S2........ ###....... ###......E ###.....## ###.....## ##########"
    assert "double_jump (object 0) at (1, 0), which the player can leave behind" in fault(
        picture.replace("###.......", "###.......  ###.......  ###....... ###.......")
    )


def test_a_door_opens_for_its_key_and_can_be_stood_on():
    assert not fault("####### S.k.D.E #######")
    assert "it needs key, which can't be had" in fault("####### S...DkE #######")
    assert not fault("S....k ##DD## ##..## ##E.## ######")
    assert "trapped" in fault("Sk.#### ##.#### ##..D.E #######")


def test_keys_that_are_used_up_must_suffice_in_any_order():
    def level(keys):
        made = drawn("########### $.D.S...D.E ###########", LOW)
        made.locks = [Lock(0, "progress", ["key"], consumes=True)]
        for x in range(keys):
            made.add_object("key", (5 + x, 1), gives=["key"])
        return made

    assert "keys ran out" in fault(level(1))
    assert not fault(level(2))


def test_many_treasure_rooms_are_not_tried_in_every_order():
    count = 20
    level = drawn(f"S{'..' * count}E #{'D#' * count}# #{'$#' * count}# {'##' * count}##", JUMP)
    level.locks = [Lock(n, "treasure", [f"key{n}"]) for n in range(count)]
    for door in level.doors:
        door.lock = door.id
        level.add_object("key", (door.id, 0), gives=[f"key{door.id}"])
    assert not fault(level)


def test_collision_need_not_fill_its_cell():
    level = ledge(JUMP, 4)
    assert fault(level)
    half = [(0, 0.8), (1, 0.8), (1, 1), (0, 1)]
    level.shapes, level.exit = [Shape(half, [(7, 7)])], (9, 6)
    assert not fault(level)


def test_a_notch_beside_a_slope_is_not_walked_over():
    navigator = navigator_of(drawn("...... ###/.. ######", LOW))
    assert not navigator.at((1, 0)).walks


def test_a_level_keeps_its_movement_and_route(tmp_path):
    level = ledge(DEMO_PLAYER, 3)
    level.shapes = [Shape([(0.0, 0.5), (1.0, 0.5), (1.0, 1.0)], [(2, 2)], one_way=True)]
    before, level.route = level.content_hash(), survey(level).route
    save_level(level, tmp_path / "a.level")
    loaded = load_level(tmp_path / "a.level")
    assert (loaded.movement, loaded.route) == (DEMO_PLAYER, level.route)
    assert loaded.content_hash() == before
    assert [move.needs for move in level.route if move.kind == "jump"] == [["double_jump"]]


def test_a_recipe_can_have_any_layout_proved_from_the_side(tmp_path):
    recipe = tmp_path / "shafts.toml"
    recipe.write_text(
        'layout = "maze"\n[params]\nwidth = 4\nheight = 3\n'
        '[[steps]]\nkind = "side_view"\njump_height = 8\nmovement = { abilities = ["wall_jump"] }\n'
    )
    level = generate(str(recipe), 1)
    assert level.movement == SideView(8, 4, abilities=("wall_jump",))
    assert level.route


@pytest.mark.parametrize("movement", [JUMP, DEMO_PLAYER, TALL_PLAYER])
def test_every_sure_move_lies_within_the_envelope(movement, seeds):
    for seed in seeds(2, 30):
        navigator = navigator_of(random_terrain(seed, movement))
        for source in navigator.footholds:
            landings = navigator.possible(source, (), frozenset())
            if not any(each.kind == "spring" for each in landings):
                assert set(navigator.plain_links(source)) <= {source, *landings}


def test_a_failure_carries_its_level_to_be_drawn():
    with pytest.raises(UnplayableError) as failure:
        prove(ledge(JUMP, 4))
    assert draw_png(failure.value.level) != draw_png(ledge(SideView(4, 4), 4))


def test_a_set_of_rooms_can_state_its_movement():
    rooms = 'rooms = ["a.txt"]\n[movement]\n'
    stated = read_declaration("set.toml", rooms + "jump_height = 5\nabilities = ['dash']")
    assert stated.blank.movement == SideView(jump_height=5, abilities=("dash",))
    with pytest.raises(ContentError, match="Did you mean 'gravity'"):
        read_declaration("set.toml", rooms + "gravty = 5")
