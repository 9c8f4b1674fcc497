@tool
extends GridContainer
## The player's figures, as the fields of Python's `SideView`.

signal changed

## By field: its label, its first value, its most, its step, and its unit.
const IN_CELLS: Dictionary[String, Array] = {
	"jump_height": ["Jump height", 3, 64, 0.1, "cells"],
	"jump_length": ["Jump length", 4, 128, 0.1, "cells"],
	"body_width": ["Body width", 0.875, 4, 0.001, "cells"],
	"body_height": ["Body height", 0.875, 4, 0.001, "cells"],
}
## The first values are those of Godot's template for a CharacterBody2D. A 0 is left out.
const IN_PIXELS: Dictionary[String, Array] = {
	"gravity": ["Gravity", 980, 100_000, 0.1, "px/s²"],
	"jump_speed": ["Jump speed", 400, 100_000, 0.1, "px/s"],
	"run_speed": ["Run speed", 300, 100_000, 0.1, "px/s"],
	"acceleration": ["Acceleration", 0, 1_000_000, 0.1, "px/s²"],
	"max_fall_speed": ["Fastest fall", 0, 100_000, 0.1, "px/s"],
	"jump_cut": ["Letting go", 1, 1, 0.01, "×"],
	"double_jump_boost": ["Second jump", 1, 10, 0.01, "×"],
	"width": ["Body width", 0, 4096, 0.1, "px"],
	"height": ["Body height", 0, 4096, 0.1, "px"],
}
const TIPS: Dictionary[String, String] = {
	"jump_height": "The highest ledge in reach.",
	"jump_length": "The widest gap that can be crossed on the flat.",
	"acceleration": "With 0, the player has full speed at once.",
	"max_fall_speed": "With 0, there is no limit.",
	"jump_cut": "What letting go of the button multiplies a rising speed by.",
	"double_jump_boost": "What a double jump multiplies the sideways speed by.",
	"gravity_first": "Whether your script adds gravity before it jumps, as Godot's template does.",
	"width": "With 0 in either, the body is just under one cell each way.",
	"height": "With 0 in either, the body is just under one cell each way.",
}
const SWITCHES: Array[String] = [
	"double_jump", "dash", "wall_jump", "drop_through", "gravity_first"
]

## By field, and "units" for the choice between the two tables.
var inputs: Dictionary[String, Control] = {}


## [param stored] is what [method to_data] gave, or empty.
func build(stored: Dictionary) -> void:
	var units := OptionButton.new()
	units.add_item("Cells")
	units.add_item("Pixels")
	units.select(int(stored.get("units", 0)))
	units.item_selected.connect(_on_changed.unbind(1))
	_add("units", "Figures in", units)
	var fields := IN_CELLS.merged(IN_PIXELS)
	for field: String in fields:
		var spin := EditorSpinSlider.new()
		spin.set("hide_slider", true)
		spin.max_value = fields[field][2]
		spin.step = fields[field][3]
		spin.suffix = fields[field][4]
		spin.value = stored.get(field, fields[field][1])
		spin.value_changed.connect(_on_changed.unbind(1))
		_add(field, fields[field][0], spin)
	for field in SWITCHES:
		var box := CheckBox.new()
		box.button_pressed = stored.get(field, false)
		box.toggled.connect(_on_changed.unbind(1))
		_add(field, field.replace("_", " ").capitalize(), box)
	_show_units()


func to_data() -> Dictionary:
	var data := {"units": inputs.units.selected}
	for field: String in IN_CELLS.merged(IN_PIXELS):
		data[field] = inputs[field].value
	for field in SWITCHES:
		data[field] = inputs[field].button_pressed
	return data


func get_movement() -> Dictionary:
	var data := to_data()
	var is_on := func(field: String) -> bool: return data[field]
	var movement := {"abilities": SWITCHES.slice(0, 3).filter(is_on)}
	movement.drop_through = data.drop_through
	if data.units == 0:
		movement.merge({"jump_height": data.jump_height, "jump_length": data.jump_length})
		return movement.merged({"body": [data.body_width, data.body_height]})
	for field: String in IN_PIXELS.keys().slice(0, -2):
		if data[field] or field not in ["acceleration", "max_fall_speed"]:
			movement[field] = data[field]
	if data.width and data.height:
		movement.body = [data.width, data.height]
	movement.gravity_first = data.gravity_first
	movement.ticks = ProjectSettings.get_setting("physics/common/physics_ticks_per_second")
	return movement


func _add(field: String, title: String, input: Control) -> void:
	var label := Label.new()
	label.text = title
	input.name = field.to_pascal_case()
	input.size_flags_horizontal = SIZE_EXPAND_FILL
	input.tooltip_text = TIPS.get(field, "")
	input.accessibility_name = title
	inputs[field] = input
	add_child(label)
	add_child(input)


func _show_units() -> void:
	for field: String in IN_CELLS.keys() + IN_PIXELS.keys() + ["gravity_first"]:
		inputs[field].visible = IN_CELLS.has(field) == (inputs.units.selected == 0)
		get_child(inputs[field].get_index() - 1).visible = inputs[field].visible


func _on_changed() -> void:
	_show_units()
	changed.emit()
