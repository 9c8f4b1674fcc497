extends RefCounted
## Draws autotiles for tests. A bitmask has 1 for the north, 2 for the north-east, and so on.

const SIDE := 16
const AROUND: Array[Vector2i] = [
	Vector2i(0, -1),
	Vector2i(1, -1),
	Vector2i(1, 0),
	Vector2i(1, 1),
	Vector2i(0, 1),
	Vector2i(-1, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
]
## TileSet.CellNeighbor, in the same order.
const BITS: Array[int] = [12, 15, 0, 3, 4, 7, 8, 11]


static func tile(mask: int, inside: Color, outside: Color, inset: int) -> Image:
	var image := Image.create_empty(SIDE, SIDE, false, Image.FORMAT_RGBA8)
	image.fill(inside if mask >= 0 else outside)
	var cuts := [0, inset, SIDE - inset, SIDE]
	for index in AROUND.size():
		var at := AROUND[index] + Vector2i.ONE
		var from := Vector2i(cuts[at.x], cuts[at.y])
		if not mask >> index & 1:
			image.fill_rect(Rect2i(from, Vector2i(cuts[at.x + 1], cuts[at.y + 1]) - from), outside)
	return image


## [param places] has atlas coordinates by bitmask. The mask -1 is all outside.
static func atlas(
	places: Dictionary, inside: Color, outside: Color, inset := 3
) -> TileSetAtlasSource:
	var image := Image.create_empty(SIDE * 18, SIDE * 8, false, Image.FORMAT_RGBA8)
	for mask: int in places:
		var picture := tile(mask, inside, outside, inset)
		image.blit_rect(picture, Rect2i(0, 0, SIDE, SIDE), places[mask] * SIDE)
	var source := TileSetAtlasSource.new()
	source.use_texture_padding = false
	source.texture = ImageTexture.create_from_image(image)
	for place: Vector2i in places.values():
		source.create_tile(place)
	return source


## The bitmask of a cell, with a corner only where both of its sides go on too.
static func mask_at(cell: Vector2i, is_own: Callable) -> int:
	var mask := 0
	for index in AROUND.size():
		var needed := [index - 1, index, (index + 1) % 8] if index % 2 else [index]
		if needed.all(func(each: int) -> bool: return is_own.call(cell + AROUND[each])):
			mask |= 1 << index
	return mask
