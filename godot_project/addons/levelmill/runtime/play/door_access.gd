extends RefCounted
## Tells which doors stand in the way, and opens them for people.
##
## A door's node has the say if it has `is_open`. With any other look, only a lock shuts a door.

var _map: Node
var _level: LevelmillLevel
var _door_at: Dictionary[Vector2i, LevelmillDoor] = {}


func _init(map: Node, level: LevelmillLevel) -> void:
	_map = map
	_level = level
	for door in level.doors:
		for cell in door.cells:
			_door_at[cell] = door


func get_shut_at(cell: Vector2i) -> LevelmillDoor:
	var door: LevelmillDoor = _door_at.get(cell)
	return door if door and is_shut(door) else null


func get_shut_among(cells: Array[Vector2i]) -> LevelmillDoor:
	for cell in cells:
		if get_shut_at(cell):
			return get_shut_at(cell)
	return null


func is_shut(door: LevelmillDoor) -> bool:
	var node: Node = _get_node(door)
	return not node.is_open if node and "is_open" in node else _level.journey.is_locked(door)


## Whether it stops someone with no keys.
func stops(door: LevelmillDoor, opens_doors: bool) -> bool:
	if _level.journey.is_locked(door) or door.data.get("barred", false):
		return true
	if not is_shut(door):
		return false
	if door.is_hidden():
		return true
	var node: Node = _get_node(door)
	return not (node.has_method("open") and (opens_doors or node.get("opens_by_itself")))


## Opens a shut door for someone with no keys. Returns false if it stops them.
func pass_through(door: LevelmillDoor, opens_doors: bool) -> bool:
	if stops(door, opens_doors):
		return false
	_get_node(door).open()
	return not is_shut(door)


func _get_node(door: LevelmillDoor) -> Node:
	return _map.get_node_of(door)
