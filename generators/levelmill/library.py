"""The public library. Each name here is imported from `levelmill` itself."""

from levelmill.analysis.proof import prove
from levelmill.importers.formats.godot import StaleRoomsError
from levelmill.model.crowd import Crowd
from levelmill.model.errors import (
    ContentError,
    GenerationError,
    LevelmillError,
    LimitError,
    ParameterError,
    RecipeError,
    ScriptError,
    UnplayableError,
)
from levelmill.model.files import ContentFile
from levelmill.model.generator import (
    Job,
    Layout,
    LayoutRejectedError,
    Params,
    Step,
    about,
    expose,
    layout,
    step,
)
from levelmill.model.geometry import Rect
from levelmill.model.layer import Layer
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.records import (
    Actor,
    Appearance,
    Area,
    Building,
    Door,
    Item,
    LevelObject,
    LevelRef,
    Lock,
    Move,
    Placement,
    Room,
    Shape,
    SideMove,
    Slot,
)
from levelmill.model.result import Result
from levelmill.model.rng import Rng
from levelmill.model.run_map import Combat, Event, RunMap, RunNode, Squad
from levelmill.model.saving import SavedLevel, load_level, load_save, save_level
from levelmill.model.tasks import Find, Task, TaskBoard, finds_in
from levelmill.model.variants import (
    Color,
    PackedColorArray,
    PackedVector2Array,
    PackedVector3Array,
    PackedVector4Array,
    Rect2,
    Vector2,
    Vector2i,
    Vector3,
    Vector3i,
    Vector4,
    Vector4i,
)
from levelmill.preview.picture import draw_png
from levelmill.preview.text import draw_text
from levelmill.recipes.builtin import LAYOUTS, STEPS
from levelmill.recipes.floors import Floors, Growth
from levelmill.recipes.pins import Pins
from levelmill.recipes.recipe import NamedStep, Recipe
from levelmill.recipes.registry import find_recipe, recipe_names
from levelmill.recipes.runner import (
    Stage,
    generate,
    generate_level,
    generate_stages,
    generate_storeys,
)
from levelmill.version import __version__

__all__ = [
    "LAYOUTS",
    "STEPS",
    "Actor",
    "Appearance",
    "Area",
    "Building",
    "Color",
    "Combat",
    "ContentError",
    "ContentFile",
    "Crowd",
    "Door",
    "Event",
    "Find",
    "Floors",
    "GenerationError",
    "Growth",
    "Item",
    "Job",
    "Layer",
    "Layout",
    "LayoutRejectedError",
    "Level",
    "LevelObject",
    "LevelRef",
    "LevelmillError",
    "LimitError",
    "Lock",
    "Move",
    "NamedStep",
    "PackedColorArray",
    "PackedVector2Array",
    "PackedVector3Array",
    "PackedVector4Array",
    "ParameterError",
    "Params",
    "Pins",
    "Placement",
    "Recipe",
    "RecipeError",
    "Rect",
    "Rect2",
    "Result",
    "Rng",
    "Room",
    "RunMap",
    "RunNode",
    "SavedLevel",
    "ScriptError",
    "Shape",
    "SideMove",
    "SideView",
    "Slot",
    "Squad",
    "Stage",
    "StaleRoomsError",
    "Step",
    "Task",
    "TaskBoard",
    "UnplayableError",
    "Vector2",
    "Vector2i",
    "Vector3",
    "Vector3i",
    "Vector4",
    "Vector4i",
    "__version__",
    "about",
    "draw_png",
    "draw_text",
    "expose",
    "find_recipe",
    "finds_in",
    "generate",
    "generate_level",
    "generate_stages",
    "generate_storeys",
    "layout",
    "load_level",
    "load_save",
    "prove",
    "recipe_names",
    "save_level",
    "step",
]
