extends RefCounted
## Cuts the collision polygons of wall tiles to the shapes that a level's own walls would have.

const _CellGeometry := preload("cell_geometry.gd")
const _PaintedLayer := preload("../rooms/painted_layer.gd")
const _WallShapes := preload("wall_shapes.gd")

## In cells. A polygon that was drawn by hand may be a little off.
const TOLERANCE := 0.1
const UNCHANGED := {}

## The physics layers of tiles that reach into walkable cells. That may be meant, so they stay.
var intruding_layers := 0

var _level: LevelmillLevel
var _clearance: float
var _bounds: Rect2i
## For each tile, its trims by neighbours, flips and offset. Null for a tile with no polygons.
var _known: Dictionary[TileData, Variant] = {}


func _init(level: LevelmillLevel, clearance: float) -> void:
	_level = level
	_clearance = clearance
	_bounds = Rect2i(Vector2i.ZERO, level.size)


## The new polygons of a tile, by physics layer. Empty if it stays as it is. Godot asks about every
## tile of a level, so this allocates nothing once it has seen a tile with the same neighbours.
func trim(layer: TileMapLayer, coords: Vector2i, to_cells: Transform2D) -> Dictionary:
	var tile := layer.get_cell_tile_data(coords)
	if not _known.has(tile):
		_known[tile] = {} if tile and _has_polygons(tile, layer.tile_set) else null
	if _known[tile] == null:
		return UNCHANGED
	var middle := to_cells * layer.map_to_local(coords)
	# On a dual grid, a tile lies on four cells.
	var first := Vector2i((middle - Vector2(0.4, 0.4)).floor()) - Vector2i.ONE
	var end := Vector2i((middle + Vector2(0.4, 0.4)).floor()) + Vector2i(2, 2)
	var around := Rect2i(first, end - first)
	var bitmask := _walkable_bitmask(around)
	if bitmask == 0:
		return UNCHANGED
	var offset := middle - Vector2(first)
	var alternative := layer.get_cell_alternative_tile(coords)
	var key := Vector4(bitmask, alternative, offset.x, offset.y)
	var known: Dictionary = _known[tile]
	if not known.has(key):
		var to_window := Transform2D(to_cells.x, to_cells.y, offset)
		to_window *= _PaintedLayer.flips_of(alternative)
		var open := PackedByteArray()
		for cell in _CellGeometry.cells_in(around):
			open.append(int(_level.is_walkable(cell)))
		known[key] = _trim_tile(layer.tile_set, tile, to_window, open, around.size)
	return known[key]


## What lies outside the level is not walkable.
func _walkable_bitmask(cells: Rect2i) -> int:
	var bitmask := 0
	if cells.size == Vector2i(3, 3) and _bounds.encloses(cells):
		var open := _level.walkable
		var at := cells.position.y * _bounds.size.x + cells.position.x
		for _row in 3:
			bitmask = bitmask << 3 | open[at] << 2 | open[at + 1] << 1 | open[at + 2]
			at += _bounds.size.x
	else:
		for cell in _CellGeometry.cells_in(cells):
			bitmask = bitmask << 1 | int(_level.is_walkable(cell))
	return bitmask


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
