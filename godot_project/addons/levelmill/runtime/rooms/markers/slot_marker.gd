@tool
@icon("icons/slot.svg")
class_name LevelmillSlotMarker
extends "marker.gd"
## A place that offers to take a gameplay object of some type, on the floor or on a wall.

## What may stand here, such as "chest".
@export var type := "":
	set(value):
		type = value
		_refresh()
## In cells, to the right of the node and down from it.
@export_custom(PROPERTY_HINT_NONE, "suffix:cells") var size := Vector2i.ONE:
	set(value):
		size = value.maxi(1)
		_refresh()
## The way that an object here is turned, before the room itself is turned or mirrored.
@export_enum("north", "east", "south", "west") var facing := "south":
	set(value):
		facing = value
		_refresh()


func get_mark_type() -> String:
	return "slot"


func get_size() -> Vector2i:
	return size


func _get_color() -> Color:
	return Color("5cc8ff")


func _find_faults(grid: _RoomGrid, cells: Rect2i) -> PackedStringArray:
	var faults := PackedStringArray()
	if not _CellGeometry.cells_in(cells).all(grid.is_inside):
		faults.append("It lies outside the room. Move it onto the floor or a wall.")
	if type.strip_edges().is_empty():
		faults.append("It has no type. Set Type to what may stand here, such as chest.")
	return faults
