extends "map_3d_case.gd"
## Playing in 3D, with physics.

const RECIPES := [
	"townhouse", "crypt", "cavern", "village", "wilds", "house", "dungeon", "depths", "maze", "cave"
]


func test_a_body_walks_to_every_room_of_a_two_storey_townhouse() -> void:
	for level_seed: int in given.seeds:
		var level := await show_new(
			"townhouse", level_seed, {"storeys": 2, "width": 28, "height": 22}
		)
		same(map.storeys.keys(), [0, 1], "storeys")
		var body := add_body(map.cell_to_world(level.start))
		var entered := {}
		var note := func(_body: Node3D, where: Variant) -> void: entered[where] = true
		map.body_entered_room.connect(note)
		map.body_entered_storey.connect(note)
		for storey: int in [1, 0]:
			for room in map.storeys[storey].rooms:
				var goal := map.cell_to_world(
					map.storeys[storey].find_free_cell(room.center), storey
				)
				var arrived := await walk(body, map.find_open_path(body.global_position, goal))
				check(
					arrived and entered.has(room),
					"%s on %d, seed %d" % [room.kind, storey, level_seed]
				)
		check(entered.has(0) and entered.has(1), "both storeys were signalled")
		body.free()


func test_a_body_takes_the_keys_and_leaves_a_locked_station() -> void:
	for level_seed: int in given.seeds:
		var level := await show_new(
			"station", level_seed, {"rooms": 12, "storeys": 1 + level_seed % 2}
		)
		var body := add_body(map.cell_to_world(level.start))
		var events := []
		map.journey.exit_reached.connect(func(who: Node3D) -> void: events.append(who))
		for storey: LevelmillLevel in map.storeys.values():
			storey.journey.door_unlocked.connect(
				func(_door: LevelmillDoor) -> void: events.append("door")
			)
		for _step in 1000:
			if body in events or not await walk(body, [map.get_next_step(body.global_position)]):
				break
		check(
			"door" in events and body in events, "seed %d ended at %s" % [level_seed, body.position]
		)
		body.free()


func test_a_locked_door_stops_a_body_until_it_has_the_key() -> void:
	var level := await show_new("station", 3)
	var door: LevelmillDoor = level.doors.filter(level.journey.is_locked)[0]
	var body := add_body(map.cell_to_world(door.cells[0] - door.facing))
	var beyond := PackedVector3Array([map.cell_to_world(door.cells[-1] + door.facing)])
	check(not await walk(body, beyond), "it is stopped")
	check(
		not map.has_line_of_sight(map.cell_to_world(door.cells[0] - door.facing), beyond[0]),
		"unseen"
	)
	for gift in level.locks[door.lock].needs:
		level.journey.give(gift)
	check(await walk(body, beyond), "it passes")


func test_an_agent_climbs_each_kind_of_stairway_and_comes_back() -> void:
	for stairway: String in ["flight", "ladder", "lift"]:
		var level := await show_new("townhouse", 2, {"storeys": 2, "stairway": stairway})
		var body := add_body(map.cell_to_world(level.start))
		var agent := NavigationAgent3D.new()
		agent.path_desired_distance = 0.4
		agent.target_desired_distance = 0.4
		body.add_child(agent)
		map.hides_storeys_above = true
		await physics_frames(4)
		var upper := map.storeys[1]
		var upstairs := map.get_node_of(upper.objects[-1])
		check(not upstairs.is_visible_in_tree(), "the storey above is hidden")
		var goal := map.cell_to_world(upper.find_free_cell(upper.rooms[-1].center), 1)
		check(await follow_agent(body, agent, goal), "up the %s, to %s" % [stairway, body.position])
		check(upstairs.is_visible_in_tree(), "and then shown")
		check(
			await follow_agent(body, agent, map.cell_to_world(level.start)), "down the " + stairway
		)
		agent.free()
		check(
			await walk(body, map.find_path(body.global_position, goal)), "a path up the " + stairway
		)
		body.free()


func test_a_player_who_keeps_walking_is_carried_once_and_can_go_back() -> void:
	for stairway: String in ["ladder", "lift"]:
		var level := await show_new("townhouse", 12, {"storeys": 2, "stairway": stairway})
		var is_it := func(each: LevelmillObject) -> bool:
			return each.kind == "stairs.up." + stairway
		var stairs: LevelmillObject = level.objects.filter(is_it)[0]
		var landing := map.cell_to_world(LevelmillRecord.point_from(stairs.data.landing))
		var ahead := landing - Vector3(stairs.facing.x, 0, stairs.facing.y) * 1.25
		var body := add_body(landing)
		await physics_frames(4)
		var entered := []
		var note := func(_body: Node3D, storey: int) -> void: entered.append(storey)
		map.body_entered_storey.connect(note)
		for point: Vector3 in [ahead, landing, ahead]:
			for _frame in 30:
				await step_toward(body, point)
		same(entered, [1, 0], "the storeys that the %s led to" % stairway)
		map.body_entered_storey.disconnect(note)
		body.free()


func test_a_level_that_starts_on_a_long_narrow_polygon_becomes_ready() -> void:
	map.skin = LevelmillSkin3D.new()
	map.skin.cell_size = 2
	var level := await show_new("dungeon", 52)
	var ends := [map.cell_to_world(level.start), map.cell_to_world(level.exit)]
	var path := NavigationServer3D.map_get_path(
		map.get_world_3d().navigation_map, ends[0], ends[1], true
	)
	check(path and path[-1].distance_to(ends[1]) < 1, "the server finds the exit at once")


func test_collision_and_navigation_agree_with_the_cells_of_every_recipe() -> void:
	for recipe: String in RECIPES.slice(0, 3 + given.seeds.size()):
		var level := await show_new(recipe)
		same(map.get_unmapped_names(), PackedStringArray(), recipe + "'s placeholders")
		var navigation := map.get_world_3d().navigation_map
		for index in range(0, level.size.x * level.size.y, 7):
			@warning_ignore("integer_division")
			var cell := Vector2i(index % level.size.x, index / level.size.x)
			var point := map.cell_to_world(cell)
			var met: Variant = hit(point + Vector3.UP, point + Vector3.DOWN)
			if level.is_passable(cell) and not level.get_door_at(cell):
				check(
					met != null and met.is_equal_approx(point), "%s's floor at %s" % [recipe, cell]
				)
				var nearest := NavigationServer3D.map_get_closest_point(navigation, point)
				check(nearest.distance_to(point) < 0.01, "%s's mesh at %s" % [recipe, cell])
			elif not level.is_walkable(cell) and level.get_cell_name(cell):
				check(met != null and met.y > 0.5, "%s's obstacle at %s" % [recipe, cell])
		var drawn := map.find_children("*", "MultiMeshInstance3D", true, false).size()
		check(drawn * 12 < level.size.x * level.size.y, "%s has %d MultiMeshes" % [recipe, drawn])
		check(
			(
				not map.find_children("*", "OccluderInstance3D", true, false).is_empty()
				or recipe == "maze"
			),
			"occluders"
		)


func test_a_secret_door_is_wall_until_it_is_found() -> void:
	var level := await show_new("crypt", 3)
	var door: LevelmillDoor = level.doors.filter(_is_secret)[0]
	var before := map.cell_to_world(door.cells[0] - door.facing)
	var beyond := map.cell_to_world(door.cells[-1] + door.facing)
	check(hit(before + Vector3.UP, beyond + Vector3.UP) != null, "it is solid")
	var body := add_body(before)
	await map.paths_updated
	check(not door.is_hidden() and await walk(body, [beyond]), "standing before it opens it")


func test_stairs_lead_to_the_next_floor_and_the_last_is_remembered() -> void:
	var level := await show_new("depths", 7, {"stairs": true})
	level.journey.give("token")
	var body := add_body(map.cell_to_world(level.start))
	await physics_frames(4)
	body.global_position = map.exit_node.global_position
	await map.level_ready
	await physics_frames(2)
	same(map.level.params.floor, 2, "floor")
	check(map.level.is_passable(map.world_to_cell(body.global_position)), "the body came along")
	var again := await Levelmill.generate_from(level.ref)
	map.memory.track(again)
	check(again.journey.has("token"), "remembered")


func test_what_was_opened_in_2d_is_open_in_3d() -> void:
	var flat := LevelmillMap.new()
	add_child(flat)
	map.memory = flat.memory
	var level := await Levelmill.generate("station", 3)
	flat.memory.track(level)
	await flat.show_level(level)
	var door: LevelmillDoor = level.doors.filter(level.journey.is_locked)[0]
	var keys := level.objects.filter(func(each: LevelmillObject) -> bool: return each.kind == "key")
	for object in level.objects:
		level.journey.take(object)
	check(flat.get_node_of(door).open(), "opened in 2D")
	var again := await Levelmill.generate("station", 3)
	map.memory.track(again)
	await map.show_level(again)
	check(map.get_node_of(again.doors[door.id]).is_open, "open in 3D")
	same(map.get_node_of(again.objects[keys[0].id]), null, "the key is gone")


func test_a_puzzle_is_solved_by_stepping_up_to_its_parts() -> void:
	for recipe: String in ["crypt", "depths"]:
		var level := await show_new(recipe, 3)
		for shrine in level.objects:
			var body := (
				add_body(map.cell_to_world(level.start)) if shrine.data.has("parts") else null
			)
			for index: int in shrine.data.solution if body else []:
				var part := level.objects[shrine.data.parts[index]]
				for point: Vector3 in [
					map.cell_to_world(level.start), map.cell_to_world(part.cell)
				]:
					body.global_position = point
					await physics_frames(4)
			if body:
				check(level.journey.is_taken(shrine), shrine.kind)
				body.free()


func test_a_changed_cell_is_rebuilt() -> void:
	var level := await show_new("maze")
	var cell := Vector2i(2, 1) if not level.is_walkable(Vector2i(2, 1)) else Vector2i(2, 2)
	var point := map.cell_to_world(cell)
	for can_walk: bool in [true, false]:
		map.set_cell(cell, "walls", "" if can_walk else "wall.brick", can_walk)
		await map.paths_updated
		same(hit(point + Vector3.UP, point + Vector3.UP * 0.5) == null, can_walk, "collision")
		var nearest := NavigationServer3D.map_get_closest_point(
			map.get_world_3d().navigation_map, point
		)
		same(nearest.distance_to(point) < 0.01, can_walk, "navigation")


func test_a_moved_map_shows_a_building_at_once_outside_the_tree() -> void:
	var level := await Levelmill.generate("townhouse", 1, {"storeys": 2, "storey": 1})
	remove_child(map)
	map.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(40, 5, -9))
	var seen := []
	map.node_created.connect(func(node: Node3D, _spot: LevelmillSpot) -> void: seen.append(node))
	same(map.show_level_now(level), null, "error")
	var point := map.cell_to_world(level.start)
	same([map.world_to_cell(point), map.world_to_storey(point)], [level.start, 1], "there and back")
	check(map.get_node_of(map.storeys[0].doors[0]) in seen and map.start_node in seen, "nodes")
	same(LevelmillMap3D.find_above(map.start_node), map, "find_above")
	add_child(map)
	await map.level_ready
	check(hit(point + Vector3.UP, point + Vector3.DOWN).distance_to(point) < 0.01, "the floor")
	var path := NavigationServer3D.map_get_path(
		map.get_world_3d().navigation_map, point, map.exit_node.global_position, true
	)
	check(path[-1].distance_to(map.exit_node.global_position) < 0.01, "the mesh leads down")
	await map.clear_level()
	same(map.get_child_count(), 0, "cleared")


func test_a_level_can_be_replaced_or_freed_at_any_stage() -> void:
	var level := await Levelmill.generate("townhouse", 1, {"storeys": 2})
	for frames: int in [0, 1, 3, 6, 12]:
		var other := LevelmillMap3D.new()
		add_child(other)
		other.begin_showing(level)
		map.begin_showing(level)
		await physics_frames(frames)
		other.free()
	same(await map.show_level(level), null, "the last one is shown")


func test_daylight_gives_way_to_the_games_own_light() -> void:
	var level := await show_new("house")
	same(map.find_children("*", "DirectionalLight3D", true, false).size(), 3, "with no light")
	add_child(SpotLight3D.new())
	await map.show_level(level)
	same(map.find_children("*", "DirectionalLight3D", true, false).size(), 0, "with a torch")


func _is_secret(door: LevelmillDoor) -> bool:
	return door.is_secret()
