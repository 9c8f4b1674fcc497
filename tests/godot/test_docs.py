"""The manual's GDScript examples that stand alone run as they are printed."""

import re
import textwrap

import pytest

from tests.support.godot import ROOT
from tests.support.manual import GUIDES, examples, files_to_save, save, text_of

# test_programmers_manual.py runs the examples that call Python. A whole script has its own test.
EXAMPLES = {
    re.sub(r"\W", "_", f"{page.partition('/')[2]}_{number}").lower(): code
    for page in ("../README", *GUIDES)
    for number, code in enumerate(examples(page, "gdscript"), 1)
    if "call_python" not in code and not code.startswith("extends ")
}


@pytest.fixture(scope="module")
def game_with_examples(game):
    script = 'extends "case.gd"\n'
    for name, code in EXAMPLES.items():
        body = textwrap.indent(code.replace("\treturn\n", "\treturn 0\n"), "\t")
        script += f"func example_{name}() -> int:\n{body}\treturn 1\n"
    files = files_to_save("guides/recipes-and-tables") | {"tests/examples.gd": script}
    save(files, game.folder)
    yield game
    for name in files:
        (game.folder / name).unlink()


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_runs_to_its_end_without_a_complaint(game_with_examples, name):
    assert game_with_examples.run("examples.gd", f"example_{name}") == 1


def test_the_demos_use_nothing_that_the_add_on_keeps_for_itself():
    project = ROOT / "godot_project"
    runtime = "".join(path.read_text("utf-8") for path in project.glob("addons/**/runtime/**/*.gd"))
    declared = r"own(?:\n##)? use\.\n.*?(?:func|var|signal) (\w+)"
    public = set(re.findall(r"\w+", text_of("reference/gdscript")))
    # Textures have a get_size too.
    private = set(re.findall(declared, runtime)) - public - {"get_size"}
    assert {"records_hash", "from_reply"} <= private
    for script in project.glob("demos/**/*.gd"):
        text = script.read_text("utf-8")
        assert not private & set(re.findall(r"\.(\w+)", text)), script
        assert not re.search(r"addons/levelmill/.*\.gd", text), script
