extends LevelmillMap
## The map of one chunk of a world. Its paths and lines of sight go on into other chunks, so its
## actors can leave it.

const _ChunkStore := preload("chunk_store.gd")
const _LevelView := preload("../map/level_view.gd")
const _Palette := preload("../skin/palette.gd")
const _Surroundings := preload("surroundings.gd")
const _WorldPaths := preload("world_paths.gd")

var surroundings: _Surroundings
var paths: _WorldPaths
var world_cells := _WorldCells.new()

var _palette: _Palette


## The loaded cells of the whole world, counted from this chunk's corner.
class _WorldCells:
	extends LevelmillLevel
	var store: _ChunkStore
	var origin: Vector2i

	func is_walkable(cell: Vector2i) -> bool:
		var chunk := store.get_level(store.chunk_of(origin + cell))
		return chunk != null and chunk.is_walkable(store.to_local(cell))

	func get_cell_name(cell: Vector2i, layer := "") -> String:
		var chunk := store.get_level(store.chunk_of(origin + cell))
		return chunk.get_cell_name(store.to_local(cell), layer) if chunk else ""


## All chunks share the prepared [param palette], and the warnings that were given.
func begin(chunk: LevelmillLevel, palette: _Palette, warned: Dictionary[String, bool]) -> void:
	_palette = palette
	skin = palette.skin
	_loader.make_view = _make_view
	_loader._warned = warned
	begin_showing(chunk)


## [param cells] is from this chunk's cells to the world's pixels. Painted rooms may bring a grid
## of their own, which is scaled to fit.
func place(cells: Transform2D) -> void:
	var own := _loader.get_grid()
	var is_same_grid := own.x == cells.x and own.y == cells.y
	transform = (
		Transform2D(0, cells.origin - own.origin) if is_same_grid else cells * own.affine_inverse()
	)
	reset_physics_interpolation()
	if _loader.view:
		_loader.view.follow()
		_loader.view.navigation.check_server()


func find_path(from_world: Vector2, to_world: Vector2, width := 0.0) -> PackedVector2Array:
	var path: PackedVector2Array = (
		super(from_world, to_world, width) if _holds(from_world, to_world) else PackedVector2Array()
	)
	return path if path else _find_path_across(from_world, to_world, width, [])


func find_open_path(
	from_world: Vector2, to_world: Vector2, opens_doors := true, width := 0.0
) -> PackedVector2Array:
	var path: PackedVector2Array = (
		super(from_world, to_world, opens_doors, width)
		if _holds(from_world, to_world)
		else PackedVector2Array()
	)
	if path or not astar:
		return path
	var shut := []
	for other: Node in get_parent().get_children():
		for door: LevelmillDoor in (
			other.level.doors if other is LevelmillMap and other.level else []
		):
			# An actor works only the doors of its own chunk.
			if other.door_access.stops(door, opens_doors and other == self):
				shut.append_array(Array(door.cells).map(other._to_world_cell))
	return _find_path_across(from_world, to_world, width, shut)


## The world's cells that its actors stand on.
func get_actors_cells() -> Array:
	return (level.actors if level else []).map(get_node_of).filter(is_instance_valid).map(
		func(node: Node2D) -> Vector2i: return _to_world_cell(world_to_cell(node.global_position))
	)


## Whether it still takes time out of each frame.
func is_building() -> bool:
	return _loader.view and _loader.view.phase < _LevelView._Phase.SETTLING


func note_change_beyond(cell: Vector2i) -> void:
	if _loader.view:
		_loader.view.note_change_beyond(cell)


## Goes at once, and frees itself over several frames.
func leave() -> void:
	clear_finished.connect(queue_free)
	_loader.clear_level()


func _to_world_cell(cell: Vector2i) -> Vector2i:
	return surroundings.origin + cell


func _holds(first: Vector2, second: Vector2) -> bool:
	return level and level.has_cell(world_to_cell(first)) and level.has_cell(world_to_cell(second))


## With the short detour alone, since a chaser asks several times a second.
func _find_path_across(from: Vector2, to: Vector2, width: float, shut: Array) -> PackedVector2Array:
	if not astar:
		return []
	var path := paths.find_path(
		surroundings.origin,
		_to_cells(from),
		_to_cells(to),
		get_path_grid(width).width,
		shut,
		_WorldPaths.DETOURS.slice(0, 1)
	)
	return get_cell_transform() * path


func _clear_share(from_world: Vector2, to_world: Vector2) -> float:
	return _GridRaycast.clear_share(
		world_cells, door_access, see_through, _to_cells(from_world), _to_cells(to_world)
	)


func _make_view() -> _LevelView:
	var view := _LevelView.new()
	view.surroundings = surroundings
	view.palette = _palette
	return view
