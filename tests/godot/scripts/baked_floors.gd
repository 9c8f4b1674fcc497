extends "baked_case.gd"
## Baked levels among other floors: their names, their stairs and what is remembered of them.

const COFFER := preload("own_scenes/coffer.tscn")
const FLOORS := {"stairs": true, "rooms": 6}

var player: Node2D


func test_baked_nodes_have_the_names_and_ids_of_generated_ones() -> void:
	var names := []
	for number: int in [1, 2]:
		var level := await show_new("depths", 3, FLOORS.merged({"floor": number}))
		var scene := bake(level)
		var records: Array = [] + level.doors + level.objects + level.actors
		for node: Node in records.map(map.get_node_of).filter(is_instance_valid):
			var baked := scene.find_child(node.name)
			same(baked.get_meta("levelmill_id") if baked else "", node.get_meta("levelmill_id"))
			check(node.name.begins_with("Stairs") or node.name not in names, "unique: " + node.name)
			names.append(node.name)
		same(scene.find_child("Barrel*"), thing(scene, "barrel"), "a name tells the kind")
		same(thing(scene, "stairs.down").get_meta("data").to.params.floor, number + 1)
		check("level_ref" not in FileAccess.get_file_as_string(save(scene, "names")), "plain data")


func test_a_copy_has_an_id_of_its_own_that_other_edits_leave_alone() -> void:
	var skin := LevelmillSkin.get_default().with_scenes({"barrel": COFFER})
	skin.looks.barrel.properties["label"] = "id"
	var level := await Levelmill.generate("depths", 3, FLOORS)
	var ids := []
	for moved: int in [0, 16]:
		var scene := bake(level, skin)
		var copy := thing(scene, "barrel").duplicate()
		copy.name = "Mine"
		thing(scene, "barrel").add_sibling(copy)
		copy.owner = scene
		copy.position.x += moved
		scene = await open(save(scene, "copied%d" % moved))
		for node: Node in [thing(scene, "barrel"), scene.find_child("Mine")]:
			ids.append(node.get_meta("levelmill_id"))
			same(node.label, ids[-1], "the property that is set from it")
		scene.free()
	check(ids[0] != ids[1] and ids.slice(0, 2) == ids.slice(2), str(ids))


func test_stairs_lead_back_to_the_baked_level_as_it_was_left() -> void:
	var scene := await _open_edited()
	var baked := map.level
	var stairs := thing(scene, "stairs.down")
	var door: LevelmillDoorNode = thing(scene, "door")
	var key: LevelmillObject = baked.objects.filter(_gives)[0]
	var things := scene.find_children("*").size() - map.get_node_of(key).find_children("*").size()
	map.journey.take(key)
	var wall := all_cells().filter(_is_a_wall)[0] as Vector2i
	map.set_cell(wall, "walls", "", true)
	for _round in 2:
		await _take("down")
		same([map.level.params.floor, stairs.is_inside_tree()], [2, false])
		_check_cells()
		await _take("up")
		same(
			[map.level, thing(scene, "stairs.down"), door.door],
			[baked, stairs, baked.doors[door.door.id]]
		)
		same(map.get_node_of(door.door), door, "the map knows its nodes")
		check(player.global_position.distance_to(stairs.global_position) < 24, "beside the stairs")
		check(map.journey.is_taken(key) and map.level.is_walkable(wall), "the game's changes")
		check(scene.find_children("*").size() >= things - 9, "every node is back")
		_check_cells()
	await _take("down")
	scene.free()
	check(not is_instance_valid(stairs), "they are freed with their scene")


func test_a_key_from_a_generated_storey_comes_back_to_the_baked_one() -> void:
	var level := await Levelmill.generate("townhouse", 3, {"storeys": 2})
	var scene := await open(save(bake(level), "ground"))
	var baked := map.level
	player = add_body(baked.start)
	await physics_frames(3)
	await _take("up.flight")
	map.journey.give("lamp")
	await _take("down.flight")
	same([map.level, map.journey.has("lamp")], [baked, true])
	var landing := LevelmillRecord.point_from(_stairs("up.flight").data.landing)
	same(map.world_to_cell(player.global_position), landing)
	scene.free()


func test_a_game_that_takes_the_stairs_itself_gets_the_baked_level_back() -> void:
	var scene := await _open_edited()
	player.free()
	var baked := map.level
	var stairs := thing(scene, "stairs.down")
	same(map.show_level_now(Levelmill.generate_from_now(_stairs("down").data.to)), null)
	check(not stairs.is_inside_tree(), "its nodes have left")
	var up: Dictionary = _stairs("up").data
	var saved := JSON.stringify({"recipe": up.to.recipe, "seed": "3", "params": up.to.params})
	same(await Levelmill.generate_from(JSON.parse_string(saved)), baked)
	same(map.show_level_now(Levelmill.generate_from_now(up.to)), null)
	check(stairs.is_inside_tree(), "and are back")
	same(up.arrival, _stairs("down").data.landing)
	await map.level_ready
	_check_cells()
	check(await Levelmill.generate_from(up.to) != baked, "a level that is on show is not lent")


func test_a_game_that_starts_on_another_floor_finds_the_baked_one_working() -> void:
	var lower := await Levelmill.generate("depths", 3, FLOORS.merged({"floor": 2}))
	var path := save(bake(await Levelmill.generate("depths", 3, FLOORS)), "later")
	Levelmill.baked_level_entered.connect(
		func(entered: LevelmillMap) -> void: entered.show_level(lower), CONNECT_ONE_SHOT
	)
	var scene := await open(path)
	player = add_body(lower.start)
	await physics_frames(3)
	await _take("up")
	var key: LevelmillObject = map.level.objects.filter(_gives)[0]
	check(map.get_node_of(key).owner == scene and map.get_node_of(key).use(), "a baked key")


func test_each_bake_of_a_request_is_remembered_apart() -> void:
	var level := await Levelmill.generate("depths", 3, FLOORS)
	var paths := [save(bake(level), "first"), save(bake(level), "twin")]
	var edited := bake(level)
	thing(edited, "barrel").free()
	paths.append(save(edited, "edited"))
	var memory := LevelmillMemory.new()
	memory.track(level)
	level.journey.give("generated")
	for path: String in paths:
		same(await _visit(memory, path), [LevelmillFit.NEW], path)
	same(memory.restore(JSON.parse_string(JSON.stringify(memory.save()))), null)
	paths.reverse()
	for path: String in paths:
		same(await _visit(memory, path), [LevelmillFit.SAME, path.get_file()])
	memory.restore(memory.save())
	same(
		await _visit(memory, save(bake(level), "edited")),
		[LevelmillFit.CHANGED, "edited.tscn", "edited.tscn"]
	)
	var moved: String = given.folder.path_join("moved.tscn")
	DirAccess.rename_absolute(paths[1], moved)
	same(
		await _visit(memory, moved), [LevelmillFit.SAME, "twin.tscn", "twin.tscn"], "a moved scene"
	)
	level = await Levelmill.generate("depths", 3, FLOORS)
	memory.track(level)
	same(level.journey.get_held(), PackedStringArray(["generated"]))


func test_two_levels_in_one_scene_are_remembered_apart_also_once_one_is_renamed() -> void:
	var level := await Levelmill.generate("maze", 1, {"width": 8, "height": 8})
	var memory := LevelmillMemory.new()
	var held := []
	for labels: Array in [["East", "West"], ["Orient", "West"]]:
		var world := Node2D.new()
		for label: String in labels:
			var baked := bake(level)
			baked.name = label
			baked.position.x = 999 * world.get_child_count()
			world.add_child(baked)
			for node: Node in [baked] + baked.find_children("*"):
				node.owner = world
		world = await open(save(world, "world"))
		for label: String in labels:
			var own: LevelmillLevel = world.get_node(label + "/LevelmillMap").level
			memory.track(own)
			held.append(Array(own.journey.get_held()))
			own.journey.give(label)
		memory.restore(memory.save())
		world.free()
	same(held, [[], [], ["East"], ["West"]])


## Its stairs down are moved, a barrel is gone, and it has grown to the west.
func _open_edited() -> Node2D:
	var level := await Levelmill.generate("depths", 3, FLOORS)
	var scene := bake(level)
	var stairs := thing(scene, "stairs.down")
	var room := level.get_room_at(level.exit)
	var is_roomy := func(cell: Vector2i) -> bool:
		var is_free := func(side: Vector2i) -> bool: return level.is_passable(cell + side)
		return cell.distance_to(level.exit) > 2 and LevelmillLevel.SIDES.all(is_free)
	stairs.position += Vector2(level.get_room_cells(room).filter(is_roomy)[0] - level.exit) * 16
	thing(scene, "barrel").free()
	var ground: TileMapLayer = scene.get_node("Tiles/Ground")
	for x in range(-2, level.start.x):
		var cell := Vector2i(x, level.start.y)
		scene.get_node("Tiles/Walls").erase_cell(cell)
		ground.set_cell(
			cell, ground.get_cell_source_id(level.start), ground.get_cell_atlas_coords(level.start)
		)
	scene = await open(save(scene, "edited"))
	same(map.level.start, level.start + Vector2i(3, 0), "it has grown")
	player = add_body(map.level.start)
	await physics_frames(3)
	return scene


## Gives how the level fits and what the player holds there, and leaves them its file's name.
func _visit(memory: LevelmillMemory, path: String) -> Array:
	var scene: Node = load(path).instantiate()
	add_child(scene)
	var level: LevelmillLevel = scene.get_node("LevelmillMap").level
	same(memory.track(level), null)
	var found := [level.fit.state] + Array(level.journey.get_held())
	level.journey.give(path.get_file())
	await physics_frames(1)
	scene.free()
	return found


func _check_cells() -> void:
	var is_wrong := func(cell: Vector2i) -> bool:
		var is_open := map.level.is_passable(cell)
		var is_blocked := is_solid(cell) and not map.level.get_door_at(cell)
		return is_blocked == is_open or (cell.y % 4 == 0 and is_on_mesh(cell) != is_open)
	same(all_cells().filter(is_wrong), [], "cells with the wrong collision or mesh")


func _stairs(way: String) -> LevelmillObject:
	var is_it := func(object: LevelmillObject) -> bool: return object.kind == "stairs." + way
	return map.level.objects.filter(is_it)[0]


func _take(way: String) -> void:
	player.global_position = map.cell_to_world(_stairs(way).cell)
	await map.level_ready
	await physics_frames(10)


func _gives(object: LevelmillObject) -> bool:
	return not object.gives.is_empty()


func _is_a_wall(cell: Vector2i) -> bool:
	return (
		map.level.get_cell_name(cell, "walls") != "" and map.level.is_walkable(cell + Vector2i.DOWN)
	)
