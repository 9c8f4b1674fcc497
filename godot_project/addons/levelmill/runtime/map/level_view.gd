extends Node2D
## One level in the scene tree, from its first chunk to its last. A [LevelmillMap] drives it.

enum _Phase { READING, DRAWING, BUILDING, SETTLING, READY, FAILED }

const _PrefabView := preload("../rooms/prefab_view.gd")
const _ChunkQueue := preload("chunk_queue.gd")
const _GameLayers := preload("game_layers.gd")
const _GameParents := preload("game_parents.gd")
const _MissingTiles := preload("missing_tiles.gd")
const _Palette := preload("../skin/palette.gd")
const _Navigation := preload("navigation.gd")
const _RoomSensor := preload("room_sensor.gd")
const _SideView := preload("../side_view/side_view.gd")
const _SkinLayer := preload("skin_layer.gd")
const _Steps := preload("../steps.gd")
const _Surroundings := preload("../world/surroundings.gd")
const _LayerStack := preload("layer_stack.gd")
const _ThreadTask := preload("thread_task.gd")
const _EntityRegistry := preload("entity_registry.gd")
const _EntitySpawner := preload("entity_spawner.gd")
const _AutotileJob := preload("autotile_job.gd")
const _CollisionTrimmer := preload("collision_trimmer.gd")
const _TreeGeometry := preload("tree_geometry.gd")
const _WallCollision := preload("wall_collision.gd")

## New shapes answer queries after one whole physics step.
const PHYSICS_FRAMES_TO_SETTLE := 2

var phase := _Phase.READING
var error: LevelmillError
var palette: _Palette
## From cells to pixels: the grid of the authors' art if there is any, or else the skin's.
var grid := Transform2D.IDENTITY
var missing_patterns: Array[Dictionary] = []
var skin_layers := _LayerStack.new()
var prefabs := _PrefabView.new()
var entities := _new_entities()
var walls := _WallCollision.new()
var navigation := _new_navigation()
var sensor := _RoomSensor.new()
## Null where tiles keep their collision as it is.
var trimmer: _CollisionTrimmer
## Null unless the level is a chunk of a world. Then [member palette] is given too, and prepared.
var surroundings: _Surroundings
## Null unless the level is seen from the side.
var side_view: _SideView

var _level: LevelmillLevel
var _reading: _ThreadTask
var _autotiling := _AutotileJob.new()
var _queue := _ChunkQueue.new()
var _parents := _GameParents.new()
var _game_layers := _GameLayers.new()
var _settled_at := 0
var _is_retired := false
## Cells that changed before their tiles were there.
var _early_changes: Dictionary[Vector2i, bool] = {}
var _stale_walls: Dictionary[Vector2i, bool] = {}


func _init() -> void:
	name = "Level"
	for part: Node in [skin_layers, prefabs, entities, walls, navigation, sensor]:
		add_child(part)


func _enter_tree() -> void:
	follow()
	_settled_at = Engine.get_physics_frames() + PHYSICS_FRAMES_TO_SETTLE


## [param earlier] is the palette of the last level that was drawn, if any.
func begin(
	map: LevelmillMap, level: LevelmillLevel, skin: LevelmillSkin, earlier: _Palette
) -> void:
	_level = level
	palette = palette if surroundings else _Palette.new(skin, level)
	if earlier and not surroundings:
		palette.inherit_from(earlier)
	if palette.reader.fault:
		_fail(LevelmillError.new("skin", palette.reader.fault))
		return
	y_sort_enabled = palette.y_sort
	if skin.pixel_art:
		texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	grid = palette.reader.grid
	if level.art:
		_take_grid_of_art()
	if skin.get_clearance_in(level) > 0 and not Engine.is_editor_hint():
		trimmer = _CollisionTrimmer.new(level, skin.get_clearance_in(level))
	skin_layers.trimmer = trimmer
	prefabs.trimmer = trimmer
	if surroundings:
		_take_surroundings()
	prefabs.begin(level, skin)
	entities.begin(map, level, palette)
	_take_games_nodes(map)
	walls.begin(level, grid, skin)
	navigation.begin(level, grid, skin, map.body_width)
	_begin_side_view(map)
	level.cell_changed.connect(_on_cell_changed)
	level.object_removed.connect(entities.registry.remove)


## The share of the loading that is done.
func get_progress() -> float:
	return 0.95 * _queue.done / _queue.total if _queue.total else 0.0


func advance(focus: Vector2i, deadline_usec: int) -> void:
	follow()
	if phase == _Phase.READING and not _reading and prefabs.load_resources(deadline_usec):
		_reading = _ThreadTask.new(_read_files, true)
	if phase == _Phase.READING and _reading and _reading.is_done():
		_begin_drawing()
		if phase == _Phase.DRAWING and is_inside_tree() and not surroundings:
			_autotiling.offer_to(get_node_or_null("/root/Levelmill"), palette.packed)
	if phase == _Phase.DRAWING and _autotiling.advance(deadline_usec):
		_queue_chunks()
	if phase == _Phase.FAILED:
		return
	var is_navigable := navigation.advance()
	if phase == _Phase.BUILDING:
		_queue.work(_SkinLayer.chunk_of(focus), deadline_usec)
		if _queue.is_empty():
			_finish_building()
	_rebuild_stale_walls()
	if phase == _Phase.SETTLING and is_navigable and Engine.get_physics_frames() >= _settled_at:
		phase = _Phase.READY


## Does all of [method advance] that needs no frame to pass, and asks nothing of Python.
func build_now() -> void:
	if phase == _Phase.READING:
		_read_files()
		_begin_drawing()
	if phase == _Phase.DRAWING:
		_autotiling.uses_a_thread = false
		_autotiling.advance(_Steps.NO_DEADLINE)
		_queue_chunks()
	if phase == _Phase.BUILDING:
		navigation.build_now()  # first, since a node may ask for a path in its `_ready`
	while phase == _Phase.BUILDING and not _is_retired:
		_queue.work(_SkinLayer.chunk_of(_level.start), 0)
		if _queue.is_empty():
			_finish_building()
			_rebuild_stale_walls()


## Keeps what lies under the game's own nodes in place, when those or the map have moved.
func follow() -> void:
	if not _is_retired:
		_parents.follow()
		_game_layers.follow()
	if phase == _Phase.READY and _game_layers.get_fault():
		palette.skin.warn_once(_game_layers.get_fault())


func get_tile_layer(cell: Vector2i, drawn_name: String) -> TileMapLayer:
	return skin_layers.get_tile_layer(cell, drawn_name)


## For a changed cell of a neighbouring chunk, in this level's coordinates.
func note_change_beyond(cell: Vector2i) -> void:
	_on_cell_changed(cell)


## Takes the level out of sight, physics and navigation at once. Its nodes can then go slowly.
func retire() -> void:
	_is_retired = true
	_autotiling.stop()
	_parents.retire()
	_game_layers.restore()
	if _level.cell_changed.is_connected(_on_cell_changed):
		_level.cell_changed.disconnect(_on_cell_changed)
	name = "OldLevel"
	NavigationServer2D.region_set_map(navigation.get_rid(), RID())
	# Not hide(), which makes every TileMapLayer drop its drawing in this one frame.
	RenderingServer.canvas_item_set_visible(get_canvas_item(), false)
	# Deferred, since a level is often left from within a physics callback.
	set_process_mode.call_deferred(Node.PROCESS_MODE_DISABLED)


## Takes a retired level out of the tree at once. One of its nodes may be the caller.
func discard() -> void:
	_parents.remove_all()
	if get_parent() and not _TreeGeometry.is_busy(get_parent()):
		get_parent().remove_child(self)
	queue_free()


## Frees nodes until the deadline, and returns whether what is left can go in one piece.
func dismantle(deadline_usec: int) -> bool:
	var groups: Array[Node] = [walls, entities.get_child(0), entities]
	groups.append_array(skin_layers.get_groups_of_nodes())
	groups.append_array(prefabs.get_groups_of_nodes())
	for group in groups:
		while group.get_child_count() > int(group == entities):
			group.get_child(-1).free()
			if Time.get_ticks_usec() >= deadline_usec:
				return false
	if navigation.is_working() or _autotiling.is_working() or (_reading and not _reading.is_done()):
		return false
	_parents.remove_all()
	return true


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		if _reading:
			_reading.join()
		_autotiling.join()
		_parents.discard()
		_game_layers.restore()


func _new_entities() -> _EntitySpawner:
	return _EntitySpawner.new()


func _new_navigation() -> _Navigation:
	return _Navigation.new()


func _begin_side_view(map: LevelmillMap) -> void:
	if _level.is_side_view():
		side_view = _SideView.new(map, _level)
		add_child(side_view)


func _take_games_nodes(map: LevelmillMap) -> void:
	_parents.begin(map, self, [skin_layers, prefabs])
	entities.place = _parents.place
	_game_layers.map = map
	_game_layers.grid = grid
	_game_layers.begin(_level, palette, map.tile_layers)
	skin_layers.new_layer = _game_layers.new_layer


func _take_surroundings() -> void:
	for part: Node in [skin_layers, entities, walls, navigation]:
		part.set("surroundings", surroundings)
	if trimmer:
		skin_layers.trimmer = _CollisionTrimmer.new(
			surroundings, palette.skin.get_clearance_in(_level)
		)


## The skin's tiles and nodes are scaled to fit.
func _take_grid_of_art() -> void:
	grid = _level.art[0].grid
	skin_layers.transform = grid * palette.reader.grid.affine_inverse()
	entities.transform = skin_layers.transform
	skin_layers.is_covered = prefabs.covers
	_early_changes = _level.changed_cells.duplicate()


## Runs on a thread.
func _read_files(steps := _Steps.new()) -> void:
	if not surroundings:
		palette.prepare(steps)
	steps.add(prefabs.prepare)


func _begin_drawing() -> void:
	if palette.fault:
		_fail(LevelmillError.new("skin", palette.fault))
		return
	phase = _Phase.DRAWING
	walls.find_own_bodies(palette)
	skin_layers.begin(surroundings if surroundings else _level, palette)
	if prefabs.has_work_for_skin():
		skin_layers.plan()
	_begin_autotiling()


func _begin_autotiling() -> void:
	var described: Array[Dictionary] = []
	for skin_layer: _SkinLayer in skin_layers.by_name.values():
		described.append(skin_layer.describe())
	_autotiling.begin(described, palette.brushes)


func _queue_chunks() -> void:
	if _autotiling.fault:
		_fail(LevelmillError.new("skin", _autotiling.fault))
		return
	phase = _Phase.BUILDING
	walls.tiles_collide = prefabs.collides
	prefabs.plan(_queue)
	_queue_cells_and_records()
	for area in _level.areas:
		_queue.add(_SkinLayer.chunk_of(area.rect.position), entities.registry.show_area.bind(area))
	_queue.add(_SkinLayer.chunk_of(_level.exit), entities.show_exit)
	if side_view and _level.art.is_empty():
		_queue.add(_SkinLayer.chunk_of(_level.start), entities.show_sky)
	_autotiling = _AutotileJob.new()  # lets go of the old one's tables


func _queue_cells_and_records() -> void:
	var last := _SkinLayer.chunk_of(_level.size - Vector2i.ONE)
	for y in last.y + 1:
		for x in last.x + 1:
			_queue.add(Vector2i(x, y), walls.build.bind(_window_of(Vector2i(x, y))))
			_queue.add(Vector2i(x, y), _show_cell_nodes.bind(_window_of(Vector2i(x, y))))
	for index in _autotiling.drawings.size():
		_take_drawing(skin_layers.by_name.values()[index], _autotiling.drawings[index])
	for list: Array in [_level.doors, _level.objects, _level.actors]:
		for record: LevelmillRecord in list:
			var chunk := _SkinLayer.chunk_of(_EntityRegistry.cells_of(record).position)
			if not (record is LevelmillDoor and _is_painted(record)):
				_queue.add(chunk, entities.registry.show_record.bind(record))


## The add-on's own doors would clash with an author's art. A lock must show all the same.
func _is_painted(door: LevelmillDoor) -> bool:
	var look := palette.look_of(door.kind)
	var is_ours := not look or look.resource_path.begins_with(LevelmillSkin.DEFAULT_PATH)
	return is_ours and door.lock < 0 and door.cells.any(prefabs.covers)


func _show_cell_nodes(window: Rect2i) -> void:
	if _level.art.is_empty():
		entities.show_cells(window)
	elif prefabs.has_work_for_skin() and skin_layers.has_looks_made_of_nodes:
		for y in range(window.position.y, window.end.y):
			for x in range(window.position.x, window.end.x):
				if not prefabs.covers(Vector2i(x, y)):
					entities.show_cells(Rect2i(x, y, 1, 1))


func _take_drawing(skin_layer: _SkinLayer, drawing: Dictionary) -> void:
	for each: Array in drawing.chunks:
		var chunk := Vector2i(each[0], each[1])
		_queue.add(chunk, skin_layer.show_chunk.bind(chunk, each[2]))
	missing_patterns.append_array(drawing.missing)
	_MissingTiles.report(drawing, palette.skin)


func _finish_building() -> void:
	if _game_layers.get_fault():
		_fail(LevelmillError.new("skin", _game_layers.get_fault()))
		return
	_game_layers.update_internals()
	phase = _Phase.SETTLING
	_settled_at = Engine.get_physics_frames() + PHYSICS_FRAMES_TO_SETTLE
	prefabs.finish()
	sensor.begin(_level, grid, palette.skin.sensor_mask)
	for cell in _early_changes:
		_on_cell_changed(cell)


func _on_cell_changed(cell: Vector2i) -> void:
	navigation.note_change(cell)
	if phase < _Phase.SETTLING:
		_early_changes[cell] = true
	elif phase != _Phase.FAILED:
		var is_beyond := surroundings and not _level.has_cell(cell)
		if not is_beyond:
			prefabs.redraw(cell)
		if prefabs.has_work_for_skin():
			skin_layers.redraw_around(cell)
		if not (is_beyond or prefabs.covers(cell)):
			entities.show_cells(Rect2i(cell, Vector2i.ONE))
		# Rebuilt in the next frame: once for many changes, and never inside a physics callback.
		# A wall's shape depends on its neighbours, which may lie in another chunk.
		for corner: Vector2i in [
			Vector2i(-1, -1), Vector2i(1, -1), Vector2i(1, 1), Vector2i(-1, 1)
		]:
			if _window_of(_SkinLayer.chunk_of(cell + corner)).has_area():
				_stale_walls[_SkinLayer.chunk_of(cell + corner)] = true


func _rebuild_stale_walls() -> void:
	for chunk in _stale_walls:
		walls.build(_window_of(chunk))
	_stale_walls.clear()


func _window_of(chunk: Vector2i) -> Rect2i:
	var window := Rect2i(chunk * _SkinLayer.CHUNK, Vector2i.ONE * _SkinLayer.CHUNK)
	return window.intersection(Rect2i(Vector2i.ZERO, _level.size))


func _fail(cause: LevelmillError) -> void:
	phase = _Phase.FAILED
	error = cause
