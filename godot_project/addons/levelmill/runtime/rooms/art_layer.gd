extends RefCounted
## One layer of the prefab rooms' own tiles or sprites in a level.

const _ArtLayer := preload("art_layer.gd")
const _Isometric := preload("isometric.gd")

## tile_map_data has this header, and then one row for each tile.
const HEADER_BYTES := 2
const ROW_BYTES := 12
## The further properties of an author's TileMapLayer that a map's copy of it takes.
const LOOKS: Array[String] = [
	"light_mask",
	"occlusion_enabled",
	"self_modulate",
	"texture_filter",
	"texture_repeat",
	"visibility_layer",
	"x_draw_order_reversed",
]

var name: String
## As Python's `TileBank`.
var bank: Dictionary
var cell_size: Vector2i
## From the level's cells to its pixels.
var grid: Transform2D
var is_isometric: bool
var tile_size: Vector2i
## The pixels of its tiles that fill one cell.
var pixels_per_cell: Vector2i
var scale: Vector2
var offset: Vector2
var z_index: int
## Whether it is sorted among the actors.
var y_sort: bool
var y_sort_origin: int
## Whether its tiles are sorted among themselves.
var by_rows: bool
var has_physics: bool
## A material's path, or "".
var material: String
## "add", "multiply" or "".
var blend: String
## The id of the placement among whose nodes it is drawn, or -1, and the path of its parent there.
var placement: int
var node: String
## The tile_map_data of each chunk that has tiles.
var chunks: Dictionary[Vector2i, PackedByteArray] = {}
## As Python's `Sprite`s.
var sprites: Array

var _style: Dictionary


func _init(wire: Dictionary) -> void:
	_style = wire.style
	name = _style.name
	bank = _style.bank
	cell_size = _vector_from(_style.cell_size)
	is_isometric = _style.get("isometric", false)
	grid = _Isometric.grid_of(cell_size, is_isometric)
	tile_size = _vector_from(bank.tile_size)
	pixels_per_cell = tile_size if bank.tile_set else cell_size
	if bank.get("pixels_per_cell"):
		pixels_per_cell = _vector_from(bank.pixels_per_cell)
	scale = Vector2(cell_size) / Vector2(pixels_per_cell.maxi(1))
	offset = _vector_from(_style.offset)
	z_index = _style.z_index
	y_sort = _style.y_sort
	y_sort_origin = _style.y_sort_origin
	by_rows = _style.get("by_rows", false)
	has_physics = _style.has_physics
	material = _style.get("material", "")
	blend = _style.get("blend", "")
	placement = wire.get("placement", -1)
	node = _style.get("node", "")
	sprites = wire.get("sprites", [])
	for each: Array in wire.chunks:
		chunks[Vector2i(each[0], each[1])] = Marshalls.base64_to_raw(each[2])


static func cell_at(data: PackedByteArray, row: int) -> Vector2i:
	return Vector2i(data.decode_s16(row), data.decode_s16(row + 2))


## Its source, atlas coordinates, and alternative with its flags.
static func tile_at(data: PackedByteArray, row: int) -> Vector4i:
	var coords := cell_at(data, row + 6)
	return Vector4i(data.decode_u16(row + 4), coords.x, coords.y, data.decode_u16(row + 10))


## Where each tile's row begins.
static func rows_of(data: PackedByteArray) -> PackedInt32Array:
	return range(HEADER_BYTES, data.size(), ROW_BYTES)


static func is_look(property: String) -> bool:
	return property in LOOKS or property.begins_with("instance_shader_parameters/")


## Of Python's `Frame`.
static func region_of(frame: Dictionary) -> Rect2:
	return Rect2(frame.region[0], frame.region[1], frame.region[2], frame.region[3])


## It shares the tiles and sprites.
func copy() -> _ArtLayer:
	var twin := _ArtLayer.new({"style": _style, "chunks": [], "sprites": sprites})
	twin.chunks = chunks
	twin.z_index = z_index
	twin.y_sort = y_sort
	twin.y_sort_origin = y_sort_origin
	twin.placement = placement
	return twin


## Takes a row of another layer's chunk.
func add_tile(chunk: Vector2i, data: PackedByteArray, row: int) -> void:
	if not chunks.has(chunk):
		chunks[chunk] = data.slice(0, HEADER_BYTES)
	chunks[chunk].append_array(data.slice(row, row + ROW_BYTES))


## The paths of the pictures that it is drawn with.
func get_pictures() -> Array[String]:
	var found: Dictionary[String, bool] = {bank.image: true}
	var animations := sprites.map(func(sprite: Dictionary) -> Array: return sprite.frames)
	for frames: Array in animations + bank.get("cutouts", []):
		for frame: Dictionary in frames:
			found[frame.image] = true
	found.erase("")
	return found.keys()


## The paths of its TileSet and its material, each after that of the scene that may hold it.
func get_resources() -> Array[String]:
	var found: Dictionary[String, bool] = {}
	for path: String in [bank.tile_set, material]:
		found[path.get_slice("::", 0)] = true
		found[path] = true
	found.erase("")
	return found.keys()


## Where a sprite is sorted, in the level's pixels.
func position_of(sprite: Dictionary) -> Vector2:
	return grid * _vector_from(sprite.position)


## From the top left of a sprite's frame to the level's pixels.
func transform_of(sprite: Dictionary) -> Transform2D:
	var axes: Array = sprite.transform
	var origin := position_of(sprite) + Vector2(axes[4], axes[5])
	return Transform2D(Vector2(axes[0], axes[1]), Vector2(axes[2], axes[3]), origin)


## An empty layer that looks as the author's did.
func make_layer(tile_set: TileSet, drawn_with: Material, collides: bool) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	layer.position = offset
	layer.scale = Vector2(cell_size) / Vector2(tile_set.tile_size)
	give_look(layer, drawn_with)
	layer.y_sort_enabled = y_sort or by_rows
	layer.y_sort_origin = y_sort_origin
	if layer.y_sort_enabled and not bank.tile_set:
		# A large tile is sorted by the cell that it stands in, and not by its picture's middle.
		layer.y_sort_origin = roundi((y_sort_origin - offset.y) / scale.y)
	layer.collision_enabled = collides and has_physics
	layer.navigation_enabled = false
	return layer


func give_look(item: CanvasItem, drawn_with: Material) -> void:
	item.modulate = Color(Color.from_string(_style.tint, Color.WHITE), _style.opacity)
	item.z_index = z_index
	item.material = drawn_with
	var properties := get_properties()
	for property: Variant in properties:
		if is_look(str(property)):
			item.set(str(property), properties[property])


## The further ones of its author's TileMapLayer.
func get_properties() -> Dictionary:
	var json := JSON.new()
	var is_read := json.parse(_style.get("properties", "")) == OK
	var properties: Variant = JSON.to_native(json.data) if is_read else null
	return properties if properties is Dictionary else {}


static func _vector_from(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])
