@abstract
extends Node
## Runs a map's loading and freeing, a little each frame, and emits the map's signals. The 2D and
## the 3D map each extend it, with a view of their own.
##
## It is a node of its own so that a script on the map may have its own `_process`, and so that
## loading goes on behind a pause screen.

const _PathGrid := preload("path_grid.gd")
const _Players := preload("../play/players.gd")
const _TreeGeometry := preload("tree_geometry.gd")

const TOO_WIDE := (
	"%s is %s cells across, but the level was proved for player_width = %d, so it may get stuck. "
	+ "Make its collision shape smaller, or set player_width = %d on the step route, locks or place."
)

## A LevelmillMap or a LevelmillMap3D.
var map: Node
var level: LevelmillLevel
var is_ready := false

var _view: Node
var _request: _Request
var _replaced: Array[_Request] = []
var _retired: Array[Node] = []
var _progress := -1.0
var _warned: Dictionary[String, bool] = {}


## One call of show_level or clear_level, which its caller may await.
class _Request:
	signal settled(error: LevelmillError)
	var error: LevelmillError
	var shows := false


func _init() -> void:
	name = "Loader"
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	var deadline := Time.get_ticks_usec() + int(map.frame_budget * 1000)
	while _replaced:
		var replaced: _Request = _replaced.pop_front()
		_settle(replaced, LevelmillError.new(LevelmillError.CANCELLED, "It was replaced."))
	if _view:
		var near: Vector2i = (
			map.world_to_cell(map.focus.global_position) if _has_focus() else level.start
		)
		_view.advance(near, deadline)
	var had_time := not _view or Time.get_ticks_usec() < deadline
	while _retired and had_time and _retired[0].dismantle(deadline):
		_retired.pop_front().free()
	if _request:
		_report()


func show_level(new_level: LevelmillLevel) -> _Request:
	clear_level()
	return _show(new_level)


func show_level_now(new_level: LevelmillLevel) -> LevelmillError:
	clear_level()
	# The old nodes leave before the new ones come, as a game that registers them by cell needs.
	while _retired:
		_retired.pop_back().discard()
	var request := _show(new_level)
	var built := _view
	if built:
		built.build_now()
	if request != _request:  # a listener has asked for another level
		return LevelmillError.new(LevelmillError.CANCELLED, "It was replaced.")
	if request.error or built.error:
		_report()
	return request.error


func clear_level() -> _Request:
	if _request:
		_replaced.append(_request)
	_request = _Request.new()
	_retire()
	return _request


## Sets [member _view] to a new one that has begun to load [member level].
@abstract func _begin_view() -> void

@abstract func _is_view_ready() -> bool


func _has_focus() -> bool:
	return is_instance_valid(map.focus) and map.focus.is_inside_tree()


func _show(new_level: LevelmillLevel) -> _Request:
	var request := _request
	request.shows = true
	if not new_level or (new_level.size == Vector2i.ZERO and not new_level.error):
		request.error = LevelmillError.new("parameter", "show_level was given no level.")
	elif new_level.error:
		request.error = new_level.error
	else:
		_begin(new_level)
	return request


func _begin(new_level: LevelmillLevel) -> void:
	level = new_level
	_begin_view()
	_view.sensor.tracker.crossed.connect(_on_crossed)
	_view.sensor.tracker.met.connect(_on_met)
	_view.navigation.updated.connect(_on_paths_updated)
	if not _TreeGeometry.is_busy(map):
		_add_view()
	elif not map.ready.is_connected(_add_view):
		map.ready.connect(_add_view, CONNECT_ONE_SHOT)
	_check_width("The map's body_width", map.body_width)
	map._prepare_view()


func _add_view() -> void:
	if _view and not _view.get_parent():
		map.add_child(_view, true)
		map.move_child(_view, 0)  # under the game's own children


func _on_met(body: Node) -> void:
	if _view and _Players.is_player(body):
		_check_size(body, "The body '%s'" % body.name)


func _check_size(body: Node, who: String) -> void:
	_check_width(who, map._width_of(body))


## Side-_view rooms are proved by their doors alone.
func _check_width(who: String, width: float) -> void:
	var needed := _PathGrid.cells_for(width)
	if needed > level.player_width and level.is_top_down():
		_warn_once(TOO_WIDE % [who, snappedf(width, 0.01), level.player_width, needed], who)


func _warn_once(message: String, topic := message) -> void:
	if not _warned.has(topic):
		_warned[topic] = true
		push_warning("levelmill: " + message)


func _retire() -> void:
	if _view:
		_view.retire()
		_retired.append(_view)
	_view = null
	level = null
	is_ready = false
	_progress = -1.0


func _report() -> void:
	var request := _request
	if _view and _view.error:
		request.error = _view.error
		_retire()
	if request.error:
		_request = null
		if not (map.level_failed.has_connections() or map.show_finished.has_connections()):
			push_error("levelmill can't show the level: " + request.error.message)
		map.level_failed.emit(request.error)
		_settle(request, request.error)
	elif _retired.is_empty() and (not _view or _is_view_ready()):
		_request = null
		is_ready = _view != null
		if is_ready:
			_view.sensor.tracker.is_watching = true
			map.progress.emit(1.0)
		if is_ready:  # unless a listener has just asked for another level
			map.level_ready.emit()
		_settle(request, null)
	elif _view and _view.get_progress() > _progress:
		_progress = _view.get_progress()
		map.progress.emit(_progress)


## A listener can't tell whose signal it gets, so a call that a like one has replaced emits none.
func _settle(request: _Request, error: LevelmillError) -> void:
	var is_last := not (_replaced + [_request]).any(
		func(later: _Request) -> bool: return later and later.shows == request.shows
	)
	if is_last and request.shows:
		map.show_finished.emit.call_deferred(error)
	elif is_last:
		map.clear_finished.emit.call_deferred()
	request.settled.emit(error)


func _on_paths_updated() -> void:
	if is_ready:
		map.paths_updated.emit()


func _on_crossed(body: Node, region: LevelmillRecord, entered: bool) -> void:
	if region is LevelmillRoom:
		(map.body_entered_room if entered else map.body_exited_room).emit(body, region)
	else:
		(map.body_entered_area if entered else map.body_exited_area).emit(body, region)
