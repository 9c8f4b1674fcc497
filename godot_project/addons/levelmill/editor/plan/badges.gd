@tool
extends Control
## Draws what GraphEdit can't show: a link's lock and corridor, a room at fault, and names that
## stay legible where the whole plan is shrunk into a narrow dock.

const _Canvas := preload("canvas.gd")

const SMALLEST_ZOOM_FOR_TEXT := 0.55
const SMALLEST_ZOOM_FOR_NAMES := 0.15

@onready var _canvas: _Canvas = get_parent()


func _ready() -> void:
	_canvas.draw.connect(queue_redraw)
	_canvas.chosen.connect(queue_redraw)


func _draw() -> void:
	if not _canvas.plan:
		return
	var unit := EditorInterface.get_editor_scale()
	for node in _canvas.nodes:
		_draw_room(node, unit)
	for index in _canvas.plan.links.size():
		var link: Dictionary = _canvas.plan.links[index]
		var ends := _canvas.get_ends(link)
		var middle := ends[0].lerp(ends[1], 0.5)
		if _canvas.plan.has_corridor(link):
			var along := ends[0].direction_to(ends[1]) * 16 * unit * _canvas.zoom
			var color := get_theme_color("font_color", "Label")
			draw_line(middle - along, middle + along, color, 14 * unit * _canvas.zoom)
		if index == _canvas.chosen_link:
			var accent := get_theme_color("accent_color", "Editor")
			draw_circle(middle, 13 * unit, accent, false, 3 * unit, true)
		if link.has("lock"):
			_draw_lock(middle, ", ".join(link.lock), unit)
	if _canvas.zoom < SMALLEST_ZOOM_FOR_TEXT and _canvas.zoom > SMALLEST_ZOOM_FOR_NAMES:
		for node in _canvas.nodes:
			_write(node.title, node.get_rect().get_center(), get_theme_color("font_color", "Label"))


func _draw_room(node: _Canvas._Room, unit: float) -> void:
	var role := "error" if node.is_at_fault else "accent" if node.selected else "font_disabled"
	draw_rect(node.get_rect(), get_theme_color(role + "_color", "Editor"), false, 1.5 * unit)


func _draw_lock(middle: Vector2, keys: String, unit: float) -> void:
	var color := get_theme_color("warning_color", "Editor")
	var half := Vector2.ONE * 8 * unit * maxf(_canvas.zoom, 0.7)
	draw_circle(middle, half.x * 1.25, get_theme_color("base_color", "Editor"), true, -1, true)
	var icon := get_theme_icon("Lock", "EditorIcons")
	draw_texture_rect(icon, Rect2(middle - half, half * 2), false, color)
	if _canvas.zoom >= SMALLEST_ZOOM_FOR_TEXT:
		_write(keys, middle + Vector2(0, half.y * 2), color)


func _write(text: String, middle: Vector2, color: Color) -> void:
	var font := get_theme_default_font()
	var height := roundi(11 * EditorInterface.get_editor_scale())
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, height).x
	var at := middle + Vector2(-width / 2, height / 3.0)
	var back := get_theme_color("base_color", "Editor")
	draw_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, height, height, back)
	draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, height, color)
