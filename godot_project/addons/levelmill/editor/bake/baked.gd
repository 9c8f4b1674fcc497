extends RefCounted
## Tells a baked level from other nodes, and what a bake made from what the designer added.
##
## Each made node remembers its path. So a copy, and a node that was renamed or moved to another
## parent, is the designer's own.

const DESIGN := &"_levelmill_design"
const PATH := &"_levelmill_path"


## The level that a bake would replace: the one that holds the selection, or else the first.
static func find_target(in_3d: bool) -> Node:
	var scene := EditorInterface.get_edited_scene_root()
	if not scene:
		return null
	for node in EditorInterface.get_selection().get_selected_nodes():
		while node and node != scene.get_parent():
			if _can_bake_into(node, scene, in_3d):
				return node
			node = node.get_parent()
	return _first_in(scene, scene, in_3d)


## The file that the scene inherits a baked level from; empty if there is none.
static func find_inherited_file(scene: Node) -> String:
	var packed := PackedScene.new()  # a scene that was never saved tells of its base in no other way
	packed.pack(scene)
	var files := _inherited_nodes(scene, packed)
	for node in files:
		if node.has_meta(DESIGN):
			return files[node]
	return ""


static func design_of(level: Node) -> Dictionary:
	return level.get_meta(DESIGN)


static func set_design(level: Node, design: Dictionary) -> void:
	level.set_meta(DESIGN, design)


static func mark(node: Node, level: Node) -> void:
	node.set_meta(PATH, str(level.get_path_to(node)))


static func is_made(node: Node, level: Node) -> bool:
	return node.get_meta(PATH, "") == str(level.get_path_to(node))


static func made_children(level: Node) -> Array[Node]:
	return level.get_children().filter(is_made.bind(level))


## The designer's nodes that hang from made ones, at any depth below [param node].
static func added_below(node: Node, level: Node, scene: Node) -> Array[Node]:
	var added: Array[Node] = []
	for child in node.get_children():
		if child.owner == scene and not is_made(child, level):
			added.append(child)
		else:
			added.append_array(added_below(child, level, scene))
	return added


static func _first_in(node: Node, scene: Node, in_3d: bool) -> Node:
	if _can_bake_into(node, scene, in_3d):
		return node
	for child in node.get_children():
		var found := _first_in(child, scene, in_3d)
		if found:
			return found
	return null


static func _can_bake_into(node: Node, scene: Node, in_3d: bool) -> bool:
	return (
		(node is Node3D if in_3d else node is Node2D)
		and node.has_meta(DESIGN)
		and belongs_to(node, scene)
	)


## The nodes of an instance, or of an inherited scene, belong to another file.
static func belongs_to(node: Node, scene: Node) -> bool:
	if node != scene and (node.owner != scene or node.scene_file_path):
		return false
	var path := scene.scene_file_path
	var saved := load(path) as PackedScene if path and ResourceLoader.exists(path) else null
	return not (saved and node in _inherited_nodes(scene, saved))


## For each, the file that it comes from.
static func _inherited_nodes(scene: Node, packed: PackedScene) -> Dictionary[Node, String]:
	var files: Dictionary[Node, String] = {}
	var base := packed.get_state().get_base_scene_state()
	while base:
		for index in base.get_node_count():
			var node := scene.get_node_or_null(base.get_node_path(index))
			if node:
				files[node] = base.get_path()
		base = base.get_base_scene_state()
	return files
