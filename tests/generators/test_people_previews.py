import json

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from levelmill import ContentError, generate
from levelmill.content.parts import read_parts
from levelmill.content.table.reader import sample
from levelmill.preview.picture import draw_picture
from levelmill.preview.text import draw_text
from levelmill_bridge.cli import commands
from levelmill_bridge.godot.engine import addon_folder

PEOPLE = addon_folder() / "runtime/default_skin/art/people"
RED, PALE, BROWN = (255, 0, 0), (250, 200, 160), (120, 70, 40)


def colours(picture):
    return {colour for _, colour in picture.convert("RGB").getcolors(10**6)}


def test_each_shipped_part_has_a_sheet_of_its_own_and_no_sheet_is_spare():
    paths = [path for path in PEOPLE.glob("*/*.png") if not path.stem.endswith("-behind")]
    parts = {(part.slot, part.part) for part in read_parts(sample("parts.csv"))}
    assert {(path.parent.name, path.stem) for path in paths} == parts
    assert len({Image.open(path).tobytes() for path in paths}) == len(parts)


def test_the_command_line_draws_the_real_sprites(tmp_path):
    arguments = ["generate", "crowd", "--set", "count=1", "-o", str(tmp_path / "a.png")]
    assert CliRunner().invoke(commands, arguments).exit_code == 0
    (look,) = generate("crowd", 0, {"count": 1}).actors
    head = np.asarray(Image.open(PEOPLE / f"head/{look.parts['head']}.png"))[:24, :16]
    drawn = {tuple(pixel[:3]) for pixel in head.reshape(-1, 4).tolist() if pixel[3]}
    assert len(drawn) > 2
    assert drawn <= colours(Image.open(tmp_path / "a.png"))


def test_the_terminal_lists_each_person():
    crowd = generate("crowd", 0, {"count": 3})
    header, *rows = draw_text(crowd).splitlines()[:4]
    assert header.split() == ["#", "HEAD", "MIDDLE", "BOTTOM", "SKIN"]
    for row, look in zip(rows, crowd.actors, strict=True):
        assert row[header.index("BOTTOM") :].startswith(look.parts["bottom"].replace("_", " "))


@pytest.fixture
def own(tmp_path):
    """A crowd of two, from LPC sheets: one indexed, one with an untidy name."""
    (tmp_path / "parts.csv").write_text("slot,part\nskin,pale\nskin,brown\nhat,red cap", "utf-8")
    for name, colour, height in (("body.png", PALE, 40), ("Red-Cap.PNG", RED, 10)):
        sheet = Image.new("RGBA", (832, 1344))
        sheet.paste((*colour, 255), (0, 640, 64, 640 + height))
        sheet.quantize(2).save(tmp_path / name)

    def crowd(**changes):
        stated = {"preset": "lpc", "layers": ["body.png", "{hat}.png"], "skin_colors": ["#fac8a0"]}
        stated["tones"] = {"Pale": ["#fac8a0"], "Brown": ["#784628"]}
        (tmp_path / "w.json").write_text(json.dumps(stated | changes), "utf-8-sig")
        files = {"parts_table": str(tmp_path / "parts.csv"), "wardrobe": str(tmp_path / "w.json")}
        return generate("crowd", 0, {"count": 2, **files})

    return crowd


def test_a_contact_sheet_shows_your_own_sheets_in_their_depth_order(own):
    assert {RED, PALE, BROWN} <= colours(draw_picture(own()))
    assert RED not in colours(draw_picture(own(layers=["{hat}.png", "body.png"])))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"layers": ["body.png", "hats/{hat}.png"]}, "no sheet for: hat 'red_cap'"),
        ({"frame_size": [128, 128]}, "is 832x1344 pixels"),
        ({"framesize": [64, 64]}, "Did you mean 'frame_size'"),
        ({"rows": {"south": 1}}, "no row for north, east, west"),
        ({"columns": {"south": 0, "east": 1}}, "no column for north, west"),
        ({"rows": {"east": 0}, "columns": {"east": 0}}, "and not both"),
        ({"layers": ["body.png", "{hat}_{direction}.png"]}, "no sheet for: hat 'red_cap'"),
        ({"tones": {"pale": []}}, "the tone 'pale' needs 1"),
        ({"layers": ["parts.csv"]}, "as a picture"),
    ],
)
def test_a_wrong_wardrobe_names_the_cause(own, changes, cause):
    with pytest.raises(ContentError, match=cause):
        draw_picture(own(**changes))
