extends Node
## Godot's side of `levelmill bake`: reads order.json and level.level in the given folder, and
## writes baked.tscn and answer.json there.

const _ArtFiles := preload("../../runtime/rooms/art_files.gd")
const _EditorMap := preload("../preview/editor_map.gd")
const _LevelBuilder := preload("level_builder.gd")
const _ScriptErrors := preload("../../runtime/script_errors.gd")
const _SkinBuilder := preload("skin_builder.gd")

const COPIED := (
	"The isometric TileSet's Tile Layout is not a diamond, so the scene holds a copy of it that is. "
	+ "Set Tile Layout to Diamond Down to have the scene refer to the TileSet's own file."
)

var _folder := OS.get_cmdline_user_args()[0]
var _order: Dictionary
var _errors := _ScriptErrors.new()
var _skins: _SkinBuilder
## It never enters the tree, where the scripts of the game's scenes would start to play.
var _map := _EditorMap.new()
var _has_waited := false


func _ready() -> void:
	OS.add_logger(_errors)
	_order = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("order.json")))
	var level := LevelmillLevel.load_file(_folder.path_join("level.level"))
	var fault := level.error.message if level.error else _find_absent_art(level)
	if not fault:
		_skins = _SkinBuilder.new(_order, level)
		fault = _skins.fault
	if fault:
		_answer({"error": fault})
	else:
		_map.draw_now(level, _skins.skin)


func _process(_delta: float) -> void:
	if is_queued_for_deletion():
		return
	if _errors.first or _map.error:
		_answer({"error": _map.error.message if _map.error else ""})
	elif _has_waited:  # a frame, so that deferred calls are made
		_answer(_save())
	else:
		_has_waited = true


func _exit_tree() -> void:
	OS.remove_logger(_errors)
	_map.free()


func _save() -> Dictionary:
	var view := _map.view
	if not (_order.skin or _order.tile_set) and view.prefabs.has_work_for_skin():
		return {"needs_tiles": true}
	if not _order.skin:
		_SkinBuilder.take_physics_layers(_map)
	var scene := _LevelBuilder.new(_map).pack(_order.name)
	var saved := ResourceSaver.save(scene, _folder.path_join("baked.tscn"))
	if saved != OK:
		return {"error": "Godot could not save the scene: %s." % error_string(saved)}
	var warnings := _map.get_full_warnings()
	if view.palette.reader.tile_set != _map.skin.tile_set:
		warnings.append(COPIED)
	return {"warnings": warnings, "unmapped": view.palette.unmapped}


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
