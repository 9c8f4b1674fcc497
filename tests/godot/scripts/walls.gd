extends "map_case.gd"
## Faces, borders, the outside, and the parameters that a skin asks for.

const TOP := Vector2i(15, 15)
const FLOOR := Vector2i(14, 15)
## A face's upper row is in capitals: left, middle, right and single.
const LETTERS := {
	TOP: "#",
	FLOOR: ".",
	Vector2i(0, 10): "L",
	Vector2i(1, 10): "M",
	Vector2i(2, 10): "R",
	Vector2i(3, 10): "S",
	Vector2i(0, 11): "l",
	Vector2i(1, 11): "m",
	Vector2i(2, 11): "r",
	Vector2i(3, 11): "s",
}
## Across the seams of four chunks.
const CORNER := Vector2i(28, 29)


func tile_look(tile: Vector2i) -> LevelmillTileLook:
	var look := LevelmillTileLook.new()
	look.atlas_coords = [tile]
	return look


func bare_skin() -> LevelmillSkin:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = picture(256, 256)
	for index in 256:
		atlas.create_tile(Vector2i(index % 16, index >> 4))
	var skin := LevelmillSkin.new()
	skin.tile_set = TileSet.new()
	skin.tile_set.add_source(atlas, 0)
	skin.fallback = LevelmillSkin.get_default()
	skin.looks = {"wall": tile_look(TOP), "floor": tile_look(FLOOR)}
	return skin


func picture(width: int, height: int) -> Texture2D:
	return ImageTexture.create_from_image(Image.create(width, height, false, Image.FORMAT_RGBA8))


func tall_face() -> LevelmillFace:
	var face := LevelmillFace.new()
	for column in 4:
		var tiles: Array[Vector2i] = [Vector2i(column, 10), Vector2i(column, 11)]
		face.set(["left", "middle", "right", "single"][column], tiles)
	return face


func give_border(look: LevelmillTileLook) -> void:
	look.border = Rect2i(0, 0, 5, 5)
	look.outer_corners = [Rect2i(6, 0, 3, 3), Rect2i(10, 0, 2, 2)]


## Solid rock, with these rows at CORNER.
func show_rows(rows: Array) -> void:
	var level := await Levelmill.generate("cave", 1, {"width": 44, "height": 44})
	for index in 44 * 44:
		level.set_cell(Vector2i(index % 44, floori(index / 44.0)), "ground", "wall", false)
	for y in rows.size():
		for x: int in rows[y].length():
			if rows[y][x] == ".":
				level.set_cell(CORNER + Vector2i(x, y), "ground", "floor", true)
	same(str(await map.show_level(level)), "<null>", "showing")


func letter_of(tile: Vector2i) -> String:
	return LETTERS[tile]


func drawn_rows(size: Vector2i, spell: Callable) -> Array:
	var rows := []
	for y in size.y:
		rows.append("")
		for x in size.x:
			rows[y] += spell.call(tile_at(CORNER + Vector2i(x, y), "ground")[1])
	return rows


func test_a_face_has_rows_and_ends_and_gives_way_on_thin_walls() -> void:
	map.skin = bare_skin()
	map.skin.looks.wall.face = tall_face()
	var wanted := [
		"#########",
		"#MM###M##",
		"#mm###m##",
		"#..LMR.##",
		"#..lmr.L#",
		"#......l#",
		"#.#.....#",
		"#.S.##..#",
		"#.s.lr..#",
		"#.......#",
	]
	await show_rows(wanted)
	same(drawn_rows(Vector2i(9, 10), letter_of), wanted)
	await show_rows(["......", ".###..", "......"])
	same(drawn_rows(Vector2i(6, 3), letter_of)[1], ".lmr..", "a wall of one row")
	same(claim("wall_height = 3"), 1, "warnings for two levels")


func test_a_border_rings_rooms_and_turns_outer_corners() -> void:
	map.skin = bare_skin()
	give_border(map.skin.looks.wall)
	await show_rows(["", "", "##....", "##.", "##.", "##."])
	var spell := func(tile: Vector2i) -> String:
		return LETTERS[tile].repeat(2) + " " if tile in LETTERS else "%x%x " % [tile.x, tile.y]
	var wanted := [
		"00 20 20 20 20 20 20 40 ",
		"02 11 21 21 21 21 31 42 ",
		"02 12 .. .. .. .. 32 42 ",
		"02 12 .. 60 23 23 33 42 ",
		"02 12 .. 32 a0 24 24 44 ",
		"02 12 .. 32 42 ## ## ## ",
	]
	same(drawn_rows(Vector2i(8, 6), spell), wanted)


func test_a_terrain_ends_above_a_face_that_is_a_terrain() -> void:
	map.skin = LevelmillSkin.get_default().duplicate()
	map.skin.looks = {"wall": terrain_look("wall.hedge"), "front": terrain_look("water")}
	await show_rows(["", "", "", "#...", "#..."])
	for index in 6:
		map.set_cell(CORNER + Vector2i(1 + index % 3, 1 + index % 2), "ground", "front", false)
	var by_hand := all_cells().map(tile_at.bind("ground"))
	map.skin.looks.wall.face = LevelmillFace.new()
	map.skin.looks.wall.face.terrain = "water"
	map.skin.looks.wall.face.rows = 2
	await show_rows(["", "", "", "#...", "#..."])
	check(all_cells().map(tile_at.bind("ground")) == by_hand, "as if painted by hand")
	claim("is missing")


func test_edits_and_both_autotilers_draw_the_same_walls() -> void:
	map.skin = bare_skin()
	map.skin.looks.wall.face = tall_face()
	give_border(map.skin.looks.wall)
	map.skin.looks.wall.atlas_coords.append(Vector2i(13, 15))
	map.skin.outside_margin = 20
	var level := await show_new("cave", 3, {"width": 40, "height": 36, "outside": "wall"})
	await check_edits_equal_a_fresh_drawing("ground", ["wall", "wall", "floor"], ["ground"])
	var cells: Array = range(80 * 76).map(
		func(index: int) -> Vector2i: return Vector2i(index % 80 - 20, floori(index / 80.0) - 20)
	)
	var by_python := cells.map(tile_at.bind("ground"))
	check([] not in by_python, "the margin is filled")
	Levelmill.stop()
	await map.show_level(level)
	check(cells.map(tile_at.bind("ground")) == by_python, "GDScript draws as Python does")
	claim("too thin")


func test_the_outside_runs_on_with_no_seam_as_far_as_a_camera_sees() -> void:
	var level := await show_new("depths", 2, {"outside": "wall"})
	var half: int = ProjectSettings.get_setting("display/window/size/viewport_width") / 2
	var reach := ceili(half / map.get_cell_transform().x.length())
	var layer := level.outside_layer
	var far := [Vector2i.ONE * -reach, level.size - Vector2i.ONE + Vector2i.ONE * reach]
	for cell: Vector2i in far + [Vector2i(-1, -1), Vector2i(-1, 0), level.size]:
		var tiles := map.get_tile_layer(cell, layer)
		var tile := tiles.get_cell_tile_data(cell) if tiles else null
		check(tile != null, "a tile at %s" % cell)
		for bit: int in [0, 4, 8, 12] if tile else []:
			same(tile.get_terrain_peering_bit(bit), tile.terrain, "no edge at %s" % cell)
	level = await show_new("dungeon", 2, {"outside": "wall", "rooms": 3})
	check(level.size.x * level.size.y < 64 * 64, "only the layer with the outside is large")
	check(tile_at(level.start, "ground") != [], "the floor is drawn all the same")
	await show_new("depths", 2)
	same(tile_at(Vector2i(-1, -1), layer), [], "without an outside")


func test_a_wrong_face_or_border_is_named() -> void:
	var level := await Levelmill.generate("cave", 1)
	map.level_failed.connect(func(_error: LevelmillError) -> void: pass)
	map.skin = bare_skin()
	var wall: LevelmillTileLook = map.skin.looks.wall
	wall.face = tall_face()
	wall.face.left = [Vector2i.ZERO]
	check("`left` has 1 rows" in str(await map.show_level(level)), "uneven rows")
	wall.face.terrain = "Cliff"
	check("'face of wall': Unknown terrain" in str(await map.show_level(level)), "no terrain")
	wall.face = null
	wall.border = Rect2i(0, 0, 4, 4)
	check("border is 4 by 4" in str(await map.show_level(level)), "an even border")
	wall.border = Rect2i()
	same(await map.show_level(level), null, "once it is mended")


func demanding_skin() -> LevelmillSkin:
	var skin := bare_skin()
	skin.looks.wall.face = tall_face()
	var door := Node2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(17, 4)
	door.add_child(StaticBody2D.new())
	door.get_child(0).add_child(shape)
	door.get_child(0).scale.x = 2
	door.get_child(0).owner = door
	shape.owner = door
	skin.looks["door"] = LevelmillSceneLook.new()
	skin.looks.door.scene = PackedScene.new()
	skin.looks.door.scene.pack(door)
	door.free()
	for kind: String in ["chest", "couch", "barrel"]:
		skin.looks[kind] = LevelmillSpriteLook.new()
		skin.looks[kind].texture = picture(18 if kind == "barrel" else 32, 40)
	skin.looks.chest.used_from = "south"
	skin.looks["crate"] = LevelmillLook.new()
	return skin


func test_a_skin_says_what_its_art_needs() -> void:
	var skin := demanding_skin()
	var props := {"chest": {"used_from": "south", "size": [2, 1]}}
	var wanted := {"wall_height": 3, "door_width": 2, "outside": "wall", "props": props}
	same(skin.get_params(false), wanted)
	var omitted: Array = skin.get_params().omit
	var kinds := ["barrel", "couch", "key", "crate", "pillar"]
	same(kinds.map(omitted.has), [false, false, false, true, true], "omitted")
	skin.looks.door.size = Vector2i(3, 1)
	same(skin.get_params().door_width, 3, "a stated size wins")
	give_border(skin.looks.wall)
	same([skin.get_params().wall_width, skin.get_params().wall_height], [4, 6], "a border")
	skin.looks["urn"] = LevelmillSceneLook.new()
	skin.looks.urn.properties["loot"] = "items"
	same(skin.get_params().props.urn, {"holds_items": true})
	same(LevelmillSkin.get_default().duplicate(true).get_params(), {}, "a copy of the add-on's")


func test_a_terrain_with_no_tiles_for_a_thin_wall_needs_two_cells() -> void:
	var skin := bare_skin()
	skin.looks.erase("wall")
	skin.tile_set.add_terrain_set()
	skin.tile_set.add_terrain(0)
	skin.tile_set.set_terrain_name(0, 0, "Wall")
	var atlas: TileSetAtlasSource = skin.tile_set.get_source(0)
	var sizes := []
	# The peering bits of a solid tile, of a west rim, and of each thin wall.
	for bits: Array in [[0, 3, 4, 7, 8, 11, 12, 15], [0, 3, 4, 12, 15], [4, 12], [0, 8]]:
		var data := atlas.get_tile_data(Vector2i(sizes.size(), 0), 0)
		data.terrain_set = 0
		data.terrain = 0
		for bit: int in bits:
			data.set_terrain_peering_bit(bit, 0)
		var params := skin.get_params()
		sizes.append([params.get("wall_width", 1), params.get("wall_height", 1)])
	same(sizes, [[1, 1], [2, 2], [1, 2], [1, 1]])
	skin.tile_set.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_CORNERS)
	skin.looks["wall"] = terrain_look("0:0")
	skin.looks.wall.face = tall_face()
	same([skin.get_params().wall_width, skin.get_params().wall_height], [2, 4], "by corners")
	skin.layers["walls"] = LevelmillLayerStyle.new()
	skin.layers.walls.dual_grid = true
	check(not skin.get_params().has("wall_width"), "a dual grid shows a wall of one cell")


func test_a_skins_params_fit_every_built_in_recipe() -> void:
	map.skin = demanding_skin()
	var params := map.skin.get_params()
	for recipe: String in given.recipes:
		var level := await Levelmill.generate(recipe, 7, params)
		same(str(level.error), "<null>", recipe)
		for object in level.objects:
			check(object.kind.get_slice(".", 0) not in params.omit, recipe + " has " + object.kind)
	await show_new("depths", 7, params)
