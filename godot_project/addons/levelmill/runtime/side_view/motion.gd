extends RefCounted
## A body's velocity from one physics tick to the next, as the proof has it. Real bodies and the
## path search both use it. Lengths are in cells, and the figures are those of a level's `physics`.

var ticks: int
var width: float
var height: float
var gravity: float
var jump_speed: float
var jump_cut: float
var run_speed: float
var acceleration: float
var air_acceleration: float
var max_fall_speed: float
var coyote_time: float
var climb_speed: float
var spring_speed: float
var double_jump_speed: float
var double_jump_boost: float
var wall_jump_speed: float
var dash_speed: float
var dash_ticks: int
var drop_through: bool
var abilities: Array

## The input: the stick sideways, and the button that is held.
var axis := 0.0
var holds_jump := false
var holds_dash := false

## What the body touches. `wall` is the side on which one is within reach, or 0.
var is_on_floor := false
var is_on_ladder := false
var is_on_spring := false
var wall := 0

var velocity := Vector2.ZERO
## Seconds.
var dash_left := 0.0

var _held_jump := false
var _held_dash := false
var _can_double_jump := false
var _can_dash := false
var _off_floor := INF
var _facing := 1.0


func _init(figures: Dictionary) -> void:
	for figure: String in figures:
		set(figure, figures[figure])


func reset() -> void:
	velocity = Vector2.ZERO
	dash_left = 0.0
	is_on_ladder = false
	_held_jump = false
	_held_dash = false
	_can_double_jump = false
	_can_dash = false
	_off_floor = INF


func is_jump_new() -> bool:
	return holds_jump and not _held_jump


## Uses up a press of the jump button, for one that meant something else.
func ignore_jump() -> void:
	_held_jump = holds_jump


func advance(delta: float) -> void:
	_off_floor += delta
	if is_on_floor or is_on_ladder:
		_off_floor = 0.0
		_can_double_jump = true
		_can_dash = true
	if is_on_floor and is_on_spring:
		velocity.y = -spring_speed
		_off_floor = INF
	elif holds_jump and not _held_jump:
		_jump()
	elif _held_jump and not holds_jump and velocity.y < 0:
		velocity.y *= jump_cut
	_held_jump = holds_jump
	is_on_ladder = false
	velocity.y = minf(max_fall_speed, velocity.y + gravity * delta)
	var grip := acceleration if is_on_floor else air_acceleration
	velocity.x = move_toward(velocity.x, axis * run_speed, grip * delta)
	if holds_dash or dash_left > 0:
		_dash(delta)
	elif axis:
		_facing = signf(axis)
	_held_dash = holds_dash


## Call it once the body has moved.
func finish(delta: float) -> void:
	if dash_left > 0:
		dash_left -= delta
		if dash_left < delta / 2:
			dash_left = 0.0
			velocity.x = _facing * run_speed


## The stick that brings the body to rest so far to the right.
func steer(distance: float, delta: float) -> float:
	var grip := acceleration if is_on_floor else air_acceleration
	var braking := sqrt(2 * grip * absf(distance) + pow(grip * delta / 2, 2)) - grip * delta / 2
	var speed := minf(minf(braking, absf(distance) / delta), run_speed)
	return signf(distance) * speed / run_speed


## How high a launch at this speed goes.
func rise_at(speed: float) -> float:
	return speed * (speed / gravity - 1.0 / ticks) / 2


## How long a fall from rest takes.
func fall_time(depth: float) -> float:
	var gaining := max_fall_speed * max_fall_speed / (2 * gravity)
	if depth <= gaining:
		return sqrt(2 * maxf(depth, 0.0) / gravity)
	return (depth + gaining) / max_fall_speed


func box_at(feet: Vector2) -> Rect2:
	return Rect2(feet.x - width / 2, feet.y - height, width, height)


func _jump() -> void:
	if _off_floor <= coyote_time:
		velocity.y = -jump_speed
		_off_floor = INF
	elif wall and "wall_jump" in abilities:
		velocity = Vector2(-wall * run_speed, -wall_jump_speed)
	elif _can_double_jump and "double_jump" in abilities:
		velocity = Vector2(velocity.x * double_jump_boost, -double_jump_speed)
		_can_double_jump = false


func _dash(delta: float) -> void:
	if holds_dash and not _held_dash and _can_dash and dash_left == 0 and "dash" in abilities:
		_can_dash = false
		_facing = signf(axis) if axis else _facing
		dash_left = maxf(float(dash_ticks) / ticks, delta)
	if dash_left > 0:
		velocity = Vector2(_facing * dash_speed, 0)
