extends "skin_case.gd"
## Bare atlases and Better Terrain's terrains in the Skin tab.

const Layouts := preload("res://addons/levelmill/runtime/skin/atlas_layouts.gd")

const TILES := "res://blob.tres"


## A plain tile of Better Terrain's, and beside it 47 with no terrain.
func save_tiles() -> void:
	var image := Image.create_empty(13 * 16, 4 * 16, false, Image.FORMAT_RGB8)
	image.fill(Color.DARK_BLUE)
	var places := Layouts.places_in("blob_12x4")
	for mask in places:
		var middle := (places[mask] + Vector2i.RIGHT) * 16 + Vector2i(4, 4)
		image.fill_rect(Rect2i(middle, Vector2i(8, 8)), Color.DARK_GREEN)
		for index in 8:
			var step := Vector2i(Vector2.UP.rotated(index * PI / 4).round()) * 4
			if mask >> index & 1:
				image.fill_rect(Rect2i(middle + step, Vector2i(8, 8)), Color.DARK_GREEN)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	for place: Vector2i in places.values() + [Vector2i.LEFT]:
		atlas.create_tile(place + Vector2i.RIGHT)
	var tile_set := TileSet.new()
	tile_set.add_source(atlas, 0)
	tile_set.set_meta("_better_terrain", {"terrains": [["Sea", Color.BLUE, 0, [], {}]]})
	atlas.get_tile_data(Vector2i.ZERO, 0).set_meta("_better_terrain", {"type": 0})
	tile_set.take_over_path(TILES)
	ResourceSaver.save(tile_set)
	remove_at_end(TILES)
	await rescan()


func click_tile(tile: Vector2i) -> void:
	var picker := part("NamePicker")
	picker.get_node("%Autotiles").show()
	await frames(2)
	await click(
		picker.get_node("%Atlases/Source0"), (Vector2(tile) + Vector2.ONE / 2) / Vector2(13, 4)
	)
	await settle()


func test_a_click_on_its_corner_autotiles_a_bare_atlas() -> void:
	await save_tiles()
	await open_skin_tab("cave")
	var skin := await begin_skin(TILES.get_file())
	await map_to("wall", "Terrains", "Sea")
	await click_name("floor")
	await click_tile(Vector2i(0, 2))
	check(part("NamePicker").get_node("%Fault").visible and "floor" not in skin.looks, "refused")
	await click_tile(Vector2i(1, 0))
	same([skin.looks.floor.corner, skin.looks.floor.layout], [Vector2i(1, 0), "blob_12x4"])
	await screenshot("skin_atlas")
	same([told("floor"), told("wall")], ["Autotile at (1, 0)", "Sea"])
	var map: LevelmillMap = model.preview.map
	var used := {}
	for y in map.level.size.y:
		for x in map.level.size.x:
			var cell := Vector2i(x, y)
			used[map.get_tile_layer(cell, "ground").get_cell_atlas_coords(cell)] = true
	check(used.size() > 12 and used.has(Vector2i.ZERO), "the preview has the sea and its shores")
	choose(part("NamePicker").get_node("%Layout"), "sides_4x4")
	await settle()
	same(skin.looks.floor.layout, "sides_4x4", "a layout of one's own choice")
	await press("Done")
