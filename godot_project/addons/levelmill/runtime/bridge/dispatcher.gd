extends RefCounted
## Starts Python, sends it requests, decodes its replies and restarts it after a crash, in steps
## that never wait. One thread takes the steps; the signals arrive deferred, on the main thread.

signal state_changed(state: String, pid: int, error: LevelmillError)
signal progressed(id: int, stage: String, done: float)
signal answered(id: int, result: Variant, error: LevelmillError)

const _Connection := preload("connection.gd")
const _Mailbox := preload("mailbox.gd")
const _PendingRequest := preload("pending_request.gd")
const _ReplyParser := preload("reply_parser.gd")
const _RestartPolicy := preload("restart_policy.gd")
const _RoomWaiters := preload("room_waiters.gd")
const _Settings := preload("../settings.gd")
const _Steps := preload("../steps.gd")
const _Transport := preload("transports/transport.gd")

var _inbox: Array[_PendingRequest] = []
var _inbox_lock := Mutex.new()
var _transport: _Transport
var _start_seconds: float = _Settings.read(_Settings.START_SECONDS)
var _stage_seconds: float = _Settings.read(_Settings.STAGE_SECONDS)
var _connection: _Connection
var _failure: LevelmillError
var _restarts := _RestartPolicy.new()
var _rooms := _RoomWaiters.new()
var _unsent: Array[_PendingRequest] = []
var _sent: Dictionary[int, _PendingRequest] = {}
## The request that runs alone, so that another crash shows whether it is the cause.
var _isolated_id := 0
## Turns replies into answers, in the order that they came.
var _decoding: _Steps
var _reported_progress := 0.0


## [param is_on_main_thread] has it decode replies a slice at a time.
func _init(transport: _Transport, is_on_main_thread: bool) -> void:
	_transport = transport
	_decoding = _Steps.new(is_on_main_thread)


## Any thread may call this.
func submit(pending: _PendingRequest) -> void:
	_inbox_lock.lock()
	_inbox.append(pending)
	_inbox_lock.unlock()


## [param decode_until_usec] counts only on the main thread.
func step(decode_until_usec := _Steps.NO_DEADLINE) -> void:
	# Before sending, so that no request pays for a crash while Python was idle.
	if _connection and _connection.is_ready:
		_poll_replies()
	_inbox_lock.lock()
	_unsent.append_array(_inbox)
	_inbox.clear()
	_inbox_lock.unlock()
	_unsent.append_array(_rooms.take_ready(_fail))
	if _unsent and not _connection and not _failure and _restarts.is_due():
		_Mailbox.post(state_changed.emit.bind("starting", 0, null))
		_connection = _Connection.new(_transport, _start_seconds, _stage_seconds)
	if _connection and not _connection.is_ready:
		_poll_handshake()
	if _failure or (_connection and _connection.can_send()):
		_send_unsent()
	_decoding.advance(decode_until_usec)


## Whether the next step can wait for a request.
func is_idle() -> bool:
	var is_in_transition := _connection != null and not _connection.can_send()
	return not (_sent or _unsent or _rooms.is_waiting() or is_in_transition)


## Short just after traffic, for a quick answer, and longer during long work, to spare the CPU.
func get_pause_usec() -> int:
	return clampi((Time.get_ticks_msec() - _transport.last_traffic_msec) * 50, 250, 4000)


func close() -> void:
	_decoding.clear()
	_rooms.stop()
	_transport.close()


func _poll_handshake() -> void:
	_connection.poll_handshake()
	if _connection.is_ready:
		_Mailbox.post(state_changed.emit.bind("ready", _transport.pid, null))
	elif _connection.error:
		_give_up(_connection.error)
		_connection = null
		if _transport.is_downloaded():  # the next request tries again
			_send_unsent()
			_failure = null
	elif _transport.get_start_progress() != _reported_progress:
		_reported_progress = _transport.get_start_progress()
		for pending in _unsent:
			_report(pending, "starting", _reported_progress)


func _send_unsent() -> void:
	var later: Array[_PendingRequest] = []
	for pending in _unsent:
		if _failure:
			_fail(pending, _failure)
		elif _sent.has(_isolated_id) and not pending.is_instant():
			later.append(pending)
		elif not pending.is_cancelled:
			_send(pending)
	_unsent = later


func _send(pending: _PendingRequest) -> void:
	var error := _connection.send(
		{"id": pending.id, "call": pending.call_name, "args": pending.args}
	)
	if error:
		_fail(pending, error)
		return
	_sent[pending.id] = pending
	if pending.is_suspect and not pending.is_instant():
		_isolated_id = pending.id


func _poll_replies() -> void:
	for message in _connection.poll_replies(not _sent.is_empty()):
		if _sent.has(message.id):
			_receive(_sent[message.id], message)
	_connection.watch_unwanted_work(_is_wanted)
	if _connection.error:
		_recover()


func _is_wanted(id: int) -> bool:
	return _sent.has(id) and not _sent[id].is_cancelled


func _receive(pending: _PendingRequest, message: Dictionary) -> void:
	if message.has("progress"):
		_report(pending, message.progress.stage, message.progress.done)
		return
	_sent.erase(pending.id)
	if not pending.is_instant():
		_restarts.reset()
	_decoding.add(_answer.bind(message, pending))


func _answer(message: Dictionary, pending: _PendingRequest) -> void:
	if pending.is_cancelled:
		return
	if message.has("body"):
		_ReplyParser.parse_result(message.body, _decoding, _answer.bind(pending))
	elif not message.has("error"):
		var result: Variant = pending.result_of(message.result, null, _decoding)
		_decoding.add(_Mailbox.post.bind(answered.emit.bind(pending.id, result, null), pending.id))
	elif _rooms.hold(pending, message.error.get("scenes", [])):
		_report(pending, "rooms", 0.0)
	else:
		_fail(pending, LevelmillError.from_wire(message.error))


func _report(pending: _PendingRequest, stage: String, done: float) -> void:
	_Mailbox.post(progressed.emit.bind(pending.id, stage, done), pending.id)


func _recover() -> void:
	var lost := _connection
	_transport.close()
	_connection = null
	var unanswered: Array[_PendingRequest] = _sent.values()
	_sent.clear()
	var decision := _restarts.decide(lost, unanswered, _transport.can_restart())
	_unsent = decision.to_repeat + _unsent
	if decision.failure:
		_give_up(decision.failure)
	else:
		_Mailbox.post(state_changed.emit.bind("starting" if _unsent else "stopped", 0, null))
	for pending in decision.to_fail:
		_fail(pending, lost.error)


func _give_up(error: LevelmillError) -> void:
	_failure = error
	_Mailbox.post(state_changed.emit.bind("failed", 0, error))


func _fail(pending: _PendingRequest, error: LevelmillError) -> void:
	_Mailbox.post(answered.emit.bind(pending.id, pending.result_of({}, error), error), pending.id)
