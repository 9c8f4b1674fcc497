extends "design_case.gd"
## Saved files, errors, Python's state, and switching the plugin off.

const GENERATOR := """from levelmill import Job, Level, Params, Rect, layout


class YardParams(Params):
    side: int = 9


@layout(version=1)
def yard(params: YardParams, job: Job) -> Level:
    level = Level(params.side, 5)
    level.add_room("yard", level.bounds)
    level.layer("ground").paint(level.bounds, "grass")
    level.start = (1, 1)
    return level
"""


func count_addon_nodes(top: Node) -> int:
	var count := 0
	for node in top.find_children("*", "", true, false):
		count += int(node.get_script() and "addons/levelmill" in node.get_script().resource_path)
	return count


func test_editing_a_generator_changes_the_form_and_the_preview() -> void:
	var path := "res://levelmill/yard.py"
	await write_and_wait(path, GENERATOR)
	await use_recipe("yard")
	same(model.preview.map.level.size, Vector2i(9, 5), "at first")
	var edited := GENERATOR.replace("= 9", "= 9\n    depth: int = 7").replace("5)", "params.depth)")
	await write_and_wait(path, edited)
	same(model.preview.map.level.size, Vector2i(9, 7), "after saving")
	same(part("Parameters").fields.keys().slice(0, 2), ["side", "depth"], "the form")
	await write_and_wait(path, edited.replace("(1, 1)", 'int("[b]one[/b]")'))
	check("yard.py, line 14" in messages() and "[b]one[/b]" in messages(), messages())
	check(part("Bake").disabled, "nothing can be baked")
	await screenshot("error")
	await write_and_wait(path, edited)
	same(messages(), "", "once it is mended")


func test_a_saved_recipe_or_table_refreshes_the_preview_and_an_error_names_its_line() -> void:
	var table := "res://levelmill/vermin.csv"
	var recipe := "res://levelmill/den.toml"
	write(table, "name,cost\nrat,1\n")
	await write_and_wait(
		recipe, 'layout = "cave"\n[[steps]]\nkind = "enemies"\ntable = "vermin.csv"\n'
	)
	var recipes: OptionButton = part("Recipes")
	await until(
		func() -> bool: return "den" in range(recipes.item_count).map(recipes.get_item_text),
		"the recipe to be listed"
	)
	await settle()
	await use_recipe("den")
	same(model.level.actors[0].kind, "enemy.rat", messages())
	await write_and_wait(table, "name,cost\nbat,1\n")
	same(model.preview.map.level.actors[0].kind, "enemy.bat", "after saving the table")
	await write_and_wait(table, "name,cost\nbat,1\nrat,dear\n")
	check("vermin.csv, row 3" in messages(), messages())
	await write_and_wait(recipe, 'layout = "cave"\n\n[params\n')
	check("den.toml, line 3" in messages(), messages())


func test_a_file_opens_in_the_designers_text_editor_at_the_line() -> void:
	var files: GDScript = load("res://addons/levelmill/editor/dock/file_opener.gd")
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("text_editor/external/exec_path", "code")
	settings.set_setting("text_editor/external/exec_flags", '--goto "{file}:{line}"')
	var wanted := PackedStringArray(["code", "--goto", "/My {line} Game/a.py:12"])
	same(files.command_for("/My {line} Game/a.py", 12), wanted, "the command")
	settings.set_setting("text_editor/external/exec_path", "")


func test_a_python_that_dies_is_explained_and_cured_by_the_button() -> void:
	var path := "res://levelmill/yard.py"
	await write_and_wait(path, GENERATOR.replace("    return level", "    import os; os._exit(3)"))
	await use_recipe("yard")
	check("Python" in messages(), messages())
	write(path, GENERATOR)
	await click(part("Restart"))
	await until(func() -> bool: return model.level.size.x == 9, "the mended level")
	same(messages(), "", "messages")


func test_python_shows_its_state_and_restarts() -> void:
	await until(func() -> bool: return part("State").text == "Python is ready", "the state")
	var first := model.levelmill.get_python_pid()
	var level := model.level
	await click(part("Restart"))
	await until(func() -> bool: return model.level != level, "a new level")
	await until(func() -> bool: return part("State").text == "Python is ready", "the state again")
	check(model.levelmill.get_python_pid() not in [0, first], "it is another Python")
	same(messages(), "", "messages")


## The Python side checks that the process with the returned id is gone.
func switch_off_and_on() -> int:
	var scene := await new_scene("res://world.tscn")
	await bake()
	model.set_param("width", 30)
	await settle()
	var python := model.levelmill.get_python_pid()
	var orphans := Node.get_orphan_node_ids()
	await click(part("Next"))  # so that it is at work
	EditorInterface.set_plugin_enabled("levelmill", false)
	await frames(10)
	same(count_addon_nodes(get_tree().root), count_addon_nodes(scene), "nodes with its scripts")
	check(Node.get_orphan_node_ids().all(orphans.has), "no node is left outside the tree")
	check(not ProjectSettings.has_setting("autoload/Levelmill"), "the autoload is gone")
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(scene)).undo()
	same(scene.get_child_count(), 0, "a bake can still be undone")
	EditorInterface.set_plugin_enabled("levelmill", true)
	await until(func() -> bool: return dock != null, "the dock")
	dock.bring_forward()
	await until(func() -> bool: return model.level != null, "a level")
	same([model.level.size.x, model.level.seed], [30, "2"], "it goes on where it was")
	check(ProjectSettings.has_setting("autoload/Levelmill"), "the autoload is back")
	return python
