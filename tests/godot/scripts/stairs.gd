extends "map_case.gd"
## Stairs between floors: by themselves, by a signal, and as a game's own scenes.

const COFFER := preload("own_scenes/coffer.tscn")
const FLOORS := {"stairs": true}

var player: Node2D


func test_stairs_lead_down_and_back_to_the_floor_as_it_was_left() -> void:
	var first := await _begin()
	var down := _stairs("down")
	check(map.get_node_of(down) is Sprite2D and map.exit_node.get_child_count() == 0, "one picture")
	same(map.get_unmapped_names(), PackedStringArray())
	var key: LevelmillObject = first.objects.filter(_gives)[0]
	map.journey.take(key)
	map.remove_actor(first.actors[0])
	var chest_name := map.get_node_of(first.objects[0]).name
	var exits := []
	map.journey.exit_reached.connect(exits.append)
	await _take(down)
	same([map.level.params.floor, exits], [2, [player]])
	same(_cell(), LevelmillRecord.point_from(down.data.arrival))
	map.journey.give("lamp")
	await _take(_stairs("up"))
	same([map.level.params.floor, _cell()], [1, LevelmillRecord.point_from(down.data.landing)])
	check(map.journey.is_taken(map.level.objects[key.id]), "the key is still taken")
	check(not map.get_node_of(map.level.actors[0]), "the enemy is still gone")
	same(map.get_node_of(map.level.objects[0]).name, chest_name)
	await _take(_stairs("down"))
	check(map.journey.has("lamp"), "the second floor is remembered too")
	same(map.find_children("StairsFade*", "", true, false).size(), 1, "one fade does for all")


func test_the_other_floor_is_made_from_the_stairs_data_as_it_is() -> void:
	await show_new("depths", 3, FLOORS)
	var to: LevelmillLevelRef = _stairs("down").data.to
	Levelmill.prepare_from(to)
	var lower := await Levelmill.generate_from(to)
	same([lower.params.floor, Levelmill.generate_from_now(to).start], [2, lower.start])
	same(Levelmill.generate_from_now(_stairs("up").data.to).error.code, "parameter")


func test_where_stairs_lead_is_a_ref_in_saves_and_memories_too() -> void:
	var level := await show_new("depths", 3, FLOORS)
	var down := _stairs("down")
	var made := level.content_hash()
	map.memory.track(level)
	down.data.to.params.floor = 5
	check(level.content_hash() != made, "a change within the ref is an edit")
	var path: String = given.folder.path_join("floor.level")
	same(level.save_file(path), null)
	var again := await Levelmill.generate("depths", 3, FLOORS)
	same(again.content_hash(), made)
	map.memory.restore(JSON.parse_string(JSON.stringify(map.memory.save())))
	map.memory.track(again)
	for back: LevelmillLevel in [again, LevelmillLevel.load_file(path)]:
		var to: LevelmillLevelRef = back.objects[down.id].data.to
		same([to.recipe, to.seed, to.params.floor], ["depths", "3", 5])
	same(level.to_dictionary().objects[down.id].data.to.get("seed"), "3")


func test_a_games_own_fade_is_used_and_all_its_players_go() -> void:
	var fade := LevelmillFade.new()
	add_child(fade)
	var arrivals := []
	fade.arrived.connect(arrivals.append.bind(true))
	await _begin()
	var walker := Node2D.new()
	add_child(walker)
	walker.global_position = player.global_position
	for each: Node in [walker, player]:
		each.add_to_group(LevelmillJourney.PLAYER_GROUP)
	var body := player
	player = walker
	await physics_frames(3)
	await _take(_stairs("down"))
	same([arrivals.size(), map.level.params.floor], [1, 2])
	same([_cell(), map.world_to_cell(body.global_position)], [map.level.start, map.level.start])


func test_a_listener_takes_over_and_hears_nothing_on_arrival_or_from_enemies() -> void:
	var heard := []
	map.stairs_entered.connect(
		func(body: Node2D, stairs: LevelmillObject) -> void: heard.append([body, stairs.kind])
	)
	var level := await show_new("depths", 3, FLOORS)
	player = add_body(_stairs("down").cell)
	var enemy := add_body(level.start)
	enemy.add_to_group(LevelmillJourney.ENEMY_GROUP)
	await physics_frames(5)
	enemy.global_position = map.cell_to_world(_stairs("up").cell)
	await physics_frames(20)
	same(heard, [])
	for cell: Vector2i in [level.start, _stairs("down").cell, level.start, _stairs("up").cell]:
		await _stand_on(cell)
	same(heard, [[player, "stairs.down"], [player, "stairs.up"]])
	same(map.level, level)


func test_stairs_that_lead_out_or_to_a_failure_leave_the_player_where_they_are() -> void:
	var level := await _begin()
	await _stand_on(_stairs("up").cell)
	_stairs("down").data.to = {"recipe": "no_such_recipe", "seed": "1"}
	await _stand_on(level.start)
	await _take(_stairs("down"))
	same([map.level, player.process_mode], [level, PROCESS_MODE_INHERIT])
	same(claim("can't take the stairs"), 1)
	claim("no_such_recipe")


func test_a_games_scene_leads_the_way_only_if_it_is_told_where_or_is_a_trigger() -> void:
	map.skin = LevelmillSkin.get_default().with_scenes({"stairs.down": COFFER, "stairs.up": COFFER})
	await _begin()
	await _take(_stairs("down"))
	same(map.level.params.floor, 2, "a mere picture")
	var told: Dictionary[String, String] = {"notes": "data.to", "amount": "data.to.params.floor"}
	told["point"] = "arrival_position"
	for way: String in ["stairs.down", "stairs.up"]:
		map.skin.looks[way].properties = told
	var level := await show_new("depths", 3, FLOORS)
	var down := _stairs("down")
	var node := map.get_node_of(down)
	same([node.name, node.amount, node.notes.recipe], [&"StairsDown", 2, "depths"])
	same(node.point, map.cell_to_local(LevelmillRecord.point_from(down.data.arrival)))
	await _stand_on(level.start)
	await _take(down)
	same(map.level, level, "told where")
	var trigger := COFFER.instantiate()
	trigger.add_child(Area2D.new())
	trigger.get_child(-1).owner = trigger
	var scene := PackedScene.new()
	scene.pack(trigger)
	trigger.free()
	map.skin = LevelmillSkin.get_default().with_scenes({"stairs.down": scene})
	await map.show_level(level)
	await _stand_on(level.start)
	await _take(down)
	same(map.level, level, "a trigger")


func _begin() -> LevelmillLevel:
	var level := await show_new("depths", 3, FLOORS)
	player = add_body(level.start)
	await physics_frames(5)
	return level


func _stairs(way: String) -> LevelmillObject:
	var is_it := func(object: LevelmillObject) -> bool: return object.kind == "stairs." + way
	return map.level.objects.filter(is_it)[0]


func _stand_on(cell: Vector2i) -> void:
	player.global_position = map.cell_to_world(cell)
	await physics_frames(5)


## Then waits long enough to see that arriving sets nothing off.
func _take(stairs: LevelmillObject) -> void:
	await _stand_on(stairs.cell)
	var fade: LevelmillFade = get_tree().get_first_node_in_group(LevelmillFade.GROUP)
	while fade and fade.is_travelling:
		await get_tree().process_frame
	await physics_frames(30)


func _cell() -> Vector2i:
	return map.world_to_cell(player.global_position)


func _gives(object: LevelmillObject) -> bool:
	return not object.gives.is_empty()
