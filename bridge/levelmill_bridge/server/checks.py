"""The call that checks a side-view level for the dock."""

from collections.abc import Callable
from typing import Any

import msgspec

from levelmill.analysis.side_view import survey
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.drawing import Drawing
from levelmill.importers.hand_made import HandMade, read_drawings
from levelmill.model.errors import ContentError, UnplayableError
from levelmill.model.geometry import Point
from levelmill.model.level import Level
from levelmill.model.movement import side_view_of
from levelmill.model.packing import pack
from levelmill.model.project import Project
from levelmill.model.unpacking import unpack_level
from levelmill.preview.picture import png_of
from levelmill_bridge.checks import Check, check_drawings


def check_levels(
    source: str | bytes | list[Any],
    figures: dict[str, Any],
    ends: tuple[Point | None, Point | None],
    has_picture: bool,
    project: Project,
) -> dict[str, Any]:
    """`source` is a file, a packed level, or a scene's rooms as the add-on describes them."""
    if isinstance(source, bytes):
        level = unpack_level(source, "The level")
        level.movement = side_view_of(figures) if figures else level.movement
        outcomes: list[Check | ContentError] = [_check_of(level)]
    else:
        drawings = (
            read_drawings(project.find_file(source)) if isinstance(source, str) else _read(source)
        )
        outcomes = list(check_drawings(drawings, figures, ImportRules(), *ends))
    # The dock has nothing else to show of a file.
    extras = has_picture, isinstance(source, str)
    return {
        "levels": [_described(each, *extras) for each in outcomes if isinstance(each, Check)],
        "unread": [str(each) for each in outcomes if not isinstance(each, Check)],
    }


def check_failure(make: Callable[[], object]) -> dict[str, Any]:
    """The side-view level on which a recipe fails its proof, if there is one."""
    checks = []
    try:
        make()
    except UnplayableError as error:
        checks = [_check_of(error.level)] if error.level else []
    return {"levels": [_described(each, False, True) for each in checks], "unread": []}


def _check_of(level: Level) -> Check:
    return Check(HandMade(level.recipe, (0, 0), level, [], []), survey(level))


def _read(rooms: list[Any]) -> list[Drawing]:
    try:
        # By way of JSON, since they are described as for the room cache.
        return msgspec.json.decode(msgspec.json.encode(rooms), type=list[Drawing], strict=False)
    except msgspec.MsgspecError as error:
        raise ContentError(f"The description of the scene is damaged: {error}.") from None


def _described(check: Check, has_picture: bool, has_level: bool) -> dict[str, Any]:
    described = check.to_dict() | ({"level": pack(check.made.level)} if has_level else {})
    if not has_picture:
        return described
    from levelmill.preview.level_picture import draw_survey  # only this needs Pillow

    picture = draw_survey(check.made.level, check.found, check.made.name)
    return {**described, "picture": png_of(picture)}
