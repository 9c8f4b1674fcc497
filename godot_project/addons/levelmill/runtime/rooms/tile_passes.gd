extends RefCounted
## Splits layers of a TileSet's tiles into passes, so that large tiles overlap as in their editor.
## Godot orders tiles by their cells, and a room that is moved, turned or mirrored has other cells.
##
## A tile is known by its cell, with its layer's index as z.

const _ArtFiles := preload("art_files.gd")
const _ArtLayer := preload("art_layer.gd")
const _ChunkedLayer := preload("../map/chunked_layer.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _RoomNodes := preload("room_nodes.gd")
const _SortDepths := preload("sort_depths.gd")
const _TilePasses := preload("tile_passes.gd")

## One unsorted layer, or all that are y-sorted together.
var _layers: Array[_ArtLayer] = []
var _tile_sets: Array[TileSet] = []
var _is_reversed: Array[bool] = []
var _tiles: Dictionary[Vector3i, Vector4i] = {}
## By layer, what each kind of tile covers, in cells from its cell's top left.
var _boxes: Array[Dictionary] = []
## A tile that is left out is in the first pass.
var _passes: Dictionary[Vector3i, int] = {}
## The pixels by which a tile is moved down in y-sorting.
var _lifts: Dictionary[Vector3i, int] = {}


## From the bottom up. It may run on a thread.
static func split(
	layers: Array[_ArtLayer], files: _ArtFiles, placements: Array[LevelmillPlacement]
) -> Array[_ArtLayer]:
	var groups: Dictionary[Variant, Array] = {}
	for layer in layers:
		if layer.bank.tile_set and not layer.is_isometric:
			var key: Variant = layer
			if layer.y_sort:
				key = Vector2i(layer.z_index, layer.placement)
			groups.get_or_add(key, []).append(layer)
	var parts := {}
	for group: Array in groups.values():
		parts.merge(_TilePasses.new(group, files)._split(placements))
	var all: Array[_ArtLayer] = []
	for layer in layers:
		all.append_array(parts.get(layer, [layer]))
	return all


func _init(layers: Array, files: _ArtFiles) -> void:
	_layers.assign(layers)
	for layer in _layers:
		_tile_sets.append(files.tile_set_of(layer))
		_is_reversed.append(layer.get_properties().get("x_draw_order_reversed") == true)
		_boxes.append({})


## The parts of each layer.
func _split(placements: Array[LevelmillPlacement]) -> Dictionary:
	if not range(_layers.size()).map(_read_tiles).has(true):
		return {}
	for placement in placements:
		if placement.source and _layers[0].placement in [-1, placement.id]:
			_order_room(placement)
	var parts := {}
	for index in _layers.size() if _passes or _lifts else 0:
		parts[_layers[index]] = _parts_of(index)
	return parts


func _parts_of(index: int) -> Array:
	var layer := _layers[index]
	var parts: Dictionary[Vector2i, _ArtLayer] = {}
	for chunk in layer.chunks:
		var data := layer.chunks[chunk]
		for row in _ArtLayer.rows_of(data):
			var at := _in_layer(_ArtLayer.cell_at(data, row), index)
			var key := Vector2i(_passes.get(at, 0), _lifts.get(at, 0))
			if not parts.has(key):
				parts[key] = layer.copy()
				parts[key].chunks = {}
				parts[key].y_sort_origin += ceili(key.y / layer.scale.y)
			parts[key].add_tile(chunk, data, row)
	parts.sort()
	return parts.values()


## Returns whether any reaches beyond its cell.
func _read_tiles(index: int) -> bool:
	var tile_set := _tile_sets[index]
	var to_cells := Transform2D(0, Vector2.ONE / Vector2(tile_set.tile_size), 0, Vector2.ONE / 2)
	for data: PackedByteArray in _layers[index].chunks.values():
		for row in _ArtLayer.rows_of(data):
			var tile := _ArtLayer.tile_at(data, row)
			_tiles[_in_layer(_ArtLayer.cell_at(data, row), index)] = tile
			if not _boxes[index].has(tile):
				var own := _PaintedLayer.data_in(tile_set, tile)
				var box := _SortDepths.box_of(tile_set, tile, own, _PaintedLayer.flips_of(tile.w))
				_boxes[index][tile] = (to_cells * box).grow(-0.001)
	return not _boxes[index].values().all(Rect2(0, 0, 1, 1).encloses)


func _order_room(placement: LevelmillPlacement) -> void:
	var rect := placement.rect
	var grid := _layers[0].grid
	var placed := _RoomNodes.transform_of(
		placement.source, rect, placement.turns, placement.mirror, grid
	)
	var to_editor := grid.affine_inverse() * placed.affine_inverse() * grid
	var in_editor: Dictionary[Vector4i, Vector3i] = {}
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			var painted := Vector2i((to_editor * Vector2(x + 0.5, y + 0.5)).floor())
			for index in _layers.size():
				if _tiles.has(Vector3i(x, y, index)):
					in_editor[_rank_of(Vector3i(x, y, index), painted)] = Vector3i(x, y, index)
	in_editor.sort()
	var reaching: Dictionary[Vector2i, Array] = {}
	for at: Vector3i in in_editor.values():
		var covered := {}
		for under in _SortDepths.cells_under(_box_at(at), Vector2.ONE):
			for earlier: Vector3i in reaching.get_or_add(under, []):
				if _box_at(at).intersects(_box_at(earlier)):
					covered[earlier] = true
			reaching[under].append(at)
		_keep_over(at, covered.keys())


## Among the actors, a tile is first lifted as far as it must be, and a pass only settles a tie.
func _keep_over(at: Vector3i, covered: Array) -> void:
	var is_sorted := _layers[0].y_sort
	for earlier: Vector3i in covered if is_sorted else []:
		var short := _shown_rank_of(earlier).x + int(earlier.z > at.z) - _shown_rank_of(at).x
		if short > 0:
			_lifts[at] = _lifts.get(at, 0) + short
	for earlier: Vector3i in covered:
		var own := _shown_rank_of(at)
		var other := _shown_rank_of(earlier)
		if earlier.z == at.z and (own.x == other.x or not is_sorted):
			var is_late: bool = own < other or _lifts.get(at, 0) != _lifts.get(earlier, 0)
			var needed: int = _passes.get(earlier, 0) + int(is_late)
			if needed > _passes.get(at, 0):
				_passes[at] = needed


func _box_at(at: Vector3i) -> Rect2:
	return Transform2D(0, Vector2(at.x, at.y)) * (_boxes[at.z][_tiles[at]] as Rect2)


func _shown_rank_of(at: Vector3i) -> Vector4i:
	return _rank_of(at, Vector2i(at.x, at.y)) + Vector4i(_lifts.get(at, 0), 0, 0, 0)


## Godot draws tiles in the order of this, were the tile in [param cell].
func _rank_of(at: Vector3i, cell: Vector2i) -> Vector4i:
	var layer := _layers[at.z]
	if layer.y_sort or layer.by_rows:
		var data := _PaintedLayer.data_in(_tile_sets[at.z], _tiles[at])
		var origin := (layer.y_sort_origin + (data.y_sort_origin if data else 0)) * layer.scale.y
		var y := cell.y * layer.cell_size.y + roundi(origin + layer.offset.y)
		return Vector4i(y, at.z, -cell.x if _is_reversed[at.z] else cell.x, cell.y)
	var quadrant := Vector2i((Vector2(cell) / _ChunkedLayer.QUADRANT).floor())
	return Vector4i(quadrant.y, -quadrant.x, cell.x, cell.y)


static func _in_layer(cell: Vector2i, index: int) -> Vector3i:
	return Vector3i(cell.x, cell.y, index)
