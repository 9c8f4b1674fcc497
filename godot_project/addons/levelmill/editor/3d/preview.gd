extends Node3D
## The level in the 3D viewport. It is a part of the 2D preview, and so lies outside the scene too.

## [member map] is new.
signal drawn

const _Baked := preload("../bake/baked.gd")
const _DockModel := preload("../dock/dock_model.gd")
const _EditorMap := preload("editor_map.gd")

const VIEW_FROM := Vector3(0.25, 1.0, 0.6)
const NO_LEVEL := "'%s' makes a %s, which can't be shown in 3D. Open the 2D viewport to see it."

## What is on show; null if nothing is. It stays until the next is whole, so nothing flickers.
var map: _EditorMap
## How many of the highest storeys are hidden.
var hidden_storeys := 0:
	set(count):
		hidden_storeys = count
		_hide_storeys()
var is_drawing: bool:
	get:
		return _next != null or _wanted != null

var _model: _DockModel
var _next: _EditorMap
## The level that waits for its other storeys.
var _wanted: LevelmillLevel
var _requests: Array[LevelmillRequest] = []
var _framed := ""
## The node whose place it takes, and the baked nodes that it keeps out of sight.
var _anchor: Node3D
var _covered: Array = []


func _init(model: _DockModel) -> void:
	name = "In3D"
	_model = model
	hide()


func _process(_delta: float) -> void:
	_follow_anchor()
	if _wanted and _requests.all(func(each: LevelmillRequest) -> bool: return each.is_done):
		_next = _EditorMap.new()
		_next.hide()
		_next.drawn.connect(_on_drawn.bind(_next))
		add_child(_next)
		var others := _requests.map(func(each: LevelmillRequest) -> Variant: return each.result)
		_next.begin(_wanted, others, _model.design.skin_3d)
		_wanted = null


func _exit_tree() -> void:
	_uncover()


## Null if none is selected.
static func find_selected_map() -> Node3D:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	var index := selected.find_custom(func(node: Node) -> bool: return node is LevelmillMap3D)
	return selected[index] if index >= 0 else null


## With a level that failed, the last one stays. A stage of the making has no other storeys.
func show_level(level: LevelmillLevel) -> void:
	_drop_unfinished()
	if not level or level.error:
		return
	if level.size == Vector2i.ZERO:
		_replace(null)
		_model.note(
			"skin", [NO_LEVEL % [_model.recipe.name, _model.recipe.makes.replace("_", " ")]]
		)
	else:
		_wanted = level
		_requests.assign(_model.request_other_storeys() if level == _model.level else [])


func clear() -> void:
	_drop_unfinished()
	if map:
		map.queue_free()
	map = null


## Fits the first 3D viewport to it.
func frame() -> void:
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	if not (map and camera):
		return
	var bounds := map.get_world_aabb()
	var narrowness := minf(camera.get_viewport().get_visible_rect().size.aspect(), 1.0)
	var distance := bounds.size.length() * 0.55 / tan(deg_to_rad(camera.fov / 2)) / narrowness
	var middle := bounds.get_center()
	camera.look_at_from_position(middle + VIEW_FROM.normalized() * distance, middle)


## Takes the place of the selected map, or else of the level that a bake would replace. That one is
## hidden from the renderer alone, so its scene does not change.
func switch(is_on: bool) -> void:
	_uncover()
	visible = is_on
	var baked := _Baked.find_target(true) if is_on else null
	var chosen := find_selected_map()
	_anchor = chosen if chosen else baked if baked else _anchor if _has_anchor() else null
	for made: Node in _Baked.made_children(baked) if baked else []:
		_covered.append_array(made.find_children("*", "VisualInstance3D", true, false))
	for node: VisualInstance3D in _covered:
		RenderingServer.instance_set_visible(node.get_instance(), false)
	_follow_anchor()
	_frame_if_new()


func _has_anchor() -> bool:
	return is_instance_valid(_anchor) and _anchor.is_inside_tree()


func _follow_anchor() -> void:
	var wanted := _anchor.global_transform if _has_anchor() else Transform3D.IDENTITY
	if transform != wanted:
		transform = wanted


func _uncover() -> void:
	for node: VisualInstance3D in _covered.filter(is_instance_valid):
		var is_shown := node.is_inside_tree() and node.is_visible_in_tree()
		RenderingServer.instance_set_visible(node.get_instance(), is_shown)
	_covered = []


func _drop_unfinished() -> void:
	if _next:
		_next.queue_free()
	_next = null
	_wanted = null


func _on_drawn(done: _EditorMap) -> void:
	if done != _next:
		return
	_next = null
	_model.report("skin", done.error)
	if done.error:
		done.queue_free()
	_replace(null if done.error else done)


func _replace(next: _EditorMap) -> void:
	clear()
	map = next
	_model.note("skin", map.warnings if map else PackedStringArray())
	if map:
		map.show()
	_hide_storeys()
	_frame_if_new()
	drawn.emit()


func _hide_storeys() -> void:
	var count := map.view.storeys.size() if map else 0
	for index in count:
		map.view.storeys[index].visible = index < maxi(count - hidden_storeys, 1)


func _frame_if_new() -> void:
	var subject := "%s %s" % [map.level.recipe, map.view.skin.cell_size] if map else _framed
	if visible and subject != _framed:
		_framed = subject
		frame()
