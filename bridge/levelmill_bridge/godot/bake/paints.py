"""The --paint option: a skin in a few words."""

import re
from collections.abc import Iterable, Sequence

import msgspec

from levelmill_bridge.tiles.description import SkinError

_TILE = re.compile(r"(\d{1,5}):(\d{1,5}),(\d{1,5})(?::(\d{1,5}))?")
_AUTOTILE = re.compile(r"auto:(\d{1,5}):(\d{1,5}),(\d{1,5})(?::(\w+))?")


class Paint(msgspec.Struct):
    """A terrain, or tiles as a LevelmillTileLook has them. With neither, it draws nothing."""

    terrain: str = ""
    source_id: int = 0
    atlas_coords: list[tuple[int, int]] = []
    alternative: int = 0
    layout: str | None = None  # set if the tile is an autotile's corner; "" to detect the layout


def read_paints(texts: Sequence[str]) -> dict[str, Paint]:
    paints: dict[str, Paint] = {}
    for text in texts:
        name, _, value = (part.strip() for part in text.partition("="))
        if not (name and value):
            raise SkinError(
                f"Can't read --paint '{text}'. Write NAME=TERRAIN, NAME=SET:INDEX, "
                "NAME=SOURCE:X,Y, NAME=auto:SOURCE:X,Y or NAME=none."
            )
        if _key_of(name) in map(_key_of, paints):
            raise SkinError(f"'{name}' is painted twice. Keep one --paint for it.")
        paints[name] = _paint(name, value)
    return paints


def best_match(name: str, looks: Iterable[str]) -> str | None:
    """The look that a skin would give the name: `wall.brick` falls back to `wall`."""
    fitting = (look for look in looks if f"{_key_of(name)}.".startswith(f"{_key_of(look)}."))
    return max(fitting, key=len, default=None)


def _key_of(name: str) -> str:
    return re.sub("[ -]", "_", name.lower())


def _paint(name: str, value: str) -> Paint:
    if value == "none":
        return Paint()
    if block := _AUTOTILE.fullmatch(value.replace(" ", "")):
        return Paint("", int(block[1]), [(int(block[2]), int(block[3]))], layout=block[4] or "")
    matches = [_TILE.fullmatch(each) for each in value.replace(" ", "").split("+")]
    if not all(matches):
        return Paint(terrain=value)
    (source, alternative), *others = {(int(m[1]), int(m[4] or 0)) for m in matches if m}
    if others:
        raise SkinError(f"The tiles of '{name}' must share one source and one alternative.")
    return Paint("", source, [(int(m[2]), int(m[3])) for m in matches if m], alternative)
