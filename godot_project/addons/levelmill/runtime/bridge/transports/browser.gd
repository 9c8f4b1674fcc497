extends "transport.gd"
## Pyodide in a Web Worker, through the script that an export adds to the game's page.
##
## A Worker's messages reach no page that is blocked, so a blocking call has a second Python, on the
## page's own thread.

const _Output := preload("../hosts/output.gd")

const PAGE_SCRIPT := "levelmillPython"
const FAILED := "Python does not start in this browser: %s."

var _is_on_page: bool
## One start of Python, or null.
var _link: JavaScriptObject
var _is_open := false
var _output: _Output
var _received := PackedByteArray()
var _read_bytes := 0


func _init(on_page := false) -> void:
	_is_on_page = on_page


func is_supported() -> bool:
	return OS.has_feature("web") and JavaScriptBridge.eval("'%s' in window" % PAGE_SCRIPT)


func allows_thread() -> bool:
	return false


func is_downloaded() -> bool:
	return true


func launch(failure: String) -> String:
	if failure:
		return FAILED % failure.trim_suffix(".")
	var page := JavaScriptBridge.get_interface(PAGE_SCRIPT)
	_link = page.linkOnPage() if _is_on_page else page.linkToWorker()
	_output = _Output.new()
	_output.port = -1  # there is none to wait for
	return ""


func get_start_progress() -> float:
	return _link.progress if _link else 0.0


func accept() -> bool:
	return true


func poll() -> void:
	_output.take(_take("stdout"), false)
	_output.take(_take("stderr"), true)


## The page keeps what is written until Python is up, so the handshake ends even in a hidden tab,
## where the game has no frames.
func open() -> bool:
	_is_open = is_running()
	return _is_open


func is_open() -> bool:
	return _is_open


func write(bytes: PackedByteArray) -> void:
	_link.write(Marshalls.raw_to_base64(bytes))  # only numbers and text can be passed


func read(max_bytes: int) -> PackedByteArray:
	if _read_bytes == _received.size():
		_received = _take("replies")
		_read_bytes = 0
	var bytes := _received.slice(_read_bytes, _read_bytes + max_bytes)
	_read_bytes += bytes.size()
	return bytes


func get_running_request() -> int:
	return _link.running


func is_running() -> bool:
	return not _link.ended


func can_restart() -> bool:
	return true


func describe_failed_start() -> String:
	return _link.ended


func describe_end() -> String:
	return _link.ended


func get_stderr_tail() -> String:
	return _output.get_stderr_tail()


func close() -> void:
	if _link:
		_link.close()
	_link = null
	_is_open = false
	_received = PackedByteArray()
	_read_bytes = 0


func _take(stream: String) -> PackedByteArray:
	var bytes: JavaScriptObject = _link.take(stream)
	return JavaScriptBridge.js_buffer_to_packed_byte_array(bytes) if bytes else PackedByteArray()
