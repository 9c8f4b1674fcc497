extends RefCounted
## The control for each kind of parameter.

const _Base := preload("input.gd")
const _Typed := preload("typed_input.gd")

## Where a number has no bound, its control still needs one to scale its dragging by.
const OPEN_RANGE := 1000.0


## A number, or the two of a point.
class _Numbers:
	extends _Base
	var spins: Array[EditorSpinSlider] = []

	func _ready() -> void:
		for label: String in ["x", "y"] if parameter.kind == "point" else [""]:
			var spin: EditorSpinSlider = _add(EditorSpinSlider.new())
			spin.label = label
			spin.allow_lesser = not is_finite(parameter.least)
			spin.allow_greater = not is_finite(parameter.most)
			spin.min_value = (
				minf(parameter.most, 0) - OPEN_RANGE if spin.allow_lesser else parameter.least
			)
			spin.max_value = (
				maxf(parameter.least, 0) + OPEN_RANGE if spin.allow_greater else parameter.most
			)
			spin.step = 0.001 if parameter.kind == "float" else 1.0
			spin.editing_integer = parameter.kind != "float"
			spin.hide_slider = (
				parameter.kind == "float" and (spin.allow_lesser or spin.allow_greater)
			)
			spin.value_changed.connect(_announce)
			spins.append(spin)

	func read() -> Variant:
		if parameter.kind == "point":
			return [roundi(spins[0].value), roundi(spins[1].value)]
		# By way of text, as steps of 0.001 leave a trail of digits that a recipe would keep.
		return (
			String.num(spins[0].value, 3).to_float()
			if spins[0].step < 1
			else roundi(spins[0].value)
		)

	func show_value(value: Variant) -> void:
		for place in spins.size():
			var number: Variant = value[place] if value is Array else value
			if number is int or number is float:
				spins[place].set_value_no_signal(number)
				spins[place].queue_redraw()


class _Switch:
	extends _Base
	var box: CheckBox

	func _ready() -> void:
		box = _add(CheckBox.new())
		box.text = "On"
		box.toggled.connect(_announce)

	func read() -> Variant:
		return box.button_pressed

	func show_value(value: Variant) -> void:
		box.set_pressed_no_signal(is_same(value, true))


class _Choice:
	extends _Base
	var list: OptionButton

	func _ready() -> void:
		list = _add(OptionButton.new())
		list.fit_to_longest_item = false
		list.clip_text = true
		for choice in parameter.choices:
			list.add_item(choice)
		list.item_selected.connect(_announce)

	func read() -> Variant:
		return parameter.choices[maxi(list.selected, 0)]

	func show_value(value: Variant) -> void:
		list.select(parameter.choices.find(str(value)))


static func make(parameter: LevelmillParameter) -> _Base:
	var classes := {
		"int": _Numbers, "float": _Numbers, "point": _Numbers, "bool": _Switch, "choice": _Choice
	}
	var input: _Base = classes.get(parameter.kind, _Typed).new()
	input.parameter = parameter
	input.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return input
