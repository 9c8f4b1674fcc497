@tool
extends RefCounted
## The runtime that was built for one system, and its copy in an exported game.

const HOME := "res://.levelmill/bundles"
const RUNTIME := "levelmill_runtime"
## In a runtime, this lists the files that came with it.
const LISTING := "files.txt"
## What an export by 0.1 holds, which has no such list.
const OLD_SERVERS: Array[String] = ["levelmill-server", "levelmill-server.exe"]
const OLD_FOLDERS: Array[String] = ["_internal", "embedded", "game"]
const UNIX_PROGRAMS: Array[String] = ["python3", "embedded/levelmill-trial"]
const WINDOWS_CODE: Array[String] = ["exe", "dll", "pyd"]

## Such as "windows-x86_64".
var system: String
var folder: String

## Where the export has put it; empty if that is in an archive.
var _exported := ""


## Deletes what an earlier export put into [param runtime], and no file that came later.
static func remove_export(runtime: String) -> void:
	var files := PackedStringArray()
	if FileAccess.file_exists(runtime.path_join(LISTING)):
		files = FileAccess.get_file_as_string(runtime.path_join(LISTING)).split("\n", false)
	for server in OLD_SERVERS:
		if FileAccess.file_exists(runtime.path_join(server)):
			files += PackedStringArray([server, "LICENSES.txt", ".gdignore"])
			for own in OLD_FOLDERS:
				files += _files_in(runtime, own)
	# Only what is found here, so that neither a link nor a damaged list leads elsewhere.
	for file in _files_in(runtime, "") if files else files:
		if file in files:
			DirAccess.remove_absolute(runtime.path_join(file))
	if files:
		_remove_if_empty(runtime)


func _init(for_system: String) -> void:
	system = for_system
	folder = HOME.path_join(system).path_join(RUNTIME)


## False too for one that 0.1 built.
func exists() -> bool:
	return _read_manifest().has("art") and DirAccess.dir_exists_absolute(folder)


## The scenes and pictures that its rooms are drawn with.
func get_art() -> PackedStringArray:
	return _read_manifest().art.map(func(file: String) -> String: return "res://" + file)


## [param place] is its folder in the game's, which is [param beside] unless that is an archive.
func add_to_export(plugin: EditorExportPlugin, place: String, beside: String) -> void:
	_exported = beside.path_join(place) if beside else ""
	var source := ProjectSettings.globalize_path(folder)
	var is_for_macos := system.begins_with("macos")
	var signs_windows: bool = system.begins_with("windows") and plugin.get_option("codesign/enable")
	if not is_for_macos:
		plugin.add_shared_object(source, [], "")
	# Godot signs a file that is added by itself, and not what lies deeper in a folder.
	for file in _files_in(folder, ""):
		if is_for_macos or (signs_windows and file.get_extension() in WINDOWS_CODE):
			plugin.add_shared_object(
				source.path_join(file), [], place.path_join(file).get_base_dir()
			)


## Godot copies files without their permissions.
func finish_export() -> void:
	for program in UNIX_PROGRAMS:
		if _exported and FileAccess.file_exists(_exported.path_join(program)):
			FileAccess.set_unix_permissions(_exported.path_join(program), 0x1ED)  # rwxr-xr-x


func _read_manifest() -> Dictionary:
	var json := JSON.new()
	json.parse(FileAccess.get_file_as_string(HOME.path_join(system).path_join("bundle.json")))
	return json.data if json.data is Dictionary else {}


static func _files_in(top: String, relative: String) -> PackedStringArray:
	var found := PackedStringArray()
	var access := DirAccess.open(top.path_join(relative))
	if access:
		access.include_hidden = true
		for file in access.get_files():
			found.append(relative.path_join(file))
		for inner in access.get_directories():
			if not access.is_link(inner):
				found += _files_in(top, relative.path_join(inner))
	return found


static func _remove_if_empty(path: String) -> void:
	var access := DirAccess.open(path)
	if not access:
		return
	access.include_hidden = true
	for inner in access.get_directories():
		if not access.is_link(inner):
			_remove_if_empty(path.path_join(inner))
	if access.get_files().is_empty() and access.get_directories().is_empty():
		DirAccess.remove_absolute(path)
