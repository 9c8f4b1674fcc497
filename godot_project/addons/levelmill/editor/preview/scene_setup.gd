extends RefCounted
## Readies a skin's scenes for the editor, where only tool scripts run.
##
## The add-on's own scripts turn a door to its wall and give an enemy its picture, so they are run
## all the same. A game's scripts never are, unless they are tool scripts.

const _EntityRegistry := preload("../../runtime/map/entity_registry.gd")

const OWN_SCRIPTS := "res://addons/levelmill/runtime/"


## Returns the node to use in its place.
static func set_up(node: Node2D, map: LevelmillMap, spot: LevelmillSpot) -> Node2D:
	var runs := is_the_addons(node)
	var root := _wake(node) if runs else node
	runs = runs or (root.get_script() and root.get_script().is_tool())
	if runs and root.has_method(_EntityRegistry.SETUP_METHOD):
		root.call(_EntityRegistry.SETUP_METHOD, map, spot)
	return root


## Whether it is one of the add-on's scenes. A game's scene stays asleep, whatever its scripts.
static func is_the_addons(node: Node) -> bool:
	return node.scene_file_path.begins_with(OWN_SCRIPTS)


## In the editor, only `new()` gives a script that is no tool a working instance.
static func _wake(root: Node2D) -> Node2D:
	var twins: Dictionary[Node, Node] = {}
	for node: Node in [root] + root.find_children("*", "", true, false):
		if node.get_script() and not node.get_script().is_tool():
			twins[node] = node.get_script().new()
	for node in twins:
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE and property.name != "script":
				var value: Variant = node.get(property.name)
				twins[node].set(property.name, twins.get(value, value) if value is Node else value)
	_move_connections(root, twins)
	for node in twins:
		twins[node].name = node.name
		node.replace_by(twins[node], true)
	var woken: Node2D = twins.get(root, root)
	for node: Node in twins.keys():
		node.free()
	return woken


## `replace_by` would drop their bound arguments, and those that start at a replaced node.
static func _move_connections(root: Node, twins: Dictionary[Node, Node]) -> void:
	for node: Node in [root] + root.find_children("*", "", true, false):
		for connection in node.get_incoming_connections():
			if connection.flags & CONNECT_PERSIST:
				var old: Signal = connection.signal
				var target: Callable = connection.callable
				old.disconnect(target)
				var moved := Callable(twins.get(node, node), target.get_method())
				var source: Object = twins.get(old.get_object(), old.get_object())
				var flags: int = connection.flags & (CONNECT_PERSIST | CONNECT_DEFERRED)
				source.connect(old.get_name(), moved.bindv(target.get_bound_arguments()), flags)
