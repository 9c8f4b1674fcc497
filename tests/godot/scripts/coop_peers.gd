extends "map_case.gd"
## The guide's script, in one process for each peer. They take turns through files.

const KEY_NAME := "gold_key"

var game: Node2D
var rewards := 0
var exits := 0


func _ready() -> void:
	name = "Peer"
	map.free()
	var script := GDScript.new()
	script.source_code = given.code
	script.reload()
	game = script.new()
	game.name = "Game"
	add_child(game)
	map = game.map
	game.peer.set_bind_ip("127.0.0.1")


func host() -> Dictionary:
	game.coop.own_holdings = true
	await game.host(0)
	var level := map.level
	var key := new_object("key")
	key.gives = [KEY_NAME]
	new_object("chest").items.assign([LevelmillItem.new({"name": "crown"})])
	level.data["key"] = key.id
	level.journey.object_taken.connect(_on_taken)
	say("port", game.peer.host.get_local_port())
	await hear("guest is here")

	# Both reach for the key and the crown before either has heard of the other.
	hear_now("guest has reached")
	level.journey.take(key)
	await game.loot(level.objects[key.id + 1])
	await until(func() -> bool: return level.data.has("guest is done"))
	var door := get_first_lock()
	check(not level.journey.is_locked(door), "the guest has unlocked a door")
	check(level.actors.is_empty() or level.actors[0].data.has("removed"), "an actor is gone")
	level.set_cell(level.find_free_cell(level.rooms[2].center), "ground", "wall", false)
	say("host is done")
	await hear("late guest is here")
	await compare("first level")

	var held := level.journey.get_held().size()
	say("guest may leave")
	await until(func() -> bool: return level.journey.has("spare"))
	same(level.journey.get_held().size() > held, true, "the leaver's keys are the party's")
	await map.show_level(await Levelmill.generate("depths", 3, {"stairs": true}))
	map.level.doors[0].data["barred"] = true
	game.coop.flush()
	say("second level", map.level.content_hash())
	await hear("late guest is done")
	await until(has_arrived)
	same(map.level.params.floor, 2, "the host has come down too")
	return leave()


func guest() -> Dictionary:
	game.join("127.0.0.1", await hear("port"))
	await map.level_ready
	var level := map.level
	var key := level.objects[level.data.key]
	level.journey.object_taken.connect(_on_taken)
	check(map.get_node_of(key) is LevelmillGiverNode, "the added key is shown")
	say("guest is here")
	await hear("host waits")
	level.journey.take(key)
	game.loot(level.objects[key.id + 1])
	say("guest has reached")
	await until(func() -> bool: return key.removed)
	same(level.journey.has(KEY_NAME), false, "the host was first")
	same(rewards, 0)

	# By touch, with a body of this peer's.
	var body := add_body(level.start)
	body.set_multiplayer_authority(multiplayer.get_unique_id())
	var door := get_first_lock()
	for move in level.walkthrough:
		if move.door == door.id:
			break
		var node := map.get_node_of(level.objects[move.object])
		if node is LevelmillGiverNode:
			body.global_position = map.cell_to_world(move.cell)
			if not level.objects[move.object].blocks and level.objects[move.object].mount != "wall":
				body.global_position = node.global_position
		else:
			level.journey.take(level.objects[move.object])
		await until(level.journey.is_taken.bind(level.objects[move.object]))
	body.global_position = map.cell_to_world(door.cells[0] - door.facing)
	await until(func() -> bool: return map.get_node_of(door).is_open)
	level.journey.give("spare")
	if level.actors:
		map.remove_actor(level.actors[0])
	game.coop.flush()
	level.data["guest is done"] = true
	await compare("first level")
	await hear("guest may leave")
	return leave()


func late_guest() -> Dictionary:
	await hear("host is done")
	game.join("127.0.0.1", await hear("port"))
	await map.level_ready
	check(map.get_node_of(map.level.objects[map.level.data.key]) == null, "the taken key's node")
	same(map.get_node_of(get_first_lock()).is_locked, false)
	say("late guest is here")
	await compare("first level")
	var wanted: String = await hear("second level")
	await until(func() -> bool: return map.is_level_ready and map.level.content_hash() == wanted)
	var body := add_body(map.level.start)
	body.set_multiplayer_authority(multiplayer.get_unique_id())
	body.add_to_group(LevelmillJourney.PLAYER_GROUP)
	await physics_frames(3)
	var down := map.level.get_objects_at(map.level.exit)[0]
	body.global_position = map.cell_to_world(down.cell)
	await until(func() -> bool: return map.is_level_ready and map.level.params.floor == 2)
	await physics_frames(2)
	same(map.world_to_cell(body.global_position), LevelmillRecord.point_from(down.data.arrival))
	say("late guest is done")
	await until(func() -> bool: return not map.journey.ask_host.is_valid())
	await until(has_arrived)
	return leave()


## Each waits until its level has the hash that the host's has.
func compare(title: String) -> void:
	if multiplayer.is_server():
		game.coop.flush()
		say(title, map.level.content_hash())
		await hear(title + " guest")
		await hear(title + " late_guest")
	else:
		var wanted: String = await hear(title)
		await until(func() -> bool: return map.level.content_hash() == wanted)
		say("%s %s" % [title, given.role])


func has_arrived() -> bool:
	var fades := get_tree().get_nodes_in_group(LevelmillFade.GROUP)
	var is_busy := func(fade: LevelmillFade) -> bool: return fade.is_travelling
	return map.is_level_ready and not fades.any(is_busy)


func leave() -> Dictionary:
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	return {"rewards": rewards}


func get_first_lock() -> LevelmillDoor:
	var moves := map.level.walkthrough
	var index := moves.find_custom(func(move: LevelmillMove) -> bool: return move.door >= 0)
	return map.level.doors[moves[index].door]


func new_object(kind: String) -> LevelmillObject:
	var cell := map.level.find_free_cell(map.level.exit + Vector2i(2, map.level.objects.size() % 2))
	var fields := {"id": map.level.objects.size(), "kind": kind, "cell": [cell.x, cell.y]}
	map.level.objects.append(LevelmillObject.new(fields.merged(LevelmillSync._Fields.BLANK)))
	return map.level.objects[-1]


func say(title: String, value: Variant = true) -> void:
	var path: String = given.folder.path_join(title)
	FileAccess.open(path + ".draft", FileAccess.WRITE).store_var(value)
	DirAccess.rename_absolute(path + ".draft", path)


func hear(title: String) -> Variant:
	var path: String = given.folder.path_join(title)
	await until(func() -> bool: return FileAccess.file_exists(path), title)
	return FileAccess.open(path, FileAccess.READ).get_var()


## Without a frame in between, so nothing arrives from the network.
func hear_now(title: String) -> void:
	say("host waits")
	var deadline := Time.get_ticks_msec() + 20000
	while not FileAccess.file_exists(given.folder.path_join(title)):
		assert(Time.get_ticks_msec() < deadline, title)
		OS.delay_msec(5)


func until(holds: Callable, what := "a change") -> void:
	print("Waiting for ", what)
	while not holds.call():
		assert(not FileAccess.file_exists(given.folder.path_join("failed")), "another peer failed")
		await get_tree().create_timer(0.02).timeout


func _on_taken(object: LevelmillObject) -> void:
	rewards += int(KEY_NAME in object.gives and not map.journey.is_restoring)
