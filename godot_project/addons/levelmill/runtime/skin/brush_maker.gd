extends RefCounted
## Compiles a skin into brushes: for each look, the tables that choose its tile in any cell.
## Python's `brushes.py` does the same, and a test holds the two together.

const _Brush := preload("brush.gd")
const _RuleBrush := preload("rule_brush.gd")
const _TerrainNames := preload("terrain_names.gd")
const _TerrainOrder := preload("terrain_order.gd")

## By TileSet.TerrainMode, the indices in the ring that have a peering bit.
const BITS_OF_MODE := [[0, 1, 2, 3, 4, 5, 6, 7], [1, 3, 5, 7], [0, 2, 4, 6]]
const TRANSFORM_FLAGS := 4096 | 8192 | 16384
const NO_TERRAIN := _TerrainOrder.NO_TERRAIN
## A tile of the wrong terrain is the last resort, except among corner tiles, where authors give
## the center to whichever terrain covers most.
const FOREIGN_COST := 4
const CENTER_COST := 100
const LOOSE_CENTER_COST := 1
## Of a tile's row in a TileSet's description: its id, set, center, eight bits and weight.
const ROW_FIELDS := 15

## The first draws nothing and the second the placeholder. The skin's looks follow.
var brushes: Array[_Brush] = [_Brush.new(), _Brush.new()]
## One for each look that is wrong.
var faults := PackedStringArray()
## The corner terrain sets in which most tiles have no center, as those for a dual grid.
var dual_sets := PackedInt32Array()

var _looks: Array
var _sets: Array
var _names: _TerrainNames
## Each look's terrain, or NONE.
var _terrains: Array[Vector2i] = []
## By a tile's id: source, atlas x, atlas y and alternative.
var _weights: Dictionary[Vector4i, float] = {}
## For each terrain set, by pattern (a center, then a terrain a bit): each tile's row and id.
var _patterns: Array[Dictionary] = []
var _orders: Array[_TerrainOrder] = []


func _init(skin: Dictionary) -> void:
	_looks = skin.looks
	_sets = skin.tile_set.terrain_sets
	_names = _TerrainNames.new(_sets)
	_read_tiles(skin.tile_set.tiles)
	for look: Dictionary in _looks:
		_terrains.append(_names.find(look.terrain) if look.has("terrain") else _TerrainNames.NONE)
	brushes[1].add_pattern([], 0, [Vector4i.ZERO], [1.0])
	for index in _looks.size():
		var look: Dictionary = _looks[index]
		brushes.append(_Brush.new())
		var fault := ""
		if look.has("terrain"):
			fault = _make_from_terrain(look, _terrains[index])
		elif look.has("tiles"):
			fault = _fill_from_tiles(brushes[-1], look)
		if fault:
			faults.append("The look of '%s': %s" % [look.name, fault])


func _read_tiles(rows: PackedByteArray) -> void:
	var fields := rows.to_int32_array()
	for _each: Dictionary in _sets:
		_patterns.append({})
	for at in range(0, fields.size(), ROW_FIELDS):
		var id := Vector4i(fields[at], fields[at + 1], fields[at + 2], fields[at + 3])
		_weights[id] = rows.decode_float((at + ROW_FIELDS - 1) * 4)
		if fields[at + 4] >= 0:
			var pattern := PackedInt32Array([fields[at + 5]])
			for bit: int in BITS_OF_MODE[_sets[fields[at + 4]].mode]:
				pattern.append(fields[at + 6 + bit])
			_patterns[fields[at + 4]].get_or_add(pattern, []).append([at, id])
	for of_set in _patterns:
		var loose := of_set.keys().filter(
			func(pattern: PackedInt32Array) -> bool: return pattern[0] == NO_TERRAIN
		)
		if _sets[_orders.size()].mode == 1 and 2 * loose.size() > of_set.size():
			dual_sets.append(_orders.size())
		_orders.append(_TerrainOrder.new(of_set.keys()))


func _fill_from_tiles(brush: _Brush, look: Dictionary) -> String:
	var ids := []
	var weights := []
	for tile: Array in look.tiles:
		var unturned := Vector4i(tile[0], tile[1], tile[2], tile[3] & ~TRANSFORM_FLAGS)
		if not _weights.has(unturned):
			return _why_there_is_no(tile)
		ids.append(Vector4i(tile[0], tile[1], tile[2], tile[3]))
		weights.append(_weights[unturned])
	if ids.is_empty():
		return "It lists no tiles."
	brush.label = look.name
	brush.add_pattern([], 0, ids, weights)
	return ""


## Replaces the last brush.
func _make_from_terrain(look: Dictionary, terrain: Vector2i) -> String:
	if terrain == _TerrainNames.NONE:
		_names.find(look.terrain)
		return _names.fault
	var neighbours := _neighbours_of(look, terrain)
	var by_rules: Array = _sets[terrain.x].get("by_rules", [])
	var brush := (
		_rule_brush(terrain, neighbours) if by_rules else _terrain_brush(terrain, neighbours)
	)
	brush.label = _names.names[terrain]
	brush.terrain_set = terrain.x
	brush.extend_edges = look.get("extend_edges", false)
	brushes[-1] = brush
	var unpainted := "No tile has the terrain '%s'. Paint it on some tiles." % brush.label
	return "" if brush.has_tiles() else unpainted


## Decorated cells count as empty.
func _rule_brush(terrain: Vector2i, neighbours: Array[int]) -> _Brush:
	var by_rules: Array = _sets[terrain.x].by_rules
	var type_of := func(each: int) -> int:
		return NO_TERRAIN if each < 0 or by_rules[each].decorates else each
	neighbours.assign(neighbours.map(type_of))
	var names := Array(_sets[terrain.x].names)
	return _RuleBrush.new(by_rules[terrain.y], type_of.call(terrain.y), neighbours, names)


func _terrain_brush(terrain: Vector2i, neighbours: Array[int]) -> _Brush:
	var brush := _Brush.new()
	var order := _orders[terrain.x]
	var edge_toward := {}
	var shown: Array[int] = []
	for each in neighbours:
		if not edge_toward.has(each):
			edge_toward[each] = order.edge(terrain.y, each)
		shown.append(edge_toward[each])
	var lower: Array[Vector2i] = []
	for edge in shown:
		if edge != terrain.y and Vector2i(order.height(edge), edge) not in lower:
			lower.append(Vector2i(order.height(edge), edge))
	lower.sort()
	var edges := lower.map(func(each: Vector2i) -> int: return each.y) + [terrain.y]
	for edge: int in edges:
		brush.edges.append(_names.names.get(Vector2i(terrain.x, edge), "empty"))
	brush.toward = shown.map(func(edge: int) -> int: return edges.find(edge))
	brush.bits = BITS_OF_MODE[_sets[terrain.x].mode]
	brush.height = order.height(terrain.y)
	brush.has_edges = _add_patterns(brush, terrain, edges) > 1 and edges.size() > 1
	brush.composes = brush.has_edges and _sets[terrain.x].mode == 1
	return brush


## Each brush's terrain in the same set, or the look's own for those that it joins.
func _neighbours_of(look: Dictionary, terrain: Vector2i) -> Array[int]:
	var neighbours: Array[int] = [NO_TERRAIN, NO_TERRAIN]
	for other in _terrains:
		neighbours.append(other.y if other.x == terrain.x else NO_TERRAIN)
	for joined: String in look.get("joins", []):
		for index in _looks.size():
			if (_looks[index].name + ".").begins_with(joined + "."):
				neighbours[index + 2] = terrain.y
	return neighbours


## Returns how many there are.
func _add_patterns(brush: _Brush, terrain: Vector2i, edges: Array) -> int:
	var alike := {}
	for pattern: PackedInt32Array in _patterns[terrain.x]:
		if terrain.y in pattern:
			var indices := Array(pattern.slice(1)).map(
				func(each: int) -> int: return edges.find(each)
			)
			var loose: bool = pattern[0] == NO_TERRAIN or _sets[terrain.x].mode == 1
			var center_cost := LOOSE_CENTER_COST if loose else CENTER_COST
			var penalty := center_cost * int(pattern[0] != terrain.y)
			penalty += FOREIGN_COST * indices.count(-1)
			alike.get_or_add([penalty] + indices, []).append_array(_patterns[terrain.x][pattern])
	var keys := alike.keys()
	keys.sort()
	for key: Array in keys:
		alike[key].sort()  # into the TileSet's own order
		var ids: Array = alike[key].map(func(tile: Array) -> Vector4i: return tile[1])
		var weights := ids.map(func(id: Vector4i) -> float: return _weights[id])
		brush.add_pattern(key.slice(1), key[0], ids, weights)
	return keys.size()


func _why_there_is_no(tile: Array) -> String:
	var sources := {}
	for id in _weights:
		sources[id.x] = true
	sources.sort()
	var others := (
		"" if sources.has(tile[0]) else " The sources with tiles are %s." % [sources.keys()]
	)
	return "Source %d has no tile (%d, %d) with alternative %d." % tile + others
