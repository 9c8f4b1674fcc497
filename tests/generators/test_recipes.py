import codecs
from typing import Annotated

import pytest

import levelmill
from levelmill import (
    LAYOUTS,
    STEPS,
    Job,
    Level,
    LevelmillError,
    NamedStep,
    ParameterError,
    Params,
    Recipe,
    RecipeError,
    about,
    generate,
    step,
)
from levelmill.model.project import Project

MINE = """\
description = "Café mine"
layout = "cave"

[params]
width = 30
height = 20

[[steps]]
kind = "scatter"
id = "ore"
name = "pépite"
count = 3
"""


@pytest.fixture
def write(tmp_path):
    def write_recipe(name, text):
        path = tmp_path / "levelmill" / f"{name}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write_recipe


def test_toml_and_python_recipes_give_the_same_bytes(write, tmp_path):
    params = {"width": 30, "height": 20, "ore.name": "pépite", "ore.count": 3}
    in_python = Recipe("mine", LAYOUTS["cave"], [NamedStep("ore", STEPS["scatter"])], params)
    by_path = generate(write("mine", MINE), 7)
    assert [thing.kind for thing in by_path.objects] == ["pépite"] * 3
    assert by_path.to_json() == generate(in_python, "7").to_json()
    assert by_path.to_json() == generate("mine", 7, project=tmp_path).to_json()


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + MINE.replace("\n", "\r\n").encode(),
        MINE.encode("utf-16"),
        MINE.replace("é", "e\u0301").encode(),
        MINE.replace('"cave"', "“Cave”").replace("width", "Width").encode(),
    ],
    ids=["notepad", "powershell", "decomposed", "word processor"],
)
def test_a_recipe_gives_the_same_level_however_it_was_saved(write, saved):
    assert generate(write("mine", saved), 7).to_json() == generate(write("mine", MINE), 7).to_json()


def test_the_caller_overrides_a_recipe_which_overrides_what_it_extends(write, tmp_path):
    write("mine", MINE)
    write("deep/rich", 'extends = "mine"\n[params]\nore.count = 9\nwidth = 33')
    level = generate("deep/rich", 1, {"width": 35}, project=tmp_path)
    assert (level.size, len(level.objects)) == ((35, 20), 9)
    assert levelmill.recipe_names(tmp_path)[-2:] == ["deep/rich", "mine"]


def test_a_project_may_replace_the_built_in_recipe_that_it_extends(write, tmp_path):
    write("maze", 'extends = "maze"\n[params]\nwidth = 2')
    assert generate("maze", project=tmp_path).size == (5, 21)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "begins with one of layout"),
        ("layout = cave", "line 1.*needs quotes"),
        ('layout = "cav"', "line 1: Unknown layout 'cav'. Did you mean 'cave'"),
        ('layout = "ｃａｖｅ"', "Did you mean 'cave'"),
        ('layout = "cave"\nwidth = 9', r"line 2: .*under \[params\]"),
        (MINE.replace("height", "hieght"), "line 6: .*Did you mean 'height'"),
        (MINE.replace("= 30", "= 3"), "line 5: 'width' is 3, but must be at least 5"),
        (MINE.replace("= 30", "= 30,5"), "with a point"),
        (MINE.replace('"scatter"', '"scater"'), "Did you mean 'scatter'"),
        (MINE.replace("[[steps]]", "[steps]"), "double brackets"),
        (MINE + '[[steps]]\nkind = "scatter"\nid = "ore"', "id of its own"),
        ('format = 2\nlayout = "cave"', "Update levelmill"),
        ('extends = "bad"', "circle"),
        ('extends = "gone.toml"', "no file"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=range(15),
)
def test_a_faulty_recipe_names_its_file_and_cause(write, tmp_path, text, cause):
    write("bad", text)
    with pytest.raises(LevelmillError, match=rf"bad\.toml.*{cause}"):
        generate("bad", project=tmp_path)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("width", " 12 ", 12),
        ("width", 12.0, 12),
        ("braid", "0,25", 0.25),
        ("braid", "25%", 0.25),
        ("theme", "Stone", "stone"),
        ("start", "(3, 4)", [3, 4]),
        ("start", "none", None),
    ],
)
def test_values_are_read_as_people_type_them(key, typed, value):
    assert generate("maze", 1, {key: typed}).to_dict()["params"][key] == value


@pytest.mark.parametrize(
    ("key", "typed"),
    [("width", typed) for typed in (2.5, "1.000", "1,000", True, "", None, 10**400, [3])]
    + [("braid", "nan"), ("braid", 1.5), ("theme", "glass"), ("start", "1,2,3")],
    ids=range(12),
)
def test_a_wrong_or_ambiguous_value_is_refused_by_name(key, typed):
    with pytest.raises(ParameterError, match=key):
        generate("maze", 1, {key: typed})


def test_every_wrong_parameter_is_named_at_once():
    with pytest.raises(ParameterError, match=r"(?s)Did you mean 'width'.*'braid' is 2"):
        generate("maze", 1, {"widht": 3, "braid": 2})


class TorchParams(Params):
    lit: Annotated[bool, about("Whether it burns.")] = True


def test_a_users_step_gets_typed_parameters_and_reports_progress_and_warnings():
    @step(version=3)
    def torch(level: Level, params: TorchParams, job: Job) -> None:
        level.add_object("torch", level.start, data={"lit": params.lit})
        job.warn("It is dark.")

    stages = []
    recipe = Recipe("lit", LAYOUTS["maze"], [torch])
    level = generate(recipe, 1, {"torch.lit": "no"}, progress=lambda name, _: stages.append(name))
    assert level.objects[0].data == {"lit": False}
    assert (level.warnings, stages) == (["It is dark."], ["maze", "torch", "proof"])
    assert level.version == LAYOUTS["maze"].version + 3


def test_a_recipe_that_cannot_work_is_refused_before_it_runs():
    @step(needs=["streets"])
    def lamps(level: Level, params: TorchParams, job: Job) -> None: ...

    with pytest.raises(RecipeError, match="'lamps' needs streets"):
        Recipe("dark", LAYOUTS["cave"], [lamps])


def test_a_confined_project_reaches_no_file_outside_itself(write, tmp_path):
    outside = write("mine", MINE)
    game = tmp_path / "game"
    game.mkdir()
    assert generate(outside, project=game).size == (30, 20)
    for path in (outside, "../../levelmill/mine.toml", "res://../levelmill/mine.toml"):
        with pytest.raises(LevelmillError, match=r"outside the game's project|no file"):
            generate(path, project=Project(game, confined=True))


def test_a_set_of_rooms_beside_the_recipes_is_no_recipe(tmp_path):
    (tmp_path / "levelmill").mkdir()
    (tmp_path / "levelmill" / "dungeon.toml").write_text("builtin = true", "utf-8")
    (tmp_path / "levelmill" / "ossuary.toml").write_text('rooms = ["ossuary.tmx"]', "utf-8")
    assert "ossuary" not in levelmill.recipe_names(tmp_path)
    assert levelmill.generate("dungeon", 1, {"pieces": "dungeon.toml"}, project=tmp_path).rooms
