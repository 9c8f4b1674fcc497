extends "map_case.gd"
## A map among a game's own habits: its scenes, node paths, pauses and scene changes.

const SCENE_ROOMS := {"pieces": "res://demos/rooms/temple.toml"}

var fade := LevelmillFade.new()


func _init() -> void:
	add_child(fade)


func test_the_levels_own_bodies_never_count_as_the_player() -> void:
	var holder := Node2D.new()
	var inner := add_body(Vector2i.ZERO)
	inner.add_to_group(LevelmillJourney.PLAYER_GROUP, true)
	inner.reparent(holder, false)
	inner.position = Vector2.ZERO
	map.skin = LevelmillSkin.get_default().with_scenes({"enemy": _pack(holder)})
	var level := await show_new("depths", 7)
	var events := []
	for event: Signal in [map.journey.gained, map.journey.exit_reached, map.journey.door_unlocked]:
		event.connect(events.append)
	var door := level.doors[level.doors.find_custom(map.journey.is_locked)]
	for gift in level.locks[door.lock].needs:
		map.journey.give(gift)
	events.clear()
	var key: LevelmillObject = level.objects.filter(_gives_by_touch)[0]
	var foe: Node2D = map.get_node_of(level.actors[0]).get_child(0)
	var places := [key.cell, level.exit, door.cells[0]]
	await _visit(foe, places)
	for node: Node in map.find_children("*", "Node2D", true, false):
		if node.has_method("use") and node is not LevelmillDoorNode:
			check(not node.use(foe), "%s was used" % node.name)
	check(not map.get_node_of(door).use(foe), "the gate was used")
	same(events, [], "by an enemy")
	await _visit(add_body(level.start), places)
	same(events.size(), 3, "by the player")


func test_arriving_on_the_exit_waits_until_the_body_steps_off_and_on() -> void:
	var player := add_body(Vector2i.ZERO)
	var level := await Levelmill.generate("cave", 7)
	var exits := []
	level.journey.exit_reached.connect(exits.append)
	for way: String in ["fade", "fade", "by hand", "paused", "spawned"]:
		exits.clear()
		get_tree().paused = way == "paused"
		if way in ["fade", "paused"]:
			await fade.travel(map, level, player, level.exit)
		elif way == "by hand":
			player.position = map.cell_to_world(level.start)
			await map.show_level(level)
			player.position = map.cell_to_world(level.exit)
		else:
			player.free()
			player = add_body(level.exit)
		get_tree().paused = false
		await physics_frames(20)
		same(exits, [], way)
		await _visit(player, [level.start, level.exit])
		same(exits, [player], way)


func test_a_body_whose_cell_is_gone_arrives_on_the_nearest_floor() -> void:
	var player := add_body(Vector2i.ZERO)
	var level := await Levelmill.generate("depths", 1)
	for cell: Vector2i in [Vector2i.ZERO, level.size - Vector2i.ONE, Vector2i(900, -50)]:
		same(await fade.travel(map, level, player, cell), null)
		check(level.is_passable(map.world_to_cell(player.position)), "from %s" % cell)


func test_equal_levels_give_equal_node_paths() -> void:
	var scene := _pack(Marker2D.new())
	map.skin = LevelmillSkin.get_default().with_scenes({"chest": scene, "water": scene})
	map.skin.tile_set = map.skin.tile_set.duplicate(true)
	var scenes := TileSetScenesCollectionSource.new()
	var tile := LevelmillTileLook.new()
	tile.alternative = scenes.create_scene_tile(scene)
	tile.source_id = map.skin.tile_set.add_source(scenes)
	tile.atlas_coords = [Vector2i.ZERO]
	map.skin.looks["torch"] = tile
	map.focus = Node2D.new()
	add_child(map.focus)
	var asked := {"station": {}, "depths": {}, "city": {}, "dungeon": SCENE_ROOMS}
	for recipe: String in asked:
		var found := []
		for corner: Vector2 in [Vector2.ZERO, Vector2(9999, 9999)]:
			map.focus.position = corner
			var level := await show_new(recipe, 7, asked[recipe])
			for cell_name: String in ["torch", "water", "water"]:
				for x in 3:
					var cell := level.start + Vector2i(x, int(cell_name == "torch"))
					map.set_cell(cell, level.layers.keys()[0], cell_name, false)
			await map.paths_updated
			await physics_frames(2)
			found.append(_describe_nodes())
		var differ := func(path: String) -> bool: return found[0].get(path) != found[1].get(path)
		same((found[0].keys() + found[1].keys()).filter(differ).slice(0, 5), [], recipe)
		var unnamed: Array = found[0].keys().filter(func(path: String) -> bool: return "@" in path)
		same(unnamed.slice(0, 5), [], recipe)


func test_stopped_time_and_a_paused_tree_break_nothing() -> void:
	var player := add_body(Vector2i.ZERO)
	var fog := LevelmillFog.new()
	fog.body = player
	map.add_child(fog)
	for mode: int in [1, 2, 3]:
		Engine.time_scale = 0.0 if mode & 1 else 1.0
		get_tree().paused = mode & 2
		same(await fade.travel(map, Levelmill.request_level("house", mode), player), null)
		var person: LevelmillPerson = map.get_node_of(map.level.actors[0])
		var stood := person.position
		person.chaser.chase(player)
		map.set_cell(Vector2i.ZERO, "walls", "", true)
		await map.paths_updated
		await physics_frames(60)
		check(not fade.visible, "revealed")
		check(not fog.hides(player.position), "the fog lifted")
		same([fog.material.get_shader_parameter("lifted"), person.position], [1.0, stood])
		await map.clear_level()


func test_a_journey_ends_when_its_map_or_its_fade_is_freed() -> void:
	var player := add_body(Vector2i.ZERO)
	var level := await Levelmill.generate("house")
	fade.seconds = 0.03
	for frames in 6:
		var other := LevelmillMap.new()
		add_child(other)
		_free_later(other, frames)
		var error := await fade.travel(other, level, player)
		same([error.code, fade.is_travelling, player.can_process()], ["cancelled", false, true])
	fade.travel(map, level, player)
	await _free_later(fade, 3)
	check(player.can_process(), "the body is let go")


## Each round reads the rooms from disk anew.
func test_a_level_of_scene_rooms_can_be_left_at_any_frame() -> void:
	var level := await Levelmill.generate("dungeon", 7, SCENE_ROOMS)
	var maze := await Levelmill.generate("maze", 1, {"width": 4, "height": 4})
	var skin := LevelmillSkin.get_default()
	for way: String in ["free", "replace", "load"]:
		for frames in 4:
			var other := LevelmillMap.new()
			other.skin = skin
			other.frame_budget = 100 if way == "replace" else 4
			add_child(other)
			other.add_child(LevelmillMinimap.new())
			other.show_level(level)
			for _frame in frames:
				await get_tree().process_frame
			if way == "replace":
				same(await other.show_level(maze), null)
			elif way == "load":
				check(load(level.placements[0].scene_path) != null, "the game loads the same scene")
			other.free()


func quit_while_loading() -> bool:
	map.show_level(await Levelmill.generate("dungeon", 7, SCENE_ROOMS))
	for _frame in int(given.frames):
		await get_tree().process_frame
	return true


func _visit(body: Node2D, cells: Array) -> void:
	await physics_frames(4)
	for cell: Vector2i in cells:
		body.global_position = map.cell_to_world(cell)
		await physics_frames(6)


func _free_later(node: Node, frames: int) -> void:
	for _frame in frames + 1:
		await get_tree().process_frame
	node.free()


## Each node's class by its path, and the place of those that stand still.
func _describe_nodes(node: Node = map, found := {}) -> Dictionary:
	var is_still := node is Marker2D or node is Sprite2D
	found[str(map.get_path_to(node))] = [node.get_class(), node.position if is_still else null]
	for child in node.get_children(true):
		_describe_nodes(child, found)
	return found


static func _gives_by_touch(object: LevelmillObject) -> bool:
	return object.gives.size() == 1 and object.data.get("by") == "touch"


static func _pack(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	root.name = "Root"
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
