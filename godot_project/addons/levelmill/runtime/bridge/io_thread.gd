extends RefCounted
## The thread that starts Python, carries orders to it and answers back, and starts it again after
## a death. Its signals arrive on the main thread.

signal link_changed(state: String, pid: int, error: LevelmillError)
signal progressed(id: int, stage: String, done: float)
signal answered(id: int, result: Variant, error: LevelmillError)

const _Launcher := preload("launcher.gd")
const _Connection := preload("connection.gd")
const _PendingRequest := preload("pending_request.gd")
const _RestartPolicy := preload("restart_policy.gd")
const _RoomWaiters := preload("room_waiters.gd")

# Shared.
var _thread := Thread.new()
var _lock := Mutex.new()
var _wake := Semaphore.new()
var _inbox: Array[_PendingRequest] = []
var _stopping := false
# The thread's.
var _launcher: _Launcher
var _link: _Connection
var _failure: LevelmillError
var _restarts := _RestartPolicy.new()
var _rooms := _RoomWaiters.new()
var _unsent: Array[_PendingRequest] = []
var _sent: Dictionary[int, _PendingRequest] = {}
## The order that Python has to itself, so that another death shows whether it is the cause.
var _on_trial := 0


func _init(launcher: _Launcher) -> void:
	_launcher = launcher
	_thread.start(_work)


func take(order: _PendingRequest) -> void:
	_lock.lock()
	_inbox.append(order)
	_lock.unlock()
	wake()


func wake() -> void:
	_wake.post()


func stop() -> void:
	_stopping = true
	wake()
	_thread.wait_to_finish()


func _work() -> void:
	while not _stopping:
		if _sent or _unsent or _rooms.is_waiting():
			OS.delay_usec(_link.get_pause_usec() if _link else _Connection.LONGEST_PAUSE_USEC)
		else:
			_wake.wait()
		# Before sending, so that no order pays for a death while Python was idle.
		_listen()
		_lock.lock()
		_unsent.append_array(_inbox)
		_inbox.clear()
		_lock.unlock()
		_unsent.append_array(_rooms.take_ready(_fail))
		if _unsent and not _link and not _failure and _restarts.is_due():
			_open_link()
		if _link or _failure:
			_send_what_may_go()
	_rooms.stop()
	if _link:
		_link.close()


func _open_link() -> void:
	link_changed.emit.call_deferred("starting", 0, null)
	_link = _launcher.open(func() -> bool: return _stopping)
	if _link:
		link_changed.emit.call_deferred("ready", _link.host.pid, null)
	elif not _stopping:
		_give_up(_launcher.error)


func _send_what_may_go() -> void:
	var later: Array[_PendingRequest] = []
	for order in _unsent:
		if _failure:
			_fail(order, _failure)
		elif _sent.has(_on_trial) and not order.is_instant():
			later.append(order)
		elif not order.is_cancelled:
			_send(order)
	_unsent = later


func _send(order: _PendingRequest) -> void:
	var refusal := _link.send({"id": order.id, "call": order.call_name, "args": order.args})
	if refusal:
		_fail(order, refusal)
		return
	_sent[order.id] = order
	if order.is_suspect and not order.is_instant():
		_on_trial = order.id


func _listen() -> void:
	if not _link:
		return
	for message in _link.exchange(not _sent.is_empty()):
		if _sent.has(message.id):
			_receive(_sent[message.id], message)
	if _link.error:
		_recover()


func _receive(order: _PendingRequest, message: Dictionary) -> void:
	if message.has("progress"):
		progressed.emit.call_deferred(order.id, message.progress.stage, message.progress.done)
		return
	_sent.erase(order.id)
	if not order.is_instant():
		_restarts.forget()
	if order.is_cancelled:
		return
	if not message.has("error"):
		answered.emit.call_deferred(order.id, order.result_of(message.result, null), null)
	elif _rooms.hold(order, message.error.get("scenes", [])):
		progressed.emit.call_deferred(order.id, "rooms", 0.0)
	else:
		_fail(order, LevelmillError.from_wire(message.error))


func _recover() -> void:
	var lost := _link
	lost.close()
	_link = null
	var unanswered: Array[_PendingRequest] = _sent.values()
	_sent.clear()
	var verdict := _restarts.judge(lost, unanswered)
	_unsent = verdict.to_repeat + _unsent
	if verdict.failure:
		_give_up(verdict.failure)
	else:
		link_changed.emit.call_deferred("starting" if _unsent else "stopped", 0, null)
	for order in verdict.to_fail:
		_fail(order, lost.error)


func _give_up(error: LevelmillError) -> void:
	_failure = error
	link_changed.emit.call_deferred("failed", 0, error)


func _fail(order: _PendingRequest, error: LevelmillError) -> void:
	answered.emit.call_deferred(order.id, order.result_of({}, error), error)
