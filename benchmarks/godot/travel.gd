extends SceneTree
## Travel through `world` in real time, at 60 frames a second. Its argument is the seconds.

const Gauges := preload("gauges.gd")

const CELLS_A_SECOND := 20.0
const FRAME_USEC := 16_667
## The view is of a 1152×648 window, at 16 pixels a cell.
const VIEW := Vector2i(36, 21)
const HEADINGS: Array[float] = [0.6, 0.0, 1.6, -0.8]
const SECONDS_A_HEADING := 20
const SECONDS_BETWEEN_SAVES := 15

var _world := LevelmillWorld.new()
var _player := Node2D.new()


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
	_world.world_seed = 7
	_world.view_distance = VIEW.x + 8
	_world.focus = _player
	_world.add_child(_player)
	root.add_child(_world)
	await _world.world_ready
	await _world.go_to(_world.start)
	print("FIGURES ", JSON.stringify(await _travel(OS.get_cmdline_user_args()[0].to_int() * 60)))
	quit()


func _travel(frames: int) -> Dictionary:
	var figures := {"frame": [], "cpu": [], "holes": [], "saves": [], "godot": [], "python": []}
	var python: int = root.get_node("Levelmill").get_python_pid()
	OS.delay_usec(1)
	var cpu := Gauges.cpu_msec()
	for frame in frames:
		var began := Time.get_ticks_usec()
		var heading := HEADINGS[floori(frame / 60.0 / SECONDS_A_HEADING) % HEADINGS.size()]
		_player.position += Vector2.from_angle(heading) * 16 * CELLS_A_SECOND / 60
		if frame % (60 * SECONDS_BETWEEN_SAVES) == 60:
			_world.set_cell(_world.world_to_cell(_player.global_position), "ground", "path", true)
		await process_frame
		var spent := Time.get_ticks_usec() - began
		OS.delay_usec(maxi(FRAME_USEC - spent, 1))
		figures.frame.append(spent / 1000.0)
		figures.cpu.append(Gauges.cpu_msec() - cpu)
		if _has_a_hole():
			figures.holes.append(frame)
		if frame % 60 == 59:
			figures.godot.append(Gauges.megabytes(OS.get_process_id(), "VmRSS"))
			figures.python.append(Gauges.megabytes(python, "VmRSS"))
		cpu += figures.cpu[-1]
		if frame % (60 * SECONDS_BETWEEN_SAVES) == 120:  # the game's own call, so timed apart
			var before := Gauges.cpu_msec()
			_world.memory.save()
			OS.delay_usec(1)  # which brings the thread's CPU time up to date
			cpu = Gauges.cpu_msec()
			figures.saves.append(cpu - before)
	return figures


func _has_a_hole() -> bool:
	var middle := _world.world_to_cell(_player.global_position)
	for y: int in [-VIEW.y, 0, VIEW.y]:
		for x: int in [-VIEW.x, -12, 12, VIEW.x]:
			if not _world.get_map_at(middle + Vector2i(x, y)):
				return true
	return false
