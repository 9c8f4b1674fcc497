extends RefCounted
## Builds one flat-shaded surface from boxes, columns and gables.

const SIDES: Array[Vector3] = [
	Vector3.UP, Vector3.BACK, Vector3.FORWARD, Vector3.LEFT, Vector3.RIGHT, Vector3.DOWN
]
## For each of those, which of a box's four pictures it gets.
const PICTURES: Array[int] = [0, 1, 2, 3, 3, 0]
const COLUMN_SIDES := 8

## The length over which a repeating texture is laid once.
var _repeat: float
var _points := PackedVector3Array()
var _normals := PackedVector3Array()
var _uvs := PackedVector2Array()
var _indices := PackedInt32Array()


func _init(repeat: float) -> void:
	_repeat = repeat


## [param pictures] has the UV rectangles of its top, front, back and sides, or null for none.
## Without them, the texture repeats.
func add_box(box: AABB, pictures := []) -> void:
	for index in SIDES.size():
		if pictures.is_empty():
			add_side(box, SIDES[index])
		elif pictures[PICTURES[index]] != null and (index < 5 or box.position.y > 0):
			add_side(box, SIDES[index], pictures[PICTURES[index]])


func add_side(box: AABB, normal: Vector3, picture := Rect2()) -> void:
	var down := Vector3(0, 0, normal.y) if normal.y else Vector3.DOWN
	var right := normal.cross(down)
	var across := right * box.size
	var along := down * box.size
	var corner := box.get_center() + (normal * box.size - across - along) / 2
	if not picture.has_area():
		var size := Vector2(across.length(), along.length())
		picture = Rect2(Vector2(corner.dot(right), corner.dot(down)) / _repeat, size / _repeat)
	if normal == Vector3.RIGHT:  # so that both sides have their picture's left toward the back
		picture = Rect2(picture.end.x, picture.position.y, -picture.size.x, picture.size.y)
	var from := picture.position
	var to := picture.end
	_add_polygon(
		[corner, corner + across, corner + across + along, corner + along],
		[from, Vector2(to.x, from.y), to, Vector2(from.x, to.y)]
	)


## [param front] is projected onto it from the front and the back.
func add_column(box: AABB, top: Rect2, front: Rect2) -> void:
	var rim := PackedVector3Array()
	var rim_uvs := PackedVector2Array()
	var across := PackedFloat32Array()
	for index in COLUMN_SIDES:
		var turned := Vector2.from_angle((index + 0.5) * TAU / COLUMN_SIDES)
		var share := (turned / cos(PI / COLUMN_SIDES) + Vector2.ONE) / 2
		rim.append(box.position + box.size * Vector3(share.x, 1, share.y))
		rim_uvs.append(top.position + top.size * share)
		across.append(front.position.x + front.size.x * share.x)
	_add_polygon(rim, rim_uvs)
	var drop := Vector3(0, -box.size.y, 0)
	for index in COLUMN_SIDES:
		var left := Vector2(across[index], front.position.y)
		var right := Vector2(across[index - 1], front.position.y)
		var down := Vector2(0, front.size.y)
		_add_polygon(
			[rim[index], rim[index - 1], rim[index - 1] + drop, rim[index] + drop],
			[left, right, right + down, left + down]
		)
	if box.position.y > 0:
		rim.reverse()
		_add_polygon(Transform3D(Basis.IDENTITY, drop) * rim, rim_uvs)


## A prism with its ridge along X.
func add_gable(box: AABB) -> void:
	var half := box.size / 2
	var length := Vector2(half.z, box.size.y).length() / _repeat
	for turn: Basis in [Basis.IDENTITY, Basis.FLIP_X * Basis.FLIP_Z]:
		var placed := Transform3D(turn, box.get_center())
		var ridge := Vector3(half.x, half.y, 0)
		var eave := Vector3(half.x, -half.y, half.z)
		var west := Vector3(-box.size.x, 0, 0)
		_add_polygon(
			placed * PackedVector3Array([ridge + west, ridge, eave, eave + west]),
			[Vector2.ZERO, Vector2.RIGHT, Vector2(1, length), Vector2(0, length)]
		)
		var foot := Vector2(half.z, box.size.y) / _repeat
		_add_polygon(
			placed * PackedVector3Array([ridge, eave * Vector3(1, 1, -1), eave]),
			[Vector2.ZERO, foot, foot * Vector2(-1, 1)]
		)
	add_side(box, Vector3.DOWN)


## Adds the surface to a mesh, and gives that.
func commit(material: Material, mesh := ArrayMesh.new()) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _points
	arrays[Mesh.ARRAY_NORMAL] = _normals
	arrays[Mesh.ARRAY_TEX_UV] = _uvs
	arrays[Mesh.ARRAY_INDEX] = _indices
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(mesh.get_surface_count() - 1, material)
	return mesh


## Clockwise, as seen from outside.
func _add_polygon(corners: PackedVector3Array, uvs: PackedVector2Array) -> void:
	var first := _points.size()
	var normal := (corners[2] - corners[0]).cross(corners[1] - corners[0]).normalized()
	_points.append_array(corners)
	_uvs.append_array(uvs)
	for index in corners.size():
		_normals.append(normal)
		if index > 1:
			_indices.append_array([first, first + index - 1, first + index])
