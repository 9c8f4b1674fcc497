@tool
extends RefCounted
## The system that an export is for, and what to tell the user about its bundle.

const _Bundle := preload("bundle.gd")

const DESKTOPS: Array[String] = ["windows", "linux", "macos"]
const PROCESSORS: Array[String] = ["x86_64", "arm64", "x86_32", "arm32", "rv64"]
const WITHOUT_BUNDLE := "If you ship packs instead, switch off the export option Bundle Python."

## Null when there is none for this system.
var bundle: _Bundle

var _system := ""
## A universal build for macOS has two.
var _processors: Array[String] = []


## [param features] are Godot's feature tags for the export.
func _init(features: PackedStringArray) -> void:
	for tag in features:
		_system = tag if tag in DESKTOPS else _system
		if tag in PROCESSORS and tag not in _processors:
			_processors.append(tag)
	# Intel's comes first, since Apple's own processors run it too.
	for processor in PROCESSORS:
		var system := "%s-%s" % [_system, processor]
		if not bundle and processor in _processors and system in _Bundle.systems():
			bundle = _Bundle.new(system)


## Whether the game may start another program there.
func is_desktop() -> bool:
	return not _system.is_empty()


## What is wrong and what to do about it, or "".
func bundle_warning() -> String:
	if not bundle:
		return _no_bundle_warning()
	if _processors.size() > 1 and bundle.system.ends_with("arm64"):
		return (
			(
				"The bundle for %s won't run on Intel Macs. Export for arm64 alone, or run "
				+ "'levelmill bundle' with an x86_64 Python."
			)
			% bundle.system
		)
	return ""


func _no_bundle_warning() -> String:
	var others := _Bundle.systems()
	if others.is_empty():
		return (
			(
				"There is no bundle, so players would need Python. Run 'levelmill bundle' in the "
				+ "project's folder on %s, and export again. %s"
			)
			% [_system, WITHOUT_BUNDLE]
		)
	var wanted := "%s-%s" % [_system, _processors[0] if _processors else "x86_64"]
	return (
		(
			"This export is for %s, but the bundle is for %s, and was left out. Run 'levelmill bundle' "
			+ "on %s, copy its folder .levelmill/bundles/%s into this project, and export again. %s"
		)
		% [wanted, " and ".join(others), wanted, wanted, WITHOUT_BUNDLE]
	)
