"""The parameters that fit a level to a game's art."""

from typing import Annotated

from levelmill.model.generator import Params, about
from levelmill.model.props import Prop
from levelmill.model.terrains import Terrain


class ArtParams(Params, kw_only=True):
    """The base of every built-in level layout's parameters. They are listed after its own.

    The layout itself keeps the sizes of walls and doors, and the pipeline applies the rest.
    A recipe adds them to a game's own layout, less any name that it uses as it likes.
    """

    wall_height: Annotated[
        int, about("Rows of wall above every floor cell, for art with a top over a face.", 1, 8)
    ] = 1
    wall_width: Annotated[
        int, about("Cells across a wall between two floors, for art with a rim on each side.", 1, 8)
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
        about("By kind: its art's 'size', the side it is 'used_from', and if it 'holds_items'."),
    ] = {}  # noqa: RUF012  (msgspec copies it)
    terrains: Annotated[
        dict[str, Terrain],
        about("By name: the tiles that its terrain has, which outdoor ground then keeps to."),
    ] = {}  # noqa: RUF012
