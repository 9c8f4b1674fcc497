extends "res://tests/case.gd"

const Target := preload("res://addons/levelmill/editor/export/target.gd")

var _features: PackedStringArray


func test_warnings() -> void:
	_features = given.system.split("-")
	same(_warning(), "", "a fresh bundle")

	var other := Target.new(["pc", "windows" if "linux" in _features else "linux", "arm64"])
	same(other.bundle, null, "another system's bundle is left out")
	check("-arm64, but the bundle is for " + given.system in other.bundle_warning(), "both named")
	check(not Target.new(["web", "wasm32"]).is_desktop(), "the web needs no bundle")
	DirAccess.rename_absolute("res://.levelmill/bundles", "res://.levelmill/away")
	check("There is no bundle" in _warning(), "no bundle")
	DirAccess.rename_absolute("res://.levelmill/away", "res://.levelmill/bundles")


func _warning() -> String:
	return Target.new(_features).bundle_warning()
