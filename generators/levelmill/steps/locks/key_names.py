"""What a key's name says of it: `red_key` is red, and `small_key` is used up."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from levelmill.content.locks import LockKind


def kind_of(key: str, kinds: Collection[LockKind]) -> LockKind:
    """The kind whose opener is among its words, or else the table's first plain one."""
    named = [kind for kind in kinds if f"_{kind.opener}_" in f"_{key}_"]
    plain = (kind for kind in kinds if not (kind.consumes or kind.area))
    return max(named, key=lambda k: len(k.opener)) if named else next(plain, LockKind(kind="key"))


def colors_of(groups: list[list[str]], kinds: Collection[LockKind]) -> dict[str, str]:
    """A key that names no colour takes that of its group, or else the rarest of its kind."""
    known = {color for kind in kinds for color in kind.colors}
    colors = {key: w for keys in groups for key in keys for w in key.split("_") if w in known}
    for keys in groups:
        uses = Counter(colors.values())
        rarest = min(kind_of(keys[0], kinds).colors, key=uses.__getitem__, default="")
        color = next((colors[key] for key in keys if key in colors), rarest)
        colors = dict.fromkeys(keys, color) | colors
    return colors


def key_names(kinds: Collection[LockKind]) -> Iterator[str]:
    """Ever new plain keys."""
    kind = kind_of("", kinds)
    return (name for name, _ in names_and_colors(kind, kind.colors))


def names_and_colors(kind: LockKind, colors: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Once the colours run out, names get numbers."""
    for number in count(1):
        for color in colors or [""]:
            words = color, kind.opener, str(number) if number > 1 else ""
            yield "_".join(filter(None, words)), color
