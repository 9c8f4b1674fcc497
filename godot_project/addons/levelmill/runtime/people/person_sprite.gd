class_name LevelmillPersonSprite
extends AnimatedSprite2D
## Shows a look, standing or walking in four directions, with its feet on this node's origin.

## With none, the add-on's own is used.
@export var wardrobe: LevelmillWardrobe:
	set(value):
		wardrobe = value
		_dress()
## The parts to draw from [member wardrobe]. With none, nothing shows.
@export var look: LevelmillAppearance:
	set(value):
		look = value
		_dress()

var _facing := "south"
var _is_walking := false
## Held, since it keeps its sheets only for as long as someone holds it.
var _in_use: LevelmillWardrobe


func _ready() -> void:
	_dress()


## Walks on the spot towards [param motion]. [constant Vector2.ZERO] stands, facing as before.
func show_motion(motion: Vector2) -> void:
	if motion:
		_turn(motion)
	_is_walking = motion != Vector2.ZERO
	_animate()


## Stands, looking in a direction.
func face(direction: Vector2) -> void:
	_turn(direction)
	show_motion(Vector2.ZERO)


func _turn(direction: Vector2) -> void:
	if absf(direction.x) > absf(direction.y):
		_facing = "east" if direction.x > 0 else "west"
	else:
		_facing = "north" if direction.y < 0 else "south"


func _dress() -> void:
	if not is_node_ready():
		return
	_in_use = wardrobe if wardrobe else LevelmillWardrobe.get_default()
	sprite_frames = _in_use.get_frames(look) if look else null
	offset = _in_use.get_offset(look)
	_animate()


func _animate() -> void:
	if sprite_frames:
		play(("walk_" if _is_walking else "stand_") + _facing)
		if sprite_frames.get_frame_count(animation) == 1 and not _is_walking:
			pause()
