"""Sealing and repair never copy furniture, leave a painted door or repaint an author's trim."""

import base64

import numpy as np
import pytest

from levelmill import generate
from tests.importers.rooms import LETTERS, SHUT, box, painted

DOORS = [box(x, y, type="door") for x, y in ((3.5, 0.5), (3.5, 6.5), (0.5, 3.5), (6.5, 3.5))]
FLOOR = ["." * 7] * 7
TALL = ["###.###", "#ff.ff#", *SHUT[2:6], "###.###"]


def drawn(folder, room, rules="doors = 'door'", rooms=1):
    """The first room of a level, as the letters of each cell's topmost tile."""
    folder.write("a.tmj", room)
    folder.write("set.toml", f'rooms = "a.tmj"\nwalls = "abut"\n{rules}')
    level = generate(
        "dungeon", 1, {"pieces": "res://set.toml", "rooms": rooms}, project=folder.root
    )
    assert not level.warnings
    top = {}
    for _, _, data in (chunk for sheet in level.art for chunk in sheet.chunks):
        for x, y, _, column, row, _ in np.frombuffer(base64.b64decode(data)[2:], "<u2").reshape(
            -1, 6
        ):
            top[x, y] = LETTERS[row * 4 + column]
    left, up, width, height = level.placements[0].rect
    return ["".join(top[left + x, up + y] for x in range(width)) for y in range(height)]


@pytest.mark.parametrize("trim", ["t#####t", "ttttttt"])
def test_trim_that_nothing_makes_solid_keeps_its_tiles(folder, trim):
    rows = [trim, SHUT[0], *SHUT[2:]]
    assert drawn(folder, painted(DOORS[2:], ground=rows)) == rows


def test_floor_on_the_outline_is_still_walled_up(folder):
    folder.write("a.tmj", painted(DOORS[1:], ground=["##.####", *SHUT[1:]]))
    (piece,) = folder.read("set.toml", 'rooms = "a.tmj"\ndoors = "door"').pieces
    assert piece.walkable[0, 2]


def test_a_door_is_opened_in_a_wall_that_nothing_makes_solid(folder):
    rows = drawn(folder, painted(DOORS, ground=[row.replace("#", "t") for row in SHUT]), rooms=2)
    assert "".join(rows).count("t") == 23


DOOR_PICTURES = {
    "over the wall": {"ground": SHUT, "decor": ["   D", "", "", "D     D", "", "", "   D"]},
    "in the wall": {"ground": ["###X###", *SHUT[1:3], "X.....X", *SHUT[4:6], "###X###"]},
    "in a gap": {"ground": ["###D###", *SHUT[1:3], "D.....D", *SHUT[4:6], "###D###"]},
    "with an arch": {"ground": SHUT, "Doors": ["  DDD", "   D", "D", "D", "D"]},
}


@pytest.mark.parametrize("picture", DOOR_PICTURES)
def test_an_unused_door_is_drawn_as_plain_wall(folder, picture):
    assert drawn(folder, painted(DOORS, **DOOR_PICTURES[picture])) == SHUT


def test_only_the_door_in_use_is_left_of_a_layer_of_doors(folder):
    room = painted(ground=SHUT, marks=DOOR_PICTURES["over the wall"]["decor"])
    rows = drawn(folder, room, 'doors.layer = "marks"', rooms=2)
    assert (set("".join(rows)), "".join(rows).count("#")) == ({"#", "."}, 23)


@pytest.mark.parametrize(
    ("layers", "height"),
    [
        ({"ground": TALL, "props": ["", "", " cc cc"]}, 2),
        ({"ground": TALL, "props": ["", "", " cc cc"]}, 3),
        ({"ground": TALL, "Tile Layer 2": ["", "", " cc cc"]}, 2),
        ({"ground": [*TALL[:2], "#cc.cc#", *TALL[3:]]}, 2),
    ],
)
def test_a_seal_copies_the_wall_and_not_the_crates_before_it(folder, layers, height):
    rows = drawn(folder, painted(DOORS[:2], **layers), f"wall_height = {height}\ndoors = 'door'")
    assert rows[:3] == [
        "#######",
        *(["#fffff#", "#cc.cc#"] if height == 2 else ["#ff#ff#", "#ccfcc#"]),
    ]


def test_a_seal_does_not_copy_what_hangs_on_the_wall(folder):
    rows = ["####.##", "#fff.f#", *SHUT[2:]]
    room = painted([box(4.5, 0.5, type="door"), DOORS[1]], ground=rows, decor=["", "  t"])
    assert "".join(drawn(folder, room, "wall_height = 2\ndoors = 'door'")).count("t") == 1


def test_an_opened_door_takes_the_floor_and_not_the_rug_on_it(folder):
    rugs = ["", "  ttt", " t t t", " tt tt", " t t t", "  ttt"]
    rows = drawn(folder, painted(DOORS, ground=SHUT, props=rugs), rooms=2)
    assert "".join(rows).count("t") == "".join(rugs).count("t")
