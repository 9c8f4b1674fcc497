extends "skin_case.gd"
## What a designer does in the dock, in steps of several clicks.


func use_recipe(recipe: String) -> void:
	choose(part("Recipes"), recipe)
	await settle()


## Saves a recipe or a generator, and waits until the dock has noticed.
func write_and_wait(path: String, text: String) -> void:
	var before := model.level
	write(path, text)
	await until(func() -> bool: return model.level != before, "the dock to notice " + path)
	await settle()


## Makes a scene file with a Node2D for its root, and opens it.
func new_scene(path: String) -> Node:
	write(path, '[gd_scene format=3]\n[node name="World" type="Node2D"]\n')
	return await open_scene(path)


func open_scene(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await frames(2)
	return EditorInterface.get_edited_scene_root()


## Saves the edited scene, and returns the file's text.
func save_scene(path := "") -> String:
	var file := path if path else EditorInterface.get_edited_scene_root().scene_file_path
	EditorInterface.save_scene_as(file, false)
	await frames(2)
	return FileAccess.get_file_as_string(file)


func bake() -> void:
	await click(part("Bake"))
	await until(func() -> bool: return not part("BakeBar").is_baking, "the bake")
	await frames(1)


func save_recipe(recipe: String) -> void:
	await click(part("SaveRecipe"))
	remove_at_end("res://levelmill/%s.toml" % recipe)
	part("RecipeName").text = recipe
	part("RecipeName").text_changed.emit(recipe)
	await confirm_saving()


func confirm_saving() -> void:
	var said: String = part("Outcome").text
	part("SaveDialog").get_ok_button().pressed.emit()
	await until(
		func() -> bool: return not part("SaveDialog").visible or part("Outcome").text != said,
		"saving"
	)
	await settle()
