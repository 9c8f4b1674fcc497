@tool
extends RefCounted
## The rooms of the scene in the editor and their grids, which all its markers share.

const _RoomFinder := preload("../room_finder.gd")
const _RoomGrid := preload("../room_grid.gd")
const _SceneRooms := preload("scene_rooms.gd")

## Painting tells a marker nothing, so the scene is looked at again this often.
const SECONDS_VALID := 1.0

## Weak, so that it ends with the markers.
static var _latest: WeakRef = weakref(null)

var _root_id: int
var _made_at := Time.get_ticks_msec()
## By the instance id of each room's node.
var _grids: Dictionary[int, _RoomGrid] = {}


static func of(root: Node) -> _SceneRooms:
	var rooms: _SceneRooms = _latest.get_ref() if _latest else null
	if not (rooms and rooms.is_valid_for(root)):
		rooms = _SceneRooms.new(root)
		_latest = weakref(rooms)
	return rooms


func _init(root: Node) -> void:
	_root_id = root.get_instance_id()
	for room in _RoomFinder.rooms_in(root):
		_grids[room.get_instance_id()] = _RoomGrid.new(room)


func is_valid_for(root: Node) -> bool:
	var is_recent := Time.get_ticks_msec() - _made_at < SECONDS_VALID * 1000
	return is_recent and root.get_instance_id() == _root_id


## Null if the node lies in none.
func room_of(node: Node) -> Node:
	while node and not _grids.has(node.get_instance_id()):
		node = node.get_parent()
	return node


func grid_of(room: Node) -> _RoomGrid:
	return _grids[room.get_instance_id()]
