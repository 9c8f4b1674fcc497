extends RefCounted
## Shuts the openings of 3D prefab rooms that lead nowhere, in the look of the wall beside each.
## An opening is an `Opening3D` of Python's model/art.py, and points are the room's own.

const _Bodies := preload("../bodies.gd")
const _CollisionProbe := preload("../../rooms/3d/collision_probe.gd")

## In metres. A threshold is seen only where the room has no floor of its own.
const THRESHOLD_SUNK := 0.04
const THRESHOLD_THICKNESS := 0.2

var _skin: LevelmillSkin3D
## By mesh, a box of one metre that looks like it.
var _cubes: Dictionary[Resource, Mesh] = {}


func _init(skin: LevelmillSkin3D) -> void:
	_skin = skin


static func point_from(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


## It stays in the tree, since the room's script may look for it.
static func switch_off(node: Node) -> void:
	node.set("visible", false)
	node.process_mode = Node.PROCESS_MODE_DISABLED
	for each: Node in [node] + node.find_children("*", "", true, false):
		if each is CollisionShape3D or each is CollisionPolygon3D:
			each.disabled = true
		elif each is GridMap or each is CSGShape3D:
			each.collision_layer = 0


## Carries a GridMap's wall on through the opening. False unless that is of whole cells.
func fill_cells(opening: Dictionary, room: Node) -> bool:
	var grid := room.get_node_or_null(opening.jamb) as GridMap
	if not grid:
		return false
	var into := _CollisionProbe.transform_within(grid, room).affine_inverse()
	var box := (into * _box_of(opening)).grow(-0.01)
	var jamb := grid.local_to_map(into * point_from(opening.in_jamb))
	var first := grid.local_to_map(box.position)
	var last := grid.local_to_map(box.end)
	var outward := into.basis * Vector3(opening.outward[0], 0, opening.outward[1])
	var axis := Vector3.AXIS_X if absf(outward.z) > absf(outward.x) else Vector3.AXIS_Z
	var is_whole_wall := box.size[2 - axis] > grid.cell_size[2 - axis] * 0.8
	if last[axis] - first[axis] < 2 or not is_whole_wall:  # the box reaches into both jambs
		return false
	for lane in range(first[axis] + 1, last[axis]):
		for y in range(first.y, last.y + 1):
			for depth in range(first[2 - axis], last[2 - axis] + 1):
				var model := Vector3i(depth, y, depth)
				model[axis] = jamb[axis]
				var cell := model
				cell[axis] = lane
				if grid.get_cell_item(model) != GridMap.INVALID_CELL_ITEM:
					grid.set_cell_item(
						cell, grid.get_cell_item(model), grid.get_cell_item_orientation(model)
					)
	return true


func make_box(opening: Dictionary, room: Node) -> Node3D:
	var node := _make_block(_box_of(opening), opening, room)
	node.name = "Seal"
	return node


func make_threshold(opening: Dictionary, in_3d: Dictionary, room: Node) -> Node3D:
	var along := Vector3(absi(opening.outward[1]), 0, absi(opening.outward[0]))
	var flat: Vector3 = (Vector3(1, 0, 1) + along * (opening.width - 1)) * in_3d.cell_size
	var box := AABB(point_from(opening.middle) - flat / 2, flat)
	if opening.seal:
		box = box.merge(AABB(_box_of(opening).position, _box_of(opening).size * Vector3(1, 0, 1)))
	box.position.y = in_3d.floor - THRESHOLD_SUNK - THRESHOLD_THICKNESS
	box.size.y = THRESHOLD_THICKNESS
	var node := _make_block(box, opening, room)
	node.name = "Threshold"
	node.get_child(0).position.y += THRESHOLD_SUNK * 0.9
	return node


static func _box_of(opening: Dictionary) -> AABB:
	return AABB(point_from(opening.seal[0]), point_from(opening.seal[1]))


## Its shape comes first.
func _make_block(box: AABB, opening: Dictionary, room: Node) -> Node3D:
	var jamb := room.get_node_or_null(opening.jamb) if opening.jamb else null
	var solid := jamb.get_parent() if jamb is CollisionShape3D else jamb
	var body := _Bodies.make_body(solid.collision_layer if solid else _skin.collision_layer)
	_Bodies.add_box(body, box)
	var block := MeshInstance3D.new()
	block.name = "Block"
	block.transform = Transform3D(Basis.from_scale(box.size), box.get_center())
	_dress(block, solid, opening, room)
	body.add_child(block)
	return body


func _dress(block: MeshInstance3D, solid: Node, opening: Dictionary, room: Node) -> void:
	var mesh: Mesh
	if solid is GridMap:
		var into := _CollisionProbe.transform_within(solid, room).affine_inverse()
		var item: int = solid.get_cell_item(solid.local_to_map(into * point_from(opening.in_jamb)))
		mesh = solid.mesh_library.get_item_mesh(item) if item >= 0 else null
	elif solid is CSGShape3D:
		block.material_override = (
			solid.material_override if solid.material_override else solid.get("material")
		)
	elif solid:
		var near := [solid.get_parent()] + solid.get_children() + solid.get_parent().get_children()
		var index := near.find_custom(
			func(each: Node) -> bool: return each is MeshInstance3D and each.mesh
		)
		mesh = near[index].mesh if index >= 0 else null
		if mesh:
			block.material_override = (
				near[index].get_active_material(0) if mesh.get_surface_count() == 1 else null
			)
	if not _cubes.has(mesh):
		_cubes[mesh] = _cube_like(mesh)
	block.mesh = _cubes[mesh]


## A kit's texture is often a sheet of colours, so the cube takes one point of it: that of the
## mesh's largest triangle.
static func _cube_like(mesh: Mesh) -> Mesh:
	var cube := BoxMesh.new().get_mesh_arrays()
	var material: Material
	var largest := 0.0
	for surface in mesh.get_surface_count() if mesh else 0:
		var arrays := mesh.surface_get_arrays(surface)
		var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var order: Variant = (
			arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else range(points.size())
		)
		for at in range(0, order.size() - 2, 3):
			var corner := points[order[at]]
			var normal := (points[order[at + 1]] - corner).cross(points[order[at + 2]] - corner)
			var area := Vector2(normal.x, normal.z).length()
			if area > largest:
				largest = area
				material = mesh.surface_get_material(surface)
				var uvs: Variant = arrays[Mesh.ARRAY_TEX_UV]
				if uvs:
					cube[Mesh.ARRAY_TEX_UV].fill(
						(uvs[order[at]] + uvs[order[at + 1]] + uvs[order[at + 2]]) / 3
					)
	var made := ArrayMesh.new()
	made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, cube)
	made.surface_set_material(0, material)
	return made
