extends "heist_case.gd"
## A Heist profile that was saved in a shop, on the second day, after a house was robbed.

const Facts := preload("facts.gd")


func play_and_save() -> Dictionary:
	is_full_size = true
	await play()
	await game.end_day()
	await drop_in("home")
	await game.travel.leave_building()
	await drop_in("shop")
	var chest := find_container(false)
	game.career.backpack.items.append(chest.items.pop_back())
	find("safe").data.locked = false
	game.career.earn(4000)
	game.career.skills.train(game.data.skills[1])
	game.career.contracts.take(game.travel.board.tasks[0], 1)
	game.career.cargo.items.append(make_item("café"))
	game.career.heat.notoriety = 45.0
	HeistTrade.new(game.career).buy_vehicle(game.data.vehicles[1])
	game.pause_menu.open()
	same(game.saving.save(), "")
	return describe()


func open() -> Dictionary:
	is_full_size = true
	await open_heist()
	game.travel.arrived.connect(game.pause_menu.open, CONNECT_ONE_SHOT)
	await choose("Profile 1")
	await settle()
	return describe()


func describe() -> Dictionary:
	var career := game.career.save()
	career.backpack = Facts.of_items(game.career.backpack.items)
	career.cargo = Facts.of_items(game.career.cargo.items)
	career.contracts = game.career.contracts.taken.size()
	return {
		"career": Facts.plain(career),
		"place": Facts.plain([game.travel.get_place_name(), game.thief.position]),
		"shop": Facts.of_level(game.map.level),
		"town": Facts.of_level(game.travel.town),
	}
