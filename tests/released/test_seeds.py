"""A request that worked in a release gives the same level, whatever any `version` says."""

import json

import pytest

from levelmill import LevelmillError
from tests.released.seeds import digest
from tests.released.sets import HERE, RELEASES

# Released levels that were wrong, and so had to change: (recipe, parameters as in seeds.jsonl,
# seed), each with the fault that it had. Nothing else excuses a change.
WRONG = {}

REQUESTS = [
    json.loads(line)
    for release in RELEASES
    for line in (HERE / release / "seeds.jsonl").read_text("utf-8").splitlines()
]


def base_of(request):
    return request["recipe"].partition("+")[0]


def changed(request, seeds):
    recipe, params = request["recipe"], request["params"]
    for seed in seeds:
        try:
            now = digest(recipe, params, seed)
        except LevelmillError as error:
            now = error.message
        key, was = (recipe, json.dumps(params), seed), request["digests"][seed]
        if (now == was) == (key in WRONG):
            yield f"{key} was {was}, and is now {now}"


@pytest.mark.parametrize("base", sorted(set(map(base_of, REQUESTS))))
def test_a_released_seed_keeps_its_level(base, pytestconfig):
    faults = []
    for turn, request in enumerate(each for each in REQUESTS if base_of(each) == base):
        seeds = list(request["digests"])
        if not pytestconfig.getoption("--full"):
            seeds = [seeds[turn % len(seeds)]]
        faults += changed(request, seeds)
    assert not faults, "\n".join(faults[:30])


def test_another_level_or_a_failure_is_noticed():
    request = next(each for each in REQUESTS if each["recipe"] == "maze")
    for params in ({"braid": 1}, {"width": 0}):
        assert len(list(changed({**request, "params": params}, ["10"]))) == 1
