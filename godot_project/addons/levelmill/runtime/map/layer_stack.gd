extends Node2D
## Decides which skin layers draw a level's layers, and keeps them in order.
##
## A level layer takes one skin layer, one more on top for the looks that have an underlay, and one
## for each name that needs a placeholder.

const _Palette := preload("../skin/palette.gd")
const _SkinLayer := preload("skin_layer.gd")

## By name: "ground", "ground_top", or "ground?name" for a placeholder.
var by_name: Dictionary[String, _SkinLayer] = {}
## This and the trimmer are passed on to each skin layer.
var is_covered: Callable
var trimmer: _SkinLayer._CollisionTrimmer
## Takes a drawn layer's name, and gives the skin layer for it.
var new_layer := func(_drawn_name: String) -> _SkinLayer: return _SkinLayer.new()
var has_looks_made_of_nodes := false

var _level: LevelmillLevel
var _palette: _Palette
var _planned_names: Dictionary[String, PackedStringArray] = {}
## Holds the unsorted skin layers above the level's top, so that y-sorting draws them first.
var _backdrop := Node2D.new()


func _init() -> void:
	name = "Tiles"
	y_sort_enabled = true
	_backdrop.name = "Unsorted"
	add_child(_backdrop)


func begin(level: LevelmillLevel, palette: _Palette) -> void:
	_level = level
	_palette = palette
	_backdrop.position.y = minf(
		(palette.reader.grid * Rect2(Vector2.ZERO, level.size)).position.y, 0
	)


## Gives every name in the level's legends a brush on every skin layer.
func plan() -> void:
	for layer in _level.layers:
		var legend := _level.layers[layer].legend
		var planned: PackedStringArray = _planned_names.get(layer, PackedStringArray())
		if legend.slice(0, planned.size()) != planned:  # co-op has put them in the host's order
			planned = PackedStringArray()
			for skin_layer: _SkinLayer in by_name.values():
				if skin_layer.layer == layer:
					skin_layer.brushes.clear()
		for legend_index in range(planned.size(), legend.size()):
			_plan_name(layer, legend_index, legend[legend_index])
		_planned_names[layer] = legend.duplicate()
	for skin_layer: _SkinLayer in by_name.values():
		skin_layer.brushes.resize(_planned_names[skin_layer.layer].size())


func redraw_around(cell: Vector2i) -> void:
	plan()
	for skin_layer: _SkinLayer in by_name.values():
		skin_layer.redraw_around(cell)


func _plan_name(layer: String, legend_index: int, cell_name: String) -> void:
	var look := _palette.look_of(cell_name)
	var lowest := cell_name
	has_looks_made_of_nodes = has_looks_made_of_nodes or (look and look.is_made_of_nodes())
	if look and look.underlay:
		lowest = look.underlay
	if _palette.brush_of(lowest) == _Palette.PLACEHOLDER:
		_palette.note_unmapped(lowest)
		_assign(
			_get_or_add(layer, layer + "?" + lowest, lowest), legend_index, _Palette.PLACEHOLDER
		)
	else:
		_assign(_get_or_add(layer, layer), legend_index, _palette.brush_of(lowest))
	if look and look.underlay:
		_assign(_get_or_add(layer, layer + "_top"), legend_index, _palette.brush_of(cell_name))


func _assign(skin_layer: _SkinLayer, legend_index: int, brush: int) -> void:
	skin_layer.brushes.resize(legend_index + 1)
	skin_layer.brushes[legend_index] = brush


func _get_or_add(layer: String, drawn_name: String, unmapped := "") -> _SkinLayer:
	if not by_name.has(drawn_name):
		var skin_layer: _SkinLayer = new_layer.call(drawn_name)
		skin_layer.name = drawn_name.replace("?", " unmapped ")
		skin_layer.layer = layer
		skin_layer.is_covered = is_covered
		skin_layer.trimmer = trimmer
		skin_layer.begin(_level, _palette, layer if unmapped else drawn_name, unmapped)
		by_name[drawn_name] = skin_layer
		var parent := self if skin_layer.y_sort_enabled else _backdrop
		skin_layer.position -= Vector2.ZERO if skin_layer.y_sort_enabled else _backdrop.position
		parent.add_child(skin_layer, true)
		for other in parent.get_children():
			if other is _SkinLayer and _rank(other) > _rank(skin_layer):
				parent.move_child(skin_layer, other.get_index())
				break
	return by_name[drawn_name]


func _rank(skin_layer: _SkinLayer) -> int:
	var on_top: bool = by_name.get(skin_layer.layer + "_top") == skin_layer
	return 2 * _level.layers.keys().find(skin_layer.layer) + int(on_top)
