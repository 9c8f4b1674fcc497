"""What a client can ask for. A request names a call and gives data; it never carries code."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from levelmill.model.errors import LevelmillError
from levelmill.model.packing import pack
from levelmill.model.project import Project
from levelmill.model.sources import shown_path, stamp_of
from levelmill.preview.picture import draw_thumbnail
from levelmill.recipes.registry import find_recipe, recipe_names
from levelmill.recipes.runner import generate, generate_stages, generate_whole
from levelmill_bridge.server.request import Call, CallContext
from levelmill_bridge.tiles.autotile import LayerCells, draw
from levelmill_bridge.tiles.brushes import brushes_of_packed

T = TypeVar("T")


class _NoArgs(msgspec.Struct):
    pass


class _Describe(msgspec.Struct):
    recipe: str


class _Generate(_Describe):
    seed: Any = 0
    params: dict[str, Any] | None = None
    pins: dict[str, Any] | None = None


class _Picture(_Generate):
    size: Annotated[int, msgspec.Meta(ge=1, le=2048)] = 128


class _Save(msgspec.Struct):
    name: str
    base: str
    params: dict[str, Any] | None = None
    pins: dict[str, Any] | None = None
    overwrite: bool = False


class _Function(msgspec.Struct):
    function: str
    args: list[Any] = []
    named: dict[str, Any] = {}


class _Draw(msgspec.Struct):
    skin: bytes
    sheet: LayerCells


class _Prove(msgspec.Struct):
    level: bytes
    removed: list[int] = []


class _Check(msgspec.Struct):
    file: str = ""
    level: bytes = b""
    rooms: list[Any] = []
    design: _Generate | None = None
    movement: dict[str, Any] = {}
    start: tuple[int, int] | None = None
    exit: tuple[int, int] | None = None
    picture: bool = False


class _Example(msgspec.Struct):
    drawings: str
    params: dict[str, Any] = {}
    click: tuple[int, int] | None = None


class _Rooms(msgspec.Struct):
    source: str
    room: str = ""
    click: tuple[Literal["door", "wall"], tuple[int, int], bool] | None = None


class _Pack(msgspec.Struct):
    path: str
    orders: list[dict[str, Any]]


def _generate(args: _Generate, context: CallContext) -> object:
    return pack(_run(generate, args, context))


def _stages(args: _Generate, context: CallContext) -> object:
    stages = _run(generate_stages, args, context)
    return {"stages": [{"name": name, "result": result.to_wire()} for name, result in stages]}


def _picture(args: _Picture, context: CallContext) -> object:
    return {"png": draw_thumbnail(_run(generate_whole, args, context), args.size)}


def _run(make: Callable[..., T], args: _Generate, context: CallContext) -> T:
    project, progress = context.project, context.progress
    return make(
        args.recipe, args.seed, args.params, project=project, progress=progress, pins=args.pins
    )


def _save_recipe(args: _Save, context: CallContext) -> object:
    from levelmill.recipes.toml_saving import save_recipe  # tomlkit is slow to import

    project = context.project
    path = save_recipe(
        args.name, args.base, args.params, args.pins, overwrite=args.overwrite, project=project
    )
    return _described(path.relative_to(project.content).with_suffix("").as_posix(), project)


def _call(args: _Function, context: CallContext) -> object:
    from levelmill_bridge.server.exposed import call_exposed  # few games use it

    context.progress(args.function, 0.0)
    return {"value": call_exposed(context.project, args.function, args.args, args.named)}


def _pack(args: _Pack, context: CallContext) -> object:
    from levelmill.packs.requests import pack_on_request  # kept off the start-up path

    return {"warnings": pack_on_request(args.path, args.orders, context.project, context.progress)}


def _draw(args: _Draw, _context: CallContext) -> object:
    return msgspec.to_builtins(
        draw(args.sheet, brushes_of_packed(args.skin)), builtin_types=[bytes]
    )


def _plan(args: _Generate, context: CallContext) -> object:
    from levelmill_bridge.server.plans import describe_plan  # kept off the start-up path

    return describe_plan(args.recipe, args.params or {}, context.project)


def _prove(args: _Prove, _context: CallContext) -> object:
    from levelmill_bridge.server.proofs import prove_edited  # kept off the start-up path

    return prove_edited(args.level, args.removed)


def _check(args: _Check, context: CallContext) -> object:
    from levelmill_bridge.server.checks import check_failure, check_levels  # slow to import

    if design := args.design:
        return check_failure(lambda: _run(generate, design, context))
    source, ends = args.level or args.rooms or args.file, (args.start, args.exit)
    return check_levels(source, args.movement, ends, args.picture, context.project)


def _example(args: _Example, context: CallContext) -> object:
    from levelmill_bridge.server.examples import follow_sample  # kept off the start-up path

    return follow_sample(args.drawings, args.params, args.click, context.project)


def _rooms(args: _Rooms, context: CallContext) -> object:
    from levelmill_bridge.server.room_sets import Click, describe_set  # kept off the start-up path

    click = Click(*args.click) if args.click else None
    return describe_set(args.source, args.room, click, context.project)


def _stamp(_args: _NoArgs, context: CallContext) -> object:
    return {"stamp": stamp_of(context.project.content)}


def _described(name: str, project: Project) -> dict[str, Any]:
    recipe = find_recipe(name, project)
    return {
        **recipe.to_dict(),
        "file": shown_path(recipe.file, project.root) if recipe.file else "",
    }


def _describe(args: _Describe, context: CallContext) -> object:
    return _described(args.recipe, context.project)


def _list(_args: _NoArgs, context: CallContext) -> object:
    """A broken recipe is listed with its error, so that it can't hide the others."""
    recipes = []
    for name in recipe_names(context.project):
        try:
            recipes.append(_described(name, context.project))
        except LevelmillError as error:
            details = {"code": error.code, "message": error.message, **error.details()}
            recipes.append({"name": name, "error": details})
    return {"recipes": recipes}


CALLS = {
    "generate": Call(_Generate, _generate, slow=True),
    "stages": Call(_Generate, _stages, slow=True),
    "picture": Call(_Picture, _picture, slow=True),
    "call": Call(_Function, _call, slow=True),
    "save_recipe": Call(_Save, _save_recipe),
    "pack": Call(_Pack, _pack, slow=True),
    "draw": Call(_Draw, _draw),
    "plan": Call(_Generate, _plan),
    "prove": Call(_Prove, _prove, slow=True),
    "check": Call(_Check, _check, slow=True),
    "example": Call(_Example, _example),
    "rooms": Call(_Rooms, _rooms),
    "stamp": Call(_NoArgs, _stamp),
    "describe": Call(_Describe, _describe),
    "list": Call(_NoArgs, _list),
}
