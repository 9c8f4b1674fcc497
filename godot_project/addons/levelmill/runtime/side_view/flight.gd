extends RefCounted
## How to make one jump or drop. It steers by where the body is, so a small error does not grow.
## Points are those of the feet, in cells.

const _Motion := preload("motion.gd")

## Where the run-up begins, and where it ends.
var start: Vector2
var takeoff: float
## The seconds for which the jump is held. With 0 it walks off, or leaves that to a spring.
var hold := 0.0
## Whether it lets go of a ladder, or drops through a platform.
var drops := false
## It heads for this column until the feet have passed its row, and then for [member aim].
var via := Vector2.INF
var aim: Vector2
## The abilities to use, in order. Each waits until the body falls, and is below `extras_below`.
var extras := []
var extras_below := -INF

var _seconds := -1.0
var _has_passed := false
var _used := 0
var _is_rising_again := false


## One that has yet to be flown.
func copy() -> RefCounted:
	var twin: RefCounted = new()
	for field: String in ["start", "takeoff", "hold", "drops", "via", "aim", "extras"]:
		twin.set(field, get(field))
	twin.extras_below = extras_below
	return twin


func can_rise_again() -> bool:
	return _used < extras.size()


## Sets the input for this tick.
func control(motion: _Motion, feet: Vector2, delta: float) -> void:
	if _seconds < 0:
		var ahead := (takeoff - feet.x) * signf(takeoff - start.x)
		if motion.is_on_floor and ahead > absf(motion.velocity.x) * delta + 0.01:
			motion.axis = signf(takeoff - start.x)
			return
		_seconds = 0.0
	var was_held := motion.holds_jump
	_is_rising_again = _is_rising_again and motion.velocity.y < 0
	motion.holds_jump = _seconds < hold or _is_rising_again
	motion.holds_dash = false
	_seconds += delta
	if not _has_passed:
		_has_passed = not via.is_finite() or (feet.y < via.y) == (via.y < start.y)
	motion.axis = motion.steer((aim.x if _has_passed else via.x) - feet.x, delta)
	var is_falling := motion.velocity.y >= 0 and not (motion.is_on_floor or motion.dash_left)
	if _used < extras.size() and is_falling and feet.y >= extras_below:
		if not (was_held or motion.holds_jump):
			_use_extra(motion, feet)


func _use_extra(motion: _Motion, feet: Vector2) -> void:
	if extras[_used] == "dash":
		motion.holds_dash = true
		_used += 1
	elif extras[_used] == "double_jump" or (motion.wall and feet.y > aim.y):
		motion.holds_jump = true
		_is_rising_again = true
		_used += int(extras[_used] == "double_jump")
