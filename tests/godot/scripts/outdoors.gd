extends "map_case.gd"
## Open country and villages, in the add-on's art and in art that lacks most transitions.

const SMALL := {"width": 56, "height": 40}
const GRASS := 0
const DIRT := 1
const WATER := 2
## Clockwise from the east.
const BITS: Array[int] = [0, 3, 4, 7, 8, 11, 12, 15]
const TREE := Vector2i(15, 15)


## Grass has the 13 tiles of a shore. Dirt is lines on grass, and water is lines on dirt.
func sparse_skin() -> LevelmillSkin:
	var atlas := TileSetAtlasSource.new()
	var picture := Image.create_empty(256, 256, false, Image.FORMAT_RGBA8)
	picture.fill(Color.WHITE)
	atlas.texture = ImageTexture.create_from_image(picture)
	var tiles := TileSet.new()
	tiles.add_source(atlas, 0)
	tiles.add_terrain_set()
	for terrain_name: String in ["Grass", "Dirt", "Water"]:
		tiles.add_terrain(0)
		tiles.set_terrain_name(0, tiles.get_terrains_count(0) - 1, terrain_name)
	for mask in 256:
		var is_line := mask & 0xAA == 0 or mask == 255
		var doubled := mask | mask << 8
		var is_blob := mask & 0xAA & ~(doubled << 1 & doubled >> 1) == 0 and mask & 0xAA != 0
		var runs := range(8).filter(func(bit: int) -> bool: return doubled >> bit & 3 == 1)
		if is_blob and runs.size() <= 1:
			add_tile(atlas, GRASS, WATER, mask)
		if is_line:
			add_tile(atlas, DIRT, GRASS, mask)
			add_tile(atlas, WATER, DIRT, mask)
	add_tile(atlas, GRASS, WATER, 255, TREE).probability = 0
	var tree := LevelmillTileLook.new()
	tree.atlas_coords = [TREE]
	var skin := LevelmillSkin.new()
	skin.tile_set = tiles
	skin.fallback = LevelmillSkin.get_default()
	var dirt := terrain_look("Dirt")
	skin.looks = {"path": dirt, "road": dirt, "wall": tree, "roof": tree, "sidewalk": tree}
	return skin


func add_tile(
	atlas: TileSetAtlasSource, own: int, other: int, mask: int, at := -Vector2i.ONE
) -> TileData:
	var count := atlas.get_tiles_count()
	at = at if at.x >= 0 else Vector2i(count % 16, count >> 4)
	atlas.create_tile(at)
	var data := atlas.get_tile_data(at, 0)
	data.terrain_set = 0
	data.terrain = own
	for index in BITS.size():
		data.set_terrain_peering_bit(BITS[index], own if mask >> index & 1 else other)
	return data


func test_the_add_ons_art_draws_every_name() -> void:
	for recipe: String in ["wilds", "village"]:
		await show_new(recipe, 4, SMALL)
		same(Array(map.get_unmapped_names()), [], recipe)
		same(map.get_missing_patterns(), [], recipe)


func test_each_cliff_has_the_tile_that_drops_its_way() -> void:
	var skin := LevelmillSkin.get_default()
	var ways := ["east", "south_east", "south", "south_west", "west", "north_west", "north"]
	for index in BITS.size():
		var way: String = (ways + ["north_east"])[index]
		var drops := [index] if index % 2 else [(index + 7) % 8, index, index + 1]
		var look: LevelmillTileLook = skin.looks["wall.cliff." + way + ".inner".repeat(index % 2)]
		var atlas: TileSetAtlasSource = skin.tile_set.get_source(look.source_id)
		var data := atlas.get_tile_data(look.atlas_coords[0], 0)
		same(atlas.resource_name, "wall.cliff.rim")
		for bit in BITS.size():
			same(data.get_terrain_peering_bit(BITS[bit]) < 0, bit in drops, way)


func test_a_level_keeps_to_the_tiles_that_a_skin_has() -> void:
	map.skin = sparse_skin()
	for recipe: String in ["wilds", "village"]:
		await show_new(recipe, 4, map.skin.get_params().merged(SMALL))
		check(map.level.layers["ground"].legend.has("path"), recipe + " keeps its paths")
		same(map.get_missing_patterns(), [], recipe)


func test_the_skin_draws_the_land_around_a_room_with_art_of_its_own() -> void:
	await show_new("wilds", 4, SMALL.merged({"pieces": "res://demos/rooms/temple.toml"}))
	check(map.level.art.size() > 0, "the rooms bring their art")
	var cell := map.level.start
	check(map.get_tile_layer(cell, "ground").get_cell_source_id(cell) >= 0, "the path is drawn")
