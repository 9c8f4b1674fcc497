extends "chunked_layer.gd"
## One layer that the skin draws.

const _Brush := preload("../skin/brush.gd")
const _CellGeometry := preload("cell_geometry.gd")
const _ChunkedLayer := preload("chunked_layer.gd")
const _Autotiler := preload("autotiler.gd")
const _Disguises := preload("disguises.gd")
const _LayerCells := preload("layer_cells.gd")
const _Outside := preload("outside.gd")
const _Palette := preload("../skin/palette.gd")
const _Placeholder := preload("../skin/placeholder.gd")
const _Stored := preload("../baked/stored.gd")
const _Surroundings := preload("../world/surroundings.gd")

## The level layer that it draws from.
var layer: String
## The brush for each name in that layer's legend.
var brushes := PackedInt32Array()
var dual_grid := false
## Whether it only fills in behind see-through edges.
var is_backdrop := false
var context: Array[_LayerCells._Context] = []
## Holds the tiles that were composed for what is one cell wide. Null until there is one.
var composed: _ChunkedLayer
## Takes a cell, and says whether authors' own art draws it. Unset in a level with none.
var is_covered: Callable
## Null unless the level is a chunk of a world.
var surroundings: _Surroundings

var _level: LevelmillLevel
var _palette: _Palette
## The name that runs on beyond the level, if any, and its index in the legend.
var _outside := ""
var _beyond: int:
	get:
		return _level.layers[layer].legend.find(_outside)


## [param unmapped] is the name that it draws placeholders for, if any.
func begin(level: LevelmillLevel, palette: _Palette, style_name: String, unmapped: String) -> void:
	_level = level
	_palette = palette
	var style := palette.style_of(style_name)
	z_index = style.z_index
	y_sort_enabled = style.y_sort and not is_backdrop
	dual_grid = (dual_grid or style.dual_grid) and not (unmapped or is_backdrop)
	if dual_grid:
		position = palette.reader.grid.basis_xform(-Vector2.ONE / 2)
	make_layer = _make_layer.bind(
		palette.placeholder_tiles() if unmapped else palette.reader.tile_set
	)
	_outside = "" if unmapped else _Outside.name_on(level, layer)
	to_cells = palette.reader.grid.affine_inverse() * transform
	if surroundings:
		to_cells = to_cells.translated(surroundings.window.position)
	if unmapped:
		modulate = _Placeholder.color_of(unmapped)


## False for one that writes into a TileMapLayer of the game's.
func is_own() -> bool:
	return get_script().get_base_script() == _ChunkedLayer


## The indices in the legend that it has tiles for.
func get_drawn_indices() -> PackedInt32Array:
	var indices := PackedInt32Array()
	for index in brushes.size():
		var brush := _palette.brushes[brushes[index]]
		if brush.has_tiles() and not brush.decorates:
			indices.append(index)
	return indices


## What an autotile job needs, as it is now.
func describe() -> Dictionary:
	if surroundings or context or _is_endless() or _LayerCells.reach_of(_get_wall_parts()):
		return {"source": _take_cells(_get_bounds())}
	var cells := _Disguises.get_cells(_level, layer).duplicate()
	return _describe(_get_bounds()).merged({"cells": cells})


## As [method describe], for one chunk. Empty if the layer does not reach it.
func describe_chunk(chunk: Vector2i) -> Dictionary:
	var clip := Rect2i(chunk * CHUNK, Vector2i.ONE * CHUNK)
	if not clip.intersects(_get_bounds().grow_individual(0, 0, int(dual_grid), int(dual_grid))):
		return {}
	return {"source": _take_cells(clip.grow(1).intersection(_get_bounds()), {"clip": clip})}


func show_chunk(chunk: Vector2i, data: PackedByteArray) -> void:
	data = _uncovered(data) if is_covered else data
	if Array(brushes).any(func(each: int) -> bool: return _palette.brushes[each].composes):
		data = _show_composed(chunk, data)
	super(chunk, data)


## Redraws a changed cell and the neighbours whose edges depend on it.
func redraw_around(cell: Vector2i) -> void:
	var part := Rect2i(cell, Vector2i.ONE).grow(1 + _LayerCells.reach_of(_get_wall_parts()))
	if surroundings and not part.intersects(Rect2i(Vector2i.ZERO, surroundings.window.size)):
		return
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
	if composed:
		composed.trim_around(cell)


func _is_endless() -> bool:
	return _beyond > 0 and _beyond in get_drawn_indices()


func _get_bounds() -> Rect2i:
	if surroundings:
		return Rect2i(Vector2i.ZERO, surroundings.window.size).grow(1)
	var margin := _Outside.margin_for(_palette.skin, _palette.reader.grid) if _is_endless() else 0
	return Rect2i(Vector2i.ZERO, _level.size).grow(margin)


## By index in the legend.
func _get_wall_parts() -> Array[_Palette._WallParts]:
	var parts: Array[_Palette._WallParts] = []
	parts.assign(Array(brushes).map(_palette.wall_parts_of))
	return parts


func _take_cells(window: Rect2i, more := {}) -> _LayerCells:
	var sheet := _describe(window).merged(more)
	var cells := _LayerCells.new(_level, layer, sheet, _get_wall_parts(), _beyond)
	for each in context:
		cells.add_context(_level, each)
	return cells


func _describe(window: Rect2i) -> Dictionary:
	var sheet := {
		"origin": window.position,
		"size": window.size,
		"brushes": brushes.duplicate(),
		"seed": _level.seed,
		"chunk": CHUNK,
		"dual_grid": dual_grid,
		"endless": _is_endless() or is_same(_level.data.get("extend_edges"), true),
		"composes": is_own(),
	}
	return sheet.merged(surroundings.describe()) if surroundings else sheet


func _uncovered(data: PackedByteArray) -> PackedByteArray:
	var kept := data.slice(0, _ArtLayer.HEADER_BYTES)
	for row in _ArtLayer.rows_of(data):
		if not is_covered.call(_ArtLayer.cell_at(data, row)):
			kept.append_array(data.slice(row, row + _ArtLayer.ROW_BYTES))
	return kept


## Returns the other tiles.
func _show_composed(chunk: Vector2i, data: PackedByteArray) -> PackedByteArray:
	var own := data.slice(0, _ArtLayer.HEADER_BYTES)
	var made := own.duplicate()
	for row in _ArtLayer.rows_of(data):
		var bytes := data.slice(row, row + _ArtLayer.ROW_BYTES)
		if data.decode_u16(row + 4) == _Brush.COMPOSED:
			var tile := _tile_at(data, row)
			for field in 4:
				bytes.encode_u16(4 + 2 * field, tile[field])
			made.append_array(bytes)
		else:
			own.append_array(bytes)
	if made.size() > _ArtLayer.HEADER_BYTES:
		_get_composed().show_chunk(chunk, made)
	return own


func _tile_at(data: PackedByteArray, row: int) -> Vector4i:
	var coords := _ArtLayer.cell_at(data, row + 6)
	var tile := Vector4i(data.decode_u16(row + 4), coords.x, coords.y, data.decode_u16(row + 10))
	var is_composed := tile.x == _Brush.COMPOSED
	return _palette.composer.find(tile, _palette.brushes[tile.w]) if is_composed else tile


func _get_composed() -> _ChunkedLayer:
	if not composed:
		composed = _ChunkedLayer.new()
		composed.name = "%s_thin" % name
		for property: String in ["transform", "z_index", "y_sort_enabled", "trimmer", "to_cells"]:
			composed.set(property, get(property))
		composed.make_layer = _make_layer.bind(_palette.composer.get_tile_set())
		add_sibling(composed)
	return composed


func _redraw(cell: Vector2i, data: PackedByteArray, row: int) -> void:
	for group: _ChunkedLayer in [self, composed]:
		if group and group.get_tile_layer(cell):
			group.get_tile_layer(cell).erase_cell(cell)
	if row >= 0 and not (is_covered and is_covered.call(cell)):
		var group := _get_composed() if data.decode_u16(row + 4) == _Brush.COMPOSED else self
		var tile := _tile_at(data, row)
		group.make_tile_layer(cell).set_cell(cell, tile.x, Vector2i(tile.y, tile.z), tile.w)


func _make_layer(tile_set: TileSet) -> TileMapLayer:
	var tiles := TileMapLayer.new()
	tiles.tile_set = tile_set
	tiles.y_sort_enabled = y_sort_enabled
	var collides := _palette.skin.collision == LevelmillSkin.Collision.TILES
	tiles.collision_enabled = collides and not is_backdrop
	tiles.navigation_enabled = false
	if is_backdrop:
		tiles.occlusion_enabled = false
		tiles.set_meta(_Stored.BACKDROP, true)
	return tiles
