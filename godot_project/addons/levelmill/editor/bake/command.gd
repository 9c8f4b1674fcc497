extends "../../runtime/headless.gd"
## The main loop of the Godot that `levelmill bake` starts.


func _initialize() -> void:
	start_job("res://addons/levelmill/editor/bake/job_2d.gd")
