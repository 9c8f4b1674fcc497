extends Node2D
## One level in the scene tree, from its first chunk to its last. A [LevelmillMap] drives it.

enum _Phase { READING, DRAWING, BUILDING, SETTLING, READY, FAILED }

const _Art := preload("../rooms/art.gd")
const _ChunkQueue := preload("chunk_queue.gd")
const _Palette := preload("../skin/palette.gd")
const _Paths := preload("paths.gd")
const _Sensor := preload("sensor.gd")
const _SkinLayer := preload("skin_layer.gd")
const _LayerStack := preload("layer_stack.gd")
const _Task := preload("task.gd")
const _EntitySpawner := preload("entity_spawner.gd")
const _Tiler := preload("tiler.gd")
const _TileTrimmer := preload("tile_trimmer.gd")
const _Walls := preload("walls.gd")

## New shapes answer queries after one whole physics step.
const PHYSICS_FRAMES_TO_SETTLE := 2

var phase := _Phase.READING
var error: LevelmillError
var palette: _Palette
## From cells to pixels: the grid of the authors' art if there is any, or else the skin's.
var grid := Transform2D.IDENTITY
var missing_patterns: Array[Dictionary] = []
var sheets := _LayerStack.new()
var art := _Art.new()
var things := _EntitySpawner.new()
var walls := _Walls.new()
var paths := _Paths.new()
var sensor := _Sensor.new()
## Null where tiles keep their collision as it is.
var trimmer: _TileTrimmer

var _level: LevelmillLevel
var _reading: _Task
var _tiler := _Tiler.new()
var _chores := _ChunkQueue.new()
var _settled_at := 0
## Cells that changed before their tiles were there.
var _early_changes: Dictionary[Vector2i, bool] = {}
var _stale_walls: Dictionary[Vector2i, bool] = {}


func _init() -> void:
	name = "Level"
	for part: Node in [sheets, art, things, walls, paths, sensor]:
		add_child(part)


## [param earlier] is the palette of the last level that was drawn, if any.
func begin(
	map: LevelmillMap, level: LevelmillLevel, skin: LevelmillSkin, earlier: _Palette
) -> void:
	_level = level
	palette = _Palette.new(skin)
	if earlier:
		palette.inherit_from(earlier)
	if palette.reader.fault:
		_fail(LevelmillError.new("skin", palette.reader.fault))
		return
	y_sort_enabled = skin.y_sort
	if skin.pixel_art:
		texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	grid = palette.reader.grid
	if level.art:
		_take_grid_of_art()
	if skin.get_clearance_in(level) > 0 and not Engine.is_editor_hint():
		trimmer = _TileTrimmer.new(level, skin.get_clearance_in(level))
	sheets.trimmer = trimmer
	art.trimmer = trimmer
	art.begin(level, skin)
	if level.art.is_empty():
		_reading = _Task.new(_read_files)
	things.begin(map, level, palette)
	walls.begin(level, grid, skin)
	paths.begin(level, grid, skin, map.body_width)
	level.cell_changed.connect(_on_cell_changed)
	level.object_removed.connect(things.remove)


## The share of the loading that is done.
func get_progress() -> float:
	return 0.95 * _chores.done / _chores.total if _chores.total else 0.0


func advance(focus: Vector2i, deadline_usec: int) -> void:
	if phase == _Phase.READING and not _reading and art.load_resources(deadline_usec):
		_reading = _Task.new(_read_files)
	if phase == _Phase.READING and _reading and _reading.is_done():
		_begin_drawing()
	if phase == _Phase.DRAWING and _tiler.advance(deadline_usec):
		_plan_chores()
	if phase == _Phase.FAILED:
		return
	var paths_work := paths.advance()
	if phase == _Phase.BUILDING:
		_chores.work(_SkinLayer.chunk_of(focus), deadline_usec)
		if _chores.is_empty():
			_finish_building()
	for chunk in _stale_walls:
		walls.build(_window_of(chunk))
	_stale_walls.clear()
	if phase == _Phase.SETTLING and paths_work and Engine.get_physics_frames() >= _settled_at:
		phase = _Phase.READY


## Takes the level out of sight, physics and navigation at once. Its nodes can then go slowly.
func retire() -> void:
	_tiler.stop()
	if _level.cell_changed.is_connected(_on_cell_changed):
		_level.cell_changed.disconnect(_on_cell_changed)
	name = "OldLevel"
	NavigationServer2D.region_set_map(paths.get_rid(), RID())
	# Not hide(), which makes every TileMapLayer drop its drawing in this one frame.
	RenderingServer.canvas_item_set_visible(get_canvas_item(), false)
	# Deferred, since a level is often left from within a physics callback.
	set_process_mode.call_deferred(Node.PROCESS_MODE_DISABLED)


## Frees nodes until the deadline, and returns whether what is left can go in one piece.
func dismantle(deadline_usec: int) -> bool:
	var groups: Array[Node] = [walls, things.get_child(0), things]
	groups.append_array(sheets.by_name.values())
	groups.append_array(art.get_groups_of_nodes())
	for group in groups:
		while group.get_child_count() > int(group == things):
			group.get_child(-1).free()
			if Time.get_ticks_usec() >= deadline_usec:
				return false
	return not (paths.is_working() or _tiler.is_working()) and (not _reading or _reading.is_done())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _reading:
		_reading.join()
		_tiler.join()


## The skin's tiles and nodes are scaled to fit.
func _take_grid_of_art() -> void:
	grid = Transform2D(0, _level.art[0].cell_size, 0, Vector2.ZERO)
	sheets.transform = grid * palette.reader.grid.affine_inverse()
	things.transform = sheets.transform
	sheets.is_covered = art.covers
	_early_changes = _level.changed_cells.duplicate()


## Runs on a thread.
func _read_files() -> void:
	palette.prepare()
	art.prepare()


func _begin_drawing() -> void:
	if palette.fault:
		_fail(LevelmillError.new("skin", palette.fault))
		return
	phase = _Phase.DRAWING
	sheets.begin(_level, palette)
	if art.has_work_for_skin():
		sheets.plan()
	var described: Array[Dictionary] = []
	for sheet: _SkinLayer in sheets.by_name.values():
		described.append(sheet.describe())
	_tiler.begin(described, palette.brushes)
	var service := get_node_or_null("/root/Levelmill") if is_inside_tree() else null
	_tiler.offer_to(service, palette.packed)


func _plan_chores() -> void:
	if _tiler.fault:
		_fail(LevelmillError.new("skin", _tiler.fault))
		return
	phase = _Phase.BUILDING
	walls.tiles_collide = art.collides
	art.plan(_chores)
	var last := _SkinLayer.chunk_of(_level.size - Vector2i.ONE)
	for y in last.y + 1:
		for x in last.x + 1:
			_chores.add(Vector2i(x, y), walls.build.bind(_window_of(Vector2i(x, y))))
			_chores.add(Vector2i(x, y), _show_cell_nodes.bind(_window_of(Vector2i(x, y))))
	for place in _tiler.drawings.size():
		_take_drawing(sheets.by_name.values()[place], _tiler.drawings[place])
	for list: Array in [_level.doors, _level.objects, _level.actors]:
		for record: LevelmillRecord in list:
			var chunk := _SkinLayer.chunk_of(_EntitySpawner.cells_of(record).position)
			if not (record is LevelmillDoor and _is_painted(record)):
				_chores.add(chunk, things.show_record.bind(record))
	for area in _level.areas:
		_chores.add(_SkinLayer.chunk_of(area.rect.position), things.show_area.bind(area))
	_chores.add(_SkinLayer.chunk_of(_level.exit), things.show_exit)
	_tiler = _Tiler.new()  # lets go of the old one's tables


## The add-on's own doors would clash with an author's art. A lock must show all the same.
func _is_painted(door: LevelmillDoor) -> bool:
	var look := palette.look_of(door.kind)
	var is_ours := not look or look.resource_path.begins_with(LevelmillSkin.DEFAULT_PATH)
	return is_ours and door.lock < 0 and door.cells.any(art.covers)


func _show_cell_nodes(window: Rect2i) -> void:
	if _level.art.is_empty():
		things.show_cells(window)
	elif art.has_work_for_skin() and sheets.has_looks_made_of_nodes:
		for y in range(window.position.y, window.end.y):
			for x in range(window.position.x, window.end.x):
				if not art.covers(Vector2i(x, y)):
					things.show_cells(Rect2i(x, y, 1, 1))


func _take_drawing(sheet: _SkinLayer, drawing: Dictionary) -> void:
	for each: Array in drawing.chunks:
		var chunk := Vector2i(each[0], each[1])
		_chores.add(chunk, sheet.show_chunk.bind(chunk, each[2]))
	missing_patterns.append_array(drawing.missing)
	for warning: String in drawing.warnings:
		palette.skin.warn_once(warning, warning.get_slice(" is missing", 0))


func _finish_building() -> void:
	phase = _Phase.SETTLING
	_settled_at = Engine.get_physics_frames() + PHYSICS_FRAMES_TO_SETTLE
	art.finish()
	sensor.begin(_level, grid, palette.skin.sensor_mask)
	for cell in _early_changes:
		_on_cell_changed(cell)


func _on_cell_changed(cell: Vector2i) -> void:
	paths.note_change(cell)
	if phase < _Phase.SETTLING:
		_early_changes[cell] = true
	elif phase != _Phase.FAILED:
		art.redraw(cell)
		if art.has_work_for_skin():
			sheets.redraw_around(cell)
		if not art.covers(cell):
			things.show_cells(Rect2i(cell, Vector2i.ONE))
		# Rebuilt in the next frame: once for many changes, and never inside a physics callback.
		# A wall's shape depends on its neighbours, which may lie in another chunk.
		for corner: Vector2i in [
			Vector2i(-1, -1), Vector2i(1, -1), Vector2i(1, 1), Vector2i(-1, 1)
		]:
			if _window_of(_SkinLayer.chunk_of(cell + corner)).has_area():
				_stale_walls[_SkinLayer.chunk_of(cell + corner)] = true


func _window_of(chunk: Vector2i) -> Rect2i:
	var window := Rect2i(chunk * _SkinLayer.CHUNK, Vector2i.ONE * _SkinLayer.CHUNK)
	return window.intersection(Rect2i(Vector2i.ZERO, _level.size))


func _fail(cause: LevelmillError) -> void:
	phase = _Phase.FAILED
	error = cause
