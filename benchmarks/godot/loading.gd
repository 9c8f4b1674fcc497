extends SceneTree
## The worst frame while a 256x256 cave loads and is freed, with collision and navigation; and
## likewise for a dungeon in 3D.

const ROUNDS := 7

var _worst_usec := 0
var _frame_began := 0
var _times: Dictionary[String, Array] = {}


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
	var map := LevelmillMap.new()
	root.add_child(map)
	var service := root.get_node("Levelmill")
	var level: LevelmillLevel = await service.generate("cave", 1, {"width": 256, "height": 256})
	for budget: float in [4.0, 100_000.0]:
		map.frame_budget = budget
		var label := " in steps" if budget < 5 else " at once"
		for _round in ROUNDS:
			await _measure("loading" + label, map.show_level.bind(level))
			await _measure("freeing" + label, map.clear_level)
	var dungeon: LevelmillLevel = await service.generate("dungeon", 1, {"rooms": 30})
	for _round in ROUNDS:
		var map_3d := LevelmillMap3D.new()  # a new one, which has built no mesh yet
		root.add_child(map_3d)
		await _measure("loading in 3D", map_3d.show_level.bind(dungeon))
		await _measure("freeing in 3D", map_3d.clear_level)
		map_3d.free()
	_times["worst in 3D"] = [_times["loading in 3D"].max()]
	print("FIGURES ", JSON.stringify(_times))
	quit()


func _process(_delta: float) -> bool:
	var now := Time.get_ticks_usec()
	_worst_usec = maxi(_worst_usec, now - _frame_began)
	_frame_began = now
	return false


## Notes the worst frame and the whole time, in milliseconds.
func _measure(label: String, work: Callable) -> void:
	await process_frame
	_worst_usec = 0
	var began := Time.get_ticks_usec()
	await work.call()
	var whole := Time.get_ticks_usec() - began
	for _frame in 3:
		await process_frame
	_times.get_or_add(label, []).append(_worst_usec / 1000.0)
	_times.get_or_add(label + ", in all", []).append(whole / 1000.0)
