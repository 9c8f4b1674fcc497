extends "baked_case.gd"
## Hand edits to baked levels of other kinds of art. With `tile_set` given, that is the dual grid.

const EditedLevel := preload("res://addons/levelmill/runtime/baked/edited_level.gd")

const CAVE := {"width": 22, "height": 16}
const SQUARE_CORNERS: Array[int] = [3, 7, 11, 15]
const ISOMETRIC_CORNERS: Array[int] = [1, 5, 9, 13]
const LAYOUTS: Array[int] = [
	TileSet.TILE_LAYOUT_DIAMOND_DOWN, TileSet.TILE_LAYOUT_DIAMOND_RIGHT, TileSet.TILE_LAYOUT_STACKED
]


func test_an_isometric_level_follows_painted_tiles_and_dragged_things() -> void:
	var level := await Levelmill.generate("house", 3, {"width": 18, "height": 16})
	for layout: int in LAYOUTS.slice(1):
		var skin := LevelmillSkin.new()
		skin.fallback = LevelmillSkin.get_default()
		skin.tile_set = _corner_tiles(layout)
		for layer: LevelmillLayer in level.layers.values():
			for cell_name in layer.legend.slice(1):
				skin.looks[cell_name] = _tile_look(skin.looks.size())
		await _check_copied_tiles(level, skin, "isometric%d" % layout)


func test_painted_rooms_follow_painted_tiles_and_dragged_things() -> void:
	var params := {"pieces": given.get("rooms", "res://demos/rooms/temple.toml"), "rooms": 6}
	var level := await Levelmill.generate(
		"depths", given.get("seed", "3"), params.merged({"only": []})
	)
	var skin := LevelmillSkin.get_default().with_scenes({})
	for collision: LevelmillSkin.Collision in [
		LevelmillSkin.Collision.LEVEL, LevelmillSkin.Collision.TILES
	]:
		skin.collision = collision
		await _check_copied_tiles(level, skin, "painted%d" % collision)


func test_a_dual_grid_follows_painted_terrain_and_single_tiles() -> void:
	var level := await Levelmill.generate("cave", 3, CAVE)
	var changed := await Levelmill.generate("cave", 3, CAVE)
	var edits := {}
	for x in range(2, 20, 3):
		var cell := Vector2i(x, 11 + x % 4)
		edits[cell] = not level.is_walkable(cell)
		changed.set_cell(cell, "ground", "floor" if edits[cell] else "wall", edits[cell])
	for layout: int in [-1] + LAYOUTS:
		var skin := LevelmillSkin.new()
		skin.tile_set = _corner_tiles(layout)
		if given.has("tile_set"):
			skin.tile_set = load(given.tile_set).duplicate(true)
			skin.tile_set.tile_layout = maxi(layout, 0)
		skin.looks = {"wall": terrain_look("0:0"), "floor": terrain_look("0:1")}
		skin.layers = {"ground": LevelmillLayerStyle.new()}
		skin.layers.ground.dual_grid = true
		var scene := bake(level, skin)
		var layer: TileMapLayer = scene.get_node("Tiles/Ground")
		# First as the terrain's own edges would be, which the bake of a changed level has.
		var repainted := bake(changed, skin)
		layer.tile_map_data = repainted.get_node("Tiles/Ground").tile_map_data
		repainted.free()
		var wanted := edits.duplicate()
		# Then single tiles, each of which lies on the corner of four cells.
		for stroke: Array in [[Vector2i(11, 8), false], [Vector2i(2, 2), true]]:
			var can_walk: bool = stroke[1]
			layer.set_cell(
				stroke[0], layer.tile_set.get_source_id(0), _find_whole_tile(layer, int(can_walk))
			)
			for step: Vector2i in [Vector2i.ZERO, Vector2i.LEFT, Vector2i.UP, -Vector2i.ONE]:
				wanted[stroke[0] + step] = can_walk
		scene = await open(save(scene, "dual%d" % layout))
		_check_cells(level, wanted, "layout %d" % layout)
		same([Vector2i(10, 7), Vector2i(2, 2)].map(map.level.get_cell_name), ["wall", "floor"])
		scene.free()
		await physics_frames(2)


## Every stack of tiles that the level has is copied to a cell of the other sort.
func _check_copied_tiles(level: LevelmillLevel, skin: LevelmillSkin, label: String) -> void:
	same(str(level.error), "<null>")
	var scene := bake(level, skin)
	var layers := scene.find_children("*", "TileMapLayer")
	var stacks := {}
	var targets := {true: [], false: []}
	for index in level.walkable.size():
		@warning_ignore("integer_division")
		var cell := Vector2i(index % level.size.x, index / level.size.x)
		var stack := layers.map(_tile_in.bind(cell))
		var is_inner := Rect2i(Vector2i.ZERO, level.size).grow(-1).has_point(cell)
		if stack.any(func(tile: Array) -> bool: return tile[0] >= 0):
			stacks[stack] = level.is_walkable(cell)
			if is_inner and not (level.get_objects_at(cell) or level.get_door_at(cell)):
				targets[not level.is_walkable(cell)].append(cell)
	var barrel: LevelmillObject = level.objects.filter(_is_a_small_obstacle).front()
	var free: Vector2i = targets[false].pop_back()
	var wanted := {}
	for stack: Array in stacks:
		var cell: Variant = targets[stacks[stack]].pop_back()
		for index in layers.size() if cell != null else 0:
			layers[index].callv("set_cell", [cell] + stack[index])
			wanted[cell] = stacks[stack]
	var grid := EditedLevel.new(scene).grid
	var node: Node2D = scene.find_child("*_Object%d_*" % barrel.id)
	node.position += node.get_parent().transform.affine_inverse().basis_xform(
		grid.basis_xform(free - barrel.cell)
	)
	scene = await open(save(scene, label))
	check(true in wanted.values() and false in wanted.values(), "floor and walls were painted")
	_check_cells(level, wanted, label)
	same([is_solid(barrel.cell), is_solid(free)], [false, true], label + ": a dragged thing")
	same(map.world_to_cell(map.get_node_of(map.level.objects[barrel.id]).global_position), free)
	for cell: Vector2i in [wanted.find_key(true), wanted.find_key(false)]:
		var before := _stack_at(scene, cell)
		var is_unlike := func(each: Vector2i) -> bool: return wanted[each] != wanted[cell]
		var like: Vector2i = wanted.keys().filter(is_unlike)[1]
		for layer in level.layers:
			map.set_cell(cell, layer, map.level.get_cell_name(like, layer), wanted[like])
		await map.paths_updated
		await physics_frames(3)
		same(is_solid(cell), wanted[cell], label + ": a cell that the game changes")
		check(_stack_at(scene, cell) != before, label + ": and its tiles")
	var proof := Levelmill.request("prove", {"level": map.level.packed, "removed": []})
	check((await proof.wait()).has("marks"), "the proof reads it: %s" % proof.error)
	scene.free()
	await physics_frames(2)


func _check_cells(baked: LevelmillLevel, wanted: Dictionary, what: String) -> void:
	same(map.level.size, baked.size, what)
	var wrong := all_cells().filter(
		func(cell: Vector2i) -> bool:
			return map.level.is_walkable(cell) != wanted.get(cell, baked.is_walkable(cell))
	)
	same(wrong, [], what + ": cells that are misread")
	for cell: Vector2i in wanted:
		same(
			[not is_solid(cell), is_on_mesh(cell)],
			[wanted[cell], wanted[cell]],
			"%s at %s" % [what, cell]
		)


func _is_a_small_obstacle(object: LevelmillObject) -> bool:
	return object.blocks and object.size == Vector2i.ONE and object.mount == "floor"


func _find_whole_tile(layer: TileMapLayer, terrain: int) -> Vector2i:
	for cell in layer.get_used_cells():
		var tile := layer.get_cell_tile_data(cell)
		var corners := range(16).filter(tile.is_valid_terrain_peering_bit)
		if corners.map(tile.get_terrain_peering_bit).count(terrain) == 4:
			return layer.get_cell_atlas_coords(cell)
	return -Vector2i.ONE


func _stack_at(scene: Node, cell: Vector2i) -> Array:
	return scene.find_children("*", "TileMapLayer").map(_tile_in.bind(cell))


func _tile_in(layer: TileMapLayer, cell: Vector2i) -> Array:
	var coords := layer.get_cell_atlas_coords(cell)
	return [layer.get_cell_source_id(cell), coords, layer.get_cell_alternative_tile(cell)]


func _tile_look(column: int) -> LevelmillTileLook:
	var look := LevelmillTileLook.new()
	look.atlas_coords = [Vector2i(column, 0)]
	return look


## Sixteen tiles for the corners of two terrains. They are square if [param layout] is -1.
func _corner_tiles(layout: int) -> TileSet:
	var tiles := TileSet.new()
	if layout >= 0:
		tiles.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		tiles.tile_layout = layout as TileSet.TileLayout
		tiles.tile_size = Vector2i(32, 16)
	tiles.add_terrain_set()
	tiles.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_CORNERS)
	tiles.add_terrain(0)
	tiles.add_terrain(0)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = PlaceholderTexture2D.new()
	atlas.texture.size = Vector2(256, 16)
	tiles.add_source(atlas)
	for mask in 16:
		atlas.create_tile(Vector2i(mask, 0))
		var tile := atlas.get_tile_data(Vector2i(mask, 0), 0)
		tile.terrain_set = 0
		tile.terrain = int(mask == 15)
		for index in 4:
			var corner := (SQUARE_CORNERS if layout < 0 else ISOMETRIC_CORNERS)[index]
			tile.set_terrain_peering_bit(corner as TileSet.CellNeighbor, mask >> index & 1)
	return tiles
