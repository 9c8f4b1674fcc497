extends "map_case.gd"

const SIDE := 72


func test_chunks_draw_as_one_layer_would() -> void:
	var level := await Levelmill.generate("cave", 1, {"width": SIDE, "height": SIDE})
	var view := SubViewport.new()
	view.size = Vector2i.ONE * SIDE * 8
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(view)
	map.reparent(view)
	map.focus = Node2D.new()
	map.add_child(map.focus)
	for layout: int in [-1, TileSet.TILE_LAYOUT_DIAMOND_DOWN, TileSet.TILE_LAYOUT_DIAMOND_RIGHT]:
		for is_sorted: bool in [false, true]:
			map.skin = _make_skin(layout, is_sorted)
			map.position = Vector2.ZERO
			map.focus.position = map.cell_to_local(Vector2i(40, 40))
			await map.show_level(level)
			map.position = -map.get_world_rect().position
			var chunked := await _picture_of(view)
			var whole := TileMapLayer.new()
			whole.tile_set = map.skin.tile_set
			whole.y_sort_enabled = is_sorted
			whole.position = map.position
			for cell in all_cells():
				whole.callv("set_cell", [cell] + tile_at(cell, "ground"))
			await map.clear_level()
			var blank := await _picture_of(view)
			view.add_child(whole)
			var single := await _picture_of(view)
			whole.free()
			var label := "layout %d, sorted %s" % [layout, is_sorted]
			check(chunked.get_data() == single.get_data(), label)
			check(single.get_data() != blank.get_data(), "tiles are drawn")
			if given.has("folder"):
				chunked.save_png(given.folder.path_join(label + ".png"))


func _picture_of(view: SubViewport) -> Image:
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	return view.get_texture().get_image()


## Its tiles are three cells wide and tall, each in a colour of its own.
func _make_skin(layout: int, is_sorted: bool) -> LevelmillSkin:
	var image := Image.create_empty(24 * 8, 24, false, Image.FORMAT_RGBA8)
	for index in 8:
		image.fill_rect(Rect2i(index * 24, 0, 24, 24), Color.BLACK)
		image.fill_rect(Rect2i(index * 24 + 1, 1, 22, 22), Color.from_hsv(index / 8.0, 0.7, 1))
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = Vector2i(24, 24)
	var look := LevelmillTileLook.new()
	for index in 8:
		atlas.create_tile(Vector2i(index, 0))
		look.atlas_coords.append(Vector2i(index, 0))
	var skin := LevelmillSkin.new()
	skin.tile_set = TileSet.new()
	skin.tile_set.tile_size = Vector2i(8, 8 if layout < 0 else 4)
	if layout >= 0:
		skin.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		skin.tile_set.tile_layout = layout as TileSet.TileLayout
	skin.tile_set.add_source(atlas, 0)
	skin.looks = {"floor": look, "wall": look}
	skin.layers = {"ground": LevelmillLayerStyle.new()}
	skin.layers.ground.y_sort = is_sorted
	return skin
