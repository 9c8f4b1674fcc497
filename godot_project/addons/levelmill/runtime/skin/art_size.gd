extends RefCounted
## Measures a look by its picture, or by its scene's static collision. No script of a scene runs.

## In cells. Art may overhang its cells by this much.
const OVERHANG := 0.3


## A picture may rise above its cells, so only collision says how deep a thing is.
static func in_cells(look: LevelmillLook, cell: Vector2i) -> Vector2i:
	if look is LevelmillVariedLook:
		var largest := Vector2i.ONE
		for variant: LevelmillLook in look.variants:
			largest = largest.max(in_cells(variant, cell))
		return largest
	var cells := Vector2i((in_pixels(look) / Vector2(cell) - Vector2.ONE * OVERHANG).ceil()).maxi(1)
	return cells if look is LevelmillSceneLook else Vector2i(cells.x, 1)


## Zero if it has neither.
static func in_pixels(look: LevelmillLook) -> Vector2:
	if look is LevelmillVariedLook:
		return in_pixels(look.variants[0]) if look.variants else Vector2.ZERO
	if look and look.has_method("load_art"):
		look.call("load_art")
	if look is LevelmillSpriteLook and look.texture:
		return look.texture.get_size()
	if look is not LevelmillSceneLook or not look.scene:
		return Vector2.ZERO
	var nodes: Dictionary[String, Dictionary] = {}
	_read_nodes(look.scene.get_state(), ".", nodes)
	var bounds := Rect2()
	for path in nodes:
		var outline := _outline_of(nodes[path])
		if outline.has_area() and nodes.get(path.get_base_dir(), {}).get("type") == &"StaticBody2D":
			outline = _transform_of(path, nodes) * outline
			bounds = bounds.merge(outline) if bounds.has_area() else outline
	return bounds.size


## Whether it is a scene with a body of its own on all of these physics layers.
static func has_body(look: LevelmillLook, layers: int) -> bool:
	if look is LevelmillVariedLook:
		return not look.variants.is_empty() and look.variants.all(has_body.bind(layers))
	if look is LevelmillSceneLook and look.has_method("load_art"):
		look.call("load_art")
	if look is not LevelmillSceneLook or not look.scene:
		return false
	var nodes: Dictionary[String, Dictionary] = {}
	_read_nodes(look.scene.get_state(), ".", nodes)
	for path in nodes:
		var body: Dictionary = nodes.get(path.get_base_dir(), {})
		var is_shape: bool = _outline_of(nodes[path]).has_area() and not nodes[path].get("disabled")
		if is_shape and ClassDB.is_parent_class(body.get("type", &"Node"), &"PhysicsBody2D"):
			if body.get("collision_layer", 1) & layers == layers:
				return true
	return false


## Each node's type and stored properties, by its path, through instances and inherited scenes.
static func _read_nodes(
	state: SceneState, root: String, nodes: Dictionary[String, Dictionary]
) -> void:
	for node in state.get_node_count():
		var path := root + str(state.get_node_path(node)).trim_prefix(".")
		if state.get_node_instance(node):
			_read_nodes(state.get_node_instance(node).get_state(), path, nodes)
		var values: Dictionary = nodes.get_or_add(path, {})
		for index in state.get_node_property_count(node):
			var property := state.get_node_property_name(node, index)
			values[property] = state.get_node_property_value(node, index)
		if state.get_node_type(node):
			values["type"] = state.get_node_type(node)


static func _outline_of(node: Dictionary) -> Rect2:
	if node.get("shape") is Shape2D:
		return node.shape.get_rect()
	var is_polygon: bool = node.get("type") == &"CollisionPolygon2D" and node.get("polygon", [])
	var outline := Rect2(node.polygon[0], Vector2.ZERO) if is_polygon else Rect2()
	for point: Vector2 in node.polygon if is_polygon else []:
		outline = outline.expand(point)
	return outline


static func _transform_of(path: String, nodes: Dictionary[String, Dictionary]) -> Transform2D:
	var node: Dictionary = nodes.get(path, {})
	var own := Transform2D(
		node.get("rotation", 0.0),
		node.get("scale", Vector2.ONE),
		0.0,
		node.get("position", Vector2.ZERO)
	)
	return own if path == "." else _transform_of(path.get_base_dir(), nodes) * own
