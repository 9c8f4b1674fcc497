extends RefCounted
## Applies a skin's layer styles to the rooms' own layers of the same names.

const _ArtFiles := preload("art_files.gd")
const _ArtLayer := preload("art_layer.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _SortDepths := preload("sort_depths.gd")

const MARGIN := 8

var _files: _ArtFiles
var _depths: _SortDepths
## In pixels. No sprite counts beyond them, however large it is.
var _bounds: Rect2


func _init(files: _ArtFiles) -> void:
	_files = files


## The layers to draw. The level's own are left as they are. It may run on a thread.
func apply(level: LevelmillLevel, skin: LevelmillSkin) -> Array[_ArtLayer]:
	_depths = _SortDepths.new(level.art[0].cell_size)
	_bounds = level.art[0].grid * Rect2(Vector2.ZERO, level.size).grow(MARGIN)
	var styled: Array[_ArtLayer] = []
	for art_layer: _ArtLayer in level.art.filter(_files.can_draw):
		var style: LevelmillLayerStyle = skin.layers.get(art_layer.name)
		var own := art_layer.copy()
		if style and not style.resource_path.begins_with(LevelmillSkin.DEFAULT_PATH):
			# The depth of the skin's own ground or walls says nothing of the rooms' other layers.
			own.z_index += 0 if level.layers.has(own.name) else style.z_index
			own.y_sort = own.y_sort or style.y_sort
		if own.y_sort and not art_layer.y_sort:
			own.placement = -1
			_note(own)
		if own.y_sort or own.placement >= 0 or _depths.is_empty():
			styled.append(own)
		else:
			styled.append_array(_split(own))
	return styled


func _note(art_layer: _ArtLayer) -> void:
	for data: PackedByteArray in art_layer.chunks.values():
		for row in _ArtLayer.rows_of(data):
			_visit_tile(art_layer, data, row, _depths.add)
	for sprite: Dictionary in art_layer.sprites:
		_visit_sprite(art_layer, sprite, _depths.add)


## What covers nothing sorted comes first, and then a sorted layer for each lift.
func _split(art_layer: _ArtLayer) -> Array[_ArtLayer]:
	var by_lift: Dictionary[int, _ArtLayer] = {}
	for chunk in art_layer.chunks:
		var data := art_layer.chunks[chunk]
		for row in _ArtLayer.rows_of(data):
			var part := _part_for(
				art_layer, _visit_tile(art_layer, data, row, _depths.lift), by_lift
			)
			part.add_tile(chunk, data, row)
	for sprite: Dictionary in art_layer.sprites:
		var lift: int = _visit_sprite(art_layer, sprite, _depths.lift)
		_part_for(art_layer, lift, by_lift).sprites.append(sprite)
	var lifts := by_lift.keys()
	lifts.sort_custom(_SortDepths.is_drawn_before)
	var parts: Array[_ArtLayer] = []
	parts.assign(lifts.map(func(lift: int) -> _ArtLayer: return by_lift[lift]))
	return parts


func _part_for(art_layer: _ArtLayer, lift: int, by_lift: Dictionary[int, _ArtLayer]) -> _ArtLayer:
	if not by_lift.has(lift):
		var part := art_layer.copy()
		part.chunks = {}
		part.sprites = []
		part.y_sort = lift >= 0
		part.y_sort_origin += maxi(lift, 0)
		by_lift[lift] = part
	return by_lift[lift]


## [param visit] takes what a tile covers, its z_index, and the y at which it is sorted.
func _visit_tile(art_layer: _ArtLayer, data: PackedByteArray, row: int, visit: Callable) -> Variant:
	var tile := _ArtLayer.tile_at(data, row)
	var middle := art_layer.grid * (Vector2(_ArtLayer.cell_at(data, row)) + Vector2.ONE / 2)
	var flips := _PaintedLayer.flips_of(tile.w)
	var box := flips * Rect2(-art_layer.tile_size / 2.0, art_layer.tile_size)
	var y := middle.y + art_layer.y_sort_origin
	if art_layer.bank.tile_set:
		var tile_set := _files.tile_set_of(art_layer)
		var tile_data := _PaintedLayer.data_in(tile_set, tile)
		box = _SortDepths.box_of(tile_set, tile, tile_data, flips)
		y += art_layer.offset.y + (tile_data.y_sort_origin if tile_data else 0) * art_layer.scale.y
	box = Transform2D(0, art_layer.scale, 0, middle + art_layer.offset) * box
	return visit.call(box, art_layer.z_index, y)


func _visit_sprite(art_layer: _ArtLayer, sprite: Dictionary, visit: Callable) -> Variant:
	var size := _ArtLayer.region_of(sprite.frames[0]).size
	var box := art_layer.transform_of(sprite) * Rect2(Vector2.ZERO, size)
	return visit.call(box.intersection(_bounds), art_layer.z_index, art_layer.position_of(sprite).y)
