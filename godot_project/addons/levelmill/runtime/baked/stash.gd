extends RefCounted
## Holds a baked level's nodes outside the tree while its map shows another level.
##
## They are kept and not made again, since the designer's connections and references lead to them.

const _Stored := preload("stored.gd")
const _TreeGeometry := preload("../map/tree_geometry.gd")

var _root: Node2D
var _is_due := false
## Each is a node, its parent and its index there, in the order that they were taken.
var _places: Array[Array] = []
## Each is a node and its owner, which it can't keep outside that scene.
var _owners: Array[Array] = []


func _init(root: Node2D) -> void:
	_root = root


func _notification(what: int) -> void:
	for place: Array in _places if what == NOTIFICATION_PREDELETE else []:
		if is_instance_valid(place[0]) and not place[0].get_parent():
			place[0].free()


## At the frame's end, since a level is often left from within a physics callback.
func take_soon() -> void:
	_is_due = true
	take_now.call_deferred()


## Does at once what [method take_soon] has asked for.
func take_now() -> void:
	if _is_due and is_instance_valid(_root) and not _TreeGeometry.is_busy(_root):
		_is_due = false
		_take_below(_root)


func put_back() -> void:
	_is_due = false
	while _places:
		var place: Array = _places.pop_back()
		if is_instance_valid(place[0]) and not place[0].get_parent():
			var parent: Node = place[1] if is_instance_valid(place[1]) else _root
			parent.add_child(place[0])
			parent.move_child(place[0], mini(place[2], parent.get_child_count() - 1))
	for pair in _owners:
		if is_instance_valid(pair[0]) and is_instance_valid(pair[1]):
			if pair[1].is_ancestor_of(pair[0]):
				pair[0].owner = pair[1]
	_owners.clear()


## The game's own nodes stay, unless they hang from a baked one.
func _take_below(parent: Node) -> void:
	for node in parent.get_children():
		if node is LevelmillMap or node.has_meta(_Stored.LEVEL):
			continue
		if not _is_baked(node):
			_take_below(node)
			continue
		for each: Node in [node] + node.find_children("*", "", true, false):
			if each.owner and each.owner.is_ancestor_of(node):
				_owners.append([each, each.owner])
				each.owner = null
		_places.append([node, parent, node.get_index()])
		parent.remove_child(node)


func _is_baked(node: Node) -> bool:
	var is_collision := node.name == &"Collision" and node.get_parent() == _root
	var is_a_room := node.has_meta("piece") and node.name.begins_with("Placement")
	return is_collision or is_a_room or node is TileMapLayer or node.has_meta(_Stored.SPOT)
