extends RefCounted
## Finds how far a tile or node must be moved down in y-sorting, to stay over the sorted things that
## it covers in its editor. The rest of its layer can then stay under the actors.

## By cell and z_index, the box of each thing that reaches into it, and the y at which it is sorted.
var _depths: Dictionary[Vector3i, Dictionary] = {}
var _cell_size: Vector2


## What a tile covers, in its layer's pixels from its cell's middle.
static func box_of(tile_set: TileSet, tile: Vector4i, data: TileData, flips: Transform2D) -> Rect2:
	if not data:
		return Rect2(-tile_set.tile_size / 2.0, tile_set.tile_size)
	var source: TileSetAtlasSource = tile_set.get_source(tile.x)
	var size := Vector2(source.get_tile_texture_region(Vector2i(tile.y, tile.z)).size)
	return flips * Rect2(-size / 2 - Vector2(data.texture_origin), size)


## The cells that a box in pixels reaches into.
static func cells_under(box: Rect2, cell_size: Vector2) -> Array[Vector2i]:
	var first := Vector2i((box.position / cell_size + Vector2.ONE * 0.01).floor())
	var end := Vector2i((box.end / cell_size - Vector2.ONE * 0.01).ceil())
	var cells: Array[Vector2i] = []
	for y in range(first.y, end.y):
		for x in range(first.x, end.x):
			cells.append(Vector2i(x, y))
	return cells


## Orders a layer's parts by their lifts. Of two tiles that are sorted at one y, the one in the
## lower row has the smaller lift.
static func is_drawn_before(one: int, other: int) -> bool:
	return other >= 0 and (one < 0 or one > other)


func _init(cell_size: Vector2) -> void:
	_cell_size = cell_size


func is_empty() -> bool:
	return _depths.is_empty()


## Notes something that is sorted at [param y].
func add(box: Rect2, z_index: int, y: float) -> void:
	for cell in cells_under(box, _cell_size):
		var boxes: Dictionary = _depths.get_or_add(Vector3i(cell.x, cell.y, z_index), {})
		boxes[box] = maxf(boxes.get(box, y), y)


## The greatest y at which something under the box is sorted, or -INF.
func depth_at(box: Rect2, z_index: int) -> float:
	var depth := -INF
	for cell in cells_under(box, _cell_size):
		var boxes: Dictionary = _depths.get(Vector3i(cell.x, cell.y, z_index), {})
		for other: Rect2 in boxes:
			if other.intersects(box.grow(-0.01)):
				depth = maxf(depth, boxes[other])
	return depth


## In pixels from [param y], by whole rows so that few layers come of it. -1 if it covers nothing.
func lift(box: Rect2, z_index: int, y: float) -> int:
	var depth := depth_at(box, z_index)
	if depth == -INF:
		return -1
	var pixels := int(maxf(ceilf((depth - y) / _cell_size.y), 0) * _cell_size.y)
	add(box, z_index, y + pixels)
	return pixels
