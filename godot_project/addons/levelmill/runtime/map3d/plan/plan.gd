extends RefCounted
## One storey as pieces with transforms and as boxes, by chunk. It holds no node, and its floor is
## at height 0.

const _Model := preload("../skin/model.gd")

## The side of a chunk, in cells.
const CHUNK := 16

var chunks: Dictionary[Vector2i, _Chunk] = {}
## The cells where a window is a piece of the wall.
var windows: Dictionary[Vector2i, bool] = {}

var _cell: float


## Each of its boxes is the transform of a unit cube around the origin.
class _Chunk:
	## By a model and its slice, which [method _Model.get_parts] takes, the transforms of its pieces.
	var pieces: Dictionary[Array, Array] = {}
	## The collision of floors, walls and ceilings.
	var solids: Array[Transform3D] = []
	var barriers: Array[Transform3D] = []
	var occluders: Array[Transform3D] = []

	func equals(other: _Chunk) -> bool:
		return pieces == other.pieces and solids == other.solids and barriers == other.barriers


func _init(cell_size: float) -> void:
	_cell = cell_size


static func chunk_of(cell: Vector2i) -> Vector2i:
	return Vector2i((Vector2(cell) / CHUNK).floor())


static func box_of(bounds: AABB) -> Transform3D:
	return Transform3D(Basis.from_scale(bounds.size), bounds.get_center())


func get_chunk_at(point: Vector3) -> _Chunk:
	var key := Vector2i((Vector2(point.x, point.z) / (_cell * CHUNK)).floor())
	if not chunks.has(key):
		chunks[key] = _Chunk.new()
	return chunks[key]


func add_piece(model: _Model, transform: Transform3D, slice := PackedFloat32Array()) -> void:
	var pieces := get_chunk_at(transform * model.bounds.get_center()).pieces
	if model.look.offset:
		transform.origin += transform.basis.orthonormalized() * model.look.offset
	pieces.get_or_add([model, slice], []).append(transform)
