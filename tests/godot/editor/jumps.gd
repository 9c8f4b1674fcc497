extends "editor_case.gd"

const TILES := "res://addons/levelmill/runtime/default_skin/side_view/tile_set.tres"
const PICTURE: Array[String] = [
	"#..................#",
	"#..................#",
	"#...............####",
	"#...............####",
	"#...............####",
	"#...............####",
	"######..############",
	"######..############",
	"######..############",
	"######..############",
	"####################",
]
const MAP := """<map orientation="orthogonal" width="20" height="11" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" columns="2"><image source="t.png"/></tileset>
<layer name="Solid" width="20" height="11"><data encoding="csv">%s</data></layer>
<objectgroup name="Things"><object name="Player" x="40" y="88"><point/></object>
<object name="Exit" x="280" y="24"><point/></object></objectgroup></map>"""
const TRAPPED := """from levelmill import Job, Level, SideView, layout

@layout(version=1)
def too_high(job: Job) -> Level:
    level = Level(12, 8)
    level.walkable[:7] = True
    level.walkable[3:, 8:] = False
    level.start, level.exit, level.movement = (1, 6), (10, 2), SideView()
    return level
"""


func test_the_open_scene_is_checked_as_it_is_edited() -> void:
	var tiles := await open_new_scene()
	var tab := await open_tab("Jump")
	await click(part("JumpScene"))
	await answer_of(tab)
	check("is 4 high, and the jump 3" in findings(), findings())
	same(tab.surveys[0].facts.traps.size(), 1, "traps")
	var trap: Vector2i = LevelmillRecord.point_from(tab.surveys[0].facts.traps[0].cell)
	var drawn_at: Vector2 = tab._to_canvas(tab.surveys[0]) * (Vector2(trap) + Vector2(0.5, 0.5))
	check(
		tiles.local_to_map(tiles.to_local(drawn_at)) in [Vector2i(6, 9), Vector2i(7, 9)],
		"its place"
	)
	await screenshot("jump_scene")
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Paint")
	for cell: Vector2i in [Vector2i(6, 9), Vector2i(15, 5)]:
		history.add_do_method(tiles, "set_cell", cell, 0, Vector2i.ZERO)
	history.commit_action()
	await answer_of(tab)
	check("nothing strands the player" in findings(), findings())
	await screenshot("jump_scene_mended")
	type_into(part("JumpStart"), "left")
	check("'left' is no cell" in messages(), messages())
	type_into(part("JumpStart"), "")
	await answer_of(tab)


func test_a_tiled_map_is_checked_against_the_figures_that_are_entered() -> void:
	var tiles := Array("".join(PICTURE).split()).map(
		func(each: String) -> int: return int(each == "#")
	)
	write("res://maps/pit.tmx", MAP % ",".join(tiles))
	var tab := await open_tab("Jump")
	type_into(part("JumpFile"), "res://maps/pit.tmx")
	await answer_of(tab)
	check("is 4 high" in findings(), findings() + messages())
	same(tab.surveys[0].terrain.size, Vector2i(20, 11), "what is drawn")
	await screenshot("jump_file")
	choose(part("JumpFigures").inputs.units, "Pixels")
	await answer_of(tab)
	check("nothing strands" in findings(), "the template's jump is 5 cells high: " + findings())
	await screenshot("jump_file_in_pixels")
	choose(part("JumpFigures").inputs.units, "Cells")
	type_into(part("JumpFile"), "res://maps/none.tmx")
	await answer_of(tab)
	check("none.tmx" in messages() and tab.surveys.is_empty(), messages())


func test_the_overlay_shows_a_levels_reach_or_where_it_failed() -> void:
	model.change("Side view", {"recipe": "platformer", "params": {"rooms": 4}})
	await settle()
	model.overlays.switch("jumps", true)
	var jumps: RefCounted = model.overlays.jumps
	await until(func() -> bool: return jumps.survey != null, "a survey")
	check(jumps.survey.facts.reached and not jumps.survey.facts.faults, "reach, and no fault")
	await screenshot("jump_overlay")
	write("res://levelmill/too_high.py", TRAPPED)
	model.refresh()
	await settle()
	model.choose_recipe("too_high")
	await until(func() -> bool: return jumps.survey and jumps.survey.terrain, "the failed level")
	check("is 4 high" in jumps.survey.facts.fault and jumps.survey.facts.marks, "its marks")
	await screenshot("jump_failure")
	model.overlays.switch("jumps", false)


func open_new_scene() -> TileMapLayer:
	var root := Node2D.new()
	var tiles := TileMapLayer.new()
	root.name = "Level"
	root.position = Vector2(100, -40)
	tiles.tile_set = load(TILES)
	root.add_child(tiles, true)
	var solid: Array[Vector2i] = []
	for y in PICTURE.size():
		for x in PICTURE[y].length():
			solid.append_array([Vector2i(x, y)] if PICTURE[y][x] == "#" else [])
	tiles.set_cells_terrain_connect(solid, 0, 0)
	for end: Array in [["Player", Vector2i(2, 5)], ["Exit", Vector2i(17, 1)]]:
		var marker := Marker2D.new()
		marker.name = end[0]
		marker.position = tiles.map_to_local(end[1])
		root.add_child(marker)
	for child in root.get_children():
		child.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, "res://by_hand.tscn")
	remove_at_end("res://by_hand.tscn")
	EditorInterface.open_scene_from_path("res://by_hand.tscn")
	await frames(3)
	return EditorInterface.get_edited_scene_root().get_child(0)


func answer_of(tab: Control) -> void:
	await frames(1)
	await until(func() -> bool: return not tab.is_working(), "the check")


func findings() -> String:
	return part("JumpFindings").get_parsed_text()
