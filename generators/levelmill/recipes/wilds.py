"""Open country with something to find and something to fight."""

from levelmill.layouts.wilds import wilds
from levelmill.recipes.recipe import Recipe
from levelmill.steps.enemies import enemies
from levelmill.steps.locks import locks
from levelmill.steps.rewards import rewards

WILDS = Recipe(
    "wilds",
    wilds,
    [locks, rewards, enemies],
    {
        "locks.chain": 0,
        "locks.treasure": 0,
        "locks.kinds": ("key",),
        "enemies.kinds": ("vermin", "wild"),
        "enemies.budget": 4,
        "enemies.elite_chance": 0.15,
    },
    "Coasts, rivers, cliffs and woods, with paths between camps, ruins and cave mouths.",
)
