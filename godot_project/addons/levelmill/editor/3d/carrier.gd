extends Area3D
## One end of a baked ladder or lift. It takes a character that steps on it to its Arrival,
## which lies in the other end.

## Marks a body on its way, so that the other end does not send it back.
const CARRIED := &"levelmill_carried"


func _ready() -> void:
	body_entered.connect(_carry)


func _carry(body: Node3D) -> void:
	if body.has_meta(CARRIED):
		body.remove_meta(CARRIED)
	elif body is CharacterBody3D:
		body.set_meta(CARRIED, true)
		var arrival: Marker3D = $Arrival
		var height: float = body.global_position.y - global_position.y
		body.global_position = arrival.global_position + Vector3.UP * height
		body.reset_physics_interpolation()
