class_name LevelmillGiverNode3D
extends Node3D
## A [LevelmillGiverNode] for a [LevelmillMap3D]: a key or a switch that a player takes by coming
## near. A child named Art has its lock's colour until then.

const _LockColors := preload("../../play/lock_colors.gd")
const _Players := preload("../../play/players.gd")
const _Tint := preload("tint.gd")

## How near to its cells a player must come, in cells.
const REACH := 0.75
## Of a pickup, in radians a second.
const SPIN := 2.0

## Off, only [method use] takes it.
@export var by_touch := true
## Whether it leaves the level once it is taken.
@export var is_pickup := false

## Null unless a map placed it.
var object: LevelmillObject

var _map: LevelmillMap3D
var _level: LevelmillLevel
var _is_a_marker := false

@onready var _art := get_node_or_null("Art") as Node3D


func _ready() -> void:
	if object:
		_level.journey.object_taken.connect(_show_state.unbind(1))
		_show_state()


func _physics_process(delta: float) -> void:
	if _art and (is_pickup or _is_a_marker):
		_art.rotate_y(SPIN * delta)
	# Not before the level is ready: the player may still stand where the last level left them.
	if by_touch and object and _map.is_level_ready and not _level.journey.is_taken(object):
		if _Players.find_all(_map).any(_is_touching):
			use()


## As [method LevelmillGiverNode.use].
func use(body: Node3D = null) -> bool:
	return object != null and not _Players.is_npc(body) and _level.journey.take(object)


func _levelmill_setup(map: LevelmillMap3D, spot: LevelmillSpot) -> void:
	_map = map
	_level = spot.level
	object = spot.record as LevelmillObject
	_is_a_marker = object and spot.name != object.kind


func _show_state() -> void:
	var is_taken := _level.journey.is_taken(object)
	if is_taken and is_pickup:
		_level.remove_object(object)
	if _art:
		_art.visible = not (is_taken and _is_a_marker)
		_Tint.apply(_art, Color.TRANSPARENT if is_taken else _LockColors.of(object))


func _is_touching(body: Node3D) -> bool:
	var point := _map._locate(body, _level)
	var is_near := Rect2(object.rect).grow(REACH).has_point(point)
	return is_near and _Players.can_reach(_level, object, Vector2i(point.floor()))
