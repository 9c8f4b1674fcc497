class_name LevelmillSecretDoorNode
extends Node2D
## A door that is drawn as the wall beside it, with a crack, and blocks until it is found.
##
## It has no art of its own, so every skin gets it for `door.secret` unless it maps that name. Make
## it the root of your own scene to change the hint, or the way that the door is found.

## It was found, and the wall has opened.
signal opened

const _Disguises := preload("../map/disguises.gd")
const _Players := preload("../play/players.gd")

## In cells, from the middle of one.
const CRACK: Array[Vector2] = [
	Vector2(0.06, -0.44),
	Vector2(-0.13, -0.19),
	Vector2(0.06, 0.0),
	Vector2(-0.06, 0.19),
	Vector2(0.13, 0.44)
]
## How near a player's middle must be to the wall, in cells.
const REACH := 1.2

## How long a player must stay right before it. With 0, only [method open] and [method use] do.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:s") var search_seconds := 0.6
## Make it clear for no crack.
@export var crack_color := Color(0.1, 0.07, 0.13, 0.9)

## Only read it. It is kept in the door's data, as `open`.
var is_open := false
## Null unless a [LevelmillMap] placed it.
var door: LevelmillDoor

var _map: LevelmillMap
var _level: LevelmillLevel
var _cell_size := Vector2.ZERO
var _searched := 0.0
var _body := StaticBody2D.new()


func _init() -> void:
	_body.collision_mask = 0
	add_child(_body, false, INTERNAL_MODE_FRONT)


func _physics_process(delta: float) -> void:
	if not (door and is_instance_valid(_map) and _map.level == _level):
		return
	_show(is_same(door.data.get("open"), true))  # a memory or another peer may have set it
	var is_searched := not is_open and search_seconds > 0 and _Players.find_all(_map).any(_is_near)
	_searched = _searched + delta if is_searched else 0.0
	if is_searched and _searched >= search_seconds:
		open()


func _draw() -> void:
	if is_open or not door:
		return
	var to_face := Vector2(door.facing) * Vector2(door.rect.size - Vector2i.ONE) / 2
	for middle: Vector2 in [to_face, -to_face] if to_face else [to_face]:
		var line := Transform2D(0, _cell_size, 0, middle * _cell_size) * PackedVector2Array(CRACK)
		var width := _cell_size.x / 16
		# A light edge, so that it shows on a dark wall too.
		var edge := Transform2D(0, Vector2(width, 0)) * line
		draw_polyline(edge, Color(1, 1, 1, crack_color.a * 0.35), width)
		draw_polyline(line, crack_color, width)


## It then stays open. Returns true.
func open() -> bool:
	if door and not is_open:
		door.data["open"] = true
		_show(true)
		if _level.journey.ask_host.is_valid():
			_level.record_changed.emit(door, PackedStringArray())
	return true


## Opens it for a player, and returns whether it is open.
func use(body: Node2D = null) -> bool:
	return is_open if _Players.is_npc(body) else open()


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	door = spot.record as LevelmillDoor
	_map = map
	_level = spot.level
	_cell_size = spot.pixels / Vector2(spot.rect.size)
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = spot.pixels
	_body.add_child(shape)
	_body.collision_layer = spot.skin.collision_layer
	is_open = is_same(door.data.get("open"), true)
	shape.disabled = is_open
	if not is_open:
		_Disguises.put_on(_level, door, self)


func _is_near(player: Node2D) -> bool:
	var reach := Vector2(door.facing).abs() * REACH
	var before := Rect2(door.rect).grow_individual(reach.x, reach.y, reach.x, reach.y)
	return before.has_point(_map.get_cell_transform().affine_inverse() * player.global_position)


func _show(as_open: bool) -> void:
	if as_open == is_open:
		return
	is_open = as_open
	_body.get_child(0).set_deferred("disabled", is_open)
	queue_redraw()
	if is_open:
		_Disguises.drop(_level, door)
		opened.emit()
	else:
		_Disguises.put_on(_level, door, self)
