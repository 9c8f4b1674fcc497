extends "../entity_spawner.gd"
## The nodes of a streamed level, by chunk. A node that could have changed is never freed: it is
## paused while its chunk is not shown. One that the game has asked for is left alone.

const _ChunkedLayer := preload("../chunked_layer.gd")
const _SceneContents := preload("scene_contents.gd")

## Takes a cell, and says whether authors' own art draws it.
var is_covered: Callable
## Takes a chunk, and says whether it is to be shown.
var is_wanted: Callable

## Doors, objects and actors, by the chunk of their first cell.
var _records_in: Dictionary[Vector2i, Array] = {}
## For each chunk that is being shown, how many of its records have had their turn.
var _progress: Dictionary[Vector2i, int] = {}
## By chunk, and then by instance id.
var _running: Dictionary[Vector2i, Dictionary] = {}
var _paused: Dictionary[Vector2i, Dictionary] = {}
var _made: Dictionary[int, _Made] = {}
## By cell, the ids of the spots that have had a node.
var _cell_spots: Dictionary[Vector2i, Array] = {}
var _is_eager: Dictionary[String, bool] = {}
var _skips_lazy_cells := false


class _Made:
	var spot: LevelmillSpot
	var parent_id: int
	var chunk: Vector2i
	## What it was before the pause, or null.
	var process_mode: Variant


## It asks for no node that a path or a glance does not need.
class _Doors:
	extends _DoorAccess
	var entities: Node

	func stops(door: LevelmillDoor, opens_doors: bool) -> bool:
		if entities.registry.get_node_of(door):
			return super(door, opens_doors)
		return _level.journey.is_locked(door) or door.data.get("barred", false) or door.is_hidden()

	func _get_node(door: LevelmillDoor) -> Node:
		return entities.make_node_of(door)


func begin(map: LevelmillMap, level: LevelmillLevel, palette: _Palette) -> void:
	super(map, level, palette)
	level.record_changed.connect(_on_record_changed)


## Sorts records into chunks. Returns those that the game may look for in the tree, which are to be
## made at once. The palette must be prepared.
func add_records(records: Array) -> Array:
	var eager := []
	for record: LevelmillRecord in records:
		var cell: Vector2i = record.rect.position if record is LevelmillDoor else record.cell
		var chunk := _ChunkedLayer.chunk_of(cell)
		if not _records_in.has(chunk):
			_records_in[chunk] = []
		_records_in[chunk].append(record)
		var kind: String = record.kind
		if not (_is_eager.has(kind) or has_look(kind) or record is LevelmillActor and record.look):
			_palette.note_unmapped(kind)
		if _is_eager[kind] if _is_eager.has(kind) else is_eager(kind):
			eager.append(record)
	return eager


func is_eager(look_name: String) -> bool:
	if not _is_eager.has(look_name):
		_is_eager[look_name] = _SceneContents.may_matter(_palette.look_of(look_name))
	return _is_eager[look_name]


func show_eager_cells(window: Rect2i) -> void:
	_skips_lazy_cells = true
	_show_window(window)
	_skips_lazy_cells = false


## For a changed cell.
func show_cells(window: Rect2i) -> void:
	_cell_spots.erase(window.position)
	super(window)


func show_spot(spot: LevelmillSpot) -> void:
	if spot.id.begins_with("Cell_") and not spot.record:
		var made: Array = _cell_spots.get_or_add(spot.rect.position, [])
		if spot.id in made or is_covered.call(spot.rect.position):
			return
		made.append(spot.id)
	super(spot)


## Takes one step toward showing a chunk, whose cells are [param window]. False if none is left.
func show_next(chunk: Vector2i, window: Rect2i) -> bool:
	var records: Array = _records_in.get(chunk, [])
	var done: int = _progress.get(chunk, -1)
	if done >= records.size():
		return false
	_progress[chunk] = done + 1
	if done >= 0:
		registry.show_record(records[done])
		return true
	for id: int in _paused.get(chunk, {}).keys():
		_resume(id)
	if window.has_area():
		_show_window(window)
	return true


## Frees or pauses the nodes of one chunk that is no longer wanted, if there is one.
func hide_next() -> void:
	for chunk: Vector2i in _progress.keys() + _running.keys():
		if not is_wanted.call(chunk):
			_progress.erase(chunk)
			var ids: Array = _running.get(chunk, {}).keys()
			_running.erase(chunk)
			for id: int in ids:
				_put_away(id)
			return


func get_node_of(record: LevelmillRecord) -> Node2D:
	var node := make_node_of(record)
	if node and _made.has(node.get_instance_id()):
		_resume(node.get_instance_id())
		_made.erase(node.get_instance_id())
	return node


## Null for a record that is not this level's, or whose node the game has freed.
func make_node_of(record: LevelmillRecord) -> Node2D:
	var is_of_a_kind := (
		record is LevelmillDoor or record is LevelmillObject or record is LevelmillActor
	)
	if is_of_a_kind and not registry.get_node_of(record):
		var list: Array = _level.doors if record is LevelmillDoor else _level.objects
		list = _level.actors if record is LevelmillActor else list
		# The game may have changed its cell since.
		if record in _records_in.get(_chunk_of(record), []) or record in list:
			registry.show_record(record)
	return registry.get_node_of(record)


func get_objects_near(window: Rect2i) -> Array:
	var found := []
	var chunk := _ChunkedLayer.chunk_of(window.position)
	for y in range(chunk.y - 1, chunk.y + 2):
		for x in range(chunk.x - 1, chunk.x + 2):
			found.append_array(_records_in.get(Vector2i(x, y), []))
	return found.filter(func(record: LevelmillRecord) -> bool: return record is LevelmillObject)


static func _chunk_of(record: LevelmillRecord) -> Vector2i:
	return _ChunkedLayer.chunk_of(_EntityRegistry.cells_of(record).position)


func _new_door_access() -> _DoorAccess:
	var doors := _Doors.new(_map, _level)
	doors.entities = self
	return doors


func _show_cells_named(layer_name: String, legend_index: int, window: Rect2i) -> void:
	if not _skips_lazy_cells or is_eager(_level.layers[layer_name].legend[legend_index]):
		super(layer_name, legend_index, window)


## The start, the exit and areas always stay.
func _add(node: Node2D, spot: LevelmillSpot) -> void:
	var id := node.get_instance_id()
	if _EntityRegistry.is_an_end(spot) or spot.record is LevelmillArea:
		super(node, spot)
		return
	var made := _Made.new()
	made.spot = spot
	_made[id] = made
	super(node, spot)
	if not (is_instance_id_valid(id) and node.get_parent() and _made.has(id)):
		_made.erase(id)
		return
	made.parent_id = node.get_parent().get_instance_id()
	made.chunk = _ChunkedLayer.chunk_of(spot.rect.position)
	if is_eager(spot.name) and not is_wanted.call(made.chunk):
		_pause(node, made)
	else:
		_running.get_or_add(made.chunk, {})[id] = true


## A node that the game has moved to another parent is the game's.
func _put_away(id: int) -> void:
	var node: Node2D = instance_from_id(id)
	var made: _Made = _made.get(id)
	if not (node and made and node.get_parent() == instance_from_id(made.parent_id)):
		_made.erase(id)
		return
	made.chunk = _ChunkedLayer.chunk_of(_map.world_to_cell(node.global_position))
	if _is_as_made(node, made.spot):
		_made.erase(id)
		_cell_spots.get(made.spot.rect.position, []).erase(made.spot.id)
		if _cell_spots.get(made.spot.rect.position) == []:
			_cell_spots.erase(made.spot.rect.position)
		registry.unload(node, made.spot)
	elif is_wanted.call(made.chunk):
		_running.get_or_add(made.chunk, {})[id] = true
	else:
		_pause(node, made)


## A shut door has all its state in its record.
func _is_as_made(node: Node2D, spot: LevelmillSpot) -> bool:
	if is_eager(spot.name) or _map.node_created.has_connections() or node.is_queued_for_deletion():
		return false
	if spot.record is LevelmillObject and spot.record.gives:  # it may have a second node
		return false
	return not node.get_script() or (node is LevelmillDoorNode and not node.is_open)


func _pause(node: Node2D, made: _Made) -> void:
	_progress.erase(made.chunk)  # so that showing the chunk resumes it
	made.process_mode = node.process_mode
	node.process_mode = PROCESS_MODE_DISABLED
	# Or Godot would sort it in every frame. Its own `visible` stays the game's.
	RenderingServer.canvas_item_set_visible(node.get_canvas_item(), false)
	_paused.get_or_add(made.chunk, {})[node.get_instance_id()] = true


func _resume(id: int) -> void:
	var node: Node2D = instance_from_id(id)
	var made := _made[id]
	if made.process_mode == null:
		return
	_paused[made.chunk].erase(id)
	_running.get_or_add(made.chunk, {})[id] = true
	if node and node.process_mode == PROCESS_MODE_DISABLED:
		node.process_mode = made.process_mode
	if node:
		RenderingServer.canvas_item_set_visible(node.get_canvas_item(), node.visible)
	made.process_mode = null


## In co-op, another peer has added, erased or moved a record.
func _on_record_changed(record: LevelmillRecord, fields: PackedStringArray) -> void:
	if record is LevelmillDoor or record is LevelmillObject or record is LevelmillActor:
		var is_moved := "rect" in fields or ("cell" in fields and record is LevelmillObject)
		for chunk: Vector2i in _records_in.keys() if is_moved or "erased" in fields else []:
			if record in _records_in[chunk]:
				_records_in[chunk].erase(record)
				_progress.erase(chunk)
		if "erased" not in fields and (is_moved or "added" in fields):
			_records_in.get_or_add(_chunk_of(record), []).append(record)
