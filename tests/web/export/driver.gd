extends Node
## An exported page's main scene. The page calls `run(name)`, and finds the result in `report`.

const STAGE_SECONDS := "levelmill/python/stage_seconds"

var _callback := JavaScriptBridge.create_callback(_run)
var _first: LevelmillLevel
var _waiting: LevelmillRequest
var _shares := []
var _game: Descent


func _ready() -> void:
	RenderingServer.render_loop_enabled = false  # drawing in software is slow
	Engine.max_fps = 20
	_first = Levelmill.generate_now("maze", "web")
	JavaScriptBridge.get_interface("window").run = _callback


func first_level() -> Dictionary:
	return _outcome(_first)


func without_python() -> Dictionary:
	return {
		"packed": _outcome(await Levelmill.generate("house", 0)),
		"packed_now": _outcome(Levelmill.generate_now("house", 1)),
		"unpacked": _outcome(await Levelmill.generate("house", "web")),
		"call": (await Levelmill.call_python("count_calls")).error.code,
		"state": Levelmill.get_python_state(),
	}


func while_downloading() -> Dictionary:
	_waiting = Levelmill.request_level("house", "web")
	_waiting.progress.connect(_note_share)
	while Levelmill.get_python_progress() < 0.3:
		await get_tree().process_frame
	return {
		"packed": _outcome(await Levelmill.generate("house", 0)),
		"seed": await Levelmill.pick_seed("house"),
		"state": Levelmill.get_python_state(),
	}


func once_started() -> Dictionary:
	return {
		"level": _outcome(await _waiting.wait()),
		"shares": _shares,
		"progress": Levelmill.get_python_progress(),
		"seed": await Levelmill.pick_seed("house"),
		"doubled": (await Levelmill.call_python("doubled", [[1, 2]])).value,
	}


func shown(recipe: String) -> Dictionary:
	var level := await Levelmill.generate(recipe, "web")
	var map := LevelmillMap.new()
	add_child(map)
	var outcome := _outcome(level).merged({"shown": str(await map.show_level(level))})
	map.queue_free()
	return outcome


## For each part of the work, its milliseconds and those of its longest frame.
func frames(recipe: String, params: Dictionary) -> Dictionary:
	var request := Levelmill.request_level(recipe, "web", params)
	var making := await _time_frames(func() -> bool: return request.is_done)
	var map := LevelmillMap.new()
	add_child(map)
	map.show_level(request.result)
	var drawing := await _time_frames(func() -> bool: return map.is_level_ready)
	await map.clear_level()
	map.queue_free()
	return {"making": making, "drawing": drawing}


func set_stage_seconds(seconds: float) -> bool:
	ProjectSettings.set_setting(STAGE_SECONDS, seconds)
	Levelmill.restart()
	while (await Levelmill.generate("troubled")).error:  # a slow machine may time out as it loads
		pass
	return true


## What becomes of a request that goes wrong, and of the one that waits behind it.
func trouble(how: String, cancels: bool) -> Dictionary:
	await Levelmill.call_python("count_calls")
	var request := Levelmill.request_level("troubled", 0, {"how": how})
	if cancels:
		await request.progress
		request.cancel()
	var outcome := _outcome(await request.wait())
	var next := await Levelmill.call_python("count_calls")
	return outcome.merged({"next": str(next.error), "restarted": next.value == 1})


func blocking() -> Dictionary:
	Levelmill.prepare("house", "web")
	var other := Levelmill.request_level("troubled")
	var level := Levelmill.generate_now("house", "web")
	return {"level": _outcome(level), "other": _outcome(await other.wait())}


func open_descent(run_seed: String) -> bool:
	Levelmill.restart()
	_game = load(DemoScenes.DESCENT).instantiate()
	add_child(_game)
	_game.begin(DescentStartMenu.SHORT_RUN, run_seed)
	while _game.fade.modulate.a < 1.0 or Levelmill.get_python_progress() < 0.8:
		await get_tree().process_frame
	return await _draw()


func reach_route() -> bool:
	while not (_game.is_playing or _game.error_panel.visible) or _game.fade.visible:
		await get_tree().process_frame
	return await _draw() and _game.route.visible


func enter_floor() -> Dictionary:
	_game.route.view.choose(_game.run.progress.get_choices()[0])
	while not (_game.stage.is_level_ready and _game.is_playing) or _game.fade.visible:
		await get_tree().process_frame
	await _draw()
	var ref := _game.stage.level.ref
	return {"request": [ref.recipe, ref.seed, ref.params], "hash": _game.stage.level.hash_as_made}


## How many cells the hero gets from the start.
func play(physics_frames: int) -> float:
	var pilot := DescentAutopilot.new()
	pilot.stage = _game.stage
	add_child(pilot)
	var farthest := 0.0
	for _frame in physics_frames:
		await get_tree().physics_frame
		var cell := _game.stage.world_to_cell(_game.stage.hero.global_position)
		farthest = maxf(farthest, cell.distance_to(_game.stage.level.start))
	get_tree().paused = true
	await _draw()
	return farthest


func _run(arguments: Array) -> void:
	var order: Array = JSON.parse_string(arguments[0])
	await get_tree().process_frame
	var result: Variant = await callv(order[0], order.slice(1))
	JavaScriptBridge.get_interface("window").report = JSON.stringify(result)


func _draw() -> bool:
	RenderingServer.render_loop_enabled = true
	for _frame in 3:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return true


func _time_frames(is_over: Callable) -> Array:
	var began := Time.get_ticks_msec()
	var longest := 0
	while not is_over.call():
		var before := Time.get_ticks_msec()
		await get_tree().process_frame
		longest = maxi(longest, Time.get_ticks_msec() - before)
	return [Time.get_ticks_msec() - began, longest]


func _note_share(stage: String, done: float) -> void:
	if stage == "starting":
		_shares.append(done)


static func _outcome(level: LevelmillLevel) -> Dictionary:
	if level.error:
		return {"code": level.error.code, "message": level.error.message, "line": level.error.line}
	return {"hash": level.content_hash()}
