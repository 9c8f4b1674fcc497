extends RefCounted
## Builds thin walls along the middles of wall cells.
##
## Every junction, end, doorway and window is a joint, which has a core that it must keep and arms
## that it would like. Two joints share the stretch between them: if their arms don't fit they are
## shortened, and otherwise straight pieces fill the rest.

const _Cells := preload("cells.gd")
const _CellGeometry := preload("../../map/cell_geometry.gd")
const _Model := preload("../skin/model.gd")
const _Plan := preload("plan.gd")
const _Steps := preload("../../steps.gd")
const _WallKit := preload("../skin/wall_kit.gd")
const _WallPlanner := preload("wall_planner.gd")

const ALONG_X := 10
const ALONG_Z := 5
## A gap below this share of the shortest straight piece is closed by longer arms.
const SLIVER := 0.2
## The least thickness of a wall's collision, in metres.
const MIN_THICKNESS := 0.1

var _cells: _Cells
var _plan: _Plan
var _walls: _WallPlanner
var _storey_height: float
var _joint_at: Dictionary[Vector2i, _Joint] = {}
var _joints: Array[_Joint] = []


## Its lengths are measured from its middle, for each of LevelmillLevel.SIDES.
class _Joint:
	var kit: _WallKit
	var rect: Rect2i
	var middle: Vector3
	var links: int
	var part := ""
	## Null if straight pieces stand in for it.
	var piece: _Model
	var quarters := 0
	## How far the piece's own core reaches, and its arms.
	var own_core := Vector4.ZERO
	var own_arms := Vector4.ZERO
	var core := Vector4.ZERO
	var wanted := Vector4.ZERO
	var reach := Vector4.ZERO
	## Where the wall's collision begins.
	var solid := Vector4.ZERO

	func is_opening() -> bool:
		return part in ["doorway", "window"]


func _init(cells: _Cells, into: _Plan, walls: _WallPlanner, storey_height: float) -> void:
	_cells = cells
	_plan = into
	_walls = walls
	_storey_height = storey_height


func plan(steps: _Steps) -> void:
	steps.add_each(_cells.doorways.values(), _add_doorway)
	steps.add_each(range(_cells.size.y), _find_joints, 2)
	steps.add(func() -> void: steps.add_each(_joints, _join))
	steps.add(func() -> void: steps.add_each(_joints, _add_piece))


func _add_doorway(doorway: _Cells._Doorway) -> void:
	if doorway.kit and doorway.kit.style == _WallKit._Style.LINES:
		_add_joint(doorway.row, doorway.kit, ALONG_X if doorway.along.x else ALONG_Z, "doorway")


func _find_joints(y: int) -> void:
	for x in _cells.size.x:
		var cell := Vector2i(x, y)
		var kit := _cells.walls[y * _cells.size.x + x]
		if not kit or kit.style != _WallKit._Style.LINES:
			continue
		_close_diagonals(cell, kit)
		var links := _cells.links_of(cell)
		var rect := Rect2i(cell, Vector2i.ONE)
		var way := Vector2i.RIGHT if links == ALONG_X else Vector2i.DOWN
		if links == 0:
			_add_lone(cell, kit)
		elif links != ALONG_X and links != ALONG_Z:
			_add_joint(rect, kit, links, _WallKit.part_for(links))
		elif _cells.has_window(cell) and _cells.windows[cell].abs() != way:
			_plan.windows[cell] = true
			_add_joint(rect, kit, links, "window")
		elif _kit_at(cell + way) != kit or _kit_at(cell - way) != kit:
			_add_joint(rect, kit, links, "")


func _kit_at(cell: Vector2i) -> _WallKit:
	return _cells.doorway_at[cell].kit if _cells.doorway_at.has(cell) else _cells.wall_at(cell)


func _add_joint(rect: Rect2i, kit: _WallKit, links: int, part: String) -> void:
	var joint := _Joint.new()
	joint.kit = kit
	joint.rect = rect
	joint.middle = _cells.bounds_of(rect, 0, 0).get_center()
	joint.links = links
	joint.part = part
	joint.piece = kit.pick(part, _cells.roll(rect.position))
	joint.quarters = _WallKit.quarters_for(_WallKit.ARMS.get(part, ALONG_X), links)
	for side in 4:
		_measure(joint, side)
	joint.reach = joint.wanted
	_joints.append(joint)
	for cell in _CellGeometry.cells_in(rect):
		_joint_at[cell] = joint


func _measure(joint: _Joint, side: int) -> void:
	var half := _cells.cell_size / 2
	var thick := joint.kit.thickness / 2
	var is_arm := joint.links >> side & 1 == 1
	var passes := joint.links >> (side ^ 2) & 1 == 1
	var extent := _extent_of(joint, side)
	var own := extent
	var core := extent
	if joint.part == "end":
		extent = (joint.piece.bounds.size.x if joint.piece else 0.0) - half
		core = minf(extent, 0)
		joint.solid[side] = -half
	elif is_arm and joint.part == "doorway":
		own = minf(joint.kit.opening, extent)
		core = half * maxi(joint.rect.size.x, joint.rect.size.y)
		joint.solid[side] = core
	elif is_arm and joint.part == "window":
		own = extent * 0.6
		core = minf(own, half)
	elif is_arm and joint.part:
		own = minf(extent, thick if passes else maxf(thick, _extent_of(joint, side ^ 2)))
		core = minf(own, half)
		joint.solid[side] = 0.0 if passes else -thick
		if not joint.piece:  # one wall runs through, and the other butts against it
			var runs_through := side % 2 == int(joint.links & ALONG_Z != ALONG_Z)
			core = joint.solid[side] if runs_through else thick
	joint.own_core[side] = own
	joint.own_arms[side] = extent
	joint.core[side] = core
	joint.wanted[side] = extent if joint.part == "end" else core + extent - own


func _extent_of(joint: _Joint, side: int) -> float:
	var toward := _direction_of((side - joint.quarters + 4) % 4)
	return joint.piece.bounds.get_support(toward).dot(toward) if joint.piece else 0.0


## Builds the stretches to the east and south of a joint, and those that end at another wall.
func _join(joint: _Joint) -> void:
	for side in 4:
		if not joint.links >> side & 1:
			continue
		var way := LevelmillLevel.SIDES[side]
		var cell := (joint.rect.end - Vector2i.ONE if side in [1, 2] else joint.rect.position) + way
		if _kit_at(cell) != joint.kit:
			var border := _Joint.new()
			border.middle = _cells.bounds_of(Rect2(cell, Vector2.ONE), 0, 0).get_center()
			border.middle -= _direction_of(side) * _cells.cell_size / 2
			_share(joint, border, side)
		elif side in [1, 2]:
			while not _joint_at.has(cell):
				cell += way
			_share(joint, _joint_at[cell], side)


func _share(first: _Joint, last: _Joint, side: int) -> void:
	var back := side ^ 2
	var kit := first.kit
	var spare := first.middle.distance_to(last.middle) - first.core[side] - last.core[back]
	var arms := Vector2(first.wanted[side] - first.core[side], last.wanted[back] - last.core[back])
	var gap := spare - arms.x - arms.y
	if gap < 0 and first.is_opening() != last.is_opening():
		# A plain arm can go altogether, where a frame should stay whole.
		var frame := int(last.is_opening())
		arms[frame] = minf(arms[frame], spare)
		arms[1 - frame] = spare - arms[frame]
	elif gap < kit.straights[-1].bounds.size.x * SLIVER and arms.x + arms.y > _Model.TINY:
		arms *= spare / (arms.x + arms.y)
	first.reach[side] = first.core[side] + arms.x
	last.reach[back] = last.core[back] + arms.y
	var way := _direction_of(side)
	var from := first.middle + way * first.reach[side]
	var to := last.middle - way * last.reach[back]
	for row in kit.rows if (to - from).dot(way) > _Model.TINY else 0:
		var up := Vector3.UP * row * kit.height / kit.rows
		_walls.add_straights(kit, from + up, to + up, kit.height / kit.rows)
	_add_collision(
		kit, first.middle + way * first.solid[side], last.middle - way * last.solid[back]
	)
	from = first.middle + way * (first.core[side] if first.is_opening() else 0.0)
	to = last.middle - way * (last.core[back] if last.is_opening() else 0.0)
	if not kit.is_low and (to - from).dot(way) > _Model.TINY:
		_plan.get_chunk_at(from).occluders.append(_box_along(from, to, kit.height, _Model.TINY))


func _add_piece(joint: _Joint) -> void:
	var kit := joint.kit
	var tall := kit.height / kit.rows
	var ahead := (1 + joint.quarters) % 4
	var way := _direction_of(ahead)
	var from := joint.middle - way * joint.reach[ahead ^ 2]
	var to := (
		joint.middle + way * (_cells.cell_size / 2 if joint.part == "end" else joint.reach[ahead])
	)
	if joint.part == "doorway":
		_add_door_head(joint, way)
	for row in kit.rows if joint.piece else 0:
		var up := Vector3.UP * row * tall
		if joint.part == "end":
			_walls.add_along(joint.piece, from + up, to + up, tall)
		elif row > 0 and joint.is_opening():
			_walls.add_straights(kit, from + up, to + up, tall)
		else:
			var scale := Basis.from_scale(Vector3(1, tall / joint.piece.bounds.size.y, 1))
			var placed := Transform3D(_Model.TURNS[joint.quarters] * scale, joint.middle + up)
			_plan.add_piece(joint.piece, placed, _slice_of(joint))


func _add_door_head(joint: _Joint, way: Vector3) -> void:
	var kit := joint.kit
	var half := way * joint.core[(1 + joint.quarters) % 4]
	if not joint.piece:
		_walls.add_lintel(kit, joint.middle - half, joint.middle + half)
	if kit.height - kit.door_height > _Model.TINY:
		var middle := joint.middle + Vector3.UP * kit.door_height
		var thick := maxf(kit.thickness, MIN_THICKNESS)
		var head := _box_along(middle - half, middle + half, kit.height - kit.door_height, thick)
		_plan.get_chunk_at(middle).solids.append(head)


func _slice_of(joint: _Joint) -> PackedFloat32Array:
	if joint.core.is_equal_approx(joint.own_core) and joint.reach.is_equal_approx(joint.own_arms):
		return []
	var slice := PackedFloat32Array()
	for index in 4:
		for lengths: Vector4 in [joint.own_core, joint.own_arms, joint.core, joint.reach]:
			slice.append(snappedf(lengths[(index + joint.quarters) % 4], 0.0001))
	return slice


func _add_lone(cell: Vector2i, kit: _WallKit) -> void:
	if LevelmillLevel.SIDES.any(func(side: Vector2i) -> bool: return _cells.is_open(cell + side)):
		var box := _cells.bounds_of(Rect2(cell, Vector2.ONE), 0, 0)
		var half := Vector3(box.size.x / 2, 0, 0)
		_add_free(kit, box.get_center() - half, box.get_center() + half, kit.thickness)


## Walls that touch only at a corner stop a body in the level, so they must here too.
func _close_diagonals(cell: Vector2i, kit: _WallKit) -> void:
	for step: Vector2i in [Vector2i(1, 1), Vector2i(-1, 1), Vector2i(1, -1), Vector2i(-1, -1)]:
		var other := _cells.wall_at(cell + step)
		if not other or (other.style == _WallKit._Style.LINES and step.y < 0):
			continue
		var between := [cell + step * Vector2i.RIGHT, cell + step * Vector2i.DOWN]
		if between.any(_cells.is_open) and not between.any(_is_built_on):
			var from := _cells.bounds_of(Rect2(cell, Vector2.ONE), 0, 0).get_center()
			var share := 1.0 if other.style == _WallKit._Style.LINES else 0.5
			var to := from + Vector3(step.x, 0, step.y) * _cells.cell_size * share
			_add_free(kit, from, to, MIN_THICKNESS)


func _is_built_on(cell: Vector2i) -> bool:
	return _cells.wall_at(cell) != null or _cells.doorway_at.has(cell)


func _add_free(kit: _WallKit, from: Vector3, to: Vector3, thickness: float) -> void:
	for row in kit.rows:
		var up := Vector3.UP * row * kit.height / kit.rows
		_walls.add_straights(kit, from + up, to + up, kit.height / kit.rows)
	_add_collision(kit, from, to, thickness)


func _add_collision(kit: _WallKit, from: Vector3, to: Vector3, thickness := kit.thickness) -> void:
	if from.distance_to(to) > _Model.TINY:
		var chunk := _plan.get_chunk_at(from)
		var box := _box_along(from, to, _storey_height, maxf(thickness, MIN_THICKNESS))
		(chunk.barriers if kit.is_low else chunk.solids).append(box)


static func _box_along(from: Vector3, to: Vector3, tall: float, thick: float) -> Transform3D:
	var across := from.direction_to(to).cross(Vector3.UP) * thick
	var up := Vector3.UP * tall
	return Transform3D(Basis(to - from, up, across), (from + to + up) / 2)


static func _direction_of(side: int) -> Vector3:
	return Vector3(LevelmillLevel.SIDES[side].x, 0, LevelmillLevel.SIDES[side].y)
