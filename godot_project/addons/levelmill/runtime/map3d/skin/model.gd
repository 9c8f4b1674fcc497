extends RefCounted
## The meshes of one look, and what can be measured of them. Threads read only its variables.

const _Model := preload("model.gd")

const LEAF_NAMES: Array[String] = ["door", "leaf", "gate"]
## Each takes a side of LevelmillLevel.SIDES to the one that many places later.
const TURNS: Array[Basis] = [
	Basis.IDENTITY,
	Basis(Vector3.BACK, Vector3.UP, Vector3.LEFT),
	Basis(Vector3.LEFT, Vector3.UP, Vector3.FORWARD),
	Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT),
]
const TINY := 0.001

var look: LevelmillLook3D
var parts: Array[_Part] = []
var bounds := AABB()
## From the coordinates of the scene or item to this model's.
var base := Transform3D.IDENTITY
## Null for a mesh or an item.
var scene: PackedScene
## Whether the scene's root has a script, or moves by physics. It is then the game's to place.
var is_scripted := false
## Whether the scene holds more than meshes and collision, so that a MultiMesh can't stand for it.
var needs_nodes := false
var has_collision := false
## An item's: each shape, and then its transform.
var shapes := []

var _sliced: Dictionary[PackedFloat32Array, Array] = {}


class _Part:
	var name: String
	var mesh: Mesh
	var transform: Transform3D
	## Of the mesh as it is, once they are read. Copies of the part share them.
	var faces := PackedVector3Array()

	func _init(named: String, its_mesh: Mesh, placed: Transform3D) -> void:
		name = named
		mesh = its_mesh
		transform = placed

	func get_bounds() -> AABB:
		return transform * mesh.get_aabb()

	## Mesh.get_faces would build a tree of them too, which takes several times as long.
	func get_faces() -> PackedVector3Array:
		for surface in 0 if faces else mesh.get_surface_count():
			var arrays := mesh.surface_get_arrays(surface)
			var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
			if not arrays[Mesh.ARRAY_INDEX]:
				faces.append_array(points.slice(0, points.size() - points.size() % 3))
				continue
			var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
			for at in indices.size() - indices.size() % 3:
				faces.append(points[indices[at]])
		return transform * faces


func _init(of_look: LevelmillLook3D) -> void:
	look = of_look


func add_mesh(mesh: Mesh, transform := Transform3D.IDENTITY, name := "") -> void:
	parts.append(_Part.new(name, mesh, transform))
	bounds = bounds.merge(parts[-1].get_bounds()) if parts.size() > 1 else parts[0].get_bounds()


## Returns false if its root is no Node3D.
func add_scene(packed: PackedScene) -> bool:
	var root := packed.instantiate()
	if root is Node3D:
		scene = packed
		is_scripted = root.get_script() != null or root is CharacterBody3D or root is RigidBody3D
		_add_node(root, Transform3D.IDENTITY)
	if root:
		root.free()
	return scene != null


func transformed(by: Transform3D) -> _Model:
	var copy := _with_parts(parts, by)
	copy.base = by * base
	for field: String in ["scene", "is_scripted", "needs_nodes", "has_collision", "shapes"]:
		copy.set(field, get(field))
	return copy


func turned(quarters: int) -> _Model:
	return transformed(Transform3D(TURNS[posmod(quarters, 4)]))


## With this point as its origin.
func around(origin: Vector3) -> _Model:
	return transformed(Transform3D(Basis.IDENTITY, -origin))


## The middle of its underside.
func get_foot() -> Vector3:
	return Vector3(bounds.get_center().x, bounds.position.y, bounds.get_center().z)


## The transform that makes it fill a box, once it is turned by some quarters.
func fit_into(box: AABB, quarters := 0) -> Transform3D:
	var size := (TURNS[quarters].transposed() * box.size).abs()
	var scale := Vector3.ONE
	for axis in 3:
		if bounds.size[axis] > TINY:
			scale[axis] = size[axis] / bounds.size[axis]
	var basis := TURNS[quarters] * Basis.from_scale(scale)
	return Transform3D(basis, box.get_center() - basis * bounds.get_center())


## The frame and the leaf of a doorway that has both, or else nothing.
func split_leaf() -> Array[_Model]:
	var leaves := parts.filter(_is_leaf)
	var frame := parts.filter(func(part: _Part) -> bool: return part not in leaves)
	if leaves.is_empty() or frame.is_empty():
		return []
	return [_with_parts(frame), _with_parts(leaves)]


## Three points for each triangle.
func get_faces() -> PackedVector3Array:
	var faces := PackedVector3Array()
	for part in parts:
		faces.append_array(part.get_faces())
	return faces


## The sum of its triangles' normals, each as long as twice its area. A closed shape's is zero.
func get_facing() -> Vector3:
	var faces := get_faces()
	var sum := Vector3.ZERO
	for at in range(0, faces.size(), 3):
		sum += _area_of(faces, at)
	return sum


## How far along a direction its largest flat side toward that direction lies. Pebbles on a floor,
## or a wall's plinth, reach farther.
func find_surface(toward: Vector3) -> float:
	var faces := get_faces()
	var areas: Dictionary[float, float] = {}
	for at in range(0, faces.size(), 3):
		var area := _area_of(faces, at)
		if area.normalized().dot(toward) > 0.95:
			var level := snappedf(faces[at].dot(toward), 0.005)
			areas[level] = areas.get(level, 0.0) + area.length()
	if areas.is_empty():
		return bounds.get_support(toward).dot(toward)
	return areas.find_key(areas.values().max())


## Turned so that its highest part, such as a chair's back or a top step, is toward -Z.
func with_high_side_back() -> _Model:
	var high := AABB()
	for point in get_faces():
		if point.y > bounds.end.y - bounds.size.y / 4:
			high = high.expand(point) if high != AABB() else AABB(point, Vector3.ZERO)
	var lean := (high.get_center() - bounds.get_center()) / bounds.size.maxf(TINY)
	if maxf(absf(lean.x), absf(lean.z)) < 0.15:
		return self
	return turned(
		-((1 if lean.x > 0 else 3) if absf(lean.x) > absf(lean.z) else 2 * int(lean.z > 0))
	)


## Whether it fills most of its bounds, as a block does and a tree does not.
func is_boxy() -> bool:
	var faces := get_faces()
	var volume := 0.0
	for at in range(0, faces.size(), 3):
		volume += _area_of(faces, at).dot(faces[at] - get_foot()) / 6
	return volume >= bounds.get_volume() * 0.6


## Its parts after nine-slice scaling about the origin, which shortens a corner's arms and leaves
## their thickness. For each of LevelmillLevel.SIDES, [param slice] has how far the core and the arm
## reach, and then how far they are to reach.
func get_parts(slice: PackedFloat32Array) -> Array[_Part]:
	if slice.is_empty():
		return parts
	if not _sliced.has(slice):
		var made: Array[_Part] = []
		for part in parts:
			made.append(_Part.new(part.name, _slice_mesh(part, slice), part.transform))
		_sliced[slice] = made
	return _sliced[slice]


## A node in this model's coordinates.
func make_node() -> Node3D:
	if scene:
		var root: Node3D = scene.instantiate()
		root.transform = base * root.transform
		return root
	var holder := Node3D.new()
	for part in parts:
		var node := MeshInstance3D.new()
		node.mesh = part.mesh
		node.transform = part.transform
		holder.add_child(node, true)
	return holder


## Likewise, for a part whose collision the map makes itself.
func make_bodiless_node() -> Node3D:
	var root := make_node()
	for node: Node in [root] + root.find_children("*", "StaticBody3D", true, false):
		if node is StaticBody3D:
			node.collision_layer = 0
	return root


func _add_node(node: Node, above: Transform3D) -> void:
	if node is Node3D and not node.visible:
		return
	var placed: Transform3D = above * node.transform if node is Node3D else above
	if node is MeshInstance3D and node.mesh:
		add_mesh(_with_materials(node), placed, node.name)
	elif node is CollisionObject3D and node is not Area3D:
		has_collision = true
	elif node.get_class() not in ["Node3D", "CollisionShape3D", "AnimationPlayer"]:
		needs_nodes = true
	needs_nodes = needs_nodes or node.get_script() != null
	for child in node.get_children():
		_add_node(child, placed)


func _with_parts(chosen: Array, by := Transform3D.IDENTITY) -> _Model:
	var copy := _Model.new(look)
	for part: _Part in chosen:
		copy.add_mesh(part.mesh, by * part.transform, part.name)
		copy.parts[-1].faces = part.faces
	return copy


func _is_leaf(part: _Part) -> bool:
	var size := part.get_bounds().size
	var is_inside := maxf(size.x, size.z) < bounds.size[0 if bounds.size.x > bounds.size.z else 2]
	return is_inside and size.y > bounds.size.y * 0.4 and LEAF_NAMES.any(part.name.containsn)


static func _area_of(faces: PackedVector3Array, at: int) -> Vector3:
	return (faces[at + 2] - faces[at]).cross(faces[at + 1] - faces[at])


## A MultiMesh has no override for each surface, so they go into a copy of the mesh.
static func _with_materials(node: MeshInstance3D) -> Mesh:
	var mesh := node.mesh
	for surface in mesh.get_surface_count():
		if node.get_active_material(surface) != mesh.surface_get_material(surface):
			mesh = mesh.duplicate() if mesh == node.mesh else mesh
			if mesh is PrimitiveMesh:
				mesh.material = node.get_active_material(surface)
			else:
				mesh.surface_set_material(surface, node.get_active_material(surface))
	return mesh


static func _slice_mesh(part: _Part, slice: PackedFloat32Array) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for surface in part.mesh.get_surface_count():
		var arrays := part.mesh.surface_get_arrays(surface)
		var points: PackedVector3Array = part.transform * arrays[Mesh.ARRAY_VERTEX]
		for index in points.size():
			var point := points[index]
			point.x = _remap(point.x, slice, 4 if point.x > 0 else 12)
			point.z = _remap(point.z, slice, 8 if point.z > 0 else 0)
			points[index] = point
		arrays[Mesh.ARRAY_VERTEX] = part.transform.affine_inverse() * points
		for channel in range(Mesh.ARRAY_CUSTOM0, Mesh.ARRAY_INDEX):
			arrays[channel] = null
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		mesh.surface_set_material(surface, part.mesh.surface_get_material(surface))
	return mesh


static func _remap(value: float, slice: PackedFloat32Array, at: int) -> float:
	if absf(value) <= slice[at] + TINY:
		return value * slice[at + 2] / maxf(slice[at], TINY)
	return signf(value) * remap(absf(value), slice[at], slice[at + 1], slice[at + 2], slice[at + 3])
