class_name LevelmillWorld
extends Node2D
## Shows an endless world, in chunks that come and go around a focus.
##
## [codeblock]
## world.focus = player
## add_child(world)
## await world.world_ready
## player.global_position = world.cell_to_world(world.start)
## [/codeblock]
## Cells are the world's, and may be negative. A change to [member recipe], [member world_seed],
## [member params], [member chunk_size], [member skin] or [member memory] begins the world anew.

## The chunks around the foci are shown for the first time, with collision and paths.
signal world_ready
## The first chunk or the skin has failed, and nothing more is loaded. With no listener, the error
## goes to the log.
signal world_failed(error: LevelmillError)
## A chunk is drawn, and its collision and paths work. Its map's cells count from its own corner.
signal chunk_shown(chunk: Vector2i, map: LevelmillMap)
## A shown chunk is about to go. What is noted in its level now is remembered.
signal chunk_hiding(chunk: Vector2i, map: LevelmillMap)
## A chunk could not be made, and is a solid block. With no listener, the error goes to the log.
signal chunk_failed(chunk: Vector2i, error: LevelmillError)
## As [signal LevelmillMap.node_created], for every chunk.
signal node_created(node: Node2D, spot: LevelmillSpot)
## A player has stepped on stairs. Unlike a map, a world takes nobody anywhere by itself.
signal stairs_entered(body: Node2D, stairs: LevelmillObject)
## The chunks, the foci and this node's children have all been moved by [param by], in global
## coordinates. Add it to any other position that your game keeps.
signal origin_shifted(by: Vector2)

const _ChunkPlan := preload("chunk_plan.gd")
const _PathGrid := preload("../map/path_grid.gd")
const _Streamer := preload("streamer.gd")
const _TileSetReader := preload("../skin/tile_set_reader.gd")
const _TreeGeometry := preload("../map/tree_geometry.gd")

const _MAP_META := LevelmillMap._GameParents.MAP_META
const _MIN_CHUNK_SIZE := 8
## In cells, each way from a focus.
const _MAX_REACH := 128

## Any recipe whose layout has the parameters `chunk` and `chunk_size`.
@export var recipe := "world"
## An integer or any text.
@export var world_seed: Variant = 0
## The recipe's other parameters.
@export var params := {}
## A chunk's side. Changes are remembered by chunk, so keep it once players have saves.
@export_range(8, 256, 1, "suffix:cells") var chunk_size := 32
## With none, the add-on's own is used.
@export var skin: LevelmillSkin
## Chunks are shown around this node. With no focus at all, they are shown around the start.
@export var focus: Node2D
## More nodes to show chunks around, such as other players.
@export var foci: Array[Node2D] = []
## How far from each focus chunks are shown. With 0, far enough to fill the screen, up to 128.
@export_range(0, 256, 1, "suffix:cells") var view_distance := 0
## The milliseconds that showing and freeing may take of each frame.
@export_range(0.1, 100.0, 0.1, "or_greater", "suffix:ms") var frame_budget := 4.0
## As [member LevelmillMap.body_width], for the chunks that are shown from now on.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:cells") var body_width := 0.0
## Once the focus is this far from this node, everything is moved back, since positions lose
## precision as they grow. See [signal origin_shifted]. With 0, nothing is ever moved.
@export_range(0, 1000000, 1, "suffix:px") var shift_distance := 65536.0
## As [member LevelmillMap.actor_parent], for the chunks that are shown from now on.
@export var actor_parent: Node
## Likewise, as [member LevelmillMap.object_parent].
@export var object_parent: Node

## Keeps the changes to chunks. Save it with your game; restoring it begins the world anew.
var memory := LevelmillMemory.new()
## From [signal world_ready] until the world begins anew.
var is_world_ready := false
## What [signal world_failed] gave, or null.
var error: LevelmillError
## The cell where the player starts. It is known by [signal world_ready].
var start: Vector2i:
	get:
		return _streamer.start if _streamer and _streamer.start != null else Vector2i.ZERO

var _streamer: _Streamer
## What the streamer was made from.
var _settings := []
## The cell at this node's position.
var _origin := Vector2i.ZERO
## Where [method go_to] last went, or null.
var _destination: Variant
var _waits := _Waits.new()


## Those of [method go_to].
class _Waits:
	signal ended(error: LevelmillError)


func _init() -> void:
	name = "LevelmillWorld"


## Not `_process`, so that a script on the world may have its own, and loading goes on in a pause.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		get_tree().process_frame.connect(_advance)
	elif what == NOTIFICATION_EXIT_TREE:
		get_tree().process_frame.disconnect(_advance)


## Puts the focus on a cell, however far away. Awaiting the call gives null once the chunks there
## are shown, or else the world's error.
func go_to(cell: Vector2i) -> LevelmillError:
	_destination = cell
	var nodes := _get_foci()
	if _is_far(cell):
		var cells := _get_focus_cells()
		cells[0] = cell
		_shift_to(cell, cells)
	if nodes:
		var body := _get_body_of(nodes[0])
		body.global_position = cell_to_world(cell)
		_note_jump([body])
	return error if error and _settings == _get_settings() else await _waits.ended


## The middle of a cell, in global coordinates.
func cell_to_world(cell: Vector2i) -> Vector2:
	return _get_cell_transform() * (Vector2(cell - _origin) + Vector2.ONE / 2)


## The cell at a point in global coordinates. Save this, and never a position.
func world_to_cell(world: Vector2) -> Vector2i:
	return _origin + Vector2i((_get_cell_transform().affine_inverse() * world).floor())


## The map of the chunk that holds a cell, or null unless that is shown.
func get_map_at(cell: Vector2i) -> LevelmillMap:
	var is_shown := _streamer and _streamer.is_shown(_streamer.store.chunk_of(cell))
	return _streamer.maps[_streamer.store.chunk_of(cell)] if is_shown else null


## A cell as its chunk's map and level count it.
func cell_in_chunk(cell: Vector2i) -> Vector2i:
	return Vector2i(posmod(cell.x, _get_side()), posmod(cell.y, _get_side()))


## The chunks that are drawn, with collision and paths.
func get_shown_chunks() -> Array[Vector2i]:
	var chunks: Array[Vector2i] = []
	if _streamer:
		chunks.assign(_streamer.maps.keys().filter(_streamer.is_shown))
	return chunks


## As [method LevelmillLevel.get_cell_name]. Empty where no chunk is loaded.
func get_cell_name(cell: Vector2i, layer := "") -> String:
	var level := _get_level_at(cell)
	return level.get_cell_name(cell_in_chunk(cell), layer) if level else ""


## Whether a body can stand here. False where no chunk is loaded.
func is_passable(cell: Vector2i) -> bool:
	var level := _get_level_at(cell)
	return level != null and level.is_passable(cell_in_chunk(cell))


## As [method LevelmillMap.set_cell], and the change is remembered. Returns false where no chunk is
## loaded.
func set_cell(cell: Vector2i, layer: String, cell_name: String, can_walk: bool) -> bool:
	var level := _get_level_at(cell)
	return level != null and level.set_cell(cell_in_chunk(cell), layer, cell_name, can_walk)


## The points of a path through the loaded chunks, in global coordinates, for a body [param width]
## cells wide; by default [member body_width]. Empty if there is none.
func find_path(from_world: Vector2, to_world: Vector2, width := 0.0) -> PackedVector2Array:
	var level := _get_level_at(world_to_cell(from_world))
	if not level:
		return PackedVector2Array()
	if width <= 0:
		width = body_width if body_width > 0 else float(level.player_width)
	var to_cells := _get_cell_transform().affine_inverse()
	var path := _streamer.paths.find_path(
		_origin, to_cells * from_world, to_cells * to_world, _PathGrid.cells_for(width)
	)
	return _get_cell_transform() * path


func _advance() -> void:
	if not is_inside_tree() or process_mode == PROCESS_MODE_DISABLED:
		return
	if _settings != _get_settings():
		_begin()
	if error:
		return
	var cells := _get_focus_cells()
	_streamer.plan.update(cells, _get_reach(), get_process_delta_time())
	if _is_far(cells[0]):
		_shift_to(cells[0], cells)
	if not _streamer.error:
		_streamer.advance(get_node("/root/Levelmill"), frame_budget)
	if _streamer.error:
		_fail(_streamer.error)
	elif _streamer.has_caught_up() and cells == _get_focus_cells():
		# Those who wait for go_to come first, since a listener of world_ready may call it.
		var is_first := not is_world_ready
		is_world_ready = true
		_waits.ended.emit(null)
		if is_first:
			world_ready.emit()


func _get_settings() -> Array:
	return [recipe, str(world_seed), params, chunk_size, skin, memory, memory.resets]


func _get_side() -> int:
	return _streamer.store.side if _streamer else maxi(chunk_size, 1)


func _begin() -> void:
	_settings = _get_settings().duplicate(true)
	is_world_ready = false
	error = null
	if _streamer:
		_streamer.free()
		_streamer = null
	var asked := params.merged({"chunk_size": chunk_size})
	asked.chunk_size = str(asked.chunk_size).to_int()
	if asked.chunk_size < _MIN_CHUNK_SIZE:
		var too_small := "A world's chunk_size must be at least %d." % _MIN_CHUNK_SIZE
		_fail(LevelmillError.new("parameter", too_small))
		return
	if not has_node("/root/Levelmill"):
		_fail(LevelmillError.new("no_python", "A world needs the plugin levelmill. Enable it."))
		return
	var ref := LevelmillLevelRef.new({"recipe": recipe, "seed": world_seed, "params": asked})
	_streamer = _Streamer.new(ref, skin if skin else LevelmillSkin.get_default(), memory, _origin)
	_streamer.map_created.connect(_on_map_created)
	_streamer.map_leaving.connect(chunk_hiding.emit)
	_streamer.chunk_failed.connect(_on_chunk_failed)
	y_sort_enabled = y_sort_enabled or _streamer.y_sort_enabled
	add_child(_streamer, true)
	move_child(_streamer, 0)  # under the game's own children


func _fail(cause: LevelmillError) -> void:
	error = cause
	if not (world_failed.has_connections() or _waits.ended.has_connections()):
		push_error("levelmill can't show the world: " + cause.message)
	world_failed.emit(cause)
	_waits.ended.emit(cause)


func _get_level_at(cell: Vector2i) -> LevelmillLevel:
	return _streamer.store.get_level(_streamer.store.chunk_of(cell)) if _streamer else null


## From cells, counted from the origin, to this node's pixels.
func _get_grid() -> Transform2D:
	if _streamer:
		return _streamer.palette.reader.grid
	return _TileSetReader.new((skin if skin else LevelmillSkin.get_default()).tile_set).grid


func _get_cell_transform() -> Transform2D:
	return _TreeGeometry.global_transform_of(self) * _get_grid()


func _get_foci() -> Array:
	return ([focus] + foci).filter(
		func(node: Variant) -> bool: return is_instance_valid(node) and node.is_inside_tree()
	)


func _get_focus_cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for node: Node2D in _get_foci():
		cells.append(world_to_cell(node.global_position))
	if cells.is_empty():
		cells.append(start if _destination == null else _destination)
	return cells


## In cells, each way from a focus.
func _get_reach() -> Vector2i:
	if view_distance > 0:
		return Vector2i.ONE * view_distance
	return _ChunkPlan.reach_for(_ChunkPlan.find_screen(self, _get_grid()).size, _MAX_REACH)


func _is_far(cell: Vector2i) -> bool:
	return shift_distance > 0 and _get_grid().basis_xform(cell - _origin).length() > shift_distance


## [param cells] are those that the foci will be on.
func _shift_to(cell: Vector2i, cells: Array[Vector2i]) -> void:
	var by := _get_cell_transform().basis_xform(_origin - cell)
	_origin = cell
	if _streamer:
		_streamer.plan.update(cells, _get_reach() if is_inside_tree() else Vector2i.ZERO, 0)
		_streamer.move_origin(cell)
	var moved := []
	for node: Node in get_children() + _get_foci().map(_get_body_of):
		# A chunk moves the nodes that it has put under a parent of the game's.
		if node is Node2D and not (node == _streamer or node in moved or node.has_meta(_MAP_META)):
			moved.append(node)
	for node: Node2D in moved:
		if not moved.any(func(other: Node) -> bool: return other.is_ancestor_of(node)):
			node.global_position += by
	_note_jump(moved)
	origin_shifted.emit(by)


## A focus may be a camera or a marker that a body carries.
func _get_body_of(node: Node2D) -> Node2D:
	var above := node.get_parent()
	while above and above != self and not above.is_ancestor_of(self):
		node = above if above is CollisionObject2D else node
		above = above.get_parent()
	return node


## Or the picture would glide all the way.
func _note_jump(nodes: Array) -> void:
	for node: Node in nodes:
		node.reset_physics_interpolation()
	var camera := get_viewport().get_camera_2d() if is_inside_tree() else null
	if camera:
		camera.force_update_scroll()
		camera.reset_smoothing()


func _on_map_created(chunk: Vector2i, map: LevelmillMap) -> void:
	for setting: String in ["body_width", "actor_parent", "object_parent"]:
		map.set(setting, get(setting))
	map.level_ready.connect(chunk_shown.emit.bind(chunk, map))
	map.node_created.connect(node_created.emit)
	map.stairs_entered.connect(stairs_entered.emit)


func _on_chunk_failed(chunk: Vector2i, cause: LevelmillError) -> void:
	if not chunk_failed.has_connections():
		push_error("levelmill can't make a chunk of the world. " + cause.message)
	chunk_failed.emit(chunk, cause)
