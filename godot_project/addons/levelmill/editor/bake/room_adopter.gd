extends RefCounted
## Makes a placed room's own nodes part of a baked level.

const PaintedLayer := preload("../../runtime/rooms/painted_layer.gd")
const StandIns := preload("../../runtime/rooms/stand_ins.gd")


## [param holder] is the room's parent, and already belongs to [param root].
static func adopt(holder: Node, root: Node) -> void:
	for room in holder.get_children():
		room.scene_file_path = ""
		_adopt(room, root)


## An instance that held tiles or markers is unfolded, as it would otherwise bring them back. So is
## one whose children the author changed.
static func _adopt(node: Node, root: Node) -> void:
	var script: Script = node.get_script()
	if script and StandIns.MARKER_FOLDER in script.resource_path:
		node.set_script(null)
	node.unique_name_in_owner = false
	node.owner = root
	if node.scene_file_path and _is_whole(node):
		return
	node.scene_file_path = ""
	for child in node.get_children():
		if child.owner:  # a script made the others, and will make them again
			_adopt(child, root)


static func _is_whole(instance: Node) -> bool:
	var original := (load(instance.scene_file_path) as PackedScene).instantiate()
	var whole := _values_below(instance) == _values_below(original)
	original.free()
	var nodes := PaintedLayer.nodes_below(instance) + [instance]
	return whole and not nodes.any(PaintedLayer.is_tile_node)


static func _values_below(top: Node) -> Array:
	var values := []
	for node in top.find_children("*"):
		values.append(top.get_path_to(node))
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				values.append(StandIns.plain(node.get(property.name)))
	return values
