extends RefCounted
## Splits a layer of a TileSet's tiles into passes, so that large tiles overlap as in their editor.
## Godot orders tiles by their cells, and a room that is moved, turned or mirrored has other cells.

const _ArtFiles := preload("art_files.gd")
const _ArtLayer := preload("art_layer.gd")
const _ChunkedLayer := preload("../map/chunked_layer.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _RoomNodes := preload("room_nodes.gd")
const _SortDepths := preload("sort_depths.gd")

var _layer: _ArtLayer
var _tile_set: TileSet
var _tiles: Dictionary[Vector2i, Vector4i] = {}
## What each kind of tile covers, in cells from its cell's top left.
var _boxes: Dictionary[Vector4i, Rect2] = {}
## By cell. A tile that is left out is in the first pass.
var _passes: Dictionary[Vector2i, int] = {}
var _is_reversed: bool


func _init(layer: _ArtLayer, files: _ArtFiles) -> void:
	_layer = layer
	_is_reversed = layer.get_properties().get("x_draw_order_reversed") == true
	if layer.bank.tile_set and not layer.is_isometric:
		_tile_set = files.tile_set_of(layer)


## From the bottom up. It may run on a thread.
func split(placements: Array[LevelmillPlacement]) -> Array[_ArtLayer]:
	if not _tile_set or not _read_tiles():
		return [_layer]
	for placement in placements:
		if placement.source and _layer.placement in [-1, placement.id]:
			_order_room(placement)
	if _passes.is_empty():
		return [_layer]
	var parts: Array[_ArtLayer] = []
	for _pass: int in _passes.values().max() + 1:
		parts.append(_layer.copy())
		parts[-1].chunks = {}
	for chunk in _layer.chunks:
		var data := _layer.chunks[chunk]
		for row in _ArtLayer.rows_of(data):
			parts[_passes.get(_ArtLayer.cell_at(data, row), 0)].add_tile(chunk, data, row)
	return parts


## Returns whether any reaches beyond its cell.
func _read_tiles() -> bool:
	var to_cells := Transform2D(0, Vector2.ONE / Vector2(_tile_set.tile_size), 0, Vector2.ONE / 2)
	for data: PackedByteArray in _layer.chunks.values():
		for row in _ArtLayer.rows_of(data):
			var tile := _ArtLayer.tile_at(data, row)
			_tiles[_ArtLayer.cell_at(data, row)] = tile
			if not _boxes.has(tile):
				var own := _PaintedLayer.data_in(_tile_set, tile)
				var box := _SortDepths.box_of(_tile_set, tile, own, _PaintedLayer.flips_of(tile.w))
				_boxes[tile] = (to_cells * box).grow(-0.001)
	return not _boxes.values().all(Rect2(0, 0, 1, 1).encloses)


func _order_room(placement: LevelmillPlacement) -> void:
	var rect := placement.rect
	var grid := _layer.grid
	var placed := _RoomNodes.transform_of(
		placement.source, rect, placement.turns, placement.mirror, grid
	)
	var to_editor := grid.affine_inverse() * placed.affine_inverse() * grid
	var in_editor: Dictionary[Vector4i, Vector2i] = {}
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			if _tiles.has(Vector2i(x, y)):
				var painted := Vector2i((to_editor * Vector2(x + 0.5, y + 0.5)).floor())
				in_editor[_rank_of(painted, _tiles[Vector2i(x, y)])] = Vector2i(x, y)
	in_editor.sort()
	var reaching: Dictionary[Vector2i, Array] = {}
	for cell: Vector2i in in_editor.values():
		for under in _SortDepths.cells_under(_box_at(cell), Vector2.ONE):
			for earlier: Vector2i in reaching.get_or_add(under, []):
				_keep_over(cell, earlier)
			reaching[under].append(cell)


func _keep_over(cell: Vector2i, earlier: Vector2i) -> void:
	var own := _rank_of(cell, _tiles[cell])
	var other := _rank_of(earlier, _tiles[earlier])
	# Among the actors, a pass only settles a tie.
	if _box_at(cell).intersects(_box_at(earlier)) and (own.x == other.x or not _layer.y_sort):
		var needed: int = _passes.get(earlier, 0) + int(own < other)
		if needed > _passes.get(cell, 0):
			_passes[cell] = needed


func _box_at(cell: Vector2i) -> Rect2:
	return Transform2D(0, cell) * _boxes[_tiles[cell]]


## Godot draws the tiles of a layer in the order of this.
func _rank_of(cell: Vector2i, tile: Vector4i) -> Vector4i:
	if _layer.y_sort or _layer.by_rows:
		var data := _PaintedLayer.data_in(_tile_set, tile)
		var y := cell.y * _tile_set.tile_size.y + (data.y_sort_origin if data else 0)
		return Vector4i(y, -cell.x if _is_reversed else cell.x, cell.y, 0)
	var quadrant := Vector2i((Vector2(cell) / _ChunkedLayer.QUADRANT).floor())
	return Vector4i(quadrant.y, -quadrant.x, cell.x, cell.y)
