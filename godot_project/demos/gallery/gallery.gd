class_name Gallery
extends Node
## Asks for the chosen level, shows it, and hands it to the player.

## The chosen level can be played, or its error is on the screen.
signal settled

## The share of the progress bar that is for making the level; the rest is for drawing it.
const MAKING_SHARE := 0.4
const ONLY_2D := "A side view has no first person"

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
@onready var first_person: GalleryFirstPerson = %FirstPerson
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
	first_person.map.progress.connect(_on_drawing_progress)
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
	elif event.is_action_pressed("first_person") and player.is_in_control and map.is_level_ready:
		_switch_view()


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
	var journey := _begin_journey()
	var is_choice: bool = destination == _request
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
		_end_journey(error, first_person.is_on, true)


func _switch_view() -> void:
	if fade.is_travelling:
		return
	if first_person.is_on:
		_leave_first_person()
		_share_control()
		camera.jump()
	elif map.level.proof == "cells":
		var journey := _begin_journey()
		await fade.cover("First person")
		if journey == _journeys:
			_end_journey(null, true, false)
	else:
		hud.say(ONLY_2D)


func _begin_journey() -> int:
	_journeys += 1
	is_loading = true
	_share_control()
	return _journeys


## Once the 2D level is there, or has failed.
func _end_journey(error: LevelmillError, wants_first_person: bool, is_new: bool) -> void:
	var journey := _journeys
	var is_refused := wants_first_person and not error and map.level.proof != "cells"
	if is_refused:
		_leave_first_person()
	elif wants_first_person and not error:
		error = await first_person.enter(is_new)
	if journey != _journeys:
		return
	if error:
		_leave_first_person()
	elif first_person.is_on and not map.stairs_entered.is_connected(_on_stairs_entered):
		map.stairs_entered.connect(_on_stairs_entered)
	_settle(error)
	if is_refused:
		hud.say(ONLY_2D)


func _leave_first_person() -> void:
	first_person.leave()
	if map.stairs_entered.is_connected(_on_stairs_entered):
		map.stairs_entered.disconnect(_on_stairs_entered)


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
	hud.show_view(first_person.is_on)
	first_person.set_shown(first_person.is_on and not menu.visible)
	camera.set_process_unhandled_input(not first_person.is_on)
	camera.menu_width = menu.get_rect().end.x if menu.visible else 0.0
	fade.offset_left = camera.menu_width


## Those in subfolders belong to the games.
static func _is_for_the_gallery(recipe: LevelmillRecipe) -> bool:
	return "/" not in recipe.name and (recipe.error or recipe.makes == "level")


static func _has_an_exit_to_find(level: LevelmillLevel) -> bool:
	return not level.is_side_view() and level.rooms.size() > 1 and not level.get_door_at(level.exit)


func _on_level_ready() -> void:
	if is_loading or not first_person.is_on:
		player.enter_level(_arrival)
	else:  # the player has walked to another storey
		_share_control()
	%Compass.set_process(not map.level.is_side_view())
	%Compass.hide()
	camera.bounds = map.get_world_rect()


## Only in first person, where the stairs between storeys are walked.
func _on_stairs_entered(_body: Node2D, stairs: LevelmillObject) -> void:
	if is_loading or stairs.data.has("storey") or not stairs.data.get("to"):
		return
	var journey := _begin_journey()
	var arrival: Variant = stairs.data.get("arrival")
	_arrival = Vector2i(arrival[0], arrival[1]) if arrival else null
	var error := await fade.travel(map, stairs.data.to)
	if journey == _journeys:
		fade.cover()
		_end_journey(error, true, true)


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
