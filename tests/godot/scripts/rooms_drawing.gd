extends "case.gd"
## Painted rooms in a LevelmillMap.

var map := LevelmillMap.new()


func _ready() -> void:
	add_child(map)


func picture_of(node: Node2D, size: Vector2i, path: String) -> void:
	var view := SubViewport.new()
	view.size = size
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	add_child(view)
	if node.get_parent():
		node.get_parent().remove_child(node)
	var black := ColorRect.new()
	black.color = Color.BLACK
	black.size = size
	black.z_index = -9
	view.add_child(black)
	view.add_child(node)
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(path)
	view.remove_child(node)
	add_child(node)
	view.free()


func show_dungeon(set_name: String, rooms := 6) -> LevelmillLevel:
	var level := await Levelmill.generate("dungeon", 1, {"pieces": set_name, "rooms": rooms})
	same(await map.show_level(level), null, "showing " + set_name)
	return level


func count_tiles(under: String) -> int:
	var count := 0
	for layer in map.get_node("Level/" + under).find_children("*", "TileMapLayer", true, false):
		count += layer.get_used_cells().size()
	return count


func is_solid(place: Vector2) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = place
	return not get_world_2d().direct_space_state.intersect_point(query).is_empty()


func find_cell(level: LevelmillLevel, can_walk: bool) -> Vector2i:
	var width := level.size.x
	var place: int = level.layers.walls.cells.find(1) if not can_walk else level.walkable.find(1)
	return Vector2i(place % width, floori(place / float(width)))


## Saves a picture of each given level or scene. Actors are magenta, and a cell and a half tall.
func take_pictures() -> void:
	if given.has("sort"):
		map.skin = LevelmillSkin.get_default().duplicate()
		map.skin.layers = {given.sort: LevelmillLayerStyle.new()}
		map.skin.layers[given.sort].y_sort = true
	for cell: Array in given.get("actors", []):
		var actor := Polygon2D.new()
		actor.color = Color.MAGENTA
		actor.polygon = [Vector2(-2, -12), Vector2(2, -12), Vector2(2, 0), Vector2(-2, 0)]
		actor.position = Vector2(cell[0], cell[1]) * 8 + Vector2(4, 4)
		map.add_child(actor)
	for path: String in given.pictures:
		if path.ends_with(".level"):
			same(await map.show_level(LevelmillLevel.load_file(path)), null, path)
			var frame: Array = given.get("frame", [])
			map.position = -Vector2(frame[0], frame[1]) if frame else Vector2.ZERO
			var size := Vector2(frame[2], frame[3]) if frame else map.get_world_rect().size
			await picture_of(map, size, given.pictures[path])
		else:
			var scene: Node2D = load(path).instantiate()
			scene.show()
			await picture_of(scene, Vector2i(given.size[0], given.size[1]), given.pictures[path])
			scene.free()


func show_sample() -> Dictionary:
	var level := await show_dungeon(given.set, 8)
	check(level.placements.all(func(each: LevelmillPlacement) -> bool: return each.has_art), "art")
	same(count_tiles("Tiles"), 0, "the skin's tiles")
	for layer in map.find_children("*", "TileMapLayer", true, false):
		for cell: Vector2i in layer.get_used_cells():
			check(layer.get_cell_tile_data(cell) != null, "a tile that the TileSet has")
	for line in map.find_children("*", "Line2D", true, false):
		check(not line.visible, "a door's line is hidden")
	return {"tiles": count_tiles("Art"), "cell": map.cells_to_local_rect(Rect2i(0, 0, 1, 1)).size.x}


func test_an_edited_room_is_picked_up_while_the_game_runs() -> void:
	var path := "res://painted/edited.tscn"
	var before := await show_dungeon("res://painted/edited.toml")
	check(not map.get_node_of(before.placements[0]).has_node("Added"), "as it was")
	var held: PackedScene = load(path)
	var text := FileAccess.get_file_as_string(path)
	text += '\n[node name="Added" type="Marker2D" parent="."]\n'
	FileAccess.open(path, FileAccess.WRITE).store_string(text.replace('"hall"', '"crypt"'))
	var frames := Engine.get_process_frames()
	var after := await show_dungeon("res://painted/edited.toml")
	check(Engine.get_process_frames() - frames > 10, "frames go on meanwhile")
	same([before.rooms[1].kind, after.rooms[1].kind], ["hall", "crypt"], "kinds")
	check(map.get_node_of(after.placements[0]).has_node("Added"), "the new node")
	same(held.get_state().get_node_count(), 3, "even in a scene that the game held")
	FileAccess.open(path, FileAccess.WRITE).store_string("[gd_scene")
	var broken := await Levelmill.generate("dungeon", 1, {"pieces": "res://painted/edited.toml"})
	check(broken.error and path in broken.error.message, "a damaged room is named")


func test_rooms_bring_their_nodes_and_leave_their_markers() -> void:
	var level := await Levelmill.generate("painted_dungeon", 1)
	same(await map.show_level(level), null, "showing")
	var flames := 0
	for placement in level.placements:
		var room := map.get_node_of(placement)
		same(level.get_placement_of(level.rooms[placement.room]), placement, "its placement")
		for child in room.get_children():
			check(not child.has_method("get_mark_type"), "no marker")
			if child.name.begins_with("Flame"):
				flames += 1
				var cell := map.world_to_cell(child.global_position)
				check(
					placement.rect.has_point(cell) and not level.is_walkable(cell), "on its holder"
				)
	check(flames > 10, "flames")
	check(
		level.doors.all(func(door: LevelmillDoor) -> bool: return not map.get_node_of(door)),
		"doors"
	)


func test_a_users_skin_may_draw_doors_and_takes_the_arts_grid() -> void:
	map.skin = LevelmillSkin.get_default().duplicate()
	map.skin.looks = map.skin.looks.duplicate()
	var look := LevelmillSpriteLook.new()
	look.texture = load("res://icon.png")
	map.skin.looks["door"] = look
	var level := await show_dungeon("res://painted/plain.toml")
	same(map.cell_to_local(Vector2i.ONE), Vector2(12, 12), "the art's cells are 8 pixels")
	for door in level.doors:
		same(map.world_to_cell(map.get_node_of(door).global_position), door.cells[0], "a door")
	var wall := map.cell_to_world(find_cell(level, false))
	check(is_solid(wall + Vector2(0, -2)), "whole cells are solid")
	check(
		not map.find_path(map.cell_to_world(level.start), map.cell_to_world(level.exit)).is_empty(),
		"way"
	)


func test_side_view_rooms_collide_by_their_own_tiles() -> void:
	var level := await show_dungeon("res://painted/side.toml", 1)
	var wall := map.cell_to_world(find_cell(level, false))
	same([is_solid(wall + Vector2(0, -2)), is_solid(wall + Vector2(0, 2))], [false, true], "halves")


func test_the_skin_draws_only_the_rooms_without_art() -> void:
	var level := await show_dungeon("res://painted/mixed.toml", 8)
	var seen := {}
	for placement in level.placements:
		var cell := level.rooms[placement.room].center
		var layer := map.get_tile_layer(cell, "Tiles" if placement.has_art else "ground")
		same(layer.to_global(layer.map_to_local(cell)), map.cell_to_world(cell), "one grid")
		var skins := map.get_node("Level/Tiles").find_children("*", "TileMapLayer", true, false)
		var drawn := skins.any(
			func(each: TileMapLayer) -> bool: return cell in each.get_used_cells()
		)
		same(drawn, not placement.has_art, "drawn by the skin")
		seen[placement.has_art] = true
	same(seen.size(), 2, "both kinds of room")


func test_a_changed_cell_takes_the_tiles_of_one_like_it() -> void:
	var level := await show_dungeon("res://painted/plain.toml")
	var wall := find_cell(level, false)
	map.set_cell(wall, "walls", "", true)
	same(map.get_tile_layer(wall, "Tiles").get_cell_atlas_coords(wall), Vector2i(0, 0), "floor")
	map.set_cell(level.start, "walls", "wall", false)
	var tiles := map.get_tile_layer(level.start, "Tiles")
	same(tiles.get_cell_atlas_coords(level.start), Vector2i(1, 0), "wall")
	same(count_tiles("Tiles"), 0, "the skin's tiles")
	map.set_cell(level.exit, "ground", "water", false)
	same(tiles.get_used_cells().has(level.exit), false, "no room has water")
	same(count_tiles("Tiles"), 1, "so the skin draws it")
	await map.paths_updated
	same(
		[is_solid(map.cell_to_world(wall)), is_solid(map.cell_to_world(level.start))], [false, true]
	)


func test_a_layer_keeps_its_material_masks_and_filter() -> void:
	var level := await show_dungeon("res://painted/layered.toml", 2)
	var water := map.get_tile_layer(level.placements[0].rect.position + Vector2i.ONE, "Water")
	same(map.get_node_of(level.placements[0]).get_node("Props").count, 2, "a folder's script")
	check(water.material is ShaderMaterial, "its parent's material")
	same(
		[water.light_mask, water.occlusion_enabled, water.visibility_layer, water.texture_filter],
		[2, false, 3, CanvasItem.TEXTURE_FILTER_NEAREST]
	)


func test_tiles_among_a_rooms_nodes_can_be_changed_and_freed() -> void:
	var level := await show_dungeon("res://painted/layered.toml", 2)
	var cell := level.placements[0].rect.position + Vector2i(3, 2)
	var roof := map.get_tile_layer(cell, "Roof")
	same(roof.to_global(roof.map_to_local(cell)), map.cell_to_world(cell), "the level's cells")
	map.set_cell(cell, "walls", "wall", false)
	same(map.get_tile_layer(cell, "Roof"), null, "a wall has no roof")
	map.get_node_of(level.placements[0]).free()
	map.set_cell(cell, "walls", "", true)
	same(map.get_tile_layer(cell, "Tiles").get_cell_atlas_coords(cell), Vector2i.ZERO, "floor")
	await show_dungeon("res://painted/layered.toml", 3)


func test_tiled_animations_play_as_tiles_and_as_props() -> void:
	var level := await show_dungeon("res://painted/map.toml", 1)
	var cell := level.placements[0].rect.position + Vector2i(6, 6)
	var water: TileSetAtlasSource = map.get_tile_layer(cell, "top").tile_set.get_source(0)
	same(water.get_tile_animation_frames_count(Vector2i.ZERO), 2, "frames")
	same(water.get_tile_animation_frame_duration(Vector2i.ZERO, 1), 0.25, "seconds")
	var prop: AnimatedSprite2D = map.find_children("*", "AnimatedSprite2D", true, false)[0]
	check(prop.is_playing(), "playing")
	same(prop.sprite_frames.get_frame_duration(prop.animation, 1) / prop.get_playing_speed(), 0.25)
	map.set_cell(level.placements[0].rect.position + Vector2i(6, 2), "walls", "wall", false)
	check(prop.is_queued_for_deletion(), "a prop goes when its cell changes")


func test_an_absent_picture_gives_the_skins_tiles_and_one_warning() -> void:
	for _time in 2:
		same(await map.show_level(LevelmillLevel.load_file(given.absent)), null, "showing")
	same([count_tiles("Art"), count_tiles("Tiles") > 0], [0, true], "tiles")
	same(claim("gone.png"), 1, "warnings")


func test_an_isometric_rooms_tiles_and_nodes_lie_on_the_levels_cells() -> void:
	var doors: Array[Vector2i] = [Vector2i(3, 0), Vector2i(6, 2), Vector2i(3, 4), Vector2i(0, 2)]
	for layout: String in ["diamond", "stacked"]:
		var level := await show_dungeon("res://authors/%s.toml" % layout, 3)
		same(map.cell_to_world(Vector2i.RIGHT) - map.cell_to_world(Vector2i.ZERO), Vector2(4, 2))
		for placement in level.placements:
			for index in doors.size():
				var cell := placement.rect.position + doors[index]
				var mark: Node2D = map.get_node_of(placement).get_node("Doors/Door%d" % index)
				var layer := map.get_tile_layer(cell, "Tiles")
				same(mark.global_position, map.cell_to_world(cell), layout)
				same(layer.to_global(layer.map_to_local(cell)), map.cell_to_world(cell), layout)


func test_a_sealed_doors_node_is_gone_and_no_body_of_the_wall_bars_an_open_one() -> void:
	var level := await show_dungeon("res://authors/bodies.toml", 3)
	for placement in level.placements:
		var room := map.get_node_of(placement)
		for door: Node2D in room.get_node("Doors").get_children():
			var is_open := level.is_passable(map.world_to_cell(door.global_position))
			same([door.visible, door.can_process()], [is_open, is_open], door.name)
		var shapes := ["Side0", "Side3", "Crate", "Barrel"].map(
			func(body: String) -> bool: return room.get_node(body + "/Shape").disabled
		)
		same(shapes, [true, true, false, false])


func test_a_door_that_is_a_scene_tile_stays_only_where_it_leads_somewhere() -> void:
	var level := await show_dungeon("res://authors/scene_tiles.toml", 3)
	var gates := 0
	for y in level.size.y:
		for x in level.size.x:
			if map.get_tile_layer(Vector2i(x, y), "Gates"):
				check(level.is_passable(Vector2i(x, y)), "a gate in a wall")
				gates += 1
	same(gates, 2 * level.doors.size())
