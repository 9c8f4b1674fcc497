extends "editor_case.gd"

const FILE := "res://levelmill/vault plan.json"
const TYPED := """{ // the first floor
"rooms": [1, 2, 3, 4], "links": [[1, 2], [2, 3], [3, 4]], "description": "mine",
"shapes": {"box": {"outline": [[0, 0], [6, 0], [6, 6], [0, 6]]}}}"""

var _tab: Control
var _canvas: GraphEdit


func test_a_plan_is_drawn_with_the_mouse_and_the_preview_follows_with_undo() -> void:
	await _open("house")
	check(part("NoPlan").visible, "a house has no plan")
	await click(part("NewPlan"))
	await _catch_up()
	same(_level_rooms(), ["start"])
	await _drag(_port(0), _port(0) + Vector2(0, 90))
	await _drag(_port(1), _port(1) + Vector2(-60, -190))
	await _drag(_port(2), _middle(0))
	same(_level_rooms(), ["start", "room 2", "room 3"])
	same(model.level.doors.size(), 3, "a loop")
	await screenshot("plan_drawn")
	await _drag(_port(0), _middle(2))
	same(_tab.plan.links.size(), 3, "two rooms are linked once")
	var before := model.level.content_hash()
	var place: Array = _tab.plan.rooms[1].at
	await _drag(_middle(1), _middle(1) + Vector2(-30, 40))
	check(_tab.plan.rooms[1].at != place, "the room has moved")
	same(model.level.content_hash(), before, "and the level has not")
	await _undo_and_wait()
	same(_tab.plan.rooms[1].at, place)
	await _undo_and_wait()
	same([model.level.doors.size(), _canvas.connections.size()], [2, 2])
	await _undo_and_wait(true)
	same(model.level.content_hash(), before)


func test_fields_rename_lock_and_remove_and_a_fault_marks_its_rooms() -> void:
	await _open("graph")
	same([_canvas.nodes.size(), _canvas.connections.size()], [13, 14], "the sample plan")
	await screenshot("plan_sample")
	await _press(_middle(5))
	same(part("RoomName").text, "trader")
	type_into(part("RoomName"), "café")
	type_into(part("RoomKeys"), "green_key")
	var pieces: PopupMenu = part("RoomPieces").get_popup()
	for word: String in ["shop", "forge"]:
		pieces.index_pressed.emit(part("Details").piece_words.find(word))
	await _catch_up()
	same([model.level.rooms[5].name, model.level.rooms[5].kind], ["café", "forge"])
	await screenshot("plan_room")
	var ends: PackedVector2Array = _canvas.get_ends(_tab.plan.links[0])
	await _press(ends[0].lerp(ends[1], 0.5))
	same(_canvas.chosen_link, 0)
	type_into(part("LinkLock"), "green_key")
	await click(part("HasCorridor"))
	await _catch_up()
	same([model.level.locks[0].needs[0], model.level.rooms.size()], ["green_key", 15])
	await click(part("Enlarge"))
	await frames(4)
	await screenshot("plan_window")
	_canvas.grab_focus()
	await _type(KEY_DELETE)
	check("isn't connected" in messages(), messages())
	check(_canvas.nodes[1].is_at_fault and not _canvas.nodes[5].is_at_fault, "the yard is marked")
	await screenshot("plan_fault")
	await _type(KEY_Z, true)
	same([messages(), _tab.plan.links.size()], ["", 14], "undo works in the window too")
	_canvas.get_window().close_requested.emit()
	same(_canvas.get_window(), dock.get_window())


func test_a_typed_file_is_edited_and_saved_with_nothing_lost() -> void:
	write(FILE, TYPED)
	remove_at_end(FILE + ".bak")
	await _open("graph")
	part("Files").opened.emit(FILE)
	await _catch_up()
	await _press(_middle(3))
	await click(part("RemovePart"))
	await _catch_up()
	same(part("PlanFile").text, "vault plan.json (*)")
	same(FileAccess.get_file_as_string(FILE), TYPED, "an edit is not yet saved")
	var edited := model.level.content_hash()
	await click(part("SavePlan"))
	await _catch_up()
	same([model.design.params, part("PlanFile").text], [{"plan": FILE}, "vault plan.json"])
	same([_level_rooms(), model.level.content_hash()], [["1", "2", "3"], edited])
	same(JSON.parse_string(FileAccess.get_file_as_string(FILE)).description, "mine")
	same(FileAccess.get_file_as_string(FILE + ".bak"), TYPED, "its comment is kept in a copy")
	remove_at_end(FILE + ".2.bak")
	var saved := FileAccess.get_file_as_string(FILE)
	part("Files").save(FILE, saved, true)
	await _catch_up()
	same(FileAccess.get_file_as_string(FILE + ".bak"), TYPED, "a later copy replaces none")
	same(FileAccess.get_file_as_string(FILE + ".2.bak"), saved)


func test_a_missions_plan_becomes_the_designers_own_at_the_first_edit() -> void:
	await _open("mission")
	same(_canvas.nodes.size(), 24)
	_canvas.set_selected(_canvas.nodes[0])
	type_into(part("RoomName"), "porch")
	await _catch_up()
	same([model.design.recipe, _level_rooms()[0], _level_rooms().size()], ["graph", "porch", 24])
	await click(part("SavePlan"))
	var dialog: Window = part("Files").get_child(0)
	check(dialog.visible, "a plan with no file asks for one")
	dialog.hide()
	remove_at_end("res://porch.json")
	dialog.emit_signal("file_selected", ProjectSettings.globalize_path("res://porch.json"))
	await _catch_up()
	same([model.design.params, _level_rooms()[0]], [{"plan": "res://porch.json"}, "porch"])


func _open(recipe: String) -> void:
	_tab = await open_tab("Plan")
	_canvas = part("Canvas")
	_canvas.set_selected(null)
	model.choose_recipe(recipe)
	await _catch_up()


func _catch_up() -> void:
	await settle()
	await until(func() -> bool: return not _tab.is_loading, "the plan")
	await frames(4)


func _undo_and_wait(shift := false) -> void:
	await undo(shift)
	await _catch_up()


func _type(code: Key, with_control := false) -> void:
	var key := InputEventKey.new()
	key.keycode = code
	key.command_or_control_autoremap = with_control
	key.pressed = true
	_canvas.get_viewport().push_input(key)
	await _catch_up()


func _level_rooms() -> Array:
	return model.level.rooms.map(func(room: LevelmillRoom) -> String: return room.name)


func _middle(room: int) -> Vector2:
	return _canvas.nodes[room].get_rect().get_center()


func _port(room: int) -> Vector2:
	var node: GraphNode = _canvas.nodes[room]
	return node.position + node.get_output_port_position(0) * _canvas.zoom


func _press(point: Vector2) -> void:
	await click(_canvas, point / _canvas.size)


## With the real mouse's events, between two points of the canvas.
func _drag(from: Vector2, to: Vector2) -> void:
	var last := from
	for share: float in [0, 0.5, 1]:
		var motion := InputEventMouseMotion.new()
		motion.position = _canvas.get_global_transform_with_canvas() * from.lerp(to, share)
		motion.relative = from.lerp(to, share) - last
		motion.button_mask = MOUSE_BUTTON_MASK_LEFT if share else 0
		last = from.lerp(to, share)
		get_viewport().push_input(motion, true)
		if share != 0.5:
			var press := InputEventMouseButton.new()
			press.position = motion.position
			press.button_index = MOUSE_BUTTON_LEFT
			press.pressed = share == 0
			get_viewport().push_input(press, true)
		await frames(1)
	await _catch_up()
