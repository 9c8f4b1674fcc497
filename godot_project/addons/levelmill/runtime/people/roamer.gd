class_name LevelmillRoamer
extends Node
## Walks its parent, a Node2D under a [LevelmillMap], about the passable cells of an area.
##
## It thinks in cells and in the map's own coordinates, so the map may be moved, turned or scaled.

## It has set off, turned or stopped. [param motion] is in the map's own coordinates.
signal motion_changed(motion: Vector2)

const _CellGeometry := preload("../map/cell_geometry.gd")

const LONGEST_STROLL := 6
const CHANCE_TO_REST := 0.45
# How far from the middles of cells it may keep, as a share of a cell, so that people seldom hide
# each other.
const MAX_DRIFT := 0.2

## Turn it off to move the parent yourself. Once it is on again, it walks back to its area.
@export var enabled := true:
	set(value):
		if value != enabled:
			enabled = value
			_halt(0.0)
## With none, the nearest one above.
@export var map: LevelmillMap
## In cells. With none, it stands still.
@export var area: Array[Rect2i] = []
## The same seed takes the same walk.
@export var walk_seed := 0
## In cells a second. Each walker differs a little from it.
@export_range(0.1, 10.0, 0.1, "or_greater", "suffix:cells/s") var speed := 1.5
## It keeps to passages this wide. With 0, it is the map's [member LevelmillMap.body_width].
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:cells") var body_width := 0.0
## In seconds.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var longest_rest := 4.0
## Whether it opens doors that are shut but neither locked nor barred. It never passes a shut one.
@export var opens_doors := true

var _body: Node2D
## The level that the route was planned in.
var _level: LevelmillLevel
var _random := RandomNumberGenerator.new()
var _drift: Vector2
var _pace: float
var _rest := 0.0
## The side of the square of cells that it needs. Its own cell is that square's top left one.
var _width := 1
## The cells still to walk, the last first.
var _route: Array[Vector2i] = []
var _is_stepping := false
var _from_cell: Vector2i
var _to_cell: Vector2i
## Its index in the level's grids. In a world it is -1 on the way back from another chunk.
var _to_index := -1
var _from: Vector2
var _to: Vector2
var _done := 0.0
var _heading := Vector2i.ZERO


func _ready() -> void:
	_body = get_parent()
	map = map if map else LevelmillMap.find_above(self)
	_random.seed = hash(walk_seed)
	_drift = (Vector2(_random.randf(), _random.randf()) * 2 - Vector2.ONE) * MAX_DRIFT
	_pace = _random.randf_range(0.8, 1.2)
	_rest = _random.randf() * longest_rest / 2


func _physics_process(delta: float) -> void:
	if not (enabled and is_instance_valid(map)):
		return
	if _is_stepping:
		_step(delta)
	else:
		_rest -= delta
		if _rest <= 0.0 and area:
			_plan()


## Whether the cell lies in [member area].
func has_cell(cell: Vector2i) -> bool:
	for rect in area:
		if rect.has_point(cell):
			return true
	return false


func _step(delta: float) -> void:
	# Read from the grid itself, since this runs for every walker in every frame.
	var is_blocked := _to_index >= 0 and _level.passable[_to_index] == 0
	if is_blocked or (_width > 1 and _to_index >= 0 and not _is_passable(_to_cell)):
		_turn_back()
		return
	_done += delta * speed * _pace
	_body.global_position = map.to_global(_from.lerp(_to, minf(_done, 1.0)))
	if _done < 1.0:
		return
	if _route and _level == map.level:
		_begin_step(_to_cell, _to)
	elif _random.randf() < CHANCE_TO_REST:
		_halt(_random.randf_range(0.2, 1.0) * longest_rest)
	else:
		_plan()


## The cell ahead has closed.
func _turn_back() -> void:
	var here := map.to_local(_body.global_position)
	if _cell_at(here) == _to_cell and _is_passable(_from_cell):
		_route = [_from_cell]
		_begin_step(_to_cell, here)
	else:
		_halt(0.0)


func _plan() -> void:
	_level = map.level
	var grid := map.get_path_grid(body_width)
	if not grid:
		_halt(0.1)
		return
	_width = grid.width
	var here := map.to_local(_body.global_position)
	var has_room := _width == 1 or _is_passable(_cell_at(here)) or not _is_in_level(_cell_at(here))
	_route = _stroll_from(_cell_at(here)) if has_room else _path_to_room()
	var cell := _cell_at(here)
	if _route.is_empty() and not _is_at_home(cell):
		_route = _path_home()
	if _route:
		_begin_step(cell, here)
	else:
		_halt(1.0)


## A straight line, and back the way that it came only if there is no other.
func _stroll_from(cell: Vector2i) -> Array[Vector2i]:
	var line: Array[Vector2i] = []
	var sides := LevelmillLevel.SIDES.filter(
		func(side: Vector2i) -> bool: return _is_open(cell + side)
	)
	if sides.size() > 1:
		sides.erase(-_heading)
	if sides:
		var side: Vector2i = sides[_random.randi() % sides.size()]
		for steps in range(1, _random.randi_range(1, LONGEST_STROLL) + 1):
			if not _is_open(cell + side * steps):
				break
			line.push_front(cell + side * steps)
	return line


## It stands where its square does not fit, as an actor placed beside a wall may.
func _path_to_room() -> Array[Vector2i]:
	var path: Array[Vector2i] = []
	for point in map.find_path_out(_body.global_position, opens_doors, body_width).slice(1):
		path.push_front(map.world_to_cell(point))
	if path:
		_width = 1
	else:
		var free := map.find_free_position(map.world_to_cell(_body.global_position), body_width)
		path.assign([_cell_at(map.to_local(free))].filter(_is_passable))
	return path


func _path_home() -> Array[Vector2i]:
	var path: Array[Vector2i] = []
	var rect := area[_random.randi() % area.size()].abs()
	var within := Vector2(_random.randf(), _random.randf()) * Vector2(rect.size)
	var goal := rect.position + Vector2i(within)
	if _level.is_passable(goal):
		var to := map.cell_to_world(goal)
		for point in map.find_open_path(_body.global_position, to, opens_doors, body_width).slice(
			1
		):
			path.push_front(_cell_at(map.to_local(point)))
			if _is_at_home(path[0]):
				break
	return path


func _begin_step(cell: Vector2i, here: Vector2) -> void:
	var door := map.door_access.get_shut_among(_cells_under(_route[-1]))
	if door and not map.door_access.pass_through(door, opens_doors):
		_halt(1.0)
		return
	_from_cell = cell
	_to_cell = _route.pop_back()
	_to_index = _to_cell.y * _level.size.x + _to_cell.x if _is_in_level(_to_cell) else -1
	_from = here
	# A body that fills its cells has no room to drift.
	var room := (_width - body_width) / 2 if body_width > 0 else MAX_DRIFT * int(_width == 1)
	room = 0.0 if map.side_view else room
	var middle := Vector2(_to_cell) + Vector2.ONE * _width / 2 + _drift.clampf(-room, room)
	_to = map.to_local(map.get_cell_transform() * middle)
	_done = 0.0
	var is_turning := not _is_stepping or _heading != _to_cell - cell
	_is_stepping = true
	_heading = _to_cell - cell
	if is_turning:
		motion_changed.emit(map.cell_to_local(_to_cell) - map.cell_to_local(cell))


func _halt(seconds: float) -> void:
	_rest = seconds
	if _is_stepping:
		_is_stepping = false
		motion_changed.emit(Vector2.ZERO)


func _cell_at(local: Vector2) -> Vector2i:
	var point := map.get_cell_transform().affine_inverse() * map.to_global(local)
	return Vector2i((point - Vector2.ONE * (_width - 1) / 2).floor())


func _cells_under(cell: Vector2i) -> Array[Vector2i]:
	return _CellGeometry.cells_in(Rect2i(cell, Vector2i.ONE * _width))


func _is_in_level(cell: Vector2i) -> bool:
	return Rect2i(Vector2i.ZERO, _level.size).encloses(Rect2i(cell, Vector2i.ONE * _width))


func _is_at_home(cell: Vector2i) -> bool:
	return has_cell(cell + Vector2i.ONE * (_width / 2))


func _is_open(cell: Vector2i) -> bool:
	var has_footing := not map.side_view or map.side_view.terrain.is_footing(cell)
	return has_footing and _is_at_home(cell) and _is_passable(cell)


func _is_passable(cell: Vector2i) -> bool:
	return _level != null and _cells_under(cell).all(_level.is_passable)
