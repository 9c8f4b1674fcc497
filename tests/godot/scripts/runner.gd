extends SceneTree
## Runs the cases that tests/support/godot.py orders, one after another, and reports on each.
## Godot exits with 0 after an error, so errors are gathered and reported.

## How long Python may go on with what a case left behind.
const SETTLE_MSEC := 3000
const DEMO_PROFILES := "res://demos/common/profiles.gd"
const DEMO_HINT := "res://demos/common/hint.gd"
const ROOT_PROPERTIES: Array[String] = ["mode", "size", "content_scale_factor"]

var mail := OS.get_cmdline_user_args()[0]
var listener := Listener.new()
var order := {}
var test: Node
var faults: Array[String] = []
var deadline := 0
var is_running := false

## What each case starts from.
var _autoloads: Array[Node]
var _root_properties := {}
var _settings := {}
var _locale := TranslationServer.get_locale()
var _python_pid := 0


class Listener:
	extends Logger
	var lock := Mutex.new()
	var complaints: Array[String] = []
	var script_failed := false

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_notify: bool,
		type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		lock.lock()
		complaints.append("%s %s (%s:%d)" % [code, rationale, file, line])
		script_failed = script_failed or type == ERROR_TYPE_SCRIPT
		lock.unlock()


func _initialize() -> void:
	OS.add_logger(listener)
	await process_frame
	_autoloads = root.get_children()
	_settings = _read_settings()
	for property in ROOT_PROPERTIES:
		_root_properties[property] = root.get(property)
	while await _run_order():
		# The read blocks, so an idle Godot costs nothing, and it ends if the tests are killed.
		if OS.read_string_from_stdin().strip_edges() != "run":
			break
	_quit()


func _process(_delta: float) -> bool:
	var is_late := Time.get_ticks_msec() > deadline
	if is_running and (is_late or listener.script_failed):
		faults.append("The case ran out of time." if is_late else "A script failed.")
		_report("null", false)
		_quit()
	return false


## Returns whether this Godot is fit for another case.
func _run_order() -> bool:
	order = JSON.parse_string(FileAccess.get_file_as_string(mail + "/order.json"))
	deadline = Time.get_ticks_msec() + int(order.seconds * 1000)
	is_running = true
	_reset_demos()
	# The time spent waiting for the order must not reach the case as a long frame.
	await process_frame
	await process_frame
	test = load("res://tests/" + order.script).new()
	test.given = order.given
	test.complaints = listener.complaints
	test.faults = faults
	root.add_child(test)
	var result: Variant = await test.call(order.case)
	if test.checks == 0 and result == null:
		faults.append("The case checked nothing and returned nothing.")
	# As text, since the result may hold what is about to be freed.
	result = JSON.stringify(result, "", false, true)
	var stays: bool = order.stay and faults.is_empty() and listener.complaints.is_empty()
	stays = stays and _read_settings() == _settings and await _reset()
	_report(result, stays)
	return stays


func _report(result_json: String, stays: bool) -> void:
	if is_running:
		is_running = false
		var fields := [result_json, JSON.stringify(faults + listener.complaints), stays]
		var draft := FileAccess.open(mail + "/outcome", FileAccess.WRITE)
		draft.store_string('{"result": %s, "faults": %s, "stays": %s}' % fields)
		draft.close()
		DirAccess.rename_absolute(mail + "/outcome", mail + "/report.json")


func _quit() -> void:
	OS.remove_logger(listener)
	quit()


## Undoes what a case has done to the engine. Returns false if some of it can't be undone.
func _reset() -> bool:
	await process_frame  # out of any signal of a node that is to be freed
	for node in root.get_children():
		if node not in _autoloads:
			node.free()
	for key in root.get_meta_list():
		root.remove_meta(key)
	for property in ROOT_PROPERTIES:
		root.set(property, _root_properties[property])
	paused = false
	Engine.time_scale = 1.0
	AudioServer.set_bus_volume_linear(0, 1.0)
	TranslationServer.set_locale(_locale)
	InputMap.load_from_project_settings()
	Input.flush_buffered_events()
	for action in InputMap.get_actions():
		Input.action_release(action)
	var is_python_fit := await _settle_python()
	await process_frame
	if Node.get_orphan_node_ids():
		return false  # quitting tells whether they leak, while it is clear which case left them
	return is_python_fit


## Whether Python is idle, and is still the one that this Godot began with.
func _settle_python() -> bool:
	var levelmill := root.get_node_or_null("Levelmill")
	if not levelmill:
		return true
	levelmill.forget_prepared()
	var limit := Time.get_ticks_msec() + SETTLE_MSEC
	while levelmill.get_python_state() in ["starting", "busy"] and Time.get_ticks_msec() < limit:
		OS.delay_msec(5)
		await process_frame
	_python_pid = _python_pid if _python_pid else levelmill.get_python_pid()
	return levelmill.get_python_state() == "ready" and levelmill.get_python_pid() == _python_pid


## The demos keep these in static variables, which outlive a case.
func _reset_demos() -> void:
	OS.set_environment("LEVELMILL_DEMO_DATA", order.demo_data)
	if ResourceLoader.has_cached(DEMO_PROFILES):
		load(DEMO_PROFILES).folder = order.demo_data
	if ResourceLoader.has_cached(DEMO_HINT):
		load(DEMO_HINT).uses_gamepad = false


func _read_settings() -> Dictionary:
	var settings := {}
	for property in ProjectSettings.get_property_list():
		settings[property.name] = ProjectSettings.get_setting(property.name)
	return settings
