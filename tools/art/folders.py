"""Where the art goes, from the root of the Godot project."""

SKIN = "addons/levelmill/runtime/default_skin"
SKIN_ART = f"{SKIN}/art"
BLOCK_OUT = "addons/levelmill/runtime/map3d/block_out"
DEMO_ART = "demos/art"
