extends RefCounted
## What lies over the preview: the chosen overlays, the pinned rooms and a caption.

## Something here needs drawing again.
signal changed
## The viewport is being drawn, for those with marks of their own.
signal drawn(over: Control)
signal room_picked(room: LevelmillRoom)

const _OverlayPainter := preload("overlay_painter.gd")
const _OverlayCanvas := preload("overlay_canvas.gd")
const _Pins := preload("../dock/pins.gd")
const _PreviewSurvey := preload("../jumps/preview_survey.gd")
const _Preview := preload("preview.gd")
const _DockModel := preload("../dock/dock_model.gd")

## The names of the overlays that are on, from the painter's `TITLES`.
var chosen := PackedStringArray()
## Whether a click in the viewport picks a room.
var is_picking := false
## Null while no level is on show.
var painter: _OverlayPainter
## The editor's own control over the viewport; null until it is first drawn.
var viewport: Control
var jumps: _PreviewSurvey

var _model: _DockModel
var _preview: _Preview
var _hovered: LevelmillRoom


func _init(model: _DockModel, preview: _Preview) -> void:
	_model = model
	_preview = preview
	jumps = _PreviewSurvey.new(model)
	jumps.changed.connect(_on_surveyed)
	preview.view_changed.connect(_follow_preview)
	model.design_changed.connect(changed.emit)


func switch(overlay: String, is_on: bool) -> void:
	chosen.erase(overlay)
	if is_on:
		chosen.append(overlay)
		_preview.show()
	_follow_preview()


func draw(over: Control) -> void:
	if viewport != over:
		viewport = over
		viewport.gui_input.connect(_on_input)
	drawn.emit(viewport)
	if _preview.visible and jumps.survey and jumps.survey.terrain:
		_draw_failed_level()
		return
	if not (_preview.visible and (painter or _preview.picture.texture)):
		return
	if painter:
		var canvas := _OverlayCanvas.new(viewport, cells_to_screen())
		if jumps.survey:
			jumps.survey.draw(canvas, false)
		for overlay: String in ["areas", "slots", "graph", "route", "jumps", "locks"].filter(
			chosen.has
		):
			painter.call(overlay, canvas)
		_draw_pins(canvas)
		if _preview.map is _Preview._WorldMap:  # the overlays and a bake are of this chunk
			canvas.box(Rect2(Vector2.ZERO, painter.level.size), Color(1, 1, 1, 0.6), 0)
	draw_caption(viewport)


func draw_caption(over: Control) -> void:
	var text := "Preview: %s, seed %s" % [_model.design.recipe, _model.design.seed]
	if _preview.map is _Preview._WorldMap:
		text += ", around chunk %s" % LevelmillRecord.point_from(painter.level.params.chunk)
	if _preview.stage_caption:
		text += " · " + _preview.stage_caption
	if _model.is_working or _preview.is_drawing:
		text += " · updating…"
	if _model.problems.has("level"):
		text = "Preview: the last level that worked"
		text = "Preview: the level that failed" if jumps.survey else text
	var scale := EditorInterface.get_editor_scale()
	var origin := Vector2(28 * scale, over.size.y - 22 * scale)
	var font := over.get_theme_font("bold", "EditorFonts")
	var size := over.get_theme_font_size("main_size", "EditorFonts")
	over.draw_string_outline(font, origin, text, 0, -1, size, roundi(6 * scale), _OverlayCanvas.INK)
	over.draw_string(font, origin, text, 0, -1, size)


func cells_to_screen() -> Transform2D:
	var camera := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	return camera * _preview.global_transform * _preview.map.view.grid


func _follow_preview() -> void:
	var level := _preview.map.level if _preview.map else null
	if level != (painter.level if painter else null):
		painter = _OverlayPainter.new(level) if level else null
		_hovered = null
	jumps.follow(level, "jumps" in chosen and _preview.visible)
	changed.emit()


func _on_surveyed() -> void:
	if jumps.survey.terrain:
		_Preview._move_camera(_get_failed_grid() * jumps.survey.get_bounds())
	changed.emit()


func _get_failed_grid() -> Transform2D:
	return _preview.global_transform.scaled_local(Vector2(16, 16))


func _draw_failed_level() -> void:
	var camera := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	viewport.draw_rect(Rect2(Vector2.ZERO, viewport.size), Color(_OverlayCanvas.INK, 0.8))
	jumps.survey.draw(_OverlayCanvas.new(viewport, camera * _get_failed_grid()))
	draw_caption(viewport)


func _draw_pins(canvas: _OverlayCanvas) -> void:
	var accent := viewport.get_theme_color("accent_color", "Editor")
	for id in _Pins.new(_model).get_rooms():
		if id < painter.level.rooms.size():
			painter.tint(canvas, painter.level.rooms[id], accent)
			canvas.icon(
				Vector2(painter.level.rooms[id].center) + _OverlayPainter.HALF, "Pin", accent
			)
	if is_picking and _hovered:
		painter.tint(canvas, _hovered, Color.WHITE)


func _on_input(event: InputEvent) -> void:
	if not (is_picking and painter and _preview.visible and event is InputEventMouse):
		return
	var cell: Vector2 = cells_to_screen().affine_inverse() * event.position
	var room := painter.level.get_room_at(cell.floor())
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
