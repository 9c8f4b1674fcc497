extends "case.gd"
## Opens a baked scene in a project that has no add-on.


func read_scene() -> Dictionary:
	var scene: Node = load(given.scene).instantiate()
	add_child(scene)
	await physics_frames(3)
	var layers := {}
	for layer: TileMapLayer in scene.find_children("*", "TileMapLayer"):
		var terrains := {}
		for cell in layer.get_used_cells():
			var query := PhysicsPointQueryParameters2D.new()
			query.position = layer.to_global(layer.map_to_local(cell)) + Vector2(0.31, 0.73)
			var solid := not get_world_2d().direct_space_state.intersect_point(query).is_empty()
			terrains["%d,%d" % [cell.x, cell.y]] = [layer.get_cell_tile_data(cell).terrain, solid]
		layers[layer.name] = {"cells": terrains, "tile_set": layer.tile_set.resource_path}
	var first: TileMapLayer = scene.get_node("Tiles/Ground")
	var start := first.local_to_map(scene.get_node("Start").position)
	var scripts := scene.find_children("*").filter(
		func(node: Node) -> bool: return node.get_script() != null
	)
	same(scripts.size(), 0, "scripts")
	return {"layers": layers, "start": [start.x, start.y]}


## For a TileSet of 16 pixels whose physics is on layer 3.
func walk_scene() -> Dictionary:
	var scene: Node = load(given.scene).instantiate()
	add_child(scene)
	var found := {"solid": [], "way": [], "needs": [], "gives": []}
	var ends: Array[Vector2] = [scene.get_node("Start").position, scene.get_node("Exit").position]
	var way := PackedVector2Array()
	while way.is_empty():
		await physics_frames(3)
		way = NavigationServer2D.map_get_path(get_world_2d().navigation_map, ends[0], ends[1], true)
	for index in way.size() - 1:
		for step in ceili(way[index].distance_to(way[index + 1])):
			var cell := Vector2i(way[index].move_toward(way[index + 1], step) / 16)
			found.way.append([cell.x, cell.y])
	var query := PhysicsPointQueryParameters2D.new()
	query.collision_mask = 4
	for y in range(-2, 128):
		for x in range(-2, 128):
			query.position = Vector2(x, y) * 16 + Vector2(8.31, 8.73)
			if get_world_2d().direct_space_state.intersect_point(query):
				found.solid.append([x, y])
	for thing: Marker2D in scene.get_node("Things").get_children():
		var cell: Vector2i = thing.get_meta("cells").position
		for fact: String in ["needs", "gives"]:
			if thing.has_meta(fact):
				found[fact].append([cell.x, cell.y] + Array(thing.get_meta(fact)))
	return found.merged({"markers": scene.get_node("Things").get_child_count()})


func read_rooms() -> Array:
	var scene: Node = load(given.scene).instantiate()
	add_child(scene)
	return scene.find_children("Room").map(
		func(room: Node) -> Dictionary:
			return {
				"has_own_lamp": room.lamp == room.get_node("Lamp"),
				"tiles": room.get_node("Tiles").get_used_cells().size(),
			}
	)
