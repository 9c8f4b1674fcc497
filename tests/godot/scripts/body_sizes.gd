extends "map_case.gd"
## Bodies of many sizes, moved by real physics.

const WIDE_CAVE := 'layout = "cave"\nsteps = ["route"]\n[params]\nroute.player_width = %d\n'


func test_a_body_one_tile_wide_follows_paths_through_corridors_and_doors() -> void:
	for collision: int in [LevelmillSkin.Collision.LEVEL, LevelmillSkin.Collision.TILES]:
		map.skin = LevelmillSkin.get_default().duplicate()
		map.skin.collision = collision as LevelmillSkin.Collision
		for level_seed in int(given.seeds):
			for recipe: String in ["maze", "house", "dungeon", "cave"]:
				var level := await show_new(recipe, level_seed)
				var far := level.rooms[-1].center if recipe == "house" else level.exit
				var body := add_square(map.cell_to_world(level.start), 1.0)
				var way := map.find_path(body.position, map.cell_to_world(far))
				check(
					await walk(body, way), "%s %d, collision %d" % [recipe, level_seed, collision]
				)
				body.free()


func test_a_body_one_tile_wide_is_steered_into_a_gap_by_the_arrow_keys() -> void:
	for collision: int in [LevelmillSkin.Collision.LEVEL, LevelmillSkin.Collision.TILES]:
		map.skin = LevelmillSkin.get_default().duplicate()
		map.skin.collision = collision as LevelmillSkin.Collision
		await _show_plan(
			["#######", "#.....#", "#.....#", "#.....#", "#.....#", "#.....#", "#######"]
		)
		for side in LevelmillLevel.SIDES:
			_set_wall(Vector2i(3, 3) + side * 3, false)
		await map.paths_updated
		for side in LevelmillLevel.SIDES:
			for speed: float in [60.0, 170.0, 300.0]:
				var along := Vector2i(side.y, side.x)
				var body := add_square(map.cell_to_world(Vector2i(3, 3) + (side - along) * 2), 1.0)
				var has_entered := false
				for _frame in 120:
					await get_tree().physics_frame
					body.velocity = Vector2(side + along).normalized() * speed
					body.move_and_slide()
					has_entered = map.world_to_cell(body.position) == Vector2i(3, 3) + side * 3
					if has_entered:
						break
				check(has_entered, "toward %s at %d, collision %d" % [side, speed, collision])
				body.free()


func test_drawn_in_walls_have_no_cracks_and_leave_the_floor_free() -> void:
	for collision: int in [LevelmillSkin.Collision.LEVEL, LevelmillSkin.Collision.TILES]:
		map.skin = LevelmillSkin.get_default().duplicate()
		map.skin.collision = collision as LevelmillSkin.Collision
		await show_new("cave", 2, {"width": 40, "height": 40})
		seed(1)
		for _edit in 200:
			_set_wall(Vector2i(randi_range(22, 38), randi_range(22, 38)), randf() < 0.5)
		await map.paths_updated
		var space := get_world_2d().direct_space_state
		var square := PhysicsShapeQueryParameters2D.new()
		square.shape = RectangleShape2D.new()
		square.shape.size = Vector2.ONE * 15.8
		for cell in all_cells():
			square.transform.origin = map.cell_to_world(cell)
			same(space.intersect_shape(square).is_empty(), map.level.is_passable(cell), str(cell))
			for step: Vector2i in [Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1), Vector2i(1, -1)]:
				var pair := [cell, cell + step]
				var beside := [cell + step * Vector2i.RIGHT, cell + step * Vector2i.DOWN]
				var is_inner_corner := beside.filter(map.level.is_passable).size() == 1
				var is_wall := pair.all(map.level.has_cell) and not pair.any(map.level.is_passable)
				if is_wall and not is_inner_corner:
					var seam := (map.cell_to_world(cell) + map.cell_to_world(cell + step)) / 2
					var dot := PhysicsShapeQueryParameters2D.new()
					dot.shape = CircleShape2D.new()
					dot.shape.radius = 0.1
					dot.transform.origin = seam
					check(not space.intersect_shape(dot).is_empty(), "a crack at %s" % [pair])


func test_a_body_with_its_origin_at_its_feet_stays_on_the_floor() -> void:
	await _show_plan(["###", "#.#", "###"])
	var body := add_square(map.cell_to_world(Vector2i.ONE), 0.5)
	body.get_child(0).position.y = -4
	await physics_frames(2)
	body.move_and_collide(Vector2(0, 50))
	same(map.world_to_cell(body.position), Vector2i.ONE)


func test_a_wide_body_arrives_where_it_fits_and_follows_paths() -> void:
	var fade := LevelmillFade.new()
	add_child(fade)
	for width: float in [1.5, 2.0, 3.0]:
		for level_seed in int(given.seeds):
			var level := await _make_wide_cave(ceili(width), level_seed)
			var body := add_square(Vector2.ZERO, width)
			same(await fade.travel(map, level, body), null)
			await physics_frames(2)
			check(not body.test_move(body.transform, Vector2.ZERO, null, 0.0, true), "in a wall")
			var exits := []
			map.journey.exit_reached.connect(exits.append)
			var way := map.find_path(body.position, map.cell_to_world(level.exit))
			same(map.get_next_step(body.position), way[1], "the guide's step")
			check(await walk(body, way), "width %s, seed %d" % [width, level_seed])
			same(exits, [body], "left")
			body.free()


func test_wide_paths_and_the_mesh_follow_changed_cells() -> void:
	map.body_width = 2
	await _show_plan(["########", "#..##..#", "#......#", "#..##..#", "########"])
	same(claim("body_width is 2.0 cells across"), 1, "told at once")
	var from := map.find_free_position(Vector2i(1, 1))
	var to := map.find_free_position(Vector2i(6, 1))
	for is_wide: bool in [false, true, false]:
		_set_wall(Vector2i(3, 1), not is_wide)
		_set_wall(Vector2i(4, 1), not is_wide)
		same(not map.find_path(from, to).is_empty(), is_wide, "the grid")
		check(not map.find_path(from, to, 1.0).is_empty(), "a slim body")
		await map.paths_updated
		same(navigate(from, to)[-1].distance_to(to) < 1, is_wide, "the mesh")


func test_agents_of_any_radius_follow_the_mesh() -> void:
	map.skin = LevelmillSkin.get_default().duplicate()
	for level_seed in int(given.seeds):
		map.skin.agent_radius = LevelmillSkin.get_default().agent_radius
		await show_new("maze", level_seed, {"width": 8, "height": 6})
		check(await _agent_arrives(1.0), "one tile, seed %d" % level_seed)
		await map.show_level(await _make_wide_cave(2, level_seed))
		check(await _agent_arrives(2.0), "player_width, seed %d" % level_seed)
		map.skin.agent_radius = 1.0
		await show_new("cave", level_seed + 3, {"least_width": 3})
		check(await _agent_arrives(1.8), "agent_radius, seed %d" % level_seed)
	claim("cells across")


func test_an_agent_crosses_a_mesh_of_more_polygons_than_godot_searches() -> void:
	var body := add_square(Vector2.ZERO, 0.5)
	body.add_child(NavigationAgent2D.new())
	var level := await show_new("maze", 1, {"width": 110, "height": 110})
	body.add_child(NavigationAgent2D.new())
	body.position = map.cell_to_world(level.start)
	var goal := map.cell_to_world(level.exit)
	check(navigate(body.position, goal)[-1] != goal, "too large for Godot's default")
	for agent: NavigationAgent2D in body.get_children().slice(1):
		agent.target_position = goal
		await physics_frames(2)
		check(agent.get_final_position().is_equal_approx(goal), "the whole way")


func test_chasers_and_roamers_keep_to_wide_passages() -> void:
	for level_seed in int(given.seeds):
		var level := await _make_wide_cave(2, level_seed)
		await map.show_level(level)
		var prey := add_square(map.cell_to_world(level.exit), 0.5)
		# A chaser turns a fifth of a cell early.
		var hunter := add_square(map.find_free_position(level.start), 1.6)
		var rover := add_square(hunter.position, 1.9)
		var chaser := LevelmillChaser.new()
		var roamer := LevelmillRoamer.new()
		chaser.map = map
		chaser.speed = 12
		roamer.map = map
		roamer.speed = 8
		roamer.longest_rest = 0
		roamer.area = [Rect2i(Vector2i.ZERO, level.size)]
		hunter.add_child(chaser)
		rover.add_child(roamer)
		var caught := []
		var roamed := {}
		chaser.caught.connect(caught.append)
		chaser.chase(prey)
		for _frame in 1200:
			await get_tree().physics_frame
			roamed[map.world_to_cell(rover.position)] = true
			for body: CharacterBody2D in [hunter, rover]:
				check(
					not body.test_move(body.transform, Vector2.ZERO, null, 0.0, true), "in a wall"
				)
		check(caught == [prey] and roamed.size() > 20, "both moved")
		for body: Node in [prey, hunter, rover]:
			body.free()


func test_a_player_wider_than_the_proof_is_told_why_once() -> void:
	var level := await show_new("maze")
	add_square(map.cell_to_world(level.start), 1.0)
	await physics_frames(4)
	same(claim("cells across"), 0, "one that fits")
	add_square(map.cell_to_world(level.start), 1.25).name = "Ogre"
	await physics_frames(4)
	same(claim("'Ogre' is 1.25 cells across, but the level was proved for player_width = 1"), 1)
	await show_new("maze", 2)
	await physics_frames(4)


func test_tiles_that_reach_into_the_floor_are_kept_and_named() -> void:
	map.skin = LevelmillSkin.get_default().duplicate()
	map.skin.collision = LevelmillSkin.Collision.TILES
	map.skin.tile_set = map.skin.tile_set.duplicate(true)
	var level := await show_new("maze")
	var tile := map.get_tile_layer(level.exit, "ground").get_cell_tile_data(level.exit)
	tile.set_collision_polygons_count(0, 1)
	tile.set_collision_polygon_points(0, 0, [Vector2(-3, -3), Vector2(3, -3), Vector2(0, 5)])
	await map.show_level(level)
	check(is_solid(level.exit), "the stone on the floor")
	add_square(map.cell_to_world(level.start), 1.0)
	await physics_frames(4)
	same(claim("reaches into walkable cells"), 1)


func add_square(place: Vector2, cells: float) -> CharacterBody2D:
	var body := add_body(Vector2i.ZERO)
	body.position = place
	body.get_child(0).shape = RectangleShape2D.new()
	body.get_child(0).shape.size = Vector2.ONE * 16 * cells
	return body


func _agent_arrives(cells: float) -> bool:
	var body := add_square(map.find_free_position(map.level.start, cells), cells)
	var agent := NavigationAgent2D.new()
	agent.path_desired_distance = 3
	agent.target_desired_distance = 24
	body.add_child(agent)
	await physics_frames(1)
	agent.target_position = map.cell_to_world(map.level.exit)
	for _frame in 2500:
		if agent.is_navigation_finished():
			break
		body.velocity = body.position.direction_to(agent.get_next_path_position()) * 150
		body.move_and_slide()
		await get_tree().physics_frame
	var has_arrived := agent.is_target_reached()
	body.free()
	return has_arrived


## The first from this seed on that is wide enough.
func _make_wide_cave(width: int, level_seed: int) -> LevelmillLevel:
	var path := "res://wide_cave_%d.toml" % width
	FileAccess.open(path, FileAccess.WRITE).store_string(WIDE_CAVE % width)
	var level := await Levelmill.generate(path, level_seed, {"least_width": maxi(width - 1, 1)})
	return await _make_wide_cave(width, level_seed + 100) if level.error else level


func _show_plan(rows: Array[String]) -> void:
	var level := await Levelmill.generate("cave", 1, {"width": 16, "height": 16})
	for y in level.size.y:
		for x in level.size.x:
			var is_floor := y < rows.size() and x < rows[y].length() and rows[y][x] == "."
			level.set_cell(Vector2i(x, y), "ground", "floor" if is_floor else "wall", is_floor)
	await map.show_level(level)


func _set_wall(cell: Vector2i, is_wall: bool) -> void:
	map.set_cell(cell, "ground", "wall" if is_wall else "floor", not is_wall)
