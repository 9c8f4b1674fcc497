extends "job.gd"
## Bakes a level in 2D.

const _EditorMap := preload("../preview/editor_map.gd")
const _LevelBuilder := preload("level_builder.gd")
const _SkinBuilder := preload("skin_builder.gd")

const COPIED := (
	"The isometric TileSet's Tile Layout is not a diamond, so the scene holds a copy of it that is. "
	+ "Set Tile Layout to Diamond Down to have the scene refer to the TileSet's own file."
)

var _map := _EditorMap.new()


func _get_map() -> Node:
	return _map


func _draw_level(level: LevelmillLevel) -> String:
	var skins := _SkinBuilder.new(_order, level)
	if not skins.fault:
		_map.draw_now(level, skins.skin)
	return skins.fault


func _save() -> Dictionary:
	var view := _map.view
	if not (_order.skin or _order.tile_set) and view.prefabs.has_work_for_skin():
		return {"needs_tiles": true}
	if not _order.skin:
		_SkinBuilder.take_physics_layers(_map)
	var answer := _write(_LevelBuilder.new(_map).pack(_order.name))
	var warnings := _map.get_full_warnings()
	if view.palette.reader.tile_set != _map.skin.tile_set:
		warnings.append(COPIED)
	return answer.merged({"warnings": warnings, "unmapped": view.palette.unmapped})
