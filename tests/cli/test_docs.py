"""The examples in the manual work as they are printed, and its links lead somewhere.

Those that need files of their own, or check more, are tested beside their features.
"""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from levelmill import generate
from tests.support.godot import ROOT
from tests.support.manual import DOCS, GUIDES, PAGES, examples, files_to_save, save, text_of

PYTHON = {
    f"{page}, {number}": code
    for page in (*GUIDES, "reference/python")
    for number, code in enumerate(examples(page, "python"), 1)
    if page != "guides/testing"  # test_sweep_command.py runs those
}
COMMANDS = {
    page: lines
    for page in (*GUIDES, "reference/command-line")
    if (
        lines := re.findall(
            r"(?m)^levelmill ((?:generate|samples) .*)", "".join(examples(page, "sh"))
        )
    )
    and page != "guides/your-rooms"  # test_import_command.py has its rooms
}


def links_in(page):
    prose = re.sub(r"(?ms)^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose):
        yield (page.parent / file).resolve() if file else page, anchor


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", PYTHON)
def test_each_python_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(PYTHON[name], "utf-8")
    runpy.run_path("example.py", run_name="__main__")


@pytest.mark.parametrize("page", COMMANDS)
def test_each_command_works(page, run, project, monkeypatch):
    monkeypatch.chdir(project)
    save(files_to_save(page), project)
    for line in COMMANDS[page]:
        assert run(*shlex.split(line, comments=True)).output


def test_a_recipe_and_the_one_that_extends_it_place_what_they_say(project):
    save(files_to_save("guides/recipes-and-tables"), project)
    assert [len(generate(name, project=project).objects) for name in ("mine", "rich")] == [12, 30]


def test_every_link_and_anchor_leads_somewhere():
    broken = [
        f"{page.name} links to {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links_in(page)
        if not target.exists() or (anchor and anchors_in(target).count(anchor) != 1)
    ]
    assert broken == []


def test_every_page_and_picture_is_linked():
    linked = {target for page in PAGES for target, _ in links_in(page) if target != page}
    assert [path.name for path in DOCS.rglob("*.*") if path not in linked] == []


def test_each_page_that_the_source_mentions_exists():
    folders = ("benchmarks", "bridge", "generators", "godot_project/addons", "tests", "tools")
    mentioned = {
        page
        for folder in folders
        for pattern in ("*.py", "*.gd", "*.toml")
        for path in (ROOT / folder).rglob(pattern)
        if not re.search(r"released/\d", path.as_posix())
        for page in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text("utf-8", "replace"))
    }
    assert mentioned
    assert [page for page in mentioned if not (ROOT / page).is_file()] == []


def test_the_files_that_a_contributor_is_sent_to_exist():
    roots = (
        "generators/levelmill",
        "godot_project/addons/levelmill",
        "bridge/levelmill_bridge",
        "",
    )
    files = re.findall(r"`([\w/]+\.(?:py|gd))`", text_of("contributing#Where to add things"))
    assert files
    assert [f for f in files if not any((ROOT / root / f).is_file() for root in roots)] == []
