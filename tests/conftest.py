import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from levelmill_bridge.godot.engine import GodotError, find_godot
from tests.support.demo_import import copy_imported_demo
from tests.support.godot import GodotProject, SharedGodot

# With CI set, a skip for any other reason is a failure: what it lacks can be installed.
SLOW = "it is slow, and runs with --full"
OTHER_SYSTEM = "it is for another operating system"
NO_SAMPLES = "LEVELMILL_SAMPLES is not set"
# A case in GDScript can carry no mark of its own.
SLOW_CASES = (
    "test_the_own_skin_draws_every_built_in_recipe_whole",
    "test_a_scene_that_inherits_its_level_names_the_scene_to_bake_in",
    "test_a_face_and_a_border_are_picked_and_the_level_is_fitted_to_them",
    "test_properties_are_set_in_the_skin_tab_previewed_undone_and_baked",
)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the large seed counts")


def pytest_configure(config):
    config.addinivalue_line("markers", "only_on(*platforms): runs on these values of sys.platform")
    settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=1000 if config.getoption("--full") else 40,
        suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
    )
    settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    for item in items:
        if hasattr(item, "callspec") and item.callspec.params.get("case") in SLOW_CASES:
            item.add_marker(pytest.mark.full)
        if item.get_closest_marker("full") and not config.getoption("--full"):
            item.add_marker(pytest.mark.skip(SLOW))
        if any(sys.platform not in mark.args for mark in item.iter_markers("only_on")):
            item.add_marker(pytest.mark.skip(OTHER_SYSTEM))
        if "godot" in item.fixturenames:
            item.add_marker(pytest.mark.godot)
        shares = {"game", "copy_of_game"} & {*item.fixturenames}
        if shares and not item.get_closest_marker("xdist_group"):
            # One worker takes a file's cases, so that they share a Godot.
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def _fail_a_needless_skip(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if reason not in (SLOW, OTHER_SYSTEM, NO_SAMPLES):
            report.outcome = "failed"
            report.longrepr = f"With CI set, this may not be skipped: {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_a_needless_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_needless_skip((yield))


@pytest.fixture(scope="session")
def seeds(request):
    """`seeds(20, 1000)` gives the first 20 seeds, or 1,000 with --full."""
    return lambda quick, full: range(full if request.config.getoption("--full") else quick)


@pytest.fixture(scope="session")
def godot():
    try:
        return find_godot()
    except GodotError as error:
        pytest.skip(error.message)


@pytest.fixture(scope="session")
def samples():
    """Other people's files, which are not part of this repository."""
    folder = os.environ.get("LEVELMILL_SAMPLES")
    if not folder:
        pytest.skip(NO_SAMPLES)
    return Path(folder)


@pytest.fixture(scope="session")
def shared_godot():
    return SharedGodot()


@pytest.fixture(scope="module", autouse=True)
def _godot_quits_with_each_file(shared_godot):
    yield
    shared_godot.close()


@pytest.fixture(scope="session")
def copy_demo(godot, tmp_path_factory, pytestconfig):
    """Fills a folder with an imported copy of godot_project, and res://tests/."""
    base = tmp_path_factory.getbasetemp()
    this_run = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    has_cache = hasattr(pytestconfig, "cache")
    cache = pytestconfig.cache.mkdir("imported") if has_cache else this_run / "imported"
    cache.mkdir(exist_ok=True)
    return lambda folder: copy_imported_demo(godot, folder, cache, lock=this_run / "importing")


@pytest.fixture(scope="module")
def game(godot, copy_demo, shared_godot, tmp_path_factory):
    """The copy that one file's tests share, and may change. No other file sees what they leave."""
    folder = tmp_path_factory.mktemp("game")
    copy_demo(folder)
    yield GodotProject(godot, folder, shared_godot)
    shared_godot.retire()
    shutil.rmtree(folder, ignore_errors=True)
