extends "editor_case.gd"
## The dock's Rooms tab.

const SET := "res://levelmill/salles_é_rooms.toml"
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


func _click_cell(cell: Vector2i) -> void:
	var view: Control = part("RoomsView")
	await click(view, view.get_grid() * (Vector2(cell) + Vector2.ONE / 2) / view.size)
	await _answer()


func _answer() -> void:
	var tab := part("Tabs").get_node("Rooms")
	await until(func() -> bool: return not tab.is_working(), "the rooms")
	await frames(2)
