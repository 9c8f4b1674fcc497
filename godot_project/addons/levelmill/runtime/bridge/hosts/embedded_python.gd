extends "host.gd"
## The server on a thread inside Godot. A process has one, which starts once and never ends.

const _Mailbox := preload("../mailbox.gd")
const _PythonFinder := preload("python_finder.gd")

const VARIABLE := "LEVELMILL_EMBED"
const MAX_PENDING := 16
const READ_BYTES := 256 * 1024

var _lock := Mutex.new()
var _command := read_command()
var _fault := ""
## Stands in for a child's pipes. Python connects to [member _listener] and sends [member _secret].
var _console: StreamPeerTCP
var _listener := TCPServer.new()
var _secret := Crypto.new().generate_random_bytes(16).hex_encode()
var _pending: Array[StreamPeerTCP] = []


## What 'levelmill embed' or 'levelmill bundle' built.
static func get_folder() -> String:
	if OS.has_feature("template"):
		return _PythonFinder.runtime_folder().path_join("embedded")
	return _PythonFinder.project_folder().path_join(".levelmill/embedded")


## What native/embed.c needs to start Python; empty if that was never built.
static func read_command() -> Array:
	var json := JSON.new()
	json.parse(FileAccess.get_file_as_string(get_folder().path_join("orders.json")))
	var written: Dictionary = json.data if json.data is Dictionary else {}
	if not written.has_all(["libraries", "python", "arguments"]):
		return []
	var python := _absolute_path(written.python)
	return written.libraries.map(_absolute_path) + ["--", python] + written.arguments


## The same start in a child process, which a bad Python can end without harm.
static func make_trial() -> _PythonFinder._Candidate:
	var program := get_folder().path_join(_PythonFinder.program_name("levelmill-trial"))
	var trial := _PythonFinder._Candidate.new("the trial of embedded Python", program)
	_PythonFinder.make_executable(program)
	trial.options = []
	trial.arguments = read_command()
	trial.project = _get_project()
	return trial


func launch() -> String:
	_lock.lock()
	if pid == 0:
		pid = OS.get_process_id()
		if _listener.listen(0, "127.0.0.1") == OK:
			_Mailbox.post(_load.bind(_listener.get_local_port()))
		else:
			_fault = "could not listen on 127.0.0.1"
	_lock.unlock()
	return ""


func is_running() -> bool:
	return _fault.is_empty()


func drain() -> bool:
	_lock.lock()
	if not _console:
		_accept_console()
	var printed := _read(_console, READ_BYTES) if _console else PackedByteArray()
	output.take(printed, false)
	if _console and _console.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		_fault = "has stopped"
	_lock.unlock()
	return not printed.is_empty()


func describe_end() -> String:
	return _fault


## Hanging up is all that can be done, and makes the server drop this game's requests.
func stop() -> void:
	drain()


## On the main thread, where Godot wants extensions loaded.
func _load(console_port: int) -> void:
	var command := _command + ["--inside", str(console_port), _secret, _get_project()]
	OS.set_environment(VARIABLE, "\n".join(command))
	var status := GDExtensionManager.load_extension(get_folder().path_join("levelmill.gdextension"))
	if status != GDExtensionManager.LOAD_STATUS_OK:
		OS.unset_environment(VARIABLE)
		_fault = "could not be loaded into this Godot"


func _accept_console() -> void:
	if _listener.is_connection_available():
		_pending.append(_listener.take_connection())
		_pending = _pending.slice(-MAX_PENDING)
	for peer: StreamPeerTCP in _pending.duplicate():
		if peer.get_available_bytes() < _secret.length():
			continue
		_pending.erase(peer)
		if _read(peer, _secret.length()) == _secret.to_utf8_buffer():
			_console = peer
			_console.put_data((token + "\n").to_utf8_buffer())
			_listener.stop()
			_pending.clear()
			return


static func _read(peer: StreamPeerTCP, max_bytes: int) -> PackedByteArray:
	peer.poll()
	var is_open := peer.get_status() == StreamPeerTCP.STATUS_CONNECTED
	var ready := mini(peer.get_available_bytes(), max_bytes) if is_open else 0
	return peer.get_partial_data(ready)[1] if ready > 0 else PackedByteArray()


static func _get_project() -> String:
	var is_export := OS.has_feature("template")
	return (
		_PythonFinder.runtime_folder().path_join("game")
		if is_export
		else _PythonFinder.project_folder()
	)


## Python on Windows takes a name without a backslash for a command, and not for a path.
static func _absolute_path(path: String) -> String:
	var absolute := (
		path if path.is_absolute_path() else get_folder().path_join(path).simplify_path()
	)
	return absolute.replace("/", "\\") if OS.has_feature("windows") else absolute
