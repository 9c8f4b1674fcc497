extends "skin_case.gd"
## Faces and borders in the Skin tab, and the values that it offers for them.

const TILES := "res://bare.tres"


func begin_bare_skin() -> LevelmillSkin:
	var atlas := TileSetAtlasSource.new()
	var image := Image.create(96, 96, false, Image.FORMAT_RGB8)
	for index in 36:
		var tile := Rect2i(Vector2i(index % 6, floori(index / 6.0)) * 16, Vector2i(16, 16))
		image.fill_rect(tile, Color.from_hsv(index / 36.0, 0.5, 0.7))
	atlas.texture = ImageTexture.create_from_image(image)
	for index in 36:
		atlas.create_tile(Vector2i(index % 6, floori(index / 6.0)))
	var tile_set := TileSet.new()
	tile_set.add_source(atlas, 0)
	tile_set.take_over_path(TILES)
	ResourceSaver.save(tile_set)
	remove_at_end(TILES)
	await rescan()
	await open_skin_tab("depths")
	var skin := await begin_skin(TILES.get_file())
	await map_to("floor", "Tiles", "Source 0, tile (5, 1)")
	await map_to("wall", "Tiles", "Source 0, tile (0, 4)")
	return skin


func ctrl_click(tile: Vector2i) -> void:
	var tiles: ItemList = part("NamePicker").get_node("%Tiles")
	tiles.select(tile.y * 6 + tile.x, false)
	tiles.multi_selected.emit(tile.y * 6 + tile.x, true)
	await settle()


func test_a_face_and_a_border_are_picked_and_the_level_is_fitted_to_them() -> void:
	var skin := await begin_bare_skin()
	await click_name("wall")
	choose(part("WallPart"), "Face")
	await pick("Tiles", "Source 0, tile (1, 5)")
	choose(part("WallPart"), "Face: left end")
	await pick("Tiles", "Source 0, tile (0, 5)")
	choose(part("WallPart"), "Border")
	await ctrl_click(Vector2i(0, 0))
	await ctrl_click(Vector2i(2, 2))
	choose(part("WallPart"), "Outer corners")
	await ctrl_click(Vector2i(3, 2))
	await ctrl_click(Vector2i(4, 3))
	await screenshot("skin_face")
	await press("Done")
	var wall: LevelmillTileLook = skin.looks.wall
	same(Array(wall.face.middle + wall.face.left), [Vector2i(1, 5), Vector2i(0, 5)], "the face")
	same([wall.border, wall.outer_corners[0]], [Rect2i(0, 0, 3, 3), Rect2i(3, 2, 2, 2)], "blocks")
	check("wall_height = 3" in messages(), messages())
	await click_name("chest")
	await pick("Tiles", "Source 0, tile (5, 5)")
	choose(part("UsedFrom"), "Used from the south")
	await screenshot("skin_prop")
	await press("Done")
	for needed: String in ["wall_height = 3", "outside = wall", "props for chest"]:
		check(needed in part("Lacking").text, part("Lacking").text)
	await screenshot("skin_needs")
	await click(part("FitSkin"))
	await settle()
	same(model.design.params, skin.get_params(false), "the values")
	same([part("FitSkin").visible, messages()], [false, ""], "once it fits")
	await click(part("HideMissing"))
	await settle()
	await screenshot("skin_fitted")
	same(model.design.params, skin.get_params(), "with what has no art left out")
	check(not part("HideMissing").visible, "nothing is left to hide")
	check(not model.level.objects.any(is_a_barrel), "no barrel blocks unseen")
	await check_the_bake()
	await undo()
	await undo()
	await settle()
	same([model.design.params, part("FitSkin").visible], [{}, true], "after undo")
	check(model.level.objects.any(is_a_barrel), "the barrels are back")


func is_a_barrel(object: LevelmillObject) -> bool:
	return object.kind == "barrel"


func check_the_bake() -> void:
	var builder: Script = load("res://addons/levelmill/editor/bake/level_builder.gd")
	var baked: Node = builder.new(model.preview.map).build()
	var walls: TileMapLayer = baked.find_child("Walls")
	same(walls.get_cell_atlas_coords(Vector2i(-20, -20)), Vector2i(0, 4), "the baked outside")
	check(walls.get_used_cells_by_id(0, Vector2i(1, 5)).size() > 20, "the baked faces")
	baked.free()
