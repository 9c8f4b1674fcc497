extends "res://tests/case.gd"
## Plays the game through its own player, scenes and saves.

var map: LevelmillMap:
	get:
		return get_tree().current_scene.get_node("LevelmillMap")


func test_down_a_floor_and_back_up_and_then_a_save() -> Dictionary:
	Game.state.travelling = true
	await Game.change_scene("res://floor.tscn")
	await map.level_ready
	_check_art()
	var gates := map.level.doors.filter(func(door): return door.lock >= 0)
	check(not gates.is_empty(), "there are gates")
	for gate: LevelmillDoor in gates:
		same([gate.rect.size.x, gate.facing.x], [2, 0], "a gate fills a north wall's doorway")
	for move in map.level.walkthrough.slice(0, -1):
		await _walk_to(move.cell)
		var record = (
			map.level.doors[move.door] if move.door >= 0 else map.level.objects[move.object]
		)
		if map.get_node_of(record) and map.get_node_of(record).has_method("use"):
			map.get_node_of(record).use()
	check(gates.map(map.get_node_of).all(Game.is_done), "each gate has opened")
	check(Game.state.bag and "Key" not in Game.state.bag, "treasure, and no key left over")
	var before := _progress()
	await _take("stairs.down")
	same(map.level.params.floor, 2)
	same(map.get_node_of(map.level.actors[0]).strength, 2)
	same(_progress().open, [], "nothing on the next floor counts as opened")
	await _take("stairs.up")
	same(_progress(), before)
	Game.save_game()
	return _progress().merged({"cell": str(map.world_to_cell(Game.player.position))})


func test_a_loaded_game_goes_on_and_leads_out() -> Dictionary:
	await Game.load_game()
	await map.level_ready
	var found := _progress().merged({"cell": str(map.world_to_cell(Game.player.position))})
	await _walk_to(_stairs("stairs.up").cell)
	while not (get_tree().current_scene and get_tree().current_scene.name == "Town"):
		await physics_frames(1)
	Game.player.free()
	return found


func _check_art() -> void:
	var cell := map.level.start
	while map.level.is_walkable(cell):
		cell += Vector2i.UP
	var rows := [0, 1, 2].map(func(up): return _wall_tile(cell + Vector2i.UP * up))
	same(rows, [3, 2, 1], "a face of two rows under the top")
	same(_wall_tile(Vector2i(-10, -10)), 1, "rock beyond the edge")
	same(map.get_unmapped_names(), PackedStringArray())
	for object in map.level.objects:
		check(not object.blocks or map.get_node_of(object) != null, "an unseen " + object.kind)


func _wall_tile(cell: Vector2i) -> int:
	return map.get_tile_layer(cell, "walls").get_cell_atlas_coords(cell).x


func _progress() -> Dictionary:
	var records: Array = map.level.doors + map.level.objects
	var nodes := records.map(map.get_node_of).filter(is_instance_valid)
	return {
		"floor": map.level.params.floor,
		"bag": Game.state.bag.duplicate(),
		"open": nodes.filter(Game.is_done).map(func(node): return String(node.name)),
		"keys": nodes.filter(func(node): return "item" in node).size(),
	}


func _stairs(kind: String) -> LevelmillObject:
	return map.level.objects.filter(func(object): return object.kind == kind)[0]


func _take(kind: String) -> void:
	var before := map.level
	await _walk_to(_stairs(kind).cell)
	while not get_tree().current_scene or map.level == before or not map.is_level_ready:
		await physics_frames(1)
	await physics_frames(3)
	check(map.level.is_passable(map.world_to_cell(Game.player.position)), "they arrive on floor")


## With physics, so that a shut gate or a wall in the way runs the case out of time.
func _walk_to(cell: Vector2i) -> void:
	var scene := get_tree().current_scene.get_instance_id()
	var player := Game.player
	for point in map.find_path(player.position, map.cell_to_world(cell)):
		while player.position.distance_to(point) > 1:
			await physics_frames(1)
			if get_tree().paused or not is_instance_id_valid(scene):
				return
			player.move_and_collide((point - player.position).limit_length(8))
	await physics_frames(3)
