extends "../map/nav_mesh.gd"
## A chunk's navigation mesh: that of its surroundings, cut at the chunk's borders.
##
## Godot joins two regions along identical edges. Above and below, both chunks have the same spans.
## At the sides, each has a vertex wherever either could have one: where a band ends.

const EPSILON := 0.001

var _window: Rect2
var _to_pixels: Transform2D


func _init(cell_grid: Transform2D, radius: float, window: Rect2i) -> void:
	super(cell_grid, radius)
	_window = window
	_to_pixels = grid


func build(passable: PackedByteArray, size: Vector2i, steps := _Steps.new()) -> NavigationPolygon:
	grid = Transform2D.IDENTITY  # the cutting is done in cells
	return super(passable, size, steps)


func _fill(mesh: NavigationPolygon) -> void:
	var kept := PackedVector2Array()
	for polygon in _polygons:
		var outline := _clip(polygon)
		if outline:
			mesh.add_polygon(range(kept.size(), kept.size() + outline.size()))
			kept.append_array(outline)
	mesh.vertices = _to_pixels * kept


## Each polygon is a rectangle, with more vertices along its top and bottom.
func _clip(polygon: PackedInt32Array) -> PackedVector2Array:
	var low := Vector2.INF
	var high := -Vector2.INF
	for index in polygon:
		low = low.min(_vertices[index])
		high = high.max(_vertices[index])
	low = low.max(_window.position)
	high = high.min(_window.end)
	if low.x >= high.x or low.y >= high.y:
		return []
	var outline := PackedVector2Array([low])
	outline.append_array(_along(polygon, low.y, low.x, high.x))
	outline.append(Vector2(high.x, low.y))
	outline.append_array(_down(high.x, low.y, high.y))
	outline.append(high)
	outline.append_array(_along(polygon, high.y, low.x, high.x))
	outline.append(Vector2(low.x, high.y))
	var left := _down(low.x, low.y, high.y)
	left.reverse()
	outline.append_array(left)
	# The first three vertices must turn a corner.
	return outline.slice(-1) + outline.slice(0, -1)


func _along(polygon: PackedInt32Array, y: float, left: float, right: float) -> PackedVector2Array:
	var found := PackedVector2Array()
	for index in polygon:
		if _vertices[index].y == y and _vertices[index].x > left and _vertices[index].x < right:
			found.append(_vertices[index])
	return found


func _down(x: float, top: float, bottom: float) -> PackedVector2Array:
	var found := PackedVector2Array()
	if x == _window.position.x or x == _window.end.x:
		for row in range(floori(top), ceili(bottom) + 1):
			for y: float in [row - _radius, row + _radius]:
				if y > top + EPSILON and y < bottom - EPSILON:
					found.append(Vector2(x, y))
	return found
