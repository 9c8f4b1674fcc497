@tool
extends HBoxContainer
## Chooses the recipe, opens its file and saves it.

const _Files := preload("files.gd")
const _DockModel := preload("dock_model.gd")

var _studio: _DockModel

@onready var _list: OptionButton = %Recipes


func set_up(studio: _DockModel) -> void:
	_studio = studio
	studio.recipes_listed.connect(_fill)
	studio.design_changed.connect(_fill)
	_list.item_selected.connect(_on_chosen)
	studio.recipe_described.connect(_show_state)
	%OpenRecipe.pressed.connect(func() -> void: _Files.open(_file()))
	%SaveRecipe.pressed.connect(%SaveDialog.ask)
	_fill()


func _file() -> String:
	var recipe := _studio.recipe
	return (recipe.error.file if recipe.error else recipe.file) if recipe else ""


func _show_state() -> void:
	var is_changed := not _studio.design.params.is_empty() or _studio.design.pins != null
	%OpenRecipe.visible = _file() != ""
	%OpenRecipe.tooltip_text = "Open %s." % _file()
	%SaveRecipe.disabled = not _studio.recipe or _studio.recipe.error != null
	_list.text = _studio.design.recipe + ("(*)" if is_changed else "")


func _fill() -> void:
	_list.clear()
	for recipe in _studio.recipes:
		_list.add_item(recipe.name)
		_list.set_item_tooltip(-1, recipe.error.message if recipe.error else recipe.description)
		if recipe.error:
			_list.set_item_icon(_list.item_count - 1, get_theme_icon("StatusError", "EditorIcons"))
	var place := _studio.recipes.find_custom(
		func(each: LevelmillRecipe) -> bool: return each.name == _studio.design.recipe
	)
	if place < 0:
		place = _list.item_count
		_list.add_item(_studio.design.recipe)
	_list.select(place)
	_list.tooltip_text = _list.get_item_tooltip(place)
	_show_state()


func _on_chosen(place: int) -> void:
	_studio.choose_recipe(_list.get_item_text(place))
