extends "gallery_case.gd"
## The gallery in first person.

var eyes: GalleryFirstPerson:
	get:
		return gallery.first_person


func switch() -> void:
	await press(key(KEY_V))
	await settle()


func choose(recipe: String, params := {}) -> void:
	gallery.choice.params_by_recipe[recipe] = params
	gallery.choice.choose_recipe(recipe)
	await settle()


func walker_cell() -> Vector2i:
	return eyes.map.world_to_cell(eyes.walker.global_position)


## Turns with the mouse.
func face(way: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.screen_relative.x = eyes.walker.get_heading().angle_to(way) / eyes.walker.mouse_speed
	Input.parse_input_event(motion)
	await physics_frames(2)


func put(cell: Vector2i, way: Vector2i) -> void:
	var storey: int = eyes.map.storeys.find_key(gallery.map.level)
	eyes.walker.position = eyes.map.cell_to_world(cell, storey)
	await face(way)
	await physics_frames(3)


func walk_onto(cell: Vector2i) -> void:
	for side in LevelmillLevel.SIDES:
		if gallery.map.level.is_passable(cell - side):
			await put(cell - side, side)
			await press(key(KEY_W), 16)
			return


func picture(title: String) -> void:
	if given.has("pictures"):
		await physics_frames(25)
		await screenshot(given.pictures.path_join(title + ".png"))


func test_a_switch_keeps_the_place_and_what_was_opened() -> void:
	await open_gallery()
	var level := gallery.map.level
	var inner := level.doors.filter(func(door: LevelmillDoor) -> bool: return -1 not in door.rooms)
	var first: LevelmillDoor = inner[0]
	var second: LevelmillDoor = inner[1]
	await stand_at(first.cells[0] - first.facing)
	await press(key_towards(first.facing), 1)
	await press(key(KEY_E))
	check("First person" in shown_text(gallery.hud) and "V" in shown_text(gallery.hud), "the key")
	await picture("flat")
	await switch()
	check(get_viewport().get_camera_3d() == eyes.walker.eyes and not gallery.map.visible, "in 3D")
	same([eyes.map.level, walker_cell()], [level, first.cells[0] - first.facing])
	check(eyes.map.get_node_of(first).is_open, "the door is still open")
	await picture("open_door")
	await press(key(KEY_W), 32)
	same(walker_cell(), first.cells[0] + first.facing, "straight on through it")

	await put(second.cells[0] - second.facing, second.facing)
	await press(key(KEY_W), 32)
	check(walker_cell() != second.cells[0] + second.facing, "a shut door blocks")
	check("Open" in shown_text(gallery), "the prompt")
	check_text_fits(gallery.hud)
	await put(second.cells[0] - second.facing, second.facing)
	await picture("shut_door")
	await press(key(KEY_E))
	await press(key(KEY_W), 32)
	await switch()
	check(gallery.map.visible and not get_viewport().get_camera_3d(), "in 2D")
	same(player_cell(), second.cells[0] + second.facing, "where the walk ended")
	check(gallery.map.get_node_of(second).is_open, "this door is still open too")
	await press(key_towards(-second.facing), 22)
	same(player_cell(), second.cells[0] - second.facing, "the keys walk in 2D again")


func test_arrows_and_the_right_stick_turn() -> void:
	await open_gallery()
	await switch()
	await put(open_floor(), Vector2i.UP)
	var before := eyes.walker.position
	await press(key(KEY_RIGHT), 10)
	check(eyes.walker.get_heading().x > 0.2, "to the right")
	check(eyes.walker.position.distance_to(before) < 0.05, "on the spot")
	await tilt(JOY_AXIS_RIGHT_X, -1.0, 20)
	check(eyes.walker.get_heading().x < -0.2, "to the left")
	await press(key(KEY_ESCAPE))
	check(gallery.map.visible and not eyes.walker.is_in_control, "the menu shows the whole level")


func test_stairs_are_walked_and_the_storey_is_kept() -> void:
	await open_gallery()
	await choose("townhouse", {"storeys": 2})
	await switch()
	var flight := gallery.map.level.objects[gallery.map.level.objects.find_custom(
		func(each: LevelmillObject) -> bool: return each.kind == "stairs.up.flight"
	)]
	var landing := LevelmillRecord.point_from(flight.data.landing)
	await put(landing, -flight.facing)
	await picture("stairs")
	await press(key(KEY_W), 130)
	await physics_frames(20)
	same(eyes.map.world_to_storey(eyes.walker.position), 1, "upstairs")
	var cell := walker_cell()
	while not gallery.map.is_level_ready:
		await physics_frames(1)
	await switch()
	same(gallery.map.level.data.storey, 1, "upstairs in 2D")
	check(player_cell().distance_to(cell) < 1.5, "in the same place")
	gallery.map.journey.give("token")
	await stand_at(LevelmillRecord.point_from(flight.data.arrival))
	await press(key_towards(flight.facing), 14)
	while gallery.fade.is_travelling:
		await physics_frames(1)
	await switch()
	same(
		[eyes.map.world_to_storey(eyes.walker.position), walker_cell()], [0, landing], "down again"
	)
	check(
		eyes.map.storeys[1].journey.has("token") and eyes.map.journey.has("token"), "what is held"
	)


func test_a_key_that_is_taken_in_3d_opens_its_lock() -> void:
	await open_gallery("station")
	var level := gallery.map.level
	await switch()
	await picture("station")
	var key_object := level.objects[level.objects.find_custom(
		func(each: LevelmillObject) -> bool:
			return each.gives and not each.blocks and each.mount != "wall"
	)]
	await walk_onto(key_object.cell)
	check(level.journey.has(key_object.gives[0]) and not eyes.map.get_node_of(key_object), "taken")
	var door := level.doors[level.doors.find_custom(
		func(each: LevelmillDoor) -> bool: return each.lock >= 0 and level.journey.can_open(each)
	)]
	await put(door.cells[0] - door.facing, door.facing)
	await picture("lock")
	await press(key(KEY_E))
	await press(key(KEY_W), 50)
	check(Vector2(walker_cell() - door.cells[0]).dot(door.facing) > 0, "through the locked door")
	await switch()
	check(not level.journey.is_locked(door) and gallery.map.get_node_of(door).is_open, "in 2D too")


func test_chests_cupboards_and_the_exit_work_in_3d() -> void:
	await open_gallery("smugglers_cave")
	await switch()
	var chest := gallery.map.level.objects[0]
	await walk_onto(chest.cell)
	check(not eyes.map.get_node_of(chest) and "1 / 12" in shown_text(gallery.hud), "a chest")
	await picture("cave")
	await walk_onto(gallery.map.level.exit)
	await settle()
	same([eyes.map.level.seed, walker_cell()], ["8", gallery.map.level.start], "the next seed")

	await choose("townhouse")
	var level := gallery.map.level
	var cupboard := level.objects[level.objects.find_custom(
		func(each: LevelmillObject) -> bool:
			return each.items and not each.data.get("locked", false)
	)]
	var items := cupboard.items.duplicate()
	await put(cupboard.get_front().position, -cupboard.facing)
	await press(key(KEY_E))
	await picture("cupboard")
	await press(key(KEY_E))
	same(gallery.searching.backpack, items, "a cupboard is emptied")


func test_stairs_to_another_floor_lead_there_in_3d() -> void:
	await open_gallery()
	await choose("depths", {"floor": 2, "stairs": true})
	await switch()
	var level := gallery.map.level
	var stairs := level.objects[level.objects.find_custom(
		func(each: LevelmillObject) -> bool: return each.kind == "stairs.up"
	)]
	await walk_onto(stairs.cell)
	await settle()
	same([eyes.map.level.params.floor, eyes.map.level], [1, gallery.map.level])
	same(walker_cell(), LevelmillRecord.point_from(stairs.data.arrival))


func test_a_side_view_says_that_it_has_no_first_person() -> void:
	await open_gallery()
	await switch()
	await choose("platformer")
	for attempt in 2:
		check(gallery.map.visible and not eyes.is_on, "in 2D")
		var toast: Control = gallery.hud.get_node("%Toast")
		check(toast.text == Gallery.ONLY_2D and toast.modulate.a > 0, "it says so")
		toast.clear()
		await switch()


func look_at_a_town() -> void:
	await open_gallery("city")
	await switch()
	await picture("town")
	var door := gallery.map.level.doors[gallery.map.level.buildings[0].door]
	await put(door.cells[0] + door.facing, -door.facing)
	await press(key(KEY_E))
	await press(key(KEY_W), 20)
	await settle()
	check(gallery.town.building and eyes.map.level == gallery.map.level, "inside")
	await picture("inside")
