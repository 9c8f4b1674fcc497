extends RefCounted
## Keeps a baked level's `Collision` and `Navigation` in step with its cells.
##
## A shape is named for its outline, and only those that the cells no longer call for are replaced.
## So a designer's own shapes stay, and so do changes to shapes elsewhere in the level.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _EditedLevel := preload("edited_level.gd")
const _NavMesh := preload("../map/nav_mesh.gd")
const _WallCollision := preload("../map/wall_collision.gd")

## On `Collision`, the names of its shapes; on `Navigation`, a digest of its mesh.
const MADE := &"_levelmill_made"
const CHUNK := 32


## Returns the shapes that it has added.
static func update_collision(edited: _EditedLevel) -> Array[Node]:
	var body := edited.root.get_node_or_null("Collision")
	var added: Array[Node] = []
	if not body:
		return added
	var wanted := _outlines_of(edited)
	var made := {}
	for label: String in body.get_meta(MADE, []):
		made[label] = true
		if not wanted.has(label) and body.has_node(label):
			body.get_node(label).free()
	for label: String in wanted:
		if not (made.has(label) or body.has_node(label)):
			var shape := CollisionPolygon2D.new()
			shape.name = label
			shape.polygon = wanted[label]
			shape.one_way_collision = label.begins_with("OneWay")
			body.add_child(shape)
			added.append(shape)
	body.set_meta(MADE, PackedStringArray(wanted.keys()))
	return added


static func update_navigation(edited: _EditedLevel) -> void:
	var region := edited.root.get_node_or_null("Navigation") as NavigationRegion2D
	if region:
		var level := edited.level
		var radius := _NavMesh.radius_for(edited.skin.agent_radius, level.player_width)
		var mesh := _NavMesh.new(edited.get_level_grid(), radius).build(level.passable, level.size)
		if _digest_of(mesh.vertices) != region.get_meta(MADE, ""):
			region.navigation_polygon = mesh
			region.set_meta(MADE, _digest_of(mesh.vertices))


## Whether it is one of the shapes that follow the cells.
static func is_made_shape(node: Node) -> bool:
	return node is CollisionPolygon2D and node.name in node.get_parent().get_meta(MADE, [])


## Whether somebody has changed the shapes of `Collision` or the mesh of `Navigation`.
static func is_edited(node: Node) -> bool:
	if node is NavigationRegion2D:
		var mesh: NavigationPolygon = node.navigation_polygon
		return not mesh or _digest_of(mesh.vertices) != node.get_meta(MADE)
	for label: String in node.get_meta(MADE):
		var shape := node.get_node_or_null(label) as CollisionPolygon2D
		if not shape or shape.disabled:
			return true
		if _name_of(shape.transform * shape.polygon, shape.one_way_collision) != label:
			return true
	return false


## By name.
static func _outlines_of(edited: _EditedLevel) -> Dictionary[String, PackedVector2Array]:
	var walls := _WallCollision.new()
	var bounds := Rect2i(Vector2i.ZERO, edited.level.size)
	walls.tiles_collide = edited.tiles_collide
	walls.begin(edited.level, edited.get_level_grid(), edited.skin)
	if walls.side_view:
		walls.side_view.tiled_names = edited.tiled_names
	for y in range(0, bounds.size.y, CHUNK):
		for x in range(0, bounds.size.x, CHUNK):
			walls.build(Rect2i(x, y, CHUNK, CHUNK).intersection(bounds))
	var outlines: Dictionary[String, PackedVector2Array] = {}
	for chunk: StaticBody2D in walls.get_children():
		for holder in chunk.get_shape_owners():
			for index in chunk.shape_owner_get_shape_count(holder):
				var points: PackedVector2Array = chunk.shape_owner_get_shape(holder, index).points
				var one_way := chunk.is_shape_owner_one_way_collision_enabled(holder)
				outlines[_name_of(points, one_way)] = points
	walls.free()
	for stray in edited.strays:
		var points := edited.grid * _CellGeometry.corners_of(stray)
		outlines[_name_of(points, false)] = points
	return outlines


static func _name_of(outline: PackedVector2Array, one_way: bool) -> String:
	return ("OneWay_" if one_way else "Solid_") + _digest_of(outline)


## Rounded, so that it is the same after a save and on every machine.
static func _digest_of(points: PackedVector2Array) -> String:
	var rounded := PackedInt32Array()
	for point in points:
		rounded.append_array([floori(point.x * 16 + 0.37), floori(point.y * 16 + 0.37)])
	return str(rounded).md5_text().left(10)
