extends Node
## Reads order.json in the given folder, and writes the parameters that its skin needs to
## answer.json there.

const _SkinBuilder := preload("skin_builder.gd")


func _ready() -> void:
	queue_free()
	var folder := OS.get_cmdline_user_args()[0]
	var order := FileAccess.get_file_as_string(folder.path_join("order.json"))
	var answer := _read_skin(JSON.parse_string(order))
	var file := FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE)
	file.store_string(JSON.stringify(answer, "", false))


static func _read_skin(order: Dictionary) -> Dictionary:
	if ResourceLoader.exists(order.skin) and load(order.skin) is LevelmillSkin3D:
		return {"is_3d": true}
	var skins := _SkinBuilder.new(order, LevelmillLevel.new())
	return {"error": skins.fault, "params": {} if skins.fault else skins.skin.get_params()}
