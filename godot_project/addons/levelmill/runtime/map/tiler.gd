extends RefCounted
## Chooses the tiles of all of a level's sheets. Python does that if it is running and the level is
## large. Otherwise GDScript does, with the same result: on a thread, or where there are none, as in
## some web exports, a chunk at a time within the frame's budget.

const _Brush := preload("../skin/brush.gd")
const _Autotiler := preload("autotiler.gd")
const _Task := preload("task.gd")

## Up to here, GDScript is done about as soon as a reply would be back.
const MOST_CELLS_FOR_GDSCRIPT := 64 * 64

## For each sheet, the fields of Python's `Drawing`: `chunks`, `missing` and `warnings`.
var drawings: Array[Dictionary] = []
## Why a sheet can't be drawn; empty if all can.
var fault := ""
var uses_a_thread := not OS.has_feature("nothreads")

var _sheets: Array[Dictionary] = []
var _brushes: Array[_Brush] = []
var _requests: Array[LevelmillRequest] = []
var _task: _Task
var _is_stopped := false
## The sheet in hand, what is drawn of it, and its next chunk.
var _drawer: _Autotiler
var _chunks := []
var _next := Vector2i.ZERO


## Each of [param sheets] has the fields of Python's `Sheet`.
func begin(sheets: Array[Dictionary], brushes: Array[_Brush]) -> void:
	_sheets = sheets
	_brushes = brushes


## Hands the work to Python, if that is worth it. [param service] is the autoload, or null.
func offer_to(service: Node, packed_skin: PackedByteArray) -> void:
	var is_running: bool = service and service.get_python_state() in ["ready", "busy"]
	for sheet in _sheets:
		if is_running and sheet.cells.size() > MOST_CELLS_FOR_GDSCRIPT:
			_requests.append(service.request("draw", {"skin": packed_skin, "sheet": sheet}))


## Returns whether all is drawn.
func advance(deadline_usec: int) -> bool:
	if _requests:
		return _take_replies()
	if not uses_a_thread:
		_work(deadline_usec)
		return drawings.size() == _sheets.size()
	if not _task:
		_task = _Task.new(_work.bind(INF))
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
	while drawings.size() < _sheets.size() and not _is_stopped:
		_draw_next_chunk(_sheets[drawings.size()])
		if Time.get_ticks_usec() >= deadline_usec:
			return


func _draw_next_chunk(sheet: Dictionary) -> void:
	if _next == Vector2i.ZERO:
		_drawer = _Autotiler.new(sheet, _brushes)
		_chunks = []
	var part := Rect2i(_next * sheet.chunk, Vector2i.ONE * sheet.chunk).intersection(_drawer.bounds)
	var data := _drawer.draw(part)
	if data:
		_chunks.append([_next.x, _next.y, data])
	_next = (
		_next + Vector2i.RIGHT if part.end.x < _drawer.bounds.end.x else Vector2i(0, _next.y + 1)
	)
	if part.end == _drawer.bounds.end:
		var missing := _drawer.gaps.get_patterns()
		drawings.append(
			{"chunks": _chunks, "missing": missing, "warnings": _drawer.gaps.get_warnings()}
		)
		fault = fault if fault else _drawer.fault
		_next = Vector2i.ZERO
