extends RefCounted
## Spans and rectangles of cells. Spans are found with native searches, and not cell by cell.


## The start and the end of each span of [param value], in a row of ones and zeros.
static func spans_in_row(row: PackedByteArray, value: int) -> PackedInt32Array:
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
		var ends := spans_in_row(
			cells.slice(y * width + window.position.x, y * width + window.end.x), 0
		)
		var here: Dictionary[Vector2i, int] = {}
		for at in range(0, ends.size(), 2):
			var span := Vector2i(ends[at], ends[at + 1])
			here[span] = above.get(span, rects.size())
			if here[span] == rects.size():
				rects.append(Rect2i(window.position.x + span.x, y, span.y - span.x, 0))
			rects[here[span]].size.y += 1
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


## In reading order.
static func cells_in(rect: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			cells.append(Vector2i(x, y))
	return cells


## Clockwise from the top left. On an isometric grid, they transform to no rectangle.
static func corners_of(rect: Rect2) -> PackedVector2Array:
	var from := rect.position
	return [from, Vector2(rect.end.x, from.y), rect.end, Vector2(from.x, rect.end.y)]
