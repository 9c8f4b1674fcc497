extends RefCounted
## Describes one room as a `Drawing` of Python's importers/drawing.py.

const _LayerLooks := preload("layer_looks.gd")
const _MarkReader := preload("mark_reader.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _RoomGrid := preload("room_grid.gd")
const _ScriptlessScene := preload("scriptless_scene.gd")

const ODD_LAYER := "The layer %s is turned or has cells of another size, so it is only decoration."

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
	return {
		"name": stem if _room == root else stem + "/" + node,
		"origin": path if _room == root else "%s, node %s" % [path, node],
		"ancestors": [] if _room == root else above,
		"properties": properties,
		"layers": _layers(),
		"marks": _MarkReader.new(_room, _grid, _scriptless).describe(),
		"scene": _source(path, node),
		"warnings":
		_grid.odd_layers.map(func(layer: _PaintedLayer) -> String: return ODD_LAYER % layer.name),
	}


func _source(path: String, node: String) -> Dictionary:
	var emptied := {}
	for layer in _grid.layers:
		emptied[str(_room.get_path_to(layer.node))] = true
	var origin: Array = _ScriptlessScene.plain(_grid.transform.origin)
	var source := {"path": path, "node": node, "origin": origin, "layers": emptied.keys()}
	var lifts := _looks.stacking.node_lifts
	if lifts:
		source.lifts = lifts.keys().map(func(each: String) -> Array: return [each, lifts[each]])
	return source


func _layers() -> Array[Dictionary]:
	var all_hidden := not _grid.layers.any(func(each: _PaintedLayer) -> bool: return each.is_shown)
	var described: Array[Dictionary] = []
	for layer in _looks.stacking.layers:
		var traits := _traits_of(layer)
		for part in _looks.parts_of(layer):
			var style: Variant = part.style if layer.is_shown or all_hidden else null
			var own := _packed(part.tiles, _grid.shift_of(layer))
			described.append({"name": layer.name, "style": style, "tiles": own, "traits": traits})
			if layer.alias:
				described[-1].alias = layer.alias
		var tiles := _packed(_overhang_of(layer), _grid.shift_of(layer))
		if tiles:
			described.append({"name": layer.name, "style": null, "tiles": tiles, "traits": traits})
	return described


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
