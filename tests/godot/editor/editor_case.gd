extends "case.gd"
## The base of every test in the editor. A case begins with no scene open, and with the dock
## showing the house of seed 1 in the add-on's own skin.

const Dock := preload("res://addons/levelmill/editor/dock/dock.gd")
const DockModel := preload("res://addons/levelmill/editor/dock/dock_model.gd")

const PATIENCE_MSEC := 40_000

## The folder for screenshots; empty if there is no screen.
var pictures := ""
var dock: Dock:
	get:
		if not is_instance_valid(dock):
			var found := get_tree().root.find_children("Levelmill", "VBoxContainer", true, false)
			dock = found[0] if found else null
		return dock
var model: DockModel:
	get:
		return dock.model

var _written := PackedStringArray()


func begin() -> void:
	dock.bring_forward()
	await until(func() -> bool: return model.levelmill != null, "the dock to open")
	EditorInterface.set_main_screen_editor("2D")
	model.change(
		"Reset", {"recipe": "house", "seed": "1", "params": {}, "pins": null, "skin": null}
	)
	await open_tab("Parameters")
	await settle()


func end() -> void:
	while EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()
		await frames(1)
	if dock and model.levelmill and _written:
		model.choose_recipe("house")
		await settle()
	for path in _written:
		DirAccess.remove_absolute(path)
	EditorInterface.get_editor_undo_redo().clear_history()


func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


func until(holds: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not holds.call() and Time.get_ticks_msec() < deadline:
		await frames(1)
	if not holds.call():
		faults.append("Waited in vain for " + what)


## Waits until the viewport has caught up with the design.
func settle() -> void:
	await frames(1)
	await until(
		func() -> bool: return not (model.is_working or model.preview.is_drawing), "a level"
	)
	await frames(1)


## A node of the dock, by name.
func part(node_name: String) -> Node:
	return dock.find_child(node_name, true, false)


func open_tab(title: String) -> Control:
	var tab: Control = part("Tabs").get_node(title)
	tab.show()
	await frames(2)
	return tab


## A real click, so it fails on a control that is hidden, covered or disabled.
func click(control: Control, at := Vector2(0.5, 0.5)) -> void:
	await frames(2)
	var above := control.get_parent()
	while above and above is not ScrollContainer:
		above = above.get_parent()
	if above:
		above.ensure_control_visible(control)
		await frames(2)
	var motion := InputEventMouseMotion.new()
	motion.position = control.get_global_transform_with_canvas() * (control.size * at)
	var viewport := control.get_viewport()
	if control.get_window().is_embedded():  # it hears of the mouse only through the main window
		motion.position += Vector2(control.get_window().position)
		viewport = get_tree().root
	viewport.push_input(motion, true)
	for is_down: bool in [true, false]:
		var press := InputEventMouseButton.new()
		press.position = motion.position
		press.button_index = MOUSE_BUTTON_LEFT
		press.pressed = is_down
		viewport.push_input(press, true)
	await frames(1)


## Replaces a field's text, and presses Enter.
func type_into(line: LineEdit, text: String) -> void:
	line.text = text
	line.text_submitted.emit(text)


func choose(list: OptionButton, item: String) -> void:
	for place in list.item_count:
		if list.get_item_text(place) == item:
			list.select(place)
			list.item_selected.emit(place)
			return
	faults.append("%s does not list %s" % [list.name, item])


## Ctrl+Z, or with Shift, redo.
func undo(shift := false) -> void:
	get_viewport().gui_release_focus()
	for is_down: bool in [true, false]:
		var key := InputEventKey.new()
		key.keycode = KEY_Z
		key.command_or_control_autoremap = true
		key.shift_pressed = shift
		key.pressed = is_down
		get_viewport().push_input(key)
	await frames(2)


func redo() -> void:
	await undo(true)


## Saves a file in the project, and removes it when the case ends.
func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	remove_at_end(path)


func remove_at_end(path: String) -> void:
	if path not in _written:
		_written.append(path)


## The errors and warnings that the dock shows.
func messages() -> String:
	return part("Messages").get_parsed_text() if part("Messages").visible else ""


## Saves the whole editor as NAME.png, if there is a screen.
func screenshot(picture_name: String) -> void:
	if pictures:
		await frames(5)
		RenderingServer.force_draw()
		var picture := get_viewport().get_texture().get_image()
		for popup: Window in dock.find_children("*", "Window", true, false):
			if popup.visible and not popup.is_embedded():
				var over := popup.get_texture().get_image()
				over.convert(picture.get_format())
				var at := popup.position - get_window().position
				picture.blit_rect(over, Rect2i(Vector2i.ZERO, over.get_size()), at)
		picture.save_png(pictures.path_join(picture_name + ".png"))
