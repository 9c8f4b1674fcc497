extends RefCounted
## One look's autotile rules: the tables that choose its tile by a cell's neighbours. The ring is
## those eight neighbours, clockwise from the east, and a bit is one of Godot's peering bits.

## A wrong side shows more than a wrong corner.
const SIDE_COST := 8
const CORNER_COST := 3
const ROLLS := 1 << 16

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


func has_tiles() -> bool:
	return not _patterns.is_empty()


## As in Godot, a tile of probability 0 is used only where no other has its pattern.
func add_pattern(shown: PackedInt32Array, penalty: int, ids: Array, weights: Array) -> void:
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
		pattern.tiles.append_array([id.x & 0xFFFF | id.y << 16, id.z | id.w << 16, threshold])
	_patterns.append(pattern)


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


## Halves go to the even number, as in Python.
static func _rounded(number: float) -> int:
	return 2 * roundi(number / 2) if number - floorf(number) == 0.5 else roundi(number)
