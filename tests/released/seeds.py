"""Digests of what a release makes from many requests: layouts with steps, and other parameters."""

import json

from levelmill import LAYOUTS, STEPS, LevelmillError, Recipe, generate, recipe_names
from levelmill.testing import digest_of

_SMALL = {
    "house": {"width": 20, "height": 16},
    "city": {"width": 48, "height": 40},
    "maze": {"width": 8, "height": 6, "reward_size": 2},
    "cave": {"width": 24, "height": 18},
    "dungeon": {"rooms": 7},
    "citadel": {"width": 37, "height": 25},
    "graph": {},
    "mission": {"rooms": 10, "gates": 1, "loops": 1},
}
_CHAINS = {
    "furnish+loot": {"furnish.density": 0.5, "loot.rolls": 2},
    "furnish+residents+dress": {"residents.count": 3},
    "scatter": {"scatter.role": "obstacle", "scatter.count": 12},
    "place": {"place.name": "chest", "place.slots": ["floor"], "place.blocks": True},
    "route": {"route.player_width": 2},
    "route+signs": {"signs.spacing": 4},
    "locks": {"locks.chain": 2, "locks.treasure": 0},
    "furnish+locks": {"locks.chain": 3},
    "locks+puzzles+traps+enemies+signs": {"traps.count": 2, "enemies.budget": 4},
    "route+puzzles": {"puzzles.count": 2},
    "route+traps": {"traps.count": 8},
    "route+enemies": {"enemies.share": 0.5},
}
_VARIANTS = {
    "house": [
        *({"building": kind} for kind in ("shop", "guild", "museum")),
        {"shape": "l", "yard": 2, "extra_doors": 2, "door_side": "east"},
        {"shape": "t", "theme": "wood", "least_room_side": 4},
        {"width": 12, "height": 10},
        {"width": 16, "height": 12, "residents.count": 6},
    ],
    "city": [{"width": 40, "height": 36, "edges": "beach"}, {"width": 64, "shops": 4, "police": 3}],
    "maze": [{"braid": 1, "corridor_width": 3}, {"width": 4, "height": 4, "start": [1, 1]}],
    "cave": [{"fill": 0.6}, {"width": 12, "height": 10}, {"smoothing": 1, "least_width": 4}],
    "dungeon": [{"rooms": 4}, {"rooms": 45, "loops": False}],
    "citadel": [{"width": 25, "height": 25}, {"candidates": 2}],
    "graph": [{"corridors": True}, {"doors": "free"}],
    "mission": [{"structure": "tree", "gates": 4}, {"rooms": 12, "corridors": True}],
    "station": [{"locks.chain": 1}, {"locks.chain": 6}, {"locks.player_width": 2}, {"rooms": 10}],
    "depths": [{"floor": floor} for floor in (2, 3, 5, 8, 12)],
    "crowd": [{"count": 5, "role": "police"}],
    "tasks": [{"count": 3, "buildings": 2, "city_params": {"width": 48, "height": 40}}],
    "run": [{"acts": 1}, {"acts": 2, "most_nodes": 5, "shop_in_each_act": True}],
}

# So tight that many seeds need a second layout, or fail.
_TIGHT = [
    ("house+locks", {"width": 16, "height": 12, "locks.chain": 3}),
    ("house+locks", {"width": 22, "height": 16, "locks.chain": 4, "locks.treasure": 2}),
    ("house+route+puzzles", {"width": 12, "height": 10, "puzzles.count": 2}),
    ("house+furnish+scatter", {"width": 12, "height": 10, "scatter.count": 14}),
    ("dungeon+locks", {"rooms": 5, "locks.chain": 3}),
    ("dungeon+locks+traps", {"rooms": 4, "locks.chain": 2, "traps.count": 6}),
    ("citadel+locks", {"width": 37, "height": 25, "locks.chain": 3}),
    ("cave+scatter", {"width": 14, "height": 12, "scatter.count": 10}),
    ("cave+route", {"width": 20, "height": 16, "route.player_width": 3}),
    ("cave+route+traps", {"width": 16, "height": 12, "traps.count": 3}),
    ("maze+route+enemies", {"width": 4, "height": 4, "corridor_width": 2}),
]


def digest(recipe, params, seed):
    """`recipe` is a built-in one, or a layout and its steps, as in "cave+route+traps"."""
    layout, *steps = recipe.split("+")
    chosen = Recipe(recipe, LAYOUTS[layout], [STEPS[step] for step in steps]) if steps else recipe
    return digest_of(generate(chosen, seed, params))


def record():
    """One line of JSON for each request, with the seeds that succeed."""
    for recipe, params, count in _requests():
        digests = {}
        for seed in map(str, range(10, 10 + count)):
            try:
                digests[seed] = digest(recipe, params, seed)
            except LevelmillError:
                continue  # a seed that fails is promised nothing
        if digests:
            yield json.dumps({"recipe": recipe, "params": params, "digests": digests})


def _requests():
    for recipe in recipe_names():
        yield recipe, {}, 4 if recipe == "tasks" else 30
        for params in _VARIANTS.get(recipe, ()):
            yield recipe, params, 10
    for layout, small in _SMALL.items():
        for steps, params in _CHAINS.items():
            yield f"{layout}+{steps}", {}, 4
            yield f"{layout}+{steps}", small | params, 10
    for recipe, params in _TIGHT:
        yield recipe, params, 20
