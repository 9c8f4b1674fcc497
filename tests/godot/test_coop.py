"""Peers share a level."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.godot import GodotProject, cases_in
from tests.support.manual import examples

ROLES = ("host", "guest", "late_guest")


@pytest.mark.parametrize("case", cases_in("coop.gd"))
def test_changes_as_values(game, case, seeds):
    game.run("coop.gd", case, {"seeds": list(seeds(2, 40))}, fast=True, seconds=600)


@pytest.mark.parametrize("case", cases_in("coop_nodes.gd"))
def test_nodes_follow(game, case):
    game.run("coop_nodes.gd", case, fast=True)


@pytest.mark.full
def test_the_guides_script_shares_a_level_between_processes(game, tmp_path):
    given = {"code": examples("guides/co-op", "gdscript")[0], "folder": tmp_path.as_posix()}

    def play(role):
        peer = GodotProject(game.godot, game.folder)
        try:
            result = peer.run("coop_peers.gd", role, given | {"role": role}, seconds=180)
        except AssertionError:
            (tmp_path / "failed").touch()
            raise
        return result["rewards"], peer.output.count("I got crown")

    with ThreadPoolExecutor(len(ROLES)) as pool:
        runs = [pool.submit(play, role) for role in ROLES]
    failures = [str(run.exception()) for run in runs if run.exception()]
    assert not failures, "\n\n".join(failures)
    assert [run.result() for run in runs] == [(1, 1), (0, 0), (0, 0)]
