class_name HeistSaving
extends Node
## Begins, saves and loads the game of one profile.

const Profiles := preload("../pages/profiles.gd")
const FORMAT := 1

@export var game: Heist

var profiles := DemoProfiles.new("heist")
## 0 until one is chosen.
var slot := 0
## The seed of the next new game. With none, it is random.
var next_seed := ""


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST and not game.travel.is_under_way:
		save()


func offer_profiles() -> void:
	game.menu.open(Profiles.new(game))


func begin(new_slot: int) -> void:
	slot = new_slot
	game.take_up(HeistCareer.new(game.data, next_seed if next_seed else str(randi() % 1000000)))
	game.travel.arrived.connect(save, CONNECT_ONE_SHOT)
	game.travel.begin()


## Returns why not, or "".
func save() -> String:
	if game.watch.is_chased():
		return "You can't save while you are chased."
	var saved := {
		"format": FORMAT,
		"career": game.career.save(),
		"travel": game.travel.save(),
		"people": game.watch.save(),
		"cell": game.thief.cell,
		"thief": [game.thief.position, game.thief.facing, game.thief.is_riding],
		"vehicle": [game.vehicle.position, game.vehicle.facing],
	}
	var error := profiles.write(slot, saved)
	return error.message if error else ""


## Why a profile can't be loaded, or "".
func get_refusal(file: LevelmillSave) -> String:
	if file.error:
		return file.error.message
	var is_ours: bool = file.data is Dictionary and is_same(file.data.get("format"), FORMAT)
	return "" if is_ours else "This save is from another version of Heist."


func resume(saved_slot: int, saved: Dictionary) -> void:
	slot = saved_slot
	game.take_up(HeistCareer.new(game.data, ""))
	game.career.restore(saved.career)
	game.travel.arrived.connect(_put_back.bind(saved), CONNECT_ONE_SHOT)
	game.travel.restore(saved.travel, saved.cell)


func _put_back(saved: Dictionary) -> void:
	# In a level that an update has changed, these points may be in walls.
	var has_changed := game.map.level.fit.state not in [LevelmillFit.NEW, LevelmillFit.SAME]
	if has_changed or game.career.day != saved.career.own.day:
		return
	game.thief.place_at(game.map.to_global(saved.thief[0]))
	game.thief.facing = saved.thief[1]
	game.thief.is_riding = saved.thief[2]
	game.vehicle.position = saved.vehicle[0]
	game.vehicle.facing = saved.vehicle[1]
	game.watch.restore(saved.people)


func _on_save_wanted() -> void:
	var refusal := save()
	game.pause_menu.say(refusal if refusal else "Saved to profile %d." % slot)
