class_name GalleryMenu
extends PanelContainer
## Edits a [GalleryChoice]: the recipe, the seed and the recipe's simpler parameters.

signal scene_wanted(path: String)

const RecipeButton := preload("recipe_button.tscn")
const Setting := preload("setting.tscn")
## The scenes that the menu leads to: each one's path and description.
const SCENES: Dictionary[String, Array] = {
	"Crowd": ["res://demos/crowd/crowd.tscn", "400 people, no two alike, roaming a square."],
	"Endless": ["res://demos/world/walk.tscn", "A world without end: villages, roads and caves."],
	"Run": ["res://demos/run/run.tscn", "A branching map of fights, shops and events."],
	"Title": [DemoScenes.TITLE, "Back to the title screen and the two games."],
}

var _choice: GalleryChoice
var _last_focus: Control

@onready var _seed: LineEdit = %Seed


func offer(recipes: Array[LevelmillRecipe], choice: GalleryChoice) -> void:
	_choice = choice
	for recipe in recipes:
		var button: Button = RecipeButton.instantiate()
		button.text = recipe.name.capitalize()
		button.pressed.connect(choice.choose_recipe.bind(recipe.name))
		button.focus_entered.connect(_explain.bind(recipe.description))
		button.mouse_entered.connect(_explain.bind(recipe.description))
		button.toggled.connect(_on_recipe_toggled.bind(recipe))
		button.set_meta("recipe", recipe.name)
		%Recipes.add_child(button)
	for title in SCENES:
		_link_scene(title, SCENES[title][0], SCENES[title][1])
	%Previous.pressed.connect(choice.step_seed.bind(-1))
	%Next.pressed.connect(choice.step_seed.bind(1))
	%Random.pressed.connect(choice.roll_seed)
	choice.changed.connect(_show_choice)
	get_viewport().gui_focus_changed.connect(_on_focus_changed)
	_show_choice()


func _link_scene(title: String, path: String, help: String) -> void:
	var button: Button = RecipeButton.instantiate()
	button.text = title
	button.name = title
	button.toggle_mode = false
	button.pressed.connect(scene_wanted.emit.bind(path))
	button.focus_entered.connect(_explain.bind(help))
	button.mouse_entered.connect(_explain.bind(help))
	%Recipes.add_child(button)


func _show_choice() -> void:
	_seed.text = _choice.level_seed
	for button: Button in %Recipes.get_children():
		if button.get_meta("recipe", "") == _choice.recipe and not button.button_pressed:
			button.button_pressed = true
			_last_focus = button
			if visible:
				button.grab_focus()


func _explain(text: String) -> void:
	%Help.text = text


func _on_recipe_toggled(is_chosen: bool, recipe: LevelmillRecipe) -> void:
	if not is_chosen:
		return
	for old in %Settings.get_children():
		%Settings.remove_child(old)
		old.queue_free()
	var params: Dictionary = _choice.params_by_recipe.get(recipe.name, {})
	for parameter in recipe.parameters:
		if GallerySetting.can_edit(parameter):
			var setting: GallerySetting = Setting.instantiate()
			%Settings.add_child(setting)
			setting.edit(parameter, params.get(parameter.name, parameter.default))
			setting.value_changed.connect(_choice.choose_param)
			setting.focus_entered.connect(_explain.bind(parameter.description))
			setting.mouse_entered.connect(_explain.bind(parameter.description))


func _on_seed_editing_toggled(is_editing: bool) -> void:
	var typed := _seed.text.strip_edges()
	if is_editing:
		_explain("Any number or words. The same seed always gives the same level.")
	elif typed and typed != _choice.level_seed:
		_choice.choose_seed(typed)
	else:
		_seed.text = _choice.level_seed


func _on_focus_changed(control: Control) -> void:
	if is_ancestor_of(control):
		_last_focus = control


func _on_visibility_changed() -> void:
	if visible and _choice:
		var can_return := is_instance_valid(_last_focus) and _last_focus.is_inside_tree()
		(_last_focus if can_return else %Play as Control).grab_focus()
