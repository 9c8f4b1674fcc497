extends "map_case.gd"
## The storeys of a building in 2D.

const HOME := {"storeys": 2, "cellar": true, "locked_cellar": 1}
const _Storeys := preload("res://addons/levelmill/runtime/level/storeys.gd")

var player: Node2D


func test_a_key_from_upstairs_opens_the_cellar_after_a_save_and_a_load() -> void:
	await _begin("townhouse", HOME)
	var exits := []
	same(_Storeys.refs_of(map.level).keys(), [-1, 0, 1])
	await _walk_to_storey(1)
	same(map.get_unmapped_names(), PackedStringArray())
	map.journey.exit_reached.connect(exits.append)
	var key: LevelmillObject = map.level.objects.filter(_gives)[0]
	map.journey.take(key)
	await _walk_to_storey(0)
	same([map.journey.get_held(), exits], [PackedStringArray(["cellar_key"]), []])
	var saved := JSON.stringify(map.memory.save())
	map.memory = LevelmillMemory.new()
	same(map.memory.restore(JSON.parse_string(saved)), null)
	var cellar := await Levelmill.generate("townhouse", 3, HOME.merged({"storey": -1}))
	same(map.memory.track(cellar), null)
	await map.show_level(cellar)
	player.global_position = map.cell_to_world(cellar.start)
	var door: LevelmillDoor = cellar.doors.filter(map.journey.is_locked)[0]
	check(map.journey.open(door), "the key came along")
	await _walk_to_storey(0)
	await _walk_to_storey(1)
	check(map.journey.is_taken(map.level.objects[key.id]), "it is still taken")
	same(map.journey.count("cellar_key"), 1)


func test_a_small_key_is_spent_once_whichever_storey_is_tracked_or_saved_when() -> void:
	var params := {"storeys": 2, "rooms": 14, "locks.chain": 1, "locks.kinds": ["small_key"]}
	params["locks.single_doors"] = true
	var memory := LevelmillMemory.new()
	var lower := await Levelmill.generate("station", 3, params)
	var upper := await Levelmill.generate_from(_Storeys.refs_of(lower)[1])
	lower.journey.give("small_key")
	memory.track(lower)
	memory.put_away(lower)
	memory.track(upper)
	check(upper.journey.open(upper.doors.filter(upper.journey.is_locked)[0]), "it opens upstairs")
	same(lower.journey.count("small_key"), 0)
	same(memory.restore(JSON.parse_string(JSON.stringify(memory.save()))), null)
	lower = await Levelmill.generate("station", 3, params)
	memory.track(lower)
	same(lower.journey.count("small_key"), 0, "though it was put away with one")
	lower.journey.give("lamp")
	var other := await Levelmill.generate("station", 4, params)
	memory.track(other)
	check(not other.journey.has("lamp"), "another building has its own")
	memory.forget(lower)
	upper = await Levelmill.generate_from(_Storeys.refs_of(lower)[1])
	memory.track(upper)
	same([upper.journey.get_held().size(), upper.journey.save().unlocked], [0, []], "all is new")


func _begin(recipe: String, params: Dictionary) -> void:
	var level := await show_new(recipe, 3, params)
	player = add_body(level.start)
	await physics_frames(5)


## From the landing, with physics.
func _walk_to_storey(storey: int) -> void:
	var leads_there := func(object: LevelmillObject) -> bool:
		return _Storeys.joins_storeys(object) and object.data.storey == storey
	var stairs: LevelmillObject = map.level.objects.filter(leads_there)[0]
	player.global_position = map.cell_to_world(LevelmillRecord.point_from(stairs.data.landing))
	await physics_frames(3)
	for _frame in 30:
		if _is_travelling():
			break
		player.move_and_collide(Vector2(-stairs.facing))
		await physics_frames(1)
	while _is_travelling():
		await get_tree().process_frame
	await physics_frames(10)
	same(map.level.data.storey, storey)
	same(map.world_to_cell(player.global_position), LevelmillRecord.point_from(stairs.data.arrival))


func _is_travelling() -> bool:
	var fade: LevelmillFade = get_tree().get_first_node_in_group(LevelmillFade.GROUP)
	return fade and fade.is_travelling


func _gives(object: LevelmillObject) -> bool:
	return not object.gives.is_empty()
