@abstract
extends Node
## Godot's side of `levelmill bake`: reads order.json and level.level in the given folder, and
## writes baked.tscn and answer.json there.

const _ArtFiles := preload("../../runtime/rooms/art_files.gd")
const _ScriptErrors := preload("../../runtime/script_errors.gd")

var _folder := OS.get_cmdline_user_args()[0]
var _order: Dictionary
var _errors := _ScriptErrors.new()
var _has_waited := false


func _ready() -> void:
	OS.add_logger(_errors)
	_order = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("order.json")))
	var level := LevelmillLevel.load_file(_folder.path_join("level.level"))
	var fault := level.error.message if level.error else _find_absent_art(level)
	fault = fault if fault else _draw_level(level)
	if fault:
		_answer({"error": fault})


func _process(_delta: float) -> void:
	if is_queued_for_deletion():
		return
	var error: LevelmillError = _get_map().error
	if _errors.first or error:
		_answer({"error": error.message if error else ""})
	elif _has_waited:  # a frame, so that deferred calls are made
		_answer(_save())
	else:
		_has_waited = true


func _exit_tree() -> void:
	OS.remove_logger(_errors)
	_get_map().free()


## It never enters the tree, where the scripts of the game's scenes would start to play.
@abstract func _get_map() -> Node

## Returns why it can't, or "".
@abstract func _draw_level(level: LevelmillLevel) -> String

## Returns the answer.
@abstract func _save() -> Dictionary


func _write(scene: PackedScene) -> Dictionary:
	var saved := ResourceSaver.save(scene, _folder.path_join("baked.tscn"))
	return {"error": "Godot could not save the scene: %s." % error_string(saved)} if saved else {}


func _answer(answer: Dictionary) -> void:
	queue_free()
	if _errors.first:
		answer = {"error": "levelmill failed to bake: " + _errors.first}
	var file := FileAccess.open(_folder.path_join("answer.json"), FileAccess.WRITE)
	file.store_string(JSON.stringify(answer))


## A map would fall back on the skin, and a saved scene would keep that for good.
static func _find_absent_art(level: LevelmillLevel) -> String:
	var scenes := level.placements.map(
		func(each: LevelmillPlacement) -> String: return each.scene_path
	)
	var files := _ArtFiles.new()
	files.load_all(level.art, scenes)
	var absent := ", ".join(files.absent)
	return "Godot can't load %s, which the rooms are drawn with." % absent if absent else ""
