class_name LevelmillSecretDoorNode3D
extends Node3D
## A [LevelmillSecretDoorNode] for a [LevelmillMap3D], which builds a hidden door as wall.

## It was found. The wall is gone by the map's next `paths_updated`.
signal opened

const _Players := preload("../../play/players.gd")

## How near a player's middle must be to the wall, in cells.
const REACH := 1.2

## As [member LevelmillSecretDoorNode.search_seconds].
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:s") var search_seconds := 0.6
## Shows until it is found.
@export var hint: Node3D

## Only read it. It is kept in the door's data, as `open`.
var is_open := false
## Null unless a map placed it.
var door: LevelmillDoor

var _map: LevelmillMap3D
var _level: LevelmillLevel
var _searched := 0.0


func _physics_process(delta: float) -> void:
	if not (door and _map.is_level_ready and _map._is_showing(_level)):
		return
	_follow_door()  # a memory or another map may have opened it
	var is_searched := not is_open and search_seconds > 0 and _Players.find_all(_map).any(_is_near)
	_searched = _searched + delta if is_searched else 0.0
	if is_searched and _searched >= search_seconds:
		open()


## It then stays open. Returns true.
func open() -> bool:
	if door:
		door.data["open"] = true
		_follow_door()
	return true


## Opens it for a player, and returns whether it is open.
func use(body: Node3D = null) -> bool:
	return is_open if _Players.is_npc(body) else open()


func _levelmill_setup(map: LevelmillMap3D, spot: LevelmillSpot) -> void:
	_map = map
	_level = spot.level
	door = spot.record as LevelmillDoor
	is_open = not door.is_hidden()
	if hint:
		hint.visible = not is_open


func _is_near(player: Node3D) -> bool:
	var reach := Vector2(door.facing).abs() * REACH
	var before := Rect2(door.rect).grow_individual(reach.x, reach.y, reach.x, reach.y)
	return before.has_point(_map._locate(player, _level))


func _follow_door() -> void:
	if is_open != door.is_hidden():
		return
	is_open = not is_open
	if hint:
		hint.visible = not is_open
	for cell in door.cells:
		_level.cell_changed.emit(cell)
	if is_open:
		opened.emit()
