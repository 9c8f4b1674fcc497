extends RefCounted
## Autotiles all of a level's skin layers. Python does that if it is running and the level is large.
## Otherwise GDScript does, with the same result: on a thread, or where there are none, as in some
## web exports, a chunk at a time within the frame's budget.

const _Brush := preload("../skin/brush.gd")
const _Autotiler := preload("autotiler.gd")
const _ThreadTask := preload("thread_task.gd")

## Up to here, GDScript is done about as soon as a reply would be back.
const MAX_CELLS_FOR_GDSCRIPT := 64 * 64

## For each layer, what the protocol's call `draw` gives: `chunks`, `missing` and `warnings`.
var drawings: Array[Dictionary] = []
## Why a layer can't be drawn; empty if all can.
var fault := ""
var uses_a_thread := not OS.has_feature("nothreads")

var _layers: Array[Dictionary] = []
var _brushes: Array[_Brush] = []
var _requests: Array[LevelmillRequest] = []
var _task: _ThreadTask
var _is_stopped := false
## The layer in hand, what is drawn of it, and its next chunk.
var _autotiler: _Autotiler
var _chunks := []
var _next := Vector2i.ZERO


## Each of [param layers] is a `sheet` of the protocol's call `draw`.
func begin(layers: Array[Dictionary], brushes: Array[_Brush]) -> void:
	_layers = layers
	_brushes = brushes


## Hands the work to Python, if that is worth it. [param service] is the autoload, or null.
func offer_to(service: Node, packed_skin: PackedByteArray) -> void:
	var is_running: bool = service and service.get_python_state() in ["ready", "busy"]
	for layer in _layers:
		if is_running and layer.cells.size() > MAX_CELLS_FOR_GDSCRIPT:
			_requests.append(service.request("draw", {"skin": packed_skin, "sheet": layer}))


## Returns whether all is drawn.
func advance(deadline_usec: int) -> bool:
	if _requests:
		return _take_replies()
	if not uses_a_thread:
		_work(deadline_usec)
		return drawings.size() == _layers.size()
	if not _task:
		_task = _ThreadTask.new(_work.bind(INF))
	return _task.is_done()


## A thread then ends with the chunk in hand.
func stop() -> void:
	_is_stopped = true
	_drop_requests()


func is_working() -> bool:
	return _task and not _task.is_done()


func join() -> void:
	_is_stopped = true
	if _task:
		_task.join()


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
	if _next == Vector2i.ZERO:
		_autotiler = _Autotiler.new(layer, _brushes)
		_chunks = []
	var part := Rect2i(_next * layer.chunk, Vector2i.ONE * layer.chunk).intersection(
		_autotiler.bounds
	)
	var data := _autotiler.draw(part)
	if data:
		_chunks.append([_next.x, _next.y, data])
	_next = (
		_next + Vector2i.RIGHT if part.end.x < _autotiler.bounds.end.x else Vector2i(0, _next.y + 1)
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
		_next = Vector2i.ZERO
