extends RefCounted
## Opens a recipe, table, generator or room where its owner would edit it.

const TEXTS: Array[String] = ["py", "toml", "json", "txt"]
const DOCUMENTS: Array[String] = ["csv", "tsv", "xlsx", "tmx", "tmj", "ldtk"]


static func open(path: String, line := 0) -> void:
	var file := ProjectSettings.globalize_path(path)
	var extension := path.get_extension().to_lower()
	var command := command_for(file, line) if extension in TEXTS else PackedStringArray()
	if extension in ["tscn", "scn"] and path.begins_with("res://"):
		EditorInterface.open_scene_from_path(path)
	elif command:
		OS.create_process(command[0], command.slice(1))
	elif extension in TEXTS + DOCUMENTS:
		OS.shell_open(file)
	else:
		OS.shell_show_in_file_manager(file)


## The text editor that Godot is set to use. Failing that, on Windows and macOS their own, since
## opening a Python file there may run it.
static func command_for(file: String, line: int) -> PackedStringArray:
	var settings := EditorInterface.get_editor_settings()
	var program: String = settings.get_setting("text_editor/external/exec_path")
	if not program:
		var own := {"Windows": ["notepad.exe", file], "macOS": ["open", "-t", file]}
		return own.get(OS.get_name(), [])
	var flags: String = settings.get_setting("text_editor/external/exec_flags")
	var project := ProjectSettings.globalize_path("res://")
	var command := PackedStringArray([program])
	for flag in RegEx.create_from_string(r'(?:"[^"]*"|[^\s"])+').search_all(flags):
		var fields := {"line": maxi(line, 1), "col": 1, "project": project, "file": file}
		command.append(flag.get_string().remove_chars('"').format(fields))
	return command if "{file}" in flags else command + PackedStringArray([file])
