class_name DemoPlayer
extends CharacterBody2D
## Walks by keyboard or gamepad, and uses the nearest [DemoUsable].

const ROW_OF_FACING: Dictionary[Vector2, int] = {
	Vector2.DOWN: 0, Vector2.LEFT: 1, Vector2.RIGHT: 2, Vector2.UP: 3
}

@export_range(1, 400, 1, "suffix:px/s") var speed := 88.0
## How far the player is steered sideways, round a corner that is in the way.
@export_range(0, 16, 1, "suffix:px") var corner_assist := 10
## The distance walked for each frame of the animation.
@export_range(1, 32, 1, "suffix:px") var stride := 9.0

## Off while a menu or a fade has the screen.
var is_in_control := true
## What the `use` action would use now. Null if nothing is in reach.
var usable: DemoUsable
## One of the four directions.
var facing := Vector2.DOWN

var _walked := 0.0
var _last_step := Vector2.ZERO

@onready var _figure: Node2D = $Figure
@onready var _sprite: Sprite2D = $Figure/Sprite
@onready var _dust: CPUParticles2D = $Figure/Dust
@onready var _reach: Area2D = $Reach


func _physics_process(delta: float) -> void:
	var wish := Input.get_vector("walk_left", "walk_right", "walk_up", "walk_down")
	if not is_in_control:
		wish = Vector2.ZERO
	var before := position
	if wish:
		velocity = _round_corners(wish, speed * delta) * speed
		move_and_slide()
	_last_step = position - before
	_animate(wish)
	usable = _find_usable() if is_in_control else null


func _process(_delta: float) -> void:
	# Drawn between two physics steps, so that walking is even at any refresh rate.
	_figure.position = _last_step * (Engine.get_physics_interpolation_fraction() - 1.0)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("use") and is_in_control and is_instance_valid(usable):
		usable.used.emit()
		get_viewport().set_input_as_handled()


func place_at(world: Vector2) -> void:
	global_position = world
	_last_step = Vector2.ZERO
	_figure.position = Vector2.ZERO
	_sprite.frame = 0
	usable = null


## In place of its own physics process, for a player that something else moves. It can use only
## what lies toward [param heading].
func follow(world: Vector2, heading: Vector2) -> void:
	_last_step = Vector2.ZERO
	global_position = world
	_animate(heading)
	usable = _find_usable(heading, -2.0)


## The way to walk: as wished, or sideways if that soon clears what is straight ahead.
func _round_corners(wish: Vector2, step: float) -> Vector2:
	var ahead := _main_direction(wish)
	if wish.normalized().dot(ahead) < 0.9 or not test_move(global_transform, ahead * step):
		return wish
	for distance in range(1, corner_assist + 1):
		for side: Vector2 in [ahead.orthogonal(), -ahead.orthogonal()]:
			var shifted := global_transform.translated(side * distance)
			if not (test_move(shifted, ahead * 2) or test_move(global_transform, side * distance)):
				return side * minf(wish.length(), distance / step)
	return wish


func _animate(wish: Vector2) -> void:
	var is_walking := _last_step.length() > 0.1
	_walked = _walked + _last_step.length() if is_walking else 0.0
	_dust.emitting = is_walking
	_sprite.frame_coords.x = ceili(_walked / stride) % _sprite.hframes
	if wish:
		facing = _main_direction(wish)
		_sprite.frame_coords.y = ROW_OF_FACING[facing]


func _find_usable(ahead := facing, least_ahead := -INF) -> DemoUsable:
	var nearest: DemoUsable
	var least := INF
	for area in _reach.get_overlapping_areas():
		var toward := area.global_position - global_position
		# What is straight ahead wins over what is merely near.
		var distance := toward.length() * (2.0 - toward.normalized().dot(ahead))
		var is_in_view := toward.dot(ahead) >= least_ahead
		if area is DemoUsable and is_in_view and area.get_prompt(self) and distance < least:
			nearest = area
			least = distance
	return nearest


static func _main_direction(wish: Vector2) -> Vector2:
	if absf(wish.x) >= absf(wish.y):
		return Vector2.RIGHT if wish.x > 0 else Vector2.LEFT
	return Vector2.DOWN if wish.y > 0 else Vector2.UP
