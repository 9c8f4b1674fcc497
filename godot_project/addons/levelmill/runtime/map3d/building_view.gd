extends Node3D
## A level and the other storeys of its building, from asking for them to freeing them.
## A [LevelmillMap3D] drives it.

enum _Phase { FETCHING, READING, PLANNING, BUILDING, SETTLING, READY, FAILED }

const _BlockOut := preload("block_out/block_out.gd")
const _ChunkQueue := preload("../map/chunk_queue.gd")
const _Navigation := preload("navigation.gd")
const _Palette := preload("skin/palette.gd")
const _Plan := preload("plan/plan.gd")
const _Players := preload("../play/players.gd")
const _Routes := preload("routes.gd")
const _Sensor := preload("sensor.gd")
const _Stairway := preload("stairway.gd")
const _Steps := preload("../steps.gd")
const _StoreyView := preload("storey_view.gd")
const _Storeys := preload("../level/storeys.gd")
const _ThreadTask := preload("../map/thread_task.gd")
const _TreeGeometry := preload("../map/tree_geometry.gd")

## New shapes answer queries after one whole physics step.
const PHYSICS_FRAMES_TO_SETTLE := 2
## A point this far below a floor, as a share of a storey, counts as on it.
const TOLERANCE := 0.1
## By the way that each shines, its energy. The last one lights ceilings.
const DAYLIGHT: Dictionary[Vector3, float] = {
	Vector3(-0.35, -0.8, -0.5): 0.8, Vector3(0.75, -0.2, 0.6): 0.5, Vector3(-0.3, 0.9, 0.1): 0.4
}

var phase := _Phase.FETCHING
var error: LevelmillError
## A copy, so that a change to the map's waits for the next level.
var skin: LevelmillSkin3D
var palette: _Palette
## From the lowest up.
var storeys: Array[_StoreyView] = []
## The levels that it has asked for itself.
var fetched: Array[LevelmillLevel] = []
var stairways: Array[_Stairway] = []
var navigation := _Navigation.new()
var sensor := _Sensor.new()
## Null until there are paths.
var routes: _Routes

var _map: Node3D
var _level: LevelmillLevel
var _requests: Array[LevelmillRequest] = []
var _reading := _Steps.new(true)
var _loading: _ThreadTask
var _planning: _ThreadTask
var _queue := _ChunkQueue.new()
## Whether cells have changed since the newest plan was begun.
var _is_stale := false
var _is_retired := false
var _has_looked_for_light := false
var _settled_at := 0


func _init() -> void:
	name = "Level"
	add_child(navigation)
	add_child(sensor)


func _enter_tree() -> void:
	_settled_at = Engine.get_physics_frames() + PHYSICS_FRAMES_TO_SETTLE


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_reading.clear()
		for task: _ThreadTask in [_loading, _planning]:
			if task:
				task.join()


func begin(map: Node3D, level: LevelmillLevel, chosen: LevelmillSkin3D, own_art: _BlockOut) -> void:
	_map = map
	_level = level
	skin = chosen.duplicate()
	skin._warned = chosen._warned
	palette = _Palette.new(skin, own_art)
	palette.steps = _reading
	navigation.begin(skin, level, map.body_width)
	_add_storey(level)
	if not level.is_top_down():
		_fail(LevelmillError.new("parameter", "A 3D map can't show a side-view level."))
	_check_skin()


func get_progress() -> float:
	return 0.95 * _queue.done / _queue.total if _queue.total else 0.0


func advance(focus: Vector2i, deadline_usec: int) -> void:
	if phase == _Phase.FETCHING:
		_fetch()
	elif phase == _Phase.READING and _loading.is_done() and _reading.advance(deadline_usec):
		_start_planning()
	elif phase == _Phase.PLANNING and _planning.is_done():
		_queue_plans()
	elif phase == _Phase.BUILDING:
		_build(focus, deadline_usec)
	elif phase == _Phase.SETTLING and navigation.advance() and _has_settled():
		phase = _Phase.READY
		_add_daylight()
		navigation.updated.emit()
	elif phase == _Phase.READY and _is_stale:
		_start_reading()
	_hide_storeys()


## Does all of [method advance] that needs no frame to pass.
func build_now() -> void:
	if phase == _Phase.FETCHING:
		var levels := []
		for ref: LevelmillLevelRef in _list_others():
			levels.append(_get_service().generate_now(ref.recipe, ref.seed, ref.params))
		_take_storeys(levels)
	if phase == _Phase.READING:
		_loading.join()
		_reading.advance(_Steps.NO_DEADLINE)
		_start_planning()
	if phase == _Phase.PLANNING:
		_planning.join()
		_queue_plans()
		navigation.show_now()
	while phase == _Phase.BUILDING and not _is_retired:
		_build(_level.start, 0)


## Takes the level out of sight, physics and navigation at once. Its nodes can then go slowly.
func retire() -> void:
	_is_retired = true
	name = "OldLevel"
	hide()
	navigation.retire()
	_reading.clear()
	for request in _requests:
		request.cancel()
	# Deferred, since a level is often left from within a physics callback.
	set_process_mode.call_deferred(Node.PROCESS_MODE_DISABLED)


## Takes a retired level out of the tree at once. One of its nodes may be the caller.
func discard() -> void:
	if get_parent() and not _TreeGeometry.is_busy(get_parent()):
		get_parent().remove_child(self)
	queue_free()


## Frees nodes until the deadline, and returns whether what is left can go in one piece.
func dismantle(deadline_usec: int) -> bool:
	for storey in storeys:
		for group: Node in [storey.chunks, storey.rooms, storey.entities]:
			while group.get_child_count() > 0:
				group.get_child(-1).free()
				if Time.get_ticks_usec() >= deadline_usec:
					return false
	return (not _loading or _loading.is_done()) and (not _planning or _planning.is_done())


## [param height] is in the map's own coordinates.
func get_storey_at(height: float) -> _StoreyView:
	var found := storeys[0]
	for storey in storeys:
		if storey.position.y <= height + skin.wall_height * TOLERANCE:
			found = storey
	return found


## Null if the building has no exit.
func get_exit_storey() -> _StoreyView:
	var index := storeys.find_custom(func(each: _StoreyView) -> bool: return each.has_the_exit())
	return storeys[index] if index >= 0 else null


func has_storey_beyond(stairs: LevelmillObject) -> bool:
	return stairways.any(func(each: _Stairway) -> bool: return stairs in each.objects)


func get_bounds() -> AABB:
	var bounds := storeys[0].get_bounds()
	for storey in storeys:
		bounds = bounds.merge(storey.get_bounds())
	return bounds


func _get_service() -> Node:
	return (Engine.get_main_loop() as SceneTree).root.get_node_or_null("Levelmill")


func _list_others() -> Array:
	var refs := _Storeys.refs_of(_level)
	refs.erase(storeys[0].number)
	return refs.values() if _get_service() else []


func _fetch() -> void:
	for ref: LevelmillLevelRef in [] if _requests else _list_others():
		_requests.append(_get_service().request_from(ref))
	var levels := _requests.map(func(request: LevelmillRequest) -> Variant: return request.result)
	if null not in levels:
		_take_storeys(levels)


func _take_storeys(others: Array) -> void:
	_requests.clear()
	var memory: LevelmillMemory = _map.memory
	if others and not _level.tracked_from:
		memory.forget(_level)  # the game made it anew, so what was known of it is over
	for level: LevelmillLevel in [_level] + others if others else []:
		var fault := memory.track(level)
		if fault:
			var cause := "Another storey of the building can't be shown. " + fault.message
			_fail(LevelmillError.new(fault.code, cause))
			return
	for level: LevelmillLevel in others:
		fetched.append(level)
		_add_storey(level)
	storeys.sort_custom(
		func(one: _StoreyView, other: _StoreyView) -> bool: return one.position.y < other.position.y
	)
	for index in range(1, storeys.size()):
		stairways.append_array(_Stairway.find_between(storeys[index - 1], storeys[index]))
	for storey in storeys:
		storey.begin(stairways)
	_loading = _ThreadTask.new(palette.get_loading_work([_level] + others), true)
	_start_reading()


func _add_storey(level: LevelmillLevel) -> void:
	storeys.append(_StoreyView.new(_map, level, palette))
	add_child(storeys[-1])
	level.cell_changed.connect(_on_cell_changed.bind(storeys[-1]))


func _start_reading() -> void:
	phase = _Phase.READING
	_is_stale = false
	for index in range(storeys.size() - 1, -1, -1):
		var above := storeys[index + 1] if index + 1 < storeys.size() else null
		storeys[index].read(above, index == 0, _reading)
	navigation.read(storeys, stairways)


func _start_planning() -> void:
	if not _check_skin():
		return
	var work: Array[Callable] = [navigation.get_work()]
	for storey in storeys:
		work.push_front(storey.planner.run)
		work.append(storey.get_path_work())
	phase = _Phase.PLANNING
	_planning = _ThreadTask.new(_run_all.bind(work), true)


static func _run_all(steps: _Steps, work: Array[Callable]) -> void:
	for each in work:
		steps.add(each.bind(steps))


func _queue_plans() -> void:
	phase = _Phase.BUILDING
	for storey in storeys:
		storey.queue_plan(_queue)
	navigation.take_mesh()
	if not routes:
		routes = _Routes.new(storeys, stairways, get_storey_at)
		for stairway in stairways:
			_queue.add(_Plan.chunk_of(stairway.rect.position), stairway.build.bind(palette))
		_queue.add(_Plan.chunk_of(_level.start), sensor.begin.bind(_map, self))


func _build(focus: Vector2i, deadline_usec: int) -> void:
	_queue.work(_Plan.chunk_of(focus), deadline_usec)
	if _check_skin() and _queue.is_empty():
		phase = _Phase.SETTLING
		_settled_at = Engine.get_physics_frames() + PHYSICS_FRAMES_TO_SETTLE
		_add_daylight()


func _has_settled() -> bool:
	return Engine.get_physics_frames() >= _settled_at


## Once, and only in the tree, where the game's own lights are known.
func _add_daylight() -> void:
	if _has_looked_for_light or not (_map.daylight and is_inside_tree()):
		return
	_has_looked_for_light = true
	var is_the_games := func(light: Node) -> bool:
		return not (_map.is_ancestor_of(light) and _is_in_a_level(light))
	var is_lit := get_world_3d().environment != null
	if is_lit or get_viewport().find_children("*", "Light3D", true, false).any(is_the_games):
		return
	var lights := Node3D.new()
	lights.name = "Daylight"
	for way in DAYLIGHT:
		var light := DirectionalLight3D.new()
		light.basis = Basis.looking_at(way)
		light.light_energy = DAYLIGHT[way]
		light.light_specular = 0.0
		lights.add_child(light, true)
	add_child(lights)


func _is_in_a_level(node: Node) -> bool:
	return node != null and (node.get_script() == get_script() or _is_in_a_level(node.get_parent()))


func _hide_storeys() -> void:
	var top := INF
	if _map.hides_storeys_above and is_inside_tree() and storeys.size() > 1:
		var is_focused: bool = is_instance_valid(_map.focus) and _map.focus.is_inside_tree()
		for body: Node3D in [_map.focus] if is_focused else _Players.find_all(_map).slice(0, 1):
			top = get_storey_at(to_local(body.global_position).y).position.y
	for storey in storeys:
		storey.show_if(storey.position.y <= top)


func _on_cell_changed(cell: Vector2i, storey: _StoreyView) -> void:
	if not _is_retired:
		_is_stale = true
		storey.note_change(cell)
		navigation.note_change(storey.to_map(Vector2(cell) + Vector2.ONE / 2))
		sensor.tracker.note_change(cell)


func _check_skin() -> bool:
	if palette.faults:
		_fail(LevelmillError.new("skin", "\n".join(palette.faults)))
	return error == null


func _fail(cause: LevelmillError) -> void:
	phase = _Phase.FAILED
	error = cause
