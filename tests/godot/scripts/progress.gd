extends "case.gd"
## Players' progress through edits, saves and updates. Each case has `levelmill/progress/` to
## write its recipes, tables and generators in.

const FOLDER := "res://levelmill/progress/"
const YARD := """from levelmill import *


@layout
def yard(job: Job, side: int = 9%s) -> Level:
    level = Level(side, side)
    level.add_room("yard", Rect(1, 1, side - 2, side - 2))
    level.layer("ground").paint(level.walkable, job.rng.choice(["sand", "grass", "mud", "tile"]))
    level.start = (1, 1)
    level.add_object("chest", (3, 3), items=[Item("coin")])
    return level
"""


func test_equal_levels_of_different_chunks_are_remembered_apart() -> void:
	var source := YARD.replace("@layout", "@layout(keyed_by='chunk')").replace("yard(", "plot(")
	_write("plot.py", source % ", chunk: tuple[int, int] = (0, 0)")
	var memory := LevelmillMemory.new()
	var first := await _make("plot", 1, {"chunk": Vector2i(1, 0)})
	same(first.keyed_by, PackedStringArray(["floor", "chunk"]))
	memory.track(first)
	first.start = Vector2i(2, 2)
	var other := await _revisit(memory.save(), "plot", 1, {"chunk": Vector2i(2, 0)})
	same([other.records_hash, other.start], [first.records_hash, Vector2i(1, 1)])
	var again := await _revisit(memory.save(), "plot", 1, {"chunk": Vector2i(1, 0)})
	same(again.start, Vector2i(2, 2))


func test_every_edit_is_saved_remembered_and_hashed() -> void:
	var memory := LevelmillMemory.new()
	var level := await _make("station", 7)
	memory.track(level)
	var hashes := [level.content_hash()]
	same(hashes[0], given.hash, "an unedited level has Python's hash")
	for edit: Callable in _edits(level):
		edit.call()
		check(level.content_hash() not in hashes, "edit %d changes the hash" % hashes.size())
		hashes.append(level.content_hash())
	var path: String = given.folder.path_join("edited.save")
	same(LevelmillSave.write(path, level), null)
	var saved: LevelmillLevel = LevelmillSave.read(path).data
	var remade := await _revisit(memory.save(), "station", 7)
	for copy: LevelmillLevel in [saved, remade]:
		same(_describe(copy), _describe(level))
		same([copy.content_hash(), copy.fit.left_out.size()], [level.content_hash(), 0])
		check(not copy.is_passable(copy.objects[-1].cell), "the added crate blocks")
	same(_restored(memory.save()).track(saved), null)
	same(
		_describe(saved), _describe(level), "nothing is done twice to a level that was saved whole"
	)


func test_a_restore_tells_what_was_taken_and_unlocked() -> void:
	var host := await _make("station", 7)
	var guest := await _make("station", 7)
	_open_all(host)
	var heard := []
	var hear := func(record: LevelmillRecord) -> void:
		heard.append([record.id, guest.journey.is_restoring])
	guest.journey.object_taken.connect(hear)
	guest.journey.door_unlocked.connect(hear)
	for _twice in 2:
		same(guest.journey.restore(_through_json(host.journey.save())), null)
	var ids := host.journey.get_taken_and_unlocked()
	check(ids[0].size() > 0 and ids[1].size() > 0, "there is something to tell")
	same(heard, (ids[0] + ids[1]).map(func(id: int) -> Array: return [id, true]))
	same([guest.content_hash(), guest.journey.is_restoring], [host.content_hash(), false])
	guest.journey.object_taken.disconnect(hear)
	guest.journey.door_unlocked.disconnect(hear)


func test_renames_and_other_spellings_keep_progress() -> void:
	_write("items.csv", given.items)
	_write("villa.toml", 'extends = "house"')
	var memory := LevelmillMemory.new()
	var level := await _make("progress/villa", 7, {"loot.items_table": "progress/items.csv"})
	memory.track(level)
	_loot(level)
	var saves := [memory.save(), _format_1(level)]
	_write("goods.csv", given.items)
	_write("lodge.toml", 'extends = "house"\n[params]\nloot.items_table = "goods.csv"')
	for request: Array in [
		["progress/villa", {"loot.items_table": "./progress/items.csv"}],
		[FOLDER + "villa.toml", {"loot": {"items_table": FOLDER + "items.csv"}}],
		["progress/villa", {"loot.items_table": "progress/goods.csv"}],
		["progress/lodge", {}],
	]:
		for saved: Dictionary in saves:
			var again := await _revisit(saved, request[0], 7, request[1])
			same(
				[again.fit.state, again.content_hash()],
				["same", level.content_hash()],
				str(request)
			)


func test_a_changed_item_keeps_the_loot_taken() -> void:
	var asked := {"loot.items_table": "progress/prices.csv"}
	_write("prices.csv", given.items)
	var memory := LevelmillMemory.new()
	var level := await _make("house", 7, asked)
	memory.track(level)
	var full := level.objects.filter(
		func(each: LevelmillObject) -> bool: return each.items.size() > 1
	)
	var taken: LevelmillItem = full[0].items.pop_front()
	full[1].items.clear()
	var saves := [memory.save(), _format_1(level)]
	var row := RegEx.create_from_string("(?m)^(%s,.*),\\d+,\\d+" % taken.name)
	_write("prices.csv", row.sub(given.items, "$1,901,901"))
	for index in saves.size():
		var later := _restored(saves[index])
		var updated := await _make("house", 7, asked)
		same(later.track(updated), null)
		same([updated.fit.state, updated.fit.left_out.size()], ["changed", 0])
		for object: LevelmillObject in full.slice(0, 2):
			same(_names_in(updated.objects[object.id]), _names_in(object))
		saves[index] = later.save()
		same((await _revisit(saves[index], "house", 7, asked)).fit.state, "same", "told once")
	_write("prices.csv", given.items)
	for saved: Dictionary in saves:
		same(_describe(await _revisit(saved, "house", 7, asked)), _describe(level), "undone")


func test_records_are_matched_by_what_they_are() -> void:
	_write("yard.py", YARD % "")
	var memory := LevelmillMemory.new()
	var level := await _make("yard", 1)
	memory.track(level)
	_loot(level)
	var barrel := '    level.add_object("barrel", (5, 5), items=[Item("coin")])\n    level.add_object'
	_write("yard.py", (YARD % "").replace("    level.add_object", barrel))
	var updated := await _revisit(memory.save(), "yard", 1)
	same(updated.objects.map(_names_in), [["coin"], []])
	same(updated.objects.map(updated.journey.is_taken), [false, true])


func test_an_update_keeps_what_fits_and_undoing_it_brings_all_back() -> void:
	_write("mine.toml", 'extends = "depths"')
	var memory := LevelmillMemory.new()
	var level := await _make("progress/mine", 1)
	memory.track(level)
	_open_all(level)
	_loot(level)
	level.data["note"] = 1
	level.set_cell(level.rooms[3].center, "walls", "rubble", false)
	_write("mine.toml", 'extends = "depths"\n[params]\nrooms = 14')
	var later := _restored(memory.save())
	var updated := await _make("progress/mine", 1)
	same(later.track(updated), null)
	same([updated.fit.state, updated.data.note], ["changed", 1])
	var fields := updated.fit.left_out.map(func(each: Dictionary) -> String: return each.field)
	check("taken" in fields and "cell" in fields, "the game is told: %s" % [fields])
	var reachable := _reachable_in(updated)
	for room in level.rooms + updated.rooms:
		check(reachable.has(updated.nearest_walkable(room.center)), "stands at %s" % room.center)
	updated.data["later"] = 2
	var alone := await _make("progress/mine", 1)
	same(alone.journey.restore(_through_json(level.journey.save())), null)
	same([alone.fit.state, alone.journey.get_held()], ["changed", updated.journey.get_held()])
	_write("mine.toml", 'extends = "depths"')
	var undone := await _revisit(later.save(), "progress/mine", 1)
	level.data["later"] = 2
	same([_describe(undone), undone.fit.left_out.size()], [_describe(level), 0])
	var journey := (await _make("progress/mine", 1)).journey
	same(journey.restore(_through_json(alone.journey.save())), null)
	same(journey.get_taken_and_unlocked(), level.journey.get_taken_and_unlocked())


func test_a_key_spent_on_a_door_that_is_gone_is_given_back() -> void:
	var level := await _make("station", 7)
	var door: LevelmillDoor = level.doors.filter(level.journey.is_locked)[0]
	var lock := level.locks[door.lock]
	lock.consumes = true
	for gift in lock.needs:
		level.journey.give(gift)
	level.journey.open(door)
	var updated := await _make("station", 7)
	updated.records_hash = "another version"
	updated.doors[door.id].rect.position += Vector2i.ONE
	var journey := LevelmillJourney.new(updated)
	same(journey.restore(_through_json(level.journey.save())), null)
	same(journey.get_held(), lock.needs)
	same(level.journey.restore(_through_json(journey.save())), null)
	same([level.journey.get_held().size(), level.journey.is_locked(door)], [0, false], "undone")


func test_other_levels_get_none_of_it() -> void:
	_write("yard.py", YARD % ", floor: int = 1")
	for pair: Array in [
		[["house", 7, {"width": 40}], ["house", 7, {"width": 36}], "other"],
		[["house", 7, {}], ["house", 7, {"width": 36}], "other"],
		[["depths", 1, {"floor": 1}], ["depths", 1, {"floor": 2}], "new"],
		[["maze", 1, {}], ["maze", 2, {}], "new"],
		[["yard", 1, {}], ["yard", 1, {"floor": 2}], "new"],
	]:
		var memory := LevelmillMemory.new()
		var first: LevelmillLevel = await _make.callv(pair[0])
		memory.track(first)
		first.journey.give("lamp")
		var second: LevelmillLevel = await _revisit.callv([memory.save()] + pair[1])
		same([second.fit.state, second.journey.has("lamp")], [pair[2], false], str(pair))
		var older := _restored(_format_1(first))
		second = await _make.callv(pair[1])
		same([older.track(second), second.journey.has("lamp")], [null, false], str(pair))
		check((await _revisit.callv([older.save()] + pair[0])).journey.has("lamp"), "it is kept")
		var renamed := await _make.callv(pair[1]) as LevelmillLevel
		_restored(memory.save()).track(renamed, first.ref)
		check(renamed.journey.has("lamp"), "unless the game says that they are one")


func test_a_released_memory_outlasts_a_changed_value_in_its_recipe() -> void:
	var recipe := 'extends = "depths"\n[params]\nrooms = %d\n'
	_write("pit.toml", recipe % 8)
	var level := await _make("progress/pit", 1)
	level.journey.give("lamp")
	var saved := _format_1(level)
	_write("pit.toml", recipe % 12)
	var updated := await _make("progress/pit", 1)
	var formerly := LevelmillLevelRef.new(
		{"recipe": "progress/pit", "seed": 1, "params": {"rooms": 8}}
	)
	same(_restored(saved).track(updated, formerly), null)
	same([updated.fit.state, updated.journey.has("lamp")], ["changed", true], "told what it was")
	var untold := _restored(saved)
	var unknown := await _make("progress/pit", 1)
	untold.track(unknown)
	same([unknown.fit.state, unknown.journey.has("lamp")], ["unmatched", false], "not told")
	_write("pit.toml", recipe % 8)
	var undone := await _revisit(untold.save(), "progress/pit", 1)
	same([undone.fit.state, undone.journey.has("lamp")], ["same", true], "undone")


func test_a_new_parameter_keeps_every_memory() -> void:
	_write("yard.py", YARD % "")
	var memory := LevelmillMemory.new()
	var level := await _make("yard", 1)
	memory.track(level)
	_loot(level)
	var many := "".join(range(30).map(func(each: int) -> String: return ", p%d: int = 1" % each))
	var first := (YARD % ", last: int = 2").replace("job: Job", "job: Job, first: str = 'a.png'")
	var shared := ["wall_height", "wall_width", "door_width", "outside", "decor", "omit", "props"]
	shared.append("terrains")
	for source: String in [YARD % many, first]:
		_write("yard.py", source)
		for saved: Dictionary in [memory.save(), _format_1(level, shared)]:
			var again := await _revisit(saved, "yard", 1)
			check(again.params.size() > 2, "the parameters were added")
			same([again.fit.state, again.content_hash()], ["same", level.content_hash()])


func test_what_a_game_sets_up_before_tracking_is_done_once() -> void:
	var saved := LevelmillMemory.new().save()
	for visit in 3:
		var level := await _make("maze", 1)
		if visit < 2:
			level.objects.append(_crate(level))
			level.objects[0].items.append(LevelmillItem.new({"name": "map"}))
		var memory := _restored(saved)
		memory.track(level)
		same(level.objects.map(_names_in), [["map"]] if visit == 0 else [[]], "visit %d" % visit)
		level.objects[0].items.clear()
		memory.put_away(level)
		memory.track(level)
		saved = memory.save()


func test_a_run_goes_on_after_an_update() -> void:
	_write("tour.toml", 'extends = "run"')
	var progress := LevelmillRunProgress.new(await Levelmill.generate_run(7, {}, "progress/tour"))
	for _move in 6:
		progress.choose(progress.get_choices()[-1])
	_write("tour.toml", 'extends = "run"\n[params]\nacts = 4\nmoves = "8-9"')
	var updated := LevelmillRunProgress.new(await Levelmill.generate_run(7, {}, "progress/tour"))
	same(updated.restore(_through_json(progress.save())), null)
	same([updated.fit.state, updated.current.move], ["changed", 6])
	check(
		updated.fit.left_out.size() > 0 and updated.get_choices().size() > 0, "told, and on its way"
	)
	var undone := LevelmillRunProgress.new(progress.map)
	same(undone.restore(_through_json(updated.save())), null)
	same([undone.route, undone.fit.left_out.size()], [progress.route, 0])


func test_an_object_that_now_holds_a_key_is_not_removed() -> void:
	_write("yard.py", YARD % "")
	var memory := LevelmillMemory.new()
	var level := await _make("yard", 1)
	memory.track(level)
	level.remove_object(level.objects[0])
	_write("yard.py", (YARD % "").replace("items=", "gives=['key'], items="))
	var updated := await _revisit(memory.save(), "yard", 1)
	same([updated.objects[0].removed, updated.fit.left_out[0].field], [false, "removed"])
	level.data["node"] = self
	memory.save()
	same(claim("can't hold the Node2D"), 1)


func _write(file: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	var folder := "res://levelmill/" if file.ends_with(".py") else FOLDER
	FileAccess.open(folder + file, FileAccess.WRITE).store_string(text)


func _make(recipe: String, level_seed: int, params := {}) -> LevelmillLevel:
	var level := await Levelmill.generate(recipe, level_seed, params)
	same(str(level.error), "<null>", recipe)
	return level


func _through_json(saved: Dictionary) -> Dictionary:
	return JSON.parse_string(JSON.stringify(saved))


func _restored(saved: Dictionary) -> LevelmillMemory:
	var memory := LevelmillMemory.new()
	same(memory.restore(_through_json(saved)), null)
	return memory


func _revisit(saved: Dictionary, recipe: String, level_seed: int, params := {}) -> LevelmillLevel:
	var level := await _make(recipe, level_seed, params)
	same(str(_restored(saved).track(level)), "<null>")
	return level


## The memory that release 0.1.0 would save for a level whose items and journey have changed.
func _format_1(level: LevelmillLevel, newer_params := []) -> Dictionary:
	var journey := level.journey.save()
	for key: String in ["hash", "origin", "deeds", "left_out"]:
		journey.erase(key)
	var changes := {"journey": journey, "cells": [], "legends": {}, "removed": [], "data": {}}
	changes["items"] = {}
	for object in level.objects:
		if object.items.size() != level.as_made.get_fields("objects", object.id).items.size():
			changes.items[object.id] = LevelmillMemory.pack_items(object.items).map(JSON.to_native)
	var params := level.params.duplicate()
	for param: String in newer_params:
		params.erase(param)
	var key := JSON.stringify([level.recipe, level.seed, params, level.records_hash])
	return {"format": 1, "levels": {key.sha256_text(): JSON.from_native(changes)}}


func _loot(level: LevelmillLevel) -> void:
	for object in level.objects:
		if object.items:
			level.journey.take(object)
			object.items.clear()


func _open_all(level: LevelmillLevel) -> void:
	for move in level.walkthrough:
		if move.action == "take":
			level.journey.take(level.objects[move.object])
		elif move.action == "open":
			level.journey.open(level.doors[move.door])


func _names_in(object: LevelmillObject) -> Array:
	return object.items.map(func(item: LevelmillItem) -> String: return item.name)


func _reachable_in(level: LevelmillLevel) -> Dictionary:
	var found := {level.start: true}
	var queue := [level.start]
	for cell: Vector2i in queue:
		for side in LevelmillLevel.SIDES:
			var door := level.get_door_at(cell + side)
			var is_open := (
				level.is_passable(cell + side) and not (door and level.journey.is_locked(door))
			)
			if is_open and not found.has(cell + side):
				found[cell + side] = true
				queue.append(cell + side)
	return found


## Every variable that a game can read, by Godot's own serializer.
func _describe(level: LevelmillLevel) -> String:
	var parts := [level.start, level.exit, level.data, level.walkable, level.room_at, level.layers]
	parts += [level.rooms, level.doors, level.locks, level.objects, level.actors, level.walkthrough]
	parts += [level.areas, level.journey.get_taken_and_unlocked(), level.journey.get_held()]
	return var_to_str(parts).replace('&"', '"').sha256_text()


func _crate(level: LevelmillLevel) -> LevelmillObject:
	var cell := level.find_free_cell(level.rooms[-1].center)
	var fields := {"id": level.objects.size(), "kind": "crate", "cell": [cell.x, cell.y], "room": 0}
	fields.merge({"size": [1, 1], "facing": "north", "blocks": true, "mount": "floor"})
	return LevelmillObject.new(fields.merged({"gives": ["pass"], "items": []}))


func _edits(level: LevelmillLevel) -> Array[Callable]:
	var door: LevelmillDoor = level.doors.filter(level.journey.is_locked)[0]
	var look := LevelmillAppearance.from_wire({"parts": {"head": "bald"}, "skin": "tan"})
	var actor := {"id": level.actors.size(), "kind": "cat", "cell": [3, 4], "room": -1, "roam": []}
	var soap := LevelmillItem.new({"name": "soap", "weight": 0.1 + 0.2})
	return [
		func() -> void: door.lock = -1,
		func() -> void: level.locks[0].needs.append("lamp"),
		func() -> void: level.objects[0].cell += Vector2i.RIGHT,
		func() -> void: level.objects[1].kind = "broken",
		func() -> void: level.objects[2].items.append(soap),
		func() -> void: soap.value = 5,
		func() -> void: level.objects[2].data.merge({"tiny": 1e-20, "held": soap, "to": level.ref}),
		func() -> void: level.remove_object(level.objects[3]),
		func() -> void: level.objects.append(_crate(level)),
		func() -> void: level.journey.take(level.objects[-1]),
		func() -> void: level.actors.append(LevelmillActor.new(actor.merged({"look": null}))),
		func() -> void: level.actors[-1].look = look,
		func() -> void: level.actors[-1].roam.append(Rect2i(1, 2, 3, 4)),
		func() -> void: level.walkthrough.pop_front(),
		func() -> void: level.walkthrough.reverse(),
		func() -> void: level.rooms[1].tags.append("haunted"),
		func() -> void: level.start += Vector2i.DOWN,
		func() -> void: level.exit = LevelmillLevel.NO_EXIT,
		func() -> void: level.data.erase(level.data.keys()[0]),
		func() -> void: level.set_cell(Vector2i.ZERO, level.layers.keys()[0], "pit", true),
		func() -> void: level.walkable[1] = 1,
	]
