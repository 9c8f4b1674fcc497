@tool
extends RefCounted
## Deferred calls from any thread to the main one, which can have them early while it blocks.

## For a call that belongs to no one request.
const ANY_REQUEST := 0

static var _lock := Mutex.new()
## By instance id, oldest first. Godot's queue owns the calls, and drops them when the game quits.
static var _waiting: Dictionary[int, int] = {}


class _Call:
	var method: Callable


static func post(method: Callable, request_id := ANY_REQUEST) -> void:
	var posted := _Call.new()
	posted.method = method
	_lock.lock()
	_waiting[posted.get_instance_id()] = request_id
	_lock.unlock()
	_deliver.call_deferred(posted)


## Makes the calls of these requests now. Others wait, so that none of the game's coroutines
## resumes in the middle of the caller's code.
static func deliver_for(request_ids: Array[int]) -> void:
	_lock.lock()
	var waiting := _waiting.duplicate()
	_lock.unlock()
	for id: int in waiting:
		var is_wanted: bool = waiting[id] == ANY_REQUEST or waiting[id] in request_ids
		if is_wanted and is_instance_id_valid(id):
			_deliver(instance_from_id(id))


static func _deliver(posted: _Call) -> void:
	_lock.lock()
	var is_new := _waiting.erase(posted.get_instance_id())
	_lock.unlock()
	if is_new and posted.method.is_valid():
		posted.method.call()
