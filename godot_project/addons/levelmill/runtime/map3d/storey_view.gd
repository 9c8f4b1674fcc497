extends Node3D
## One storey in the scene tree: its chunks, its entities and its paths.

const _ChunkNode := preload("chunk_node.gd")
const _ChunkQueue := preload("../map/chunk_queue.gd")
const _CellGeometry := preload("../map/cell_geometry.gd")
const _DoorAccess := preload("../play/door_access.gd")
const _Entities := preload("entities.gd")
const _Palette := preload("skin/palette.gd")
const _PathGrid := preload("../map/path_grid.gd")
const _Plan := preload("plan/plan.gd")
const _Planner := preload("plan/planner.gd")
const _RoomsView := preload("rooms/rooms_view.gd")
const _Steps := preload("../steps.gd")
const _Storeys := preload("../level/storeys.gd")

var level: LevelmillLevel
var number: int
## The newest, which may still be at work.
var planner: _Planner
## The one that is drawn, or null.
var plan: _Plan
var chunks := Node3D.new()
var entities := _Entities.new()
var rooms: _RoomsView
var door_access: _DoorAccess
## The cells of the stairs that lead to other storeys.
var stair_cells: Array[Vector2i] = []

var _map: Node3D
var _palette: _Palette
var _wells: Dictionary[Vector2i, bool] = {}
var _chunk_nodes: Dictionary[Vector2i, _ChunkNode] = {}
var _grids: Dictionary[int, _PathGrid] = {}
## Filled on a thread.
var _new_grids: Array[_PathGrid] = []
var _early_changes: Dictionary[Vector2i, bool] = {}
var _is_shown := true


func _init(map: Node3D, shown: LevelmillLevel, palette: _Palette) -> void:
	_map = map
	level = shown
	_palette = palette
	number = level.data.get(_Storeys.STOREY, 0) if _Storeys.is_storey(level) else 0
	name = "Storey%d" % number
	position.y = level.data.get("elevation", number) * palette.skin.wall_height if number else 0.0
	door_access = _DoorAccess.new(map, level)
	chunks.name = "Chunks"
	rooms = _RoomsView.new(level, palette.skin)
	add_child(chunks)
	add_child(rooms)
	add_child(entities)


## [param stairways] are the whole building's.
func begin(stairways: Array) -> void:
	for stairway: RefCounted in stairways:
		if self in stairway.storeys:
			stair_cells.append_array(_CellGeometry.cells_in(stairway.rect))
			entities.stairs.append(stairway.objects[stairway.storeys.find(self)])
		if stairway.is_flight and stairway.storeys[1] == self:
			for cell in _CellGeometry.cells_in(stairway.rect):
				_wells[cell] = true
	entities.begin(_map, level, _palette)


## Copies the level as it is now, for a new plan. [param above] has done so already.
func read(above: Node3D, is_lowest: bool, steps: _Steps) -> void:
	planner = _Planner.new(level, _palette, steps)
	planner.cells.wells = _wells
	planner.floors.above = above.planner.cells if above else null
	planner.floors.is_lowest = is_lowest
	if above or _palette.skin.ceilings:
		steps.add(_read_ceilings)


## Work for a thread.
func get_path_work() -> Callable:
	var widths := [] if _grids else [_PathGrid.cells_for(_get_width(0))]
	return _make_grids.bind(_new_grids, level.passable.duplicate(), level.size, widths)


## Queues the chunks that differ from those that are drawn, and at first the entities.
func queue_plan(queue: _ChunkQueue) -> void:
	var before := plan
	plan = planner.plan
	for key in plan.chunks:
		if not (before and before.chunks.has(key) and before.chunks[key].equals(plan.chunks[key])):
			var node := _ChunkNode.new(key, _palette.skin)
			for job in node.list_jobs(plan.chunks[key], entities.show_piece):
				queue.add(key, job)
			queue.add(key, _swap_chunk.bind(key, node))
			chunks.add_child(node, true)
	for key: Vector2i in _chunk_nodes.keys():
		if not plan.chunks.has(key):
			_swap_chunk(key, null)
	entities.take_plan(planner.cells, plan)
	rooms.drop_disguises()
	if not before:
		_take_grids()
		rooms.queue_all(queue)
		entities.queue_all(queue)


func has_the_exit() -> bool:
	return entities.has_the_exit()


## In the map's own coordinates.
func get_bounds() -> AABB:
	var size := Vector2(level.size) * _palette.skin.cell_size
	return AABB(position, Vector3(size.x, _palette.skin.wall_height, size.y))


## From cells to a point on the floor, in the map's own coordinates.
func to_map(point: Vector2) -> Vector3:
	return position + Vector3(point.x, 0, point.y) * _palette.skin.cell_size


func to_cells(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z) / _palette.skin.cell_size


func get_path_grid(body_width := 0.0) -> _PathGrid:
	var width := _PathGrid.cells_for(_get_width(body_width))
	if not _grids.has(width):
		_make_grids(null, _new_grids, level.passable, level.size, [width])
		_take_grids()
	return _grids[width]


func note_change(cell: Vector2i) -> void:
	if not plan:
		_early_changes[cell] = true
	for grid: _PathGrid in _grids.values():
		grid.note_change(cell)


## It leaves alone a storey that the game has hidden itself.
func show_if(is_wanted: bool) -> void:
	if is_wanted != _is_shown:
		_is_shown = is_wanted
		visible = is_wanted


func _read_ceilings() -> void:
	planner.floors.ceilings = _palette.get_ceilings()


func _get_width(asked: float) -> float:
	return asked if asked > 0 else _map.body_width if _map.body_width > 0 else level.player_width


static func _make_grids(
	_steps: _Steps, into: Array[_PathGrid], passable: PackedByteArray, size: Vector2i, widths: Array
) -> void:
	for width: int in widths:
		into.append(_PathGrid.new(passable, size, Transform2D.IDENTITY, width))


func _take_grids() -> void:
	while _new_grids:
		var grid: _PathGrid = _new_grids.pop_back()
		grid.begin(level)
		_grids[grid.width] = grid
		for cell in _early_changes:
			grid.note_change(cell)
	_early_changes.clear()


## The old chunk stays until the new one is whole, so that nobody falls through the floor.
func _swap_chunk(key: Vector2i, node: _ChunkNode) -> void:
	if _chunk_nodes.has(key):
		chunks.remove_child(_chunk_nodes[key])
		_chunk_nodes[key].queue_free()
		_chunk_nodes.erase(key)
	if node:
		_chunk_nodes[key] = node
		node.show()
