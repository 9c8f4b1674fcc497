@tool
extends Control
## Layers of an author's tiles, scaled to fit, with solid cells hatched and a dead end marked.

signal cell_clicked(cell: Vector2i)

const _ArtFiles := preload("../../runtime/rooms/art_files.gd")
const _ArtLayer := preload("../../runtime/rooms/art_layer.gd")

const HATCH := Color(1, 0.25, 0.25, 0.8)
const DEAD_END := Color.YELLOW
const STEPS := {
	"north": Vector2.UP, "east": Vector2.RIGHT, "south": Vector2.DOWN, "west": Vector2.LEFT
}

## Its children are the TileMapLayers.
var tiles := Node2D.new()
## Row by row, 1 for a cell to hatch.
var solid := PackedByteArray():
	set(value):
		solid = value
		_marks.queue_redraw()
## Pairs of a cell and a side, as Python gives them.
var dead_ends := []:
	set(value):
		dead_ends = value
		_marks.queue_redraw()

var _cells := Vector2i.ONE
## From cells to the pixels of the tiles.
var _grid := Transform2D.IDENTITY
var _marks := Node2D.new()


func _init() -> void:
	clip_contents = true
	add_child(tiles)
	add_child(_marks)
	_marks.draw.connect(_draw_marks)
	resized.connect(_fit)


func show_art(art: Array[_ArtLayer], cells: Vector2i) -> void:
	for old in tiles.get_children():
		old.free()
	_cells = cells.maxi(1)
	_grid = art[0].grid if art else Transform2D.IDENTITY
	var files := _ArtFiles.new()
	files.load_all(art, [])
	var in_order := range(art.size())
	in_order.sort_custom(
		func(a: int, b: int) -> bool: return [art[a].z_index, a] < [art[b].z_index, b]
	)
	for index: int in in_order:
		if files.can_draw(art[index]) and art[index].chunks:
			tiles.add_child(_layer_of(art[index], files))
	_fit()


## From cells to its own pixels.
func get_grid() -> Transform2D:
	return tiles.transform * _grid


static func _layer_of(art_layer: _ArtLayer, files: _ArtFiles) -> TileMapLayer:
	var tile_set := files.tile_set_of(art_layer)
	var layer := art_layer.make_layer(tile_set, files.material_of(art_layer), false)
	var data: PackedByteArray = art_layer.chunks.values()[0].slice(0, _ArtLayer.HEADER_BYTES)
	for chunk: PackedByteArray in art_layer.chunks.values():
		data.append_array(chunk.slice(_ArtLayer.HEADER_BYTES))
	layer.z_index = 0  # or it would be drawn behind or over the rest of the editor
	layer.occlusion_enabled = false
	layer.tile_map_data = data
	return layer


func _fit() -> void:
	var box := _grid * Rect2(Vector2.ZERO, _cells)
	var fit := size.maxf(1) / box.size
	var zoom := Vector2.ONE * minf(fit.x, fit.y)
	tiles.transform = Transform2D(0, zoom, 0, size / 2 - zoom * box.get_center())
	_marks.queue_redraw()


func _gui_input(event: InputEvent) -> void:
	var press := event as InputEventMouseButton
	if press and press.pressed and press.button_index == MOUSE_BUTTON_LEFT:
		var cell := Vector2i((get_grid().affine_inverse() * press.position).floor())
		if Rect2i(Vector2i.ZERO, _cells).has_point(cell):
			cell_clicked.emit(cell)
			accept_event()


func _draw_marks() -> void:
	var hatching := PackedVector2Array()
	var width := EditorInterface.get_editor_scale()
	for index in solid.size():
		if solid[index]:
			var corner := Vector2(index % _cells.x, floori(index / float(_cells.x)))
			hatching.append_array([corner + Vector2.DOWN, corner + Vector2.RIGHT])
	if hatching:
		_marks.draw_multiline(get_grid() * hatching, HATCH, width)
	for end: Array in dead_ends:
		var middle := Vector2(end[0][0], end[0][1]) + Vector2.ONE / 2
		var ahead: Vector2 = STEPS[end[1]] / 2
		var aside := ahead.orthogonal()
		var outline := [ahead + aside, aside - ahead, -ahead - aside, ahead - aside, ahead + aside]
		var grid := get_grid().translated_local(middle)
		_marks.draw_polyline(grid * PackedVector2Array(outline), DEAD_END, 2 * width)
		_marks.draw_colored_polygon(grid * PackedVector2Array([aside, -aside, ahead]), DEAD_END)
