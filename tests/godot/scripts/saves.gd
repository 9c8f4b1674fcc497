extends "case.gd"
## A game's saves. Given: `folder`, to write in.

const Disk := preload("res://addons/levelmill/runtime/files/disk.gd")

var values := {
	"numbers": [0, -1, 1.0, 0.1, INF, 9223372036854775807, -9223372036854775807 - 1],
	"text": ["", "é☃𝄞", "$Vector2", &"name"],
	"nothing": [null, true, [], {}, PackedByteArray(), PackedInt32Array()],
	"places": [Vector2(0.5, -2), Vector2i(3, 4), Vector3(1, 2, 3), Vector3i(1, 2, 3)],
	"boxes": [Rect2(0.5, 1, 2, 3), Rect2i(1, 2, 3, 4), Color(0.1, 0.2, 0.3, 0.4)],
	"keys": {1: "one", 2.5: "half", Vector2i(1, 2): {"$result": {"part": 1}}},
	"bytes": PackedByteArray([0, 255]),
	"whole": [PackedInt32Array([1, -2]), PackedInt64Array([1 << 60])],
	"broken": [PackedFloat32Array([0.1]), PackedFloat64Array([0.1])],
	"lists": [PackedStringArray(["a"]), PackedVector2Array([Vector2.ONE])],
	"more": [PackedVector3Array([Vector3.UP]), PackedColorArray([Color.RED])],
}


func keep_everything() -> Dictionary:
	_values_come_back_as_they_were()
	_what_no_save_can_hold_is_named_and_nothing_is_lost()
	_a_crash_while_writing_leaves_a_whole_save()
	_a_rename_is_tried_again()
	_a_folder_that_cannot_be_made_is_named()
	await _every_recipes_result_comes_back()
	return await _a_played_level_comes_back_without_python()


func _path(file: String) -> String:
	return given.folder.path_join(file)


func _round_trip(data: Variant, file := "new földer/a.save") -> Variant:
	same(str(LevelmillSave.write(_path(file), data)), "<null>", "writing")
	var save := LevelmillSave.read(_path(file))
	same(str(save.error), "<null>", "reading")
	return save.data


func _values_come_back_as_they_were() -> void:
	same(var_to_str(_round_trip(values, "values.save")), var_to_str(values))
	same(_round_trip(null), null)
	var deepest := []
	for _level in 30:
		deepest = [deepest]
	same(_round_trip(deepest), deepest)
	same(LevelmillSave.write(_path("deep.save"), [deepest]).code, "limit")


func _what_no_save_can_hold_is_named_and_nothing_is_lost() -> void:
	_round_trip("older", "kept.save")
	var circle := {}
	circle.merge({"a": circle, "b": circle})
	var refusals := {
		"Node2D, which is at data.hero.1": {"hero": [0, self]},
		"Callable": _path,
		"32 levels of nesting": circle,
		"a result that failed": LevelmillLevel.new(),
	}
	for cause: String in refusals:
		var error := LevelmillSave.write(_path("kept.save"), refusals[cause])
		check(cause in str(error), "%s: %s" % [cause, error])
	circle.clear()
	same(LevelmillSave.read(_path("kept.save")).data, "older")
	check("is a folder" in str(LevelmillSave.write(given.folder, 1)), "writing over a folder")
	same(LevelmillSave.read(_path("absent.save")).error.code, "no_file")


func _a_crash_while_writing_leaves_a_whole_save() -> void:
	var path := _path("crash.save")
	_round_trip("older", "crash.save")
	FileAccess.open(path + Disk.PARTIAL, FileAccess.WRITE).store_string("half a sa")
	same(LevelmillSave.read(path).data, "older", "in the middle of the draft")
	DirAccess.rename_absolute(path, path + Disk.COMPLETE)
	same(LevelmillSave.read(path).data, "older", "between Windows' removing and renaming")
	same([LevelmillSave.erase(path), LevelmillSave.exists(path)], [null, false])


func _a_rename_is_tried_again() -> void:
	var path := _path("held.save")
	DirAccess.make_dir_absolute(path + Disk.COMPLETE)  # as a virus scanner would, it blocks the rename
	var scanner := Thread.new()
	scanner.start(_release_soon.bind(path + Disk.COMPLETE))
	same(LevelmillSave.write(path, 1), null)
	scanner.wait_to_finish()


func _a_folder_that_cannot_be_made_is_named() -> void:
	var file := _path("a file")
	LevelmillSave.write(file, 1)
	var error := LevelmillSave.write(file.path_join("saves/1.save"), 1)
	check("folder %s/saves can't be made" % file in error.message, error.message)
	claim("Could not create directory")


func _release_soon(folder: String) -> void:
	OS.delay_msec(60)
	DirAccess.remove_absolute(folder)


func _every_recipes_result_comes_back() -> void:
	for recipe: String in given.recipes:
		var level := await Levelmill.generate(recipe, 3)
		same(_round_trip(level).content_hash(), level.content_hash(), recipe)
	var city := await Levelmill.generate("city", 1, {"width": 64, "height": 64})
	var board := await Levelmill.generate_tasks(city, 1, {"count": 2, "buildings": 2})
	var crowd := await Levelmill.generate_crowd(1, {"count": 3})
	var run := await Levelmill.generate_run(1)
	var back: Array = _round_trip([city, board, crowd, run, city.buildings[0].interior, city])
	same([back[0].ref.params, back[0] == back[5]], [{"width": 64, "height": 64}, true])
	same(back[1].tasks[1].sources, board.tasks[1].sources)
	same(back[2].actors[2].get_key(), crowd.actors[2].get_key())
	same([back[3].fingerprint, back[3].nodes.size()], [run.fingerprint, run.nodes.size()])
	same(back[4].params, city.buildings[0].interior.params)


func _a_played_level_comes_back_without_python() -> Dictionary:
	var level := await Levelmill.generate("house", 7)
	var as_made := level.content_hash()
	Levelmill.stop()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _edit in 300:
		var cell := Vector2i(random.randi() % level.size.x, random.randi() % level.size.y)
		var names := ["", "wall.stone", "rubble", "hedge"]
		level.set_cell(cell, "walls", names[random.randi() % 4], random.randi() % 2 == 0)
	var shelf: LevelmillObject = level.objects.filter(_holds_items)[0]
	var item: LevelmillItem = shelf.items.pop_back()
	level.remove_object(level.objects[1])
	level.journey.give("lantern")
	level.rooms[0].data.visits = 2
	same(level.save_file(_path("played.level")), null)
	var back := LevelmillLevel.load_file(_path("played.level"))
	same([back.error, back.content_hash()], [null, level.content_hash()])
	check(
		back.passable == level.passable and back.journey.has("lantern"), "the way and the journey"
	)
	same([back.objects[shelf.id].items.size(), back.rooms[0].data.visits], [shelf.items.size(), 2])
	var carried: LevelmillItem = _round_trip(item)
	same([carried.name, carried.room_kind], [item.name, item.room_kind])
	same(Levelmill.get_python_pid(), 0)
	return {"as_made": as_made, "changed_cells": level.changed_cells.size()}


static func _holds_items(object: LevelmillObject) -> bool:
	return not object.items.is_empty()
