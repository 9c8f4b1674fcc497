extends Node2D
## The chunks of one world in the scene tree. A [LevelmillWorld] drives it, and replaces it when it
## is to show another.

## Its map is in the tree, and has no level yet.
signal map_created(chunk: Vector2i, map: LevelmillMap)
signal map_leaving(chunk: Vector2i, map: LevelmillMap)
signal chunk_failed(chunk: Vector2i, error: LevelmillError)

const _CellGeometry := preload("../map/cell_geometry.gd")
const _ChunkMap := preload("chunk_map.gd")
const _ChunkPlan := preload("chunk_plan.gd")
const _ChunkStore := preload("chunk_store.gd")
const _Palette := preload("../skin/palette.gd")
const _ThreadTask := preload("../map/thread_task.gd")
const _WorldPaths := preload("world_paths.gd")

## How many of its neighbours' cells a chunk takes account of: enough for tall walls and wide
## bodies.
const MARGIN := 8
## So many cells' worth of chunks, across, are built at a time.
const CELLS_AT_ONCE := 64.0
## Freeing waits for a quiet frame, but no longer than this.
const MAX_FRAMES_UNFREED := 3

var store: _ChunkStore
var plan: _ChunkPlan
var paths: _WorldPaths
var palette: _Palette
## Why there can be no world at all.
var error: LevelmillError
## Null until the first chunk has arrived.
var start: Variant
var maps: Dictionary[Vector2i, _ChunkMap] = {}

## The world's cell at this node's position.
var _origin: Vector2i
var _preparing: _ThreadTask
## Instance ids of the maps that are being freed.
var _leaving: Dictionary[Vector2i, int] = {}
## A solid block for each chunk that failed.
var _blocks: Dictionary[Vector2i, StaticBody2D] = {}
var _frames_since_freeing := 0
var _contexts := {}
var _warned: Dictionary[String, bool] = {}


func _init(
	ref: LevelmillLevelRef, skin: LevelmillSkin, memory: LevelmillMemory, origin: Vector2i
) -> void:
	name = "Chunks"
	y_sort_enabled = skin.y_sort
	_origin = origin
	store = _ChunkStore.new(ref, memory)
	plan = _ChunkPlan.new(store)
	paths = _WorldPaths.new(store)
	store.arrived.connect(_on_arrived)
	store.cell_changed.connect(_on_cell_changed)
	palette = _Palette.new(skin)
	if palette.reader.fault:
		error = LevelmillError.new("skin", palette.reader.fault)
	else:
		_preparing = _ThreadTask.new(palette.prepare, true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		if _preparing:
			_preparing.join()
		store.close()


## Does a frame's share of what the plan calls for. [param budget] is in milliseconds.
func advance(service: Node, budget: float) -> void:
	# The first chunk comes alone, so that a broken recipe fails once.
	var first: Array[Vector2i] = [Vector2i.ZERO]
	var has_worked := store.advance(service, first if start == null else plan.to_load)
	if error or not _preparing.is_done():
		return
	if palette.fault:
		error = LevelmillError.new("skin", palette.fault)
		return
	var at_once := maxi(ceili(CELLS_AT_ONCE / store.side), 2)
	palette.is_shared = true
	var building := maps.values().filter(func(map: _ChunkMap) -> bool: return map.is_building())
	var next := plan.to_show.find_custom(_can_show) if building.size() < at_once else -1
	# Each of these takes milliseconds, so a frame has only one, unless a hole is in view.
	if next >= 0 and (not has_worked or plan.to_show[next] in plan.needed):
		building.append(_show(plan.to_show[next]))
		has_worked = true
	_frames_since_freeing += 1
	if not has_worked or _frames_since_freeing > MAX_FRAMES_UNFREED:
		_frames_since_freeing = 0
		_free_behind(at_once)
	var busy := building + _leaving.values().map(instance_from_id).filter(is_instance_valid)
	for map: _ChunkMap in busy:
		map.frame_budget = budget / busy.size()


func is_shown(chunk: Vector2i) -> bool:
	return maps.has(chunk) and maps[chunk].is_level_ready


## Whether all that the foci can see is shown, or has failed.
func has_caught_up() -> bool:
	var is_done := func(chunk: Vector2i) -> bool: return is_shown(chunk) or _blocks.has(chunk)
	return start != null and plan.needed.all(is_done)


func move_origin(origin: Vector2i) -> void:
	_origin = origin
	for chunk: Vector2i in maps.keys():
		if _stays(chunk):
			maps[chunk].place(_get_cells_of(chunk))
		else:
			_hide(chunk)
	for chunk in _blocks:
		_blocks[chunk].position = _get_cells_of(chunk).origin


func _get_cells_of(chunk: Vector2i) -> Transform2D:
	return palette.reader.grid.translated_local(chunk * store.side - _origin)


## An actor goes with its chunk, so that stays while the actor follows a focus.
func _stays(chunk: Vector2i) -> bool:
	return (
		plan.keeps_shown(chunk)
		or maps[chunk].get_actors_cells().map(store.chunk_of).any(plan.keeps_shown)
	)


func _can_show(chunk: Vector2i) -> bool:
	if maps.has(chunk) or _leaving.has(chunk) or not store.get_level(chunk):
		return false
	return store.levels.has_all(_CellGeometry.cells_in(Rect2i(chunk, Vector2i.ONE).grow(1)))


func _show(chunk: Vector2i) -> _ChunkMap:
	store.note_use(chunk)
	var map := _ChunkMap.new()
	var cells := store.cells_of(Rect2i(chunk, Vector2i.ONE))
	map.name = "Chunk_%d_%d" % [chunk.x, chunk.y]
	map.surroundings = store.join(cells, mini(MARGIN, store.side))
	map.surroundings.contexts = _contexts
	map.paths = paths
	map.world_cells.store = store
	map.world_cells.origin = cells.position
	map.position = _get_cells_of(chunk).origin - palette.reader.grid.origin
	map.level_failed.connect(_on_map_failed.bind(chunk))
	# What has the same y is drawn in the tree's order, which must not depend on the way travelled.
	var later := maps.keys().filter(func(other: Vector2i) -> bool: return other > chunk)
	add_child(map, true)
	if later:
		move_child(map, maps[later.min()].get_index())
	maps[chunk] = map
	map_created.emit(chunk, map)
	map.begin(store.levels[chunk], palette, _warned)
	map.place(_get_cells_of(chunk))
	return map


func _hide(chunk: Vector2i) -> void:
	var map := maps[chunk]
	if map.is_level_ready:
		map_leaving.emit(chunk, map)
	maps.erase(chunk)
	_leaving[chunk] = map.get_instance_id()
	map.leave()


## A level outlasts its nodes, which may note something in it as they go.
func _free_behind(at_once: int) -> void:
	for chunk: Vector2i in _leaving.keys():
		if not is_instance_id_valid(_leaving[chunk]):
			_leaving.erase(chunk)
	for chunk: Vector2i in maps.keys():
		if _leaving.size() < at_once and not _stays(chunk):
			_hide(chunk)
	for chunk: Vector2i in store.levels.keys():
		if not (maps.has(chunk) or _leaving.has(chunk) or plan.keeps_loaded(chunk)):
			store.drop(chunk)
			if _blocks.has(chunk):
				_blocks[chunk].queue_free()
				_blocks.erase(chunk)
			if store.levels.size() <= 2 * plan.to_load.size():
				return


func _on_arrived(chunk: Vector2i, level: LevelmillLevel) -> void:
	if level.error:
		_name_chunk(chunk, level.error)
	if start == null:
		error = level.error
		start = null if error else level.start
	elif level.error:
		_block(chunk)
		chunk_failed.emit(chunk, level.error)


## Only the skin can make a map fail, and it would make the rest fail too.
func _on_map_failed(cause: LevelmillError, chunk: Vector2i) -> void:
	if not error:
		error = _name_chunk(chunk, cause)


func _name_chunk(chunk: Vector2i, cause: LevelmillError) -> LevelmillError:
	cause.message = "Chunk %s: %s" % [chunk, cause.message]
	return cause


func _block(chunk: Vector2i) -> void:
	var cells := _get_cells_of(chunk)
	var body := StaticBody2D.new()
	body.name = "Failed_%d_%d" % [chunk.x, chunk.y]
	body.position = cells.origin
	body.collision_layer = palette.skin.collision_layer
	body.collision_mask = 0
	var shape := ConvexPolygonShape2D.new()
	cells.origin = Vector2.ZERO
	shape.points = cells * _CellGeometry.corners_of(Rect2(0, 0, store.side, store.side))
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	add_child(body, true)
	_blocks[chunk] = body


## The cell's own map hears of it from its level, after this.
func _on_cell_changed(cell: Vector2i) -> void:
	var own := store.chunk_of(cell)
	for chunk in _CellGeometry.cells_in(Rect2i(own, Vector2i.ONE).grow(1)):
		if maps.has(chunk) and maps[chunk].surroundings.get_rect().has_point(cell):
			store.update(maps[chunk].surroundings, cell)
			if chunk != own:
				maps[chunk].note_change_beyond(cell - chunk * store.side)
