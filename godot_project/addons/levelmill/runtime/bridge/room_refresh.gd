extends RefCounted
## A second Godot, with no window, that describes new and changed room scenes for Python.
##
## It reads the files afresh, where this one may hold older copies.

const _PythonFinder := preload("hosts/python_finder.gd")
const _RoomDescriber := preload("../rooms/room_describer.gd")

const MAX_SECONDS := 120

## Null unless the rooms could not be described.
var error: LevelmillError
var scenes: Array

var _folder := DirAccess.create_temp("levelmill")
var _pid := -1
var _deadline := Time.get_ticks_msec() + MAX_SECONDS * 1000


## An exported game has no scene files to read, and trusts its cache.
static func is_possible() -> bool:
	return OS.has_feature("editor")


## Brings up to date whichever of these files, and of those that they need, the game still holds
## from before they changed. On the main thread.
static func reload_changed(paths: Array, seen := {}) -> void:
	var started := Time.get_unix_time_from_system() - Time.get_ticks_msec() / 1000.0
	for path: String in paths:
		if not seen.has(path) and path.get_extension() in ["tscn", "scn", "tres", "res"]:
			seen[path] = true
			var needed := Array(ResourceLoader.get_dependencies(path))
			reload_changed(
				needed.map(func(each: String) -> String: return each.rsplit("::")[-1]), seen
			)
			if (
				ResourceLoader.has_cached(path)
				and FileAccess.get_modified_time(path) >= int(started)
			):
				ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)


func _init(stale_scenes: Array) -> void:
	scenes = stale_scenes
	var folder := _folder.get_current_dir()
	FileAccess.open(folder + "/scenes.json", FileAccess.WRITE).store_string(JSON.stringify(scenes))
	var script: String = get_script().resource_path.get_base_dir().get_base_dir()
	var arguments := ["--headless", "--quiet", "--path", _PythonFinder.project_folder()]
	# With a log file of its own, it leaves the game's alone.
	arguments += ["--log-file", folder + "/godot.log", "--quit-after", "2"]
	arguments += ["--script", script + "/rooms/describe_command.gd", "--", folder]
	_pid = OS.create_process(OS.get_executable_path(), arguments)


func is_done() -> bool:
	if _pid >= 0 and OS.is_process_running(_pid) and Time.get_ticks_msec() < _deadline:
		return false
	stop()
	var answer := _folder.get_current_dir() + "/faults.json"
	var faults: Variant = ["Godot could not read %s. 'levelmill import' says why." % scenes[0]]
	if FileAccess.file_exists(answer):
		faults = JSON.parse_string(FileAccess.get_file_as_string(answer))
	error = LevelmillError.new("content", "\n".join(faults)) if faults else null
	scenes = scenes.filter(_can_load)
	return true


## A damaged scene is described by its fault, and loading it here would only log errors.
static func _can_load(scene: String) -> bool:
	var cached := _RoomDescriber.CACHE_FOLDER.path_join(scene.trim_prefix("res://")) + ".json"
	var json := JSON.new()
	return json.parse(FileAccess.get_file_as_string(cached)) == OK and not json.data.has("fault")


func stop() -> void:
	if _pid >= 0 and OS.is_process_running(_pid):
		OS.kill(_pid)
	_pid = -1
