extends "editor_case.gd"
## A designer with no Python, in a project into which the add-on's zip was unzipped.

const GENERATOR := """import stones
from levelmill import Job, Level, layout

@layout
def yard(job: Job) -> Level:
    level = Level(len(stones.BUILT_FOR), 9)
    level.add_room("yard", level.bounds)
    level.layer("ground").paint(level.bounds, "floor")
    return level
"""
const JOB_MSEC := 600_000


func begin() -> void:
	if not EditorInterface.is_plugin_enabled("levelmill"):
		EditorInterface.set_plugin_enabled("levelmill", true)
		await frames(5)
	EditorInterface.get_resource_filesystem().scan()
	await frames(5)
	var files := EditorInterface.get_resource_filesystem()
	await until(func() -> bool: return not files.is_scanning(), "the import")
	await super()


func make_a_level() -> String:
	model.choose_recipe(given.recipe)
	await settle()
	same(messages(), "")
	return model.level.content_hash()


func pack_and_bake() -> void:
	await open_tab("Pack")
	part("PackSeeds").text = "1-2"
	await click(part("PackAdd"))
	await until(func() -> bool: return not part("PackWork").visible, "the pack")
	check(part("PackSummary").text.begins_with("2 in all"), part("PackSummary").text)
	write("res://baked.tscn", '[gd_scene format=3]\n\n[node name="Baked" type="Node2D"]\n')
	EditorInterface.open_scene_from_path("res://baked.tscn")
	await frames(5)
	await click(part("Bake"))
	var root := EditorInterface.get_edited_scene_root()
	var has_tiles := func() -> bool: return not root.find_children("*", "TileMapLayer").is_empty()
	await until(has_tiles, "the baked level")
	same(messages(), "")


func add_a_package_and_bundle() -> String:
	FileAccess.open("res://levelmill/yard.py", FileAccess.WRITE).store_string(GENERATOR)
	model.choose_recipe("yard")
	await settle()
	check("press the tools button" in messages(), messages())
	await click(part("OpenPython"))
	await _job()
	type_into(part("PackageName"), "stones")
	await _job()
	same(part("Packages").get_item_text(0), "stones==1.0", part("JobReport").text)
	await settle()
	same([messages(), model.level.size.y], ["", 9])
	choose(part("System"), "windows-x86_64")
	await click(part("BuildBundle"))
	await _job()
	part("PythonDialog").hide()
	return part("JobReport").text


func _job() -> void:
	var deadline := Time.get_ticks_msec() + JOB_MSEC
	while part("PythonDialog").is_busy() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(100)
		await frames(1)
