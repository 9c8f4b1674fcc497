extends RefCounted
## Which chunks to show, load and keep, from where the foci are and where they are heading.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _ChunkStore := preload("chunk_store.gd")

## Chunks are shown where a focus will be in this time, and asked for twice as far ahead.
const SECONDS_AHEAD := 1.0
const MAX_CELLS_AHEAD := 48.0
## A step longer than this is a jump, which says nothing of the way ahead.
const MAX_STEP := 16
## How far a focus may turn back before anything is freed.
const SLACK := 12

## Those that a focus can see.
var needed: Array[Vector2i] = []
## These two have the nearest first.
var to_show: Array[Vector2i] = []
var to_load: Array[Vector2i] = []

var _store: _ChunkStore
var _cells: Array[Vector2i] = []
## In cells a second.
var _velocities: Array[Vector2] = []
## For each focus, rectangles of chunks: needed, shown, loaded, and then kept shown.
var _rects: Array[Array] = [[], [], [], []]


func _init(store: _ChunkStore) -> void:
	_store = store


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
		rects[0].append(_store.chunks_under(seen))
		rects[1].append(_store.chunks_under(soon))
		rects[2].append(_store.chunks_under(later).grow(1))
		rects[3].append(_store.chunks_under(later.grow(SLACK)))
	_cells = cells
	if rects != _rects:
		_rects = rects
		needed = _list(rects[0])
		to_show = _list(rects[1])
		to_load = _list(rects[2])


func keeps_shown(chunk: Vector2i) -> bool:
	return _rects[3].any(func(rect: Rect2i) -> bool: return rect.has_point(chunk))


## A shown chunk's neighbours stay.
func keeps_loaded(chunk: Vector2i) -> bool:
	return _rects[3].any(func(rect: Rect2i) -> bool: return rect.grow(1).has_point(chunk))


func _list(rects: Array) -> Array[Vector2i]:
	var ranked: Array[Vector3i] = []
	for index in rects.size():
		var center := _store.chunk_of(_cells[index])
		for chunk in _CellGeometry.cells_in(rects[index]):
			ranked.append(Vector3i(chunk.distance_squared_to(center), chunk.x, chunk.y))
	ranked.sort()
	var chunks: Dictionary[Vector2i, bool] = {}
	for each in ranked:
		chunks[Vector2i(each.y, each.z)] = true
	return chunks.keys()
