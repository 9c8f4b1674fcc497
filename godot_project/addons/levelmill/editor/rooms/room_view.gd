@tool
extends Control
## One room in its author's art, with its solid cells hatched and its doors marked.

signal cell_clicked(cell: Vector2i)

enum _Cell { OUTSIDE, SOLID, FLOOR }

const _CellGeometry := preload("../../runtime/map/cell_geometry.gd")
const _ScriptlessScene := preload("../../runtime/rooms/scriptless_scene.gd")

## As on the sheet of `levelmill import`.
const COLORS: Array[Color] = [Color.TRANSPARENT, Color("585e74"), Color("cdc3aa")]
const DOOR := Color("46e178")
const USELESS_DOOR := Color("ffaa3c")
const HATCH := Color(1, 0.25, 0.25, 0.8)
const STEPS := {
	"north": Vector2.UP, "east": Vector2.RIGHT, "south": Vector2.DOWN, "west": Vector2.LEFT
}
const SCENE_SIDE := 1024.0

## As Python's server/room_sets.py describes it. Empty if there is nothing to show.
var _room := {}
var _size := Vector2i.ONE
var _picture: Texture2D
## From cells to the picture's units, and what the picture covers in those.
var _to_picture := Transform2D.IDENTITY
var _box := Rect2(0, 0, 1, 1)
## Draws a room that is a scene.
var _stage: SubViewport


func show_room(room: Dictionary) -> void:
	_room = room
	_size = Vector2i(room["size"][0], room["size"][1]) if room else Vector2i.ONE
	var image := Image.new()
	var has_picture: bool = room and room.png and image.load_png_from_buffer(room.png) == OK
	_picture = ImageTexture.create_from_image(image) if has_picture else null
	if _stage:
		_stage.queue_free()
		_stage = null
	if room:
		_to_picture = _transform_from(room.grid)
		_box = Rect2(room.box[0], room.box[1], room.box[2], room.box[3])
	if room.get("scene"):
		_show_scene(room.scene[0], room.scene[1], _transform_from(room.scene_grid))
	queue_redraw()


## From cells to its own pixels.
func get_grid() -> Transform2D:
	return _get_zoom() * _to_picture


## From the picture's units to its own pixels, with a cell to spare for the doors' arrows.
func _get_zoom() -> Transform2D:
	var fit := size / _box.grow(1).size
	var unit := Vector2.ONE * minf(fit.x, fit.y)
	return Transform2D(0, unit, 0, size / 2 - unit * _box.get_center())


## [param grid] leads from cells to the node's pixels.
func _show_scene(path: String, node: String, grid: Transform2D) -> void:
	var scene := load(path) as PackedScene if ResourceLoader.exists(path) else null
	var root := _ScriptlessScene.new().build(scene) if scene else null
	if not root:
		return
	var room := root.get_node_or_null(node)
	if room != root:
		if room:
			room.get_parent().remove_child(room)
		root.free()
	if not room:
		return
	room.set("transform", Transform2D.IDENTITY)
	room.set("visible", true)
	for each in room.find_children("*", "", true, false):
		if each is CanvasLayer or each is CanvasModulate:
			each.set("visible", false)
		elif each is Camera2D:
			each.set("enabled", false)
	var unit := SCENE_SIDE / maxf(_box.size.x, _box.size.y)
	var zoom := Transform2D(0, Vector2.ONE * unit, 0, -_box.position * unit)
	_stage = SubViewport.new()
	_stage.size = (_box.size * unit).ceil()
	_stage.transparent_bg = true
	_stage.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	_stage.add_child(room)
	add_child(_stage)
	_stage.canvas_transform = zoom * _to_picture * grid.affine_inverse()
	_picture = _stage.get_texture()


static func _transform_from(axes: Array) -> Transform2D:
	var origin := Vector2(axes[4], axes[5])
	return Transform2D(Vector2(axes[0], axes[1]), Vector2(axes[2], axes[3]), origin)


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
		draw_set_transform_matrix(_get_zoom())
		draw_texture_rect(_picture, _box, false)
	draw_set_transform_matrix(get_grid())
	for index in range(0, hatching.size(), 2):
		draw_rect(Rect2(hatching[index] + Vector2.UP, Vector2.ONE), Color(HATCH, 0.2))
	draw_set_transform_matrix(Transform2D.IDENTITY)
	if hatching:
		draw_multiline(get_grid() * hatching, HATCH, EditorInterface.get_editor_scale())
	for index: int in _room.doors.size():
		_draw_door(_room.doors[index], DOOR if _room.usable[index] else USELESS_DOOR)


func _draw_door(door: Dictionary, color: Color) -> void:
	var cells := Rect2(door.rect[0], door.rect[1], door.rect[2], door.rect[3])
	var corners := get_grid() * _CellGeometry.corners_of(cells)
	draw_colored_polygon(corners, Color(color, 0.45))
	draw_polyline(corners + corners.slice(0, 1), color, 2 * EditorInterface.get_editor_scale())
	var step: Vector2 = STEPS[door.facing]
	var base := cells.get_center() + step * 0.65
	var arrow := [base + step.orthogonal() * 0.4, base - step.orthogonal() * 0.4, base + step * 0.6]
	draw_colored_polygon(get_grid() * PackedVector2Array(arrow), color)
