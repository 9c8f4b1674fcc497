extends NavigationRegion3D
## One navigation mesh for all storeys: each one's from its cells, as in 2D, and a ramp for each
## flight. A ladder or a lift is a link.

## Everything has caught up with the latest change.
signal updated

const _Bodies := preload("bodies.gd")
const _NavMesh := preload("../map/nav_mesh.gd")
const _Stairway := preload("stairway.gd")
const _Steps := preload("../steps.gd")
const _StoreyView := preload("storey_view.gd")

const FRAMES_BEFORE_OFFERING_AGAIN := 15
## The first may have begun before the region had its mesh.
const MAP_BUILDS_TO_CATCH_UP := 2
## A NavigationAgent3D's default, past which its search gives up.
const AGENT_MAX_POLYGONS := 4096
## In metres. With its default cell size, the server merges the vertices of a narrower polygon.
const MIN_POLYGON_WIDTH := 0.28

var _radius: float
var _cell: float
var _mesher: _Mesher
## The server has yet to get it.
var _mesh: NavigationMesh
## Where the newest mesh may differ from the one before.
var _probes := PackedVector3Array()
var _changes := PackedVector3Array()
var _offered_in := -1
var _offer_again_at := 0
## The navigation map's iteration when the region had taken the mesh in, or -1 until then.
var _taken_in := -1


## Builds the mesh from copies, so on any thread.
class _Mesher:
	const PIXELS := 1000.0
	var mesh := NavigationMesh.new()
	var cell: float
	var radius: float
	var size: Vector2i
	var passable: Array[PackedByteArray] = []
	var heights := PackedFloat32Array()
	## For each flight, its foot and then its head: where the floor's mesh ends on the left and on
	## the right, and where the slope does.
	var ramps: Array[PackedVector3Array] = []

	var _vertices := PackedVector3Array()
	var _polygons: Array[PackedInt32Array] = []

	func run(steps: _Steps) -> void:
		for index in passable.size():
			steps.add(_add_storey.bind(index, steps))
		steps.add_each(ramps, _add_ramp, 1)
		steps.add(_fill)

	func _add_storey(index: int, steps: _Steps) -> void:
		var grid := Transform2D.IDENTITY.scaled(Vector2.ONE * PIXELS)
		var flat := _NavMesh.new(grid, radius)
		steps.add(_lift.bind(flat.build(passable[index], size, steps), heights[index]))

	func _lift(flat: NavigationPolygon, height: float) -> void:
		var first := _vertices.size()
		for point in flat.vertices:
			_vertices.append(Vector3(point.x * cell / PIXELS, height, point.y * cell / PIXELS))
		for index in flat.get_polygon_count():
			var polygon := flat.get_polygon(index)
			for corner in polygon.size():
				polygon[corner] += first
			_polygons.append(polygon)

	func _add_ramp(points: PackedVector3Array) -> void:
		var slope := PackedInt32Array()
		for at: int in [0, 4]:
			var ends := [_vertices.size(), _vertices.size() + 1]
			_vertices.append_array(points.slice(at + 2, at + 4))
			var edge := _split_border(points[at], points[at + 1])
			if edge.size() > 1:
				_polygons.append(edge + PackedInt32Array([ends[1], ends[0]]))
			slope.append_array(ends)
		_polygons.append(slope)

	## The vertices from one point of the mesh's border to another, since polygons join only along
	## identical edges. It adds those two where they are missing.
	func _split_border(from: Vector3, to: Vector3) -> PackedInt32Array:
		var found: Dictionary[float, int] = {}
		for polygon in _polygons:
			if absf(_vertices[polygon[0]].y - from.y) > 0.01:
				continue
			for point: Vector3 in [from, to]:
				_insert(point, polygon)
			for index in polygon:
				if _lies_between(_vertices[index], from, to):
					found[snappedf(_vertices[index].distance_to(from), 0.005)] = index
		found.sort()
		return found.values()

	func _insert(point: Vector3, polygon: PackedInt32Array) -> void:
		for corner in polygon.size():
			var ends := [_vertices[polygon[corner - 1]], _vertices[polygon[corner]]]
			var is_new := point.distance_to(ends[0]) > 0.01 and point.distance_to(ends[1]) > 0.01
			if is_new and _lies_between(point, ends[0], ends[1]):
				polygon.insert(corner, _vertices.size())
				_vertices.append(point)
				return

	static func _lies_between(point: Vector3, from: Vector3, to: Vector3) -> bool:
		return point.distance_to(Geometry3D.get_closest_point_to_segment(point, from, to)) < 0.005

	## Godot reads a polygon's plane off its first three vertices, so they must turn a corner.
	func _fill() -> void:
		mesh.vertices = _vertices
		for polygon in _polygons:
			while _lies_between(
				_vertices[polygon[1]], _vertices[polygon[0]], _vertices[polygon[2]]
			):
				polygon = polygon.slice(1) + polygon.slice(0, 1)
			mesh.add_polygon(polygon)


func _init() -> void:
	name = "Navigation"
	# Polygons share their edges exactly, and the search for near misses is quadratic.
	use_edge_connections = false


func begin(skin: LevelmillSkin3D, level: LevelmillLevel, body_width: float) -> void:
	navigation_layers = skin.navigation_layers
	_cell = skin.cell_size
	var asked := _NavMesh.radius_for(skin.agent_radius, level.player_width, body_width)
	var widest := ceilf(2 * asked - 0.001) / 2
	_radius = maxf(minf(asked, widest - MIN_POLYGON_WIDTH / 2 / _cell), widest - 0.4)


## Copies the storeys as they are now.
func read(storeys: Array[_StoreyView], stairways: Array[_Stairway]) -> void:
	var is_first := _mesher == null
	_probes = _changes
	_changes = PackedVector3Array()
	_mesher = _Mesher.new()
	_mesher.cell = _cell
	_mesher.radius = _radius
	_mesher.size = storeys[0].level.size
	for storey in storeys:
		_probes.append(storey.to_map(Vector2(storey.level.start) + Vector2.ONE / 2))
		_mesher.heights.append(storey.position.y)
		_mesher.passable.append(storey.level.passable.duplicate())
		for cell in storey.stair_cells:
			_mesher.passable[-1][cell.y * storey.level.size.x + cell.x] = 0
	for stairway in stairways:
		if stairway.is_flight:
			_add_ramp(stairway)
		elif is_first:
			_add_link(stairway)


## Work for a thread, which [method take_mesh] ends.
func get_work() -> Callable:
	return _mesher.run


func take_mesh() -> void:
	_mesh = _mesher.mesh


func note_change(point: Vector3) -> void:
	if _changes.size() < 16:
		_changes.append(point)


## The server still gets the mesh through [method advance].
func show_now() -> void:
	navigation_mesh = _mesh


## Returns whether queries answer from the newest mesh. Godot forgets a change that comes while it
## is still taking in the last one, so this offers the mesh again if need be.
func advance() -> bool:
	var iteration := NavigationServer3D.region_get_iteration_id(get_rid())
	if not (enabled and navigation_layers):
		navigation_mesh = _mesh if _mesh else navigation_mesh
		return true
	if _mesh and iteration > 0:
		_mesh.cell_size = NavigationServer3D.map_get_cell_size(get_navigation_map())
		_mesh.cell_height = NavigationServer3D.map_get_cell_height(get_navigation_map())
		navigation_mesh = _mesh
		_mesh = null
		_offered_in = iteration
		_offer_again_at = 0
		_taken_in = -1
		_lift_search_limits()
	if _mesh:
		return false
	if iteration > _offered_in and _has_map_caught_up():
		return true
	if Engine.get_physics_frames() >= _offer_again_at:
		NavigationServer3D.region_set_navigation_mesh(get_rid(), navigation_mesh)
		_offer_again_at = Engine.get_physics_frames() + FRAMES_BEFORE_OFFERING_AGAIN
	return false


func retire() -> void:
	NavigationServer3D.region_set_map(get_rid(), RID())
	for link: NavigationLink3D in get_children():
		link.enabled = false


func _add_ramp(stairway: _Stairway) -> void:
	var points := PackedVector3Array()
	for end in 2:
		var right := Vector2(stairway.objects[end].facing).orthogonal()
		var half := right.abs().dot(stairway.rect.size) / 2 - _radius
		if half <= 0:
			return
		for beyond: float in [_radius, 0.0]:
			for way: float in [-half, half]:
				points.append(
					stairway.storeys[end].to_map(stairway.get_edge(end, beyond) + right * way)
				)
	_mesher.ramps.append(points)


func _add_link(stairway: _Stairway) -> void:
	var link := NavigationLink3D.new()
	link.navigation_layers = navigation_layers
	link.start_position = stairway.storeys[0].to_map(stairway.get_edge(0, _radius + 0.1))
	link.end_position = stairway.storeys[1].to_map(stairway.get_edge(1, _radius + 0.1))
	add_child(link, true)


## Probes tell soonest. But Godot's queries are inexact on a long, narrow polygon, where a probe may
## never agree, so the map's builds are counted too.
func _has_map_caught_up() -> bool:
	var iteration := NavigationServer3D.map_get_iteration_id(get_navigation_map())
	if _taken_in < 0:
		_taken_in = iteration
	return iteration >= _taken_in + MAP_BUILDS_TO_CATCH_UP or Array(_probes).all(_server_agrees_on)


## Whether the navigation map, which takes a region in on threads of its own, has what this one has.
func _server_agrees_on(local: Vector3) -> bool:
	if navigation_mesh.get_polygon_count() == 0:
		return true
	if NavigationServer3D.map_get_iteration_id(get_navigation_map()) == 0:
		return false
	var query := NavigationPathQueryParameters3D.new()
	query.map = get_navigation_map()
	query.navigation_layers = navigation_layers
	query.included_regions = [get_rid()]
	query.start_position = to_global(local)
	query.target_position = query.start_position
	var answer := NavigationPathQueryResult3D.new()
	NavigationServer3D.query_path(query, answer)
	if answer.path.is_empty():
		return false
	var own := NavigationServer3D.region_get_closest_point(get_rid(), query.start_position)
	var distances := Vector2(
		own.distance_to(query.start_position), answer.path[0].distance_to(query.start_position)
	)
	return absf(distances.x - distances.y) < 0.05


## On a large mesh, an agent with the default limit would walk into the nearest dead end.
func _lift_search_limits() -> void:
	var is_large := navigation_mesh.get_polygon_count() > AGENT_MAX_POLYGONS
	if is_large and not get_tree().node_added.is_connected(_lift_search_limit):
		get_tree().node_added.connect(_lift_search_limit)
		get_viewport().find_children("*", "NavigationAgent3D", true, false).map(_lift_search_limit)


func _lift_search_limit(node: Node) -> void:
	if node is NavigationAgent3D and node.path_search_max_polygons == AGENT_MAX_POLYGONS:
		node.path_search_max_polygons = 0
