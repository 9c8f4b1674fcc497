import csv
import gc
import itertools
import multiprocessing
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from html.parser import HTMLParser

import pytest
from PIL import Image

from levelmill import ParameterError, generate
from levelmill.sweeps import SweepInterrupted, measure, sweep
from levelmill_bridge.godot.addon_art import thumbnail_with_art
from levelmill_bridge.workers import Workers
from tests.sweeps.generators import MOODY


def rows_in(folder):
    with (folder / "seeds.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Page(HTMLParser):
    def __init__(self, folder):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed((folder / "report.html").read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data + "\n"


def test_the_files_tell_of_every_seed_in_order_and_show_the_true_extremes(tmp_path):
    params = {"width": 6, "height": 5, "braid": 0.5}
    with ThreadPoolExecutor(3) as pool:
        sweep("maze", 30, params, executor=pool, output=tmp_path)
    lengths = [measure(generate("maze", seed, params))["route_length"] for seed in range(30)]
    rows, page = rows_in(tmp_path), Page(tmp_path)
    assert [(int(row["seed"]), int(row["route_length"])) for row in rows] == [*enumerate(lengths)]
    assert (
        f"Highest route length: {max(lengths)}\nseed {lengths.index(max(lengths))}\n" in page.text
    )
    for name in ("rooms", "loops", "dead_ends", "route_length", "loot", "99th percentile"):
        assert f"\n{name}\n" in page.text
    sources = [at[key] for _, at in page.tags for key in ("src", "href") if key in at]
    assert len(sources) >= 7
    assert all(source.startswith("data:image/png;base64,iVBOR") for source in sources)
    with Image.open(tmp_path / "contact_sheet.png") as sheet:
        assert sheet.width > 1000


@pytest.mark.parametrize(
    ("recipe", "params", "rule", "pictures"),
    [
        ("run", {}, "nodes.end == 1 and forks > 0", True),
        ("crowd", {"count": 4}, "actors == 4", True),
        ("tasks", {}, "tasks > 0 and loot > 0", False),
    ],
)
def test_results_that_are_not_levels_have_measures_of_their_own(
    recipe, params, rule, pictures, tmp_path
):
    summary = sweep(recipe, 1, params, require=rule, output=tmp_path, draw=thumbnail_with_art)
    assert summary.outcomes == {"ok": 1}
    assert "rooms" not in rows_in(tmp_path)[0]
    assert any(tag == "img" for tag, _ in Page(tmp_path).tags) == pictures


def test_failures_are_grouped_by_cause_with_the_line_that_raised():
    summary = sweep(MOODY, [1, -1, "raise", -22, 333, -3], require="data.letters < 3")
    doorless, raised, unmet = summary.failures
    assert (doorless.text, doorless.seeds) == ("Room -1 has no door.", 3)
    assert [trial.seed for trial in doorless.examples] == ["-1", "-22", "-3"]
    assert raised.text.startswith("generators.py, line ")
    assert 'return {}["missing"]' in raised.examples[0].details
    assert (unmet.text, unmet.examples[0].details) == (
        "Not met: data.letters < 3",
        "data.letters is 3",
    )
    assert (summary.seeds, summary.failed) == (6, 5)


def test_a_filter_finds_the_first_seeds_of_an_endless_supply(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        where = ["rooms.great_hall == 1", "width >= 4"]
        summary = sweep(
            MOODY, itertools.count(), where=where, limit=3, executor=pool, output=tmp_path
        )
    assert [row["seed"] for row in rows_in(tmp_path)] == ["10", "11", "12"]
    assert (summary.outcomes, summary.unseen_warnings()) == ({"ok": 3, "skipped": 10}, [])
    assert "'rooms.grate_hall'" in str(sweep(MOODY, 2, require="rooms.grate_hall == 0"))


def test_users_text_stays_text_in_the_page_and_the_table(tmp_path):
    note = '=1+1 </p><script>"é" & 日本</script> '
    seeds = ["=A1", "<b>", "-<i>", "1/2", 2**62, -7, "@x"]
    sweep(MOODY, seeds, {"note": note}, output=tmp_path)
    rows, page = rows_in(tmp_path), Page(tmp_path)
    assert [row["seed"] for row in rows] == [
        "'=A1",
        "<b>",
        "'-<i>",
        "'1/2",
        f"'{2**62}",
        "-7",
        "'@x",
    ]
    assert rows[2]["cause"] == f"'{note.strip()}Room -<i> has no door."
    assert f"{note.strip()}Room -<i> has no door." in page.text
    assert "script" not in dict(page.tags)


def test_a_mistake_is_raised_and_leaves_the_last_sweeps_files(tmp_path):
    sweep(MOODY, 2, output=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for params, seeds in (({"widht": 3}, 9), ({"start": (99, 99)}, 9), ({"start": (99, 99)}, 1)):
        with pytest.raises(ParameterError):
            sweep("maze", seeds, params, output=tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_ctrl_c_keeps_what_is_done_and_is_passed_on(tmp_path):
    def seeds():
        yield from range(40)
        raise KeyboardInterrupt

    with pytest.raises(SweepInterrupted) as stop:
        sweep(MOODY, seeds(), output=tmp_path)
    assert 30 < len(rows_in(tmp_path)) == stop.value.summary.seeds
    assert "Stopped by Ctrl-C" in Page(tmp_path).text


@pytest.mark.full
def test_memory_stays_flat_as_seeds_grow(tmp_path):
    held = []

    def note_memory(trial):
        if trial.seed.strip("-") in ("400", "1400"):
            gc.collect()  # which also empties Python's lists of spare tuples
            held.append(tracemalloc.get_traced_memory()[0])

    tracemalloc.start()
    try:
        seeds = (seed if seed % 2 else -seed for seed in range(1401))
        sweep(MOODY, seeds, output=tmp_path, on_trial=note_memory)
    finally:
        tracemalloc.stop()
    assert held[1] - held[0] < 100_000  # keeping each trial would take about 500,000


def test_a_worker_that_dies_or_hangs_fails_its_own_seed_alone():
    seeds, trials = [*range(60), "die", 60, "hang", 61], []
    with Workers(2, timeout=4) as pool:
        sweep(MOODY, seeds, executor=pool, on_trial=trials.append)
    assert [trial.seed for trial in trials] == list(map(str, seeds))
    assert {trial.seed: trial.cause for trial in trials if trial.outcome != "ok"} == {
        "die": "The worker process died with exit code 3.",
        "hang": "It was still running after 4 seconds.",
    }
    assert not multiprocessing.active_children()


def test_a_pool_that_breaks_blames_no_seed_and_keeps_what_is_done(tmp_path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        summary = sweep(MOODY, [*range(80), "die", 80], executor=pool, output=tmp_path)
    assert "the executor broke" in summary.stopped
    assert summary.outcomes == {"ok": len(rows_in(tmp_path))}
    assert summary.seeds > 0
