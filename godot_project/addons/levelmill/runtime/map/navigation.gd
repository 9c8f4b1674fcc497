extends NavigationRegion2D
## A level's paths: this region, and an A* grid for each width of body. They are built on threads.

## The navigation server has taken in the latest change.
signal updated

const _ClippedMesh := preload("../world/clipped_mesh.gd")
const _NavMesh := preload("nav_mesh.gd")
const _PathGrid := preload("path_grid.gd")
const _Steps := preload("../steps.gd")
const _Surroundings := preload("../world/surroundings.gd")
const _ThreadTask := preload("thread_task.gd")

const MANY_CELLS := 512 * 512
const FRAMES_BEFORE_OFFERING_AGAIN := 15
## A NavigationAgent2D's default, past which its search gives up.
const AGENT_MAX_POLYGONS := 4096

## Null until it is built.
var astar: AStarGrid2D
## Null unless the level is a chunk of a world.
var surroundings: _Surroundings

var _level: LevelmillLevel
var _grid: Transform2D
var _radius: float
## What the mesh is built from, and the level's own cells in that.
var _ground: LevelmillLevel
var _window: Rect2i
var _by_width: Dictionary[int, _PathGrid] = {}
var _astar_task: _ThreadTask
var _mesher: _NavMesh
var _mesh_task: _ThreadTask
## The cells as the newest mesh has them.
var _meshed: PackedByteArray
var _changed: Dictionary[Vector2i, bool] = {}
## A cell of the mesher's grid that tells the newest mesh from the one before, until the server
## has that mesh.
var _probe: Variant = null
var _offer_again_at := 0


func begin(
	level: LevelmillLevel, grid: Transform2D, skin: LevelmillSkin, body_width: float
) -> void:
	name = "Navigation"
	navigation_layers = skin.navigation_layers
	# Polygons share their edges exactly, and the search for near misses is quadratic.
	use_edge_connections = false
	_level = level
	_grid = grid
	_radius = _NavMesh.radius_for(skin.agent_radius, level.player_width, body_width)
	var width := _PathGrid.cells_for(body_width if body_width > 0 else level.player_width)
	_ground = surroundings if surroundings else level
	_window = surroundings.window if surroundings else Rect2i(Vector2i.ZERO, level.size)
	_mesher = _new_mesher()
	_build_mesh(_find_first_probe())
	var passable := level.passable.duplicate()
	var work := _make_grids.bind(passable, level.size, grid, width)
	_astar_task = _ThreadTask.new(work, false, passable.size() > MANY_CELLS)


## For a body this many cells wide. Null until [member astar] is built.
func get_grid(body_width: float) -> _PathGrid:
	var width := _PathGrid.cells_for(body_width)
	if astar and not _by_width.has(width):
		_take_grid(_PathGrid.new(_level.passable, _level.size, _grid, width))
	return _by_width.get(width)


func note_change(cell: Vector2i) -> void:
	_changed[cell] = true
	for each: _PathGrid in _by_width.values():
		each.note_change(cell)


## After a move, which the server may have missed: [method advance] then offers the mesh again.
func check_server() -> void:
	if _probe == null:
		_probe = _find_first_probe()
	_offer_again_at = Engine.get_physics_frames() + FRAMES_BEFORE_OFFERING_AGAIN


## Takes in what the threads have finished, and returns whether all queries are up to date.
func advance() -> bool:
	if not astar and _astar_task.is_done():
		_take_grids()
	if not _server_has_mesh() or not astar:
		return false
	var was_waiting := _probe != null or not _changed.is_empty()
	_probe = null
	for cell in _changed:
		var probe: Variant = _find_probe_at(cell + _window.position)
		if probe != null:
			_build_mesh(probe.clamp(_window.position, _window.end - Vector2i.ONE))
			break
	_changed.clear()
	if was_waiting and not _mesh_task:
		updated.emit()
	return not _mesh_task


## Waits for the threads. The server still gets the mesh through [method advance].
func build_now() -> void:
	_astar_task.join()
	_mesh_task.join()
	_take_grids()
	navigation_polygon = _mesh_task.result


func is_working() -> bool:
	return [_astar_task, _mesh_task].any(
		func(task: _ThreadTask) -> bool: return task and not task.is_done()
	)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for task: _ThreadTask in [_astar_task, _mesh_task]:
			if task:
				task.join()


func _take_grids() -> void:
	for each: _PathGrid in _astar_task.result:
		_take_grid(each)
	astar = _by_width[1].astar
	for cell: Vector2i in _changed.keys():
		note_change(cell)


func _take_grid(made: _PathGrid) -> void:
	made.begin(_level)
	_by_width[made.width] = made


func _find_first_probe() -> Vector2i:
	for y in range(_window.position.y, _window.end.y):
		var row := _mesher.get_row(_ground.passable, _ground.size, y)
		for at in range(0, row.size(), 2):
			if row[at + 1] > _window.position.x and row[at] < _window.end.x:
				return Vector2i(maxi(row[at], _window.position.x), y)
	return _window.position


func _new_mesher() -> _NavMesh:
	if surroundings:
		return _ClippedMesh.new(_grid.translated_local(-_window.position), _radius, _window)
	return _NavMesh.new(_grid, _radius)


## Null if the mesh is as it should be around this cell.
func _find_probe_at(cell: Vector2i) -> Variant:
	for y in range(cell.y - _mesher.square + 1, cell.y + 1):
		for x in range(cell.x - _mesher.square + 1, cell.x + 1):
			if _fits(_meshed, Vector2i(x, y)) != _fits(_ground.passable, Vector2i(x, y)):
				return Vector2i(x, y)
	return null


func _fits(passable: PackedByteArray, corner: Vector2i) -> bool:
	var square := Rect2i(corner, Vector2i.ONE * _mesher.square)
	if not Rect2i(Vector2i.ZERO, _ground.size).encloses(square):
		return false
	for y in range(corner.y, square.end.y):
		if passable.slice(y * _ground.size.x + corner.x, y * _ground.size.x + square.end.x).has(0):
			return false
	return true


## On a large mesh, an agent with the default limit would walk into the nearest dead end.
func _lift_search_limits() -> void:
	var is_large := navigation_polygon.get_polygon_count() > AGENT_MAX_POLYGONS
	if (
		is_large
		and enabled
		and is_inside_tree()
		and not get_tree().node_added.is_connected(_lift_search_limit)
	):
		get_tree().node_added.connect(_lift_search_limit)
		for agent in get_viewport().find_children("*", "NavigationAgent2D", true, false):
			_lift_search_limit(agent)


func _lift_search_limit(node: Node) -> void:
	var agent := node as NavigationAgent2D
	if agent and agent.path_search_max_polygons == AGENT_MAX_POLYGONS:
		agent.path_search_max_polygons = 0


func _copy_cells_to_mesh() -> PackedByteArray:
	return _ground.passable.duplicate()


func _build_mesh(probe: Vector2i) -> void:
	_meshed = _copy_cells_to_mesh()
	_probe = probe
	_mesh_task = _ThreadTask.new(_make_mesh.bind(_meshed, _ground.size, _new_mesher()), true)


## Godot forgets a change that comes while it is still taking in the last one. So this waits for
## the region's first, empty state, and offers the mesh again if a move got in the way.
func _server_has_mesh() -> bool:
	if _mesh_task:
		if _mesh_task.is_done() and NavigationServer2D.region_get_iteration_id(get_rid()) > 0:
			navigation_polygon = _mesh_task.result
			_mesh_task = null
			_lift_search_limits()
			_offer_again_at = Engine.get_physics_frames() + FRAMES_BEFORE_OFFERING_AGAIN
		return false
	if _probe == null or _server_agrees_on(_probe):
		return true
	if Engine.get_physics_frames() >= _offer_again_at:
		NavigationServer2D.region_set_navigation_polygon(get_rid(), navigation_polygon)
		_offer_again_at = Engine.get_physics_frames() + FRAMES_BEFORE_OFFERING_AGAIN
	return false


## The server takes a mesh in on threads of its own and tells nobody, so this asks it for a path.
func _server_agrees_on(cell: Vector2i) -> bool:
	if navigation_layers == 0 or not enabled:
		return true
	if NavigationServer2D.map_get_iteration_id(get_navigation_map()) == 0:
		return false
	var query := NavigationPathQueryParameters2D.new()
	query.map = get_navigation_map()
	query.navigation_layers = navigation_layers
	query.included_regions = [get_rid()]
	query.start_position = to_global(_mesher.grid * (Vector2(cell) + Vector2.ONE / 2))
	query.target_position = query.start_position
	var answer := NavigationPathQueryResult2D.new()
	NavigationServer2D.query_path(query, answer)
	var to_cells := (global_transform * _mesher.grid).affine_inverse()
	var is_open := (
		not answer.path.is_empty() and Vector2i((to_cells * answer.path[0]).floor()) == cell
	)
	return is_open == _fits(_meshed, cell)


static func _make_mesh(
	steps: _Steps, passable: PackedByteArray, size: Vector2i, mesher: _NavMesh
) -> NavigationPolygon:
	return mesher.build(passable, size, steps)


static func _make_grids(
	passable: PackedByteArray, size: Vector2i, grid: Transform2D, width: int
) -> Array[_PathGrid]:
	var made: Array[_PathGrid] = [_PathGrid.new(passable, size, grid, 1)]
	if width > 1:
		made.append(_PathGrid.new(passable, size, grid, width))
	return made
