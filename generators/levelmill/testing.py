"""Checks for a game's own tests. They raise AssertionError, so any test runner will do."""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import msgspec

from levelmill.model import limits
from levelmill.model.errors import ContentError
from levelmill.model.files import decode_text, read_bytes, typed_path, write_atomically
from levelmill.model.level import Level
from levelmill.model.project import Project
from levelmill.model.result import Result
from levelmill.model.rng import Seed
from levelmill.recipes.registry import ProjectLike, RecipeLike, find_recipe
from levelmill.recipes.runner import generate
from levelmill.sweeps import Summary, measure, sweep
from levelmill.sweeps.measures import DESCRIPTIONS
from levelmill.sweeps.replay import Replay, by_name
from levelmill.sweeps.sweeping import seed_texts

__all__ = ["check_recipe", "pin_output"]

UPDATE = "LEVELMILL_UPDATE"
_MAX_CHANGES_LISTED = 5


class _Pinned(msgspec.Struct):
    digest: str
    measures: dict[str, int | float]  # only to tell what changed


def check_recipe(
    recipe: RecipeLike,
    seeds: int | Iterable[Seed] = 50,
    params: Mapping[str, Any] | None = None,
    *,
    project: ProjectLike = None,
    require: str | Sequence[str] = (),
    check: Callable[[Any], object] | None = None,
    executor: Executor | None = None,
) -> Summary:
    """Fails unless every seed gives a result that meets `require` and passes `check`."""
    __tracebackhide__ = True
    summary = sweep(
        recipe, seeds, params, project=project, require=require, check=check, executor=executor
    )
    if summary.failed or summary.stopped or not summary.seeds:
        raise AssertionError(str(summary))
    return summary


def pin_output(
    recipe: RecipeLike,
    file: str | os.PathLike[str],
    seeds: int | Iterable[Seed] = 10,
    params: Mapping[str, Any] | None = None,
    *,
    project: ProjectLike = None,
) -> None:
    """Fails if a seed's result differs from the one in `file`, which the first run writes."""
    __tracebackhide__ = True
    game, path = Project.at(project), typed_path(file)
    chosen = find_recipe(recipe, game)
    now = {
        seed: _pinned(generate(chosen, seed, params, project=game)) for seed in seed_texts(seeds)
    }
    updating = os.environ.get(UPDATE, "").strip() not in ("", "0")
    before = _read(file) if path.exists() and not updating else {}
    if changed := [
        seed for seed in now if seed in before and before[seed].digest != now[seed].digest
    ]:
        replay = Replay.of(by_name(recipe, game), chosen, params or {}, game)
        lines = [f"{chosen.name}: {len(changed)} of {len(now)} seeds differ from {file}."]
        for seed in changed[:_MAX_CHANGES_LISTED]:
            lines += [
                f"seed {seed}: {_change(before[seed], now[seed])}",
                f"    {replay.command(seed)}",
            ]
        raise AssertionError("\n".join([*lines, f"If that is meant, run again with {UPDATE}=1."]))
    if now.keys() - before.keys():
        if os.environ.get("CI") and not updating:  # or a file that was never committed would pass
            raise AssertionError(f"{file} lacks some seeds. Run the test locally, and commit it.")
        write_atomically(path, msgspec.json.format(msgspec.json.encode(before | now)) + b"\n")


def digest_of(result: Result) -> str:
    """Equal for equal results. A new parameter or a reworded warning does not change it."""
    if isinstance(result, Level):
        return result.content_hash()[:16]
    content = {key: value for key, value in result.to_dict().items() if key not in result.header()}
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:16]


def _pinned(result: Result) -> _Pinned:
    measures = measure(result)
    names = DESCRIPTIONS.get(result.type, ())
    return _Pinned(digest_of(result), {name: measures[name] for name in names})


def _read(file: str | os.PathLike[str]) -> dict[str, _Pinned]:
    text = decode_text(read_bytes(typed_path(file), limits.CONTENT_BYTES), os.fspath(file))
    try:
        return msgspec.json.decode(text, type=dict[str, _Pinned])
    except msgspec.DecodeError as error:
        raise ContentError(f"{file} is damaged: {error}. {UPDATE}=1 writes it anew.") from None


def _change(before: _Pinned, now: _Pinned) -> str:
    changes = [
        f"{name} {before.measures[name]} -> {value}"
        for name, value in now.measures.items()
        if before.measures.get(name, value) != value
    ]
    return ", ".join(changes) or "the same measures, but other details"
