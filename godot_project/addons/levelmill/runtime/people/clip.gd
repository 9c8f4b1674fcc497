extends RefCounted
## The frames of one animation in one direction.

var frames: Array[Image] = []
## In frames a second. With 0, the wardrobe says.
var speed := 0.0
## Each frame's relative duration. Empty if they are all 1.
var durations := PackedFloat32Array()


## A copy with [param change] applied to a copy of each frame.
func edited(change: Callable) -> RefCounted:
	var copy := new()
	copy.speed = speed
	copy.durations = durations
	for frame in frames:
		copy.frames.append(frame.duplicate())
		change.call(copy.frames[-1])
	return copy
