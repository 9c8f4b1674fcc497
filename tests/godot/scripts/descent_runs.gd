extends "descent_case.gd"


func test_a_scripted_player_wins_a_short_run() -> void:
	await open_game()
	check_text_fits(game, "start")
	await start("Short run", "5")
	same(await play_run(), "Victory")
	check_text_fits(game, "victory")
	check(game.run.kills > 10 and "fanfare" in heard, "it was a fight")
	check(not game.profiles.exists(Descent.SLOT), "the save is gone")


## Not named as a test, since it is too slow for every run.
func hold_the_attack_button_and_never_dodge() -> String:
	await open_game()
	game.profiles.erase(Descent.SLOT)
	await start("New run", OS.get_environment("RUN_SEED"))
	return await play_run(false)


func test_shops_and_events_trade_fairly() -> void:
	await open_game()
	await start("New run", "7")
	await jump_to(find_node(func(node: LevelmillRunNode) -> bool: return node.kind == "shop"))
	var run := game.run
	var first := game.stops.card.get_offers()[0]
	var title := first.text
	var price: int = first.get_node("Note").text.to_int()
	await choose(title)
	same(run.boons.size(), 0, "no gold, no sale")
	run.gold = 500
	run.health = 3
	game.stops.visit(run)
	await choose(title)
	await choose(title)
	same([run.boons.size(), run.boons[0].title, run.gold], [1, title, 500 - price], "sold once")
	var health := run.health
	await choose("Potion")
	same(run.health, health + 5, "the potion")
	var stock := shown_text(game.stops.card).count("sold")
	await _save_and_continue()
	same([stock, shown_text(game.stops.card).count("sold")], [2, 2], "still sold after loading")
	await press(button(JOY_BUTTON_B))
	await press(button(JOY_BUTTON_A))
	check(game.route.view.has_focus() and not game.stops.card.visible, "back on the route")
	await _check_events()


func test_a_run_is_saved_replayed_and_lost() -> void:
	await open_game()
	await start("New run", "moss")
	var choices := game.run.progress.get_choices().filter(DescentAhead.has_floor)
	while not choices.all(game.ahead.get_made):
		await get_tree().physics_frame
	var made_ahead := game.ahead.get_made(choices[0])
	await travel_to(choices[0])
	same(stage.level, made_ahead, "the floor that was made ahead")
	var fresh := _snapshot()
	stage.get_enemies()[0].hurt(999, Vector2.ZERO)
	stage.get_enemies()[0].hurt(1, Vector2.ZERO)
	stage.journey.give("red_key")
	stage.loot.give_boon("test")
	stage.hero.hurt(3, Vector2.ZERO)
	stage.hero.place_at(
		stage.cell_to_world(stage.level.find_free_cell(stage.level.start + Vector2i.ONE))
	)
	game.run.add_gold(17)
	var played := await _save_and_continue()
	check(played != fresh, "something was played")
	same(_snapshot(), played, "after loading")
	await _check_death_and_replay(choices[0].id, fresh)
	await _check_the_guardian()
	await _check_a_damaged_save()


func _snapshot() -> Array:
	var run := game.run
	var facts := [run.health, run.gold, run.kills, run.boons.duplicate(), run.progress.save()]
	if stage.is_level_ready:
		var enemies := {}
		for enemy in stage.get_enemies():
			enemies[enemy.actor.id] = [enemy.health, run.draw_boons(str(enemy.actor.id), 1)]
		facts.append_array([stage.level.content_hash(), stage.journey.get_held(), enemies])
		facts.append(stage.world_to_cell(stage.hero.global_position))
	return facts


## Returns how things stood when it saved.
func _save_and_continue() -> Array:
	await press(button(JOY_BUTTON_START))
	await choose("Save")
	check("Saved" in shown_text(game.pause_menu), "it says so")
	check_text_fits(game, "paused")
	var before := _snapshot()
	get_tree().paused = false
	await open_game()
	await choose("Continue")
	await settle()
	return before


func _check_events() -> void:
	var event := find_node(func(node: LevelmillRunNode) -> bool: return node.kind == "event")
	await jump_to(event)
	var run := game.run
	event = run.progress.current
	run.progress.map.texts[event.name] = "[b]Inn[/b]"
	# Each is the event's gold and health, and the hero's afterwards.
	for trade: Array in [[-11, 2, 10, 4], [9, -4, 10, 4], [9, -3, 19, 1], [-10, 2, 0, 6]]:
		run.gold = 10
		run.health = 4
		event.gold = trade[0]
		event.health = trade[1]
		game.stops.visit(run)
		await physics_frames(2)
		check("[b]Inn[/b]" in shown_text(game.stops.card), "a table's name is plain text")
		check_text_fits(game, "event")
		await choose("Accept")
		same([run.gold, run.health], trade.slice(2), str(trade))
		game.route.set_open(false)
	same(game.find_children("*", "RichTextLabel", true, false).size(), 0, "nothing reads BBCode")


func _check_death_and_replay(node_id: int, fresh: Array) -> void:
	stage.hero.hurt(99, Vector2.ZERO)
	await physics_frames(70)
	check("You have fallen" in shown_text(game) and not stage.hero.is_in_control, "dead")
	check(not game.profiles.exists(Descent.SLOT), "death is final")
	check_text_fits(game, "death")
	await choose("Play this seed again")
	await settle()
	await travel_to(game.run.progress.map.nodes[node_id])
	same(_snapshot(), fresh, "replayed")
	var reward := game.run.progress.current.reward
	if stage.get_guardian():
		stage.get_guardian().hurt(999, Vector2.ZERO)
	stage.hero.place_at(stage.cell_to_world(stage.level.exit))
	await physics_frames(4)
	await settle()
	same([game.route.visible, game.run.gold >= reward], [true, true], "the portal pays")


func _check_the_guardian() -> void:
	await jump_to(game.run.progress.map.nodes[-1])
	var guardian := stage.get_guardian()
	same(guardian.most_health, roundi(guardian.breed.health * 1.5 * 1.8), "tougher by act")
	for is_slain: bool in [false, true]:
		stage.hero.place_at(stage.cell_to_world(stage.level.exit))
		await physics_frames(4)
		same(game.is_playing, not is_slain, "the portal is sealed while it lives")
		stage.hero.place_at(stage.cell_to_world(stage.level.start))
		if not is_slain:
			guardian.hurt(999, Vector2.ZERO)
		await physics_frames(4)


func _check_a_damaged_save() -> void:
	var file := FileAccess.open(game.profiles.get_path(Descent.SLOT), FileAccess.WRITE)
	file.store_string("not a save")
	file.close()
	await open_game()
	check("can't be read" in "".join(shown_text(game)), "a damaged save is explained")
	check_text_fits(game, "damaged save")
	game.profiles.write(Descent.SLOT, {"format": 0})
	await open_game()
	check("another version" in "".join(shown_text(game)), "and so is one of another version")
	game.begin("descent/no_such_run", "1")
	await settle()
	await choose("Continue")
	check(game.start_menu.visible, "an error leads back to the menu")
	await choose("Title screen")
	same(get_tree().current_scene.scene_file_path, DemoScenes.TITLE, "past the seed, to the title")
	await get_tree().current_scene.backdrop.shown
