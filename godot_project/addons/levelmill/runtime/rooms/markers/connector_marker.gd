@tool
@icon("icons/connector.svg")
class_name LevelmillConnectorMarker
extends "marker.gd"
## A place on a room's outline where another room may join. Its cells may be painted open or shut.

# The tallest wall that a doorway may lead through.
const MAX_DEPTH := 3

## Out of the room.
@export_enum("north", "east", "south", "west") var facing := "north":
	set(value):
		facing = value
		_refresh()
## It runs to the right of the node, or down from it.
@export_range(1, 16, 1, "or_greater", "suffix:cells") var width := 2:
	set(value):
		width = maxi(value, 1)
		_refresh()
## It mates only with connectors of the same type.
@export var type := ""


func get_mark_type() -> String:
	return "connector"


func get_size() -> Vector2i:
	return Vector2i(width, 1) if facing in ["north", "south"] else Vector2i(1, width)


func _get_color() -> Color:
	return Color("5fe08a")


func _find_faults(grid: _RoomGrid, cells: Rect2i) -> PackedStringArray:
	var step := STEPS[facing]
	if not _CellGeometry.cells_in(cells).all(grid.is_inside):
		return ["It lies outside the room. Move it onto the room's outermost cells."]
	if _is_open_toward(step, grid, cells):
		var leads_in := func(cell: Vector2i) -> bool: return _reaches_floor(cell, -step, grid)
		if _CellGeometry.cells_in(cells).all(leads_in):
			return []
		return ["It leads into a wall. Move it to where there is floor behind its whole width."]
	for other in STEPS:
		if _is_open_toward(STEPS[other], grid, Rect2i(cells.position, Vector2i.ONE)):
			var way := "inward" if STEPS[other] == -step else "along the wall"
			return ["It faces %s. Set Facing to %s." % [way, other]]
	return ["It is not on the room's outline. Move it onto the room's outermost cells."]


static func _is_open_toward(step: Vector2i, grid: _RoomGrid, cells: Rect2i) -> bool:
	var beyond := _CellGeometry.cells_in(Rect2i(cells.position + step, cells.size))
	return not beyond.any(
		grid.has_tile if _CellGeometry.cells_in(cells).all(grid.has_tile) else grid.is_inside
	)


static func _reaches_floor(cell: Vector2i, step: Vector2i, grid: _RoomGrid) -> bool:
	for depth in range(1, MAX_DEPTH + 1):
		if grid.is_inside(cell + step * depth) and not grid.is_solid(cell + step * depth):
			return true
	return false
