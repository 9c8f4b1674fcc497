extends Node2D
## One layer of tiles as many TileMapLayers, since tile_map_data can only be set whole. They draw
## in the order that a single TileMapLayer would, whatever the order that they were made in.

const _ArtLayer := preload("../rooms/art_layer.gd")
const _CollisionTrimmer := preload("collision_trimmer.gd")
const _TrimmedLayer := preload("trimmed_layer.gd")

const CHUNK := 32
## An unsorted TileMapLayer draws by quadrants of this side, so each of those gets its own.
const QUADRANT := 16

## Gives an empty TileMapLayer.
var make_layer: Callable
## With none, tiles collide just as their TileSet says.
var trimmer: _CollisionTrimmer
## From this node's pixels to the level's cells. The trimmer needs it.
var to_cells: Transform2D

var _layers: Dictionary[Vector2i, TileMapLayer] = {}
## One for each layer, sorted.
var _ranks: Array[Vector2] = []


static func chunk_of(cell: Vector2i) -> Vector2i:
	return Vector2i((Vector2(cell) / CHUNK).floor())


## [param data] is the tile_map_data of the chunk.
func show_chunk(chunk: Vector2i, data: PackedByteArray) -> void:
	var parts := {chunk: data} if y_sort_enabled else _split_into_quadrants(data)
	for part: Vector2i in parts:
		var layer := make_tile_layer(part * _get_side())
		layer.tile_map_data = parts[part]
		# Left alone, most of the cost would fall at the frame's end, outside the budget.
		layer.update_internals()


## The layers that hold a chunk's tiles.
func get_layers_in(chunk: Vector2i) -> Array:
	var layers: Dictionary[TileMapLayer, bool] = {}
	for corner: Vector2i in [Vector2i.ZERO, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.ONE]:
		if get_tile_layer(chunk * CHUNK + corner * QUADRANT):
			layers[get_tile_layer(chunk * CHUNK + corner * QUADRANT)] = true
	return layers.keys()


func drop_chunk(chunk: Vector2i) -> void:
	for layer: TileMapLayer in get_layers_in(chunk):
		_layers.erase(_layers.find_key(layer))
		_ranks.remove_at(layer.get_index())
		layer.free()


## Null where nothing is drawn nearby.
func get_tile_layer(cell: Vector2i) -> TileMapLayer:
	return _layers.get(_part_of(cell))


## The layer that holds this cell, made if need be.
func make_tile_layer(cell: Vector2i) -> TileMapLayer:
	var part := _part_of(cell)
	if not _layers.has(part):
		_layers[part] = make_layer.call()
		_add_layer(_layers[part], part)
	return _layers[part]


## A tile's trim depends on the cells around it.
func trim_around(cell: Vector2i) -> void:
	for corner: Vector2i in [Vector2i(-2, -2), Vector2i(2, -2), Vector2i(2, 2), Vector2i(-2, 2)]:
		if get_tile_layer(cell + corner) is _TrimmedLayer:
			get_tile_layer(cell + corner).notify_runtime_tile_data_update()


func _get_side() -> int:
	return CHUNK if y_sort_enabled else QUADRANT


func _part_of(cell: Vector2i) -> Vector2i:
	return Vector2i((Vector2(cell) / _get_side()).floor())


func _add_layer(layer: TileMapLayer, part: Vector2i) -> void:
	layer.name = "%d_%d" % [part.x, part.y]
	if trimmer and layer.collision_enabled and layer.tile_set.get_physics_layers_count() > 0:
		layer.set_script(_TrimmedLayer)
		layer.set("trimmer", trimmer)
		layer.set("to_cells", to_cells * layer.transform)
	layer.child_entered_tree.connect(_name_scene_tile)
	var rank := _rank_of(layer, part)
	var index := _ranks.bsearch(rank)
	_ranks.insert(index, rank)
	add_child(layer)
	move_child(layer, index)


## Godot draws quadrants from the top, and then from the right. Sorted tiles of one height go by
## their cell's x.
func _rank_of(layer: TileMapLayer, part: Vector2i) -> Vector2:
	if not y_sort_enabled:
		var origin := layer.map_to_local(part)
		return Vector2(origin.y, -origin.x)
	var rises := layer.map_to_local(Vector2i.RIGHT).y < layer.map_to_local(Vector2i.ZERO).y
	var is_square := layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
	return Vector2(part.x, part.y if is_square or rises else -part.y)


## Godot would number the scenes of a TileSet by the order in which they happen to be made.
static func _name_scene_tile(node: Node) -> void:
	var layer := node.get_parent() as TileMapLayer
	if node.scene_file_path or node.name.begins_with("@"):
		var cell := layer.local_to_map(node.get("position") if "position" in node else Vector2.ZERO)
		node.name = "Cell_%d_%d" % [cell.x, cell.y]


static func _split_into_quadrants(data: PackedByteArray) -> Dictionary:
	var parts := {}
	var from := _ArtLayer.HEADER_BYTES
	var current := Vector2i.ZERO
	for row in range(from, data.size() + 1, _ArtLayer.ROW_BYTES):
		var part := Vector2i.MAX
		if row < data.size():
			# Shifts round down, also below zero.
			part = Vector2i(data.decode_s16(row) >> 4, data.decode_s16(row + 2) >> 4)
		if part != current and row > from:
			if not parts.has(current):
				parts[current] = data.slice(0, _ArtLayer.HEADER_BYTES)
			parts[current].append_array(data.slice(from, row))
			from = row
		current = part
	return parts
