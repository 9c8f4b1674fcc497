extends "../level_view.gd"
## A level that is too large to show whole. Its chunks come and go as those of a world do, and what
## is needed sooner is made at once. Painted rooms are whole all the same.

const _CellGeometry := preload("../cell_geometry.gd")
const _ChunkGrid := preload("../../world/chunk_grid.gd")
const _ChunkPlan := preload("../../world/chunk_plan.gd")
const _Players := preload("../../play/players.gd")
const _StreamedEntities := preload("entities.gd")
const _StreamedNavigation := preload("navigation.gd")

## In cells, each way from a focus.
const MAX_REACH := 256
## The cells around a moving body that have collision.
const BODY_REACH := 4
## A screen of more chunks than this fills in over several frames.
const MAX_CHUNKS_AT_ONCE := 30
## How far a changed cell can alter tiles and collision.
const CHANGE_REACH := 8

var _map: LevelmillMap
var _chunks := _ChunkGrid.new(_SkinLayer.CHUNK)
var _plan := _ChunkPlan.new(_chunks)
var _streamed: _StreamedEntities = entities
## By chunk, how many parts it has: its collision, and then each skin layer.
var _built: Dictionary[Vector2i, int] = {}
## The chunks that bodies stand on, and those whose tiles the game may have edited.
var _underfoot: Dictionary[Vector2i, bool] = {}
var _kept: Dictionary[Vector2i, bool] = {}
## The chunks and parts whose missing patterns are counted.
var _counted: Dictionary[Vector3i, bool] = {}


func _init() -> void:
	super()
	# Before any body moves, and after any camera has.
	process_physics_priority = -(1 << 30)
	process_priority = 1 << 30


func _process(_delta: float) -> void:
	_fill_screen()


func _physics_process(_delta: float) -> void:
	if phase != _Phase.READY or _is_retired:
		return
	_underfoot.clear()
	for node: Node2D in _get_foci():
		for chunk in _find_chunks_under(node):
			_work_on(chunk, _Steps.NO_DEADLINE)
	var tiles_collide := palette.skin.collision == LevelmillSkin.Collision.TILES
	for body: PhysicsBody2D in sensor.tracker.get_bodies():
		for chunk: Vector2i in _find_chunks_under(body) if body.collision_mask else []:
			while (tiles_collide or not _built.get(chunk)) and _build_next(chunk):
				pass


func begin(
	map: LevelmillMap, level: LevelmillLevel, skin: LevelmillSkin, earlier: _Palette
) -> void:
	_map = map
	_streamed.is_covered = prefabs.covers
	_streamed.is_wanted = _plan.keeps_shown
	walls.objects_near = _streamed.get_objects_near
	super(map, level, skin, earlier)


func get_progress() -> float:
	var drawn := _plan.needed.filter(_is_begun).size()
	return 0.95 * (_queue.done + drawn) / (_queue.total + _plan.needed.size()) if drawn else 0.0


func advance(focus: Vector2i, deadline_usec: int) -> void:
	if phase != _Phase.FAILED:
		_update_plan()
	super(focus, deadline_usec)
	if phase < _Phase.BUILDING or phase == _Phase.FAILED or _is_retired or not is_inside_tree():
		return
	_fill_screen()
	_free_next()
	for chunk in _plan.needed + _plan.to_show:
		if not _work_on(chunk, deadline_usec):
			return
		if phase == _Phase.BUILDING and chunk == _plan.needed[-1] and _queue.is_empty():
			super._finish_building()


func get_tile_layer(cell: Vector2i, drawn_name: String) -> TileMapLayer:
	if phase >= _Phase.BUILDING:
		_kept[_chunks.chunk_of(cell)] = true
		while _build_next(_chunks.chunk_of(cell)):
			pass
	return super(cell, drawn_name)


func _new_entities() -> _EntitySpawner:
	return _StreamedEntities.new()


func _new_navigation() -> _Navigation:
	return _StreamedNavigation.new()


func _begin_autotiling() -> void:
	_autotiling.uses_a_thread = false


## [method advance] does it, once the first chunks are there.
func _finish_building() -> void:
	pass


func _queue_cells_and_records() -> void:
	var doors := _level.doors.filter(_is_unpainted) if _level.art else _level.doors
	for list: Array in [doors, _level.objects, _level.actors]:
		for record: LevelmillRecord in _streamed.add_records(list):
			var chunk := _chunks.chunk_of(_EntityRegistry.cells_of(record).position)
			_queue.add(chunk, entities.registry.show_record.bind(record))
	if _level.layers.values().any(_has_eager_cells):
		for chunk in _CellGeometry.cells_in(
			_chunks.chunks_under(Rect2i(Vector2i.ZERO, _level.size))
		):
			_queue.add(chunk, _streamed.show_eager_cells.bind(_window_of(chunk)))


func _is_unpainted(door: LevelmillDoor) -> bool:
	return not _is_painted(door)


func _has_eager_cells(layer: LevelmillLayer) -> bool:
	return Array(layer.legend).any(_streamed.is_eager)


## The players of all peers, since a host runs the enemies near its guests too.
func _get_foci() -> Array:
	var nodes := get_tree().get_nodes_in_group(LevelmillJourney.PLAYER_GROUP)
	return ([_map.focus] + (Array(nodes) if nodes else _Players.find_all(_map))).filter(
		func(node: Variant) -> bool:
			return is_instance_valid(node) and node is Node2D and node.is_inside_tree()
	)


## The start is shown until the player has had the chance to stand there.
func _update_plan() -> void:
	if not is_inside_tree():
		return
	var screen := _ChunkPlan.find_screen(self, grid)
	var cells: Array[Vector2i] = [Vector2i(screen.get_center().floor())]
	for node: Node2D in _get_foci():
		cells.append(_map.world_to_cell(node.global_position))
	if cells.size() == 1 or not _map.is_level_ready:
		cells.append(_level.start)
	_plan.update(cells, _ChunkPlan.reach_for(screen.size, MAX_REACH), get_process_delta_time())
	navigation.set("wanted", _plan.get_shown_rects().map(_chunks.cells_of))


func _find_chunks_under(node: Node2D) -> Array[Vector2i]:
	var around := Rect2i(_map.world_to_cell(node.global_position), Vector2i.ONE).grow(BODY_REACH)
	var chunks := _CellGeometry.cells_in(_chunks.chunks_under(around))
	for chunk in chunks:
		_underfoot[chunk] = true
	return chunks


## After a jump. A walk never needs it, since chunks are made ahead.
func _fill_screen() -> void:
	if phase != _Phase.READY or _is_retired or not is_inside_tree():
		return
	var seen := _chunks.chunks_under(Rect2i(_ChunkPlan.find_screen(self, grid)).grow(2))
	if (
		maxi(seen.size.x, seen.size.y) <= MAX_CHUNKS_AT_ONCE
		and seen.get_area() <= MAX_CHUNKS_AT_ONCE
	):
		for chunk in _CellGeometry.cells_in(seen):
			_work_on(chunk, _Steps.NO_DEADLINE)


## Returns whether the chunk is whole, with time to spare.
func _work_on(chunk: Vector2i, deadline_usec: int) -> bool:
	var window := _window_of(chunk)
	while _is_working() and (_build_next(chunk) or _streamed.show_next(chunk, window)):
		if Time.get_ticks_usec() >= deadline_usec:
			return false
	return _is_working()


func _is_begun(chunk: Vector2i) -> bool:
	return _built.has(chunk)


## A listener may ask for another level at any time.
func _is_working() -> bool:
	return not _is_retired and phase != _Phase.FAILED


## Adds one part to a chunk's collision and tiles. False if none is left.
func _build_next(chunk: Vector2i) -> bool:
	var part: int = _built.get(chunk, 0)
	if part > skin_layers.by_name.size() or not _is_working():
		return false
	_built[chunk] = part + 1
	if part > 0:
		_draw_part(chunk, part)
	elif _window_of(chunk).has_area():
		walls.build(_window_of(chunk))
	return true


func _draw_part(chunk: Vector2i, part: int) -> void:
	var skin_layer: _SkinLayer = skin_layers.by_name.values()[part - 1]
	var sheet := skin_layer.describe_chunk(chunk)
	if sheet.is_empty():
		return
	var job := _AutotileJob.new()
	job.uses_a_thread = false
	job.begin([sheet], palette.brushes)
	job.advance(_Steps.NO_DEADLINE)
	if job.fault and phase != _Phase.READY:
		_fail(LevelmillError.new("skin", job.fault))
	elif job.fault:
		palette.skin.warn_once(job.fault)
	var drawing := job.drawings[0]
	for each: Array in drawing.chunks:
		skin_layer.show_chunk(chunk, each[2])
	_MissingTiles.report(drawing, palette.skin)
	if drawing.missing and not _counted.has(Vector3i(chunk.x, chunk.y, part)):
		_counted[Vector3i(chunk.x, chunk.y, part)] = true
		_MissingTiles.merge(missing_patterns, drawing.missing)


## One chunk a frame keeps up with any pace that building can.
func _free_next() -> void:
	_streamed.hide_next()
	for chunk in _built:
		if _plan.keeps_shown(chunk) or _underfoot.has(chunk) or _kept.has(chunk):
			continue
		var groups := skin_layers.get_groups_of_nodes()
		if groups.any(_has_scene_tiles.bind(chunk)):
			_kept[chunk] = true
			return
		_built.erase(chunk)
		walls.drop(_window_of(chunk))
		for group: Node in groups:
			group.drop_chunk(chunk)
		return


## Those could have changed.
static func _has_scene_tiles(group: Node, chunk: Vector2i) -> bool:
	return group.get_layers_in(chunk).any(
		func(layer: TileMapLayer) -> bool: return layer.get_child_count() > 0
	)


## A chunk that is not there gets the change when it is built.
func _on_cell_changed(cell: Vector2i) -> void:
	var around := Rect2i(cell, Vector2i.ONE).grow(CHANGE_REACH)
	var chunks := _CellGeometry.cells_in(_chunks.chunks_under(around))
	if phase < _Phase.SETTLING or _level.art or chunks.any(_is_begun):
		super(cell)
		for chunk: Vector2i in chunks if phase >= _Phase.SETTLING else []:
			_built.get_or_add(chunk, 0)  # so that what was drawn there is freed too
	else:
		navigation.note_change(cell)
		skin_layers.plan()
		entities.show_cells(Rect2i(cell, Vector2i.ONE))
