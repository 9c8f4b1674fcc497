class_name LevelmillSight
extends Node2D
## What can be seen from here: within a range and a cone, and not through walls or shut doors.

const DEGREES_A_RAY := 4.0

## With none, the nearest one above.
@export var map: LevelmillMap
## How far it sees, in cells.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:cells") var reach := 7.0
## The whole width of the cone. 360 sees all around.
@export_range(1.0, 360.0, 1.0, "degrees") var cone_degrees := 100.0
## In the map's own coordinates.
@export var facing := Vector2.DOWN
## Draws what it sees.
@export var shows_cone := false:
	set(value):
		if value != shows_cone:
			shows_cone = value
			set_process(value)
			queue_redraw()
## What [member shows_cone] fills the cone with.
@export var cone_color := Color(1.0, 0.87, 0.35, 0.25)


func _ready() -> void:
	map = map if map else LevelmillMap.find_above(self)
	set_process(shows_cone)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if not (shows_cone and is_instance_valid(map) and map.level):
		return
	var rim := global_transform.affine_inverse() * get_outline()
	var colors := PackedColorArray([cone_color, cone_color, cone_color])
	# Triangles, since a cone that is pressed against a wall is no valid polygon.
	for index in rim.size() - 1:
		draw_primitive([Vector2.ZERO, rim[index], rim[index + 1]], colors, [])


## [param world] is in global coordinates.
func can_see(world: Vector2) -> bool:
	if not (is_instance_valid(map) and map.level):
		return false
	var to_cells := map.get_cell_transform().affine_inverse()
	var line := to_cells.basis_xform(world - global_position)
	if line.length() > reach:
		return false
	var is_ahead := absf(_facing_in_cells().angle_to(line)) <= deg_to_rad(cone_degrees) / 2 + 1e-6
	return is_ahead and map.has_line_of_sight(global_position, world)


## Turns towards a motion. [constant Vector2.ZERO] leaves it as it is.
func turn(motion: Vector2) -> void:
	if motion:
		facing = motion.normalized()


## The far edge of what it sees, from one side of the cone to the other, in global coordinates.
func get_outline() -> PackedVector2Array:
	var rim := PackedVector2Array()
	var to_world := map.get_cell_transform()
	var ahead := _facing_in_cells().normalized() * reach
	var steps := ceili(cone_degrees / DEGREES_A_RAY)
	for ray in steps + 1:
		var line := ahead.rotated(deg_to_rad(cone_degrees) * (float(ray) / steps - 0.5))
		rim.append(map.cast_ray(global_position, global_position + to_world.basis_xform(line)))
	return rim


func _facing_in_cells() -> Vector2:
	var to_cells := map.get_cell_transform().affine_inverse() * map.global_transform
	return to_cells.basis_xform(facing)
