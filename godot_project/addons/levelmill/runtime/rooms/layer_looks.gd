extends RefCounted
## Describes how a room's layers are drawn, as `SheetStyle`s of Python's model/art.py.

const _ArtLayer := preload("art_layer.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _RoomGrid := preload("room_grid.gd")
const _ScriptlessScene := preload("scriptless_scene.gd")
const _SortDepths := preload("sort_depths.gd")

## Nodes that draw, though no rectangle is known for them.
const OTHER_PICTURES: Array[String] = [
	"CPUParticles2D", "GPUParticles2D", "MeshInstance2D", "MultiMeshInstance2D"
]

## The room's layers in drawing order.
var layers: Array[_PaintedLayer] = []

var _room: Node
var _grid: _RoomGrid
var _cell_size: Vector2
## These lie over one of the room's nodes, and so must be drawn among them.
var _in_room: Array[_PaintedLayer] = []
## A floor that is sorted only with itself, and so lies under all else.
var _floor: _PaintedLayer
## By layer and cell, how far a tile is moved down in y-sorting to stay over what it covers.
var _lifts: Dictionary[_PaintedLayer, Dictionary] = {}


func _init(room: Node, grid: _RoomGrid) -> void:
	_room = room
	_grid = grid
	_cell_size = grid.get_cell_size()
	var nodes := _in_drawing_order(room)
	for node in nodes:
		layers.append_array(
			grid.layers.filter(func(each: _PaintedLayer) -> bool: return each.node == node)
		)
	if layers and _is_sorted_apart(layers[0]):
		_floor = layers[0]
		_floor.y_sort = false
	if room.get("y_sort_enabled") != true:
		_find_covering(nodes)


## Its [code]style[/code] and [code]tiles[/code]: more than one pair if some tiles are lifted.
func parts_of(layer: _PaintedLayer) -> Array[Dictionary]:
	var by_lift: Dictionary[int, Dictionary] = {}
	var lifts: Dictionary = _lifts.get(layer, {})
	for cell in layer.tiles:
		var lift: int = lifts.get(cell, -1)
		if not by_lift.has(lift):
			var tiles: Dictionary[Vector2i, Vector4i] = {}
			by_lift[lift] = {"style": _style_of(layer), "tiles": tiles}
			if lift >= 0:
				by_lift[lift].style.y_sort = true
				by_lift[lift].style.y_sort_origin = roundi(lift / layer.transform.y.y)
		by_lift[lift].tiles[cell] = layer.tiles[cell]
	by_lift.sort()
	return by_lift.values()


static func _in_drawing_order(node: Node) -> Array[Node]:
	var behind: Array[Node] = []
	var in_front: Array[Node] = [node]
	for child in node.get_children():
		var is_behind: bool = child.get("show_behind_parent") == true
		(behind if is_behind else in_front).append_array(_in_drawing_order(child))
	return behind + in_front


## In the editor, each layer of an unsorted room covers all that comes before it. A map draws
## sorted layers and nodes over the other layers.
func _find_covering(nodes: Array[Node]) -> void:
	var is_sorted := layers.any(
		func(each: _PaintedLayer) -> bool: return each.y_sort and each.is_shown
	)
	var depths := _SortDepths.new(_cell_size)
	var left := layers.duplicate()
	for node in nodes:
		if left and not _is_backdrop(node):
			_note_node(node, depths)
		while left and left[0].node == node:
			var layer: _PaintedLayer = left.pop_front()
			var lifts := _visit(layer, depths) if layer.is_shown else {}
			if is_sorted:
				_lifts[layer] = lifts
			elif lifts or _in_room or _is_in_a_group(layer):
				_in_room.append(layer)


## Whether it is a floor in a y-sorting of its own, under another. A map has only one.
func _is_sorted_apart(layer: _PaintedLayer) -> bool:
	var is_other := func(each: _PaintedLayer) -> bool:
		return each.y_sort and _sorter_of(each) != _sorter_of(layer)
	return layer.y_sort and layers.any(is_other) and not layer.tiles.values().any(layer.polygons_of)


## The highest node that sorts it.
func _sorter_of(layer: _PaintedLayer) -> Node:
	var node: Node = layer.node
	while node != _room and node.get_parent().get("y_sort_enabled"):
		node = node.get_parent()
	return node


## The map sinks what comes before the first layer.
func _is_backdrop(node: Node) -> bool:
	var branch := _branch_of(node)
	var first := _branch_of(_grid.layers[0].node)
	return (
		branch and first and branch.get("z_index") == 0 and branch.get_index() < first.get_index()
	)


## The room's child that holds it. Null for the room itself.
func _branch_of(node: Node) -> Node:
	return null if node == _room else _room.get_node(NodePath(_room.get_path_to(node).get_name(0)))


func _note_node(node: Node, depths: _SortDepths) -> void:
	var box := _box_of(node)
	var z_index := 0
	var adds_depth := true
	for item: CanvasItem in _items_up_from(node) if box.has_area() else []:
		if not item.visible and item != _room:
			return
		z_index += item.z_index if adds_depth else 0
		adds_depth = adds_depth and item.z_as_relative
	if box.has_area():
		var place := _PaintedLayer.transform_within(node, _room)
		var reach := (place * box).intersection(_grid.transform * Rect2(-256, -256, 512, 512))
		# A node wins a tie against a tile.
		depths.add(_off_grid(reach), z_index, place.origin.y + 1)


## What it draws, in its own pixels.
func _box_of(node: Node) -> Rect2:
	var box := Rect2()
	if node is Sprite2D and node.texture:
		box = node.get_rect()
	elif node is AnimatedSprite2D and node.sprite_frames:
		var frames: SpriteFrames = node.sprite_frames
		var has_frame := (
			frames.has_animation(node.animation) and frames.get_frame_count(node.animation)
		)
		var first := frames.get_frame_texture(node.animation, 0) if has_frame else null
		var size := first.get_size() if first else Vector2.ZERO
		box = Rect2(node.offset - (size / 2 if node.centered else Vector2.ZERO), size)
	elif node is Control and node.get_class() != "Control":
		box = Rect2(Vector2.ZERO, node.size)
	elif node is Polygon2D and node.polygon:
		box = _box_around(Transform2D(0, node.offset) * (node.polygon as PackedVector2Array))
	elif node is Line2D and node.points:
		box = _box_around(node.points).grow(node.width / 2)
	elif node.get_class() in OTHER_PICTURES:
		box = Rect2(-_cell_size, 2 * _cell_size)
	for layer in _grid.odd_layers:
		if layer.node == node:
			var size := layer.tile_set.tile_size
			box = Transform2D(0, size, 0, Vector2.ZERO) * Rect2(node.call("get_used_rect"))
	return box


static func _box_around(points: PackedVector2Array) -> Rect2:
	var box := Rect2(points[0], Vector2.ZERO)
	for point in points:
		box = box.expand(point)
	return box


## Notes a sorted layer's tiles. For another, returns the lift of each that covers something.
func _visit(layer: _PaintedLayer, depths: _SortDepths) -> Dictionary:
	var lifts := {}
	# A parent that sorts puts an unsorted layer under its siblings, just as a map does.
	var parent := layer.node.get_parent() if layer.node is TileMapLayer else layer.node
	var may_cover: bool = not (depths.is_empty() or (parent and parent.get("y_sort_enabled")))
	for cell: Vector2i in layer.tiles if layer.y_sort or may_cover else {}:
		var tile := layer.tiles[cell]
		var data := layer.data_of(tile)
		var middle := layer.get_own_grid() * (Vector2(cell) + Vector2.ONE / 2)
		var box := _SortDepths.box_of(layer.tile_set, tile, data, _PaintedLayer.flips_of(tile.w))
		box = _off_grid(layer.transform.translated_local(middle) * box)
		var z_index := layer.z_index + (data.z_index if data else 0)
		var origin := (data.y_sort_origin if data else 0) + layer.y_sort_origin * int(layer.y_sort)
		var y := (layer.transform * (middle + Vector2(0, origin))).y
		if layer.y_sort:
			depths.add(box, z_index, y)
			continue
		var lift := depths.lift(box, z_index, y)
		if lift >= 0:
			lifts[cell] = lift
	return lifts


## From the room's pixels to pixels from the grid's origin.
func _off_grid(box: Rect2) -> Rect2:
	return Rect2(box.position - _grid.transform.origin, box.size)


## Such a parent draws its children into a picture of its own.
func _is_in_a_group(layer: _PaintedLayer) -> bool:
	return _items_up_from(layer.node).slice(1).any(
		func(item: CanvasItem) -> bool: return item is CanvasGroup or item.clip_children
	)


func _style_of(layer: _PaintedLayer) -> Dictionary:
	var tile_set := layer.tile_set
	var in_room := layer in _in_room
	var color := layer.own_color if in_room else layer.color
	var style := {
		"name": layer.name,
		"bank":
		{
			"tile_size": _ScriptlessScene.plain(tile_set.tile_size),
			"tile_set": tile_set.resource_path
		},
		"cell_size": _ScriptlessScene.plain(Vector2i(_grid.get_cell_size().round())),
		"z_index": layer.own_z_index if in_room else layer.z_index,
		"y_sort": layer.y_sort,
		"y_sort_origin": layer.y_sort_origin,
		"opacity": _ScriptlessScene.plain(color.a),
		"tint": color.to_html(false),
		"offset": _ScriptlessScene.plain(_grid.offset_of(layer)),
		"has_physics": layer.collides and tile_set.get_physics_layers_count() > 0,
	}
	var items := _items_up_from(layer.node)
	var source := items.find_custom(
		func(item: CanvasItem) -> bool: return not item.use_parent_material
	)
	if source >= 0 and items[source].material:
		style.material = items[source].material.resource_path
	var properties := _properties_of(items, color)
	if properties:
		style.properties = JSON.stringify(JSON.from_native(properties))
	if layer == _floor:
		style.by_rows = true
	if layer.is_isometric:
		style.merge({"isometric": true, "by_rows": not layer.y_sort})
	if in_room:
		style.node = str(_room.get_path_to(layer.node))
	return style


## Those that are not at their default. [param items] are a layer's node and those above it.
static func _properties_of(items: Array[CanvasItem], color: Color) -> Dictionary:
	var found := {}
	for property in items[0].get_property_list():
		var key: String = property.name
		var value: Variant = items[0].get(key) if _ArtLayer.is_look(key) else null
		if key in ["texture_filter", "texture_repeat"]:
			for item in items:
				value = value if value else item.get(key)
		if value != null and value != ClassDB.class_get_property_default_value("TileMapLayer", key):
			found[key] = value
	found.erase("self_modulate")
	if maxf(color.r, maxf(color.g, color.b)) > 1:  # brighter than a tint can be
		found.self_modulate = Color(maxf(color.r, 1), maxf(color.g, 1), maxf(color.b, 1))
	return found


## As far as the room's own node.
func _items_up_from(node: Node) -> Array[CanvasItem]:
	var items: Array[CanvasItem] = []
	while node != _room.get_parent():
		if node is CanvasItem:
			items.append(node)
		node = node.get_parent()
	return items
