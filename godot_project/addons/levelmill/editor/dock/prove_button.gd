extends Button
## Has Python prove a baked level as it now is, and marks what is cut off in the viewport.

const _DockModel := preload("dock_model.gd")
const _EditedLevel := preload("../../runtime/baked/edited_level.gd")
const _Follower := preload("../bake/follower.gd")
const _OverlayCanvas := preload("../preview/overlay_canvas.gd")
const _Stored := preload("../../runtime/baked/stored.gd")

const TOPIC := "proof"
const PLAYABLE := "%s is playable: the player can reach the exit, every room and all that gives."
const MISSED_COLOR := Color("ff5566")
const CAUSE_COLOR := Color("ffd24a")
const MAX_LABELS := 6

var is_proving := false
## What the last proof pointed at: each has a `rect`, a `label` and whether it `is_cause`.
var marks: Array = []

var _model: _DockModel
var _level: Node2D
var _grid: Transform2D
var _fingerprint := 0
var _caption := ""


func _init(model: _DockModel) -> void:
	_model = model
	name = "Prove"
	text = "Prove"
	tooltip_text = "Check that the baked level can still be played, with your changes."
	pressed.connect(_prove)
	model.preview.view_changed.connect(_show_state)
	model.overlays.drawn.connect(_draw_marks)
	_show_state()


func _show_state() -> void:
	visible = _find_level() != null
	disabled = is_proving
	if _fingerprint and not (_is_shown() and _Follower.fingerprint_of(_level) == _fingerprint):
		_show_answer({}, null)


func _is_shown() -> bool:
	return is_instance_valid(_level) and _level.is_inside_tree()


## The one that holds the selection, or else the scene's first, however it was baked.
static func _find_level() -> Node2D:
	var scene := EditorInterface.get_edited_scene_root()
	if not scene:
		return null
	for node in EditorInterface.get_selection().get_selected_nodes():
		while node and node != scene.get_parent():
			if node.has_meta(_Stored.LEVEL):
				return node
			node = node.get_parent()
	for node: Node in [scene] + scene.find_children("*", "Node2D"):
		if node.has_meta(_Stored.LEVEL):
			return node
	return null


func _prove() -> void:
	_level = _find_level()
	_model.preview.hide()
	var edited := _EditedLevel.new(_level)
	if edited.level.error:
		_show_answer({}, edited.level.error)
		return
	_grid = edited.get_level_grid()
	is_proving = true
	disabled = true
	var removed := edited.level.objects.filter(
		func(each: LevelmillObject) -> bool: return each.removed
	)
	var ids := removed.map(func(each: LevelmillObject) -> int: return each.id)
	var request := _model.levelmill.request("prove", {"level": edited.level.packed, "removed": ids})
	request.finished.connect(
		_on_answered.bind(request.get_instance_id(), _Follower.fingerprint_of(_level))
	)


func _on_answered(request_id: int, fingerprint: int) -> void:
	var request: LevelmillRequest = instance_from_id(request_id)
	is_proving = false
	if _is_shown():
		_show_answer({} if request.error else request.result, request.error)
		_fingerprint = fingerprint
	_show_state()


## An empty answer takes the last one away.
func _show_answer(answer: Dictionary, error: LevelmillError) -> void:
	_fingerprint = 0
	marks = answer.get("marks", [])
	if answer.get("fault"):
		error = LevelmillError.new("unplayable", answer.fault)
	_caption = PLAYABLE % _level.name if answer and not error else ""
	text = "Proved" if _caption else "Prove"
	icon = get_theme_icon("StatusSuccess", "EditorIcons") if _caption else null
	_model.report(TOPIC, error)
	_model.overlays.changed.emit()


func _draw_marks(viewport: Control) -> void:
	if not _is_shown() or _model.preview.visible:
		return
	var camera := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	var canvas := _OverlayCanvas.new(viewport, camera * _level.global_transform * _grid)
	for mark: Dictionary in marks:
		var color := CAUSE_COLOR if mark.is_cause else MISSED_COLOR
		var rect := Rect2(LevelmillRecord.rect_from(mark.rect))
		canvas.box(rect, color, 0.3)
		if mark.is_cause:
			canvas.badge(rect.get_center(), "!", color, true)
		elif marks.size() <= MAX_LABELS or canvas.is_near(14):
			canvas.label(rect.get_center(), mark.label, color.lightened(0.5), 16)
	if _caption:
		var zoom := EditorInterface.get_editor_scale()
		var corner := _OverlayCanvas.new(viewport, Transform2D.IDENTITY)
		corner.label(
			Vector2(viewport.size.x / 2, viewport.size.y - 28 * zoom), _caption, Color.PALE_GREEN
		)
