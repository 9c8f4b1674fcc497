extends RefCounted
## What a project offers a skin: its TileSets, scenes and pictures.

const _LoadedFiles := preload("../loaded_files.gd")
const _TileSetReader := preload("../../runtime/skin/tile_set_reader.gd")

const ADDON := "res://addons/levelmill/"
## Between a scene's path and the node in it that holds a TileSet, as `levelmill bake` has it.
const INSIDE := "#"

## For each scene, when it was saved and the TileSets built into it then.
var _searched: Dictionary[String, Array] = {}


## The paths of all resources of a class, apart from the add-on's.
static func of_type(
	type: StringName, folder: EditorFileSystemDirectory = null
) -> PackedStringArray:
	folder = folder if folder else EditorInterface.get_resource_filesystem().get_filesystem()
	var paths := PackedStringArray()
	if not folder or folder.get_path() == ADDON:
		return paths
	for file in folder.get_file_count():
		var found := folder.get_file_type(file)
		if ClassDB.class_exists(found) and ClassDB.is_parent_class(found, type):
			paths.append(folder.get_file_path(file))
	for below in folder.get_subdir_count():
		paths += of_type(type, folder.get_subdir(below))
	return paths


## One that is built into a scene is copied, since no other file can refer to it.
static func load_tile_set(address: String) -> TileSet:
	if ResourceLoader.exists(address):
		return _LoadedFiles.load_unedited(address) as TileSet
	var parts := address.rsplit(INSIDE, true, 1)
	var original: TileSet = _built_into(parts[0]).get(parts[-1])
	var copy: TileSet = original.duplicate(true) if original else null
	if copy:
		copy.resource_name = title_of(address)
	return copy


static func file_of(address: String) -> String:
	return address if ResourceLoader.exists(address) else address.rsplit(INSIDE, true, 1)[0]


## The address without its folders, and without its node if that is the scene's root.
static func title_of(address: String) -> String:
	var file := file_of(address)
	return file.get_file() + address.trim_prefix(file).trim_suffix(INSIDE + ".")


## Files of their own first, and then those inside scenes.
func tile_sets() -> PackedStringArray:
	var addresses := of_type(&"TileSet")
	for scene in of_type(&"PackedScene"):
		var saved_at := FileAccess.get_modified_time(scene)
		if _searched.get(scene, [-1])[0] != saved_at:
			_searched[scene] = [saved_at, _built_into(scene).keys()]
		for node: String in _searched[scene][1]:
			addresses.append(scene + INSIDE + node)
	return addresses


static func _built_into(scene: String) -> Dictionary[String, TileSet]:
	var found: Dictionary[String, TileSet] = {}
	# Loading a scene loads all that it uses, so most are ruled out by their text.
	var is_text := scene.get_extension() == "tscn" and FileAccess.file_exists(scene)
	if not (is_text and '[sub_resource type="TileSet"' in FileAccess.get_file_as_string(scene)):
		return found
	var packed := load(scene) as PackedScene
	var held := _TileSetReader.find_in_scene(packed.get_state()) if packed else found
	for node in held:
		if held[node].is_built_in() and held[node] not in found.values():
			found[node] = held[node]
	return found
