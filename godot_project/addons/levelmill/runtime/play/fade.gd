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

const _RealTime := preload("real_time.gd")
const _Waiters := preload("waiters.gd")

## Stairs find a game's fade by it. For the add-on's own use.
const GROUP := &"levelmill_fade"

## How long covering takes, and revealing, in real time.
@export_range(0.0, 2.0, 0.01, "suffix:s") var seconds := 0.18

## From the call of [method travel] until the level is ready or has failed.
var is_travelling := false

var _is_wanted := true
var _held: Node
var _mode_of_held: ProcessMode
var _trip: _Trip
var _replaced: Array[_Trip] = []


## One call of travel. It goes on by signals, so that only its caller is left waiting at a quit.
class _Trip:
	signal ended(error: LevelmillError)
	enum _Step { COVERING, MAKING, SHOWING, OVER }
	var step := _Step.COVERING
	var map: Node
	var destination: Variant
	## The bodies to bring. The first is held meanwhile.
	var party: Array
	var cell: Variant
	var is_remembered := false
	var logs_errors := false
	var error: LevelmillError

	func end(cause: LevelmillError) -> void:
		step = _Step.OVER
		error = cause
		ended.emit(cause)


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
	while _replaced:
		var later := LevelmillError.new(LevelmillError.CANCELLED, "A later journey replaced it.")
		_replaced.pop_front().end(later)
	_advance()


func _exit_tree() -> void:
	for trip: _Trip in _replaced + ([_trip] if _trip else []):
		_Waiters.keep(trip.ended, get_tree())
	if _is_covering():
		_Waiters.keep(get_tree().process_frame, get_tree())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_hold(null)


## Can be awaited, until the screen is covered.
func cover() -> void:
	_is_wanted = true
	while _is_covering():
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
## [param map] is a [LevelmillMap] or a [LevelmillMap3D].
func travel(
	map: Node, destination: Variant, body: Node = null, cell: Variant = null
) -> LevelmillError:
	var trip := _begin(map, destination, [body], cell)
	return trip.error if trip.step == _Trip._Step.OVER else await trip.ended


## Travels with the first of [param party], and brings the others. For the add-on's own use.
func take_stairs(map: Node, to: LevelmillLevelRef, party: Array, cell: Variant) -> void:
	_begin(map, to, party, cell, true)


func _is_covering() -> bool:
	return _is_wanted and modulate.a < 1.0 and is_inside_tree()


func _begin(
	map: Node, destination: Variant, party: Array, cell: Variant, logs_errors := false
) -> _Trip:
	var trip := _Trip.new()
	trip.map = map
	trip.destination = destination
	trip.party = party
	trip.cell = cell
	trip.logs_errors = logs_errors
	if _trip:
		_replaced.append(_trip)
	_trip = trip
	is_travelling = true
	_hold(party[0])
	cover()
	_advance()
	return trip


func _advance() -> void:
	var trip := _trip
	if not trip or (trip.step == _Trip._Step.COVERING and _is_covering()):
		return
	if trip.step == _Trip._Step.COVERING:
		trip.step = _Trip._Step.MAKING
		trip.is_remembered = trip.destination is LevelmillLevelRef
		if trip.is_remembered:
			var service: Node = Engine.get_main_loop().root.get_node("Levelmill")
			trip.destination = service.request_from(trip.destination)
		if (
			trip.destination is LevelmillRequest
			and not trip.destination.finished.is_connected(_advance)
		):
			trip.destination.finished.connect(_advance)
	if not is_instance_valid(trip.map):
		_finish(LevelmillError.new(LevelmillError.CANCELLED, "The map was freed."))
	elif trip.step == _Trip._Step.MAKING and trip.destination is not LevelmillRequest:
		_show(trip.destination)
	elif trip.step == _Trip._Step.MAKING and trip.destination.is_done:
		_show(trip.destination.result)


func _show(level: LevelmillLevel) -> void:
	_trip.step = _Trip._Step.SHOWING
	var error := level.error if level else null
	if _trip.is_remembered and not error:
		error = _remember(_trip.map, level)
	if error:
		_finish(error)
	else:
		var on_shown := _on_shown.bind(_trip.get_instance_id())
		_trip.map.begin_showing(level).connect(on_shown, CONNECT_ONE_SHOT)


func _on_shown(error: LevelmillError, trip_id: int) -> void:
	if _trip and _trip.get_instance_id() == trip_id:
		_finish(error)


func _finish(error: LevelmillError) -> void:
	var trip := _trip
	_trip = null
	for body: Variant in [] if error else trip.party:
		if is_instance_valid(body) and trip.map.level:
			trip.map._place(body, trip.map.level.start if trip.cell == null else trip.cell)
			body.reset_physics_interpolation()
	_hold(null)
	is_travelling = false
	reveal()
	if not error:
		arrived.emit()
	elif trip.logs_errors and error.code != LevelmillError.CANCELLED:
		push_error("levelmill can't take the stairs: " + error.message)
	travel_finished.emit.call_deferred(error)
	trip.end(error)


static func _remember(map: Node, next: LevelmillLevel) -> LevelmillError:
	var left: LevelmillLevel = map.level
	if left and left.ref:
		if not left.tracked_from:
			map.memory.forget(left)  # the game made it anew, so what was known of it is over
		map.memory.track(left)
	var error: LevelmillError = map.memory.track(next)
	if left and left.ref and not error and left.hash_as_made != next.hash_as_made:
		map.memory.put_away(left)
	return error


## Keeps a body out of physics, or the next level would meet it at its old position.
func _hold(body: Node) -> void:
	if is_instance_valid(_held):
		_held.process_mode = _mode_of_held
	_held = body
	if body:
		_mode_of_held = body.process_mode
		_disable_held.call_deferred()  # a level is often left from within a physics callback


func _disable_held() -> void:
	if is_instance_valid(_held):
		_held.process_mode = PROCESS_MODE_DISABLED
