"""What the manual calls public is what the packages export, and examples use nothing else."""

import importlib
import re

import pytest

from tests.support.godot import ROOT
from tests.support.manual import text_of

PAGE = text_of("reference/python")
PUBLIC = re.findall(r"(?m)^\| `(levelmill[\w.]*)` \|", PAGE)
IMPORT = re.compile(r"(?m)^\s*(?:from|import) (levelmill[\w.]*)")


@pytest.mark.parametrize("name", PUBLIC)
def test_the_manual_names_all_that_a_public_module_exports(name):
    module = importlib.import_module(name)
    assert all(hasattr(module, each) for each in module.__all__)
    assert [each for each in module.__all__ if not re.search(rf"`{each}[`(]", PAGE)] == []


def test_the_manual_the_starter_and_the_demos_import_only_public_modules():
    patterns = (
        "README.md",
        "docs/**/*.md",
        "godot_project/[!.]*/**/*.py",
    )
    texts = (path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))
    imported = {name for text in texts for name in IMPORT.findall(text)}
    assert "levelmill.slots" in imported
    assert imported <= set(PUBLIC)
