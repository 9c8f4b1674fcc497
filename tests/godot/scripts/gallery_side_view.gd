extends "gallery_case.gd"

const Pilot := preload("res://addons/levelmill/runtime/side_view/pilot.gd")
const ACTIONS: Array[String] = ["walk_left", "walk_right", "walk_up", "walk_down", "jump", "dodge"]


func test_the_platformer_is_played_from_start_to_exit_by_input_actions() -> void:
	await open_gallery("platformer")
	var level := gallery.map.level
	var rules := gallery.get_node("Platforming")
	var enemy := gallery.map.get_node_of(level.actors[0])
	var began := enemy.position
	await physics_frames(40)
	check(absf(enemy.position.x - began.x) > 4, "an enemy patrols")
	for actor in level.actors:
		gallery.map.remove_actor(actor)
	var pilot := Pilot.new(level.route)
	var jumper := gallery.player.jumper
	while not (pilot.is_done() or gallery.is_loading):
		pilot.advance(jumper.motion, jumper.get_feet(), 1.0 / 60)
		var stick := pilot.stick
		hold([-stick.x, stick.x, -stick.y, stick.y, pilot.holds_jump, pilot.holds_dash])
		await get_tree().physics_frame
	hold([0, 0, 0, 0, 0, 0])
	check(level.journey.has("double_jump"), "the ability was found")
	same(rules.deaths, 0, "deaths")
	await settle()
	same(gallery.map.level.seed, "8", "the exit leads on, from %s" % jumper.get_feet())


func test_death_leads_back_to_the_checkpoint_and_the_next_level_may_be_top_down() -> void:
	await open_gallery("platformer")
	var level := gallery.map.level
	var index := level.objects.find_custom(
		func(each: LevelmillObject) -> bool: return each.kind == "checkpoint"
	)
	await stand_at(level.objects[index].cell)
	await stand_at(Vector2i(3, level.size.y - 1), Vector2(0, 8))
	same(player_cell(), level.objects[index].cell, "where the player is")
	await press(key(KEY_SPACE), 8)
	check(player_cell().y < level.objects[index].cell.y, "space jumps")
	gallery.choice.choose_recipe("maze")
	await settle()
	await physics_frames(20)
	same(player_cell(), gallery.map.level.start, "nothing falls in a maze")


func hold(strengths: Array) -> void:
	for index in ACTIONS.size():
		if float(strengths[index]) > 0:
			Input.action_press(ACTIONS[index], strengths[index])
		else:
			Input.action_release(ACTIONS[index])
