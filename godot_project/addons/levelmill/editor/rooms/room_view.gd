@tool
extends Control
## One room in its author's art, with its solid cells hatched and its doors marked.

signal cell_clicked(cell: Vector2i)

enum _Cell { OUTSIDE, SOLID, FLOOR }

const _PaintedLayer := preload("../../runtime/rooms/painted_layer.gd")

## As on the sheet of `levelmill import`.
const COLORS: Array[Color] = [Color.TRANSPARENT, Color("585e74"), Color("cdc3aa")]
const DOOR := Color("46e178")
const USELESS_DOOR := Color("ffaa3c")
const HATCH := Color(1, 0.25, 0.25, 0.8)
const STEPS := {
	"north": Vector2.UP, "east": Vector2.RIGHT, "south": Vector2.DOWN, "west": Vector2.LEFT
}
## A row of a layer: x, y, source, atlas x, atlas y and alternative.
const ROW := 6

## As Python's server/room_sets.py describes it. Empty if there is nothing to show.
var _room := {}
var _size := Vector2i.ONE
var _picture: Texture2D
## Holds the TileSets, and the scenes that some of them lie in.
var _resources: Dictionary[String, Resource] = {}


func show_room(room: Dictionary) -> void:
	_room = room
	_size = Vector2i(room["size"][0], room["size"][1]) if room else Vector2i.ONE
	var image := Image.new()
	var has_picture: bool = room and room.png and image.load_png_from_buffer(room.png) == OK
	_picture = ImageTexture.create_from_image(image) if has_picture else null
	var loaded: Dictionary[String, Resource] = {}
	for layer: Dictionary in room.get("layers", []):
		for path: String in [layer.tile_set.get_slice("::", 0), layer.tile_set]:
			loaded[path] = load(path) if ResourceLoader.exists(path) else null
	_resources = loaded
	queue_redraw()


## From cells to its own pixels, with a cell to spare around the room for the doors' arrows.
func get_grid() -> Transform2D:
	var fit := size / Vector2(_size + Vector2i(2, 2))
	var cell := Vector2.ONE * minf(fit.x, fit.y)
	return Transform2D(0, cell, 0, (size - cell * Vector2(_size)) / 2)


func _gui_input(event: InputEvent) -> void:
	var press := event as InputEventMouseButton
	if _room and press and press.pressed and press.button_index == MOUSE_BUTTON_LEFT:
		var cell := Vector2i((get_grid().affine_inverse() * press.position).floor())
		if Rect2i(Vector2i.ZERO, _size).has_point(cell):
			cell_clicked.emit(cell)
			accept_event()


func _draw() -> void:
	if not _room:
		return
	var cells: PackedByteArray = _room.cells
	var hatching := PackedVector2Array()
	draw_set_transform_matrix(get_grid())
	for index in cells.size():
		var corner := Vector2(index % _size.x, floori(index / float(_size.x)))
		draw_rect(Rect2(corner, Vector2.ONE), COLORS[cells[index]])
		if cells[index] == _Cell.SOLID:
			hatching.append_array([corner + Vector2.DOWN, corner + Vector2.RIGHT])
	if _picture:
		draw_texture_rect(_picture, Rect2(Vector2.ZERO, _size), false)
	for layer: Dictionary in _room.layers:
		if _resources[layer.tile_set] is TileSet:
			_draw_tiles(_resources[layer.tile_set], layer.tiles.to_int32_array())
	draw_set_transform_matrix(get_grid())
	for index in range(0, hatching.size(), 2):
		draw_rect(Rect2(hatching[index] + Vector2.UP, Vector2.ONE), Color(HATCH, 0.2))
	draw_set_transform_matrix(Transform2D.IDENTITY)
	if hatching:
		draw_multiline(get_grid() * hatching, HATCH, EditorInterface.get_editor_scale())
	for index: int in _room.doors.size():
		_draw_door(_room.doors[index], DOOR if _room.usable[index] else USELESS_DOOR)


func _draw_tiles(tile_set: TileSet, rows: PackedInt32Array) -> void:
	var to_cells := Transform2D(0, Vector2.ONE / Vector2(tile_set.tile_size), 0, Vector2.ZERO)
	for at in range(0, rows.size(), ROW):
		var source := (
			tile_set.get_source(rows[at + 2]) if tile_set.has_source(rows[at + 2]) else null
		)
		var atlas := source as TileSetAtlasSource
		var coords := Vector2i(rows[at + 3], rows[at + 4])
		if atlas and atlas.texture and atlas.has_tile(coords):
			var region := Rect2(atlas.get_tile_texture_region(coords))
			var middle := Vector2(rows[at], rows[at + 1]) + Vector2.ONE / 2
			var place := get_grid().translated_local(middle) * to_cells
			place = place.translated_local(-atlas.get_tile_data(coords, 0).texture_origin)
			draw_set_transform_matrix(place * _PaintedLayer.flips_of(rows[at + 5]))
			draw_texture_rect_region(atlas.texture, Rect2(-region.size / 2, region.size), region)


func _draw_door(door: Dictionary, color: Color) -> void:
	var cells := Rect2(door.rect[0], door.rect[1], door.rect[2], door.rect[3])
	draw_rect(get_grid() * cells, Color(color, 0.45))
	draw_rect(get_grid() * cells, color, false, 2 * EditorInterface.get_editor_scale())
	var step: Vector2 = STEPS[door.facing]
	var base := cells.get_center() + step * 0.65
	var arrow := [base + step.orthogonal() * 0.4, base - step.orthogonal() * 0.4, base + step * 0.6]
	draw_colored_polygon(get_grid() * PackedVector2Array(arrow), color)
