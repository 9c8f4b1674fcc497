extends RefCounted
## Finds the TileSets that a scene's nodes hold.


## By node path. The scene is read and not instantiated, so none of its scripts run.
static func find_in(state: SceneState) -> Dictionary[String, TileSet]:
	var found: Dictionary[String, TileSet] = {}
	for node in state.get_node_count():
		for property in state.get_node_property_count(node):
			var value: Variant = state.get_node_property_value(node, property)
			if value is TileSet:
				found[str(state.get_node_path(node)).trim_prefix("./")] = value
	return found
