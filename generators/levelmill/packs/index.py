"""A pack's first part, which says what the others are. docs/reference/formats.md describes it."""

from typing import Any

from msgspec import Struct

EXTENSION = ".levelpack"
DEPTH = 4  # as from a task board to its city, an interior, its cellar and a vault


class PackOrder(Struct):
    """What a pack was asked to hold. It is kept in the pack, which can so be made again."""

    recipe: str
    seeds: list[int | str]
    params: dict[str, Any] = {}
    floors: tuple[int, int] | None = None  # the first and the last, for a recipe with floors
    depth: int = DEPTH  # how far references are followed; the greatest of all orders counts


class PackedRecipe(Struct):
    description: dict[str, Any]  # as the call `describe` gives it
    defaults: dict[str, Any]  # every parameter, as resolved for a request that gives none


class ResultGroup(Struct):
    """The results of one recipe and one set of parameters."""

    recipe: str
    params: dict[str, Any]  # as resolved, where they differ from the recipe's defaults
    needs: list[str]  # those that a request must give; the others follow from these
    parts: dict[str, int]  # by seed
    is_ordered: bool = False  # or else it is only referred to


class Index(Struct):
    orders: list[PackOrder]
    recipes: dict[str, PackedRecipe]
    groups: list[ResultGroup]
    spellings: dict[str, str]  # seeds by their decomposed accents, which GDScript can't compose
    art: list[str] = []  # the scenes, TileSets and pictures that its levels are drawn with
    shadowed: list[str] = []  # res://x where a request's plain `x` means levelmill/x
