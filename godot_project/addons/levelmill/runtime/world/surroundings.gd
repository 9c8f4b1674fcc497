extends LevelmillLevel
## A rectangle of a world's cells as one level, with no records. A chunk's tiles, collision and
## navigation mesh are made from one that reaches into its neighbours, so that they have no seam.

## The cells that it is made for, in its own coordinates. The rest is the margin.
var window: Rect2i
## The world's cell at the window's corner.
var origin: Vector2i
## What skin layers meet, by their names and the legends. All chunks of a world share it.
var contexts: Dictionary


func _init(cells: Rect2i, margin: int) -> void:
	origin = cells.position
	window = Rect2i(Vector2i.ONE * margin, cells.size)
	size = cells.grow(margin).size


## In the world's cells, with the margin.
func get_rect() -> Rect2i:
	return Rect2i(origin - window.position, size)


## What a `sheet` needs, to draw only the window, and in the window's coordinates.
func describe() -> Dictionary:
	return {
		"level_at": -window.position,
		"clip": Rect2i(Vector2i.ZERO, window.size),
		"world_origin": origin,
	}


## More pixels than any neighbour's corner lies above or below this chunk's.
func get_sort_step(grid: Transform2D) -> float:
	return (grid * Rect2(Vector2.ZERO, window.size + Vector2i.ONE)).size.y


## [member passable], with other cells in the window.
func get_passable_with(own: PackedByteArray) -> PackedByteArray:
	var image := _image_of(passable, size)
	image.blit_rect(
		_image_of(own, window.size), Rect2i(Vector2i.ZERO, window.size), window.position
	)
	return image.get_data()


## One of its grids, from square grids by the world's cell at their corners. The rest is 0.
func join(parts: Dictionary[Vector2i, PackedByteArray], side: int) -> PackedByteArray:
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_R8)
	var whole := Rect2i(0, 0, side, side)
	for corner in parts:
		image.blit_rect(_image_of(parts[corner], whole.size), whole, corner - get_rect().position)
	return image.get_data()


static func _image_of(cells: PackedByteArray, of_size: Vector2i) -> Image:
	return Image.create_from_data(of_size.x, of_size.y, false, Image.FORMAT_R8, cells)
