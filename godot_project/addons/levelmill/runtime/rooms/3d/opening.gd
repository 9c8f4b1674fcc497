extends RefCounted
## A run of open cells on one side of a 3D room's outline, and the box that would seal it.

const _CollisionProbe := preload("collision_probe.gd")
const _FloorScan := preload("floor_scan.gd")
const _ScriptlessScene := preload("../scriptless_scene.gd")

## In cells: the steps in which its wall is measured, and how far a seal reaches into that.
const SLICE := 0.125
const MARGIN := 0.3
const DEEPEST_SEAL := 2.0
## In metres. The seal lies this far within the wall's faces, or they would flicker.
const INSET := 0.02

var cells: Rect2i
## Out of the room.
var side: Vector2i
## The nodes that are shown only while it is sealed, and those that are shown only while it is not.
var plugs: Array[Node] = []
var doors: Array[Node] = []
## The cells behind its own that a seal would fill, in a thick wall. Known once it is described.
var passage: Array[Vector2i] = []

var _scan: _FloorScan
var _along: Vector2i


func _init(scan: _FloorScan, first: Vector2i, outward: Vector2i) -> void:
	_scan = scan
	side = outward
	_along = Vector2i(side.y, side.x).abs()
	cells = Rect2i(first, Vector2i.ONE)
	while is_on(scan, cells.end - Vector2i.ONE + _along, side):
		cells.size += _along


static func is_on(scan: _FloorScan, cell: Vector2i, outward: Vector2i) -> bool:
	return scan.is_open(cell) and not scan.cells.has(cell + outward)


## The edge of a bare platform has none.
func has_jambs() -> bool:
	var after := cells.end - Vector2i.ONE + _along
	return _scan.is_solid(cells.position - _along) and _scan.is_solid(after)


func distance_to(point: Vector2) -> float:
	return point.distance_to(point.clamp(cells.position, cells.end))


## So many of its cells, around a point. With 0, all of them.
func part_at(point: Vector2, width: int) -> Rect2i:
	var axis := _along.max_axis_index()
	var part := cells
	if width > 0 and width < cells.size[axis]:
		part.size[axis] = width
		var first := roundi(point[axis] - width / 2.0)
		part.position[axis] = clampi(first, cells.position[axis], cells.end[axis] - width)
	return part


## As an `Opening3D` of Python's model/art.py.
func describe(probe: _CollisionProbe, room: Node) -> Dictionary:
	var path_of := func(node: Node) -> String: return str(room.get_path_to(node))
	var described := {
		"middle": _scan.point_at(Rect2(cells).get_center()),
		"outward": side,
		"width": maxi(cells.size.x, cells.size.y),
		"plugs": plugs.map(path_of),
		"doors": doors.map(path_of),
		"seal": [],
		"height": 0.0,
		"jamb": "",
		"in_jamb": [],
	}
	var jambs := _find_jambs(probe) if has_jambs() else []
	if jambs:
		var box := _box_between(jambs, probe)
		var jamb: Dictionary = jambs[jambs.size() / 4 * 2]
		described.seal = [box.position, box.size]
		_find_passage(box)
		var foot := Vector3(box.get_center().x, _scan.floor_y + 0.1, box.get_center().z)
		var lintel := probe.cast(foot, foot + Vector3.UP * box.size.y)
		described.height = lintel.position.y - _scan.floor_y if lintel else 0.0
		described.jamb = path_of.call(probe.sources[jamb.shape])
		described.in_jamb = jamb.position - jamb.normal * 0.1
	return _ScriptlessScene.plain(described)


func _find_passage(seal: AABB) -> void:
	for depth in range(1, int(DEEPEST_SEAL) + 1):
		for lane in maxi(cells.size.x, cells.size.y):
			var cell := cells.position + _along * lane - side * depth
			if seal.has_point(_scan.point_at(Vector2(cell) + Vector2.ONE / 2, _FloorScan.STEP)):
				passage.append(cell)


## Hits on both sides in turn, from the wall's outer face inward.
func _find_jambs(probe: _CollisionProbe) -> Array[Dictionary]:
	var hits: Array[Dictionary] = []
	var reach := Vector2(_along) * (Vector2(cells.size * _along).length() / 2 + 0.75)
	for slice in int((1.5 + DEEPEST_SEAL) / SLICE):
		var at := Rect2(cells).get_center() + Vector2(side) * (1.5 - (slice + 0.5) * SLICE)
		var from := _scan.point_at(at, _FloorScan.HEIGHT / 2)
		var pair := [at - reach, at + reach].map(
			func(to: Vector2) -> Dictionary:
				return probe.cast(from, _scan.point_at(to, _FloorScan.HEIGHT / 2))
		)
		if pair[0] and pair[1]:
			hits.append_array(pair)
		elif hits:
			return hits
	return hits.slice(0, int(1 / SLICE))  # the open end of a corridor gets a thin seal


func _box_between(jambs: Array, probe: _CollisionProbe) -> AABB:
	var box := AABB(jambs[0].position, Vector3.ZERO)
	for hit: Dictionary in jambs:
		box = box.expand(hit.position)
	var top := probe.boxes[jambs[0].shape].end.y
	var lintel := probe.cast(box.get_center(), box.get_center() + Vector3.UP * probe.bounds.size.y)
	var inside: Vector3 = jambs[0].position - jambs[0].normal * 0.1
	var crown := probe.cast(Vector3(inside.x, probe.bounds.end.y + 1, inside.z), inside)
	top = crown.position.y if crown else top
	top = minf(top, lintel.position.y + MARGIN * _scan.cell_size) if lintel else top
	var depth := SLICE * _scan.cell_size / 2 - INSET
	var grown := Vector2(_along) * MARGIN * _scan.cell_size + Vector2(side.abs()) * depth
	box.position = Vector3(
		box.position.x - grown.x, _scan.floor_y - INSET, box.position.z - grown.y
	)
	box.size = Vector3(box.size.x + 2 * grown.x, top - _scan.floor_y, box.size.z + 2 * grown.y)
	return box
