extends "case.gd"
## Helpers for cases that show a level in 3D.

const SPEED := 12.0

var map := LevelmillMap3D.new()


func _ready() -> void:
	add_child(map)


func show_new(recipe: String, level_seed: Variant = 1, params := {}) -> LevelmillLevel:
	var level := await Levelmill.generate(recipe, level_seed, params)
	same(str(level.error), "<null>", "generating")
	same(str(await map.show_level(level)), "<null>", "showing " + recipe)
	return level


## With Godot's default capsule, and its origin at its feet.
func add_body(at: Vector3) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.position.y = 1
	body.add_child(shape)
	body.collision_layer = 2
	body.position = at
	add_child(body)
	return body


## One physics step toward a point, under gravity.
func step_toward(body: CharacterBody3D, point: Vector3) -> void:
	await get_tree().physics_frame
	var flat := (point - body.global_position) * Vector3(1, 0, 1)
	body.velocity = (flat * 60).limit_length(SPEED) + Vector3.DOWN * 3 * int(not body.is_on_floor())
	body.move_and_slide()


## Returns whether every point was reached. A ladder or a lift may carry the body past some.
func walk(body: CharacterBody3D, path: PackedVector3Array) -> bool:
	for index in path.size():
		var point := path[index]
		var frames_left := 40 + int(body.global_position.distance_to(point) * 12)
		while (body.global_position - point).slide(Vector3.UP).length() > 0.1:
			var before := body.global_position
			await step_toward(body, point)
			frames_left -= 1
			if absf(body.global_position.y - before.y) > 2:
				var rest := map.find_open_path(body.global_position, path[-1])
				return index == path.size() - 1 or await walk(body, rest)
			if frames_left == 0:
				return false
	await physics_frames(mini(path.size(), 2))
	return not path.is_empty() and absf(body.global_position.y - path[-1].y) < 0.6


func follow_agent(body: CharacterBody3D, agent: NavigationAgent3D, to: Vector3) -> bool:
	agent.target_position = to
	for _frame in 1500:
		var next := agent.get_next_path_position()
		if agent.is_navigation_finished():
			break
		await step_toward(body, next)
	return body.global_position.distance_to(to) < 0.6


## Where a ray first meets collision, or null.
func hit(from: Vector3, to: Vector3, mask := 1) -> Variant:
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	query.hit_from_inside = true
	return map.get_world_3d().direct_space_state.intersect_ray(query).get("position")


## Every triangle that the map's MultiMeshes draw.
func get_drawn_faces() -> PackedVector3Array:
	var faces := PackedVector3Array()
	for node: MultiMeshInstance3D in map.find_children("*", "MultiMeshInstance3D", true, false):
		var own := node.multimesh.mesh.get_faces()
		var rows := node.multimesh.buffer.to_byte_array().to_vector4_array()
		for at in range(0, rows.size(), 3):
			var placed := Transform3D(
				Projection(rows[at], rows[at + 1], rows[at + 2], Vector4.ZERO)
			)
			placed.basis = placed.basis.transposed()
			placed.origin = Vector3(rows[at].w, rows[at + 1].w, rows[at + 2].w)
			faces.append_array(node.global_transform * placed * own)
	return faces
