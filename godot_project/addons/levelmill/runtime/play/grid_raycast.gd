extends RefCounted
## Follows a line of sight from cell to cell, by the grid traversal of Amanatides and Woo. It needs
## no physics, so it works with any collision.

const _DoorAccess := preload("door_access.gd")


## The share of the line that is clear, from 0 to 1. Points are in cells. The first cell never
## blocks, so that one can look out of a doorway.
static func clear_share(
	level: LevelmillLevel,
	door_access: _DoorAccess,
	see_through: PackedStringArray,
	from: Vector2,
	to: Vector2
) -> float:
	var line := to - from
	var cell := Vector2i(from.floor())
	var step := Vector2i(line.sign())
	var each := Vector2.ONE / line.abs()
	var next := Vector2(_first_edge(from.x, line.x), _first_edge(from.y, line.y))
	while minf(next.x, next.y) < 1.0:
		# One axis at a time, so that no line slips between two walls that touch at a corner.
		var axis := next.min_axis_index()
		var share := next[axis]
		cell[axis] += step[axis]
		next[axis] += each[axis]
		if not level.is_walkable(cell):
			if not _is_named(level.get_cell_name(cell), see_through):
				return share
		elif door_access.get_shut_at(cell):
			return share
	return 1.0


static func _first_edge(from: float, length: float) -> float:
	if length == 0:
		return INF
	return (floorf(from) + float(length > 0) - from) / length


static func _is_named(cell_name: String, names: PackedStringArray) -> bool:
	for each in names:
		if cell_name == each or cell_name.begins_with(each + "."):
			return true
	return false
