extends Node
## Reads order.json in the given folder, and writes the parameters that its skin needs to
## answer.json there.

const _SkinBuilder := preload("skin_builder.gd")


func _ready() -> void:
	queue_free()
	var folder := OS.get_cmdline_user_args()[0]
	var order := FileAccess.get_file_as_string(folder.path_join("order.json"))
	var skins := _SkinBuilder.new(JSON.parse_string(order), LevelmillLevel.new())
	var answer := {"error": skins.fault, "params": {} if skins.fault else skins.skin.get_params()}
	var file := FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE)
	file.store_string(JSON.stringify(answer, "", false))
