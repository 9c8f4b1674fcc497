class_name GalleryPlayer
extends DemoPlayer
## The demos' player, who also runs and jumps in side-view levels, with the level's own figures.

const CLIMB_STRIDE := 6.0

@export var map: LevelmillMap

var _travelled := 0.0

@onready var jumper: LevelmillJumper = $Jumper
@onready var _runner: Sprite2D = $Figure/Runner


func _physics_process(delta: float) -> void:
	if not _runner.visible:
		super(delta)
		return
	var stick := Vector2(
		Input.get_axis("walk_left", "walk_right"), Input.get_axis("walk_up", "walk_down")
	)
	jumper.stick = stick if is_in_control else Vector2.ZERO
	jumper.holds_jump = is_in_control and Input.is_action_pressed("jump")
	jumper.holds_dash = is_in_control and Input.is_action_pressed("dodge")
	_last_step = velocity * delta
	_pose()
	usable = _find_usable() if is_in_control else null


func _unhandled_input(event: InputEvent) -> void:
	if not (_runner.visible and event is InputEventKey and event.is_action("jump")):
		super(event)


## Takes the shape that the map's level calls for, and stands on a cell: by default the start.
func enter_level(cell: Variant) -> void:
	var level := map.level
	var is_side_view := level.is_side_view()
	motion_mode = MOTION_MODE_GROUNDED if is_side_view else MOTION_MODE_FLOATING
	_sprite.visible = not is_side_view
	_runner.visible = is_side_view
	$Feet.disabled = is_side_view
	$Box.disabled = not is_side_view
	place_at(map.cell_to_world(level.start if cell == null else cell))
	if is_side_view:
		var size := map.get_cell_transform().basis_xform(
			Vector2(level.physics.width, level.physics.height)
		)
		$Box.shape.size = size
		_runner.position.y = size.y / 2
		_runner.scale = Vector2.ONE * maxf(roundf(size.y / 14), 1)
		_dust.position.y = size.y / 2
		map.respawn(self)


func _pose() -> void:
	_travelled += _last_step.length()
	_dust.emitting = is_on_floor() and absf(velocity.x) > 10
	if absf(jumper.stick.x) > 0.1:
		_runner.flip_h = jumper.stick.x < 0
		facing = Vector2(signf(jumper.stick.x), 0)
	if jumper.is_on_ladder:
		_runner.frame_coords = Vector2i(int(_travelled / CLIMB_STRIDE) % 2, 3)
	elif jumper.is_dashing or not is_on_floor():
		_runner.frame_coords = Vector2i(2 if jumper.is_dashing else int(velocity.y > 0), 2)
	elif _dust.emitting:
		_runner.frame_coords = Vector2i(int(_travelled / stride) % 4, 1)
	else:
		_runner.frame_coords = Vector2i(int(Time.get_ticks_msec() / 600.0) % 2, 0)
