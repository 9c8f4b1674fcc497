extends RefCounted
## Reads the shapes of physics bodies and areas where their nodes now stand. The physics server's
## own answers lag a step or two behind.


## The larger side, in cells, of the box around a body's shapes. 0 if it has none.
static func width_of(body: Node2D, cell_transform: Transform2D) -> float:
	var size := box_of(body, cell_transform).size
	return maxf(size.x, size.y)


## That box, in cells. With no shapes, it is the body's origin.
static func box_of(body: Node2D, cell_transform: Transform2D) -> Rect2:
	var to_cells := cell_transform.affine_inverse()
	var low := Vector2.INF
	var high := -Vector2.INF
	for each in _shapes_of(body):
		var xform: Transform2D = to_cells * each[1]
		var middle: Vector2 = xform * each[0].get_rect().get_center()
		var reach := Vector2(
			_reach_of(each[0], Vector2(xform.x.x, xform.y.x)),
			_reach_of(each[0], Vector2(xform.x.y, xform.y.y))
		)
		low = low.min(middle - reach)
		high = high.max(middle + reach)
	if low.is_finite():
		return Rect2(low, high - low)
	return Rect2(to_cells * body.global_position, Vector2.ZERO)


static func overlap(first: Node2D, second: Node2D) -> bool:
	for one in _shapes_of(first):
		for other in _shapes_of(second):
			if one[0].collide(one[1], other[0], other[1]):
				return true
	return false


## How far a shape extends from its middle along an axis, times that axis's length.
static func _reach_of(shape: Shape2D, axis: Vector2) -> float:
	var half := shape.get_rect().size / 2
	if shape is CircleShape2D or shape is CapsuleShape2D:
		return half.x * axis.length() + (half.y - half.x) * absf(axis.y)
	var outline: Variant = shape.get("points")
	if not outline:
		return half.dot(axis.abs())
	var reach := 0.0
	for point: Vector2 in outline:
		reach = maxf(reach, absf((point - shape.get_rect().get_center()).dot(axis)))
	return reach


## Each enabled shape, with its global transform.
static func _shapes_of(node: Node2D) -> Array[Array]:
	var found: Array[Array] = []
	var body := node as CollisionObject2D
	for holder in body.get_shape_owners() if body else PackedInt32Array():
		var xform := body.global_transform * body.shape_owner_get_transform(holder)
		for index in body.shape_owner_get_shape_count(holder):
			if not body.is_shape_owner_disabled(holder):
				found.append([body.shape_owner_get_shape(holder, index), xform])
	return found
