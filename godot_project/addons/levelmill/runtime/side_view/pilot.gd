extends RefCounted
## Turns a list of moves into the input that a player would give. Points are those of the feet, in
## cells.

const _Flight := preload("flight.gd")
const _Motion := preload("motion.gd")

## Holds a ladder, and hardly moves.
const GRIP := 0.001
const NEAR := 0.004
## A move that ends so far from its end has gone wrong.
const ASTRAY := 0.7

## The stick and the buttons. Down with a new press of jump is a drop.
var stick := Vector2.ZERO
var holds_jump := false
var holds_dash := false
## Whether a move has failed, so that the rest are of no use.
var is_lost := false

var _moves: Array[LevelmillSideMove]
var _seconds := 0.0
var _flight: _Flight
var _has_left := false
var _last_feet: Vector2


func _init(moves: Array[LevelmillSideMove]) -> void:
	_moves = moves.duplicate()


func is_done() -> bool:
	return is_lost or _moves.is_empty()


## Whether it is within a jump or a drop, which should not be broken off.
func is_flying() -> bool:
	return not is_done() and not _moves[0].inputs.is_empty() and _seconds > 0


func advance(motion: _Motion, feet: Vector2, delta: float) -> void:
	stick = Vector2.ZERO
	holds_jump = false
	holds_dash = false
	while not is_done() and not _follow(_moves[0], motion, feet, delta):
		stick = Vector2.ZERO
		is_lost = _moves.pop_front().end.distance_to(feet) > ASTRAY
		_seconds = 0.0
		_flight = null
		_has_left = false
	_seconds += delta
	_last_feet = feet
	if not is_done() and _seconds > _time_allowed(_moves[0], motion):
		is_lost = true


## Sets the input, or returns false if the move is over.
func _follow(move: LevelmillSideMove, motion: _Motion, feet: Vector2, delta: float) -> bool:
	var way := move.end - feet
	match move.kind:
		"walk":
			stick.x = motion.steer(way.x, delta) if absf(way.x) > NEAR else 0.0
			var is_standing := motion.is_on_floor or motion.is_on_ladder
			# On a slope, the engine undoes a very small step.
			var is_held := _seconds > 0.1 and absf(feet.x - _last_feet.x) < 0.0002
			var is_there := absf(way.x) <= (0.06 if is_held else NEAR)
			var is_still := absf(motion.velocity.x) < 0.01 or is_held
			return not (is_there and is_standing and is_still)
		"climb":
			var has_stepped_off := motion.is_on_floor and absf(way.y) < 0.03
			if way.length() < NEAR or has_stepped_off:
				return false
			stick = (way / (motion.climb_speed * delta)).limit_length()
			stick.y = stick.y if stick.y else -GRIP
			return true
		"jump", "drop":
			return (_fly if move.flight else _replay).call(move, motion, feet, delta)
	return _seconds < 0.05  # a door takes a moment to open


func _fly(move: LevelmillSideMove, motion: _Motion, feet: Vector2, delta: float) -> bool:
	var way := (move.end - feet).abs()
	var is_resting := motion.is_on_floor or motion.is_on_ladder
	if _flight and is_resting and (_has_left or motion.is_on_spring):
		if motion.is_on_spring or motion.is_on_ladder or way.y > 0.4 or way.x < 0.05:
			return false
	_has_left = _has_left or not is_resting
	_flight = _flight if _flight else move.flight.copy()
	_flight.control(motion, feet, delta)
	stick.x = motion.axis
	holds_jump = motion.holds_jump
	holds_dash = motion.holds_dash
	if _seconds == 0 and _flight.drops:
		_drop()
	elif move.grabs and _has_left and way.x < 0.3 and absf(_flight.aim.y - 0.45 - feet.y) < 0.5:
		stick.y = -GRIP
		holds_jump = false
	return true


func _replay(move: LevelmillSideMove, motion: _Motion, _feet: Vector2, delta: float) -> bool:
	var tick := (_seconds + delta / 2) * motion.ticks
	for input: Array in move.inputs:
		if tick < input[0]:
			stick.x = input[1]
			holds_jump = input[2] == "jump"
			holds_dash = input[2] == "dash"
			var lets_go := motion.is_on_ladder and not holds_jump
			if lets_go or (input[2] == "down" and tick < 1):
				_drop()
			return true
		tick -= input[0]
	if move.grabs:
		stick.y = 0.0 if motion.is_on_ladder else -GRIP
		return not motion.is_on_ladder
	return not motion.is_on_floor or absf(motion.velocity.x) > 0.01


func _drop() -> void:
	stick.y = 1
	holds_jump = true


static func _time_allowed(move: LevelmillSideMove, motion: _Motion) -> float:
	var speed := motion.climb_speed if move.kind == "climb" else motion.run_speed
	var seconds := 3.0 + 2 * move.start.distance_to(move.end) / speed
	for input: Array in move.inputs:
		seconds += float(input[0]) / motion.ticks
	return seconds
