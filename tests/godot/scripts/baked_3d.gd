extends "case.gd"
## Walks a level that was baked in 3D. It runs in a project without the add-on.

const SPEED := 6.0
const MOST_STEPS := 2000


## Returns how many rooms it has reached.
func walk_to_every_room() -> int:
	var level: Node3D = load(given.scene).instantiate()
	add_child(level)
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.25
	shape.position.y = 1.0
	body.add_child(shape)
	body.floor_snap_length = 0.5
	body.position = level.get_node("Start").position
	add_child(body)
	var paths := body.get_world_3d().navigation_map
	while not (
		NavigationServer3D.map_get_iteration_id(paths)
		and NavigationServer3D.map_get_closest_point_owner(paths, body.position).is_valid()
	):
		await physics_frames(1)
	await physics_frames(20)
	var markers := level.find_children("*", "Marker3D").filter(
		func(marker: Node) -> bool: return marker.get_parent().name == &"Rooms"
	)
	for marker: Marker3D in markers:
		var goal := NavigationServer3D.map_get_closest_point(paths, marker.global_position)
		await _follow(body, NavigationServer3D.map_get_path(paths, body.position, goal, true))
		check(
			body.position.distance_to(goal) < 0.5, "%s: at %s" % [marker.get_path(), body.position]
		)
	return markers.size()


## Where the path leads straight up or down, it walks on, and so onto the ladder.
func _follow(body: CharacterBody3D, path: PackedVector3Array) -> void:
	var next := 0
	for step in MOST_STEPS:
		var way := path[next] - body.position
		var flat := Vector3(way.x, 0, way.z)
		if flat.length() < 0.15 and absf(way.y) > 1:
			flat = _find_carrier_near(body).global_position - body.position
			var aim := body.position + flat
			for push in 30:  # as a player does, who can't let go the moment that they arrive
				await _step(body, (aim - body.position).slide(Vector3.UP))
			check(absf(path[next].y - body.position.y) < 1, "it is carried once")
		elif flat.length() < 0.15:
			next += 1
			if next == path.size():
				return
		else:
			await _step(body, flat)


func _find_carrier_near(body: Node3D) -> Area3D:
	var areas := find_children("*", "Area3D", true, false)
	var distances := areas.map(
		func(area: Node3D) -> float: return area.global_position.distance_to(body.position)
	)
	return areas[distances.find(distances.min())]


func _step(body: CharacterBody3D, way: Vector3) -> void:
	body.velocity = way.normalized() * SPEED + Vector3.DOWN * (0 if body.is_on_floor() else 5)
	body.move_and_slide()
	await physics_frames(1)
