# gdlint:ignore=max-public-methods
extends Node
## The autoload `Levelmill`: asks Python or the game's packs for levels, and starts and stops
## Python as needed.
##
## [codeblock]
## var level := await Levelmill.generate("house", 7, {"width": 40})
## [/codeblock]

## A request has reached [param stage], with the share [param done] of its stages behind it.
signal progress(request: LevelmillRequest, stage: String, done: float)
## A request has failed. The caller gets the same error in its result.
signal failed(request: LevelmillRequest, error: LevelmillError)
## [method get_python_state] has a new value.
signal python_state_changed
## What [method generate] or [method generate_from] gives. This and the next seven are for callers
## that can't await GDScript, such as C#, and never come during the call.
signal level_generated(level: LevelmillLevel)
## What [method generate_crowd] gives.
signal crowd_generated(crowd: LevelmillCrowd)
## What [method generate_run] gives.
signal run_generated(run: LevelmillRunMap)
## What [method generate_tasks] gives.
signal tasks_generated(board: LevelmillTaskBoard)
## What [method pick_seed] gives.
signal seed_picked(level_seed: String)
## What [method call_python] gives.
signal python_returned(reply: LevelmillReply)
## What [method list_recipes] gives.
signal recipes_listed(list: LevelmillRecipeList)
## What [method describe] gives.
signal recipe_described(recipe: LevelmillRecipe)
## A baked level is entering the tree, and has got its map. Its nodes are not set up yet, so this is
## the time for [method LevelmillMemory.track].
signal baked_level_entered(map: LevelmillMap)

const _Client := preload("bridge/client.gd")
const _LevelReader := preload("level/level_reader.gd")
const _PreparedLevels := preload("prepared_levels.gd")
const _Router := preload("router.gd")
const _Settings := preload("settings.gd")
const _Steps := preload("steps.gd")
const _Stored := preload("baked/stored.gd")
const _Values := preload("python/values.gd")

var _client := _Client.new()
var _router := _Router.new(_client)
var _prepared := _PreparedLevels.new()
var _printed_warnings: Dictionary[String, bool] = {}


func _init() -> void:
	_client.state_changed.connect(python_state_changed.emit)


func _enter_tree() -> void:
	if _Settings.read(_Settings.START_WITH_GAME) and _Settings.read_pack_use() != "always":
		start()
	if not (Engine.is_editor_hint() or get_tree().node_added.is_connected(_on_node_added)):
		get_tree().node_added.connect(_on_node_added)


func _exit_tree() -> void:
	stop()


## Makes a level. Never returns null: see [member LevelmillLevel.error].
## [param level_seed] is an integer or any text.
func generate(recipe: String, level_seed: Variant = 0, params: Dictionary = {}) -> LevelmillLevel:
	return _announce(level_generated, await _take_or_request(recipe, level_seed, params).wait())


## Makes the level that another refers to. [param to] is a [LevelmillLevelRef], such as a building's
## interior or the `data.to` of stairs, or a dictionary of its fields. If it leads back to a baked
## level whose map now shows another, that baked level is given.
func generate_from(to: Variant) -> LevelmillLevel:
	var ref := _ref_of(to)
	if not ref:
		return _announce(level_generated, _no_level("generate_from"))
	return _announce(level_generated, await request_from(ref).wait())


## The request that [method generate_from] waits for. For the add-on's own use.
func request_from(ref: LevelmillLevelRef) -> LevelmillRequest:
	var answered := LevelmillRequest.new()
	answered.result = _find_baked(ref)
	answered.is_done = true
	return answered if answered.result else _take_or_request(ref.recipe, ref.seed, ref.params)


## [method generate] with no `await`, as for a scene's `_ready`. The game stands still until the
## level is there, or Python's time limit has passed; a prepared level that is done costs nothing.
func generate_now(
	recipe: String, level_seed: Variant = 0, params: Dictionary = {}
) -> LevelmillLevel:
	if not Thread.is_main_thread():
		var misuse := LevelmillError.new("parameter", "Call generate_now on the main thread.")
		return LevelmillLevel.from_reply({}, misuse)
	return _router.block_on(_take_or_request(recipe, level_seed, params))


## [method generate_now] for the level that another refers to.
func generate_from_now(to: Variant) -> LevelmillLevel:
	var ref := _ref_of(to)
	if not ref:
		return _no_level("generate_from_now")
	var baked := _find_baked(ref) if Thread.is_main_thread() else null
	return baked if baked else generate_now(ref.recipe, ref.seed, ref.params)


## Starts making a level ahead of time. The next [method generate] with the same arguments takes it
## over, and returns at once if it is done. The newest 16 are kept.
func prepare(recipe: String, level_seed: Variant = 0, params: Dictionary = {}) -> void:
	var key := _PreparedLevels.key_of(recipe, level_seed, params)
	if not _prepared.has(key):
		_prepared.add(key, request_level(recipe, level_seed, params))


## [method prepare] for [method generate_from]. Null is ignored.
func prepare_from(to: Variant) -> void:
	var ref := _ref_of(to)
	if ref and not _find_baked(ref):
		prepare(ref.recipe, ref.seed, ref.params)


## Drops the prepared levels that nobody has taken, and cancels those that are not done.
func forget_prepared() -> void:
	_prepared.drop(false)


## A random seed that can be had for this request: any at all with Python, and otherwise one of
## those in the game's packs. A browser's Python counts only once it has started.
func pick_seed(recipe: String, params: Dictionary = {}) -> String:
	var seeds := await _router.find_seeds(recipe, params)
	return _announce(seed_picked, seeds.pick_random() if seeds else str(randi()))


## Starts making a level and returns at once, so that it can be watched, cancelled or had later.
func request_level(
	recipe: String, level_seed: Variant = 0, params: Dictionary = {}
) -> LevelmillRequest:
	var args := {"recipe": recipe, "seed": level_seed, "params": params.duplicate(true)}
	return _watch(_router.send("generate", args, _level_from.bind(args), true))


## Makes people who all look different. Never returns null.
func generate_crowd(
	crowd_seed: Variant = 0, params: Dictionary = {}, recipe := "crowd"
) -> LevelmillCrowd:
	var args := {"recipe": recipe, "seed": crowd_seed, "params": params}
	return await _ask(crowd_generated, "generate", args, LevelmillCrowd.from_reply)


## Makes the branching map of a run. Never returns null.
func generate_run(
	run_seed: Variant = 0, params: Dictionary = {}, recipe := "run"
) -> LevelmillRunMap:
	var args := {"recipe": recipe, "seed": run_seed, "params": params.duplicate(true)}
	return await _ask(run_generated, "generate", args, _run_from.bind(args))


## Makes a task board for a city that [method generate] made. Never returns null.
func generate_tasks(
	city: LevelmillLevel, board_seed: Variant = 0, params: Dictionary = {}, recipe := "tasks"
) -> LevelmillTaskBoard:
	if not city or not city.ref:
		var no_city := LevelmillError.new("parameter", "generate_tasks was given no city.")
		var cause := city.error if city and city.error else no_city
		return _announce(tasks_generated, LevelmillTaskBoard.from_reply({}, cause))
	var of_city := {"city": city.ref.recipe, "city_seed": city.seed, "city_params": city.ref.params}
	var args := {"recipe": recipe, "seed": board_seed, "params": params.merged(of_city)}
	return await _ask(tasks_generated, "generate", args, LevelmillTaskBoard.from_reply)


## Calls a function that has `@expose` in a Python file of the project's levelmill/ folder, with
## [param args] by position and [param named] by name. Never returns null.
func call_python(function: String, args := [], named := {}) -> LevelmillReply:
	var wire := _Values.of_call(function, args, named)
	return await _ask(python_returned, "call", wire, LevelmillReply.from_reply)


## The built-in recipes and the project's own. Never returns null.
func list_recipes() -> LevelmillRecipeList:
	return await _ask(recipes_listed, "list", {}, LevelmillRecipeList.from_reply)


## A recipe's description and parameters. Never returns null.
func describe(recipe: String) -> LevelmillRecipe:
	return await _ask(recipe_described, "describe", {"recipe": recipe}, LevelmillRecipe.from_reply)


## Sends any call of the protocol. Its result is the reply's dictionary, or what [param build]
## makes of that dictionary and the error, off the main thread where there are others.
func request(call_name: String, args: Dictionary = {}, build := Callable()) -> LevelmillRequest:
	return _watch(_router.send(call_name, args, build))


## Starts Python ahead of the first request. It is called for you unless the project setting
## `levelmill/python/start_with_game` is off.
func start() -> void:
	_router.send("ping")


## Ends Python and cancels every open request. The next request starts it again.
func stop() -> void:
	_router.stop()
	_prepared.drop(true)


## Ends Python and starts it anew, even after it was given up on.
func restart() -> void:
	stop()
	start()


## One of "stopped", "starting", "ready", "busy" and "failed".
func get_python_state() -> String:
	return _client.state


## How far Python's start has come, from 0 to 1. In a browser it rises with the download; elsewhere
## it is 0 until Python is ready.
func get_python_progress() -> float:
	return _client.get_start_progress()


## Why the state is "failed"; otherwise null.
func get_python_error() -> LevelmillError:
	return _client.failure


## The process id of Python, or 0 when it is not running, or runs in a browser.
func get_python_pid() -> int:
	return _client.python_pid


static func _announce(done: Signal, result: Variant) -> Variant:
	done.emit.call_deferred(result)
	return result


static func _ref_of(to: Variant) -> LevelmillLevelRef:
	if to is Dictionary and to.has_all(["recipe", "seed"]):
		return LevelmillLevelRef.new(to)
	return to if to is LevelmillLevelRef else null


static func _no_level(caller: String) -> LevelmillLevel:
	var nothing := LevelmillError.new("parameter", caller + " was given no level to make.")
	return LevelmillLevel.from_reply({}, nothing)


static func _level_from(
	wire: Dictionary, failure: LevelmillError, steps: _Steps, args: Dictionary
) -> LevelmillLevel:
	var level := _LevelReader.from_reply(wire, failure, steps, true)
	steps.add(_restore_ref.bind(level.ref, args))
	return level


static func _run_from(
	wire: Dictionary, failure: LevelmillError, args: Dictionary
) -> LevelmillRunMap:
	var run := LevelmillRunMap.from_reply(wire, failure)
	_restore_ref(run.ref, args)
	return run


## A result names a recipe without its folder, and files likewise.
static func _restore_ref(ref: LevelmillLevelRef, args: Dictionary) -> void:
	if ref:
		ref.recipe = args.recipe
		ref.params = args.params


func _ask(done: Signal, call_name: String, args: Dictionary, build: Callable) -> Variant:
	return _announce(done, await request(call_name, args, build).wait())


func _watch(sent: LevelmillRequest) -> LevelmillRequest:
	# The request's id is bound, not the request, which would then hold itself alive.
	sent.progress.connect(_on_progress.bind(sent.get_instance_id()))
	sent.finished.connect(_on_finished.bind(sent.get_instance_id()), CONNECT_ONE_SHOT)
	return sent


func _take_or_request(recipe: String, level_seed: Variant, params: Dictionary) -> LevelmillRequest:
	var early := _prepared.take(_PreparedLevels.key_of(recipe, level_seed, params))
	return early if early else request_level(recipe, level_seed, params)


func _find_baked(ref: LevelmillLevelRef) -> LevelmillLevel:
	for map: Node in get_tree().get_nodes_in_group(_Stored.MAPS) if is_inside_tree() else []:
		if map.leads_back(ref):
			return map.baked_level
	return null


## A baked scene names no script of the add-on's for this, so that it also opens without it.
func _on_node_added(node: Node) -> void:
	if node.has_meta(_Stored.LEVEL) and get_parent() == get_tree().root:
		load("res://addons/levelmill/runtime/baked/baked_map.gd").adopt(node, baked_level_entered)


func _on_progress(stage: String, done: float, request_id: int) -> void:
	progress.emit(instance_from_id(request_id), stage, done)


func _on_finished(request_id: int) -> void:
	var ended: LevelmillRequest = instance_from_id(request_id)
	if ended.error and ended.error.code != LevelmillError.CANCELLED:
		failed.emit(ended, ended.error)
	# The dock shows them itself.
	if ended.result is LevelmillResult and OS.is_debug_build() and not Engine.is_editor_hint():
		_print_warnings(ended.result)


func _print_warnings(result: LevelmillResult) -> void:
	for warning in result.warnings:
		if not _printed_warnings.has(warning):
			_printed_warnings[warning] = true
			print("levelmill warns of %s, seed %s: %s" % [result.recipe, result.seed, warning])
