"""Bakes a level into a scene, which needs no Python."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from levelmill.model.errors import ContentError, nearest_name
from levelmill.model.files import write_atomically
from levelmill.model.level import Level
from levelmill.model.overwriting import (
    OutputKind,
    OverwriteError,
    check_output,
    guarding,
    is_forced,
)
from levelmill.model.reads import record
from levelmill.model.sources import GODOT_ROOT, shown_path
from levelmill_bridge.godot.bake import scene_file
from levelmill_bridge.godot.bake.headless import (
    BakeRequest,
    BakeResult,
    read_skin,
    run_baker,
)
from levelmill_bridge.godot.bake.paints import Paint, best_match, read_paints

_NO_ART = "{} has no art of its own, so baking needs --tileset res://X.tres or --skin res://X.tres."
_BAKED_SCENE = OutputKind("a scene", scene_file.is_baked)


def bake(
    level: Level,
    project: Path,
    tileset: str | None,
    paints: Sequence[str],
    output: str,
    dual_grid: bool = False,
    skin: str | None = None,
) -> list[str]:
    """Writes the scene `output` and returns the warnings. `paints` are NAME=TERRAIN texts."""
    if tileset and skin:
        raise ContentError("A skin has its own TileSet. Give --skin or --tileset, not both.")
    if not (tileset or skin or level.art):
        raise ContentError(_NO_ART.format("This level"))
    file, _, node = (tileset or "").partition("#")
    tile_set_path, skin_path = _input_path(file, project), _input_path(skin or "", project)
    target = _find_target(output, project, [level])
    given = read_paints(paints)
    hidden = [] if skin else _marked_kinds(level)
    looks = _paints_by_name(level, given)
    order = BakeRequest(target.stem, skin_path, tile_set_path, node, looks, hidden, dual_grid)
    answer = run_baker(project.resolve(), level, order)
    if answer.needs_tiles:
        raise ContentError(_NO_ART.format("A room"))
    _write(answer.scene, target, project)
    return _warnings_of(answer, bool(skin)) + _unused_paints(level, given)


def bake_3d(storeys: Sequence[Level], project: Path, output: str, skin: str | None) -> list[str]:
    """As `bake`, for a building or a lone level. With no skin it is a block-out."""
    skin_path = _input_path(skin or "", project)
    target = _find_target(output, project, storeys)
    order = BakeRequest(target.stem, skin_path, "", "", {}, [], False)
    answer = run_baker(project.resolve(), storeys[0], order, storeys[1:])
    _write(answer.scene, target, project)
    return answer.warnings


def describe_skin(project: Path, skin: str, paints: Sequence[str]) -> BakeResult:
    """Whether it is 3D, and the parameters that its art needs once `paints` have changed it."""
    order = BakeRequest("", _input_path(skin, project), "", "", read_paints(paints), [], False)
    return read_skin(project.resolve(), order)


def _find_target(output: str, project: Path, levels: Sequence[Level]) -> Path:
    target = _in_project(output, project)
    if target.suffix != ".tscn":
        raise ContentError(f"Can't bake to {output}: name a .tscn file of its own.")
    for placement in (each for level in levels for each in level.placements):
        if placement.scene:
            record("inputs", project / placement.scene.path.removeprefix(GODOT_ROOT))
    _check_target(target)
    return target


def _write(scene: str, target: Path, project: Path) -> None:
    path = shown_path(target, project)
    if f' path="{path}"' in scene:
        raise ContentError(f"The level is made of {path}. Name a .tscn file of its own.")
    earlier = _check_target(target)  # again, as Godot took a while
    write_atomically(target, scene_file.sealed(scene, earlier))


def _check_target(target: Path) -> bytes:
    """What it holds now, which may be lost."""
    check_output(target, _BAKED_SCENE)
    with guarding():  # looking at an output doesn't make it an input
        data = target.read_bytes() if target.is_file() else b""
    if data and not is_forced() and scene_file.is_edited(data):
        raise OverwriteError(
            f"{target} has changed since it was baked, so it was kept. "
            "Choose another path, or add --force to replace it."
        )
    return data


def _input_path(name: str, project: Path) -> str:
    if not name:
        return ""
    path = _in_project(name, project)
    if not path.is_file():
        raise ContentError(f"There is no file {name} in {project}.")
    record("inputs", path)
    return shown_path(path, project)


def _in_project(name: str, project: Path) -> Path:
    path = Path(name)
    if name.startswith(GODOT_ROOT) or not path.resolve().is_relative_to(project.resolve()):
        path = project / PurePosixPath(name.removeprefix(GODOT_ROOT).replace("\\", "/"))
    if not path.resolve().is_relative_to(project.resolve()):
        raise ContentError(f"{name} lies outside the project. Write it as res://...")
    return path.resolve()


def _cell_names(level: Level) -> list[str]:
    return sorted({name for layer in level.layers.values() for name in layer.legend} - {""})


def _kinds(level: Level) -> list[str]:
    things = {each.kind for group in (level.doors, level.objects, level.actors) for each in group}
    return sorted({*things, "exit"})


def _marked_kinds(level: Level) -> list[str]:
    """With no skin, things are markers. A kind that cells are named after must keep its look."""
    cells = _cell_names(level)
    return [kind for kind in _kinds(level) if not any(best_match(name, [kind]) for name in cells)]


def _paints_by_name(level: Level, given: dict[str, Paint]) -> dict[str, Paint]:
    """`wall` paints `wall.brick` too, even where the skin or a terrain has that very name."""
    matches = {name: best_match(name, given) for name in _cell_names(level) + _kinds(level)}
    return given | {name: given[match] for name, match in matches.items() if match}


def _warnings_of(answer: BakeResult, has_skin: bool) -> list[str]:
    if has_skin:
        return answer.warnings
    return [
        f"Nothing paints '{name}', so it gets a placeholder. Add --paint {name}=TERRAIN, or "
        f"{name}=none to leave it empty."
        for name in answer.unmapped
    ] + [each for each in answer.warnings if not each.startswith("The skin can't draw")]


def _unused_paints(level: Level, given: dict[str, Paint]) -> list[str]:
    cells, warnings = _cell_names(level), []
    for painted in given:
        if not any(best_match(name, [painted]) for name in cells + _kinds(level)):
            nearest = nearest_name(painted, {*cells, *(name.partition(".")[0] for name in cells)})
            hint = f"Did you mean '{nearest}'?" if nearest else f"It has: {', '.join(cells)}."
            warnings.append(f"This level has no cell named '{painted}'. {hint}")
    return warnings
