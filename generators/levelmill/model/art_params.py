"""The parameters that fit a level to a game's art."""

from typing import Annotated

from levelmill.model.generator import Params, about
from levelmill.model.props import Prop


class ArtParams(Params, kw_only=True):
    """The base of every built-in level layout's parameters. They are listed after its own.

    The layout itself keeps `wall_height` and `door_width`, and the pipeline applies the rest.
    A layout whose parameters have another base may use these names as it likes.
    """

    wall_height: Annotated[
        int, about("Rows of wall above every floor cell, for art with a top over a face.", 1, 8)
    ] = 1
    door_width: Annotated[int, about("Cells across the narrowest door, if it has any.", 1, 8)] = 1
    outside: Annotated[
        str, about("The name for cells outside the rooms, such as 'wall'; by default, none.")
    ] = ""
    decor: Annotated[
        tuple[str, ...],
        about("The kinds of ornament that rooms may bring, or 'any'. An empty list allows none."),
    ] = ("any",)
    omit: Annotated[
        tuple[str, ...], about("Kinds of object to leave out, whatever would place them.")
    ] = ()
    props: Annotated[
        dict[str, Prop],
        about("By kind, the 'size' that its art covers and the only side that it is 'used_from'."),
    ] = {}  # noqa: RUF012  (msgspec copies it)
