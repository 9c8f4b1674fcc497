extends "editor_case.gd"
## The dock's Example tab.

const SCENE := "res://yard.tscn"
const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const WATER := Vector2i(2, 0)
const PICTURE: Array[String] = [
	"##################",
	"#.....####......##",
	"#.....####......##",
	"#...............##",
	"#.....####......##",
	"###.########.#####",
	"###.########.#####",
	"#......###.......#",
	"#................#",
	"#......###.......#",
	"##################",
]


func test_thumbnails_follow_the_painting_and_a_level_is_saved_and_baked() -> void:
	var layer := await _open_sample()
	await open_tab("Example")
	await click(part("ExampleLearn"))
	check("select that layer" in messages(), messages())
	EditorInterface.get_selection().add_node(layer)
	var tab := await open_tab("Example")
	tab.set("_params", {"sample": SCENE, "maps": ["Sample"], "width": 22, "height": 15})  # quicker
	await click(part("ExampleLearn"))
	await _answer()
	same(messages(), "")
	for index in 6:
		same(_shown_in(index).tile_set, layer.tile_set, "the author's TileSet")
	check(_shown_in(0).tile_map_data != _shown_in(1).tile_map_data, "the seeds differ")
	same(_count(_shown_in(1), WATER), 0, "water before any is painted")

	var painted := layer.tile_map_data
	layer.clear()
	for y in 3:
		layer.set_cell(Vector2i(0, y), 0, FLOOR)
		layer.set_cell(Vector2i(1, y), 0, WALL)
	await _answer()
	check("has no neighbour on its east" in messages(), messages())
	same(part("ExampleView").dead_ends, [[[1, 0], "east"]])
	await screenshot("example_dead_end")
	layer.tile_map_data = painted

	for cell: Vector2i in [Vector2i(12, 2), Vector2i(13, 2)]:
		layer.set_cell(cell, 0, WATER)
	await _answer()
	check(_count(_shown_in(1), WATER) > 0, "unsaved water is in the thumbnails")
	var view: Control = part("ExampleView")
	await click(view, view.get_grid() * Vector2(12.5, 2.5) / view.size)
	await _answer()
	await screenshot("example_tab")

	await click(part("ExampleLevels").get_child(1))
	await settle()
	await _answer()
	same([model.design.recipe, model.design.seed, model.level.error], ["example", "2", null])
	for cell in _shown_in(1).get_used_cells():
		var is_floor := _shown_in(1).get_cell_atlas_coords(cell) == FLOOR
		same(model.level.is_walkable(cell), is_floor, "the preview is the thumbnail's level")
	await screenshot("example_preview")
	var walkable := model.level.walkable

	await click(part("SaveRecipe"))
	type_into(part("RecipeName"), "yards")
	await until(func() -> bool: return model.design.recipe == "yards", "the saved recipe")
	await settle()
	await click(part("Bake"))
	await until(func() -> bool: return not part("BakeBar").is_baking, "the bake")
	check(layer.get_parent().get_child_count() > 1, "the level is baked beside its sample")
	EditorInterface.save_scene_as(SCENE, false)
	EditorInterface.close_scene()
	await until(func() -> bool: return not part("ExampleFound").visible, "the tab to let go")
	await _answer()
	model.refresh()
	await settle()
	same(model.level.walkable, walkable, "the saved scene gives the same level")
	claim("Can't add child '@TileData")  # Godot's TileSet panel says so after another TileSet


func _open_sample() -> TileMapLayer:
	var root := Node2D.new()
	root.name = "Yard"
	var layer := TileMapLayer.new()
	layer.name = "Sample"
	layer.tile_set = _make_tile_set()
	for y in PICTURE.size():
		for x in PICTURE[y].length():
			layer.set_cell(Vector2i(x, y), 0, WALL if PICTURE[y][x] == "#" else FLOOR)
	root.add_child(layer)
	layer.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, SCENE)
	for path: String in [
		"yard.tscn", "levelmill/yards.toml", "levelmill/room_cache/yard.tscn.json"
	]:
		remove_at_end("res://" + path)
	EditorInterface.open_scene_from_path(SCENE)
	await frames(3)
	EditorInterface.get_selection().clear()
	return EditorInterface.get_edited_scene_root().get_node("Sample")


func _make_tile_set() -> TileSet:
	var picture := Image.create_empty(48, 16, false, Image.FORMAT_RGB8)
	var colors := [Color.BURLYWOOD, Color.DARK_SLATE_GRAY, Color.DODGER_BLUE]
	var atlas := TileSetAtlasSource.new()
	for index in colors.size():
		picture.fill_rect(Rect2i(16 * index, 0, 15, 15), colors[index])
	atlas.texture = ImageTexture.create_from_image(picture)
	var tile_set := TileSet.new()
	tile_set.add_source(atlas, 0)
	tile_set.add_physics_layer()
	for tile: Vector2i in [FLOOR, WALL, WATER]:
		atlas.create_tile(tile)
	var wall := atlas.get_tile_data(WALL, 0)
	wall.add_collision_polygon(0)
	var corners := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	wall.set_collision_polygon_points(0, 0, corners)
	return tile_set


func _shown_in(index: int) -> TileMapLayer:
	return part("ExampleLevels").get_child(index).get_child(0).tiles.get_child(0)


func _count(layer: TileMapLayer, tile: Vector2i) -> int:
	return layer.get_used_cells_by_id(0, tile).size()


func _answer() -> void:
	var tab := part("Tabs").get_node("Example")
	await until(func() -> bool: return not tab.is_working(), "the thumbnails")
	await frames(2)
