extends RefCounted
## Draws a level into the game's TileMapLayers, once and with no map.

const _AutotileJob := preload("autotile_job.gd")
const _CellGeometry := preload("cell_geometry.gd")
const _GameLayers := preload("game_layers.gd")
const _LayerStack := preload("layer_stack.gd")
const _MissingTiles := preload("missing_tiles.gd")
const _SkinLayer := preload("skin_layer.gd")

const NO_DEADLINE := 1 << 62
const PAINTED := "Painted rooms bring their own tiles, which only a LevelmillMap shows."


static func fill(level: LevelmillLevel, skin: LevelmillSkin, layers: Dictionary) -> LevelmillError:
	var error := _find_mistake(level, layers)
	if error:
		return error
	var palette := _LayerStack._Palette.new(skin, level)
	if not palette.reader.fault:
		palette.prepare()
	if palette.reader.fault or palette.fault:
		return LevelmillError.new("skin", palette.reader.fault + palette.fault)
	if level.art:
		skin.warn_once(PAINTED)
	var before := {}
	for layer: TileMapLayer in layers.values():
		before.get_or_add(layer, layer.tile_map_data)
		for cell in _CellGeometry.cells_in(Rect2i(Vector2i.ZERO, level.size)):
			layer.erase_cell(cell)
	var game_layers := _GameLayers.new()
	game_layers.begin(level, palette, layers)
	var fault := _draw(level, palette, game_layers)
	if fault:
		game_layers.restore()
		for layer: TileMapLayer in before:
			layer.tile_map_data = before[layer]
	game_layers.update_internals()
	return LevelmillError.new("skin", fault) if fault else null


static func _find_mistake(level: LevelmillLevel, layers: Dictionary) -> LevelmillError:
	if level and level.error:
		return level.error
	if not level or level.size == Vector2i.ZERO:
		return LevelmillError.new("parameter", "fill_layers was given no level.")
	for key: Variant in layers:
		var is_layer: bool = is_instance_valid(layers[key]) and layers[key] is TileMapLayer
		if not (is_layer and (key is String or key is StringName)):
			return LevelmillError.new("parameter", "'%s' must name a TileMapLayer." % [key])
	return null


static func _draw(
	level: LevelmillLevel, palette: _LayerStack._Palette, game_layers: _GameLayers
) -> String:
	var stack := _LayerStack.new()
	stack.new_layer = game_layers.new_layer
	stack.begin(level, palette)
	stack.plan()
	var written := stack.by_name.values().filter(
		func(each: _SkinLayer) -> bool: return each is _GameLayers._WrittenLayer
	)
	var described: Array[Dictionary] = []
	described.assign(written.map(func(each: _SkinLayer) -> Dictionary: return each.describe()))
	var job := _AutotileJob.new()
	job.uses_a_thread = false
	job.begin(described, palette.brushes)
	job.advance(NO_DEADLINE)
	for index in 0 if job.fault else written.size():
		for chunk: Array in job.drawings[index].chunks:
			written[index].show_chunk(Vector2i(chunk[0], chunk[1]), chunk[2])
		_MissingTiles.report(job.drawings[index], palette.skin)
	stack.free()
	return job.fault if job.fault else game_layers.get_fault()
