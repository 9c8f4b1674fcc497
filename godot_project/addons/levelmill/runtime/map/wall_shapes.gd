extends RefCounted
## Convex polygons, in cells, that cover a level's solid cells but for a clearance.
##
## A body exactly as wide as a passage jams in it, so walls are drawn in and their corners bevelled.
## Their tops stay where they are, since a body's origin is often at its feet and must stay on the
## floor. The bottoms give way twice as far instead.

const _CellGeometry := preload("cell_geometry.gd")

## Like the next, a multiple of the clearance.
const BEVEL := 3.0
const SPUR := 5.0
## Clockwise.
const CORNERS: Array[Vector2i] = [
	Vector2i(-1, -1), Vector2i(1, -1), Vector2i(1, 1), Vector2i(-1, 1)
]

var _open: PackedByteArray
var _size: Vector2i
var _clearance: float


## [param open] has a 0 for each solid cell, row by row. [param clearance] is at most 0.1.
func _init(open: PackedByteArray, size: Vector2i, clearance: float) -> void:
	_open = open
	_size = size
	_clearance = clampf(clearance, 0.0, 0.1)


## Those of neighbouring windows join without a gap.
func outlines(window: Rect2i) -> Array[PackedVector2Array]:
	var found: Array[PackedVector2Array] = []
	# A cell more at each side tells where a wall runs on.
	var wider := window.grow_individual(1, 0, 1, 0).intersection(Rect2i(Vector2i.ZERO, _size))
	for rect in _CellGeometry.solid_rects(_open, _size.x, wider):
		if rect.intersects(window):
			_add_rect(found, rect, window)
	return found


## Four that enclose the level.
func rim() -> Array[PackedVector2Array]:
	var inside := Rect2(Vector2.ZERO, _size).grow_individual(
		_clearance, 2 * _clearance, _clearance, 0
	)
	var outside := inside.grow(1)
	return [
		_CellGeometry.corners_of(Rect2(outside.position, Vector2(outside.size.x, 1))),
		_CellGeometry.corners_of(Rect2(outside.position.x, inside.end.y, outside.size.x, 1)),
		_CellGeometry.corners_of(Rect2(outside.position.x, inside.position.y, 1, inside.size.y)),
		_CellGeometry.corners_of(Rect2(inside.end.x, inside.position.y, 1, inside.size.y)),
	]


func _add_rect(found: Array[PackedVector2Array], rect: Rect2i, window: Rect2i) -> void:
	var box := Rect2(rect).grow_individual(-_clearance, 0, -_clearance, 0).intersection(window)
	if _clearance == 0:
		found.append(_CellGeometry.corners_of(box))
		return
	var row := rect.end.y * _size.x
	var below := _open.slice(row + rect.position.x, row + rect.end.x)
	if below.has(1):
		box.size.y -= 2 * _clearance
		var ends := _CellGeometry.spans_in_row(below, 0)
		for at in range(0, ends.size(), 2):
			var seam := Rect2(rect.position.x + ends[at], box.end.y, ends[at + 1] - ends[at], 0)
			seam = seam.grow_individual(-_clearance, 0, -_clearance, 2 * _clearance)
			if seam.intersects(window):
				found.append(_CellGeometry.corners_of(seam.intersection(window)))
	found.append(_shape_corners(found, rect, box, window))


## Returns the box with its free corners bevelled. Where another wall touches a corner diagonally,
## it adds a spur that reaches that wall, so that nothing slips between them.
func _shape_corners(
	found: Array[PackedVector2Array], rect: Rect2i, box: Rect2, window: Rect2i
) -> PackedVector2Array:
	var outline := PackedVector2Array()
	for toward in CORNERS:
		var far := toward.maxi(0)
		var cell := rect.position + (rect.size - Vector2i.ONE) * far
		var corner := box.position + box.size * Vector2(far)
		var across := Vector2(-toward.x * _clearance, 0)
		var down := Vector2(0, -toward.y * _clearance)
		if not (window.has_point(cell) and _is_open(cell + Vector2i(0, toward.y))):
			outline.append(corner)
		elif not _is_open(cell + toward):
			outline.append(corner)
			found.append([Vector2(cell + far), corner + across * SPUR, corner + down * SPUR])
		else:
			# Two faces, since a body that is steered diagonally would stop dead on one of 45 degrees.
			var bevel := [corner + down * BEVEL, corner + down + across, corner + across * BEVEL]
			if toward.x != toward.y:
				bevel.reverse()
			outline.append_array(bevel)
	return outline


func _is_open(cell: Vector2i) -> bool:
	return Rect2i(Vector2i.ZERO, _size).has_point(cell) and _open[cell.y * _size.x + cell.x] == 1
