extends RefCounted
## A 3D room's fixed collision in a physics space of its own. Points are the room's own.

const _ScriptlessScene := preload("../scriptless_scene.gd")

## Around all of it.
var bounds := AABB()
## By shape: the node that it comes from, and its box.
var sources: Array[Node3D] = []
var boxes: Array[AABB] = []

var _space := PhysicsServer3D.space_create()
var _body := PhysicsServer3D.body_create()
var _shapes: Array[Shape3D] = []
var _copies: Dictionary[Shape3D, ConcavePolygonShape3D] = {}
var _ray := PhysicsRayQueryParameters3D.new()
var _query := PhysicsShapeQueryParameters3D.new()
var _box := BoxShape3D.new()


## [param ignored] and the nodes below them are left out.
func _init(room: Node, scriptless: _ScriptlessScene, ignored: Array) -> void:
	PhysicsServer3D.body_set_mode(_body, PhysicsServer3D.BODY_MODE_STATIC)
	for node: Node in [room] + room.find_children("*", "Node3D", true, false):
		if not ignored.any(
			func(each: Node) -> bool: return each == node or each.is_ancestor_of(node)
		):
			_gather(node, room, scriptless)
	PhysicsServer3D.body_set_space(_body, _space)
	_ray.hit_back_faces = false
	_box.margin = 0.001
	_query.shape = _box


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		PhysicsServer3D.free_rid(_body)
		PhysicsServer3D.free_rid(_space)


static func transform_within(node: Node, top: Node) -> Transform3D:
	var transform := Transform3D.IDENTITY
	while node != top:
		transform = node.transform * transform if node is Node3D else transform
		node = node.get_parent()
	return transform


## The first hit, with `position`, `normal` and `shape`. Empty if there is none.
func cast(from: Vector3, to: Vector3) -> Dictionary:
	_ray.from = from
	_ray.to = to
	return PhysicsServer3D.space_get_direct_state(_space).intersect_ray(_ray)


## The node of a shape that reaches into the box, or null.
func find_in(box: AABB) -> Node3D:
	if not _box.size.is_equal_approx(box.size):
		_box.size = box.size
	_query.transform.origin = box.get_center()
	var hits := PhysicsServer3D.space_get_direct_state(_space).intersect_shape(_query, 1)
	return sources[hits[0].shape] if hits else null


func _gather(node: Node, room: Node, scriptless: _ScriptlessScene) -> void:
	if node is GridMap and node.mesh_library and node.collision_layer:
		_gather_cells(node, transform_within(node, room))
	elif node is CSGShape3D and node.get_parent() is not CSGShape3D and node.use_collision:
		node.call("_update_shape")  # which Godot leaves until the node is in a tree
		_add(node.bake_collision_shape(), transform_within(node, room), node)
	elif node is CollisionShape3D and _is_fixed(node, room, scriptless):
		_add(node.shape, transform_within(node, room), node)


func _gather_cells(grid: GridMap, transform: Transform3D) -> void:
	var items := grid.mesh_library.get_item_list()
	for cell in grid.get_used_cells():
		var item := grid.get_cell_item(cell)
		var shapes := grid.mesh_library.get_item_shapes(item) if item in items else []
		var turned := grid.get_cell_item_basis(cell) * grid.cell_scale
		for index in range(0, shapes.size(), 2):
			var placed := transform * Transform3D(turned, grid.map_to_local(cell))
			_add(shapes[index], placed * shapes[index + 1], grid)


## A body with a script, such as a door or a barrel, may open or break.
static func _is_fixed(shape: CollisionShape3D, room: Node, scriptless: _ScriptlessScene) -> bool:
	var body := shape.get_parent() as StaticBody3D
	if not body or body is AnimatableBody3D or not body.collision_layer or shape.disabled:
		return false
	var thing: Node = body
	while thing != room and not thing.scene_file_path:
		thing = thing.get_parent()
	return [body, thing].all(
		func(each: Node) -> bool: return each == room or not scriptless.has_script(each)
	)


## Or a box whose middle lies behind a face would pass through it.
func _two_sided(shape: ConcavePolygonShape3D) -> Shape3D:
	if not _copies.has(shape):
		_copies[shape] = shape.duplicate()
		_copies[shape].backface_collision = true
	return _copies[shape]


func _add(shape: Shape3D, transform: Transform3D, source: Node3D) -> void:
	if not shape or shape is WorldBoundaryShape3D:
		return
	if shape is ConcavePolygonShape3D:
		if shape.get_faces().is_empty():
			return
		shape = _two_sided(shape)
	var box := transform * shape.get_debug_mesh().get_aabb()
	bounds = bounds.merge(box) if boxes else box
	boxes.append(box)
	sources.append(source)
	_shapes.append(shape)
	PhysicsServer3D.body_add_shape(_body, shape.get_rid(), transform)
