"""Every kind of text file is read as UTF-8 or marked UTF-16, and no other encoding is guessed."""

import pytest

from levelmill import ContentError, LevelmillError, generate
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
