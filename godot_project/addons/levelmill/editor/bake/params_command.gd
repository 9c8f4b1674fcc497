extends "../../runtime/headless.gd"
## The main loop of the Godot that `levelmill bake --skin` starts before it makes the level.


func _initialize() -> void:
	start_job("res://addons/levelmill/editor/bake/params_job.gd")
