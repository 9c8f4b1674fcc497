extends RefCounted
## What stands in for a name that has no look: a chequered cell, in a colour of that name's own.

const _CellGeometry := preload("../map/cell_geometry.gd")


## A TileSet on the same grid as [param like], whose only tile is (0, 0) of source 0.
static func tile_set_like(like: TileSet) -> TileSet:
	var made := TileSet.new()
	for property: String in ["tile_shape", "tile_layout", "tile_offset_axis", "tile_size"]:
		made.set(property, like.get(property))
	var atlas := TileSetAtlasSource.new()
	atlas.texture = _chequers(like.tile_size, like.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC)
	atlas.texture_region_size = like.tile_size
	atlas.create_tile(Vector2i.ZERO)
	made.add_source(atlas, 0)
	return made


static func color_of(unmapped: String) -> Color:
	# Walls are dark, so that a level of nothing but placeholders can still be walked.
	var brightness := 0.5 if unmapped.begins_with("wall") else 1.0
	return Color.from_hsv(unmapped.sha256_buffer()[0] / 256.0, 0.6, brightness)


## Covers the cells of a door, object or actor, and says its name.
static func make_node(unmapped: String, cells: Vector2i, grid: Transform2D) -> Node2D:
	var shape := Polygon2D.new()
	var box := Rect2(-Vector2(cells) / 2, cells).grow(-0.1)
	var corners := Transform2D(grid.x, grid.y, Vector2.ZERO) * _CellGeometry.corners_of(box)
	shape.polygon = corners
	shape.color = color_of(unmapped).darkened(0.25)
	var label := Label.new()
	label.name = "Label"
	label.text = unmapped
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	label.scale = Vector2.ONE * grid.x.length() / 56
	label.position = Vector2(corners[3].x, -12 * label.scale.y)
	shape.add_child(label)
	return shape


static func _chequers(size: Vector2i, diamond: bool) -> Texture2D:
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for y in size.y:
		for x in size.x:
			var at := (Vector2(x, y) + Vector2.ONE / 2) / Vector2(size) - Vector2.ONE / 2
			if not diamond or absf(at.x) + absf(at.y) <= 0.5:
				image.set_pixel(x, y, Color.WHITE if at.x * at.y > 0 else Color.GRAY)
	return ImageTexture.create_from_image(image)
