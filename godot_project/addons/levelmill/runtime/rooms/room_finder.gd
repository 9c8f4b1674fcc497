extends RefCounted
## Tells whether a scene is one room or many, and which nodes they are.

const _PaintedLayer := preload("painted_layer.gd")
const _RoomGrid := preload("room_grid.gd")
const _Scenery := preload("scenery.gd")

## Metadata that makes a node a room, in a project without the add-on.
const ROOM_META := &"levelmill_room"
## In cells.
const THICKEST_FITTING := 3


static func rooms_in(root: Node) -> Array[Node]:
	var declared := _declared_in(root)
	return (declared if declared else _split(root)).filter(
		func(room: Node) -> bool: return not _RoomGrid.new(room).layers.is_empty()
	)


## For a scene with no tiles, the nodes that may be rooms of bodies and pictures.
static func untiled_in(root: Node) -> Array[Node]:
	var declared := _declared_in(root)
	if not declared and (root is Node2D or root.get_class() == "Node") and not _Scenery.moves(root):
		declared.append(root)
	return declared


static func _declared_in(node: Node) -> Array[Node]:
	if node.has_method("describe_room") or node.get_meta(ROOM_META, false):
		return [node]
	var found: Array[Node] = []
	for child in node.get_children():
		found += _declared_in(child)
	return found


static func _split(node: Node) -> Array[Node]:
	if _PaintedLayer.is_tile_node(node):
		return [node]
	var branches := node.get_children().filter(_holds_tiles)
	var rooms: Array[Node] = []
	for branch: Node in branches:
		rooms += _split(branch)
	var painted := branches.filter(func(each: Node) -> bool: return _bounds_of(each).has_area())
	if rooms.size() > branches.size():
		var inner := rooms.filter(func(room: Node) -> bool: return room not in branches)
		var has_main := painted.any(func(each: Node) -> bool: return each in rooms)
		if has_main and inner.all(_is_fitting):
			return [node]
		return rooms
	# A layer that nobody has painted yet says nothing, but an empty room keeps its number.
	var is_numbered := branches.size() > 1 and _are_numbered(branches)
	if is_numbered or _are_rooms(painted):
		return rooms
	return [node]


## Too small for a room: a door, or a plug for a doorway, that is made of tiles.
static func _is_fitting(node: Node) -> bool:
	var layers := _PaintedLayer.all_in(node)
	var size := (
		_bounds_of(node).size / Vector2(layers[0].tile_set.tile_size) if layers else Vector2.ZERO
	)
	return minf(size.x, size.y) <= THICKEST_FITTING


static func _holds_tiles(node: Node) -> bool:
	var below := _PaintedLayer.nodes_below(node)
	return _PaintedLayer.is_tile_node(node) or below.any(_PaintedLayer.is_tile_node)


## Whether siblings are rooms, and not the layers of one.
static func _are_rooms(branches: Array[Node]) -> bool:
	if branches.size() < 2:
		var parent := branches[0].get_parent() if branches else null
		var only := parent and parent.get_parent() and parent.get_child_count() == 1
		return only and branches[0].name.is_valid_int()
	if branches.any(func(each: Node) -> bool: return each is TileMapLayer):
		return _are_numbered(branches)
	var hidden := branches.filter(func(each: Node) -> bool: return each.get("visible") == false)
	var shown_in_turn := hidden.size() >= maxi(2, branches.size() - 1)
	return _are_numbered(branches) or shown_in_turn or _are_twins(branches) or _lie_apart(branches)


## Like "Room1" and "Room2", and unlike "Layer1" and "Layer2" or "Decor" and "Decor2".
static func _are_numbered(branches: Array[Node]) -> bool:
	var numbered := RegEx.create_from_string("(?i)^(\\w*(room|piece|chunk)\\w*?)?[ _-]?\\d+$")
	return branches.all(func(each: Node) -> bool: return numbered.search(each.name) != null)


## Whether each has a layer of one name, such as "Walls".
static func _are_twins(branches: Array[Node]) -> bool:
	for layer: Node in branches[0].get_children().filter(_PaintedLayer.is_tile_node):
		var named := not layer.name.begins_with("TileMap")
		if named and branches.all(func(each: Node) -> bool: return each.has_node(str(layer.name))):
			return true
	return false


static func _lie_apart(branches: Array[Node]) -> bool:
	var taken: Array[Rect2] = []
	for branch in branches:
		var bounds := _bounds_of(branch)
		if taken.any(bounds.intersects):
			return false
		taken.append(bounds)
	return true


## Of its tiles, in its parent's pixels.
static func _bounds_of(branch: Node) -> Rect2:
	var bounds := Rect2()
	for layer in _PaintedLayer.all_in(branch):
		var grid := _PaintedLayer.transform_within(branch, branch.get_parent()) * layer.get_grid()
		var used := grid * Rect2(layer.get_used_rect())
		bounds = bounds.merge(used) if bounds.has_area() else used
	return bounds
