import json
import runpy

import numpy as np
import pytest
from PIL import Image

from levelmill import generate, load_level
from levelmill.preview.picture import draw_picture
from tests.support.godot import ROOT, cases_in

PEOPLE = ROOT / "godot_project/addons/levelmill/runtime/default_skin/art/people"
LPC_ROWS = (10, 9, 11, 8)  # south, west, east, north
PALE, BROWN, GREY = (250, 200, 160, 255), (120, 70, 40, 255), (90, 90, 90, 255)
LAYERS = ["{cape}-behind.png", "body.png", "{hat}.png", "{cape}.png"]


@pytest.mark.parametrize("case", cases_in("people_sheets.gd"))
def test_sheets(game, case):
    game.run("people_sheets.gd", case)


@pytest.mark.parametrize("case", cases_in("people_roaming.gd"))
def test_roaming(game, case):
    game.run("people_roaming.gd", case, fast=True)


def walks(game, folder, looks, **given):
    game.run("people_sheets.gd", "save_walks", {"looks": looks, "out": str(folder), **given})
    return [np.asarray(Image.open(folder / f"{place}.png")) for place in range(len(looks))]


def test_a_sprite_is_its_parts_laid_over_each_other(game, tmp_path):
    looks = generate("crowd", 3, {"count": 30}).to_dict()["actors"]
    looks += generate("crowd", 3, {"count": 1, "role": "guild_master"}).to_dict()["actors"]
    layers = json.loads((PEOPLE / "wardrobe.json").read_text("utf-8"))["layers"]
    for look, found in zip(looks, walks(game, tmp_path, looks), strict=True):
        sheet = Image.new("RGBA", (64, 96))
        for layer in layers:
            if (path := PEOPLE / layer.format(skin=look["skin"], **look["parts"])).exists():
                sheet.alpha_composite(Image.open(path))
        frames = np.split(np.asarray(sheet), 4, axis=1)
        wanted = np.hstack([frames[column] for column in (0, 1, 2, 3, 0)])
        assert np.array_equal(found[..., 3], wanted[..., 3])
        solid = wanted[..., 3] == 255
        assert np.array_equal(found[solid], wanted[solid])


def lpc_sheet(colour, top, bottom):
    """In each frame a band, and above it one dot whose place tells the frame's row and column."""
    pixels = np.zeros((21 * 64, 13 * 64, 4), np.uint8)
    for row, column in np.ndindex(21, 13):
        frame = pixels[64 * row :, 64 * column :]
        frame[top:bottom, :64] = frame[row, column] = colour
    return Image.fromarray(pixels)


@pytest.fixture(scope="module")
def lpc(game):
    folder = game.folder / "lpc"
    folder.mkdir()
    lpc_sheet(PALE, 30, 50).quantize(2).save(folder / "body.png")
    lpc_sheet(GREY, 25, 35).convert("LA").save(folder / "Iron Helm.PNG")
    lpc_sheet((0, 0, 255, 255), 45, 60).quantize(2).save(folder / "blue-behind.png")
    lpc_sheet((0, 255, 255, 255), 34, 38).save(folder / "blue.png")
    Image.new("RGBA", (64, 64)).save(folder / "tiny.png")
    assert Image.open(folder / "body.png").mode == "P"
    tones = {"skin_colors": ["#fac8a0"], "tones": {"Pale": ["#fac8a0"], "Brown": ["#784628"]}}
    stated = {"preset": "lpc", "layers": LAYERS, **tones}
    (folder / "wardrobe.json").write_text(json.dumps(stated), "utf-8-sig")
    (folder / "broken.json").write_text(json.dumps({**stated, "frame_size": 64}), "utf-8")
    game.import_files()
    return folder


def test_lpc_sheets_work_indexed_grey_at_two_depths_and_with_swapped_tones(game, lpc, tmp_path):
    parts = {"hat": "iron_helm", "cape": "blue"}
    looks = [{"parts": parts, "skin": "pale"}, {"parts": parts, "skin": "brown"}]
    found = walks(game, tmp_path, looks, file="res://lpc/wardrobe.json")
    for walk, tone in zip(found, (PALE, BROWN), strict=True):
        assert walk.shape == (4 * 64, 9 * 64, 4)
        for row, column in np.ndindex(4, 9):
            frame = walk[64 * row : 64 * row + 64, 64 * column : 64 * column + 64]
            assert np.argwhere(frame[:25, :, 3]).tolist() == [[LPC_ROWS[row], column]]
            down = [tuple(frame[y, 40]) for y in (32, 34, 47, 55)]
            assert down == [GREY, (0, 255, 255, 255), tone, (0, 0, 255, 255)]


def test_sheets_outside_the_project_work_with_a_wardrobe_made_in_code(game, lpc, tmp_path):
    (tmp_path / "pale.png").write_bytes((lpc / "body.png").read_bytes())
    look = {"parts": {"hat": "none"}, "skin": "pale"}
    layers = ["{skin}.png", "{hat}.png"]
    (walk,) = walks(game, tmp_path, [look], lpc_folder=str(tmp_path), layers=layers)
    assert tuple(walk[40, 8 * 64]) == PALE


@pytest.mark.parametrize(
    ("file", "warning"), [("wardrobe", "tiny.png is (64, 64) pixels"), ("broken", "'frame_size'")]
)
def test_a_wrong_sheet_or_wardrobe_warns_once_and_is_still_seen(game, lpc, tmp_path, file, warning):
    looks = [{"parts": {"hat": "tiny"}, "skin": tone} for tone in ("pale", "brown")]
    for walk in walks(game, tmp_path, looks, file=f"res://lpc/{file}.json", warning=warning):
        assert walk[..., 3].any()


SIDES = ("south", "west", "east", "north")
COLUMNS = {"south": 0, "north": 1, "west": 2, "east": 3}
WORDS = {"south": "Front", "east": "Side", "north": "Back"}
# Each is a wardrobe's keys; its files, with each frame's (animation, direction, number); and the
# frames that it must give for standing and for walking.
LAYOUTS = {
    "columns": (
        {"layers": ["{body}.png"], "columns": COLUMNS, "walk_frames": [0, 1, 2, 3]},
        {"knight.png": [[(1, side, n) for side in COLUMNS] for n in range(4)]},
        [(1, 0), (1, 0), (1, 1), (1, 2), (1, 3)],
    ),
    "a file for each direction": (
        {"layers": ["{body}/{direction}.png"]},
        {f"knight/{side}.png": [[(1, side, n)] for n in range(3)] for side in SIDES},
        [(1, 0), (1, 0), (1, 1), (1, 2)],
    ),
    "a file for each animation": (
        {"layers": ["{body}_{animation}.png"], "names": {"walk": "andar"}},
        {
            "knight_idle.png": [[(0, side, 0)] for side in SIDES],
            "knight_andar.png": [[(1, side, n) for n in range(6)] for side in SIDES],
        },
        [(0, 0), *((1, n) for n in range(6))],
    ),
    "a file for both, and one side": (
        {"layers": ["{body}/{animation}/{animation} {direction}.png"]},
        {
            f"Knight/{played}/{played}-{word}.png": [[(kind, side, n) for n in range(1 + kind)]]
            for kind, played in enumerate(["Idle", "Run"])
            for side, word in WORDS.items()
        },
        [(0, 0), (1, 0), (1, 1)],
    ),
    "rows for standing, and one side": (
        {
            "layers": ["{body}.png"],
            "stand_rows": {"south": 0, "east": 1, "north": 2},
            "rows": {"south": 3, "east": 4, "north": 5},
            "walk_frames": [],
        },
        {"knight.png": [[(kind, side, n) for n in range(2)] for kind in (0, 1) for side in WORDS]},
        [(0, 0), (1, 0), (1, 1)],
    ),
}


def pose(animation, side, number):
    """A frame whose colour tells what it is, with its right half left clear."""
    pixels = np.zeros((8, 8, 4), np.uint8)
    pixels[:, :4] = (10 + 100 * animation, 10 + 50 * SIDES.index(side), 10 + 20 * number, 255)
    return pixels


@pytest.mark.parametrize("layout", LAYOUTS)
def test_whole_characters_are_read_alike_by_godot_and_the_contact_sheet(game, tmp_path, layout):
    keys, files, frames = LAYOUTS[layout]
    for name, rows in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        sheet = np.vstack([np.hstack([pose(*frame) for frame in row]) for row in rows])
        Image.fromarray(sheet).save(tmp_path / name)
    (wardrobe := tmp_path / "w.json").write_text(json.dumps({"frame_size": [8, 8]} | keys), "utf-8")
    (parts := tmp_path / "parts.csv").write_text("slot,part\nbody,knight", "utf-8")
    crowd = generate("crowd", 0, {"count": 1, "parts_table": str(parts), "wardrobe": str(wardrobe)})

    def wanted(animation, side, number):
        if side == "west" and "one side" in layout:
            return pose(animation, "east", number)[:, ::-1]
        return pose(animation, side, number)

    (walk,) = walks(game, tmp_path, crowd.to_dict()["actors"], file=str(wardrobe))
    rows = [np.hstack([wanted(kind, side, n) for kind, n in frames]) for side in SIDES]
    assert np.array_equal(walk, np.vstack(rows))

    page = np.asarray(draw_picture(crowd).convert("RGB"))
    strip = np.hstack(
        [wanted(frames[0][0], side, 0) for side in ("south", "west", "north", "east")]
    )
    strip = strip.repeat(4, axis=0).repeat(4, axis=1)
    top, left = np.argwhere((page == strip[0, 0, :3]).all(axis=2))[0]
    drawn = strip[..., 3] > 0
    assert np.array_equal(page[top : top + 32, left : left + 128][drawn], strip[drawn][:, :3])


def test_the_demo_s_saved_square_is_what_its_script_makes():
    demo = ROOT / "godot_project/demos/crowd"
    fresh = runpy.run_path(str(demo / "square.py"))["make_square"]()
    assert load_level(demo / "square.level").content_hash() == fresh.content_hash()
