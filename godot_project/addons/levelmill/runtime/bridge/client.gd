extends RefCounted
## The main thread's side of the bridge: the open requests and the state of Python. All that could
## make a frame wait is left to the courier's thread.

signal state_changed

const _IoThread := preload("io_thread.gd")
const _Launcher := preload("launcher.gd")
const _PendingRequest := preload("pending_request.gd")

const MSEC_BETWEEN_LOOKS := 250
## Too brief or too frequent to show as "busy".
const UNNOTICED: Array[String] = ["ping", "cancel", "stamp"]

## 0 while Python is not running.
var python_pid := 0
## "stopped", "starting", "ready", "busy" or "failed".
var state := "stopped"
## Why the state is "failed"; otherwise null. Every request fails with it until [method stop].
var failure: LevelmillError

var _courier: _IoThread
var _link_state := "stopped"
var _last_id := 0
var _last_look := 0
var _noticed := 0
var _open: Dictionary[int, _PendingRequest] = {}
## Not in the orders: freeing one on the thread would race with the main thread over its signals.
var _requests: Dictionary[int, LevelmillRequest] = {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _courier:
		_courier.stop()


func send(call_name: String, args: Dictionary, build: Callable) -> LevelmillRequest:
	_last_id += 1
	var order := _PendingRequest.new()
	order.id = _last_id
	order.call_name = call_name
	# A copy, since the caller may change its dictionary while the thread packs it.
	order.args = args.duplicate(true)
	order.build = build
	var request := LevelmillRequest.new()
	request.cancel_asked.connect(_cancel.bind(order.id))
	_open[order.id] = order
	_requests[order.id] = request
	_noticed += int(call_name not in UNNOTICED)
	if not _courier and not failure:
		_start()
	if failure:
		_fail(order, failure)
	else:
		_courier.take(order)
	_update_state()
	return request


func stop() -> void:
	if _courier:
		_courier.stop()
		_courier.link_changed.disconnect(_on_link_changed)
		_courier = null
		(Engine.get_main_loop() as SceneTree).process_frame.disconnect(_look)
	for order: _PendingRequest in _open.values():
		order.is_cancelled = true
		_fail(order, LevelmillError.new(LevelmillError.CANCELLED, "Python was stopped."))
	_on_link_changed("stopped", 0, null)


func _start() -> void:
	var launcher := _Launcher.new()
	# Settled without a thread, which the web may not have.
	failure = launcher.why_impossible()
	_link_state = "failed" if failure else "starting"
	if not failure:
		_courier = _IoThread.new(launcher)
		_courier.link_changed.connect(_on_link_changed)
		_courier.progressed.connect(_report)
		_courier.answered.connect(_finish)
		(Engine.get_main_loop() as SceneTree).process_frame.connect(_look)


## An idle courier sleeps, and would miss what Python prints, or its death.
func _look() -> void:
	# A stop in the middle of a frame still lets that frame's call through.
	if _courier and Time.get_ticks_msec() > _last_look + MSEC_BETWEEN_LOOKS:
		_last_look = Time.get_ticks_msec()
		_courier.wake()


func _cancel(id: int) -> void:
	if _open.has(id) and not _open[id].is_cancelled:
		_open[id].is_cancelled = true
		_fail(_open[id], LevelmillError.new(LevelmillError.CANCELLED, "The request was cancelled."))
		send("cancel", {"request": id}, Callable())


func _on_link_changed(link_state: String, pid: int, error: LevelmillError) -> void:
	_link_state = link_state
	python_pid = pid
	failure = error
	_update_state()


func _update_state() -> void:
	var now := "busy" if _link_state == "ready" and _noticed > 0 else _link_state
	if now != state:
		state = now
		state_changed.emit()


func _fail(order: _PendingRequest, error: LevelmillError) -> void:
	_settle.call_deferred(order.id, order.result_of({}, error), error)


func _report(id: int, stage: String, done: float) -> void:
	if _open.has(id) and not _open[id].is_cancelled:
		_requests[id].progress.emit(stage, done)


## An answer that was on its way when the request was cancelled is dropped.
func _finish(id: int, result: Variant, error: LevelmillError) -> void:
	if _open.has(id) and not _open[id].is_cancelled:
		_settle(id, result, error)


func _settle(id: int, result: Variant, error: LevelmillError) -> void:
	if not _open.has(id):
		return
	var request := _requests[id]
	_noticed -= int(_open[id].call_name not in UNNOTICED)
	_open.erase(id)
	_requests.erase(id)
	request.result = result
	request.error = error
	request.is_done = true
	_update_state()
	request.finished.emit()
