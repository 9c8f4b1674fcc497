extends CharacterBody3D
## Walks in first person, by keyboard and mouse or by gamepad.

const MOST_PITCH := 1.4

@export_range(0.5, 20.0, 0.1, "suffix:m/s") var speed := 4.5
@export_range(0.5, 10.0, 0.1, "suffix:rad/s") var turn_speed := 2.6
@export_range(0.0005, 0.02, 0.0005, "suffix:rad/px") var mouse_speed := 0.003

## Off while a menu or a fade has the screen. While it is on, it has the mouse.
var is_in_control := false:
	set(now):
		if now != is_in_control:
			is_in_control = now
			Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if now else Input.MOUSE_MODE_VISIBLE

var _last_step := Vector3.ZERO

@onready var eyes: Camera3D = $Eyes
@onready var _eye_height := eyes.position


func _physics_process(delta: float) -> void:
	_last_step = Vector3.ZERO
	if not is_in_control:
		return
	var wish := Input.get_vector("walk_left", "walk_right", "walk_up", "walk_down")
	if Input.is_physical_key_pressed(KEY_LEFT) or Input.is_physical_key_pressed(KEY_RIGHT):
		wish = Vector2(0, Input.get_axis("walk_up", "walk_down"))  # here those two turn
	var fall := Vector3.ZERO if is_on_floor() else velocity * Vector3.UP + get_gravity() * delta
	velocity = basis * Vector3(wish.x, 0, wish.y) * speed + fall
	var before := position
	move_and_slide()
	_last_step = position - before


func _process(delta: float) -> void:
	if is_in_control:
		_turn(
			Input.get_vector("look_left", "look_right", "look_up", "look_down") * turn_speed * delta
		)
	# Drawn between two physics steps, so that walking is even at any refresh rate.
	var behind := _last_step * (Engine.get_physics_interpolation_fraction() - 1.0)
	eyes.position = _eye_height + behind * basis


func _input(event: InputEvent) -> void:
	if is_in_control and event is InputEventMouseMotion:
		_turn(event.screen_relative * mouse_speed)
	elif is_in_control and event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED  # a browser takes the mouse back on Esc


func _exit_tree() -> void:
	is_in_control = false


## [param heading] is as in 2D, where y is this world's Z.
func place(point: Vector3, heading: Vector2) -> void:
	position = point
	velocity = Vector3.ZERO
	rotation.y = heading.angle_to(Vector2.UP)
	eyes.rotation.x = -0.1


func get_heading() -> Vector2:
	return Vector2.UP.rotated(-rotation.y)


func _turn(by: Vector2) -> void:
	rotate_y(-by.x)
	eyes.rotation.x = clampf(eyes.rotation.x - by.y, -MOST_PITCH, MOST_PITCH)
