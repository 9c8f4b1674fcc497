extends RefCounted
## Tracks the open requests, and sends each to Python or to the game's packs, as the project
## settings say.

const _Client := preload("bridge/client.gd")
const _Mailbox := preload("bridge/mailbox.gd")
const _PackLibrary := preload("packs/pack_library.gd")
const _PendingRequest := preload("bridge/pending_request.gd")
const _Settings := preload("settings.gd")
const _ThreadTask := preload("map/thread_task.gd")

const BLOCKING_POLL_USEC := 500

var _client: _Client
var _packs: _PackLibrary
var _last_id := 0
var _open: Dictionary[int, _RoutedRequest] = {}
## Kept apart, since freeing one on a thread would race with the main thread over its signals.
var _requests: Dictionary[int, LevelmillRequest] = {}
var _pack_tasks: Dictionary[int, _ThreadTask] = {}


class _RoutedRequest:
	extends _PendingRequest
	var may_use_packs := false
	var is_with_python := false
	var counts_as_busy := false
	## Why Python did not answer. With no packs either, this is the error.
	var python_error: LevelmillError
	## Whether it gives a parameter that is newer than a pack.
	var has_new_parameter := false
	## The request that asks Python for those parameters' defaults, or 0.
	var describe_id := 0


func _init(client: _Client) -> void:
	_client = client
	_client.progressed.connect(_on_progressed)
	_client.answered.connect(_on_python_answered)


func _notification(what: int) -> void:
	for id: int in _pack_tasks if what == NOTIFICATION_PREDELETE else {}:
		_pack_tasks[id].join()


func send(call_name: String, args := {}, build := Callable()) -> LevelmillRequest:
	var pack_use := _Settings.read_pack_use() if call_name in _PackLibrary.CALLS else "never"
	return _send(call_name, args, build, pack_use)


## Holds up the main thread until the request is done. The connection's time limits bound that.
func block_on(request: LevelmillRequest) -> Variant:
	while not request.is_done:
		var pending := _open[_requests.find_key(request)]
		OS.delay_usec(BLOCKING_POLL_USEC)
		_client.poll()
		_Mailbox.deliver_for([pending.id, pending.describe_id])
	return request.result


## The seeds that the packs have, or none if Python would be asked, which has them all.
func find_seeds(recipe: String, params: Dictionary) -> Array:
	var pack_use := _Settings.read_pack_use()
	if pack_use not in ["always", "never"]:
		var ping := send("ping")
		await ping.wait()
		pack_use = "always" if _lacks_python(ping.error) else "never"
	if pack_use == "never":
		return []
	var args := {"recipe": recipe, "params": params}
	return (await _send("seeds", args, Callable(), "always").wait()).get("seeds", [])


## Cancels every open request, ends Python, and has the packs read afresh.
func stop() -> void:
	for pending: _RoutedRequest in _open.values():
		if pending.is_with_python:
			_abandon(pending, "Python was stopped.")
		else:
			_cancel(pending.id)
	for task: _ThreadTask in _pack_tasks.values():
		task.join()
	_packs = null
	_client.stop()


func _send(
	call_name: String, args: Dictionary, build: Callable, pack_use: String
) -> LevelmillRequest:
	_last_id += 1
	var pending := _RoutedRequest.new()
	pending.id = _last_id
	pending.call_name = call_name
	# A copy, since the caller may change its dictionary while a thread reads it.
	pending.args = args.duplicate(true)
	pending.build = build
	pending.may_use_packs = pack_use != "never"
	var request := LevelmillRequest.new()
	request.cancel_asked.connect(_cancel.bind(pending.id))
	_open[pending.id] = pending
	_requests[pending.id] = request
	if pack_use == "always":
		_ask_packs(pending)
	else:
		pending.is_with_python = true
		pending.counts_as_busy = call_name not in _Client.BRIEF_CALLS
		_client.send(pending)
		_client.busy_count += int(pending.counts_as_busy)
	return request


func _ask_packs(pending: _RoutedRequest) -> void:
	var paths: PackedStringArray = _Settings.read(_Settings.PACK_PATHS)
	if not _packs or _packs.paths != paths:
		_packs = _PackLibrary.new(paths.duplicate())
	pending.is_with_python = false
	_pack_tasks[pending.id] = _ThreadTask.new(_read_packs.bind(pending, _packs))


## Runs on a thread.
func _read_packs(pending: _RoutedRequest, packs: _PackLibrary) -> void:
	var result: Variant = null
	var error: LevelmillError
	if not pending.is_cancelled:
		var args := pending.args
		var reply := packs.answer(pending.call_name, args)
		error = reply.error
		if (error or pending.call_name == "seeds") and args.get("params") is Dictionary:
			var recipe := str(args.get("recipe"))
			pending.has_new_parameter = packs.lacks_a_parameter(recipe, args.params)
		if pending.python_error and packs.is_empty():
			error = pending.python_error
		elif pending.python_error and error and error.code == _PackLibrary.NOT_PACKED:
			error.message += "\nPython can't make it either. " + pending.python_error.message
		result = pending.result_of({} if error else reply.wire, error)
	_Mailbox.post(_on_packs_answered.bind(pending.id, result, error), pending.id)


## False once it is cancelled, so that an answer that was on its way is dropped.
func _is_wanted(id: int) -> bool:
	return _open.has(id) and not _open[id].is_cancelled


func _cancel(id: int) -> void:
	if _is_wanted(id):
		_abandon(_open[id], "The request was cancelled.")
		if _open[id].is_with_python:
			send("cancel", {"request": id})


func _abandon(pending: _RoutedRequest, message: String) -> void:
	if not pending.is_cancelled:
		pending.is_cancelled = true
		var error := LevelmillError.new(LevelmillError.CANCELLED, message)
		_Mailbox.post(_finish.bind(pending.id, pending.result_of({}, error), error), pending.id)


func _on_progressed(id: int, stage: String, done: float) -> void:
	if _is_wanted(id):
		_requests[id].progress.emit(stage, done)


func _on_python_answered(id: int, result: Variant, error: LevelmillError) -> void:
	if not _is_wanted(id):
		return
	if _open[id].may_use_packs and _lacks_python(error):
		_open[id].python_error = error
		_ask_packs(_open[id])
	else:
		_finish(id, result, error)


func _on_packs_answered(id: int, result: Variant, error: LevelmillError) -> void:
	_pack_tasks[id].join()
	_pack_tasks.erase(id)
	if not _is_wanted(id):
		return
	var pending := _open[id]
	if pending.has_new_parameter and not (pending.python_error or pending.describe_id):
		_describe_and_retry(pending)
	else:
		_finish(id, result, error)


## Python, where there is one, knows the defaults of the parameters that a pack has never seen.
func _describe_and_retry(pending: _RoutedRequest) -> void:
	var recipe := str(pending.args.get("recipe"))
	var request := _send("describe", {"recipe": recipe}, Callable(), "never")
	pending.describe_id = _requests.find_key(request)
	var described: Dictionary = await request.wait()
	if not pending.is_cancelled:
		_packs.add_parameters(recipe, described.get("parameters", []))
		_ask_packs(pending)


func _finish(id: int, result: Variant, error: LevelmillError) -> void:
	var request := _requests[id]
	var was_busy := _open[id].counts_as_busy
	_open.erase(id)
	_requests.erase(id)
	request.result = result
	request.error = error
	request.is_done = true
	_client.busy_count -= int(was_busy)
	request.finished.emit()


static func _lacks_python(error: LevelmillError) -> bool:
	return error != null and error.code == "no_python"
