extends RefCounted
## Reads the terrains that the Better Terrain plugin keeps in a TileSet's metadata. The plugin
## itself need not be there.

enum _Kind { MATCH_TILES, MATCH_VERTICES, CATEGORY }

const META := &"_better_terrain"
## The type of an empty cell, and of the tiles that decorate one.
const EMPTY := -1
const NO_TYPE := -2
## The name of the last terrain in a description, whose tiles those are.
const DECORATION := "Better Terrain's decoration"
const H := TileSetAtlasSource.TRANSFORM_FLIP_H
const V := TileSetAtlasSource.TRANSFORM_FLIP_V
const T := TileSetAtlasSource.TRANSFORM_TRANSPOSE
## By a tile's symmetry, the ways that it may be turned.
const TURNS: Array[Array] = [
	[0],
	[0, H],
	[0, V],
	[0, H, V, H | V],
	[0, H | T],
	[0, V | T],
	[0, H | V],
	[0, H | T, H | V, V | T],
	[0, H, V, H | V, T, H | T, V | T, H | V | T],
]

## For each terrain and then the decoration, one of Python's `RuleTerrain`.
var terrains: Array[Dictionary] = []

## By type, the terrains that a rule for it accepts: itself, or the members of a category.
var _members: Dictionary[int, Array] = {EMPTY: [EMPTY]}
var _kinds := PackedInt32Array()
var _bit_toward: Array[int]


## [param bit_toward] has the TileSet.CellNeighbor of each neighbour in the ring.
func _init(tile_set: TileSet, bit_toward: Array[int]) -> void:
	_bit_toward = bit_toward
	for entry: Array in entries_in(tile_set):
		for type: int in [terrains.size()] + Array(entry[3] if entry.size() > 3 else []):
			_members.get_or_add(type, []).append(terrains.size())
		_kinds.append(entry[2])
		terrains.append(
			{"corners": entry[2] == _Kind.MATCH_VERTICES, "decorates": false, "rules": []}
		)
	if terrains:
		terrains.append({"corners": false, "decorates": true, "rules": []})


## Each has a name, a colour and a kind, and in later versions its categories.
static func entries_in(tile_set: TileSet) -> Array:
	var meta: Variant = tile_set.get_meta(META, {})
	var entries: Variant = meta.get("terrains") if meta is Dictionary else null
	var is_entry := func(each: Variant) -> bool: return each is Array and each.size() >= 3
	return entries if entries is Array and entries.all(is_entry) else []


## The index of a tile's terrain, or EMPTY or NO_TYPE.
static func type_of(data: TileData) -> int:
	var meta: Variant = data.get_meta(META, {}) if data else null
	return meta.get("type", NO_TYPE) if meta is Dictionary else NO_TYPE


func add_tile(id: Vector4i, data: TileData) -> void:
	var type := type_of(data) if terrains else NO_TYPE
	if type < EMPTY or type >= _kinds.size() or (type >= 0 and _kinds[type] == _Kind.CATEGORY):
		return
	var meta: Dictionary = data.get_meta(META)
	var turns := TURNS[clampi(meta.get("symmetry", 0), 0, TURNS.size() - 1)]
	var turned := turns.map(_accepts_of.bind(meta))
	for index in turns.size():
		if type != EMPTY or turned[index].count(null) < turned[index].size():
			var tile := [id.x, id.y, id.z, id.w | turns[index]]
			var weight := data.probability / turned.count(turned[0])
			terrains[type].rules.append({"tile": tile, "weight": weight, "accepts": turned[index]})


## For each neighbour in the ring, the terrains that it may have; null where any will do.
func _accepts_of(turn: int, meta: Dictionary) -> Array:
	var accepts := []
	accepts.resize(_bit_toward.size())
	for bit: Variant in meta:
		var index := _bit_toward.find(_turned(bit, turn)) if bit is int else -1
		if index >= 0:
			var accepted := {}
			for type: int in meta[bit]:
				for member: int in _members.get(type, []):
					accepted[member] = true
			accepted.sort()
			accepts[index] = accepted.keys()
	return accepts


## A TileSet.CellNeighbor counts eighths of a turn from the right, with two values for each.
static func _turned(bit: int, turn: int) -> int:
	var eighths := bit >> 1
	eighths = 2 - eighths if turn & T else eighths
	eighths = 4 - eighths if turn & H else eighths
	eighths = -eighths if turn & V else eighths
	return posmod(eighths, 8) << 1 | bit & 1
