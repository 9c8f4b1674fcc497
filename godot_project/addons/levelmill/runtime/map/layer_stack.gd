extends Node2D
## Decides which sheets draw a level's layers, and keeps them in order.
##
## A level layer takes one sheet, one more on top for the looks that have an underlay, and one for
## each name that needs a placeholder.

const _Palette := preload("../skin/palette.gd")
const _SkinLayer := preload("skin_layer.gd")

## By name: "ground", "ground_top", or "ground?name" for a placeholder.
var by_name: Dictionary[String, _SkinLayer] = {}
## Like the next, as in each sheet.
var is_covered: Callable
var trimmer: _SkinLayer._TileTrimmer
var has_looks_made_of_nodes := false

var _level: LevelmillLevel
var _palette: _Palette
var _planned_names: Dictionary[String, int] = {}
## Holds the unsorted sheets above the level's top, so that y-sorting draws them first.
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


## Gives every name in the level's legends a brush on every sheet.
func plan() -> void:
	for layer in _level.layers:
		var legend := _level.layers[layer].legend
		for place in range(_planned_names.get(layer, 0), legend.size()):
			_plan_name(layer, place, legend[place])
		_planned_names[layer] = legend.size()
	for sheet: _SkinLayer in by_name.values():
		sheet.brushes.resize(_planned_names[sheet.layer])


func redraw_around(cell: Vector2i) -> void:
	plan()
	for sheet: _SkinLayer in by_name.values():
		sheet.redraw_around(cell)


func _plan_name(layer: String, place: int, cell_name: String) -> void:
	var look := _palette.look_of(cell_name)
	var lowest := cell_name
	has_looks_made_of_nodes = has_looks_made_of_nodes or (look and look.is_made_of_nodes())
	if look and look.underlay:
		lowest = look.underlay
	if _palette.brush_of(lowest) == _Palette.PLACEHOLDER:
		_palette.note_unmapped(lowest)
		_assign(_sheet(layer, layer + "?" + lowest, lowest), place, _Palette.PLACEHOLDER)
	else:
		_assign(_sheet(layer, layer), place, _palette.brush_of(lowest))
	if look and look.underlay:
		_assign(_sheet(layer, layer + "_top"), place, _palette.brush_of(cell_name))


func _assign(sheet: _SkinLayer, place: int, brush: int) -> void:
	sheet.brushes.resize(place + 1)
	sheet.brushes[place] = brush


func _sheet(layer: String, sheet_name: String, unmapped := "") -> _SkinLayer:
	if not by_name.has(sheet_name):
		var sheet := _SkinLayer.new()
		sheet.name = sheet_name.replace("?", " unmapped ")
		sheet.layer = layer
		sheet.is_covered = is_covered
		sheet.trimmer = trimmer
		sheet.begin(_level, _palette, layer if unmapped else sheet_name, unmapped)
		by_name[sheet_name] = sheet
		var parent := self if sheet.y_sort_enabled else _backdrop
		sheet.position -= Vector2.ZERO if sheet.y_sort_enabled else _backdrop.position
		parent.add_child(sheet, true)
		for other in parent.get_children():
			if other is _SkinLayer and _rank(other) > _rank(sheet):
				parent.move_child(sheet, other.get_index())
				break
	return by_name[sheet_name]


func _rank(sheet: _SkinLayer) -> int:
	var on_top: bool = by_name.get(sheet.layer + "_top") == sheet
	return 2 * _level.layers.keys().find(sheet.layer) + int(on_top)
