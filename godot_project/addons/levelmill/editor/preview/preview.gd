extends Node2D
## The level in the 2D viewport. It lies beside the edited scene and never in it, so no way of
## saving can take it along.

## [member map] is new.
signal drawn
## It was shown, hidden or drawn again.
signal view_changed

const _Baked := preload("../bake/baked.gd")
const _EditorMap := preload("editor_map.gd")
const _Preview3D := preload("../3d/preview.gd")
const _WorldMap := preload("world_map.gd")
const _DockModel := preload("../dock/dock_model.gd")

const FRAME_MARGIN := 1.12
const PICTURE_SIZE := 2048
const NO_PICTURE := "'%s' makes a %s, not a level, so there is nothing to show or bake."

## What is on show; null if nothing is. It stays until the next is whole, so nothing flickers.
var map: _EditorMap
## Has the level in place of [member map] while the dock works for the 3D viewport.
var in_3d: _Preview3D
## Shows a result that is no level, such as a run map.
var picture := Sprite2D.new()
## Which stage of the making is on show; empty for the finished level.
var stage_caption := ""
var is_drawing: bool:
	get:
		return _next != null or _picture_request != null or in_3d.is_drawing

var _model: _DockModel
var _next: _EditorMap
var _picture_request: LevelmillRequest
var _level: LevelmillLevel
var _framed := ""
## The baked level that it stands in for, and those of its nodes that it keeps out of sight.
var _baked: Node2D
var _covered: Array = []


func _init(model: _DockModel) -> void:
	name = "LevelmillPreview"
	_model = model
	picture.centered = false
	add_child(picture)
	in_3d = _Preview3D.new(model)
	in_3d.drawn.connect(drawn.emit)
	in_3d.drawn.connect(view_changed.emit)
	add_child(in_3d)
	model.viewport_changed.connect(_clear)
	model.level_made.connect(func() -> void: show_level(model.level))
	model.redraw_asked.connect(func() -> void: show_level(_level, stage_caption))
	visibility_changed.connect(cover_baked_level)
	hide()


func _process(_delta: float) -> void:
	var wanted := Transform2D.IDENTITY
	if is_instance_valid(_baked) and _baked.is_inside_tree():
		wanted = _baked.global_transform
	if transform != wanted:
		transform = wanted


func _exit_tree() -> void:
	_uncover()


## With a level that failed, the last one stays, greyed.
func show_level(level: LevelmillLevel, caption := "") -> void:
	_level = level
	stage_caption = caption
	_drop_unfinished()
	modulate = Color(0.6, 0.6, 0.6, 0.5) if level and level.error else Color.WHITE
	if _model.is_3d:
		in_3d.show_level(level)
		view_changed.emit()
	elif not level or level.error:
		view_changed.emit()
	elif level.size == Vector2i.ZERO:
		_show_picture()
	else:
		var is_world := _WorldMap.is_a_chunk(level) and not caption
		_next = _WorldMap.new() if is_world else _EditorMap.new()
		_next.modulate.a = 0
		_next.drawn.connect(_on_drawn.bind(_next))
		add_child(_next)
		if is_world:
			var ref := LevelmillLevelRef.new(_model.design.to_args())
			_next.begin_world(level, _model.design.skin, ref, _model.levelmill)
		else:
			_next.begin(level, _model.design.skin)


## Fits the viewport to it.
func frame() -> void:
	if _model.is_3d:
		in_3d.frame()
	elif map:
		_move_camera(map.get_world_rect())
	elif picture.texture:
		_move_camera(global_transform * picture.get_rect())


## Takes the place of the level that a bake would replace. That one is hidden from the renderer
## alone, so its scene does not change.
func cover_baked_level() -> void:
	_uncover()
	_baked = _Baked.find_target(false)
	in_3d.switch(visible and _model.is_3d)
	if visible and _baked and not _model.is_3d:
		_covered = _Baked.made_children(_baked)
		for node: CanvasItem in _covered:
			RenderingServer.canvas_item_set_visible(node.get_canvas_item(), false)
	_process(0)
	view_changed.emit()


func _clear() -> void:
	in_3d.clear()
	if map:
		map.queue_free()
	map = null
	picture.texture = null
	_model.report("skin", null)
	cover_baked_level()


func _uncover() -> void:
	for node: CanvasItem in _covered.filter(is_instance_valid):
		RenderingServer.canvas_item_set_visible(node.get_canvas_item(), node.visible)
	_covered = []


func _drop_unfinished() -> void:
	if _next:
		_next.queue_free()
	if _picture_request:
		_picture_request.cancel()
	_next = null
	_picture_request = null


func _show_picture() -> void:
	_picture_request = _model.request_picture(_model.design, PICTURE_SIZE)
	_picture_request.finished.connect(_on_pictured.bind(_picture_request.get_instance_id()))


func _on_pictured(request_id: int) -> void:
	var request: LevelmillRequest = instance_from_id(request_id)
	var image: Image = request.result
	if request == _picture_request:
		_picture_request = null
		_replace(null, image)
		if not image:
			_model.note(
				"skin", [NO_PICTURE % [_model.recipe.name, _model.recipe.makes.replace("_", " ")]]
			)


func _on_drawn(done: _EditorMap) -> void:
	if done != _next:
		return
	_next = null
	_model.report("skin", done.error)
	if done.error:
		done.queue_free()
	else:
		done.modulate.a = 1
		for shape: Node2D in done.find_children("*", "CollisionShape2D", true, false):
			shape.hide()
	_replace(null if done.error else done, null)


func _replace(next: _EditorMap, image: Image) -> void:
	if map:
		map.queue_free()
	map = next
	picture.texture = ImageTexture.create_from_image(image) if image else null
	_model.note("skin", map.warnings if map else PackedStringArray())
	var subject := "%s %s" % [_model.design.recipe, map.view.grid if map else ""]
	if visible and subject != _framed:
		_framed = subject
		frame()
	drawn.emit()
	view_changed.emit()


## Moves the 2D editor's view. Godot has no API for that, so each step is left out if the editor's
## own nodes are not as expected.
static func _move_camera(area: Rect2) -> void:
	var editors := EditorInterface.get_editor_main_screen().find_children(
		"*", "CanvasItemEditor", true, false
	)
	if editors.is_empty() or not editors[0].has_method("center_at") or not area.has_area():
		return
	var fit := Vector2(EditorInterface.get_editor_viewport_2d().size) / area.size / FRAME_MARGIN
	var zoom := clampf(minf(fit.x, fit.y), 0.01, 8)
	for widget in editors[0].find_children("*", "EditorZoomWidget", true, false):
		widget.emit_signal("zoom_changed", zoom)
	# It centres by the zoom that it last drew with.
	for _frame in 2:
		await editors[0].get_tree().process_frame
	editors[0].call("center_at", area.get_center())
