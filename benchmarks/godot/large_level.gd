extends SceneTree
## A 2048×2048 level of the recipe that is its argument, on a map at its defaults.

const Gauges := preload("gauges.gd")

var _arrived_msec := 0


func _initialize() -> void:
	Engine.max_fps = 60
	root.size = Vector2i(1152, 648)
	await process_frame
	var service := root.get_node("Levelmill")
	var map := LevelmillMap.new()
	root.add_child(map)
	# Python's last report comes before it packs and sends the level.
	service.progress.connect(_note_progress.unbind(3))
	var recipe := OS.get_cmdline_user_args()[0]
	var level: LevelmillLevel = await service.generate(recipe, 1, {"width": 2048, "height": 2048})
	var figures := {"receiving": Time.get_ticks_msec() - _arrived_msec}
	var began := Time.get_ticks_msec()
	var camera := Camera2D.new()
	camera.position = map.cell_to_world(level.start)
	root.add_child(camera)
	await map.show_level(level)
	figures.showing = Time.get_ticks_msec() - began
	figures.memory = Gauges.megabytes(OS.get_process_id(), "VmHWM")
	print("FIGURES ", JSON.stringify(figures))
	quit()


func _note_progress() -> void:
	_arrived_msec = Time.get_ticks_msec()
