extends RefCounted
## The nodes of one level that lie under parents of the game's choice. Each is where it would be
## under the map, and goes with the level.

const _TreeGeometry := preload("tree_geometry.gd")

## On each such node, the instance id of its map.
const MAP_META := &"_levelmill_map"

var _map: Node2D
var _view: Node2D
## Instance ids throughout, since the game may free any node. By parent, the nodes put there.
var _nodes_in: Dictionary[int, Array] = {}
## By parent, the transform from the map's coordinates that its nodes were placed with.
var _placed_with: Dictionary[int, Transform2D] = {}
## By node, the parent that was too busy to take it.
var _waiting: Dictionary[int, int] = {}
var _actors_id := 0
var _objects_id := 0
var _tiles: _TileHolder
var _flat: Node2D
var _is_retired := false


## If the game frees it, the view takes its parts back.
class _TileHolder:
	extends Node2D
	var view_id: int

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE and is_instance_id_valid(view_id):
			for part in get_children():
				part.reparent(instance_from_id(view_id), false)
				part.get_parent().move_child(part, 0)


## [param tile_parts] are the view's children that hold tiles.
func begin(map: LevelmillMap, view: Node2D, tile_parts: Array[Node]) -> void:
	_map = map
	_view = view
	_actors_id = map.actor_parent.get_instance_id() if is_instance_valid(map.actor_parent) else 0
	_objects_id = map.object_parent.get_instance_id() if is_instance_valid(map.object_parent) else 0
	if is_instance_valid(map.tile_parent):
		_tiles = _TileHolder.new()
		_tiles.name = "LevelTiles"
		_tiles.view_id = view.get_instance_id()
		_tiles.y_sort_enabled = view.y_sort_enabled
		for part in tile_parts:
			part.reparent(_tiles, false)
		_add(_tiles, map.tile_parent, Transform2D.IDENTITY)


## Adds a node that is positioned within [param group], which is one of the view's.
func place(node: Node2D, group: Node2D, spot: LevelmillSpot) -> void:
	var parent: Node = instance_from_id(
		_actors_id if spot.record is LevelmillActor else _objects_id
	)
	if not parent or _is_retired:
		group.add_child(node, true)
	elif group.name == &"Flat":
		_get_flat(parent, group).add_child(node, true)
	else:
		_add(node, parent, _TreeGeometry.transform_between(group, _view))


## Keeps the nodes on their cells when the map and a parent have moved apart.
func follow() -> void:
	for parent_id in _placed_with:
		var parent: Node = instance_from_id(parent_id)
		var was := _placed_with[parent_id]
		var now := _TreeGeometry.transform_between(_map, parent) if parent else was
		if now.is_finite() and now.determinant() != 0 and not now.is_equal_approx(was):
			_placed_with[parent_id] = now
			for node in _get_nodes_in(parent_id):
				_move(node, now * was.affine_inverse())


## They stop at once, and go at the frame's end. The tiles stay, unseen, to be freed bit by bit.
func retire() -> void:
	_is_retired = true
	for node in _get_nodes():
		node.name = "Removed%d" % node.get_instance_id()  # its successor takes the name
		RenderingServer.canvas_item_set_visible(node.get_canvas_item(), false)
		node.propagate_call("set_process", [false])
		node.propagate_call("set_physics_process", [false])
		if node != _tiles:
			node.queue_free()
	_waiting.clear()


## Takes them out of their parents. One of them may be the caller, so they are freed later.
func remove_all() -> void:
	var nodes := _get_nodes()
	discard()
	for node in nodes:
		if node.get_parent() and not _TreeGeometry.is_busy(node.get_parent()):
			node.get_parent().remove_child(node)


## For a view that is being freed, when a parent may be in no state to lose a child.
func discard() -> void:
	if is_instance_valid(_tiles):
		_tiles.view_id = 0
		_tiles.queue_free()
	retire()


static func _move(node: Node2D, by: Transform2D) -> void:
	# Setting a whole transform would turn a scale of (-1, 1) into a rotation.
	if by.x.is_equal_approx(Vector2.RIGHT) and by.y.is_equal_approx(Vector2.DOWN):
		node.position += by.origin
	else:
		node.transform = by * node.transform


func _add(node: Node2D, parent: Node, to_map: Transform2D) -> void:
	var parent_id := parent.get_instance_id()
	if not _placed_with.has(parent_id):
		_placed_with[parent_id] = _TreeGeometry.transform_between(_map, parent)
	_move(node, _placed_with[parent_id] * to_map)
	if node.texture_filter == CanvasItem.TEXTURE_FILTER_PARENT_NODE:
		node.texture_filter = _view.texture_filter
	node.set_meta(MAP_META, _map.get_instance_id())
	_nodes_in.get_or_add(parent_id, []).append(node.get_instance_id())
	if not _TreeGeometry.is_busy(parent):
		_attach(node, parent)
		return
	_waiting[node.get_instance_id()] = parent_id
	if not parent.ready.is_connected(_attach_waiting):
		parent.ready.connect(_attach_waiting, CONNECT_ONE_SHOT)


func _attach_waiting() -> void:
	for id: int in _waiting.keys():
		var parent: Node = instance_from_id(_waiting.get(id, 0))
		if parent and parent.is_node_ready() and is_instance_id_valid(id):
			_waiting.erase(id)
			_attach(instance_from_id(id), parent)


## Tiles are drawn first, and rugs and the like next.
func _attach(node: Node2D, parent: Node) -> void:
	parent.add_child(node, true)
	if node == _tiles:
		parent.move_child(node, 0)
	elif node == _flat:
		var last := parent.get_children().rfind_custom(_holds_floor, node.get_index() - 1)
		parent.move_child(node, mini(last + 1, node.get_index()))


func _holds_floor(node: Node) -> bool:
	var floors: Array = [_tiles if is_instance_valid(_tiles) else _map] + _map.tile_layers.values()
	return floors.any(
		func(each: Variant) -> bool:
			return is_instance_valid(each) and (each == node or node.is_ancestor_of(each))
	)


func _get_flat(parent: Node, like: Node2D) -> Node2D:
	if not is_instance_valid(_flat):
		_flat = Node2D.new()
		_flat.name = "LevelFlat"
		_add(_flat, parent, _TreeGeometry.transform_between(like, _view))
	return _flat


func _get_nodes() -> Array[Node2D]:
	var nodes: Array[Node2D] = []
	for parent_id in _nodes_in:
		nodes.append_array(_get_nodes_in(parent_id))
	return nodes


## A node that the game has moved elsewhere, such as a follower, is the game's from then on.
func _get_nodes_in(parent_id: int) -> Array[Node2D]:
	var nodes: Array[Node2D] = []
	for id: int in _nodes_in[parent_id]:
		var node: Node2D = instance_from_id(id)
		var parent := node.get_parent() if node else null
		if node and (_waiting.has(id) or (parent and parent.get_instance_id() == parent_id)):
			nodes.append(node)
	return nodes
