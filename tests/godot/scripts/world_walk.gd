extends "case.gd"
## The gallery's endless walk, played with the keys.

var walk: Node2D = load("res://demos/world/walk.tscn").instantiate()


func until(holds: Callable) -> void:
	while not holds.call():
		await get_tree().physics_frame


## The cell in front of the first entrance of this kind among the shown chunks, or null.
func find_front(list: String) -> Variant:
	for chunk: Vector2i in walk.world.get_shown_chunks():
		var level: LevelmillLevel = walk.world.get_map_at(chunk * 32).level
		for record: LevelmillRecord in level.get(list):
			var rect: Rect2i = record.get("rect")
			var cell := chunk * 32 + Vector2i(rect.get_center().x, rect.end.y - 1)
			if list == "objects" and record.get("kind") != "cave_mouth":
				continue
			if walk.find_entrance(cell) and walk.world.is_passable(cell + Vector2i.DOWN):
				return cell + Vector2i.DOWN
	return null


func steer(toward: Vector2) -> void:
	var strengths := {"left": -toward.x, "right": toward.x, "up": -toward.y, "down": toward.y}
	for side: String in strengths:
		if strengths[side] > 0:
			Input.action_press("walk_" + side, strengths[side])
		else:
			Input.action_release("walk_" + side)


## Ends early when the game takes the player elsewhere.
func walk_along(points: Array) -> void:
	for point: Vector2 in points:
		var frames := 0
		while walk.player.global_position.distance_to(point) > 2 and walk.player.is_in_control:
			steer(walk.player.global_position.direction_to(point))
			await get_tree().physics_frame
			frames += 1
			if frames > 120:
				check(false, "stuck before %s" % point)
				return
	steer(Vector2.ZERO)


## `given.way` has the cells from the start to the front of a cave mouth.
func walk_to_a_cave_and_back() -> void:
	add_child(walk)
	await until(func() -> bool: return walk.player.is_in_control)
	var world: LevelmillWorld = walk.world
	var cells: Array = given.way.map(LevelmillRecord.point_from)
	var areas := world.get_map_at(world.start).level.get_areas_at(world.cell_in_chunk(world.start))
	check(areas.any(func(area: LevelmillArea) -> bool: return area.name == "village"), "a village")
	for cell: Vector2i in cells:
		await until(func() -> bool: return world.get_map_at(cell) != null)  # time runs fast here
		await walk_along([world.cell_to_world(cell)])
	await walk_along([world.cell_to_world(cells[-1] + Vector2i.UP)])
	await until(func() -> bool: return walk.player.is_in_control)
	var cave: LevelmillMap = walk.map
	check(cave.is_level_ready and not world.is_inside_tree(), "in the cave")
	var inward := Array(
		cave.find_path(walk.player.global_position, cave.cell_to_world(cave.level.exit))
	)
	inward = inward.slice(0, 10)
	await walk_along(inward)
	check(walk.player.is_in_control, "and stays there")
	inward.reverse()
	await walk_along(inward)
	await until(func() -> bool: return world.is_inside_tree() and walk.player.is_in_control)
	cells.reverse()
	await walk_along(cells.map(world.cell_to_world))
	same(world.world_to_cell(walk.player.global_position), world.start, "home again")


func test_houses_and_caves_are_entered_and_left() -> void:
	add_child(walk)
	await until(func() -> bool: return walk.player.is_in_control)
	for list: String in ["doors", "objects"]:
		for step in 12:
			if find_front(list) == null:
				await walk.world.go_to(Vector2i(step % 3, floori(step / 3.0)) * 56)
		var front: Vector2i = find_front(list)
		await walk.world.go_to(front)
		Input.action_press("walk_up")
		await until(func() -> bool: return not walk.player.is_in_control)
		Input.action_release("walk_up")
		await until(func() -> bool: return walk.player.is_in_control)
		check(walk.map.is_level_ready and not walk.world.is_inside_tree(), "inside " + list)
		await physics_frames(5)
		check(walk.player.is_in_control, "and stays there")
		walk.player.place_at(walk.map.cell_to_world(walk.map.level.exit))
		await until(func() -> bool: return walk.world.is_inside_tree())
		await physics_frames(10)
		same(walk.world.world_to_cell(walk.player.global_position), front)
		check(walk.player.is_in_control, "back outside")
		if given.has("picture"):
			await physics_frames(30)
			await screenshot(given.picture)
