"""A cave with places in it, and a floor of a game."""

from levelmill.layouts.cave import cave
from levelmill.recipes.floors import Growth
from levelmill.recipes.recipe import Recipe
from levelmill.steps.cave_features import cave_features
from levelmill.steps.chambers import chambers
from levelmill.steps.enemies import enemies
from levelmill.steps.locks import locks
from levelmill.steps.rewards import rewards

CAVERN = Recipe(
    "cavern",
    cave,
    [chambers, cave_features, locks, rewards, enemies],
    {
        "width": 90,
        "height": 60,
        "fill": 0.51,
        "smoothing": 5,
        "locks.kinds": ("key", "seals"),
        "locks.treasure": 0,
        "enemies.kinds": ("vermin", "wild"),
        "enemies.budget": 4,
        "enemies.elite_chance": 0.2,
    },
    "Chambers with pools, chasms, glades and rubble, a gate, enemies and treasure.",
    growth={"enemies.budget": Growth(0.75, cap=12), "enemies.elite_chance": Growth(0.02, cap=0.4)},
)
