@tool
extends RefCounted
## The runtime that `levelmill bundle` built for one system, and its copy beside an exported game.

const HOME := "res://.levelmill/bundles"
const RUNTIME := "levelmill_runtime"
const SERVER := "levelmill-server"
const ART := "game/levelmill_art.json"
## Beside the exported server, this lists the files that came with it.
const LISTING := ".files"
## What an export by 0.1 holds, which has no such list.
const OWN_FOLDERS: Array[String] = ["_internal", "embedded", "game"]

## Such as "windows-x86_64".
var system: String
var folder: String


## The systems that the project has a bundle for.
static func systems() -> Array[String]:
	var found: Array[String] = []
	if DirAccess.dir_exists_absolute(HOME):
		for each in DirAccess.get_directories_at(HOME):
			if FileAccess.file_exists(HOME.path_join(each).path_join("bundle.json")):
				found.append(each)
	return found


## Deletes what an earlier export put beside [param server], and no file that came later.
static func remove_export(server: String) -> void:
	var runtime := server.get_base_dir()
	var files := PackedStringArray()
	if FileAccess.file_exists(server + LISTING):
		files = FileAccess.get_file_as_string(server + LISTING).split("\n", false)
		files.append(server.get_file() + LISTING)
	elif FileAccess.file_exists(server):
		files = [server.get_file(), "LICENSES.txt", ".gdignore"]
		for own in OWN_FOLDERS:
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


## The scenes and pictures that its rooms are drawn with.
func get_art() -> PackedStringArray:
	var list := folder.path_join(ART)
	var names: Variant = null
	if FileAccess.file_exists(list):
		names = JSON.parse_string(FileAccess.get_file_as_string(list))
	var art := PackedStringArray()
	# A bundle of 0.1 has no list, and has them among its files.
	for file: String in names if names is Array else _files_in(folder.path_join("game"), ""):
		if names is Array or ResourceLoader.exists("res://" + file) or file.ends_with(".png"):
			art.append("res://" + file)
	return art


## Called once Godot has copied it, so that [param server] is its program.
func finish_export(server: String) -> void:
	if not FileAccess.file_exists(server):
		return
	var listing := FileAccess.open(server + LISTING, FileAccess.WRITE)
	if listing:
		listing.store_string("\n".join(_files_in(folder, "")))
	# Godot copies a folder without its files' permissions.
	for program: String in [server, server.get_base_dir().path_join("embedded/levelmill-trial")]:
		if FileAccess.file_exists(program) and not server.ends_with(".exe"):
			FileAccess.set_unix_permissions(program, 0x1ED)  # rwxr-xr-x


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
