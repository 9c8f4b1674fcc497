@tool
extends Node2D
## What the room markers share: they snap to the room's cells, and draw and check themselves in
## the editor. A marker stands in the middle of the top left cell that it covers.

const _CellGeometry := preload("../../map/cell_geometry.gd")
const _PaintedLayer := preload("../painted_layer.gd")
const _RoomGrid := preload("../room_grid.gd")
const _SceneRooms := preload("scene_rooms.gd")

const STEPS: Dictionary[String, Vector2i] = {
	"north": Vector2i.UP, "east": Vector2i.RIGHT, "south": Vector2i.DOWN, "west": Vector2i.LEFT
}
const FAULT_COLOR := Color("ff4545")

var _scene_rooms: _SceneRooms
var _room: Node
var _grid: _RoomGrid
var _faults := PackedStringArray()


func _ready() -> void:
	set_process(Engine.is_editor_hint())
	set_notify_local_transform(Engine.is_editor_hint())


func _process(_delta: float) -> void:
	var root := get_tree().edited_scene_root
	if (
		root
		and root.is_ancestor_of(self)
		and not (_scene_rooms and _scene_rooms.is_valid_for(root))
	):
		_find_room()
		_refresh()


func _notification(what: int) -> void:
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED and is_inside_tree():
		_snap()
		_refresh()


func _draw() -> void:
	if not (Engine.is_editor_hint() and _has_room()):
		return
	var color := FAULT_COLOR if _faults else _get_color()
	var box := Rect2(get_cells())
	draw_set_transform_matrix(_to_room().affine_inverse() * _grid.transform)
	draw_rect(box, Color(color, 0.35))
	draw_rect(box, color, false, 0.06)
	var step := Vector2(
		STEPS.get(get("facing"), Vector2i.ZERO) if "facing" in self else Vector2i.ZERO
	)
	if step:
		var edge := box.get_center() + step * box.size / 2
		var side := step.orthogonal() * 0.4
		draw_colored_polygon([edge + side, edge + step * 0.6, edge - side], color)


func _get_configuration_warnings() -> PackedStringArray:
	if not _has_room():
		return ["It lies in no room. Put it below the node that holds the room's painted tiles."]
	return _find_faults(_grid, get_cells())


## What Python calls this kind of mark. For the add-on's own use.
func get_mark_type() -> String:
	return ""


## In cells. For the add-on's own use.
func get_size() -> Vector2i:
	return Vector2i.ONE


## The room's cells that it covers. For use in the editor. For the add-on's own use.
func get_cells() -> Rect2i:
	return Rect2i(_grid.to_cells(_to_room().origin).floor(), get_size())


func _get_color() -> Color:
	return Color.WHITE


func _find_faults(grid: _RoomGrid, cells: Rect2i) -> PackedStringArray:
	var covered := _CellGeometry.cells_in(cells)
	if not covered.all(grid.is_inside):
		return ["It lies outside the room. Move it onto the floor."]
	if covered.all(grid.is_solid):
		return ["It lies on a wall. Move it onto the floor."]
	return []


func _refresh() -> void:
	if not (Engine.is_editor_hint() and is_inside_tree()):
		return
	var faults := _get_configuration_warnings()
	if faults != _faults:
		_faults = faults
		update_configuration_warnings()
	queue_redraw()


func _find_room() -> void:
	var root := get_tree().edited_scene_root
	_scene_rooms = _SceneRooms.of(root) if root and root.is_ancestor_of(self) else null
	_room = _scene_rooms.room_of(self) if _scene_rooms else null
	_grid = _scene_rooms.grid_of(_room) if _room else null


func _has_room() -> bool:
	if not (is_instance_valid(_room) and _room.is_ancestor_of(self)) and is_inside_tree():
		_find_room()
	return is_instance_valid(_room) and _room.is_ancestor_of(self)


func _to_room() -> Transform2D:
	return _PaintedLayer.transform_within(self, _room)


func _snap() -> void:
	if _has_room():
		var middle := _grid.transform * (Vector2(get_cells().position) + Vector2.ONE / 2)
		var wanted := _PaintedLayer.transform_within(get_parent(), _room).affine_inverse() * middle
		if not position.is_equal_approx(wanted):
			position = wanted
