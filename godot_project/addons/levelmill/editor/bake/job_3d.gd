extends "job.gd"
## Bakes a building in 3D. Its other storeys lie beside the level, as storey_NUMBER.level.

const _EditorMap := preload("../3d/editor_map.gd")
const _LevelBuilder := preload("../3d/level_builder.gd")

var _map := _EditorMap.new()


func _get_map() -> Node:
	return _map


func _draw_level(level: LevelmillLevel) -> String:
	var others := []
	for file in DirAccess.get_files_at(_folder):
		if file.begins_with("storey_"):
			others.append(LevelmillLevel.load_file(_folder.path_join(file)))
	_map.draw_for_baking(level, others, load(_order.skin) if _order.skin else null)
	return ""


func _save() -> Dictionary:
	var answer := _write(_LevelBuilder.new(_map).pack(_order.name))
	return answer.merged({"warnings": _map.warnings})
