extends RefCounted
## Isometric rooms have the cells of Godot's layout Diamond Down, whichever they were painted in.
## Only in a diamond do cells that are neighbours by number share a side.


## From cells to pixels, for tiles of this size.
static func grid_of(size: Vector2, is_isometric: bool) -> Transform2D:
	if not is_isometric:
		return Transform2D(0, size, 0, Vector2.ZERO)
	return Transform2D(size / 2, Vector2(-size.x, size.y) / 2, Vector2(size.x / 2, 0))


## The TileSet itself if it has that layout, and otherwise a copy that has.
static func as_diamond_down(tile_set: TileSet) -> TileSet:
	var is_ready := (
		tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
		and tile_set.tile_layout == TileSet.TILE_LAYOUT_DIAMOND_DOWN
		and tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_HORIZONTAL
	)
	if is_ready:
		return tile_set
	var copy: TileSet = tile_set.duplicate(true)
	copy.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	copy.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	copy.tile_offset_axis = TileSet.TILE_OFFSET_AXIS_HORIZONTAL
	return copy
