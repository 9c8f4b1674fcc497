"""The add-on compiles whatever a game's names and warning settings are.

Godot looks a type up among a game's classes and autoloads before a script's own names.
"""

import re

from levelmill_bridge.setup.install import install
from tests.support.godot import ROOT, GodotProject

ADDON = ROOT / "godot_project" / "addons" / "levelmill"
PUBLIC_ENUMS = {"Collision", "State"}
DECLARED = re.compile(r"(?m)^\s*(?:class|class_name|enum|const) (_?[A-Z]\w*[a-z]\w*)")
CHECK = """extends SceneTree

@warning_ignore_start("inferred_declaration", "unsafe_method_access")
func _initialize() -> void:
	await process_frame
	for path: String in FileAccess.get_file_as_string("res://scripts.txt").split("\\n"):
		if not load(path).can_instantiate() and not load(path).is_abstract():
			print("BROKEN ", path)
	var made: LevelmillLevel = await root.get_node("Levelmill").generate("depths", 7, {"floor": 3})
	var view := LevelmillMap.new()
	root.add_child(view)
	print("Shown: ", await view.show_level(made) == null and not made.rooms.is_empty())
	quit()
"""


def type_names():
    scripts = (path.read_text("utf-8") for path in ADDON.rglob("*.gd"))
    return {name for script in scripts for name in DECLARED.findall(script)}


def test_every_type_name_is_private_or_begins_with_levelmill():
    assert {
        name for name in type_names() if not name.startswith(("_", "Levelmill"))
    } == PUBLIC_ENUMS


def test_a_game_may_use_any_plain_name_and_make_every_warning_an_error(godot, tmp_path):
    autoloads = ["Settings", "Loader", "Values"]
    names = {name.lstrip("_") for name in type_names() if not name.startswith("Levelmill")}
    for index, name in enumerate({*names, "Order", "Pattern", "level", "map"} - {*autoloads}):
        (tmp_path / f"class_{index}.gd").write_text(f"class_name {name}\nextends Node\n", "utf-8")
    (tmp_path / "autoload.gd").write_text("extends Node\n", "utf-8")
    listed = "".join(f'{name}="*res://autoload.gd"\n' for name in autoloads)
    project = GodotProject(godot, tmp_path)
    strict = "\n".join([*project.strict_settings(), "gdscript/warnings/exclude_addons=false"])
    settings = f"config_version=5\n[autoload]\n{listed}[debug]\n{strict}\n"
    (tmp_path / "project.godot").write_text(settings, "utf-8")
    install(tmp_path)
    paths = [path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("addons/**/*.gd")]
    (tmp_path / "scripts.txt").write_text("\n".join(f"res://{path}" for path in paths), "utf-8")
    (tmp_path / "check.gd").write_text(CHECK, "utf-8")
    output = project.import_files()
    output += project.launch("--headless", "--script", "res://check.gd", seconds=90)
    assert "Shown: true" in output
    assert not re.search("BROKEN|ERROR", output), output[-4000:]
