@tool
extends HBoxContainer
## Chooses the recipe, opens its file and saves it.

const _FileOpener := preload("file_opener.gd")
const _DockModel := preload("dock_model.gd")

var _model: _DockModel

@onready var _list: OptionButton = %Recipes


func set_up(model: _DockModel) -> void:
	_model = model
	model.recipes_listed.connect(_fill)
	model.design_changed.connect(_fill)
	_list.item_selected.connect(_on_chosen)
	model.recipe_described.connect(_show_state)
	%OpenRecipe.pressed.connect(func() -> void: _FileOpener.open(_file()))
	%SaveRecipe.pressed.connect(%SaveDialog.ask)
	_fill()


func _file() -> String:
	var recipe := _model.recipe
	return (recipe.error.file if recipe.error else recipe.file) if recipe else ""


func _show_state() -> void:
	var is_changed := not _model.design.params.is_empty() or _model.design.pins != null
	%OpenRecipe.visible = _file() != ""
	%OpenRecipe.tooltip_text = "Open %s." % _file()
	%SaveRecipe.disabled = not _model.recipe or _model.recipe.error != null
	_list.text = _model.design.recipe + ("(*)" if is_changed else "")


func _fill() -> void:
	_list.clear()
	for recipe in _model.recipes:
		_list.add_item(recipe.name)
		_list.set_item_tooltip(-1, recipe.error.message if recipe.error else recipe.description)
		if recipe.error:
			_list.set_item_icon(_list.item_count - 1, get_theme_icon("StatusError", "EditorIcons"))
	var index := _model.recipes.find_custom(
		func(each: LevelmillRecipe) -> bool: return each.name == _model.design.recipe
	)
	if index < 0:
		index = _list.item_count
		_list.add_item(_model.design.recipe)
	_list.select(index)
	_list.tooltip_text = _list.get_item_tooltip(index)
	_show_state()


func _on_chosen(index: int) -> void:
	_model.choose_recipe(_list.get_item_text(index))
