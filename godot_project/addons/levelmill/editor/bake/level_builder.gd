extends RefCounted
## Takes a drawn level apart into nodes that a designer can edit and a scene can hold.

const _ArtLayer := preload("../../runtime/rooms/art_layer.gd")
const _ChunkedLayer := preload("../../runtime/map/chunked_layer.gd")
const _EditorMap := preload("../preview/editor_map.gd")
const _Decoded := preload("../../runtime/files/decoded.gd")
const _EditedLevel := preload("../../runtime/baked/edited_level.gd")
const _Physics := preload("../../runtime/baked/physics.gd")
const _SpriteLayer := preload("../../runtime/rooms/sprite_layer.gd")
const _Stored := preload("../../runtime/baked/stored.gd")
const _TileReader := preload("../../runtime/baked/tile_reader.gd")
const _RoomAdopter := preload("room_adopter.gd")
const _EntityBuilder := preload("entity_builder.gd")

var _map: _EditorMap
var _level: LevelmillLevel
var _root := Node2D.new()
## Holds what is not sorted above the level's top, so that y-sorting draws it first.
var _backdrop := Node2D.new()


func _init(map: _EditorMap) -> void:
	_map = map
	_level = map.level


## The level as a saved scene would give it: no script of the add-on's is awake in it.
func build() -> Node2D:
	var level := pack("Level").instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	for node in level.find_children("*"):
		node.set_display_folded(node.name != &"Tiles")
	return level


func pack(label: String) -> PackedScene:
	_root.name = label.to_pascal_case() if label.to_pascal_case() else "Level"
	_root.y_sort_enabled = _map.view.y_sort_enabled
	_root.texture_filter = _map.view.texture_filter
	_root.set_meta("recipe", _level.recipe)
	_root.set_meta("seed", _level.seed)
	_backdrop.position.y = minf(
		_map.cells_to_local_rect(Rect2i(Vector2i.ZERO, _level.size)).position.y, 0
	)
	_add(_backdrop, "Tiles", _root)
	_add_tiles()
	_add_painted_rooms()
	_EntityBuilder.new(_map, _root).build()
	_add_markers()
	_root.propagate_call("update_internals")  # until then, a tile layer lists its erased cells
	_store_level()
	_add_physics()
	var scene := PackedScene.new()
	scene.pack(_root)
	_root.free()
	return scene


## A game draws a layer in chunks. Here it is one TileMapLayer, to paint on.
func _add_tiles() -> void:
	var groups: Array = _map.view.skin_layers.find_children("*", "", true, false)
	var terrains := _list_other_terrains()
	for group: Node in groups + _map.view.prefabs.get_layers():
		var is_sprites := group is _SpriteLayer
		var layer := _take_sprites(group) if is_sprites else _merge_chunks(group)
		if (
			layer is TileMapLayer
			and layer.tile_set == _map.view.palette.reader.tile_set
			and terrains
		):
			_Stored.write(layer, _Stored.TERRAINS, terrains)
		if layer:
			var is_sorted: bool = layer.y_sort_enabled and group.get_parent().y_sort_enabled
			_add_drawn(layer, group.global_transform * layer.transform, group.name, is_sorted)
		for sprite in layer.get_children() if is_sprites else []:
			sprite.owner = _root


## See [constant _Stored.TERRAINS]. A decoration has no key.
func _list_other_terrains() -> Dictionary:
	var terrains := {}
	var palette := _map.view.palette
	for brush in palette.brushes:
		if brush.terrain_set >= palette.reader.tile_set.get_terrain_sets_count():
			var key := Vector3i(-2, brush.terrain_set, brush.label.hash() >> 1)
			var tiles := brush.get_tiles()
			for id in tiles:
				terrains[id] = [] if brush.decorates else [key, tiles[id]]
	return terrains


## Null for a node that holds no tiles.
static func _merge_chunks(group: Node) -> TileMapLayer:
	var chunks := group.get_children().filter(func(node: Node) -> bool: return node is TileMapLayer)
	var data := PackedByteArray([0, 0])
	for chunk: TileMapLayer in chunks:
		data.append_array(chunk.tile_map_data.slice(_ArtLayer.HEADER_BYTES))
	if data.size() == _ArtLayer.HEADER_BYTES:
		return null
	var layer: TileMapLayer = chunks[0].duplicate()
	layer.set_script(null)
	layer.tile_map_data = data
	layer.modulate *= group.modulate
	layer.z_index += group.z_index
	return layer


static func _take_sprites(group: Node2D) -> Node2D:
	var layer := Node2D.new()
	for property: String in ["modulate", "z_index", "material", "y_sort_enabled"]:
		layer.set(property, group.get(property))
	for sprite in group.get_children():
		sprite.reparent(layer, false)
	return layer


## Takes out the tiles that are drawn among a room's nodes. Each layer has the path of its parent.
static func _take_tiles_in(holder: Node) -> Dictionary[TileMapLayer, NodePath]:
	var taken: Dictionary[TileMapLayer, NodePath] = {}
	var nodes := holder.find_children("*", "Node2D", true, false)
	for group: Node2D in nodes.filter(func(node: Node) -> bool: return node is _ChunkedLayer):
		var layer := _merge_chunks(group)
		if layer:
			layer.name = group.name
			layer.transform = group.transform * layer.transform
			taken[layer] = holder.get_path_to(group.get_parent())
		group.free()
	return taken


func _add_painted_rooms() -> void:
	for placement in _level.placements:
		var room := _map.get_node_of(placement)
		if room and room.get_child_count() + int(room.get_script() != null) > 0:
			var holder: Node2D = room if room.name.begins_with("Placement") else room.get_parent()
			var drawn_at := holder.global_transform
			holder.get_parent().remove_child(holder)
			_embed_script(holder)
			holder.set_meta("piece", placement.piece)
			holder.set_meta("cells", placement.rect)
			_add_drawn(holder, drawn_at, holder.name, holder.y_sort_enabled)
			var layers := _take_tiles_in(holder)
			_RoomAdopter.adopt(holder, _root)
			var last_first := layers.keys()
			last_first.reverse()
			for layer: TileMapLayer in last_first:
				_add(layer, layer.name, holder.get_node(layers[layer]))
				layer.get_parent().move_child(layer, 0)


## A baked scene needs no add-on.
static func _embed_script(node: Node) -> void:
	if node.get_script():
		var copy := GDScript.new()
		copy.source_code = node.get_script().source_code
		copy.reload()
		node.set_script(copy)


func _add_markers() -> void:
	for end: String in ["start", "exit"]:
		var rect := Rect2i(_level.get(end), Vector2i.ONE)
		if _level.has_cell(rect.position):
			var spot := _map.view.entities.make_spot(end, rect, null)
			_EntityBuilder.note_spot(_add_marker(end, rect, _root), spot, _root, _level)
	var rooms := _add(Node2D.new(), "Rooms", _root) if _level.rooms else null
	for room in _level.rooms:
		var marker := _add_marker("%s %d" % [room.kind, room.id], room.bounds, rooms)
		marker.position = _map.cell_to_local(room.center)
		marker.set_meta("kind", room.kind)
	var areas := _add(Node2D.new(), "Areas", _root) if _level.areas else null
	for area in _level.areas:
		var marker := _add_marker("%s %d" % [area.name, area.id], area.rect, areas)
		marker.set_meta("kind", area.name)
		marker.set_meta("rects", area.rects)


func _store_level() -> void:
	var decoded := _Decoded.new()
	decoded.read_result(_level.packed, "The level")
	decoded.wire.erase("packed")
	decoded.wire.erase("checksum")
	var settings := {}
	for setting in _EditedLevel.SKIN_SETTINGS:
		settings[setting] = _map.skin.get(setting)
	var stored := {
		"wire": decoded.wire,
		"grid": _map.view.grid,
		"skin": settings,
		"skin_path": _map.skin_path,
		"tiles": _TileReader.new(_root, _map.view.grid).learn(_level),
		"tiles_collide": _map.view.walls.tiles_collide,
	}
	if _map.view.walls.side_view:
		stored.tiled_names = _map.view.walls.side_view.tiled_names
	_Stored.write(_root, _Stored.LEVEL, stored)


## Both are hidden, or the editor would tint the whole level. They still work.
func _add_physics() -> void:
	if _map.skin.collision != LevelmillSkin.Collision.NONE:
		var body := StaticBody2D.new()
		body.collision_layer = _map.skin.collision_layer
		body.collision_mask = 0
		body.hide()
		_add(body, "Collision", _root)
	var region := NavigationRegion2D.new()
	region.navigation_layers = _map.skin.navigation_layers
	region.use_edge_connections = false
	region.hide()
	_add(region, "Navigation", _root)
	var edited := _EditedLevel.new(_root)
	for shape in _Physics.update_collision(edited):
		shape.owner = _root
	_Physics.update_navigation(edited)


func _add_drawn(node: Node2D, drawn_at: Transform2D, label: String, is_sorted: bool) -> void:
	node.transform = _map.global_transform.affine_inverse() * drawn_at
	if not is_sorted:
		node.position -= _backdrop.position
	_add(node, label, _root if is_sorted else _backdrop)


func _add_marker(label: String, cells: Rect2i, parent: Node) -> Node2D:
	var marker := Marker2D.new()
	marker.position = _map.cells_to_local_rect(cells).get_center()
	marker.gizmo_extents = _map.view.grid.x.length() / 4
	marker.set_meta("cells", cells)
	return _add(marker, label, parent)


## [param label] may be a level's name, such as "wall.brick".
func _add(node: Node, label: String, parent: Node) -> Node:
	node.name = label.replace(".", " ").to_pascal_case()
	parent.add_child(node, true)
	node.owner = _root
	return node
