extends "../map/level_view.gd"
## A level whose tiles and nodes are in the scene already. It draws only what the game changes.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _Disguises := preload("../map/disguises.gd")
const _EditedLevel := preload("edited_level.gd")
const _Physics := preload("physics.gd")
const _SceneProperties := preload("../skin/scene_properties.gd")
const _Stash := preload("stash.gd")
const _Stored := preload("stored.gd")

## How far away a changed cell looks for tiles to copy, in cells.
const MODEL_REACH := 12

## Set both before [method begin]. They outlast this view, for when the level is shown again.
var edited: _EditedLevel
var stash: _Stash

var _has_stale_collision := false
var _has_begun_drawing := false
var _copied_to: Dictionary[Vector2i, bool] = {}
## The records that the scene shows, or has no look for, or that the designer deleted.
var _baked_records: Dictionary[LevelmillRecord, bool] = {}


func begin(
	map: LevelmillMap, level: LevelmillLevel, skin: LevelmillSkin, _earlier: _Palette
) -> void:
	_level = level
	palette = _Palette.new(skin, level)
	y_sort_enabled = edited.root.y_sort_enabled
	grid = edited.grid
	skin_layers.transform = grid * palette.reader.grid.affine_inverse()
	entities.transform = skin_layers.transform
	entities.begin(map, level, palette)
	navigation.begin(level, grid, skin, map.body_width)
	_begin_side_view(map)
	var baked := edited.root.get_node_or_null("Navigation") as NavigationRegion2D
	if baked:
		navigation.navigation_layers = baked.navigation_layers
		navigation.enabled = baked.enabled
		baked.navigation_polygon = null  # a disabled region still answers for the closest point
	# The scene may have been edited with the plugin off, or where it is instanced.
	_Physics.update_collision(edited)
	for list in _EditedLevel.LISTS:
		for record: LevelmillRecord in level.as_made.records[list]:
			_baked_records[record] = true
	level.cell_changed.connect(_on_cell_changed)
	level.object_removed.connect(entities.registry.remove)


## Sets the scene's things up, as a map does those that it makes. On a return, it only lists them.
func adopt_things() -> void:
	while edited.copies:
		_give_own_id(edited.copies.pop_back())
	for node: Variant in edited.things.keys():
		if is_instance_valid(node) and not node.is_queued_for_deletion():
			_adopt(node, edited.things[node])


func advance(focus: Vector2i, deadline_usec: int) -> void:
	if phase == _Phase.READING and not _reading:
		_reading = _ThreadTask.new(palette.prepare)
	if phase == _Phase.READING:
		navigation.advance()
		if _reading.is_done():
			_finish_adopting()
		return
	super(focus, deadline_usec)
	_update_collision()


func build_now() -> void:
	palette.prepare()
	navigation.build_now()
	_finish_adopting()
	_update_collision()


## Another level takes its place, as when a player takes the stairs.
func retire() -> void:
	super()
	stash.take_soon()


func discard() -> void:
	stash.take_now()
	super()


func _adopt(node: Node2D, thing: Dictionary) -> void:
	var record: LevelmillRecord = thing.record
	if _is_gone(record):
		node.queue_free()
		return
	_follow_record(node)
	var baked: Dictionary = node.get_meta(_Stored.SPOT)
	if node is Marker2D and entities.registry.get_end(baked.list):
		return  # its look stands for it
	var spot := entities.make_spot(baked.look, thing.rect, record)
	spot.pixels = baked.pixels  # a borrowed look has its own
	var is_set_up: bool = thing.get("is_set_up", false)
	thing.is_set_up = true
	if not is_set_up:
		_undo_setup(node)
	entities.registry.adopt(node, spot, is_set_up)


## A copy holds its original's id, also in the properties that were set from it. Its own comes from
## its name, so further edits to the level don't change it.
func _give_own_id(copy: Node2D) -> void:
	var original: String = copy.get_meta(_EntityRegistry.ID_META, "")
	var place := [edited.baked_hash, _level.seed, str(edited.root.get_path_to(copy.get_parent()))]
	var id := "%s_%s" % [copy.name, _Stored.short_hash(str(place).sha256_text())]
	copy.set_meta(_EntityRegistry.ID_META, id)
	for node: Node in [copy] + copy.find_children("*", "", true, false) if original else []:
		for property: String in _SceneProperties.declared_by(node):
			if str(node.get(property)) == original:
				node.set(property, id)


func _update_collision() -> void:
	if _has_stale_collision:
		_has_stale_collision = false
		_Physics.update_collision(edited)


## What a memory has brought back since the level was read.
func _finish_adopting() -> void:
	_has_stale_collision = not edited.root.has_node("Collision")  # `begin` could not update it
	stash.put_back()
	for record: LevelmillRecord in [] + _level.doors + _level.objects + _level.actors:
		if _is_gone(record):
			entities.registry.remove(record)
		elif not _baked_records.has(record):
			entities.registry.show_record(record)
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
	var door := _level.get_door_at(cell)
	if not (_level.changed_cells.has(cell) or (door and door.is_secret())):
		return
	var is_painted := _level.placements.any(
		func(each: LevelmillPlacement) -> bool: return each.has_art
	)
	if edited.skin_path and not is_painted:
		_redraw_around(cell)
	else:
		_copy_tiles_to(cell)


## The baked tiles there give way to the map's own.
func _redraw_around(cell: Vector2i) -> void:
	if not _has_begun_drawing:
		_has_begun_drawing = true
		skin_layers.draws_backdrop = false
		skin_layers.begin(_level, palette)
	for layer: TileMapLayer in _get_baked_layers():
		for each in _CellGeometry.cells_in(Rect2i(cell, Vector2i.ONE).grow(1)):
			if _level.has_cell(each):
				layer.erase_cell(_coords_in(layer, each))
	skin_layers.redraw_around(cell)
	entities.show_cells(Rect2i(cell, Vector2i.ONE))


## With no skin to draw it, a changed cell takes the tiles of one like it, and so their collision.
func _copy_tiles_to(cell: Vector2i) -> void:
	var model: Vector2i = _Disguises.get_models(_level).get(cell, _find_model(cell))
	if model == cell:
		return
	_copied_to[cell] = true
	for layer: TileMapLayer in _get_baked_layers():
		var from := _coords_in(layer, model)
		layer.set_cell(
			_coords_in(layer, cell),
			layer.get_cell_source_id(from),
			layer.get_cell_atlas_coords(from),
			layer.get_cell_alternative_tile(from)
		)


## The nearest cell that was baked with this one's names, or else that can be walked if this can.
func _find_model(cell: Vector2i) -> Vector2i:
	var now := LevelmillLevel._Snapshot.cell_in(_level, cell)
	var around := Rect2i(cell, Vector2i.ONE).grow(MODEL_REACH)
	var best := cell
	var least := INF
	for each in _CellGeometry.cells_in(around.intersection(Rect2i(Vector2i.ZERO, _level.size))):
		var is_as_baked: bool = (
			not _copied_to.has(each) if each == cell else not _level.changed_cells.has(each)
		)
		if is_as_baked and each.distance_to(cell) < least:
			var was := _level.as_made.get_cell(each)
			var cost := each.distance_to(cell) + 2 * MODEL_REACH * int(was.names != now.names)
			if was.can_walk == now.can_walk and cost < least:
				best = each
				least = cost
	return best


func _get_baked_layers() -> Array:
	return _Stored.parts_of(edited.root).filter(
		func(part: Node2D) -> bool: return part is TileMapLayer and part.has_meta(_Stored.TILES)
	)


## On a dual grid, the tile on the cell's first corner.
func _coords_in(layer: TileMapLayer, cell: Vector2i) -> Vector2i:
	var point := edited.get_level_grid() * (Vector2(cell) + Vector2.ONE / 4)
	return layer.local_to_map(_Stored.transform_in(edited.root, layer).affine_inverse() * point)
