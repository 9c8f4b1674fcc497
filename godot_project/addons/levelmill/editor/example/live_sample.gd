extends RefCounted
## The layers of an open scene that are a sample, as they are now, whether saved or not.

const _PaintedLayer := preload("../../runtime/rooms/painted_layer.gd")
const _RoomReader := preload("../../runtime/rooms/room_reader.gd")
const _ScriptlessScene := preload("../../runtime/rooms/scriptless_scene.gd")

## As in Python's layouts/example/maps.py.
const FORBIDDING := "\\b(negative|forbid)"

var _root: Node
var _nodes: Array[Node] = []
var _tile_set_changes := 0


## One layer brings along the layers beside it that lie over or under its cells.
func _init(root: Node, selected: Array[Node]) -> void:
	_root = root
	var siblings := [root] if selected[0] == root else selected[0].get_parent().get_children()
	if selected.size() > 1:
		_nodes = selected
	else:
		_nodes.assign(siblings.filter(_lies_with.bind(selected[0])))
	for node in _nodes:
		var tile_set: TileSet = node.get("tile_set")
		if not tile_set.changed.is_connected(_on_tile_set_changed):
			tile_set.changed.connect(_on_tile_set_changed)


## False once its scene is closed or a layer is deleted.
func exists() -> bool:
	for index in _nodes.size():
		if not (is_instance_valid(_root) and is_instance_valid(_nodes[index])):
			return false
		if not (_nodes[index] == _root or _root.is_ancestor_of(_nodes[index])):
			return false
	return true


## Those parameters of `example` that name it.
func get_params() -> Dictionary:
	return {"sample": _root.scene_file_path, "maps": _nodes.map(_path_of)}


## Changes with anything that [method describe] reads.
func get_stamp() -> int:
	var parts: Array = [get_params(), _tile_set_changes]
	for node in _nodes + _forbidden_nodes():
		parts.append_array([node.get("tile_set"), node.get("transform"), node.get("visible")])
		parts.append(node.get("tile_map_data"))
		for index: int in 0 if node is TileMapLayer else node.call("get_layers_count"):
			parts.append(node.get("layer_%d/tile_data" % index))
	return parts.hash()


## As the room cache would: a JSON list of Python's `Drawing`s.
func describe() -> String:
	var drawings := []
	for nodes: Array[Node] in [_nodes, _forbidden_nodes()]:
		var by_parent: Dictionary[Node, Array] = {}
		for node in nodes:
			by_parent.get_or_add(node.get_parent(), []).append(node)
		drawings.append_array(by_parent.values().map(_describe_siblings))
	return JSON.stringify(drawings)


## Copies are read, so that the scene's other nodes take no part.
func _describe_siblings(nodes: Array) -> Dictionary:
	var holder := Node2D.new()
	var paths: Dictionary[String, String] = {}
	for node: Node in nodes:
		var copy := node.duplicate(0)
		for child in copy.get_children():
			child.free()
		holder.add_child(copy)
		paths[str(copy.name)] = _path_of(node)
	var drawing := _RoomReader.new(holder, _ScriptlessScene.new()).describe(
		_root.scene_file_path, holder
	)
	holder.free()
	for layer: Dictionary in drawing.layers:
		layer.path = paths[layer.get("path", layer.name)]
	return drawing


func _forbidden_nodes() -> Array[Node]:
	var found: Array[Node] = []
	for node in _PaintedLayer.nodes_below(_root):
		if _PaintedLayer.is_tile_node(node) and node not in _nodes and _is_forbidden(node):
			found.append(node)
	return found


func _is_forbidden(node: Node) -> bool:
	var words := _path_of(node).to_snake_case().replace("_", " ")
	return RegEx.create_from_string(FORBIDDING).search(words) != null


func _lies_with(node: Node, chosen: Node) -> bool:
	if node == chosen or not (_PaintedLayer.is_tile_node(node) and node.get("tile_set")):
		return node == chosen
	var used: Rect2i = node.call("get_used_rect")
	var is_alike: bool = node.visible == chosen.visible and node.transform == chosen.transform
	var overlaps := used.intersects(chosen.call("get_used_rect"))
	return is_alike and overlaps and not _is_forbidden(node)


func _path_of(node: Node) -> String:
	return str(_root.get_path_to(node))


func _on_tile_set_changed() -> void:
	_tile_set_changes += 1
