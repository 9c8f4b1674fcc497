extends RefCounted
## For what belongs to the screen and not to the game's world, such as fades.


## A frame's length without [member Engine.time_scale], which may be 0.
static func unscaled(delta: float) -> float:
	if Engine.time_scale > 0.0:
		return delta / Engine.time_scale
	return 1.0 / clampf(Engine.get_frames_per_second(), 30.0, 144.0)
