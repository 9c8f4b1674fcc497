"""A game's Python files: how they declare generators, and how they are found and loaded again."""

import os
import sys

import pytest

import levelmill
from levelmill import RecipeError, find_recipe, generate_level, recipe_names
from levelmill.model.project import Project
from tests.support.scripts import HALL, HEADER, write_script


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mon jeu é").mkdir()
    return tmp_path / "mon jeu é"


def test_a_layout_is_a_recipe_with_typed_parameters_and_a_repeatable_seed(folder):
    write_script(folder, "my halls.py", HALL)
    recipe = find_recipe("Hall", folder)
    side = recipe.parameters()["side"]
    assert (side.kind, side.default, side.least, side.most) == ("int", 7, 3, 40)
    assert (recipe.summary, recipe.file.name) == ("One square room.", "my halls.py")
    assert recipe_names(folder)[-1] == "hall"
    starts = [generate_level("hall", s, {"side": "30"}, project=folder).start for s in (1, 2, 1)]
    assert starts[0] == starts[2] != starts[1]
    with pytest.raises(levelmill.ParameterError, match="from 3 to 40"):
        generate_level("hall", 1, {"side": 2}, project=folder)


def test_each_ordinary_annotation_becomes_a_kind_of_field(folder):
    body = """
    import enum
    class Mood(enum.Enum):
        CALM = "calm"
        GRIM = "grim"
    @step
    def note(
        level, bare=2, share=0.5, lit=True, mood: Mood = Mood.CALM, wall: Literal["a", "b"] = "a",
        tags: list[str] = ["old"], at: tuple[int, int] = (1, 1), table: ContentFile | None = None,
        most: Annotated[int, about("At most.", 1, 9)] | None = None, odds: dict[str, float] = {},
    ):
        tags.append("seen")
        level.data["note"] = [mood.name, tags, table and table.read_text(), most, odds]
    noted = Recipe("noted", LAYOUTS["maze"], [note], {"note.mood": Mood.GRIM})
    """
    write_script(folder, "note.py", body, "from __future__ import annotations\n" + HEADER)
    (folder / "levelmill" / "words.txt").write_text("hello", "utf-8")
    fields = [p for key, p in find_recipe("noted", folder).parameters().items() if "note." in key]
    kinds = "int float bool choice choice list point file int data"
    assert [field.kind for field in fields] == kinds.split()
    assert (fields[3].choices, fields[8].most) == (("calm", "grim"), 9)
    given = {"note.table": "words.txt", "note.most": "4", "note.odds": '{"a": 1}'}
    for _ in range(2):
        level = generate_level("noted", 1, given, project=folder)
        assert level.data["note"] == ["GRIM", ["old", "seen"], "hello", 4, {"a": 1.0}]
        assert level.params["note.tags"] == ["old"]


def test_own_and_built_in_steps_mix_in_python_and_in_toml(folder):
    step = """
    @step(needs="rooms")
    def hoard(level, job, coins: int = 3):
        job.run_step("scatter", level, name="gold", count=coins)
    """
    write_script(folder, "steps/hoard.py", step)
    write_script(folder, "hall.py", HALL.replace('"rooms"]', '"rooms"], steps=["hoard", "route"]'))
    toml = 'extends = "cave"\n[[steps]]\nkind = "hoard"\ncoins = 9'
    (folder / "levelmill" / "rich.toml").write_text(toml, "utf-8")
    assert find_recipe("hall", folder).step_ids == ["hoard", "route"]
    assert [len(generate_level(n, 1, project=folder).objects) for n in ("hall", "rich")] == [3, 9]
    rolled = generate_level("rich", 1, project=folder, pins={"rolls": {"hoard": 1}})
    assert rolled.objects != generate_level("rich", 1, project=folder).objects


@pytest.mark.parametrize(
    "line",
    [
        "from sizes import SIDE",
        "from .sizes import SIDE",
        "from . import sizes; SIDE = sizes.SIDE",
        "import parts.walls; SIDE = parts.walls.SIDE",
        "from parts import walls; SIDE = walls.SIDE",
    ],
)
def test_saving_a_helper_reloads_what_imports_it(folder, line):
    write_script(folder, "hall.py", f"{line}\n" + HALL.replace("= 7", "= SIDE"))
    write_script(folder, "parts/walls.py", "from sizes import SIDE", header="")
    for side in (5, 8):
        os.utime(write_script(folder, "sizes.py", f"SIDE = {side}", header=""), (0, 0))
        assert generate_level("hall", project=folder).size == (side + 2, side + 2)
    assert "sizes" not in sys.modules
    assert not list(folder.rglob("__pycache__"))


def test_a_table_that_was_read_on_loading_is_read_again_once_saved(folder):
    load = "import pathlib\nSIDE = int(pathlib.Path(__file__).with_name('side.csv').read_text())\n"
    write_script(folder, "hall.py", load + HALL.replace("= 7", "= SIDE"))
    for side in (5, 18):
        (folder / "levelmill" / "side.csv").write_text(str(side), "utf-8")
        assert generate_level("hall", project=folder).size[0] == side + 2


def test_a_file_runs_once_and_only_when_it_is_needed(folder, capsys):
    write_script(folder, "hall.py", "import random\nprint('hall', random.Random)\n" + HALL)
    for name in ("tool.py", "random.py"):
        write_script(folder, name, "print('a helper')", header="")
    write_script(folder, "test_hall.py", "print('a test')")
    generate_level("maze", project=folder)
    assert not capsys.readouterr().out
    recipe_names(folder), generate_level("hall", project=folder)
    assert capsys.readouterr().out == "hall <class 'random.Random'>\n"


def test_two_games_keep_their_own_files_and_may_take_a_built_in_name(tmp_path):
    for side in (5, 8):
        write_script(tmp_path / str(side), "sizes.py", f"SIDE = {side}", header="")
        late = HALL.replace("def hall", "def maze").replace(
            "    level = Level(", "    from sizes import SIDE as side\n    level = Level("
        )
        write_script(tmp_path / str(side), "maze.py", late)
    sizes = [generate_level("maze", project=tmp_path / game).size[0] for game in "585"]
    assert sizes == [7, 10, 7]


def test_a_name_that_two_files_define_is_refused_but_an_import_is_no_second(folder):
    write_script(folder, "hall.py", HALL)
    write_script(folder, "wide.py", 'from hall import hall\nwide = Recipe("wide", hall)')
    assert (
        generate_level("wide", project=folder).size == generate_level("hall", project=folder).size
    )
    write_script(folder, "hall - Copy.py", HALL)
    with pytest.raises(
        RecipeError, match=r"twice: in levelmill/hall - Copy\.py and levelmill/hall"
    ):
        find_recipe("hall", folder)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_loads_as_windows_saves_it(folder, encoding):
    path = write_script(folder, "HALL.PY", HALL.replace("One", "Café"))
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert find_recipe("hall", folder).summary == "Café square room."


@pytest.mark.only_on("linux", "darwin")  # on Windows, links need rights
def test_a_request_runs_no_file_outside_the_project(folder, tmp_path):
    outside = write_script(tmp_path, "hall.py", HALL)
    (folder / "levelmill").mkdir()
    (folder / "levelmill" / "hall.py").symlink_to(outside)
    assert "hall" in recipe_names(folder)
    assert "hall" not in recipe_names(Project(folder, confined=True))
