extends RefCounted
## The requests that wait for room scenes to be described.

const _Mailbox := preload("mailbox.gd")
const _PendingRequest := preload("pending_request.gd")
const _RoomRefresh := preload("room_refresh.gd")

var _refresh: _RoomRefresh
var _held: Array[_PendingRequest] = []


func is_waiting() -> bool:
	return _refresh != null


## Whether the request now waits for these scenes.
func hold(pending: _PendingRequest, scenes: Array) -> bool:
	if scenes.all(pending.refreshed.has) or not _RoomRefresh.is_possible():
		return false
	if not _refresh:
		_refresh = _RoomRefresh.new(scenes)
		pending.refreshed += scenes
	_held.append(pending)
	return true


## The requests that can be sent again. If the refresh failed, the first goes to [param fail].
func take_ready(fail: Callable) -> Array[_PendingRequest]:
	var ready: Array[_PendingRequest] = []
	if _refresh and _refresh.is_done():
		ready.assign(_held)
		_held.clear()
		if _refresh.error:
			fail.call(ready.pop_front(), _refresh.error)
		else:
			_Mailbox.post(_RoomRefresh.reload_changed.bind(_refresh.scenes))
		_refresh = null
	return ready


func stop() -> void:
	if _refresh:
		_refresh.stop()
