extends RefCounted
## Sends each request to Python or to the game's packs, as the project settings say.

const _Client := preload("bridge/client.gd")
const _PendingRequest := preload("bridge/pending_request.gd")
const _Settings := preload("settings.gd")
const _PackLibrary := preload("packs/pack_library.gd")
const _ThreadTask := preload("map/thread_task.gd")

var _client: _Client
var _shelf: _PackLibrary
var _last_id := 0
var _open: Dictionary[int, _Errand] = {}
## Apart from the errands, which a thread may be the last to hold.
var _requests: Dictionary[int, LevelmillRequest] = {}
var _to_python: Dictionary[int, LevelmillRequest] = {}
var _to_packs: Dictionary[int, _ThreadTask] = {}


class _Errand:
	extends _PendingRequest
	## Why Python did not answer. With no packs either, this is the error.
	var lack_of_python: LevelmillError
	## Whether it gives a parameter that is newer than a pack.
	var is_newer := false
	var is_described := false


func _init(client: _Client) -> void:
	_client = client


func _notification(what: int) -> void:
	for id: int in _to_packs if what == NOTIFICATION_PREDELETE else {}:
		_to_packs[id].join()


func send(call_name: String, args: Dictionary, build: Callable) -> LevelmillRequest:
	var use := _Settings.read_pack_use()
	if use == "never" or call_name not in _PackLibrary.CALLS:
		return _client.send(call_name, args, build)
	var errand := _begin(call_name, args, build)
	if use == "always":
		_ask_packs(errand)
	else:
		_to_python[errand.id] = _client.send(call_name, args, build)
		_to_python[errand.id].progress.connect(_on_progress.bind(errand.id))
		_to_python[errand.id].finished.connect(_on_python_finished.bind(errand.id))
	return _requests[errand.id]


## The seeds that the packs have, or none if Python would be asked, which has them all.
func find_seeds(recipe: String, params: Dictionary) -> Array:
	var use := _Settings.read_pack_use()
	if use not in ["always", "never"]:
		var ping := _client.send("ping", {}, Callable())
		await ping.wait()
		use = "always" if _lacks_python(ping) else "never"
	if use == "never":
		return []
	var errand := _begin("seeds", {"recipe": recipe, "params": params}, Callable())
	_ask_packs(errand)
	return (await _requests[errand.id].wait()).get("seeds", [])


## Cancels what the packs were asked, and has them read afresh.
func stop() -> void:
	for id: int in _open.keys():
		if not _to_python.has(id):
			_cancel(id)
	for task: _ThreadTask in _to_packs.values():
		task.join()
	_shelf = null


func _begin(call_name: String, args: Dictionary, build: Callable) -> _Errand:
	_last_id += 1
	var errand := _Errand.new()
	errand.id = _last_id
	errand.call_name = call_name
	errand.args = args.duplicate(true)
	errand.build = build
	_open[errand.id] = errand
	_requests[errand.id] = LevelmillRequest.new()
	_requests[errand.id].cancel_asked.connect(_cancel.bind(errand.id))
	return errand


func _ask_packs(errand: _Errand) -> void:
	var paths: PackedStringArray = _Settings.read(_Settings.PACK_PATHS)
	if not _shelf or _shelf.paths != paths:
		_shelf = _PackLibrary.new(paths.duplicate())
	_to_packs[errand.id] = _ThreadTask.new(_read_packs.bind(errand, _shelf))


## Runs on a thread.
func _read_packs(errand: _Errand, shelf: _PackLibrary) -> void:
	var result: Variant = null
	var error: LevelmillError
	if not errand.is_cancelled:
		var reply := shelf.answer(errand.call_name, errand.args)
		error = reply.error
		if (error or errand.call_name == "seeds") and errand.args.get("params") is Dictionary:
			errand.is_newer = shelf.lacks_a_parameter(
				str(errand.args.get("recipe")), errand.args.params
			)
		if errand.lack_of_python and shelf.is_empty():
			error = errand.lack_of_python
		elif errand.lack_of_python and error and error.code == _PackLibrary.NOT_PACKED:
			error.message += "\nPython can't make it either. " + errand.lack_of_python.message
		result = errand.result_of({} if error else reply.wire, error)
	_on_packs_finished.call_deferred(errand.id, result, error)


func _cancel(id: int) -> void:
	if not _open.has(id) or _open[id].is_cancelled:
		return
	_open[id].is_cancelled = true
	if _to_python.has(id):
		_to_python[id].cancel()
	var error := LevelmillError.new(LevelmillError.CANCELLED, "The request was cancelled.")
	_settle.call_deferred(id, _open[id].result_of({}, error), error)


func _on_progress(stage: String, done: float, id: int) -> void:
	if _open.has(id):
		_requests[id].progress.emit(stage, done)


func _on_python_finished(id: int) -> void:
	var answered := _to_python[id]
	_to_python.erase(id)
	if not _open.has(id) or _open[id].is_cancelled:
		return
	if _lacks_python(answered):
		_open[id].lack_of_python = answered.error
		_ask_packs(_open[id])
	else:
		_settle(id, answered.result, answered.error)


func _on_packs_finished(id: int, result: Variant, error: LevelmillError) -> void:
	_to_packs[id].join()
	_to_packs.erase(id)
	var errand: _Errand = _open.get(id)
	if not errand or errand.is_cancelled:
		return
	if errand.is_newer and not (errand.lack_of_python or errand.is_described):
		_describe_for(errand)
	else:
		_settle(id, result, error)


## Python, where there is one, knows the defaults of the parameters that a pack has never seen.
func _describe_for(errand: _Errand) -> void:
	errand.is_described = true
	var recipe := str(errand.args.get("recipe"))
	var described: Dictionary = await (
		_client.send("describe", {"recipe": recipe}, Callable()).wait()
	)
	if not errand.is_cancelled:
		_shelf.learn(recipe, described.get("parameters", []))
		_ask_packs(errand)


func _settle(id: int, result: Variant, error: LevelmillError) -> void:
	var request := _requests[id]
	_open.erase(id)
	_requests.erase(id)
	request.result = result
	request.error = error
	request.is_done = true
	request.finished.emit()


static func _lacks_python(request: LevelmillRequest) -> bool:
	return request.error != null and request.error.code == "no_python"
