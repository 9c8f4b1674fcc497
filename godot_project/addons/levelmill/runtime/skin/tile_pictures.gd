extends RefCounted
## The pixels of a TileSet's tiles. They may come from the GPU, so use it on the main thread.

const _SheetFinder := preload("../people/sheet_finder.gd")

const FLAGS := 4096 | 8192 | 16384
const OPAQUE := 0.98

var tile_set: TileSet

var _atlases: Dictionary[Texture2D, Image] = {}


func _init(tiles: TileSet) -> void:
	tile_set = tiles


## Null if there is no such tile in an atlas. It may have Godot's flags for flipping.
func data_of(id: Vector4i) -> TileData:
	var source := tile_set.get_source(id.x) if tile_set.has_source(id.x) else null
	var coords := Vector2i(id.y, id.z)
	if source is not TileSetAtlasSource or not source.has_tile(coords):
		return null
	return source.get_tile_data(coords, id.w & ~FLAGS)


## As it is drawn, in its first frame. Null if it has no picture.
func image_of(id: Vector4i) -> Image:
	var data := data_of(id)
	var atlas := tile_set.get_source(id.x) as TileSetAtlasSource if data else null
	if not (atlas and atlas.texture):
		return null
	if not _atlases.has(atlas.texture):
		var texture := atlas.texture
		texture = texture.diffuse_texture if texture is CanvasTexture else texture
		_atlases[atlas.texture] = _SheetFinder.as_rgba(texture.get_image()) if texture else null
	if not _atlases[atlas.texture]:
		return null
	var image := _atlases[atlas.texture].get_region(
		atlas.get_tile_texture_region(Vector2i(id.y, id.z))
	)
	if data.transpose != bool(id.w & TileSetAtlasSource.TRANSFORM_TRANSPOSE):
		image.rotate_90(CLOCKWISE)
		image.flip_x()
	if data.flip_h != bool(id.w & TileSetAtlasSource.TRANSFORM_FLIP_H):
		image.flip_x()
	if data.flip_v != bool(id.w & TileSetAtlasSource.TRANSFORM_FLIP_V):
		image.flip_y()
	return image


## [param count] rows of as many premultiplied colours, which cover the tile's cell. A diamond's
## first row runs from its top corner to its right. Empty if it has no picture.
func sample(id: Vector4i, count: int) -> PackedVector4Array:
	var samples := PackedVector4Array()
	var image := image_of(id)
	if not image:
		return samples
	var size := Vector2(image.get_size())
	var to_image := Transform2D(0, size, 0, Vector2.ZERO)
	var small := Vector2i(count, count)
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		var half := Vector2(tile_set.tile_size) / 2
		var top := size / 2 + Vector2(data_of(id).texture_origin) - Vector2(0, half.y)
		to_image = Transform2D(half, half * Vector2(-1, 1), top)
		small = image.get_size()
	image.premultiply_alpha()
	image.resize(small.x, small.y, Image.INTERPOLATE_TRILINEAR)
	for y in count:
		for x in count:
			var at := to_image * (Vector2(x + 0.5, y + 0.5) / count) * Vector2(small) / size
			var color := image.get_pixelv(Vector2i(at).clamp(Vector2i.ZERO, small - Vector2i.ONE))
			samples.append(Vector4(color.r, color.g, color.b, color.a))
	return samples


## Whether some of its cell shows through.
func is_see_through(id: Vector4i) -> bool:
	return Array(sample(id, 8)).any(func(each: Vector4) -> bool: return each.w < OPAQUE)


## Whether it hides all of its cell, and does not stand up from it as a tree or a block does.
func covers_its_cell(id: Vector4i) -> bool:
	var image := image_of(id)
	return image and image.get_size() == tile_set.tile_size and not is_see_through(id)
