extends RefCounted
## Where nodes lie and whether they take children, inside the scene tree or outside it.


## Outside the tree, Godot's own `global_transform` misses the moves of a node's parents.
static func global_transform_of(node: Node2D) -> Transform2D:
	return node.global_transform if node.is_inside_tree() else _within(node, null)


## From one node's coordinates to another's. It is unchanged when an ancestor of both moves.
## A branch that is yet to be added is taken to go beside the other node.
static func transform_between(from: Node, to: Node) -> Transform2D:
	if not _root_of(from) == _root_of(to):
		return _within(to, _parent_item_of(to)).affine_inverse() * _within(from, null)
	var shared := to
	while shared is CanvasItem and not _is_carried_by(from, shared):
		shared = _parent_item_of(shared)
	return _within(to, shared).affine_inverse() * _within(from, shared)


## Godot refuses a new child while it takes a node's children through `_enter_tree` and `_ready`.
static func is_busy(node: Node) -> bool:
	if node.is_node_ready() or node.get_child_count(true) == 0:
		return false
	return node.get_child(0, true).is_inside_tree()


static func _within(node: Node, ancestor: Node) -> Transform2D:
	var within := Transform2D.IDENTITY
	while node is CanvasItem and node != ancestor:
		within = node.get_transform() * within
		node = _parent_item_of(node)
	return within


static func _is_carried_by(node: Node, ancestor: Node) -> bool:
	return node != null and (node == ancestor or _is_carried_by(_parent_item_of(node), ancestor))


static func _parent_item_of(node: Node) -> CanvasItem:
	return node.get_parent() as CanvasItem if node is CanvasItem and not node.top_level else null


static func _root_of(node: Node) -> Node:
	return _root_of(node.get_parent()) if node.get_parent() else node
