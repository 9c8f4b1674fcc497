extends RefCounted
## The places where a body can rest, and the walks and climbs between them. They are found a row at
## a time, as they are asked for. Points are those of the feet, in cells.

enum _Kind { FLOOR, SLOPE, RUNG, SPRING }

const _Motion := preload("motion.gd")
const _Terrain := preload("terrain.gd")

## The least that a body needs of a ledge.
const TOE := 0.08
## What it keeps from walls, and from what kills.
const GAP := 0.01
const DEADLY_GAP := 0.06
## Feet on a rung are so far above a row's line.
const HANG := 0.05
## How far a slope's boxes may stand above it.
const ROUGHNESS := 0.3

var _terrain: _Terrain
var _motion: _Motion
var _rows: Dictionary[int, Array] = {}


class _Foothold:
	var kind: _Kind
	var left: Vector2
	var right: Vector2
	## The part to aim for, away from its edges.
	var safe_left: float
	var safe_right: float
	var row: int

	func _init(of_kind: _Kind, from: Vector2, to: Vector2, inset := 0.0) -> void:
		kind = of_kind
		left = from
		right = to
		row = floori((from.y + to.y) / 2 - 0.01)
		safe_left = minf(from.x + inset, (from.x + to.x) / 2)
		safe_right = maxf(to.x - inset, (from.x + to.x) / 2)

	func point_at(x: float) -> Vector2:
		if right.x <= left.x:
			return left
		return left.lerp(right, clampf(inverse_lerp(left.x, right.x, x), 0, 1))

	func safe_point_at(x: float) -> Vector2:
		return point_at(clampf(x, safe_left, safe_right))

	func end_towards(side: int) -> Vector2:
		return right if side > 0 else left


func _init(terrain: _Terrain, motion: _Motion) -> void:
	_terrain = terrain
	_motion = motion


## Those on which the feet are in this row, or on its lower line.
func in_row(row: int) -> Array:
	if not _rows.has(row):
		_rows[row] = _find_row(row) if row >= 0 and row < _terrain.size.y else []
	return _rows[row]


## The one that a body at this point is on, or falls to. Failing that, one just beside it.
func below(point: Vector2) -> _Foothold:
	for reach: float in [0.15, 0.65, 2.0]:
		for row in range(maxi(floori(point.y - 0.6), 0), _terrain.size.y):
			var best: _Foothold
			var least := INF
			for each: _Foothold in in_row(row):
				var way := each.point_at(point.x) - point
				var is_rung := each.kind == _Kind.RUNG
				if absf(way.x) <= maxf(reach, 0.5 * int(is_rung)) and way.y > -ROUGHNESS:
					var is_held := is_rung and way.y < 1.0
					var distance := way.length() + 0.6 * int(is_rung)
					if distance < least and is_held == is_rung:
						best = each
						least = distance
			if best:
				return best
			if row > point.y and not _terrain.has(Vector2(point.x, row), _Terrain.OPEN):
				break
	return null


## Where one walks or climbs to from it: each with the point to leave at, and the one to arrive at.
func neighbours_of(here: _Foothold) -> Array[Array]:
	var found: Array[Array] = []
	for row in range(here.row - 1, here.row + 2):
		for other: _Foothold in in_row(row):
			if other == here or other.left.x > here.right.x + 2 or other.right.x < here.left.x - 2:
				continue
			var ends := _find_climb(here, other) + _find_walk(here, other)
			if ends:
				found.append([other] + ends)
	return found


func _find_climb(here: _Foothold, other: _Foothold) -> Array:
	if here.kind == _Kind.RUNG and other.kind == _Kind.RUNG:
		return [here.left, other.left] if here.left.distance_to(other.left) < 1.01 else []
	var rung := here if here.kind == _Kind.RUNG else other
	var ground := other if here.kind == _Kind.RUNG else here
	if rung.kind != _Kind.RUNG or ground.kind != _Kind.FLOOR:
		return []
	var foot := ground.point_at(rung.left.x)
	if absf(foot.x - rung.left.x) > 0.01 or foot.y < rung.left.y - 1 or foot.y > rung.left.y + 0.5:
		return []
	return [rung.left, foot] if here == rung else [foot, rung.left]


func _find_walk(here: _Foothold, other: _Foothold) -> Array:
	if _Kind.SLOPE not in [here.kind, other.kind] or _Kind.RUNG in [here.kind, other.kind]:
		return []
	# A box stands on a peak for as long as it is wide.
	var reach := _motion.width + GAP if here.kind == other.kind else 2 * TOE + 1.0 / _Terrain.STRIPS
	for side: int in [-1, 1]:
		var way := other.end_towards(-side) - here.end_towards(side)
		if absf(way.y) < 0.03 and absf(way.x) <= reach:
			return [here.end_towards(side), other.end_towards(-side)]
	return []


func _find_row(row: int) -> Array:
	var found := []
	var flats: Dictionary[float, Array] = {}
	var width := _terrain.size.x
	for x in width:
		var own := _terrain.flags[row * width + x]
		if not own & _Terrain.OPEN:
			continue
		var under := _terrain.flags_at(Vector2i(x, row + 1))
		if not under & _Terrain.OPEN or (under > 1 and _terrain.has_ledge(Vector2i(x, row + 1))):
			_add_flat(flats, row + 1, x, x + 1)
		if own & _Terrain.LADDER:
			_add_rung(found, Vector2(x + 0.5, row + 1 - HANG))
		if (own | under) & _Terrain.SHAPED:
			_add_edges(found, flats, Vector2i(x, row), row)
			_add_edges(found, flats, Vector2i(x, row + 1), row)
	for y in flats:
		for span: Vector2 in flats[y]:
			_add_floors(found, y, span)
	return found


func _add_flat(flats: Dictionary[float, Array], y: float, from: float, to: float) -> void:
	var spans: Array = flats.get_or_add(snappedf(y, 0.001), [])
	if spans and from - spans[-1].y < _motion.width - 2 * TOE:
		spans[-1] = Vector2(minf(spans[-1].x, from), maxf(spans[-1].y, to))
	else:
		spans.append(Vector2(from, to))


func _add_rung(found: Array, feet: Vector2) -> void:
	var box := _motion.box_at(feet)
	if _terrain.is_free(box) and not _terrain.is_deadly(box):
		found.append(_Foothold.new(_Kind.RUNG, feet, feet))


## The edges of a cell's shapes that face up.
func _add_edges(found: Array, flats: Dictionary[float, Array], cell: Vector2i, row: int) -> void:
	for shape: _Terrain._Shape in _terrain.shapes_at(cell):
		for index in shape.points.size():
			var from := shape.points[index - 1] + Vector2(cell)
			var to := shape.points[index] + Vector2(cell)
			var run := to - from
			if run.x <= 0 or absf(run.y) > 1.02 * run.x or floori((from + to).y / 2 - 0.01) != row:
				continue
			if absf(run.y) < GAP:
				_add_flat(flats, minf(from.y, to.y), from.x, to.x)
				continue
			# A box rests on a slope by its uphill corner.
			var shift := Vector2(signf(run.y) * _motion.width / 2, 0)
			var box := _motion.box_at((from + to) / 2 + shift)
			if _terrain.is_free(box.grow_side(SIDE_BOTTOM, -ROUGHNESS)):
				if not _terrain.is_deadly(box):
					found.append(_Foothold.new(_Kind.SLOPE, from + shift, to + shift, 0.5))


## The parts of a flat on which nothing is in the body's way.
func _add_floors(found: Array, y: float, span: Vector2) -> void:
	var half := _motion.width / 2
	var band := Rect2(span.x, y - _motion.height, span.y - span.x, _motion.height)
	band = band.grow_individual(2 * half, -_Terrain.TOUCH, 2 * half, -_Terrain.TOUCH)
	var near := _terrain.obstacles_in(_Terrain.cells_under(band))
	var taken: Array[Vector2] = [Vector2(span.y + half - TOE, INF)]
	for box: Rect2 in near.solid.filter(band.intersects):
		taken.append(Vector2(box.position.x - half - GAP, box.end.x + half + GAP))
	for box in near.deadly:
		taken.append(Vector2(box.position.x - half - DEADLY_GAP, box.end.x + half + DEADLY_GAP))
	for x in range(floori(span.x), ceili(span.y)):
		if _terrain.is_on_spring(Vector2(x + 0.5, y)):
			taken.append(Vector2(x - TOE, x + 1 + TOE))
			if _terrain.is_free(_motion.box_at(Vector2(x + 0.5, y))):
				found.append(_Foothold.new(_Kind.SPRING, Vector2(x, y), Vector2(x + 1, y), 0.5))
	taken.sort()
	var from := span.x - half + TOE
	for each in taken:
		if each.x > from and from < span.y + half - TOE:
			var part := _Foothold.new(_Kind.FLOOR, Vector2(from, y), Vector2(each.x, y), 0.05)
			part.safe_left = clampf(span.x + 0.4, part.safe_left, part.safe_right)
			part.safe_right = clampf(span.y - 0.4, part.safe_left, part.safe_right)
			found.append(part)
		from = maxf(from, each.y)
