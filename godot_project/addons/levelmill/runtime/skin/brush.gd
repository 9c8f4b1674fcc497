extends RefCounted
## One look's autotile rules: the tables that choose its tile by a cell's neighbours. The ring is
## those eight neighbours, clockwise from the east, and a bit is one of Godot's peering bits.

## A wrong side shows more than a wrong corner.
const SIDE_COST := 8
const CORNER_COST := 3
const ROLLS := 1 << 16
const CORNERS: PackedInt32Array = [1, 3, 5, 7]
## A variant that leaves its cell bare.
const NO_TILE := Vector4i(-1, -1, -1, -1)
## The source of the tiles that `tile_composer.gd` makes.
const COMPOSED := 0xFFFE

var label := ""
## On a dual grid, the higher of two brushes draws their border.
var height := 0
var extend_edges := false
## The indices in the ring that matter.
var bits := PackedInt32Array()
## The names of what it can show at a bit: lowest first, itself last.
var edges := PackedStringArray()
## For each brush, the edge that this one shows toward it.
var toward := PackedInt32Array()
## Whether it looks any different where it ends.
var has_edges := false
## Whether cells that are too thin for its tiles get composed ones.
var composes := false
## Whether its tiles go in empty cells, as Better Terrain's decorations do.
var decorates := false
## -1 for a look that is no terrain.
var terrain_set := -1

var _patterns: Array[_Pattern] = []


class _Pattern:
	## An edge for each bit; -1 for a terrain that the brush never asks for.
	var edges: PackedInt32Array
	var penalty: int
	## For each tile: the last two words of its row in tile_map_data, and the roll it stays below.
	var tiles := PackedInt32Array()


static func salt_of(level_seed: String) -> int:
	return level_seed.sha256_buffer().decode_u32(0)


## From 0 to 65535, by the seed's salt and the cell alone.
static func roll(salt: int, cell: Vector2i) -> int:
	var mixed := ((cell.x & 0xFFFF | cell.y << 16) ^ salt) & 0xFFFFFFFF
	mixed = ((mixed ^ mixed >> 15) * 0x21F0AAAD) & 0xFFFFFFFF
	return (((mixed ^ mixed >> 15) * 0x735A2D97) & 0xFFFFFFFF) >> 16


## Of a bitmask of the ring, clears each corner that lacks one of its sides.
static func as_blob(bitmask: int) -> int:
	return bitmask & (0x55 | bitmask << 1 & (bitmask >> 1 | bitmask << 7))


func has_tiles() -> bool:
	return not _patterns.is_empty()


## The edges of each pattern that it has a tile for, with no stand-in.
func get_exact_patterns() -> Array:
	var exact := _patterns.filter(func(each: _Pattern) -> bool: return each.penalty < CORNER_COST)
	return exact.map(func(each: _Pattern) -> PackedInt32Array: return each.edges)


func add_pattern(shown: PackedInt32Array, penalty: int, ids: Array, weights: Array) -> void:
	_patterns.append(make_pattern(shown, penalty, ids, weights))


## As in Godot, a tile of probability 0 is used only where no other has its pattern.
func make_pattern(shown: PackedInt32Array, penalty: int, ids: Array, weights: Array) -> _Pattern:
	var pattern := _Pattern.new()
	pattern.edges = shown
	pattern.penalty = penalty
	var totals: Dictionary[int, float] = {}
	var total := 0.0
	for index in ids.size():
		if weights[index] > 0 and weights[index] < INF:
			total += weights[index]
			totals[index] = total
	for index: int in totals if totals else {0: true}:
		var id: Vector4i = ids[index]
		var threshold := _rounded(totals[index] / total * ROLLS) if totals else ROLLS
		pattern.tiles.append_array(
			[id.x & 0xFFFF | id.y << 16, id.z & 0xFFFF | id.w << 16, threshold]
		)
	return pattern


## The edge that a cell should show at each bit. [param ring] holds its eight neighbours' brushes.
func edges_among(ring: PackedInt32Array, dual_grid: bool) -> PackedInt32Array:
	var wanted := PackedInt32Array()
	for bit in bits:
		var edge := toward[ring[bit]]
		if bit % 2 == 1 and not dual_grid:
			edge = mini(edge, mini(toward[ring[bit - 1]], toward[ring[(bit + 1) % 8]]))
		wanted.append(edge)
	return wanted


func nearest_pattern(wanted: PackedInt32Array) -> _Pattern:
	for pattern in _patterns:
		if pattern.penalty == 0 and pattern.edges == wanted:
			return pattern
	var min_cost := INF
	var nearest: _Pattern
	for pattern in _patterns:
		var cost := pattern.penalty
		for index in bits.size():
			if pattern.edges[index] != wanted[index]:
				cost += CORNER_COST if bits[index] % 2 == 1 else SIDE_COST
		if cost < min_cost:
			min_cost = cost
			nearest = pattern
	return nearest


## The pattern under which a missing tile is listed.
func as_reported(wanted: PackedInt32Array) -> PackedInt32Array:
	return wanted


## The bitmask of a cell that is one cell wide or has such a neighbour, and the edge that it shows.
## (-1, -1) for any other cell.
func find_thin_pattern(ring: PackedInt32Array) -> Vector2i:
	var own := 0
	var lowest := edges.size() - 1
	for index in ring.size():
		own |= int(toward[ring[index]] == edges.size() - 1) << index
		lowest = mini(lowest, toward[ring[index]])
	var blob := as_blob(own)
	var has_spur := own & 0x55 & ~(own >> 1 | own << 1 | own >> 7) != 0
	var is_thin := (blob & 0xAA == 0 or has_spur) and not (blob == 0 and _has_lone_tile())
	return Vector2i(blob, lowest) if is_thin else -Vector2i.ONE


## The likeliest tile of a cell that goes on toward a bitmask of the ring, and elsewhere shows
## [param edge].
func tile_for(bitmask: int, edge: int) -> Vector4i:
	var wanted := PackedInt32Array()
	for bit in bits:
		wanted.append(edges.size() - 1 if as_blob(bitmask) >> bit & 1 else edge)
	var tiles := nearest_pattern(wanted).tiles
	var best := Vector2i.ZERO
	for at in range(0, tiles.size(), 3):
		var share := tiles[at + 2] - (tiles[at - 1] if at else 0)
		best = Vector2i(share, at) if share > best.x else best
	return _id_at(tiles, best.y)


## The variants of a cell amid its own kind.
func get_plain_tiles() -> Array:
	var wanted := PackedInt32Array()
	wanted.resize(bits.size())
	wanted.fill(edges.size() - 1)
	var tiles := nearest_pattern(wanted).tiles
	return range(0, tiles.size(), 3).map(func(at: int) -> Vector4i: return _id_at(tiles, at))


## By each of its tiles, a bitmask of the ring: where the tile has this terrain.
func get_tiles() -> Dictionary[Vector4i, int]:
	var masks: Dictionary[Vector4i, int] = {}
	for pattern in _patterns:
		var mask := 0
		for index in bits.size():
			mask |= int(pattern.edges[index] == edges.size() - 1) << bits[index]
		for at in range(0, pattern.tiles.size(), 3):
			var id := _id_at(pattern.tiles, at)
			masks[id] = masks.get(id, 0) | mask
	return masks


func _has_lone_tile() -> bool:
	return _patterns.any(
		func(each: _Pattern) -> bool:
			return each.penalty == 0 and edges.size() - 1 not in each.edges
	)


static func _id_at(tiles: PackedInt32Array, at: int) -> Vector4i:
	var place := tiles[at]
	var rest := tiles[at + 1]
	return Vector4i(place & 0xFFFF, place >> 16 & 0xFFFF, rest & 0xFFFF, rest >> 16 & 0xFFFF)


## Halves go to the even number, as in Python.
static func _rounded(number: float) -> int:
	return 2 * roundi(number / 2) if number - floorf(number) == 0.5 else roundi(number)
