extends "play_case.gd"


func test_sight_has_a_range_and_a_cone_and_stops_at_walls_and_shut_doors() -> void:
	await show_house()
	var person := add_person(near)
	var sight := person.sight
	person.face(door.facing)
	check(not sight.can_see(at(far)), "through a shut door")
	same(map.cast_ray(at(near), at(far)).round(), at(near).lerp(at(far), 0.375).round(), "ray")
	door_node.open()
	check(sight.can_see(at(far)), "through an open door")
	sight.reach = 3.9
	check(not sight.can_see(at(far)), "out of range")
	sight.reach = 4.1
	for degrees: int in [-51, -49, 49, 51, 180]:
		sight.facing = Vector2(door.facing).rotated(deg_to_rad(degrees))
		same(sight.can_see(at(far)), absi(degrees) < 50, "at %d degrees" % degrees)
	sight.shows_cone = true
	for point in sight.get_outline():
		check(map.has_line_of_sight(at(near), point.lerp(at(near), 0.01)), "the cone is clear")
	for cell_name: String in ["water", "wall.fence.low", "wall"]:
		map.set_cell(near + door.facing, "walls", cell_name, false)
		same(map.has_line_of_sight(at(near), at(far)), cell_name != "wall", cell_name)
	map.see_through = []
	_check_rays_against_small_steps()


func test_a_chaser_takes_real_paths_and_can_be_outwitted() -> void:
	await show_house()
	var person := add_person(near)
	var prey := add_mark(far)
	door_node.is_barred = true
	same(await _chase(person, prey), "lost", "behind a barred door")
	same(map.world_to_cell(person.global_position), near)
	door_node.is_barred = false
	person.chaser.opens_doors = false
	same(await _chase(person, prey), "lost", "with no hands")
	person.chaser.opens_doors = true
	var began := Engine.get_physics_frames()
	same(await _chase(person, prey), "caught")
	check(Engine.get_physics_frames() - began > 80, "the door cost time")
	check(person.roamer.enabled, "it roams again")
	prey.global_position = at(near)
	var hideout := _cell_hidden_from([far, near, door.cells[0]])
	get_tree().physics_frame.connect(prey.set_global_position.bind(at(hideout)), CONNECT_ONE_SHOT)
	person.chaser.sight.reach = 1.0
	same(await _chase(person, prey), "lost", "out of sight")
	same(map.world_to_cell(person.global_position), near, "it went to the last place known")
	person.chaser.sight = null
	for each in house.doors:
		map.get_node_of(each).set("is_barred", false)
	same(await _chase(person, prey), "caught", "with no sight it always knows")


func test_a_roamer_opens_a_door_or_stays_behind_it() -> void:
	await show_house()
	var person := add_person(near)
	person.roamer.area = [Rect2i(near, Vector2i.ONE).merge(Rect2i(far, Vector2i.ONE))]
	person.roamer.longest_rest = 0.1
	person.roamer.speed = 6.0
	for is_barred: bool in [true, false]:
		door_node.is_barred = is_barred
		var has_crossed := false
		for _frame in 400:
			await get_tree().physics_frame
			has_crossed = has_crossed or map.world_to_cell(person.global_position) in door.cells
			check(door_node.is_open or not has_crossed, "the door is open")
		same(has_crossed, not is_barred, "crossed")


func _chase(person: LevelmillPerson, prey: Node2D) -> String:
	var outcome := []
	person.chaser.caught.connect(func(_prey: Node2D) -> void: outcome.append("caught"))
	person.chaser.lost.connect(func() -> void: outcome.append("lost"))
	person.chaser.chase(prey)
	check(not person.roamer.enabled, "the roamer rests")
	while not outcome:
		await get_tree().physics_frame
		var cell := map.world_to_cell(person.global_position)
		check(house.is_passable(cell), "on the floor at %s" % cell)
		check(door_node.is_open or cell not in door.cells, "not in a shut door")
	return outcome[0]


func _cell_hidden_from(cells: Array) -> Vector2i:
	for room in house.rooms:
		if room.id not in door.rooms and not cells.any(room.bounds.grow(3).has_point):
			return house.find_free_cell(room.center)
	return near


func _check_rays_against_small_steps() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var floors := all_cells().filter(house.get_room_at)
	var to_world := map.get_cell_transform()
	var clear := 0
	for _ray in 300:
		var from := Vector2(floors[random.randi() % floors.size()]) + Vector2(0.31, 0.62)
		var to := from + Vector2(random.randfn(0, 3), random.randfn(0, 3))
		var is_clear := true
		for step in 501:
			var cell := Vector2i(from.lerp(to, step / 500.0).floor())
			is_clear = (
				is_clear and house.is_walkable(cell) and not map.door_access.get_shut_at(cell)
			)
		same(map.has_line_of_sight(to_world * from, to_world * to), is_clear, str([from, to]))
		clear += int(is_clear)
	check(clear > 50 and clear < 250, "both kinds of ray were tried")
