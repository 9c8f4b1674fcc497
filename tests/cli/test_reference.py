"""The manual's generated pages are current."""

import pytest

from levelmill import generate
from levelmill.recipes.builtin import RECIPES
from manual import gdscript, parameters, recipes
from tests.support.manual import text_of

FIX = "Run tools/reference.py."


def test_the_parameters_and_the_gallery_are_current():
    assert text_of("reference/parameters") == parameters.page(), FIX
    assert text_of("start/recipe-gallery") == recipes.page(), FIX


@pytest.fixture(scope="module")
def gdscript_page(game):
    return gdscript.page(game.folder)


def test_the_gdscript_reference_is_current(gdscript_page):
    assert text_of("reference/gdscript") == gdscript_page, FIX


def test_every_public_gdscript_member_has_a_description(gdscript_page):
    rows = [line for line in gdscript_page.splitlines() if line.startswith("| `")]
    assert rows
    assert [row for row in rows if row.endswith("| |")] == []


@pytest.mark.parametrize("name", RECIPES)
def test_the_gallerys_toml_makes_the_built_in_result(name, tmp_path):
    copy = tmp_path / f"{name}.toml"
    copy.write_text(recipes.toml_of(RECIPES[name]), "utf-8")
    params = {"floor": 9} if RECIPES[name].has_floors else {}
    assert generate(copy, 7, params).to_dict() == generate(name, 7, params).to_dict()
