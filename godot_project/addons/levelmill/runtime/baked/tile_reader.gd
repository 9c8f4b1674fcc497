extends RefCounted
## Reads from a baked level's tiles which cells can be walked.
##
## The bake learns which terrains and tiles block from where they lie in the proved level. A cell
## whose cover is as it was baked keeps its state, so a level that nobody edited reads back exactly.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _Stored := preload("stored.gd")
const _Terrain := preload("../side_view/terrain.gd")

## A cell's cover has these two bits for each of its quarters, which differ on a dual grid.
const GROUND := 1
const SOLID := 2
## Multiplies them into every quarter.
const WHOLE := 0b01010101
## Ground lies under walls too, but a wall seldom lies where one can walk.
const OPEN_WEIGHT := 4.0
const HIDDEN_WEIGHT := 0.01
## What runs on beyond the edge decides only for tiles that lie nowhere else.
const OUTSIDE_WEIGHT := 0.0000001
## For a terrain that the baked level did not use.
const SOLID_NAMES: Array[String] = ["wall", "water", "roof", "window"]
## From a tile of a dual grid to the four cells that it overlaps.
const CORNERS: Array[Vector2i] = [
	Vector2i(1, 1), Vector2i(-1, 1), Vector2i(-1, -1), Vector2i(1, -1)
]

## By cell, the baked cells that have the same tiles, the top one first. They have the names that
## this one should have.
var examples: Dictionary[Vector2i, Array] = {}

var _root: Node2D
var _grid: Transform2D
## For each layer, the key of the terrain or tile in each place: a cell, and as z its quarters.
var _keys: Dictionary[TileMapLayer, Dictionary] = {}
## By layer and key, a tile that has it.
var _tiles: Dictionary[Array, TileData] = {}
## The nodes that stand for cells, such as trees.
var _cell_nodes: Array[Node2D] = []
## By cell, its top tile: the `layer`, the `key`, and an `example` of a baked cell or null.
var _tops: Dictionary[Vector2i, Dictionary] = {}


func _init(root: Node2D, grid: Transform2D) -> void:
	_root = root
	_grid = grid
	for part in _Stored.parts_of(root):
		if part.has_meta(_Stored.SPOT):
			if part.get_meta(_Stored.SPOT).list == "cells":
				_cell_nodes.append(part)
		elif part.tile_set and part.enabled and not part.has_meta(_Stored.BACKDROP):
			_keys[part as TileMapLayer] = _keys_in(part as TileMapLayer)


## Notes on each layer which of its tiles block. Returns what [method find_changes] compares with.
func learn(level: LevelmillLevel) -> Dictionary:
	var covered := {}
	for node in _cell_nodes:
		covered[_Stored.cells_of(node, _root, _grid).position] = true
	var layers := _keys.keys()
	layers.reverse()
	for layer: TileMapLayer in layers:
		var votes := {}
		var table := {}
		var seen := {}
		var above := covered.duplicate()
		for place: Vector3i in _keys[layer]:
			var key: Vector3i = _keys[layer][place]
			var cell := Vector2i(place.x, place.y)
			var vote := -HIDDEN_WEIGHT if above.has(cell) else 1.0
			vote = -OPEN_WEIGHT if level.is_walkable(cell) else vote
			vote *= 1.0 if level.has_cell(cell) else OUTSIDE_WEIGHT
			votes[key] = votes.get(key, 0.0) + vote
			if level.has_cell(cell) and not above.has(cell):
				seen[[key, vote > 0]] = cell
			covered[cell] = true
		for key: Vector3i in votes:
			table[key] = [votes[key] > 0, seen.get([key, votes[key] > 0])]
		_Stored.write(layer, _Stored.TILES, table)
	var covers := _read_covers()
	var rect := Rect2i(Vector2i.ZERO, level.size)
	for cell in covers:
		rect = rect.merge(Rect2i(cell, Vector2i.ONE))
	var cells := _CellGeometry.cells_in(rect)
	var bytes := cells.map(func(cell: Vector2i) -> int: return covers.get(cell, 0))
	var learnt := {"rect": rect, "covers": PackedByteArray(bytes)}
	if level.is_side_view():
		learnt.tops = PackedInt32Array(cells.map(_hash_top_at))
	return learnt


## In side view, where air has no tile and a tile says more than whether it blocks. For each cell
## whose top tile has changed: whether it `is_open`, and a baked cell that it is `like`, or else a
## `name` for it.
func find_repainted(learnt: Dictionary) -> Dictionary[Vector2i, Dictionary]:
	var covers := _read_covers()
	var baked := {}
	for cell in _CellGeometry.cells_in(learnt.rect):
		baked[cell] = learnt.tops[baked.size()]
	var changes: Dictionary[Vector2i, Dictionary] = {}
	for cell: Vector2i in baked.merged(covers):
		if _hash_top_at(cell) != baked.get(cell, 0):
			var top: Dictionary = _tops.get(cell, {})
			changes[cell] = {"is_open": not covers.get(cell, 0) & SOLID * WHOLE}
			if top.get("example") != null:
				changes[cell].like = top.example
			elif top:
				changes[cell].merge(_guess_cell(top.layer, top.key), true)
	return changes


## Whether each cell can be walked whose cover has changed.
func find_changes(learnt: Dictionary) -> Dictionary[Vector2i, bool]:
	var covers := _read_covers()
	var changes: Dictionary[Vector2i, bool] = {}
	var baked: PackedByteArray = learnt.covers
	var index := 0
	for cell in _CellGeometry.cells_in(learnt.rect):
		var now: int = covers.get(cell, 0)
		if now != baked[index]:
			changes[cell] = _is_opened(baked[index], now)
		covers.erase(cell)
		index += 1
	for cell in covers:
		changes[cell] = _is_opened(0, covers[cell])
	changes.sort()
	return changes


## By the quarters that have changed, so a single tile on a dual grid counts for all its four cells.
static func _is_opened(baked: int, now: int) -> bool:
	for shift: int in [0, 2, 4, 6]:
		var was := baked >> shift & (GROUND | SOLID)
		var cover := now >> shift & (GROUND | SOLID)
		# An erased wall leaves a gap, and erased ground leaves nothing to stand on.
		if cover != was and cover != GROUND and not (cover == 0 and was == SOLID):
			return false
	return true


func _read_covers() -> Dictionary[Vector2i, int]:
	var covers: Dictionary[Vector2i, int] = {}
	var tables := {}
	for layer in _keys:
		tables[layer] = _Stored.read(layer, _Stored.TILES)
	for layer in _keys:
		var known: Dictionary = tables[layer].duplicate()
		for other in _keys:
			if other.tile_set == layer.tile_set:
				known.merge(tables[other])
		var keys := _keys[layer]
		for place: Vector3i in keys:
			var key: Vector3i = keys[place]
			var cell := Vector2i(place.x, place.y)
			if not known.has(key):
				known[key] = [_seems_solid(layer, key, tables[layer]), null]
			covers[cell] = covers.get(cell, 0) | (SOLID if known[key][0] else GROUND) * place.z
			_tops[cell] = {"layer": layer, "key": key, "example": known[key][1]}
			if known[key][1] != null:
				examples.get_or_add(cell, []).push_front(known[key][1])
	for node in _cell_nodes:
		var cell := _Stored.cells_of(node, _root, _grid).position
		var blocks: bool = node.get_meta(_Stored.SPOT).blocks
		covers[cell] = covers.get(cell, 0) | (SOLID if blocks else GROUND) * WHOLE
	return covers


func _hash_top_at(cell: Vector2i) -> int:
	return hash(_tops[cell].key) >> 1 if _tops.has(cell) else 0


## For a side-view tile that the bake never drew: by its terrain's name, or its one-way collision.
func _guess_cell(layer: TileMapLayer, key: Vector3i) -> Dictionary:
	var terrain := layer.tile_set.get_terrain_name(key.y, key.z).to_lower() if key.x == -1 else ""
	if _Terrain.flag_of(terrain):
		return {"is_open": true, "name": terrain}
	var tile: TileData = _tiles.get([layer, key])
	for index in layer.tile_set.get_physics_layers_count() if tile else 0:
		if tile.get_collision_polygons_count(index) and tile.is_collision_polygon_one_way(index, 0):
			return {"is_open": true, "name": "platform"}
	return {"name": terrain}


## For a tile that the bake never drew: by its physics, its terrain's name, or else its layer.
func _seems_solid(layer: TileMapLayer, key: Vector3i, table: Dictionary) -> bool:
	var tile: TileData = _tiles.get([layer, key])
	for index in layer.tile_set.get_physics_layers_count() if tile else 0:
		if tile.get_collision_polygons_count(index) > 0:
			return true
	if key.x == -1:
		var terrain := layer.tile_set.get_terrain_name(key.y, key.z).to_lower()
		if terrain.begins_with("floor") or SOLID_NAMES.any(terrain.begins_with):
			return not terrain.begins_with("floor")
	return not table.is_empty() and table.values().all(func(each: Array) -> bool: return each[0])


func _keys_in(layer: TileMapLayer) -> Dictionary:
	var to_cells := _grid.affine_inverse() * _Stored.transform_in(_root, layer)
	var middle := to_cells * layer.map_to_local(Vector2i.ZERO)
	var is_dual := middle.distance_to(middle.round()) < 0.1
	var nudge := Vector2.ONE / 2 if is_dual else Vector2.ZERO
	var others := _Stored.read(layer, _Stored.TERRAINS)
	var by_tile := {}
	var keys := {}
	for coords in layer.get_used_cells():
		var atlas := layer.get_cell_atlas_coords(coords)
		var id := Vector4i(
			layer.get_cell_source_id(coords),
			atlas.x,
			atlas.y,
			layer.get_cell_alternative_tile(coords)
		)
		if not by_tile.has(id):
			var is_there := layer.tile_set.has_source(id.x)
			var tile := layer.get_cell_tile_data(coords) if is_there else null
			by_tile[id] = (
				_parts_of_other(layer, others[id], is_dual)
				if others.has(id)
				else _parts_of(layer, tile, id, is_dual)
			)
			for part: Array in by_tile[id]:
				_tiles[[layer, part[0]]] = tile
		for part: Array in by_tile[id]:
			var point: Vector2 = to_cells * (layer.map_to_local(coords) + part[1])
			var cell := Vector2i((point + (nudge if part[2] == WHOLE else Vector2.ZERO)).floor())
			keys[Vector3i(cell.x, cell.y, part[2])] = part[0]
	return keys


## Each is a key, where it lies from the tile's middle, and the quarters of its cell that it covers.
## A terrain's tiles share a key, whose x is -1.
static func _parts_of(layer: TileMapLayer, tile: TileData, id: Vector4i, is_dual: bool) -> Array:
	var has_terrains := tile and tile.terrain_set >= 0
	var parts := []
	for bit: int in (
		range(16).filter(tile.is_valid_terrain_peering_bit) if has_terrains and is_dual else []
	):
		var step := layer.get_neighbor_cell(Vector2i.ZERO, bit as TileSet.CellNeighbor)
		var terrain := tile.get_terrain_peering_bit(bit as TileSet.CellNeighbor)
		if step in CORNERS and terrain >= 0:
			parts.append(_corner_of(layer, Vector3i(-1, tile.terrain_set, terrain), step))
	if parts:
		return parts
	var is_a_terrain := has_terrains and tile.terrain >= 0
	var key := (
		Vector3i(-1, tile.terrain_set, tile.terrain) if is_a_terrain else Vector3i(id.x, id.y, id.z)
	)
	return [[key, Vector2.ZERO, WHOLE]]


## The same for a terrain that is not Godot's. [param noted] is an entry of _Stored.TERRAINS.
static func _parts_of_other(layer: TileMapLayer, noted: Array, is_dual: bool) -> Array:
	if not is_dual:
		return [[noted[0], Vector2.ZERO, WHOLE]] if noted else []
	var parts := []
	for index in CORNERS.size() if noted else 0:
		if noted[1] >> 2 * index + 1 & 1:
			parts.append(_corner_of(layer, noted[0], CORNERS[index]))
	return parts


static func _corner_of(layer: TileMapLayer, key: Vector3i, step: Vector2i) -> Array:
	var offset := (layer.map_to_local(step) - layer.map_to_local(Vector2i.ZERO)) / 4
	return [key, offset, 1 << 2 * CORNERS.find(step)]
