extends RefCounted
## Describes a TileSet as plain data, and gives the geometry of its grid.

## The eight neighbours, clockwise from the east, as Python orders them.
const RING: Array[Vector2i] = [
	Vector2i(1, 0),
	Vector2i(1, 1),
	Vector2i(0, 1),
	Vector2i(-1, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
	Vector2i(0, -1),
	Vector2i(1, -1),
]
const SQUARE_BITS: Array[int] = [0, 3, 4, 7, 8, 11, 12, 15]
const ISOMETRIC_BITS: Array[int] = [1, 2, 5, 6, 9, 10, 13, 14]
const DIAMONDS: Array[int] = [TileSet.TILE_LAYOUT_DIAMOND_RIGHT, TileSet.TILE_LAYOUT_DIAMOND_DOWN]

## Why this TileSet can't draw levels; empty if it can.
var fault := ""
## The TileSet to draw with: the given one, or a copy whose cells have a level's neighbours.
var tile_set: TileSet
## From the level's grid, on which cell (x, y) spans x to x + 1, to a layer's own pixels.
var grid := Transform2D.IDENTITY
## Each terrain that has tiles and a name of its own. Filled by [method describe].
var usable_terrains := PackedStringArray()

var _bit_toward: Array[int] = []
var _painted: Dictionary[Vector2i, bool] = {}


func _init(given: TileSet) -> void:
	tile_set = given
	if not given:
		fault = "The skin has no TileSet."
		return
	var isometric := given.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
	if not (isometric or given.tile_shape == TileSet.TILE_SHAPE_SQUARE):
		fault = "The TileSet has hexagons or half-offset squares. Only square and isometric work."
		return
	if isometric and given.tile_layout not in DIAMONDS:
		# In the other layouts, cells (x, y) and (x + 1, y) don't share a side.
		tile_set = given.duplicate(true)
		tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	_measure(ISOMETRIC_BITS if isometric else SQUARE_BITS)


## Each tile's source, atlas x, atlas y and alternative, in the TileSet's own order.
static func tile_ids(tiles: TileSet) -> Array[Vector4i]:
	var ids: Array[Vector4i] = []
	for source_index in tiles.get_source_count():
		var source_id := tiles.get_source_id(source_index)
		var source := tiles.get_source(source_id)
		for tile in source.get_tiles_count():
			var coords := source.get_tile_id(tile)
			for index in source.get_alternative_tiles_count(coords):
				var alternative := source.get_alternative_tile_id(coords, index)
				ids.append(Vector4i(source_id, coords.x, coords.y, alternative))
	return ids


## For one of [method tile_ids]. Null for a scene tile.
static func tile_data(tiles: TileSet, id: Vector4i) -> TileData:
	var atlas := tiles.get_source(id.x) as TileSetAtlasSource
	return atlas.get_tile_data(Vector2i(id.y, id.z), id.w) if atlas else null


## The TileSets that a scene's nodes hold, by node path. None of its scripts run.
static func find_in_scene(state: SceneState) -> Dictionary[String, TileSet]:
	var found: Dictionary[String, TileSet] = {}
	for node in state.get_node_count():
		for property in state.get_node_property_count(node):
			var value: Variant = state.get_node_property_value(node, property)
			if value is TileSet:
				found[str(state.get_node_path(node)).trim_prefix("./")] = value
	return found


## Only reads, so it may run on a thread.
func describe() -> Dictionary:
	var rows := StreamPeerBuffer.new()
	for id in tile_ids(tile_set):
		rows.put_data(PackedInt32Array([id.x, id.y, id.z, id.w]).to_byte_array())
		_put_terrain(rows, tile_data(tile_set, id))
	return {"terrain_sets": _terrain_sets(), "tiles": rows.data_array}


func _measure(bits: Array[int]) -> void:
	var probe := TileMapLayer.new()
	probe.tile_set = tile_set
	var center := probe.map_to_local(Vector2i.ZERO)
	var across := probe.map_to_local(Vector2i.RIGHT) - center
	var down := probe.map_to_local(Vector2i.DOWN) - center
	grid = Transform2D(across, down, center - (across + down) / 2)
	_bit_toward.resize(RING.size())
	for bit in bits:
		_bit_toward[RING.find(probe.get_neighbor_cell(Vector2i.ZERO, bit))] = bit
	probe.free()


func _put_terrain(rows: StreamPeerBuffer, data: TileData) -> void:
	var in_set := data and data.terrain_set >= 0
	in_set = in_set and data.terrain_set < tile_set.get_terrain_sets_count()
	var terrains := PackedInt32Array([data.terrain if in_set else -1])
	for bit in _bit_toward:
		var valid := in_set and data.is_valid_terrain_peering_bit(bit)
		terrains.append(data.get_terrain_peering_bit(bit) if valid else -1)
	for terrain in terrains if in_set else PackedInt32Array():
		_painted[Vector2i(data.terrain_set, terrain)] = true
	rows.put_32(data.terrain_set if in_set else -1)
	rows.put_data(terrains.to_byte_array())
	rows.put_float(data.probability if data else 1.0)


func _terrain_sets() -> Array[Dictionary]:
	var sets: Array[Dictionary] = []
	var all_names := PackedStringArray()
	var with_tiles := PackedStringArray()
	for terrain_set in tile_set.get_terrain_sets_count():
		var names := PackedStringArray()
		for terrain in tile_set.get_terrains_count(terrain_set):
			names.append(tile_set.get_terrain_name(terrain_set, terrain))
			if _painted.has(Vector2i(terrain_set, terrain)):
				with_tiles.append(names[-1])
		all_names += names
		sets.append({"mode": tile_set.get_terrain_set_mode(terrain_set), "names": names})
	for each in with_tiles:
		if all_names.count(each) == 1:
			usable_terrains.append(each)
	return sets
