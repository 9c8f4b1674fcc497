extends "skin_case.gd"
## The Skin tab.

const TILES := "res://my tilés.tres"
const SIDES: Array[int] = [0, 4, 8, 12]
## Rock toward the east, south and west, which every cave's wall needs above its floor.
const WITHOUT_NORTH := 7


## Rock has a tile for each set of sides, at (sides, 0). Dirt has one tile, at (0, 1).
func rock_and_dirt(lacking := -1) -> TileSet:
	var tile_set := TileSet.new()
	tile_set.add_terrain_set()
	tile_set.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_SIDES)
	for terrain: String in ["Rock", "Dirt", "Unpainted"]:
		tile_set.add_terrain(0)
		tile_set.set_terrain_name(0, tile_set.get_terrains_count(0) - 1, terrain)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = GradientTexture2D.new()
	atlas.texture.gradient = Gradient.new()
	atlas.texture.width = 256
	tile_set.add_source(atlas, 3)
	for sides in 16:
		if sides != lacking:
			paint(atlas, Vector2i(sides, 0), 0, sides)
	paint(atlas, Vector2i(0, 1), 1, 15)
	atlas.create_tile(Vector2i(1, 1))
	return tile_set


func paint(atlas: TileSetAtlasSource, coords: Vector2i, terrain: int, sides: int) -> void:
	atlas.create_tile(coords)
	var data := atlas.get_tile_data(coords, 0)
	data.terrain_set = 0
	data.terrain = terrain
	for place in SIDES.size():
		data.set_terrain_peering_bit(SIDES[place], terrain if sides >> place & 1 else -1)


func save(resource: Resource, path: String) -> void:
	resource.take_over_path(path)
	ResourceSaver.save(resource)
	remove_at_end(path)
	await rescan()


func pack_scene(root: Node, path: String) -> void:
	var scene := PackedScene.new()
	root.name = "Root"
	scene.pack(root)
	root.free()
	await save(scene, path)


func on_disk(skin: LevelmillSkin) -> LevelmillSkin:
	return ResourceLoader.load(skin.resource_path, "", ResourceLoader.CACHE_MODE_IGNORE)


func tile_at(cell: Vector2i) -> Vector2i:
	var map: LevelmillMap = model.preview.map
	return map.get_tile_layer(cell, map.level.layers.keys()[0]).get_cell_atlas_coords(cell)


func test_names_are_mapped_from_lists_shown_saved_and_undone() -> void:
	var tile_set := rock_and_dirt()
	tile_set.add_physics_layer()
	tile_set.set_physics_layer_collision_layer(0, 16)
	await save(tile_set, TILES)
	await open_skin_tab("cave")
	var skin := await begin_skin(TILES.get_file())
	same(skin.resource_path, "res://my tilés_skin.tres", "the new file")
	same(on_disk(skin).collision_layer, 16, "walls are on the TileSet's layer")
	same([told("wall"), told("floor")], ["Unmapped", "Unmapped"], "at first")
	await map_to("wall", "Terrains", "Rock")
	same(part("NamePicker").get_node("%Terrains").item_count, 2, "terrains that have tiles")
	await click(part("OnlyUnmapped"))
	same(part("OnlyUnmapped").text, "1 unmapped", "the count")
	check(part("SkinNames").rows.floor.visible and not part("SkinNames").rows.wall.visible, "only")
	await map_to("floor", "Tiles", "Source 3, tile (1, 1)")
	same(tile_at(model.level.start), Vector2i(1, 1), "the floor in the viewport")
	same([told("wall"), part("OnlyUnmapped").text, messages()], ["Rock", "0 unmapped", ""], "then")
	await click_name("wall")
	await press("ExtendEdges")
	same(tile_at(Vector2i.ZERO), Vector2i(15, 0), "rock that runs on beyond the edge")
	choose(part("Underlay"), "floor")
	await press("Done")
	var wall: LevelmillLook = on_disk(skin).looks.wall
	same([wall.terrain, wall.extend_edges, wall.underlay], ["Rock", true, "floor"], "saved")
	same(on_disk(skin).tile_set.resource_path, TILES, "the TileSet is shared")
	for _step in 3:
		await undo()
	await settle()
	same([told("floor"), on_disk(skin).looks.keys()], ["Unmapped", ["wall"]], "after undo")
	await redo()
	await settle()
	same(tile_at(model.level.start), Vector2i(1, 1), "after redo")
	await click_name("floor")
	var tiles: ItemList = part("NamePicker").get_node("%Tiles")
	tiles.select(2, false)  # as a Ctrl-click does
	tiles.multi_selected.emit(2, true)
	await press("Done")
	same(Array(on_disk(skin).looks.floor.atlas_coords), [Vector2i(1, 1), Vector2i(2, 0)], "a mix")


func test_missing_patterns_are_pictured_until_the_tile_is_painted() -> void:
	var tile_set := rock_and_dirt(WITHOUT_NORTH)
	await save(tile_set, TILES)
	await open_skin_tab("cave")
	var skin := await begin_skin(TILES.get_file())
	await map_to("wall", "Terrains", "Rock")
	same(missing_pictures().size(), 1, "pictures")
	check("stands in. The Skin tab shows them." in messages(), messages())
	check("cells" not in messages(), "no list in words crowds the pictures out")
	var rock := tile_set.get_terrain_color(0, 0)
	var patches: Array = missing_pictures()[0].patches
	same(patches.map(func(patch: Object) -> bool: return patch.color == rock).find(false), 3, "bit")
	check(patches[3].shape[1].y < 0 and patches[3].shape[2].y < 0, "the blank side is the north")
	paint(tile_set.get_source(3), Vector2i(WITHOUT_NORTH, 0), 0, WITHOUT_NORTH)
	await until(func() -> bool: return not part("MissingPatterns").visible, "the new tile")
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("As the Inspector does", UndoRedo.MERGE_DISABLE, skin)
	history.add_do_property(skin.looks.wall, "terrain", "Lava")
	history.commit_action()
	await until(func() -> bool: return told("wall") == "Lava: no such terrain", "the Inspector")
	await map_to("wall", "Terrains", "Dirt")
	same(tile_at(Vector2i.ZERO), Vector2i(0, 1), "mended from the list")


func test_things_take_scenes_and_a_tile_set_may_come_from_a_scene() -> void:
	var layer := TileMapLayer.new()
	layer.tile_set = rock_and_dirt()
	await pack_scene(layer, "res://world.tscn")
	await pack_scene(Marker2D.new(), "res://gate.tscn")
	await pack_scene(Control.new(), "res://menu.tscn")
	await save(GradientTexture2D.new(), "res://gate.tres")
	await open_skin_tab("house")
	var skin := await begin_skin("world.tscn")
	check("holds a copy" in messages(), "the copy is pointed out")
	same(on_disk(skin).tile_set.get_terrain_name(0, 1), "Dirt", "the copy is saved")
	await map_to("floor", "Terrains", "Dirt")
	var floors: Array = part("SkinNames").rows.floor.get_children()
	same([floors[0].get_text(1), told("door")], ["As floor", "Borrowed"], "by themselves")
	await click_name("door")
	await pick("Scenes", "menu.tscn")
	check(part("NamePicker").get_node("%Fault").visible and "door" not in skin.looks, "refused")
	await pick("Scenes", "gate.tscn")
	var door := model.level.doors[model.level.doors.find_custom(is_a_door)]
	check(model.preview.map.get_node_of(door) is Marker2D, "the scene is in the viewport")
	await pick("Pictures", "gate.tres")
	check(model.preview.map.get_node_of(door) is Sprite2D, "the picture is in the viewport")
	await press("Nothing")
	check(not model.preview.map.get_node_of(door), "hidden")
	await press("Automatic")
	await press("Done")
	await click(part("Borrow"))
	await settle()
	same([told("door"), on_disk(skin).fallback], ["Unmapped", null], "with nothing borrowed")


func is_a_door(door: LevelmillDoor) -> bool:
	return door.kind == "door"


func test_the_addons_skin_is_copied_no_file_is_overwritten_and_hexagons_are_refused() -> void:
	var hexagons := TileSet.new()
	hexagons.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	await save(hexagons, "res://skin.tres")
	await open_skin_tab("cave")
	choose(part("TileSets"), "skin.tres")
	check("hexagons" in messages() and not model.design.skin, "refused")
	var skin := await begin_skin("levelmill's own tiles")
	same([skin.resource_path, messages()], ["res://skin_2.tres", ""], "the copy")
	await map_to("wall", "Terrains", "grass")
	same(on_disk(skin).looks.wall.terrain, "grass", "the copy's wall")
	same(LevelmillSkin.get_default().looks.wall.terrain, "wall", "the add-on's wall")
	check(LevelmillSkin.get_default().looks.water != skin.looks.water, "no look is shared")
	await click(part("NewSkin"))
	check(part("SkinHint").visible and not model.design.skin, "ready for another")


## For tests/godot/test_skin_editor.py, which has put other people's TileSets in the project.
func map_samples() -> Array:
	await rescan()
	var outcomes := []
	for sample: Dictionary in given.samples:
		await open_skin_tab(sample.recipe)
		await begin_skin(sample.tile_set)
		for look_name: String in sample.looks:
			await click_name(look_name)
			await pick(sample.looks[look_name][0], sample.looks[look_name][1])
		for button: String in sample.get("press", []):
			await press(button)
		await screenshot("skin_%d_picker" % outcomes.size())
		await press("Done")
		await screenshot("skin_%d" % outcomes.size())
		var tiles := model.design.skin.tile_set
		var source := tiles.get_source(tiles.get_source_id(0))
		check(
			tiles.is_built_in() or not EditorInterface.is_object_edited(source),
			"the next save of a scene does not rewrite " + sample.tile_set
		)
		outcomes.append([part("OnlyUnmapped").text, missing_pictures().size()])
		await click(part("NewSkin"))
	return outcomes
