extends RefCounted
## Works out where the player should go next, whatever they have done so far. Points are in cells.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _PathGrid := preload("../map/path_grid.gd")
const _SideView := preload("../side_view/side_view.gd")

## With more doors than this, a first search asks only about those within so many cells of its ends.
const MANY_DOORS := 500
const DETOUR := 32

var _level: LevelmillLevel
var _grid: _PathGrid
var _side_view: _SideView


func _init(level: LevelmillLevel, grid: _PathGrid, side_view: _SideView = null) -> void:
	_side_view = side_view
	_level = level
	_grid = grid


## The exit if the way is open; or else the first move of the walkthrough that is still to do and
## can be done, with those that lead to the exit before those that lead to treasure.
func find_goal(from: Vector2) -> LevelmillMove:
	var moves := _level.walkthrough.filter(_is_to_do)
	var needed := moves.filter(func(move: LevelmillMove) -> bool: return move.role == "progress")
	if _level.has_cell(_level.exit):
		needed.push_front(LevelmillMove.new({"cell": [_level.exit.x, _level.exit.y]}))
	for move: LevelmillMove in needed + moves + _find_waits():
		if find_path_to(from, move):
			return move
	return null


## The path to a move, through no door that is still locked.
func find_path_to(from: Vector2, move: LevelmillMove) -> PackedVector2Array:
	if not _level.is_passable(move.cell):
		return []
	if _side_view:
		var to := Vector2(move.cell) + Vector2.ONE / 2
		return _side_view.find_points(
			from, to, 0, _level.journey.is_locked, _level.journey.get_held()
		)
	return find_path_around(_level.journey.is_locked, from, _grid.find_coverable_cell(move.cell))


## The path to a cell, through no door for which [param stops] is true.
func find_path_around(stops: Callable, from: Vector2, to: Vector2i) -> PackedVector2Array:
	if _level.doors.size() > MANY_DOORS:
		var near := Rect2(from, Vector2.ZERO).expand(to).grow(DETOUR)
		var path := _grid.find_path(from, to, _find_shut(stops, near.grow(_grid.width + 1)))
		if Array(path).all(near.has_point):
			return path
	return _grid.find_path(from, to, _find_shut(stops, Rect2i(Vector2i.ZERO, _level.size)))


## Likewise to any point. One on a blocking object is reached from the side that it is used from.
func find_path_between(stops: Callable, from: Vector2, to: Vector2) -> PackedVector2Array:
	var cell := Vector2i(to.floor())
	var front := _get_front_of_object_at(cell)
	if front:
		cell = _grid.find_coverable_cell(front[front.size() >> 1])
	elif not _level.is_walkable(cell):
		cell = _PathGrid.cell_under(_level, to)
	elif not _level.is_passable(cell):
		cell = _grid.find_coverable_cell(_level.find_free_cell(cell))
	return find_path_around(stops, from, cell)


func _find_shut(stops: Callable, within: Rect2i) -> Array[Vector2i]:
	var shut: Array[Vector2i] = []
	for door in _level.doors:
		if within.intersects(door.rect) and stops.call(door):
			shut.append_array(door.cells)
	return shut


## The free cells on the side that it is used from. Empty unless a one-sided object blocks the cell.
func _get_front_of_object_at(cell: Vector2i) -> Array[Vector2i]:
	for object: LevelmillObject in [] if _level.is_passable(cell) else _level.get_objects_at(cell):
		if object.used_from:
			return _CellGeometry.cells_in(object.get_front()).filter(_level.is_passable)
	return []


func _is_to_do(move: LevelmillMove) -> bool:
	if move.action == "take":
		return not _level.journey.is_taken(_level.objects[move.object])
	if move.action == "open":
		var door := _level.doors[move.door]
		var can_open := _level.journey.is_locked(door) and _level.journey.can_open(door)
		return can_open and not (door.data.get("short_cut", false) and _is_gate_open(door.lock))
	return false


## A short cut leads back to its lock's gate, so it is of no use to whoever has opened that.
func _is_gate_open(lock: int) -> bool:
	return _level.doors.any(
		func(door: LevelmillDoor) -> bool:
			return door.lock == lock and not _level.journey.is_locked(door)
	)


## In co-op, the doors whose keys another player holds: that is where to wait for them.
func _find_waits() -> Array[LevelmillMove]:
	var journey := _level.journey
	return _level.walkthrough.filter(
		func(move: LevelmillMove) -> bool:
			var door := _level.doors[move.door] if move.action == "open" else null
			return door != null and not journey.can_open(door) and journey.can_party_open(door)
	)
