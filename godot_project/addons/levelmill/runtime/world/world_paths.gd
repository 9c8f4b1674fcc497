extends RefCounted
## A* across a world's loaded chunks, on a grid that is joined from them when it is needed.

const _ChunkStore := preload("chunk_store.gd")
const _PathGrid := preload("../map/path_grid.gd")
const _Surroundings := preload("surroundings.gd")

## The cells by which a path may stray beyond its ends, in a first search and in a second.
const DETOURS: Array[int] = [24, 160]
const MAX_CELLS := 1024 * 1024
const MAX_GRIDS := 4

var _store: _ChunkStore
## The newest last.
var _grids: Dictionary[_Surroundings, _PathGrid] = {}


func _init(store: _ChunkStore) -> void:
	_store = store
	store.arrived.connect(_forget_around.unbind(1))
	store.dropped.connect(_forget_around)
	store.cell_changed.connect(_on_cell_changed)


## Points are in cells from [param origin], since floats can't hold a far cell. The cells in
## [param shut] are the world's.
func find_path(
	origin: Vector2i, from: Vector2, to: Vector2, width: int, shut := [], detours := DETOURS
) -> PackedVector2Array:
	var first := _store.chunk_of(origin + Vector2i(from.floor()))
	var last := _store.chunk_of(origin + Vector2i(to.floor()))
	if not (_store.get_level(first) and _store.get_level(last)):
		return []
	var ends := Rect2i(first, Vector2i.ONE).merge(Rect2i(last, Vector2i.ONE))
	for detour in detours:
		var allowed := _store.chunks_under(_store.cells_of(ends).grow(detour))
		var chunks := ends
		for chunk in _store.levels:
			if allowed.has_point(chunk):
				chunks = chunks.merge(Rect2i(chunk, Vector2i.ONE))
		var cells := _store.cells_of(chunks)
		if cells.size.x * cells.size.y > MAX_CELLS:
			break
		var joined := _join(cells, width)
		var corner := Vector2(joined.origin - origin)
		var path := _search(joined, from - corner, to - corner, shut)
		if path:
			return Transform2D(0, corner) * path
	return []


func _search(joined: _Surroundings, from: Vector2, to: Vector2, shut: Array) -> PackedVector2Array:
	var goal := Vector2i(to.floor())
	if not joined.is_walkable(goal):
		goal = _PathGrid.cell_under(joined, to)
	elif not joined.is_passable(goal):
		goal = _grids[joined].find_coverable_cell(joined.find_free_cell(goal))
	var closed: Array[Vector2i] = []
	for cell: Vector2i in shut:
		closed.append(cell - joined.origin)
	return _grids[joined].find_path(from, goal, closed)


func _join(cells: Rect2i, width: int) -> _Surroundings:
	for joined in _grids:
		if joined.get_rect().encloses(cells) and _grids[joined].width == width:
			return joined
	if _grids.size() >= MAX_GRIDS:
		_grids.erase(_grids.keys()[0])
	var made := _store.join(cells, 0, false)
	made.room_at.resize(made.walkable.size())
	made.room_at.fill(-1)
	_grids[made] = _PathGrid.new(made.passable, made.size, Transform2D.IDENTITY, width)
	_grids[made].begin(made)
	return made


func _forget_around(chunk: Vector2i) -> void:
	for joined: _Surroundings in _grids.keys():
		if joined.get_rect().has_point(chunk * _store.side):
			_grids.erase(joined)


func _on_cell_changed(cell: Vector2i) -> void:
	for joined in _grids:
		if joined.get_rect().has_point(cell):
			_store.update(joined, cell)
			_grids[joined].note_change(cell - joined.origin)
