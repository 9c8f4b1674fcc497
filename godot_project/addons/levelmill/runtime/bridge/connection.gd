extends RefCounted
## The conversation with one server. Used from the courier's thread alone.

const _Frames := preload("frames.gd")
const _Host := preload("hosts/host.gd")
const _Packer := preload("../msgpack/packer.gd")
const _ReplyParser := preload("reply_parser.gd")

const PROTOCOL := 1
const VERSION := "0.2.0"
const MOST_REQUEST_BYTES := 16 * 1024 * 1024
const LONGEST_PAUSE_USEC := 4000
## How long past a stage's limit the server has to say so itself, and to end once it has hung up.
const GRACE_MSEC := 2000
const TIMEOUT := "timeout"
## The server's word for work that it could not stop.
const STUCK := "stuck"
const FROZEN := (
	"Python has not answered for %s seconds. A generator is stuck in a call that can't be "
	+ "interrupted, or needs more time than the project setting levelmill/python/stage_seconds."
)

## Why the link is of no further use; null while it is.
var error: LevelmillError
var host: _Host
## With the error [constant STUCK], the ids of the requests that had begun to run.
var begun := []

var _stage_seconds: float
var _frames: _Frames
var _is_greeted := false
var _last_heard := 0
var _last_activity := 0


func _init(server: _Host, stage_seconds: float) -> void:
	host = server
	_stage_seconds = stage_seconds


## Takes the next step of the handshake, and returns whether it has succeeded.
func greet() -> bool:
	host.drain()
	if host.output.port == 0:
		return false
	# A server that is crowded by silent connections may drop a new one unread.
	if not _frames or _frames.is_closed():
		_frames = _Frames.new(host.output.port)
		_frames.send(_Packer.new().pack(host.token))
		var hello := {"protocol": PROTOCOL, "version": VERSION, "stage_seconds": _stage_seconds}
		send({"id": -1, "call": "hello", "args": hello})
	for reply in _receive():
		if reply.has("error"):
			error = LevelmillError.from_wire(reply.error)
		_is_greeted = not error
		_last_heard = Time.get_ticks_msec()
	return _is_greeted


func close() -> void:
	if _frames:
		_frames.close()
	host.stop()


## Returns why the message can't be sent, or null.
func send(message: Dictionary) -> LevelmillError:
	var packer := _Packer.new()
	var body := packer.pack(message)
	if packer.fault:
		return LevelmillError.new("limit" if packer.is_over_limit else "parameter", packer.fault)
	if body.size() > MOST_REQUEST_BYTES:
		return LevelmillError.new("limit", "The request is over the limit of 16 MiB.")
	_frames.send(body)
	return null


## The replies that have come. While one [param is_expected], too long a silence is an error.
func exchange(is_expected: bool) -> Array[Dictionary]:
	var has_printed := host.drain()
	var was_running := host.is_running()
	var replies := _receive()
	var now := Time.get_ticks_msec()
	if replies or not is_expected:
		_last_heard = now
	_last_activity = now if has_printed else maxi(_last_activity, _frames.last_traffic_msec)
	if error:
		return replies
	if _frames.is_closed() or not was_running:
		error = LevelmillError.new("python_ended", _describe_death())
	elif _stage_seconds > 0 and now > _last_heard + _stage_seconds * 1000 + GRACE_MSEC:
		error = LevelmillError.new(TIMEOUT, FROZEN % _stage_seconds)
	return replies


## Short just after traffic, for a quick answer, and longer during long work, to spare the CPU.
func get_pause_usec() -> int:
	return clampi((Time.get_ticks_msec() - _last_activity) * 50, 250, LONGEST_PAUSE_USEC)


func _receive() -> Array[Dictionary]:
	var replies: Array[Dictionary] = []
	for body in _frames.exchange():
		var reply := _ReplyParser.read(body)
		if reply.id == _ReplyParser.NO_REQUEST:
			error = LevelmillError.from_wire(reply.error)
			begun = reply.error.get("begun", [])
			return replies
		replies.append(reply)
	if _frames.is_overrun:
		error = LevelmillError.new("limit", "The reply is over the limit of 256 MiB.")
	return replies


func _describe_death() -> String:
	var deadline := Time.get_ticks_msec() + (GRACE_MSEC if host.can_restart() else 0)
	while host.is_running() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(1)
	host.drain()
	var how := "closed the connection" if host.is_running() else host.describe_end()
	var moment := "in the middle of a reply" if _frames.is_within_frame() else "before it answered"
	return ("Python %s %s.\n%s" % [how, moment, host.output.get_last_words()]).strip_edges()
