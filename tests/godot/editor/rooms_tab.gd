extends "editor_case.gd"
## The dock's Rooms tab.

const SET := "res://levelmill/salles_é_rooms.toml"
const BROKEN := """[gd_scene format=3]
[ext_resource type="TileSet" path="res://gone.tres" id="1"]
[node name="Room" type="Node2D"]"""
const MAP := """<map orientation="orthogonal" width="7" height="5" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" columns="2"><image source="t.png"/></tileset>
<layer name="Floor" width="7" height="5"><data encoding="csv">
2,2,2,1,2,2,2, 2,1,1,1,1,1,2, 1,1,1,1,1,1,1, 2,1,1,1,1,1,2, 2,2,2,1,2,2,2</data></layer></map>"""


func test_a_folder_of_rooms_is_understood_corrected_by_clicks_and_made_a_level() -> void:
	for file: String in ["a.tmx", "b.tmx"]:
		write("res://salles_é/" + file, MAP)
	write("res://salles_é/broken.tmx", "<map")
	var picture := Image.create_empty(32, 16, false, Image.FORMAT_RGB8)
	picture.fill_rect(Rect2i(0, 0, 16, 16), Color.SANDY_BROWN)
	picture.save_png("res://salles_é/t.png")
	for path: String in ["res://salles_é/t.png", "res://salles_é", SET]:
		remove_at_end(path)
	await open_tab("Rooms")
	type_into(part("RoomsSource"), "res://salles_é")
	await _answer()
	same([part("RoomsSource").text, part("RoomsSummary").text], [SET, "2 usable, 1 skipped."])
	check("broken.tmx is damaged" in messages(), messages())

	var guessed := FileAccess.get_file_as_string(SET)
	await _click_cell(Vector2i(3, 0))
	await click(part("RoomsWallTool"))
	await _click_cell(Vector2i(1, 1))
	var corrected := FileAccess.get_file_as_string(SET)
	check(
		corrected.ends_with("[room.a]\nremove_doors = [[3, 0]]\nadd_walls = [[1, 1]]\n"), corrected
	)
	await screenshot("rooms_tab")
	await undo()
	await undo()
	same(FileAccess.get_file_as_string(SET), guessed, "after undoing both")
	await redo()
	await redo()
	await _answer()

	await click(part("RoomsUse"))
	await settle()
	same([model.design.recipe, model.level.error], ["dungeon", null])
	for placement in model.level.placements:
		var is_open := model.level.is_passable(placement.rect.position + Vector2i.ONE)
		same(is_open, placement.piece == "b", "the new wall, in " + placement.piece)
	await click(part("RoomsDoorTool"))


func test_scenes_are_read_by_godot_and_one_that_it_cannot_load_is_skipped() -> void:
	write("res://halls/broken.tscn", BROKEN)
	var room := _make_room()
	var scene := PackedScene.new()
	scene.pack(room)
	room.free()
	ResourceSaver.save(scene, "res://halls/hall.tscn")
	var cache := "res://levelmill/room_cache/halls"
	for path: String in [cache + "/hall.tscn.json", cache + "/broken.tscn.json", cache]:
		remove_at_end(path)
	for path: String in ["halls/hall.tscn", "halls", "levelmill/halls_rooms.toml"]:
		remove_at_end("res://" + path)
	await open_tab("Rooms")
	type_into(part("RoomsSource"), "res://halls")
	await _answer()
	same(part("RoomsSummary").text, "1 usable, 1 skipped.")
	check("needs res://gone.tres" in messages(), messages())
	check(part("RoomsList").is_selected(1), "the room that can be shown is")
	await screenshot("rooms_tab_scene")


func test_an_isometric_room_is_shown_and_clicked_as_a_diamond() -> void:
	var room := _make_room()
	room.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	room.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	room.tile_set.tile_size = Vector2i(32, 16)
	var scene := PackedScene.new()
	scene.pack(room)
	room.free()
	ResourceSaver.save(scene, "res://diamond.tscn")
	var saved := "res://levelmill/diamond_rooms.toml"
	for path: String in [
		"res://diamond.tscn", "res://levelmill/room_cache/diamond.tscn.json", saved
	]:
		remove_at_end(path)
	await open_tab("Rooms")
	type_into(part("RoomsSource"), "res://diamond.tscn")
	await _answer()
	var grid: Transform2D = part("RoomsView").get_grid()
	check(is_equal_approx(grid.x.x, 2 * grid.x.y) and grid.y.x < 0, str(grid))
	await click(part("RoomsWallTool"))
	await _click_cell(Vector2i(2, 4))
	check("add_walls = [[2, 4]]" in FileAccess.get_file_as_string(saved), "the clicked cell")
	await screenshot("rooms_tab_isometric")
	await click(part("RoomsDoorTool"))


func _make_room() -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = GradientTexture2D.new()
	atlas.texture.gradient = Gradient.new()
	var room := TileMapLayer.new()
	room.name = "Hall"
	room.tile_set = TileSet.new()
	room.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i(0, 0))
	atlas.create_tile(Vector2i(3, 0))
	for y in 7:
		for x in 9:
			var is_floor := Rect2i(1, 1, 7, 5).has_point(Vector2i(x, y))
			room.set_cell(Vector2i(x, y), 0, Vector2i(3 * int(is_floor), 0))
	return room


func _click_cell(cell: Vector2i) -> void:
	var view: Control = part("RoomsView")
	await click(view, view.get_grid() * (Vector2(cell) + Vector2.ONE / 2) / view.size)
	await _answer()


func _answer() -> void:
	var tab := part("Tabs").get_node("Rooms")
	await until(func() -> bool: return not tab.is_working(), "the rooms")
	await frames(2)
