@tool
extends RefCounted
## The system that an export is for: which bundles it needs, where they go, and what may stop them.

const _PythonFinder := preload("../../runtime/bridge/hosts/python_finder.gd")

const PLATFORMS: Array[String] = ["windows", "linux", "macos", "web"]
## The targets of `levelmill bundle`.
const SYSTEMS: Array[String] = [
	"windows-x86_64", "linux-x86_64", "linux-arm64", "macos-arm64", "macos-x86_64", "web"
]
const SANDBOX := "codesign/entitlements/app_sandbox/"
const NO_RUNTIME := (
	"There is no Python for this processor, so the game has only its packs. Export for x86_64 or "
	+ "arm64, or switch off the export option Bundle Python."
)
const CLOSED_SANDBOX := (
	"The App Sandbox will keep the game from its Python, which it reaches on 127.0.0.1. Switch on "
	+ "Network Server and Network Client, under Codesign > Entitlements > App Sandbox or in your "
	+ "own entitlements file."
)

## One of [constant PLATFORMS], or "" where a game can have no Python.
var platform := ""
## Some of [constant SYSTEMS]. A universal app for macOS has two.
var systems := PackedStringArray()


## [param features] are Godot's feature tags for the export.
func _init(features: PackedStringArray) -> void:
	for system in SYSTEMS:
		var tags := Array(system.split("-"))
		if tags[0] in features:
			platform = tags[0]
			if tags[-1] in features or (platform == "windows" and "arm64" in features):
				systems.append(system)  # Windows on Arm runs x86_64 programs


func is_desktop() -> bool:
	return platform not in ["", "web"]


## The folder of that system's bundle, from the game's own folder or from its .app.
func get_place(system: String) -> String:
	if platform != "macos":
		return _PythonFinder.RUNTIME
	var place := "Contents/Resources/" + _PythonFinder.RUNTIME
	return place.path_join(system.get_slice("-", 1)) if systems.size() > 1 else place


## Why the game would not reach its bundle, or "". [param preset] has the export's options.
func get_warning(preset: Object) -> String:
	if systems.is_empty():
		return NO_RUNTIME
	return CLOSED_SANDBOX if platform == "macos" and _has_closed_sandbox(preset) else ""


static func _has_closed_sandbox(preset: Object) -> bool:
	var own_file: Variant = preset.get("codesign/entitlements/custom_file")
	if own_file:
		var text := FileAccess.get_file_as_string(own_file)
		var is_on := func(key: String) -> bool:
			return RegEx.create_from_string(key + "</key>\\s*<true").search(text) != null
		return is_on.call("app-sandbox") and not ["network.server", "network.client"].all(is_on)
	var is_open: bool = (
		preset.get(SANDBOX + "network_server") and preset.get(SANDBOX + "network_client")
	)
	return preset.get(SANDBOX + "enabled") and not is_open
