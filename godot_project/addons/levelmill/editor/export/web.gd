@tool
extends RefCounted
## Adds the web bundle to an exported page, once Godot has written that.
##
## The archives lie beside the page and end in .pck, which every host that serves a Godot game
## allows, the editor's own "Run in Browser" included.

const ARCHIVES: Array[String] = ["python.pck", "recipes.pck"]
const NOTICES := "LICENSES.txt"
const LOADER := "loader.js"
const MARK := "\n// levelmill\n"
const BLOCKING_CALL := "\\bgenerate(_from)?_now\\b"
## In the service worker of a progressive web app, the files that it keeps for playing offline.
const CACHEABLE := "const CACHEABLE_FILES = ["
const UNWRITABLE := "%s can't be written, so the game has no Python."

## Whether the game makes blocking calls, which need a Python on the page's own thread.
var blocks := false

## The page's path without its extension.
var _stem: String
var _stall_seconds: float


func _init(page: String, stall_seconds: float) -> void:
	_stem = page.get_basename()
	_stall_seconds = stall_seconds


## [param runtime] is the bundle's folder, or "" for none. Returns what went wrong, or "".
func finish_export(runtime: String) -> String:
	if not FileAccess.file_exists(_stem + ".js"):  # Godot's own export has failed, and says so
		return ""
	for file: String in ARCHIVES + [NOTICES]:
		if FileAccess.file_exists(_path_of(file)):
			DirAccess.remove_absolute(_path_of(file))
		if runtime and DirAccess.copy_absolute(runtime.path_join(file), _path_of(file)) != OK:
			return UNWRITABLE % _path_of(file)
	return _add_loader(runtime) + _keep_for_offline() if runtime else ""


func _add_loader(runtime: String) -> String:
	var options := {"archives": [], "stallSeconds": _stall_seconds, "blocks": blocks}
	for archive: String in ARCHIVES.map(_path_of):
		options.archives.append({"name": archive.get_file(), "size": FileAccess.get_size(archive)})
	var engine := FileAccess.get_file_as_string(_stem + ".js").get_slice(MARK, 0)
	var loader := FileAccess.get_file_as_string(runtime.path_join(LOADER))
	var run := ";(%s)(%s);\n" % [loader, JSON.stringify(options)]
	return _write(_stem + ".js", engine + MARK + run)


func _keep_for_offline() -> String:
	var service_worker := _stem + ".service.worker.js"
	if not FileAccess.file_exists(service_worker):
		return ""
	var start := CACHEABLE
	for archive: String in ARCHIVES.map(_path_of):
		start += JSON.stringify(archive.get_file()) + ","
	var text := FileAccess.get_file_as_string(service_worker)
	return "" if start in text else _write(service_worker, text.replace(CACHEABLE, start))


func _path_of(file: String) -> String:
	return "%s.%s" % [_stem, "python." + file if file == NOTICES else file]


static func _write(path: String, text: String) -> String:
	var file := FileAccess.open(path, FileAccess.WRITE)
	return "" if file and file.store_string(text) else UNWRITABLE % path
