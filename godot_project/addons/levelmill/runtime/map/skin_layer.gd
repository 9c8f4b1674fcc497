extends "chunked_layer.gd"
## One layer that the skin draws.

const _CellGeometry := preload("cell_geometry.gd")
const _Autotiler := preload("autotiler.gd")
const _Disguises := preload("disguises.gd")
const _LayerCells := preload("layer_cells.gd")
const _Outside := preload("outside.gd")
const _Palette := preload("../skin/palette.gd")
const _Placeholder := preload("../skin/placeholder.gd")

## The level layer that it draws from.
var layer: String
## The brush for each name in that layer's legend.
var brushes := PackedInt32Array()
var dual_grid := false
## Takes a cell, and says whether authors' own art draws it. Unset in a level with none.
var is_covered: Callable

var _level: LevelmillLevel
var _palette: _Palette
var _tile_set: TileSet
## The name that runs on beyond the level, if any, and its index in the legend.
var _outside := ""
var _beyond: int:
	get:
		return _level.layers[layer].legend.find(_outside)


## [param unmapped] is the name that it draws placeholders for, if any.
func begin(level: LevelmillLevel, palette: _Palette, style_name: String, unmapped: String) -> void:
	_level = level
	_palette = palette
	_tile_set = palette.placeholder_tiles() if unmapped else palette.reader.tile_set
	var style := palette.style_of(style_name)
	z_index = style.z_index
	y_sort_enabled = style.y_sort
	dual_grid = style.dual_grid and not unmapped
	if dual_grid:
		position = palette.reader.grid.basis_xform(-Vector2.ONE / 2)
	make_layer = _make_layer
	_outside = "" if unmapped else _Outside.name_on(level, layer)
	to_cells = palette.reader.grid.affine_inverse() * transform
	if unmapped:
		modulate = _Placeholder.color_of(unmapped)


## What an autotile job needs, as it is now.
func describe() -> Dictionary:
	if _is_endless() or _LayerCells.reach_of(_get_wall_parts()):
		return {"source": _take_cells(_get_bounds())}
	var cells := _Disguises.get_cells(_level, layer).duplicate()
	return _describe(_get_bounds()).merged({"cells": cells})


func show_chunk(chunk: Vector2i, data: PackedByteArray) -> void:
	super(chunk, _uncovered(data) if is_covered else data)


## Redraws a changed cell and the neighbours whose edges depend on it.
func redraw_around(cell: Vector2i) -> void:
	var part := Rect2i(cell, Vector2i.ONE).grow(1 + _LayerCells.reach_of(_get_wall_parts()))
	var cells := _take_cells(part.grow(1).intersection(_get_bounds()))
	var autotiler := _Autotiler.new(cells.describe(), _palette.brushes)
	part = part.intersection(autotiler.bounds)
	var data := autotiler.draw(part)
	var rows: Dictionary[Vector2i, int] = {}
	for row in _ArtLayer.rows_of(data):
		rows[_ArtLayer.cell_at(data, row)] = row
	for each in _CellGeometry.cells_in(part):
		_redraw(each, data, rows.get(each, -1))
	trim_around(cell)


func _is_endless() -> bool:
	return _beyond > 0 and _palette.brushes[brushes[_beyond]].has_tiles()


func _get_bounds() -> Rect2i:
	var margin := _Outside.margin_for(_palette.skin, _palette.reader.grid) if _is_endless() else 0
	return Rect2i(Vector2i.ZERO, _level.size).grow(margin)


## By index in the legend.
func _get_wall_parts() -> Array[_Palette._WallParts]:
	var parts: Array[_Palette._WallParts] = []
	parts.assign(Array(brushes).map(_palette.wall_parts_of))
	return parts


func _take_cells(window: Rect2i) -> _LayerCells:
	return _LayerCells.new(_level, layer, _describe(window), _get_wall_parts(), _beyond)


func _describe(window: Rect2i) -> Dictionary:
	return {
		"origin": window.position,
		"size": window.size,
		"brushes": brushes.duplicate(),
		"seed": _level.seed,
		"chunk": CHUNK,
		"dual_grid": dual_grid,
		"endless": _is_endless(),
	}


func _uncovered(data: PackedByteArray) -> PackedByteArray:
	var kept := data.slice(0, _ArtLayer.HEADER_BYTES)
	for row in _ArtLayer.rows_of(data):
		if not is_covered.call(_ArtLayer.cell_at(data, row)):
			kept.append_array(data.slice(row, row + _ArtLayer.ROW_BYTES))
	return kept


func _redraw(cell: Vector2i, data: PackedByteArray, row: int) -> void:
	if row >= 0 and not (is_covered and is_covered.call(cell)):
		var source := data.decode_u16(row + 4)
		var coords := _ArtLayer.cell_at(data, row + 6)
		make_tile_layer(cell).set_cell(cell, source, coords, data.decode_u16(row + 10))
	elif get_tile_layer(cell):
		get_tile_layer(cell).erase_cell(cell)


func _make_layer() -> TileMapLayer:
	var tiles := TileMapLayer.new()
	tiles.tile_set = _tile_set
	tiles.y_sort_enabled = y_sort_enabled
	tiles.collision_enabled = _palette.skin.collision == LevelmillSkin.Collision.TILES
	tiles.navigation_enabled = false
	return tiles
