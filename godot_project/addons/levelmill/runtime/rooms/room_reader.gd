extends RefCounted
## Describes one room as a `Drawing` of Python's importers/drawing.py.

const _LayerLooks := preload("layer_looks.gd")
const _MarkReader := preload("mark_reader.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _RoomGrid := preload("room_grid.gd")
const _Scenery := preload("scenery.gd")
const _ScriptlessScene := preload("scriptless_scene.gd")

var _room: Node
var _scriptless: _ScriptlessScene
var _grid: _RoomGrid
var _looks: _LayerLooks


func _init(room: Node, scriptless: _ScriptlessScene) -> void:
	_room = room
	_scriptless = scriptless
	_grid = _RoomGrid.new(room)
	_looks = _LayerLooks.new(room, _grid)


func describe(path: String, root: Node) -> Dictionary:
	var node := str(root.get_path_to(_room))
	var stem := path.get_file().get_basename()
	var above := Array((str(root.name) + "/" + node).split("/").slice(0, -1))
	var properties := _scriptless.properties_of(_room)
	if _room.has_method("describe_room"):
		properties = _room.call("describe_room", properties)
	var drawing := {
		"name": stem if _room == root else stem + "/" + node,
		"origin": path if _room == root else "%s, node %s" % [path, node],
		"ancestors": [] if _room == root else above,
		"properties": properties,
		"layers": _layers(),
		"marks": _MarkReader.new(_room, _grid, _scriptless).describe(),
		"scene": _source(path, node),
		"warnings": [],
	}
	var scenery := _Scenery.find_in(_room, _room)
	if _grid.layers.is_empty() or scenery.values().any(_outweighs_tiles):
		drawing.untiled = _untiled(scenery)
	return drawing


## Whether a picture is so large that the tiles may be only props on it.
func _outweighs_tiles(box: Rect2) -> bool:
	var cells := box.get_area() / _grid.transform.determinant()
	return _grid.layers.all(func(each: _PaintedLayer) -> bool: return cells > 2 * each.tiles.size())


## As Python's `UntiledParts`.
func _untiled(scenery: Dictionary[Node, Rect2]) -> Dictionary:
	var parts := {"pictures": {}, "bodies": [], "empty_layers": {}}
	for node in scenery:
		var box := _grid.transform.affine_inverse() * scenery[node]
		parts.pictures[_path_of(node)] = _ScriptlessScene.plain([box.position, box.end])
	for node in _PaintedLayer.nodes_below(_room):
		if _MarkReader.is_static_shape(node, _room):
			parts.bodies.append(_path_of(node))
		elif _PaintedLayer.is_tile_node(node) and _grid.layers.is_empty():
			var tile_set: TileSet = node.get("tile_set")
			parts.empty_layers[node.name] = tile_set.tile_size.x if tile_set else 0
	return parts


func _path_of(node: Node) -> String:
	return str(_room.get_path_to(node))


func _source(path: String, node: String) -> Dictionary:
	var emptied := {}
	for layer in _grid.layers:
		emptied[_path_of(layer.node)] = true
	var origin: Array = _ScriptlessScene.plain(_grid.transform.origin)
	var source := {"path": path, "node": node, "origin": origin, "layers": emptied.keys()}
	var endless := _PaintedLayer.nodes_below(_room).filter(_MarkReader.is_endless)
	if endless:
		source.disabled = endless.map(_path_of)
	for layer in _grid.odd_layers:
		if layer.tiles.values().any(layer.polygons_of):
			source.get_or_add("pictures", []).append(_path_of(layer.node))
	var lifts := _looks.stacking.node_lifts
	if lifts:
		source.lifts = lifts.keys().map(func(each: String) -> Array: return [each, lifts[each]])
	return source


func _layers() -> Array[Dictionary]:
	var all_hidden := not _grid.layers.any(func(each: _PaintedLayer) -> bool: return each.is_shown)
	var described: Array[Dictionary] = []
	for layer in _looks.stacking.layers:
		var shared := {"name": layer.name, "traits": _traits_of(layer)}
		if _path_of(layer.node) != layer.name:
			shared.path = _path_of(layer.node)
		for part in _looks.parts_of(layer):
			var style: Variant = part.style if layer.is_shown or all_hidden else null
			var own := _packed(part.tiles, _grid.shift_of(layer))
			described.append(shared.merged({"style": style, "tiles": own}))
			if layer.alias:
				described[-1].alias = layer.alias
		var tiles := _packed(_overhang_of(layer), _grid.shift_of(layer))
		if tiles:
			described.append(shared.merged({"style": null, "tiles": tiles}))
			described[-1].is_overhang = true
	for layer in _grid.odd_layers:
		var tiles := _packed(_cells_blocked_by(layer), Vector2i.ZERO)
		if tiles:
			var traits := _traits_of(layer)
			described.append({"name": layer.name, "style": null, "tiles": tiles, "traits": traits})
	return described


## For a layer off the room's grid: each cell that its physics covers the middle of, or lies in.
func _cells_blocked_by(layer: _PaintedLayer) -> Dictionary[Vector2i, Vector4i]:
	var blocked: Dictionary[Vector2i, Vector4i] = {}
	var to_cells := _grid.transform.affine_inverse() * layer.get_grid()
	for cell in layer.tiles:
		for own: PackedVector2Array in layer.polygons_of(layer.tiles[cell]).filter(_has_points):
			var polygon: PackedVector2Array = (
				to_cells.translated_local(Vector2(cell) + Vector2.ONE / 2) * own
			)
			var box := _Scenery.box_around(polygon)
			blocked[Vector2i(box.get_center().floor())] = layer.tiles[cell]
			for y in range(floori(box.position.y), ceili(box.end.y)):
				for x in range(floori(box.position.x), ceili(box.end.x)):
					if Geometry2D.is_point_in_polygon(Vector2(x + 0.5, y + 0.5), polygon):
						blocked[Vector2i(x, y)] = layer.tiles[cell]
	return blocked


static func _has_points(polygon: PackedVector2Array) -> bool:
	return not polygon.is_empty()


## The other cells whose middles the physics of large tiles cover.
func _overhang_of(layer: _PaintedLayer) -> Dictionary[Vector2i, Vector4i]:
	var covered: Dictionary[Vector2i, Vector4i] = {}
	for cell in layer.tiles:
		for polygon in layer.polygons_of(layer.tiles[cell]):
			var reach := 0
			for point in polygon:
				reach = maxi(reach, int(maxf(absf(point.x), absf(point.y))))
			for y in range(-reach, reach + 1):
				for x in range(-reach, reach + 1):
					if (x or y) and Geometry2D.is_point_in_polygon(Vector2(x, y), polygon):
						covered[cell + Vector2i(x, y)] = layer.tiles[cell]
	return covered


func _traits_of(layer: _PaintedLayer) -> Array[Dictionary]:
	var used: Dictionary[Vector4i, bool] = {}
	for tile: Vector4i in layer.tiles.values():
		used[Vector4i(tile.x, tile.y, tile.z, tile.w % TileSetAtlasSource.TRANSFORM_FLIP_H)] = true
	used.sort()
	var traits: Array[Dictionary] = []
	for tile in used:
		var physics := not layer.polygons_of(tile).is_empty()
		var properties := _properties_of(layer.data_of(tile), layer.tile_set)
		var scene := layer.scene_of(tile)
		if scene:
			physics = layer.collides and _is_wall(scene)
			properties = {"scene": scene.resource_path.get_file().get_basename()}
		if physics or properties:
			var id := [tile.x, tile.y, tile.z, tile.w]
			traits.append({"tile": id, "physics": physics, "properties": properties})
			if physics:
				traits[-1]["collision"] = "full" if scene else layer.collision_of(tile)
				traits[-1]["polygons"] = _ScriptlessScene.plain(layer.describe_polygons(tile))
	return traits


func _is_wall(scene_tile: PackedScene) -> bool:
	var root := _scriptless.build(scene_tile)
	if not root:
		return false
	root.scene_file_path = scene_tile.resource_path
	var is_wall := _PaintedLayer.nodes_below(root).any(
		_MarkReader.is_wall_shape.bind(null, _scriptless)
	)
	root.free()
	return is_wall


## Its custom data, and the name of its terrain.
static func _properties_of(data: TileData, tile_set: TileSet) -> Dictionary:
	var found := {}
	if data and data.terrain_set >= 0 and data.terrain >= 0:
		found.terrain = tile_set.get_terrain_name(data.terrain_set, data.terrain)
	for index in tile_set.get_custom_data_layers_count() if data else 0:
		found[tile_set.get_custom_data_layer_name(index)] = data.get_custom_data_by_layer_id(index)
	return _ScriptlessScene.plain(found)


static func _packed(tiles: Dictionary[Vector2i, Vector4i], shift: Vector2i) -> String:
	var rows := PackedInt32Array()
	tiles.sort()
	for cell in tiles:
		var tile := tiles[cell]
		rows.append_array([cell.x + shift.x, cell.y + shift.y, tile.x, tile.y, tile.z, tile.w])
	return Marshalls.raw_to_base64(rows.to_byte_array()) if rows else ""
