extends RefCounted
## Turns the plain Nodes that a room uses as folders into Node2Ds or Node3Ds. Godot passes no
## transform through a plain Node, so what hangs from one would stay at the world's origin.


## Those inside instanced scenes are left, since a trail or a bullet may be meant to stay behind.
static func replace_in(room: Node, is_sorted: bool) -> void:
	var art := "Node3D" if room.is_class("Node3D") else "CanvasItem"
	var folders := room.find_children("*", "", true, false).filter(
		func(node: Node) -> bool: return node.owner == room and _is_folder(node, art)
	)
	for plain: Node in folders:
		var folder: Node = ClassDB.instantiate("Node3D" if art == "Node3D" else "Node2D")
		folder.set("y_sort_enabled", is_sorted)
		_copy(plain, folder)
		plain.replace_by(folder, true)
		folder.scene_file_path = ""  # that scene would bring the plain Node back
		_redirect(room, plain, folder)
		plain.free()


static func _is_folder(node: Node, art: String) -> bool:
	var holds_art := func(child: Node) -> bool: return child.is_class(art) or _is_folder(child, art)
	return node.get_class() == "Node" and node.get_children().any(holds_art)


static func _copy(plain: Node, folder: Node) -> void:
	folder.name = plain.name
	folder.set_script(plain.get_script())
	for property in plain.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "script":
			folder.set(property.name, plain.get(property.name))
	for each in plain.get_signal_list():
		for connection in plain.get_signal_connection_list(each.name):
			if connection.callable.get_object() != plain:
				folder.connect(each.name, connection.callable, connection.flags)


## An exported variable may hold it.
static func _redirect(room: Node, plain: Node, folder: Node) -> void:
	for node: Node in [room] + room.find_children("*", "", true, false):
		var script: Script = node.get_script()
		for property: Dictionary in script.get_script_property_list() if script else []:
			if property.usage & PROPERTY_USAGE_STORAGE and is_same(node.get(property.name), plain):
				node.set(property.name, folder)
