extends Node2D
## The sprites of one art layer. They draw in their listed order, whatever the order that they were
## made in.

const _ArtFiles := preload("art_files.gd")
const _ArtLayer := preload("art_layer.gd")

var _art_layer: _ArtLayer
var _files: _ArtFiles
## Each child's index among the art layer's sprites.
var _indices: Array[int] = []
## By cell, the instance ids of the sprites that go when it changes.
var _of_cell: Dictionary[Vector2i, Array] = {}


func _init(art_layer: _ArtLayer, files: _ArtFiles) -> void:
	_art_layer = art_layer
	_files = files
	y_sort_enabled = art_layer.y_sort
	art_layer.give_look(self, files.material_of(art_layer))


func show_sprite(index: int) -> void:
	var sprite: Dictionary = _art_layer.sprites[index]
	var node := _make_animated(sprite) if sprite.frames.size() > 1 else _make_still(sprite)
	var place := _art_layer.transform_of(sprite)
	if not node or is_zero_approx(place.determinant()):
		if node:
			node.free()
		return
	node.name = "Sprite%d" % index
	node.use_parent_material = material != null
	node.modulate.a = sprite.get("opacity", 1.0)
	var sorted_at := _art_layer.position_of(sprite) + Vector2(0, _art_layer.y_sort_origin)
	node.transform = Transform2D(place.x, place.y, sorted_at)
	node.set("centered", false)
	node.set("offset", node.get("offset") + node.transform.affine_inverse() * place.origin)
	if sprite.get("cell"):
		var cell := LevelmillRecord.point_from(sprite.cell)
		_of_cell.get_or_add(cell, []).append(node.get_instance_id())
	var rank := _indices.bsearch(index)
	_indices.insert(rank, index)
	add_child(node)
	move_child(node, mini(rank, get_child_count() - 1))


func erase_cell(cell: Vector2i) -> void:
	for id: int in _of_cell.get(cell, []):
		if is_instance_id_valid(id):
			instance_from_id(id).call("queue_free")
	_of_cell.erase(cell)


func _make_still(sprite: Dictionary) -> Node2D:
	var texture := _files.texture_of(sprite.frames[0])
	var region := _ArtLayer.region_of(sprite.frames[0])
	var repeat: Array = sprite.get("repeat", [false, false])
	var limits := Rect2(Vector2.ZERO, texture.get_size())
	for axis in 2:
		if repeat[axis]:
			limits.position[axis] = region.position[axis]
			limits.size[axis] = region.size[axis]
	if not region.intersects(limits):
		return null
	var node := Sprite2D.new()
	node.texture = texture
	node.region_enabled = true
	node.region_rect = region.intersection(limits)
	node.region_filter_clip_enabled = not repeat.has(true)
	node.offset = node.region_rect.position - region.position
	if repeat.has(true):
		node.texture_repeat = CanvasItem.TEXTURE_REPEAT_ENABLED
	return node


func _make_animated(sprite: Dictionary) -> Node2D:
	var node := AnimatedSprite2D.new()
	node.sprite_frames = _files.sprite_frames_of(sprite.frames)
	node.autoplay = "default"
	return node
