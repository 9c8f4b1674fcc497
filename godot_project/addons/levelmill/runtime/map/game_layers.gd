extends RefCounted
## The TileMapLayers that the game has handed over to be filled with one level.

const _LayerStack := preload("layer_stack.gd")
const _LayerWriter := preload("layer_writer.gd")
const _SkinLayer := preload("skin_layer.gd")
const _TreeGeometry := preload("tree_geometry.gd")

const TOP := "_top"
## Stands for the lowest layer's cells that a body can stand on, so none under a blocking object.
const WALKABLE := "walkable"
## For each drawn layer: one for the level's grid, and then those of dual grids.
const RANKS := 1024
const UNKNOWN := "A TileMapLayer was given for '%s', but the level's layers are %s."

## The node whose coordinates [member grid] leads to. With none, each layer keeps the level's cells.
var map: Node2D
var grid: Transform2D

var _level: LevelmillLevel
var _palette: _LayerStack._Palette
var _by_name: Dictionary[String, _LayerWriter] = {}
## Each one that has tiles to take, and whether they are on a dual grid.
var _in_use: Dictionary[_LayerWriter, bool] = {}
var _dual_count := 0


## A skin layer whose tiles go to writers.
class _WrittenLayer:
	extends _SkinLayer
	## Takes every cell. With none, those that aren't passable stay in this layer's own chunks.
	var writer: _LayerWriter
	## Takes the passable cells. It may be null.
	var walkable_writer: _LayerWriter
	var rank: int
	## Whether it is drawn on a dual grid beside the writer's layer, whose tiles are then invisible.
	var is_apart: bool

	func show_chunk(_chunk: Vector2i, data: PackedByteArray) -> void:
		for row in _ArtLayer.rows_of(data):
			_redraw(_ArtLayer.cell_at(data, row), data, row)

	func get_tile_layer(cell: Vector2i) -> TileMapLayer:
		if not writer and (is_apart or not _level.is_passable(cell)):
			return super(cell)
		var holder := writer if writer else walkable_writer
		return holder.layer if is_instance_valid(holder.layer) else null

	## Composed tiles are made of the skin's pictures, which would not suit a layer with others.
	func _describe(window: Rect2i) -> Dictionary:
		var suits := true
		for number in brushes:
			var brush := _palette.brushes[number]
			for each: _LayerWriter in [writer, walkable_writer] if brush.composes else []:
				suits = suits and (not each or each.has_picture_of(brush.tile_for(0xFF, 0)))
		return super(window).merged({"composes": suits}, true)

	func _redraw(cell: Vector2i, data: PackedByteArray, row: int) -> void:
		var tile := _LayerWriter.NONE
		if row >= 0 and not (is_covered and is_covered.call(cell)):
			tile = _ArtLayer.tile_at(data, row)
		if walkable_writer:
			var kept := tile if _level.is_passable(cell) else _LayerWriter.NONE
			walkable_writer.put(rank, cell, _find_in(walkable_writer, cell, kept))
		if writer and is_apart:
			writer.put_dual(rank, cell, writer.find(tile))
		if writer:
			writer.put(rank, cell, _find_in(writer, cell, tile))
		elif is_apart or not _level.is_passable(cell):
			super(cell, data, row)
		else:
			for own: TileMapLayer in [
				super.get_tile_layer(cell), composed.get_tile_layer(cell) if composed else null
			]:
				if own:
					own.erase_cell(cell)

	## The tile that the game's layer holds for one that an autotiler chose.
	func _find_in(holder: _LayerWriter, cell: Vector2i, tile: Vector4i) -> Vector4i:
		if is_apart:
			var cells := _Disguises.get_cells(_level, layer)
			var index := cells[cell.y * _level.size.x + cell.x] if _level.has_cell(cell) else -1
			if tile == _LayerWriter.NONE or index not in get_drawn_indices():
				return _LayerWriter.NONE
			return holder.add_tile(_palette.brushes[brushes[index]].tile_for(0xFF, 0), null)
		if tile.x != _Brush.COMPOSED:
			return holder.find(tile)
		var brush := _palette.brushes[tile.w]
		var made := _palette.composer.find(tile, brush)
		var atlas: TileSetAtlasSource = _palette.composer.get_tile_set().get_source(made.x)
		return holder.add_tile(brush.tile_for(tile.y, tile.z), atlas, Vector2i(made.y, made.z))


## [param layers] holds TileMapLayers, by the names of drawn layers.
func begin(level: LevelmillLevel, palette: _LayerStack._Palette, layers: Dictionary) -> void:
	_level = level
	_palette = palette
	var writers: Dictionary[TileMapLayer, _LayerWriter] = {}
	for drawn_name: String in layers:
		var is_known := level.layers.has(drawn_name.trim_suffix(TOP))
		if not (is_known or drawn_name == WALKABLE):
			palette.skin.warn_once(UNKNOWN % [drawn_name, ", ".join(level.layers.keys())])
		elif is_instance_valid(layers[drawn_name]):
			var layer: TileMapLayer = layers[drawn_name]
			if not writers.has(layer):
				writers[layer] = _LayerWriter.new(
					layer, palette.reader.tile_set, level.size, map != null
				)
			_by_name[drawn_name] = writers[layer]
			# A game that reads its tiles must find the wall, and not the floor beneath it.
			_by_name.get_or_add(drawn_name.trim_suffix(TOP) + TOP, writers[layer])


## For [member _LayerStack.new_layer].
func new_layer(drawn_name: String, is_made_for_dual_grid: bool) -> _SkinLayer:
	var index := _level.layers.keys().find(drawn_name.trim_suffix(TOP))
	var takes_walkable := index == 0 and _by_name.has(WALKABLE) and not _level.layers.has(WALKABLE)
	if not (takes_walkable or _by_name.has(drawn_name)):
		return _SkinLayer.new()
	var written := _WrittenLayer.new()
	written.writer = _by_name.get(drawn_name)
	written.walkable_writer = _by_name[WALKABLE] if takes_walkable else null
	var is_dual := _palette.style_of(drawn_name).dual_grid
	written.is_apart = is_made_for_dual_grid and not is_dual
	written.rank = (2 * index + int(drawn_name.ends_with(TOP))) * RANKS
	if written.is_apart:
		_dual_count += 1
		written.rank += _dual_count
	elif written.writer:
		written.writer.top_rank = maxi(written.writer.top_rank, written.rank)
	for writer: _LayerWriter in [written.writer, written.walkable_writer]:
		if writer and _in_use.get_or_add(writer, is_dual) != is_dual:
			writer.fault = "'%s' needs a TileMapLayer of its own, for a dual grid." % drawn_name
	follow()
	return written


## Keeps each layer's tiles on the level's cells, wherever the map and the layer have moved.
func follow() -> void:
	for writer: _LayerWriter in _in_use if map else {}:
		if is_instance_valid(writer.layer) and not writer.fault:
			var to_layer := _TreeGeometry.transform_between(map, writer.layer) * grid
			if to_layer.is_finite() and to_layer.determinant() != 0:
				writer.align(to_layer.translated_local(-Vector2.ONE / 2 * int(_in_use[writer])))


## Why some layer can't be filled, or "".
func get_fault() -> String:
	for writer in _in_use:
		if writer.fault:
			return writer.fault
	return ""


## A subclass hears of its new cells now, and not at the frame's end.
func update_internals() -> void:
	for writer in _in_use:
		if is_instance_valid(writer.layer) and writer.layer.is_inside_tree():
			writer.layer.update_internals()


func restore() -> void:
	for writer: _LayerWriter in _by_name.values():
		writer.restore()
