"""Has any layout's level proved from the side."""

from typing import Annotated, Any

from levelmill.model.generator import Params, about, step
from levelmill.model.level import Level
from levelmill.model.movement import side_view_of


class SideViewParams(Params):
    jump_height: Annotated[float, about("The highest ledge in reach, in cells.", 0, 64)] = 3
    jump_length: Annotated[float, about("The widest gap on the flat, in cells.", 1, 128)] = 4
    movement: Annotated[
        dict[str, Any], about("Any other figures of the jump, such as a game's own gravity.")
    ] = {}  # noqa: RUF012  (msgspec copies it)


@step(version=1)
def side_view(level: Level, params: SideViewParams) -> None:
    """Sees the level from the side, so that it is proved by the player's jump."""
    own = {"jump_height": params.jump_height, "jump_length": params.jump_length}
    level.movement = side_view_of({**own, **params.movement})
