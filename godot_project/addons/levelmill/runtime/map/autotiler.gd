extends RefCounted
## Chooses each cell's tile by its neighbours, and packs a layer's as tile_map_data. It touches no
## node, so it may run on a thread. Python's `autotile.py` gives the same bytes, faster.

const _Brush := preload("../skin/brush.gd")
const _MissingTiles := preload("missing_tiles.gd")

## The index in a 3x3 window, counted down its columns, of each neighbour in the ring.
const RING_IN_WINDOW: PackedInt32Array = [7, 8, 5, 2, 1, 0, 3, 6]
## On a dual grid, the same for the level cell under each of a tile's corners.
const CORNERS_IN_WINDOW: PackedInt32Array = [4, 4, 4, 1, 4, 0, 4, 3]

## Why the layer can't be drawn; empty if it can.
var fault := ""
var missing_tiles := _MissingTiles.new()
## The tiles that it draws: one more each way than the level has cells, on a dual grid.
var bounds: Rect2i

var _origin: Vector2i
var _size: Vector2i
var _cells: PackedByteArray
## The brush of each index in the legend.
var _numbers: PackedInt32Array
var _brushes: Array[_Brush]
var _dual_grid: bool
var _context: Array
var _composes: bool
var _salt: int
## Where a chunk lies in its world, so that chunks don't all roll the same variants.
var _world_origin: Vector2i
## What lies beyond the level next to each index in the legend: the same, or nothing.
var _beyond := PackedByteArray()
## By a window's middle column and then its other two: an index in [member missing_tiles] or -1,
## and then a pattern's tiles.
var _choices: Dictionary[int, Dictionary] = {}
var _choice_of_key: Dictionary[PackedInt32Array, PackedInt32Array] = {}


## [param layer] is a `sheet` of the protocol's call `draw`.
func _init(layer: Dictionary, brushes: Array[_Brush]) -> void:
	_origin = layer.get("origin", Vector2i.ZERO)
	_size = layer.size
	_cells = layer.cells
	_numbers = layer.brushes
	_dual_grid = layer.dual_grid
	_context = Array(layer.get("context", []))
	_composes = layer.get("composes", false) and not _dual_grid
	_salt = _Brush.salt_of(layer.seed)
	_brushes = brushes
	bounds = Rect2i(_origin, _size + Vector2i.ONE * int(_dual_grid))
	bounds = bounds.intersection(layer.clip) if layer.has("clip") else bounds
	_world_origin = layer.get("world_origin", Vector2i.ZERO)
	for index in _numbers.size():
		var runs_on: bool = layer.get("endless", false) or brushes[_numbers[index]].extend_edges
		_beyond.append(index if runs_on else 0)


## The tile_map_data of this part of [member bounds]; empty if it has no tiles.
func draw(part: Rect2i) -> PackedByteArray:
	var words := PackedInt32Array()
	var local := Rect2i(part.position - _origin, part.size)
	var above := _row(local, local.position.y - 1)
	var here := _row(local, local.position.y)
	for y in range(local.position.y, local.end.y):
		var below := _row(local, y + 1)
		if _dual_grid or _numbers[0] != 0 or here.count(0) < here.size():
			_draw_row(words, Vector2i(local.position.x, y) + _origin, above, here, below)
		above = here
		here = below
	return PackedByteArray([0, 0]) + words.to_byte_array() if words else PackedByteArray()


## Every cell of a level passes through this loop, so it looks up all that it can.
func _draw_row(
	words: PackedInt32Array,
	first: Vector2i,
	above: PackedByteArray,
	here: PackedByteArray,
	below: PackedByteArray
) -> void:
	var middle := above[0] | here[0] << 8 | below[0] << 16
	var right := above[1] | here[1] << 8 | below[1] << 16
	var x := first.x - 1
	var y := first.y
	var chosen_middle := -1
	var chosen_sides := -1
	var choice := PackedInt32Array()
	for index in range(2, here.size()):
		var sides := middle
		middle = right
		right = above[index] | here[index] << 8 | below[index] << 16
		sides |= right << 24
		x += 1
		if sides != chosen_sides or middle != chosen_middle:
			chosen_sides = sides
			chosen_middle = middle
			choice = _choice_for(middle, sides)
		if choice.is_empty():
			continue
		var at := 1
		if choice[3] < _Brush.ROLLS:
			var rolled := _Brush.roll(_salt, Vector2i(x, y) + _world_origin)
			while rolled >= choice[at + 2]:
				at += 3
		if choice[at] == -1:  # a decoration that leaves this cell bare
			continue
		if choice[0] >= 0:
			missing_tiles.cells[choice[0]] += 1
		words.append(x & 0xFFFF | y << 16)
		words.append(choice[at])
		words.append(choice[at + 1])


## A row of cells, with one more at each end.
func _row(part: Rect2i, y: int) -> PackedByteArray:
	var inside := clampi(y, 0, _size.y - 1)
	var start := inside * _size.x
	var row := _cells.slice(
		start + maxi(part.position.x - 1, 0), start + mini(part.end.x + 1, _size.x)
	)
	if part.position.x == 0:
		row.insert(0, _beyond[row[0]])
	while row.size() < part.size.x + 2:
		row.append(_beyond[row[-1]])
	for index in row.size() if y != inside else 0:
		row[index] = _beyond[row[index]]
	return row


func _choice_for(middle: int, sides: int) -> PackedInt32Array:
	if not _choices.has(middle):
		_choices[middle] = {}
	var by_sides := _choices[middle]
	if not by_sides.has(sides):
		var window := PackedInt32Array()
		for column: int in [sides, middle, sides >> 24]:
			for shift: int in [0, 8, 16]:
				window.append(_numbers[column >> shift & 0xFF])
		by_sides[sides] = _choose(window)
	return by_sides[sides]


func _choose(window: PackedInt32Array) -> PackedInt32Array:
	var ring := PackedInt32Array()
	for index in CORNERS_IN_WINDOW if _dual_grid else RING_IN_WINDOW:
		ring.append(window[index])
	var number := _highest(ring) if _dual_grid else window[4]
	var brush := _brushes[number]
	if not brush.has_tiles() or number in _context:
		return PackedInt32Array()
	if _dual_grid and brush.edges.size() > 1 and brush.bits != _Brush.CORNERS:
		fault = "A dual grid needs corner terrains, and '%s' is not one." % brush.label
	var thin := brush.find_thin_pattern(ring) if _composes and brush.composes else -Vector2i.ONE
	if thin.x >= 0:
		return [-1, _Brush.COMPOSED | thin.x << 16, thin.y | number << 16, _Brush.ROLLS]
	var wanted := brush.edges_among(ring, _dual_grid)
	var key := PackedInt32Array([number]) + wanted
	if not _choice_of_key.has(key):
		var pattern := brush.nearest_pattern(wanted)
		var reported := PackedInt32Array([number]) + brush.as_reported(wanted)
		var missing := -1 if pattern.edges == wanted else missing_tiles.add(reported, brush)
		_choice_of_key[key] = PackedInt32Array([missing]) + pattern.tiles
	return _choice_of_key[key]


## On a dual grid, a tile belongs to the uppermost of the four cells that it overlaps.
func _highest(numbers: PackedInt32Array) -> int:
	var best := Vector2i(-1, 0)
	for number in numbers:
		if _brushes[number].has_tiles() and Vector2i(_brushes[number].height, number) > best:
			best = Vector2i(_brushes[number].height, number)
	return best.y
