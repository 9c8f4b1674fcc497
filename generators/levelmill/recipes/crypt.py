"""A dungeon that pays for exploring: cycles, earned keys, secrets, a shop and a boss."""

from levelmill.layouts.dungeon import dungeon
from levelmill.recipes.floors import Floors, Growth
from levelmill.recipes.recipe import Recipe
from levelmill.steps.dress import dress
from levelmill.steps.enemies import enemies
from levelmill.steps.locks import locks
from levelmill.steps.puzzles import puzzles
from levelmill.steps.rewards import rewards
from levelmill.steps.secrets import secrets
from levelmill.steps.shops import shops
from levelmill.steps.traps import traps

_UPPER = {
    "enemies.kinds": ("vermin", "wild", "undead"),
    "traps.kinds": ("mild",),
    "puzzles.kinds": ("easy",),
    "locks.kinds": ("key", "small_key", "seals", "power"),
    "locks.treasures": ("antique", "arms"),
    "rewards.treasures": ("purse_of_coins", "silver_ring", "ancient_coin", "dagger", "arrows"),
    "puzzles.treasures": ("purse_of_coins", "silver_ring", "first_aid_kit"),
}
_MIDDLE = {
    "enemies.kinds": ("undead", "wild", "infernal", "bat", "slime_king"),
    "locks.kinds": ("key", "small_key", "seals", "power"),
    "locks.treasures": ("antique", "ruby"),
    "rewards.treasures": ("purse_of_coins", "gold_ring", "ancient_coin", "old_scroll", "arms"),
    "puzzles.treasures": ("antique",),
}
_LOWER = {
    "enemies.kinds": ("infernal", "undead"),
    "traps.kinds": ("deadly", "spikes"),
    "puzzles.kinds": ("hard",),
    "locks.treasures": ("ruby", "diamond", "gold_bar", "crown"),
    "rewards.treasures": ("gold_ring", "pearl_necklace", "jade_figurine", "bronze_mask", "ruby"),
    "puzzles.treasures": ("ruby", "diamond", "gold_bar"),
}

CRYPT = Recipe(
    "crypt",
    dungeon,
    [locks, secrets, shops, rewards, puzzles, traps, enemies, dress],
    {
        "rooms": 24,
        "room_set": "crypt",
        "loops": False,
        "cycles": 2,
        "exit_behind": ("boss",),
        "variety": True,
        "themes": ("tombs", "caves", "temple", "sewers", "barracks"),
        "end_caps": 2,
        "descends": True,
        "locks.chain": 2,
        "locks.earned": True,
        "shops.treasures": ("arms", "first_aid_kit", "bandages", "rope", "lamp_oil"),
        "puzzles.least_count": 0,
        "puzzles.avoid": (
            "shop",
            "boss",
            "corridor",
            "end_cap",
            "secret",
            "vault",
            "spawn",
            "exit",
        ),
        "traps.least_count": 0,
        "traps.avoid": ("shop", "secret", "exit"),
        "enemies.paced": True,
        "enemies.share": 1.0,
        "enemies.budget": 3,
        "enemies.per_depth": 0.5,
        "enemies.elite_chance": 0.2,
    },
    "Floors with cycles, guarded keys, secret rooms, a shop and a boss, harder by 'floor'.",
    floors=[Floors(1, 3, _UPPER), Floors(4, 7, _MIDDLE), Floors(8, None, _LOWER)],
    growth={
        "rooms": Growth(1.5, cap=36),
        "cycles": Growth(0.2, cap=3),
        "locks.chain": Growth(0.2, cap=3),
        "locks.treasure": Growth(0.15, cap=2),
        "puzzles.count": Growth(0.2, cap=3),
        "traps.count": Growth(1, cap=14),
        "enemies.budget": Growth(0.75, cap=12),
        "enemies.elite_chance": Growth(0.02, cap=0.4),
    },
)
