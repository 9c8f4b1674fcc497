extends "case.gd"
## 3D prefab rooms on a 3D map, judged by physics.

const GOOD := {"pieces": "res://rooms_3d/good.toml"}

var map: LevelmillMap3D


func test_a_body_can_go_just_where_the_level_says_in_each_layout() -> void:
	var asked := {"dungeon": {"rooms": 7}, "citadel": {"width": 36, "height": 30}}
	var rooms := [{"name": "a"}, {"name": "b"}, {"name": "c"}]
	asked.graph = {"plan_data": {"rooms": rooms, "links": [["a", "b"], ["b", "c"]]}}
	for recipe: String in asked:
		var level := await _show(recipe, GOOD.merged(asked[recipe]))
		var reached := _flood(level)
		var strays := reached.keys().filter(
			func(cell: Vector2i) -> bool: return not _is_indoors(cell)
		)
		same(strays, [], "ways out of a " + recipe)
		for room in level.rooms:
			same(
				level.get_room_cells(room).filter(
					func(cell: Vector2i) -> bool: return cell not in reached
				),
				[]
			)
		for cell: Vector2i in reached.keys().filter(level.is_walkable):
			var point := map.cell_to_world(cell)
			var floor_hit := _cast(point + Vector3.UP, point + Vector3.DOWN)
			check(floor_hit and absf(floor_hit.position.y) < 0.02, "the floor at %s" % cell)
		same(
			map.find_children("*", "MultiMeshInstance3D", true, false), [], "nothing of the skin's"
		)
		var ends := [map.cell_to_world(level.start), map.cell_to_world(level.exit)]
		var path := NavigationServer3D.map_get_path(
			map.get_world_3d().navigation_map, ends[0], ends[1], true
		)
		check(path[-1].distance_to(ends[1]) < 0.6, "an agent reaches the exit")


func test_each_room_comes_with_its_script_and_a_plug_only_where_it_is_needed() -> void:
	var level := await _show("dungeon", GOOD.merged({"rooms": 16}))
	var plugged := {}
	for placement in level.placements:
		var room := map.get_node_of(placement)
		check(room.get("is_ready"), "its script has run")
		if room.has_node("Way/Plug"):
			var inside: Vector3 = room.to_global(Vector3(3.5, 1, 0.5))
			var is_used := level.get_door_at(map.world_to_cell(inside)) != null
			plugged[not is_used] = true
			same(room.get_node("Way/Plug").visible, not is_used)
	same(plugged.size(), 2, "some of each")


func test_a_secret_door_is_wall_until_it_is_found() -> void:
	var params := {"pieces": "res://rooms_3d/hidden.toml", "rooms": 12}
	var level := await Levelmill.generate("res://rooms_3d/secrets.toml", 1, params)
	await _show_level(level)
	var hidden := level.doors.filter(func(each: LevelmillDoor) -> bool: return each.is_hidden())
	var seals := map.find_children("Seal*", "", true, false).size()
	map.get_node_of(hidden[0]).call("open")
	await map.paths_updated
	await get_tree().process_frame
	same(map.find_children("Seal*", "", true, false).size(), seals - 2)


func _show(recipe: String, params: Dictionary) -> LevelmillLevel:
	var level := await Levelmill.generate(recipe, 1, params)
	await _show_level(level)
	return level


func _show_level(level: LevelmillLevel) -> void:
	if not is_instance_valid(map):
		map = LevelmillMap3D.new()
		add_child(map)
	same(level.error.message if level.error else "", "")
	same(await map.show_level(level), null)


## Steps from cell to cell wherever a ray at waist height meets nothing.
func _flood(level: LevelmillLevel) -> Dictionary:
	var reached := {level.start: true}
	var queue: Array[Vector2i] = [level.start]
	for cell in queue:
		for side in LevelmillLevel.SIDES if _is_indoors(cell) else []:
			var ends := [cell, cell + side].map(map.cell_to_world)
			if cell + side not in reached and not _cast(ends[0] + Vector3.UP, ends[1] + Vector3.UP):
				reached[cell + side] = true
				queue.append(cell + side)
	return reached


## The cells along a thin wall are solid in the level, though a body may reach into them.
func _is_indoors(cell: Vector2i) -> bool:
	return map.level.placements.any(
		func(placement: LevelmillPlacement) -> bool: return placement.rect.has_point(cell)
	)


func _cast(from: Vector3, to: Vector3) -> Dictionary:
	var ray := PhysicsRayQueryParameters3D.create(from, to)
	return map.get_world_3d().direct_space_state.intersect_ray(ray)
