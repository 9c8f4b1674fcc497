extends "map_case.gd"
## Levels that are built, and asked for, within one call.


## Calls a function at one moment of its life.
class _Caller:
	extends Node2D
	var moment: int
	var act: Callable

	func _notification(what: int) -> void:
		if what == moment:
			act.call()


func test_a_level_built_outside_the_tree_equals_one_that_was_loaded() -> void:
	for recipe: String in ["house", "depths", "cave"]:
		await show_new(recipe, 3)
		var other := LevelmillMap.new()
		same(other.show_level_now(await Levelmill.generate(recipe, 3)), null, recipe)
		var built := _contents_of(other)
		var loaded := _contents_of(map)
		for key: String in loaded:
			check(built.get(key) == loaded[key], "%s: %s" % [recipe, key])
		same(built.size(), loaded.size(), "nodes")
		check(not other.is_level_ready, "not ready outside the tree")
		map.queue_free()
		map = other
		await physics_frames(3)
		add_child(map)
		await map.level_ready
		if recipe == "cave":
			check_every_cell()


func test_a_level_is_built_at_any_moment_of_a_scenes_life() -> void:
	var level := await Levelmill.generate("maze", 1)
	for moment: int in [NOTIFICATION_ENTER_TREE, NOTIFICATION_READY]:
		for place: String in ["above", "before", "after", "below"]:
			map.queue_free()
			map = LevelmillMap.new()
			var scene := Node2D.new()
			var caller := _Caller.new()
			caller.moment = moment
			caller.act = func() -> void:
				same(map.show_level_now(level), null, place)
				check(
					map.astar != null and map.get_tile_layer(level.start, "ground") != null, place
				)
			(caller if place == "above" else scene).add_child(map)
			(map if place == "below" else scene).add_child(caller)
			scene.move_child(caller if place == "before" else scene.get_child(0), 0)
			add_child(scene)
			check(map.get_node("Level").is_inside_tree(), "shown by the scene's ready: " + place)
			await map.level_ready
			check(is_on_mesh(level.start) and is_solid(Vector2i.ZERO), place)


func test_a_level_is_replaced_while_the_tree_is_paused() -> void:
	await show_new("house", 1)
	var old := map.get_node_of(map.level.doors[0])
	var level := await Levelmill.generate("maze", 2)
	get_tree().paused = true
	same(map.show_level_now(level), null)
	check(not old.is_inside_tree(), "the old nodes have left")
	await map.level_ready
	check_every_cell()
	get_tree().paused = false


func test_a_failure_is_returned_and_logged() -> void:
	var failed := await Levelmill.generate("no such recipe")
	same(map.show_level_now(failed), failed.error)
	same(map.show_level_now(null).code, "parameter")
	map.skin = LevelmillSkin.new()
	same(map.show_level_now(await Levelmill.generate("maze", 1)).code, "skin")
	same(map.level, null)
	same(claim("can't show the level"), 3)


func test_points_outside_the_tree_follow_a_moved_parent() -> void:
	var parent := Node2D.new()
	map.reparent(parent)
	var before := map.cell_to_world(Vector2i(2, 3))
	parent.position = Vector2(50, 0)
	same(map.cell_to_world(Vector2i(2, 3)), before + parent.position)
	parent.free()


func test_paths_end_before_a_one_sided_object_and_go_around_stairs() -> void:
	var params := {"floor": 2, "stairs": true, "props": {"chest": {"used_from": "south"}}}
	same(map.show_level_now(Levelmill.generate_now("depths", 3, params)), null)
	var from := map.cell_to_world(map.level.start)
	var seen := {}
	for object in map.level.objects:
		if object.used_from and object.blocks:
			var end := map.find_path(from, map.cell_to_world(object.cell))[-1]
			check(object.get_front().has_point(map.world_to_cell(end)), "before " + object.kind)
			seen.props = true
		elif object.kind.begins_with("stairs"):
			check(map.astar.get_point_weight_scale(object.cell) > 1, "around " + object.kind)
			seen.stairs = true
	same(seen.size(), 2, "both were there")


func _contents_of(shown: LevelmillMap) -> Dictionary:
	var mesh := shown.navigation_region.navigation_polygon
	var found := {"mesh": mesh.vertices, "solid": []}
	for cell in all_cells():
		found.solid.append(shown.astar.is_point_solid(cell))
	var view := shown.get_node("Level")
	for node in view.find_children("*", "TileMapLayer", true, false):
		found[str(view.get_path_to(node))] = node.tile_map_data
	for body: StaticBody2D in view.get_node("Collision").get_children():
		found[str(view.get_path_to(body))] = body.shape_owner_get_shape_count(0)
	for node: Node2D in view.get_node("Things").get_children():
		found[str(view.get_path_to(node))] = node.scene_file_path
	return found
