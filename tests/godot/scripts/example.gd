extends "case.gd"
## Levels from a painted sample, in a game.


func make_recipes() -> Dictionary:
	var hashes := {}
	for recipe: String in given.recipes:
		var level := await Levelmill.generate("example", 1, given.recipes[recipe])
		hashes[recipe] = level.error.message if level.error else level.content_hash()
	return hashes


## For each cell: its tile on each layer, and whether a body is stopped there.
func show_without_a_skin() -> Dictionary:
	var level := await Levelmill.generate("example", 1, given.params)
	var map := LevelmillMap.new()
	add_child(map)
	await map.show_level(level)
	await physics_frames(2)
	var query := PhysicsPointQueryParameters2D.new()
	for y in level.size.y:
		for x in level.size.x:
			query.position = map.cell_to_world(Vector2i(x, y))
			var is_stopped := not (
				get_world_2d().direct_space_state.intersect_point(query).is_empty()
			)
			same(is_stopped, not level.is_walkable(Vector2i(x, y)), "collision at %d, %d" % [x, y])
	var drawn := []
	for layer: TileMapLayer in map.find_children("*", "TileMapLayer", true, false):
		if layer.get_used_cells():
			drawn.append(
				[layer.tile_set.resource_path, Marshalls.raw_to_base64(layer.tile_map_data)]
			)
	var sparks := get_tree().get_nodes_in_group("sparks").size()
	map.queue_free()
	return {"layers": drawn, "sparks": sparks}
