extends RefCounted
## What lies over the preview: the chosen overlays, the pinned rooms and a caption.

## Something here needs drawing again.
signal changed
signal room_picked(room: LevelmillRoom)

const _Marks := preload("marks.gd")
const _Pen := preload("pen.gd")
const _Pins := preload("../dock/pins.gd")
const _Preview := preload("preview.gd")
const _DockModel := preload("../dock/dock_model.gd")

## The names of the overlays that are on, from [constant Marks.TITLES].
var chosen := PackedStringArray()
## Whether a click in the viewport picks a room.
var is_picking := false
## Null while no level is on show.
var marks: _Marks
## The editor's own control over the viewport; null until it is first drawn.
var canvas: Control

var _studio: _DockModel
var _preview: _Preview
var _hovered: LevelmillRoom


func _init(studio: _DockModel, preview: _Preview) -> void:
	_studio = studio
	_preview = preview
	preview.view_changed.connect(_follow_preview)
	studio.design_changed.connect(changed.emit)


func switch(overlay: String, is_on: bool) -> void:
	chosen.erase(overlay)
	if is_on:
		chosen.append(overlay)
		_preview.show()
	changed.emit()


func draw(over: Control) -> void:
	if canvas != over:
		canvas = over
		canvas.gui_input.connect(_on_input)
	if not (_preview.visible and (marks or _preview.picture.texture)):
		return
	if marks:
		var pen := _Pen.new(canvas, cells_to_screen())
		for overlay: String in ["areas", "slots", "graph", "route", "locks"].filter(chosen.has):
			marks.call(overlay, pen)
		_draw_pins(pen)
	_draw_caption()


func cells_to_screen() -> Transform2D:
	var view := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	return view * _preview.global_transform * _preview.drawing.stage.grid


func _follow_preview() -> void:
	var level := _preview.drawing.level if _preview.drawing else null
	if level != (marks.level if marks else null):
		marks = _Marks.new(level) if level else null
		_hovered = null
	changed.emit()


func _draw_pins(pen: _Pen) -> void:
	var accent := canvas.get_theme_color("accent_color", "Editor")
	for id in _Pins.new(_studio).get_rooms():
		if id < marks.level.rooms.size():
			marks.tint(pen, marks.level.rooms[id], accent)
			pen.icon(Vector2(marks.level.rooms[id].center) + _Marks.HALF, "Pin", accent)
	if is_picking and _hovered:
		marks.tint(pen, _hovered, Color.WHITE)


func _draw_caption() -> void:
	var words := "Preview: %s, seed %s" % [_studio.design.recipe, _studio.design.seed]
	if _preview.stage_caption:
		words += " · " + _preview.stage_caption
	if _studio.is_working or _preview.is_drawing:
		words += " · updating…"
	if _studio.problems.has("level"):
		words = "Preview: the last level that worked"
	var scale := EditorInterface.get_editor_scale()
	var origin := Vector2(28 * scale, canvas.size.y - 22 * scale)
	var font := canvas.get_theme_font("bold", "EditorFonts")
	var size := canvas.get_theme_font_size("main_size", "EditorFonts")
	canvas.draw_string_outline(font, origin, words, 0, -1, size, roundi(6 * scale), _Pen.INK)
	canvas.draw_string(font, origin, words, 0, -1, size)


func _on_input(event: InputEvent) -> void:
	if not (is_picking and marks and _preview.visible and event is InputEventMouse):
		return
	var cell: Vector2 = cells_to_screen().affine_inverse() * event.position
	var room := marks.level.get_room_at(cell.floor())
	if room != _hovered:
		_hovered = room
		changed.emit()
	if (
		room
		and event is InputEventMouseButton
		and event.pressed
		and event.button_index == MOUSE_BUTTON_LEFT
	):
		room_picked.emit(room)
