extends Node2D
## The prefab rooms' own tiles and nodes in a shown level, and which cells they leave to the skin.

const _ArtFiles := preload("art_files.gd")
const _ArtLayer := preload("art_layer.gd")
const _ArtStyler := preload("art_styler.gd")
const _CellMatcher := preload("cell_matcher.gd")
const _ChunkQueue := preload("../map/chunk_queue.gd")
const _ChunkedLayer := preload("../map/chunked_layer.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _Disguises := preload("../map/disguises.gd")
const _PlainNodes := preload("plain_nodes.gd")
const _Players := preload("../play/players.gd")
const _RoomNodes := preload("room_nodes.gd")
const _Scenery := preload("scenery.gd")
const _SpriteLayer := preload("sprite_layer.gd")
const _TilePasses := preload("tile_passes.gd")

const ABSENT := "The rooms' file %s can't be loaded, so the skin draws in its place."

## Row by row, 1 where the skin draws. Empty in a level with no art, where it draws everywhere.
var skin_cells := PackedByteArray()
## Whether the tiles' own physics stops bodies, in place of the level's cells.
var collides := false
## As in each layer.
var trimmer: _ChunkedLayer._CollisionTrimmer

var _level: LevelmillLevel
var _skin: LevelmillSkin
var _files := _ArtFiles.new()
## Keeps resources in Godot's cache until the thread has taken them from there.
var _cached := _ArtFiles.new()
var _unread: Array[String] = []
var _backdrop := Node2D.new()
## The level's, as the skin styles them.
var _layers: Array[_ArtLayer] = []
var _is_sorted := false
## By a placement's id, the layers that are drawn among its nodes.
var _in_room: Dictionary[int, Array] = {}
## The instance id of each layer's tiles. Those among a room's nodes are freed with it.
var _groups: Dictionary[_ArtLayer, int] = {}
var _sprite_layers: Array[_SpriteLayer] = []
var _plain_rooms := Node2D.new()
var _sorted_rooms := Node2D.new()
## Instance ids, not nodes: the game may free a room whenever it likes.
var _of_placement: Dictionary[LevelmillPlacement, int] = {}
var _matcher: _CellMatcher
## By disguised cell and then by group, the tile that lies under the disguise.
var _hidden: Dictionary[Vector2i, Dictionary] = {}


func _init() -> void:
	name = "Art"
	y_sort_enabled = true
	_backdrop.name = "Unsorted"
	_plain_rooms.name = "Rooms"
	_sorted_rooms.name = "Rooms"
	_sorted_rooms.y_sort_enabled = true
	add_child(_backdrop)
	_backdrop.add_child(_plain_rooms)
	add_child(_sorted_rooms)


func begin(level: LevelmillLevel, skin: LevelmillSkin) -> void:
	_level = level
	_skin = skin
	var paths: Dictionary[String, bool] = {}
	for placement in level.placements if level.art else []:
		paths[placement.scene_path] = true
	for art_layer in level.art:
		for path in art_layer.get_resources() + art_layer.get_pictures():
			paths[path.get_slice("::", 0)] = true
	paths.erase("")
	_unread = paths.keys()


## Loads resources until the deadline, and returns whether all are loaded. On a thread, a load
## waits for the main thread, which would hang if the game then asked for the same resource.
func load_resources(deadline_usec: int) -> bool:
	while _unread:
		_cached.load_all([], [_unread.pop_back()])
		if Time.get_ticks_usec() >= deadline_usec:
			break
	return _unread.is_empty()


## Loads the other files, and settles what the skin draws. Runs on a thread.
func prepare() -> void:
	if _level.art.is_empty():
		return
	var scenes := _level.placements.map(
		func(each: LevelmillPlacement) -> String: return each.scene_path
	)
	_files.load_all(_level.art, scenes)
	var styled := _ArtStyler.new(_files).apply(_level, _skin)
	_layers = _TilePasses.split(styled, _files, _level.placements)
	_is_sorted = _layers.any(func(art_layer: _ArtLayer) -> bool: return art_layer.y_sort)
	_matcher = _CellMatcher.new(_level)
	skin_cells.resize(_level.size.x * _level.size.y)
	for placement in _level.placements:
		if not placement.has_art:
			_give_to_skin(placement.rect)
	if _level.data.has("land_around_rooms"):
		skin_cells.fill(1)
	if not _level.art.all(_files.can_draw):
		_give_to_skin(Rect2i(Vector2i.ZERO, _level.size))
	elif skin_cells.has(1):
		_take_painted_cells()
	var by_tiles := not _level.is_top_down() or _skin.collision == LevelmillSkin.Collision.TILES
	collides = (
		by_tiles and _skin.collision != LevelmillSkin.Collision.NONE and not skin_cells.has(1)
	)
	collides = (
		collides
		and _level.art.any(func(art_layer: _ArtLayer) -> bool: return art_layer.has_physics)
	)


func plan(queue: _ChunkQueue) -> void:
	for path in _files.absent:
		_skin.warn_once(ABSENT % path)
	var with_nodes := _level.placements.filter(
		func(each: LevelmillPlacement) -> bool: return _files.scene_at(each.scene_path) != null
	)
	for placement: LevelmillPlacement in with_nodes:
		_in_room[placement.id] = []
	for art_layer in _layers:
		if _in_room.has(art_layer.placement):
			_in_room[art_layer.placement].append(art_layer)
		elif art_layer.sprites:
			_plan_sprites(art_layer, queue)
		else:
			var group := _make_group(art_layer)
			_add_layer(group, art_layer)
			for chunk in art_layer.chunks:
				queue.add(chunk, group.show_chunk.bind(chunk, art_layer.chunks[chunk]))
	for placement: LevelmillPlacement in with_nodes:
		queue.add(_ChunkedLayer.chunk_of(placement.rect.get_center()), _show_room.bind(placement))


func finish() -> void:
	_files.release_scenes()
	_cached = null


func has_work_for_skin() -> bool:
	return skin_cells.is_empty() or skin_cells.has(1)


func covers(cell: Vector2i) -> bool:
	return _level.has_cell(cell) and skin_cells and skin_cells[_index(cell)] == 0


func get_node_of(placement: LevelmillPlacement) -> Node2D:
	var holder := instance_from_id(_of_placement.get(placement, 0)) as Node2D
	var room := holder.get_child(0) as Node2D if holder and holder.get_child_count() else null
	return room if room else holder


## The layer that has a tile in this cell, of the art layers with this name.
func get_tile_layer(cell: Vector2i, layer_name: String) -> TileMapLayer:
	for art_layer in _groups:
		var group: _ChunkedLayer = instance_from_id(_groups[art_layer])
		var layer := group.get_tile_layer(cell) if group and art_layer.name == layer_name else null
		if layer and layer.get_cell_source_id(cell) >= 0:
			return layer
	return null


## The nodes whose children can be freed one by one. The rooms come last, as they may hold others.
func get_groups_of_nodes() -> Array[Node]:
	var groups: Array[Node] = []
	groups.append_array(_get_groups())
	groups.append_array(_sprite_layers)
	groups.append_array([_plain_rooms, _sorted_rooms])
	return groups


## The groups of tiles and of sprites that lie in no room, in drawing order.
func get_layers() -> Array[Node]:
	return (_backdrop.get_children() + get_children()).filter(
		func(node: Node) -> bool: return node is _ChunkedLayer or node is _SpriteLayer
	)


## A changed cell takes the tiles of the nearest one like it. With none, the skin draws it.
func redraw(cell: Vector2i) -> void:
	for group in _get_groups():
		group.trim_around(cell)
	if covers(cell):
		_disguise(cell)
	if skin_cells.is_empty() or not _matcher.take(cell):
		return
	var model := _matcher.find_model(cell, covers) if covers(cell) else cell
	skin_cells[_index(cell)] = int(model == cell)
	for sprite_layer in _sprite_layers:
		sprite_layer.erase_cell(cell)
	for group in _get_groups():
		var from := group.get_tile_layer(model) if model != cell else null
		if from:
			var source := from.get_cell_source_id(model)
			var coords := from.get_cell_atlas_coords(model)
			group.make_tile_layer(cell).set_cell(
				cell, source, coords, from.get_cell_alternative_tile(model)
			)
		elif group.get_tile_layer(cell):
			group.get_tile_layer(cell).erase_cell(cell)


## Draws a secret door's cell as the wall beside it, or puts its own tiles back.
func _disguise(cell: Vector2i) -> void:
	var model: Vector2i = _Disguises.get_models(_level).get(cell, cell)
	if _hidden.has(cell) == (model != cell):
		return
	var own := {}
	for group in _get_groups():
		own[group] = _tile_in(group, cell)
		var tile: Array = _hidden.get(cell, {}).get(group, _tile_in(group, model))
		if tile[0] >= 0 or own[group][0] >= 0:
			group.make_tile_layer(cell).set_cell(cell, tile[0], tile[1], tile[2])
	if not _hidden.erase(cell):
		_hidden[cell] = own


## Its source, atlas coordinates and alternative.
static func _tile_in(group: _ChunkedLayer, cell: Vector2i) -> Array:
	var layer := group.get_tile_layer(cell)
	if not layer:
		return [-1, -Vector2i.ONE, -1]
	var coords := layer.get_cell_atlas_coords(cell)
	return [layer.get_cell_source_id(cell), coords, layer.get_cell_alternative_tile(cell)]


func _give_to_skin(rect: Rect2i) -> void:
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			skin_cells[y * _level.size.x + x] = 1


func _take_painted_cells() -> void:
	for art_layer in _level.art:
		for data: PackedByteArray in art_layer.chunks.values():
			for row in _ArtLayer.rows_of(data):
				if _level.has_cell(_ArtLayer.cell_at(data, row)):
					skin_cells[_index(_ArtLayer.cell_at(data, row))] = 0


func _get_groups() -> Array[_ChunkedLayer]:
	var groups: Array[_ChunkedLayer] = []
	groups.assign(_groups.values().filter(is_instance_id_valid).map(instance_from_id))
	return groups


func _make_group(art_layer: _ArtLayer) -> _ChunkedLayer:
	var group := _ChunkedLayer.new()
	group.name = art_layer.name if art_layer.name else "Tiles"
	group.y_sort_enabled = art_layer.y_sort or art_layer.by_rows
	group.make_layer = _make_layer.bind(art_layer)
	group.trimmer = trimmer
	group.to_cells = art_layer.grid.affine_inverse()
	_groups[art_layer] = group.get_instance_id()
	return group


func _plan_sprites(art_layer: _ArtLayer, queue: _ChunkQueue) -> void:
	var layer := _SpriteLayer.new(art_layer, _files)
	layer.name = art_layer.name if art_layer.name else "Sprites"
	_sprite_layers.append(layer)
	_add_layer(layer, art_layer)
	for index in art_layer.sprites.size():
		var cell := (
			art_layer.grid.affine_inverse() * art_layer.position_of(art_layer.sprites[index])
		)
		queue.add(_ChunkedLayer.chunk_of(cell), layer.show_sprite.bind(index))


func _add_layer(layer: Node2D, art_layer: _ArtLayer) -> void:
	var rooms := _sorted_rooms if art_layer.y_sort else _plain_rooms
	# Rooms may have been painted with cells of different sizes.
	layer.transform = _level.art[0].grid * art_layer.grid.affine_inverse()
	rooms.get_parent().add_child(layer, true)
	rooms.move_to_front()


func _make_layer(art_layer: _ArtLayer) -> TileMapLayer:
	var tile_set := _files.tile_set_of(art_layer)
	return art_layer.make_layer(tile_set, _files.material_of(art_layer), collides)


func _show_room(placement: LevelmillPlacement) -> void:
	var room := _RoomNodes.take_from(_files.scene_at(placement.scene_path), placement.source)
	if not room:
		_skin.warn_once(
			"%s has no node %s any more." % [placement.scene_path, placement.source.node]
		)
		return
	if placement.source.get("patches"):
		_Scenery.patch(room, placement.source, _level.art[0].cell_size)
	var xform := _RoomNodes.transform_of(
		placement.source, placement.rect, placement.turns, placement.mirror, _level.art[0].grid
	)
	var can_sort := _in_room[placement.id].all(func(each: _ArtLayer) -> bool: return each.y_sort)
	var holder := _RoomNodes.hold(room, xform, _is_sorted and can_sort)
	_PlainNodes.replace_in(room, holder.y_sort_enabled)
	_RoomNodes.lift(holder, placement.source.get("lifts", []))
	_Players.mark_characters(room)
	holder.name = "Placement%d" % placement.id
	_of_placement[placement] = holder.get_instance_id()
	(_sorted_rooms if holder.y_sort_enabled else _plain_rooms).add_child(holder)
	_in_room[placement.id].reverse()
	for art_layer: _ArtLayer in _in_room[placement.id]:
		_show_in_room(art_layer, room)


## Under the layer that the author painted, it is drawn when that would be.
func _show_in_room(art_layer: _ArtLayer, room: Node) -> void:
	var parent := room.get_node(art_layer.node) if room.has_node(art_layer.node) else room
	var group := _make_group(art_layer)
	group.transform = (
		_PaintedLayer.transform_within(parent, room.get_parent().get_parent()).affine_inverse()
	)
	parent.add_child(group, true)
	parent.move_child(group, 0)
	for chunk in art_layer.chunks:
		group.show_chunk(chunk, art_layer.chunks[chunk])


func _index(cell: Vector2i) -> int:
	return cell.y * _level.size.x + cell.x
