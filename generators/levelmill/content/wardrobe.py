"""A wardrobe file: how people's sprite sheets are laid out and named. The add-on reads it too."""

import itertools
import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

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
_MIRRORED: dict[Direction, Direction] = {"west": "east", "east": "west"}
_Named = Literal["south", "west", "east", "north", "stand", "walk"]
# What file names call them, the likeliest first. The add-on's pose_names.gd has the same.
_WORDS: dict[_Named, tuple[str, ...]] = {
    "south": ("south", "down", "front", "d", "s"),
    "west": ("west", "left", "l", "w"),
    "east": ("east", "right", "side", "horizontal", "r", "e"),
    "north": ("north", "up", "back", "u", "n"),
    "stand": ("stand", "idle", "standing"),
    "walk": ("walk", "walking", "run", "running", "move"),
}
_DIRECTION, _ANIMATION = "direction", "animation"
_PRESETS: dict[str, dict[str, Any]] = {
    "lpc": {"frame_size": (64, 64), "rows": {"north": 8, "west": 9, "south": 10, "east": 11}}
}


class Wardrobe(msgspec.Struct):
    layers: list[str]  # file names from back to front, in which {slot} stands for its part
    preset: Literal["", "lpc"] = ""
    frame_size: tuple[_Length, _Length] = (16, 24)
    rows: dict[Direction, _Index] = msgspec.field(default_factory=_ROWS.copy)
    columns: dict[Direction, _Index] = {}  # in place of the rows, where frames run down
    stand_rows: dict[Direction, _Index] = {}
    names: dict[_Named, str] = {}
    stand_frame: _Index = 0
    skin_colors: list[_Colour] = []  # as drawn in the sheets
    tones: dict[str, list[_Colour]] = {}  # what each tone turns them into
    # These three matter only in Godot.
    walk_frames: list[_Index] = []
    frames_per_second: float = 0
    feet: tuple[int, int] = (0, 0)


class Pose(NamedTuple):
    """Where a part's standing frame is, for one direction."""

    path: Path
    line: int | None  # its row or column; None where the whole file shows this direction
    frame: int
    is_mirrored: bool


def read_wardrobe(file: ContentFile) -> Wardrobe:
    try:
        stated = msgspec.json.decode(file.read_text(), type=dict[str, Any])
        for key in stated:
            if key not in Wardrobe.__struct_fields__:
                raise ValueError(unknown_name("key", key, Wardrobe.__struct_fields__))
        if "rows" in stated and "columns" in stated:
            raise ValueError("it must have 'rows' or 'columns', and not both")
        wardrobe = msgspec.convert(_PRESETS.get(str(stated.get("preset")), {}) | stated, Wardrobe)
        _check(wardrobe)
    except (msgspec.MsgspecError, ValueError) as error:
        raise ContentError(f"{file.name} is not a valid wardrobe: {error}") from None
    wardrobe.tones = {name_of(tone): colours for tone, colours in wardrobe.tones.items()}
    return wardrobe


def poses_of(
    look: Appearance, wardrobe: Wardrobe, folder: Path, known: dict[str, dict[Direction, Pose]]
) -> tuple[dict[Direction, list[Pose]], list[str]]:
    """For each direction the look's poses from back to front, and the parts that have no file.

    `known` caches what was found, by file name.
    """
    worn = {**look.parts, SKIN: look.skin}
    missing = {slot: None for slot, part in worn.items() if part != NO_PART}
    in_layers = {name_of(slot) for layer in wardrobe.layers for slot in _SLOT.findall(layer)}
    shows_tones = wardrobe.tones or SKIN in in_layers
    if look.skin in wardrobe.tones or not (look.skin and shows_tones):
        missing.pop(SKIN, None)
    poses: dict[Direction, list[Pose]] = {side: [] for side in DIRECTIONS}
    for layer in wardrobe.layers:
        slots = {name_of(slot) for slot in _SLOT.findall(layer)}
        unfilled = slots - worn.keys()
        if not unfilled <= {_DIRECTION, _ANIMATION}:
            continue
        key = _filled(layer, {each: f"{{{each}}}" for each in unfilled} | worn)
        if key not in known:
            sides = ((side, _pose(key, side, wardrobe, folder)) for side in DIRECTIONS)
            known[key] = {side: pose for side, pose in sides if pose}
        for side, pose in known[key].items():
            poses[side].append(pose)
        if known[key]:
            missing = {slot: None for slot in missing if slot not in slots}
        elif slots == unfilled:
            missing[layer] = None
    # Someone who is not drawn from a direction at all is shown from another.
    stand_in = poses["east"] or poses["south"] or poses["north"]
    lacking = [f"{each} '{worn[each]}'" if each in worn else each for each in missing]
    return {side: found or stand_in for side, found in poses.items()}, lacking


def _pose(name: str, side: Direction, wardrobe: Wardrobe, folder: Path) -> Pose | None:
    """Without a file for standing, the walk's is taken. Without one side, the other is mirrored."""
    unfilled = set(_SLOT.findall(name))
    animations: tuple[_Named, ...] = ("stand", "walk")
    for animation, shown in itertools.product(animations, (side, _MIRRORED.get(side, side))):
        lines = wardrobe.columns or wardrobe.rows
        is_idle = animation == "stand" and _ANIMATION in unfilled
        if shown in wardrobe.stand_rows and _DIRECTION not in unfilled:
            lines, is_idle = wardrobe.stand_rows, True
        if _DIRECTION not in unfilled and shown not in lines:
            continue
        for played, word in itertools.product(
            _words(animation, wardrobe) if _ANIMATION in unfilled else [""],
            _words(shown, wardrobe) if _DIRECTION in unfilled else [""],
        ):
            if path := _find(folder, _filled(name, {_ANIMATION: played, _DIRECTION: word})):
                line = None if _DIRECTION in unfilled else lines[shown]
                return Pose(path, line, 0 if is_idle else wardrobe.stand_frame, shown != side)
    return None


def _filled(layer: str, words: dict[str, str]) -> str:
    return _SLOT.sub(lambda match: words.get(name_of(match[1]), match[0]), layer)


def _words(meaning: _Named, wardrobe: Wardrobe) -> list[str]:
    if meaning in wardrobe.names:
        return [wardrobe.names[meaning]]
    return [word for word in _WORDS[meaning] if word not in wardrobe.names.values()]


def _check(wardrobe: Wardrobe) -> None:
    key, lines = ("column", wardrobe.columns) if wardrobe.columns else ("row", wardrobe.rows)
    if not lines.keys() & _MIRRORED.keys() or ("south" in lines) != ("north" in lines):
        lacking = ", ".join(side for side in DIRECTIONS if side not in lines)
        raise ValueError(f"'{key}s' has no {key} for {lacking}")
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
