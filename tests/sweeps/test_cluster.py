"""Sweeps on a real Dask cluster on loopback, whose worker passes for another machine."""

import platform
import shutil

import pytest
from dask.distributed import Client

from levelmill import ContentError, generate
from levelmill.sweeps import sweep
from tests.support.godot import ROOT

pytestmark = pytest.mark.xdist_group("cluster")

STEP = """
import os
from levelmill import Job, Level, step

@step
def tell_where(level: Level, job: Job) -> None:
    if job.seed == "die":
        os._exit(3)
    job.warn(__file__)
"""
RECIPE = """
extends = "house"
params."loot.items_table" = "res://tables/items.csv"

[[steps]]
kind = "tell_where"
"""


@pytest.fixture(scope="module")
def cluster():
    preload = "import platform\nplatform.node = lambda: 'elsewhere'"
    with Client(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        preload=[preload],
    ) as client:
        assert client.submit(lambda: platform.node()).result() != platform.node()
        yield client.get_executor()


@pytest.fixture
def project(tmp_path):
    files = {"levelmill/own.py": STEP, "levelmill/manor.toml": RECIPE, "project.godot": ""}
    files["tables/items.csv"] = "name,value,chance\nruby,50,0.5\n"
    files["tables/rooms.csv"] = "kind,least_count,entrance\nden,1,yes\nstore,1,\n"
    for name, text in files.items():
        (tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "game" / name).write_text(text, "utf-8")
    return tmp_path / "game"


def trials_of(*request, **options):
    trials = []
    sweep(*request, on_trial=trials.append, **options)
    return trials


def without_times(trials):
    """Or warnings: Dask's threads draw from `random`, for which a user's step may be blamed."""
    return [(t.seed, t.outcome, {**t.measures, "ms": 0, "warnings": 0}) for t in trials]


def test_workers_make_the_same_levels_from_a_copy_of_the_project(cluster, project, tmp_path):
    request = "manor", 20, {"rooms_table": project / "tables" / "rooms.csv", "width": 30}
    here = trials_of(*request, project=project)
    there = trials_of(*request, project=project, executor=cluster, output=tmp_path / "out")
    assert without_times(there) == without_times(here)
    assert {trial.outcome for trial in there} == {"ok"}
    places = {each for trial in there for each in trial.warnings if each.endswith("own.py")}
    assert places and not any(str(project) in each for each in places)
    assert "<img" in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_an_edit_reaches_the_workers_in_the_next_sweep(cluster, project):
    before = trials_of("manor", 3, project=project, executor=cluster)
    (project / "tables" / "items.csv").write_text("name,value,chance\nruby,100,0.5\n", "utf-8")
    after = trials_of("manor", 3, project=project, executor=cluster)
    assert [2 * trial.measures["loot"] for trial in before] == [t.measures["loot"] for t in after]
    assert before[0].measures["loot"]


def test_rooms_painted_in_godot_reach_the_workers(cluster, tmp_path):
    game = shutil.copytree(ROOT / "godot_project", tmp_path / "game")
    wanted = generate("painted_dungeon", 1, project=game).content_hash()
    summary = sweep(
        "painted_dungeon",
        [1],
        project=game,
        executor=cluster,
        check=lambda level: level.content_hash() == wanted,
    )
    assert summary.outcomes == {"ok": 1}, str(summary)


def test_a_file_outside_the_project_is_named(cluster, project, tmp_path):
    outside = shutil.copy(project / "tables" / "rooms.csv", tmp_path)
    with pytest.raises(ContentError, match=r"rooms\.csv lies outside the project"):
        sweep("manor", 2, {"rooms_table": outside}, project=project, executor=cluster)


@pytest.mark.full
def test_a_seed_that_kills_its_worker_fails_alone(cluster, project):
    trials = trials_of("manor", [1, "die", 2], project=project, executor=cluster)
    assert [trial.code for trial in trials] == ["", "crash", ""]
