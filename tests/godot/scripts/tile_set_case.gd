extends "map_case.gd"
## Helpers that make TileSets and look at what a map draws with them.

const Art := preload("atlas_art.gd")
const Layouts := preload("res://addons/levelmill/runtime/skin/atlas_layouts.gd")
const Detector := preload("res://addons/levelmill/runtime/skin/layout_detector.gd")
const Pictures := preload("res://addons/levelmill/runtime/skin/tile_pictures.gd")

const LAND := Color.GREEN
const SEA := Color.BLUE
const SAND := Color.YELLOW
const CLEAR := Color(0, 0, 0, 0)
const MAZE := {"width": 5, "height": 4}
const CAVE := {"width": 20, "height": 14, "least_width": 1}
const BETTER := &"_better_terrain"

var skin := LevelmillSkin.new()
var pictures: Dictionary[TileSet, Pictures] = {}


func _init() -> void:
	skin.tile_set = TileSet.new()
	skin.looks = {"exit": LevelmillLook.new()}
	map.skin = skin


func is_wall(cell: Vector2i) -> bool:
	return map.level.has_cell(cell) and not map.level.is_walkable(cell)


## What the uppermost tile that isn't clear shows there. [param offset] is from the cell's middle.
func color_at(cell: Vector2i, offset := Vector2.ZERO, top: Node = null) -> Color:
	var color := CLEAR
	var below := (top if top else map._loader.view).find_children("*", "TileMapLayer", true, false)
	for layer: TileMapLayer in ([top] if top else []) + below:
		var point := layer.to_local(map.cell_to_world(cell) + offset * Art.SIDE)
		var at := layer.local_to_map(point)
		var coords := layer.get_cell_atlas_coords(at)
		if layer.get_cell_source_id(at) >= 0:
			if not pictures.has(layer.tile_set):
				pictures[layer.tile_set] = Pictures.new(layer.tile_set)
			var id := Vector4i(layer.get_cell_source_id(at), coords.x, coords.y, 0)
			var pixel := pictures[layer.tile_set].image_of(id).get_pixelv(point.posmod(Art.SIDE))
			color = pixel if pixel.a > 0 else color
	return color


func bare(layout: String, inside: Color, outside: Color, inset := 3) -> LevelmillAutotileLook:
	var look := LevelmillAutotileLook.new()
	var atlas := Art.atlas(Layouts.places_in(layout), inside, outside, inset)
	look.source_id = skin.tile_set.add_source(atlas)
	return look


func plain(color: Color) -> LevelmillTileLook:
	var look := LevelmillTileLook.new()
	look.source_id = skin.tile_set.add_source(Art.atlas({255: Vector2i.ZERO}, color, color))
	look.atlas_coords = [Vector2i.ZERO]
	return look


## Adds the corner terrains Sea and Land, and gives Land's look.
func shore(kind: String, inset: int, edge := SEA) -> LevelmillTerrainLook:
	var places := Layouts.places_in("corners_4x4")
	var land := Art.atlas(places, LAND, edge, inset)
	skin.tile_set.add_source(land)
	var sea: TileData = skin.tile_set.get_source(plain(SEA).source_id).get_tile_data(
		Vector2i.ZERO, 0
	)
	var tiles := {0: sea}
	for mask in places:
		tiles[mask] = land.get_tile_data(places[mask], 0)
	if kind == "better":
		skin.tile_set.set_meta(BETTER, {"terrains": [["Sea", SEA, 1], ["Land", LAND, 1]]})
	else:
		skin.tile_set.add_terrain_set()
		skin.tile_set.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_CORNERS)
		for index in 2:
			skin.tile_set.add_terrain(0)
			skin.tile_set.set_terrain_name(0, index, ["Sea", "Land"][index])
	for mask: int in tiles:
		var meta := {"type": int(mask > 0)}
		if kind != "better":
			tiles[mask].terrain_set = 0
			tiles[mask].terrain = meta.type if kind == "terrain" or mask in [0, 255] else -1
		for index: int in [1, 3, 5, 7]:
			if kind != "better":
				tiles[mask].set_terrain_peering_bit(Art.BITS[index], mask >> index & 1)
			elif mask >> index & 1:
				meta[Art.BITS[index]] = [1]
		if kind == "better":
			tiles[mask].set_meta(BETTER, meta)
	return terrain_look("Land")


## Each of [param terrains] is a name, a kind and categories. The tiles lie in one row.
func better(terrains: Array, tiles: Array) -> TileSetAtlasSource:
	var places := {}
	for index in tiles.size():
		places[index] = Vector2i(index, 0)
	var atlas := Art.atlas(places, LAND, SEA)
	skin.tile_set.add_source(atlas)
	var entries := terrains.map(func(each: Array) -> Array: return [each[0], SEA] + each.slice(1))
	skin.tile_set.set_meta(BETTER, {"terrains": entries, "version": "0.2"})
	for index in tiles.size():
		atlas.get_tile_data(places[index], 0).set_meta(BETTER, tiles[index])
	return atlas


## Shows a level whose ground is empty but for these rows of rock and brick.
func paint(rows: Array) -> void:
	skin.looks.merge({"wall": LevelmillLook.new(), "floor": LevelmillLook.new()})
	var level := await show_new("cave", 1, CAVE)
	for y in rows.size():
		for x: int in rows[y].length():
			map.set_cell(
				Vector2i(x, y), "ground", {"R": "rock", "B": "brick"}.get(rows[y][x], ""), true
			)
	var edited := all_cells().map(tile_at.bind("ground"))
	await map.show_level(level)
	same(all_cells().map(tile_at.bind("ground")), edited, "set_cell draws as a fresh map does")


## Each tile's atlas x and alternative.
func row_of(y: int, width := 5) -> Array:
	var tiles := range(width).map(func(x: int) -> Array: return tile_at(Vector2i(x, y), "ground"))
	return tiles.map(func(each: Array) -> Array: return [each[1].x, each[2]] if each else [])
