extends RefCounted
## Lets the looks of different level layers meet as those of one layer do, so that land shows its
## shore against a sea that is wall.

const _LayerCells := preload("layer_cells.gd")
const _Palette := preload("../skin/palette.gd")
const _SkinLayer := preload("skin_layer.gd")

var _level: LevelmillLevel
var _palette: _Palette


func _init(level: LevelmillLevel, palette: _Palette) -> void:
	_level = level
	_palette = palette


## The cells of the level's other layers that the skin layer's edges should take account of.
func find_context(skin_layer: _SkinLayer) -> Array[_LayerCells._Context]:
	var own := {}
	for number in skin_layer.brushes:
		if _palette.brushes[number].has_edges or skin_layer.dual_grid:
			own[number] = true
	var found: Array[_LayerCells._Context] = []
	var is_above := false
	for layer: String in _level.layers if own else {}:
		if layer == skin_layer.layer:
			is_above = true
			continue
		var context := _LayerCells._Context.new(layer, is_above)
		var legend := _level.layers[layer].legend
		for index in range(1, legend.size()):
			var other := _palette.brush_of(legend[index])
			if is_above and own.keys().any(_has_ground_of.bind(_palette.look_of_brush(other))):
				continue
			var meets := _is_covered_by if is_above else _lies_over.bind(layer)
			if own.keys().any(
				func(each: int) -> bool:
					return each != other and meets.call(each, other, skin_layer)
			):
				context.brushes[index] = other
		if context.brushes:
			found.append(context)
	return found


## The brush to draw beneath the see-through edges of one level layer's skin layers, or EMPTY.
func find_backdrop(skin_layers: Array) -> int:
	var above := []
	var drawn: Dictionary[int, int] = {}
	var is_needed := false
	for skin_layer: _SkinLayer in skin_layers:
		for context in skin_layer.context:
			above += context.brushes.values() if context.is_above else []
		for index in skin_layer.get_drawn_indices():
			drawn[index] = skin_layer.brushes[index]
			# A terrain of Godot's has `underlay` for this, and may be meant to show the sky.
			if above or not _palette.is_godots_own(drawn[index]):
				is_needed = is_needed or _palette.has_see_through_edges(drawn[index])
	var legend := _level.layers[skin_layers[0].layer].legend
	return _choose_backdrop(above, drawn, legend) if is_needed else _Palette.EMPTY


## What covers the layer comes first, then a look without edges, and walls last.
func _choose_backdrop(above: Array, drawn: Dictionary[int, int], legend: PackedStringArray) -> int:
	var ranked := []
	for index in drawn:
		if drawn.values().count(drawn[index]) < drawn.size():
			var has_edges := _palette.brushes[drawn[index]].has_edges
			ranked.append([int(has_edges), int(legend[index].begins_with("wall")), index])
	ranked.sort()
	for number: int in above + ranked.map(func(each: Array) -> int: return drawn[each[2]]):
		if _is_opaque(number) and not _palette.wall_parts_of(number):
			return number
	return _Palette.EMPTY


## Whether the lower look is to end, with its edge, where the upper one begins. It runs on beneath
## one that has an edge of its own there, or that it can be seen through.
func _is_covered_by(lower: int, upper: int, skin_layer: _SkinLayer) -> bool:
	var look := _palette.look_of_brush(upper)
	if not (look and _palette.brushes[upper].has_tiles()):
		return false
	if look.underlay or _palette.wall_parts_of(upper):
		return false
	if not _shows_edge(lower, upper) or _shows_edge(upper, lower):
		return false
	if _has_tiles_toward(lower, upper):
		return true
	return _is_opaque(upper) and (skin_layer.is_own() or not _palette.has_see_through_edges(lower))


## Whether the look is a tile of that terrain, such as a tree with its grass painted in.
func _has_ground_of(lower: int, look: LevelmillLook) -> bool:
	var tile := look as LevelmillTileLook
	if not (tile and tile.atlas_coords):
		return false
	var tiles := _palette.reader.tile_set
	var id := Vector4i(tile.source_id, tile.atlas_coords[0].x, tile.atlas_coords[0].y, 0)
	var data := _Palette._TileSetReader.tile_data(tiles, id)
	var brush := _palette.brushes[lower]
	if not data or data.terrain < 0 or data.terrain_set != brush.terrain_set:
		return false
	return tiles.get_terrain_name(data.terrain_set, data.terrain) == brush.label


func _lies_over(upper: int, lower: int, skin_layer: _SkinLayer, lower_layer: String) -> bool:
	if lower in skin_layer.brushes or not _palette.brushes[lower].has_tiles():
		return false
	var is_dual := _palette.style_of(lower_layer).dual_grid or _palette.is_made_for_dual_grid(lower)
	if _has_tiles_toward(upper, lower):
		return true
	if (
		_level.is_side_view()
		and _palette.brushes[upper].has_edges
		and not _shows_edge(upper, lower)
	):
		return true  # the ground joins a slope
	var may_yield := is_dual or not skin_layer.dual_grid
	return may_yield and _is_covered_by(lower, upper, skin_layer)


func _shows_edge(number: int, other: int) -> bool:
	var brush := _palette.brushes[number]
	return brush.has_edges and brush.toward[other] != brush.edges.size() - 1


## Whether its edge there was drawn for that very terrain.
func _has_tiles_toward(number: int, other: int) -> bool:
	var brush := _palette.brushes[number]
	var neighbour := _palette.brushes[other]
	return (
		_shows_edge(number, other)
		and brush.terrain_set == neighbour.terrain_set
		and brush.edges[brush.toward[other]] == neighbour.label
	)


func _is_opaque(number: int) -> bool:
	return _palette.brushes[number].get_plain_tiles().all(_palette.pictures.covers_its_cell)
