extends "map_case.gd"
## Side-view levels in real physics. test_side_view.py draws them.

const EditedLevel := preload("res://addons/levelmill/runtime/baked/edited_level.gd")
const EditorMap := preload("res://addons/levelmill/editor/preview/editor_map.gd")
const LevelBuilder := preload("res://addons/levelmill/editor/bake/level_builder.gd")
const SIDE_SKIN := "res://addons/levelmill/runtime/default_skin/side_view/skin.tres"

var hurt: Array[Node2D] = []


func _ready() -> void:
	super()
	map.body_entered_hazard.connect(func(body: Node2D) -> void: hurt.append(body))


func test_collision_is_what_the_proof_assumed_with_the_levels_shapes_or_the_tiles() -> void:
	map.transform = Transform2D(0, Vector2(2, 2), 0, Vector2(300, -200))
	for collision: int in [LevelmillSkin.Collision.LEVEL, LevelmillSkin.Collision.TILES]:
		map.skin = LevelmillSkin.get_default().duplicate()
		map.skin.set("collision", collision)
		await show_drawn("course")
		same(map.get_unmapped_names(), PackedStringArray(), "names with no art")
		await check_course()


func test_a_tile_that_blocks_a_platform_gets_a_warning() -> void:
	map.skin = load(SIDE_SKIN).duplicate()
	map.skin.collision = LevelmillSkin.Collision.TILES
	map.skin.looks = map.skin.looks.duplicate()
	map.skin.looks["platform"] = terrain_look("wall.brick")
	await show_drawn("course")
	same(claim("A tile of 'platform' has a solid collision polygon"), 1, "warnings")


func test_a_changed_cell_changes_collision_and_moves() -> void:
	var level := await show_drawn("ledge")
	var ends := [map.cell_to_world(level.start), map.cell_to_world(level.exit)]
	check(map.find_moves(ends[0], ends[1]).is_empty(), "the ledge is too high")
	map.set_cell(Vector2i(5, 4), "walls", "platform", true)
	await physics_frames(4)
	check(await travel(add_jumper(level.start), level.exit), "a new platform leads up")


func test_an_enemy_walks_jumps_drops_climbs_and_bounces() -> void:
	await show_drawn("course")
	var jumper := add_jumper(map.level.start)
	var kinds := {}
	for cell: Vector2i in [Vector2i(3, 3), Vector2i(11, 7), Vector2i(28, 2), Vector2i(29, 8)]:
		var from: Vector2 = jumper.get_parent().global_position
		for move in map.find_moves(from, map.cell_to_world(cell)):
			kinds[move.kind] = true
		check(await travel(jumper, cell), "it gets to %s" % cell)
	check(kinds.has_all(["walk", "jump", "drop", "climb"]), "kinds of move: %s" % kinds)
	check(hurt.is_empty(), "it is unhurt")
	jumper.figures = {"jump_speed": 8.0, "spring_speed": 8.0}
	check(not await travel(jumper, Vector2i(11, 7)), "a weak jump gets over no wall")
	map.find_moves(Vector2.ZERO, Vector2.ZERO, {"jump_sped": 3})
	same(claim("'jump_sped'"), 1, "errors")


func test_a_jumper_keeps_after_its_target() -> void:
	await show_drawn("course")
	var hunter := add_jumper(Vector2i(14, 8))
	var prey := add_jumper(map.level.start)
	hunter.target = prey.get_parent()
	check(await travel(prey, Vector2i(3, 3)), "the prey climbs")
	await physics_frames(300)
	check(hunter.get_feet().distance_to(prey.get_feet()) < 0.5, "the hunter is with it")


func test_hazards_and_checkpoints_are_signalled_and_a_save_keeps_the_checkpoint() -> void:
	var level := await show_drawn("course")
	same([level.is_ladder(Vector2i(7, 5)), level.is_ladder(level.start)], [true, false], "ladder")
	same([level.is_spring(Vector2i(23, 8)), level.is_spring(level.start)], [true, false], "spring")
	var places := [Vector2i(15, 8), Vector2i(17, 10), Vector2i(14, 8)]
	same(places.map(level.is_deadly), [true, true, false], "deadly")
	var reached := []
	map.checkpoint_reached.connect(reached.append.unbind(1))
	var player := add_jumper(level.start, true)
	var body: CharacterBody2D = player.get_parent()
	await travel(player, Vector2i(14, 8))
	same([reached, hurt.size()], [[body], 0], "past the checkpoint")
	player.stick.x = 0.5
	await physics_frames(20)
	same(hurt.size(), 1, "one signal in the spikes")
	await physics_frames(90)
	same(hurt.size(), 2, "and one for the pit")
	player.stick.x = 0
	var path: String = given.folder.path_join("saved.sav")
	same(level.save_file(path), null, "saving")
	await map.show_level(LevelmillLevel.load_file(path))
	map.respawn(body)
	await physics_frames(5)
	check(player.get_feet().distance_to(Vector2(13.5, 9)) < 0.02, "back at the checkpoint")
	same(map.level.physics, level.physics, "figures")


func test_a_gate_stops_enemies_and_opens_for_the_key() -> void:
	var level := await show_drawn("gate")
	var ends := [map.cell_to_world(level.start), map.cell_to_world(level.exit)]
	check(not map.find_path(ends[0], ends[1]).is_empty(), "a path ignores locks")
	check(map.find_open_path(ends[0], ends[1]).is_empty(), "an open path does not")
	var player := add_jumper(level.start, true)
	var enemy := add_jumper(Vector2i(4, 2))
	enemy.stick.x = 1
	await physics_frames(30)
	check(enemy.get_feet().x < 4.6, "the gate blocks")
	var left := []
	map.journey.exit_reached.connect(left.append)
	player.stick.x = 1
	await physics_frames(120)
	same(left, [player.get_parent()], "who left")
	check(not map.find_moves(ends[0], ends[1]).is_empty(), "the way is open now")


func test_an_ability_is_picked_up_like_a_key() -> void:
	var level := await show_drawn("ledge")
	var player := add_jumper(level.start, true)
	var start := map.cell_to_world(level.start)
	same(map.find_goal(start), null, "a goal before the ability")
	await travel(player, Vector2i(4, 6))
	check(map.journey.has("double_jump"), "it is held")
	same(map.find_goal(start).cell, level.exit, "the goal after it")
	var from: Vector2 = player.get_parent().global_position
	var moves := map.find_moves(from, map.cell_to_world(level.exit), {"abilities": ["double_jump"]})
	player.follow(moves)
	check(await outcome_of(player) and player.get_feet().y < 2.1, "the player gets up")
	var enemy := add_jumper(Vector2i(4, 6))
	enemy.follow(moves)
	check(not await outcome_of(enemy), "an enemy does not")


func test_chasers_and_roamers_keep_to_where_a_body_can_go() -> void:
	await show_drawn("course")
	var walker := Node2D.new()
	var chaser := LevelmillChaser.new()
	walker.position = map.cell_to_local(map.level.start)
	walker.add_child(chaser)
	map.add_child(walker)
	chaser.speed = 12
	chaser.go_to(map.cell_to_world(Vector2i(22, 8)))
	await physics_frames(240)
	same(map.world_to_cell(walker.global_position), Vector2i(22, 8), "where the chaser is")
	chaser.free()
	var roamer := LevelmillRoamer.new()
	roamer.area = [Rect2i(0, 5, 7, 4)]
	roamer.speed = 8
	roamer.longest_rest = 0
	walker.position = map.cell_to_local(map.level.start)
	walker.add_child(roamer)
	var seen := {}
	for _frame in 120:
		await get_tree().physics_frame
		seen[map.world_to_cell(walker.global_position)] = true
	var is_on_floor := func(cell: Vector2i) -> bool: return cell.y == 8
	check(seen.size() > 2 and seen.keys().all(is_on_floor), "it roams the floor: %s" % seen)


func test_a_baked_level_collides_alike_and_follows_repainted_tiles() -> void:
	var drawing := EditorMap.new()
	var made := LevelmillLevel.load_file(given.folder.path_join("course.save"))
	add_child(drawing)
	drawing.draw_now(made, null)
	var scene := LevelBuilder.new(drawing).pack("Course")
	drawing.free()
	var baked: Node2D = scene.instantiate()
	same(EditedLevel.new(baked).level.content_hash(), made.content_hash(), "unedited")
	var tiles: TileMapLayer = baked.get_node("Tiles/Things")
	var ledge := Vector2i(3, 4)
	var coords := tiles.get_cell_atlas_coords(ledge)
	tiles.set_cell(Vector2i(13, 3), tiles.get_cell_source_id(ledge), coords)
	tiles.erase_cell(ledge)
	baked.get_node("Tiles/Walls").erase_cell(Vector2i(19, 7))
	add_child(baked)
	map = baked.get_node("LevelmillMap")
	map.body_entered_hazard.connect(func(body: Node2D) -> void: hurt.append(body))
	await map.level_ready
	await check_course()
	var places := [Vector2(13.5, 0), Vector2(3.5, 0), Vector2(19.45, 0)]
	same(await find_landings(places), [3.0, 9.0, 8.0], "landings on what was repainted")
	same(await Levelmill.request("prove", {"level": map.level.packed}).wait() is Dictionary, true)


## From the start to the exit, by the proof's route and by a search, and between other places.
func cross_levels() -> void:
	for file in DirAccess.get_files_at(given.folder):
		var level := await show_drawn(file.get_basename())
		var proved := add_jumper(level.start)
		var jumpers: Array[LevelmillJumper] = [proved, add_jumper(level.start)]
		var results := {}
		await physics_frames(3)
		proved.follow(level.route)
		jumpers[1].go_to(map.cell_to_world(level.exit))
		for index in range(0, level.route.size() - 4, 3):
			var from := Vector2i(level.route[index].end - Vector2(0, 0.5))
			if map.side_view.terrain.is_footing(from) and not level.is_ladder(from):
				jumpers.append(add_jumper(from))
				jumpers[-1].go_to(map.get_cell_transform() * level.route[index + 4].end)
		for jumper in jumpers:
			jumper.arrived.connect(func() -> void: results[jumper] = true)
			jumper.stuck.connect(func() -> void: results[jumper] = false)
		while results.size() < jumpers.size():
			await get_tree().physics_frame
		for jumper in jumpers:
			var is_there: bool = results[jumper] and jumper.get_parent() not in hurt
			check(is_there, "%s: jumper %d at %s" % [file, jumpers.find(jumper), jumper.get_feet()])
		for jumper: LevelmillJumper in jumpers.slice(0, 2):
			check(jumper.get_feet().distance_to(level.exit) < 2, file + ": at the exit")
		for jumper in jumpers:
			jumper.get_parent().free()


func play_example() -> void:
	var script := GDScript.new()
	script.source_code = given.script
	same(script.reload(), OK, "compiling")
	var player: CharacterBody2D = script.new()
	add_child(player)
	await player.map.level_ready
	var fog := LevelmillFog.new()
	fog.body = player
	player.map.add_child(fog)
	await physics_frames(10)
	var exit: Vector2 = player.map.cell_to_world(player.map.level.exit)
	same([fog.hides(player.position), fog.hides(exit)], [false, true], "fog")
	var start := player.position
	check(player.is_on_floor(), "it stands")
	for action: String in ["ui_right", "ui_accept"]:
		Input.action_press(action)
	await physics_frames(15)
	for action: String in ["ui_right", "ui_accept"]:
		Input.action_release(action)
	check(player.position.x > start.x + 10 and player.position.y < start.y - 30, "it jumps ahead")
	player.position.y = player.map.get_world_rect().end.y + 4
	await physics_frames(10)
	check(player.position.distance_to(start) < 1, "it is back at the start")


func check_course() -> void:
	var places := [Vector2(4.5, 0), Vector2(7.5, 0), Vector2(10.06, 0), Vector2(29.5, 5)]
	same(await find_landings(places), [4.0, 4.0, 8.5, 8.5], "platform, ladder, slope and shape")
	var jumper := add_jumper(Vector2i(5, 6))
	jumper.get_parent().velocity.y = -24 * map.get_cell_transform().get_scale().y
	await physics_frames(60)
	same(snappedf(jumper.get_feet().y, 0.1), 4.0, "up through the platform")
	jumper.stick.y = 1
	jumper.holds_jump = true
	await physics_frames(60)
	same(snappedf(jumper.get_feet().y, 0.1), 9.0, "and down again")
	jumper.get_parent().free()
	hurt.clear()
	check((await find_landings([Vector2(17.5, 5)]))[0] > 11, "the bottom is open")
	same(hurt.size(), 1, "signals for the fall")
	hurt.clear()


func find_landings(places: Array) -> Array:
	var jumpers := []
	for place: Vector2 in places:
		jumpers.append(add_jumper(Vector2i(place)))
		jumpers[-1].get_parent().global_position.x = (map.get_cell_transform() * place).x
	await physics_frames(70)
	var heights := []
	for jumper: LevelmillJumper in jumpers:
		heights.append(snappedf(jumper.get_feet().y, 0.1))
		jumper.get_parent().free()
	return heights


func show_drawn(level_name: String) -> LevelmillLevel:
	var level := LevelmillLevel.load_file(given.folder.path_join(level_name + ".save"))
	same(str(await map.show_level(level)), "<null>", "showing")
	return level


## Its origin is at its feet.
func add_jumper(cell: Vector2i, is_player := false) -> LevelmillJumper:
	var body := CharacterBody2D.new()
	var shape := CollisionShape2D.new()
	var size := Vector2(map.level.physics.width, map.level.physics.height) * 16
	shape.shape = RectangleShape2D.new()
	shape.shape.size = size
	shape.position.y = -size.y / 2
	body.collision_layer = 2
	body.add_to_group(LevelmillJourney.PLAYER_GROUP if is_player else LevelmillJourney.ENEMY_GROUP)
	body.add_child(shape)
	body.add_child(LevelmillJumper.new())
	map.add_child(body)
	map.side_view.stand(body, cell)
	return body.get_child(1)


func travel(jumper: LevelmillJumper, cell: Vector2i) -> bool:
	jumper.go_to(map.cell_to_world(cell))
	var has_arrived := await outcome_of(jumper)
	return has_arrived and jumper.get_feet().distance_to(Vector2(cell) + Vector2(0.5, 1)) < 0.6


func outcome_of(jumper: LevelmillJumper) -> bool:
	var ends := []
	jumper.arrived.connect(ends.append.bind(true), CONNECT_ONE_SHOT)
	jumper.stuck.connect(ends.append.bind(false), CONNECT_ONE_SHOT)
	while ends.is_empty():
		await get_tree().physics_frame
	for each: Dictionary in jumper.arrived.get_connections() + jumper.stuck.get_connections():
		each.signal.disconnect(each.callable)
	return ends[0]
