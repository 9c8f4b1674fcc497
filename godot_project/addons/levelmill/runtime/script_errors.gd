extends Logger
## Notes an error in the add-on's own scripts. It ends only its own function, and what a job then
## wrote would have a hole.

## Empty if there was none.
var first := ""

var _folder: String = get_script().resource_path.get_base_dir().get_base_dir()


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	_rationale: String,
	_notify: bool,
	type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if type == ERROR_TYPE_SCRIPT and file.begins_with(_folder) and not first:
		first = "%s (%s, line %d)" % [code, file.get_file(), line]
