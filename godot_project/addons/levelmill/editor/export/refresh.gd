@tool
extends RefCounted
## Has Python make the stale packs and bundle again, and waits: an export can't go on meanwhile.

const _PythonFinder := preload("../../runtime/bridge/hosts/python_finder.gd")
const _Settings := preload("../../runtime/settings.gd")

const BUNDLE := "bundle"
const PLUGIN := "res://addons/levelmill/plugin.cfg"
const MODULE := "levelmill_bridge.shipping.exporting"

## False if no Python has levelmill. Nothing was checked then.
var has_run := false
## Why a pack, by its path, or the [constant BUNDLE] could not be made.
var faults := {}
## Those that were stale, named as in [member faults].
var remade := []
var warnings := []
## Each built-in recipe's parameters.
var built_in := {}


## [param system] names the bundle, or is empty.
func _init(packs: PackedStringArray, system: String, embeds: bool) -> void:
	var plugin := ConfigFile.new()
	plugin.load(PLUGIN)
	var order := {
		"project": _PythonFinder.project_folder(),
		"godot": OS.get_executable_path(),
		"version": plugin.get_value("plugin", "version", ""),
		"packs": packs,
		"system": system,
		"embeds": embeds,
		"stage_seconds": _Settings.read(_Settings.STAGE_SECONDS),
	}
	var scratch := DirAccess.create_temp("levelmill")
	var folder := scratch.get_current_dir()
	FileAccess.open(folder + "/order.json", FileAccess.WRITE).store_string(JSON.stringify(order))
	for candidate in _PythonFinder.candidates():
		if FileAccess.file_exists(candidate.path):
			OS.execute(candidate.path, ["-P", "-X", "utf8", "-m", MODULE, folder])
		if FileAccess.file_exists(folder + "/answer.json"):
			_read(JSON.parse_string(FileAccess.get_file_as_string(folder + "/answer.json")))
			return


func _read(answer: Dictionary) -> void:
	has_run = true
	faults = answer.faults
	remade = answer.remade
	warnings = answer.warnings
	built_in = answer.built_in
