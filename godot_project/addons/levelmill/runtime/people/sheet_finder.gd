extends RefCounted
## Finds and loads sheets. Names match as they do in tables, so red_coat finds `Red Coat.png`.

var _separators := RegEx.create_from_string("[\\s_\\-\\x{2010}-\\x{2015}]+")
## By folder, the real name for each plain one.
var _entries: Dictionary[String, Dictionary] = {}


## The spelling that tables give a name.
func plain(text: String) -> String:
	return _separators.sub(text.strip_edges().to_lower(), "_", true)


## The path of a file, or "" if there is none.
func find(folder: String, file_name: String) -> String:
	var path := folder
	for piece in file_name.replace("\\", "/").split("/", false):
		var real: String = piece if piece in [".", ".."] else _list(path).get(plain(piece), "")
		if real.is_empty():
			return ""
		path = path.path_join(real).simplify_path()
	return path


## As RGBA, whether it was saved indexed, grey or compressed. Null if it is no picture.
func load_image(path: String) -> Image:
	var loaded: Resource = load(path) if ResourceLoader.exists(path) else Image.load_from_file(path)
	return as_rgba(loaded.get_image() if loaded is Texture2D else loaded as Image)


## A copy that can be drawn from, or null for null.
static func as_rgba(source: Image) -> Image:
	if not source:
		return null
	var image: Image = source.duplicate()
	image.decompress()
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	return image


func _list(folder: String) -> Dictionary:
	if not _entries.has(folder):
		_entries[folder] = {}
		var access := DirAccess.open(folder)
		if access:
			# An exported game holds only an .import or .remap file under a resource's name.
			for entry in access.get_directories() + access.get_files():
				var real := entry.trim_suffix(".import").trim_suffix(".remap")
				_entries[folder][plain(real)] = real
	return _entries[folder]
