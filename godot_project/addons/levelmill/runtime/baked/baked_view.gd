extends "../map/level_view.gd"
## A level whose tiles and nodes are in the scene already. It draws only what the game changes.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _EditedLevel := preload("edited_level.gd")
const _Physics := preload("physics.gd")
const _Stored := preload("stored.gd")

## Set it before [method begin].
var edited: _EditedLevel

var _has_stale_collision := false
var _has_begun_drawing := false
## The records that the scene shows, or has no look for, or that the designer deleted.
var _baked_records: Dictionary[LevelmillRecord, bool] = {}


func begin(
	map: LevelmillMap, level: LevelmillLevel, skin: LevelmillSkin, _earlier: _Palette
) -> void:
	_level = level
	palette = _Palette.new(skin)
	y_sort_enabled = edited.root.y_sort_enabled
	grid = edited.grid
	skin_layers.transform = grid * palette.reader.grid.affine_inverse()
	entities.transform = skin_layers.transform
	entities.begin(map, level, palette)
	navigation.begin(level, grid, skin, map.body_width)
	var baked := edited.root.get_node_or_null("Navigation") as NavigationRegion2D
	if baked:
		navigation.navigation_layers = baked.navigation_layers
		navigation.enabled = baked.enabled
		baked.enabled = false
	# The scene may have been edited with the plugin off, or where it is instanced.
	_Physics.update_collision(edited)
	for record: LevelmillRecord in [] + level.doors + level.objects + level.actors:
		_baked_records[record] = true
	level.cell_changed.connect(_on_cell_changed)
	level.object_removed.connect(entities.remove)


## Sets the scene's things up, as a map does those that it makes.
func adopt_things() -> void:
	for node in edited.copies:
		node.remove_meta(_EntitySpawner.ID_META)
	for node in edited.things:
		var record: LevelmillRecord = edited.things[node].record
		if _is_gone(record):
			node.queue_free()
			continue
		_follow_record(node)
		if node is Marker2D and entities.get_end(node.get_meta(_Stored.SPOT).list):
			continue  # its look stands for it
		_undo_setup(node)
		var baked: Dictionary = node.get_meta(_Stored.SPOT)
		var spot := entities.make_spot(baked.look, edited.things[node].rect, record)
		spot.pixels = baked.pixels  # a borrowed look has its own
		entities.adopt(node, spot)


func advance(focus: Vector2i, deadline_usec: int) -> void:
	if phase == _Phase.READING and not _reading:
		_reading = _ThreadTask.new(palette.prepare)
	if phase == _Phase.READING:
		navigation.advance()
		if _reading.is_done():
			_finish_adopting()
		return
	super(focus, deadline_usec)
	if _has_stale_collision:
		_has_stale_collision = false
		_Physics.update_collision(edited)


## Another level takes its place, as when a player takes the stairs. The game's own nodes stay.
func retire() -> void:
	super()
	for node: Node in _Stored.parts_of(edited.root) + edited.root.find_children("Placement*"):
		if node is TileMapLayer or node.has_meta(_Stored.SPOT) or node.has_meta("piece"):
			node.queue_free()
	if edited.root.has_node("Collision"):
		edited.root.get_node("Collision").queue_free()


## What a memory has brought back since the level was read.
func _finish_adopting() -> void:
	for record: LevelmillRecord in [] + _level.doors + _level.objects + _level.actors:
		if _is_gone(record):
			entities.remove(record)
		elif not _baked_records.has(record):
			entities.show_record(record)
	_early_changes.merge(_level.changed_cells)
	var as_read := _level.as_made.passable
	for index in as_read.size() if as_read != _level.passable else 0:
		if as_read[index] != _level.passable[index]:
			@warning_ignore("integer_division")
			_early_changes[Vector2i(index % _level.size.x, index / _level.size.x)] = true
	_finish_building()


func _is_gone(record: LevelmillRecord) -> bool:
	if record is LevelmillActor:
		return record.data.get("removed", false) or record not in _level.actors
	return record is LevelmillObject and (record.removed or record not in _level.objects)


## A hidden key goes with its chest, the exit's look with its marker, and all with a memory.
func _follow_record(node: Node2D) -> void:
	var thing := edited.things[node]
	var spot: Dictionary = node.get_meta(_Stored.SPOT)
	var cell: Vector2i = thing.rect.position
	if thing.record is LevelmillObject or thing.record is LevelmillActor:
		cell = thing.record.cell
	elif spot.list in ["start", "exit"] and cell == spot.rect.position - edited.origin:
		cell = _level.get(spot.list)
	var to_parent := _Stored.transform_in(edited.root, node.get_parent()).affine_inverse()
	node.position += to_parent.basis_xform(grid.basis_xform(cell - thing.rect.position))
	thing.rect.position = cell


## One of the add-on's scenes was saved as its setup left it, and a setup can't be done twice.
static func _undo_setup(node: Node2D) -> void:
	for inner in node.find_children("*", "", true, false):
		if is_instance_valid(inner) and inner.has_meta(_Stored.TEMPORARY):
			inner.free()
		elif is_instance_valid(inner) and inner.has_meta(_Stored.REST):
			inner.set("transform", inner.get_meta(_Stored.REST))


func _on_cell_changed(cell: Vector2i) -> void:
	navigation.note_change(cell)
	if phase < _Phase.SETTLING:
		_early_changes[cell] = true
		return
	_has_stale_collision = true
	# Painted rooms' tiles can't be made again without their level's own map.
	if _level.changed_cells.has(cell) and edited.skin_path and _level.art.is_empty():
		_redraw_around(cell)


## The baked tiles there give way to the map's own.
func _redraw_around(cell: Vector2i) -> void:
	if not _has_begun_drawing:
		_has_begun_drawing = true
		skin_layers.begin(_level, palette)
	for layer: Node2D in _Stored.parts_of(edited.root):
		if layer is TileMapLayer and layer.has_meta(_Stored.TILES):
			var to_layer := _Stored.transform_in(edited.root, layer).affine_inverse()
			for each in _CellGeometry.cells_in(Rect2i(cell, Vector2i.ONE).grow(1)):
				var point := edited.get_level_grid() * (Vector2(each) + Vector2.ONE / 4)
				if _level.has_cell(each):
					layer.erase_cell(layer.local_to_map(to_layer * point))
	skin_layers.redraw_around(cell)
	entities.show_cells(Rect2i(cell, Vector2i.ONE))
