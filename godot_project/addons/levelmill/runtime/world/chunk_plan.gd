extends RefCounted
## Which chunks to show, load and keep, from where the foci are and where they are heading.
## It serves worlds and large levels alike.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _ChunkGrid := preload("chunk_grid.gd")

## Chunks are shown where a focus will be in this time, and asked for twice as far ahead.
const SECONDS_AHEAD := 1.0
const MAX_CELLS_AHEAD := 48.0
## A step longer than this is a jump, which says nothing of the way ahead.
const MAX_STEP := 16
## How far a focus may turn back before anything is freed.
const SLACK := 12
## The cells that are shown beyond the screen's edge, and at least each way from a focus.
const OFF_SCREEN := 8
const MIN_REACH := 24

## Those that a focus can see.
var needed: Array[Vector2i] = []
## These two have the nearest first.
var to_show: Array[Vector2i] = []
var to_load: Array[Vector2i] = []

var _grid: _ChunkGrid
var _cells: Array[Vector2i] = []
## In cells a second.
var _velocities: Array[Vector2] = []
## For each focus, rectangles of chunks: needed, shown, loaded, and then kept shown.
var _rects: Array[Array] = [[], [], [], []]


func _init(grid: _ChunkGrid) -> void:
	_grid = grid


## The cells on the screen. [param grid] is from cells to the pixels of [param node].
static func find_screen(node: CanvasItem, grid: Transform2D) -> Rect2:
	var to_screen := node.get_global_transform_with_canvas() * grid
	return (
		to_screen.affine_inverse() * node.get_viewport_rect()
		if to_screen.determinant()
		else Rect2()
	)


## How many cells each way from a focus fill a screen of this size.
static func reach_for(screen: Vector2, max_reach: int) -> Vector2i:
	return Vector2i((screen / 2 + Vector2.ONE * OFF_SCREEN).clampf(MIN_REACH, max_reach).ceil())


## [param reach] is how many cells each focus sees each way.
func update(cells: Array[Vector2i], reach: Vector2i, delta: float) -> void:
	if cells.size() != _cells.size():
		_cells = cells
		_velocities.resize(cells.size())
		_velocities.fill(Vector2.ZERO)
	var rects: Array[Array] = [[], [], [], []]
	for index in cells.size():
		var step := Vector2(cells[index] - _cells[index])
		var velocity := _velocities[index].lerp(step / maxf(delta, 0.0001), minf(2 * delta, 1))
		_velocities[index] = velocity if step.length() <= MAX_STEP else Vector2.ZERO
		var lead := Vector2i((_velocities[index] * SECONDS_AHEAD).limit_length(MAX_CELLS_AHEAD))
		var seen := Rect2i(cells[index] - reach, 2 * reach + Vector2i.ONE)
		var soon := seen.merge(Rect2i(seen.position + lead, seen.size))
		var later := seen.merge(Rect2i(seen.position + 2 * lead, seen.size))
		rects[0].append(_grid.chunks_under(seen))
		rects[1].append(_grid.chunks_under(soon))
		rects[2].append(_grid.chunks_under(later).grow(1))
		rects[3].append(_grid.chunks_under(later.grow(SLACK)))
	_cells = cells
	if rects != _rects:
		_rects = rects
		needed = _list(rects[0])
		to_show = _list(rects[1])
		to_load = _list(rects[2])


## For each focus, the chunks that it will soon see.
func get_shown_rects() -> Array:
	return _rects[1]


func keeps_shown(chunk: Vector2i) -> bool:
	return _rects[3].any(func(rect: Rect2i) -> bool: return rect.has_point(chunk))


## A shown chunk's neighbours stay.
func keeps_loaded(chunk: Vector2i) -> bool:
	return _rects[3].any(func(rect: Rect2i) -> bool: return rect.grow(1).has_point(chunk))


func _list(rects: Array) -> Array[Vector2i]:
	var ranked: Array[Vector3i] = []
	for index in rects.size():
		var center := _grid.chunk_of(_cells[index])
		for chunk in _CellGeometry.cells_in(rects[index]):
			ranked.append(Vector3i(chunk.distance_squared_to(center), chunk.x, chunk.y))
	ranked.sort()
	var chunks: Dictionary[Vector2i, bool] = {}
	for each in ranked:
		chunks[Vector2i(each.y, each.z)] = true
	return chunks.keys()
