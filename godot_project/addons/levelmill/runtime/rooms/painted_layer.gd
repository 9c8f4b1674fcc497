extends RefCounted
## One layer of tiles in a room: a TileMapLayer, or a layer of the older TileMap.

const _Isometric := preload("isometric.gd")
const _PaintedLayer := preload("painted_layer.gd")

## Just inside a cell's corners, from its middle.
const CORNERS: Array[Vector2] = [
	Vector2(-0.4, -0.4), Vector2(0.4, -0.4), Vector2(-0.4, 0.4), Vector2(0.4, 0.4)
]

## The TileMapLayer or TileMap.
var node: Node2D
var name: String
## Its TileMap's name, if its own is only Godot's default.
var alias := ""
var tile_set: TileSet
## From its own pixels to the room's.
var transform: Transform2D
## Its tiles, by cell: the source, the atlas coordinates, and the alternative with its flags.
var tiles: Dictionary[Vector2i, Vector4i] = {}
var is_isometric: bool
var is_shown: bool
var collides := true
var color := Color.WHITE
var z_index := 0
## Without what its node passes on to children.
var own_color := Color.WHITE
var own_z_index := 0
var y_sort := false
var y_sort_origin := 0


static func is_tile_node(candidate: Node) -> bool:
	return candidate is TileMapLayer or candidate.is_class("TileMap")


## In tree order. Unlike `find_children`, it leaves out a TileMap's internal layers.
static func nodes_below(root: Node) -> Array[Node]:
	var nodes: Array[Node] = []
	for child in root.get_children():
		nodes.append(child)
		nodes.append_array(nodes_below(child))
	return nodes


## The layers at and below a node that have square or isometric tiles, in drawing order.
static func all_in(room: Node) -> Array[_PaintedLayer]:
	var layers: Array[_PaintedLayer] = []
	for each: Node in [room] + nodes_below(room):
		var tile_set: TileSet = each.get("tile_set") if is_tile_node(each) else null
		if (
			tile_set
			and tile_set.tile_shape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]
		):
			for index: int in 1 if each is TileMapLayer else each.call("get_layers_count"):
				layers.append(_PaintedLayer.new(each, index, room))
	return layers.filter(func(layer: _PaintedLayer) -> bool: return not layer.tiles.is_empty())


## From a node's own pixels to those of a node above it. Neither need be in the tree.
static func transform_within(inner: Node, outer: Node) -> Transform2D:
	var total := Transform2D.IDENTITY
	while inner != outer:
		if inner is CanvasItem:
			total = inner.get_transform() * total
		inner = inner.get_parent()
	return total


## By the flags in a tile's alternative. Godot transposes a tile first, and then flips it.
static func flips_of(alternative: int) -> Transform2D:
	var flips := Transform2D.IDENTITY
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		flips = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H:
		flips = Transform2D.FLIP_X * flips
	return (
		Transform2D.FLIP_Y * flips if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V else flips
	)


## As [method data_of], for any TileSet.
static func data_in(owner: TileSet, tile: Vector4i) -> TileData:
	var source := owner.get_source(tile.x) if owner.has_source(tile.x) else null
	var coords := Vector2i(tile.y, tile.z)
	var alternative := tile.w % TileSetAtlasSource.TRANSFORM_FLIP_H
	var known := source is TileSetAtlasSource and source.has_tile(coords)
	known = known and source.has_alternative_tile(coords, alternative)
	return source.get_tile_data(coords, alternative) if known else null


func _init(tile_node: Node2D, index: int, room: Node) -> void:
	node = tile_node
	name = "Tiles" if node == room else node.name
	tile_set = node.get("tile_set")
	transform = transform_within(node, room)
	if node is TileMapLayer:
		_read_layer(node)
	else:
		_read_old_layer(index)
	is_isometric = tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
	if is_isometric:
		_renumber_cells()
	color *= node.self_modulate
	own_color = color
	own_z_index = z_index
	_inherit(room)


## From its cells to the room's pixels.
func get_grid() -> Transform2D:
	return transform * get_own_grid()


## From its cells to its own pixels.
func get_own_grid() -> Transform2D:
	return _Isometric.grid_of(tile_set.tile_size, is_isometric)


func get_used_rect() -> Rect2i:
	var used := Rect2i(tiles.keys()[0], Vector2i.ONE)
	for cell in tiles:
		used = used.merge(Rect2i(cell, Vector2i.ONE))
	return used


## Null unless the tile is a scene.
func scene_of(tile: Vector4i) -> PackedScene:
	var source := tile_set.get_source(tile.x) if tile_set.has_source(tile.x) else null
	var is_scene: bool = (
		source is TileSetScenesCollectionSource and source.has_scene_tile_id(tile.w)
	)
	return source.get_scene_tile_scene(tile.w) if is_scene else null


## Null for a scene tile, and for one that the TileSet no longer has.
func data_of(tile: Vector4i) -> TileData:
	return data_in(tile_set, tile)


## A tile's physics polygons as it lies, in cells from its cell's middle.
func polygons_of(tile: Vector4i) -> Array[PackedVector2Array]:
	var polygons: Array[PackedVector2Array] = []
	var data := data_of(tile)
	var grid := get_own_grid()
	var xform := Transform2D(grid.x, grid.y, Vector2.ZERO).affine_inverse() * flips_of(tile.w)
	for physics in tile_set.get_physics_layers_count() if data and collides else 0:
		for index in data.get_collision_polygons_count(physics):
			polygons.append(xform * data.get_collision_polygon_points(physics, index))
	return polygons


## A tile's polygons, each as a `Polygon` of importers/drawing.py. A scene tile has none.
func describe_polygons(tile: Vector4i) -> Array[Dictionary]:
	var described: Array[Dictionary] = []
	var data := data_of(tile)
	var polygons := polygons_of(tile)
	for physics in tile_set.get_physics_layers_count() if polygons else 0:
		for index in data.get_collision_polygons_count(physics):
			var points := Transform2D(0, Vector2(0.5, 0.5)) * polygons[described.size()]
			var one_way := data.is_collision_polygon_one_way(physics, index)
			described.append({"points": points, "one_way": one_way})
	return described


## How a tile's physics stops a body: "full", "partial" if it leaves a corner of its cell open, as
## a slope does, or "one_way".
func collision_of(tile: Vector4i) -> String:
	var data := data_of(tile)
	var is_one_way := true
	for physics in tile_set.get_physics_layers_count() if data else 0:
		for index in data.get_collision_polygons_count(physics):
			is_one_way = is_one_way and data.is_collision_polygon_one_way(physics, index)
	if is_one_way:
		return "one_way"
	var open_corners: Array[Vector2] = CORNERS.duplicate()
	for polygon in polygons_of(tile):
		for corner in CORNERS:
			if Geometry2D.is_point_in_polygon(corner, polygon):
				open_corners.erase(corner)
	return "partial" if open_corners else "full"


func _read_layer(layer: TileMapLayer) -> void:
	for cell in layer.get_used_cells():
		var coords := layer.get_cell_atlas_coords(cell)
		tiles[cell] = Vector4i(
			layer.get_cell_source_id(cell),
			coords.x,
			coords.y,
			layer.get_cell_alternative_tile(cell)
		)
	is_shown = layer.enabled
	collides = layer.collision_enabled
	y_sort = layer.y_sort_enabled
	y_sort_origin = layer.y_sort_origin


func _renumber_cells() -> void:
	var painted := tiles
	var to_cells := get_own_grid().affine_inverse()
	tiles = {}
	for cell in painted:
		var middle: Vector2 = node.call("map_to_local", cell)
		tiles[Vector2i((to_cells * middle).floor())] = painted[cell]


## By name, since a build of Godot may lack the older class.
func _read_old_layer(index: int) -> void:
	for cell: Vector2i in node.call("get_used_cells", index):
		var coords: Vector2i = node.call("get_cell_atlas_coords", index, cell)
		var source: int = node.call("get_cell_source_id", index, cell)
		var alternative: int = node.call("get_cell_alternative_tile", index, cell)
		tiles[cell] = Vector4i(source, coords.x, coords.y, alternative)
	var own_name: String = node.call("get_layer_name", index)
	if own_name == "Layer0" and node.call("get_layers_count") == 1:
		alias = name
	name = own_name if own_name else name
	is_shown = node.call("is_layer_enabled", index)
	color = node.call("get_layer_modulate", index)
	z_index = node.call("get_layer_z_index", index)
	y_sort = node.call("is_layer_y_sort_enabled", index)
	y_sort_origin = node.call("get_layer_y_sort_origin", index)


## The room's own node may be hidden, as authors hide the rooms that they are not working on.
func _inherit(room: Node) -> void:
	var each: Node = node
	var adds_depth := true
	while each != room.get_parent():
		if each is CanvasItem:
			is_shown = is_shown and (each.visible or each == room)
			color *= each.modulate
			z_index += each.z_index if adds_depth else 0
			adds_depth = adds_depth and each.z_as_relative
		each = each.get_parent()
