@tool
extends RefCounted
## Starts a server in the host that the project asks for. Made on the main thread, where it reads
## the settings, and then used by the courier's.

const _EmbeddedPython := preload("hosts/embedded_python.gd")
const _PythonFinder := preload("hosts/python_finder.gd")
const _Host := preload("hosts/host.gd")
const _Connection := preload("connection.gd")
const _ChildProcess := preload("hosts/child_process.gd")
const _Settings := preload("../settings.gd")

const EMBED_CURE := (
	"Run 'levelmill embed' on the project, and 'levelmill bundle' before an export; "
	+ 'or set the project setting levelmill/python/host to "child".'
)

## Null until it has passed its trial.
static var _embedded: _EmbeddedPython
static var _embedded_lock := Mutex.new()

## Why [method open] failed.
var error: LevelmillError

var _kind := _Settings.read_host()
var _start_seconds: float = _Settings.read(_Settings.START_SECONDS)
var _stage_seconds: float = _Settings.read(_Settings.STAGE_SECONDS)
var _fault := ""


## Null unless it is plain without trying that there is no Python.
func why_impossible() -> LevelmillError:
	if _kind == "none":
		return _no_python("Python is switched off by the project setting %s." % _Settings.HOST)
	if _kind not in _Settings.HOSTS:
		var choices := ", ".join(_Settings.HOSTS)
		return _no_python("'%s' is no host for Python. Choose from: %s." % [_kind, choices])
	if not OS.has_feature("pc"):
		var cure := "Ship the levels in a pack, which 'levelmill pack' makes."
		return _no_python("A game can't run Python on %s. %s" % [OS.get_name(), cure])
	return null


## A link to a server that has answered, or null. [param give_up] is asked often whether to stop.
func open(give_up: Callable) -> _Connection:
	return _open_embedded(give_up) if _kind == "embedded" else _open_child(give_up)


func _open_child(give_up: Callable) -> _Connection:
	var tried := PackedStringArray()
	var passed_over := PackedStringArray()
	for candidate in _PythonFinder.candidates():
		var link := _greet(_ChildProcess.new(candidate), give_up)
		if link:
			if passed_over:
				var after := "\n".join(passed_over)
				push_warning("levelmill uses %s, after:\n%s" % [candidate.path, after])
			return link
		var place := " (%s)" % candidate.path if candidate.path else ""
		tried.append("- %s%s: %s" % [candidate.source, place, _fault])
		if candidate.chosen and candidate.path:
			passed_over.append(tried[-1])
	error = _no_python(
		"No working Python was found. %s Tried:\n%s" % [_PythonFinder.get_cure(), "\n".join(tried)]
	)
	return null


func _open_embedded(give_up: Callable) -> _Connection:
	_fault = "it has not been built in " + _EmbeddedPython.get_folder()
	if not _embedded and _EmbeddedPython.read_orders():
		var trial := _greet(_ChildProcess.new(_EmbeddedPython.make_trial()), give_up)
		if trial:
			trial.close()
			_embedded_lock.lock()
			_embedded = _embedded if _embedded else _EmbeddedPython.new()
			_embedded_lock.unlock()
		else:
			_fault = "in its trial, " + _fault
	var link := _greet(_embedded, give_up) if _embedded else null
	if not link:
		error = _no_python("Embedded Python does not start: %s.\n%s" % [_fault, EMBED_CURE])
	return link


func _greet(host: _Host, give_up: Callable) -> _Connection:
	_fault = "not tried" if give_up.call() else host.launch()
	var link := _Connection.new(host, _stage_seconds)
	var deadline := Time.get_ticks_msec() + int(_start_seconds * 1000)
	while not _fault:
		if link.greet():
			return link
		if not host.is_running():
			_fault = host.why_it_did_not_start()
		elif link.error:
			_fault = link.error.message
		elif Time.get_ticks_msec() > deadline or give_up.call():
			_fault = "it did not answer within %s seconds" % _start_seconds
		OS.delay_usec(1000)
	link.close()
	return null


static func _no_python(message: String) -> LevelmillError:
	return LevelmillError.new("no_python", message)
