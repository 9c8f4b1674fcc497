extends RefCounted
## The pictures that a room is made of where it has no tiles, and the patches that redraw its
## doorways with them.

const _PaintedLayer := preload("painted_layer.gd")

const TYPES: Array[String] = [
	"Sprite2D",
	"AnimatedSprite2D",
	"Polygon2D",
	"Line2D",
	"ColorRect",
	"TextureRect",
	"NinePatchRect",
	"Panel",
]
const NOT_COPIED: Array[String] = ["script", "z_index", "show_behind_parent"]


## What a node draws, in its own pixels. Empty if that is nothing, or not known.
static func box_of(node: Node) -> Rect2:
	if node is Sprite2D and node.texture:
		return node.get_rect()
	if node is AnimatedSprite2D and node.sprite_frames:
		var frames: SpriteFrames = node.sprite_frames
		var has_frame := (
			frames.has_animation(node.animation) and frames.get_frame_count(node.animation)
		)
		var first := frames.get_frame_texture(node.animation, 0) if has_frame else null
		var size := first.get_size() if first else Vector2.ZERO
		return Rect2(node.offset - (size / 2 if node.centered else Vector2.ZERO), size)
	if node is Control and node.get_class() != "Control":
		return Rect2(Vector2.ZERO, node.size)
	if node is Polygon2D and node.polygon:
		return box_around(Transform2D(0, node.offset) * (node.polygon as PackedVector2Array))
	if node is Line2D and node.points:
		return box_around(node.points).grow(node.width / 2)
	return Rect2()


static func box_around(points: PackedVector2Array) -> Rect2:
	var box := Rect2(points[0], Vector2.ZERO)
	for point in points:
		box = box.expand(point)
	return box


## Whether it has no fixed place in its room, and so neither has what hangs from it.
static func moves(node: Node) -> bool:
	var is_body := node is CharacterBody2D or node is RigidBody2D or node is AnimatableBody2D
	return is_body or node is PathFollow2D or node is Parallax2D or node is CanvasLayer


## The shown pictures below a node that stay in place, with their boxes in the room's pixels.
static func find_in(node: Node, room: Node) -> Dictionary[Node, Rect2]:
	var found: Dictionary[Node, Rect2] = {}
	if node.get_class() in TYPES and box_of(node).has_area():
		found[node] = _PaintedLayer.transform_within(node, room) * box_of(node)
	for child in node.get_children():
		if child.get("visible") != false and not moves(child):
			found.merge(find_in(child, room))
	return found


## [param source] is Python's `SceneSource`.
static func patch(room: Node, source: Dictionary, cell_size: Vector2) -> void:
	var to_pixels := Transform2D(0, cell_size, 0, Vector2(source.origin[0], source.origin[1]))
	var named: Array = source.get("pictures", []).map(room.get_node_or_null)
	var shown := find_in(room, room)
	for each: Array in source.get("patches", []):
		var area := to_pixels * Rect2(each[0], each[1], each[2], each[3])
		var shift := cell_size * Vector2(each[4], each[5])
		_patch_pictures(room, shown, named, area, shift)
		for layer: Node in named:
			if layer is TileMapLayer:
				_patch_tiles(layer, _PaintedLayer.transform_within(layer, room), area, shift)


## The area gets clipped copies of what lies [param shift] away, unless a door is drawn there.
static func _patch_pictures(
	room: Node, shown: Dictionary[Node, Rect2], named: Array, area: Rect2, shift: Vector2
) -> void:
	var from := Rect2(area.position + shift, area.size)
	var own := shown.keys().filter(named.has)
	var models := own.filter(func(each: Node) -> bool: return shown[each].intersects(from))
	var covered := own.filter(func(each: Node) -> bool: return shown[each].intersects(area))
	var is_door := func(each: Node) -> bool:
		return each not in named and shown[each].intersection(area).get_area() > area.get_area() / 4
	if models.is_empty() or shown.keys().any(is_door):
		return
	var host: Node = covered[-1] if covered else models[-1]
	var holder := _add(Node2D.new(), host, room, "Doorway")
	holder.transform = _PaintedLayer.transform_within(host, room).affine_inverse()
	host.move_child(holder, 0)
	var window := _add(Control.new(), holder, room, "Window")
	window.clip_contents = true
	window.mouse_filter = Control.MOUSE_FILTER_IGNORE
	window.position = area.position
	window.size = area.size
	for model: Node in models:
		var copy: CanvasItem = ClassDB.instantiate(model.get_class())
		for property in copy.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE and property.name not in NOT_COPIED:
				copy.set(property.name, model.get(property.name))
		copy.modulate = Color.WHITE if model == host else copy.modulate
		var placed := _PaintedLayer.transform_within(model, room).translated(-from.position)
		var place := _add(Node2D.new(), window, room, model.name)
		place.transform = placed * copy.get_transform().affine_inverse()
		_add(copy, place, room, "Copy")


## For a layer whose cells are not the room's. [param place] leads from its pixels to the room's.
static func _patch_tiles(
	layer: TileMapLayer, place: Transform2D, area: Rect2, shift: Vector2
) -> void:
	var to_own := place.affine_inverse()
	var inner := (to_own * area).grow(-0.5)
	var first := layer.local_to_map(inner.position)
	var last := layer.local_to_map(inner.end)
	var away := to_own.basis_xform(shift) / Vector2(layer.tile_set.tile_size)
	var step := Vector2i(away.abs().snappedf(0.01).ceil() * away.sign())
	for y in range(first.y, last.y + 1):
		for x in range(first.x, last.x + 1):
			var model := Vector2i(x, y) + step
			layer.set_cell(
				Vector2i(x, y),
				layer.get_cell_source_id(model),
				layer.get_cell_atlas_coords(model),
				layer.get_cell_alternative_tile(model)
			)


## With an owner, so that a bake keeps it.
static func _add(item: CanvasItem, parent: Node, room: Node, item_name: String) -> CanvasItem:
	item.name = item_name
	parent.add_child(item, true)
	item.owner = room
	return item
