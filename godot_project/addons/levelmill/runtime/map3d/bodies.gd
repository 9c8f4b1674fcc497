extends RefCounted
## Measures and makes 3D physics bodies.


## The box around a body's shapes, from its origin, at its global scale. It ignores the body's turn.
static func bounds_of(node: Node3D) -> AABB:
	var bounds := AABB()
	var body := node as CollisionObject3D
	for holder in body.get_shape_owners() if body else PackedInt32Array():
		for index in (
			0 if body.is_shape_owner_disabled(holder) else body.shape_owner_get_shape_count(holder)
		):
			var box := (
				body.shape_owner_get_transform(holder)
				* _bounds_of_shape(body.shape_owner_get_shape(holder, index))
			)
			bounds = bounds.merge(box) if bounds.has_surface() else box
	var scale := node.global_basis.get_scale() if node.is_inside_tree() else node.scale
	return Transform3D(Basis.from_scale(scale)) * bounds


## Puts its feet on a point, wherever its origin is.
static func stand(body: Node3D, point: Vector3) -> void:
	body.global_position = point - Vector3.UP * minf(bounds_of(body).position.y, 0)
	body.reset_physics_interpolation()


static func is_moving(body: Node) -> bool:
	return body is PhysicsBody3D and (body is not StaticBody3D or body is AnimatableBody3D)


static func make_body(layer: int) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.name = "Body"
	body.collision_layer = layer
	body.collision_mask = 0
	return body


## An area that notices every body.
static func make_reach(box: AABB) -> Area3D:
	var area := Area3D.new()
	area.name = "Reach"
	watch_all(area)
	add_box(area, box)
	return area


static func watch_all(area: Area3D) -> void:
	area.collision_layer = 0
	area.collision_mask = 0xFFFFFFFF
	area.monitorable = false
	area.input_ray_pickable = false


static func add_box(to: CollisionObject3D, box: AABB) -> CollisionShape3D:
	var shape := BoxShape3D.new()
	shape.size = box.size.maxf(0.01)
	return add_shape(to, shape, Transform3D(Basis.IDENTITY, box.get_center()))


static func add_shape(
	to: CollisionObject3D, shape: Shape3D, placed: Transform3D
) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	node.name = "Shape"
	node.shape = shape
	node.transform = placed
	to.add_child(node, true)
	return node


static func _bounds_of_shape(shape: Shape3D) -> AABB:
	if shape is CapsuleShape3D or shape is CylinderShape3D or shape is SphereShape3D:
		var size: Vector3 = Vector3.ONE * shape.radius * 2
		size.y = size.y if shape is SphereShape3D else shape.height
		return AABB(-size / 2, size)
	return shape.get_debug_mesh().get_aabb()
