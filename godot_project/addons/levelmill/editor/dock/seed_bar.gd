@tool
extends HBoxContainer
## Steps through seeds.

const _DockModel := preload("dock_model.gd")

const MAX_RANDOM := 999_999

var _model: _DockModel

@onready var _field: LineEdit = %Seed


## The seed so many steps on. A text counts by the number at its end: "cellar", "cellar 1".
static func seed_after(from: String, steps: int) -> String:
	var parts := RegEx.create_from_string(r"^(?:(.*) )?(-?\d{1,18})$").search(from)
	if steps == 0:
		return from
	if not parts:
		return "%s %d" % [from, steps]
	var number := parts.get_string(2).to_int() + steps
	if parts.get_string(1):
		return "%s %d" % [parts.get_string(1), number] if number else parts.get_string(1)
	return str(number)


func set_up(model: _DockModel) -> void:
	_model = model
	model.design_changed.connect(_show_seed)
	%Previous.pressed.connect(_step.bind(-1))
	%Next.pressed.connect(_step.bind(1))
	%Random.pressed.connect(func() -> void: _choose(str(randi_range(0, MAX_RANDOM))))
	_field.text_submitted.connect(_choose)
	_field.focus_exited.connect(func() -> void: _choose(_field.text))
	_show_seed()


func _show_seed() -> void:
	_field.text = _model.design.seed


func _step(steps: int) -> void:
	_choose(seed_after(_model.design.seed, steps))


func _choose(typed: String) -> void:
	if typed.strip_edges() not in ["", _model.design.seed]:
		_model.change("Set Seed", {"seed": typed.strip_edges()})
	_show_seed()
