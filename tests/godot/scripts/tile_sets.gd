extends "tile_set_case.gd"
## TileSets as other people make them: bare atlases, Better Terrain's, and those for a dual grid.

const Autotiler := preload("res://addons/levelmill/runtime/map/autotiler.gd")
const EditedLevel := preload("res://addons/levelmill/runtime/baked/edited_level.gd")
const Order := preload("res://addons/levelmill/runtime/skin/terrain_order.gd")


func test_each_layout_has_every_pattern_of_its_kind_once() -> void:
	var counts := {"blob": [47], "sides": [16], "corners": [15], "3x3": [9, 13]}
	for layout in Layouts.LAYOUTS:
		var masks := Layouts.places_in(layout).keys()
		check(masks.size() in counts[layout.get_slice("_", 0)], layout)
		for mask: int in masks:
			var is_own := func(cell: Vector2i) -> bool: return mask >> Art.AROUND.find(cell) & 1
			same(Art.mask_at(Vector2i.ZERO, is_own), mask, layout)


func test_the_pictures_tell_each_layout_from_its_first_tile() -> void:
	for layout in Layouts.LAYOUTS:
		var places := Layouts.places_in(layout)
		for mask in places:
			places[mask] += Vector2i.ONE
		var tiles := TileSet.new()
		tiles.add_source(Art.atlas(places, LAND, [SEA, CLEAR][layout.length() % 2]), 4)
		var found := Detector.new(Pictures.new(tiles), 4, places.values()[0])
		same([found.layout, found.corner], [layout, Vector2i.ONE])


func test_a_bare_block_of_47_or_16_gives_each_cell_its_own_tile() -> void:
	for layout: String in ["blob_12x4", "blob_11x5", "sides_4x4"]:
		var places := Layouts.places_in(layout)
		skin.looks.wall = bare(layout, LAND, SEA)
		skin.looks.floor = LevelmillLook.new()
		await show_new("cave", 2, CAVE)
		for cell: Vector2i in all_cells().filter(is_wall):
			var mask := Art.mask_at(cell, is_wall) & (85 if "sides" in layout else 255)
			same(tile_at(cell, "ground")[1], places[mask], "%s at %s" % [layout, cell])


func test_a_block_in_no_layout_names_the_cause() -> void:
	skin.looks.wall = bare("blob_12x4", LAND, LAND)
	map.level_failed.connect(func(_error: LevelmillError) -> void: pass)
	var level := await Levelmill.generate("cave", 1, CAVE)
	for each: Array in [
		[{}, "in no known layout"],
		[{"layout": "blob12x4"}, "Did you mean 'blob_12x4'"],
		[{"layout": "blob_12x4", "corner": Vector2i(10, 0)}, "lacks most tiles"],
		[{"source_id": 9}, "There is no atlas 9"],
	]:
		for property: String in each[0]:
			skin.looks.wall.set(property, each[0][property])
		var error := await map.show_level(level)
		check(each[1] in error.message and "'wall'" in error.message, error.message)


func test_walls_one_cell_wide_are_joined_with_corner_tiles() -> void:
	for art: Array in [["terrain", 3], ["terrain", 8], ["3x3", 3], ["better", 3]]:
		skin.tile_set = TileSet.new()
		skin.looks.floor = plain(SEA)
		skin.looks.wall = bare("3x3", LAND, SEA) if art[0] == "3x3" else shore(art[0], art[1])
		await show_new("maze", 1, MAZE)
		for cell: Vector2i in all_cells().filter(is_wall):
			same(color_at(cell), LAND, "%s: the middle of %s" % [art, cell])
			for side in LevelmillLevel.SIDES:
				var wanted := LAND if is_wall(cell + side) else SEA
				same(color_at(cell, side * 0.45), wanted, "%s: %s of %s" % [art, side, cell])
		same(map.get_missing_patterns().size(), 0, "missing")


func test_composed_tiles_collide_and_follow_set_cell() -> void:
	skin.tile_set.add_physics_layer()
	skin.tile_set.add_custom_data_layer()
	skin.tile_set.set_custom_data_layer_name(0, "hard")
	skin.tile_set.set_custom_data_layer_type(0, TYPE_BOOL)
	skin.looks.floor = plain(SEA)
	skin.looks.wall = bare("3x3", LAND, SEA)
	var atlas: TileSetAtlasSource = skin.tile_set.get_source(skin.looks.wall.source_id)
	for index in atlas.get_tiles_count():
		var data := atlas.get_tile_data(atlas.get_tile_id(index), 0)
		data.set_custom_data("hard", true)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(
			0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
		)
	skin.collision = LevelmillSkin.Collision.TILES
	await show_new("maze", 1, MAZE)
	check_every_cell()
	var cell := Vector2i(3, 0)
	check(
		map.get_tile_layer(cell, "walls").get_cell_tile_data(cell).get_custom_data("hard"), "data"
	)
	same(skin.tile_set.get_source_count(), 2, "the game's TileSet is left alone")
	await check_edits_equal_a_fresh_drawing("walls", ["wall.hedge", ""], ["walls", "ground"])


func test_a_layer_of_the_games_gets_thin_walls_and_then_its_tile_set_back() -> void:
	skin.looks.floor = LevelmillLook.new()
	skin.looks.wall = shore("terrain", 3)
	var layer := TileMapLayer.new()
	layer.tile_set = skin.tile_set
	var sources := skin.tile_set.get_source_count()
	add_child(layer)
	map.tile_layers = {"walls": layer}
	await show_new("maze", 1, MAZE)
	same(layer.get_used_cells().size(), all_cells().filter(is_wall).size(), "tiles")
	_check_walls_in(layer)
	same(skin.tile_set.get_source_count(), sources, "the game's TileSet is left alone")
	map.tile_layers = {}
	await show_new("maze", 2, MAZE)
	same([layer.tile_set, layer.get_used_cells().size()], [skin.tile_set, 0], "afterwards")


func test_a_layer_of_the_games_keeps_its_cells_under_a_dual_grid() -> void:
	skin.looks.floor = plain(SEA)
	skin.looks.wall = bare("corners_4x4", LAND, CLEAR, 8)
	var layer := TileMapLayer.new()
	add_child(layer)
	for seed_value: int in [1, 2]:
		var level := await Levelmill.generate("maze", seed_value, MAZE)
		same(LevelmillMap.fill_layers(level, {"ground": layer, "walls": layer}, skin), null)
	same(layer.find_children("Tiles*", "", true, false).size(), 1, "a second fill replaces it")
	layer = TileMapLayer.new()
	add_child(layer)
	map.tile_layers = {"ground": layer, "walls": layer}
	await show_new("maze", 1, MAZE)
	same(layer.position, Vector2.ZERO, "position")
	check(all_cells().all(layer.get_cell_tile_data), "each cell has a tile")
	_check_walls_in(layer)
	map.set_cell(Vector2i(2, 2), "walls", "", true)
	map.set_cell(Vector2i(1, 1), "walls", "wall", false)
	for cell: Vector2i in all_cells():
		same(color_at(cell, Vector2.ONE * 0.3, layer) == LAND, is_wall(cell), str(cell))


## That they run on toward each other.
func _check_walls_in(layer: TileMapLayer) -> void:
	for cell: Vector2i in all_cells().filter(is_wall):
		for side in LevelmillLevel.SIDES:
			if map.level.has_cell(cell + side) and is_wall(cell + side):
				same(color_at(cell, side * 0.45, layer), LAND, "%s of %s" % [side, cell])


func test_a_rivers_tiles_do_not_put_the_water_over_its_shores() -> void:
	var shore_and_rivers: Array[PackedInt32Array] = [
		[0, 0, 0, 0, 1, 1, 1, 0, 0], [1, 1, 0, 0, 0, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0, 0, 1, 0]
	]
	var order := Order.new(shore_and_rivers)
	same([order.edge(0, 1), order.edge(1, 0)], [1, 1])


func test_land_shows_its_shore_against_a_sea_that_is_wall() -> void:
	for kind: String in ["terrain", "better", "bare", "see-through"]:
		skin.tile_set = TileSet.new()
		if kind in ["terrain", "better"]:
			skin.looks.floor = shore(kind, 3, SAND)
			skin.looks.wall = terrain_look("Sea")
		else:
			skin.looks.floor = bare("blob_12x4", LAND, SAND if kind == "bare" else CLEAR)
			skin.looks.wall = plain(SEA)
		await show_new("maze", 1, MAZE.merged({"corridor_width": 3}))
		for cell in all_cells():
			same(color_at(cell), SEA if is_wall(cell) else LAND, "%s at %s" % [kind, cell])
			for side: Vector2i in [] if is_wall(cell) else LevelmillLevel.SIDES:
				var edge := SEA if kind == "see-through" else SAND
				var wanted := edge if is_wall(cell + side) else LAND
				same(color_at(cell, side * 0.45), wanted, "%s: %s of %s" % [kind, side, cell])
	await check_edits_equal_a_fresh_drawing("walls", ["wall.hedge", ""], ["walls", "ground"])


func test_a_floor_runs_on_beneath_a_wall_that_it_joins_or_shows_through() -> void:
	skin.looks.floor = bare("blob_12x4", LAND, SAND)
	for is_tree: bool in [true, false]:
		skin.looks.wall = plain(Color(SEA, 0.5) if is_tree else SEA)
		skin.looks.floor.joins = [] if is_tree else ["wall"]
		await show_new("maze", 1, MAZE)
		for cell in all_cells():
			if Rect2i(Vector2i.ZERO, map.level.size).grow(-1).has_point(cell):
				same(tile_at(cell, "ground")[1], Vector2i(9, 2), str(cell))


func test_the_own_skins_ground_runs_on_beneath_every_wall_of_a_town() -> void:
	map.skin = null
	var level := await show_new("city", 3, {"width": 64, "height": 64})
	var bare_cells := all_cells().filter(
		func(cell: Vector2i) -> bool:
			return level.get_cell_name(cell, "ground") and not tile_at(cell, "ground")
	)
	same(bare_cells, [])
	same(map._loader.view.skin_layers.by_name.keys().size(), level.layers.size(), "no other layers")


func test_art_for_a_dual_grid_gets_one_and_ends_at_cell_borders() -> void:
	for kind: String in ["bare", "bare on a plain tile", "terrain"]:
		skin.tile_set = TileSet.new()
		skin.looks.floor = bare("corners_4x4", SEA, CLEAR, 8) if kind == "bare" else plain(SEA)
		skin.looks.wall = bare("corners_4x4", LAND, CLEAR, 8)
		if kind == "terrain":
			skin.looks.wall = shore("without centers", 8)
			skin.looks.floor = terrain_look("Sea")
		for recipe: String in ["maze", "cave"]:
			await show_new(recipe, 1, MAZE if recipe == "maze" else CAVE)
			for cell in all_cells():
				for corner: Vector2 in [Vector2(-0.45, -0.45), Vector2(0.45, 0.45)]:
					var wanted := LAND if is_wall(cell) else SEA
					same(color_at(cell, corner), wanted, "%s, %s at %s" % [kind, recipe, cell])
	await check_edits_equal_a_fresh_drawing("ground", ["wall", "floor"], ["ground"])


func test_better_terrains_rules_categories_and_symmetry_choose_the_tile() -> void:
	var hard := [0]
	# Rock's cap has no hard cell above it. Its one end is mirrored, and Brick has no rules.
	better(
		[["Hard", 2, []], ["Rock", 0, hard], ["Brick", 0, hard]],
		[
			{"type": 1, 0: hard, 8: hard, 12: hard},
			{"type": 1, 0: hard, 8: hard},
			{"type": 1, 0: hard, 8: [-1], "symmetry": 1},
			{"type": 2},
		]
	)
	await paint(["BBBBB", ".RRRB", ".....", ".RRR."])
	same(row_of(1), [[], [2, 0], [0, 0], [0, 0], [3, 0]], "under the bricks")
	same(row_of(3), [[], [2, 0], [1, 0], [2, TileSetAtlasSource.TRANSFORM_FLIP_H], []], "alone")
	await paint([".R..."])
	same([claim("'Rock' is missing 1"), row_of(0)[1].size()], [1, 2], "no hole where none fits")


func test_better_terrain_decorates_empty_cells_by_their_probability() -> void:
	var atlas := better([["Rock", 0, []]], [{"type": 0}, {"type": -1, 4: [0]}])
	for probability: float in [1.0, 0.5]:
		atlas.get_tile_data(Vector2i(1, 0), 0).probability = probability
		await paint([".".repeat(20), "R".repeat(20), ".".repeat(20)])
		check(
			absi(row_of(0, 20).count([1, 0]) - int(20 * probability)) <= 10 - 10 * probability, "on"
		)
		check(probability == 1 or [] in row_of(0, 20), "some are left bare")
		same(row_of(2, 20).count([]), 20, "none beneath")
	map.set_cell(Vector2i(3, 1), "ground", "", true)
	same(tile_at(Vector2i(3, 0), "ground"), [], "it goes with its rock")


func test_godots_terrain_keeps_a_name_that_better_terrain_has_too() -> void:
	better([["Land", 0, []]], [{"type": 0}])
	skin.looks.rock = shore("terrain", 3)
	skin.looks.brick = terrain_look("Land (Better Terrain)")
	await paint(["RR.B", "RR.."])
	same([tile_at(Vector2i.ZERO, "ground")[0], tile_at(Vector2i(3, 0), "ground")[0]], [1, 0])


func test_python_draws_what_gdscript_does_with_these_tile_sets() -> void:
	skin.looks.floor = shore("better", 3)
	skin.looks.wall = terrain_look("Sea")
	skin.looks.rock = bare("3x3", LAND, SEA)
	await show_new("maze", 1, MAZE)
	map.set_cell(Vector2i.ONE, "walls", "rock", false)
	var view: Node = map._loader.view
	for layer: Node in view.skin_layers.by_name.values():
		var sheet: Dictionary = layer.describe()
		sheet = sheet.source.describe() if sheet.has("source") else sheet
		var request := Levelmill.request("draw", {"skin": view.palette.packed, "sheet": sheet})
		await request.wait()
		var autotiler := Autotiler.new(sheet, view.palette.brushes)
		same(request.result.chunks[0][2], autotiler.draw(autotiler.bounds), layer.name)


func test_a_bake_follows_tiles_that_have_none_of_godots_terrains() -> void:
	var level := await Levelmill.generate("cave", 1, CAVE)
	var changed := await Levelmill.generate("cave", 1, CAVE)
	for x in range(2, 18, 3):
		var cell := Vector2i(x, 4 + x % 5)
		var is_open := not level.is_walkable(cell)
		changed.set_cell(cell, "ground", "floor" if is_open else "wall", is_open)
	var baker: Node = load("res://tests/baked_case.gd").new()
	add_child(baker)
	for layout: String in ["blob_12x4", "corners_4x4"]:
		var inset := 3 if "blob" in layout else 8
		skin.looks.floor = bare(layout, SEA, CLEAR, inset)
		skin.looks.wall = bare(layout, LAND, CLEAR, inset)
		var scene: Node2D = baker.bake(level, skin)
		var repainted: Node2D = baker.bake(changed, skin)
		check(scene.has_node("Tiles/GroundUnder"), "a backdrop")
		same(EditedLevel.new(scene).level.walkable, level.walkable, layout + ", as baked")
		for layer: TileMapLayer in scene.get_node("Tiles").get_children():
			layer.tile_map_data = repainted.get_node(scene.get_path_to(layer)).tile_map_data
		same(EditedLevel.new(scene).level.walkable, changed.walkable, layout + ", repainted")
		scene.free()
		repainted.free()


## The author's own program drew the layers of this scene from its world layer.
func compare_with_the_authors_dual_grid() -> void:
	var scene: Node = load("res://jess_layers/map.tscn").instantiate()
	var world: TileMapLayer = scene.find_child("WorldLayer")
	var rect := world.get_used_rect()
	var level := await Levelmill.generate("cave", 1, {"width": rect.size.x, "height": rect.size.y})
	skin.tile_set = world.tile_set
	for source in range(1, 4):
		skin.looks["ground%d" % source] = LevelmillAutotileLook.new()
		skin.looks["ground%d" % source].source_id = source
	skin.looks.merge({"wall": LevelmillLook.new(), "floor": LevelmillLook.new()})
	await map.show_level(level)
	for cell in all_cells():
		var source := world.get_cell_atlas_coords(cell + rect.position).x + 1
		map.set_cell(cell, "ground", "ground%d" % source if source else "", true)
	var theirs := tiles_in(scene, -rect.position)
	var ours := tiles_in(map, Vector2i.ZERO)
	check(theirs.size() > 900, "the author's tiles")
	same(theirs.keys().filter(func(each: Array) -> bool: return each not in ours), [], "lacking")
	same(ours.size(), theirs.size(), "tiles")
	scene.free()


## Those of the dual grids.
func tiles_in(root: Node, offset: Vector2i) -> Dictionary:
	var found := {}
	for layer: TileMapLayer in root.find_children("*", "TileMapLayer", true, false):
		for cell: Vector2i in (
			[] if layer.has_meta("_levelmill_backdrop") else layer.get_used_cells()
		):
			var source := layer.get_cell_source_id(cell)
			if source > 0 and layer.get_cell_atlas_coords(cell) != Vector2i(0, 3):
				found[[cell + offset, source, layer.get_cell_atlas_coords(cell)]] = true
	return found
