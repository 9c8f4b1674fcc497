extends RefCounted
## Puts a newly built level into a scene, and takes it out again: the two halves of one action.
##
## Over an earlier bake, that level's node stays, and only the made nodes below it are exchanged.
## The designer's nodes keep their paths and their positions in the world.

const _Baked := preload("baked.gd")
const _HandEdits := preload("hand_edits.gd")
const _Stored := preload("../../runtime/baked/stored.gd")

const LEVEL_PROPERTIES: Array[String] = [
	"y_sort_enabled",
	"texture_filter",
	"metadata/recipe",
	"metadata/seed",
	"metadata/cell_size",
	"metadata/" + _Baked.DESIGN,
	"metadata/" + _HandEdits.HASHES,
	"metadata/" + _Stored.LEVEL,
]

var _scene: Node
var _before := _State.new()
var _after := _State.new()
var _owners: Dictionary[Node, Node] = {}
var _is_applied := false


## A node's parent, and its index there.
class _Attachment:
	var node: Node
	var parent: Node
	var index: int

	func _init(child: Node, above: Node, at: int) -> void:
		node = child
		parent = above
		index = at


class _State:
	var made: Array[_Attachment] = []
	var added: Array[_Attachment] = []
	## Each is an object, a property and its value.
	var values: Array[Array] = []


## [param earlier] may be null. [param built] owns the nodes that are to be saved, and is used up.
func _init(scene: Node, earlier: Node, built: Node) -> void:
	_scene = scene
	if earlier:
		_plan_added(earlier, built)
	for node in built.find_children("*", "", true, false):
		if node.owner == built:
			_Baked.mark(node, built)
			_owners[node] = scene
	_HandEdits.record(built)
	if earlier:
		_plan_exchange(earlier, built)
		return
	_owners[built] = scene
	_after.made.append(_Attachment.new(built, scene, 0))  # under the scene's own nodes
	while scene.has_node(NodePath(built.name)):
		built.name += "Baked"


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for attachment in _before.made if _is_applied else _after.made:
			if is_instance_valid(attachment.node) and not attachment.node.get_parent():
				attachment.node.free()


func apply() -> void:
	_is_applied = true
	_go(_before, _after)


func revert() -> void:
	_is_applied = false
	_go(_after, _before)


func _go(from: _State, to: _State) -> void:
	for attachment in from.added + from.made:
		attachment.parent.remove_child(attachment.node)
	for attachment in to.made + to.added:
		attachment.parent.add_child(attachment.node)
		attachment.parent.move_child(
			attachment.node, mini(attachment.index, attachment.parent.get_child_count() - 1)
		)
	# A node that leaves the tree forgets its owner.
	for node: Node in _owners.keys().filter(is_instance_valid):
		if node.owner != _owners[node] and _owners[node].is_ancestor_of(node):
			node.owner = _owners[node]
	for attachment in to.added:
		if attachment.parent.owner and attachment.parent.owner != _scene:
			_scene.set_editable_instance(attachment.parent.owner, true)
	for value in to.values:
		value[0].set(value[1], value[2])


func _plan_added(earlier: Node, built: Node) -> void:
	for node in _Baked.added_below(earlier, earlier, _scene):
		var parent := _match(node.get_parent(), earlier, built)
		while parent.has_node(NodePath(node.name)):
			parent.get_node(NodePath(node.name)).name += "Baked"
		if parent == built:
			continue
		_before.added.append(_Attachment.new(node, node.get_parent(), node.get_index()))
		_after.added.append(
			_Attachment.new(node, parent, parent.get_child_count() + _after.added.size())
		)
		if (node is Node3D if built is Node3D else node is CanvasItem) and not node.top_level:
			var shift: Variant = (
				_transform_in(built, parent).affine_inverse()
				* _transform_in(earlier, node.get_parent())
			)
			var property := "position" if node is Control else "transform"
			_plan_value(node, property, shift * node.get(property))


static func _transform_in(level: Node, node: Node) -> Variant:
	if level is Node2D:
		return _Stored.transform_in(level, node)
	if node == level or node is not Node3D:
		return Transform3D.IDENTITY
	return _transform_in(level, node.get_parent()) * node.transform


## The new level's node for an old one. If it has none, an empty one is made.
func _match(old: Node, earlier: Node, built: Node) -> Node:
	var successor := _find_successor(old, earlier, built)
	if not successor:
		successor = Node3D.new() if built is Node3D else Node2D.new()
		successor.name = old.name
		_match(old.get_parent(), earlier, built).add_child(successor)
		successor.owner = built
	return successor


## The one at the same path, or else the thing of the same kind and number. It may be null.
func _find_successor(old: Node, earlier: Node, built: Node) -> Node:
	if old == earlier:
		return built
	var parent := _find_successor(old.get_parent(), earlier, built)
	if not parent or parent.has_node(NodePath(old.name)):
		return parent.get_node(NodePath(old.name)) if parent else null
	var role := _role_of(old)
	var index := parent.get_children().map(_role_of).find(role)
	return parent.get_child(index) if index >= 0 else null


## Such as `Chest0`, which is also the name that levelmill 0.1 gave it. A thing's own name changes
## whenever its level does.
static func _role_of(node: Node) -> String:
	var spot: Dictionary = node.get_meta(_Stored.SPOT, {})
	if not spot:
		return node.name
	var cell: Vector2i = spot.rect.position
	var number := str(spot.id) if spot.id >= 0 else "%d_%d" % [cell.x, cell.y]
	return spot.look.replace(".", " ").to_pascal_case() + number


func _plan_exchange(earlier: Node, built: Node) -> void:
	for node in earlier.find_children("*", "", true, false):
		if node.owner:
			_owners[node] = node.owner
	for property in LEVEL_PROPERTIES:
		_plan_value(earlier, property, built.get(property))
	for node: Node in [_scene] + _scene.find_children("*"):
		if node.get_script() and not _Baked.is_made(node, earlier):
			_plan_references(node, earlier, built)
	for node in _Baked.made_children(earlier):
		_before.made.append(_Attachment.new(node, earlier, node.get_index()))
	var first := _before.made[0].index if _before.made else 0
	for node in built.get_children():
		for inner: Node in [node] + node.find_children("*", "", true, false):
			inner.owner = null if inner.owner == built else inner.owner
		built.remove_child(node)
		_after.made.append(_Attachment.new(node, earlier, first + _after.made.size()))
	built.free()


## An exported variable that names a made node, such as the start, follows it.
func _plan_references(node: Node, earlier: Node, built: Node) -> void:
	for property in node.get_property_list():
		var value: Variant = (
			node.get(property.name) if property.hint == PROPERTY_HINT_NODE_TYPE else null
		)
		if value is Node and earlier.is_ancestor_of(value) and _Baked.is_made(value, earlier):
			_plan_value(node, property.name, _find_successor(value, earlier, built))


func _plan_value(object: Object, property: String, value: Variant) -> void:
	_before.values.append([object, property, object.get(property)])
	_after.values.append([object, property, value])
