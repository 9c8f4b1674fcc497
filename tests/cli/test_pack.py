import re
import runpy
import shlex
from pathlib import Path

import pytest

import levelmill
from levelmill.content.table.reader import sample
from levelmill.model.project import Project
from levelmill.packs import Pack, PackOrder
from levelmill.packs.paths import relocated
from tests.support.bad_files import parts_of
from tests.support.manual import text_of
from tests.support.peer import Peer

CELLARS = '''
import levelmill
from levelmill import Job, Level, LevelRef, Rect

@levelmill.layout
def cellar(job: Job, below: str = "cellar") -> Level:
    """A room that leads to another."""
    level = Level(3, 3)
    level.add_room("cellar", Rect(0, 0, 3, 3)).data["down"] = LevelRef(below, job.seed + "v")
    return level
'''


def names_in(path):
    return [(result.recipe, result.seed) for result in Pack(path)]


def test_a_pack_holds_what_the_library_makes_with_any_number_of_jobs(run, project):
    order = ("pack", "maze", "--seeds", "-2-27", "--seed", "é", "--set", "width=3")
    run(*order, "--project", project, "-j", 2)
    run(*order, "-o", "one.levelpack", "-j", 1)
    assert (project / "levels.levelpack").read_bytes() == Path("one.levelpack").read_bytes()
    wanted = [levelmill.generate("maze", seed, {"width": 3}) for seed in [*range(-2, 28), "é"]]
    assert [each.to_json() for each in Pack("one.levelpack")] == [each.to_json() for each in wanted]


def test_a_packs_seeds_are_listed_as_they_are_typed(run, project, monkeypatch):
    monkeypatch.chdir(project)
    seeds = ("--seeds", 5, "--seed", 42, "--seed", "monday")
    assert "0-4, 42, monday" in run("pack", "maze", *seeds, "--set", "width=3", "-j", 1).output


def test_a_pack_is_added_to_checked_and_made_again(run, project, add_recipe, monkeypatch):
    monkeypatch.chdir(project)
    add_recipe("tower", 'layout = "maze"\n[params]\nwidth = 3\n[growth]\nwidth = 1')
    run("pack", "tower", "--seed", "a", "-j", 1)
    assert [level.params["floor"] for level in Pack("levels.levelpack")] == list(range(1, 11))
    run("pack", "levelmill/tower.toml", "maze", "--seeds", 1, "--floors", 2, "--force")
    for _ in range(2):
        run("pack", "maze", "--seeds", 2, "--add")
    assert names_in("levels.levelpack") == [("tower", "0")] * 2 + [("maze", "0"), ("maze", "1")]
    assert len(run("pack", "--show").output.splitlines()) == 5
    run("pack", "--check")
    add_recipe("tower", 'layout = "maze"\n[params]\nwidth = 4\n[growth]\nwidth = 1')
    assert "out of date" in run("pack", "--check", exits=1).output
    run("pack")
    assert next(iter(Pack("levels.levelpack"))).params["width"] == 4


def test_references_in_a_generators_own_data_are_followed_to_a_depth(run, project, monkeypatch):
    monkeypatch.chdir(project)
    (project / "levelmill").mkdir()
    (project / "levelmill" / "cellars.py").write_text(CELLARS, "utf-8")
    told = run("pack", "cellar", "--seed", "a", "--depth", 2).output
    assert "leaves out 1 more, such as cellar, seed avvv" in told
    told = run("pack", "cellar", "--seed", "a", "--set", "below=mace", "--force", exits=2).output
    assert "cellar, seed a refers to mace, seed av: Unknown recipe" in told
    assert names_in("levels.levelpack") == [("cellar", "a"), ("cellar", "av"), ("cellar", "avv")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Name a RECIPE"),
        ("maze --show", "take no RECIPE"),
        ("maze --seeds 5-1", "or a range"),
        ("maze --seeds 100000", "from 1 to 99,999"),
        ("maze --seeds many", "a count"),
        ("maze --floors 3", "has no floors"),
        ("depths --seeds 99999", "100,000 parts"),
        ("maze --set widht=3", "Did you mean 'width'"),
        ("maze -o a.pack", "must end in .levelpack"),
        ("maze -o res://levelmill/a.levelpack", "Godot ignores"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(run, arguments, cause):
    assert cause in run("pack", *arguments.split(), exits=2).output
    assert not list(Path().iterdir())


def test_a_request_writes_no_file_but_a_pack_in_the_project(project):
    peer, orders = Peer.greeted(project), [{"recipe": "maze", "seeds": [1]}]
    for path in ("../a.levelpack", str(project.parent / "a.levelpack"), "res://project.godot"):
        assert peer.ask("pack", path=path, orders=orders)["error"]["code"] == "content"
    assert peer.ask("pack", path="res://a.levelpack", orders=orders)["result"] == {"warnings": []}
    assert list(project.parent.rglob("*.levelpack")) == [project / "a.levelpack"]


def test_the_manuals_examples_work(run):
    page = text_of("guides/shipping#Packs")
    for line in re.findall(r"(?m)^levelmill (pack .*)", page):
        run(*shlex.split(line))
    assert ("house", "monday") in names_in("levels.levelpack")
    Path("example.py").write_text(re.findall(r"(?ms)^```python\n(.*?)^```", page)[0], "utf-8")
    runpy.run_path("example.py")


def test_a_pack_loses_nothing_without_force(run):
    run("pack", "maze", "cave", "--seeds", 3)
    before = Path("levels.levelpack").read_bytes()
    told = run("pack", "maze", "house", "--seeds", 1, exits=2).output
    assert "maze: seeds 1-2" in told and "cave: seeds 0-2" in told and "--force" in told
    run("pack", "maze", "cave", "--seeds", 3, "--set", "width=30", exits=2)
    assert Path("levels.levelpack").read_bytes() == before
    run("pack", "maze", "cave", "--seeds", 3)
    run("pack", "CAVE", "maze", "--seeds", 4)
    run("pack", "maze", "--seeds", 1, "--force")
    assert names_in("levels.levelpack") == [("maze", "0")]


def test_a_file_that_is_no_pack_is_kept_without_force(run, project):
    path = project / "a.levelpack"
    path.write_text("my notes", "utf-8")
    assert "--force" in run("pack", "maze", "--seeds", 1, "-o", path, exits=2).output
    run("pack", "maze", "--seeds", 1, "-o", path, "--add", exits=2)
    orders = [{"recipe": "maze", "seeds": [1]}]
    assert "error" in Peer.greeted(project).ask("pack", path="res://a.levelpack", orders=orders)
    assert path.read_text("utf-8") == "my notes"
    run("pack", "maze", "--seeds", 1, "-o", path, "--force")
    assert names_in(path) == [("maze", "0")]


@pytest.mark.parametrize(
    ("place", "kept"),
    [("mon jeu préféré/levelmill", "res://levelmill/items.csv"), ("all", "res://../all/items.csv")],
)
def test_no_absolute_path_is_stored(run, project, place, kept):
    table = project.parent / place / "items.csv"
    table.parent.mkdir()
    text = sample("items.csv").read_text()
    table.write_text(text.replace("\n", ",remark\n", 1), "utf-8")
    order = ("house", "--set", f"loot.items_table={table}", "--project", project)
    for _ in range(2):
        run("pack", *order, "--seeds", 1)
    run("pack", "--check", "--project", project)
    run("generate", *order, "-o", "house.level")
    assert Pack(project / "levels.levelpack").orders[0].params == {"loot.items_table": kept}
    for content in (*parts_of(project / "levels.levelpack"), Path("house.level").read_bytes()):
        assert project.parent.name.encode() not in content


@pytest.mark.parametrize("old", ["C:\\Users\\me\\Game\\data\\a.csv", "/old/Game/data/a.csv"])
def test_a_released_packs_absolute_paths_follow_the_project(project, old):
    (project / "data").mkdir()
    (project / "data" / "a.csv").touch()
    order = relocated(PackOrder("house", [0], {"loot.items_table": old}), Project(project))
    assert order.params == {"loot.items_table": "res://data/a.csv"}
