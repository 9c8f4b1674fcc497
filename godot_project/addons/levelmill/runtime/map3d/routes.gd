extends RefCounted
## Paths through a whole building, in the map's own coordinates: A* on each storey, and a
## breadth-first search over the stairways between them.

## Which doors a path may pass.
enum _Doors { ALL, UNLOCKED, KEYLESS, OPEN }

const _GoalFinder := preload("../play/goal_finder.gd")
const _Stairway := preload("stairway.gd")
const _StoreyView := preload("storey_view.gd")

var _storeys: Array[_StoreyView]
var _stairways: Array[_Stairway]
var _storey_at: Callable
## While a goal is sought, the ways across single storeys, of which most are asked for many times.
var _known: Variant = null


class _Goal:
	## Null if there is none.
	var move: LevelmillMove
	var next_step: Vector3


## Tries one storey's goals by ways that may begin on another.
class _StoreyGoals:
	extends _GoalFinder
	var storey: _StoreyView
	var find_way: Callable
	## To the goal that was last tried.
	var way := PackedVector3Array()

	func find_path_to(_from: Vector2, move: LevelmillMove) -> PackedVector2Array:
		if move.action == "exit" and not storey.has_the_exit():
			return []
		way = find_way.call(storey.to_map(Vector2(move.cell) + Vector2.ONE / 2))
		return Array(way).map(storey.to_cells)


## [param storey_at] gives the storey at a height.
func _init(storeys: Array[_StoreyView], stairways: Array[_Stairway], storey_at: Callable) -> void:
	_storeys = storeys
	_stairways = stairways
	_storey_at = storey_at


func find_path(from: Vector3, to: Vector3, width: float, doors: int) -> PackedVector3Array:
	var onto := _find_stairway_at(to)
	if onto and onto.is_flight and onto == _find_stairway_at(from):
		return [from, to]
	if onto:
		var side: _StoreyView = _storey_at.call(from.y if onto.is_flight else to.y)
		var end := int(side.position.y > onto.storeys[0].position.y)
		var before := find_path(from, _leave(onto, end)[-1], width, doors)
		return before + PackedVector3Array([to]) if before else before
	var goal: _StoreyView = _storey_at.call(to.y)
	var left := _stairways.duplicate()
	var queue := _list_starts(from)
	for path in queue:
		var storey: _StoreyView = _storey_at.call(path[-1].y)
		var last := (
			_walk(storey, path[-1], to, width, doors) if storey == goal else PackedVector3Array()
		)
		if last:
			return _joined(path, last)
		for stairway: _Stairway in left.duplicate():
			var end := stairway.storeys.find(storey)
			if end < 0:
				continue
			var landing := storey.to_map(stairway.get_edge(end, 0.5))
			var leg := _walk(storey, path[-1], landing, width, doors)
			if leg:
				left.erase(stairway)
				leg.append(
					storey.to_map(stairway.get_edge(end, 0.0 if stairway.is_flight else -0.5))
				)
				queue.append(_joined(path, leg) + _leave(stairway, 1 - end))
	return []


## The exit if the way is open, or else the first move on any storey that can be made.
func find_goal(from: Vector3) -> _Goal:
	var best := _Goal.new()
	_known = {}
	for storey in _storeys:
		var finder := _StoreyGoals.new(storey.level, storey.get_path_grid())
		finder.storey = storey
		finder.find_way = func(to: Vector3) -> PackedVector3Array:
			return find_path(from, to, 0.0, _Doors.UNLOCKED)
		var move := finder.find_goal(Vector2.ZERO)
		if move and (not best.move or _rank_of(move) < _rank_of(best.move)):
			best.move = move
			best.next_step = _find_next_step(finder.way, from, storey)
	_known = null
	return best


## A point that is as good as reached, such as the foot of a flight, would hold its follower there.
static func _find_next_step(way: PackedVector3Array, from: Vector3, on: _StoreyView) -> Vector3:
	for point in way.slice(1):
		if on.to_cells(point).distance_to(on.to_cells(from)) > 0.3:
			return point
	return way[-1]


static func _rank_of(move: LevelmillMove) -> int:
	return 0 if move.action == "exit" else 1 if move.role == "progress" else 2


## The one whose cells hold a point, between its foot and the head of a body at its top; or null.
func _find_stairway_at(point: Vector3) -> _Stairway:
	for stairway in _stairways:
		var lower := stairway.storeys[0]
		var share := inverse_lerp(lower.position.y, stairway.storeys[1].position.y, point.y)
		if share > -0.1 and share < 1.8 and Rect2(stairway.rect).has_point(lower.to_cells(point)):
			return stairway
	return null


## From the middle of a flight, a path may begin either way.
func _list_starts(from: Vector3) -> Array[PackedVector3Array]:
	var starts: Array[PackedVector3Array] = []
	var stairway := _find_stairway_at(from)
	for end in 2 if stairway else 0:
		if stairway.is_flight or stairway.storeys[end] == _storey_at.call(from.y):
			starts.append(PackedVector3Array([from, _leave(stairway, end)[-1]]))
	if not stairway:
		starts.append(PackedVector3Array([from]))
	return starts


## The points by which a path steps off a stairway at one end.
static func _leave(stairway: _Stairway, end: int) -> PackedVector3Array:
	var storey := stairway.storeys[end]
	var first := stairway.get_edge(end, 0.0 if stairway.is_flight else -0.5)
	var points := PackedVector3Array(
		[storey.to_map(first), storey.to_map(stairway.get_edge(end, 0.5))]
	)
	return points


static func _joined(path: PackedVector3Array, more: PackedVector3Array) -> PackedVector3Array:
	return path.slice(0, -1) + more


func _walk(
	storey: _StoreyView, from: Vector3, to: Vector3, width: float, doors: int
) -> PackedVector3Array:
	if _known != null and _known.has([from, to]):
		return _known[[from, to]].duplicate()
	var stops := func(door: LevelmillDoor) -> bool:
		if doors in [_Doors.ALL, _Doors.UNLOCKED]:
			return doors == _Doors.UNLOCKED and storey.level.journey.is_locked(door)
		return storey.door_access.stops(door, doors == _Doors.KEYLESS)
	var grid := storey.get_path_grid(width)
	for cell in storey.stair_cells:  # not even their corners can be cut
		grid.astar.fill_solid_region(grid._anchors_on(Rect2i(cell, Vector2i.ONE)))
	var finder := _GoalFinder.new(storey.level, grid)
	var points := finder.find_path_between(stops, storey.to_cells(from), storey.to_cells(to))
	var way := PackedVector3Array(Array(points).map(storey.to_map))
	if _known != null:
		_known[[from, to]] = way.duplicate()
	return way
