extends RefCounted
## Tracks the open requests, and sends each to Python or to the game's packs, as the project
## settings say.

const _Client := preload("bridge/client.gd")
const _Mailbox := preload("bridge/mailbox.gd")
const _PackLibrary := preload("packs/pack_library.gd")
const _PendingRequest := preload("bridge/pending_request.gd")
const _Settings := preload("settings.gd")
const _Steps := preload("steps.gd")
const _ThreadTask := preload("map/thread_task.gd")

const BLOCKING_POLL_USEC := 500

var _client: _Client
## Takes over a browser's requests when the game blocks on them.
var _page_client := _Client.new()
## By the paths that they were found in.
var _libraries: Dictionary[PackedStringArray, _PackLibrary] = {}
var _last_id := 0
var _open: Dictionary[int, _RoutedRequest] = {}
## Kept apart, since freeing one on a thread would race with the main thread over its signals.
var _requests: Dictionary[int, LevelmillRequest] = {}
var _pack_tasks: Dictionary[int, _ThreadTask] = {}


class _RoutedRequest:
	extends _PendingRequest
	var may_use_packs := false
	## Whether the packs have it first, because Python is still starting.
	var is_early := false
	## Null while the packs have it.
	var client: _Client
	var counts_as_busy := false
	## Why Python did not answer. With no packs either, this is the error.
	var python_error: LevelmillError
	## Whether it gives a parameter that is newer than a pack.
	var has_new_parameter := false
	## The request that asks Python for those parameters' defaults, or 0.
	var describe_id := 0

	func copy() -> _RoutedRequest:
		var same := _RoutedRequest.new()
		for property in get_property_list():
			if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
				same.set(property.name, get(property.name))
		return same


func _init(client: _Client) -> void:
	_client = client
	_page_client.is_on_page = true
	for each: _Client in [_client, _page_client]:
		each.progressed.connect(_on_progressed)
		each.answered.connect(_on_python_answered.bind(each.is_on_page))


func _notification(what: int) -> void:
	for id: int in _pack_tasks if what == NOTIFICATION_PREDELETE else {}:
		_pack_tasks[id].join()


func send(
	call_name: String, args := {}, build := Callable(), builds_in_steps := false
) -> LevelmillRequest:
	var pack_use := _Settings.read_pack_use() if call_name in _PackLibrary.CALLS else "never"
	return _send(call_name, args, pack_use, build, builds_in_steps)


## Holds up the main thread until the request is done. The connection's time limits bound that.
func block_on(request: LevelmillRequest) -> Variant:
	while not request.is_done:
		var pending := _open[_requests.find_key(request)]
		if _pack_tasks.has(pending.id):
			_pack_tasks[pending.id].join()
		if _client.is_in_browser:
			_move_to_page(pending.id)
			_move_to_page(pending.describe_id)
			_page_client.poll(true)
		else:
			OS.delay_usec(BLOCKING_POLL_USEC)
			_client.poll(true)
		_Mailbox.deliver_for([pending.id, pending.describe_id])
	return request.result


## The seeds that the packs have, or none if Python would be asked, which has them all.
func find_seeds(recipe: String, params: Dictionary) -> Array:
	var pack_use := _Settings.read_pack_use()
	var is_fallback := pack_use not in ["always", "never"]
	if is_fallback and _client.is_in_browser:
		pack_use = "never" if _client.is_up() else "always"
	elif is_fallback:
		var ping := send("ping")
		await ping.wait()
		pack_use = "always" if _lacks_python(ping.error) else "never"
	if pack_use == "never":
		return []
	var args := {"recipe": recipe, "params": params}
	return (await _send("seeds", args, "always").wait()).get("seeds", [])


## Cancels every open request, ends Python, and has the packs read afresh.
func stop() -> void:
	for pending: _RoutedRequest in _open.values():
		if pending.client:
			_abandon(pending, "Python was stopped.")
		else:
			_cancel(pending.id)
	for task: _ThreadTask in _pack_tasks.values():
		task.join()
	_libraries.clear()
	_page_client.stop()
	_client.stop()


func _send(
	call_name: String, args: Dictionary, pack_use: String, build := Callable(), in_steps := false
) -> LevelmillRequest:
	_last_id += 1
	var pending := _RoutedRequest.new()
	pending.id = _last_id
	pending.call_name = call_name
	# A copy, since the caller may change its dictionary while a thread reads it.
	pending.args = args.duplicate(true)
	pending.build = build
	pending.builds_in_steps = in_steps
	pending.may_use_packs = pack_use != "never"
	var request := LevelmillRequest.new()
	request.cancel_asked.connect(_cancel.bind(pending.id))
	_open[pending.id] = pending
	_requests[pending.id] = request
	if pack_use == "always":
		_ask_packs(pending)
	# The packs' list of recipes may be shorter than Python's.
	elif pending.may_use_packs and call_name != "list" and _is_python_far_off():
		pending.is_early = true
		_ask_packs(pending)
		if _client.state != "starting":
			send("ping")
	else:
		_ask_python(pending)
	return request


func _is_python_far_off() -> bool:
	return _client.is_in_browser and not _client.is_up()


func _ask_python(pending: _RoutedRequest) -> void:
	pending.client = _client
	pending.counts_as_busy = pending.call_name not in _Client.BRIEF_CALLS
	_client.send(pending)
	_client.busy_count += int(pending.counts_as_busy)


## The Worker keeps the original, as a cancelled request.
func _move_to_page(id: int) -> void:
	if _is_wanted(id) and _open[id].client == _client:
		var original := _open[id]
		_open[id] = original.copy()
		_open[id].client = _page_client
		original.is_cancelled = true
		_page_client.send(_open[id])


## Only the packs that were exported with Python are sure to give what it would.
func _get_packs(exported_only := false) -> _PackLibrary:
	var paths := PackedStringArray()
	for path: String in _Settings.read(_Settings.PACK_PATHS):
		if path.begins_with("res://") or not exported_only:
			paths.append(path)
	if not _libraries.has(paths):
		_libraries[paths] = _PackLibrary.new(paths)
	return _libraries[paths]


func _ask_packs(pending: _RoutedRequest) -> void:
	pending.client = null
	var read := _read_packs.bind(pending, _get_packs(pending.is_early))
	_pack_tasks[pending.id] = _ThreadTask.new(read, true)


## Runs on a thread, as does [method _answer_from].
func _read_packs(steps: _Steps, pending: _RoutedRequest, packs: _PackLibrary) -> void:
	var is_wanted := not pending.is_cancelled
	var reply := packs.answer(pending.call_name, pending.args, steps) if is_wanted else null
	steps.add(_answer_from.bind(reply, steps, pending, packs))


func _answer_from(
	reply: _PackLibrary._Decoded, steps: _Steps, pending: _RoutedRequest, packs: _PackLibrary
) -> void:
	var result: Variant = null
	var error: LevelmillError
	if reply:
		var args := pending.args
		error = reply.error
		if (error or pending.call_name == "seeds") and args.get("params") is Dictionary:
			var recipe := str(args.get("recipe"))
			pending.has_new_parameter = packs.lacks_a_parameter(recipe, args.params)
		if pending.python_error and packs.is_empty():
			error = pending.python_error
		elif pending.python_error and error and error.code == _PackLibrary.NOT_PACKED:
			error.message += "\nPython can't make it either. " + pending.python_error.message
		result = pending.result_of({} if error else reply.wire, error, steps)
	steps.add(_Mailbox.post.bind(_on_packs_answered.bind(pending.id, result, error), pending.id))


## False once it is cancelled, so that an answer that was on its way is dropped.
func _is_wanted(id: int) -> bool:
	return _open.has(id) and not _open[id].is_cancelled


func _cancel(id: int) -> void:
	if _is_wanted(id):
		_abandon(_open[id], "The request was cancelled.")
		if _open[id].client == _client:
			send("cancel", {"request": id})


func _abandon(pending: _RoutedRequest, message: String) -> void:
	if not pending.is_cancelled:
		pending.is_cancelled = true
		var error := LevelmillError.new(LevelmillError.CANCELLED, message)
		_Mailbox.post(_finish.bind(pending.id, pending.result_of({}, error), error), pending.id)


func _on_progressed(id: int, stage: String, done: float) -> void:
	if _is_wanted(id):
		_requests[id].progress.emit(stage, done)


func _on_python_answered(id: int, result: Variant, error: LevelmillError, by_page: bool) -> void:
	if not (_is_wanted(id) and _open[id].client == (_page_client if by_page else _client)):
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
	if pending.is_early and error:
		pending.is_early = false
		_ask_python(pending)
	elif pending.has_new_parameter and not (pending.python_error or pending.describe_id):
		_describe_and_retry(pending)
	else:
		_finish(id, result, error)


## Python, where there is one, knows the defaults of the parameters that a pack has never seen.
func _describe_and_retry(pending: _RoutedRequest) -> void:
	var recipe := str(pending.args.get("recipe"))
	var request := _send("describe", {"recipe": recipe}, "never")
	pending.describe_id = _requests.find_key(request)
	var described: Dictionary = await request.wait()
	if not pending.is_cancelled:
		_get_packs().add_parameters(recipe, described.get("parameters", []))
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
