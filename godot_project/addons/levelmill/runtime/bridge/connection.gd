extends RefCounted
## The protocol with one server, over any transport: the handshake, frames and time limits.
## No call waits.

const _Packer := preload("../msgpack/packer.gd")
const _ReplyParser := preload("reply_parser.gd")
const _Transport := preload("transports/transport.gd")

const PROTOCOL := 1
const VERSION := "0.2.0"
const HEADER_BYTES := 4
const MAX_REQUEST_BYTES := 16 * 1024 * 1024
const MAX_REPLY_BYTES := 256 * 1024 * 1024
## How long past a stage's limit the server has to say so itself, and to end once it has hung up.
const GRACE_MSEC := 2000
const ABANDONED := "A generator could not be stopped, so Python was left in the middle of it."
const TIMEOUT := "timeout"
## The server's error code for work that it could not stop.
const STUCK := "stuck"
const FROZEN := (
	"Python has not answered for %s seconds. A generator is stuck in a call that can't be "
	+ "interrupted, or needs more time than the project setting levelmill/python/stage_seconds."
)

## Why the connection is of no further use; null while it is.
var error: LevelmillError
## Whether the handshake has succeeded.
var is_ready := false
## With the error [constant STUCK], the ids of the requests that had begun to run.
var begun := []

var _transport: _Transport
var _start_seconds: float
var _stage_seconds: float
var _start_deadline := 0
var _start_progress := 0.0
## A request that Python works on in vain, or 0, and when Python is left behind for it.
var _unwanted_id := 0
var _unwanted_deadline := 0
## 0 until the server has hung up.
var _exit_deadline := 0
var _last_reply_msec := 0
var _incoming := PackedByteArray()
## -1 while the header is being read.
var _body_bytes := -1


func _init(transport: _Transport, start_seconds: float, stage_seconds: float) -> void:
	_transport = transport
	_start_seconds = start_seconds
	_stage_seconds = stage_seconds
	_launch("")


## Advances the handshake. It ends with [member is_ready] or [member error].
func poll_handshake() -> void:
	if error:
		return
	_transport.poll()
	# A slow download is no failure while it goes on.
	if _transport.get_start_progress() > _start_progress:
		_start_progress = _transport.get_start_progress()
		_start_deadline = Time.get_ticks_msec() + int(_start_seconds * 1000)
	# A server that is crowded by silent connections may drop a new one unread.
	if not _transport.is_open() and _transport.open():
		_incoming = PackedByteArray()
		_body_bytes = -1
		var hello := {"protocol": PROTOCOL, "version": VERSION, "stage_seconds": _stage_seconds}
		send({"id": -1, "call": "hello", "args": hello})
	var replies := _receive()
	if replies and replies[0].has("error"):
		error = LevelmillError.from_wire(replies[0].error)
	if replies and not error:
		_last_reply_msec = Time.get_ticks_msec()
		is_ready = _transport.accept()
		if not is_ready:
			_launch("")
	elif not _transport.is_running():
		_launch(_transport.describe_failed_start())
	elif error:
		_launch(error.message)
	elif Time.get_ticks_msec() > _start_deadline:
		_launch("it did not answer within %s seconds" % _start_seconds)


## The replies that have come. While one [param is_expected], too long a silence is an error.
func poll_replies(is_expected: bool) -> Array[Dictionary]:
	# Asked first, so that all that Python sent before it ended is still read.
	var was_running := _transport.is_running()
	_transport.poll()
	var replies := _receive()
	var now := Time.get_ticks_msec()
	if replies or not is_expected:
		_last_reply_msec = now
	if error:
		return replies
	if not (was_running and _transport.is_open()):
		if _exit_deadline == 0:
			_exit_deadline = now + (GRACE_MSEC if _transport.can_restart() else 0)
		if not was_running or now >= _exit_deadline:
			error = LevelmillError.new("python_ended", _describe_end())
	elif _stage_seconds > 0 and now > _last_reply_msec + _stage_seconds * 1000 + GRACE_MSEC:
		error = LevelmillError.new(TIMEOUT, FROZEN % _stage_seconds)
	return replies


## Where Python can't hear of a cancel while it works, this ends the connection once it has worked
## too long on a request for which [param is_wanted] gives false.
func watch_unwanted_work(is_wanted: Callable) -> void:
	var running := _transport.get_running_request()
	if error or running == 0 or is_wanted.call(running):
		return
	if running != _unwanted_id:
		_unwanted_id = running
		_unwanted_deadline = Time.get_ticks_msec() + GRACE_MSEC
	elif Time.get_ticks_msec() > _unwanted_deadline:
		error = LevelmillError.new(STUCK, ABANDONED)
		begun = [running]


## False during the handshake, and between a hang-up and the exit code that explains it.
func can_send() -> bool:
	return is_ready and _exit_deadline == 0


## Returns why the message can't be sent, or null.
func send(message: Dictionary) -> LevelmillError:
	var packer := _Packer.new()
	var body := packer.pack(message)
	if packer.fault:
		return LevelmillError.new("limit" if packer.is_over_limit else "parameter", packer.fault)
	if body.size() > MAX_REQUEST_BYTES:
		return LevelmillError.new("limit", "The request is over the limit of 16 MiB.")
	_transport.write(PackedInt32Array([body.size()]).to_byte_array() + body)
	return null


func _launch(failure: String) -> void:
	_transport.close()
	var message := _transport.launch(failure)
	error = LevelmillError.new("no_python", message) if message else null
	_start_deadline = Time.get_ticks_msec() + int(_start_seconds * 1000)


func _receive() -> Array[Dictionary]:
	var replies: Array[Dictionary] = []
	while not error and _fill(HEADER_BYTES if _body_bytes < 0 else _body_bytes):
		if _body_bytes < 0:
			_body_bytes = _incoming.decode_u32(0)
			if _body_bytes > MAX_REPLY_BYTES:
				error = LevelmillError.new("limit", "The reply is over the limit of 256 MiB.")
		else:
			_body_bytes = -1
			var reply := _ReplyParser.parse(_incoming)
			if reply.id == _ReplyParser.NO_REQUEST:
				error = LevelmillError.from_wire(reply.error)
				begun = reply.error.get("begun", [])
			else:
				replies.append(reply)
		_incoming = PackedByteArray()
	return replies


## Whether [member _incoming] has reached this length.
func _fill(length: int) -> bool:
	while _incoming.size() < length:
		var bytes := _transport.read(length - _incoming.size())
		if bytes.is_empty():
			return false
		_incoming.append_array(bytes)
	return true


func _describe_end() -> String:
	var how := "closed the connection" if _transport.is_running() else _transport.describe_end()
	var is_within_frame := _body_bytes >= 0 or not _incoming.is_empty()
	var moment := "in the middle of a reply" if is_within_frame else "before it answered"
	return ("Python %s %s.\n%s" % [how, moment, _transport.get_stderr_tail()]).strip_edges()
