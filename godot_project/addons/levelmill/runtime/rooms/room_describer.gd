extends Node
## Describes the scenes that scenes.json in the given folder lists, into the project's room cache,
## and writes faults.json there.
##
## It runs in projects without the add-on, so it and what it loads use no global class.

const _RoomFinder := preload("room_finder.gd")
const _RoomReader := preload("room_reader.gd")
const _ScriptErrors := preload("../script_errors.gd")
const _ScriptlessScene := preload("scriptless_scene.gd")

## These three and [method _digest] match Python's importers/formats/godot.py.
const FORMAT := 1
const CACHE_FOLDER := "res://levelmill/room_cache"
const TEXT_FILES: Array[String] = ["tscn", "tres", "gd", "cs", "svg", "import", "gltf", "obj"]

const HOLDERS: Array[String] = ["tscn", "scn", "tres", "res", "meshlib", "shape"]
const PICTURES: Array[String] = ["png", "webp", "jpg", "jpeg"]
const MODELS: Array[String] = ["glb", "gltf", "obj", "fbx", "blend", "dae"]
const NOT_LOADED: Array[String] = ["gd", "cs", "import"]
const CANNOT_LOAD := "Godot can't load %s. Open it in the editor, which says why."

var _errors := _ScriptErrors.new()


func _ready() -> void:
	queue_free()
	OS.add_logger(_errors)
	var folder := OS.get_cmdline_user_args()[0]
	var faults := PackedStringArray()
	for path: String in JSON.parse_string(FileAccess.get_file_as_string(folder + "/scenes.json")):
		_errors.first = ""
		var fault := _describe(path)
		if fault:
			faults.append(fault)
	FileAccess.open(folder + "/faults.json", FileAccess.WRITE).store_string(JSON.stringify(faults))
	OS.remove_logger(_errors)


## A scene that can't be read is described by its fault, so that it is skipped until it changes.
## Returns why the description could not be saved.
func _describe(path: String) -> String:
	# Hashed first, so that a file saved during the reading counts as changed.
	var depends: Dictionary[String, String] = {}
	_gather(path, depends)
	var description := {"format": FORMAT, "depends": depends, "rooms": []}
	var fault := _read_rooms(path, depends, description.rooms)
	if fault:
		description.merge({"rooms": [], "fault": fault}, true)
		# Importing a new picture may be all that it needs.
		for needed: String in depends.keys():
			var is_picture := needed.get_extension().to_lower() in PICTURES + MODELS
			if is_picture and not FileAccess.file_exists(needed + ".import"):
				depends[needed + ".import"] = ""
	return _store(path, description)


func _read_rooms(path: String, depends: Dictionary[String, String], rooms: Array) -> String:
	var missing: Variant = depends.find_key("")
	if missing:
		return "%s needs %s, which is missing." % [path, missing]
	# A scene loads even when its TileSet does not, and would then seem empty.
	var held: Array[Resource] = []
	for needed in depends:
		if needed.get_extension() not in NOT_LOADED:
			held.append(load(needed))
			if not held[-1]:
				return (
					CANNOT_LOAD
					% (path if needed == path else "%s, which %s needs" % [needed, path])
				)
	var scene := held[0] as PackedScene
	var scriptless := _ScriptlessScene.new()
	var root := scriptless.build(scene) if scene else null
	if not root:
		return CANNOT_LOAD % path
	var reader: GDScript = _RoomReader
	var found: Array = _RoomFinder.rooms_in(root)
	if not found and (root.is_class("Node3D") or root.find_children("*", "Node3D", true, false)):
		# Not preloaded, since a game's engine may be built without 3D.
		reader = load(get_script().resource_path.get_base_dir().path_join("3d/room_reader_3d.gd"))
		found = reader.call("rooms_in", root)
	if not found:
		reader = _RoomReader
		found = _RoomFinder.untiled_in(root)
	for room: Node in found:
		rooms.append(reader.new(room, scriptless).describe(path, root))
	root.free()
	return "levelmill failed to describe %s: %s" % [path, _errors.first] if _errors.first else ""


## Follows what can change a description: scenes, resources, pictures, models and scripts.
func _gather(path: String, depends: Dictionary[String, String]) -> void:
	var extension := path.get_extension().to_lower()
	var matters := extension in HOLDERS + TEXT_FILES + PICTURES + MODELS
	if depends.has(path) or not matters or _ScriptlessScene.MARKER_FOLDER in path:
		return
	depends[path] = _digest(path) if FileAccess.file_exists(path) else ""
	if extension in MODELS and FileAccess.file_exists(path + ".import"):
		_gather(path + ".import", depends)  # which may give it collision
	if extension in HOLDERS and depends[path]:
		for needed in dependencies_of(path):
			_gather(needed, depends)


## The paths that a scene or resource loads. A known uid wins over the path written beside it.
static func dependencies_of(path: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for entry in ResourceLoader.get_dependencies(path):
		var id := ResourceUID.text_to_id(entry.get_slice("::", 0))
		var known := id != ResourceUID.INVALID_ID and ResourceUID.has_id(id)
		var needed := ResourceUID.get_id_path(id) if known else entry.rsplit("::")[-1]
		if needed.is_relative_path():
			needed = path.get_base_dir().path_join(needed).simplify_path()
		paths.append(needed)
	return paths


static func _digest(path: String) -> String:
	if path.get_extension().to_lower() in TEXT_FILES:
		return FileAccess.get_file_as_string(path).remove_chars("\r").sha256_text()
	return FileAccess.get_sha256(path)


static func _store(path: String, description: Dictionary) -> String:
	var target := CACHE_FOLDER.path_join(path.trim_prefix("res://")) + ".json"
	var draft := "%s.%d.tmp" % [target, OS.get_process_id()]
	DirAccess.make_dir_recursive_absolute(target.get_base_dir())
	var file := FileAccess.open(draft, FileAccess.WRITE)
	var outcome := FileAccess.get_open_error()
	if file:
		file.store_line(JSON.stringify(description, "\t"))
		file.close()
		outcome = DirAccess.rename_absolute(draft, target)
	return "" if outcome == OK else "Can't write %s: %s." % [target, error_string(outcome)]
