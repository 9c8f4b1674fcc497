@tool
extends HBoxContainer
## One parameter's row: its name, a way back to the recipe's value, and the input for its type.

const _Inputs := preload("inputs.gd")
const _DockModel := preload("../dock_model.gd")

var input: _Inputs._Base

var _parameter: LevelmillParameter
var _model: _DockModel


func begin(parameter: LevelmillParameter, model: _DockModel) -> void:
	_parameter = parameter
	_model = model
	input = _Inputs.make(parameter)
	input.edited.connect(_set_value)
	%Value.add_child(input)
	%Name.text = parameter.name.get_slice(".", parameter.name.count(".")).capitalize()
	tooltip_text = _explain(parameter)
	%Revert.icon = get_theme_icon("ReloadSmall", "EditorIcons")
	%Revert.pressed.connect(model.revert_param.bind(parameter.name))
	%IsSet.visible = parameter.optional and not input.can_be_blank
	%IsSet.toggled.connect(func(is_on: bool) -> void: _set_value(input.read() if is_on else null))


func show_value() -> void:
	var value: Variant = _model.design.params.get(_parameter.name, _parameter.default)
	%Revert.visible = _model.design.params.has(_parameter.name)
	%IsSet.set_pressed_no_signal(value != null)
	input.modulate.a = 0.45 if value == null and %IsSet.visible else 1.0
	input.show_value(value)


func _set_value(value: Variant) -> void:
	var params := _model.design.params
	if _are_equal(value, params.get(_parameter.name, _parameter.default)):
		return
	if _are_equal(value, _parameter.default):
		_model.revert_param(_parameter.name)
	else:
		_model.set_param(_parameter.name, value)


static func _are_equal(one: Variant, other: Variant) -> bool:
	var numbers := [TYPE_INT, TYPE_FLOAT]
	var compare := (
		typeof(one) == typeof(other) or (typeof(one) in numbers and typeof(other) in numbers)
	)
	return compare and one == other


static func _explain(parameter: LevelmillParameter) -> String:
	var lines := PackedStringArray([parameter.name, parameter.description])
	var low := String.num(parameter.least).trim_suffix(".0")
	var high := String.num(parameter.most).trim_suffix(".0")
	if is_finite(parameter.least) and is_finite(parameter.most):
		lines.append("From %s to %s." % [low, high])
	elif is_finite(parameter.least) or is_finite(parameter.most):
		lines.append("At least %s." % low if is_finite(parameter.least) else "At most %s." % high)
	return "\n".join(lines).strip_edges()
