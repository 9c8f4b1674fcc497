extends RefCounted
## Draws over the viewport, in a level's cells. Lines and letters keep their size at any zoom.

const _CellGeometry := preload("../../runtime/map/cell_geometry.gd")

const INK := Color(0.07, 0.06, 0.1)

var _canvas: Control
var _to_screen: Transform2D
var _scale := EditorInterface.get_editor_scale()
var _font: Font
var _font_size: int


func _init(canvas: Control, to_screen: Transform2D) -> void:
	_canvas = canvas
	_to_screen = to_screen
	_font = canvas.get_theme_font("bold", "EditorFonts")
	_font_size = roundi(12 * _scale)


## Whether a cell is at least so many pixels across, and so has room for detail.
func is_near(pixels: float) -> bool:
	return _to_screen.x.length() >= pixels * _scale


func line(points: PackedVector2Array, color: Color, width: float) -> void:
	if points.size() > 1:
		_canvas.draw_polyline(_to_screen * points, Color(INK, 0.7), (width + 2) * _scale, true)
		_canvas.draw_polyline(_to_screen * points, color, width * _scale, true)


func dashes(from: Vector2, to: Vector2, color: Color) -> void:
	_canvas.draw_line(_to_screen * from, _to_screen * to, Color(INK, 0.5), 3.5 * _scale, true)
	_canvas.draw_dashed_line(_to_screen * from, _to_screen * to, color, 2 * _scale, 6 * _scale)


func box(cells: Rect2, color: Color, fill: float, has_edge := true) -> void:
	var corners := _to_screen * _CellGeometry.corners_of(cells)
	_canvas.draw_primitive(corners, [Color(color, fill)], [])
	if has_edge:
		_canvas.draw_polyline(corners + corners.slice(0, 1), color, 1.5 * _scale)


func polygon(points: PackedVector2Array, color: Color) -> void:
	_canvas.draw_colored_polygon(_to_screen * points, color)


func dot(at: Vector2, color: Color, radius: float) -> void:
	_canvas.draw_circle(_to_screen * at, (radius + 1.5) * _scale, INK, true, -1, true)
	_canvas.draw_circle(_to_screen * at, radius * _scale, color, true, -1, true)


## A few letters on a round or square plate.
func badge(at: Vector2, letters: String, color: Color, is_round: bool) -> void:
	if is_round:
		dot(at, color, 9)
	else:
		var plate := Rect2(_to_screen * at, Vector2.ZERO).grow(9 * _scale)
		_canvas.draw_rect(plate.grow(1.5 * _scale), INK)
		_canvas.draw_rect(plate, color)
	_canvas.draw_string(_font, _origin_of(letters, at, 0), letters, 0, -1, _font_size, INK)


## Text centred on a point, or so many pixels below it.
func label(at: Vector2, text: String, color: Color, below := 0.0) -> void:
	var origin := _origin_of(text, at, below)
	_canvas.draw_string_outline(_font, origin, text, 0, -1, _font_size, roundi(6 * _scale), INK)
	_canvas.draw_string(_font, origin, text, 0, -1, _font_size, color)


func icon(at: Vector2, icon_name: String, color: Color) -> void:
	var texture := _canvas.get_theme_icon(icon_name, "EditorIcons")
	dot(at, color.darkened(0.45), 11)
	_canvas.draw_texture(texture, _to_screen * at - texture.get_size() / 2)


func _origin_of(text: String, at: Vector2, below: float) -> Vector2:
	var width := _font.get_string_size(text, 0, -1, _font_size).x
	return (_to_screen * at + Vector2(-width / 2, _font_size * 0.36 + below * _scale)).round()
