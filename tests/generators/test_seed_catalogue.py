import dataclasses

import msgspec
import pytest

from levelmill import generate
from levelmill.testing import digest_of
from tools import seed_catalogue


@pytest.mark.parametrize("name", seed_catalogue.recipes())
def test_every_built_in_recipe_makes_what_the_catalogue_says(name):
    made = seed_catalogue.entry_for(seed_catalogue.recipes()[name])
    assert made == seed_catalogue.read().get(name), "See 'Seeds' in docs/contributing.md."
    assert len(set(made.digests.values())) == len(made.digests)


def test_the_catalogue_keeps_every_released_entry():
    assert seed_catalogue.RELEASED
    assert list(seed_catalogue.broken_promises(seed_catalogue.read())) == []
    assert seed_catalogue.read().keys() == seed_catalogue.recipes().keys()


@pytest.mark.parametrize(
    ("name", "older_by", "digest", "is_written"),
    [
        ("maze", 0, None, True),
        ("maze", 1, None, True),
        ("maze", 0, "another level", False),
        ("maze", 1, "another level", False),
        ("a removed recipe", 0, None, False),
    ],
)
def test_the_tool_never_changes_a_released_entry(
    tmp_path, monkeypatch, name, older_by, digest, is_written
):
    maze = seed_catalogue.recipes()["maze"]
    digests = {"--seed 7": digest or digest_of(generate(maze, 7))}
    frozen = msgspec.json.encode({name: seed_catalogue.Entry(maze.version - older_by, digests)})
    released, catalogue = tmp_path / "released.json", tmp_path / "catalogue.json"
    released.write_bytes(frozen)
    monkeypatch.setattr(seed_catalogue, "recipes", lambda: {"maze": maze})
    monkeypatch.setattr(seed_catalogue, "RELEASED", [released])
    assert seed_catalogue.main(catalogue) == (0 if is_written else 1)
    assert (catalogue.exists(), released.read_bytes()) == (is_written, frozen)


@pytest.mark.parametrize("name", seed_catalogue.recipes())
def test_a_new_parameter_or_version_alone_changes_no_digest(name):
    def extended(generator):
        params = msgspec.defstruct("Params", [("added", int, 0)], bases=(generator.params,))
        return dataclasses.replace(generator, params=params, version=generator.version + 1)

    recipe = seed_catalogue.recipes()[name]
    newer = dataclasses.replace(recipe, layout=extended(recipe.layout))
    result = generate(newer, 7)
    assert result.params["added"] == 0
    assert digest_of(result) == seed_catalogue.read()[name].digests["--seed 7"]
