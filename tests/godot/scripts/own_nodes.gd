extends "map_case.gd"
## Levels in the game's own parents and TileMapLayers, and with no map at all.

const FAR := Vector2i(-9, -9)


## Keeps count of its cells, as a game's board does.
class _Board:
	extends TileMapLayer
	var heard: Dictionary[Vector2i, bool] = {}

	func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
		for cell in coords:
			heard[cell] = get_cell_source_id(cell) >= 0


class _SelfBuilding:
	extends LevelmillMap
	var wanted: LevelmillLevel

	func _ready() -> void:
		show_level_now(wanted)


func test_nodes_lie_in_the_games_parents_where_they_would_under_the_map() -> void:
	map.position = Vector2(30, -12)
	var level := await show_new("house", 7)
	var records: Array = level.doors + level.objects + level.actors
	await map.clear_level()
	map.show_level_now(level)
	var wanted := records.map(_transform_of)
	var tile := map.get_tile_layer(level.start, "ground").global_transform
	_give_parents()
	same(map.show_level_now(level), null)
	for index in records.size():
		check(_transform_of(records[index]).is_equal_approx(wanted[index]), "record %d" % index)
	check(map.get_tile_layer(level.start, "ground").global_transform.is_equal_approx(tile), "tiles")
	check(map.tile_parent.is_ancestor_of(map.get_tile_layer(level.start, "ground")), "tile parent")
	var person := map.get_node_of(level.actors[0]) as LevelmillPerson
	same(person.get_parent(), map.actor_parent)
	same(person.chaser.map, map)
	var door := map.get_node_of(level.doors[0])
	same(door.get_parent(), map.object_parent)
	var before := door.global_position
	map.position.x += 100
	map.object_parent.position.y += 7
	await map.level_ready
	check(door.global_position.is_equal_approx(before + Vector2(100, 0)), "it follows the map")


func test_nothing_is_left_in_the_games_parents() -> void:
	var parents := _give_parents()
	for way: String in ["cleared", "replaced", "replaced now", "freed", "freed while loading"]:
		var level := await show_new("house", 7)
		var names := parents.map(_names_in)
		check(not names.has([]), "each has nodes")
		if way == "cleared":
			await map.clear_level()
		elif way.begins_with("replaced"):
			same(map.show_level_now(level) if "now" in way else await map.show_level(level), null)
			same(parents.map(_names_in), names, way)
			continue
		else:
			if "loading" in way:
				map.frame_budget = 0.1
				map.show_level(level)
				while await map.progress < 0.5:
					pass
			map.queue_free()
			await physics_frames(2)
			map = LevelmillMap.new()
			add_child(map)
			_give_parents(parents)
		same(parents.map(_names_in), [[], [], []], way)


func test_a_follower_stays_and_a_freed_parent_does_no_harm() -> void:
	var parents := _give_parents()
	var level := await show_new("house", 7)
	var follower := map.get_node_of(level.actors[0])
	follower.reparent(self)
	for parent: Node in parents:
		parent.free()
	map.set_cell(level.start, "ground", "grass", true)
	await show_new("house", 8)
	check(is_instance_valid(follower), "the game took it")


func test_a_parent_that_is_still_being_readied_gets_its_nodes() -> void:
	var scene := Node2D.new()
	var builder := _SelfBuilding.new()
	builder.wanted = await Levelmill.generate("house", 7)
	builder.actor_parent = scene
	builder.object_parent = scene
	builder.tile_parent = scene
	scene.add_child(builder)
	add_child(scene)
	var door := builder.get_node_of(builder.level.doors[0])
	check(door.get_parent() == scene and door.is_node_ready(), "the door")
	check(
		scene.get_node("LevelTiles").get_index() < scene.get_node("LevelFlat").get_index(), "rugs"
	)


func test_the_games_layers_are_filled_followed_and_restored() -> void:
	var level := await show_new("cave", 2)
	var skins_tiles := LevelmillSkin.get_default().tile_set
	var wanted := all_cells().map(tile_at.bind("ground"))
	var board := _add_layer(skins_tiles.duplicate(true))
	var own := tile_at(level.start, "ground")
	board.set_cell(FAR, own[0], own[1], 4096)
	board.set_cell(level.start, own[0], own[1], 8192)
	var before := _tiles_in(board)
	map.tile_layers = {"ground": board, "ground_top": _add_layer(null)}
	for is_now: bool in [true, false]:
		same(map.show_level_now(level) if is_now else await map.show_level(level), null)
		same(map.get_tile_layer(level.start, "ground"), board)
		check(all_cells().map(tile_at.bind("ground")) == wanted, "the same tiles")
		check(board.heard[level.exit], "the subclass has heard of them")
		same(board.get_cell_alternative_tile(FAR), 4096)
	await check_edits_equal_a_fresh_drawing("ground", ["floor", "wall"], ["ground", "ground_top"])
	await map.clear_level()
	same(_tiles_in(board), before)
	var top := map.tile_layers["ground_top"]
	check(not top.tile_set and _tiles_in(top).is_empty(), "the layer that had nothing")
	map.show_level_now(level)
	map.queue_free()
	await physics_frames(2)
	same(_tiles_in(board), before, "once the map is freed")


func test_a_board_gets_the_walkable_cells_alone_and_the_map_draws_the_rest() -> void:
	var level := await show_new("cave", 2)
	var wanted := all_cells().map(tile_at.bind("ground"))
	var board := _add_layer(null)
	map.tile_layers = {"walkable": board}
	same(map.show_level_now(level), null)
	check(all_cells().map(tile_at.bind("ground")) == wanted, "the same tiles")
	map.set_cell(level.exit, "ground", "wall", false)
	map.set_cell(Vector2i.ZERO, "ground", "floor", true)
	var used := board.get_used_cells()
	check(used.all(level.is_walkable), "no wall is on the board")
	same(used.size(), level.passable.count(1))


func test_a_board_has_no_tile_under_an_object_while_that_blocks() -> void:
	var board := _add_layer(null)
	map.tile_layers = {"walkable": board}
	var level := await show_new("house", 7)
	var couch: LevelmillObject = level.objects.filter(_blocks)[0]
	same(board.get_used_cells().size(), level.passable.count(1))
	same(board.get_cell_source_id(couch.cell), -1)
	check(map.get_tile_layer(couch.cell, "ground").get_cell_source_id(couch.cell) >= 0, "floor")
	level.remove_object(couch)
	check(board.get_cell_source_id(couch.cell) >= 0, "its cell is given back")


func test_a_board_and_a_ground_layer_each_get_what_they_would_alone() -> void:
	var level := await Levelmill.generate("cave", 2)
	var alone := {}
	var together: Dictionary[String, TileMapLayer] = {}
	for drawn: String in ["ground", "walkable"]:
		together[drawn] = _add_layer(null)
		map.tile_layers = {drawn: together[drawn]}
		same(map.show_level_now(level), null)
		alone[drawn] = _tiles_in(together[drawn])
	map.tile_layers = together
	same(map.show_level_now(level), null)
	for drawn in together:
		check(alone[drawn] and _tiles_in(together[drawn]) == alone[drawn], drawn)
	same(map.get_tile_layer(level.start, "ground"), together.ground)


func test_one_layer_holds_the_wall_and_draws_its_underlay_behind() -> void:
	var level := await show_new("cave", 2)
	var wall := tile_at(Vector2i.ZERO, "ground_top")
	var beneath := tile_at(Vector2i.ZERO, "ground")
	var layer := _add_layer(null)
	map.tile_layers = {"ground": layer}
	same(map.show_level_now(level), null)
	same(layer.get_cell_atlas_coords(Vector2i.ZERO), wall[1])
	same(layer.get_child(0, true).get_cell_atlas_coords(Vector2i.ZERO), beneath[1])
	map.clear_level()
	await physics_frames(2)
	same(layer.get_child_count(true), 0)


func test_tiles_lie_on_the_levels_cells_wherever_the_layer_is() -> void:
	var level := await show_new("cave", 2)
	var wanted := tile_at(level.start, "ground")
	var layer := _add_layer(null)
	map.tile_layers = {"ground": layer}
	var side := map.cell_to_local(Vector2i.ZERO).x * 2
	for placed: Transform2D in [
		Transform2D(0, Vector2(3, -2) * side), Transform2D(0, Vector2(2, 2), 0, Vector2(5, 7))
	]:
		layer.transform = placed
		same(map.show_level_now(level), null)
		for _move in 2:
			var at := layer.to_local(map.cell_to_world(level.start))
			check(layer.map_to_local(layer.local_to_map(at)).is_equal_approx(at), "on the grid")
			same(layer.get_cell_atlas_coords(layer.local_to_map(at)), wanted[1])
			map.position.x += side
			await physics_frames(2)
		await map.clear_level()
		same([layer.transform, _tiles_in(layer)], [placed, {}])
	layer.tile_set = LevelmillSkin.get_default().tile_set
	layer.set_cell(FAR, wanted[0], wanted[1])
	check("don't line up" in map.show_level_now(level).message, "a layer that can't be moved")
	same([_tiles_in(layer).size(), claim("don't line up")], [1, 1])


func test_another_tile_set_is_matched_by_picture_or_terrain_or_else_refused() -> void:
	var level := await show_new("cave", 2)
	var wanted := tile_at(level.start, "ground")
	var tiles: TileSet = LevelmillSkin.get_default().tile_set.duplicate(true)
	tiles.set_source_id(wanted[0], 77)
	map.tile_layers = {"ground": _add_layer(tiles)}
	same(map.show_level_now(level), null)
	same(tile_at(level.start, "ground"), [77] + wanted.slice(1), "by its picture")
	var atlas: TileSetAtlasSource = tiles.get_source(77)
	var terrain := atlas.get_tile_data(wanted[1], 0).terrain
	atlas.texture = ImageTexture.create_from_image(atlas.texture.get_image())
	same(map.show_level_now(level), null)
	same(map.tile_layers.ground.get_cell_tile_data(level.start).terrain, terrain, "by its terrain")
	map.tile_layers = {"ground": _add_layer(TileSet.new()), "wall": _add_layer(null)}
	check("lacks the skin's tile" in map.show_level_now(level).message, "no tile like it")
	same([claim("lacks the skin's tile"), claim("was given for 'wall'")], [1, 1])


func test_layers_are_filled_with_no_map() -> void:
	var level := await show_new("maze", 2)
	var layer := _add_layer(null)
	same(LevelmillMap.fill_layers(await Levelmill.generate("maze", 3), {"walls": layer}), null)
	same(LevelmillMap.fill_layers(level, {"ground": layer, "walls": layer}), null)
	for cell in all_cells():
		var stacked := ["ground", "ground_top", "walls", "walls_top"].map(
			func(drawn: String) -> Array: return tile_at(cell, drawn)
		)
		stacked = stacked.filter(func(tile: Array) -> bool: return tile != [])
		same(layer.get_cell_atlas_coords(cell), stacked[-1][1] if stacked else -Vector2i.ONE)
	same(LevelmillMap.fill_layers(level, {"ground": self}).code, "parameter")
	var before := _tiles_in(layer)
	var refused := {"ground": layer, "walls": _add_layer(TileSet.new())}
	same(LevelmillMap.fill_layers(level, refused).code, "skin")
	check(_tiles_in(layer) == before, "a failure changes nothing")


func test_a_level_as_a_dictionary_holds_no_object() -> void:
	for recipe: String in ["house", "depths", "city"]:
		var level := await Levelmill.generate(recipe, 3)
		var plain: Dictionary = level.to_dictionary()
		check(bytes_to_var(var_to_bytes(plain)) == plain, recipe + " is plain")
		var start: Vector2i = plain.start
		same(plain.layers.ground[start.y][start.x], level.get_cell_name(level.start, "ground"))
		same([plain.passable[start.y][start.x], plain.passable.size()], [true, level.size.y])
		same(plain.objects[-1].kind, level.objects[-1].kind)
		same(plain.doors[0].cells, Array(level.doors[0].cells))
		plain.objects[0].data.mine = true
		check(not level.objects[0].data.has("mine"), "it is a copy")


## Needs a screen.
func the_picture_is_as_with_the_maps_own_nodes() -> void:
	var level := Levelmill.generate_now("house", 7)
	level.actors.clear()  # they would move between the pictures
	y_sort_enabled = true
	var player := Polygon2D.new()
	player.polygon = [Vector2(-30, -40), Vector2(30, -40), Vector2(30, 40), Vector2(-30, 40)]
	add_child(player)
	player.position = map.cell_to_world(level.rooms[0].center) + Vector2(0, 3)  # no ties
	var pictures: Array[PackedByteArray] = []
	for step in 3:
		if step == 1:
			_give_parents([self, self, self])
		if step == 2:
			map.tile_layers = {"ground": _add_layer(null), "walls": _add_layer(null)}
			texture_filter = TEXTURE_FILTER_NEAREST
		same(map.show_level_now(level), null)
		await map.level_ready
		await RenderingServer.frame_post_draw
		pictures.append(get_viewport().get_texture().get_image().get_data())
	check(pictures[1] == pictures[0], "in the game's parents")
	check(pictures[2] == pictures[0], "in the game's layer")


func _give_parents(parents := []) -> Array:
	for index in 0 if parents else 3:
		parents.append(Node2D.new())
		parents[-1].position = Vector2(40, 25) * index
		parents[-1].scale *= 1 + index
		add_child(parents[-1])
	map.tile_parent = parents[2]
	map.object_parent = parents[1]
	map.actor_parent = parents[0]
	return parents


func _add_layer(tiles: TileSet) -> _Board:
	var layer := _Board.new()
	layer.tile_set = tiles
	add_child(layer)
	return layer


func _transform_of(record: LevelmillRecord) -> Transform2D:
	var node := map.get_node_of(record)
	return node.global_transform if node else Transform2D.IDENTITY


func _names_in(parent: Node) -> Array:
	var names := parent.get_children().map(func(child: Node) -> String: return child.name)
	names.sort()
	return names


func _tiles_in(layer: TileMapLayer) -> Dictionary:
	var tiles := {}
	for cell in layer.get_used_cells():
		tiles[cell] = [layer.get_cell_atlas_coords(cell), layer.get_cell_alternative_tile(cell)]
	return tiles


func _blocks(object: LevelmillObject) -> bool:
	return object.blocks
