@tool
extends ScrollContainer
## The recipe's parameters, in a section for the layout and one for each step.

const _Field := preload("field.gd")
const _DockModel := preload("../dock_model.gd")

const FIELD := preload("field.tscn")
const SECTION := preload("section.tscn")

## By parameter name.
var fields: Dictionary[String, _Field] = {}

var _model: _DockModel
var _folded: Dictionary[String, bool] = {}
## What the form was made from. A saved file that leaves it the same must not take the focus away.
var _made_from := []

@onready var _sections: VBoxContainer = %Sections


func set_up(model: _DockModel) -> void:
	_model = model
	model.recipe_described.connect(_build)
	model.design_changed.connect(_show_values)


func _build() -> void:
	var recipe := _model.recipe
	var facts := [recipe.name] + recipe.parameters.map(_facts_of)
	# A recipe that is broken for a moment keeps its form.
	if facts == _made_from or (recipe.error and _made_from and _made_from[0] == recipe.name):
		return
	_made_from = facts
	fields.clear()
	for section in _sections.get_children():
		_sections.remove_child(section)
		section.queue_free()
	var rows: Dictionary[String, Node] = {}
	for parameter in recipe.parameters:
		var step := parameter.name.left(maxi(parameter.name.find("."), 0))
		if not rows.has(step):
			rows[step] = _add_section(step)
		fields[parameter.name] = FIELD.instantiate()
		rows[step].add_child(fields[parameter.name])
		fields[parameter.name].begin(parameter, _model)
	_show_values()


func _add_section(step: String) -> Node:
	var section: FoldableContainer = SECTION.instantiate()
	section.title = step.capitalize() if step else "Layout"
	section.folded = _folded.get(step, false)
	section.folding_changed.connect(func(is_folded: bool) -> void: _folded[step] = is_folded)
	_sections.add_child(section)
	return section.get_node("Rows")


func _show_values() -> void:
	for field: _Field in fields.values():
		field.show_value()


static func _facts_of(parameter: LevelmillParameter) -> Array:
	var facts := ["name", "kind", "description", "default", "least", "most", "choices", "optional"]
	return facts.map(parameter.get)
