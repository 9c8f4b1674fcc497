extends RefCounted
## Finds what a designer changed in a level's baked nodes, which baking again would discard.

const _Baked := preload("baked.gd")
const _Physics := preload("../../runtime/baked/physics.gd")

## On the level: a hash of each baked node, by its path.
const HASHES := &"_levelmill_hashes"


## Call it once the nodes are marked. [param level] owns them.
static func record(level: Node) -> void:
	level.set_meta(HASHES, _hashes_in(level, level))


## The paths of the baked nodes that were changed or deleted.
static func find(level: Node, scene: Node) -> PackedStringArray:
	var baked: Dictionary = level.get_meta(HASHES, {})
	var now := _hashes_in(level, scene) if baked else {}
	# One that was renamed or moved is the designer's own, and stays.
	var present := {}
	for node in scene.find_children("*"):
		present[node.get_meta(_Baked.PATH, "")] = true
	return baked.keys().filter(
		func(path: String) -> bool:
			return now[path] != baked[path] if now.has(path) else not present.has(path)
	)


## Of what a save would hold, so a change to the scene that a node instances is no edit.
static func _hashes_in(level: Node, scene: Node) -> Dictionary:
	level.propagate_call("update_internals")  # until then, a tile layer lists its erased cells
	var packed := PackedScene.new()
	packed.pack(scene)
	var state := packed.get_state()
	var facts := {}
	var known := {}
	for index in state.get_node_count():
		var node := scene.get_node(state.get_node_path(index))
		var own := _facts_for(node, level, scene, facts)
		own.append_array(state.get_node_groups(index))
		# These follow the other nodes, so only a change to what they were last given is an edit.
		var follows := node.has_meta(_Physics.MADE)
		if follows:
			own.append(_Physics.is_edited(node))
		for each in state.get_node_property_count(index):
			var property := state.get_node_property_name(index, each)
			if not (
				property.begins_with("metadata/_") or (follows and property == "navigation_polygon")
			):
				own.append([property, _plain(state.get_node_property_value(index, each), known)])
	for index in state.get_connection_count():
		for end: NodePath in [
			state.get_connection_source(index), state.get_connection_target(index)
		]:
			var own := _facts_for(scene.get_node(end), level, scene, facts)
			own.append([state.get_connection_signal(index), state.get_connection_method(index)])
	for path: String in facts:
		var texts: Array = facts[path].map(str)
		texts.sort()
		facts[path] = "".join(texts).hash()
	return facts


## The list that a node's facts go in. An instance's editable children share its list.
static func _facts_for(node: Node, level: Node, scene: Node, facts: Dictionary) -> Array:
	while node.owner and node.owner != scene:
		node = node.owner
	var is_made := level.is_ancestor_of(node) and _Baked.is_made(node, level)
	if not is_made or _Physics.is_made_shape(node):
		return []
	return facts.get_or_add(str(level.get_path_to(node)), [])


## The same before a save and after it, which gives a built-in resource another path.
## [param known] has those that were read already, since many nodes share one mesh.
static func _plain(value: Variant, known: Dictionary) -> Variant:
	if value is Resource and not value.is_built_in():
		return value.resource_path
	if value is Resource and not known.has(value):
		var stored: Array = value.get_property_list().filter(
			func(each: Dictionary) -> bool: return each.usage & PROPERTY_USAGE_STORAGE
		)
		known[value] = stored.map(
			func(each: Dictionary) -> Variant: return _plain(value.get(each.name), known)
		)
	if value is Resource:
		return known[value]
	if value is Dictionary:
		var entries: Array = value.keys().map(
			func(key: Variant) -> String: return str([key, _plain(value[key], known)])
		)
		entries.sort()
		return entries
	if value is Array:
		return value.map(_plain.bind(known))
	if value is PackedByteArray:
		return hash(value)
	return var_to_str(value)
