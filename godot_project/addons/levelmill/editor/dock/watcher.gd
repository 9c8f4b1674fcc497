@tool
extends Timer
## Keeps the preview up with saved recipes, tables, generators, rooms and art.

const _DockModel := preload("dock_model.gd")

var _studio: _DockModel
var _stamp := ""
var _request: LevelmillRequest
var _is_art_stale := false
var _tile_set: TileSet


func set_up(studio: _DockModel) -> void:
	_studio = studio
	timeout.connect(_look)
	studio.design_changed.connect(_watch_tile_set)
	studio.redraw_asked.connect(_watch_tile_set)
	studio.file_saved.connect(_on_file_saved)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(
		_on_art_changed.unbind(1)
	)
	EditorInterface.get_inspector().property_edited.connect(_on_property_edited)
	_watch_tile_set()
	_ask_python()
	start()


func _look() -> void:
	if not (_studio.preview.visible or get_parent().is_visible_in_tree()):
		return
	if _is_art_stale:
		_is_art_stale = false
		_studio.redraw()
	if _request.is_done and _studio.levelmill.get_python_state() != "failed":
		_ask_python()


## Python knows which files a level was made from, and Godot ignores their folder.
func _ask_python() -> void:
	_request = _studio.levelmill.request("stamp")
	_request.finished.connect(_on_stamped)


func _on_stamped() -> void:
	var stamp: String = _request.result.get("stamp", _stamp)
	if _stamp and stamp != _stamp:
		_studio.refresh()
	_stamp = stamp


func _watch_tile_set() -> void:
	if _tile_set:
		_tile_set.changed.disconnect(_on_art_changed)
	_tile_set = _studio.design.skin.tile_set if _studio.design.skin else null
	if _tile_set:
		_tile_set.changed.connect(_on_art_changed)


func _on_art_changed() -> void:
	_is_art_stale = true


func _on_property_edited(_property: String) -> void:
	if EditorInterface.get_inspector().get_edited_object() is Resource:
		_on_art_changed()


func _on_file_saved(path: String) -> void:
	var level := _studio.level
	var is_a_room := func(each: LevelmillPlacement) -> bool: return each.scene_path == path
	if level and (level.error or level.placements.any(is_a_room)):
		_studio.refresh()
	else:
		_on_art_changed()
