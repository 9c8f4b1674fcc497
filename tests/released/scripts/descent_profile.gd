extends "descent_case.gd"
## A Descent run that was saved in the middle of a floor.

const Facts := preload("facts.gd")


func play_and_save() -> Dictionary:
	await open_game()
	await start("New run", "moss")
	await travel_to(game.run.progress.get_choices().filter(DescentAhead.has_floor)[0])
	stage.get_enemies()[0].hurt(999, Vector2.ZERO)
	stage.get_enemies()[0].hurt(1, Vector2.ZERO)
	stage.journey.give("red_key")
	stage.loot.give_boon("sample")
	stage.hero.hurt(3, Vector2.ZERO)
	stage.hero.place_at(
		stage.cell_to_world(stage.level.find_free_cell(stage.level.start + Vector2i.ONE))
	)
	game.run.add_gold(17)
	game.save()
	return describe()


func open() -> Dictionary:
	await open_game()
	await choose("Continue")
	await settle()
	return describe()


func describe() -> Dictionary:
	var run := game.run
	var enemies := {}
	for enemy in stage.get_enemies():
		enemies[str(enemy.actor.id)] = enemy.health
	return {
		"hero": {"health": run.health, "gold": run.gold, "kills": run.kills},
		"cell": Facts.plain(stage.world_to_cell(stage.hero.global_position)),
		"boons": run.boons.map(func(boon: DescentBoon) -> String: return boon.title),
		"run": Facts.of_run(run.progress),
		"floor": Facts.of_level(stage.level),
		"enemies": enemies,
	}
