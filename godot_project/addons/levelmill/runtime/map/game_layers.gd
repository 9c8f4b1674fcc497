extends RefCounted
## The TileMapLayers that the game has handed over to be filled with one level.

const _LayerStack := preload("layer_stack.gd")
const _LayerWriter := preload("layer_writer.gd")
const _SkinLayer := preload("skin_layer.gd")
const _TreeGeometry := preload("tree_geometry.gd")

const TOP := "_top"
## Stands for the lowest layer's cells that a body can stand on, so none under a blocking object.
const WALKABLE := "walkable"
const UNKNOWN := "A TileMapLayer was given for '%s', but the level's layers are %s."

## The node whose coordinates [member grid] leads to. With none, each layer keeps the level's cells.
var map: Node2D
var grid: Transform2D

var _level: LevelmillLevel
var _palette: _LayerStack._Palette
var _by_name: Dictionary[String, _LayerWriter] = {}
## Each one that has tiles to take, and whether they are on a dual grid.
var _in_use: Dictionary[_LayerWriter, bool] = {}


## A skin layer whose tiles go to writers.
class _WrittenLayer:
	extends _SkinLayer
	## Takes every cell. With none, those that aren't passable stay in this layer's own chunks.
	var writer: _LayerWriter
	## Takes the passable cells. It may be null.
	var walkable_writer: _LayerWriter
	var rank: int

	func show_chunk(_chunk: Vector2i, data: PackedByteArray) -> void:
		for row in _ArtLayer.rows_of(data):
			_redraw(_ArtLayer.cell_at(data, row), data, row)

	func get_tile_layer(cell: Vector2i) -> TileMapLayer:
		if not (writer or _level.is_passable(cell)):
			return super(cell)
		var holder := writer if writer else walkable_writer
		return holder.layer if is_instance_valid(holder.layer) else null

	func _redraw(cell: Vector2i, data: PackedByteArray, row: int) -> void:
		var tile := _LayerWriter.NONE
		if row >= 0 and not (is_covered and is_covered.call(cell)):
			var coords := _ArtLayer.cell_at(data, row + 6)
			tile = Vector4i(data.decode_u16(row + 4), coords.x, coords.y, data.decode_u16(row + 10))
		if walkable_writer:
			walkable_writer.put(rank, cell, tile if _level.is_passable(cell) else _LayerWriter.NONE)
		if writer:
			writer.put(rank, cell, tile)
		elif not _level.is_passable(cell):
			super(cell, data, row)
		elif super.get_tile_layer(cell):
			super.get_tile_layer(cell).erase_cell(cell)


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
				writers[layer] = _LayerWriter.new(layer, palette.reader.tile_set, level.size)
				writers[layer].shows_underlay = map != null
			_by_name[drawn_name] = writers[layer]
			# A game that reads its tiles must find the wall, and not the floor beneath it.
			_by_name.get_or_add(drawn_name.trim_suffix(TOP) + TOP, writers[layer])


## For [member _LayerStack.new_layer].
func new_layer(drawn_name: String) -> _SkinLayer:
	var index := _level.layers.keys().find(drawn_name.trim_suffix(TOP))
	var takes_walkable := index == 0 and _by_name.has(WALKABLE) and not _level.layers.has(WALKABLE)
	if not (takes_walkable or _by_name.has(drawn_name)):
		return _SkinLayer.new()
	var written := _WrittenLayer.new()
	written.writer = _by_name.get(drawn_name)
	written.walkable_writer = _by_name[WALKABLE] if takes_walkable else null
	written.rank = 2 * index + int(drawn_name.ends_with(TOP))
	var is_dual := _palette.style_of(drawn_name).dual_grid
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
