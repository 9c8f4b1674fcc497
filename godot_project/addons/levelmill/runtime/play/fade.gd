class_name LevelmillFade
extends ColorRect
## Covers the screen while one level gives way to another. Put it in a CanvasLayer, over the whole
## screen. It starts covered, unless it is hidden.

## The level is ready and the body stands in it, while the screen is still covered.
signal arrived
## [method cover] has ended.
signal covered
## [method travel] has ended, with what it gives. Not for one that a later call replaced.
signal travel_finished(error: LevelmillError)

const _BodyShapes := preload("../map/body_shapes.gd")
const _RealTime := preload("real_time.gd")

## Stairs find a game's fade by it. For the add-on's own use.
const GROUP := &"levelmill_fade"

## How long covering takes, and revealing, in real time.
@export_range(0.0, 2.0, 0.01, "suffix:s") var seconds := 0.18

## From the call of [method travel] until the level is ready or has failed.
var is_travelling := false

var _is_wanted := true
## Counts journeys, so that a later one can overtake an earlier.
var _journeys := 0
var _held: Node2D
var _mode_of_held: ProcessMode
var _waits: Array[_Wait] = []


## Waits for a map to show a level. The map's own call would never return if the map were freed.
class _Wait:
	signal ended(error: LevelmillError)
	var map_id: int
	var is_over := false

	func begin(map: LevelmillMap, level: LevelmillLevel) -> Signal:
		map_id = map.get_instance_id()
		map.begin_showing(level).connect(end, CONNECT_ONE_SHOT)
		return ended

	func end(error: LevelmillError) -> void:
		is_over = true
		ended.emit(error)


func _init() -> void:
	color = Color.BLACK
	mouse_filter = MOUSE_FILTER_IGNORE
	process_mode = PROCESS_MODE_ALWAYS
	add_to_group(GROUP)


func _ready() -> void:
	_is_wanted = visible
	modulate.a = float(visible)


func _process(delta: float) -> void:
	var step := _RealTime.unscaled(delta) / maxf(seconds, 0.001)
	modulate.a = move_toward(modulate.a, float(_is_wanted), step)
	visible = modulate.a > 0.0
	for wait: _Wait in _waits.duplicate():
		if not (wait.is_over or is_instance_id_valid(wait.map_id)):
			wait.end(_map_is_gone())
		if wait.is_over:
			_waits.erase(wait)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_hold(null)


## Can be awaited, until the screen is covered.
func cover() -> void:
	_is_wanted = true
	while _is_wanted and modulate.a < 1.0 and is_inside_tree():
		await get_tree().process_frame
	covered.emit.call_deferred()


## Uncovers the screen.
func reveal() -> void:
	_is_wanted = false


## Covers the screen, shows a [LevelmillLevel] or that of a [LevelmillRequest], puts
## [param body] on a cell (by default the start) and reveals it. Gives null or the error.
## If that cell can't hold the body, it stands on the nearest floor that can.
## A level that could not be made leaves the last one as it was. The destination may also be a
## [LevelmillLevelRef], and then [member LevelmillMap.memory] keeps both levels.
func travel(
	map: LevelmillMap, destination: Variant, body: Node2D = null, cell: Variant = null
) -> LevelmillError:
	_journeys += 1
	var journey := _journeys
	is_travelling = true
	_hold(body)
	await cover()
	if destination is LevelmillRequest:
		destination = await destination.wait()
	var is_remembered := destination is LevelmillLevelRef
	if is_remembered:
		destination = await Engine.get_main_loop().root.get_node("Levelmill").generate_from(
			destination
		)
	var error: LevelmillError = destination.error if destination else null
	if not is_instance_valid(map):
		error = _map_is_gone()
	if journey == _journeys and not error and is_remembered:
		error = _remember(map, destination)
	if journey == _journeys and not error:
		_waits.append(_Wait.new())
		var shown := _waits[-1].begin(map, destination)
		destination = null  # Godot would leak it if this node were freed during the wait
		error = await shown
	if journey != _journeys:
		return LevelmillError.new(LevelmillError.CANCELLED, "A later journey replaced it.")
	if is_instance_valid(body) and not error:
		_place(body, map, map.level.start if cell == null else cell)
	_hold(null)
	is_travelling = false
	reveal()
	if not error:
		arrived.emit()
	travel_finished.emit.call_deferred(error)
	return error


## Travels with the first of [param party], and brings the others. For the add-on's own use.
func take_stairs(map: LevelmillMap, to: LevelmillLevelRef, party: Array, cell: Variant) -> void:
	var error := await travel(map, to, party[0], cell)
	if not error:
		for body: Variant in party.slice(1):
			if is_instance_valid(body) and is_instance_valid(map) and map.level:
				_place(body, map, map.level.start if cell == null else cell)
	elif error.code != LevelmillError.CANCELLED:
		push_error("levelmill can't take the stairs: " + error.message)


static func _remember(map: LevelmillMap, next: LevelmillLevel) -> LevelmillError:
	var left := map.level
	if left and left.ref:
		if not left.tracked_from:
			map.memory.forget(left)  # the game made it anew, so what was known of it is over
		map.memory.track(left)
	var error := map.memory.track(next)
	if left and left.ref and not error and left.hash_as_made != next.hash_as_made:
		map.memory.put_away(left)
	return error


static func _map_is_gone() -> LevelmillError:
	return LevelmillError.new(LevelmillError.CANCELLED, "The map was freed.")


static func _place(body: Node2D, map: LevelmillMap, cell: Vector2i) -> void:
	# In side view a body is taller than it is wide, and paths don't say where it can stand.
	var width := _BodyShapes.width_of(body, map.get_cell_transform())
	body.global_position = map.find_free_position(cell, width if map.level.is_top_down() else 1.0)
	body.reset_physics_interpolation()


## Keeps a body out of physics, or the next level would meet it at its old position.
func _hold(body: Node2D) -> void:
	if is_instance_valid(_held):
		_held.process_mode = _mode_of_held
	_held = body
	if body:
		_mode_of_held = body.process_mode
		_disable_held.call_deferred()  # a level is often left from within a physics callback


func _disable_held() -> void:
	if is_instance_valid(_held):
		_held.process_mode = PROCESS_MODE_DISABLED
