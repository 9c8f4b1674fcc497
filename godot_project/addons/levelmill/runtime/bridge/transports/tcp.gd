@tool
extends "transport.gd"
## A loopback socket to a server in a child process, or to one embedded in Godot.

const _ChildProcess := preload("../hosts/child_process.gd")
const _EmbeddedPython := preload("../hosts/embedded_python.gd")
const _Host := preload("../hosts/host.gd")
const _Packer := preload("../../msgpack/packer.gd")
const _PythonFinder := preload("../hosts/python_finder.gd")
const _Settings := preload("../../settings.gd")

const SEND_BYTES := 256 * 1024
const EMBED_FAILED := (
	"Embedded Python does not start: %s.\n"
	+ "Run 'levelmill embed' on the project, and 'levelmill bundle' before an export; "
	+ 'or set the project setting levelmill/python/host to "child".'
)

## Null until it has passed its trial.
static var _embedded: _EmbeddedPython
static var _embedded_lock := Mutex.new()

var _is_embedded := _Settings.read_host() == "embedded"
var _host: _Host
## Those that are left, with the current one first.
var _candidates: Array[_PythonFinder._Candidate] = []
## A line for each candidate that has failed, and the same for those that the user chose.
var _failures := PackedStringArray()
var _chosen_failures := PackedStringArray()
var _socket := StreamPeerTCP.new()
var _unsent := PackedByteArray()
var _sent_bytes := 0
var _has_no_delay := false


func is_supported() -> bool:
	return OS.has_feature("pc")


func allows_thread() -> bool:
	return true


func launch(failure: String) -> String:
	return _launch_embedded(failure) if _is_embedded else _launch_child(failure)


func accept() -> bool:
	if _is_embedded and _host != _embedded:
		_embedded_lock.lock()
		_embedded = _embedded if _embedded else _EmbeddedPython.new()
		_embedded_lock.unlock()
		return false
	if _chosen_failures:
		var after := "\n".join(_chosen_failures)
		push_warning("levelmill uses %s, after:\n%s" % [_candidates[0].path, after])
	pid = _host.pid
	return true


func poll() -> void:
	if _host.drain():
		last_traffic_msec = Time.get_ticks_msec()
	_socket.poll()


func open() -> bool:
	if _host.output.port == 0:
		return false
	_disconnect()
	_socket.connect_to_host("127.0.0.1", _host.output.port)
	var token := _Packer.new().pack(_host.token)
	write(PackedInt32Array([token.size()]).to_byte_array() + token)
	return true


func is_open() -> bool:
	return _is_connected() or _socket.get_status() == StreamPeerTCP.STATUS_CONNECTING


func write(bytes: PackedByteArray) -> void:
	_unsent.append_array(bytes)
	_flush()


func read(max_bytes: int) -> PackedByteArray:
	var count := mini(_socket.get_available_bytes(), max_bytes) if _is_connected() else 0
	if count <= 0:
		# Only now, since a send that fails drops the replies that are still unread.
		_flush()
		return PackedByteArray()
	last_traffic_msec = Time.get_ticks_msec()
	return _socket.get_partial_data(count)[1]


func is_running() -> bool:
	return _host.is_running()


func can_restart() -> bool:
	return not _is_embedded


func describe_failed_start() -> String:
	return _host.describe_failed_start()


func describe_end() -> String:
	return _host.describe_end()


func get_stderr_tail() -> String:
	_host.drain()
	return _host.output.get_stderr_tail()


func close() -> void:
	_disconnect()
	if _host:
		_host.stop()
	_host = null
	pid = 0


func _launch_child(failure: String) -> String:
	if failure:
		var failed: _PythonFinder._Candidate = _candidates.pop_front()
		var path := " (%s)" % failed.path if failed.path else ""
		_failures.append("- %s%s: %s" % [failed.source, path, failure])
		if failed.chosen and failed.path:
			_chosen_failures.append(_failures[-1])
	else:
		_candidates = _PythonFinder.candidates()
		_failures.clear()
		_chosen_failures.clear()
	if _candidates:
		return _launch_in(_ChildProcess.new(_candidates[0]))
	var advice := _PythonFinder.get_advice()
	return "No working Python was found. %s Tried:\n%s" % [advice, "\n".join(_failures)]


func _launch_embedded(failure: String) -> String:
	if failure:
		return EMBED_FAILED % (failure if _embedded else "in its trial, " + failure)
	if not _embedded and not _EmbeddedPython.read_command():
		return EMBED_FAILED % ("it has not been built in " + _EmbeddedPython.get_folder())
	return _launch_in(_embedded if _embedded else _ChildProcess.new(_EmbeddedPython.make_trial()))


func _launch_in(host: _Host) -> String:
	_host = host
	var failure := host.launch()
	return launch(failure) if failure else ""


func _is_connected() -> bool:
	return _socket.get_status() == StreamPeerTCP.STATUS_CONNECTED


func _disconnect() -> void:
	_socket.disconnect_from_host()
	_unsent.clear()
	_sent_bytes = 0
	_has_no_delay = false


func _flush() -> void:
	if not _is_connected():
		return
	if not _has_no_delay:
		_socket.set_no_delay(true)
		_has_no_delay = true
	while _sent_bytes < _unsent.size():
		var sent := _socket.put_partial_data(_unsent.slice(_sent_bytes, _sent_bytes + SEND_BYTES))
		if sent[0] != OK or sent[1] == 0:
			return
		_sent_bytes += sent[1]
		last_traffic_msec = Time.get_ticks_msec()
	_unsent.clear()
	_sent_bytes = 0
