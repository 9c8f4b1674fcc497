@tool
extends Timer
## Keeps the preview up with saved recipes, tables, generators, rooms and art.

const _DockModel := preload("dock_model.gd")

var _model: _DockModel
var _stamp := ""
var _request: LevelmillRequest
var _is_art_stale := false
var _tile_set: TileSet


func set_up(model: _DockModel) -> void:
	_model = model
	timeout.connect(_poll)
	model.design_changed.connect(_watch_tile_set)
	model.redraw_asked.connect(_watch_tile_set)
	model.file_saved.connect(_on_file_saved)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(
		_on_art_changed.unbind(1)
	)
	EditorInterface.get_inspector().property_edited.connect(_on_property_edited)
	_watch_tile_set()
	_ask_python()
	start()


func _poll() -> void:
	if not (_model.preview.visible or get_parent().is_visible_in_tree()):
		return
	if _is_art_stale:
		_is_art_stale = false
		_model.redraw()
	if _request.is_done and _model.levelmill.get_python_state() != "failed":
		_ask_python()


## Python knows which files a level was made from, and Godot ignores their folder.
func _ask_python() -> void:
	_request = _model.levelmill.request("stamp")
	_request.finished.connect(_on_stamped)


func _on_stamped() -> void:
	var stamp: String = _request.result.get("stamp", _stamp)
	if _stamp and stamp != _stamp:
		_model.refresh()
	_stamp = stamp


func _watch_tile_set() -> void:
	if _tile_set:
		_tile_set.changed.disconnect(_on_art_changed)
	_tile_set = _model.design.skin.tile_set if _model.design.skin else null
	if _tile_set:
		_tile_set.changed.connect(_on_art_changed)


func _on_art_changed() -> void:
	_is_art_stale = true


func _on_property_edited(_property: String) -> void:
	if EditorInterface.get_inspector().get_edited_object() is Resource:
		_on_art_changed()


func _on_file_saved(path: String) -> void:
	var level := _model.level
	var is_a_room := func(each: LevelmillPlacement) -> bool: return each.scene_path == path
	if level and (level.error or level.placements.any(is_a_room)):
		_model.refresh()
	else:
		_on_art_changed()
