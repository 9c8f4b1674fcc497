extends RefCounted
## Finds a 3D room's floor, and lays cells over it.
##
## The grid ends where the floor does, so the floors of two rooms meet at a door, whether their
## walls stand on that edge or within it. Lengths in the constants are in cells.

const _CollisionProbe := preload("collision_probe.gd")

const SIDES: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]
## The body that must fit. It is slim, since a doorway need not lie on the grid.
const RADIUS := 0.3
const STEP := 0.3
const HEIGHT := 1.3
## How far from a cell's middle it may stand.
const SHIFTS: Array[float] = [0.0, -0.25, 0.25]
## A height with fewer samples than this share of the commonest is furniture.
const LEAST_SHARE := 0.2
const THICKEST_WALL := 4
const WIDEST_DOORWAY := 8

## In metres.
var cell_size: float
## The height of the floor. NAN if there is none.
var floor_y := NAN
## The x and z of the corner of cell (0, 0).
var origin := Vector2.ZERO
## By each of the room's cells, whether it can be walked on.
var cells: Dictionary[Vector2i, bool] = {}

var _probe: _CollisionProbe
var _used := Rect2i()
var _floor_area := 0.0


## [param door_heights] tell the floor from a gallery or a roof.
func _init(probe: _CollisionProbe, metres: float, door_heights: Array) -> void:
	_probe = probe
	cell_size = metres
	_find_floor(door_heights)
	if is_nan(floor_y):
		return
	_lay_grid()
	_scan_cells()
	_bridge_thresholds()
	_close_thin_walls()
	_fill_pits()


## From cells, with fractions, to the room's points.
func point_at(at: Vector2, above := 0.0) -> Vector3:
	var flat := origin + at * cell_size
	return Vector3(flat.x, floor_y + above * cell_size, flat.y)


func to_cells(point: Vector3) -> Vector2:
	return (Vector2(point.x, point.z) - origin) / cell_size


func is_open(cell: Vector2i) -> bool:
	return cells.get(cell, false)


func is_solid(cell: Vector2i) -> bool:
	return not cells.get(cell, true)


## What stops a body within a rectangle of cells, or null.
func find_obstacle(area: Rect2) -> Node3D:
	var size := Vector3(area.size.x, HEIGHT - STEP, area.size.y) * cell_size
	return _probe.find_in(AABB(point_at(area.position, STEP), size))


func _find_floor(door_heights: Array) -> void:
	var bounds := _probe.bounds
	var counts: Dictionary[int, int] = {}
	var sums: Dictionary[int, float] = {}
	for x in ceili(bounds.size.x / cell_size):
		for z in ceili(bounds.size.z / cell_size):
			for height in _find_surfaces(
				bounds.position + Vector3(x + 0.45, 0, z + 0.45) * cell_size
			):
				var near := counts.keys().filter(
					func(each: int) -> bool: return absf(sums[each] / counts[each] - height) < 0.1
				)
				var key: int = near[0] if near else counts.size()
				counts[key] = counts.get(key, 0) + 1
				sums[key] = sums.get(key, 0.0) + height
	var heights := []
	var areas := []
	for key in counts:
		if counts[key] >= LEAST_SHARE * counts.values().max():
			heights.append(sums[key] / counts[key])
			areas.append(counts[key] * cell_size * cell_size)
	var lowest_door: float = door_heights.min() if door_heights else -INF
	var below := heights.filter(func(each: float) -> bool: return each < lowest_door + 0.6)
	if heights:
		var height: float = below.max() if below else heights.min()
		floor_y = snappedf(height, 0.001)
		_floor_area = areas[heights.find(height)]


## The heights at which a body can stand over this point.
func _find_surfaces(point: Vector3) -> Array[float]:
	var heights: Array[float] = []
	var bottom := Vector3(point.x, _probe.bounds.position.y - 1, point.z)
	var hit := _probe.cast(Vector3(point.x, _probe.bounds.end.y + 1, point.z), bottom)
	var body := AABB(
		Vector3(-RADIUS, STEP, -RADIUS), Vector3(2 * RADIUS, HEIGHT - STEP, 2 * RADIUS)
	)
	while hit:
		var above := AABB(hit.position + body.position * cell_size, body.size * cell_size)
		if hit.normal.y > 0.7 and not _probe.find_in(above):
			heights.append(hit.position.y)
		hit = _probe.cast(hit.position + Vector3.DOWN * 0.05, bottom)
	return heights


## Floor and walls may be one shape, and then the grid fits the whole.
func _lay_grid() -> void:
	var whole := AABB()
	for box in _probe.boxes:
		if absf(box.end.y - floor_y) < STEP * cell_size:
			whole = whole.merge(box) if whole.has_surface() else box
	if whole.size.x * whole.size.z < _floor_area * 0.8:  # these were rugs
		whole = _probe.bounds
	var size := Vector2(whole.size.x, whole.size.z)
	var middle := Vector2(whole.get_center().x, whole.get_center().z)
	origin = (middle - (size / cell_size).round() * cell_size / 2).snappedf(0.01)
	var first := Vector2i(to_cells(_probe.bounds.position).floor())
	_used = Rect2i(first, Vector2i(to_cells(_probe.bounds.end).ceil()) - first)


## A wall that only reaches halfway into a cell beyond the floor leaves that to the next room.
func _scan_cells() -> void:
	var top := (_probe.bounds.end.y - floor_y) / cell_size + 1
	for cell in _cells_in(_used):
		var middle := Vector2(cell) + Vector2.ONE / 2
		var covered := 0
		var floored := 0
		for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)]:
			var at := middle + corner * 0.24
			covered += int(not _probe.cast(point_at(at, top), point_at(at, -STEP)).is_empty())
			floored += int(not _probe.cast(point_at(at, STEP), point_at(at, -STEP)).is_empty())
		if covered > 2:
			cells[cell] = floored > 2 and _has_space(cell)
	var own := cells.keys()
	_used = Rect2i(own[0], Vector2i.ONE) if own else Rect2i()
	for cell: Vector2i in own:
		_used = _used.merge(Rect2i(cell, Vector2i.ONE))


func _has_space(cell: Vector2i) -> bool:
	for x in SHIFTS:
		for y in SHIFTS:
			var at := Vector2(cell) + Vector2(0.5 + x, 0.5 + y)
			if not find_obstacle(Rect2(at, Vector2.ZERO).grow(RADIUS)):
				return true
	return false


## A doorway through a thick wall may have no floor. The map lays a threshold there.
func _bridge_thresholds() -> void:
	for cell: Vector2i in cells.keys().filter(is_open):
		for side in SIDES:
			var way: Array[Vector2i] = []
			var next := cell + side
			while way.size() < THICKEST_WALL and _is_bare_doorway(next, side):
				way.append(next)
				next += side
			for each in way if not _used.has_point(next) else []:
				cells[each] = true


func _is_bare_doorway(cell: Vector2i, side: Vector2i) -> bool:
	if is_open(cell) or not (_used.has_point(cell) and _can_cross(cell - side, side)):
		return false
	var middle := point_at(Vector2(cell) + Vector2.ONE / 2, HEIGHT / 2)
	var along := Vector3(side.y, 0, side.x) * WIDEST_DOORWAY * cell_size
	var has_jambs := _probe.cast(middle, middle + along) and _probe.cast(middle, middle - along)
	return has_jambs and _has_space(cell)


## A wall between two cells' middles takes one of them.
func _close_thin_walls() -> void:
	var closed: Array[Vector2i] = []
	for cell: Vector2i in cells.keys().filter(is_open):
		for side in SIDES:
			var is_outer := not cells.has(cell + side)
			var is_later := is_open(cell + side) and side.x + side.y > 0
			if (is_outer or is_later) and not _can_cross(cell, side):
				closed.append(cell)
	for cell in closed:
		cells[cell] = false


func _can_cross(cell: Vector2i, side: Vector2i) -> bool:
	var across := Vector2(side.y, side.x).abs()
	for shift in SHIFTS:
		var from := Vector2(cell) + Vector2.ONE / 2 + across * shift
		var lane := Rect2(from - across * RADIUS, Vector2(side) + across * 2 * RADIUS).abs()
		if not find_obstacle(lane):
			return true
	return false


func _fill_pits() -> void:
	var around := _used.grow(1)
	var outside: Array[Vector2i] = [around.position]
	var seen := {around.position: true}
	for cell in outside:
		for side in SIDES:
			if (
				around.has_point(cell + side)
				and not (cells.has(cell + side) or cell + side in seen)
			):
				seen[cell + side] = true
				outside.append(cell + side)
	for cell in _cells_in(_used):
		if not (cells.has(cell) or seen.has(cell)):
			cells[cell] = false


static func _cells_in(rect: Rect2i) -> Array[Vector2i]:
	var all: Array[Vector2i] = []
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			all.append(Vector2i(x, y))
	return all
