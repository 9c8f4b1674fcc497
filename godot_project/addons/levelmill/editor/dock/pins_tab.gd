@tool
extends ScrollContainer
## Rolls steps again, and pins rooms.

const _Pins := preload("pins.gd")
const _DockModel := preload("dock_model.gd")

const STEP_ROW := preload("step_row.tscn")

var _model: _DockModel
var _step_ids := PackedStringArray()

@onready var _rooms: Tree = %Rooms


func set_up(model: _DockModel) -> void:
	_model = model
	model.recipe_described.connect(_list_steps)
	model.level_made.connect(_show_pins)
	model.design_changed.connect(_show_pins)
	model.overlays.room_picked.connect(func(room: LevelmillRoom) -> void: _toggle(room.id))
	visibility_changed.connect(_on_visibility_changed)
	_rooms.item_edited.connect(
		func() -> void: _toggle.call_deferred(_rooms.get_edited().get_metadata(0))
	)
	%Pick.toggled.connect(_set_picking)
	%RollAll.pressed.connect(func() -> void: _Pins.new(model).roll(_step_ids))
	%ClearPins.pressed.connect(func() -> void: _Pins.new(model).clear())
	%OtherSeed.pressed.connect(
		func() -> void: model.change("Set Seed", {"seed": _Pins.new(model).other_seed})
	)


func _list_steps() -> void:
	_step_ids.clear()
	for row in %Steps.get_children():
		%Steps.remove_child(row)
		row.queue_free()
	for step in _model.recipe.steps:
		var row: Control = STEP_ROW.instantiate()
		var id: String = step.id
		_step_ids.append(id)
		row.name = id
		row.tooltip_text = step.description
		row.get_node("Name").text = id.capitalize()
		row.get_node("Roll").icon = get_theme_icon("RandomNumberGenerator", "EditorIcons")
		row.get_node("Roll").pressed.connect(func() -> void: _Pins.new(_model).roll([id]))
		row.get_node("Back").icon = get_theme_icon("ReloadSmall", "EditorIcons")
		row.get_node("Back").pressed.connect(func() -> void: _Pins.new(_model).roll_back(id))
		%Steps.add_child(row)
	%NoSteps.visible = _step_ids.is_empty() and not _model.recipe.error
	%Pinning.visible = not _step_ids.is_empty()
	_show_pins()


func _show_pins() -> void:
	var pins := _Pins.new(_model)
	for index in _step_ids.size():
		var count: int = pins.rolls.get(_step_ids[index], 0)
		%Steps.get_child(index).get_node("Count").text = "roll %d" % count if count else ""
		%Steps.get_child(index).get_node("Back").visible = count > 0
	%ClearPins.disabled = pins.is_empty() and not pins.other_seed
	%OtherSeed.visible = pins.other_seed != ""
	%OtherSeed.text = "Back to the pinned seed, %s" % pins.other_seed
	if is_visible_in_tree():
		_list_rooms(pins.get_rooms())


## Items are reused, so that the list keeps its place.
func _list_rooms(pinned: PackedInt32Array) -> void:
	var titles: Dictionary[int, String] = {}
	for room in _model.level.rooms if _model.level else [] as Array[LevelmillRoom]:
		if room.kind != "end_cap" or room.id in pinned:
			titles[room.id] = "%s %d" % [room.kind.capitalize(), room.id]
	for id in pinned:
		titles.get_or_add(id, "Room %d" % id)
	var top := _rooms.get_root() if _rooms.get_root() else _rooms.create_item()
	while top.get_child_count() > titles.size():
		top.get_child(-1).free()
	var items := top.get_children()
	for id in titles:
		var item: TreeItem = items.pop_front() if items else top.create_child()
		item.set_cell_mode(0, TreeItem.CELL_MODE_CHECK)
		item.set_editable(0, true)
		item.set_text(0, titles[id])
		item.set_metadata(0, id)
		item.set_checked(0, id in pinned)


func _toggle(room: int) -> void:
	_Pins.new(_model).toggle_room(room)


func _set_picking(is_on: bool) -> void:
	_model.overlays.is_picking = is_on
	if is_on:
		EditorInterface.set_main_screen_editor("2D")  # rooms are picked there
		_model.preview.show()
	_model.overlays.changed.emit()


func _on_visibility_changed() -> void:
	if is_visible_in_tree():
		_show_pins()
	else:
		%Pick.button_pressed = false
