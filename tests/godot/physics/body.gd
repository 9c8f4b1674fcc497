extends CharacterBody2D
## A plain player, with the step that the side-view guide states. Its figures are in pixels.

var figures: Dictionary
var abilities: Array
var cell: float
var ladders: Dictionary
var springs: Dictionary
var on_ladder := false
var _held := ""
var _can_double_jump := false
var _can_dash := false
var _dash_ticks := 0
var _dash_side := 0.0


func step(axis: float, button: String) -> void:
	var delta := get_physics_process_delta_time()
	var pressed := button if button != _held else ""
	if is_on_floor() or on_ladder:
		_can_double_jump = "double_jump" in abilities
		_can_dash = "dash" in abilities
	if is_on_spring():
		velocity.y = -figures.spring_speed
	elif pressed == "jump":
		_jump()
	elif _held == "jump" and button != "jump" and velocity.y < 0:
		velocity.y *= figures.jump_cut
	if pressed == "down" and figures.drop_through and _is_on_platform():
		position.y += cell / 8
	if pressed == "dash" and _can_dash and axis:
		_can_dash = false
		_dash_ticks = figures.dash_ticks
		_dash_side = signf(axis)
	_held = button
	var is_grounded := is_on_floor() and not on_ladder
	var gain: float = figures.acceleration if is_grounded else figures.air_acceleration
	on_ladder = false
	velocity.y = minf(figures.max_fall_speed, velocity.y + figures.gravity * delta)
	velocity.x = move_toward(velocity.x, axis * figures.run_speed, gain * delta)
	if _dash_ticks:
		velocity = Vector2(_dash_side * figures.dash_speed, 0)
	move_and_slide()
	if _dash_ticks:
		_dash_ticks -= 1
		velocity.x = _dash_side * figures.run_speed


## Climbs towards a point, through one-way floors. False if it holds no ladder, or is stopped.
func climb(to: Vector2) -> bool:
	var is_held := [1.0, -cell * 0.4, -figures.height].any(
		func(up: float) -> bool: return ladders.has(cell_at(Vector2(0, up)))
	)
	if not is_held:
		return false
	on_ladder = true
	velocity = Vector2.ZERO
	var motion := (to - position).limit_length(
		figures.climb_speed * get_physics_process_delta_time()
	)
	collision_mask = 1
	var hit := move_and_collide(motion)
	collision_mask = 3
	return not hit or position.distance_to(to) < 0.3


func is_on_spring() -> bool:
	var is_sprung := springs.has(cell_at(Vector2(0, -1)))
	return is_on_floor() and not on_ladder and is_sprung


func cell_at(offset: Vector2) -> Vector2i:
	return Vector2i(((position + offset) / cell).floor())


func _is_on_platform() -> bool:
	collision_mask = 1
	var is_on_rock := test_move(global_transform, Vector2(0, cell / 8))
	collision_mask = 3
	return is_on_floor() and not is_on_rock


func _jump() -> void:
	if is_on_floor() or on_ladder:
		velocity.y = -figures.jump_speed
		return
	for side: int in [-1, 1] if "wall_jump" in abilities else []:
		if test_move(global_transform, Vector2(side * cell / 16, 0)):
			velocity = Vector2(-side * figures.run_speed, -figures.wall_jump_speed)
			return
	if _can_double_jump:
		_can_double_jump = false
		velocity = Vector2(velocity.x * figures.double_jump_boost, -figures.double_jump_speed)
