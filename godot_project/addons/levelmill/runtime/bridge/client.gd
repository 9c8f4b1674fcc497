extends RefCounted
## The main thread's side of the bridge. It chooses a transport, has the dispatcher stepped by a
## thread or once a frame, and keeps the state of Python.

signal state_changed
signal progressed(id: int, stage: String, done: float)
## Never emitted during [method send].
signal answered(id: int, result: Variant, error: LevelmillError)

const _Browser := preload("transports/browser.gd")
const _Dispatcher := preload("dispatcher.gd")
const _IoThread := preload("io_thread.gd")
const _Mailbox := preload("mailbox.gd")
const _PendingRequest := preload("pending_request.gd")
const _Settings := preload("../settings.gd")
const _Steps := preload("../steps.gd")
const _Tcp := preload("transports/tcp.gd")
const _Transport := preload("transports/transport.gd")

const IDLE_POLL_MSEC := 250
## Too brief or too frequent to show as "busy".
const BRIEF_CALLS: Array[String] = ["ping", "cancel", "stamp"]
const NO_WEB_BUNDLE := (
	"This web export has no Python. Export it again with the option Bundle Python, or ship the "
	+ "levels in a pack, which 'levelmill pack' makes."
)

## Whether Python is the browser's: slow to start, and out of a blocked main thread's reach.
var is_in_browser := _Browser.new().is_supported() and _Settings.read_host() != "none"
## Whether it is the browser's second Python, which serves blocking calls.
var is_on_page := false
## 0 while Python is not running.
var python_pid := 0
## "stopped", "starting", "ready", "busy" or "failed".
var state := "stopped"
## Why the state is "failed"; otherwise null. Every request fails with it until [method stop],
## except that a browser tries a failed start again.
var failure: LevelmillError
## Read when Python starts.
var has_threads := OS.has_feature("threads")
## Set by the router: how many open requests are none of [constant BRIEF_CALLS].
var busy_count := 0:
	set(count):
		busy_count = count
		_update_state()

var _transport: _Transport
var _dispatcher: _Dispatcher
## Null where the main thread takes the steps.
var _io_thread: _IoThread
var _connection_state := "stopped"
var _last_wake_msec := 0


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _io_thread:
		_io_thread.stop()
	elif what == NOTIFICATION_PREDELETE and _dispatcher:
		_dispatcher.close()


func send(pending: _PendingRequest) -> void:
	if not _dispatcher and not failure:
		_start()
	if failure and not (_dispatcher and is_in_browser):
		var result: Variant = pending.result_of({}, failure)
		_Mailbox.post(answered.emit.bind(pending.id, result, failure), pending.id)
	else:
		_dispatcher.submit(pending)
	if _io_thread:
		_io_thread.wake()
	_update_state()


## Ends Python. Open requests get no answer.
func stop() -> void:
	if _dispatcher:
		if _io_thread:
			_io_thread.stop()
		else:
			_dispatcher.close()
		_dispatcher.state_changed.disconnect(_on_state_changed)
		_dispatcher = null
		_io_thread = null
		(Engine.get_main_loop() as SceneTree).process_frame.disconnect(poll)
	_on_state_changed("stopped", 0, null)


func is_up() -> bool:
	return state in ["ready", "busy"]


## From 0 to 1.
func get_start_progress() -> float:
	return _transport.get_start_progress() if state == "starting" else float(is_up())


## Called each frame. A stop in the middle of one still lets that frame's call through.
func poll(is_blocking := false) -> void:
	if _dispatcher and not _io_thread:
		_dispatcher.step(_Steps.NO_DEADLINE if is_blocking else _Steps.get_frame_deadline())
	elif _io_thread and Time.get_ticks_msec() > _last_wake_msec + IDLE_POLL_MSEC:
		# An idle thread sleeps, and would miss what Python prints, or its death.
		_last_wake_msec = Time.get_ticks_msec()
		_io_thread.wake()


## The first that works on this platform, or null.
func _make_transport() -> _Transport:
	for transport: _Transport in [_Tcp.new(), _Browser.new(is_on_page)]:
		if transport.is_supported():
			return transport
	return null


static func _why_no_python(transport: _Transport) -> String:
	var host := _Settings.read_host()
	if host == "none":
		return "Python is switched off by the project setting %s." % _Settings.HOST
	if host not in _Settings.HOSTS:
		return "'%s' is no host for Python. Choose from: %s." % [host, ", ".join(_Settings.HOSTS)]
	if not transport and OS.has_feature("web"):
		return NO_WEB_BUNDLE
	var advice := "Ship the levels in a pack, which 'levelmill pack' makes."
	return "" if transport else "A game can't run Python on %s. %s" % [OS.get_name(), advice]


func _start() -> void:
	_transport = _make_transport()
	var cause := _why_no_python(_transport)
	_connection_state = "failed" if cause else "starting"
	if cause:
		failure = LevelmillError.new("no_python", cause)
		return
	var uses_thread := has_threads and _transport.allows_thread()
	_dispatcher = _Dispatcher.new(_transport, not uses_thread)
	_dispatcher.state_changed.connect(_on_state_changed)
	_dispatcher.progressed.connect(progressed.emit)
	_dispatcher.answered.connect(answered.emit)
	if uses_thread:
		_io_thread = _IoThread.new(_dispatcher)
	(Engine.get_main_loop() as SceneTree).process_frame.connect(poll)


func _on_state_changed(connection_state: String, pid: int, error: LevelmillError) -> void:
	_connection_state = connection_state
	python_pid = pid
	failure = error
	_update_state()


func _update_state() -> void:
	var now := "busy" if _connection_state == "ready" and busy_count > 0 else _connection_state
	if now != state:
		state = now
		state_changed.emit()
