extends RefCounted
## Autotiles all of a level's skin layers. Python does that if it is running and the level is large.
## Otherwise GDScript does, with the same result: on a thread, or where there are none, as in some
## web exports, a chunk at a time within the frame's budget.

const _Brush := preload("../skin/brush.gd")
const _Autotiler := preload("autotiler.gd")
const _LayerCells := preload("layer_cells.gd")
const _ThreadTask := preload("thread_task.gd")

## Up to here, GDScript is done about as soon as a reply would be back.
const MAX_CELLS_FOR_GDSCRIPT := 64 * 64
const THIN_WALLS := (
	"Some walls are too thin for the skin's art, so they are drawn lower. Generate the level with "
	+ "skin.get_params(), which has wall_height = %d and any wall_width that the art needs."
)

## For each layer, what the protocol's call `draw` gives: `chunks`, `missing` and `warnings`.
var drawings: Array[Dictionary] = []
## Why a layer can't be drawn; empty if all can.
var fault := ""
var uses_a_thread := _ThreadTask.has_threads

var _layers: Array[Dictionary] = []
var _brushes: Array[_Brush] = []
var _requests: Array[LevelmillRequest] = []
var _task: _ThreadTask
var _is_stopped := false
var _preparing: _ThreadTask
var _is_prepared := false
var _wanted_height := 0
## Asks Python, once the layers are prepared.
var _offer: Callable
## The layer in hand, what is drawn of it, and its next chunk.
var _autotiler: _Autotiler
var _chunks := []
var _next: Vector2i


## Each of [param layers] is a `sheet` of the protocol's call `draw`, or else has a `source`
## that will give one.
func begin(layers: Array[Dictionary], brushes: Array[_Brush]) -> void:
	_layers = layers
	_brushes = brushes
	_is_prepared = not layers.any(func(each: Dictionary) -> bool: return each.has("source"))


## Hands the work to Python, if that is worth it. [param service] is the autoload, or null.
func offer_to(service: Node, packed_skin: PackedByteArray) -> void:
	if not _is_prepared:
		_offer = offer_to.bind(service, packed_skin)
		return
	# A browser's Python does one thing at a time, so the tiles would wait for the next level.
	var able := ["ready"] if OS.has_feature("web") else ["ready", "busy"]
	var is_running: bool = service and service.get_python_state() in able
	var is_large := _layers.any(
		func(layer: Dictionary) -> bool: return layer.cells.size() > MAX_CELLS_FOR_GDSCRIPT
	)
	if is_running and is_large:
		for layer in _layers:
			_requests.append(service.request("draw", {"skin": packed_skin, "sheet": layer}))


## Returns whether all is drawn.
func advance(deadline_usec: int) -> bool:
	if not (_is_prepared or _advance_preparing()) or not _advance_drawing(deadline_usec):
		return false
	if _wanted_height and drawings:
		drawings[0].warnings = Array(drawings[0].warnings) + [THIN_WALLS % _wanted_height]
	return true


## A thread then ends with the chunk in hand.
func stop() -> void:
	_is_stopped = true
	_drop_requests()


func is_working() -> bool:
	return (_task and not _task.is_done()) or (_preparing and not _preparing.is_done())


func join() -> void:
	_is_stopped = true
	if _task:
		_task.join()
	if _preparing:
		_preparing.join()


func _advance_preparing() -> bool:
	if not uses_a_thread:
		_prepare()
	elif not _preparing:
		_preparing = _ThreadTask.new(_prepare)
	_is_prepared = not _preparing or _preparing.is_done()
	if _is_prepared and _offer:
		_offer.call()
	return _is_prepared


func _prepare() -> void:
	for index in _layers.size():
		var source: _LayerCells = _layers[index].get("source")
		if source:
			_layers[index] = source.describe()
			_wanted_height = maxi(_wanted_height, source.wanted_height)


func _advance_drawing(deadline_usec: int) -> bool:
	if _requests:
		return _take_replies()
	if not uses_a_thread:
		_work(deadline_usec)
		return drawings.size() == _layers.size()
	if not _task:
		_task = _ThreadTask.new(_work.bind(INF))
	return _task.is_done()


## Whatever made Python fail, GDScript takes over, and names the fault if it is the skin's.
func _take_replies() -> bool:
	if _requests.any(func(each: LevelmillRequest) -> bool: return each.error != null):
		_drop_requests()
	elif _requests.all(func(each: LevelmillRequest) -> bool: return each.is_done):
		drawings.assign(_requests.map(func(each: LevelmillRequest) -> Variant: return each.result))
		return true
	return false


func _drop_requests() -> void:
	for request in _requests:
		request.cancel()
	_requests.clear()


func _work(deadline_usec: float) -> void:
	while drawings.size() < _layers.size() and not _is_stopped:
		_draw_next_chunk(_layers[drawings.size()])
		if Time.get_ticks_usec() >= deadline_usec:
			return


func _draw_next_chunk(layer: Dictionary) -> void:
	var corner: Vector2i = (
		layer.clip.position if layer.has("clip") else layer.get("origin", Vector2i.ZERO)
	)
	var first := Vector2i((Vector2(corner) / layer.chunk).floor())
	if not _autotiler:
		_autotiler = _Autotiler.new(layer, _brushes)
		_next = first
		_chunks = []
	var part := Rect2i(_next * layer.chunk, Vector2i.ONE * layer.chunk).intersection(
		_autotiler.bounds
	)
	var data := _autotiler.draw(part)
	if data:
		_chunks.append([_next.x, _next.y, data])
	_next = (
		_next + Vector2i.RIGHT
		if part.end.x < _autotiler.bounds.end.x
		else Vector2i(first.x, _next.y + 1)
	)
	if part.end == _autotiler.bounds.end:
		var missing := _autotiler.missing_tiles.get_patterns()
		drawings.append(
			{
				"chunks": _chunks,
				"missing": missing,
				"warnings": _autotiler.missing_tiles.get_warnings()
			}
		)
		fault = fault if fault else _autotiler.fault
		_autotiler = null
