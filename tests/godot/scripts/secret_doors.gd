extends "map_case.gd"

const TEMPLE := "res://demos/rooms/temple.toml"

var _door: LevelmillDoor
var _before: Vector2i


func test_a_secret_door_is_wall_until_a_player_searches_there() -> void:
	var level := await _show({})
	var hash_before := level.content_hash()
	var node: LevelmillSecretDoorNode = map.get_node_of(_door)
	same(map.get_unmapped_names(), PackedStringArray(), "the skin draws all of a crypt")
	_check_hidden("walls")
	var beyond := map.cell_to_world(_door.cells[0] + _door.facing)
	check(not map.has_line_of_sight(map.cell_to_world(_before), beyond), "nothing shows through")
	check(not map.find_open_path(map.cell_to_world(_before), beyond), "nobody else knows of it")
	same(level.content_hash(), hash_before, "the level's own cells stay")
	var memory := LevelmillMemory.new()
	memory.track(level)
	var body := add_body(_before)
	await physics_frames(20)
	check(not node.is_open, "passing by finds nothing")
	await physics_frames(30)
	check(node.is_open and not _door.is_hidden(), "found")
	same(tile_at(_door.cells[0], "walls"), [], "the wall is gone")
	check(await walk(body, [beyond]), "the way is open")
	body.free()
	var again := await Levelmill.generate_from(level.ref)
	var restored := LevelmillMemory.new()
	restored.restore(memory.save())
	restored.track(again)
	await map.show_level(again)
	check(not is_solid(_door.cells[0]) and not tile_at(_door.cells[0], "walls"), "and stays open")


func test_a_games_skin_hides_it_without_a_look_of_its_own() -> void:
	map.skin = LevelmillSkin.new()
	map.skin.tile_set = LevelmillSkin.get_default().tile_set
	map.skin.looks["door"] = LevelmillSkin.get_default().looks["chest"]
	await _show({})
	claim("can't draw")
	_check_hidden("walls")


func test_a_painted_room_hides_it_with_its_own_tiles() -> void:
	var params := {"pieces": TEMPLE, "off_route": ["library"], "secrets.rooms": ["library"]}
	var level := await _show(params)
	var layers := level.art.map(func(each: RefCounted) -> String: return each.name)
	var tiles_at := func(cell: Vector2i) -> Array:
		return layers.map(func(layer: String) -> Array: return tile_at(cell, layer))
	var beside := _door.cells[0] + Vector2i(_door.facing.y, _door.facing.x).abs()
	same(tiles_at.call(_door.cells[0]), tiles_at.call(beside), "as the wall beside it")
	map.get_node_of(_door).open()
	check(tiles_at.call(_door.cells[0]) != tiles_at.call(beside), "until it is found")


func test_the_guide_leads_through_a_short_cut_unless_its_gate_is_open() -> void:
	var level := await show_new("crypt", 3, {"locks.treasure": 0})
	var moves := level.walkthrough
	var here := map.cell_to_world(moves[0].cell)
	level.journey.take(level.objects[moves[0].object])
	check(level.doors[map.find_goal(here).door].data.get("short_cut", false), "the short cut")
	level.journey.open(level.doors[moves[2].door])
	same(map.find_goal(here), moves[3], "the next key")


func _show(params: Dictionary) -> LevelmillLevel:
	var level := await show_new("crypt", 3, params)
	_door = level.doors.filter(func(door: LevelmillDoor) -> bool: return door.is_hidden())[0]
	_before = _door.cells[0] - _door.facing
	return level


## It has the very tiles that a wall in its place would have.
func _check_hidden(layer: String) -> void:
	var cell := _door.cells[0]
	var along := Vector2i(_door.facing.y, _door.facing.x).abs()
	var row: Array[Vector2i] = [cell - along, cell, cell + along]
	var drawn := row.map(tile_at.bind(layer))
	check(is_solid(cell) and drawn[1] != [], "solid, and drawn")
	map.set_cell(cell, layer, map.level.get_cell_name(cell + along, layer), true)
	same(row.map(tile_at.bind(layer)), drawn, "like any wall")
	map.set_cell(cell, layer, "", true)
