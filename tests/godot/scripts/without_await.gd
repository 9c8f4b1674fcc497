extends "map_case.gd"
## The API as C# has it: through `call` and `connect` alone.


func test_each_request_has_a_signal_that_comes_after_the_call() -> void:
	var small := {"width": 56, "height": 48}
	var city: LevelmillLevel = await _ask(
		Levelmill, "generate", ["city", 0, small], "level_generated"
	)
	same([city.error, city.recipe], [null, "city"])
	var inside: Variant = await _ask(
		Levelmill, "generate_from", [city.buildings[0].interior], "level_generated"
	)
	same(inside.seed, city.buildings[0].interior.seed)
	for each: Array in [
		["generate_crowd", [], "crowd_generated", LevelmillCrowd],
		["generate_run", [], "run_generated", LevelmillRunMap],
		["generate_tasks", [city, 0, {"count": 1}], "tasks_generated", LevelmillTaskBoard],
		["list_recipes", [], "recipes_listed", LevelmillRecipeList],
		["describe", ["maze"], "recipe_described", LevelmillRecipe],
	]:
		var result: Variant = await _ask(Levelmill, each[0], each[1], each[2])
		check(is_instance_of(result, each[3]) and not result.error, each[0])
	check((await _ask(Levelmill, "pick_seed", ["maze"], "seed_picked")).is_valid_int(), "a seed")
	var reply: LevelmillReply = await _ask(Levelmill, "call_python", ["absent"], "python_returned")
	check("absent" in reply.error.message, "Python's answer")


func test_a_result_that_is_there_at_once_is_signalled_later_too() -> void:
	Levelmill.prepare("maze", 4)
	await Levelmill.generate("maze", 5)
	await get_tree().process_frame
	same((await _ask(Levelmill, "generate", ["maze", 4], "level_generated")).seed, "4")
	same(
		(await _ask(Levelmill, "generate_from", [null], "level_generated")).error.code, "parameter"
	)
	same(
		(await _ask(Levelmill, "generate_tasks", [null], "tasks_generated")).error.code, "parameter"
	)


func test_showing_clearing_and_fading_have_signals() -> void:
	var level := Levelmill.generate_now("maze", 1)
	same(await _ask(map, "show_level", [level], "show_finished"), null)
	check(map.is_level_ready, "shown")
	map.call("show_level", level)
	same(await _ask(map, "show_level", [level], "show_finished"), null, "the last call's")
	map.call("show_level", level)
	same((await _ask(map, "clear_level", [], "show_finished")).code, "cancelled")
	await _ask(map, "clear_level", [], "clear_finished")
	check(not map.has_node("OldLevel"), "cleared")
	same((await _ask(map, "show_level", [null], "show_finished")).code, "parameter")
	var fade := LevelmillFade.new()
	add_child(fade)
	await _ask(fade, "cover", [], "covered")
	same(await _ask(fade, "travel", [map, level], "travel_finished"), null)
	same(map.level, level)


## Connects after the call, as `ToSignal` does.
func _ask(target: Object, method: String, args: Array, signal_name: String) -> Variant:
	var heard := []
	target.callv("call", [method] + args)
	target.connect(
		signal_name, func(result: Variant = null) -> void: heard.append(result), CONNECT_ONE_SHOT
	)
	while heard.is_empty():
		await get_tree().process_frame
	return heard[0]
