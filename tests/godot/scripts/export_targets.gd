extends "res://tests/case.gd"

const Target := preload("res://addons/levelmill/editor/export/target.gd")
const SANDBOX := "codesign/entitlements/app_sandbox/"


class Preset:
	var options := {}

	func _get(option: StringName) -> Variant:
		return options.get(option, false)


func test_targets() -> void:
	same(Array(Target.SYSTEMS), given.systems, "the systems that Python knows")
	same(_systems(["pc", "linux", "x86_64"]), ["linux-x86_64"], "Linux")
	same(_systems(["pc", "windows", "arm64"]), ["windows-x86_64"], "Windows on Arm")
	same(_systems(["web", "wasm32"]), ["web"], "the web")
	same(Target.new(["android", "arm64"]).platform, "", "a phone has none")
	check("no Python for" in Target.new(["linux", "x86_32"]).get_warning(null), "32 bits")

	var universal := Target.new(["pc", "macos", "universal", "x86_64", "arm64"])
	var places := Array(universal.systems).map(universal.get_place)
	var runtime := "Contents/Resources/levelmill_runtime"
	same(places, [runtime + "/arm64", runtime + "/x86_64"], "a universal app has both")

	var preset := Preset.new()
	same(universal.get_warning(preset), "", "no sandbox")
	for option: String in ["enabled", "network_client"]:
		preset.options[SANDBOX + option] = true
		check("Network Server" in universal.get_warning(preset), "a sandbox, up to " + option)
	preset.options[SANDBOX + "network_server"] = true
	same(universal.get_warning(preset), "", "an open sandbox")
	var own := FileAccess.open("user://own.entitlements", FileAccess.WRITE)
	own.store_string("<key>com.apple.security.app-sandbox</key>\n<true/>")
	own.close()
	preset.options["codesign/entitlements/custom_file"] = own.get_path()
	check("Network Server" in universal.get_warning(preset), "a sandbox in the user's own file")


func _systems(features: PackedStringArray) -> Array:
	return Array(Target.new(features).systems)
