extends "coop_case.gd"
## A guest's map follows what the host does, and its nodes ask the host.


func show_guests(recipe: String, level_seed: int, params := {}) -> void:
	await open_party(recipe, level_seed, 1, params)
	same(await map.show_level(levels[2]), null)


func test_objects_and_actors_come_move_and_go() -> void:
	await show_guests("house", 7)
	var cells := free_cells(levels[1])
	var crate := new_object(levels[1], "chest", cells[0])
	levels[1].remove_object(levels[1].objects[0])
	levels[1].actors[0].data["removed"] = true
	settle()
	var shown := levels[2].objects[-1]
	same(map.world_to_cell(map.get_node_of(shown).global_position), cells[0], "added")
	check(map.get_node_of(levels[2].objects[0]) == null, "a removed object")
	check(map.get_node_of(levels[2].actors[0]) == null, "a removed actor")
	crate.cell = cells[-1]
	levels[1].actors[0].data.erase("removed")
	settle()
	same(map.world_to_cell(map.get_node_of(shown).global_position), cells[-1], "moved")
	levels[1].actors[0].cell = cells[0]
	settle()
	same(map.world_to_cell(map.get_node_of(levels[2].actors[0]).global_position), cells[0])
	await map.paths_updated
	await physics_frames(3)
	same([is_solid(cells[0]), is_solid(cells[-1])], [false, true], "collision")
	levels[1].objects.erase(crate)
	settle()
	check(map.get_node_of(shown) == null, "erased")


func test_cells_that_two_peers_name_at_once_are_drawn_right() -> void:
	await show_guests("house", 7)
	var cells := free_cells(levels[1])
	levels[1].set_cell(cells[0], "ground", "water", false)
	levels[2].set_cell(cells[-1], "ground", "road", true)
	syncs[2].poll(0)
	settle()
	check_alike("named")
	var drawn := [tile_at(cells[0], "ground"), tile_at(cells[-1], "ground")]
	await map.show_level(levels[2])
	check(drawn[0] != drawn[1], "they differ")
	same(drawn, [tile_at(cells[0], "ground"), tile_at(cells[-1], "ground")])


func test_a_door_is_opened_and_barred_on_every_peer() -> void:
	await show_guests("house", 7)
	var door := levels[2].doors[levels[2].doors.find_custom(
		func(each: LevelmillDoor) -> bool: return map.get_node_of(each) is LevelmillDoorNode
	)]
	var node: LevelmillDoorNode = map.get_node_of(door)
	node.opens_by_itself = false
	node.open()
	syncs[2].poll(0)
	deliver(2, 1)
	same(levels[1].doors[door.id].data.get("open"), true, "sent with no search")
	for is_open: bool in [false, true]:
		levels[1].doors[door.id].data["open"] = is_open
		settle()
		same(node.is_open, is_open)
	levels[1].doors[door.id].data["barred"] = true
	settle()
	same([node.is_open, node.open()], [false, false], "barred")
	check_alike("barred")


func test_a_guests_door_opens_once_the_host_has_unlocked_it() -> void:
	await show_guests("station", 7)
	var door := levels[2].doors[levels[2].doors.find_custom(levels[2].journey.is_locked)]
	var node: LevelmillDoorNode = map.get_node_of(door)
	for gift in levels[1].locks[door.lock].needs:
		levels[1].journey.give(gift)
	settle()
	node.opens_by_itself = false
	node.stays_open = false
	same(node.open(), false, "before the answer")
	settle()
	same([node.is_open, levels[1].journey.is_locked(levels[1].doors[door.id])], [true, false])


func test_two_players_solve_one_puzzle_by_turns() -> void:
	await show_guests("depths", 1, {"puzzles.count": 2})
	var other := LevelmillMap.new()
	add_child(other)
	await other.show_level(levels[1])
	var puzzles := levels[2].objects.filter(
		func(each: LevelmillObject) -> bool: return each.data.has("solution")
	)
	check(not puzzles.is_empty(), "there is a puzzle")
	for puzzle: LevelmillObject in puzzles:
		var nodes := [map.get_node_of(puzzle), other.get_node_of(levels[1].objects[puzzle.id])]
		var solvers := []
		for index in 2:
			nodes[index].solved.connect(func(_body: Node2D) -> void: solvers.append(index))
		for turn: int in puzzle.data.solution.size():
			nodes[turn % 2].use_part(puzzle.data.solution[turn])
			settle()
		same([nodes[0].is_solved, nodes[1].is_solved], [true, true])
		same(solvers, [(puzzle.data.solution.size() - 1) % 2], "the last to move")
	check_alike("solved")


func test_another_peers_body_takes_nothing_and_is_not_hit() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	peer.create_server(0)
	multiplayer.multiplayer_peer = peer
	map.add_child(LevelmillCoop.new())
	var level := await show_new("depths", 1, {"floor": 3})
	var nodes := level.objects.map(map.get_node_of)
	var key: LevelmillGiverNode = nodes.filter(is_instance_of.bind(LevelmillGiverNode))[0]
	var trap: LevelmillTrapNode = nodes.filter(is_instance_of.bind(LevelmillTrapNode))[0]
	var object := key.object
	var hits := []
	trap.hit.connect(func(body: Node2D, _damage: int) -> void: hits.append(body))
	var bodies := [add_body(level.start), add_body(trap.object.cell)]
	bodies[0].global_position = key.global_position
	for authority: int in [2, 1]:
		for body: Node2D in bodies:
			body.set_multiplayer_authority(authority)
		await physics_frames(int(trap.seconds * 60) + 30)
		same([level.journey.is_taken(object), bodies[1] in hits], [authority == 1, authority == 1])
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
