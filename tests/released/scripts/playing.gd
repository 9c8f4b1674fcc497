extends "opening.gd"
## Plays the sample game and saves it, for a new set of samples.

var memory := LevelmillMemory.new()
var bag: Array[LevelmillItem] = []


## Returns each level as it was left.
func play_all() -> Dictionary:
	var levels := {}
	for title: String in LEVELS:
		levels[title] = await make(title)
	levels.interior = await Levelmill.generate_from(levels.city.buildings[0].interior)
	var left := {}
	for title: String in levels:
		succeed(memory.track(levels[title]))
		await play(levels[title])
		left[title] = Facts.of_level(levels[title])
	memory.put_away(levels.house)
	var run := await walk_run({})
	var game := {
		"memory": memory.save(),
		"journey": levels.station.journey.save(),
		"run": run.save(),
		"maze_run": (await walk_run(MAZE_RUN)).save(),
		"bag": LevelmillMemory.pack_items(bag),
	}
	var whole := {
		"level": levels["floor 2"],
		"run": run.map,
		"crowd": await Levelmill.generate_crowd(7, {"count": 3}),
		"board": await Levelmill.generate_tasks(levels.city, 7, {"count": 3, "buildings": 1}),
		"ref": levels.city.buildings[0].interior,
		"items": bag.slice(0, 2),
	}
	succeed(LevelmillSave.write("res://saves/game.save", game))
	succeed(LevelmillSave.write("res://saves/whole.save", whole))
	succeed(levels.house.save_file("res://saves/played.level"))
	FileAccess.open("res://saves/game.json", FileAccess.WRITE).store_string(JSON.stringify(game))
	return left


func walk_run(params: Dictionary) -> LevelmillRunProgress:
	var run := LevelmillRunProgress.new(await Levelmill.generate_run(7, params))
	for _move in 4:
		run.choose(run.get_choices()[-1])
	return run


func play(level: LevelmillLevel) -> void:
	for move: LevelmillMove in level.walkthrough.slice(0, (level.walkthrough.size() + 1) / 2):
		if move.action == "take":
			level.journey.take(level.objects[move.object])
		elif move.action == "open":
			level.journey.open(level.doors[move.door])
		level.journey.visit(level.get_room_at(move.cell))
	level.journey.give("lantern")
	level.journey.visit(level.get_room_at(level.start))
	level.data.note = {"dug": dig(level), "visits": 2, "time": 1.0, "by": "Zoë 勇者"}
	for list in Facts.LISTS:
		if level.get(list):
			level.get(list)[-1].data.note = [list, 9007199254740993, Vector2(1, 2.5), Color.RED]
	loot(level)
	if level.objects:
		level.remove_object(level.objects[level.objects.size() / 2])
	if level.actors:
		var map := LevelmillMap.new()
		add_child(map)
		succeed(await map.show_level(level))
		map.remove_actor(level.actors[0])
		await map.clear_level()
		map.queue_free()


func loot(level: LevelmillLevel) -> void:
	var full := level.objects.filter(
		func(each: LevelmillObject) -> bool: return not each.items.is_empty()
	)
	if full.size() > 2:
		bag.append(full[0].items[0])
		full[0].items.clear()
		full[1].items.append(LevelmillItem.new({"name": "café", "value": 3, "data": {"uses": 2}}))
		full[2].items[0].data.is_broken = true


## Opens three walls, and floods the cell beside the start.
func dig(level: LevelmillLevel) -> Array:
	var cells := []
	for y in range(1, level.size.y - 1):
		for x in range(level.size.x - 1):
			var cell := Vector2i(x, y)
			if cells.size() < 3 and not level.is_walkable(cell):
				if level.is_walkable(cell + Vector2i.RIGHT):
					cells.append(cell)
					for layer: String in level.layers:
						level.set_cell(cell, layer, "", true)
					level.set_cell(cell, level.layers.keys()[0], "floor.rubble", true)
	cells.append(level.find_free_cell(level.start + Vector2i(1, -2)))
	level.set_cell(cells[-1], level.layers.keys()[0], "water", false)
	return cells
