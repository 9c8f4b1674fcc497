@tool
extends EditorExportPlugin
## Brings the packs and the bundle up to date, and exports them with the files that they need.

const _Bundle := preload("bundle.gd")
const _Refresh := preload("refresh.gd")
const _Settings := preload("../../runtime/settings.gd")
const _PackLibrary := preload("../../runtime/packs/pack_library.gd")
const _Target := preload("target.gd")
const _UsedFiles := preload("used_files.gd")

const BUNDLE_OPTION := "levelmill/bundle_python"
const EDITOR_FOLDER := "res://addons/levelmill/editor/"
const MAC_RESOURCES := "Contents/Resources"
const SELECTIONS: Array[int] = [
	EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES
]
const NO_PACK := (
	"This export has neither Python nor a pack, so it can make no level. To make a pack, "
	+ "use the dock's Pack tab or 'levelmill pack'."
)
const NO_PYTHON := (
	"No Python with levelmill was found, so %s could not be checked or made again, and may be "
	+ "stale. Run 'levelmill install' on this project, and export again."
)
const LEFT_OUT := "%s could not be made again, and was left out as it may be stale. %s"

## Null unless the export has one.
var _bundle: _Bundle
## Where the export puts the bundle's program.
var _server := ""
var _faults := {}
var _table_columns := PackedStringArray()
## The project settings that [method _select] added.
var _autoloads := PackedStringArray()


func _get_name() -> String:
	# Plugins run in the order of their names, and "GDScript" would export a script before we skip it.
	return "A levelmill export"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


func _get_export_options(platform: EditorExportPlatform) -> Array[Dictionary]:
	if platform.get_os_name().to_lower() not in _Target.DESKTOPS:
		return []
	return [{"option": {"name": BUNDLE_OPTION, "type": TYPE_BOOL}, "default_value": true}]


func _export_begin(features: PackedStringArray, _debug: bool, path: String, _flags: int) -> void:
	var target := _Target.new(features)
	var host: String = _setting(_Settings.HOST)
	var has_python: bool = target.is_desktop() and get_option(BUNDLE_OPTION) and host != "none"
	_bundle = target.bundle if has_python else null
	_table_columns = _UsedFiles.table_columns(_translations())
	var data := _data_files()
	_refresh(data.filter(_is_pack), host == "embedded")
	data = data.filter(func(file: String) -> bool: return not _faults.has(file))
	_add_with_art(data)
	_server = ""
	# A pack alone, such as a patch, has no folder to put the bundle in.
	if path.ends_with(".pck"):
		return
	if has_python:
		_warn(target.bundle_warning())
	elif not (data.any(_is_pack) or _faults):
		_warn(NO_PACK)
	if target.is_desktop():
		_place_bundle(path, features)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	_remove_autoloads()
	if path.begins_with(EDITOR_FOLDER) or _faults.has(path) or path in _table_columns:
		skip()


func _export_end() -> void:
	_remove_autoloads()
	if _bundle and _server:
		_bundle.finish_export(_server)
	# A plugin can't fail an export, and a build script must not take this one for a good one.
	var is_export := func(argument: String) -> bool: return argument.begins_with("--export-")
	if _faults and Array(OS.get_cmdline_args()).any(is_export):
		EditorInterface.get_base_control().get_tree().quit.call_deferred(1)


func _data_files() -> Array:
	var files := _UsedFiles.named_data()
	if _setting(_Settings.PACK_USE) != "never":
		for location: String in _setting(_Settings.PACK_PATHS):
			files += (
				_PackLibrary.find_packs(location)
				if location.begins_with("res://")
				else PackedStringArray()
			)
	var include := get_export_preset().get_include_filter()
	for file in _UsedFiles.files_below("res://") + _UsedFiles.files_below(_UsedFiles.CONTENT):
		if file.get_extension().to_lower() in _UsedFiles.DATA_ENDINGS and _fits(file, include):
			files.append(file)
	return _UsedFiles.with_dependencies(files).keys().filter(_is_allowed)


func _refresh(packs: Array, embeds: bool) -> void:
	_faults = {}
	var downloads := Array(_setting(_Settings.PACK_PATHS)).any(
		func(location: String) -> bool: return not location.begins_with("res://")
	)
	if not (packs or _bundle or downloads):
		return
	var refresh := _Refresh.new(packs, _bundle.system if _bundle else "", embeds)
	var titles := {_Refresh.BUNDLE: "The bundle for " + _bundle.system} if _bundle else {}
	if not refresh.has_run and (packs or _bundle):
		_warn(NO_PYTHON % " and ".join(packs + (["the bundle"] if _bundle else [])))
	for each: String in refresh.remade:
		print("levelmill: %s was stale, and has been made again." % titles.get(each, each))
	for warning: String in refresh.warnings:
		_warn(warning)
	_faults = refresh.faults
	for each: String in _faults:
		var message := LEFT_OUT % [titles.get(each, each), _faults[each]]
		var level := EditorExportPlatform.EXPORT_MESSAGE_ERROR
		get_export_platform().add_message(level, "levelmill", message)
	_bundle = null if _faults.has(_Refresh.BUNDLE) else _bundle
	if downloads and refresh.has_run:
		add_file(_PackLibrary.BUILT_IN, JSON.stringify(refresh.built_in).to_utf8_buffer(), false)


func _add_with_art(data: Array) -> void:
	var files := PackedStringArray(data)
	for file: String in data:
		for art in _UsedFiles.art_in(file):
			files.append(art)
			if not (art.begins_with("res://") and FileAccess.file_exists(art)):
				_warn("%s is drawn with %s, which is not in the project." % [file, art])
	if _bundle:
		files += _bundle.get_art()
	var needed := _UsedFiles.with_dependencies(files).keys().filter(_is_allowed)
	for file: String in needed:
		if not _UsedFiles.is_resource(file):
			add_file(file, FileAccess.get_file_as_bytes(file), false)
	if get_export_preset().get_export_filter() in SELECTIONS:
		# Godot does not follow what a script preloads.
		needed += Array(_UsedFiles.files_below(_UsedFiles.RUNTIME))
		_select(needed.filter(_UsedFiles.is_resource))


## Godot exports every autoload with its imports, class name and uid, as no added file can be. So
## these stand as autoloads until it has listed its files, which is before it saves the settings.
func _select(resources: Array) -> void:
	for path: String in resources:
		_autoloads.append("autoload/LevelmillExport%d" % _autoloads.size())
		ProjectSettings.set_setting(_autoloads[-1], path)


func _remove_autoloads() -> void:
	for setting in _autoloads:
		ProjectSettings.set_setting(setting, null)
	_autoloads.clear()


func _place_bundle(path: String, features: PackedStringArray) -> void:
	var inside := MAC_RESOURCES if "macos" in features else ""
	if path.get_extension().to_lower() not in ["zip", "dmg", "pkg"]:
		var whole := ProjectSettings.globalize_path(
			path if path.is_absolute_path() else "res://" + path
		)
		var beside := whole.path_join(inside) if inside else whole.get_base_dir()
		var program := _Bundle.SERVER + (".exe" if "windows" in features else "")
		_server = beside.path_join(_Bundle.RUNTIME).path_join(program)
		# Even with no new one, since the game would start the old one.
		_Bundle.remove_export(_server)
	if _bundle and DirAccess.dir_exists_absolute(_bundle.folder):
		add_shared_object(ProjectSettings.globalize_path(_bundle.folder), [], inside)


func _translations() -> PackedStringArray:
	var listed: Variant = _setting("internationalization/locale/translations")
	return Array(listed).map(ResourceUID.ensure_path) if listed else []


func _setting(setting: String) -> Variant:
	return get_export_preset().get_project_setting(setting)


func _is_allowed(path: String) -> bool:
	return not _fits(path, get_export_preset().get_exclude_filter())


func _warn(message: String) -> void:
	if message:
		var level := EditorExportPlatform.EXPORT_MESSAGE_WARNING
		get_export_platform().add_message(level, "levelmill", message)


static func _fits(path: String, filter: String) -> bool:
	for pattern in filter.split(",", false):
		var bare := pattern.strip_edges()
		if path.matchn(bare) or path.trim_prefix("res://").matchn(bare):
			return true
	return false


static func _is_pack(path: String) -> bool:
	return path.get_extension().to_lower() == _PackLibrary._Pack.EXTENSION
