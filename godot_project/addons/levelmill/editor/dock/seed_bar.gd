@tool
extends HBoxContainer
## Steps through seeds.

const _DockModel := preload("dock_model.gd")

const MOST_RANDOM := 999_999

var _studio: _DockModel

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


func set_up(studio: _DockModel) -> void:
	_studio = studio
	studio.design_changed.connect(_show_seed)
	%Previous.pressed.connect(_step.bind(-1))
	%Next.pressed.connect(_step.bind(1))
	%Random.pressed.connect(func() -> void: _choose(str(randi_range(0, MOST_RANDOM))))
	_field.text_submitted.connect(_choose)
	_field.focus_exited.connect(func() -> void: _choose(_field.text))
	_show_seed()


func _show_seed() -> void:
	_field.text = _studio.design.seed


func _step(steps: int) -> void:
	_choose(seed_after(_studio.design.seed, steps))


func _choose(typed: String) -> void:
	if typed.strip_edges() not in ["", _studio.design.seed]:
		_studio.change("Set Seed", {"seed": typed.strip_edges()})
	_show_seed()
