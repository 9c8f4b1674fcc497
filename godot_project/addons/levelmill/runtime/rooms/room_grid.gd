extends RefCounted
## A room's cells: those of the layer with the most tiles, and of the layers that lie alike.

const _PaintedLayer := preload("painted_layer.gd")

## From cells to the room's pixels.
var transform := Transform2D.IDENTITY
var is_isometric := false
var layers: Array[_PaintedLayer] = []
## Turned, or with cells of another size. They come along as nodes.
var odd_layers: Array[_PaintedLayer] = []


func _init(room: Node) -> void:
	var all := _PaintedLayer.all_in(room)
	var max_tiles := 0.0
	for layer in all:
		var own := layer.transform
		var upright := is_zero_approx(own.x.y) and own.x.x > 0 and own.y.y > 0
		if upright and layer.tiles.size() > max_tiles:
			max_tiles = layer.tiles.size()
			transform = layer.get_grid()
			is_isometric = layer.is_isometric
	for layer in all:
		var grid := layer.get_grid()
		var alike := grid.x.is_equal_approx(transform.x) and grid.y.is_equal_approx(transform.y)
		(layers if alike else odd_layers).append(layer)


func get_cell_size() -> Vector2:
	return Vector2(transform.x.x, transform.y.y) * (2 if is_isometric else 1)


## From the room's pixels to cells, with fractions.
func to_cells(pixels: Vector2) -> Vector2:
	return transform.affine_inverse() * pixels


## The room's cell in which a layer has its cell (0, 0).
func shift_of(layer: _PaintedLayer) -> Vector2i:
	return Vector2i((to_cells(layer.get_grid().origin) + Vector2.ONE * 0.499).floor())


## The pixels by which a layer lies off the grid.
func offset_of(layer: _PaintedLayer) -> Vector2i:
	return Vector2i((layer.get_grid().origin - transform * Vector2(shift_of(layer))).round())


func has_tile(cell: Vector2i) -> bool:
	return layers.any(
		func(each: _PaintedLayer) -> bool: return each.tiles.has(cell - shift_of(each))
	)


## Whether a tile there has a physics polygon.
func is_solid(cell: Vector2i) -> bool:
	for layer in layers:
		var own := cell - shift_of(layer)
		if layer.tiles.has(own) and layer.polygons_of(layer.tiles[own]):
			return true
	return false


## Whether it has a tile or lies between tiles, as the air of a side-view room does.
func is_inside(cell: Vector2i) -> bool:
	if has_tile(cell):
		return true
	var sides: Dictionary[Vector2i, bool] = {}
	for layer in layers:
		var own := cell - shift_of(layer)
		for other in layer.tiles:
			if other.x == own.x or other.y == own.y:
				sides[(other - own).sign()] = true
	var across := sides.has(Vector2i.LEFT) and sides.has(Vector2i.RIGHT)
	return across or sides.has_all([Vector2i.UP, Vector2i.DOWN])
