import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from levelmill import Level, RecipeError, Rect, Result, generate, recipe_names
from levelmill.preview.colours import DOOR, EXIT, GOLD, PAPER, START, colour_of
from levelmill.preview.level_picture import draw_map
from levelmill.preview.page import MARGIN
from levelmill.preview.picture import draw_picture, draw_png
from levelmill.preview.text import draw_text
from levelmill_bridge.godot.engine import addon_folder

WARDROBE = "runtime/default_skin/art/people/wardrobe.json"


@pytest.fixture
def flat():
    level = Level(12, 5)
    level.add_room("study", Rect(1, 1, 5, 3))
    level.add_room("broom_cupboard", Rect(7, 1, 4, 3))
    level.add_door((0, 1), [(6, 2)], facing="east")
    level.add_door((0, -1), [(3, 4)], lock=0)
    level.add_object("sofa", (1, 1), size=(2, 1), blocks=True)
    level.add_object("rug", (1, 1), size=(3, 1), mount="flat")
    level.add_object("socket", (5, 0), mount="wall", room=0)
    level.add_actor("cat", (10, 1))
    level.start, level.exit = (1, 3), (10, 3)
    return level


def test_the_text_shows_everything_in_its_place_and_explains_it(flat):
    drawing, key = draw_text(flat, encoding="cp1252").split("\n\n")
    assert drawing.splitlines() == [
        "##########=s############",
        "##sosoru    ##      &c##",
        "##  STUDY   ++   1    ##",
        "##@         ##      > ##",
        "######%%################",
    ]
    for entry in ("so sofa", "=s socket", "&c cat", "%% locked door", "1 broom cupboard"):
        assert entry in key


def test_a_narrow_terminal_gets_one_character_a_cell(flat):
    assert draw_text(flat, columns=24).startswith("█" * 10 + "=s" + "█" * 12 + "\n")
    assert draw_text(flat, columns=23).startswith("█████=██████\n")


def test_names_cannot_break_the_text_or_steer_the_terminal(flat):
    flat.rooms[0].kind, flat.objects[0].kind = "台所", "a\x1b[2J\nb"
    assert "0 台所" in draw_text(flat)
    assert "\x1b" not in draw_text(flat)
    assert draw_text(flat, encoding="ascii").isascii()


def test_the_picture_shows_everything_in_its_place(flat):
    picture = draw_picture(flat)
    expected = {
        (1, 3): START,
        (10, 3): EXIT,
        (6, 2): DOOR,
        (2, 1): colour_of("sofa"),
        (10, 1): colour_of("cat"),
        (0, 0): colour_of("wall"),
        (4, 3): colour_of("floor"),
    }
    found = {cell: picture.getpixel([MARGIN + 28 * at + 14 for at in cell]) for cell in expected}
    assert found == expected
    assert picture.getpixel((MARGIN + 28 * 3 + 4, MARGIN + 28 * 4 + 14)) == GOLD


def test_a_refined_name_falls_back_and_an_unknown_one_has_its_own_colour():
    assert colour_of("wall.brick.mossy") == colour_of("wall.brick") != colour_of("wall")
    assert len({colour_of(name) for name in ("lava", "slime", "wallpaper", "wall")}) == 4


@pytest.mark.parametrize("recipe", recipe_names())
def test_every_recipe_can_be_drawn(recipe):
    # A crowd's picture is made of art, which the generators don't have.
    art = {"wardrobe": addon_folder() / WARDROBE} if recipe == "crowd" else {}
    result = generate(recipe, 7, art)
    assert f"{recipe}, seed 7" in draw_text(result)
    if recipe != "tasks":
        assert len(Image.open(io.BytesIO(draw_png(result))).getcolors(10**6)) > 5


@pytest.mark.parametrize("side", [1, 300, 2048])
def test_a_picture_of_any_level_has_a_sane_size(side):
    level = Level(side, side)
    level.add_room("hall", level.bounds)
    level.add_door((0, -1), [(0, 0)], lock=0)
    level.add_area("all", level.bounds)
    for mount in ("floor", "wall", "flat"):
        level.add_object("box", (0, 0), mount=mount, gives=["key"])
    assert side <= max(draw_picture(level).size) < 2600


@pytest.mark.parametrize("draw", [draw_text, draw_png])
def test_a_result_with_no_preview_is_refused_by_its_type(draw):
    class Poem(Result):
        type = "poem"
        to_dict = Result.header

    with pytest.raises(RecipeError, match="poem"):
        draw(Poem())


def test_pillow_is_imported_only_to_draw():
    code = "import sys, levelmill_bridge.cli; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_start_does_not_hide_its_rooms_name(flat):
    def letters(level):
        return (np.asarray(draw_map(level, 28))[28:112, 28:168] == PAPER).all(axis=2).sum()

    apart = letters(flat)
    flat.start = flat.rooms[0].center
    assert letters(flat) == pytest.approx(apart, abs=12)
