extends RefCounted
## Flies a flight through the terrain without the physics engine, as a box would.

const _Flight := preload("flight.gd")
const _Footholds := preload("footholds.gd")
const _Motion := preload("motion.gd")
const _Terrain := preload("terrain.gd")

const MAX_SECONDS := 6.0
const TICKS_A_POINT := 3
## How near a wall must be, to jump off it.
const WALL_REACH := 1.0 / 16

## The work done so far.
var ticks_flown := 0

var _terrain: _Terrain
var _motion: _Motion
var _feet: Vector2
var _cells: Rect2i
var _near: _Terrain._Obstacles


func _init(terrain: _Terrain, motion: _Motion) -> void:
	_terrain = terrain
	_motion = motion


## Null unless it ends on the target, alive.
func fly(
	flight: _Flight, source: _Footholds._Foothold, target: _Footholds._Foothold
) -> LevelmillSideMove:
	var move := LevelmillSideMove.new("jump" if flight.hold else "drop", flight.start, flight.aim)
	var delta := 1.0 / _motion.ticks
	var has_left := false
	_begin(flight, source)
	move.path = []
	for tick in int(MAX_SECONDS * _motion.ticks):
		ticks_flown += 1
		if tick % TICKS_A_POINT == 0:
			move.path.append(_feet)
		flight.control(_motion, _feet, delta)
		_record(move.inputs, "down" if flight.drops and tick == 0 else "")
		_motion.advance(delta)
		var before := _feet
		if not _move(_motion.velocity * delta):
			return null
		_motion.finish(delta)
		_motion.is_on_spring = false
		if _has_arrived(target, flight.aim):
			move.end = _feet if target.kind == _Footholds._Kind.RUNG else flight.aim
			move.path.append(move.end)
			return move
		if _motion.is_on_floor and not _is_on(target):
			if has_left or _feet == before or _terrain.is_on_spring(_feet):
				return null
		elif _motion.velocity.y > 0 and _feet.y > flight.aim.y + 0.6:
			if not flight.can_rise_again():
				return null
		has_left = has_left or not _motion.is_on_floor
	return null


func _begin(flight: _Flight, source: _Footholds._Foothold) -> void:
	_feet = flight.start
	_motion.reset()
	_motion.holds_jump = false
	_motion.holds_dash = false
	_motion.wall = 0
	_motion.is_on_ladder = source.kind == _Footholds._Kind.RUNG
	_motion.is_on_floor = not _motion.is_on_ladder
	_motion.is_on_spring = source.kind == _Footholds._Kind.SPRING
	if flight.drops and _motion.is_on_floor:
		_feet.y += 2 * WALL_REACH


func _record(inputs: Array, button: String) -> void:
	if _motion.holds_jump or _motion.holds_dash:
		button = "dash" if _motion.holds_dash else "jump"
	if inputs and inputs[-1][1] == _motion.axis and inputs[-1][2] == button:
		inputs[-1][0] += 1
	else:
		inputs.append([1, _motion.axis, button])


func _is_on(target: _Footholds._Foothold) -> bool:
	var way := (target.point_at(_feet.x) - _feet).abs()
	return way.x < 0.001 and way.y < (0.3 if target.kind == _Footholds._Kind.SLOPE else 0.01)


func _has_arrived(target: _Footholds._Foothold, aim: Vector2) -> bool:
	if target.kind == _Footholds._Kind.RUNG:
		return absf(_feet.x - aim.x) < 0.25 and _feet.y < aim.y - 0.1 and _feet.y > aim.y - 0.8
	if not (_motion.is_on_floor and _is_on(target)):
		return false
	return target.kind != _Footholds._Kind.FLOOR or absf(_motion.velocity.x) < 0.1


## Returns false if it dies. Each axis moves by itself, in the order that misses a ledge in doubt.
func _move(by: Vector2) -> bool:
	var box := _motion.box_at(_feet)
	var swept := box.merge(Rect2(box.position + by, box.size)).grow(WALL_REACH)
	var cells := _Terrain.cells_under(swept)
	if cells != _cells:
		_cells = cells
		_near = _terrain.obstacles_in(cells)
	_motion.is_on_floor = false
	_motion.wall = 0
	if by.y < 0:
		_move_across(by.x)
		_move_upright(by.y)
	else:
		_move_upright(by.y)
		_move_across(by.x)
	for each in _near.deadly:
		if each.intersects(_motion.box_at(_feet).grow_individual(0.03, 0.03, 0.03, -0.002)):
			return false
	return true


func _move_across(by: float) -> void:
	_feet.x += by
	var half := _motion.width / 2
	for each in _near.solid:
		if each.position.y > _feet.y - 0.002 or each.end.y < _feet.y - _motion.height + 0.002:
			continue
		var side := 1 if each.get_center().x > _feet.x - by else -1
		var face := (each.position.x if side > 0 else each.end.x) - side * half
		if (_feet.x - face) * side > 0:
			_feet.x = face
			_motion.velocity.x = 0
		if absf(_feet.x - face) < WALL_REACH / 2:
			_motion.wall = side


func _move_upright(by: float) -> void:
	var before := _feet.y
	var half := _motion.width / 2 - 0.002
	_feet.y += by
	for each in _near.solid + _near.one_way if by > 0 and _near.one_way else _near.solid:
		if each.position.x > _feet.x + half or each.end.x < _feet.x - half:
			continue
		if before < each.position.y + 0.002 and _feet.y > each.position.y:
			_feet.y = each.position.y
			_motion.velocity.y = 0
			_motion.is_on_floor = true
		elif by < 0 and each.position.y < before - 0.002 and _feet.y - _motion.height < each.end.y:
			_feet.y = each.end.y + _motion.height
			_motion.velocity.y = 0
