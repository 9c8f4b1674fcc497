class_name Gallery
extends Node
## Asks for the chosen level, shows it, and hands it to the player.

## The chosen level can be played, or its error is on the screen.
signal settled

## The share of the progress bar that is for making the level; the rest is for drawing it.
const MAKING_SHARE := 0.4

@export var first_recipe := "townhouse"
## By recipe: parameters that suit the gallery better than the defaults do.
@export var presets: Dictionary[String, Dictionary] = {}

var choice := GalleryChoice.new()
## The recipes that make levels, and those that are broken, so that their error can be read.
var recipes: Array[LevelmillRecipe] = []
var is_loading := true

var _request: LevelmillRequest
## Counts changes of level, so that a later one can overtake an earlier.
var _journeys := 0
var _title := ""
var _arrival: Variant = null

@onready var map: LevelmillMap = %Map
@onready var player: GalleryPlayer = %Player
@onready var camera: DemoCamera = %Camera
@onready var town: GalleryTown = %Town
@onready var searching: GallerySearching = %Searching
@onready var list_panel: DemoListPanel = %ListPanel
@onready var menu: GalleryMenu = %Menu
@onready var hud: GalleryHud = %Hud
@onready var fade: DemoFade = %Fade
@onready var error_panel: DemoErrorPanel = %ErrorPanel


func _ready() -> void:
	choice.recipe = first_recipe
	choice.params_by_recipe = presets.duplicate(true)
	choice.changed.connect(_load_choice)
	_start()


func _process(_delta: float) -> void:
	var is_large := map.level and (town.city == map.level or _has_an_exit_to_find(map.level))
	%MinimapPlate.visible = is_large and not camera.shows_whole_level


func _unhandled_input(event: InputEvent) -> void:
	if error_panel.visible or list_panel.visible or recipes.is_empty():
		return
	if event.is_action_pressed("menu") or (menu.visible and event.is_action_pressed("ui_cancel")):
		menu.visible = not menu.visible
	elif event.is_action_pressed("next_seed") and not menu.visible:
		choice.step_seed(1)


func _start() -> void:
	is_loading = true
	_share_control()
	fade.cover("Starting Python")
	var listed := await Levelmill.list_recipes()
	if listed.error:
		_settle(listed.error)
		return
	recipes = listed.recipes.filter(_is_for_the_gallery)
	menu.offer(recipes, choice)
	_load_choice()


func _load_choice() -> void:
	if _request:
		_request.cancel()
	_request = Levelmill.request_level(choice.recipe, choice.level_seed, choice.get_params())
	_request.progress.connect(_on_making_progress)
	_travel(choice.get_title(), _request, null)


## Shows a level, or that of a request. A later call may overtake this one at any `await`.
func _travel(title: String, destination: Variant, arrival: Variant) -> void:
	_journeys += 1
	var journey := _journeys
	var is_choice: bool = destination == _request
	is_loading = true
	_share_control()
	await fade.cover("%s, seed %s" % [title, choice.level_seed] if is_choice else title)
	if destination is LevelmillRequest:
		destination = await destination.wait()
	if journey != _journeys:
		return
	_title = title
	_arrival = arrival
	var error := await map.show_level(destination)
	if journey == _journeys:
		if is_choice:
			town.begin(title, destination)
		_settle(error)


func _settle(error: LevelmillError) -> void:
	is_loading = false
	if error:
		error_panel.show_error(error)
		menu.hide()
	else:
		hud.show_level(_title, map.level, town)
	_share_control()
	camera.jump()
	fade.reveal()
	settled.emit()


func _share_control() -> void:
	var is_playing := map.is_level_ready and not (menu.visible or error_panel.visible)
	player.is_in_control = is_playing and not (is_loading or list_panel.visible)
	player.visible = map.is_level_ready
	# Out of physics, or the next level's doors and rooms would meet the player at the old place.
	var is_placed := map.is_level_ready and not is_loading
	player.process_mode = PROCESS_MODE_INHERIT if is_placed else PROCESS_MODE_DISABLED
	hud.visible = is_playing
	camera.menu_width = menu.get_rect().end.x if menu.visible else 0.0
	fade.offset_left = camera.menu_width


## Those in subfolders belong to the games.
static func _is_for_the_gallery(recipe: LevelmillRecipe) -> bool:
	return "/" not in recipe.name and (recipe.error or recipe.makes == "level")


static func _has_an_exit_to_find(level: LevelmillLevel) -> bool:
	return not level.is_side_view() and level.rooms.size() > 1 and not level.get_door_at(level.exit)


func _on_level_ready() -> void:
	player.enter_level(_arrival)
	%Compass.set_process(not map.level.is_side_view())
	%Compass.hide()
	camera.bounds = map.get_world_rect()


func _on_making_progress(_stage: String, done: float) -> void:
	fade.show_progress(done * MAKING_SHARE)


func _on_drawing_progress(done: float) -> void:
	fade.show_progress(lerpf(MAKING_SHARE, 1.0, done))


func _on_level_failed(_error: LevelmillError) -> void:
	camera.bounds = Rect2()


func _on_menu_toggled() -> void:
	_share_control()
	if not (menu.visible or error_panel.visible or is_loading or map.is_level_ready):
		_load_choice()


## Godot never frees what a freed node was still awaiting.
func _on_scene_wanted(path: String) -> void:
	if is_loading:
		_request.cancel()
		await settled
	if is_inside_tree():
		get_tree().change_scene_to_file(path)


func _on_exit_reached() -> void:
	choice.step_seed(1)


func _on_error_dismissed() -> void:
	if recipes:
		menu.show()
	else:
		_start()
