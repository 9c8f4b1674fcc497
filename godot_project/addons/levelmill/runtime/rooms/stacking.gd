extends RefCounted
## Finds what keeps a room's layers and nodes in their editor's order. There, each child of an
## unsorted root covers those before it, while a map has one y-sorting for all, and for its actors.

const _PaintedLayer := preload("painted_layer.gd")
const _RoomGrid := preload("room_grid.gd")
const _Scenery := preload("scenery.gd")
const _SortDepths := preload("sort_depths.gd")

## Nodes that draw, though no rectangle is known for them.
const OTHER_PICTURES: Array[String] = [
	"CPUParticles2D", "GPUParticles2D", "MeshInstance2D", "MultiMeshInstance2D"
]
## A node wins a tie against a tile, as if it lay this many pixels lower.
const TIE := 0.125
## The lift that puts a node under all that is near it.
const SINK := -16384.0

## The room's layers in drawing order.
var layers: Array[_PaintedLayer] = []
## These must be drawn among the room's nodes.
var in_room: Array[_PaintedLayer] = []
## A floor that is sorted only with itself, and so lies under all else.
var floor_layer: _PaintedLayer
## By layer and cell, how far a tile is moved down in y-sorting to stay over what it covers.
var tile_lifts: Dictionary[_PaintedLayer, Dictionary] = {}
## The same for nodes, by their paths.
var node_lifts: Dictionary[String, float] = {}

var _room: Node
var _grid: _RoomGrid
var _cell_size: Vector2
var _depths: _SortDepths
## The y at which each node that draws is to be sorted.
var _targets: Dictionary[Node, float] = {}
## The folders that a map must sort, since something in them is lifted.
var _opened: Dictionary[Node, bool] = {}
## The node that sorts the floor with pictures of its own, such as shadows.
var _sunk: Node


func _init(room: Node, grid: _RoomGrid) -> void:
	_room = room
	_grid = grid
	_cell_size = grid.get_cell_size()
	_depths = _SortDepths.new(_cell_size / 2 if grid.is_isometric else _cell_size)
	for node in _in_drawing_order(room):
		layers.append_array(_layers_of(node))
	if layers and _is_sorted_apart(layers[0]):
		_lay_floor(layers[0])
	if room.get("y_sort_enabled") == true:
		return
	if layers.any(func(each: _PaintedLayer) -> bool: return each.y_sort and each.is_shown):
		_stack(room, null)
		_list_node_lifts()
	else:
		_find_layers_over_nodes()


## As far as the room's own node.
func items_up_from(node: Node) -> Array[CanvasItem]:
	var items: Array[CanvasItem] = []
	while node != _room.get_parent():
		if node is CanvasItem:
			items.append(node)
		node = node.get_parent()
	return items


static func _in_drawing_order(node: Node) -> Array[Node]:
	var behind: Array[Node] = []
	var in_front: Array[Node] = [node]
	for child in node.get_children():
		(behind if _is_behind_parent(child) else in_front).append_array(_in_drawing_order(child))
	return behind + in_front


func _layers_of(node: Node) -> Array[_PaintedLayer]:
	return _grid.layers.filter(func(each: _PaintedLayer) -> bool: return each.node == node)


func _lay_floor(layer: _PaintedLayer) -> void:
	var sorter := _sorter_of(layer)
	var others := layers.slice(1).filter(func(each: _PaintedLayer) -> bool: return each.is_shown)
	var is_apart := func(each: _PaintedLayer) -> bool:
		return each.y_sort and not (sorter == each.node or sorter.is_ancestor_of(each.node))
	var has_walls := func(each: _PaintedLayer) -> bool:
		return each.tiles.values().any(each.polygons_of)
	var can_sink := sorter.get_parent() == _room and others.all(is_apart) and others.any(has_walls)
	if can_sink and _pictures_in(sorter):
		_sunk = sorter
		in_room.append(layer)
		node_lifts[str(_room.get_path_to(sorter))] = SINK
	else:
		floor_layer = layer
		layer.y_sort = false


## With nothing sorted, a map draws the layers first and then the nodes.
func _find_layers_over_nodes() -> void:
	var left := layers.duplicate()
	for node in _in_drawing_order(_room):
		if left and not _is_backdrop(node):
			for picture in _picture_of(node):
				_depths.add(picture.box, picture.z_index, 0)
		while left and left[0].node == node:
			var layer: _PaintedLayer = left.pop_front()
			if (layer.is_shown and _lift_unsorted(layer)) or in_room or _is_in_a_group(layer):
				in_room.append(layer)


## [param folder] is the highest unsorted node above it in the room, which a map sorts as a whole.
func _stack(node: Node, folder: Node) -> void:
	if node == _sunk or _is_backdrop(node):
		return
	if node.get("y_sort_enabled") == true:
		_stack_sorted(node, folder)
	elif node == _room or _is_folder(node):
		if not folder and node != _room and node is Node2D:
			folder = node
		var children := node.get_children()
		for child: Node in children.filter(_is_behind_parent):
			_stack(child, folder)
		_stack_layers_of(node)
		for child in children:
			if not _is_behind_parent(child):
				_stack(child, folder)
	else:
		_stack_whole(node, folder)


static func _is_behind_parent(node: Node) -> bool:
	return node.get("show_behind_parent") == true


## Whether it only holds other nodes, each of which is a thing by itself.
func _is_folder(node: Node) -> bool:
	var is_bare := node.get_class() in ["Node", "Node2D"] and not node.scene_file_path
	return is_bare or not _layers_of(node).is_empty()


func _stack_layers_of(node: Node) -> void:
	for layer in _layers_of(node):
		if layer.is_shown and layer.y_sort:
			_take_in_order(_steps_for_tiles(layer))
		elif layer.is_shown:
			tile_lifts[layer] = _lift_unsorted(layer)


func _stack_sorted(sorter: Node, folder: Node) -> void:
	var steps: Array[Array] = []
	_add_steps(sorter, folder, steps)
	_take_in_order(steps)


## A step is a y, and what to call when the editor's y-sorting gets there.
func _add_steps(node: Node, folder: Node, steps: Array[Array]) -> void:
	if node.get("y_sort_enabled") != true or _picture_of(node):
		steps.append([_y_of(node), _stack_whole.bind(node, folder)])
		return
	for layer in _layers_of(node):
		if layer.is_shown and layer.y_sort:
			steps.append_array(_steps_for_tiles(layer))
		elif layer.is_shown:
			tile_lifts[layer] = _lift_unsorted(layer)
	for child in node.get_children():
		_add_steps(child, folder, steps)


func _steps_for_tiles(layer: _PaintedLayer) -> Array[Array]:
	var steps: Array[Array] = []
	var cells := layer.tiles.keys()
	cells.sort()
	tile_lifts[layer] = {}
	for cell: Vector2i in cells:
		var picture := _picture_at(layer, cell)
		steps.append([picture.y, _stack_tile.bind(layer, cell, picture)])
	return steps


static func _take_in_order(steps: Array[Array]) -> void:
	var keys: Array[Vector2] = []
	for index in steps.size():
		keys.append(Vector2(steps[index][0], index))
	keys.sort()
	for key in keys:
		steps[int(key.y)][1].call()


func _stack_tile(layer: _PaintedLayer, cell: Vector2i, picture: Dictionary) -> void:
	tile_lifts[layer][cell] = maxi(_depths.lift(picture.box, picture.z_index, picture.y), 0)
	_depths.add(picture.box, picture.z_index, picture.y)


## A node is sorted as one with all that hangs from it.
func _stack_whole(node: Node, folder: Node) -> void:
	var moves := node is CharacterBody2D or node is RigidBody2D
	var pictures := _pictures_in(node)
	if pictures and node is CanvasItem and not moves:
		var y := _y_of(folder if folder else node)
		var depth := -INF
		for picture in pictures:
			depth = maxf(depth, _depths.depth_at(picture.box, picture.z_index))
		if depth > y + 1.5 * TIE:
			y = maxf(depth, _y_of(node))
			_opened[folder] = true
		_targets[node] = y
		for picture in pictures:
			_depths.add(picture.box, picture.z_index, y + TIE)
	for each in _in_drawing_order(node):
		_stack_layers_of(each)


## What is not lifted in an opened folder stays where the whole folder was sorted.
func _list_node_lifts() -> void:
	for node in _targets:
		var folders := items_up_from(node.get_parent()).filter(
			func(item: CanvasItem) -> bool: return item != _room and not item.y_sort_enabled
		)
		var lift := _targets[node] - _y_of(node)
		if _opened.has(folders[-1]) if folders else not is_zero_approx(lift):
			node_lifts[str(_room.get_path_to(node))] = lift


func _y_of(node: Node) -> float:
	return _PaintedLayer.transform_within(node, _room).origin.y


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
	var first := _branch_of(_grid.layers[0].node) if _grid.layers else null
	return (
		branch and first and branch.get("z_index") == 0 and branch.get_index() < first.get_index()
	)


## The room's child that holds it. Null for the room itself.
func _branch_of(node: Node) -> Node:
	return null if node == _room else _room.get_node(NodePath(_room.get_path_to(node).get_name(0)))


func _pictures_in(node: Node) -> Array[Dictionary]:
	var pictures: Array[Dictionary] = []
	for each in _in_drawing_order(node):
		pictures.append_array(_picture_of(each))
	return pictures


## Its [code]box[/code] and [code]z_index[/code], or nothing if it draws nothing itself.
func _picture_of(node: Node) -> Array[Dictionary]:
	var box := _box_of(node)
	if not box.has_area():
		return []
	var z_index := 0
	var adds_depth := true
	for item in items_up_from(node):
		if not item.visible and item != _room:
			return []
		z_index += item.z_index if adds_depth else 0
		adds_depth = adds_depth and item.z_as_relative
	box = _PaintedLayer.transform_within(node, _room) * box
	box = box.intersection(_grid.transform * Rect2(-256, -256, 512, 512))
	return [{"box": _off_grid(box), "z_index": z_index}]


## What it draws, in its own pixels.
func _box_of(node: Node) -> Rect2:
	var box := _Scenery.box_of(node)
	if node.get_class() in OTHER_PICTURES:
		box = Rect2(-_cell_size, 2 * _cell_size)
	for layer in _grid.odd_layers:
		if layer.node == node:
			var size := layer.tile_set.tile_size
			box = Transform2D(0, size, 0, Vector2.ZERO) * Rect2(node.call("get_used_rect"))
	return box


## The lift of each tile that covers something.
func _lift_unsorted(layer: _PaintedLayer) -> Dictionary:
	var lifts := {}
	# A parent that sorts puts an unsorted layer under its siblings, just as a map does.
	var parent := layer.node.get_parent() if layer.node is TileMapLayer else layer.node
	if _depths.is_empty() or (parent and parent.get("y_sort_enabled")):
		return lifts
	for cell in layer.tiles:
		var picture := _picture_at(layer, cell)
		var lift := _depths.lift(picture.box, picture.z_index, picture.y)
		if lift >= 0:
			lifts[cell] = lift
	return lifts


## A tile's [code]box[/code], [code]z_index[/code], and the [code]y[/code] at which it is sorted.
func _picture_at(layer: _PaintedLayer, cell: Vector2i) -> Dictionary:
	var tile := layer.tiles[cell]
	var data := layer.data_of(tile)
	var middle := layer.get_own_grid() * (Vector2(cell) + Vector2.ONE / 2)
	var box := _SortDepths.box_of(layer.tile_set, tile, data, _PaintedLayer.flips_of(tile.w))
	var origin := (data.y_sort_origin if data else 0) + layer.y_sort_origin * int(layer.y_sort)
	return {
		"box": _off_grid(layer.transform.translated_local(middle) * box),
		"z_index": layer.z_index + (data.z_index if data else 0),
		"y": (layer.transform * (middle + Vector2(0, origin))).y,
	}


## From the room's pixels to pixels from the grid's origin.
func _off_grid(box: Rect2) -> Rect2:
	return Rect2(box.position - _grid.transform.origin, box.size)


## Such a parent draws its children into a picture of its own.
func _is_in_a_group(layer: _PaintedLayer) -> bool:
	return items_up_from(layer.node).slice(1).any(
		func(item: CanvasItem) -> bool: return item is CanvasGroup or item.clip_children
	)
