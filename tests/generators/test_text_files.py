"""Every kind of text file is read as UTF-8 or marked UTF-16, and no other encoding is guessed."""

import json

import pytest

from levelmill import ContentError, LevelmillError, draw_png, generate
from levelmill.model.project import Project
from levelmill.preview.page import font
from levelmill_bridge.server.plans import describe_plan
from tests.importers.rooms import tmx

ROOM = "[{name}]\n##+##\n#...#\n+...+\n#...#\n##+##\n"
PLAN = '{{"rooms": [{{"name": "{name}"}}, {{"name": "b"}}], "links": [["{name}", "b"]]}}'
SCATTER = 'layout = "cave"\n[[steps]]\nkind = "scatter"\nname = "{name}"\n'
SCRIPT = (
    "from levelmill import *\n"
    "own = Recipe('own', LAYOUTS['cave'], [STEPS['scatter']], {{'scatter.name': '{name}'}})\n"
)
FILES = {
    "mine.toml": (SCATTER, "mine", {}),
    "own.py": (SCRIPT, "own", {}),
    "room.txt": (ROOM, "dungeon", {"pieces": "room.txt", "rooms": 2}),
    "plan.json": (PLAN, "graph", {"plan": "plan.json"}),
    "items.csv": ("name,value\n{name},5\n", "house", {"loot.items_table": "items.csv"}),
}


@pytest.fixture(params=FILES)
def file(request):
    return request.param


def made_from(folder, file, name, encoding):
    text, recipe, params = FILES[file]
    (folder / "levelmill").mkdir(exist_ok=True)
    (folder / "levelmill" / file).write_bytes(text.format(name=name).encode(encoding))
    if file == "items.csv":
        (folder / "levelmill/loot.csv").write_text(f"item,object,chance\n{name},chest,1\n", "utf-8")
        params = {**params, "loot.loot_table": "loot.csv"}
    return generate(recipe, 1, params, project=folder).to_json().decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_keeps_its_names(tmp_path, file, encoding):
    assert "сундук" in made_from(tmp_path, file, "сундук", encoding)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("сундук", "cp1251"),
        ("café", "cp1252"),
        ("たからばこ", "cp932"),
        ("chest", "utf-16-le"),
        ("chest", "utf-32"),
    ],
)
def test_another_encoding_is_refused_with_the_cure(tmp_path, file, name, encoding):
    with pytest.raises(LevelmillError, match=rf"{file}.*UTF-8.*Notepad.*Excel.*\.xlsx"):
        made_from(tmp_path, file, name, encoding)


def map_in(folder, declared, encoding):
    body = tmx().partition("?>")[2] or tmx()
    body = body.replace(
        "<layer ", '<properties><property name="kind" value="склеп"/></properties><layer ', 1
    )
    text = f'<?xml version="1.0" encoding="{declared}"?>{body}'
    (folder / "a.tmx").write_bytes(text.encode(encoding))
    return generate("dungeon", 1, {"pieces": "res://a.tmx", "rooms": 1}, project=folder)


def test_xml_is_read_in_the_encoding_that_it_declares(tmp_path):
    assert map_in(tmp_path, "windows-1251", "cp1251").rooms[0].kind == "склеп"


@pytest.mark.parametrize("declared", ["UTF-8", "klingon", "hex"])
def test_xml_that_declares_another_encoding_than_it_has_is_refused(tmp_path, declared):
    with pytest.raises(ContentError, match=r"a\.tmx, line \d+.*Save the file as UTF-8"):
        map_in(tmp_path, declared, "cp1251")


def test_a_picture_shows_names_in_other_scripts():
    if font(13, "я").getname() == font(13).getname():
        pytest.skip("the system has no font for it")
    # A font without these letters draws the same row of boxes for both.
    assert draw_png(generate("maze", "ключ")) != draw_png(_reseeded("ключ", "щука"))


def _reseeded(seed, shown):
    level = generate("maze", seed)
    level.seed = shown
    return level


def test_the_plan_editor_is_not_offered_a_file_that_is_no_plan_to_save_over(tmp_path):
    (tmp_path / "plan.json").write_text(PLAN.format(name="a"))
    (tmp_path / "items.json").write_text('{"sword": 5}')
    draft = json.loads(PLAN.format(name="draft"))

    def file_for(name):
        params = {"plan": f"res://{name}", "plan_data": draft}
        return describe_plan("graph", params, Project(tmp_path))["file"]

    assert (file_for("plan.json"), file_for("items.json")) == ("res://plan.json", "")
