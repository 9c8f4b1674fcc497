extends RefCounted
## The links between a level's footholds, for one body. A jump is flown only when a search needs
## it, and the answer is kept. Points are those of the feet, in cells.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _Flight := preload("flight.gd")
const _Footholds := preload("footholds.gd")
const _Motion := preload("motion.gd")
const _Terrain := preload("terrain.gd")
const _Trial := preload("trial.gd")

## What a jump costs besides its length, in cells of walking. A long one costs more.
const JUMP_COST := 2.0
## What a jump should clear its landing by.
const SPARE := 0.4
## Past a ledge's last point, so far, the body is clear of it.
const CLEAR := _Footholds.TOE + 0.05
const WALL_JUMP_RISE := 12.0
const AWKWARD := [_Footholds._Kind.RUNG, _Footholds._Kind.SLOPE]

var footholds: _Footholds
var trial: _Trial
var motion: _Motion

var _terrain: _Terrain
var _links: Dictionary[_Footholds._Foothold, Array] = {}


class _Link:
	var source: _Footholds._Foothold
	var target: _Footholds._Foothold
	## For a jump that has yet to be flown, these three are estimates.
	var start: Vector2
	var end: Vector2
	var cost: float
	## The side towards which a jump leaves; 0 for a walk or a climb.
	var side := 0
	var is_tried := false
	var move: LevelmillSideMove


func _init(terrain: _Terrain, figures: Dictionary) -> void:
	_terrain = terrain
	motion = _Motion.new(figures)
	footholds = _Footholds.new(terrain, motion)
	trial = _Trial.new(terrain, motion)


func links_from(source: _Footholds._Foothold) -> Array:
	if not _links.has(source):
		_links[source] = []
		trial.ticks_flown += 40  # it takes about as long
		for each in footholds.neighbours_of(source):
			var link := _add_link(source, each[0], each[1], each[2])
			var climbs: bool = _Footholds._Kind.RUNG in [source.kind, link.target.kind]
			link.is_tried = true
			link.move = LevelmillSideMove.new("climb" if climbs else "walk", link.start, link.end)
			link.cost *= motion.run_speed / motion.climb_speed if climbs else 1.0
		for target: _Footholds._Foothold in _find_in_reach(source):
			_add_jump(source, target, -1)
			_add_jump(source, target, 1)
	return _links[source]


## Sets the link's move, if some flight makes it.
func try(link: _Link) -> void:
	link.is_tried = true
	for extras: Array in _list_extras(link):
		for flight in _list_flights(link, extras):
			link.move = trial.fly(flight.copy(), link.source, link.target)
			if link.move:
				link.move.flight = flight
				link.move.needs = extras
				link.move.grabs = link.target.kind == _Footholds._Kind.RUNG
				if link.source.kind == _Footholds._Kind.SPRING or extras:
					link.move.kind = "jump"
				return


func _add_link(
	source: _Footholds._Foothold, target: _Footholds._Foothold, start: Vector2, end: Vector2
) -> _Link:
	var link := _Link.new()
	link.source = source
	link.target = target
	link.start = start
	link.end = end
	link.cost = start.distance_to(end)
	_links[source].append(link)
	return link


func _add_jump(source: _Footholds._Foothold, target: _Footholds._Foothold, side: int) -> void:
	var last := source.end_towards(side)
	var first := target.end_towards(-side)
	var end := target.safe_point_at(first.x)
	var start := source.safe_point_at(first.x - side * 0.7)
	if first.y > last.y + 0.1:
		start = source.safe_point_at(last.x)
		end = target.safe_point_at(last.x + side * 0.6)
	elif (first.x - source.end_towards(-side).x) * side < -1.5:
		if side < 0 or target.right.x < source.right.x + 1.5:
			return
		end = target.safe_point_at(start.x)  # a platform overhangs it on both sides
	if source.kind == _Footholds._Kind.RUNG and (end.x - last.x) * side < 0:
		return
	if source.kind == _Footholds._Kind.SLOPE:
		start = last  # only at its ends are its boxes exact
	var gap := absf(target.point_at(last.x).x - last.x)
	var is_ahead := (target.end_towards(side).x - last.x) * side > 0
	if (is_ahead or first.y > last.y) and gap > _reach(source, last.y - first.y, motion.abilities):
		return
	var link := _add_link(source, target, start, end)
	link.side = side
	link.cost += JUMP_COST + gap * gap / 8
	link.cost += JUMP_COST * int([source.kind, target.kind].any(AWKWARD.has))
	if gap > _reach(source, last.y - first.y, []):
		link.cost += 2 * JUMP_COST


func _launch_speed(source: _Footholds._Foothold) -> float:
	return motion.spring_speed if source.kind == _Footholds._Kind.SPRING else motion.jump_speed


func _rise(source: _Footholds._Foothold, extras: Array) -> float:
	var rise := motion.rise_at(_launch_speed(source))
	rise += motion.rise_at(motion.double_jump_speed) if "double_jump" in extras else 0.0
	return rise + (WALL_JUMP_RISE if "wall_jump" in extras else 0.0)


## At most how far sideways a flight gets, to a landing so much higher. Negative if it is too high.
func _reach(source: _Footholds._Foothold, height: float, extras: Array) -> float:
	if height > _rise(source, extras) - 0.03:
		return -1.0
	var apex := _rise(source, [])
	var seconds := _launch_speed(source) / motion.gravity + motion.fall_time(apex - height)
	if "double_jump" in extras:
		seconds += (1 + motion.double_jump_boost) * motion.double_jump_speed / motion.gravity
	var dash := motion.dash_speed * motion.dash_ticks / motion.ticks + 1.5
	return seconds * motion.run_speed + (dash if "dash" in extras else 0.0)


## Floods the open cells upward and then downward, to leave out what lies behind walls.
func _find_in_reach(source: _Footholds._Foothold) -> Array:
	var found := []
	var top := maxi(
		floori(minf(source.left.y, source.right.y) - _rise(source, motion.abilities) - 0.1), 0
	)
	var spans: Array[Vector2] = [Vector2(source.left.x, source.right.x)]
	var rising := {}
	for row in range(source.row, top - 1, -1):
		spans = _spread(spans, source, row)
		rising[row] = spans
	spans = []
	for row in range(top, _terrain.size.y):
		spans = _spread(spans + rising.get(row, [] as Array[Vector2]), source, row)
		if spans.is_empty() and row > source.row:
			break
		for each: _Footholds._Foothold in footholds.in_row(row) if spans else []:
			var is_same_ladder := each.left.x == source.left.x and each.right.x == each.left.x
			if (
				each != source
				and not is_same_ladder
				and _overlaps(spans, each.left.x, each.right.x)
			):
				found.append(each)
	return found


## The open spans of a row that touch these, as far as a flight gets.
func _spread(spans: Array, source: _Footholds._Foothold, row: int) -> Array[Vector2]:
	var height := minf(source.left.y - row - 1, _rise(source, []) - 0.1)
	var reach := _reach(source, height, motion.abilities)
	var from := clampi(floori(source.left.x - reach), 0, _terrain.size.x)
	var until := clampi(ceili(source.right.x + reach), 0, _terrain.size.x)
	var index := row * _terrain.size.x
	var ends := _CellGeometry.spans_in_row(_terrain.open.slice(index + from, index + until), 1)
	var found: Array[Vector2] = []
	for at in range(0, ends.size(), 2):
		if _overlaps(spans, from + ends[at], from + ends[at + 1]):
			found.append(Vector2(from + ends[at], from + ends[at + 1]))
	return found


static func _overlaps(spans: Array, from: float, to: float) -> bool:
	for span: Vector2 in spans:
		if span.x < to and span.y > from:
			return true
	return false


## The sets of abilities that might make it, the smallest first.
func _list_extras(link: _Link) -> Array:
	var last := link.source.point_at(link.end.x)
	var gap := absf(link.target.point_at(last.x).x - last.x)
	var height := last.y - link.end.y
	return [[], ["double_jump"], ["dash"], ["double_jump", "dash"], ["wall_jump"]].filter(
		func(extras: Array) -> bool:
			var helps := height > 0 or "wall_jump" not in extras
			helps = helps and (gap > 1.5 or "dash" not in extras)
			return (
				helps
				and extras.all(motion.abilities.has)
				and gap <= _reach(link.source, height, extras)
			)
	)


## The likeliest first.
func _list_flights(link: _Link, extras: Array) -> Array[_Flight]:
	var flights: Array[_Flight] = []
	var source := link.source
	var last := source.end_towards(link.side)
	var is_down := link.end.y > last.y + 0.1
	var vias: Array[Vector2] = [Vector2.INF]
	if is_down:
		var clear := last.x + link.side * CLEAR
		vias = [Vector2(clear, last.y + 0.2), Vector2(clear, link.end.y - motion.height - 0.5)]
		if (link.end.x - clear) * link.side > 0:
			vias[0] = Vector2.INF
	elif link.end.y < last.y - 0.1:
		var first := link.target.end_towards(-link.side)
		vias.append(
			Vector2(first.x - link.side * (CLEAR - 0.1 * extras.count("wall_jump")), first.y)
		)
	var is_sprung := source.kind == _Footholds._Kind.SPRING
	var is_level := absf(link.end.y - last.y) <= 0.1
	if is_sprung or is_down or (is_level and link.target.kind == _Footholds._Kind.SPRING):
		var from := source.end_towards(-link.side).x if is_sprung else link.start.x
		for via in vias:
			flights.append(_make_flight(link, from, 0.0, via, extras))
	if is_down and motion.drop_through and source.kind == _Footholds._Kind.FLOOR and not extras:
		_add_drop_through(flights, link)
	for hold: float in [] if is_sprung else _list_holds(link, extras):
		for takeoff in _list_takeoffs(link):
			for via: Vector2 in vias.slice(0, 1) if is_down else vias:
				flights.append(_make_flight(link, takeoff, hold, via, extras))
			# Straight up at first, for spikes that stand just ahead.
			if _terrain.has(
				Vector2(last.x + link.side * motion.width, last.y - 0.5), _Terrain.DEADLY
			):
				flights.append(
					_make_flight(link, takeoff, hold, Vector2(takeoff, last.y - 1), extras)
				)
	for flight: _Flight in flights.duplicate() if extras and "wall_jump" not in extras else []:
		flights.append(flight.copy())
		flights[-1].extras_below = minf(last.y, link.end.y) - SPARE
	return flights


func _add_drop_through(flights: Array[_Flight], link: _Link) -> void:
	var start := link.source.safe_point_at(link.end.x)
	if _terrain.is_free(motion.box_at(start + Vector2(0, 0.2))):
		flights.push_front(_make_flight(link, start.x, 0.0, Vector2.INF, []))
		flights[0].drops = true


func _list_takeoffs(link: _Link) -> Array[float]:
	var found: Array[float] = []
	var last := link.source.end_towards(link.side).x
	var is_gap := (link.end.x - last) * link.side > 1
	var wanted: Array[float] = [link.start.x, link.start.x - link.side * 0.9]
	if link.source.kind == _Footholds._Kind.SLOPE:
		wanted = [last]
	elif is_gap:
		wanted.insert(1, last)
	for x in wanted:
		var takeoff := link.source.point_at(x).x
		if not found.any(func(each: float) -> bool: return absf(each - takeoff) < 0.1):
			found.append(takeoff)
	return found


## The shortest hop that is enough, and the whole jump.
func _list_holds(link: _Link, extras: Array) -> Array[float]:
	var whole := motion.jump_speed / motion.gravity
	var height := link.start.y - link.end.y
	var needed := absf(link.end.x - link.start.x) / motion.run_speed
	for share: float in [] if extras or motion.jump_cut >= 1 else [0.15, 0.3, 0.45, 0.6]:
		var speed := motion.jump_speed * (1 - share)
		var cut := speed * motion.jump_cut
		var apex := motion.rise_at(motion.jump_speed) - motion.rise_at(speed) + motion.rise_at(cut)
		var seconds := whole * share + cut / motion.gravity + motion.fall_time(apex - height)
		if apex > maxf(height, 0.8) + SPARE and seconds > needed:
			return [whole * share, whole]
	return [whole]


func _make_flight(link: _Link, takeoff: float, hold: float, via: Vector2, extras: Array) -> _Flight:
	var flight := _Flight.new()
	var run_up := motion.run_speed * motion.run_speed / (2 * motion.acceleration)
	var needs_speed := run_up > 0.05 and absf(link.end.x - takeoff) > 1.5
	flight.takeoff = takeoff
	flight.start = link.source.point_at(takeoff)
	if needs_speed and link.source.kind == _Footholds._Kind.FLOOR:
		var back := link.source.safe_point_at(takeoff - link.side * (run_up + 0.2))
		flight.start = back if (takeoff - back.x) * link.side > 0 else flight.start
	flight.hold = hold
	flight.drops = hold == 0 and link.source.kind == _Footholds._Kind.RUNG
	flight.via = via
	flight.aim = link.end
	flight.extras = extras
	return flight
