"""A home that makes sense to live in."""

from levelmill.layouts.house import house
from levelmill.recipes.recipe import Recipe
from levelmill.steps.dress import dress
from levelmill.steps.furnish import furnish
from levelmill.steps.loot import loot
from levelmill.steps.residents import residents

TOWNHOUSE = Recipe(
    "townhouse",
    house,
    [furnish, loot, residents, dress],
    {
        "width": 38,
        "height": 26,
        "yard": 2,
        "shape": "any",
        "corridors": True,
        "back_door": 0.7,
        "household": "any",
        "furnish.density": 1.0,
    },
    "A home with a hall and corridors, public rooms in front, and a household's own things.",
)
