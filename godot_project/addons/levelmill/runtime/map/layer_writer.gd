extends RefCounted
## Writes a level's tiles into one TileMapLayer of the game's, and can put back what was there.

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

## Why it can't be filled, or "".
var fault := ""
var layer: TileMapLayer
## Whether the lowest tile of a cell that has several is drawn behind, by an internal child.
var shows_underlay := false

var _underlay: TileMapLayer
var _bounds: Rect2i
var _matcher: _TileMatcher
var _grid: Transform2D
var _was_empty: bool
var _had_tile_set: bool
## The layer's own, if it had to be moved onto the level's grid.
var _transform_before: Variant = null
## From the level's cells to the layer's.
var _offset := Vector2i.ZERO
## By rank, the lowest first, and then by the level's cell.
var _tiles: Dictionary[int, Dictionary] = {}
## By the layer's cell, what was there before.
var _replaced: Dictionary[Vector2i, Vector4i] = {}


func _init(given: TileMapLayer, skins_tiles: TileSet, level_size: Vector2i) -> void:
	layer = given
	_bounds = Rect2i(Vector2i.ZERO, level_size)
	_was_empty = not layer.get_used_rect().has_area()
	_had_tile_set = layer.tile_set != null
	if not _had_tile_set:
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


## [constant NONE] takes a tile away. Of the ranks that have a tile in a cell, the highest shows.
func put(rank: int, cell: Vector2i, tile: Vector4i) -> void:
	if fault or not is_instance_valid(layer):
		return
	if not _tiles.has(rank):
		_tiles[rank] = {}
		_tiles.sort()
	if tile == NONE:
		_tiles[rank].erase(cell)
	elif _matcher.find(tile) == NONE:
		fault = NO_LIKE_TILE % [layer.name, tile.y, tile.z, tile.x]
	else:
		_tiles[rank][cell] = _matcher.find(tile)
	_show(cell)


## Leaves the layer as it was found.
func restore() -> void:
	if is_instance_valid(layer):
		_restore_tiles()
		layer.transform = layer.transform if _transform_before == null else _transform_before
		if not _had_tile_set:
			layer.tile_set = null
	if is_instance_valid(_underlay):
		_underlay.queue_free()
	layer = null


func _shift_to(offset: Vector2i) -> void:
	if offset != _offset:
		_restore_tiles()
		_offset = offset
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
	if shows_underlay and lowest != top and not _underlay:
		_add_underlay()
	if is_instance_valid(_underlay):
		_write(_underlay, at, NONE if lowest == top else lowest)


func _add_underlay() -> void:
	_underlay = TileMapLayer.new()
	_underlay.name = "LevelUnderlay"
	_underlay.tile_set = layer.tile_set
	_underlay.show_behind_parent = true
	_underlay.use_parent_material = true
	_underlay.y_sort_enabled = layer.y_sort_enabled
	_underlay.y_sort_origin = layer.y_sort_origin - layer.tile_set.tile_size.y
	_underlay.collision_enabled = false
	_underlay.navigation_enabled = false
	_underlay.occlusion_enabled = false
	var add := layer.add_child.bind(_underlay, true, Node.INTERNAL_MODE_FRONT)
	if _TreeGeometry.is_busy(layer):
		layer.ready.connect(add, CONNECT_ONE_SHOT)
	else:
		add.call()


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
