extends Node3D
## Draws one chunk of a plan: a MultiMesh for each mesh, two bodies and an occluder.

const _Bodies := preload("bodies.gd")
const _Model := preload("skin/model.gd")
const _Plan := preload("plan/plan.gd")

## The triangles of a box, by the indices of AABB.get_endpoint.
const BOX: Array[int] = [
	0,
	1,
	3,
	0,
	3,
	2,
	4,
	6,
	7,
	4,
	7,
	5,
	0,
	4,
	5,
	0,
	5,
	1,
	2,
	3,
	7,
	2,
	7,
	6,
	0,
	2,
	6,
	0,
	6,
	4,
	1,
	5,
	7,
	1,
	7,
	3
]

var _skin: LevelmillSkin3D


func _init(key: Vector2i, skin: LevelmillSkin3D) -> void:
	name = "Chunk_%d_%d" % [key.x, key.y]
	_skin = skin
	hide()


## [param show_piece] takes a model that needs nodes, its transform and this node.
func list_jobs(chunk: _Plan._Chunk, show_piece: Callable) -> Array[Callable]:
	var jobs: Array[Callable] = [_add_body.bind("Solids", chunk.solids, _skin.collision_layer)]
	jobs.append(_add_body.bind("Barriers", chunk.barriers, _skin.barrier_layer))
	for key in chunk.pieces:
		var model: _Model = key[0]
		for transform_3d: Transform3D in chunk.pieces[key] if model.needs_nodes else []:
			jobs.append(show_piece.bind(model, transform_3d, self))
		if not model.needs_nodes:
			jobs.append(_add_pieces.bind(model, key[1], chunk.pieces[key]))
	if _skin.occluders and chunk.occluders:
		jobs.append(_add_occluder.bind(chunk.occluders))
	return jobs


func _add_pieces(model: _Model, slice: PackedFloat32Array, transforms: Array) -> void:
	for part in model.get_parts(slice):
		var buffer := PackedVector4Array()
		for placed: Transform3D in transforms:
			var each := placed * part.transform
			var rows := each.basis.transposed()
			buffer.append(Vector4(rows.x.x, rows.x.y, rows.x.z, each.origin.x))
			buffer.append(Vector4(rows.y.x, rows.y.y, rows.y.z, each.origin.y))
			buffer.append(Vector4(rows.z.x, rows.z.y, rows.z.z, each.origin.z))
		var node := MultiMeshInstance3D.new()
		node.name = "Pieces%d" % get_child_count()
		node.multimesh = MultiMesh.new()
		node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		node.multimesh.mesh = part.mesh
		node.multimesh.instance_count = transforms.size()
		node.multimesh.buffer = buffer.to_byte_array().to_float32_array()
		add_child(node)


func _add_body(title: String, boxes: Array[Transform3D], layer: int) -> void:
	if boxes.is_empty() or layer == 0:
		return
	var body := _Bodies.make_body(layer)
	body.name = title
	for box in boxes:
		var shape := BoxShape3D.new()
		shape.size = box.basis.get_scale()
		var holder := body.create_shape_owner(body)
		body.shape_owner_set_transform(holder, box.orthonormalized())
		body.shape_owner_add_shape(holder, shape)
	add_child(body)


func _add_occluder(boxes: Array[Transform3D]) -> void:
	var unit := AABB(-Vector3.ONE / 2, Vector3.ONE)
	var corners := PackedVector3Array(range(8).map(unit.get_endpoint))
	var points := PackedVector3Array()
	var indices := PackedInt32Array()
	for box in boxes:
		for index in BOX:
			indices.append(points.size() + index)
		points.append_array(box * corners)
	var node := OccluderInstance3D.new()
	node.name = "Occluder"
	node.occluder = ArrayOccluder3D.new()
	node.occluder.set_arrays(points, indices)
	add_child(node)
