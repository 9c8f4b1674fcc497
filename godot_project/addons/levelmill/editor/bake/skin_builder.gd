extends RefCounted
## Makes the skin that the options of `levelmill bake` describe.

const _EditorMap := preload("../preview/editor_map.gd")
const _Palette := preload("../../runtime/skin/palette.gd")
const _TileSetReader := preload("../../runtime/skin/tile_set_reader.gd")

## Why there is no skin; empty if there is one.
var fault := ""
var skin: LevelmillSkin


## [param order] has the fields of Python's `Order`.
func _init(order: Dictionary, level: LevelmillLevel) -> void:
	skin = _load_skin(order.skin) if order.skin else _make_plain_skin(order, level)
	if fault:
		return
	for hidden: String in order.hidden:
		skin.looks[hidden] = LevelmillLook.new()
	for painted: String in order.paints:
		skin.looks[painted] = _look_of(order.paints[painted])
	var styles := _Palette.new(skin)
	for layer: String in level.layers if order.dual_grid else {}:
		skin.layers[layer] = styles.style_of(layer).duplicate()
		skin.layers[layer].dual_grid = true


## With no skin to say, walls are on the physics layers that their own tiles are on, or else on
## the TileSet's first.
static func take_physics_layers(map: _EditorMap) -> void:
	var of_walls := 0
	var first := 0
	for layer: TileMapLayer in map.find_children("*", "TileMapLayer", true, false):
		var tile_set := layer.tile_set
		for index in tile_set.get_physics_layers_count() if layer.get_used_rect() else 0:
			var bits := tile_set.get_physics_layer_collision_layer(index)
			first = first if first else bits
			if bits & ~of_walls and _has_solid_wall(layer, index, map.level):
				of_walls |= bits
	map.skin.collision_layer = of_walls if of_walls else maxi(first, 1)


static func _has_solid_wall(layer: TileMapLayer, index: int, level: LevelmillLevel) -> bool:
	for cell in layer.get_used_cells():
		var tile := null if level.is_walkable(cell) else layer.get_cell_tile_data(cell)
		if tile and tile.get_collision_polygons_count(index) > 0:
			return true
	return false


static func _look_of(paint: Dictionary) -> LevelmillLook:
	if paint.terrain:
		var terrain := LevelmillTerrainLook.new()
		terrain.terrain = paint.terrain
		return terrain
	if not paint.atlas_coords:
		return LevelmillLook.new()
	if paint.layout != null:
		var block := LevelmillAutotileLook.new()
		block.source_id = paint.source_id
		block.corner = LevelmillRecord.point_from(paint.atlas_coords[0])
		block.layout = paint.layout
		return block
	var tiles := LevelmillTileLook.new()
	tiles.source_id = paint.source_id
	tiles.alternative = paint.alternative
	for coords: Array in paint.atlas_coords:
		tiles.atlas_coords.append(LevelmillRecord.point_from(coords))
	return tiles


func _load_skin(path: String) -> LevelmillSkin:
	var resource := load(path) if ResourceLoader.exists(path) else null
	if resource is TileSet:
		fault = "%s is a TileSet. Give it as --tileset." % path
	elif resource is not LevelmillSkin:
		fault = "Godot can't load %s as a skin." % path
	return resource as LevelmillSkin


func _make_plain_skin(order: Dictionary, level: LevelmillLevel) -> LevelmillSkin:
	var plain := LevelmillSkin.new()
	plain.closed_edges = false  # with no option to open them, it could join no other scene
	plain.tile_set = _find_tile_set(order.tile_set, order.node) if order.tile_set else TileSet.new()
	if not order.tile_set and level.art:
		plain.tile_set.tile_size = level.art[0].cell_size
	if plain.tile_set and plain.tile_set.get_navigation_layers_count() > 0:
		plain.navigation_layers = plain.tile_set.get_navigation_layer_layers(0)
	return plain


func _find_tile_set(path: String, node: String) -> TileSet:
	var resource := load(path) if ResourceLoader.exists(path) else null
	if resource is TileSet:
		return resource
	if resource is not PackedScene:
		fault = "Godot can't load %s as a TileSet or a scene." % path
		if resource is LevelmillSkin:
			fault = "%s is a skin. Give it as --skin." % path
		return null
	var found := _TileSetReader.find_in_scene(resource.get_state())
	for holder in found:
		var only := found.values().count(found[holder]) == found.size()
		if node in [holder, holder.get_file()] or (only and node.is_empty()):
			return found[holder]
	var choices := found.keys().map(func(holder: String) -> String: return path + "#" + holder)
	fault = "Name one of the scene's TileSets: %s." % ", ".join(choices)
	if found.is_empty():
		fault = "No node in %s has a TileSet." % path
	return null
