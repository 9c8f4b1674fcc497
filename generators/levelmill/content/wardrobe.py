"""A wardrobe file: how people's sprite sheets are laid out and named. The add-on reads it too."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from levelmill.content.parts import SKIN
from levelmill.content.table.columns import name_of
from levelmill.model.errors import ContentError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.geometry import DIRECTIONS, Direction
from levelmill.model.records import Appearance

NO_PART = "none"  # a part that needs no sheet

_Index = Annotated[int, msgspec.Meta(ge=0)]
_Length = Annotated[int, msgspec.Meta(ge=1, le=1024)]
_Colour = Annotated[str, msgspec.Meta(pattern="^#?[0-9a-fA-F]{6}$")]
_SLOT = re.compile(r"\{([^{}]*)\}")
_ROWS: dict[Direction, int] = {"south": 0, "west": 1, "east": 2, "north": 3}
_PRESETS: dict[str, dict[str, Any]] = {
    "lpc": {"frame_size": (64, 64), "rows": {"north": 8, "west": 9, "south": 10, "east": 11}}
}


class Wardrobe(msgspec.Struct):
    layers: list[str]  # file names from back to front, in which {slot} stands for its part
    preset: Literal["", "lpc"] = ""
    frame_size: tuple[_Length, _Length] = (16, 24)
    rows: dict[Direction, _Index] = msgspec.field(default_factory=_ROWS.copy)
    stand_frame: _Index = 0
    skin_colors: list[_Colour] = []  # as drawn in the sheets
    tones: dict[str, list[_Colour]] = {}  # what each tone turns them into
    # These three matter only in Godot.
    walk_frames: list[_Index] = []
    frames_per_second: float = 0
    feet: tuple[int, int] = (0, 0)


def read_wardrobe(file: ContentFile) -> Wardrobe:
    try:
        stated = msgspec.json.decode(file.read_text(), type=dict[str, Any])
        for key in stated:
            if key not in Wardrobe.__struct_fields__:
                raise ValueError(unknown_name("key", key, Wardrobe.__struct_fields__))
        wardrobe = msgspec.convert(_PRESETS.get(str(stated.get("preset")), {}) | stated, Wardrobe)
        _check(wardrobe)
    except (msgspec.MsgspecError, ValueError) as error:
        raise ContentError(f"{file.name} is not a valid wardrobe: {error}") from None
    wardrobe.tones = {name_of(tone): colours for tone, colours in wardrobe.tones.items()}
    return wardrobe


def sheets_of(look: Appearance, wardrobe: Wardrobe, folder: Path) -> tuple[list[Path], list[str]]:
    """The look's files from back to front, and the parts that have none."""
    worn = {**look.parts, SKIN: look.skin}
    missing = {slot: None for slot, part in worn.items() if part != NO_PART}
    if look.skin in wardrobe.tones:
        missing.pop(SKIN, None)
    sheets = []
    for layer in wardrobe.layers:
        slots = [name_of(slot) for slot in _SLOT.findall(layer)]
        if all(slot in worn for slot in slots):
            name = _SLOT.sub(lambda match: worn[name_of(match[1])], layer)
            if path := _find(folder, name):
                sheets.append(path)
                missing = {slot: None for slot in missing if slot not in slots}
            elif not slots:
                missing[layer] = None
    return sheets, [f"{each} '{worn[each]}'" if each in worn else each for each in missing]


def _check(wardrobe: Wardrobe) -> None:
    if lacking := [side for side in DIRECTIONS if side not in wardrobe.rows]:
        raise ValueError(f"'rows' has no row for {', '.join(lacking)}")
    for tone, colours in wardrobe.tones.items():
        if len(colours) != len(wardrobe.skin_colors):
            wanted = len(wardrobe.skin_colors)
            raise ValueError(f"the tone '{tone}' needs {wanted} colours, as 'skin_colors' has")


def _find(folder: Path, name: str) -> Path | None:
    """Matches names as tables do, so the part red_coat finds Red Coat.PNG."""
    path = folder
    for segment in name.replace("\\", "/").split("/"):
        if (path / segment).exists():
            path /= segment
            continue
        entries = sorted(path.iterdir()) if path.is_dir() else []
        if not (alike := [each for each in entries if name_of(each.name) == name_of(segment)]):
            return None
        path = alike[0]
    return path if path.is_file() else None
