class_name HeistTravel
extends Node
## Knows where the thief is, and takes them between the guild, the maze, the town and its houses.

## The last level is about to go.
signal departed
## The level is ready, and the thief stands in it.
signal arrived
signal failed(error: LevelmillError)

const GUILD_PATH := HeistData.FOLDER + "guild.level"
## How far inside the town's edge the thief arrives, in cells.
const RUN_UP := 3

@export var game: Heist

## "guild", "maze", "town", or the kind of the building that the thief is in.
var place := ""
## Null unless the thief is in one.
var building: LevelmillBuilding
## Today's.
var town: LevelmillLevel
var board: LevelmillTaskBoard
var is_under_way := true
## Takes up the journey that failed.
var retry: Callable

var _guild := LevelmillLevel.load_file(GUILD_PATH)
var _memory := LevelmillMemory.new()


static func find_area(level: LevelmillLevel, area_name: String) -> Rect2i:
	var is_it := func(area: LevelmillArea) -> bool: return area.name == area_name
	return level.areas[level.areas.find_custom(is_it)].rect


func is_out() -> bool:
	return place not in ["guild", "maze"]


func get_place_name() -> String:
	var names := {"guild": "The Magpies' Guild", "maze": "The maze", "town": "Town"}
	return building.data.address if building else names.get(place, "")


## Shows the guild, with nobody to play.
func show_backdrop() -> void:
	await game.fade.travel(game.map, _guild, game.thief)
	game.camera.bounds = game.map.get_world_rect()
	game.camera.jump()


func begin() -> void:
	_memory.clear()
	if await _try(_make_the_day, begin):
		await go_to_guild()


## To one of its areas, or else to its hall.
func go_to_guild(area := "") -> void:
	await _go("guild", find_area(_guild, area).position if area else null)


## Ends the day.
func go_home() -> void:
	game.career.sleep()
	await begin()


func go_to_maze() -> void:
	await _go("maze", null)


func go_to_town() -> void:
	game.thief.facing = Vector2.RIGHT
	await _go("town", Vector2i(RUN_UP, find_area(town, "main_street").get_center().y))


func enter(entered: LevelmillBuilding) -> void:
	game.career.count("houses_visited")
	await _go(entered.kind, null, entered.id)


## A house that was left is closed.
func leave_building() -> void:
	var door := town.doors[building.door]
	building.data.closed = true
	await _go("town", door.cells[0] + door.facing)


func save() -> Dictionary:
	return {
		"place": place,
		"building": building.id if building else -1,
		"memory": _memory.save(),
	}


## If the day's town is another, as after a change to its numbers, a night passes instead.
func restore(saved: Dictionary, cell: Vector2i) -> void:
	_memory.restore(saved.memory)
	if not await _try(_make_the_day, restore.bind(saved, cell)):
		return
	var is_todays := town.fit.state in [LevelmillFit.SAME, LevelmillFit.CHANGED]
	var behind := town.buildings.slice(maxi(saved.building, 0), saved.building + 1)
	if is_todays and (saved.building < 0 or (behind and behind[0].kind == saved.place)):
		await _go(saved.place, cell, saved.building)
	else:
		await go_home()


func _go(to: String, cell: Variant, building_id := -1) -> void:
	place = to
	building = town.buildings[building_id] if building_id >= 0 else null
	if await _try(_show.bind(cell), _go.bind(to, cell, building_id)):
		is_under_way = false
		arrived.emit()


## Whether [param attempt] gave no error.
func _try(attempt: Callable, again: Callable) -> bool:
	is_under_way = true
	departed.emit()
	var error: LevelmillError = await attempt.call()
	if error:
		retry = again
		failed.emit(error)
	return error == null


func _make_the_day() -> LevelmillError:
	await game.fade.cover("Day %d" % game.career.day)
	var seed := game.career.get_day_seed()
	var params := game.data.numbers.town.merged({"police": game.career.officers}, true)
	town = await Levelmill.generate("city", seed, params)
	board = await Levelmill.generate_tasks(town, seed, game.data.numbers.board)
	return board.error if board.error else _memory.track(town)


func _show(cell: Variant) -> LevelmillError:
	await game.fade.cover(get_place_name())
	var level := await _make_level()
	return level.error if level.error else await game.fade.travel(game.map, level, game.thief, cell)


func _make_level() -> LevelmillLevel:
	match place:
		"guild":
			return _guild
		"maze":
			var seed := game.career.get_day_seed()
			var maze := await Levelmill.generate("maze", seed, game.data.numbers.maze)
			maze.exit = LevelmillLevel.NO_EXIT  # the purse leads out, so stairs would lead nowhere
			return maze
		"town":
			return town
	var inside := await Levelmill.generate_from(building.interior)
	inside.error = _memory.track(inside)
	return inside
