extends RefCounted
## One layer of the prefab rooms' own tiles in a level.

## tile_map_data has this header, and then one row for each tile.
const HEADER_BYTES := 2
const ROW_BYTES := 12

var name: String
## As Python's `TileBank`.
var bank: Dictionary
var cell_size: Vector2i
var y_sort: bool
var has_physics: bool
## The tile_map_data of each chunk that has tiles.
var chunks: Dictionary[Vector2i, PackedByteArray] = {}

var _style: Dictionary


func _init(wire: Dictionary) -> void:
	_style = wire.style
	name = _style.name
	bank = _style.bank
	cell_size = Vector2i(_style.cell_size[0], _style.cell_size[1])
	y_sort = _style.y_sort
	has_physics = _style.has_physics
	for each: Array in wire.chunks:
		chunks[Vector2i(each[0], each[1])] = Marshalls.base64_to_raw(each[2])


static func cell_at(data: PackedByteArray, row: int) -> Vector2i:
	return Vector2i(data.decode_s16(row), data.decode_s16(row + 2))


## Where each tile's row begins.
static func rows_of(data: PackedByteArray) -> PackedInt32Array:
	return range(HEADER_BYTES, data.size(), ROW_BYTES)


## An empty layer that looks as the author's did.
func make_layer(tile_set: TileSet, collides: bool) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	layer.position = Vector2(_style.offset[0], _style.offset[1])
	layer.scale = Vector2(cell_size) / Vector2(tile_set.tile_size)
	layer.modulate = Color(Color.from_string(_style.tint, Color.WHITE), _style.opacity)
	layer.z_index = _style.z_index
	layer.y_sort_enabled = y_sort
	layer.y_sort_origin = _style.y_sort_origin
	layer.collision_enabled = collides and has_physics
	layer.navigation_enabled = false
	return layer
