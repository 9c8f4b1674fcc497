"""The words by which authors name their doors, walls and furniture."""

import re

from levelmill.model.project import composed

DOOR_WORDS = ("door", "gate", "connect", "porte", "puerta", "porta", "tür", "tuer", "двер", "门")
DOOR = re.compile(
    r"(?<!in)(?<!out)(?<!trap)door|\bgate|connect|\b(porte|puerta|porta)s?\b|\btu?[üe]r(en)?\b"
    r"|двер|门"
)
COLLISION = re.compile(r"solid|col+i[sd]|\bcol+s?\b|block(ed|ing|ers?|s)\b|obstacle|impassable")
WALL = re.compile(r"wall|\b(murs?|muros?|pared(es)?|w[aä]nde?)\b|стен|墙")
FURNITURE = re.compile(r"furni|\bprop|deco|object|item|crate|barrel|clutter|obstacle|thing|detail")


def spaced(name: str) -> str:
    """`NorthDoor2` and `north_door` are both "north door", for the patterns to search."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", composed(name))
    return " ".join(re.findall(r"[^\W\d_]+", apart.lower()))


def says(name: str, words: re.Pattern[str]) -> bool:
    return words.search(spaced(name)) is not None
