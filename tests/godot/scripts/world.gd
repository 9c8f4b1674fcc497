extends "map_case.gd"
## A world of a game's own layout, which is in world_layouts.py.

const Plan := preload("res://addons/levelmill/runtime/world/chunk_plan.gd")
const FAR := Vector2i(5_000_003, -7_000_005)

var world := LevelmillWorld.new()
var player := Node2D.new()


func _ready() -> void:
	super()
	world.recipe = "lanes"
	world.world_seed = 1
	world.chunk_size = 16
	world.view_distance = 10
	world.focus = player
	add_child(player)
	add_child(world)


func cells_in(rect: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			cells.append(Vector2i(x, y))
	return cells


func tile_of(shown: LevelmillMap, cell: Vector2i, layer: String) -> Array:
	var tiles := shown.get_tile_layer(cell, layer)
	if not tiles or tiles.get_cell_source_id(cell) < 0:
		return []
	return [tiles.get_cell_source_id(cell), tiles.get_cell_atlas_coords(cell)]


func is_solid_at(point: Vector2) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = point
	return not get_world_2d().direct_space_state.intersect_point(query).is_empty()


func is_gone(region: Variant) -> bool:
	return not is_instance_valid(region) or region.get_parent().name == &"OldLevel"


## Waits until collision and every navigation mesh have caught up.
func settle() -> void:
	var regions := find_children("Navigation", "NavigationRegion2D", true, false)
	while not regions.all(func(each: Variant) -> bool: return is_gone(each) or each.advance()):
		await get_tree().physics_frame
	await physics_frames(3)


## Against the ordinary map, which lies elsewhere.
func check_like_the_map(cells: Rect2i) -> void:
	var mesh := get_world_2d().navigation_map
	for cell in cells_in(cells):
		for layer: String in ["ground", "walls", "ground_top", "walls_top"]:
			var found := tile_of(world.get_map_at(cell), world.cell_in_chunk(cell), layer)
			same(found, tile_of(map, cell, layer), "%s at %s" % [layer, cell])
		for offset: Vector2 in [Vector2(0.3, 0.7), Vector2(7.9, 0.7), Vector2(0.3, 7.9)]:
			var points: Array[Vector2] = [world.cell_to_world(cell), map.cell_to_world(cell)]
			var found := points.map(
				func(point: Vector2) -> Array:
					var nearest := NavigationServer2D.map_get_closest_point(mesh, point + offset)
					return [is_solid_at(point + offset), nearest.distance_to(point + offset) < 0.05]
			)
			same(found[0], found[1], "collision and mesh at %s + %s" % [cell, offset])


## Both cells are on lanes.
func check_paths(from: Vector2i, to: Vector2i) -> void:
	var goal := world.cell_to_world(to)
	var cells := Array(world.find_path(world.cell_to_world(from), goal)).map(world.world_to_cell)
	check(cells and cells[0] == from and cells[-1] == to, "a path from %s to %s" % [from, to])
	check(cells.all(world.is_passable), "the path keeps to open cells")
	var path := navigate(world.cell_to_world(from), goal)
	check(path and path[-1].distance_to(goal) < 0.5, "the meshes join from %s to %s" % [from, to])


func test_chunks_are_as_one_level_also_after_changes_at_a_corner() -> void:
	map.position = Vector2(-4096, 0)
	await show_new("lanes_whole", 1)
	await world.go_to(Vector2i(32, 32))
	check_like_the_map(Rect2i(22, 22, 20, 20))
	check_paths(Vector2i(19, 19), Vector2i(43, 43))
	for cell: Vector2i in [Vector2i(31, 31), Vector2i(32, 30), Vector2i(29, 32)]:
		var opens := not world.is_passable(cell)
		for target: Node in [world, map]:
			target.set_cell(cell, "ground", "sand" if opens else "water", opens)
			target.set_cell(cell, "walls", "", opens)
	await settle()
	check_like_the_map(Rect2i(28, 28, 8, 8))


func test_changes_return_and_are_saved_and_nothing_else_is_kept() -> void:
	await world.world_ready
	same(world.start, Vector2i(3, 3))
	same(world.memory.save().levels, [], "unchanged chunks")
	check(world.set_cell(Vector2i(-5, 3), "ground", "water", false), "the cell is loaded")
	check(not world.get_map_at(Vector2i(-20, 3)), "a chunk that is loaded and not shown")
	check(world.set_cell(Vector2i(-20, 3), "ground", "water", false), "is edited too")
	world.get_map_at(Vector2i(3, -3)).level.data["visits"] = 1
	var first: WeakRef = weakref(world.get_map_at(Vector2i.ZERO).level)
	same(await world.go_to(FAR), null)
	while world.get_cell_name(Vector2i.ZERO) or world.get_cell_name(Vector2i(-5, 3)):
		await get_tree().process_frame
	same(first.get_ref(), null, "a chunk that was left behind")
	same(world.world_to_cell(player.global_position), FAR)
	check(player.global_position.length() < 100, "positions stay small")
	check_paths(FAR - Vector2i(8, 8), FAR + Vector2i(8, 8))
	var saved: Dictionary = JSON.parse_string(JSON.stringify(world.memory.save()))
	same(saved.levels.size(), 3, "changed chunks")
	await world.go_to(Vector2i(3, 3))
	check(is_solid_at(world.cell_to_world(Vector2i(-5, 3))), "the change is back")
	world.memory.clear()
	await world.world_ready
	same(world.get_cell_name(Vector2i(-5, 3)), "path")
	world.memory.restore(saved)
	await world.world_ready
	same(world.get_cell_name(Vector2i(-5, 3)), "water")


func test_each_focus_has_chunks_and_a_shift_moves_all_together() -> void:
	var friend := Node2D.new()
	world.add_child(friend)
	friend.global_position = world.cell_to_world(Vector2i(203, 3))
	world.foci.append(friend)
	world.shift_distance = 100
	await world.world_ready
	check(world.get_map_at(Vector2i(203, 3)) and not world.get_map_at(Vector2i(100, 3)), "shown")
	player.global_position = world.cell_to_world(Vector2i(11, 3))
	same(await world.origin_shifted, Vector2(-176, -48))
	same(world.world_to_cell(player.global_position), Vector2i(11, 3))
	same(world.world_to_cell(friend.global_position), Vector2i(203, 3))
	await settle()
	check_paths(Vector2i(195, -5), Vector2i(211, 11))
	for cell in cells_in(Rect2i(4, -4, 8, 8)):
		same(is_solid_at(world.cell_to_world(cell)), not world.is_passable(cell), str(cell))


func test_more_is_asked_for_ahead_than_behind() -> void:
	var plan := Plan.new(Plan._ChunkGrid.new(16))
	for x in range(-60, 9):
		plan.update([Vector2i(x, 8)], Vector2i(10, 10), 0.05)
	same([plan.needed.min().x, plan.needed.max().x], [-1, 1], "in view")
	same([plan.to_show.min().x, plan.to_show.max().x], [-1, 2], "shown")
	same([plan.to_load.min().x, plan.to_load.max().x], [-2, 4], "loaded")


func test_a_failed_chunk_names_its_cause_and_is_solid() -> void:
	var failures := []
	world.params = {"broken": -1}
	world.chunk_failed.connect(
		func(chunk: Vector2i, error: LevelmillError) -> void:
			failures.append([chunk, error.message])
	)
	await world.world_ready
	same(failures.size(), 1)
	check("Chunk (-1, 0)" in failures[0][1] and "survey" in failures[0][1], str(failures))
	check(is_solid_at(world.cell_to_world(Vector2i(-5, 3))), "nobody walks into it")
	world.recipe = "maze"
	var error: LevelmillError = await world.world_failed
	check("chunk" in error.message.trim_prefix("Chunk"), error.message)


func test_a_person_chases_into_other_chunks_outlasts_its_own_and_walks_home() -> void:
	var people := Node2D.new()
	add_child(people)
	world.actor_parent = people
	world.params = {"has_a_guard": true}
	world.shift_distance = 600
	await world.world_ready
	var guard: LevelmillPerson = people.get_child(0)
	guard.chaser.speed = 60
	guard.chaser.think_seconds = 0.05
	guard.chaser.patience = 20
	guard.sight.cone_degrees = 360
	guard.sight.reach = 20
	guard.roamer.enabled = false
	guard.roamer.speed = 60
	for x: int in [19, 35, 51, 67, 51, 35, 19]:
		player.global_position = world.cell_to_world(Vector2i(x, 3))
		await world.go_to(Vector2i(x, 3))
		check(guard.sight.can_see(player.global_position), "seen at %d" % x)
		guard.chaser.chase(player)
		await guard.chaser.caught
		same(world.world_to_cell(guard.global_position).y, 3, "on the lane")
	guard.roamer.enabled = true
	while not guard.roamer.has_cell(world.world_to_cell(guard.global_position)):
		check(world.is_passable(world.world_to_cell(guard.global_position)), "on the way home")
		await get_tree().physics_frame
	await world.go_to(FAR)
	while is_instance_valid(guard):
		await get_tree().process_frame
