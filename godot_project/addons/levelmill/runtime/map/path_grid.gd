extends RefCounted
## A* for a body some cells wide, which moves as the proof's square does.
##
## An anchor is the top left cell of that square. Points are in cells, where (0.5, 0.5) is the first
## one's middle.

const _CellGeometry := preload("cell_geometry.gd")

const TRAP_WEIGHT := 1000.0
## How many cells away a body looks for room to stand.
const REACH := 16
## How far a body's origin can be within a wall's cell, whose collision is drawn in.
const MARGIN := 0.25

## Its ids are anchors.
var astar := AStarGrid2D.new()
var width: int

var _level: LevelmillLevel


## May run on a thread, since it reads only [param passable]. Call [method begin] afterwards.
func _init(passable: PackedByteArray, size: Vector2i, grid: Transform2D, cells_wide: int) -> void:
	width = cells_wide
	astar.region = Rect2i(Vector2i.ZERO, size)
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	astar.cell_size = grid.x.abs() + grid.y.abs()
	if grid.x.y > 0:
		astar.cell_shape = AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN
	elif grid.x.y < 0:
		astar.cell_shape = AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT
	else:
		astar.offset = astar.cell_size / 2  # isometric points are centered already
	astar.update()
	for rect in (
		_CellGeometry.solid_rects(passable, size.x, astar.region) + _CellGeometry.rim_of(size)
	):
		astar.fill_solid_region(_anchors_on(rect))


## The whole cells that a body of this width needs.
static func cells_for(body_width: float) -> int:
	return maxi(ceili(body_width - 0.001), 1)


## The cell of a body at this point. Pressed against a wall, it still counts as beside it.
static func cell_under(level: LevelmillLevel, point: Vector2) -> Vector2i:
	var found := Vector2i(point.floor())
	if not level.is_passable(found):
		for side: Vector2 in [Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT, Vector2.UP]:
			if level.is_passable(Vector2i((point + side * MARGIN).floor())):
				return Vector2i((point + side * MARGIN).floor())
	return found


func begin(level: LevelmillLevel) -> void:
	_level = level
	for object in level.objects:
		for cell: Array in object.data.get("hurts", []):
			var hurt := Rect2i(LevelmillRecord.point_from(cell), Vector2i.ONE)
			astar.fill_weight_scale_region(_anchors_on(hurt), TRAP_WEIGHT)
		if object.kind.begins_with("stairs") and object.data.has("to"):  # they take a body away
			astar.fill_weight_scale_region(_anchors_on(object.rect), TRAP_WEIGHT)


func note_change(cell: Vector2i) -> void:
	for anchor in _CellGeometry.cells_in(_anchors_on(Rect2i(cell, Vector2i.ONE))):
		astar.set_point_solid(anchor, not _fits(anchor))


## The cells under a body at a point of a path.
func get_cells_at(point: Vector2) -> Array[Vector2i]:
	var anchor := Vector2i((point - Vector2.ONE * (width - 1) / 2).floor())
	return _CellGeometry.cells_in(Rect2i(anchor, Vector2i.ONE * width))


## Where the body stands when it covers this cell, or else the nearest cell that it can cover.
func find_standing_point(cell: Vector2i) -> Vector2:
	var anchors := _anchors_covering(find_coverable_cell(cell), Vector2(cell) + Vector2.ONE / 2)
	return _middle_of(anchors[0]) if anchors else Vector2(cell) + Vector2.ONE / 2


## By a flood fill over the passable cells. With none in reach, it gives [param near].
func find_coverable_cell(near: Vector2i) -> Vector2i:
	var queue: Array[Vector2i] = [near]
	var seen: Dictionary[Vector2i, bool] = {near: true}
	for cell in queue:
		if _anchors_covering(cell, cell):
			return cell
		for side in LevelmillLevel.SIDES:
			var next := cell + side
			if not seen.has(next) and _level.is_passable(next) and next.distance_to(near) <= REACH:
				seen[next] = true
				queue.append(next)
	return near


## The points of a shortest path on which the body comes to cover a cell, without touching the cells
## in [param shut]. Empty if there is none.
func find_path(from: Vector2, to: Vector2i, shut: Array[Vector2i]) -> PackedVector2Array:
	var here := cell_under(_level, from)
	var starts := _anchors_covering(here, from).slice(0, 1)
	var closed: Array[Vector2i] = []
	for cell in shut:
		# A body that stands in a doorway may leave it.
		if not (starts and Rect2i(starts[0], Vector2i.ONE * width).has_point(cell)):
			closed.append_array(_CellGeometry.cells_in(_anchors_on(Rect2i(cell, Vector2i.ONE))))
	closed.assign(
		closed.filter(func(anchor: Vector2i) -> bool: return not astar.is_point_solid(anchor))
	)
	for anchor in closed:
		astar.set_point_solid(anchor, true)
	var path := _search(_anchors_covering(here, from), to)
	for anchor in closed:
		astar.set_point_solid(anchor, false)
	return path


## The squares on one cell may lie in different regions, so each pair gets its turn.
func _search(starts: Array[Vector2i], to: Vector2i) -> PackedVector2Array:
	for start in _one_of_each_group(starts):
		var goals := _anchors_covering(to, Vector2(to) + Vector2.ONE / 2)
		for goal in _one_of_each_group(goals):
			var path := astar.get_id_path(start, goal)
			if path:
				return path.map(_middle_of)
	return []


## The first open anchor of each group of neighbours. A failed search floods the level, and would
## fail for the rest of its group too.
func _one_of_each_group(anchors: Array[Vector2i]) -> Array[Vector2i]:
	var left := anchors.filter(
		func(anchor: Vector2i) -> bool: return not astar.is_point_solid(anchor)
	)
	var firsts: Array[Vector2i] = []
	while left:
		var group: Array[Vector2i] = [left.pop_front()]
		firsts.append(group[0])
		for anchor in group:
			for side in LevelmillLevel.SIDES:
				if anchor + side in left:
					left.erase(anchor + side)
					group.append(anchor + side)
	return firsts


## Those where the square fits, the nearest to a point first.
func _anchors_covering(cell: Vector2i, near: Vector2) -> Array[Vector2i]:
	var anchors := _CellGeometry.cells_in(_anchors_on(Rect2i(cell, Vector2i.ONE)))
	anchors.assign(anchors.filter(_fits))
	# Of equals, the top left one has its middle within the cell.
	var target := near - Vector2(0.002, 0.001)
	anchors.sort_custom(
		func(first: Vector2i, second: Vector2i) -> bool:
			return _middle_of(first).distance_to(target) < _middle_of(second).distance_to(target)
	)
	return anchors


func _fits(anchor: Vector2i) -> bool:
	return _CellGeometry.cells_in(Rect2i(anchor, Vector2i.ONE * width)).all(_level.is_passable)


func _middle_of(anchor: Vector2i) -> Vector2:
	return Vector2(anchor) + Vector2.ONE * width / 2


func _anchors_on(cells: Rect2i) -> Rect2i:
	return cells.grow_individual(width - 1, width - 1, 0, 0).intersection(astar.region)
