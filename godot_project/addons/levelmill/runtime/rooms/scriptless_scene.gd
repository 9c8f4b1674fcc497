extends RefCounted
## Builds a scene from Godot's own nodes, without the game's scripts, so that none of them runs.

## The scripts in this folder are the add-on's own, and are kept.
const MARKER_FOLDER := "/runtime/rooms/markers/"

var _scripts: Dictionary[Node, Script] = {}
## The values that were meant for a node's script.
var _values: Dictionary[Node, Dictionary] = {}


## Whether a node has the script of one of the add-on's markers, or of its room root.
static func is_ours(node: Node) -> bool:
	return _our_part_of(node.get_script()) != null


## The root, which the caller frees. Null if the scene is empty.
func build(scene: PackedScene) -> Node:
	var state := scene.get_state()
	var root: Node = null
	for node_index in state.get_node_count():
		var node := _node_for(state, node_index, root)
		root = root if root else node
		if node:
			_set_properties(node, state, node_index)
	return root


## Its script's class name, or else Godot's.
func type_of(node: Node) -> String:
	var script: Script = _scripts.get(node)
	return script.get_global_name() if script and script.get_global_name() else node.get_class()


## Whether the game gave it a script, which it now lacks.
func has_script(node: Node) -> bool:
	return _scripts.get(node) != null


## Its exported variables and its metadata, as JSON can hold them.
func properties_of(node: Node) -> Dictionary:
	var found := {}
	var script: Script = _scripts.get(node)
	var declared: Array = script.get_script_property_list() if script else []
	var exported := declared.filter(
		func(each: Dictionary) -> bool: return each.usage & PROPERTY_USAGE_STORAGE
	)
	for each: Dictionary in exported:
		found[each.name] = script.get_property_default_value(each.name)
	found.merge(_values.get(node, {}), true)
	for each: Dictionary in exported:
		if is_ours(node) and each.name in node:
			found[each.name] = node.get(each.name)
		elif each.hint == PROPERTY_HINT_ENUM and found[each.name] is int:
			found[each.name] = _enum_name(each.hint_string, found[each.name])
	for key in node.get_meta_list():
		if not key.begins_with("_"):
			found[key] = node.get_meta(key)
	return plain(found)


## Vectors become lists, and resources their paths.
static func plain(value: Variant) -> Variant:
	var result: Variant = str(value)
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT:
			result = value
		TYPE_FLOAT:
			# Adding 0 turns -0.0 into 0.0.
			result = snappedf(value, 0.0001) + 0.0 if is_finite(value) else null
		TYPE_VECTOR2, TYPE_VECTOR2I:
			result = plain([value.x, value.y])
		TYPE_VECTOR3, TYPE_VECTOR3I:
			result = plain([value.x, value.y, value.z])
		TYPE_VECTOR4, TYPE_VECTOR4I:
			result = plain([value.x, value.y, value.z, value.w])
		TYPE_OBJECT:
			result = value.resource_path if value is Resource else null
		TYPE_DICTIONARY:
			result = {}
			for key: Variant in value:
				result[str(key)] = plain(value[key])
		var type when type >= TYPE_ARRAY:
			result = Array(value).map(plain)
	return result


static func _enum_name(choices: String, value: int) -> Variant:
	var number := -1
	for choice in choices.split(","):
		number = choice.get_slice(":", 1).to_int() if ":" in choice else number + 1
		if number == value:
			return choice.get_slice(":", 0).to_snake_case()
	return value


static func _our_part_of(script: Script) -> Script:
	while script and MARKER_FOLDER not in script.resource_path:
		script = script.get_base_script()
	return script


func _node_for(state: SceneState, node_index: int, root: Node) -> Node:
	var inner := state.get_node_instance(node_index)
	var type := state.get_node_type(node_index)
	if not (inner or type or state.is_node_instance_placeholder(node_index)):
		# It changes a node that a base scene or an instance brought.
		return root.get_node_or_null(state.get_node_path(node_index)) if root else null
	var parent := root.get_node_or_null(state.get_node_path(node_index, true)) if root else null
	if root and not parent:
		return null
	var node: Node = build(inner) if inner else null
	if not node:
		node = ClassDB.instantiate(type) if ClassDB.class_exists(type) else Node2D.new()
	node.name = state.get_node_name(node_index)
	if parent:
		node.scene_file_path = inner.resource_path if inner else ""
		parent.add_child(node)
		if state.get_node_index(node_index) >= 0:
			parent.move_child(
				node, mini(state.get_node_index(node_index), parent.get_child_count() - 1)
			)
	return node


func _set_properties(node: Node, state: SceneState, node_index: int) -> void:
	for group in state.get_node_groups(node_index):
		node.add_to_group(group)
	for index in state.get_node_property_count(node_index):
		var property := state.get_node_property_name(node_index, index)
		var value: Variant = state.get_node_property_value(node_index, index)
		if property == &"script":
			_scripts[node] = value as Script
			node.set_script(_our_part_of(value as Script))
		elif property in node or "/" in property:
			node.set(property, value)
		else:
			_values.get_or_add(node, {})[property] = value
