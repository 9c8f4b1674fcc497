extends RefCounted
## Describes a TileSet as plain data, and gives the geometry of its grid.

const _BetterTerrain := preload("better_terrain.gd")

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
## The terrain that decorates empty cells, as SET:INDEX, or "". Filled by [method describe].
var decoration := ""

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


## By set and index. Better Terrain's follow Godot's own, as one more set. Where they share a name,
## it stays with Godot's, unless that is on no tile.
static func terrain_names(tiles: TileSet) -> Dictionary[Vector2i, String]:
	var names: Dictionary[Vector2i, String] = {}
	for terrain_set in tiles.get_terrain_sets_count():
		for terrain in tiles.get_terrains_count(terrain_set):
			names[Vector2i(terrain_set, terrain)] = tiles.get_terrain_name(terrain_set, terrain)
	var own := names.duplicate()
	var entries := _BetterTerrain.entries_in(tiles)
	for index in entries.size():
		var title := str(entries[index][0])
		var clash: Variant = own.find_key(title)
		if clash != null and _is_painted(tiles, clash):
			title += " (Better Terrain)"
		elif clash != null:
			names[clash] += " (Godot)"
		names[Vector2i(tiles.get_terrain_sets_count(), index)] = title
	return names


## Only reads, so it may run on a thread.
func describe() -> Dictionary:
	var rows := StreamPeerBuffer.new()
	var better := _BetterTerrain.new(tile_set, _bit_toward)
	for id in tile_ids(tile_set):
		var data := tile_data(tile_set, id)
		rows.put_data(PackedInt32Array([id.x, id.y, id.z, id.w]).to_byte_array())
		_put_terrain(rows, data)
		if better.terrains:
			better.add_tile(id, data)
	return {"terrain_sets": _terrain_sets(better.terrains), "tiles": rows.data_array}


## Where an index of the ring lies in a tile's picture. They differ with Diamond Right, whose east
## is a picture's north.
func as_pictured(index: int) -> int:
	var isometric := ISOMETRIC_BITS.find(_bit_toward[index])
	return index if isometric < 0 else posmod(isometric - 1, RING.size())


static func _is_painted(tiles: TileSet, terrain: Vector2i) -> bool:
	return tile_ids(tiles).any(
		func(id: Vector4i) -> bool:
			var data := tile_data(tiles, id)
			return data and Vector2i(data.terrain_set, data.terrain) == terrain
	)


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


func _terrain_sets(by_rules: Array[Dictionary]) -> Array[Dictionary]:
	var sets: Array[Dictionary] = []
	for terrain_set in tile_set.get_terrain_sets_count():
		sets.append({"mode": tile_set.get_terrain_set_mode(terrain_set), "names": []})
	for index in by_rules.size():
		if by_rules[index].rules:
			_painted[Vector2i(sets.size(), index)] = true
			decoration = "%d:%d" % [sets.size(), index] if by_rules[index].decorates else ""
	if by_rules:
		sets.append({"mode": 0, "names": [], "by_rules": by_rules})
	var names := terrain_names(tile_set)
	var all_names := names.values()
	for terrain in names:
		sets[terrain.x].names.append(names[terrain])
		if _painted.has(terrain) and all_names.count(names[terrain]) == 1:
			usable_terrains.append(names[terrain])
	if by_rules:
		sets[-1].names.append(_BetterTerrain.DECORATION)
	return sets
