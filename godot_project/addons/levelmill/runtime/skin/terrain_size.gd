extends RefCounted
## The thinnest wall that each terrain of a TileSet has tiles for.

const _TileSetReader := preload("tile_set_reader.gd")

## A tile's pattern has a bit for each of these that is its terrain.
const SIDES: Array[int] = [
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
]
const CORNERS: Array[int] = [
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
]
const WEST_TO_EAST := 0b0011
const NORTH_TO_SOUTH := 0b1100
const SOLID := 0b1111


## 2 along an axis where [param terrain], a set and an index, has a rim but no tile with two.
static func min_size(tiles: TileSet, terrain: Vector2i, is_dual_grid: bool) -> Vector2i:
	var by_corners := tiles.get_terrain_set_mode(terrain.x) == TileSet.TERRAIN_MODE_MATCH_CORNERS
	var patterns := _patterns(tiles, terrain, by_corners)
	if not patterns.has(SOLID) or patterns.size() == 1:
		return Vector2i.ONE
	if by_corners:
		return Vector2i.ONE if is_dual_grid else Vector2i(2, 2)
	return Vector2i(2 - int(patterns.has(NORTH_TO_SOUTH)), 2 - int(patterns.has(WEST_TO_EAST)))


static func _patterns(tiles: TileSet, terrain: Vector2i, by_corners: bool) -> Dictionary[int, bool]:
	var patterns: Dictionary[int, bool] = {}
	var neighbours := CORNERS if by_corners else SIDES
	for id in _TileSetReader.tile_ids(tiles):
		var data := _TileSetReader.tile_data(tiles, id)
		if data and data.terrain_set == terrain.x and (by_corners or data.terrain == terrain.y):
			var pattern := 0
			for bit in neighbours.size():
				pattern |= int(data.get_terrain_peering_bit(neighbours[bit]) == terrain.y) << bit
			if pattern:
				patterns[pattern] = true
	return patterns
