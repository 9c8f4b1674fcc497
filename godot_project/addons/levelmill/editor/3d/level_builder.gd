extends RefCounted
## Takes a drawn building apart into Godot's own nodes, which need no add-on.

const _BlockOut := preload("../../runtime/map3d/block_out/block_out.gd")
const _Bodies := preload("../../runtime/map3d/bodies.gd")
const _Carrier := preload("carrier.gd")
const _EditorMap := preload("editor_map.gd")
const _EntityBuilder := preload("../bake/entity_builder.gd")
const _LockColors := preload("../../runtime/play/lock_colors.gd")
const _RoomAdopter := preload("../bake/room_adopter.gd")
const _SceneProperties := preload("../../runtime/skin/scene_properties.gd")
const _Stairway := preload("../../runtime/map3d/stairway.gd")
const _Stored := preload("../../runtime/baked/stored.gd")
const _StoreyView := preload("../../runtime/map3d/storey_view.gd")
const _Tint := preload("../../runtime/map3d/nodes/tint.gd")

var _map: _EditorMap
var _root := Node3D.new()
var _carrier: GDScript


## [param map] was drawn for baking, and is used up.
func _init(map: _EditorMap) -> void:
	_map = map


## The level as a saved scene would give it.
func build() -> Node3D:
	var level := pack("Level").instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	for node in level.find_children("*"):
		node.set_display_folded(true)
	return level


func pack(label: String) -> PackedScene:
	_root.name = label.to_pascal_case() if label.to_pascal_case() else "Level"
	_root.set_meta("recipe", _map.level.recipe)
	_root.set_meta("seed", _map.level.seed)
	_root.set_meta("cell_size", _map.view.skin.cell_size)
	for storey in _map.view.storeys:
		_add_storey(storey)
	for stairway in _map.view.stairways:
		for end in 0 if stairway.is_flight else 2:
			_add_carrier(stairway, end)
	_add_ends()
	_add_navigation()
	_embed_atlas()
	var scene := PackedScene.new()
	scene.pack(_root)
	_root.free()
	return scene


func _add_storey(storey: _StoreyView) -> void:
	var node := _add(Node3D.new(), storey.name, _root)
	node.position = storey.position
	var chunks := _add(Node3D.new(), "Chunks", node)
	for drawn in storey.chunks.get_children():
		var chunk := _add(Node3D.new(), drawn.name, chunks)
		for part in drawn.get_children():
			_move(part, chunk)
	var things := _add(Node3D.new(), "Things", node)
	for part in storey.entities.get_children():
		_move(part, things)
	for holder in storey.rooms.get_children():
		_add_prefab(holder, node)
	_add_markers(storey, node)


## The holder's first child is the room, and the rest seal its openings.
func _add_prefab(holder: Node3D, parent: Node) -> void:
	var kept := _add(Node3D.new(), holder.name, parent)
	kept.transform = holder.transform
	var room := holder.get_child(0)
	holder.remove_child(room)
	kept.add_child(room)
	_RoomAdopter.adopt(kept, _root)
	for seal in holder.get_children():
		_move(seal, kept)


func _add_markers(storey: _StoreyView, node: Node3D) -> void:
	var rooms := _add(Node3D.new(), "Rooms", node) if storey.level.rooms else null
	for room in storey.level.rooms:
		var marker := _add(Marker3D.new(), "%s%d" % [room.kind.to_pascal_case(), room.id], rooms)
		marker.position = _map.cell_to_local(room.center, storey.number) - storey.position
		marker.set_meta("kind", room.kind)
		marker.set_meta("cells", room.bounds)
	var areas := _add(Node3D.new(), "Areas", node) if storey.level.areas else null
	for area in storey.level.areas:
		var marker := _add(Marker3D.new(), "%s%d" % [area.name.to_pascal_case(), area.id], areas)
		marker.position = storey.to_map(Rect2(area.rect).get_center()) - storey.position
		marker.set_meta("kind", area.name)
		marker.set_meta("rects", area.rects)


## [param spot] is that of the thing that it is a part of, if any.
func _move(drawn: Node, parent: Node, spot: LevelmillSpot = null) -> void:
	var own_spot: LevelmillSpot = _map.spots.get(drawn.get_instance_id())
	spot = own_spot if own_spot else spot
	var node := _add_instance(drawn, parent, spot) if drawn.scene_file_path else drawn
	if node == drawn:
		_settle(drawn)
		drawn.get_parent().remove_child(drawn)
		_add(drawn, drawn.name, parent)
		for child in drawn.get_children():
			_move(child, drawn, spot)
		if drawn is StaticBody3D and drawn.get_child_count() == 0:
			_add_shapes(drawn)
	if own_spot:
		_note_spot(node, own_spot)


## Leaves one of the add-on's nodes as it should stay, with no script. Doors stand open.
static func _settle(node: Node) -> void:
	if node is LevelmillDoorNode3D:
		for leaf: Node3D in node.leaves:
			leaf.rotation.y = PI / 2 * signf(leaf.position.x)
		node.get_node("Body/Shape").disabled = true
		node.get_node("Reach").free()
		if node.emblem:
			node.emblem.hide()
	elif node is LevelmillGiverNode3D and node.has_node("Art"):
		_Tint.apply(node.get_node("Art"), _LockColors.of(node.object))
	elif node is CollisionShape3D:
		node.hide()  # it still works, and no longer covers the art in the editor
	node.set_script(null)


## A chunk's body has shapes without nodes, which no scene can hold.
func _add_shapes(body: StaticBody3D) -> void:
	for holder in body.get_shape_owners():
		var shape := _Bodies.add_shape(
			body, body.shape_owner_get_shape(holder, 0), body.shape_owner_get_transform(holder)
		)
		shape.owner = _root
		shape.hide()


## An instance as the editor makes one, with what the map has changed in the one that it drew.
func _add_instance(drawn: Node, parent: Node, spot: LevelmillSpot) -> Node:
	var scene: PackedScene = load(drawn.scene_file_path)
	var instance := scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	_RoomAdopter.copy_values(drawn, instance)
	_add(instance, drawn.name, parent)
	for node: Node in [drawn] + drawn.find_children("*"):
		var twin := instance.get_node_or_null(drawn.get_path_to(node))
		for property: String in ["material_overlay", "collision_layer"] if twin else []:
			if node.get(property) != twin.get(property):
				twin.set(property, node.get(property))
				_make_editable(twin)
	for child in drawn.get_children():
		if child is StaticBody3D and not child.owner:
			_move(child, instance)
	if spot and spot.values:
		_SceneProperties.save_in(instance, spot)
	return instance


func _make_editable(node: Node) -> void:
	while node.owner != _root:
		node = node.owner
		_root.set_editable_instance(node, true)


func _note_spot(node: Node, spot: LevelmillSpot) -> void:
	node.remove_meta(LevelmillMap3D.MAP_META)
	var facts := _EntityBuilder.facts_of(spot)
	for fact: String in facts:
		node.set_meta(fact, facts[fact])
	var id: int = spot.record.id if spot.record else -1
	node.set_meta(_Stored.SPOT, {"look": spot.name, "rect": spot.rect, "id": id})
	if node.get_child_count() > 0 and not node.scene_file_path:
		node.set_meta("_edit_group_", true)  # a click in the viewport takes all of it


## At one end of a ladder or a lift. Its script is built into the scene.
func _add_carrier(stairway: _Stairway, end: int) -> void:
	if not _carrier:
		_carrier = GDScript.new()
		_carrier.source_code = (_Carrier as GDScript).source_code
		_carrier.reload()
	var skin := _map.view.skin
	var storey := stairway.storeys[end]
	var area := Area3D.new()
	area.set_script(_carrier)
	_Bodies.watch_all(area)
	var kind := stairway.objects[end].kind.replace(".", " ").to_pascal_case()
	_add(area, kind, _root.get_node(NodePath(storey.name)))
	area.position = storey.to_map(Rect2(stairway.rect).get_center()) - storey.position
	# So small that a body on the landing does not touch it.
	var flat := (Vector2(stairway.rect.size) - Vector2.ONE * 0.6) * skin.cell_size
	var size := Vector3(flat.x, skin.wall_height * 0.2, flat.y)
	_Bodies.add_box(area, AABB(size * Vector3(-0.5, 0.5, -0.5), size)).owner = _root
	var arrival := stairway.get_arrival(1 - end)
	_add(Marker3D.new(), "Arrival", area).position = arrival - storey.position - area.position


func _add_ends() -> void:
	var first := 0 if _map.storeys.has(0) else _map.storeys.find_key(_map.level) as int
	_add(Marker3D.new(), "Start", _root).position = _map.cell_to_local(
		_map.storeys[first].start, first
	)
	var last := _map.view.get_exit_storey()
	if last:
		_add(Marker3D.new(), "Exit", _root).position = _map.cell_to_local(
			last.level.exit, last.number
		)


func _add_navigation() -> void:
	var drawn := _map.view.navigation
	var region := NavigationRegion3D.new()
	region.navigation_layers = drawn.navigation_layers
	region.use_edge_connections = drawn.use_edge_connections
	region.navigation_mesh = drawn.navigation_mesh
	for property: String in ["cell_size", "cell_height"]:
		var setting: float = ProjectSettings.get_setting("navigation/3d/default_" + property)
		region.navigation_mesh.set(property, setting)
	region.hide()  # or the editor would tint every floor
	_add(region, "Navigation", _root)
	for link in drawn.get_children():
		_move(link, region)


## The block-out's furniture has its picture in the add-on. Its materials are this map's own.
func _embed_atlas() -> void:
	var atlas := PortableCompressedTexture2D.new()
	atlas.keep_compressed_buffer = true
	atlas.create_from_image(
		_BlockOut.ATLAS.get_image(), PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS
	)
	for node in _root.find_children("*", "GeometryInstance3D"):
		var mesh: Mesh = (
			node.multimesh.mesh
			if node is MultiMeshInstance3D and node.multimesh
			else node.get("mesh")
		)
		for surface in mesh.get_surface_count() if mesh else 0:
			var material := mesh.surface_get_material(surface) as BaseMaterial3D
			if material and material.albedo_texture == _BlockOut.ATLAS:
				material.albedo_texture = atlas


func _add(node: Node, label: String, parent: Node) -> Node:
	node.name = node.get_class() if label.begins_with("@") else label.validate_node_name()
	parent.add_child(node, true)
	node.owner = _root
	return node
