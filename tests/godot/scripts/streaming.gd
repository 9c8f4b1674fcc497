extends "map_case.gd"
## A level that is streamed, as a huge one is.

const TOWN := {"width": 400, "height": 48}
const LAYERS: Array[String] = ["ground", "ground_top", "walls", "walls_top", "canopy"]

var player := Node2D.new()


func _ready() -> void:
	super()
	map.stream_above = 0
	map.frame_budget = 50
	player.add_to_group(LevelmillJourney.PLAYER_GROUP)
	player.add_child(Camera2D.new())
	add_child(player)


func tile_layers_at(cell: Vector2i) -> Array:
	return map.find_children("*", "TileMapLayer", true, false).filter(
		func(layer: TileMapLayer) -> bool: return layer.get_cell_source_id(cell) >= 0
	)


## Until what was around the player is freed.
func jump_to(cell: Vector2i) -> void:
	var left := map.world_to_cell(player.global_position).clamp(Vector2i.ZERO, map.level.size)
	player.global_position = map.cell_to_world(cell)
	while tile_layers_at(left):
		await get_tree().process_frame
	for _frame in 12:
		await get_tree().process_frame


func show_town() -> LevelmillLevel:
	var town := await Levelmill.generate("city", 1, TOWN)
	town.start = town.find_free_cell(Vector2i(8, 24))
	player.global_position = map.cell_to_world(town.start)
	same(await map.show_level(town), null)
	return town


func last_of(records: Array) -> LevelmillRecord:
	return records.reduce(
		func(best: LevelmillRecord, each: LevelmillRecord) -> LevelmillRecord:
			return each if each.get("rect").position.x > best.get("rect").position.x else best
	)


func count_nodes(record: LevelmillRecord) -> int:
	var stem := "Door%d_*" if record is LevelmillDoor else "*_Object%d_*"
	return map.find_children(stem % record.id, "", true, false).size()


func test_its_tiles_are_those_of_the_whole_level() -> void:
	var asked := {"wilds": {"width": 64, "height": 40}, "house": {"outside": "wall"}}
	for recipe: String in asked:
		var level := await Levelmill.generate(recipe, 2, asked[recipe])
		var tiles := []
		for side: int in [0, 2048]:
			map.stream_above = side
			await map.show_level(level)
			var cells := all_cells() + [Vector2i(-1, -1), Vector2i(-34, 5), level.size]
			tiles.append(
				LAYERS.map(func(layer: String) -> Array: return cells.map(tile_at.bind(layer)))
			)
		check(tiles[0][0].any(func(tile: Array) -> bool: return tile != []), recipe + " is drawn")
		check(tiles[0] == tiles[1], recipe + " is drawn alike")


func test_chunks_come_and_go_and_changes_stay() -> void:
	var town := await show_town()
	var door := last_of(town.doors) as LevelmillDoor
	var far := town.find_free_cell(door.cells[0] + door.facing * 2)
	same([tile_layers_at(far).size(), count_nodes(door)], [0, 0], "far away")
	check(map.find_path(player.global_position, map.cell_to_world(far)).size() > 300, "a path")
	map.set_cell(far, "ground", "water", false)
	await map.paths_updated
	player.global_position = map.cell_to_world(door.cells[0] + door.facing)
	await physics_frames(2)
	check(is_solid(far) and count_nodes(door) == 1, "all is there at once after a jump")
	var water := tile_layers_at(far).map(
		func(each: TileMapLayer) -> Vector2i: return each.get_cell_atlas_coords(far)
	)
	while not is_on_mesh(door.cells[0] + door.facing):
		await get_tree().physics_frame
	for y in range(town.size.y):
		for x in range(370, 400):
			var open := town.is_passable(Vector2i(x, y))
			same(
				[not is_solid(Vector2i(x, y)), is_on_mesh(Vector2i(x, y))], [open, open], str(x, y)
			)
	var removed := last_of(town.objects) as LevelmillObject
	town.remove_object(removed)
	await jump_to(town.start)
	same([is_solid(far), count_nodes(door)], [false, 0], "freed behind")
	await jump_to(door.cells[0] + door.facing)
	same([is_solid(far), count_nodes(door), count_nodes(removed)], [true, 1, 0], "back")
	map.show_level_now(town)
	same(
		tile_layers_at(far).map(
			func(each: TileMapLayer) -> Vector2i: return each.get_cell_atlas_coords(far)
		),
		water
	)
	check(not tile_layers_at(town.start).is_empty(), "show_level_now gives everything")


func test_what_the_game_asks_for_is_made_and_stays() -> void:
	var town := await show_town()
	var door := last_of(town.doors) as LevelmillDoor
	var outside := map.cell_to_world(door.cells[0] + door.facing * 2)
	check(
		map.cast_ray(outside, map.cell_to_world(door.cells[0])) != map.cell_to_world(door.cells[0]),
		"shut"
	)
	var node := map.get_node_of(door) as LevelmillDoorNode
	node.opens_by_itself = false
	var path := map.find_open_path(outside, map.cell_to_world(door.cells[0]), false)
	check(path.is_empty(), "a far door stops a path")
	var layer := map.get_tile_layer(Vector2i(200, 24), "ground")
	layer.erase_cell(Vector2i(200, 24))
	await jump_to(door.cells[0] + door.facing * 2)
	await jump_to(town.start)
	check(map.get_node_of(door) == node and node.can_process(), "the node")
	check(map.get_tile_layer(Vector2i(200, 24), "ground") == layer, "the tiles")
	same(layer.get_cell_source_id(Vector2i(200, 24)), -1)
	var other := await Levelmill.generate("city", 2)
	check(not map.get_node_of(other.doors[0]), "another level's door")


func test_the_games_scenes_are_all_there_and_pause_far_away() -> void:
	var root := Node2D.new()
	root.add_to_group("gates", true)
	var look := LevelmillSceneLook.new()
	look.scene = PackedScene.new()
	look.scene.pack(root)
	root.free()
	map.skin = LevelmillSkin.get_default().duplicate()
	map.skin.looks = map.skin.looks.duplicate()
	map.skin.looks["door.front"] = look
	var town := await show_town()
	var gates := get_tree().get_nodes_in_group("gates")
	same(gates.size(), town.buildings.size(), "at level_ready")
	gates.sort_custom(
		func(one: Node2D, other: Node2D) -> bool: return one.position < other.position
	)
	same([gates[0].can_process(), gates[-1].can_process()], [true, false], "near and far")
	gates[1].free()
	await jump_to(map.world_to_cell(gates[-1].global_position))
	same([gates[0].can_process(), gates[-1].can_process()], [false, true], "after a jump")
	await jump_to(town.start)
	same(get_tree().get_nodes_in_group("gates").size(), gates.size() - 1, "the freed one")


func test_a_far_body_has_collision_and_an_agent_finds_its_way_across() -> void:
	var town := await show_town()
	var door := last_of(town.doors) as LevelmillDoor
	var body := add_body(door.cells[0] + door.facing)
	await physics_frames(4)
	check(is_solid(door.cells[0] - door.facing), "the house behind the door")
	var agent := NavigationAgent2D.new()
	body.add_child(agent)
	agent.target_position = map.cell_to_world(town.start)
	await map.paths_updated
	while not agent.is_target_reachable():
		await get_tree().physics_frame
	check(
		agent.get_current_navigation_path()[0].distance_to(body.global_position) < 1, "from there"
	)
