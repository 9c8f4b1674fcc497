extends RefCounted
## Cuts the collision polygons of wall tiles to the shapes that a level's own walls would have.

const _CellGeometry := preload("cell_geometry.gd")
const _WallShapes := preload("wall_shapes.gd")

## In cells. A polygon that was drawn by hand may be a little off.
const TOLERANCE := 0.1

## The physics layers of tiles that reach into walkable cells. That may be meant, so they stay.
var intruding_layers := 0

var _level: LevelmillLevel
var _clearance: float
## By a tile, its flips, its position in its cell and the cells around it.
var _known: Dictionary[Array, Dictionary] = {}


func _init(level: LevelmillLevel, clearance: float) -> void:
	_level = level
	_clearance = clearance


## The new polygons of a tile, by physics layer. Empty if it stays as it is.
func trim(layer: TileMapLayer, coords: Vector2i, to_cells: Transform2D) -> Dictionary:
	var tile := layer.get_cell_tile_data(coords)
	if not (tile and _has_polygons(tile, layer.tile_set)):
		return {}
	var middle := to_cells * layer.map_to_local(coords)
	# On a dual grid, a tile lies on four cells.
	var first := Vector2i((middle - Vector2.ONE * 0.4).floor())
	var last := Vector2i((middle + Vector2.ONE * 0.4).floor())
	var around := Rect2i(first, last - first + Vector2i.ONE).grow(1)
	var open := _get_walkable(around)
	if not open.has(1):
		return {}
	var to_window := Transform2D(to_cells.x, to_cells.y, middle - Vector2(around.position))
	to_window *= _flips_of(layer, coords)
	var key := [tile, to_window, open]
	if not _known.has(key):
		_known[key] = _trim_tile(layer.tile_set, tile, to_window, open, around.size)
	return _known[key]


## Row by row. What lies outside the level is not walkable.
func _get_walkable(cells: Rect2i) -> PackedByteArray:
	var open := PackedByteArray()
	var is_inside := Rect2i(Vector2i.ZERO, _level.size).encloses(cells)
	for y in range(cells.position.y, cells.end.y):
		if is_inside:
			var row := y * _level.size.x
			open.append_array(_level.walkable.slice(row + cells.position.x, row + cells.end.x))
		else:
			for x in range(cells.position.x, cells.end.x):
				open.append(int(_level.is_walkable(Vector2i(x, y))))
	return open


static func _has_polygons(tile: TileData, tile_set: TileSet) -> bool:
	for physics_layer in tile_set.get_physics_layers_count():
		if tile.get_collision_polygons_count(physics_layer) > 0:
			return true
	return false


func _trim_tile(
	tile_set: TileSet, tile: TileData, to_window: Transform2D, open: PackedByteArray, size: Vector2i
) -> Dictionary:
	var trimmed := {}
	var own := Rect2i(Vector2i.ZERO, size).grow(-1)
	var walls := _WallShapes.new(open, size, _clearance).outlines(own)
	for physics_layer in tile_set.get_physics_layers_count():
		var polygons := _polygons_of(tile, physics_layer, to_window)
		if polygons.any(_intrudes.bind(open, size)):
			intruding_layers |= tile_set.get_physics_layer_collision_layer(physics_layer)
		elif polygons:
			var pieces := []
			for polygon in polygons:
				for wall in walls:
					for piece in Geometry2D.intersect_polygons(polygon, wall):
						pieces.append(to_window.affine_inverse() * piece)
			trimmed[physics_layer] = pieces
	return trimmed


## In cells. None if one of them is a one-way platform, which stops nobody from the side.
static func _polygons_of(
	tile: TileData, physics_layer: int, to_window: Transform2D
) -> Array[PackedVector2Array]:
	var polygons: Array[PackedVector2Array] = []
	for index in tile.get_collision_polygons_count(physics_layer):
		if tile.is_collision_polygon_one_way(physics_layer, index):
			return []
		polygons.append(to_window * tile.get_collision_polygon_points(physics_layer, index))
	return polygons


## Whether it reaches beyond the tile's own solid cells.
static func _intrudes(polygon: PackedVector2Array, open: PackedByteArray, size: Vector2i) -> bool:
	var own := Rect2(Vector2.ZERO, size).grow(TOLERANCE - 1)
	if not Array(polygon).all(own.has_point):
		return true
	for y in range(1, size.y - 1):
		for x in range(1, size.x - 1):
			var core := _CellGeometry.corners_of(Rect2(x, y, 1, 1).grow(-TOLERANCE))
			if open[y * size.x + x] and Geometry2D.intersect_polygons(polygon, core):
				return true
	return false


## Godot transposes a tile first, and then flips it.
static func _flips_of(layer: TileMapLayer, coords: Vector2i) -> Transform2D:
	var flips := Transform2D.IDENTITY
	if layer.is_cell_transposed(coords):
		flips = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if layer.is_cell_flipped_h(coords):
		flips = Transform2D.FLIP_X * flips
	return Transform2D.FLIP_Y * flips if layer.is_cell_flipped_v(coords) else flips
