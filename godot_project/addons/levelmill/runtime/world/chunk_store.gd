extends "chunk_grid.gd"
## The levels of a world's loaded chunks: it asks for them, remembers their changes and joins their
## cells. All cells here are the world's.

## With its level, which may have failed.
signal arrived(chunk: Vector2i, level: LevelmillLevel)
signal dropped(chunk: Vector2i)
signal cell_changed(cell: Vector2i)

const _CellGeometry := preload("../map/cell_geometry.gd")
const _Disguises := preload("../map/disguises.gd")
const _Surroundings := preload("surroundings.gd")

## Few, so that a turn or a request of the game's own has little to wait behind.
const MAX_REQUESTS := 4
const WRONG_SIZE := "The level is %dx%d cells. A chunk must be chunk_size, %d, each way."
const TOO_MANY_NAMES := "The world's layer '%s' is at its limit of 255 names."

## Those that failed too.
var levels: Dictionary[Vector2i, LevelmillLevel] = {}

var _ref: LevelmillLevelRef
var _memory: LevelmillMemory
var _requests: Dictionary[Vector2i, LevelmillRequest] = {}
## One legend for each layer of the whole world, so that all chunks plan their tiles alike.
var _legends: Dictionary[String, LevelmillLayer] = {}
var _layer_order: Array[String] = []
## By chunk and then by layer, the cells as indices in those legends.
var _cells: Dictionary[Vector2i, Dictionary] = {}


## With no [param memory], no change is kept.
func _init(ref: LevelmillLevelRef, memory: LevelmillMemory = null) -> void:
	super(ref.params.chunk_size)
	_ref = ref
	_memory = memory


## Null unless it has arrived whole.
func get_level(chunk: Vector2i) -> LevelmillLevel:
	return levels[chunk] if _is_whole(chunk) else null


## Takes in one reply, and asks for the first of [param wanted] that are missing. [param service]
## is the autoload. Returns whether there was a reply.
func advance(service: Node, wanted: Array[Vector2i]) -> bool:
	var has_taken := false
	for chunk: Vector2i in _requests.keys():
		var request := _requests[chunk]
		var is_cancelled := request.error and request.error.code == LevelmillError.CANCELLED
		if is_cancelled or chunk not in wanted:
			request.cancel()
			_requests.erase(chunk)
		elif request.is_done and not has_taken:
			has_taken = true
			_requests.erase(chunk)
			add(chunk, request.result)
	for chunk in wanted:
		if _requests.size() < MAX_REQUESTS and not (levels.has(chunk) or _requests.has(chunk)):
			var params := _ref.params.merged({"chunk": [chunk.x, chunk.y]}, true)
			_requests[chunk] = service.request_level(_ref.recipe, _ref.seed, params)
	return has_taken


## Call it before a game can reach the chunk's level.
func note_use(chunk: Vector2i) -> void:
	if _memory:
		_memory.note_use(levels[chunk])


func drop(chunk: Vector2i) -> void:
	if _cells.erase(chunk):
		levels[chunk].cell_changed.disconnect(_on_cell_changed)
		if _memory:
			_memory.put_away(levels[chunk])
	levels.erase(chunk)
	dropped.emit(chunk)


func close() -> void:
	for request: LevelmillRequest in _requests.values():
		request.cancel()
	_requests.clear()
	for chunk: Vector2i in levels.keys():
		drop(chunk)


## What has not arrived, or has failed, is empty and can't be walked.
func join(cells: Rect2i, margin: int, with_layers := true) -> _Surroundings:
	var joined := _Surroundings.new(cells, margin)
	var chunks := _CellGeometry.cells_in(chunks_under(joined.get_rect())).filter(_is_whole)
	joined.seed = _ref.seed
	for grid: String in ["walkable", "passable"]:
		var parts: Dictionary[Vector2i, PackedByteArray] = {}
		for chunk: Vector2i in chunks:
			parts[chunk * side] = levels[chunk].get(grid)
		joined.set(grid, joined.join(parts, side))
	for layer: String in _layer_order if with_layers else []:
		var parts: Dictionary[Vector2i, PackedByteArray] = {}
		for chunk: Vector2i in chunks:
			if _cells[chunk].has(layer):
				parts[chunk * side] = _cells[chunk][layer]
		joined.layers[layer] = LevelmillLayer.new()
		joined.layers[layer].legend = _legends[layer].legend.duplicate()
		joined.layers[layer].cells = joined.join(parts, side)
	return joined


## Brings one cell of what [method join] gave up to date.
func update(joined: _Surroundings, cell: Vector2i) -> void:
	var chunk := chunk_of(cell)
	var from := to_local(cell).y * side + to_local(cell).x
	var at := cell - joined.get_rect().position
	var index := at.y * joined.size.x + at.x
	joined.walkable[index] = levels[chunk].walkable[from]
	joined.passable[index] = levels[chunk].passable[from]
	for layer: String in joined.layers:
		if _cells[chunk].has(layer):
			joined.layers[layer].legend = _legends[layer].legend.duplicate()
			joined.layers[layer].cells[index] = _cells[chunk][layer][from]


func add(chunk: Vector2i, level: LevelmillLevel) -> void:
	if not level.error and level.size != Vector2i(side, side):
		level.error = LevelmillError.new("recipe", WRONG_SIZE % [level.size.x, level.size.y, side])
	if _memory and not level.error:
		if "chunk" not in level.keyed_by:  # or equal chunks would share their changes
			level.keyed_by.append("chunk")
		level.error = _memory.track_sparsely(level)
	if not level.error:
		var error := _read_cells(chunk, level)
		if error and _memory:
			_memory.put_away(level)
		level.error = error
	levels[chunk] = level
	arrived.emit(chunk, level)


func _is_whole(chunk: Vector2i) -> bool:
	return _cells.has(chunk)


func _read_cells(chunk: Vector2i, level: LevelmillLevel) -> LevelmillError:
	var by_layer := {}
	var place := 0
	for layer in level.layers:
		if not _legends.has(layer):
			_legends[layer] = LevelmillLayer.new()
			_layer_order.insert(place, layer)
		place = _layer_order.find(layer) + 1
		var indices := Array(level.layers[layer].legend).map(_legends[layer].find_or_add)
		if -1 in indices:
			return LevelmillError.new("recipe", TOO_MANY_NAMES % layer)
		by_layer[layer] = PackedByteArray(Array(level.layers[layer].cells).map(indices.get))
	_cells[chunk] = by_layer
	level.cell_changed.connect(_on_cell_changed.bind(chunk))
	return null


func _on_cell_changed(local: Vector2i, chunk: Vector2i) -> void:
	note_use(chunk)
	var level := levels[chunk]
	var index := local.y * side + local.x
	for layer: String in _cells[chunk]:
		var cell_name := level.layers[layer].legend[_Disguises.get_cells(level, layer)[index]]
		var entry := _legends[layer].find_or_add(cell_name)
		if entry < 0:
			push_error(TOO_MANY_NAMES % layer)
		_cells[chunk][layer][index] = maxi(entry, 0)
	cell_changed.emit(chunk * side + local)
