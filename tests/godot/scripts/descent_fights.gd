extends "descent_case.gd"

const RULES := DescentRun.RULES

## The first of six free cells in a row, in one room.
var _spot: Vector2i


func test_the_sword_the_dodge_and_enemies_keep_their_rules() -> void:
	await _open_floor("crypt")
	await _check_that_packs_sleep_in_fog_and_wake_together()
	_clear_the_floor()
	await _check_the_sword()
	await _check_a_lunge()
	await _check_bolts()
	await _check_traps()


func test_vents_gates_chests_and_pots_keep_their_rules() -> void:
	await _open_floor("crypt")
	var vents := _objects("vent")
	_clear_the_floor()
	await _check_gates_and_treasure()
	await _check_vents(vents)
	await _check_a_pot()


func _open_floor(kind: String) -> void:
	await open_game()
	await start("New run", "7")
	await jump_to(
		find_node(
			func(node: LevelmillRunNode) -> bool: return node.level and kind in node.level.recipe
		)
	)
	for room in stage.level.rooms:
		for cell in stage.level.get_room_cells(room):
			var row := range(6).map(func(x: int) -> Vector2i: return cell + Vector2i(x, 0))
			if row.all(_is_plain_floor.bind(room)):
				_spot = cell


func _is_plain_floor(cell: Vector2i, room: LevelmillRoom) -> bool:
	var level := stage.level
	var is_free := level.is_passable(cell) and level.get_objects_at(cell).is_empty()
	return is_free and level.get_room_at(cell) == room and cell != level.exit


func _objects(kind: String) -> Array[LevelmillObject]:
	return stage.level.objects.filter(
		func(each: LevelmillObject) -> bool: return each.kind.begins_with(kind)
	)


func _clear_the_floor() -> void:
	stage.get_enemies().map(func(enemy: Node) -> void: enemy.free())
	for object in _objects("vent") + _objects("trap"):
		stage.get_node_of(object).set_physics_process(false)


func _stand(cell: Vector2i, frames := 3) -> void:
	stage.hero.place_at(stage.cell_to_world(cell))
	await physics_frames(frames)


func _spawn(breed: String, cells_east: float, is_still := false) -> DescentEnemy:
	var enemy: DescentEnemy = stage.scenes["enemy"].instantiate()
	enemy.fit(stage, breed, breed)
	enemy.position = stage.cell_to_local(_spot) + Vector2.RIGHT * 16 * cells_east
	stage.strays.add_child(enemy)
	enemy.tactics.set_physics_process(not is_still)
	return enemy


func _until(enemy: DescentEnemy, state: DescentTactics.State) -> void:
	while enemy.tactics.state != state:
		await get_tree().physics_frame


func _check_that_packs_sleep_in_fog_and_wake_together() -> void:
	var enemies := stage.get_enemies()
	var packs := enemies.map(func(enemy: DescentEnemy) -> int: return enemy.notes.pack)
	var first := enemies[packs.find_custom(func(pack: int) -> bool: return packs.count(pack) > 1)]
	check(not (first.visible or first.tactics.is_awake), "hidden and asleep")
	check(not game.hud.minimap.is_revealed(stage.level.rooms[first.actor.room]), "off the minimap")
	first.tactics.wake()
	for enemy in enemies:
		same(enemy.tactics.is_awake, enemy.notes.pack == first.notes.pack, "its pack alone wakes")
	await _stand(first.actor.cell)
	check(first.visible, "shown")
	check(game.hud.minimap.is_revealed(stage.level.rooms[first.actor.room]), "on the minimap")


func _check_the_sword() -> void:
	await _stand(_spot + Vector2i.RIGHT * 2)
	var foes: Array = [3.2, 4.3, 0.5].map(
		func(x: float) -> Node: return _spawn("fire_golem", x, true)
	)
	var wounds := func(enemy: DescentEnemy) -> int: return enemy.most_health - enemy.health
	await press(key(KEY_J), 20)
	same(foes.map(wounds), [2, 0, 0], "one swing hits what is near, not what is far or behind")
	game.run.gain(load("res://demos/descent/data/boons/whetstone.tres"))
	await press(button(JOY_BUTTON_X), 40)
	same(wounds.call(foes[0]), 8, "held, it swings again, and a boon adds damage")
	foes[0].position.x += 12
	stage.set_cell(_spot + Vector2i.RIGHT * 3, "walls", "wall.stone", false)
	stage.hero.sword.swing(Vector2.RIGHT)
	same(wounds.call(foes[0]), 8, "not through a wall")
	stage.set_cell(_spot + Vector2i.RIGHT * 3, "walls", "", true)
	foes[0].is_elite = true
	foes[0].hurt(999, Vector2.RIGHT)
	await physics_frames(50)
	same([game.run.kills, game.run.gold, game.run.boons.size()], [1, 20, 2], "an elite's spoils")
	_clear_the_floor()


func _check_a_lunge() -> void:
	await _stand(_spot)
	var health := game.run.health
	var slime := _spawn("slime", 4)
	await _until(slime, DescentTactics.State.WINDING_UP)
	check(slime.position.distance_to(stage.hero.position) <= 32, "it came into range")
	slime.hurt(1, Vector2.RIGHT)
	same(slime.tactics.state, DescentTactics.State.RESTING, "a hit breaks its attack")
	await _until(slime, DescentTactics.State.WINDING_UP)
	slime.hurt(1, Vector2.RIGHT)
	same(slime.tactics.state, DescentTactics.State.WINDING_UP, "but not the next one")
	await _until(slime, DescentTactics.State.LUNGING)
	same(game.run.health, health, "no harm before the lunge")
	await _until(slime, DescentTactics.State.RESTING)
	same(game.run.health, health - 1, "a lunge hurts once")
	slime.free()
	await _stand(_spot, 60)
	await press(button(JOY_BUTTON_B))
	check(not stage.hero.hurt(1, Vector2.ZERO), "a dodge slips a blow")
	await physics_frames(12)
	await press(key(KEY_K))
	check(not stage.hero.is_dodging, "and needs a rest")
	var knight := _spawn("bone_knight", 3)
	await _stand(_spot)
	await _until(knight, DescentTactics.State.WINDING_UP)
	knight.hurt(1, Vector2.RIGHT)
	same(knight.tactics.state, DescentTactics.State.WINDING_UP, "an elite's attack goes on")
	knight.free()


func _check_bolts() -> void:
	for defence: String in ["none", "sword", "wall"]:
		await _stand(_spot, 50)
		var health := game.run.health
		var ghost := _spawn("ghost", 4)
		await _until(ghost, DescentTactics.State.WINDING_UP)
		await _until(ghost, DescentTactics.State.RESTING)
		ghost.free()
		stage.set_cell(_spot + Vector2i.RIGHT * 2, "walls", "wall.stone", defence != "wall")
		await physics_frames(20)
		if defence == "sword":
			stage.hero.sword.swing(Vector2.RIGHT)
		await physics_frames(30)
		same(health - game.run.health, int(defence == "none"), "a bolt against " + defence)


func _check_traps() -> void:
	var trap: LevelmillTrapNode = stage.get_node_of(
		(_objects("trap.spikes") + _objects("trap.darts"))[0]
	)
	var health := game.run.health
	trap.set_physics_process(true)
	await _stand(trap.object.cell)
	for _frame in 200:
		if game.run.health == health:
			await get_tree().physics_frame
	same(health - game.run.health, trap.damage, "a trap's damage")


func _check_gates_and_treasure() -> void:
	var level := stage.level
	for move: LevelmillMove in level.walkthrough.filter(
		func(each: LevelmillMove) -> bool: return each.door >= 0
	):
		await _stand(move.cell, 6)
		check(level.journey.is_locked(level.doors[move.door]), "shut with empty hands")
	check("This gate needs" in "".join(shown_text(game.hud)), "it says why")
	for move: LevelmillMove in level.walkthrough.filter(
		func(each: LevelmillMove) -> bool: return each.action != "exit"
	):
		await _stand(level.start)
		await _stand(move.cell, 6)
	check(not level.doors.any(level.journey.is_locked), "every gate has opened")
	check(("switch" in heard or "key" in heard) and "unlock" in heard, "by what it needs")
	var chest: LevelmillObject = _objects("chest").filter(_is_treasure)[0]
	await _stand(level.find_free_cell(chest.cell), 50)
	same([game.run.boons.size(), level.journey.is_taken(chest)], [1, true], "one boon, once")
	check(game.run.gold >= RULES.chest_gold, "and gold")


func _is_treasure(chest: LevelmillObject) -> bool:
	return chest.data.get("reward", false)


func _check_vents(vents: Array[LevelmillObject]) -> void:
	for place in 2:
		var vent: DescentVent = stage.get_node_of(vents[place])
		var seen := {}
		vent.set_physics_process(true)
		await _stand(stage.level.start, 150)
		same(stage.get_enemies().size(), 0, "nothing comes while the hero is away")
		await _stand(vents[place].cell + vents[place].facing)
		if place:
			await press(key(KEY_J), 60)
		for _frame in 1200 - 900 * place:
			await get_tree().physics_frame
			for enemy in stage.get_enemies():
				seen[enemy.get_instance_id()] = true
				enemy.free()
		same(
			seen.size(), 0 if place else RULES.vent_brood, "the brood of a whole and a smashed vent"
		)


func _check_a_pot() -> void:
	for pot in stage.level.objects:
		if pot.kind in RULES.pots and not (pot.gives or pot.removed):
			await _stand(stage.level.find_free_cell(pot.cell))
			stage.hero.sword.swing(stage.cell_to_world(pot.cell) - stage.hero.global_position)
			check(pot.removed and stage.level.is_passable(pot.cell), "a pot is smashed")
			return
