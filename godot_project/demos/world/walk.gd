extends Node2D
## A walk through an endless world, and into its houses and caves.

## In cells: what the view of the whole level shows, around the player.
const OVERVIEW := Vector2(96, 54)
## How far from a cave's start the player must go before it leads out again, in cells.
const STEPS_INSIDE := 3

## Keeps the houses and caves as they were left.
var _interiors := LevelmillMemory.new()
var _way_back: Vector2
var _has_gone_inside := false

@onready var world: LevelmillWorld = $World
@onready var map: LevelmillMap = $Map
@onready var player: DemoPlayer = $Player
@onready var _camera: DemoCamera = $Camera
@onready var _fade: DemoFade = $Screen/Fade


func _ready() -> void:
	_hold_player()
	_fade.cover("An endless world")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(world) and not world.get_parent():
		world.free()


func _process(_delta: float) -> void:
	if not map.level:
		var size := (
			OVERVIEW * (world.cell_to_world(Vector2i.ONE) - world.cell_to_world(Vector2i.ZERO))
		)
		_camera.bounds = Rect2(player.global_position - size.abs() / 2, size.abs())


func _physics_process(_delta: float) -> void:
	if not player.is_in_control:
		return
	if map.level:
		var cell := map.world_to_cell(player.global_position)
		_has_gone_inside = _has_gone_inside or cell.distance_to(map.level.start) >= STEPS_INSIDE
		if cell == map.level.exit or (_has_gone_inside and cell == map.level.start):
			_leave()
		return
	var to: Variant = find_entrance(
		world.world_to_cell(player.global_position + player.facing * 10)
	)
	if to:
		_enter(to)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("menu") or event.is_action_pressed("ui_cancel"):
		if player.is_in_control:
			_go_to_gallery()


## What the front door or cave mouth on a cell leads to, or null.
func find_entrance(cell: Vector2i) -> Variant:
	var chunk := world.get_map_at(cell)
	if not chunk:
		return null
	var local := world.cell_in_chunk(cell)
	for object in chunk.level.get_objects_at(local):
		if object.data.has("to"):
			return object.data.to
	var building := chunk.level.get_building_behind(chunk.level.get_door_at(local))
	return building.interior if building else null


func _enter(to: Variant) -> void:
	_hold_player()
	_way_back = player.global_position
	_has_gone_inside = false
	await _fade.cover("Going in")
	var level := await Levelmill.generate_from(to)
	_interiors.track(level)
	remove_child(world)
	var error := await map.show_level(level)
	if error:
		_on_failed(error)
		return
	_camera.bounds = map.get_world_rect()
	_release_player(map.cell_to_world(level.start))


func _leave() -> void:
	_hold_player()
	await _fade.cover("Going out")
	_interiors.put_away(map.level)
	await map.clear_level()
	add_child(world)
	move_child(world, 0)
	player.facing = Vector2.DOWN
	_release_player(_way_back)


## Out of physics, or what is being shown would meet the player at the old place.
func _hold_player() -> void:
	player.is_in_control = false
	player.set_process_mode.call_deferred(PROCESS_MODE_DISABLED)


func _release_player(at: Vector2) -> void:
	player.place_at(at)
	player.set_process_mode.call_deferred(PROCESS_MODE_INHERIT)
	player.is_in_control = true
	_process(0)
	_camera.jump()
	_fade.reveal()


func _go_to_gallery() -> void:
	get_tree().change_scene_to_file(DemoScenes.GALLERY)


func _on_world_ready() -> void:
	_release_player(world.cell_to_world(world.start))


func _on_origin_shifted(by: Vector2) -> void:
	_camera.global_position += by


func _on_failed(error: LevelmillError) -> void:
	$Screen/ErrorPanel.show_error(error)
