extends RefCounted
## Makes a placed room's own nodes part of a baked level.

const _PaintedLayer := preload("../../runtime/rooms/painted_layer.gd")
const _ScriptlessScene := preload("../../runtime/rooms/scriptless_scene.gd")


## [param holder] is the room's parent, and already belongs to [param root].
static func adopt(holder: Node, root: Node) -> void:
	for room in holder.get_children():
		if room.scene_file_path and _needs_unique_names(room):
			_keep_as_instance(room, root)
		else:
			room.scene_file_path = ""
			_adopt(room, root)


## `%Name` works only among the nodes of one scene, so a script that may use it needs that scene.
static func _needs_unique_names(room: Node) -> bool:
	var nodes := room.find_children("*")
	var has_script := func(node: Node) -> bool:
		var script: Script = node.get_script()
		return script != null and _ScriptlessScene.MARKER_FOLDER not in script.resource_path
	var would_be_lost := func(node: Node) -> bool:
		return node.unique_name_in_owner and (node.owner == room or not _is_whole(node.owner))
	return (nodes + [room]).any(has_script) and nodes.any(would_be_lost)


## Its emptied layers and its position become overrides.
static func _keep_as_instance(room: Node, root: Node) -> void:
	var scene: PackedScene = load(room.scene_file_path)
	var instance := scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	for node: Node in [room] + room.find_children("*"):
		var twin := instance.get_node_or_null(room.get_path_to(node))
		if twin:
			copy_values(node, twin)
	var holder := room.get_parent()
	room.free()
	holder.add_child(instance)
	instance.owner = root
	for node: Node in [instance] + instance.find_children("*"):
		if node.scene_file_path:
			root.set_editable_instance(node, true)


## Leaves out objects, and arrays that may hold them, since each instance has its own.
static func copy_values(from: Node, to: Node) -> void:
	for property in from.get_property_list():
		var is_plain: bool = property.type not in [TYPE_OBJECT, TYPE_ARRAY]
		if property.usage & PROPERTY_USAGE_STORAGE and is_plain:
			to.set(property.name, from.get(property.name))


## An instance that held tiles or markers is unfolded, as it would otherwise bring them back. So is
## one whose children the author changed.
static func _adopt(node: Node, root: Node) -> void:
	var script: Script = node.get_script()
	if script and _ScriptlessScene.MARKER_FOLDER in script.resource_path:
		node.set_script(null)
	node.unique_name_in_owner = false
	node.owner = root
	if node.scene_file_path and _is_whole(node):
		_drop_own_connections(node)
		return
	node.scene_file_path = ""
	for child in node.get_children():
		if child.owner:  # a script made the others, and will make them again
			_adopt(child, root)


## Its scene makes them, and they would otherwise be saved a second time.
static func _drop_own_connections(instance: Node) -> void:
	for node: Node in [instance] + instance.find_children("*"):
		for each in node.get_incoming_connections():
			var sender := each.signal.get_object() as Node
			var is_within := sender and (sender == instance or instance.is_ancestor_of(sender))
			if is_within and each.flags & CONNECT_PERSIST:
				each.signal.disconnect(each.callable)


static func _is_whole(instance: Node) -> bool:
	var original := (load(instance.scene_file_path) as PackedScene).instantiate()
	var whole := _values_below(instance) == _values_below(original)
	original.free()
	var nodes := _PaintedLayer.nodes_below(instance) + [instance]
	return whole and not nodes.any(_PaintedLayer.is_tile_node)


static func _values_below(top: Node) -> Array:
	var values := []
	for node in top.find_children("*"):
		values.append(top.get_path_to(node))
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				values.append(_ScriptlessScene.plain(node.get(property.name)))
	return values
