extends RefCounted
## Describes a room's nodes, but for its grid's layers, each as a `Mark` of importers/drawing.py.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _RoomGrid := preload("room_grid.gd")
const _Scenery := preload("scenery.gd")
const _ScriptlessScene := preload("scriptless_scene.gd")

var _room: Node
var _grid: _RoomGrid
var _scriptless: _ScriptlessScene


func _init(room: Node, grid: _RoomGrid, scriptless: _ScriptlessScene) -> void:
	_room = room
	_grid = grid
	_scriptless = scriptless


func describe() -> Array[Dictionary]:
	var marks: Array[Dictionary] = []
	for node in _PaintedLayer.nodes_below(_room):
		if node is CanvasItem and not _PaintedLayer.is_tile_node(node):
			marks.append(_mark_of(node))
	# A layer that is off the grid may be one door.
	for layer in _grid.odd_layers:
		var box := (
			_grid.transform.affine_inverse() * layer.get_grid() * Rect2(layer.get_used_rect())
		)
		var points: Array = _ScriptlessScene.plain([box.position, box.end])
		if layer.node is TileMapLayer and layer.node != _room:
			marks.append(
				_mark_of(layer.node).merged({"shape": "rectangle", "points": points}, true)
			)
	return marks


func _mark_of(node: CanvasItem) -> Dictionary:
	var mark := {
		"name": str(node.name),
		"type": _scriptless.type_of(node),
		"parent": str(node.get_parent().name),
		"origin": str(_room.get_path_to(node)),
		"properties": _scriptless.properties_of(node),
	}
	if node.scene_file_path:
		mark.properties.scene = node.scene_file_path.get_file().get_basename()
	for group in node.get_groups():
		if not group.begins_with("_"):
			mark.properties[str(group)] = mark.properties.get(str(group), true)
	if node.has_method("get_mark_type"):
		return mark.merged(_outline_of_marker(node), true)
	if is_wall_shape(node, _room, _scriptless):
		mark.collides = true
	elif node.get_parent() is StaticBody2D and node.get("disabled") == false:
		# A platform that moves counts as one that is only stood on.
		if node.get("one_way_collision") or node.get_parent() is AnimatableBody2D:
			mark.properties.one_way = true
	return mark.merged(_outline_of(node))


## Whether a node is a collision shape of a body that stays in place, and stops the player.
static func is_static_shape(node: Node, top: Node) -> bool:
	var body := node.get_parent() as StaticBody2D
	var is_shape := node is CollisionShape2D or node is CollisionPolygon2D
	if not is_shape or not body or not body.collision_layer or is_endless(node):
		return false
	var above: Node = body
	while above != top and not _Scenery.moves(above):
		above = above.get_parent()
	return not (node.disabled or node.one_way_collision or (above and _Scenery.moves(above)))


## Such a shape would cut through the whole level.
static func is_endless(node: Node) -> bool:
	return node is CollisionShape2D and node.shape is WorldBoundaryShape2D


## Whether it always does. A body with a script, such as a door or a barrel, may open or break.
static func is_wall_shape(node: Node, top: Node, scriptless: _ScriptlessScene) -> bool:
	if not is_static_shape(node, top):
		return false
	var body := node.get_parent()
	# The scene that it comes from, unless that is the room, counts as one thing.
	var thing: Node = body
	while thing != top and not thing.scene_file_path:
		thing = thing.get_parent()
	var is_scripted := [body, thing].any(
		func(each: Node) -> bool: return each != top and scriptless.has_script(each)
	)
	return not is_scripted


func _outline_of_marker(marker: Node2D) -> Dictionary:
	var first := (_to_cells(marker) * Vector2.ZERO).floor()
	var corners := [first, first + Vector2(marker.call("get_size"))]
	var type: String = marker.call("get_mark_type")
	return {"type": type, "shape": "rectangle", "points": _ScriptlessScene.plain(corners)}


func _outline_of(node: CanvasItem) -> Dictionary:
	var shape := "point"
	var points := PackedVector2Array([Vector2.ZERO])
	var box := _box_of(node)
	if node is Line2D and node.points:
		shape = "line"
		points = node.points
	elif (node is Polygon2D or node is CollisionPolygon2D) and node.polygon:
		shape = "polygon"
		var offset: Vector2 = node.offset if node is Polygon2D else Vector2.ZERO
		points = Transform2D(0, offset) * (node.polygon as PackedVector2Array)
		if node.get("build_mode") == CollisionPolygon2D.BUILD_SEGMENTS:
			shape = "line"
			points.append(points[0])
	elif node is CollisionShape2D and _corners_of(node.shape):
		shape = "polygon" if node.shape is ConvexPolygonShape2D else "line"
		points = _corners_of(node.shape)
	elif box.has_area() and _is_slanted(node):
		# Around a picture that stands upright, a box of cells would be far too large.
		if node is CollisionShape2D:
			shape = "polygon"
			points = _CellGeometry.corners_of(box)
	elif box.has_area():
		box = _to_cells(node) * box
		return {"shape": "rectangle", "points": _ScriptlessScene.plain([box.position, box.end])}
	return {"shape": shape, "points": _ScriptlessScene.plain(_to_cells(node) * points)}


static func _corners_of(shape: Shape2D) -> PackedVector2Array:
	if shape is SegmentShape2D:
		return [shape.a, shape.b]
	if shape is ConcavePolygonShape2D:
		return shape.segments
	return shape.points if shape is ConvexPolygonShape2D else PackedVector2Array()


## Whether its sides don't run along the cells', where that matters.
func _is_slanted(node: Node) -> bool:
	var axis := _to_cells(node).x
	var is_wall := is_static_shape(node, _room)
	return (is_wall or _grid.is_isometric) and absf(axis.x * axis.y) > 0.02 * axis.length_squared()


## In the node's own pixels. Empty for a node with no extent.
static func _box_of(node: Node) -> Rect2:
	if node is Sprite2D and node.texture:
		return node.get_rect()
	if node is Control:
		return Rect2(Vector2.ZERO, node.size)
	if node is CollisionShape2D and node.shape:
		return node.shape.get_rect()
	var shapes := node.find_children("*", "CollisionShape2D", false, false)
	return shapes[0].transform * _box_of(shapes[0]) if shapes else Rect2()


func _to_cells(node: Node) -> Transform2D:
	return _grid.transform.affine_inverse() * _PaintedLayer.transform_within(node, _room)
