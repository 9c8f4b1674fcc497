"""The parameters of `example`."""

from typing import Annotated, Any, Literal, TypeAlias

from levelmill.model.files import ContentFile
from levelmill.model.generator import Params, about
from levelmill.model.geometry import Point

Names: TypeAlias = tuple[str, ...]
Whole: TypeAlias = int | float  # Godot's JSON turns integers into floats

USUAL_SIZE = (48, 32)


class ExampleParams(Params):
    sample: Annotated[
        ContentFile | None,
        about("The map to learn from: a scene, a Tiled or LDtk map, a .txt, or a folder of them."),
    ] = None
    walkable: Annotated[
        Names, about("The tiles that can be walked. By default, physics or custom data says.")
    ] = ()
    solid: Annotated[Names, about("The tiles that block, even on top of a walkable one.")] = ()
    width: (
        Annotated[int, about("Cells across; by default 48, or that of 'fill' or 'plan'.", 2)] | None
    ) = None
    height: (
        Annotated[int, about("Cells down; by default 32, or that of 'fill' or 'plan'.", 2)] | None
    ) = None
    more_samples: Annotated[
        Names, about("Further files to learn from, beside the sample or by res:// path.")
    ] = ()
    maps: Annotated[
        Names, about("The nodes, levels or layers of the file that are the sample; empty for all.")
    ] = ()
    layers: Annotated[
        Names, about("The layers whose tiles make the rules. The others follow them.")
    ] = ()
    empty: Annotated[
        Literal["auto", "skip", "solid", "floor"], about("What the sample's unpainted cells are.")
    ] = "auto"
    pattern_size: Annotated[
        int, about("1 keeps to the sample's pairs, and more to its squares of that side.", 1, 5)
    ] = 1
    turns: Annotated[bool, about("Also learn from the sample in each quarter turn.")] = False
    mirrors: Annotated[bool, about("Also learn from the sample mirrored left to right.")] = False
    infer_pairs: Annotated[
        bool, about("Tiles that share one neighbour on a side share all, for looser rules.")
    ] = False
    forbidden: Annotated[
        ContentFile | None, about("A map of the pairs or patterns that must never appear.")
    ] = None
    floor_share: (
        Annotated[
            float, about("The share of cells that is floor; by default, the sample's.", 0.02, 1)
        ]
        | None
    ) = None
    border: Annotated[
        Names, about("The tiles of the level's edge, or 'any'. By default, as the sample's edge.")
    ] = ()
    start: Annotated[Point | None, about("The cell of the start.")] = None
    exit: Annotated[Point | None, about("The cell of the exit.")] = None
    fixed: Annotated[
        dict[str, list[Whole | list[Whole]]],
        about("By tile: the cells [x, y] and rectangles [x, y, width, height] that have it."),
    ] = {}  # noqa: RUF012  (msgspec copies it)
    counts: Annotated[
        dict[str, Whole | tuple[Whole, Whole]],
        about("By tile: how many cells have it, or [min, max]."),
    ] = {}  # noqa: RUF012
    fill: Annotated[
        ContentFile | None, about("A half-painted map. Its tiles stay, and the rest is filled in.")
    ] = None
    fill_map: Annotated[
        str, about("The half-painted node or level, in 'fill' or else in the sample's file.")
    ] = ""
    plan: Annotated[str, about("A recipe whose floor plan is drawn in the sample's style.")] = ""
    plan_params: Annotated[dict[str, Any], about("The parameters of 'plan'.")] = {}  # noqa: RUF012
    names: Annotated[
        dict[str, str], about("By tile: its name on the layer 'ground', for a skin or a game.")
    ] = {}  # noqa: RUF012
    room_area: Annotated[int, about("Floor cells of the smallest room.", 4, 100_000)] = 20
