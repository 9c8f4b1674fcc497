extends RefCounted
## Stretches of equal cells, found with native searches and not cell by cell.


## The start and the end of each stretch of [param value], in a row of ones and zeros.
static func in_row(row: PackedByteArray, value: int) -> PackedInt32Array:
	var ends := PackedInt32Array()
	var from := row.find(value)
	while from >= 0:
		var until := row.find(1 - value, from)
		ends.append(from)
		ends.append(until if until >= 0 else row.size())
		from = row.find(value, until) if until >= 0 else -1
	return ends


## Rectangles that cover just the zeros of [param cells] within [param window].
static func solid_rects(cells: PackedByteArray, width: int, window: Rect2i) -> Array[Rect2i]:
	var rects: Array[Rect2i] = []
	var above: Dictionary[Vector2i, int] = {}
	for y in range(window.position.y, window.end.y):
		var ends := in_row(cells.slice(y * width + window.position.x, y * width + window.end.x), 0)
		var here: Dictionary[Vector2i, int] = {}
		for at in range(0, ends.size(), 2):
			var run := Vector2i(ends[at], ends[at + 1])
			here[run] = above.get(run, rects.size())
			if here[run] == rects.size():
				rects.append(Rect2i(window.position.x + run.x, y, run.y - run.x, 0))
			rects[here[run]].size.y += 1
		above = here
	return rects


## Four rectangles that enclose a level of this size.
static func rim_of(size: Vector2i) -> Array[Rect2i]:
	return [
		Rect2i(-1, -1, size.x + 2, 1),
		Rect2i(-1, size.y, size.x + 2, 1),
		Rect2i(-1, 0, 1, size.y),
		Rect2i(size.x, 0, 1, size.y),
	]


## A rectangle of cells as a polygon in pixels, which on an isometric grid is no rectangle.
static func outline_of(rect: Rect2i, grid: Transform2D) -> PackedVector2Array:
	var from := rect.position
	var to := rect.end
	return grid * PackedVector2Array([from, Vector2(to.x, from.y), to, Vector2(from.x, to.y)])
