extends Area3D
## One end of a baked ladder or lift. It takes a character that steps on it to its Arrival.


func _ready() -> void:
	body_entered.connect(_carry)


func _carry(body: Node3D) -> void:
	if body is CharacterBody3D:
		var arrival: Marker3D = $Arrival
		var height: float = body.global_position.y - global_position.y
		body.global_position = arrival.global_position + Vector3.UP * height
		body.reset_physics_interpolation()
