"""Every built-in recipe with its picture, and as the TOML that makes the same."""

import json
import subprocess
import tempfile
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PIL import Image

import levelmill
from dev_tasks.screen import has_virtual_screen, on_virtual_screen
from levelmill.preview.picture import draw_picture
from levelmill.preview.text import draw_text
from levelmill.recipes.builtin import RECIPES
from levelmill.recipes.recipe import Recipe
from levelmill_bridge.godot.engine import find_godot
from manual import NOTICE

SEED = 7
_INTRODUCTION = f"""\
# Recipe gallery

Each picture is seed {SEED} with the recipe's defaults. Levels are drawn by Godot in the add-on's
own art. The TOML makes the same result: save it in your project's `levelmill/` folder, and
[change it](../guides/recipes-and-tables.md).
[Parameters](../reference/parameters.md) lists what can be set.
"""
_WARDROBE = "addons/levelmill/runtime/default_skin/art/people/wardrobe.json"
_LARGEST = (880, 660)


def page() -> str:
    return "\n".join([NOTICE, _INTRODUCTION, *map(_section, RECIPES.values())])


def toml_of(recipe: Recipe) -> str:
    blocks = [f'layout = "{recipe.layout.name}"']
    if all(step_id == step.name for step_id, step in recipe.named_steps):
        if recipe.steps:
            blocks[0] += f"\nsteps = {json.dumps([each.id for each in recipe.named_steps])}"
    else:
        steps = (
            f'"{step_id}"'
            if step_id == step.name
            else f'{{ kind = "{step.name}", id = "{step_id}" }}'
            for step_id, step in recipe.named_steps
        )
        blocks[0] += f"\nsteps = [{', '.join(steps)}]"
    if recipe.params:
        blocks.append(_table("params", recipe.params))
    if recipe.growth:
        lines = (
            f"{key} = {{ each = {each.each}{'' if each.cap is None else f', cap = {each.cap}'} }}"
            for key, each in recipe.growth.items()
        )
        blocks.append("\n".join(["[growth]", *lines]))
    blocks += [_table(f"floors.{s.first}-{s.last or ''}", s.params) for s in recipe.floors]
    return "\n\n".join(blocks) + "\n"


def draw_pictures(project: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    levels = [name for name, recipe in RECIPES.items() if recipe.layout.makes == "level"]
    start = on_virtual_screen(find_godot()) if has_virtual_screen() else [find_godot()]
    script = Path(__file__).with_name("portraits.gd")
    with tempfile.TemporaryDirectory() as scratch:
        godot = [*start, "--path", project, "--audio-driver", "Dummy", "--script", script]
        command = [*godot, "--", scratch, str(SEED), *levels]
        subprocess.run(command, check=True, timeout=600)
        for name, recipe in RECIPES.items():
            if name in levels:
                with Image.open(Path(scratch, f"{name}.png")) as picture:
                    _save(picture, folder / f"{name}.png")
            elif _has_picture(recipe):
                params = {"wardrobe": project / _WARDROBE} if name == "crowd" else {}
                result = levelmill.generate(recipe, SEED, params)
                _save(draw_picture(result), folder / f"{name}.png")


def _section(recipe: Recipe) -> str:
    if _has_picture(recipe):
        shown = f"![{recipe.name}, seed {SEED}](../images/recipes/{recipe.name}.png)"
    else:
        shown = (
            f"```text\n{textwrap.dedent(draw_text(levelmill.generate(recipe, SEED))).strip()}\n```"
        )
    return f"## {recipe.name}\n\n{recipe.summary}\n\n{shown}\n\n```toml\n{toml_of(recipe)}```\n"


def _has_picture(recipe: Recipe) -> bool:
    return recipe.name != "tasks"


def _table(title: str, values: Mapping[str, Any]) -> str:
    return "\n".join([f"[{title}]", *(f"{key} = {json.dumps(v)}" for key, v in values.items())])


def _save(picture: Image.Image, path: Path) -> None:
    small = picture.convert("RGB")
    small.thumbnail(_LARGEST, Image.Resampling.LANCZOS)
    small.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        path, optimize=True
    )
