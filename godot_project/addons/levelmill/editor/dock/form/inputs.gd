extends RefCounted
## The control for each kind of parameter. [method make] chooses among them.

## Where a number has no bound, its control still needs one to scale its dragging by.
const OPEN_RANGE := 1000.0


## The base of the controls that edit a parameter.
class _Base:
	extends HBoxContainer

	signal edited(value: Variant)

	var parameter: LevelmillParameter
	## Whether it can show "no value" by itself.
	var can_be_blank := false

	func read() -> Variant:
		return null

	func show_value(_value: Variant) -> void:
		pass

	func _add(control: Control) -> Control:
		control.size_flags_horizontal = SIZE_EXPAND_FILL
		control.accessibility_name = parameter.name
		add_child(control)
		return control

	func _announce(_signalled: Variant = null) -> void:
		edited.emit(read())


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
		for index in spins.size():
			var number: Variant = value[index] if value is Array else value
			if number is int or number is float:
				spins[index].set_value_no_signal(number)
				spins[index].queue_redraw()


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


## A parameter that is typed: a text, a seed, a list of names, a file or JSON. Python reads it, and
## says what is wrong with it.
class _Typed:
	extends _Base

	const HINTS := {"list": "a, b, c", "data": "JSON", "file": "built in"}

	var line: LineEdit

	var _shown := ""
	var _browser: EditorFileDialog

	func _init() -> void:
		can_be_blank = true

	func _ready() -> void:
		line = _add(LineEdit.new())
		line.placeholder_text = HINTS.get(parameter.kind, "none" if parameter.optional else "")
		line.text_submitted.connect(_commit)
		line.focus_exited.connect(_commit)
		if parameter.kind == "file":
			var browse: Button = _add(Button.new())
			browse.size_flags_horizontal = SIZE_FILL
			browse.icon = get_theme_icon("Folder", "EditorIcons")
			browse.tooltip_text = "Choose a file."
			browse.pressed.connect(_browse)

	func read() -> Variant:
		var text := line.text.strip_edges()
		if text.is_empty() and parameter.optional:
			return null
		if parameter.kind == "list":
			var names := Array(text.split(",")).map(
				func(each: String) -> String: return each.strip_edges()
			)
			return names.filter(func(each: String) -> bool: return each != "")
		return parameter.default if text.is_empty() and parameter.kind != "text" else text

	func show_value(value: Variant) -> void:
		var text := "" if value == null else str(value)
		if parameter.kind == "list" and value is Array:
			text = ", ".join(value)
		elif value is Array or value is Dictionary:
			text = JSON.stringify(value, "", false) if value else ""
		if text != _shown or not line.has_focus():
			line.text = text
		_shown = text
		line.tooltip_text = text

	func _commit(_text := "") -> void:
		if line.text != _shown:
			_announce()

	func _browse() -> void:
		if not _browser:
			_browser = EditorFileDialog.new()
			# The dialog for resources hides levelmill/, as Godot ignores that folder.
			_browser.access = EditorFileDialog.ACCESS_FILESYSTEM
			_browser.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
			_browser.current_dir = ProjectSettings.globalize_path("res://levelmill")
			_browser.file_selected.connect(_on_file_chosen)
			add_child(_browser)
		_browser.popup_file_dialog()

	func _on_file_chosen(path: String) -> void:
		line.text = ProjectSettings.localize_path(path)
		_announce()


static func make(parameter: LevelmillParameter) -> _Base:
	var classes := {
		"int": _Numbers, "float": _Numbers, "point": _Numbers, "bool": _Switch, "choice": _Choice
	}
	var input: _Base = classes.get(parameter.kind, _Typed).new()
	input.parameter = parameter
	input.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return input
