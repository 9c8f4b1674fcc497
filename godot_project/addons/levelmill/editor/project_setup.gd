@tool
extends RefCounted
## Does for a project that enables the add-on by hand what `levelmill install` does.

const ADDON := "res://addons/levelmill"
const STARTER := ADDON + "/editor/starter"
const CONTENT := "res://levelmill"
const WARNING_RULES := "debug/gdscript/warnings/directory_rules"


static func is_set_up() -> bool:
	return FileAccess.file_exists(CONTENT + "/.gdignore")


static func set_up() -> void:
	_exempt_from_warnings()
	if not is_set_up():
		_make_content_folder()
	ProjectSettings.save()


## A game may come to treat warnings in add-ons as errors, which would stop ours compiling.
static func _exempt_from_warnings() -> void:
	var rules: Dictionary = ProjectSettings.get_setting(WARNING_RULES, {"res://addons": 0})
	if not (rules.has(ADDON) or rules.has(ADDON + "/")):
		ProjectSettings.set_setting(WARNING_RULES, rules.merged({ADDON: 0}))


static func _make_content_folder() -> void:
	DirAccess.make_dir_recursive_absolute(CONTENT)
	var is_empty := not _holds_a_file(CONTENT)
	# First, or Godot would import a CSV table as translations.
	FileAccess.open(CONTENT + "/.gdignore", FileAccess.WRITE)
	# Only in a new folder, so that no example clashes with the user's names.
	for file in DirAccess.get_files_at(STARTER) if is_empty else PackedStringArray():
		DirAccess.copy_absolute(STARTER.path_join(file), CONTENT.path_join(file))


static func _holds_a_file(folder: String) -> bool:
	var inner := Array(DirAccess.get_directories_at(folder)).map(
		func(each: String) -> String: return folder.path_join(each)
	)
	return not DirAccess.get_files_at(folder).is_empty() or inner.any(_holds_a_file)
