extends RefCounted
## Makes the nodes that come along with a placed room.

const _LiftingHolder := preload("lifting_holder.gd")


## The room's node without its tiles and markers, or null if the scene no longer has it.
## [param source] is Python's `SceneSource`.
static func take_from(scene: PackedScene, source: Dictionary) -> Node:
	var room := instantiate(scene, source.node)
	if room:
		_strip(room, source)
	if room and room is not CanvasItem:
		# A plain Node would not pass the placement on to its children.
		var plain := room
		room = Node2D.new()
		room.name = plain.name
		plain.replace_by(room, true)
		plain.free()
	return room


## One node of a scene, with all below it. Null if the scene has no such node.
static func instantiate(scene: PackedScene, path: String) -> Node:
	var root := scene.instantiate()
	var room := root.get_node_or_null(path)
	if room and room != root:
		_detach(room, root)
	if room != root:
		root.free()
	return room


## From the room's own pixels to the level's.
static func transform_of(
	source: Dictionary, rect: Rect2i, turns: int, mirror: bool, grid: Transform2D
) -> Transform2D:
	var xform := Transform2D.FLIP_X if mirror else Transform2D.IDENTITY
	for _turn in turns:
		xform = Transform2D(Vector2.DOWN, Vector2.LEFT, Vector2.ZERO) * xform
	var drawn := Vector2(rect.size.y, rect.size.x) if turns % 2 else Vector2(rect.size)
	xform.origin = Vector2(rect.position) - (xform * Rect2(Vector2.ZERO, drawn)).position
	return (
		(grid * xform * Transform2D(grid.x, grid.y, Vector2.ZERO).affine_inverse())
		. translated_local(-Vector2(source.origin[0], source.origin[1]))
	)


## A node with this transform that holds the room. The room's own position in its scene is dropped.
static func hold(room: Node, transform: Transform2D, sorted: bool) -> Node2D:
	var holder := Node2D.new()
	holder.transform = transform
	holder.y_sort_enabled = sorted or room.get("y_sort_enabled") == true
	if room is Node2D:
		room.transform = Transform2D.IDENTITY
		room.y_sort_enabled = holder.y_sort_enabled
	room.set("visible", true)
	holder.add_child(room)
	return holder


## [param lifts] are those of Python's `SceneSource`. The folders above those nodes become sorted.
static func lift(holder: Node2D, lifts: Array) -> void:
	var room := holder.get_child(0)
	var by_path := {}
	for each: Array in lifts:
		var node := room.get_node_or_null(each[0])
		by_path[each[0]] = each[1]
		while node and room.is_ancestor_of(node):
			node = node.get_parent()
			node.set("y_sort_enabled", true)
	if by_path:
		holder.set_script(_LiftingHolder)
		holder.set_meta(_LiftingHolder.LIFTS, by_path)


## The room becomes the owner of its nodes, so that their unique names still work.
static func _detach(room: Node, root: Node) -> void:
	var owned := room.find_children("*", "", true, false).filter(
		func(node: Node) -> bool: return node.owner == root
	)
	room.get_parent().remove_child(room)
	room.owner = null
	for node: Node in owned:
		node.owner = room


static func _strip(room: Node, source: Dictionary) -> void:
	for path: String in source.layers:
		if room.has_node(path):
			room.get_node(path).call("clear")
	if source.layers and room.get("y_sort_enabled") != true:
		_sink_backdrops(room, source.layers[0].get_slice("/", 0))
	for path: String in source.hidden:
		if room.has_node(path) and not _does_more_than_mark(room.get_node(path)):
			room.get_node(path).set("visible", false)
	for path: String in source.get("disabled", []):
		if room.has_node(path):
			_disable(room.get_node(path))
	var nodes := room.find_children("*", "Node2D", true, false)
	nodes.reverse()
	for node in nodes:
		if node.has_method("get_mark_type"):
			# What hangs from a marker is the author's own, and stays.
			if node.get_child_count() == 0:
				node.free()
			else:
				node.set_script(null)


## It stays in the tree, since the room's script may look for it.
static func _disable(node: Node) -> void:
	if node is CollisionShape2D or node is CollisionPolygon2D:
		node.set("disabled", true)
	elif node is TileMapLayer:
		node.set("enabled", false)
	else:
		node.set("visible", false)
		node.process_mode = Node.PROCESS_MODE_DISABLED


## A picture with a script or children is an object of the game's, such as a door that opens.
static func _does_more_than_mark(node: Node) -> bool:
	var is_outline := node is Line2D or node is Polygon2D or node is CollisionPolygon2D
	return not is_outline and (node.get_script() != null or node.get_child_count() > 0)


## What the author put before the first layer lay under the tiles, which are now elsewhere.
static func _sink_backdrops(room: Node, first_layer: String) -> void:
	var first := room.get_node_or_null(first_layer)
	for index in first.get_index() if first and first != room else 0:
		if room.get_child(index) is CanvasItem and room.get_child(index).z_index == 0:
			room.get_child(index).z_index = -1
