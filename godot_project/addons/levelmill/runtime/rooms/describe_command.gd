extends "../headless.gd"
## The main loop of a Godot that describes room scenes.


func _initialize() -> void:
	var own: Script = get_script()
	start_job(own.resource_path.get_base_dir().path_join("room_describer.gd"))
