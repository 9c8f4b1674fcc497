@tool
extends RefCounted
## The files that a game uses through levelmill, which Godot's own export can't know of.

const _Pack := preload("../../runtime/packs/pack.gd")
const _RoomDescriber := preload("../../runtime/rooms/room_describer.gd")

const CONTENT := "res://levelmill"
const RUNTIME := "res://addons/levelmill/runtime"
## Godot exports no file of an unknown kind, and none from a folder with a .gdignore.
const DATA_ENDINGS: Array[String] = ["level", "levelpack", "save"]
const PICTURE_ENDINGS: Array[String] = ["png", "jpg", "jpeg", "webp", "bmp", "tga", "svg"]
const SOURCE_ENDINGS: Array[String] = ["gd", "cs", "tscn", "tres", "json", "cfg", "godot"]
## These may give a level the whole path of a file, such as an item's picture.
const TABLE_ENDINGS: Array[String] = ["csv", "tsv", "py", "toml"]

## Those that Godot sees, and those in levelmill/.
var files: PackedStringArray

var _imported := files_below("res://")
var _literals: Array


func _init() -> void:
	files = _imported + files_below(CONTENT)
	_literals = _literals_in(files)


## Without hidden files, links, and the folders that Godot ignores below [param folder].
static func files_below(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	var access := DirAccess.open(folder)
	if access:
		for file in access.get_files():
			found.append(folder.path_join(file))
		for inner in access.get_directories():
			var is_ignored := access.file_exists(inner.path_join(".gdignore"))
			if not (inner.begins_with(".") or access.is_link(inner) or is_ignored):
				found += files_below(folder.path_join(inner))
	return found


## The saved levels, saves and packs, and the pictures in levelmill/, that a script or scene names.
func named_data() -> PackedStringArray:
	var found := {}
	for path in files:
		var ending := path.get_extension().to_lower()
		var is_picture := ending in PICTURE_ENDINGS and path.begins_with(CONTENT + "/")
		if (ending in DATA_ENDINGS or is_picture) and _literals.any(_names.bind(path)):
			found[path] = true
	# A whole path also reaches into an ignored folder.
	for path: String in _literals:
		var is_data := path.get_extension().to_lower() in DATA_ENDINGS
		if is_data and path.begins_with("res://") and FileAccess.file_exists(path):
			found[path] = true
	return found.keys()


## The files in the folders that skins name as `look_folders`. Nothing else refers to them.
func looks_in_folders() -> PackedStringArray:
	var lists := RegEx.create_from_string(r'look_folders[^\n"]*("[^\]\n]+)')
	var folders := {}
	for path: String in get_scripts_matching("look_folders"):
		for found in lists.search_all(_text_of(path)):
			for literal in found.get_string(1).split('"'):
				folders[literal.simplify_path()] = true
	return Array(_imported).filter(
		func(path: String) -> bool: return folders.has(path.get_base_dir())
	)


## The game's own scripts, and scenes with built-in ones, whose code matches [param pattern].
func get_scripts_matching(pattern: String) -> Array:
	var code := RegEx.create_from_string("(?m)^(?![ \\t]*#).*" + pattern)
	var matches := func(path: String) -> bool:
		var is_script := path.get_extension().to_lower() in ["gd", "tscn", "tres"]
		var is_ours := path.begins_with("res://addons/levelmill/")
		return is_script and not is_ours and code.search(_text_of(path)) != null
	return Array(_imported).filter(matches)


## Godot imports every CSV as translations, a column each. These are those of the tables that a
## recipe or script names, and that the game does not use as translations.
func table_columns(translations: PackedStringArray) -> PackedStringArray:
	var texts := PackedStringArray()
	for path in files:
		if path.get_extension().to_lower() in ["gd", "cs", "py", "toml"]:
			texts.append(_text_of(path).to_lower())
	var code := "\n".join(texts)
	var is_used := func(path: String) -> bool:
		return path in translations or _literals.any(_names.bind(path))
	var found := PackedStringArray()
	for table in _imported:
		if table.get_extension().to_lower() == "csv" and table.get_file().to_lower() in code:
			var pattern := table.get_basename() + ".*.translation"
			var columns := Array(_imported).filter(
				func(path: String) -> bool: return path.match(pattern)
			)
			if not columns.any(is_used):
				found.append_array(columns)
	return found


## The scenes, TileSets and pictures that the levels in a pack, a save or a saved level need.
static func art_in(path: String) -> PackedStringArray:
	var found := {}
	match path.get_extension().to_lower():
		"levelpack":
			var pack := _Pack.new(path)
			if pack.index.art != null:
				return pack.index.art
			for group: Dictionary in pack.index.groups:
				for index: int in group.parts.values():
					var reply := pack.read(index)
					_note_art(LevelmillLevel.from_reply(reply.wire, reply.error), found)
		"level", "save":
			_note_art([LevelmillLevel.load_file(path), LevelmillSave.read(path).data], found)
	found.erase("")
	return found.keys()


## Whether Godot knows the file as a resource, and so can export it.
static func is_resource(path: String) -> bool:
	var folder := EditorInterface.get_resource_filesystem().get_filesystem_path(path.get_base_dir())
	var index := folder.find_file_index(path.get_file()) if folder else -1
	return index >= 0 and folder.get_file_type(index) not in ["", "TextFile", "OtherFile"]


## These files and all that they load, by path.
static func with_dependencies(paths: PackedStringArray, found := {}) -> Dictionary:
	for path in paths:
		if found.has(path) or not (path.begins_with("res://") and FileAccess.file_exists(path)):
			continue
		found[path] = true
		if path.get_extension().to_lower() in _RoomDescriber.HOLDERS:
			with_dependencies(_RoomDescriber.dependencies_of(path), found)
	return found


static func _note_art(value: Variant, found: Dictionary) -> void:
	if value is Array or value is Dictionary:
		for each: Variant in value if value is Array else value.values():
			_note_art(each, found)
	elif value is LevelmillLevel:
		for art_layer: LevelmillLevel._ArtLayer in value.art:
			for path in art_layer.get_resources() + art_layer.get_pictures():
				found[path.get_slice("::", 0)] = true
		for placement: LevelmillPlacement in value.placements:
			found[placement.scene_path] = true


## The quoted text that may be a path or a part of one, with * for each placeholder.
static func _literals_in(paths: PackedStringArray) -> Array:
	var quoted := RegEx.create_from_string("\"([^\"\\n]{1,300})\"|'([^'\\n]{1,300})'")
	var comment := RegEx.create_from_string("(?m)^[ \\t]*(#|//).*")
	var placeholder := RegEx.create_from_string("%[-+\\d.]*[sdf]|\\{[^{}]*\\}")
	var whole := RegEx.create_from_string("res://[^\"',;*\\t\\r\\n]+\\.\\w+")
	var found := {}
	for path in paths:
		var is_ours := path.begins_with("res://addons/levelmill/") or "/room_cache/" in path
		if is_ours or path == "res://export_presets.cfg":
			continue
		if path.get_extension().to_lower() in SOURCE_ENDINGS:
			var code := comment.sub(_text_of(path), "", true)
			for each in quoted.search_all(code):
				var text := each.get_string(1) + each.get_string(2)
				if text.begins_with("res://") or text.get_extension().to_lower() in DATA_ENDINGS:
					found[placeholder.sub(text, "*", true)] = true
		elif path.get_extension().to_lower() in TABLE_ENDINGS:
			for each in whole.search_all(_text_of(path)):
				found[each.get_string()] = true
	return found.keys()


## A table may be in UTF-16.
static func _text_of(path: String) -> String:
	var bytes := FileAccess.get_file_as_bytes(path)
	var is_wide := bytes.slice(0, 2).hex_encode() in ["fffe", "feff"]
	return bytes.get_string_from_utf16() if is_wide else bytes.get_string_from_utf8()


static func _names(literal: String, path: String) -> bool:
	if not literal.begins_with("res://"):
		# The end of a path. A save's name far more often belongs under user://.
		if "://" in literal or path.to_lower().ends_with(".save"):
			return false
		var end := ("*" if literal.begins_with(".") else "") + literal.lstrip("/")
		if end.begins_with("*"):
			return path.get_base_dir() in ["res://", CONTENT] and path.get_file().matchn(end)
		return path.matchn("*/" + end)
	var is_as_deep := path.count("/") == literal.count("/")
	if literal.get_extension() and not literal.ends_with("*"):
		return is_as_deep and path.matchn(literal)
	if literal.get_slice("*", 0) in ["res://", CONTENT, CONTENT + "/"]:
		return false
	# The start of a name, or a folder.
	return (is_as_deep and path.matchn(literal + "*")) or path.matchn(literal.path_join("*"))
