extends RefCounted
## Writes a level's tiles into one TileMapLayer of the game's, and can put back what was there.

const _TileComposer := preload("../skin/tile_composer.gd")
const _TileMatcher := preload("tile_matcher.gd")
const _TileSetReader := preload("../skin/tile_set_reader.gd")
const _TreeGeometry := preload("tree_geometry.gd")

const NONE := _TileMatcher.NONE
const NO_LIKE_TILE := (
	"The TileSet of the layer '%s' lacks the skin's tile (%d, %d) of source %d. It needs the same "
	+ "pictures or terrains as the skin's. Or clear the layer's TileSet, and it gets the skin's."
)
const NO_DIAMOND := "The isometric layer '%s' needs a TileSet whose Tile Layout is a diamond."
const OFF_GRID := (
	"The cells of the layer '%s' don't line up with the level's, and it has tiles of its own. "
	+ "Give the map the layer's position and scale, or hand over an empty layer."
)
## In cells.
const TOLERANCE := 0.01
## Metadata of the children and of the copy of the TileSet that a writer makes.
const ADDED := &"levelmill_added"

## Why it can't be filled, or "".
var fault := ""
var layer: TileMapLayer
## The highest rank that the layer itself shows.
var top_rank := -1

## With no map, what it adds stays with the layer, and is saved with it.
var _has_map: bool
## Draws the lowest tile of a cell that has several.
var _underlay: TileMapLayer
## By rank, the layers half a cell off, and their parents by whether they lie behind the layer.
var _dual_layers: Dictionary[int, TileMapLayer] = {}
var _dual_parents: Dictionary[bool, Node2D] = {}
var _added_sources: Dictionary[String, int] = {}
var _bounds: Rect2i
var _matcher: _TileMatcher
var _grid: Transform2D
var _was_empty: bool
var _tile_set_before: TileSet
## The layer's own, if it had to be moved onto the level's grid.
var _transform_before: Variant = null
## From the level's cells to the layer's.
var _offset := Vector2i.ZERO
## By rank, the lowest first, and then by the level's cell.
var _tiles: Dictionary[int, Dictionary] = {}
## By the layer's cell, what was there before.
var _replaced: Dictionary[Vector2i, Vector4i] = {}


func _init(given: TileMapLayer, skins_tiles: TileSet, level_size: Vector2i, has_map: bool) -> void:
	layer = given
	_has_map = has_map
	for child: Node in [] if has_map else layer.get_children():
		if child.has_meta(ADDED):
			child.free()
	_bounds = Rect2i(Vector2i.ZERO, level_size)
	_was_empty = not layer.get_used_rect().has_area()
	_tile_set_before = layer.tile_set
	if not _tile_set_before:
		layer.tile_set = skins_tiles
	_matcher = _TileMatcher.new(skins_tiles, layer.tile_set)
	var reader := _TileSetReader.new(layer.tile_set)
	_grid = reader.grid
	fault = NO_DIAMOND % layer.name if reader.tile_set != layer.tile_set else reader.fault


## [param to_layer] goes from the level's cells to the layer's pixels. Where the two grids differ by
## whole cells, the tiles are shifted. Otherwise an empty layer is moved.
func align(to_layer: Transform2D) -> void:
	var to_cells := _grid.affine_inverse() * to_layer
	var shift := Vector2i(to_cells.origin.round())
	var error := to_cells.origin.distance_to(shift) + to_cells.x.distance_to(Vector2.RIGHT)
	var fits := error + to_cells.y.distance_to(Vector2.DOWN) < TOLERANCE
	if fits and shift == _offset:
		return
	if fits and _transform_before == null:
		_shift_to(shift)
	elif _was_empty:
		_shift_to(Vector2i.ZERO)
		_transform_before = layer.transform if _transform_before == null else _transform_before
		layer.transform *= to_layer * _grid.affine_inverse()
	else:
		fault = OFF_GRID % layer.name


## Whether the layer's TileSet has the very picture of this tile of the skin's.
func has_picture_of(tile: Vector4i) -> bool:
	return _matcher.has_picture_of(tile)


## The layer's tile for one of the skin's.
func find(tile: Vector4i) -> Vector4i:
	var like := tile if tile == NONE else _matcher.find(tile)
	if like == NONE and tile != NONE and not fault and is_instance_valid(layer):
		fault = NO_LIKE_TILE % [layer.name, tile.y, tile.z, tile.x]
	return like


## A tile with the picture at [param coords] of [param atlas], and the physics, custom data and
## terrain of the skin's tile [param like]. With no atlas it is invisible.
func add_tile(like: Vector4i, atlas: TileSetAtlasSource, coords := Vector2i.ZERO) -> Vector4i:
	var model := find(like)
	if model == NONE or not is_instance_valid(layer):
		return NONE
	var key := atlas.resource_name if atlas else "Invisible %s" % model
	if not _added_sources.has(key):
		_added_sources[key] = _add_source(key, atlas)
	var source: TileSetAtlasSource = layer.tile_set.get_source(_added_sources[key])
	if not source.has_tile(coords):
		source.create_tile(coords)
		var data := source.get_tile_data(coords, 0)
		_TileComposer.copy_data(_TileSetReader.tile_data(layer.tile_set, model), data)
		data.probability = 0
	return Vector4i(_added_sources[key], coords.x, coords.y, 0)


## Takes a tile of the layer's, or [constant NONE]. Of a cell's ranks, the highest shows.
func put(rank: int, cell: Vector2i, tile: Vector4i) -> void:
	if fault or not is_instance_valid(layer):
		return
	if not _tiles.has(rank):
		_tiles[rank] = {}
		_tiles.sort()
	if tile == NONE:
		_tiles[rank].erase(cell)
	else:
		_tiles[rank][cell] = tile
	_show(cell)


## Draws a tile on the top left corner of a cell, in a child of the layer.
func put_dual(rank: int, cell: Vector2i, tile: Vector4i) -> void:
	if fault or not is_instance_valid(layer):
		return
	if not _dual_layers.has(rank):
		_add_dual_layer(rank)
	if is_instance_valid(_dual_layers[rank]):
		_write(_dual_layers[rank], cell, tile)


## Leaves the layer as it was found.
func restore() -> void:
	if is_instance_valid(layer):
		_restore_tiles()
		layer.transform = layer.transform if _transform_before == null else _transform_before
		if not _tile_set_before or _added_sources:
			layer.tile_set = _tile_set_before
	for child: Variant in [_underlay] + _dual_parents.values():
		if is_instance_valid(child):
			child.visible = false
			child.queue_free()
	layer = null


func _shift_to(offset: Vector2i) -> void:
	if offset != _offset:
		_restore_tiles()
		_offset = offset
		_place_dual_layers()
		for of_rank: Dictionary in _tiles.values():
			for cell: Vector2i in of_rank:
				_show(cell)


func _show(cell: Vector2i) -> void:
	var at := cell + _offset
	var top := NONE
	var lowest := NONE
	for rank in _tiles:
		top = _tiles[rank].get(cell, top)
		lowest = top if lowest == NONE else lowest
	if top != NONE and not _replaced.has(at):
		var own := _read(at)
		if own != NONE and not _bounds.has_point(cell):
			return  # what runs on outside the level gives way to the game's tiles
		_replaced[at] = own
	if _replaced.has(at):
		_write(layer, at, _replaced[at] if top == NONE else top)
	if top == NONE:
		_replaced.erase(at)
	if (_has_map or _dual_layers) and lowest != top and not _underlay:
		_add_underlay()
	if is_instance_valid(_underlay):
		_write(_underlay, at, NONE if lowest == top else lowest)


## To a copy of the layer's TileSet, since the game's own may be in use elsewhere, or be saved.
func _add_source(key: String, atlas: TileSetAtlasSource) -> int:
	if not layer.tile_set.has_meta(ADDED):
		layer.tile_set = layer.tile_set.duplicate(true)
		layer.tile_set.set_meta(ADDED, true)
		if is_instance_valid(_underlay):
			_underlay.tile_set = layer.tile_set
	var tiles := layer.tile_set
	for index in tiles.get_source_count():
		if tiles.get_source(tiles.get_source_id(index)).resource_name == key:
			return tiles.get_source_id(index)
	var source := TileSetAtlasSource.new()
	source.resource_name = key
	source.texture_region_size = atlas.texture_region_size if atlas else tiles.tile_size
	var clear := Image.create_empty(tiles.tile_size.x, tiles.tile_size.y, false, Image.FORMAT_RGBA8)
	source.texture = atlas.texture if atlas else ImageTexture.create_from_image(clear)
	return tiles.add_source(source)


func _add_underlay() -> void:
	_underlay = _make_display("LevelUnderlay")
	_underlay.show_behind_parent = true
	_underlay.y_sort_origin -= layer.tile_set.tile_size.y
	_attach(_underlay, Node.INTERNAL_MODE_FRONT)


func _add_dual_layer(rank: int) -> void:
	var is_behind := rank < top_rank
	if not _dual_parents.has(is_behind):
		var parent := Node2D.new()
		parent.name = "LevelDualGrid"
		parent.show_behind_parent = is_behind
		parent.use_parent_material = true
		parent.y_sort_enabled = layer.y_sort_enabled
		_dual_parents[is_behind] = parent
		_place_dual_layers()
		_attach(parent, Node.INTERNAL_MODE_BACK)
	_dual_layers[rank] = _make_display("Tiles")
	_dual_layers.sort()
	_dual_parents[is_behind].add_child(_dual_layers[rank], true)
	for each: TileMapLayer in _dual_layers.values():
		each.move_to_front()
	_dual_layers[rank].owner = _dual_parents[is_behind].owner


func _place_dual_layers() -> void:
	for parent: Node2D in _dual_parents.values().filter(is_instance_valid):
		parent.position = _grid.basis_xform(Vector2(_offset) - Vector2.ONE / 2)


## It only draws.
func _make_display(display_name: String) -> TileMapLayer:
	var display := TileMapLayer.new()
	display.name = display_name
	display.tile_set = layer.tile_set
	display.use_parent_material = true
	display.y_sort_enabled = layer.y_sort_enabled
	display.y_sort_origin = layer.y_sort_origin
	display.collision_enabled = false
	display.navigation_enabled = false
	display.occlusion_enabled = false
	return display


func _attach(child: Node2D, mode: Node.InternalMode) -> void:
	child.set_meta(ADDED, true)
	var add := layer.add_child.bind(child, true, mode if _has_map else Node.INTERNAL_MODE_DISABLED)
	if _TreeGeometry.is_busy(layer):
		layer.ready.connect(add, CONNECT_ONE_SHOT)
		return
	add.call()
	if not _has_map:
		child.owner = layer.owner
		if mode == Node.INTERNAL_MODE_FRONT:
			layer.move_child(child, 0)


func _restore_tiles() -> void:
	for at in _replaced:
		_write(layer, at, _replaced[at])
	if is_instance_valid(_underlay):
		_underlay.clear()
	_replaced.clear()


func _read(at: Vector2i) -> Vector4i:
	var source := layer.get_cell_source_id(at)
	if source < 0:
		return NONE
	var coords := layer.get_cell_atlas_coords(at)
	return Vector4i(source, coords.x, coords.y, layer.get_cell_alternative_tile(at))


static func _write(to: TileMapLayer, at: Vector2i, tile: Vector4i) -> void:
	to.set_cell(at, tile.x, Vector2i(tile.y, tile.z), tile.w)
