"""The command that makes one seed's result again, from any folder and in any shell."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from levelmill.model.errors import LevelmillError
from levelmill.model.files import ContentFile
from levelmill.model.project import Project, godot_path
from levelmill.recipes.parameters import shown
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.registry import RecipeLike, find_recipe

# PowerShell splits a bare word that begins with a dash at a dot or a colon.
_BARE = re.compile(r"[\w/][\w./:=-]*|--?[\w-]+", re.ASCII)
_SPECIAL_IN_QUOTES = re.compile(r'["$`\\%!“”„\x00-\x1f]')


@dataclass(frozen=True)
class Replay:
    name: str
    recipe: str | None  # as the command line names it; a Recipe made in Python has no such name
    settings: Mapping[str, str]
    project: str | None

    @classmethod
    def of(
        cls, asked: str | Recipe, recipe: Recipe, params: Mapping[str, Any], project: Project
    ) -> "Replay":
        if isinstance(asked, Recipe):
            named = None
        elif asked.strip().casefold().endswith(".toml"):
            named = godot_path(project.find_file(asked.strip()))
        else:
            named = asked.strip()
        values = recipe.checked(params, project.find_file)
        settings = {key: _typed(value, recipe.declared[key].kind) for key, value in values.items()}
        is_needed = project.content.is_dir() or any(
            "res://" in word for word in (named or "", *settings.values())
        )
        return cls(recipe.name, named, settings, project.root.as_posix() if is_needed else None)

    def command(self, seed: str) -> str:
        if self.recipe is None:
            params = f", {dict(self.settings)!r}" if self.settings else ""
            project = f", project={self.project!r}" if self.project else ""
            return f"levelmill.generate(recipe, {seed!r}{params}{project})"
        # Windows PowerShell drops an empty word.
        words = ["levelmill", "generate", self.recipe, *(["--seed", seed] if seed else ["--seed="])]
        for key, value in self.settings.items():
            words += ["--set", f"{key}={value}"]
        return _command_line(words + (["--project", self.project] if self.project else []))


def _command_line(words: list[str]) -> str:
    """Shells agree only on double quotes. What any of them acts on inside those is escaped."""
    escaped = [
        _SPECIAL_IN_QUOTES.sub(lambda char: f"\\u{ord(char[0]):04x}", each) for each in words
    ]
    quoted = [word if _BARE.fullmatch(word) else f'"{word}"' for word in escaped]
    return " ".join(quoted if escaped == words else [*quoted, "--escaped"])


def by_name(recipe: RecipeLike, project: Project) -> str | Recipe:
    """The name or path that finds this recipe again in another process, if there is one."""
    if not isinstance(recipe, Recipe):
        return os.fspath(recipe)
    with suppress(LevelmillError):
        if find_recipe(recipe.name, project) == recipe:
            return recipe.name
    return recipe


def _typed(value: object, kind: str) -> str:
    """A parameter's value as `--set` reads it."""
    if isinstance(value, ContentFile):
        return godot_path(value)
    plain = shown(value)
    if kind in ("point", "list") and plain is not None:
        return ",".join(map(str, plain))
    return (
        plain if isinstance(plain, str) and kind != "data" else msgspec.json.encode(plain).decode()
    )
