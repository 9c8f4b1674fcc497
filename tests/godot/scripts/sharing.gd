extends "case.gd"
## Cases that pass, fail and leave a mess, for the tests of the runner itself.


func where() -> Array:
	await Levelmill.request("ping").wait()
	return [OS.get_process_id(), Levelmill.get_python_pid()]


func look_around() -> Array:
	var names := get_tree().root.get_children().filter(
		func(each: Node) -> bool: return each != self
	)
	var saves := DirAccess.get_files_at(DemoProfiles.folder)
	var engine := [get_tree().paused, Engine.time_scale, get_window().size]
	return [names.size(), saves, engine, Input.is_action_pressed("ui_left")]


func leave_a_mess() -> int:
	get_tree().root.add_child(Node.new())
	DemoProfiles.new("mess").write(1, {})
	get_tree().paused = true
	Engine.time_scale = 2.0
	get_window().size = Vector2i(300, 200)
	var held := InputEventKey.new()
	held.keycode = KEY_LEFT
	held.pressed = true
	Input.parse_input_event(held)
	return OS.get_process_id()


func change_a_setting() -> int:
	ProjectSettings.set_setting("levelmill/packs/use", "never")
	return 1


func stop_python() -> int:
	Levelmill.stop()
	return 1


func fail_a_check() -> void:
	check(false, "on purpose")


func check_nothing() -> void:
	pass


func warn() -> int:
	push_warning("unclaimed")
	return 1


func break_a_script() -> int:
	return given.absent


func wait_for_ever() -> void:
	await get_tree().create_timer(1e6).timeout


func leak_a_node() -> int:
	return Node.new().get_instance_id()


func leak_a_cycle() -> int:
	var cycle := RefCounted.new()
	cycle.set_meta("itself", cycle)
	return 1
