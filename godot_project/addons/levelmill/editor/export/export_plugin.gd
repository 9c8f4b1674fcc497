@tool
extends EditorExportPlugin
## Brings the packs and the bundle up to date, and exports them with the files that they need.

const _Bundle := preload("bundle.gd")
const _PythonFinder := preload("../../runtime/bridge/hosts/python_finder.gd")
const _Refresh := preload("refresh.gd")
const _Settings := preload("../../runtime/settings.gd")
const _PackLibrary := preload("../../runtime/packs/pack_library.gd")
const _Target := preload("target.gd")
const _UsedFiles := preload("used_files.gd")
const _Web := preload("web.gd")

const BUNDLE_OPTION := "levelmill/bundle_python"
const EDITOR_FOLDER := "res://addons/levelmill/editor/"
const SELECTIONS: Array[int] = [
	EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES
]
const NO_PACK := (
	"This export has neither Python nor a pack, so it can make no level. To make a pack, "
	+ "use the dock's Pack tab or 'levelmill pack'."
)
const NO_PYTHON := (
	"No Python with levelmill was found, so %s could not be checked or made again, and may be "
	+ "stale. %s"
)
const NO_BUNDLE := "No Python with levelmill was found, so no bundle could be built. %s"
const LEFT_OUT := "%s could not be made again, and was left out as it may be stale. %s"

## A universal app for macOS has two.
var _bundles: Array[_Bundle] = []
## Null unless the export is a web page.
var _web: _Web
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
	if platform.get_os_name().to_lower() not in _Target.PLATFORMS:
		return []
	return [{"option": {"name": BUNDLE_OPTION, "type": TYPE_BOOL}, "default_value": true}]


func _export_begin(features: PackedStringArray, _debug: bool, path: String, _flags: int) -> void:
	var target := _Target.new(features)
	var host: String = _setting(_Settings.HOST)
	var has_python: bool = target.platform and get_option(BUNDLE_OPTION) and host != "none"
	# A pack alone, such as a patch, has no folder to put a bundle in, but needs its art.
	var is_pack_alone := path.ends_with(".pck") or _has_argument("--export-pa")
	_bundles.clear()
	_web = null
	for system in target.systems if has_python else PackedStringArray():
		var bundle := _Bundle.new(system)
		if bundle.exists() or not is_pack_alone:
			_bundles.append(bundle)
	var used := _UsedFiles.new()
	_table_columns = used.table_columns(_translations())
	var data := _data_files(used)
	_refresh(data.filter(_is_pack), host == "embedded")
	data = data.filter(func(file: String) -> bool: return not _faults.has(file))
	_add_with_art(data, used)
	if is_pack_alone:
		return
	if has_python:
		_warn(target.get_warning(get_export_preset()))
	elif not (data.any(_is_pack) or _faults):
		_warn(NO_PACK)
	if target.is_desktop():
		_place_bundles(path, target)
	elif target.platform == "web" and path.get_extension().to_lower() != "zip":
		_web = _Web.new(_whole(path), _setting(_Settings.START_SECONDS))
		_web.blocks = used.get_scripts_matching(_Web.BLOCKING_CALL).any(_is_allowed)
		_web.blocks = _web.blocks and _setting(_Settings.PACK_USE) != "always"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	_remove_autoloads()
	if path.begins_with(EDITOR_FOLDER) or _faults.has(path) or path in _table_columns:
		skip()


func _export_end() -> void:
	_remove_autoloads()
	for bundle in _bundles:
		bundle.finish_export()
	var fault := _web.finish_export(_bundles[0].folder if _bundles else "") if _web else ""
	if fault:
		_fail("web", fault)
	# A plugin can't fail an export, and a build script must not take this one for a good one.
	if _faults and _has_argument("--export-"):
		EditorInterface.get_base_control().get_tree().quit.call_deferred(1)


func _data_files(used: _UsedFiles) -> Array:
	var files := used.named_data()
	if _setting(_Settings.PACK_USE) != "never":
		for location: String in _setting(_Settings.PACK_PATHS):
			files += (
				_PackLibrary.find_packs(location)
				if location.begins_with("res://")
				else PackedStringArray()
			)
	var include := get_export_preset().get_include_filter()
	for file in used.files:
		if file.get_extension().to_lower() in _UsedFiles.DATA_ENDINGS and _fits(file, include):
			files.append(file)
	return _UsedFiles.with_dependencies(files).keys().filter(_is_allowed)


func _refresh(packs: Array, embeds: bool) -> void:
	_faults = {}
	var downloads := Array(_setting(_Settings.PACK_PATHS)).any(
		func(location: String) -> bool: return not location.begins_with("res://")
	)
	if not (packs or _bundles or downloads):
		return
	var titles := {}
	for bundle in _bundles:
		titles[bundle.system] = "The bundle for " + bundle.system
	var refresh := _Refresh.new(packs, titles.keys(), embeds)
	for each: String in refresh.remade:
		print("levelmill: %s was stale or missing, and has been made." % titles.get(each, each))
	for warning: String in refresh.warnings:
		_warn(warning)
	for each: String in refresh.faults:
		_fail(each, LEFT_OUT % [titles.get(each, each), refresh.faults[each]])
	var is_good := func(each: _Bundle) -> bool:
		return each.exists() and not _faults.has(each.system)
	_bundles = _bundles.filter(is_good)
	if not refresh.has_run:
		_report_no_python(packs, titles.keys())
	if downloads and refresh.has_run:
		add_file(_PackLibrary.BUILT_IN, JSON.stringify(refresh.built_in).to_utf8_buffer(), false)


func _report_no_python(packs: Array, systems: Array) -> void:
	var advice := _PythonFinder.get_advice()
	if packs or _bundles:
		_warn(NO_PYTHON % [" and ".join(packs + (["the bundle"] if _bundles else [])), advice])
	if _bundles.size() < systems.size():
		if packs:
			_warn(NO_BUNDLE % "The game has only its packs.")
		else:
			_fail(systems[0], NO_BUNDLE % advice)


func _add_with_art(data: Array, used: _UsedFiles) -> void:
	var files := PackedStringArray(data)
	for file: String in data:
		for art in _UsedFiles.art_in(file):
			files.append(art)
			if not (art.begins_with("res://") and FileAccess.file_exists(art)):
				_warn("%s is drawn with %s, which is not in the project." % [file, art])
	for bundle in _bundles:
		files += bundle.get_art()
	var needed := _UsedFiles.with_dependencies(files).keys().filter(_is_allowed)
	for file: String in needed:
		if not _UsedFiles.is_resource(file):
			add_file(file, FileAccess.get_file_as_bytes(file), false)
	if get_export_preset().get_export_filter() in SELECTIONS:
		# Godot does not follow what a script preloads.
		needed += Array(_UsedFiles.files_below(_UsedFiles.RUNTIME))
		needed += Array(used.looks_in_folders()).filter(_is_allowed)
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


func _place_bundles(path: String, target: _Target) -> void:
	var whole := _whole(path)
	var beside := whole if target.platform == "macos" else whole.get_base_dir()
	# An archive is put together elsewhere, and Godot sets the permissions in it.
	if path.get_extension().to_lower() in ["zip", "dmg", "pkg"]:
		beside = ""
	for system in target.systems if beside else PackedStringArray():
		# Even with no new one, since the game would start the old one.
		_Bundle.remove_export(beside.path_join(target.get_place(system)))
	for bundle in _bundles:
		bundle.add_to_export(self, target.get_place(bundle.system), beside)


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


func _fail(subject: String, message: String) -> void:
	_faults[subject] = true
	var level := EditorExportPlatform.EXPORT_MESSAGE_ERROR
	get_export_platform().add_message(level, "levelmill", message)


static func _whole(path: String) -> String:
	return ProjectSettings.globalize_path(path if path.is_absolute_path() else "res://" + path)


static func _has_argument(start: String) -> bool:
	return Array(OS.get_cmdline_args()).any(
		func(argument: String) -> bool: return argument.begins_with(start)
	)


static func _fits(path: String, filter: String) -> bool:
	for pattern in filter.split(",", false):
		var bare := pattern.strip_edges()
		if path.matchn(bare) or path.trim_prefix("res://").matchn(bare):
			return true
	return false


static func _is_pack(path: String) -> bool:
	return path.get_extension().to_lower() == _PackLibrary._Pack.EXTENSION
