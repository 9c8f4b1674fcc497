extends RefCounted
## Tells from a look's scenes, without making one, whether a game may rely on its nodes being there.

const _BorrowedLook := preload("../../skin/borrowed_look.gd")

const ADDON := "res://addons/levelmill/"


## True if a node has a script of the game's, is in a group, or can be pushed about; and for a
## kind of look that is the game's own.
static func may_matter(look: LevelmillLook) -> bool:
	if look is _BorrowedLook:
		return may_matter(look._look)
	if look is LevelmillVariedLook:
		return look.variants.any(may_matter)
	if look is LevelmillSceneLook:
		if look.has_method("load_art"):  # one from a folder
			look.load_art()
		return look.scene != null and _matters(look.scene.get_state())
	return look != null and look.is_made_of_nodes() and look is not LevelmillSpriteLook


static func _matters(state: SceneState) -> bool:
	for node in state.get_node_count():
		var inner := state.get_node_instance(node)
		if state.get_node_groups(node) or state.get_node_type(node) == &"RigidBody2D":
			return true
		if inner and _matters(inner.get_state()):
			return true
		for property in state.get_node_property_count(node):
			var is_script := state.get_node_property_name(node, property) == &"script"
			if is_script and not _is_ours(state.get_node_property_value(node, property)):
				return true
	return false


static func _is_ours(script: Script) -> bool:
	return not script or script.resource_path.begins_with(ADDON)
