@tool
extends RefCounted
## Runs a module of levelmill in a process of its own, with the first Python that has it.

const _PythonFinder := preload("../runtime/bridge/hosts/python_finder.gd")
const _Unpacker := preload("../runtime/msgpack/unpacker.gd")

const STAGE_LINE := "levelmill stage "
const READ_BYTES := 64 * 1024

## Empty if no Python has levelmill.
var answer := {}
## What it last said that it is doing.
var stage := ""

var _module: String
var _folder: String
var _candidates := _PythonFinder.candidates()
var _child := {}


func _init(module: String, order: Dictionary) -> void:
	_module = module
	# Not in TEMP, of which the Microsoft Store's Python has a private copy.
	var settings := EditorInterface.get_editor_paths().get_project_settings_dir()
	var own := "levelmill_job_%d_%d" % [OS.get_process_id(), Time.get_ticks_usec()]
	_folder = ProjectSettings.globalize_path(settings).path_join(own)
	DirAccess.make_dir_recursive_absolute(_folder)
	var shared := {
		"project": _PythonFinder.project_folder(),
		"godot": OS.get_executable_path(),
		"version": _PythonFinder.read_version(),
	}
	var file := FileAccess.open(_folder + "/order.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(order.merged(shared)))
	file.close()


## Returns whether it is done. It never waits.
func poll() -> bool:
	if _child:
		_read_output()
		if OS.is_process_running(_child.pid):
			return false
		_child = {}
	if FileAccess.file_exists(_folder + "/answer.json"):
		var json := JSON.new()
		json.parse(FileAccess.get_file_as_string(_folder + "/answer.json"))
		answer = json.data if json.data is Dictionary else {}
		_candidates.clear()
	while _candidates and not _child:
		var candidate: _PythonFinder._Candidate = _candidates.pop_front()
		if FileAccess.file_exists(candidate.path):
			var arguments := candidate.options + ["-m", _module, _folder]
			_child = OS.execute_with_pipe(candidate.path, arguments, false)
	if not _child:
		stop()
	return _child.is_empty()


func stop() -> void:
	if _child and OS.is_process_running(_child.pid):
		OS.kill(_child.pid)
	_child = {}
	_candidates.clear()
	for path: String in [_folder + "/order.json", _folder + "/answer.json", _folder]:
		if FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path):
			DirAccess.remove_absolute(path)


## Both pipes, since the child blocks once one is full.
func _read_output() -> void:
	_child.stderr.get_buffer(READ_BYTES)
	for line in _Unpacker.decode_text(_child.stdio.get_buffer(READ_BYTES)).split("\n"):
		if line.begins_with(STAGE_LINE):
			stage = line.trim_prefix(STAGE_LINE).strip_edges()
