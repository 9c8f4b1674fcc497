extends "case.gd"
## Plays levels that the dock baked, with no Python.


func play() -> void:
	Levelmill.stop()
	for recipe: String in given.recipes:
		var world: Node2D = load("res://baked_%s.tscn" % recipe).instantiate()
		var example := GDScript.new()
		example.source_code = given.example
		example.reload()
		world.set_script(example)
		add_child(world)
		same(world.memory.save().levels.size(), 1, "the manual's script tracks it")
		var level := world.get_node("Level")
		var start: Vector2 = level.get_node("Start").global_position
		var goal: Vector2 = level.get_node("Exit").global_position
		await physics_frames(5)
		check(not is_solid(start), recipe + ": the start is free")
		check(is_solid(Vector2(-8, -8)), recipe + ": the edge is closed")
		var things := level.get_node("Things").get_children()
		var doors := things.filter(func(node: Node) -> bool: return node is LevelmillDoorNode)
		check(
			things.any(func(node: Node2D) -> bool: return is_solid(node.global_position)),
			recipe + ": furniture blocks"
		)
		var map: LevelmillMap = level.get_node("LevelmillMap")
		same(map.level.content_hash(), given.hashes[recipe], recipe + ": the level reads back")
		var people := things.filter(func(node: Node) -> bool: return node is LevelmillPerson)
		var places := people.map(func(person: Node2D) -> Vector2: return person.position)
		await physics_frames(300 if people else 0)
		for person: Node2D in people.slice(0, 1):
			same(LevelmillMap.find_above(person), map, "a person's map")
			check(
				people.any(func(each: Node2D) -> bool: return each.position not in places),
				"they roam"
			)
		await walk_into(doors[0])
		check(doors[0].is_open, recipe + ": a door opens")
		var way := PackedVector2Array()
		while way.is_empty() or way[-1].distance_to(goal) > 8:
			await physics_frames(1)
			way = NavigationServer2D.map_get_path(get_world_2d().navigation_map, start, goal, true)
		world.free()
		await physics_frames(2)


func is_solid(point: Vector2) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collision_mask = 1
	return not get_world_2d().direct_space_state.intersect_point(query).is_empty()


func walk_into(door: Node2D) -> void:
	var body := CharacterBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	body.add_child(shape)
	door.add_child(body)
	await physics_frames(3)


## The level of editor/touching_up.gd, which has grown by three cells to the west.
func play_edited() -> void:
	Levelmill.stop()
	var memory := LevelmillMemory.new()
	Levelmill.baked_level_entered.connect(func(map: LevelmillMap) -> void: memory.track(map.level))
	var world := await open_level("edited")
	var map: LevelmillMap = world.get_node("Level/LevelmillMap")
	var door: LevelmillDoorNode = world.find_child("Door4_*")
	var player := add_player(world.get_node("Level"))
	var left := []
	map.journey.exit_reached.connect(left.append)
	same(map.cell_to_world(map.level.start), player.position, "the start")
	check(door.is_locked and is_solid(door.global_position), "the door is locked")
	check(map.level.objects[138].removed, "the deleted trap is gone")
	var trap: LevelmillTrapNode = map.get_node_of(map.level.objects[140])
	same(trap.cells[0], map.world_to_cell(Vector2(35.5, 47.5) * 16), "a moved trap hurts elsewhere")
	check(map.level.is_passable(map.world_to_cell(Vector2(21.5, 12.5) * 16)), "the erased wall")
	await walk(map, player, Vector2(37.5, 15.5) * 16)
	same(map.journey.get_held(), PackedStringArray(["small_key"]), "the key, where it was moved to")
	await walk(map, player, Vector2(41.5, 15.5) * 16)
	check(map.journey.has("red_key"), "a copied key gives too")
	check(is_instance_valid(world.find_child("*_Object118_*")), "and its original stays")
	for part: int in [2, 1, 0]:
		world.find_child("*_Object%d_*" % (121 + part)).use(player)
	check(map.journey.has("puzzle_120"), "the puzzle is solved")
	await walk(map, player, world.get_node("Level/Exit").position)
	same([door.is_locked, left], [false, [player]], "the door opened, and the player left")
	var dug := map.world_to_cell(Vector2(21.5, 10.5) * 16)
	map.set_cell(dug, "walls", "", true)
	await map.paths_updated
	await physics_frames(2)
	check(not is_solid(map.cell_to_world(dug)), "the game digs through a wall")
	same(world.get_node("Level/Tiles/Walls").get_cell_source_id(Vector2i(21, 10)), -1, "its tile")
	same(map.level.save_file("user://edited.level"), null, "saving")
	var saved := LevelmillLevel.load_file("user://edited.level")
	check(saved.passable == map.level.passable, "a save holds the edited level: %s" % saved.error)
	var remembered: Variant = JSON.parse_string(JSON.stringify(memory.save()))
	world.free()
	same(memory.restore(remembered), null, "the memory")
	world = await open_level("edited")
	map = world.get_node("Level/LevelmillMap")
	check(not world.find_child("Door4_*").is_locked, "the door stays unlocked")
	check(not world.find_child("*_Object117_*"), "the key stays taken")
	check(not is_solid(map.cell_to_world(dug)), "the hole stays")
	same(await map.show_level(saved), null, "another level takes its place")
	check(not world.find_child("*_Object20_*"), "and the baked one goes")
	world.free()


func open_level(recipe: String) -> Node2D:
	var world: Node2D = load("res://baked_%s.tscn" % recipe).instantiate()
	add_child(world)
	await world.get_node("Level/LevelmillMap").level_ready
	await physics_frames(3)
	return world


func add_player(level: Node2D) -> CharacterBody2D:
	var body := CharacterBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 5
	body.add_child(shape)
	body.collision_layer = 2
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.position = level.get_node("Start").position
	level.add_child(body)
	return body


func walk(map: LevelmillMap, body: CharacterBody2D, goal: Vector2) -> void:
	for point in map.find_path(body.position, goal):
		for _frame in 60:
			if body.position.distance_to(point) > 1:
				body.velocity = ((point - body.position) * 60).limit_length(200)
				body.move_and_slide()
				await physics_frames(1)
	await physics_frames(3)
	check(body.position.distance_to(goal) < 2, "walked to %s, not %s" % [body.position, goal])
