extends RefCounted
## The places where Python may be, in the order that they are tried.

const VARIABLE := "LEVELMILL_PYTHON"
const RECORD := ".levelmill/python"
const RUNTIME := "levelmill_runtime"
## Holds the runtime that came in the add-on's zip, and is kept out of version control.
const OWN_PYTHONS := "addons/levelmill/python"
const PLUGIN := "res://addons/levelmill/plugin.cfg"
const SERVER := ["-m", "levelmill_bridge.server"]
const EXPORT_ADVICE := (
	"Export the game again with the option Bundle Python, or ship its levels in a pack. "
	+ "The folder levelmill_runtime must stay with the game."
)
const ADVICE := (
	"Unzip levelmill-%s.zip into the project's folder, and restart Python in the dock: the Python "
	+ "in that zip is kept out of version control. Or install levelmill for Python 3.11 or later, "
	+ "then run 'levelmill install' on this project, or set LEVELMILL_PYTHON to that Python."
)


class _Candidate:
	## Where the path came from, in the user's words.
	var source: String
	## Empty when the source names nothing.
	var path: String
	## Whether the user chose it, and so would want to hear that it failed.
	var chosen: bool
	## -P keeps the working folder off the import path: a game's levelmill/ would hide the package.
	var options: Array = ["-P", "-u", "-X", "utf8"]
	## After the options, what makes the program a server.
	var arguments: Array = SERVER
	## The folder that the server reads recipes from.
	var project: String

	func _init(found_by: String, found: String, by_choice := false) -> void:
		source = found_by
		path = found
		chosen = by_choice


static func project_folder() -> String:
	# In an export, res:// is inside a pack and has no folder.
	if OS.has_feature("template"):
		return OS.get_executable_path().get_base_dir()
	return ProjectSettings.globalize_path("res://").trim_suffix("/")


## Where an exported game's bundled runtime is, or else where it should be.
static func runtime_folder() -> String:
	var beside := OS.get_executable_path().get_base_dir()
	if not OS.has_feature("macos"):
		return beside.path_join(RUNTIME)
	var inside := beside.get_base_dir().path_join("Resources").path_join(RUNTIME)
	# A universal app has one for each processor.
	var own := inside.path_join(Engine.get_architecture_name())
	return own if DirAccess.dir_exists_absolute(own) else inside


## As the targets of 'levelmill bundle' are named. Windows on Arm runs x86_64 programs.
static func this_system() -> String:
	var system := OS.get_name().to_lower()
	return system + "-" + ("x86_64" if system == "windows" else Engine.get_architecture_name())


## The add-on's. An exported game does not have it.
static func read_version() -> String:
	var plugin := ConfigFile.new()
	plugin.load(PLUGIN)
	return plugin.get_value("plugin", "version", "")


## Unzipping, or an export on Windows, may have dropped this permission.
static func make_executable(path: String) -> void:
	if FileAccess.file_exists(path) and not OS.has_feature("windows"):
		var permissions := FileAccess.get_unix_permissions(path)
		if not permissions & FileAccess.UNIX_EXECUTE_OWNER:
			FileAccess.set_unix_permissions(path, permissions | FileAccess.UNIX_EXECUTE_OWNER)


static func program_name(stem: String) -> String:
	return stem.trim_suffix(".exe") + ".exe" if OS.has_feature("windows") else stem


static func get_advice() -> String:
	return EXPORT_ADVICE if OS.has_feature("template") else ADVICE % _own_python_name()


static func candidates() -> Array[_Candidate]:
	var found := _pythons()
	for candidate in found:
		candidate.project = project_folder()
	if OS.has_feature("template"):
		found.push_front(_shipped_python("the bundled runtime", runtime_folder()))
		found[0].options.append("-B")  # a file that is added to a signed app breaks its seal
		found[0].project = runtime_folder().path_join("game")
	return found


static func _pythons() -> Array[_Candidate]:
	var project := project_folder()
	var windows := OS.has_feature("windows")
	var record := project.path_join(RECORD)
	var recorded := FileAccess.get_file_as_string(record) if FileAccess.file_exists(record) else ""
	var venv := project.path_join(".venv/Scripts/python.exe" if windows else ".venv/bin/python")
	var found: Array[_Candidate] = [
		_Candidate.new(VARIABLE, _locate(OS.get_environment(VARIABLE)), true),
		_Candidate.new("the record of 'levelmill install' in " + RECORD, _locate(recorded), true),
		_Candidate.new("the project's .venv", venv),
	]
	# A player's own Python is none of a game's business.
	if OS.has_feature("template"):
		return found.filter(
			func(each: _Candidate) -> bool: return FileAccess.file_exists(each.path)
		)
	var own := project.path_join(OWN_PYTHONS).path_join(_own_python_name())
	if DirAccess.dir_exists_absolute(own):
		found.append(_shipped_python("the add-on's own Python", own))
	for command: String in ["python", "py", "python3"] if windows else ["python3", "python"]:
		found.append(_Candidate.new(command + " on PATH", _on_path(command)))
	return found


static func _shipped_python(source: String, folder: String) -> _Candidate:
	var program := "python.exe" if OS.has_feature("windows") else "python3"
	var candidate := _Candidate.new(source, folder.path_join(program))
	candidate.options.append("-I")  # the variables and packages of another Python are not for it
	make_executable(candidate.path)
	return candidate


static func _own_python_name() -> String:
	return "%s-%s" % [read_version(), this_system()]


static func _locate(written: String) -> String:
	var path := written.strip_edges().trim_prefix('"').trim_suffix('"')
	if path.is_empty() or path.is_absolute_path():
		return path
	var command := "" if "/" in path or "\\" in path else _on_path(path)
	return command if command else project_folder().path_join(path)


static func _on_path(command: String) -> String:
	var windows := OS.has_feature("windows")
	for folder in OS.get_environment("PATH").split(";" if windows else ":", false):
		var path := folder.remove_chars('"').path_join(program_name(command))
		# Apple's is too old, or only opens a dialog that offers the developer tools.
		var is_apples := OS.has_feature("macos") and path == "/usr/bin/python3"
		if FileAccess.file_exists(path) and not is_apples:
			return path
	return ""
