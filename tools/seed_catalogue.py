"""Rewrites the seed catalogue: a digest of what each built-in recipe makes from fixed seeds.

A seed is a promise, so it refuses to change an entry that a release holds.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from levelmill import STEPS, Recipe, generate
from levelmill.model.files import write_atomically
from levelmill.recipes.builtin import RECIPES
from levelmill.testing import digest_of

_TESTS = Path(__file__).resolve().parents[1] / "tests"
CATALOGUE = _TESTS / "generators" / "seed_catalogue.json"
RELEASED = sorted(_TESTS.glob("released/*/seed_catalogue.json"))
_SEEDS = ("0", "1", "7", "-1", "9223372036854775807", "café")
# Beyond the defaults, so that optional parts are held to their seeds too.
_VARIANTS: dict[str, list[dict[str, Any]]] = {
    "house": [{"width": 48, "height": 36}],
    "graph": [{"doors": "free", "corridors": True}],
    "mission": [{"structure": "tree"}],
    "crypt": [{"floor": 9, "start_side": "south", "exit_side": "north", "outer_door": "both"}],
    "maze": [{"braid": 0.5, "reward_size": 3, "corridor_width": 2}],
    "cave": [{"least_width": 1}, {"least_width": 3, "fill": 0.55}],
    "wilds": [{"width": 48, "height": 36, "path_width": 1, "locks.chain": 1}],
    "world": [{"chunk": [-3_000_000, 5], "chunk_size": 48}],
    "city": [{"main_street_drift": 1, "block_variety": 1}],
    "cave+scatter": [{"scatter.role": "obstacle", "scatter.count": 20}],
}


class Entry(msgspec.Struct):
    version: int
    digests: dict[str, str]  # by the request, spelt as on the command line


def recipes() -> dict[str, Recipe]:
    """Every built-in recipe, and others for the steps that none of them uses."""
    cave, outdoors = RECIPES["cave"].layout, [STEPS[name] for name in ("stamp", "patches", "paths")]
    return {
        **RECIPES,
        "cave+outdoors": Recipe("cave+outdoors", cave, outdoors, {"fill": 0.4}),
        "cave+scatter": Recipe("cave+scatter", cave, [STEPS["scatter"]]),
    }


def entry_for(recipe: Recipe) -> Entry:
    digests = {}
    for params in [{}, *_VARIANTS.get(recipe.name, [])]:
        settings = "".join(f" --set {key}={value}" for key, value in params.items())
        for seed in _SEEDS:
            digests[f"--seed {seed}{settings}"] = digest_of(generate(recipe, seed, params))
    return Entry(recipe.version, digests)


def read(path: Path = CATALOGUE) -> dict[str, Entry]:
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Entry])


def broken_promises(current: dict[str, Entry]) -> Iterator[str]:
    """The released requests that `current` lacks or answers otherwise, whatever its versions."""
    for path in RELEASED:
        for name, released in read(path).items():
            digests = current[name].digests if name in current else {}
            for request, digest in released.digests.items():
                if digests.get(request) != digest:
                    yield f"'{name} {request}' is no longer what {path.parent.name} made."


def main(path: Path = CATALOGUE) -> int:
    current = {name: entry_for(recipe) for name, recipe in recipes().items()}
    if broken := list(broken_promises(current)):
        print(*broken, "Undo that, or put it behind a parameter.", sep="\n", file=sys.stderr)
        return 1
    write_atomically(path, msgspec.json.format(msgspec.json.encode(current)) + b"\n")
    print(f"Wrote {path}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
