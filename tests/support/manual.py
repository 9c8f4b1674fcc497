"""The manual's pages, and the examples in them."""

import re

from tests.support.godot import ROOT

DOCS = ROOT / "docs"
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(DOCS.rglob("*.md")),
    *sorted(ROOT.glob("godot_project/demos/**/README.md")),
]
GUIDES = [f"guides/{page.stem}" for page in sorted(DOCS.glob("guides/*.md"))]


def text_of(name):
    """A page such as "guides/testing", or one of its sections: "guides/testing#Conditions"."""
    page, _, heading = name.partition("#")
    text = (DOCS / f"{page}.md").read_text("utf-8")
    return re.search(rf"(?ms)^## {heading}$.*?(?=^## |\Z)", text)[0] if heading else text


def examples(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(name))


def files_to_save(*names):
    """By path, the examples that the reader is told to save in their project."""
    pattern = r"(?s)as\s`(levelmill/[\w.]+)`:\n\n```\w+\n(.*?)```"
    return {path: text for name in names for path, text in re.findall(pattern, text_of(name))}


def save(files, folder):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
