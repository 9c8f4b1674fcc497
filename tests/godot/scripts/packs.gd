extends "map_case.gd"
## Requests that packs answer. Given: `folder`, which holds them, and `hashes` from the library.

const Settings := preload("res://addons/levelmill/runtime/settings.gd")

const WIDE := {"width": 8, "start": [1, 2], "theme": "stone", "braid": 0.5}


class Printed:
	extends Logger
	var text := ""

	func _log_message(message: String, _error: bool) -> void:
		text += message


func with_no_python() -> void:
	_use("fallback", given.folder.path_join("empty"))
	same((await Levelmill.generate("maze")).error.code, "no_python", "with no pack either")
	_use("fallback", given.folder)
	same(Levelmill.generate_now("maze", 2).content_hash(), given.hashes.maze, "with no await")
	await _a_request_is_known_however_it_is_spelt()
	await _a_result_brings_what_it_refers_to()
	await _a_refusal_says_what_the_packs_have()
	await _requests_can_be_cancelled_and_prepared()
	for _try in 8:
		check(await Levelmill.pick_seed("maze", WIDE) in ["7", "é"], "a seed from the pack")
	await show_new("house", 1)
	check_every_cell()
	check(tile_at(map.level.start, "ground") != [], "a tile under the player")
	_use("never", given.folder)
	same((await Levelmill.generate("maze")).error.code, "no_python", "with packs switched off")


func with_python() -> void:
	_use("fallback", given.folder)
	same((await Levelmill.generate("maze", 99)).error, null, "what only Python has")
	check(await Levelmill.pick_seed("maze", WIDE) not in ["7", "é"], "any seed")
	await _requests_can_be_cancelled_and_prepared()
	_use("always", given.folder)
	Levelmill.stop()
	same((await Levelmill.generate("maze", 99)).error.code, "not_packed")
	same((await Levelmill.generate("maze", 2)).content_hash(), given.hashes.maze)
	same(Levelmill.get_python_state(), "stopped")


func with_a_newer_parameter() -> void:
	var wanted := await _hash_of("packed_yard", 0)
	# Python knows the new default, and without Python the newer pack does.
	for folder: String in [given.folder.path_join("old"), given.folder]:
		Levelmill.stop()
		_use("always", folder)
		same(Levelmill.generate_now("packed_yard", 0, {"trees": 2}).error, null, "with no await")
		same(await _hash_of("packed_yard", 0), wanted)
		same(await _hash_of("packed_yard", 0, {"side": 5, "Trees": 2}), wanted)
		same(Levelmill.get_python_state() == "stopped", folder == given.folder)
		same((await Levelmill.generate("packed_yard", 0, {"trees": 3})).error.code, "not_packed")


func count_warnings() -> int:
	var printed := Printed.new()
	OS.add_logger(printed)
	_use("always", given.folder)
	for level_seed: int in [0, 1, 0]:
		await Levelmill.generate("packed_yard", level_seed)
	OS.remove_logger(printed)
	return printed.text.count("The yard is bare.")


func _use(use: String, folder: String) -> void:
	ProjectSettings.set_setting(Settings.PACK_USE, use)
	ProjectSettings.set_setting(Settings.PACK_PATHS, PackedStringArray([folder]))


func _hash_of(recipe: String, level_seed: Variant, params := {}) -> String:
	var level := await Levelmill.generate(recipe, level_seed, params)
	return level.error.message if level.error else level.content_hash()


func _a_request_is_known_however_it_is_spelt() -> void:
	same(await _hash_of("maze", 2), given.hashes.maze)
	same(await _hash_of(" Maze", "2", {"braid": 0, "start": null}), given.hashes.maze)
	same(await _hash_of("maze", 7.0, WIDE), given.hashes.wide)
	var respelt := {&"Width": 8.0, "start": Vector2i(1, 2), "theme": &"STONE", "braid": "0.5"}
	same(await _hash_of("maze", 7, respelt), given.hashes.wide)
	same(await _hash_of("maze", "e\u0301", WIDE), given.hashes.accent)
	same(await _hash_of("house", 3, {"furnish": {"density": 0.25}}), given.hashes.bare)
	for recipe: String in ["manor", "manor.toml", "res://levelmill/manor.toml"]:
		same(await _hash_of(recipe, 0), given.hashes.manor, recipe)
	same(await _hash_of("depths", 0), given.hashes.first_floor)
	same(await _hash_of("depths", 0, {"floor": 2, "rooms": 14}), given.hashes.second_floor)
	for other: Dictionary in [{}, {"width": 8}, WIDE.merged({"height": 9}), WIDE.merged({"x": 1})]:
		same((await Levelmill.generate("maze", 7, other)).error.code, "not_packed", str(other))
	same(
		(await Levelmill.generate("depths", 0, {"floor": 2, "rooms": 12})).error.code, "not_packed"
	)
	same((await Levelmill.generate("maze", null)).error.code, "parameter")
	same((await Levelmill.generate("crowd", 0)).error.code, "recipe")


func _a_result_brings_what_it_refers_to() -> void:
	var city := await Levelmill.generate("city", 0, given.city)
	check(city.buildings.size() > 1, "buildings")
	for building in city.buildings:
		same(str((await Levelmill.generate_from(building.interior)).error), "<null>")
	var board := await Levelmill.generate_tasks(city, 0, {"count": 2})
	same([str(board.error), board.tasks.size()], ["<null>", 2])
	var run := await Levelmill.generate_run(0, given.run)
	var fights := run.nodes.filter(func(node: LevelmillRunNode) -> bool: return node.level != null)
	check(fights.size() > 1, "fights")
	for node: LevelmillRunNode in fights:
		same(str((await Levelmill.generate_from(node.level)).error), "<null>")
	same((await Levelmill.generate_crowd(0)).error, null)
	same((await Levelmill.describe("maze")).parameters[0].name, "width")
	same((await Levelmill.list_recipes()).recipes.size(), 8)
	same(LevelmillSave.write(given.folder.path_join("a.save"), [city, run, board]), null)


func _a_refusal_says_what_the_packs_have() -> void:
	var refusals := {
		"they have the seeds 0-2, monday.": await _hash_of("maze", 99),
		"the default parameters (seeds 0-2, monday); width=8":
		await _hash_of("maze", 1, {"width": 9}),
		"They have: city, crowd, depths, house, manor, maze, run, tasks.":
		await _hash_of("cave", 1),
		"Python can't make it either": await _hash_of("cave", 1),
	}
	for has: String in refusals:
		check(has in refusals[has], refusals[has])


func _requests_can_be_cancelled_and_prepared() -> void:
	var requests: Array[LevelmillRequest] = []
	for number in 12:
		requests.append(Levelmill.request_level("maze", number % 3))
		if number % 2 == 0:
			requests[-1].cancel()
	for number in 12:
		var level: LevelmillLevel = await requests[number].wait()
		same(
			level.error.code if level.error else level.seed,
			str(number % 3) if number % 2 else "cancelled"
		)
	Levelmill.prepare("maze", 7, WIDE)
	var other := await Levelmill.generate("maze", "é", WIDE)
	await Levelmill._prepared._requests.values()[0].wait()
	await get_tree().process_frame
	var waited := [false]
	(func() -> void: waited[0] = true).call_deferred()
	var level := await Levelmill.generate("maze", "7", WIDE)
	same([level.content_hash(), waited[0]], [given.hashes.wide, false], "had at once")
	check(await Levelmill.generate("maze", 7, WIDE) != level, "a prepared level is given out once")
	Levelmill.prepare_from(other.ref)
	Levelmill.stop()
	same((await Levelmill.generate_from(other.ref)).error, null, "prepared, and then stopped")
	Levelmill.prepare("maze", 1)
	Levelmill.forget_prepared()
	same((await Levelmill.generate("maze", 1)).error, null, "prepared, and then forgotten")
