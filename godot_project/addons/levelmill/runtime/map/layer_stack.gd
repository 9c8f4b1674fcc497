extends Node2D
## Decides which skin layers draw a level's layers, and keeps them in order.
##
## A level layer takes one skin layer, one more on top for the looks that have an underlay, and one
## for each name that needs a placeholder. Art for a dual grid gets layers of its own, and the
## lowest level layer may get a backdrop for see-through edges.

const _Palette := preload("../skin/palette.gd")
const _SkinLayer := preload("skin_layer.gd")
const _Surroundings := preload("../world/surroundings.gd")
const _Transitions := preload("transitions.gd")

const TOP := "_top"
const UNDER := "_under"
## Of the looks in one drawn layer, the group that lies on the level's own grid.
const ON_THE_GRID := -1
## How many values each of the two parts of a skin layer's height can have.
const HEIGHTS := Vector2i(3, 4)

## By name: "ground", "ground_top", "ground_2" for another group, "ground_under" for the backdrop,
## or "ground?name" for a placeholder.
var by_name: Dictionary[String, _SkinLayer] = {}
## This and the trimmer are passed on to each skin layer.
var is_covered: Callable
var trimmer: _SkinLayer._CollisionTrimmer
## Takes a drawn layer's name and whether its art is for a dual grid, and gives its skin layer.
var new_layer := func(_name: String, _is_dual: bool) -> _SkinLayer: return _SkinLayer.new()
var has_looks_made_of_nodes := false
## A baked level keeps its own.
var draws_backdrop := true
## For a chunk of a world, they are the level that is drawn from.
var surroundings: _Surroundings

var _level: LevelmillLevel
var _palette: _Palette
var _planned_names: Dictionary[String, PackedStringArray] = {}
## By drawn layer, and then by group.
var _groups: Dictionary[String, Dictionary] = {}
var _ranks: Dictionary[Node, Vector3i] = {}
var _backdrop_brush := _Palette.EMPTY
## Holds the unsorted skin layers above the level's top, so that y-sorting draws them first.
var _unsorted := Node2D.new()


func _init() -> void:
	name = "Tiles"
	y_sort_enabled = true
	_unsorted.name = "Unsorted"
	add_child(_unsorted)


func begin(level: LevelmillLevel, palette: _Palette) -> void:
	_level = level
	_palette = palette
	_unsorted.position.y = minf(
		(palette.reader.grid * Rect2(Vector2.ZERO, level.size)).position.y, 0
	)
	_unsorted.y_sort_enabled = surroundings != null


## Gives every name in the level's legends a brush on every skin layer.
func plan() -> void:
	var names: Dictionary[String, PackedStringArray] = {}
	for layer in _level.layers:
		names[layer] = _level.layers[layer].legend.duplicate()
	if names == _planned_names:
		return
	_planned_names = names
	for skin_layer: _SkinLayer in by_name.values():
		skin_layer.brushes.clear()
		skin_layer.brushes.resize(names[skin_layer.layer].size())
	for layer in names:
		_plan_layer(layer)
	var transitions := _Transitions.new(_level, _palette)
	for groups: Dictionary in _groups.values():
		for skin_layer: _SkinLayer in groups.values():
			_find_context(skin_layer, transitions)
			_decorate(skin_layer)
	if names and draws_backdrop:
		_plan_backdrop(names.keys()[0], transitions)


func redraw_around(cell: Vector2i) -> void:
	plan()
	for skin_layer: _SkinLayer in by_name.values():
		skin_layer.redraw_around(cell)


## The nodes whose children are TileMapLayers.
func get_groups_of_nodes() -> Array:
	var composed := by_name.values().map(func(each: _SkinLayer) -> Node: return each.composed)
	return by_name.values() + composed.filter(is_instance_valid)


## The TileMapLayer that holds a cell of a drawn layer, or null.
func get_tile_layer(cell: Vector2i, drawn_name: String) -> TileMapLayer:
	var skin_layer: _SkinLayer = by_name.get(drawn_name)
	if not _level:
		return null
	var at := cell + surroundings.window.position if surroundings else cell
	for other: _SkinLayer in _groups.get(drawn_name, {}).values() if _level.has_cell(at) else []:
		var index := _level.layers[other.layer].cells[at.y * _level.size.x + at.x]
		if index in other.get_drawn_indices():
			skin_layer = other
	var thin := (
		skin_layer.composed.get_tile_layer(cell) if skin_layer and skin_layer.composed else null
	)
	if thin and thin.get_cell_source_id(cell) >= 0:
		return thin
	return skin_layer.get_tile_layer(cell) if skin_layer else null


## It is slow, and the same for all chunks with the same legends.
func _find_context(skin_layer: _SkinLayer, transitions: _Transitions) -> void:
	var known := surroundings.contexts if surroundings else {}
	var key := str(
		[_planned_names.hash(), skin_layer.layer, skin_layer.dual_grid, skin_layer.brushes]
	)
	if not known.has(key):
		known[key] = transitions.find_context(skin_layer)
	skin_layer.context = known[key]


func _plan_layer(layer: String) -> void:
	var legend := _planned_names[layer]
	# A drawn layer's name, an index in the legend, and a brush.
	var without_tiles: Array[Array] = []
	for index in legend.size():
		var look := _palette.look_of(legend[index])
		has_looks_made_of_nodes = has_looks_made_of_nodes or (look and look.is_made_of_nodes())
		var drawn := {layer: legend[index]}
		if look and look.underlay:
			drawn = {layer: look.underlay, layer + TOP: legend[index]}
		for drawn_name: String in drawn:
			var cell_name: String = drawn[drawn_name]
			var brush := _palette.brush_of(cell_name)
			if brush == _Palette.PLACEHOLDER:
				_palette.note_unmapped(cell_name)
				_get_placeholders(layer, cell_name).brushes[index] = brush
			elif _palette.brushes[brush].has_tiles():
				var group := _group_of(brush, drawn_name)
				_get_group(layer, drawn_name, group, cell_name).brushes[index] = brush
			else:
				without_tiles.append([drawn_name, index, brush])
	for each in without_tiles:  # which a terrain may still join
		if not _groups.has(each[0]):
			_get_group(layer, each[0], ON_THE_GRID, "")
		for skin_layer: _SkinLayer in _groups[each[0]].values():
			skin_layer.brushes[each[1]] = each[2]


## A tile of a dual grid lies on four cells, so a layer can show only one look there. Those with
## see-through edges each get their own, and the others of one terrain set share.
func _group_of(brush: int, drawn_name: String) -> int:
	var is_bare := _palette.look_of_brush(brush) is LevelmillAutotileLook
	if not _palette.is_made_for_dual_grid(brush):
		return ON_THE_GRID
	if _palette.style_of(drawn_name).dual_grid and not is_bare:
		return ON_THE_GRID
	if _palette.has_see_through_edges(brush):
		return hash([_palette.brushes[brush].terrain_set, _palette.brushes[brush].label])
	return _palette.brushes[brush].terrain_set


func _get_group(layer: String, drawn_name: String, group: int, cell_name: String) -> _SkinLayer:
	var groups: Dictionary = _groups.get_or_add(drawn_name, {})
	var is_all_dual := _palette.style_of(drawn_name).dual_grid
	if groups and is_all_dual and not groups.values()[0].is_own():
		return groups.values()[0]  # a layer of the game's takes every look, on its one grid
	if not groups.has(group):
		var own_name := "%s_%d" % [drawn_name, groups.size() + 1] if groups else drawn_name
		var skin_layer: _SkinLayer = new_layer.call(drawn_name, group != ON_THE_GRID)
		skin_layer.dual_grid = group != ON_THE_GRID
		groups[group] = skin_layer
		var height := int(skin_layer.dual_grid) * (1 + int(cell_name.begins_with("wall")))
		_add(skin_layer, layer, own_name, drawn_name, Vector2i(int(drawn_name != layer), height))
	return groups[group]


func _get_placeholders(layer: String, unmapped: String) -> _SkinLayer:
	var own_name := layer + "?" + unmapped
	if not by_name.has(own_name):
		_add(new_layer.call(own_name, false), layer, own_name, layer, Vector2i(0, 3), unmapped)
	return by_name[own_name]


## Better Terrain decorates the empty cells of a layer that has its terrains.
func _decorate(skin_layer: _SkinLayer) -> void:
	var terrain_set := _palette.brushes[_palette.decoration].terrain_set
	var own := Array(skin_layer.brushes).map(_palette.brushes.get).filter(
		func(brush: _SkinLayer._Brush) -> bool: return brush.terrain_set == terrain_set
	)
	if _palette.decoration == _Palette.EMPTY or skin_layer.dual_grid or own.is_empty():
		return
	for index in skin_layer.brushes.size():
		var number := skin_layer.brushes[index]
		var is_joined := own.any(
			func(brush: _SkinLayer._Brush) -> bool: return brush.toward[number] != brush.toward[0]
		)
		if not (_palette.brushes[number].has_tiles() or is_joined):
			skin_layer.brushes[index] = _palette.decoration


func _plan_backdrop(layer: String, transitions: _Transitions) -> void:
	var skin_layers: Array = _groups.get(layer, {}).values()
	if skin_layers.is_empty() or not skin_layers[0].is_own():
		return
	if _backdrop_brush == _Palette.EMPTY:
		_backdrop_brush = transitions.find_backdrop(skin_layers)
	if _backdrop_brush == _Palette.EMPTY:
		return
	if not by_name.has(layer + UNDER):
		var under := _SkinLayer.new()
		under.is_backdrop = true
		_add(under, layer, layer + UNDER, layer, Vector2i(-1, 0))
	for skin_layer: _SkinLayer in skin_layers:
		for index in skin_layer.get_drawn_indices():
			by_name[layer + UNDER].brushes[index] = _backdrop_brush


## [param height] orders the skin layers of one level layer.
func _add(
	skin_layer: _SkinLayer,
	layer: String,
	own_name: String,
	style_name: String,
	height: Vector2i,
	unmapped := ""
) -> void:
	skin_layer.name = own_name.replace("?", " unmapped ")
	skin_layer.layer = layer
	skin_layer.brushes.resize(_planned_names[layer].size())
	skin_layer.is_covered = is_covered
	skin_layer.trimmer = trimmer
	skin_layer.surroundings = surroundings
	skin_layer.begin(_level, _palette, style_name, unmapped)
	by_name[own_name] = skin_layer
	_ranks[skin_layer] = Vector3i(_level.layers.keys().find(layer), height.x, height.y)
	var parent := self if skin_layer.y_sort_enabled else _unsorted
	skin_layer.position -= Vector2.ZERO if skin_layer.y_sort_enabled else _unsorted.position
	if surroundings and parent == _unsorted:
		parent = _add_holder(skin_layer)
	parent.add_child(skin_layer, true)
	for other in parent.get_children():
		if other in _ranks and _ranks[other] > _ranks[skin_layer]:
			parent.move_child(skin_layer, other.get_index())
			break


## A holder is y-sorted so far up that its layer is drawn after the lower layers of the neighbouring
## chunks, and before their higher ones.
func _add_holder(skin_layer: _SkinLayer) -> Node2D:
	var rank := _ranks[skin_layer]
	var above := ((_level.layers.size() - rank.x) * HEIGHTS.x - rank.y - 1) * HEIGHTS.y - rank.z
	var holder := Node2D.new()
	holder.name = skin_layer.name
	holder.position.y = -(above + 1) * surroundings.get_sort_step(_palette.reader.grid)
	skin_layer.position -= holder.position
	_unsorted.add_child(holder, true)
	return holder
