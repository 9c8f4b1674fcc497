"""A platformer's level, with all that lies and lives in it."""

from levelmill.layouts.platformer import platformer
from levelmill.recipes.recipe import Recipe
from levelmill.steps.checkpoints import checkpoints
from levelmill.steps.coins import coins
from levelmill.steps.enemies import enemies
from levelmill.steps.rewards import rewards

PLATFORMER = Recipe(
    "platformer",
    platformer,
    [checkpoints, rewards, enemies, coins],
    {
        "enemies.kinds": ("slime", "mushroom", "spider", "skeleton"),
        "enemies.budget": 3,
        "enemies.per_depth": 0,
        "enemies.spacing": 3,
        "enemies.start_distance": 12,
    },
    "Jumps that suit your game's own, with branches, checkpoints, coins and enemies.",
)
