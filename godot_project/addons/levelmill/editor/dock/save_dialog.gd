@tool
extends ConfirmationDialog
## Saves the design as a recipe of the project, and goes on with that recipe.

const _DockModel := preload("dock_model.gd")

var _model: _DockModel
## The name that the designer was warned is taken.
var _to_replace := ""

@onready var _name: LineEdit = %RecipeName


func set_up(model: _DockModel) -> void:
	_model = model
	register_text_enter(_name)
	confirmed.connect(_save)
	_name.text_changed.connect(func(_text: String) -> void: _explain())


func ask() -> void:
	_name.text = (
		_model.design.recipe if _is_own_toml() else "my_" + _model.design.recipe.get_file()
	)
	_explain()
	popup_centered(Vector2(400, 0) * EditorInterface.get_editor_scale())
	_name.grab_focus()
	_name.select_all()


func _is_own_toml() -> bool:
	return _model.recipe != null and _model.recipe.file.get_extension().to_lower() == "toml"


func _is_update() -> bool:
	return _is_own_toml() and _name.text.strip_edges() == _model.design.recipe


func _explain() -> void:
	var file := "levelmill/%s.toml" % _name.text.strip_edges().trim_suffix(".toml")
	_to_replace = ""
	get_ok_button().disabled = _name.text.strip_edges().is_empty()
	if _is_update():
		_say("Writes the parameters and pins into %s. Its comments stay." % file, "font_color")
	else:
		_say(
			"Writes %s: %s, with these parameters and pins." % [file, _model.design.recipe],
			"font_color"
		)


func _say(message: String, color: String) -> void:
	ok_button_text = "Replace" if _to_replace else "Save"
	%Outcome.text = message
	%Outcome.add_theme_color_override("font_color", get_theme_color(color, "Editor"))


func _save() -> void:
	var design := _model.design
	var args := {
		"name": _name.text, "base": design.recipe, "params": design.params, "pins": design.pins
	}
	args.overwrite = _is_update() or _to_replace == _name.text
	var saved: LevelmillRecipe = await (
		_model.levelmill.request("save_recipe", args, LevelmillRecipe.from_reply).wait()
	)
	if saved.error and saved.error.code == "exists" and not args.overwrite:
		_to_replace = args.name
		_say("There is a recipe of that name already. Replace it?", "warning_color")
	elif saved.error:
		_say(saved.error.message, "error_color")
	else:
		hide()
		_model.change("Save Recipe", {"recipe": saved.name, "params": {}, "pins": null})
		_model.refresh()
